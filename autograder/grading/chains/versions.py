"""The values that an answer has for one student: the master's, their own, and those that follow from their own."""

import copy
import math
import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product
from typing import Any

import numpy as np

from autograder.checks.typed import nonsense
from autograder.checks.typed.entries import read_entries
from autograder.checks.typed.steps import Between, ChainStep, Letters, TypedFormula
from autograder.common.answers import is_blank, read_letters, read_numbers
from autograder.common.digits import last_place, significant_digits
from autograder.common.formula import FormulaError
from autograder.grading.chains.graph import Chains
from autograder.sandbox.session import OutOfTime

# For one step, so that a long chain of wrong answers stays quick.
_MOST_MIXTURES = 256
# A number with fewer digits, such as 0.05, is taken to be exact.
_DIGITS_OF_A_ROUNDED_NUMBER = 3
# A larger move is a label or a count that tips over, and the values in between do not follow.
_MOST_SLACK = 0.1

# What steps gave for numbers. Each later question of a notebook goes through the earlier steps again.
WorkedOut = dict[tuple[Any, ...], Any]


@dataclass(frozen=True)
class Version:
    """`sources` are the student's answers that it rests on, and `slack` how far their rounding could move it."""

    value: Any
    sources: frozenset[str] = frozenset()
    slack: Any = 0


@dataclass(frozen=True)
class StudentsAnswer:
    """A student's answer. `causes` are the questions that are charged for it, or for what it follows from."""

    value: Any
    is_right: bool
    causes: tuple[str, ...] = ()
    follows_from_nonsense: bool = False


def as_kind(value: Any, kind: Any) -> Any:
    """A value of the master's, as a step takes it."""
    if isinstance(kind, Between):
        return read_numbers(value)[()]
    if kind is TypedFormula:
        return TypedFormula(str(value))
    return Letters("".join(read_letters(value))) if kind is Letters else value


def work_out(step: ChainStep, values: Sequence[Any]) -> Any:
    """On copies, since a step may alter a table."""
    copies = [copy.copy(value) if isinstance(value, np.ndarray | list) else value for value in values]
    with warnings.catch_warnings(action="ignore"):
        result = step.work(**dict(zip(step.kinds, copies, strict=True)))
    return str(result) if isinstance(result, TypedFormula) else result


class Versions:
    def __init__(
        self,
        chains: Chains,
        master: Mapping[str, Any],
        own: Mapping[str, StudentsAnswer],
        with_nonsense: bool,
        worked_out: WorkedOut,
    ) -> None:
        self._with_nonsense, self._worked_out = with_nonsense, worked_out
        self._chains, self._master, self._own = chains, master, own
        self._carried: dict[str, list[Version]] = {}

    def carried(self, name: str) -> list[Version]:
        """What follows from each mixture of the master's earlier answers and the student's."""
        if name not in self._carried:
            steps = self._chains.steps_to.get(name, [])
            self._carried[name] = [version for step in steps for version in self._through(step)]
        return self._carried[name]

    def _through(self, step: ChainStep) -> Iterator[Version]:
        options = [list(self._options(name, kind)) for name, kind in step.kinds.items()]
        keys = [versions[0].value for versions in options]
        for mixture in islice(product(*options), _MOST_MIXTURES):
            sources = frozenset().union(*(version.sources for version in mixture))
            if not sources:
                continue
            # Formulas that are written out in full take work, even if a round value follows from them.
            may_be_round = all(
                isinstance(key, TypedFormula) and nonsense.is_written_out(version.value, key)
                for version, key in zip(mixture, keys, strict=True)
                if version.sources
            )
            value = self._try(step, [version.value for version in mixture], may_be_round)
            if value is not None:
                yield Version(value, sources, self._slack(step, mixture, value))

    def _options(self, name: str, kind: Any) -> Iterator[Version]:
        """The master's comes first. A name that is no answer, such as a table of data, has no other."""
        if name not in self._chains.question_of:
            yield Version(self._master[name])
            return
        key = as_kind(self._master[name], kind)
        yield Version(key)
        if (own := self._own.get(name)) and (typed := _as_version(own, key, kind)):
            is_sound = not own.follows_from_nonsense and _is_an_attempt(typed.value, key, kind)
            if is_sound or self._with_nonsense:
                yield replace(typed, sources=frozenset([name]))
        # A student may have carried a value in their head, and typed it roughly or not at all.
        for version in self.carried(name):
            value = as_kind(version.value, kind)
            if not isinstance(kind, Between) or kind.admits(value).all():
                yield replace(version, value=value)

    def _try(self, step: ChainStep, values: Sequence[Any], may_be_round: bool = False) -> Any:
        """None where nothing follows, or nothing that takes work."""
        answers = [
            value for name, value in zip(step.kinds, values, strict=True) if name in self._chains.question_of
        ]
        if not all(isinstance(answer, np.ndarray | np.generic) for answer in answers):
            return self._follow(step, values, may_be_round)
        key = id(step), id(self._master), may_be_round, *(answer.tobytes() for answer in answers)
        if key not in self._worked_out:
            self._worked_out[key] = self._follow(step, values, may_be_round)
        return self._worked_out[key]

    def _follow(self, step: ChainStep, values: Sequence[Any], may_be_round: bool) -> Any:
        key = self._master[step.name]
        try:
            result = work_out(step, values)
            if result is None:
                return None
            if isinstance(result, str):
                return None if _became_constant(result, key) else result
            right = read_numbers(key)
            numbers = np.asarray(result, dtype=float).reshape(right.shape)
        except OutOfTime:
            raise
        except Exception:
            # A step works with wrong values and wrong functions, which can fail in any way.
            return None
        counts = (may_be_round | nonsense.takes_work(numbers, right)) & step.bounds.admits(numbers)
        return np.where(counts, numbers, right) if counts.any() else None

    def _slack(self, step: ChainStep, mixture: Sequence[Version], value: Any) -> Any:
        """The sum of what moving each rounded entry does to the result."""
        if not isinstance(value, np.ndarray):
            return 0
        slack = 0
        for position, version in enumerate(mixture):
            for entry in np.flatnonzero(version.slack):
                values = [other.value for other in mixture]
                moved = np.array(version.value)
                moved.flat[entry] += np.ravel(version.slack)[entry]
                values[position] = moved[()]
                if (result := self._try(step, values)) is not None:
                    # `fmax` counts NaN as 0.
                    slack += np.fmax(np.abs(result - value), 0)
        return np.where(slack < _MOST_SLACK, slack, 0)


def _as_version(own: StudentsAnswer, key: Any, kind: Any) -> Version | None:
    """The student's answer as a step takes it, unless it is the master's, blank or unreadable."""
    if isinstance(kind, Between):
        return _as_numbers(own, np.asarray(key))
    if own.is_right or is_blank(own.value):
        return None
    try:
        return Version(as_kind(own.value, kind))
    except (ValueError, RecursionError):
        return None


def _as_numbers(own: StudentsAnswer, key: np.ndarray) -> Version | None:
    entries = read_entries(own.value, key.shape)
    if entries is None:
        return None
    typed = np.where(entries.gaps, key, entries.numbers)
    if np.allclose(typed, key, rtol=1e-9, atol=0, equal_nan=True):
        return None
    slack = [0 if own.is_right else _rounding(*pair) for pair in zip(typed.flat, key.flat, strict=True)]
    return Version(typed[()], slack=np.reshape(slack, key.shape))


def _is_an_attempt(value: Any, key: Any, kind: Any) -> bool:
    if isinstance(kind, Between):
        return nonsense.is_an_attempt(np.asarray(value), np.asarray(key), kind)
    return kind is not TypedFormula or nonsense.is_an_attempted_formula(value, key)


def _rounding(typed: float, right: float) -> float:
    """How far the student's unrounded value may be from what they typed, unless it was the right one."""
    if not math.isfinite(typed) or significant_digits(typed) < _DIGITS_OF_A_ROUNDED_NUMBER:
        return 0
    half = last_place(typed) / 2
    has_rounded_decimals = 1e-9 < half < 0.5
    return half if has_rounded_decimals and half < abs(typed - right) else 0


def _became_constant(text: str, key: Any) -> bool:
    is_a_choice = text.isalpha() or not text
    if is_a_choice:
        return False
    try:
        return nonsense.is_constant(TypedFormula(text)) and not nonsense.is_constant(TypedFormula(str(key)))
    except FormulaError:
        return False  # Such as the choice "a, c".
