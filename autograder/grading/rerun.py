"""Bringing the clean process to where a question stands, with only the statements that its diagnosis needs."""

from dataclasses import replace

from autograder.course import flow
from autograder.grading.stepping import public_step
from autograder.grading.trace import Attempt, CellRun, Event, events_of, uses_of
from autograder.sandbox.session import Session
from autograder.submission.restored import RestoredCell


def statements_needed(attempt: Attempt, calls_read: set[str]) -> set[tuple[RestoredCell, int]]:
    """The statements, by cell and number, that the public calls may rest on.

    What a hidden test reads plays no part, since the student's code could tell which statements were run.
    """
    uses = uses_of(attempt.events, attempt.question.asks | attempt.question.variables | calls_read)
    used = set(uses.events)
    return {
        (event.cell, event.number)
        for event in attempt.events
        if event in used or event.statement.shares & uses.names or _sets_the_scene(event)
    }


def _sets_the_scene(event: Event) -> bool:
    """It may act on what a function finds, without binding a name that the function reads."""
    statement = event.statement
    acts_on_a_library = bool(event.libraries_used - {"plt"}) and not event.cell.is_test
    return statement.is_import or statement.binds_unknown or acts_on_a_library or "open" in statement.calls


def run_up_to(
    attempt: Attempt, needed: set[tuple[RestoredCell, int]], done: list[CellRun], session: Session
) -> list[CellRun]:
    """`done` are the cells that the process has been through, which the result replaces."""
    if done[: len(attempt.before)] == attempt.before and not _is_changed_since(attempt, done):
        return done
    if attempt.before[: len(done)] != done:
        session.forget()
        done = []
    for run in attempt.before[len(done) :]:
        numbers = range(len(flow.statements_of(run.cell.source)))
        spare = frozenset(number for number in numbers if (run.cell, number) not in needed)
        if len(spare) == len(numbers):
            continue
        step = public_step(run.cell, run.step)
        if run.cell.is_test or run.cell.hides_a_test:
            session.run(replace(step, keeps_going=True), draw=False)
        else:
            session.run(replace(step, left_out=step.left_out | spare), draw=False)
    return list(attempt.before)


def _is_changed_since(attempt: Attempt, done: list[CellRun]) -> bool:
    """Whether a cell below the question may have changed what its answer uses."""
    below = done[len(attempt.before) :]
    if any(run.ran.disturbs for run in below):
        return True
    cells = {run.cell for run in below}
    for event in events_of(done):
        if event.cell not in cells or event.statement.is_import:
            continue
        may_be_changed = (event.touches | event.statement.shares) - event.unchanged
        if may_be_changed & attempt.uses.names or _sets_the_scene(event):
            return True
    return False
