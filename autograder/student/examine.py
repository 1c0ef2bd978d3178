"""Evaluating a visible check in the notebook, and saying how it went."""

import ast
import logging
import os
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr
from enum import Enum
from types import CodeType
from typing import Any

from IPython.display import display

from autograder.common.answers import UnreadableAnswer, is_blank
from autograder.student import returns, runs
from autograder.student.runs import notebook_names


class CheckStatus(Enum):
    GOOD = "✓"
    BLANK = "○"
    BAD = "✗"


Verdict = tuple[CheckStatus, str]
Judge = Callable[[Any], Verdict]
# From a name and the text after its `=`, which Python could not run, to advice on typing it.
Retype = Callable[[str, str], str | None]

# While `gathering`, statuses are kept here and nothing is reported.
_gathered: list[CheckStatus] | None = None


class CheckFailed(AssertionError):
    """Raised only under nbgrader, which takes a silent cell for a pass."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


def examine(
    expression: str,
    judge: Judge,
    *,
    is_typed_answer: bool = True,
    retype: Retype | None = None,
    tex: Callable[[Any], str] | None = None,
) -> None:
    """Evaluate `expression` in the notebook, and report what `judge` says of its value.

    In a typed answer, None and `...` mean "not answered". `tex` gives TeX to show under a passing check.
    """
    with _stderr_as_stdout():
        status, words = _out_of_date(expression, retype) or _evaluate(expression, judge, is_typed_answer)
    if _gathered is not None:
        _gathered.append(status)
        return
    if status is not CheckStatus.GOOD and "NBGRADER_EXECUTION" in os.environ:
        raise CheckFailed(words)
    print(status.value, words)
    if tex and status is CheckStatus.GOOD and runs.in_kernel():
        typeset = tex(eval(expression, notebook_names()))
        display({"text/latex": rf"$\qquad\displaystyle {typeset}$"}, raw=True)


@contextmanager
def gathering() -> Iterator[list[CheckStatus]]:
    global _gathered
    _gathered = []
    try:
        yield _gathered
    finally:
        _gathered = None


def describe_failure(error: Exception, nones: list[CodeType]) -> str:
    """Words that follow the name of what failed, with the last line of the notebook's own code that it passed."""
    frames = zip(
        traceback.walk_tb(error.__traceback__), traceback.extract_tb(error.__traceback__), strict=True
    )
    own_lines = [
        place.line for (frame, _), place in frames if frame.f_globals is notebook_names() and place.line
    ]
    hint = returns.missing_return_hint(nones)
    if hint and not own_lines:
        # The error is from the course's code, which was handed the None, and would only mislead.
        return f"needs a value, but {hint}"
    words = [f"raised {type(error).__name__}: {error}"]
    if own_lines:
        words.append(f"at: {own_lines[-1]}")
    if hint:
        words.append(hint)
    return "\n    ".join(words)


def _evaluate(expression: str, judge: Judge, is_typed_answer: bool) -> Verdict:
    with returns.noting_nones() as nones:
        try:
            with returns.watching_all():
                value = eval(expression, notebook_names())
            if is_typed_answer and is_blank(value):
                return _misspelt(expression) or (CheckStatus.BLANK, f"{expression} is not answered yet.")
            status, words = judge(value)
        except NotImplementedError as error:
            return _unwritten(expression, error)
        except UnreadableAnswer as error:
            return CheckStatus.BAD, f"{expression} cannot be read: {error}."
        except Exception as error:
            if isinstance(error, NameError) and error.name in _names_read_by(expression):
                undefined = f"{error.name} is not defined yet. Run the cells above first."
                return _misspelt(error.name) or (CheckStatus.BLANK, undefined)
            return CheckStatus.BAD, f"{expression} {describe_failure(error, nones)}"
    if status is CheckStatus.BAD and nones and value is not None:
        words += f"\n    {returns.missing_return_hint(nones)}"
    elif status is CheckStatus.BAD and nones:
        words = f"{expression} returned None. {returns.MISSING_RETURN}"
    return status, words


def _out_of_date(expression: str, retype: Retype | None) -> Verdict | None:
    """The kernel may hold a value that the notebook no longer gives, and grading would not."""
    if not runs.in_kernel():
        return None
    for name in _names_read_by(expression):
        run = runs.run_that_missed(name)
        if run is None:
            continue
        if run.error:
            lines = [f"The cell that sets {name} failed. Mend it, and run it again.", run.error]
            advice = retype(name, run.typed_for(name)) if retype else None
            return CheckStatus.BAD, "\n    ".join([*lines, advice] if advice else lines)
        gone = f"{name} was set by code that is no longer there. Run the cell that should set it."
        return _misspelt(name) or (CheckStatus.BAD, gone)
    return None


def _misspelt(name: str) -> Verdict | None:
    if other := runs.misspelling_of(name):
        return CheckStatus.BAD, f"{name} is not answered, but {other} is set. Is that {name} misspelt?"
    return None


def _unwritten(expression: str, error: NotImplementedError) -> Verdict:
    leftover = returns.leftover_raise(error)
    if leftover is None:
        return CheckStatus.BLANK, f"{expression} needs a function that is not written yet."
    function, is_written = leftover
    stop = f"`{function}` stops at the line `raise NotImplementedError()`."
    if is_written:
        return CheckStatus.BAD, f"{stop} Delete that line, and `return` your result."
    return CheckStatus.BLANK, f"{stop} Put your code in its place."


def _names_read_by(expression: str) -> list[str]:
    """The notebook's names, and not those of the expression's own loops and lambdas."""
    try:
        nodes = list(ast.walk(ast.parse(expression.strip(), mode="eval")))
    except SyntaxError:
        return []
    names = [node for node in nodes if isinstance(node, ast.Name)]
    own = {node.arg for node in nodes if isinstance(node, ast.arg)}
    own |= {name.id for name in names if isinstance(name.ctx, ast.Store)}
    return [name.id for name in names if name.id not in own]


@contextmanager
def _stderr_as_stdout() -> Iterator[None]:
    """nbgrader's Validate fails a test cell that writes to stderr, as a warning, a log or a progress bar does."""
    stderr = sys.stderr
    loggers = [logging.root, *logging.root.manager.loggerDict.values()]
    handlers = [
        handler
        for logger in loggers
        for handler in getattr(logger, "handlers", ())
        if type(handler) is logging.StreamHandler and handler.stream is stderr
    ]
    for handler in handlers:
        handler.setStream(sys.stdout)
    try:
        with redirect_stderr(sys.stdout):
            yield
    finally:
        for handler in handlers:
            handler.setStream(stderr)
