"""Other ways to run a notebook, each without one thing that may have cost a question its marks. Pure."""

import builtins
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from autograder.common.notes import Note
from autograder.course import flow
from autograder.course.assignment import MasterCell, Role
from autograder.course.flow import Statement
from autograder.grading.evidence import answering_events
from autograder.grading.trace import Attempt, Event
from autograder.sandbox.faults import Origin
from autograder.submission.repairs import Repair
from autograder.submission.restored import Placed
from autograder.submission.work import Work


class Leg(NamedTuple):
    cell: Placed
    left_out: frozenset[int] = frozenset()


@dataclass
class Retry:
    """The cells to run before the check.

    It is `contested` if it picks another of the student's values. Guesses must not add up to marks, so a
    person decides then.
    """

    legs: list[Leg]
    repair: Note[Repair]
    contested: bool = False


def run_twice(attempt: Attempt, work: Work) -> Retry | None:
    """The whole notebook first, as in a kernel that the student has been working in."""
    if not _may_need_later_cells(attempt, work):
        return None
    everything = [Leg(cell) for cell in work.notebook.cells if cell.runs or cell.defines_but_is_skipped]
    first_time = [leg for leg in everything if leg.cell.master is not attempt.question.cell]
    return Retry(first_time + _legs(attempt), Note(Repair.RUN_TWICE, attempt.question.id))


def alternatives(attempt: Attempt, work: Work) -> Iterator[Retry]:
    yield from _with_the_courses_cells(attempt, work)
    scratch = list(_scratch(attempt))
    cells = list(dict.fromkeys(event.cell for event, _ in scratch))
    if scratch:
        yield _without(attempt, scratch)
    if len(cells) > 1:
        yield from (_without(attempt, [pair for pair in scratch if pair[0].cell is cell]) for cell in cells)
    yield from _with_later_versions(attempt, work)


def _legs(attempt: Attempt) -> list[Leg]:
    return [Leg(run.cell, run.step.left_out) for run in attempt.before]


def _may_need_later_cells(attempt: Attempt, work: Work) -> bool:
    if attempt.met(Origin.SURROUNDINGS) or attempt.met(Origin.UNREACHED):
        return True
    missing = attempt.missing_names - attempt.question.asks
    lacks_attribute = any(fault.kind == "AttributeError" for fault in attempt.all_faults)
    if not missing and not lacks_attribute:
        return False
    failed = {event.statement for event in attempt.events if event.fault}
    code = (cell for cell in work.notebook.cells if cell.is_code and not cell.set_aside)
    for statement in (s for cell in code for s in flow.statements_of(cell.source) if s not in failed):
        if (
            missing
            and not statement.is_placeholder
            and (statement.binds & missing or statement.binds_unknown)
        ):
            return True
        # Such as `import scipy.stats`, which adds to a name that is already there.
        if (
            lacks_attribute
            and statement.is_import
            and not statement.always_binds
            and statement.binds & attempt.uses.names
        ):
            return True
    return False


def _with_the_courses_cells(attempt: Attempt, work: Work) -> Iterator[Retry]:
    """An unlocked cell that differs from the master's may be an old one that the student never touched."""
    edited = {
        difference.cell
        for difference in work.differences
        if difference.cell and difference.cell.role is Role.GIVEN and difference.names & attempt.uses.names
    }
    legs = []
    for leg in _legs(attempt):
        legs.append(leg)
        if leg.cell.is_work and (origin := leg.cell.master) and origin in edited:
            legs.append(Leg(Placed("code", origin.released, origin)))
    if len(legs) > len(attempt.before):
        yield Retry(legs, Note(Repair.COURSES_VERSION, attempt.question.id))


def _scratch(attempt: Attempt) -> Iterator[tuple[Event, bool]]:
    """Statements that overwrite what the check needs, and whether what they overwrite is the student's too."""
    used, binders, failed_cells = set(attempt.uses.events), dict[str, Event](), set[Placed]()
    for event in attempt.events:
        if event in used and event.cell.is_work:
            names = event.touches & attempt.uses.names
            earlier = [binders[name] for name in names if name in binders]
            overwritten = [other for other in earlier if _overwrites(event, other, attempt, failed_cells)]
            hides_builtin = any(hasattr(builtins, name) for name in names) and not attempt.is_answer(event)
            if overwritten or (hides_builtin and not _master_touches(event.cell.master, names)):
                yield event, any(other.cell.is_work for other in overwritten)
                continue
        if event.gave_a_value:
            binders |= dict.fromkeys(event.statement.binds, event)
        elif event.fault and event.fault.origin is Origin.CODE:
            failed_cells.add(event.cell)


def _overwrites(event: Event, earlier: Event, attempt: Attempt, failed_cells: set[Placed]) -> bool:
    statement = event.statement
    if statement.text == earlier.statement.text and not statement.reads & statement.touches:
        return False
    if event.cell is earlier.cell:
        # The student's own kernel stopped at the error before it.
        return event.cell in failed_cells
    if attempt.is_answer(event):
        # Of two copies of the answer's cell, either may be the scratch one.
        return (earlier.cell.master or earlier.cell.came_from) is event.cell.master and earlier.cell.is_work
    return not _master_touches(event.cell.master, event.touches & earlier.statement.binds)


def _master_touches(cell: MasterCell | None, names: set[str]) -> bool:
    return cell is not None and any(
        statement.touches & names for statement in flow.statements_of(cell.solved)
    )


def _without(attempt: Attempt, scratch: Sequence[tuple[Event, bool]]) -> Retry:
    legs = [
        Leg(leg.cell, leg.left_out | {event.number for event, _ in scratch if event.cell is leg.cell})
        for leg in _legs(attempt)
    ]
    repair = Note(Repair.WITHOUT_SCRATCH, attempt.question.id, scratch[0][0].statement.shown)
    is_a_choice = any(of_their_own for _, of_their_own in scratch) and not attempt.question.asks_for_code
    return Retry(legs, repair, is_a_choice)


def _with_later_versions(attempt: Attempt, work: Work) -> Iterator[Retry]:
    """Below the check, the student may have written the answer, or corrected it or something that it uses."""
    question, notebook = attempt.question, work.notebook
    theirs = [
        event for event in attempt.uses.events if event.cell.is_work and not event.statement.is_placeholder
    ]
    names = (question.asks & attempt.uses.names) | {
        name for event in theirs for name in event.statement.binds
    }
    tried = {event.statement.text for event in theirs}
    answered = bool(answering_events(attempt, work))
    legs = _legs(attempt)
    for cell in notebook.cells[notebook.place_of(question.cell) + 1 :]:
        if cell.master and not cell.is_test and cell.master.is_code:
            # From here on, the course uses these names for something else.
            names -= flow.names_bound_by(cell.master.solved)
        if not cell.runs:
            continue
        legs = [*legs, Leg(cell)]
        if cell.is_work and (versions := _versions(cell, names, tried)):
            gives_the_answer = any(statement.touches & question.asks for statement in versions)
            again = [] if gives_the_answer or question.asks_for_code else notebook.work_on(*question.assessed)
            repair = Note(Repair.LATER_VERSION, question.id, versions[-1].shown)
            yield Retry([*legs, *map(Leg, again)], repair, answered and not question.asks_for_code)
            answered |= gives_the_answer
            tried |= {statement.text for statement in versions}


def _versions(cell: Placed, names: set[str], tried: set[str]) -> list[Statement]:
    statements = flow.statements_of(cell.source)
    modules = {name for statement in statements if statement.is_import for name in statement.binds}
    return [
        statement
        for statement in statements
        if statement.touches & names - modules
        and not statement.is_placeholder
        and statement.text not in tried
    ]
