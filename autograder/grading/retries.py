"""Other ways to run a notebook, each without one thing that may have cost a question its marks. Pure."""

import ast
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import combinations, islice, takewhile
from typing import NamedTuple

import numpy as np

from autograder.common.notes import Note
from autograder.course import code, flow
from autograder.course.flow import Statement
from autograder.course.questions import Role
from autograder.grading.blanks import answering_events
from autograder.grading.doubts import Doubt
from autograder.grading.meant import may_be_a_step, may_be_the_mistake, may_show_a_fault
from autograder.grading.scratch import Scratch, find_meddling, find_scratch
from autograder.grading.trace import Attempt, Event
from autograder.sandbox.faults import Origin
from autograder.sandbox.randomness import LIBRARIES_STREAMS, resuming
from autograder.submission.repairs import Repair
from autograder.submission.restored import RestoredCell
from autograder.submission.work import Work

_MOST_WITHOUT_SCRATCH = 7
_WAYS_TO_SEED = {"seed", "default_rng", "Generator", "RandomState", "Random"}


class Leg(NamedTuple):
    """A cell to run, less the statements with these numbers."""

    cell: RestoredCell
    left_out: frozenset[int] = frozenset()


@dataclass
class Retry:
    """The cells to run before the check.

    It is `contested` if it picks another of the student's answers. Guesses must not add up to marks, so a
    person decides then.
    """

    legs: list[Leg]
    repair: Note[Repair]
    contested: bool = False
    # Any other reason for which a person decides, if it earns more.
    doubt: Doubt | None = None


def as_in_a_kernel(attempt: Attempt) -> list[Leg] | None:
    """If the answer went on past an error of its own in a step that it needs, a run that stops there."""
    if not any(run.ran.raised and run.cell.master in attempt.question.assessed for run in attempt.before):
        return None
    failed = [event for event in attempt.uses.students if event.fault and attempt.is_answer(event)]
    after = [
        event
        for event in attempt.uses.events
        if any(event.cell is step.cell and event.number > step.number for step in failed)
    ]
    return legs_of(attempt, without=after) if after and not attempt.met(Origin.SURROUNDINGS) else None


def run_twice(attempt: Attempt, work: Work) -> Retry | None:
    """The whole notebook first, as in a kernel that the student has been working in."""
    if not _may_need_later_cells(attempt, work):
        return None
    cells = [cell for cell in work.notebook.cells if cell.runs or cell.defines_but_is_skipped]
    first_time = [Leg(cell) for cell in cells if cell.master is not attempt.question.cell]
    statements = (statement for leg in first_time for statement in flow.statements_of(leg.cell.source))
    variables = {name for statement in statements if statement.sets_a_variable for name in statement.binds}
    # A slip of the pen may happen to be the name of a later variable.
    may_be_chance = bool(variables & attempt.missing_names - attempt.question.asks)
    return Retry(first_time + legs_of(attempt), Note(Repair.RUN_TWICE, attempt.question.id), may_be_chance)


def alternatives(attempt: Attempt, work: Work) -> Iterator[Retry]:
    as_it_is = Retry(legs_of(attempt), Note(Repair.COURSES_VERSION, attempt.question.id))
    if any(_is_a_missed_step(event, attempt) for event in attempt.events):
        # When they are run again, tests go on after a failure.
        yield Retry(legs_of(attempt), Note(Repair.REST_OF_A_TEST, attempt.question.id))
    yield from _with_the_courses_cells(as_it_is, attempt, work)
    suspects = find_scratch(attempt)
    # What would leave the decision to a person is left out last, since the rest may be enough.
    if scratch := [found for found in suspects if not may_show_a_fault(found.event, attempt)]:
        yield from _with_the_courses_cells(_without(attempt, work, scratch), attempt, work)
    # One of the cells may be a real part of the answer, so some are also left out with the others kept.
    cells = list(dict.fromkeys(found.event.cell for found in scratch))
    choices = (choice for size in range(len(cells), 0, -1) for choice in combinations(cells, size))
    for choice in islice(choices, _MOST_WITHOUT_SCRATCH):
        yield _without(attempt, work, [found for found in scratch if found.event.cell in choice])
    tried = {found.event for found in scratch}
    meddling = [found for found in suspects + find_meddling(attempt) if found.event not in tried]
    if meddling:
        yield _without(attempt, work, meddling)
    if meddling and scratch:
        yield _without(attempt, work, meddling + scratch)
    yield from _with_the_masters_randomness(as_it_is, attempt, work)
    if scratch:
        yield from _with_the_masters_randomness(_without(attempt, work, scratch), attempt, work)
    yield from _by_itself(attempt, work)
    yield from _with_later_versions(attempt, work)
    yield from _after_later_additions(attempt, work)


def legs_of(attempt: Attempt, without: Collection[Event] = ()) -> list[Leg]:
    return [
        Leg(run.cell, run.step.left_out | {event.number for event in without if event.cell is run.cell})
        for run in attempt.before
    ]


def _is_a_missed_step(event: Event, attempt: Attempt) -> bool:
    """An earlier test failed before it, and it would have set a seed, drawn from a generator or tidied up."""
    if not (event.cell.is_test and event.fault and event.fault.origin is Origin.UNREACHED):
        return False
    methods = [name.split(".") for name in event.statement.calls if "." in name]
    imported = {
        name for other in attempt.events if other.statement.is_import for name in other.statement.binds
    }
    generators = {name for name, *_, method in methods if hasattr(np.random.Generator, method)} - imported
    return bool(generators & attempt.uses.names or event.libraries_used)


def _without(attempt: Attempt, work: Work, scratch: list[Scratch]) -> Retry:
    events = [found.event for found in scratch]
    contested = [
        f.event for f in scratch if f.contested or may_be_the_mistake(f.event, attempt, work.notebook)
    ]
    likeliest = max(events, key=lambda event: _how_likely_a_cause(event, attempt, event in contested))
    repair = Note(Repair.WITHOUT_SCRATCH, attempt.question.id, likeliest.statement.shown)
    return Retry(legs_of(attempt, without=events), repair, bool(contested))


def _how_likely_a_cause(event: Event, attempt: Attempt, is_contested: bool) -> tuple[bool, ...]:
    """Only to choose the line that is quoted. A bare call, such as `table.to_csv(...)`, may change nothing."""
    is_a_bare_call = any(isinstance(node, ast.Expr) for node in code.statements(event.statement.text))
    reaches_the_check = bool((event.touches | event.statement.reads) & attempt.uses.names)
    return reaches_the_check, not is_a_bare_call, bool(event.touches & attempt.uses.names), is_contested


def _with_the_masters_randomness(retry: Retry, attempt: Attempt, work: Work) -> Iterator[Retry]:
    """After each earlier test, as if its answer had drawn just as many random numbers as the master's."""
    question = attempt.question
    if not attempt.tests_its_own_answer:
        return
    # A shift at an earlier test of this same answer is its own doing.
    own_start = work.master.cells.index(question.assessed[0])
    shifts = {
        test: states for test, states in attempt.shifts.items() if test in work.master.cells[:own_start]
    }
    shifted = {name for states in shifts.values() for name in states}
    # Any call may draw from a library's stream, without naming it.
    uses_a_library = shifted & LIBRARIES_STREAMS.keys() and not attempt.is_typed_in
    if not (uses_a_library or {name.partition(".")[0] for name in shifted} & attempt.uses.names):
        return
    places = {cell: place for place, cell in enumerate(work.notebook.cells)}
    legs = list(retry.legs)
    for test, states in shifts.items():
        after = work.notebook.place_of(test)
        below = (number for number, leg in enumerate(legs) if places.get(leg.cell, 0) > after)
        legs.insert(next(below, len(legs)), Leg(RestoredCell("code", resuming(states))))
    repair = Note(Repair.MASTERS_RANDOMNESS, question.id, retry.repair.detail)
    yield Retry(legs, repair, retry.contested, Doubt.OTHER_SEED if _has_another_seed(attempt) else None)


def _has_another_seed(attempt: Attempt) -> bool:
    """Seeding was part of a task, and this test may be the only one that checks it."""
    answers = (cell for cell in attempt.question.above if cell.is_answer)
    asked = (statement for cell in answers for statement in flow.statements_of(cell.solved))
    seeding = {s.text for s in asked if {call.rpartition(".")[2] for call in s.calls} & _WAYS_TO_SEED}
    return not seeding <= {event.statement.text for event in attempt.events}


def _by_itself(attempt: Attempt, work: Work) -> Iterator[Retry]:
    """Without the other questions, unless they were seen to leave the given data and the libraries alone."""
    question = attempt.question
    if not attempt.tests_its_own_answer:
        return
    earlier = takewhile(lambda event: event.cell.master not in question.assessed, attempt.events)
    # A bare call or an assertion is not needed, though the function that it calls may alter the data.
    needed = {event for event in attempt.uses.events if event.statement.touches}
    given, spare = attempt.given_variables, []
    for event in (event for event in earlier if event.statement.sets_a_variable and event not in needed):
        if event.cell.master:
            if event.cell.is_work or event.cell.is_test:
                spare.append(event)
        # The student's own trial of an earlier answer does the same damage as its test.
        elif event.statement.reads & given and not may_be_a_step(event, attempt, work.notebook):
            spare.append(event)
    alters_a_library = any(
        event.cell.is_work and event.libraries_used & attempt.uses.names and not event.statement.calls
        for event in spare
    )
    if spare and (attempt.other_data or alters_a_library):
        # Without its assertions, a test that failed would go on to note that it had passed.
        tallies = {(run.cell, number) for run in attempt.before for number in run.step.tallies}
        missed = [e.statement.shown for e in attempt.uses.events if e.fault and (e.cell, e.number) in tallies]
        missed += [e.statement.shown for e in spare if may_be_the_mistake(e, attempt, work.notebook)]
        repair = Note(Repair.BY_ITSELF, question.id, missed[0] if missed else "")
        yield Retry(legs_of(attempt, without=spare), repair, contested=bool(missed))


def _may_need_later_cells(attempt: Attempt, work: Work) -> bool:
    if attempt.met(Origin.SURROUNDINGS) or attempt.met(Origin.UNREACHED):
        return True
    missing = attempt.missing_names - attempt.question.asks
    lacks_attribute = any(fault.kind == "AttributeError" for fault in attempt.all_faults)
    if not missing and not lacks_attribute:
        return False
    failed = {event.statement for event in attempt.events if event.fault}
    for cell in (cell for cell in work.notebook.cells if cell.is_code and not cell.set_aside):
        for statement in flow.statements_of(cell.source):
            if statement in failed or statement.is_placeholder:
                continue
            if missing and (statement.binds & missing or statement.binds_unknown):
                return True
            # Such as `import scipy.stats`, which adds to a name that is already there.
            adds_a_submodule = statement.is_import and not statement.always_binds
            if lacks_attribute and adds_a_submodule and statement.binds & attempt.uses.names:
                return True
    return False


def _with_the_courses_cells(retry: Retry, attempt: Attempt, work: Work) -> Iterator[Retry]:
    """An unlocked cell that differs from the master's may be an old one that the student never touched."""
    needed = attempt.uses.names | attempt.question.solution_reads
    edited = {difference.cell for difference in work.differences if difference.names & needed}
    legs = []
    for leg in retry.legs:
        legs.append(leg)
        origin = leg.cell.master
        if leg.cell.is_work and origin and origin.role is Role.GIVEN and origin in edited:
            legs.append(Leg(RestoredCell("code", origin.released, origin)))
    if len(legs) > len(retry.legs):
        yield replace(retry, legs=legs)


def _with_later_versions(attempt: Attempt, work: Work) -> Iterator[Retry]:
    """Below the check, the student may have written the answer, or corrected it or something that it uses."""
    question, found = attempt.question, list(_later_versions(attempt, work))
    is_the_only_answer = len(found) == 1 and not answering_events(attempt, work)
    for legs, versions in found:
        if not question.asks_for_code and not any(version.touches & question.asks for version in versions):
            # A value does not follow a correction of what it was computed from.
            legs += map(Leg, work.notebook.work_on(*question.assessed))
        is_the_last_word = question.asks_for_code and versions is found[-1][1]
        repair = Note(Repair.LATER_VERSION, question.id, versions[-1].shown)
        yield Retry(legs, repair, contested=not (is_the_only_answer or is_the_last_word))


def _later_versions(attempt: Attempt, work: Work) -> Iterator[tuple[list[Leg], list[Statement]]]:
    """For each cell that holds some: the cells up to it, and those statements."""
    question, notebook = attempt.question, work.notebook
    used = [event.statement for event in attempt.uses.students]
    names = (question.asks & attempt.uses.names) | {name for statement in used for name in statement.binds}
    names -= {name for statement in used if statement.is_import for name in statement.binds} - question.asks
    tried, legs = {statement.text for statement in used}, legs_of(attempt)
    for cell in notebook.cells[notebook.place_of(question.cell) + 1 :]:
        if cell.master and cell.master.is_code and not cell.is_test:
            # From here on, the course uses these names for something else.
            names -= flow.names_bound_by(cell.master.solved)
        if not cell.runs:
            continue
        legs.append(Leg(cell))
        if cell.is_work and any(name in cell.source for name in names):
            new = (s for s in flow.statements_of(cell.source) if s.text not in tried and not s.is_placeholder)
            if versions := [statement for statement in new if statement.touches & names]:
                yield list(legs), versions
                tried |= {statement.text for statement in versions}


def _after_later_additions(attempt: Attempt, work: Work) -> Iterator[Retry]:
    """What the answer failed to find may have been added to given data further down, as a column or a view is."""
    if not attempt.uses.students or all(fault.kind == "AssertionError" for fault in attempt.all_faults):
        return
    question, notebook = attempt.question, work.notebook
    given = (event.statement for event in attempt.uses.events if not event.cell.is_work)
    names = {name for statement in given if not statement.is_import for name in statement.binds}
    # A function that reads them can add to them too.
    names |= {
        name
        for event in attempt.events
        if event.statement.reads_later & names
        for name in event.statement.binds
    }
    below = notebook.cells[notebook.place_of(question.cell) + 1 :]
    added = [cell for cell in below if cell.runs and not cell.master]
    statements = (statement for cell in added for statement in flow.statements_of(cell.source))
    if first := next((statement for statement in statements if statement.reads & names), None):
        legs = legs_of(attempt) + [Leg(cell) for cell in added + notebook.work_on(*question.assessed)]
        yield Retry(legs, Note(Repair.LATER_VERSION, question.id, first.shown), doubt=Doubt.NEEDS_LATER_CELLS)
