"""The comparisons that hidden checks make."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import numpy as np

from autograder.checks.failures import Failed, Mismatch, Unanswered
from autograder.checks.subject import Handle
from autograder.common.answers import Unreadable, is_blank, read_formula, read_letters, read_numbers
from autograder.common.compare import TOLERANCE, difference
from autograder.common.formula import Ranges, probe

HAND_TOLERANCE = 5e-4
FORMULA_TOLERANCE = 1e-7

T = TypeVar("T")


def assert_matches(actual: Any, expected: Any, rtol: float = TOLERANCE, atol: float = TOLERANCE) -> None:
    _compare("The result", actual, expected, rtol, atol)


def assert_number(answer: Any, key: Any, atol: float = HAND_TOLERANCE, rtol: float = TOLERANCE) -> None:
    _compare("Your answer", typed_numbers(answer), read_numbers(key), rtol, atol)


def assert_formula(answer: Any, key: str, ranges: Ranges, atol: float = 0) -> None:
    actual = np.array(probe(_read(answer, lambda text: read_formula(text, ranges)), ranges))
    expected = np.array(probe(read_formula(key, ranges), ranges))
    if not np.isfinite(expected).all():
        raise ValueError(f"the key {key} is undefined in part of the ranges {ranges}")
    # Relative, so that a formula with tiny values is not equal to zero.
    tolerances = FORMULA_TOLERANCE, atol or 1e-12 * min(1, float(np.abs(expected).max()) or 1)
    if difference(actual, expected, *tolerances):
        raise Mismatch("Your formula is not equal to the right one.", actual, *tolerances)


def assert_choice(answer: Any, key: Any, ordered: bool = False) -> None:
    arrange: Any = list if ordered else set
    chosen = arrange(_read(answer, read_letters))
    if chosen != arrange(read_letters(key)):
        raise Mismatch("That is not the right choice.", chosen, 0, 0)


def assert_pure(
    function: Handle,
    reference: Handle,
    first: Sequence[Any],
    second: Sequence[Any],
    rtol: float = TOLERANCE,
    atol: float = TOLERANCE,
    view: Callable[[Any], Any] = lambda result: result,
) -> None:
    if not isinstance(function, Handle):
        raise Failed("This should be a function.")
    for arguments in (first, second, first):
        result, changed = function.call_and_watch(*arguments)
        assert_matches(view(result), view(reference(*arguments)), rtol, atol)
        if changed:
            raise Failed("The result is right, but the call changed an argument. Work on a copy.")


def typed_numbers(answer: Any) -> np.ndarray:
    """A typed number or table, for a check that tests a condition and has no one key."""
    return _read(answer, read_numbers)


def _compare(what: str, actual: Any, expected: Any, rtol: float, atol: float) -> None:
    if found := difference(actual, expected, rtol, atol):
        raise Mismatch(f"{what} {found}" + "." * (not found.endswith("?")), actual, rtol, atol)


def _read(answer: Any, reader: Callable[[Any], T]) -> T:
    if is_blank(answer):
        raise Unanswered("Not answered.")
    try:
        return reader(answer)
    except Unreadable as error:
        raise Failed(f"Your answer cannot be read: {error}.") from None
