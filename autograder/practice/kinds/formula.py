"""A formula, right when it agrees with the key at seeded points."""

import itertools
import json
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal, Self

from pydantic import Field, model_validator

from autograder.common.answers import read_formula
from autograder.common.formula import Ranges, probe, with_constants_named
from autograder.common.yamlfile import Location
from autograder.practice.parameters import BadVariant, Draw, compiled
from autograder.practice.question import MAX_OPTIONS, Control, Marking, Name, Question, Task, WrongAnswer


@dataclass(frozen=True)
class Curve:
    """A formula and its values at the points."""

    text: str
    values: Sequence[float]
    feedback: str = ""
    label: str = "the key"

    def passes_through(self, values: Sequence[float]) -> bool:
        # Near a zero of the formula, rounding is large beside the value but not beside its typical size.
        sizes = sorted(abs(value) for value in self.values if math.isfinite(value))
        floor = 1e-10 * ((sizes[len(sizes) // 2] if sizes else 0) or 1)
        return all(
            math.isclose(mine, other, rel_tol=1e-7, abs_tol=floor) or (math.isnan(mine) and math.isnan(other))
            for mine, other in zip(self.values, values, strict=True)
        )


@dataclass(frozen=True, kw_only=True)
class FormulaTask(Task):
    control: ClassVar[Control] = "text"
    variables: Ranges
    right: Curve
    wrong: Sequence[Curve]

    @property
    def instruction(self) -> str:
        names = ", ".join(f"`{name}`" for name in self.variables)
        return f"Give a formula in {names}, with `*` for every product, `^` for a power and `ln` for a log."

    @property
    def typing(self) -> str:
        return "a formula, in quotes"

    @property
    def key(self) -> str:
        return self.right.text

    @property
    def solution(self) -> str:
        return f"`{self.key}`"

    @property
    def wrong_answers(self) -> list[str]:
        return [curve.text for curve in self.wrong]

    def visible_check(self, name: str) -> str:
        return f'check.formula("{name}", {json.dumps(list(self.variables))})'

    def judge(self, answer: object) -> Marking:
        values = probe(read_formula(answer, self.variables), self.variables)
        for curve in (self.right, *self.wrong):
            if curve.passes_through(values):
                return Marking(1, "") if curve is self.right else Marking(0, curve.feedback, [curve.label])
        return Marking(0, "The formula can be read, but is not equal to the right one.")


class Formula(Question):
    """The answer is a formula."""

    type: Literal["formula"]
    variables: dict[Name, tuple[float, float]] = Field(min_length=1, description="Each name's [low, high].")
    answer: str = Field(description="A formula in the variables and parameters.")
    mistakes: list[WrongAnswer] = Field([], max_length=MAX_OPTIONS)

    @model_validator(mode="after")
    def _has_ranges(self) -> Self:
        for name, (low, high) in self.variables.items():
            if name in self.parameters:
                raise ValueError(f"'{name}' is both a variable and a parameter")
            if low >= high:
                raise ValueError(f"the range of '{name}' must be [low, high], with low under high")
        return self

    def expressions(self) -> Iterator[tuple[Location, str, Sequence[str]]]:
        yield ("answer",), self.answer, list(self.variables)
        for index, wrong in enumerate(self.mistakes):
            yield ("mistakes", index, "answer"), wrong.answer, list(self.variables)

    def task(self, draw: Draw) -> FormulaTask:
        numbers = {
            name.replace("_", ""): f"({value:.15g})" if value < 0 else f"{value:.15g}"
            for name, value in draw.values.items()
        }

        def traced(formula: str) -> tuple[str, list[float]]:
            text = re.sub(r"\b[A-Za-z]\w*", lambda m: numbers.get(m[0].replace("_", ""), m[0]), formula)
            read = compiled(with_constants_named(text, self.variables), tuple(self.variables))
            return " ".join(text.split()), probe(read, self.variables)

        right = Curve(*traced(self.answer))
        if not all(map(math.isfinite, right.values)):
            raise BadVariant("the answer is undefined somewhere in the variables' ranges")
        wrong = [Curve(*traced(w.answer), draw.fill(w.feedback), w.label) for w in self.mistakes]
        for one, other in itertools.combinations([right, *wrong], 2):
            if one.passes_through(other.values):
                raise BadVariant(f"'{other.label}' is equal to '{one.label}'")
        return FormulaTask(variables=self.variables, right=right, wrong=wrong)
