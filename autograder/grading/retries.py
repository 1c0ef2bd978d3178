"""Other ways to run a notebook, each without one thing that may have cost a question its marks. Pure."""

import builtins
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations, islice
from typing import NamedTuple

from autograder.common.notes import Note
from autograder.course import flow
from autograder.course.assignment import MasterCell, Role
from autograder.course.flow import Statement
from autograder.grading.evidence import answering_events
from autograder.grading.trace import Attempt, Event, uses_of
from autograder.sandbox.faults import Origin
from autograder.submission.repairs import Repair
from autograder.submission.restored import Placed
from autograder.submission.work import Work

_MOST_WITHOUT_SCRATCH = 7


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
    statements = (statement for leg in first_time for statement in flow.statements_of(leg.cell.source))
    variables = {
        name
        for s in statements
        if not (s.is_import or s.is_definition or s.is_placeholder)
        for name in s.binds
    }
    # A slip of the pen may happen to be the name of a later variable.
    may_be_chance = bool(variables & attempt.missing_names - attempt.question.asks)
    return Retry(first_time + _legs(attempt), Note(Repair.RUN_TWICE, attempt.question.id), may_be_chance)


def as_in_a_kernel(attempt: Attempt) -> list[Leg] | None:
    """If the answer went on past an error of its own in a step that it needs, a run that stops there."""
    if not any(run.ran.raised and run.cell.master in attempt.question.assessed for run in attempt.before):
        return None
    used = attempt.uses.events
    failed = [
        event
        for event in used
        if event.fault and attempt.is_answer(event) and not event.statement.is_placeholder
    ]
    after = {event for event in used for f in failed if event.cell is f.cell and event.number > f.number}
    if not after or attempt.met(Origin.SURROUNDINGS):
        return None
    return _without(attempt, dict.fromkeys(after, False)).legs


def alternatives(attempt: Attempt, work: Work) -> Iterator[Retry]:
    scratch = _disturbances(attempt) | _scratch(attempt)
    cells = list(dict.fromkeys(event.cell for event in scratch))
    yield from _with_the_courses_cells(
        Retry(_legs(attempt), Note(Repair.COURSES_VERSION, attempt.question.id)), attempt, work
    )
    if scratch:
        yield from _with_the_courses_cells(_without(attempt, scratch), attempt, work)
    # One of them may be a real part of the answer, so some are also tried with the others kept.
    choices = (choice for size in range(len(cells), 0, -1) for choice in combinations(cells, size))
    for choice in islice(choices, _MOST_WITHOUT_SCRATCH):
        yield _without(attempt, {event: theirs for event, theirs in scratch.items() if event.cell in choice})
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


def _with_the_courses_cells(retry: Retry, attempt: Attempt, work: Work) -> Iterator[Retry]:
    """An unlocked cell that differs from the master's may be an old one that the student never touched."""
    needed = attempt.uses.names | {
        name for cell in attempt.question.assessed for name in flow.names_read_by(cell.solved)
    }
    edited = {
        difference.cell
        for difference in work.differences
        if difference.cell and difference.cell.role is Role.GIVEN and difference.names & needed
    }
    legs = []
    for leg in retry.legs:
        legs.append(leg)
        if leg.cell.is_work and (origin := leg.cell.master) and origin in edited:
            legs.append(Leg(Placed("code", origin.released, origin)))
    if len(legs) > len(retry.legs):
        yield replace(retry, legs=legs)


def _scratch(attempt: Attempt) -> dict[Event, bool]:
    """Statements that overwrite what the check needs, and whether leaving each out picks another answer."""
    found, binders, failed_cells = dict[Event, bool](), dict[str, Event](), set[Placed]()
    altered = _alterations(attempt)
    read_by_answer = {
        name for e in attempt.events if attempt.is_answer(e) for name in e.statement.reads_later
    }
    for event in attempt.events:
        if event.cell.is_work and event.gave_a_value:
            earlier = [binders[name] for name in altered[event] if name in binders]
            overwritten = [other for other in earlier if _overwrites(event, other, attempt, failed_cells)]
            if overwritten or _hides_a_builtin(event, attempt):
                # A second definition is a second answer. Of a value, any change may be one.
                is_an_answer = event.statement.is_definition or not attempt.question.asks_for_code
                is_part_of_it = (
                    attempt.is_answer(event)
                    and not event.statement.reads & attempt.question.asks
                    and bool(event.touches & read_by_answer)
                )
                found[event] = is_part_of_it or (
                    is_an_answer and any(other.cell.is_work for other in overwritten)
                )
                continue
        if event.gave_a_value:
            binders |= dict.fromkeys(event.statement.binds, event)
        elif event.fault and event.fault.origin is Origin.CODE:
            failed_cells.add(event.cell)
    used = set(attempt.uses.events)
    if not any(event in used or (altered[event] - event.touches) & attempt.uses.names for event in found):
        return {}
    # Scratch work can hide more of it, and hide what the answer itself needs.
    needed = attempt.uses.names | uses_of([e for e in attempt.events if e not in found], attempt.reads).names
    return {event: contested for event, contested in found.items() if altered[event] & needed}


def _disturbances(attempt: Attempt) -> dict[Event, bool]:
    """What the check does not need of added cells that drew random numbers, changed a file or the like."""
    cells = {run.cell for run in attempt.before if run.ran.disturbs}
    needed = {event for event in attempt.uses.events if event.statement.binds}
    calls = any(event.statement.calls for event in attempt.uses.events)
    if not (calls or attempt.faults or attempt.uses.unbound):
        return {}  # Nothing can disturb a value that was typed in.
    spare = (event for event in attempt.events if event.cell in cells and event not in needed)
    return {event: False for event in spare if event.gave_a_value and not event.statement.is_import}


def _alterations(attempt: Attempt) -> dict[Event, set[str]]:
    """What each event may change, also under another name or inside a call."""
    altered, same_object = {}, dict[str, set[str]]()
    for event in attempt.events:
        statement = event.statement
        in_place = statement.changes | (statement.binds & statement.reads)
        if not statement.binds:
            in_place |= statement.shares
        altered[event] = event.touches.union(*(same_object.get(name, ()) for name in in_place))
        if not statement.binds:
            altered[event] |= statement.shares
        for name in statement.binds - statement.reads:
            same_object[name] = statement.shares
    return altered


def _hides_a_builtin(event: Event, attempt: Attempt) -> bool:
    hidden = {name for name in event.statement.binds if hasattr(builtins, name)}
    return (
        bool(hidden)
        and (not attempt.is_answer(event) or _is_a_demonstration(event, attempt))
        and not _master_touches(event.cell.master, hidden)
    )


def _overwrites(event: Event, earlier: Event, attempt: Attempt, failed_cells: set[Placed]) -> bool:
    statement = event.statement
    if statement.text == earlier.statement.text and not statement.reads & statement.touches:
        return False
    if _is_a_demonstration(event, attempt) and (earlier.statement.is_definition or not earlier.cell.is_work):
        return not _master_touches(event.cell.master, event.touches - attempt.question.asks)
    if event.cell is earlier.cell:
        # The student's own kernel stopped at the error before it.
        return event.cell in failed_cells
    if attempt.is_answer(event):
        # Of two copies of the answer's cell, either may be the scratch one.
        return (earlier.cell.master or earlier.cell.came_from) is event.cell.master and earlier.cell.is_work
    return not _master_touches(event.cell.master, event.touches & earlier.statement.binds)


def _is_a_demonstration(event: Event, attempt: Attempt) -> bool:
    """In the cell of a function, what neither defines it nor imports may only be trying it out."""
    statement = event.statement
    defines = statement.is_import or (
        statement.is_definition and bool(statement.binds & attempt.question.asks)
    )
    return attempt.is_answer(event) and attempt.question.asks_for_code and not defines


def _master_touches(cell: MasterCell | None, names: set[str]) -> bool:
    return cell is not None and any(
        statement.touches & names for statement in flow.statements_of(cell.solved)
    )


def _without(attempt: Attempt, scratch: dict[Event, bool]) -> Retry:
    legs = [
        Leg(leg.cell, leg.left_out | {event.number for event in scratch if event.cell is leg.cell})
        for leg in _legs(attempt)
    ]
    repair = Note(Repair.WITHOUT_SCRATCH, attempt.question.id, next(iter(scratch)).statement.shown)
    return Retry(legs, repair, contested=any(scratch.values()))


def _with_later_versions(attempt: Attempt, work: Work) -> Iterator[Retry]:
    """Below the check, the student may have written the answer, or corrected it or something that it uses."""
    question, found = attempt.question, list(_later_versions(attempt, work))
    is_the_only_answer = len(found) == 1 and not answering_events(attempt, work)
    for legs, versions in found:
        gives_the_answer = any(statement.touches & question.asks for statement in versions)
        again = (
            [] if gives_the_answer or question.asks_for_code else work.notebook.work_on(*question.assessed)
        )
        is_the_last_word = question.asks_for_code and versions is found[-1][1]
        repair = Note(Repair.LATER_VERSION, question.id, versions[-1].shown)
        yield Retry([*legs, *map(Leg, again)], repair, contested=not (is_the_only_answer or is_the_last_word))


def _later_versions(attempt: Attempt, work: Work) -> Iterator[tuple[list[Leg], list[Statement]]]:
    """For each cell that holds some: the cells up to it, and those statements."""
    question, notebook = attempt.question, work.notebook
    theirs = [e.statement for e in attempt.uses.events if e.cell.is_work and not e.statement.is_placeholder]
    names = (question.asks & attempt.uses.names) | {name for statement in theirs for name in statement.binds}
    tried, legs = {statement.text for statement in theirs}, _legs(attempt)
    for cell in notebook.cells[notebook.place_of(question.cell) + 1 :]:
        if cell.master and not cell.is_test and cell.master.is_code:
            # From here on, the course uses these names for something else.
            names -= flow.names_bound_by(cell.master.solved)
        if cell.runs:
            legs.append(Leg(cell))
            if cell.is_work and (versions := _versions(cell, names, tried)):
                yield list(legs), versions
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
