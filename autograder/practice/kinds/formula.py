"""A formula, right when it agrees with the key at seeded points."""

import itertools
import json
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, Self

from pydantic import Field, model_validator

from autograder.common.answers import read_formula_text
from autograder.common.equality import ProbedFormula
from autograder.common.formula import Ranges, plain_name
from autograder.common.yamlfile import Location
from autograder.practice.parameters import BadVariant, Draw
from autograder.practice.question import MAX_OPTIONS, ListedMistake, Marking, Name, Question, Task


@dataclass(frozen=True)
class KnownFormula:
    """The key or a known wrong answer, with the parameters' values filled in."""

    formula: ProbedFormula
    feedback: str = ""
    label: str = "the key"


@dataclass(frozen=True, kw_only=True)
class FormulaTask(Task):
    control = "text"
    typing = "a formula, in quotes"

    variables: Ranges
    right: KnownFormula
    wrong: Sequence[KnownFormula]

    @property
    def instruction(self) -> str:
        names = ", ".join(f"`{name}`" for name in self.variables)
        return f"Give a formula in {names}, with `*` for every product, `^` for a power and `ln` for a log."

    @property
    def key(self) -> str:
        return self.right.formula.text

    @property
    def solution(self) -> str:
        return f"`{self.key}`"

    @property
    def wrong_answers(self) -> list[str]:
        return [known.formula.text for known in self.wrong]

    def visible_check(self, name: str) -> str:
        return f'check.formula("{name}", {json.dumps(list(self.variables))})'

    def judge(self, answer: object) -> Marking:
        given = ProbedFormula(read_formula_text(answer, self.variables), self.variables)
        if self.right.formula.accepts(given):
            return Marking(1, "")
        for known in self.wrong:
            if known.formula.accepts(given):
                return Marking(0, known.feedback, [known.label])
        return Marking(0, "The formula can be read, but is not equal to the right one.")


class FormulaQuestion(Question):
    """The answer is a formula."""

    type: Literal["formula"]
    variables: dict[Name, tuple[float, float]] = Field(min_length=1, description="Each name's [low, high].")
    answer: str = Field(description="A formula in the variables and parameters.")
    mistakes: list[ListedMistake] = Field([], max_length=MAX_OPTIONS)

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
        right = KnownFormula(self._probed(self.answer, draw))
        if not all(map(math.isfinite, right.formula.values)):
            raise BadVariant("the answer is undefined somewhere in the variables' ranges")
        wrong = [
            KnownFormula(self._probed(mistake.answer, draw), draw.fill(mistake.feedback), mistake.label)
            for mistake in self.mistakes
        ]
        for one, other in itertools.combinations([right, *wrong], 2):
            if one.formula.looks_like(other.formula):
                raise BadVariant(f"'{other.label}' is equal to '{one.label}'")
        return FormulaTask(variables=self.variables, right=right, wrong=wrong)

    def _probed(self, formula: str, draw: Draw) -> ProbedFormula:
        """With each parameter's value in place of its name, as a student would type it."""
        numbers = {
            plain_name(name): f"({value:.15g})" if value < 0 else f"{value:.15g}"
            for name, value in draw.values.items()
        }
        text = re.sub(r"\b[A-Za-z]\w*", lambda name: numbers.get(plain_name(name[0]), name[0]), formula)
        return ProbedFormula(" ".join(text.split()), self.variables)
