"""When two formulas are equal. Quizzes, hidden checks and the diagnosis share this, so they agree."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from autograder.common.formula import PROBES, Ranges, parse_formula, probe, with_constants_named

RELATIVE_TOLERANCE = 1e-7

# A gap this small never counts. It shrinks with a key that is under 1 throughout, so that tiny is not zero.
_NEGLIGIBLE_GAP = 1e-12
# The most that is put down to rounding, as a share of the key's largest value.
_MOST_ROUNDING = 1e-9
# To see what rounding can do, each operation is disturbed by up to this share: about a hundred roundings.
_DISTURBANCE = 1e-14
_DISTURBED_RUNS = 4
# Marks the first half of what `_probe_both_ways` returns.
_SEEDED = np.arange(2 * PROBES) < PROBES


@dataclass(frozen=True)
class ProbedFormula:
    """A readable formula, and the ranges in which it is compared with others."""

    text: str
    ranges: Ranges

    @property
    def values(self) -> np.ndarray:
        """At the seeded points."""
        return self._all_values[:PROBES]

    def accepts(self, answer: "ProbedFormula", atol: float = 0) -> bool:
        """Whether the answer is equal to this key. `atol` admits a rounded constant, at the seeded points."""
        if atol:
            return self._agrees_at(_SEEDED, answer, atol)
        return self._agrees_at(_SEEDED | np.isfinite(self._all_values), answer, 0)

    def looks_like(self, other: "ProbedFormula") -> bool:
        """Equal at the seeded points. This decides which variant a quiz draws, so it must stay as it is."""
        return self._agrees_at(_SEEDED, other, 0)

    def _agrees_at(self, points: np.ndarray, answer: "ProbedFormula", atol: float) -> bool:
        values, key = answer._all_values[points], self._all_values[points]
        tolerance, most_rounding = absolute_tolerance(key, atol), _MOST_ROUNDING * _scale(key)
        if _are_close(values, key, tolerance):
            return True
        if not _are_close(values, key, tolerance + most_rounding):
            return False
        # So small a gap may be rounding, as in the expansion of (x - 50)^4 near 50, or real, as the 1 of 2^n - 1.
        rounding = (self._rounding() + answer._rounding())[points]
        return _are_close(values, key, tolerance + np.minimum(rounding, most_rounding))

    @cached_property
    def _all_values(self) -> np.ndarray:
        return self._probe_both_ways()

    def _probe_both_ways(self, after_each_operation: Callable[[float], float] = float) -> np.ndarray:
        """At the seeded points, which miss the lowest quarter of a single range, then at their mirror images."""
        formula = parse_formula(
            with_constants_named(self.text, self.ranges), self.ranges, after_each_operation
        )
        mirrored = {name: (high, low) for name, (low, high) in self.ranges.items()}
        return np.array([*probe(formula, self.ranges), *probe(formula, mirrored)])

    def _rounding(self) -> np.ndarray:
        """For each point, a generous estimate of how far rounding has moved the value."""
        draw = random.Random(0).uniform

        def disturb(result: float) -> float:
            return result * (1 + draw(-_DISTURBANCE, _DISTURBANCE))

        runs = np.array([self._probe_both_ways(disturb) for _ in range(_DISTURBED_RUNS)])
        with np.errstate(invalid="ignore"):
            shifts = np.abs(runs - self._all_values)
        # A value that so small a disturbance makes undefined is all rounding.
        return np.asarray(np.where(np.isnan(shifts), np.inf, shifts).max(axis=0))


def values_agree(values: np.ndarray, key: np.ndarray) -> bool:
    """For values that have no formula of their own. They must be undefined at the same points."""
    return _are_close(values, key, absolute_tolerance(key))


def absolute_tolerance(key: np.ndarray, atol: float = 0) -> float:
    """The one that an author states, or else the default for a key with these values."""
    return atol or _NEGLIGIBLE_GAP * min(1, _scale(key))


def _are_close(values: np.ndarray, key: np.ndarray, atol: float | np.ndarray) -> bool:
    with np.errstate(over="ignore"):
        return bool(np.allclose(values, key, rtol=RELATIVE_TOLERANCE, atol=atol, equal_nan=True))


def _scale(key: np.ndarray) -> float:
    """The size of the largest value, or 1 for a key that is zero throughout."""
    return float(np.abs(key[np.isfinite(key)]).max(initial=0)) or 1
