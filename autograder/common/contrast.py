"""How a wrong result stands to the right one. It quotes both, so it is only for public inputs."""

import os
from collections.abc import Mapping
from typing import Any

import numpy as np

from autograder.common.compare import Tolerance, as_array, difference, show, unlabelled
from autograder.common.relations import (
    common_factor,
    differing,
    is_reordered,
    is_transposed,
    relation_between,
    whole_lines,
)
from autograder.common.values.standins import is_table

_MOST_ENTRIES_NAMED = 4
_LONGEST_MEMBER = 40
# A pattern is worth naming if it holds to the digits that are shown.
_PATTERN_TOLERANCE = 1e-5
_INTEGER_WRAP = 2**31
_NAN_IS_MADE = (
    "Look for 0/0, infinity less or over infinity, 0 times infinity, or the log of a negative number"
)
_NAN_IN_PANDAS = "Look for labels that do not line up, a value that could not be converted, or 0/0"
_NAN_IS_PASSED_ON = "So does the input. Arithmetic passes NaN on, and `==` and `!=` cannot find it"


def contrast(
    actual: Any, expected: Any, rtol: Tolerance = None, atol: Tolerance = None, is_given_nan: bool = False
) -> str:
    """Sentences in Markdown, or nothing if the two agree. `is_given_nan` says that the input holds NaN."""
    words = " ".join(_contrast("The result", actual, expected, rtol, atol))
    if is_given_nan:
        return words.replace(_NAN_IS_MADE, _NAN_IS_PASSED_ON)
    return words.replace(_NAN_IS_MADE, _NAN_IN_PANDAS) if is_table(expected) else words


def _contrast(what: str, actual: Any, expected: Any, rtol: Tolerance, atol: Tolerance) -> list[str]:
    plain = difference(actual, expected, rtol, atol)
    if plain is None:
        return []
    if have_same_labels(actual, expected) and expected.ndim == 1:
        actual, expected = actual.to_numpy(), expected.to_numpy()
    if parts := paired_parts(actual, expected):
        kind = "column" if is_table(expected) else "entry"
        names = (
            f"Part {key + 1}" if isinstance(expected, tuple) else f"The {kind} `{key!r}`" for key in parts
        )
        found = [_contrast(name, *pair, rtol, atol) for name, pair in zip(names, parts.values(), strict=True)]
        sentences = [sentence for part in found for sentence in part]
        return sentences if all(found) else [*sentences, "The rest is right."]
    words = None
    if isinstance(actual, str) and isinstance(expected, str):
        words = look_alike(actual, expected) or _of_texts(actual, expected)
    elif isinstance(actual, bool | np.bool_) and isinstance(expected, bool | np.bool_):
        words = "is the opposite of the right one"
    elif _are_flat_lists(actual, expected) and len(actual) != len(expected):
        words = f"has length {len(actual)}, but should have length {len(expected)}"
    elif _are_flat_lists(actual, expected) and all(isinstance(item, str) for item in (*actual, *expected)):
        is_in_another_order = sorted(actual) == sorted(expected)
        wrong = np.array(actual) != np.array(expected)
        words = "has the right items in another order" if is_in_another_order else f"is wrong{_places(wrong)}"
    elif isinstance(actual, Mapping) and isinstance(expected, Mapping):
        words = _of_members(list(actual), list(expected), "key")
    elif isinstance(actual, set | frozenset) and isinstance(expected, set | frozenset):
        words = _of_members(sorted(actual, key=repr), sorted(expected, key=repr), "member")
    elif (tables := as_numbers(actual, expected)) is not None:
        with np.errstate(all="ignore"):
            words = _of_shapes(*tables) or _of_values(*tables, rtol, atol)
    words = words or plain
    return [f"{what} {words}" + ("" if words.endswith("?") else ".")]


def paired_parts(actual: Any, expected: Any) -> dict[Any, tuple[Any, Any]]:
    """By key or place, if both are dictionaries, tuples or DataFrames with the same parts."""
    if have_same_labels(actual, expected) and expected.ndim == 2 and expected.columns.is_unique:
        return {key: (actual[key], expected[key]) for key in expected}
    if isinstance(expected, Mapping) and isinstance(actual, Mapping) and set(actual) == set(expected):
        return {key: (actual[key], expected[key]) for key in expected}
    if isinstance(expected, tuple) and isinstance(actual, tuple | list) and len(actual) == len(expected):
        return dict(enumerate(zip(actual, expected, strict=True)))
    return {}


def have_same_labels(actual: Any, expected: Any) -> bool:
    """Both are Series or both DataFrames, and their labels are in the same order."""
    if not (is_table(actual) and is_table(expected) and actual.ndim == expected.ndim):
        return False
    return all(got.equals(want) for got, want in zip(actual.axes, expected.axes, strict=True))


def as_numbers(actual: Any, expected: Any) -> tuple[np.ndarray, np.ndarray] | None:
    if isinstance(expected, tuple) or is_table(expected) or actual is None:
        return None
    try:
        got, want = as_array(unlabelled(actual)), as_array(expected)
        if all(table.dtype.kind in "biuf" or _is_huge_integer(table) for table in (got, want)):
            return got.astype(float), want.astype(float)
    except (TypeError, ValueError, OverflowError):
        pass
    return None


def _are_flat_lists(*values: Any) -> bool:
    return all(isinstance(value, list) and all(map(np.isscalar, value)) for value in values)


def _is_huge_integer(table: np.ndarray) -> bool:
    return table.ndim == 0 and isinstance(table.item(), int)


def look_alike(got: str, want: str) -> str:
    """These are the hardest to tell apart. The words quote neither text."""
    if got.split() == want.split():
        return "differs only in spaces or line breaks"
    if got.casefold() == want.casefold():
        return "differs only in upper and lower case"
    return ""


def _of_texts(got: str, want: str) -> str:
    shared = len(os.path.commonprefix([got, want]))
    return (
        f"is right in its first {shared} characters, and differs after that"
        if shared > 1
        else "is another text"
    )


def _of_members(got: list[Any], want: list[Any], kind: str) -> str:
    def listed(members: list[Any]) -> str:
        quoted = [f"`{show(member, _LONGEST_MEMBER).replace('`', '')}`" for member in members]
        return f"the {kind}{'s' if len(members) > 1 else ''} {_first_few(quoted)}"

    has, needs = set(got), set(want)
    missing, spare = [item for item in want if item not in has], [item for item in got if item not in needs]
    faults = {"lacks": missing, "should not have": spare}
    return ", and ".join(f"{fault} {listed(members)}" for fault, members in faults.items() if members)


def _first_few(items: list[str]) -> str:
    more = f" and {len(items) - _MOST_ENTRIES_NAMED} more" if len(items) > _MOST_ENTRIES_NAMED else ""
    return ", ".join(items[:_MOST_ENTRIES_NAMED]) + more


def _of_shapes(got: np.ndarray, want: np.ndarray) -> str | None:
    is_one_number_as_asked = want.ndim == 0 and got.size == 1
    if got.shape == want.shape or is_one_number_as_asked:
        return None
    has = f"has shape {got.shape}" if got.ndim else "is one number"
    should = f"have shape {want.shape}" if want.ndim else "be one number"
    words = f"{has}, but should {should}"
    if is_transposed(got, want, _alike):
        return f"{words}: it is the right table, transposed"
    if got.size == want.size and _alike(got.ravel(), want.ravel()):
        return f"{words}. Its values are right"
    return words


def _of_values(got: np.ndarray, want: np.ndarray, rtol: Tolerance, atol: Tolerance) -> str | None:
    got = got.reshape(want.shape)
    wrong = differing(got, want, rtol, atol)
    if not wrong.any():
        return None
    if np.isnan(got[wrong]).any():
        return f"holds NaN{_places(wrong & np.isnan(got))}. {_NAN_IS_MADE}"
    if np.isinf(got[wrong]).any():
        return (
            f"is infinite{_places(wrong & np.isinf(got))}. Look for overflow, division by zero, "
            "or the log of a number that has rounded to zero"
        )
    if pattern := _pattern(got, want, wrong):
        return pattern
    if want.ndim == 0:
        return "is too large" if got > want else "is too small"
    if not wrong.all():
        return f"is wrong{_places(wrong)}, and right elsewhere"
    for side, holds in ("too large", got > want), ("too small", got < want):
        if holds.all():
            return f"has the right shape, but is {side} in every entry"
    return "has the right shape, but is wrong in every entry"


def _pattern(got: np.ndarray, want: np.ndarray, wrong: np.ndarray) -> str | None:
    is_whole = bool((got == np.round(got)).all())
    if _alike(got, -want):
        return "has the opposite sign"
    if is_transposed(got, want, _alike):
        return "is the right table, transposed"
    if is_whole and got.any() and (got == np.trunc(want)).all() and (want != np.trunc(want)).any():
        cause = "Is it held in an array of integers?" if want.ndim else "Is there a `//` or an `int`?"
        return f"is the right one cut to whole numbers. {cause}"
    if is_whole and _has_wrapped_round(got[wrong], want[wrong]):
        return "is far from the right one, which is huge. Integers of fixed size overflow, and wrap round"
    if is_reordered(got, want, _alike):
        return "has the right values in another order"
    finite = np.isfinite(want)
    got, want = got[finite], want[finite]
    if not want.any() or not got.any():
        return None
    factor = common_factor(got, want, _alike)
    if factor and not _alike(factor, 1):
        return f"is {show(factor)} times the right one"
    # Some offset fits any one number.
    is_varied, offset = len(np.unique(want[want != 0])) > 1, float(got[0] - want[0])
    if is_varied and _alike(got - want, offset):
        return f"is too {'large' if offset > 0 else 'small'} by {show(abs(offset))} in every entry"
    # A whole number is twice or the square of too many others, and 0.5 is the sigmoid of anything tiny.
    fits_by_chance = is_whole or _alike(got, 0.5)
    if not fits_by_chance and (words := relation_between(got, want, _alike)):
        return f"is {words.format('the right one')}"
    return None


def _has_wrapped_round(got: np.ndarray, want: np.ndarray) -> bool:
    is_lost = (np.abs(got) < np.abs(want) / 4) | (got * want < 0)
    return bool(((np.abs(want) >= _INTEGER_WRAP) & (np.abs(got) <= 2.0**63) & is_lost).all())


def _places(marked: np.ndarray) -> str:
    """Words such as " in row 1", with a space before them."""
    if marked.ndim == 0:
        return ""
    if marked.all():
        return " in every entry"
    if min(marked.shape) > 1 and (lines := whole_lines(marked)):
        word, numbers = lines
        if len(numbers) <= _MOST_ENTRIES_NAMED:
            plural = "s" if len(numbers) > 1 else ""
            return f" in {word}{plural} {', '.join(map(str, numbers))} (counting from 0)"
    places = [f"`{index.tolist()}`" for index in np.argwhere(marked)]
    return f" at {_first_few(places)}"


def _alike(one: Any, other: Any) -> bool:
    return bool(np.allclose(one, other, rtol=_PATTERN_TOLERANCE, atol=0))
