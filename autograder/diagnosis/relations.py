"""Simple ways in which one value can stand to another, for numbers and formulas alike."""

import math
from collections.abc import Callable

import numpy as np

Relation = Callable[[np.ndarray], np.ndarray]

# Each completes "It is ...", with the right value or formula in place of {}. The likeliest come first.
RELATIONS: dict[str, Relation] = {
    "{} with the opposite sign": lambda right: -right,
    "1 minus {}": lambda right: np.where((right > 0) & (right < 1), 1 - right, np.nan),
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


def relation_between(right: np.ndarray, matches: Callable[[np.ndarray], bool]) -> str | None:
    """The words of the first relation for which `matches` accepts what it makes of `right`."""
    with np.errstate(all="ignore"):
        return next((words for words, relation in RELATIONS.items() if matches(relation(right))), None)
