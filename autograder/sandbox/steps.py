"""A cell to run in the student's process, and what came of it."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from autograder.sandbox.faults import Fault, Origin

# The name under which a test finds `WildcardProbe.look`.
PROBE = "_autograder_probe"
# The one under which its `except` clauses find `CaughtErrors`.
CAUGHT = "_autograder_caught"
# The one through which it passes each answer that it uses.
ANSWER_USED = "_autograder_used"


class CompiledTest(NamedTuple):
    filename: str
    source: str
    # Each is a marshalled code object. Code goes only into the student's process, never out of it.
    statements: list[bytes]
    shows_value: bool
    # It would report to `ANSWER_USED` if all of it ran.
    names_an_answer: bool = False


@dataclass(eq=False)
class Step:
    """Statements are numbered from 0. After a loss, the step remembers which are not safe to run."""

    source: str
    is_students: bool = False
    # The statements that may be scratch work. If there are any, `Ran` tells what the cell disturbs.
    scratch: frozenset[int] = frozenset()
    # Whether the statements after one that fails still run.
    keeps_going: bool = False
    left_out: frozenset[int] = frozenset()
    # Those that note that nothing above them failed. With any, the step never keeps going.
    tallies: frozenset[int] = frozenset()
    # Names that its scratch work reads, and so could change. `Ran.unchanged` tells which it did not.
    may_change: frozenset[str] = frozenset()
    # Whether a figure that is not shown is drawn all the same, since a test may look at its pixels or ticks.
    works_out_figures: bool = True
    # Whether one that is shown may be drawn in a quicker way, since no marker will judge it.
    sketches_figures: bool = False
    # For a test: its code, the functions that it relies on, and the course's files beside the notebook.
    test: CompiledTest | None = None
    watched: tuple[str, ...] = ()
    given_files: tuple[str, ...] = ()
    # Whether `Observed.caught` also has the errors that anything else than the test's own lines catches.
    follows_calls: bool = False
    # The statements that met a limit or crashed, with the cause.
    stops: dict[int, str] = field(default_factory=dict)
    # No statement from this one on runs.
    end: int | None = None

    def stop_at(self, statement: int, cause: str) -> None:
        """The step is shorter each time, so that trying it again comes to an end."""
        is_new = statement not in self.stops and (self.end is None or statement < self.end)
        self.stops.setdefault(statement, cause)
        if is_new and self.keeps_going:
            return
        self.end = statement if self.end is None else min(statement, self.end - 1)


@dataclass(frozen=True)
class Observed:
    """What was seen while a plain test ran."""

    # What each watched name stood for.
    functions: dict[str, str] = field(default_factory=dict)
    # Whether a value was equal to everything.
    wildcard: bool = False
    # The places in the course's code that wrote to stderr, and those that did so through a library.
    objections: frozenset[str] = frozenset()
    noises: frozenset[str] = frozenset()
    # What it ended in, and whether nbgrader too would read that as a score.
    value: bool | float | None = None
    is_a_plain_number: bool = False
    # What the student's code raised without failing the test, since it was caught.
    caught: frozenset[Fault] = frozenset()
    # It names an answer, but only in lines that did not run.
    skipped_the_answer: bool = False


@dataclass
class Ran:
    """What the student's process says of a cell. `outputs` is not validated."""

    outputs: list[Any] = field(default_factory=list)
    # By the number of the statement that raised.
    raised: dict[int, Fault] = field(default_factory=dict)
    # How many statements the cell has.
    length: int = 0
    observed: Observed = Observed()
    # It changed random numbers, settings or files, or removed names.
    disturbs: bool = False
    unchanged: frozenset[str] = frozenset()
    # What the next cell draws will be gone after that cell.
    discards_figures: bool = False

    def fault_at(self, statement: int, step: Step) -> Fault | None:
        if statement in step.stops:
            return Fault(step.stops[statement], Origin.STOPPED)
        if statement in self.raised:
            return self.raised[statement]
        if statement in step.tallies and (
            failed := [n for n in (*step.stops, *self.raised) if n < statement]
        ):
            return self.fault_at(min(failed), step)
        if step.end is not None and statement >= step.end:
            return Fault("", Origin.UNREACHED)
        if not step.keeps_going and any(earlier < statement for earlier in self.raised):
            return Fault("", Origin.UNREACHED)
        return None
