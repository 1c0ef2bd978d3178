"""A number, right within a tolerance."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from pydantic import Field, field_validator

from autograder.common.answers import read_numbers_of_shape
from autograder.common.formula import read_number
from autograder.common.yamlfile import Location
from autograder.practice.parameters import BadVariant, Draw, show_number
from autograder.practice.question import MAX_OPTIONS, ListedMistake, Marking, Question, Task


@dataclass(frozen=True)
class Target:
    """A value, and how far from it an answer still counts as that value."""

    value: float
    margin: float
    feedback: str = ""
    label: str = "the key"

    @property
    def reach(self) -> float:
        """The margin, widened so that rounding in floats never fails an answer on its edge."""
        return self.margin * (1 + 1e-9) + abs(self.value) * 1e-14

    @property
    def shown(self) -> str:
        """To six digits, unless the tolerance needs more."""
        short = show_number(self.value)
        return short if abs(float(short) - self.value) <= self.reach else repr(self.value)


@dataclass(frozen=True, kw_only=True)
class NumberTask(Task):
    control = "text"
    typing = "a number, or arithmetic that gives it"

    right: Target
    wrong: Sequence[Target]
    precision: str

    @property
    def instruction(self) -> str:
        return f"Give a number, {self.precision}."

    @property
    def key(self) -> str:
        return repr(self.right.value)

    @property
    def solution(self) -> str:
        return self.right.shown

    @property
    def wrong_answers(self) -> list[str]:
        return [target.shown for target in self.wrong]

    def visible_check(self, name: str) -> str:
        return f'check.number("{name}")'

    def judge(self, answer: object) -> Marking:
        value = read_numbers_of_shape(answer, ()).item()
        for target in (self.right, *self.wrong):
            if abs(value - target.value) <= target.reach:
                return Marking(1, "") if target is self.right else Marking(0, target.feedback, [target.label])
        return Marking(0, f"The answer was read as {value:.10g}, which is not right.")


class NumberQuestion(Question):
    """The answer is a number."""

    type: Literal["number"]
    answer: str = Field(description="An expression in the parameters.")
    tolerance: str = Field(description="0.001 is absolute, 1% is relative, 0 is exact.")
    mistakes: list[ListedMistake] = Field([], max_length=MAX_OPTIONS)

    @field_validator("tolerance")
    @classmethod
    def _is_a_margin(cls, tolerance: str) -> str:
        if read_number(tolerance) < 0:
            raise ValueError("it cannot be negative")
        return tolerance.strip()

    def expressions(self) -> Iterator[tuple[Location, str, Sequence[str]]]:
        yield ("answer",), self.answer, ()
        for index, wrong in enumerate(self.mistakes):
            yield ("mistakes", index, "answer"), wrong.answer, ("answer",)

    def derived(self) -> dict[str, str]:
        return {"answer": self.answer}

    def task(self, draw: Draw) -> NumberTask:
        tolerance, relative = read_number(self.tolerance), self.tolerance.endswith("%")

        def target(expression: str) -> Target:
            value = draw.value(expression)
            margin = tolerance * abs(value) if relative else tolerance
            # Even an exact key carries the rounding of its own arithmetic, as in 0.3 - 3*0.1.
            return Target(value, margin or 1e-12)

        right = target(self.answer)
        wrong = [
            replace(target(mistake.answer), feedback=draw.fill(mistake.feedback), label=mistake.label)
            for mistake in self.mistakes
        ]
        for one, other in itertools.combinations([right, *wrong], 2):
            if abs(one.value - other.value) <= one.reach + other.reach:
                raise BadVariant(f"'{other.label}' is within twice the tolerance of '{one.label}'")
        within = f"{show_number(tolerance * 100)}% of its value" if relative else show_number(tolerance)
        return NumberTask(
            right=right, wrong=wrong, precision=f"to within {within}" if tolerance else "exactly"
        )
