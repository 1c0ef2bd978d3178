"""A typed table, entry by entry: reading it, naming places in it, and the share of it that earns credit."""

from typing import Any

import numpy as np

from autograder.common.answers import UnreadableAnswer, read_numbers
from autograder.common.compare import Tolerance, difference

# What someone would type who had not worked the value out.
GUESSES = (0, 1, -1, 0.5)
_MOST_NAMED = 6


def read_entries(answer: Any, shape: tuple[int, ...]) -> tuple[np.ndarray, np.ndarray] | None:
    """Its numbers, and which are gaps: blank or unreadable, and NaN here. None if it has another shape."""
    try:
        cells = np.array(answer, dtype=object)
    except (TypeError, ValueError):
        return None
    if cells.shape != shape and not (shape == () and cells.size == 1):
        return None
    numbers, gaps = np.full(shape, np.nan), np.zeros(shape, dtype=bool)
    for place, cell in zip(np.ndindex(shape), cells.flat, strict=True):
        try:
            numbers[place] = read_numbers(cell).item()
        except (UnreadableAnswer, ValueError):
            gaps[place] = True
    return numbers, gaps


def differing(typed: np.ndarray, key: np.ndarray, rtol: Tolerance, atol: Tolerance) -> np.ndarray:
    pairs = zip(typed.flat, key.flat, strict=True)
    return np.reshape([difference(*pair, rtol, atol) is not None for pair in pairs], key.shape).astype(bool)


def is_guessable(values: np.ndarray) -> np.ndarray:
    return np.asarray(np.isin(np.round(values, 12), GUESSES) | ~np.isfinite(values))


def earned_share(typed: np.ndarray, key: np.ndarray, right: np.ndarray) -> float:
    """The share of right entries, or nothing if they are only those that a guess would get."""
    worked_out = ~is_guessable(key)
    if worked_out.any():
        shows_work = bool((right & worked_out).any())
    else:
        shows_work = bool(right.mean() > 0.5) and len(np.unique(typed)) > 1
    return float(right.mean()) if shows_work else 0.0


def name_entries(chosen: np.ndarray) -> str:
    """Such as "entries 1 and 3" or "row 2, column 1", counted from 1."""
    places = np.argwhere(chosen) + 1
    if chosen.all():
        return "every entry"
    if chosen.ndim == 2:
        for word, axis in ("row", 1), ("column", 0):
            whole = chosen.all(axis=axis)
            if (whole == chosen.any(axis=axis)).all():
                return f"all of {_numbered(word, word + 's', np.flatnonzero(whole) + 1)}"
    if len(places) > _MOST_NAMED or chosen.ndim > 2:
        first = ", ".join(map(str, places[0]))
        return f"{len(places)} of its {chosen.size} entries, first at place ({first})"
    if chosen.ndim == 1:
        return _numbered("entry", "entries", places[:, 0])
    return listed([f"(row {row}, column {column})" for row, column in places])


def listed(words: list[str]) -> str:
    return words[0] if len(words) == 1 else f"{', '.join(words[:-1])} and {words[-1]}"


def _numbered(one: str, several: str, numbers: np.ndarray) -> str:
    return f"{one if len(numbers) == 1 else several} {listed([str(number) for number in numbers])}"
