"""Running a plain nbgrader test in the student's process.

It goes round the shell, whose hooks and transformers the student's cells can change.
"""

import ast
import asyncio
import inspect
import linecache
import numbers
from collections.abc import Sequence
from typing import Any

import numpy as np
from IPython.core.inputtransformer2 import TransformerManager

from autograder.common.statements import top_level
from autograder.sandbox.impostors import WildcardProbe, identify_functions
from autograder.sandbox.shell import Shell
from autograder.sandbox.stderr import StderrWatch

_translate_magics = TransformerManager().transform_cell
_compile, _eval, _parse = compile, eval, ast.parse


def run_test(
    shell: Shell, source: str, watched: Sequence[str], given_files: Sequence[str]
) -> tuple[bool | float | None, tuple[Any, ...]]:
    """The number that the test ended in, and what was observed. An error is left in `shell.raised`."""
    filename, value = f"<test {hash(source)}>", None
    probe, stderr = WildcardProbe(), StderrWatch(shell, filename, given_files)
    shell.outputs.on_stderr = stderr.note_writer
    try:
        value = _as_number(_evaluate(shell, source, filename, probe))
    except BaseException as error:
        shell.note_error(error)
        shell.report(error)
    shell.outputs.on_stderr = None
    shell.events.trigger("post_execute")
    functions = identify_functions(shell, watched)
    return value, (functions, probe.found, sorted(stderr.objections), sorted(stderr.noises))


def _evaluate(shell: Shell, typed: str, filename: str, probe: WildcardProbe) -> Any:
    source, value = typed, None
    try:
        body = _parse(source).body
    except SyntaxError:
        body = _parse(source := _translate_magics(typed)).body
    # Tests may read the answer's text from `In`.
    shell.history_manager.store_inputs(shell.execution_count, source, typed)  # type: ignore[union-attr]
    shell.execution_count += 1
    lines = source.splitlines(keepends=True)
    linecache.cache[filename] = (len(source), None, lines, filename)
    for number, statement in enumerate(top_level(body)[: shell.orders.end]):
        shell.begin_statement(number)
        statement = probe.insert_into(statement)
        tree: Any = ast.Module([statement], [])
        if shown := isinstance(statement, ast.Expr):
            tree = ast.Expression(statement.value)
        code = _compile(tree, filename, "eval" if shown else "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, True)
        value = _eval(code, shell.user_ns)
        if code.co_flags & inspect.CO_COROUTINE:
            value = asyncio.run(value)
    if not body:
        return None
    rest = lines[(body[-1].end_lineno or 1) - 1].encode()[body[-1].end_col_offset :]
    return None if rest.lstrip().startswith(b";") else value


def _as_number(value: Any) -> bool | float | None:
    if isinstance(value, bool | np.bool_):
        return bool(value)
    return float(value) if isinstance(value, numbers.Real) else None
