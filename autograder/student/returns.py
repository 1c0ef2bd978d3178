"""Noticing that a student's function gave None to code that needed a value, or ended at its stub's `raise`."""

import ast
import dis
import functools
import inspect
import linecache
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from types import CodeType, FrameType, FunctionType
from typing import Any

from autograder.common.statements import in_same_scope
from autograder.student.runs import in_kernel, notebook_names

MISSING_RETURN = "Is a `return` missing?"

_STUB_COMMENT = "# YOUR CODE HERE"
_SUSPENDS = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR
# A list for each `noting_nones` that is under way, the innermost last.
_notes: list[list[CodeType]] = []


@contextmanager
def noting_nones() -> Iterator[list[CodeType]]:
    """A list of the functions whose None a caller used. `watched` and `watching_all` add to it."""
    _notes.append([])
    try:
        yield _notes[-1]
    finally:
        _notes.pop()


def watched(argument: Any) -> Any:
    """The argument of a figure, with the notebook's functions wrapped. `watching_all` would slow drawing down."""
    if type(argument) in (list, tuple):
        parts = [watched(part) for part in argument]
        is_unchanged = all(new is old for new, old in zip(parts, argument, strict=True))
        return argument if is_unchanged else type(argument)(parts)
    if not isinstance(argument, FunctionType) or argument.__globals__ is not notebook_names():
        return argument

    @functools.wraps(argument)
    def watch(*args: Any, **kwargs: Any) -> Any:
        result = argument(*args, **kwargs)
        if result is None:
            _note(argument.__code__, sys._getframe(1))
        return result

    return watch


@contextmanager
def watching_all() -> Iterator[None]:
    """Watch every function and method of the notebook, however it comes to be called."""
    names = notebook_names()

    def watch(frame: FrameType, event: str, result: Any) -> None:
        if event == "return" and result is None and frame.f_globals is names and frame.f_back:
            code = frame.f_code
            # A frame that an exception or a `yield` leaves reports None too.
            has_returned = dis.opname[code.co_code[frame.f_lasti]].startswith("RETURN")
            if has_returned and not code.co_flags & _SUSPENDS and not code.co_name.startswith(("<", "__")):
                _note(code, frame.f_back)

    # Watching slows the code down, and the grader has a time limit. A student's own profiler is left alone.
    if not in_kernel() or sys.getprofile():
        yield
        return
    sys.setprofile(watch)
    try:
        yield
    finally:
        sys.setprofile(None)


def missing_return_hint(nones: list[CodeType]) -> str | None:
    return f"`{nones[0].co_name}` returned None. {MISSING_RETURN}" if nones else None


@functools.cache
def never_returns(code: CodeType) -> bool:
    definition = _definition(code)
    if definition is None:
        return False
    return not any(isinstance(node, ast.Return) for node in in_same_scope(definition.body))


def leftover_raise(error: NotImplementedError) -> tuple[str, bool] | None:
    """The function that raised, if it holds other code too, and whether that is surely the student's."""
    frame, line = list(traceback.walk_tb(error.__traceback__))[-1]
    definition = _definition(frame.f_code) if frame.f_globals is notebook_names() else None
    if definition is None:
        return None
    statements = definition.body[1:] if ast.get_docstring(definition) else definition.body
    if len(statements) < 2:
        return None
    # Code above nbgrader's comment, or below the `raise`, may have come with the task.
    above = linecache.getline(frame.f_code.co_filename, line - 1)
    return definition.name, above.strip() != _STUB_COMMENT


def _note(code: CodeType, caller: FrameType) -> None:
    if not _notes or code in _notes[-1] or not _uses_result(caller.f_code, caller.f_lasti):
        return
    # Among a student's own functions, None can be a proper result, such as "not found".
    is_helper = caller.f_globals is notebook_names() and caller.f_code.co_filename != "<string>"
    if not is_helper or never_returns(code):
        _notes[-1].append(code)


@functools.cache
def _uses_result(caller: CodeType, call_offset: int) -> bool:
    """A call that is a statement of its own drops its result at once."""
    following = (step.opname for step in dis.get_instructions(caller) if step.offset > call_offset)
    return next(following, None) != "POP_TOP"


def _definition(code: CodeType) -> ast.FunctionDef | None:
    try:
        tree = ast.parse("".join(linecache.getlines(code.co_filename)))
    except SyntaxError:
        return None
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and node.name == code.co_name:
            first_line = node.decorator_list[0].lineno if node.decorator_list else node.lineno
            if first_line == code.co_firstlineno:
                return node
    return None
