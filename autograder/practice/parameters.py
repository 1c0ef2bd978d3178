"""A question's parameters: drawing their values, and filling them into its texts."""

import hashlib
import math
import operator
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import Annotated, Any, Self, TypeVar

from pydantic import Discriminator, Field, Tag, model_validator

from autograder.common.formula import CompiledFormula, FormulaError, parse_formula
from autograder.common.yamlfile import Model

T = TypeVar("T")

_SLOT = re.compile(r"<<([^<>]+?)(?::(\.\d\d?[fe%]))?>>")
_COMPARISON = re.compile(r"(<=|>=|==|!=|<|>)")
_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}


class BadVariant(Exception):
    """These values make no fair question. Others may."""


class Steps(Model):
    """Evenly spaced values, both ends included."""

    start: float = Field(alias="from")
    to: float
    step: float = Field(1, gt=0)

    @model_validator(mode="after")
    def _rises(self) -> Self:
        if not 0 <= (self.to - self.start) / self.step <= 1e9:
            raise ValueError("'to' must be at least 'from', and at most a billion steps from it")
        return self

    def pick(self, share: float) -> float:
        """The value that lies this share of the way along."""
        # Decimals, so that the third step of 0.1 is the 0.3 that the prompt shows.
        start, to, step = (Decimal(repr(value)) for value in (self.start, self.to, self.step))
        count = int((to - start) / step) + 1
        return float(start + step * int(share * count))


def _form(parameter: Any) -> str:
    if isinstance(parameter, list):
        return "values"
    return "expression" if isinstance(parameter, str) else "range"


Parameter = Annotated[
    Annotated[Steps, Tag("range")]
    | Annotated[list[float], Field(min_length=1), Tag("values")]
    | Annotated[str, Tag("expression")],
    Discriminator(_form),
]


@dataclass(frozen=True)
class Draw:
    """One draw of a question's parameters. Its random numbers are hashes, so every Python gives the same."""

    seed: str
    values: Mapping[str, float]

    @classmethod
    def of(cls, parameters: Mapping[str, Steps | list[float] | str], seed: str) -> Self:
        values: dict[str, float] = {}
        # It sees each value as that is added, so that an expression can use those above it.
        draw = cls(seed, values)
        for name, parameter in parameters.items():
            if isinstance(parameter, Steps):
                values[name] = parameter.pick(draw._share(name))
            elif isinstance(parameter, list):
                values[name] = parameter[int(draw._share(name) * len(parameter))]
            else:
                values[name] = draw.value(parameter)
        return draw

    def value(self, expression: str) -> float:
        value = compiled(expression, tuple(self.values))(self.values)
        if not math.isfinite(value):
            raise BadVariant(f"{expression} has no finite value")
        return value

    def require(self, condition: str) -> None:
        left, sign, right = split_condition(condition)
        # Rounded, so that 0.1 + 0.2 == 0.3 holds.
        sides = [float(f"{self.value(side):.12g}") for side in (left, right)]
        if not _COMPARISONS[sign](*sides):
            raise BadVariant(f"{condition} does not hold")

    def fill(self, text: str) -> str:
        return _SLOT.sub(lambda slot: show_number(self.value(slot[1]), slot[2]), text).strip()

    def shuffled(self, items: Iterable[T], text: Callable[[T], str] = str) -> list[T]:
        """An order that does not depend on the written one, so that knowing the seed gives no key away."""
        return sorted(items, key=lambda item: self._share("order of " + text(item)))

    def _share(self, purpose: str) -> float:
        """A random number from 0 up to 1, fixed by the seed and the purpose."""
        digest = hashlib.sha256(f"{self.seed}/{purpose}".encode()).digest()
        return int.from_bytes(digest[:6]) / 2**48


@lru_cache(maxsize=8192)
def compiled(expression: str, names: tuple[str, ...]) -> CompiledFormula:
    return parse_formula(expression, names)


def slots(text: str) -> list[str]:
    """The expressions that a text wants filled in."""
    return [slot[1] for slot in _SLOT.finditer(text)]


def split_condition(condition: str) -> Sequence[str]:
    parts = _COMPARISON.split(condition)
    if len(parts) != 3:
        raise FormulaError(f"a condition has exactly one of {', '.join(_COMPARISONS)}")
    return parts


def show_number(value: float, style: str | None = None) -> str:
    if style:
        # A bare % would start a comment in TeX. Markdown reads the escape too.
        return format(value, "z" + style).replace("%", r"\%")
    if abs(value) < 1e15 and value == round(value):
        return str(round(value))
    rounded = f"{value:.6g}"
    return format(Decimal(rounded), "f") if 1e-9 <= abs(value) < 1e15 else rounded


def require_distinct(options: Collection[str]) -> None:
    if len({" ".join(option.split()) for option in options}) < len(options):
        raise BadVariant("two options read the same")
