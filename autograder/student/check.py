"""Visible checks. Each says at once, in words, how an answer stands, and none raises in a notebook.

They take names and calls as text, so that an answer that is missing gives a sentence and no traceback.
"""

import math
import os
from collections.abc import Collection
from typing import Any

import numpy as np

from autograder.common.answers import read_choice, read_formula_text, read_numbers_of_shape
from autograder.common.compare import Tolerance, show
from autograder.common.contrast import contrast
from autograder.common.typeset import typeset
from autograder.common.values.bounds import CodecError
from autograder.common.values.tree import as_received
from autograder.student import reading, runs
from autograder.student.examine import CheckFailed, CheckStatus, Verdict, examine
from autograder.student.summary import summary

__all__ = ["CheckFailed", "call", "choice", "formula", "hidden", "number", "summary", "that"]

_FORM_ONLY = "Whether it is right is decided at grading."


def call(
    expression: str,
    expected: Any,
    tolerance: Tolerance = None,
    *,
    rtol: Tolerance = None,
    atol: Tolerance = None,
) -> None:
    """Evaluate a call of the student's function and compare it with what is expected.

    `rtol` and `atol` are those of `assert_matches`, default included. `tolerance` sets both.
    """
    rtol, atol = (tolerance if stated is None else stated for stated in (rtol, atol))

    def judge(actual: Any) -> Verdict:
        found = contrast(_as_graded(actual), _as_graded(expected), rtol, atol)
        if not found:
            return CheckStatus.GOOD, f"{expression} returned {show(actual)}, as expected."
        lines = [expression, f"returned: {_described(actual)}", f"expected: {_described(expected)}"]
        return CheckStatus.BAD, "\n    ".join([*lines, found])

    examine(expression, judge, is_typed_answer=False)


def that(expression: str, claim: str) -> None:
    """Evaluate a condition, and report it in the words of `claim`."""

    def judge(holds: Any) -> Verdict:
        if np.all(holds):
            return CheckStatus.GOOD, claim
        return CheckStatus.BAD, f"Not so yet: {claim}\n    {expression}"

    examine(expression, judge, is_typed_answer=False)


def number(
    name: str,
    shape: tuple[int, ...] = (),
    between: tuple[float, float] | None = None,
    *,
    whole: bool = False,
) -> None:
    """Check the form of a number or a table of numbers. Gives no key away."""

    def judge(answer: Any) -> Verdict:
        values = read_numbers_of_shape(_as_graded(answer), shape)
        if runs.is_set_with_caret(name):
            words = f"{name} is {show(values)}, since ^ is no power in Python. Write ** instead."
            return CheckStatus.BAD, words
        low, high = between or (-math.inf, math.inf)
        if between and not ((low <= values) & (values <= high)).all():
            return CheckStatus.BAD, f"{name} is {show(values)}, but should lie between {low:g} and {high:g}."
        if whole and not _is_whole(values):
            wanted = "hold whole numbers" if shape else "be a whole number"
            return CheckStatus.BAD, f"{name} is {values.tolist()}, but should {wanted}."
        return CheckStatus.GOOD, f"{name} is read as {show(values)}. {_FORM_ONLY}"

    examine(name, judge, retype=reading.retype_number)


def formula(name: str, variables: Collection[str]) -> None:
    """Check that a formula can be read and uses only these variables, and show how it was read."""

    def judge(answer: Any) -> Verdict:
        text = read_formula_text(answer, variables)
        words = f"{name} is read as the formula {reading.bracketed(text)}. {_FORM_ONLY}"
        if decimal := reading.rounded_number(text):
            words += f"\n    {decimal} is taken exactly. If it is rounded, write what it stands for, like 1/3 or pi."
        return CheckStatus.GOOD, words

    def as_tex(answer: Any) -> str:
        return typeset(read_formula_text(answer, variables))

    examine(name, judge, retype=reading.retype_formula, tex=as_tex)


def choice(name: str, options: str, count: int | None = 1) -> None:
    """Check that an answer names `count` different letters of `options`; any number if None."""

    def judge(answer: Any) -> Verdict:
        letters = read_choice(_as_graded(answer), options, count)
        return CheckStatus.GOOD, f"{name} is read as {', '.join(letters)}. {_FORM_ONLY}"

    examine(name, judge, retype=reading.retype_letters)


def hidden(description: str = "", **options: Any) -> None:
    """Stands in a master's test cell where the grader runs that question's hidden checks.

    With a description, it declares one: the answer of the visible check above is compared with the master's.
    """
    if os.environ.get("NBGRADER_EXECUTION") == "autograde":
        raise CheckFailed(
            "The hidden checks did not run. Grade with `autograder grade`, or plug the package "
            "into nbgrader_config.py with `autograder.course.doors.configure(c)`."
        )


def _as_graded(value: Any) -> Any:
    """As a hidden check would receive it, so that both judge the same thing."""
    try:
        return as_received(value)
    except CodecError:
        # The bounds are on what leaves the notebook, and this value does not.
        return value


def _is_whole(values: np.ndarray) -> bool:
    """Up to rounding, since 0.3 / 0.1 is meant as 3."""
    return bool(np.isfinite(values).all() and np.allclose(values, values.round(), rtol=1e-12, atol=1e-9))


def _described(value: Any) -> str:
    return show(value) + (f"   (shape {value.shape})" if isinstance(value, np.ndarray) else "")
