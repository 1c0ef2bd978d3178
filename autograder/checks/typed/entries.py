"""A typed table, entry by entry: reading it, naming places in it, and the share of it that earns credit."""

from typing import Any, NamedTuple

import numpy as np

from autograder.common.answers import UnreadableAnswer, read_numbers
from autograder.common.relations import whole_lines

# What someone would type who had not worked the value out.
GUESSES = (0, 1, -1, 0.5)
_MOST_NAMED = 6


class Entries(NamedTuple):
    """`gaps` marks the entries that are blank or unreadable. Those are NaN in `numbers`."""

    numbers: np.ndarray
    gaps: np.ndarray


def read_entries(answer: Any, shape: tuple[int, ...]) -> Entries | None:
    """None if the answer has another shape."""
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
    return Entries(numbers, gaps)


def is_guessable(values: np.ndarray) -> np.ndarray:
    return np.asarray(np.isin(np.round(values, 12), GUESSES) | ~np.isfinite(values))


def earned_share(typed: np.ndarray, key: np.ndarray, is_right: np.ndarray) -> float:
    """The share of right entries, or nothing if they are only those that a guess would get."""
    worked_out = ~is_guessable(key)
    if worked_out.any():
        shows_work = bool((is_right & worked_out).any())
    else:
        shows_work = bool(is_right.mean() > 0.5) and len(np.unique(typed)) > 1
    return float(is_right.mean()) if shows_work else 0.0


def name_entries(chosen: np.ndarray) -> str:
    """Such as "entries 1 and 3" or "row 2, column 1", counted from 1."""
    places = np.argwhere(chosen) + 1
    if chosen.all():
        return "every entry"
    if lines := whole_lines(chosen):
        word, numbers = lines
        return f"all of {_numbered(word, word + 's', numbers + 1)}"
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
