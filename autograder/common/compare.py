"""Comparing a result with the expected one, in order: returned, type, shape, finite, values."""

import numbers
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import numpy as np

TOLERANCE = 1e-9


def difference(actual: Any, expected: Any, rtol: float = TOLERANCE, atol: float = TOLERANCE) -> str | None:
    """The first difference, as words that follow "It ...", or None.

    The words quote nothing of either value, so they are safe to show about a hidden check.
    """
    if expected is None or expected is ...:
        return None if actual is expected else "is not None"
    if actual is None or actual is ...:
        return "is None. Is a `return` missing?"
    if isinstance(expected, Mapping):
        if not isinstance(actual, Mapping):
            return "is not a dictionary"
        if set(actual) != set(expected):
            return "does not have the keys that the task names"
        parts = [(f"its entry {key!r}" if _is_word(key) else "an entry", key) for key in expected]
    elif isinstance(expected, tuple) or _is_ragged(expected):
        sized = isinstance(actual, list | tuple) or (isinstance(actual, np.ndarray) and actual.ndim > 0)
        if not sized or len(actual) != len(expected):
            return "does not have the number of parts that the task names"
        parts = [(f"part {index + 1}", index) for index in range(len(expected))]
    elif isinstance(expected, set | frozenset):
        same = isinstance(actual, set | frozenset | list | tuple | np.ndarray) and _holds(actual, expected)
        return None if same else "has other members than expected"
    else:
        return _array_difference(actual, expected, rtol, atol)
    for label, key in parts:
        if found := difference(actual[key], expected[key], rtol, atol):
            return f"is wrong in {label}, which {found}"
    return None


def as_array(value: Any) -> np.ndarray:
    if hasattr(value, "toarray"):
        return np.asarray(value.toarray())
    return np.asarray(value)


def show(value: Any, width: int = 600) -> str:
    """A value as a student would type it, to six significant digits."""
    if isinstance(value, np.ndarray | np.generic) or hasattr(value, "toarray"):
        value = as_array(value).tolist()
    if isinstance(value, float):
        text = f"{value:z.6g}"
    elif isinstance(value, list | tuple):
        inner = ", ".join(show(part, width) for part in value[:width])
        text = f"[{inner}]" if isinstance(value, list) else f"({inner}{',' * (len(value) == 1)})"
    elif isinstance(value, dict):
        text = "{" + ", ".join(f"{show(k)}: {show(v, width)}" for k, v in value.items()) + "}"
    else:
        text = repr(value)
    return text if len(text) <= width else text[:width] + " ..."


def _is_word(key: Any) -> bool:
    return isinstance(key, str) and key.isidentifier()


def _is_ragged(value: Any) -> bool:
    """A list that is no table of numbers or of labels."""
    if not isinstance(value, list):
        return False
    try:
        table = np.asarray(value, dtype=object)
    except ValueError:
        return True
    kinds = {"text" if isinstance(x, str) else isinstance(x, numbers.Number | np.bool_) for x in table.flat}
    return False in kinds or len(kinds) > 1


def _holds(actual: Any, members: set[Any] | frozenset[Any]) -> bool:
    try:
        return len(actual) == len(members) and set(actual) == members
    except TypeError:
        return False


def _array_difference(actual: Any, expected: Any, rtol: float, atol: float) -> str | None:
    want = as_array(expected)
    try:
        got = as_array(actual)
    except (TypeError, ValueError):
        return "has parts or rows of unequal length"
    if want.dtype.kind == "U" or (want.size and all(isinstance(x, str) for x in want.flat)):
        if not all(isinstance(x, str) for x in got.flat):
            return "holds something other than the text labels"
        return _shape_difference(got, want) or (None if (got == want).all() else "has other labels")
    if got.dtype.kind in "USc":
        return "holds text or complex numbers where real numbers belong"
    if type(expected) is int and got.size == 1 and isinstance(got.item(), int | Fraction):
        # Counts can be too large for a float to tell neighbours apart.
        return None if abs(got.item() - expected) <= atol else "has another value than expected"
    try:
        got, exact = got.astype(float), want.dtype.kind in "iub"
    except (TypeError, ValueError, OverflowError):
        return "is not made of numbers"
    return _shape_difference(got, want) or _value_difference(
        got.reshape(want.shape), want.astype(float), 0 if exact else rtol, atol
    )


def _shape_difference(got: np.ndarray, want: np.ndarray) -> str | None:
    if got.shape == want.shape or (want.ndim == 0 and got.size == 1):
        return None
    if want.ndim == 0:
        return "is an array, where one value was expected"
    if got.ndim == 0:
        return "is one value, where an array was expected"
    if got.ndim != want.ndim:
        return f"has too {'many' if got.ndim > want.ndim else 'few'} axes: there should be {want.ndim}"
    return "has its axes the wrong way round" if got.shape == want.shape[::-1] else "has the wrong shape"


def _value_difference(got: np.ndarray, want: np.ndarray, rtol: float, atol: float) -> str | None:
    with np.errstate(all="ignore"):
        close = (got == want) | (np.isfinite(want) & (np.abs(got - want) <= atol + rtol * np.abs(want)))
    wrong = got[~(close | (np.isnan(got) & np.isnan(want)))]
    if not wrong.size:
        return None
    if np.isnan(wrong).any():
        return "holds NaN. Look for 0/0, 0 times infinity, or the log of a negative number"
    if infinities := set(wrong[np.isinf(wrong)]):
        if all(np.sum(got == infinity) <= np.sum(want == infinity) for infinity in infinities):
            return "has an infinite value in the wrong place"
        return "holds an infinite value. Look for overflow, division by zero, or the log of zero"
    return "has another value than expected" if want.ndim == 0 else "has the right shape but other values"
