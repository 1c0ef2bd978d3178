"""Visible checks. Each says at once, in words, how an answer stands, and none raises in a notebook.

They take names and calls as text, so that an answer that is missing gives a sentence and no traceback.
"""

import json
import math
import os
import sys
import traceback
from collections.abc import Callable, Collection
from enum import Enum
from pathlib import Path
from typing import Any

import numpy as np

from autograder.common.answers import Unreadable, is_blank, read_formula, read_letters, read_numbers
from autograder.common.compare import Tolerance, difference, show
from autograder.common.notebooks import POINTS_IN_TITLE, graded_cells, joined, nbgrader_fields
from autograder.common.values.bounds import CodecError
from autograder.common.values.tree import as_received


class Mark(Enum):
    GOOD = "✓"
    BLANK = "○"
    BAD = "✗"


Verdict = tuple[Mark, str]

_FORM_ONLY = "Whether it is right is decided at grading."
# While `summary` runs, verdicts gather here and are not printed.
_gathered: list[Mark] | None = None


class CheckFailed(AssertionError):
    """Raised only under nbgrader, which takes a silent cell for a pass."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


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
        found = difference(_as_graded(actual), _as_graded(expected), rtol, atol)
        if found is None:
            return Mark.GOOD, f"{expression} returned {show(actual)}, as expected."
        lines = [f"{expression}", f"returned: {_described(actual)}", f"expected: {_described(expected)}"]
        return Mark.BAD, "\n    ".join([*lines, f"The result {found.rstrip('.')}.".replace("?.", "?")])

    examine(expression, judge, blank=lambda _: False)


def that(expression: str, claim: str) -> None:
    """Evaluate a condition, and report it in the words of `claim`."""

    def judge(holds: Any) -> Verdict:
        return (Mark.GOOD, claim) if np.all(holds) else (Mark.BAD, f"Not so yet: {claim}\n    {expression}")

    examine(expression, judge, blank=lambda _: False)


def number(name: str, shape: tuple[int, ...] = (), between: tuple[float, float] | None = None) -> None:
    """Check the form of a number or a table of numbers. Gives no key away."""

    def judge(answer: Any) -> Verdict:
        values = read_numbers(_as_graded(answer))
        if values.shape != shape and (shape or values.size != 1):
            wanted = f"have shape {shape}" if shape else "be one number (decimals take a point)"
            raise Unreadable(f"it has shape {values.shape}, but should {wanted}")
        low, high = between or (-math.inf, math.inf)
        if between and not ((low <= values) & (values <= high)).all():
            return Mark.BAD, f"{name} is {show(values)}, but should lie between {low:g} and {high:g}."
        return Mark.GOOD, f"{name} is read as {show(values)}. {_FORM_ONLY}"

    examine(name, judge)


def formula(name: str, variables: Collection[str]) -> None:
    """Check that a formula can be read, and uses only these variables."""

    def judge(answer: Any) -> Verdict:
        read_formula(answer, variables)
        return Mark.GOOD, f"{name} is read as the formula {answer}. {_FORM_ONLY}"

    examine(name, judge)


def choice(name: str, options: str, count: int | None = 1) -> None:
    """Check that an answer names `count` different letters of `options`; any number if None."""

    def judge(answer: Any) -> Verdict:
        letters = read_letters(_as_graded(answer))
        if not letters or not set(letters) <= set(options):
            raise Unreadable(f"the options are {', '.join(options)}")
        if len(set(letters)) < len(letters) or count not in (None, len(letters)):
            raise Unreadable(f"give {count or 'any number'} of the letters, and none twice")
        return Mark.GOOD, f"{name} is read as {', '.join(letters)}. {_FORM_ONLY}"

    examine(name, judge)


def hidden() -> None:
    """Stands in a master's test cell where the grader runs that question's hidden checks."""
    if os.environ.get("NBGRADER_EXECUTION") == "autograde":
        raise CheckFailed(
            "The hidden checks did not run. Grade with `autograder grade`, or plug the package "
            "into nbgrader_config.py with `autograder.course.doors.configure(c)`."
        )


def summary(notebook: str) -> None:
    """Say what is still to do: every visible check afresh, and the written answers as last saved."""
    path = Path(Path(os.environ.get("JPY_SESSION_NAME", "")).name)
    path = path if path.suffix == ".ipynb" and path.is_file() else Path(notebook)
    if not path.is_file():
        print(f"There is no saved {notebook} in this folder. Look through the checks above instead.")
        return
    cells = json.loads(path.read_bytes())["cells"]
    states = [(title, _state(cell)) for cell, title in graded_cells(cells)]
    if not states:
        print("This copy has lost its question labels. Look through the checks above instead.")
        return
    for title, state in states:
        if state is not Mark.GOOD:
            note = "not answered yet" if state is Mark.BLANK else "its check does not pass"
            print(f"{state.value} {POINTS_IN_TITLE.sub('', title)}: {note}")
    done = sum(state is Mark.GOOD for _, state in states)
    print(f"{done} of {len(states)} questions are answered and pass their visible checks.")
    print("Written answers are read from the saved file, so save first. Hidden checks test more at grading.")


def examine(
    expression: str, judge: Callable[[Any], Verdict], blank: Callable[[Any], bool] = is_blank
) -> None:
    """Evaluate `expression` in the notebook, and report what `judge` says of its value."""
    try:
        value = eval(expression, _notebook_names())
        mark, words = (Mark.BLANK, f"{expression} is not answered yet.") if blank(value) else judge(value)
    except NotImplementedError:
        mark, words = Mark.BLANK, f"{expression} needs a function that is not written yet."
    except Unreadable as error:
        mark, words = Mark.BAD, f"{expression} cannot be read: {error}."
    except Exception as error:
        if isinstance(error, NameError) and len(traceback.extract_tb(error.__traceback__)) <= 2:
            mark, words = Mark.BLANK, f"{error.name} is not defined yet. Run the cells above first."
        else:
            mark, words = Mark.BAD, f"{expression} {describe_error(error)}"
    if _gathered is not None:
        _gathered.append(mark)
    elif mark is not Mark.GOOD and "NBGRADER_EXECUTION" in os.environ:
        raise CheckFailed(words)
    else:
        print(mark.value, words)


def describe_error(error: Exception) -> str:
    """An exception in a line, with the last line of the notebook's own code that it passed."""
    names = _notebook_names()
    lines = [
        summary.line
        for (frame, _), summary in zip(
            traceback.walk_tb(error.__traceback__), traceback.extract_tb(error.__traceback__), strict=True
        )
        if frame.f_globals is names and summary.line
    ]
    return f"raised {type(error).__name__}: {error}" + "".join(f"\n    at: {line}" for line in lines[-1:])


def _notebook_names() -> dict[str, Any]:
    return vars(sys.modules["__main__"])


def _as_graded(value: Any) -> Any:
    try:
        return as_received(value)
    except CodecError:
        # The bounds are on what leaves the notebook, and this value does not.
        return value


def _described(value: Any) -> str:
    return show(value) + (f"   (shape {value.shape})" if isinstance(value, np.ndarray) else "")


def _state(cell: dict[str, Any]) -> Mark:
    global _gathered
    source = joined(cell["source"])
    if cell["cell_type"] != "code" or nbgrader_fields(cell).get("solution"):
        return Mark.BLANK if source.strip() in ("", "YOUR ANSWER HERE") else Mark.GOOD
    marks = _gathered = []
    try:
        exec(source, _notebook_names())
    except Exception:
        return Mark.BAD
    finally:
        _gathered = None
    return next((mark for mark in (Mark.BAD, Mark.BLANK) if mark in marks), Mark.GOOD)
