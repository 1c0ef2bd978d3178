"""The comparisons that hidden checks make of what a function returns."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from autograder.checks.comparisons import note_comparison
from autograder.checks.failures import BESIDE_THE_POINT, Failed, Mismatch
from autograder.checks.subject import Handle
from autograder.common.compare import Tolerance, difference, unlabelled
from autograder.common.values.standins import is_table
from autograder.sandbox.watchdog import Lost

Part = int | slice | str


def assert_matches(
    actual: Any, expected: Any, rtol: Tolerance = None, atol: Tolerance = None, *, part: Part | None = None
) -> None:
    """With `part`, that part alone of a tuple, dictionary or table is judged."""
    if part is not None:
        actual, expected = part_of(actual, expected, part), _pick(expected, part)
    note_comparison(actual, rtol, atol)
    _compare(_name_of(part), actual, expected, rtol, atol)


def assert_form(actual: Any, expected: Any) -> None:
    """The right type and shape and no stray NaN, whatever the values: safe for a check to compute with."""
    assert_matches(actual, expected, atol=np.inf)


def assert_by_class(
    fit: Any, expected: Any, part: int, rtol: Tolerance = None, atol: Tolerance = None
) -> None:
    """One part of (classes, ...), with its rows in the order of the student's own classes."""
    classes, labels = np.ravel(unlabelled(part_of(fit, expected, 0))).tolist(), list(expected[0])
    reordered = len(classes) == len(labels) and all(label in classes for label in labels)
    order = [labels.index(label) for label in classes] if reordered else slice(None)
    note_comparison(actual := part_of(fit, expected, part), rtol, atol)
    _compare(_name_of(part), actual, _pick(expected[part], order), rtol, atol)


def assert_pure(
    function: Handle,
    reference: Handle,
    first: Sequence[Any],
    second: Sequence[Any],
    rtol: Tolerance = None,
    atol: Tolerance = None,
    view: Callable[[Any], Any] = lambda result: result,
    *,
    part: Part | None = None,
) -> None:
    if not isinstance(function, Handle):
        raise Failed("This should be a function.")
    for turn, arguments in enumerate((first, second, first)):
        try:
            result, changed = function.call_and_watch(*arguments)
            assert_matches(view(result), view(reference(*arguments)), rtol, atol, part=part)
        except (Failed, Lost) as failure:
            # Only a call that has gone well before shows that one call affects the next.
            if turn < 2:
                failure.add_note(BESIDE_THE_POINT)
            raise
        if changed:
            raise Failed("The result is right, but the call changed an argument. Work on a copy.")


def part_of(result: Any, expected: Any, part: Part) -> Any:
    """One part of a result. A result that cannot be taken apart like `expected` fails the check."""
    if isinstance(expected, Mapping):
        has_part = isinstance(result, Mapping) and part in result
    elif is_table(expected) and isinstance(part, str):
        # A frame's column or a series's entry, which is what `in` looks for.
        has_part = is_table(result) and result.ndim == expected.ndim and part in result
    elif is_table(expected) and is_table(result):
        has_part = len(result) == len(expected)
    else:
        result = unlabelled(result)
        sized = isinstance(result, list | tuple | np.ndarray) and np.iterable(result)
        has_part = sized and len(result) == len(expected)
    if not has_part:
        # Compared whole, so that the message says what is wrong with its form.
        assert_matches(result, expected)
    return _pick(result, part)


def less_first(table: Any, axis: int = 0) -> Any:
    """A table less its first row, or first column. A term that they all share cancels, right or wrong."""
    try:
        numbers = np.asarray(table, dtype=float)
        with np.errstate(invalid="ignore"):
            return numbers - numbers.take([0], axis) if numbers.ndim else table
    except (TypeError, ValueError, IndexError):
        # No table of numbers: the comparison will say so in words.
        return table


def _pick(whole: Any, part: Any) -> Any:
    """In a table, text is a label and anything else is a position."""
    return whole.iloc[part] if is_table(whole) and not isinstance(part, str) else whole[part]


def _name_of(part: Part | None) -> str:
    if isinstance(part, str):
        return f"The entry {part!r} of the result"
    return f"Part {part + 1} of the result" if isinstance(part, int) and part >= 0 else "The result"


def _compare(what: str, actual: Any, expected: Any, rtol: Tolerance, atol: Tolerance) -> None:
    if found := difference(actual, expected, rtol, atol):
        full_stop = "" if found.endswith("?") else "."
        raise Mismatch(f"{what} {found}{full_stop}", actual, rtol, atol)
