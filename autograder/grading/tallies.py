"""The course's lines that only note that the lines above them did not fail, such as `passed = True`. Pure.

Other lines may run after a failure, so that a later question still finds its data. These would earn marks.
"""

from functools import cache

from autograder.course import flow
from autograder.course.assignment import Master, MasterCell, Role
from autograder.course.flow import Statement


@cache
def tally_lines(master: Master) -> dict[MasterCell, frozenset[int]]:
    """By cell, the numbers of those statements."""
    from_answers, imported, judged_alone = set[str](), set[str](), set[str]()
    after_a_trial: list[tuple[MasterCell, int, Statement]] = []
    for cell in (cell for cell in master.cells if cell.is_code):
        has_tried_an_answer = False
        for number, statement in enumerate(flow.statements_of(cell.solved)):
            if statement.is_import:
                imported |= statement.binds
            elif cell.is_answer or (statement.reads | statement.reads_later) & from_answers:
                from_answers |= statement.touches - imported
                has_tried_an_answer = True
            else:
                from_answers -= statement.binds - statement.reads
                if cell.role is Role.TEST and not statement.touches:
                    judged_alone |= statement.reads
                if has_tried_an_answer:
                    after_a_trial.append((cell, number, statement))
    lines: dict[MasterCell, frozenset[int]] = {}
    for cell, number, statement in after_a_trial:
        is_counting = bool(statement.binds) and statement.binds == statement.reads and not statement.calls
        is_judged = bool(statement.touches & judged_alone - imported) and not statement.is_definition
        if is_counting or is_judged:
            lines[cell] = lines.get(cell, frozenset()) | {number}
    return lines
