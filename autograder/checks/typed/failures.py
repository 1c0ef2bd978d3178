"""Wrong typed answers. Each keeps its key for the diagnosis, and its message gives none of it away."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from autograder.checks.failures import Mismatch
from autograder.common.formula import Ranges


@dataclass(frozen=True)
class WrongNumbers:
    """`typed` is NaN at a gap. `wrong` marks the entries that the check found wrong, gaps apart."""

    typed: np.ndarray
    key: np.ndarray
    wrong: np.ndarray


@dataclass(frozen=True)
class WrongFormula:
    text: str
    key: str
    ranges: Ranges


@dataclass(frozen=True)
class WrongChoice:
    letters: list[str]
    key: list[str]


Wrong = WrongNumbers | WrongFormula | WrongChoice


class TypedMismatch(Mismatch):
    """`earned` is the share of the check's weight that the answer gets all the same."""

    def __init__(
        self, words: str, actual: Any, rtol: float, atol: float, *, answer: Wrong, earned: float = 0
    ) -> None:
        super().__init__(words, actual, rtol, atol)
        self.answer, self.earned = answer, earned


def credit_for(error: BaseException | None) -> float:
    """The share of its weight that a check earns, given how it ended."""
    if error is None:
        return 1
    return error.earned if isinstance(error, TypedMismatch) else 0
