"""How a wrong result stands to the right one. It quotes both, so it is only for public inputs."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from autograder.common.compare import Tolerance, as_array, difference, show, unlabelled
from autograder.common.values.standins import is_table

_MOST_ENTRIES_NAMED = 4
# Looser than any check's: a pattern is worth naming if it holds to the digits that are shown.
_PATTERN = 1e-5
_INTEGER_WRAP = 2**31


def contrast(actual: Any, expected: Any, rtol: Tolerance = None, atol: Tolerance = None) -> str:
    """Sentences in Markdown, or nothing if the two agree."""
    return " ".join(_contrast("The result", actual, expected, rtol, atol))


def _contrast(what: str, actual: Any, expected: Any, rtol: Tolerance, atol: Tolerance) -> list[str]:
    plain = difference(actual, expected, rtol, atol)
    if plain is None:
        return []
    if parts := paired_parts(actual, expected):
        names = (
            f"Part {key + 1}" if isinstance(expected, tuple) else f"The entry `{key!r}`" for key in parts
        )
        found = [_contrast(name, *pair, rtol, atol) for name, pair in zip(names, parts.values(), strict=True)]
        sentences = [sentence for part in found for sentence in part]
        return sentences if all(found) else [*sentences, "The rest is right."]
    words = None
    if (tables := _as_numbers(actual, expected)) is not None:
        with np.errstate(all="ignore"):
            words = _of_shapes(*tables) or _of_values(*tables, rtol, atol)
    words = words or plain
    return [f"{what} {words}" + ("" if words.endswith("?") else ".")]


def paired_parts(actual: Any, expected: Any) -> dict[Any, tuple[Any, Any]]:
    """By key or place, if both are dictionaries or tuples with the same parts."""
    if isinstance(expected, Mapping) and isinstance(actual, Mapping) and set(actual) == set(expected):
        return {key: (actual[key], expected[key]) for key in expected}
    if isinstance(expected, tuple) and isinstance(actual, tuple | list) and len(actual) == len(expected):
        return dict(enumerate(zip(actual, expected, strict=True)))
    return {}


def _as_numbers(actual: Any, expected: Any) -> tuple[np.ndarray, np.ndarray] | None:
    if isinstance(expected, tuple) or is_table(expected) or actual is None:
        return None
    try:
        got, want = as_array(unlabelled(actual)), as_array(expected)
        if all(table.dtype.kind in "biuf" or _is_huge_integer(table) for table in (got, want)):
            return got.astype(float), want.astype(float)
    except (TypeError, ValueError, OverflowError):
        pass
    return None


def _is_huge_integer(table: np.ndarray) -> bool:
    return table.ndim == 0 and isinstance(table.item(), int)


def _of_shapes(got: np.ndarray, want: np.ndarray) -> str | None:
    if got.shape == want.shape or got.size == want.size + want.ndim == 1:
        return None
    mine = f"has shape {got.shape}" if got.ndim else "is one number"
    right = f"have shape {want.shape}" if want.ndim else "be one number"
    if got.shape == want.shape[::-1] and _alike(got.T, want):
        return f"{mine}, but should {right}: it is the right table, transposed"
    if got.size == want.size and _alike(got.ravel(), want.ravel()):
        return f"{mine}, but should {right}. Its values are right"
    return f"{mine}, but should {right}"


def _of_values(got: np.ndarray, want: np.ndarray, rtol: Tolerance, atol: Tolerance) -> str | None:
    got = got.reshape(want.shape)
    wrong = np.array(
        [difference(a, b, rtol, atol) is not None for a, b in zip(got.flat, want.flat, strict=True)]
    )
    if not wrong.any():
        return None
    wrong = wrong.reshape(want.shape)
    where = _places(wrong)
    if np.isnan(got[wrong]).any():
        return (
            f"holds NaN{_places(wrong & np.isnan(got))}. Look for 0/0, infinity less or over infinity, "
            "0 times infinity, or the log of a negative number"
        )
    if np.isinf(got[wrong]).any():
        return (
            f"is infinite{_places(wrong & np.isinf(got))}. Look for overflow, division by zero, "
            "or the log of a number that has rounded to zero"
        )
    if pattern := _pattern(got, want, wrong):
        return pattern
    if want.ndim == 0:
        return "is too large" if got > want else "is too small"
    if wrong.all():
        side = "too large" if (got > want).all() else "too small" if (got < want).all() else "wrong"
        return f"has the right shape, but is {side} in every entry"
    return f"is wrong{where}, and right elsewhere"


def _pattern(got: np.ndarray, want: np.ndarray, wrong: np.ndarray) -> str | None:
    """With one entry, or all alike, some factor and some offset always fit. Only round ones mean anything then."""
    is_whole = bool((got == np.round(got)).all())
    if _alike(got, -want):
        return "has the opposite sign"
    if want.ndim == 2 and want.shape[0] == want.shape[1] and _alike(got.T, want):
        return "is the right table, transposed"
    if is_whole and got.any() and (got == np.trunc(want)).all() and (want != np.trunc(want)).any():
        return "is the right one cut to whole numbers. Is it held in an array of integers?"
    if is_whole and _has_wrapped_round(got[wrong], want[wrong]):
        return "is far from the right one, which is huge. Integers of fixed size overflow, and wrap round"
    if want.size > 1 and _alike(np.sort(got, axis=None), np.sort(want, axis=None)):
        return "has the right values in another order"
    finite = np.isfinite(want)
    got, want = got[finite], want[finite]
    if not want.any() or not got.any():
        return None
    is_varied = len(np.unique(want[want != 0])) > 1
    factor, offset = got[np.abs(want).argmax()] / want[np.abs(want).argmax()], got[0] - want[0]
    is_round = any(_alike(factor, round_factor) for round_factor in (2, 0.5, 100, 0.01))
    if _alike(got, factor * want) and not _alike(factor, 1) and (is_varied or (is_round and not is_whole)):
        return f"is {show(float(factor))} times the right one"
    if is_varied and _alike(got - want, np.full(want.shape, offset)):
        return f"is too {'large' if offset > 0 else 'small'} by {show(abs(float(offset)))} in every entry"
    if not is_whole:
        with np.errstate(all="ignore"):
            for words, image in _IMAGES.items():
                if _alike(got, image(want)):
                    return f"is {words} the right one"
    return None


def _has_wrapped_round(got: np.ndarray, want: np.ndarray) -> bool:
    is_lost = (np.abs(got) < np.abs(want) / 4) | (got * want < 0)
    return bool(((np.abs(want) >= _INTEGER_WRAP) & (np.abs(got) <= 2.0**63) & is_lost).all())


_IMAGES: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "1 minus": lambda right: 1 - right,
    "the reciprocal of": np.reciprocal,
    "the square of": np.square,
    "the square root of": np.sqrt,
    "the logarithm of": np.log,
    "the exponential of": np.exp,
}


def _places(marked: np.ndarray) -> str:
    """Words such as " in row 1", with a space before them."""
    if marked.ndim == 0:
        return ""
    if marked.all():
        return " in every entry"
    if marked.ndim == 2 and min(marked.shape) > 1:
        for name, lines in (("row", marked), ("column", marked.T)):
            numbers = np.flatnonzero(lines.any(axis=1))
            if lines[numbers].all() and len(numbers) <= _MOST_ENTRIES_NAMED:
                plural = "s" if len(numbers) > 1 else ""
                return f" in {name}{plural} {', '.join(map(str, numbers))} (counting from 0)"
    places = [f"`{index.tolist()}`" for index in np.argwhere(marked)]
    more = f" and {len(places) - _MOST_ENTRIES_NAMED} more" if len(places) > _MOST_ENTRIES_NAMED else ""
    return f" at {', '.join(places[:_MOST_ENTRIES_NAMED])}{more}"


def _alike(one: Any, other: Any) -> bool:
    return bool(np.allclose(one, other, rtol=_PATTERN, atol=0))
