"""Reading what a student assigned to a name. Visible and hidden checks share this, so they agree."""

import itertools
import math
from collections.abc import Collection
from typing import Any

import numpy as np

from autograder.common.compare import as_array
from autograder.common.formula import (
    CompiledFormula,
    FormulaError,
    parse_formula,
    read_number,
    undefined_part,
    with_constants_named,
)


class UnreadableAnswer(ValueError):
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
        raise UnreadableAnswer("curly brackets keep no order. Use square ones")
    try:
        cells = as_array(answer)
        if cells.dtype.kind == "U":
            # Beside text, NumPy turns numbers into text too.
            cells = np.asarray(answer, dtype=object)
        values = [_read_cell(cell) for cell in cells.flat]
    except (FormulaError, UnreadableAnswer) as error:
        raise UnreadableAnswer(str(error)) from None
    except (TypeError, ValueError, OverflowError):
        raise UnreadableAnswer(
            "it should hold numbers only, in rows of equal length. Decimals take a point"
        ) from None
    return np.reshape(values, cells.shape)


def read_numbers_of_shape(answer: Any, shape: tuple[int, ...]) -> np.ndarray:
    """The reason for a refusal tells nothing of the key but its shape."""
    values = read_numbers(answer)
    if values.shape == shape or (not shape and values.size == 1):
        return values
    wanted = f"have shape {shape}" if shape else "be one number"
    if split_number := _split_by_comma(values, shape):
        raise UnreadableAnswer(
            f"it holds {values.size} numbers, but should {wanted}. If {split_number} is meant as one number, "
            "its comma splits it: decimals take a point, and thousands no separator"
        )
    swapped = ": its rows and columns are swapped" if values.shape == shape[::-1] else ""
    raise UnreadableAnswer(f"it has shape {values.shape}, but should {wanted}{swapped}")


def read_formula_text(answer: Any, variables: Collection[str]) -> str:
    """The text of a formula in these variables, with π and e named where they were typed as decimals."""
    if isinstance(answer, int | float) and not variables:
        answer = repr(answer)
    if not isinstance(answer, str):
        raise UnreadableAnswer('a formula goes in quotes, like "2*x + 1"')
    text = with_constants_named(answer, variables)
    try:
        parse_formula(text, variables)
    except FormulaError as error:
        raise UnreadableAnswer(str(error)) from None
    if part := undefined_part(text, variables):
        raise UnreadableAnswer(f"{part} has no value")
    return text


def read_formula(answer: Any, variables: Collection[str]) -> CompiledFormula:
    return parse_formula(read_formula_text(answer, variables), variables)


def read_letters(answer: Any) -> list[str]:
    """The options named by "b", "B", "a, c", "ac" or ["a", "c"], in the order given."""
    parts = sorted(answer, key=str) if isinstance(answer, set | frozenset) else answer
    if isinstance(parts, list | tuple) and all(isinstance(part, str) for part in parts):
        parts = " ".join(parts)
    if not isinstance(parts, str):
        raise UnreadableAnswer('letters go in quotes, like "b"')
    return [letter for letter in parts.lower().replace(" and ", " ") if letter.isalnum()]


def read_choice(answer: Any, options: str, count: int | None) -> list[str]:
    """`count` letters of `options`, or any number for None, in the order given."""
    letters = read_letters(answer)
    named = set(letters)
    if not named or not named <= set(options.lower()):
        raise UnreadableAnswer(f"the options are {', '.join(options)}")
    # "b, b" is plainly b. Among a set number of letters, a repeated one has taken the place of another.
    has_harmful_repeat = count not in (None, 1) and len(named) < len(letters)
    if has_harmful_repeat or count not in (None, len(named)):
        raise UnreadableAnswer(f"give {count} of the letters, and none twice")
    return letters


def _split_by_comma(values: np.ndarray, shape: tuple[int, ...]) -> str | None:
    """A number that may explain why there are too many. Python reads 0,83 as the two numbers 0 and 83."""
    size = math.prod(shape)
    if not size < values.size <= 2 * size or values.ndim != max(len(shape), 1):
        return None
    for whole, decimals in itertools.pairwise(values.flat):
        if whole.is_integer() and decimals.is_integer() and decimals >= 0:
            return f"{whole:.0f},{decimals:.0f}"
    return None


def _read_cell(cell: Any) -> float:
    if is_blank(cell):
        raise UnreadableAnswer("part of it is not filled in yet")
    if isinstance(cell, complex | np.complexfloating) and cell.imag:
        raise UnreadableAnswer("it is a complex number. Look for the root of a negative number")
    return read_number(cell) if isinstance(cell, str) else float(cell)
