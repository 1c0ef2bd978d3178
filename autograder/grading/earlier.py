"""Telling a student that an answer under a plain test rests on an earlier one that is wrong. Pure."""

import ast
from collections.abc import Sequence

from autograder.course import code, flow
from autograder.course.questions import MasterQuestion
from autograder.grading.blanks import is_blank
from autograder.grading.trace import Attempt
from autograder.submission.work import Work

_RESTS_ON = "This rests on your answer to '{}', which lost marks too. That may be the whole cause."


def point_to_earlier_answers(attempts: Sequence[Attempt], work: Work) -> None:
    """Hidden checks have follow-through instead."""
    wrong = [attempt for attempt in attempts if attempt.lost_marks and not attempt.result.doubt]
    for number, attempt in enumerate(wrong):
        if attempt.question.cell.has_hidden_checks:
            continue
        # The first is where it began.
        cause = next((other.question for other in wrong[:number] if _rests_on(attempt, other.question)), None)
        if cause and not is_blank(attempt, work):
            attempt.result.how_it_is_off = [*attempt.result.how_it_is_off, _RESTS_ON.format(cause.title)]


def _rests_on(attempt: Attempt, earlier: MasterQuestion) -> bool:
    """By what the master's earlier answer sets, since a wrong one may not have set it at all."""
    question, answers = attempt.question, earlier.as_tested.assessed
    if set(answers) & set(question.as_tested.assessed):
        return False
    names = set[str]()
    for node in (node for cell in answers if cell.is_code for node in code.statements(cell.solved)):
        for statement in flow.statements_of(ast.unparse(node)):
            if isinstance(node, ast.Expr):
                # `table.plot()` reads just like `table.sort()`, so the data must be seen to differ.
                names |= statement.touches & attempt.other_data
            elif not statement.is_import:
                names |= statement.touches
    later = (s for cell in question.above[len(earlier.above) :] for s in flow.statements_of(cell.solved))
    made_afresh = {name for statement in later for name in statement.binds - statement.reads}
    return bool(names & attempt.uses.names - made_afresh)
