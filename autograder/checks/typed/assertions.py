"""The comparisons that hidden checks make of a typed number, table, formula or choice."""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from autograder.checks.assertions import _compare
from autograder.checks.failures import Failed, Mismatch, Unanswered
from autograder.common.answers import Unreadable, is_blank, read_formula, read_letters, read_numbers
from autograder.common.compare import difference
from autograder.common.formula import Ranges, probe
from autograder.common.tolerance import NEGLIGIBLE

HAND_TOLERANCE = 5e-4
FORMULA_TOLERANCE = 1e-7

T = TypeVar("T")


def assert_number(
    answer: Any,
    key: Any,
    atol: float = HAND_TOLERANCE,
    rtol: float = NEGLIGIBLE,
    *,
    part: Any = None,
    carried: Any = None,
) -> None:
    """`part` is a NumPy index. `carried` is a second key, worked from the student's own earlier answer."""
    typed, right = typed_numbers(answer), read_numbers(key)
    # A table of the wrong shape is compared whole, so that the message says so.
    index = part if part is not None and typed.shape == right.shape else ...
    if carried is None or difference(typed[index], read_numbers(carried)[index], rtol, atol):
        _compare("Your answer", typed[index], right[index], rtol, atol)


def assert_formula(answer: Any, key: str, ranges: Ranges, atol: float = 0) -> None:
    actual = np.array(probe(_read(answer, lambda text: read_formula(text, ranges)), ranges))
    expected = np.array(probe(read_formula(key, ranges), ranges))
    if not np.isfinite(expected).all():
        raise ValueError(f"the key {key} is undefined in part of the ranges {ranges}")
    # Relative, so that a formula with tiny values is not equal to zero.
    tolerances = FORMULA_TOLERANCE, atol or 1e-12 * min(1, float(np.abs(expected).max()) or 1)
    if not np.isfinite(actual).all():
        words = (
            "Your formula is undefined at values for which the right one is defined: look for a division "
            "by zero, or the log or root of a number that is not positive. "
            "Check the brackets: `a/b-c` means `(a/b)-c`."
        )
        raise Mismatch(words, actual, *tolerances)
    if difference(actual, expected, *tolerances):
        raise Mismatch("Your formula is not equal to the right one.", actual, *tolerances)


def assert_choice(
    answer: Any, key: Any, ordered: bool = False, *, slips: int = 0, part: int | None = None
) -> None:
    """`slips` options may be misjudged. `part` asks for one of the key's letters, among no more than it has."""
    if ordered + (slips > 0) + (part is not None) > 1:
        raise ValueError("give only one of `ordered`, `slips` and `part`")
    letters, right = _read(answer, read_letters), read_letters(key)
    chosen = set(letters)
    if ordered:
        passes = letters == right
    elif part is None:
        passes = len(chosen ^ set(right)) <= slips
    else:
        passes = right[part] in chosen and len(chosen) <= len(right)
    if not passes:
        raise Mismatch("That is not the right choice.", letters if ordered else chosen, 0, 0)


def typed_numbers(answer: Any) -> np.ndarray:
    """A typed number or table, for a check that tests a condition and has no one key."""
    return _read(answer, read_numbers)


def _read(answer: Any, reader: Callable[[Any], T]) -> T:
    if is_blank(answer):
        raise Unanswered("Not answered.")
    try:
        return reader(answer)
    except Unreadable as error:
        raise Failed(f"Your answer cannot be read: {error}.") from None
