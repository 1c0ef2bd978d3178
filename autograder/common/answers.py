"""Reading what a student assigned to a name. Visible and hidden checks share this, so they agree."""

import itertools
import math
from collections.abc import Collection
from typing import Any

import numpy as np

from autograder.common.compare import as_array
from autograder.common.formula import (
    Formula,
    FormulaError,
    parse_formula,
    read_number,
    undefined_part,
    with_constants_named,
)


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
    if isinstance(answer, set | frozenset):
        raise Unreadable("curly brackets keep no order. Use square ones")
    try:
        cells = as_array(answer)
        if cells.dtype.kind == "U":
            # Beside text, NumPy turns numbers into text too.
            cells = np.asarray(answer, dtype=object)
        values = [_read_cell(cell) for cell in cells.flat]
    except (FormulaError, Unreadable) as error:
        raise Unreadable(str(error)) from None
    except (TypeError, ValueError, OverflowError):
        raise Unreadable(
            "it should hold numbers only, in rows of equal length. Decimals take a point"
        ) from None
    return np.reshape(values, cells.shape)


def shape_slip(values: np.ndarray, shape: tuple[int, ...]) -> str | None:
    """Why these numbers do not fill `shape`, if they do not. It tells nothing of the key but its shape."""
    size = math.prod(shape)
    if values.shape == shape or (not shape and values.size == 1):
        return None
    wanted = f"have shape {shape}" if shape else "be one number"
    # Python reads 0,83 as the two whole numbers 0 and 83.
    split_numbers = [
        f"{whole:.0f},{decimals:.0f}"
        for whole, decimals in itertools.pairwise(values.flat)
        if whole.is_integer() and decimals.is_integer() and decimals >= 0
    ]
    if split_numbers and size < values.size <= 2 * size and values.ndim == max(len(shape), 1):
        return (
            f"it holds {values.size} numbers, but should {wanted}. If {split_numbers[0]} is meant as one number, "
            "its comma splits it: decimals take a point, and thousands no separator"
        )
    if values.shape == shape[::-1]:
        return f"it has shape {values.shape}, but should {wanted}: its rows and columns are swapped"
    return f"it has shape {values.shape}, but should {wanted}"


def read_formula(answer: Any, variables: Collection[str]) -> Formula:
    if isinstance(answer, int | float) and not variables:
        answer = repr(answer)
    if not isinstance(answer, str):
        raise Unreadable('a formula goes in quotes, like "2*x + 1"')
    text = with_constants_named(answer, variables)
    try:
        formula = parse_formula(text, variables)
    except FormulaError as error:
        raise Unreadable(str(error)) from None
    if part := undefined_part(text, variables):
        raise Unreadable(f"{part} has no value")
    return formula


def read_letters(answer: Any) -> list[str]:
    """The options named by "b", "B", "a, c", "ac" or ["a", "c"], in the order given."""
    parts = sorted(answer, key=str) if isinstance(answer, set | frozenset) else answer
    if isinstance(parts, list | tuple) and all(isinstance(part, str) for part in parts):
        parts = " ".join(parts)
    if not isinstance(parts, str):
        raise Unreadable('letters go in quotes, like "b"')
    return [letter for letter in parts.lower().replace(" and ", " ") if letter.isalnum()]


def _read_cell(cell: Any) -> float:
    if is_blank(cell):
        raise Unreadable("part of it is not filled in yet")
    if isinstance(cell, complex | np.complexfloating) and cell.imag:
        raise Unreadable("it is a complex number. Look for the root of a negative number")
    return read_number(cell) if isinstance(cell, str) else float(cell)
