"""Whether a plain test may pass only because the student changed what a locked cell gives. Pure.

`assert total == sum(rows)` holds for any answer that brings its own `rows`.
"""

from functools import cache

from autograder.course import flow
from autograder.course.questions import MasterQuestion, Role
from autograder.grading.retries import Leg, legs_of
from autograder.grading.scratch import alterations
from autograder.grading.trace import Attempt, Event
from autograder.submission.restored import RestoredCell


def changes_to_what_is_given(attempt: Attempt) -> list[Event]:
    """The student's statements that redefine or alter what the test reads, or what a function looks up."""
    question = attempt.question
    if question.cell.has_hidden_checks or not _may_change(attempt, fixed := _fixed_names(question)):
        return []
    needed = fixed & (attempt.uses.names if question.asks_for_code else question.test_reads)
    retyped = {event.statement.text for event in attempt.events if not event.cell.is_work}
    return [
        event
        for event, names in alterations(attempt).items()
        if event.cell.is_work and names & needed and event.statement.text not in retyped
    ]


def ways_to_undo(attempt: Attempt, changes: list[Event]) -> list[list[Leg]]:
    """Without the changes, and with the locked cells run again after them.

    Harmless work passes one of the two: a step that it needs fails the first, and a mere look may fail the second.
    """
    altered = alterations(attempt)
    names = {name for event in changes for name in altered[event]}
    locked = (cell for cell in attempt.question.above if cell.role is Role.LOCKED and cell.sets & names)
    again = [Leg(RestoredCell("code", cell.released, cell)) for cell in locked]
    return [legs_of(attempt, without=changes), legs_of(attempt) + again]


@cache
def _fixed_names(question: MasterQuestion) -> set[str]:
    """Those that only locked cells set or change in the master."""
    locked = {name for cell in question.above if cell.role is Role.LOCKED for name in cell.sets}
    others = (cell for cell in question.above if cell.is_answer or cell.role is Role.GIVEN)
    statements = [statement for cell in others for statement in flow.statements_of(cell.solved)]
    handed_to_a_call = {name for statement in statements if not statement.binds for name in statement.shares}
    return locked - handed_to_a_call - {name for statement in statements for name in statement.touches}


def _may_change(attempt: Attempt, names: set[str]) -> bool:
    """A quick look, which spares most work a trace."""
    return any(
        (statement.touches | statement.shares) & names - (run.ran.unchanged - statement.binds)
        for run in attempt.before
        if run.cell.is_work
        for statement in flow.statements_of(run.cell.source)
    )
