"""What ran before a check, statement by statement, and which of it the check rests on."""

import builtins
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from autograder.course import flow
from autograder.course.flow import Statement
from autograder.course.questions import MasterCell, MasterQuestion
from autograder.grading.result import QuestionResult
from autograder.sandbox.faults import Fault, Origin
from autograder.sandbox.steps import Observed, Ran, Step
from autograder.submission.restored import RestoredCell


@dataclass(eq=False)
class CellRun:
    cell: RestoredCell
    step: Step
    ran: Ran


@dataclass(eq=False)
class Event:
    """One statement's turn. `touches` has the names that it binds or may alter, itself or by a call."""

    cell: RestoredCell
    number: int
    statement: Statement
    fault: Fault | None
    touches: set[str]
    # The imported names that it assigns into, or calls for the effect.
    libraries_used: set[str]
    # The names whose data its cell was seen to leave as it was.
    unchanged: frozenset[str]

    @property
    def gave_a_value(self) -> bool:
        return self.fault is None and not self.statement.is_placeholder


@dataclass
class Uses:
    """The events that a check rests on, in their order. `unbound` has the names that nothing gave a value."""

    events: list[Event] = field(default_factory=list)
    names: set[str] = field(default_factory=set)
    unbound: set[str] = field(default_factory=set)

    @property
    def students(self) -> list[Event]:
        """Those that the student wrote."""
        return [event for event in self.events if event.cell.is_work and not event.statement.holds_no_work]

    @property
    def modules(self) -> set[str]:
        return {module for event in self.events for module in event.statement.modules}


@dataclass
class Attempt:
    """One check of one question. `reads` are the names that it asked for, and `faults` what it met."""

    question: MasterQuestion
    result: QuestionResult
    before: Sequence[CellRun]
    reads: set[str]
    faults: list[Fault]
    # Of a plain test.
    outputs: list[Any] = field(default_factory=list)
    observed: Observed = Observed()
    # After one that lost marks: which of `names_needed` had no value.
    undefined: set[str] = field(default_factory=set)
    # What the answer gave the hidden checks.
    returned: list[Any] = field(default_factory=list)
    # After the master's check: `Session.digests` of the given data that it uses.
    data: dict[str, object] = field(default_factory=dict)
    # After a student's: the keys of that which were not seen to be the same.
    other_data: set[str] = field(default_factory=set)
    # After the master's check: the streams of random numbers that have moved since the one before.
    random_states: dict[str, bytes] = field(default_factory=dict)
    # For a student's: the earlier tests after which a stream stood elsewhere, each with the master's states.
    shifts: dict[MasterCell, dict[str, bytes]] = field(default_factory=dict)

    @property
    def score(self) -> float:
        return self.result.score or 0

    @property
    def lost_marks(self) -> bool:
        return self.score < self.result.max_score

    @cached_property
    def events(self) -> list[Event]:
        return events_of(self.before)

    @cached_property
    def uses(self) -> Uses:
        return self._trace(self.reads, with_effects=self.lost_marks)

    def _trace(self, reads: set[str], with_effects: bool) -> Uses:
        uses = uses_of(self.events, reads)
        if self.question.asks_for_code:
            if any(event.cell.is_work or event.cell.is_stub for event in uses.events):
                return uses
            # It names no answer, so it gets at this one in another way, as by `globals()` or a doctest.
            return uses_of(self.events, reads | self.question.asks)
        # An answer can also act on what the check reads without naming it, as by drawing or writing a file.
        steps = [event for event in self.events if self.is_answer(event) and not event.statement.is_import]
        by_name = not set(steps).isdisjoint(uses.events)
        results = uses.names & self.question.asks
        failed = [
            event
            for event in steps
            if event.fault
            and (not by_name or (event.statement.reads & results and not event.statement.binds))
        ]
        acting = [
            event
            for event in steps
            if with_effects and not event.fault and not (by_name and event.statement.always_binds)
        ]
        return uses_of(self.events, reads, failed, inputs_of=acting) if failed or acting else uses

    @property
    def all_faults(self) -> list[Fault]:
        return [*self.faults, *(event.fault for event in self.uses.events if event.fault)]

    @property
    def missing_names(self) -> set[str]:
        """Those that the running code failed to find. A test may hide the error, as unittest and doctest do."""
        raised = {fault.missing for fault in self.all_faults if fault.kind == "NameError"}
        return (raised | self.undefined) - {""}

    @property
    def names_needed(self) -> set[str]:
        """The answer's, and those that the student's functions look up. Built-ins are left out."""
        looked_up = {name for event in self.uses.students for name in event.statement.reads_later}
        return (looked_up | self.question.asks & self.uses.names) - vars(builtins).keys()

    @cached_property
    def given_variables(self) -> set[str]:
        """Those that the check uses, and that the course's own cells set."""
        # Hidden checks tell what they read only when they fail.
        uses = self._trace(self.reads or self.question.asks, with_effects=True)
        given = (event.statement for event in uses.events if not event.cell.is_work)
        return {name for statement in given if statement.sets_a_variable for name in statement.binds}

    @property
    def is_typed_in(self) -> bool:
        """All that the check rests on is values that the student wrote out, which nothing else can disturb."""
        events = self.uses.events
        return all(e.cell.is_work and not e.statement.calls and not e.statement.is_definition for e in events)

    @property
    def tests_its_own_answer(self) -> bool:
        """By name, or by an effect such as a file. Otherwise it may ask whether any answer has changed the data."""
        question = self.question
        return bool(self.reads & question.asks or (question.answers and not question.asks_for_code))

    def is_answer(self, event: Event) -> bool:
        return event.cell.is_work and event.cell.master in self.question.assessed

    def is_in_a_disturbing_cell(self, event: Event) -> bool:
        """Its cell was seen to draw random numbers, or to change a file, a setting or the like."""
        return any(run.cell is event.cell and run.ran.disturbs for run in self.before)

    def names_behind(self, event: Event, names: set[str]) -> set[str]:
        """At its turn, a name may stand for part of what it was made from, and a function for all that it reads."""
        return uses_of(self.events[: self.events.index(event)], names).names if names else set()

    def met(self, origin: Origin) -> bool:
        return any(fault.origin is origin for fault in self.all_faults)


def events_of(runs: Sequence[CellRun]) -> list[Event]:
    events, modules, effects = [], set[str](), dict[str, set[str]]()
    last_runs = {run.cell: run for run in runs}
    for run in runs:
        for number, statement in enumerate(flow.statements_of(run.cell.source)):
            fault = run.ran.fault_at(number, run.step)
            # Where a cell is run again, its earlier failures are over.
            if number in run.step.left_out or (fault and last_runs[run.cell] is not run):
                continue
            by_calls = {name for function in statement.calls for name in effects.get(function, ())}
            # `plt.plot(x)` is a call of a method too, but alters nothing that an answer reads.
            changed = statement.changes | by_calls
            touches = statement.binds | (changed - modules)
            unchanged = run.ran.unchanged - statement.binds
            only_asserts = any(name.rpartition(".")[2].startswith("assert") for name in statement.calls)
            libraries = set() if only_asserts else changed & modules
            events.append(Event(run.cell, number, statement, fault, touches, libraries, unchanged))
            if statement.is_import:
                modules |= statement.binds
            elif statement.is_definition:
                effects |= dict.fromkeys(statement.binds, statement.changes_later)
    return events


def uses_of(
    events: Sequence[Event], reads: Iterable[str], also: Sequence[Event] = (), inputs_of: Sequence[Event] = ()
) -> Uses:
    """Follows each name back to the statement that last bound it, and so on from what that one reads.

    It starts from `reads`, from the events in `also`, and from what those in `inputs_of` read.
    """
    positions = {event: position for position, event in enumerate(events)}
    touching: dict[str, list[Event]] = defaultdict(list)
    for event in events:
        for name in event.touches:
            touching[name].append(event)
    uses, found, visited = Uses(), set(also), set[tuple[str, Event]]()
    waiting = [(name, len(events)) for name in reads]
    waiting += [(name, positions[event]) for event in (*also, *inputs_of) for name in event.statement.reads]
    while waiting:
        name, read_at = waiting.pop()
        uses.names.add(name)
        earlier = [event for event in touching[name] if positions[event] < read_at]
        is_bound = any(event.gave_a_value and name in event.statement.binds for event in earlier)
        if not is_bound and not hasattr(builtins, name):
            uses.unbound.add(name)
        for event in reversed(earlier):
            if (name, event) in visited:
                break
            visited.add((name, event))
            found.add(event)
            statement = event.statement
            waiting += [(read, positions[event]) for read in statement.reads]
            # A function looks its names up when it is called.
            waiting += [(read, at) for read in statement.reads_later for at in {read_at, len(events)}]
            if event.fault is None and statement.always_binds and name in statement.binds:
                break
    uses.events = sorted(found, key=positions.__getitem__)
    return uses
