"""The comparisons that hidden checks make of a typed number, table, formula or choice."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

import numpy as np

from autograder.checks.failures import Failed, Unanswered
from autograder.checks.typed.entries import Entries, earned_share, name_entries, read_entries
from autograder.checks.typed.failures import TypedMismatch, WrongChoice, WrongFormula, WrongNumbers
from autograder.common.answers import (
    UnreadableAnswer,
    is_blank,
    read_formula_text,
    read_letters,
    read_numbers,
    read_numbers_of_shape,
)
from autograder.common.compare import difference
from autograder.common.equality import RELATIVE_TOLERANCE, ProbedFormula, absolute_tolerance
from autograder.common.formula import Ranges
from autograder.common.relations import differing
from autograder.common.tolerance import NEGLIGIBLE

HAND_TOLERANCE = 5e-4
# Room for a constant that was worked out from a fixed value, and typed to four decimals.
_ROUNDED_CONSTANT = 5e-4

_UNREADABLE = "Your answer cannot be read: {}."
_REWORK = "Work it out again one step at a time, and round only at the end."

T = TypeVar("T")


def assert_number(
    answer: Any,
    key: Any,
    atol: float = HAND_TOLERANCE,
    rtol: float = NEGLIGIBLE,
    *,
    part: Any = None,
    carried: Any = None,
    by_entry: bool = False,
) -> None:
    """`part` is a NumPy index. `carried` is a second key. With `by_entry`, each right entry earns its share."""
    right = read_numbers(key)
    typed, gaps = _table(answer, right.shape, allow_gaps=by_entry)
    if typed.shape != right.shape and not difference(typed, right, rtol, atol):
        return
    try:
        read_numbers_of_shape(typed, right.shape)
    except UnreadableAnswer as error:
        # In the visible check's words. It keeps its value, since a known mistake may give just this shape.
        misshapen = WrongNumbers(typed, right, wrong=np.zeros(right.shape, dtype=bool))
        raise TypedMismatch(_UNREADABLE.format(error), typed, rtol, atol, answer=misshapen) from None
    index = ... if part is None else part
    keys = [right]
    if carried is not None and (second := read_numbers(carried)).size == right.size:
        keys.append(second.reshape(right.shape))
    if not gaps[index].any() and any(not difference(typed[index], k[index], rtol, atol) for k in keys):
        return

    judged = np.zeros(right.shape, dtype=bool)
    judged[index] = True
    wrong = np.asarray(judged & ~gaps & differing(typed, right, rtol, atol))
    earned = 0.0
    if by_entry:
        wrong &= differing(typed, keys[-1], rtol, atol)
        if not (judged & (wrong | gaps)).any():
            return
        earned = earned_share(typed[judged], right[judged], ~(wrong | gaps)[judged])
    words = _which_entries(wrong, gaps & judged)
    raise TypedMismatch(
        words, typed[index], rtol, atol, answer=WrongNumbers(typed, right, wrong), earned=earned
    )


def assert_formula(
    answer: Any, key: str, ranges: Ranges, atol: float = 0, *, fixed: Mapping[str, float | str] | None = None
) -> None:
    """`fixed` has the variables to which the notebook gives a value, so that the value may stand in for them."""
    if unknown := set(fixed or ()) - set(ranges):
        raise ValueError(f"`fixed` names {min(unknown)}, which has no range")
    formula = ProbedFormula(_read(answer, lambda text: read_formula_text(text, ranges)), ranges)
    right = ProbedFormula(read_formula_text(key, ranges), ranges)
    actual, expected = formula.values, right.values
    if not np.isfinite(expected).all():
        raise ValueError(f"the key {key} is undefined in part of the ranges {ranges}")
    tolerances = RELATIVE_TOLERANCE, absolute_tolerance(expected, atol)
    if right.accepts(formula, atol):
        return
    if fixed and any(_agree(formula.text, right.text, {**ranges, **held}, atol) for held in _held_at(fixed)):
        return
    if np.isfinite(actual).all():
        words = (
            "Your formula is not equal to the right one. Put small numbers into it, "
            "and compare with that case worked out by hand."
        )
    else:
        words = (
            "Your formula is undefined at values for which the right one is defined: look for a division "
            "by zero, or the log or root of a number that is not positive. "
            "Check the brackets: `a/b-c` means `(a/b)-c`."
        )
    raise TypedMismatch(words, actual, *tolerances, answer=WrongFormula(str(answer), str(key), ranges))


def assert_choice(
    answer: Any, key: Any, ordered: bool = False, *, slips: int = 0, part: int | None = None
) -> None:
    """`slips` options may be misjudged. `part` asks for one of the key's letters, among no more than it has."""
    if [bool(ordered), slips > 0, part is not None].count(True) > 1:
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
        words = "That is not the right choice. Test each option by itself."
        # Equal choices are recorded alike, for the class report to group. A set's order differs between runs.
        recorded = "".join(letters if ordered else sorted(chosen))
        raise TypedMismatch(words, recorded, 0, 0, answer=WrongChoice(letters, right))


def typed_numbers(answer: Any) -> np.ndarray:
    """A typed number or table, for a check that tests a condition and has no one key."""
    return _read(answer, read_numbers)


def _table(answer: Any, shape: tuple[int, ...], allow_gaps: bool) -> Entries:
    entries = read_entries(answer, shape) if allow_gaps else None
    if entries and not entries.gaps.all():
        return entries
    typed = typed_numbers(answer)
    if shape == () and typed.size == 1:
        typed = typed.reshape(())
    return Entries(typed, gaps=np.zeros(typed.shape, dtype=bool))


def _which_entries(wrong: np.ndarray, gaps: np.ndarray) -> str:
    if wrong.ndim == 0:
        return f"Your answer has another value than expected. {_REWORK}"
    sentences = []
    if gaps.any():
        sentences.append(f"Your answer has no readable number in {name_entries(gaps)}.")
    if wrong.any() or not gaps.any():
        sentences.append(f"Your answer has other values than expected in {name_entries(wrong)}. {_REWORK}")
    return " ".join(sentences)


def _held_at(fixed: Mapping[str, float | str]) -> Iterator[Ranges]:
    """Ranges that hold the variables at their values: exact, or as rounded to two or more digits."""
    values = {name: float(read_numbers(value)) for name, value in fixed.items()}
    for digits in (17, 4, 3, 2):
        rounded = {name: float(f"{value:.{digits}g}") for name, value in values.items()}
        yield {name: (value, value) for name, value in rounded.items()}


def _agree(formula: str, key: str, ranges: Ranges, atol: float) -> bool:
    actual, expected = ProbedFormula(formula, ranges).values, ProbedFormula(key, ranges).values
    room = max(atol, _ROUNDED_CONSTANT * float(np.median(np.abs(expected))))
    is_defined = bool(np.isfinite(expected).all())
    return is_defined and not difference(actual, expected, _ROUNDED_CONSTANT, room)


def _read(answer: Any, reader: Callable[[Any], T]) -> T:
    if is_blank(answer):
        raise Unanswered("Not answered.")
    try:
        return reader(answer)
    except UnreadableAnswer as error:
        raise Failed(_UNREADABLE.format(error)) from None
