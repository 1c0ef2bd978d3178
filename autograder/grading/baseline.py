"""How the master itself fares in the grader, which is what a student's run is held against."""

from dataclasses import dataclass, field

from autograder.course.questions import MasterCell
from autograder.sandbox.steps import Observed


@dataclass
class Baseline:
    # The course's statements that fail even with the master's answers, by cell and number.
    faults: set[tuple[MasterCell, int]] = field(default_factory=set)
    passed: set[MasterCell] = field(default_factory=set)
    # By test: why the master fails it, if it does; `Attempt.data`; and what was seen while it ran.
    failures: dict[MasterCell, str] = field(default_factory=dict)
    data: dict[MasterCell, dict[str, object]] = field(default_factory=dict)
    # By test: the streams of random numbers that had moved since the test before, and where they then stood.
    random_states: dict[MasterCell, dict[str, bytes]] = field(default_factory=dict)
    observed: dict[MasterCell, Observed] = field(default_factory=dict)
