"""Causes that lie outside an answer's own logic: an earlier answer, or a change to what it was given. Pure."""

import ast
from collections.abc import Sequence

from autograder.course import code, flow
from autograder.course.questions import MasterQuestion, Role
from autograder.diagnosis.visible import public_words
from autograder.grading.blanks import is_blank
from autograder.grading.trace import Attempt
from autograder.submission.work import Work

_RESTS_ON = "This rests on your answer to '{}', which lost marks too. That may be the whole cause."
_CHANGES = (
    "At `{}`, your answer changes `{}`, which was there before this question. Does the task ask for that?"
)


def point_to_what_it_changes(attempt: Attempt, work: Work) -> None:
    """It redefines or alters something that the master's answer leaves alone."""
    question, result = attempt.question, attempt.result
    if result.mistakes:
        return
    its_to_change = {name for line in question.solution for name in line.touches | line.changes_later}
    spared = _inherited(question, public_words(work.assignment)) - its_to_change
    retyped = {event.statement.text for event in attempt.events if not attempt.is_answer(event)}
    for statement in (event.statement for event in attempt.events if attempt.is_answer(event)):
        # `table.plot()` reads just like `table.sort()`, so the data must be seen to differ.
        changed = (statement.changes | statement.changes_later) & attempt.other_data
        if not statement.is_import and statement.text not in retyped:
            changed |= statement.binds
        if names := changed & spared & attempt.uses.names:
            result.how_it_is_off = [*result.how_it_is_off, _CHANGES.format(statement.shown, min(names))]
            return


def _inherited(question: MasterQuestion, public: set[str]) -> set[str]:
    """The names that the release gives, and those of earlier answers."""
    names = set[str]()
    for cell in question.above:
        if cell.is_answer:
            names |= cell.defines & public
        elif cell.role is not Role.TEST:
            names |= flow.names_bound_by(cell.released)
    return names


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
