"""The course's lines that only note that the lines above them did not fail, such as `passed = True`. Pure.

Other lines may run after a failure, so that a later question still finds its data. These would earn marks.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from autograder.course import flow
from autograder.course.assignment import Master
from autograder.course.flow import Statement
from autograder.course.questions import MasterCell, Role


class _Line(NamedTuple):
    cell: MasterCell
    number: int
    statement: Statement
    rests_on_an_answer: bool


@cache
def tally_lines(master: Master, cell: MasterCell) -> frozenset[int]:
    """The numbers of those statements of the cell."""
    lines = list(_lines_of(master))
    given = [line for line in lines if not line.rests_on_an_answer]
    # Such as `points = 0` or `passes = []`.
    counters = {name for line in given if not line.statement.reads for name in line.statement.binds}
    # As in `assert passed`, where a test takes them from another cell, and looks at no answer.
    verdicts = (line for line in given if line.cell.role is Role.TEST and not line.statement.touches)
    judged = {
        name for line in verdicts for name in line.statement.reads & flow.names_read_by(line.cell.solved)
    }
    found, has_tried_an_answer = set(), False
    for _, number, statement, rests_on_an_answer in (line for line in lines if line.cell is cell):
        is_counting = statement.touches & statement.reads & counters
        is_noting = statement.binds & judged and not (statement.reads or statement.is_definition)
        if has_tried_an_answer and (is_counting or is_noting):
            found.add(number)
        has_tried_an_answer |= rests_on_an_answer
    return frozenset(found)


def _lines_of(master: Master) -> Iterator[_Line]:
    """All but the imports."""
    from_answers = set[str]()
    for cell in (cell for cell in master.cells if cell.is_code):
        for number, statement in enumerate(flow.statements_of(cell.solved)):
            if statement.is_import:
                continue
            rests_on_an_answer = cell.is_answer or bool(
                (statement.reads | statement.reads_later) & from_answers
            )
            if rests_on_an_answer:
                from_answers |= statement.binds
            else:
                from_answers -= statement.binds
            yield _Line(cell, number, statement, rests_on_an_answer)
