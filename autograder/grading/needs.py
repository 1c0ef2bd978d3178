"""Refusing a skip whose names the hidden checks of another question read."""

from typing import TYPE_CHECKING, Any

from autograder.checks.reference import Reference
from autograder.checks.subject import LocalNotebook
from autograder.course.assignment import Assignment
from autograder.course.fitting.skipping import Need
from autograder.sandbox.codec import decode

if TYPE_CHECKING:
    from autograder.checks.suite import Suite


class _Listener(LocalNotebook):
    """Notes the names that checks ask it for."""

    def __init__(self, names: dict[str, Any]) -> None:
        super().__init__(names, remember=True)
        self.asked: set[str] = set()

    def ask(self, request: bytes) -> bytes:
        match decode(request, lambda ref: ref):
            case ("get", str(name)):
                self.asked.add(name)
        return super().ask(request)


def refuse_needed_skips(assignment: Assignment, suite: "Suite") -> None:
    """The checks are run on the whole master, where a name is there to be asked for."""
    lost, needs = assignment.skipped_names, []
    if not lost:
        return
    whole = Reference(assignment.whole)
    for question in assignment.checked:
        listener = _Listener(whole.names_at(question))
        suite.run(question, listener.ask, listener, assignment.course.settings.seed)
        for name in sorted(listener.asked & lost.keys()):
            needs.append(Need(lost[name], question, f"its hidden checks read `{name}`"))
    if needs:
        raise assignment.fit.refusal(needs)
