"""Simple ways in which a wrong value can stand to the right one: for results, typed numbers and formulas alike."""

import math
from collections.abc import Callable

import numpy as np

from autograder.common.compare import Tolerance, difference

# Whether a student's values, which come first, are near enough to the others. Typed digits need more room than results.
Alike = Callable[[np.ndarray, np.ndarray], bool]

# Each completes "It is ...", with the right value or formula in place of {}. The likeliest come first.
_RELATIONS: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "{} with the opposite sign": lambda right: -right,
    "1 minus {}": lambda right: np.where((right >= 0) & (right <= 1), 1 - right, np.nan),
    "the reciprocal of {}": lambda right: 1 / right,
    "100 times {}, as a figure in per cent would be": lambda right: 100 * right,
    "a hundredth of {}": lambda right: right / 100,
    "{} divided by ln 10, as a logarithm to base 10 is in place of a natural one": (
        lambda right: right / math.log(10)
    ),
    "{} divided by ln 2, as a logarithm to base 2 is in place of a natural one": (
        lambda right: right / math.log(2)
    ),
    "{} times ln 10, as a natural logarithm is in place of one to base 10": lambda right: (
        right * math.log(10)
    ),
    "{} times ln 2, as a natural logarithm is in place of one to base 2": lambda right: right * math.log(2),
    "twice {}": lambda right: 2 * right,
    "half of {}": lambda right: right / 2,
    "the square of {}": lambda right: right**2,
    "the square root of {}": np.sqrt,
    "the natural logarithm of {}": np.log,
    "the exponential of {}": np.exp,
    "the odds p / (1 - p), where p is {}": lambda right: np.where(right > 0, right / (1 - right), np.nan),
    "the log-odds ln(p / (1 - p)), where p is {}": lambda right: np.log(right / (1 - right)),
    "the sigmoid of {}": lambda right: 1 / (1 + np.exp(-right)),
    "{} times π / 180, as an angle in radians is in place of degrees": np.radians,
    "{} times 180 / π, as an angle in degrees is in place of radians": np.degrees,
}


def relation_between(actual: np.ndarray, right: np.ndarray, alike: Alike) -> str | None:
    """The words of the first relation that turns `right` into `actual`."""
    with np.errstate(all="ignore"):
        for words, relation in _RELATIONS.items():
            if alike(actual, relation(right)):
                return words
    return None


def is_transposed(actual: np.ndarray, right: np.ndarray, alike: Alike) -> bool:
    return right.ndim > 1 and actual.shape == right.T.shape and alike(actual, right.T)


def is_reordered(actual: np.ndarray, right: np.ndarray, alike: Alike) -> bool:
    return right.size > 1 and alike(np.sort(actual, axis=None), np.sort(right, axis=None))


def common_factor(actual: np.ndarray, right: np.ndarray, alike: Alike) -> float | None:
    """The one factor by which every entry is off, if there is one."""
    is_nonzero = right != 0
    if len(np.unique(right[is_nonzero])) < 2:
        return None  # Some factor fits any one number.
    largest = np.abs(right).argmax()
    factor = float(actual.flat[largest] / right.flat[largest])
    # Entries that are all nearly right are nearly a multiple, too.
    is_clear = np.ptp(actual[is_nonzero] / right[is_nonzero]) <= 0.1 * abs(factor - 1)
    return factor if factor != 0 and is_clear and alike(actual, factor * right) else None


def differing(actual: np.ndarray, right: np.ndarray, rtol: Tolerance, atol: Tolerance) -> np.ndarray:
    """Marks the entries that are not within the tolerances."""
    pairs = zip(actual.flat, right.flat, strict=True)
    return np.reshape([difference(*pair, rtol, atol) is not None for pair in pairs], right.shape).astype(bool)


def whole_lines(marked: np.ndarray) -> tuple[str, np.ndarray] | None:
    """If the marked entries of a table are just some rows or columns: "row" or "column", and which, from 0."""
    if marked.ndim != 2:
        return None
    for word, lines in ("row", marked), ("column", marked.T):
        numbers = np.flatnonzero(lines.any(axis=1))
        if lines[numbers].all():
            return word, numbers
    return None
