"""Reading what a student assigned to a name. Visible and hidden checks share this, so they agree."""

from collections.abc import Collection
from typing import Any

import numpy as np

from autograder.common.compare import as_array
from autograder.common.formula import Formula, FormulaError, parse_formula, read_number


class Unreadable(ValueError):
    """An answer of the wrong form. The message completes 'It cannot be read: ...'."""


def is_blank(answer: Any) -> bool:
    if isinstance(answer, dict):
        answer = list(answer.values())
    if isinstance(answer, list | tuple):
        return bool(answer) and all(is_blank(part) for part in answer)
    return answer is ... or answer is None or (isinstance(answer, str) and answer.strip() in ("", "..."))


def read_numbers(answer: Any) -> np.ndarray:
    """A number or a table of them, each possibly typed as text such as "4/5"."""
    try:
        cells = as_array(answer)
        values = [read_number(cell) if isinstance(cell, str) else float(cell) for cell in cells.flat]
    except FormulaError as error:
        raise Unreadable(str(error)) from None
    except (TypeError, ValueError, OverflowError):
        raise Unreadable("it should hold numbers only, in rows of equal length") from None
    return np.reshape(values, cells.shape)


def read_formula(answer: Any, variables: Collection[str]) -> Formula:
    if isinstance(answer, int | float) and not variables:
        answer = repr(answer)
    if not isinstance(answer, str):
        raise Unreadable('a formula goes in quotes, like "2*x + 1"')
    try:
        return parse_formula(answer, variables)
    except FormulaError as error:
        raise Unreadable(str(error)) from None


def read_letters(answer: Any) -> list[str]:
    """The options named by "b", "B", "a, c", "ac" or ["a", "c"], in the order given."""
    parts = sorted(answer, key=str) if isinstance(answer, set | frozenset) else answer
    if isinstance(parts, list | tuple) and all(isinstance(part, str) for part in parts):
        parts = " ".join(parts)
    if not isinstance(parts, str):
        raise Unreadable('letters go in quotes, like "b"')
    return [letter for letter in parts.lower().replace(" and ", " ") if letter.isalnum()]
