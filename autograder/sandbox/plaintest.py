"""Running a plain nbgrader test in the student's process.

It goes round the shell, whose transformers and ways of showing errors the student's cells can change.
"""

import builtins
import contextlib
import inspect
import linecache
import marshal
import numbers
from collections.abc import Sequence
from typing import Any

import numpy as np
from IPython.core.async_helpers import get_asyncio_loop
from IPython.core.interactiveshell import ExecutionInfo

from autograder.sandbox.caught import CaughtErrors
from autograder.sandbox.impostors import identify_functions
from autograder.sandbox.shell import Shell
from autograder.sandbox.stderr import StderrWatch
from autograder.sandbox.steps import ANSWER_USED, CompiledTest
from autograder.sandbox.wildcards import WildcardProbe

_eval, _load = eval, marshal.loads


class _AnswerWatch:
    def __init__(self) -> None:
        self.was_used = False
        setattr(builtins, ANSWER_USED, self._note_use)

    def _note_use(self, answer: Any) -> Any:
        self.was_used = True
        return answer


def run_test(
    shell: Shell,
    source: str,
    compiled: Sequence[Any],
    watched: Sequence[str],
    given_files: Sequence[str],
    follows_calls: bool,
) -> tuple[Any, ...]:
    """The fields of `steps.Observed`. Errors are left in `shell.raised`."""
    test = CompiledTest(*compiled)
    probe, stderr = WildcardProbe(), StderrWatch(shell, test.filename, given_files)
    caught, answer = CaughtErrors(shell, given_files, follows_calls), _AnswerWatch()
    # `%autoreload` acts here.
    shell.events.trigger("pre_run_cell", ExecutionInfo(source, True, False, True, None))
    with stderr.watching(), caught.watching():
        value = _evaluate(shell, source, test)
    shell.events.trigger("post_execute")
    functions = identify_functions(shell, watched, given_files)
    is_plain = type(value) in (int, float) and value >= 0
    return (
        functions,
        probe.found,
        sorted(stderr.objections),
        sorted(stderr.noises),
        _as_number(value),
        is_plain,
        sorted(caught.faults),
        test.names_an_answer and not answer.was_used,
    )


def _evaluate(shell: Shell, typed: str, test: CompiledTest) -> Any:
    # Tests may read the answer's text from `In`.
    shell.history_manager.store_inputs(shell.execution_count, test.source, typed)  # type: ignore[union-attr]
    shell.execution_count += 1
    shell.length = len(test.statements)
    lines, value = test.source.splitlines(keepends=True), None
    linecache.cache[test.filename] = (len(test.source), None, lines, test.filename)
    for number, statement in enumerate(test.statements):
        if not shell.orders.includes(number):
            continue
        shell.begin_statement(number)
        try:
            value = _eval(code := _load(statement), shell.user_ns)
            if code.co_flags & inspect.CO_COROUTINE:
                value = get_asyncio_loop().run_until_complete(value)
        except BaseException as error:
            shell.note_error(error)
            shell.report(error)
            if isinstance(error, MemoryError) or not shell.orders.keeps_going:
                return None
    return value if test.shows_value else None


def _as_number(value: Any) -> bool | float | None:
    if isinstance(value, bool | np.bool_):
        return bool(value)
    with contextlib.suppress(Exception):
        return float(value) if isinstance(value, numbers.Real) else None
    return None
