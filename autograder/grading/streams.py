"""Random numbers that several questions share. An answer that draws more or fewer shifts all the later ones."""

from collections.abc import Mapping

from autograder.course.questions import MasterCell
from autograder.grading.baseline import Baseline
from autograder.grading.trace import Attempt
from autograder.sandbox.session import Session


class Streams:
    """Follows the first run of one notebook from check to check."""

    def __init__(self, session: Session, baseline: Baseline) -> None:
        self._session, self._of_the_master = session, baseline.random_states
        self._latest: dict[str, bytes] = {}
        self._shifts: dict[MasterCell, dict[str, bytes]] = {}

    def note(self, attempt: Attempt) -> None:
        """The master's own run has nothing to compare with, and notes what the students' are held against."""
        test = attempt.question.cell
        attempt.shifts = dict(self._shifts)
        if test not in self._of_the_master:
            before, self._latest = self._latest, self._session.random_states()
            attempt.random_states = _differing(self._latest, before)
        elif usual := self._of_the_master[test]:
            found = self._session.random_states()
            if shifted := _differing({name: usual[name] for name in usual if name in found}, found):
                self._shifts[test] = shifted


def _differing(states: Mapping[str, bytes], others: Mapping[str, bytes]) -> dict[str, bytes]:
    return {name: state for name, state in states.items() if others.get(name) != state}
