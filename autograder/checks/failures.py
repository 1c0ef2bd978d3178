"""The ways in which a check fails. Each message is fit to show to the student."""

from typing import Any

from autograder.sandbox.faults import Fault

# A note on a failure that is not what its check's description speaks of. Feedback shows it in that one's place.
BESIDE_THE_POINT = "The result on further inputs."


class Failed(AssertionError):
    """A check's verdict, in words that give no input or key away."""


class Unanswered(Failed):
    """There is nothing to check yet."""


class Forbidden(Failed):
    """The student's code called a library that the task rules out."""


class Mismatch(Failed):
    """A wrong result. It is kept, with its tolerances, to be compared with known mistakes."""

    def __init__(self, words: str, actual: Any, rtol: float | None, atol: float | None) -> None:
        super().__init__(words)
        self.actual, self.rtol, self.atol = actual, rtol, atol


class Raised(Failed):
    """The student's code raised. Its message could hold a hidden input, so only the kind is known."""

    def __init__(self, name: str, fault: Fault, line: str = "", shown_as: str = "") -> None:
        place = f" at the line `{line}`" if line else ""
        super().__init__(f"`{name}` raised {shown_as or fault.kind}{place}.")
        self.fault, self.kind = fault, fault.kind


class Stopped(Failed):
    """The student's code met a limit or crashed."""

    def __init__(self, cause: str, timed_out: bool) -> None:
        super().__init__(f"Your code {cause}.")
        self.cause, self.timed_out = cause, timed_out
