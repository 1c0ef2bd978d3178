"""Comparing a result with the expected one, in order: returned, type, shape, labels, finite, values."""

import numbers
import sys
from collections import deque
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np

from autograder.common.tolerance import DEFAULT, NEGLIGIBLE, allowance
from autograder.common.values.arrays import is_masked
from autograder.common.values.standins import is_table

# None stands for the default.
Tolerance = float | None

_LABEL_ROUNDING = 1e-14


def difference(actual: Any, expected: Any, rtol: Tolerance = None, atol: Tolerance = None) -> str | None:
    """The first difference, as words that follow "It ...", or None.

    The words quote nothing of either value, so they are safe to show about a hidden check.
    """
    if expected is None or expected is ...:
        return None if actual is expected else "is not None"
    if actual is None or actual is ...:
        return "is None. Is a `return` missing?"
    if is_table(expected):
        return _table_difference(actual, expected, rtol, atol)
    actual = unlabelled(actual)
    if isinstance(expected, Mapping):
        if not isinstance(actual, Mapping):
            return "is not a dictionary"
        if set(actual) != set(expected):
            return "has other keys than expected"
        parts = [("an entry", key) for key in expected]
    elif isinstance(expected, tuple) or _is_ragged(expected):
        sized = isinstance(actual, list | tuple) or (isinstance(actual, np.ndarray) and actual.ndim > 0)
        if not sized or len(actual) != len(expected):
            return "has another number of parts than expected"
        parts = [(f"part {index + 1}", index) for index in range(len(expected))]
    elif isinstance(expected, set | frozenset):
        return None if _has_exactly(actual, expected) else "has other members than expected"
    elif is_masked(expected) and is_masked(actual):
        return _masked_difference(actual, expected, rtol, atol)
    else:
        return _array_difference(actual, expected, rtol, atol)
    for label, key in parts:
        if found := difference(actual[key], expected[key], rtol, atol):
            return f"is wrong in {label}, which {found}"
    return None


def unlabelled(value: Any) -> Any:
    """Where no labels are expected, a series, an index, a matrix or a range is as good as its plain array."""
    has_array = hasattr(type(value), "__array__") and not isinstance(value, np.generic)
    if isinstance(value, range | deque):
        return list(value)
    return np.asarray(value) if has_array and not is_masked(value) else value


def as_array(value: Any) -> np.ndarray:
    if _is_sparse(value):
        return np.asarray(value.toarray())
    return np.asarray(value)


def show(value: Any, width: int = 600) -> str:
    """A value as a student would type it, to six significant digits."""
    if isinstance(value, np.ndarray | np.generic) or _is_sparse(value):
        value = _as_lists(value)
    if is_table(value):
        head = value.iloc[:width]
        columns = f", columns={show(head.columns[:width].tolist(), width)}" if head.ndim == 2 else ""
        labels = f"index={show(head.index.tolist(), width)}{columns}"
        text = f"{'DataFrame' if columns else 'Series'}({show(head.to_numpy(), width)}, {labels})"
    elif isinstance(value, float):
        text = f"{value:z.6g}"
    elif isinstance(value, list | tuple):
        inner = ", ".join(show(part, width) for part in value[:width])
        lone_comma = "," if len(value) == 1 else ""
        text = f"[{inner}]" if isinstance(value, list) else f"({inner}{lone_comma})"
    elif isinstance(value, dict):
        text = "{" + ", ".join(f"{show(k)}: {show(v, width)}" for k, v in value.items()) + "}"
    else:
        text = repr(value)
    return text if len(text) <= width else text[:width] + " ..."


def _as_lists(array: Any) -> Any:
    if is_masked(array):
        return array.tolist()
    cells = as_array(array)
    # `tolist` would turn nanoseconds into integers.
    return (cells.astype(str) if cells.dtype.kind in "mM" else cells).tolist()


def _is_sparse(value: Any) -> bool:
    # The type is asked, since asking a handle to a student's object would send a request to their process.
    return hasattr(type(value), "toarray")


def _is_ragged(value: Any) -> bool:
    """A list that is no table of numbers or of labels."""
    if not isinstance(value, list):
        return False
    if _holds_labels_or_masks(value):
        return True
    try:
        table = np.asarray(value, dtype=object)
    except ValueError:
        return True
    is_all_numbers = all(isinstance(cell, numbers.Number | np.bool_) for cell in table.flat)
    return not is_all_numbers and not all(isinstance(cell, str) for cell in table.flat)


def _holds_labels_or_masks(parts: list[Any] | tuple[Any, ...]) -> bool:
    return any(
        _holds_labels_or_masks(part) if isinstance(part, list | tuple) else is_table(part) or is_masked(part)
        for part in parts
    )


def _has_exactly(actual: Any, members: set[Any] | frozenset[Any]) -> bool:
    if not isinstance(actual, set | frozenset | list | tuple | np.ndarray):
        return False
    try:
        return len(actual) == len(members) and set(actual) == members
    except TypeError:
        return False


def _table_difference(actual: Any, expected: Any, rtol: Tolerance, atol: Tolerance) -> str | None:
    """Labels and values count. Names and dtypes do not: right routes through pandas differ in them."""
    if not is_table(actual):
        is_numbered = all(labels.tolist() == list(range(len(labels))) for labels in expected.axes)
        if is_numbered:
            return _array_difference(actual, expected, rtol, atol)
    if not is_table(actual) or actual.ndim != expected.ndim:
        return (
            f"is not a {'DataFrame' if expected.ndim == 2 else 'Series'} with the labels that the task names"
        )
    if found := _shape_difference(actual, expected):
        return found
    for name, got, want in zip(("row", "column"), actual.axes, expected.axes, strict=False):
        if not got.equals(want) and not _are_same_labels(got, want):
            is_reordered = _are_same_labels(sorted(got, key=str), sorted(want, key=str))
            return f"has its {name}s in another order" if is_reordered else f"has other {name} labels"
    if expected.ndim == 1:
        return _array_difference(actual, expected, rtol, atol)
    for (_, got), (_, want) in zip(actual.items(), expected.items(), strict=True):
        if found := _array_difference(got, want, rtol, atol):
            return f"is wrong in a column, which {found}"
    return None


def _are_same_labels(got: Any, want: Any) -> bool:
    """The default tolerance is for measurements. Labels may differ only as 0.1 + 0.2 does from 0.3."""
    return all(
        _is_same_cell(label, right, _LABEL_ROUNDING, 0) for label, right in zip(got, want, strict=True)
    )


def _masked_difference(actual: Any, expected: Any, rtol: Tolerance, atol: Tolerance) -> str | None:
    if found := _shape_difference(actual, expected):
        return found
    hidden = np.ma.getmaskarray(expected)
    if (np.ma.getmaskarray(actual) != hidden).any():
        return "masks other entries than expected"
    shown = ~expected.recordmask if expected.dtype.names else ~hidden
    return _array_difference(np.asarray(actual)[shown], np.asarray(expected)[shown], rtol, atol)


def _array_difference(actual: Any, expected: Any, rtol: Tolerance, atol: Tolerance) -> str | None:
    want = as_array(expected)
    try:
        got = as_array(actual)
    except (TypeError, ValueError):
        return "has parts or rows of unequal length"
    if want.dtype.kind == "U" or (want.size and all(isinstance(x, str) for x in want.flat)):
        if not all(isinstance(x, str) for x in got.flat):
            return "holds something other than text"
        if found := _shape_difference(got, want):
            return found
        if (got == want).all():
            return None
        return "holds other texts than expected" if want.ndim else "is another text than expected"
    if not _is_real(want):
        return _shape_difference(got, want) or _cell_difference(got, want, rtol, atol)
    if got.dtype.kind in "USTc" or (got.dtype.kind == "O" and any(isinstance(x, str) for x in got.flat)):
        return "holds text or complex numbers where real numbers belong"
    if type(expected) is int and got.size == 1 and isinstance(got.item(), int | Fraction):
        # Counts can be too large for a float to tell neighbours apart.
        is_near = abs(got.item() - expected) <= (DEFAULT if atol is None else atol)
        return None if is_near else "has another value than expected"
    if got.dtype.kind in "mM":
        return "holds dates or durations where numbers belong"
    try:
        if got.dtype.kind == "O":
            got = np.where(np.vectorize(_is_missing, otypes=[bool])(got), np.nan, got)
        got = got.astype(float)
    except (TypeError, ValueError, OverflowError):
        return "is not made of numbers"
    return _shape_difference(got, want) or _value_difference(got.reshape(want.shape), want, rtol, atol)


def _is_real(array: np.ndarray) -> bool:
    if array.dtype.kind == "O":
        return all(isinstance(cell, numbers.Real | Decimal | np.bool_) for cell in array.flat)
    return array.dtype.kind in "biuf"


def _cell_difference(got: np.ndarray, want: np.ndarray, rtol: Tolerance, atol: Tolerance) -> str | None:
    """Dates, records, or a mixture such as text with gaps: one cell at a time."""
    if atol == np.inf:
        return None  # Only the form was asked for.
    same = all(
        _is_same_cell(cell, right, rtol, atol) for cell, right in zip(got.flat, want.flat, strict=True)
    )
    return None if same else _other_values(want)


def _is_same_cell(got: Any, want: Any, rtol: Tolerance, atol: Tolerance) -> bool:
    if _is_missing(got) or _is_missing(want):
        return _is_missing(got) and _is_missing(want)
    got, want = (cell.item() if isinstance(cell, np.void) else cell for cell in (got, want))
    if isinstance(want, tuple):
        # A label of a MultiIndex, or a record.
        if not isinstance(got, tuple | list) or len(got) != len(want):
            return False
        return all(_is_same_cell(part, right, rtol, atol) for part, right in zip(got, want, strict=True))
    if isinstance(want, complex | np.complexfloating) and isinstance(got, numbers.Complex):
        return difference([got.real, got.imag], [want.real, want.imag], rtol, atol) is None
    if isinstance(want, float | np.floating | list | dict | np.ndarray) or is_table(want):
        return difference(got, want, rtol, atol) is None
    try:
        same = got == want
    except TypeError:
        return False
    return isinstance(same, bool | np.bool_) and bool(same)


def _is_missing(cell: Any) -> bool:
    """None, NaN, NaT or NA. Which of them marks a gap depends on the dtype, so they are alike."""
    if isinstance(cell, float | np.floating | np.datetime64 | np.timedelta64):
        return bool(np.isnan(cell))
    pandas = sys.modules.get("pandas")
    return cell is None or (pandas is not None and (cell is pandas.NA or cell is pandas.NaT))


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


def _value_difference(got: np.ndarray, want: np.ndarray, rtol: Tolerance, atol: Tolerance) -> str | None:
    whole = want.dtype.kind in "iub"
    want = want.astype(float)
    with np.errstate(all="ignore"):
        gaps = np.abs(got - want)
        if rtol is None and atol is None and (gaps <= NEGLIGIBLE).all():
            return None  # Most results are this near, and the allowance takes longer to work out.
        is_near = gaps <= allowance(want, rtol, atol, whole)
    close = (got == want) | (np.isfinite(want) & is_near)
    wrong = got[~(close | (np.isnan(got) & np.isnan(want)))]
    if not wrong.size:
        return None
    if np.isnan(wrong).any():
        return "holds NaN. Look for 0/0, 0 times infinity, or the log of a negative number"
    if infinities := set(wrong[np.isinf(wrong)]):
        if all(np.sum(got == infinity) <= np.sum(want == infinity) for infinity in infinities):
            return "has an infinite value in the wrong place"
        return "holds an infinite value. Look for overflow, division by zero, or the log of zero"
    return _other_values(want)


def _other_values(want: np.ndarray) -> str:
    return "has another value than expected" if want.ndim == 0 else "has the right shape but other values"
