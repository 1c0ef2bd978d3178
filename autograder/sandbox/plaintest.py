"""Running a plain nbgrader test in the student's process.

It goes round the shell, whose hooks and transformers the student's cells can change.
"""

import asyncio
import inspect
import linecache
import marshal
import numbers
from collections.abc import Sequence
from typing import Any

import numpy as np

from autograder.sandbox.impostors import WildcardProbe, identify_functions
from autograder.sandbox.shell import Shell
from autograder.sandbox.stderr import StderrWatch
from autograder.sandbox.steps import CompiledTest

_eval, _load = eval, marshal.loads


def run_test(
    shell: Shell, source: str, compiled: Sequence[Any], watched: Sequence[str], given_files: Sequence[str]
) -> tuple[bool | float | None, tuple[Any, ...]]:
    """The number that the test ended in, and what was observed. An error is left in `shell.raised`."""
    test, value = CompiledTest(*compiled), None
    probe, stderr = WildcardProbe(), StderrWatch(shell, test.filename, given_files)
    shell.outputs.on_stderr = stderr.note_writer
    try:
        value = _as_number(_evaluate(shell, source, test))
    except BaseException as error:
        shell.note_error(error)
        shell.report(error)
    shell.outputs.on_stderr = None
    shell.events.trigger("post_execute")
    functions = identify_functions(shell, watched)
    return value, (functions, probe.found, sorted(stderr.objections), sorted(stderr.noises))


def _evaluate(shell: Shell, typed: str, test: CompiledTest) -> Any:
    # Tests may read the answer's text from `In`.
    shell.history_manager.store_inputs(shell.execution_count, test.source, typed)  # type: ignore[union-attr]
    shell.execution_count += 1
    lines, value = test.source.splitlines(keepends=True), None
    linecache.cache[test.filename] = (len(test.source), None, lines, test.filename)
    for number, statement in enumerate(test.statements[: shell.orders.end]):
        shell.begin_statement(number)
        value = _eval(code := _load(statement), shell.user_ns)
        if code.co_flags & inspect.CO_COROUTINE:
            value = asyncio.run(value)
    return value if test.shows_value else None


def _as_number(value: Any) -> bool | float | None:
    if isinstance(value, bool | np.bool_):
        return bool(value)
    return float(value) if isinstance(value, numbers.Real) else None
