"""The student's process: it confines itself, then runs cells and answers calls until it is killed."""

import ast
import asyncio
import contextlib
import inspect
import linecache
import numbers
import os
import random
import resource
import socket
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from IPython.core.inputtransformer2 import TransformerManager

from autograder.sandbox.channel import Channel
from autograder.sandbox.codec import decode, encode
from autograder.sandbox.confine import Confinement, become
from autograder.sandbox.outputs import Stream
from autograder.sandbox.responder import Responder, builtin_kind
from autograder.sandbox.shell import Shell

# Test cells go round the shell, whose hooks and transformers the student's cells can change.
_translate_magics = TransformerManager().transform_cell
_compile, _eval, _parse = compile, eval, ast.parse


def serve(
    shell: Shell, confinement: Confinement | None, user: str | None, channel_fd: int, progress_fd: int
) -> None:
    os.setpgid(0, 0)
    channel = Channel(socket.socket(fileno=channel_fd))
    os.set_inheritable(channel_fd, False)
    scratch, seed, memory, disk, seconds = decode(channel.receive())
    _move_in(Path(scratch))
    _seed(seed)
    _limit(memory, disk, seconds)
    if user:
        become(user, Path(scratch))
    if confinement:
        confinement.enter(Path(scratch))
        if not confinement.may_signal:
            # This kernel cannot keep signals inside the sandbox, so the checker sends them for us.
            os.kill = lambda pid, number: channel.send(encode(("signal", pid, int(number))))
    shell.on_statement = lambda number: os.pwrite(progress_fd, number.to_bytes(4), 0)
    responder, pid = Responder(shell.user_ns), os.getpid()
    channel.send(encode(pid))
    while True:
        action, *details = decode(channel.receive())
        reply = responder.respond(*details) if action == "ask" else run(shell, action, *details)
        if os.getpid() != pid:
            return  # The student's code forked, and only one of the two may answer.
        channel.send(encode(("reply", reply)))


def run(shell: Shell, action: str, source: str, statements: int | None, draw: bool) -> tuple[Any, ...]:
    """A cell's outputs, the kind of exception that ended it, and the number that a test ended in."""
    shell.outputs.clear()
    shell.statement_limit, shell.draws_figures = statements, draw
    error, value = None, None
    with (
        contextlib.redirect_stdout(Stream(shell.outputs, "stdout")),
        contextlib.redirect_stderr(Stream(shell.outputs, "stderr")),
    ):
        if action == "cell":
            result = shell.run_cell(source, store_history=True)
            error = result.error_before_exec or result.error_in_exec
        else:
            try:
                value = _as_number(_run_test(shell, source, statements))
            except BaseException as raised:
                shell.report(error := raised)
            shell.events.trigger("post_execute")
    return shell.outputs.items, None if error is None else builtin_kind(error), value


def _run_test(shell: Shell, source: str, statements: int | None) -> Any:
    try:
        body = _parse(source).body
    except SyntaxError:
        body = _parse(source := _translate_magics(source)).body
    lines, name, value = source.splitlines(keepends=True), f"<test {hash(source)}>", None
    linecache.cache[name] = (len(source), None, lines, name)
    for number, statement in enumerate(body[:statements]):
        shell.on_statement(number)
        tree: Any = ast.Module([statement], [])
        if shown := isinstance(statement, ast.Expr):
            tree = ast.Expression(statement.value)
        code = _compile(tree, name, "eval" if shown else "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, True)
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


def _move_in(scratch: Path) -> None:
    os.chdir(scratch / "work")
    os.environ["HOME"] = os.environ["TMPDIR"] = tempfile.tempdir = str(scratch)
    # As in a kernel: after the standard library, before installed packages.
    sys.path.insert(next((i for i, entry in enumerate(sys.path) if "-packages" in entry), 0), "")


def _seed(seed: int) -> None:
    """Unseeded randomness is the same on every run, so that the same work gets the same score."""
    random.seed(seed)
    np.random.seed(seed % 2**32)
    np.random.bit_generator.randbits = random.Random(seed).getrandbits  # type: ignore[attr-defined]


def _limit(memory: int, disk: int, seconds: int) -> None:
    caps = {resource.RLIMIT_FSIZE: disk, resource.RLIMIT_CORE: 0, resource.RLIMIT_CPU: seconds}
    if sys.platform == "linux":
        preloaded = int(Path("/proc/self/statm").read_bytes().split()[5]) * resource.getpagesize()
        caps[resource.RLIMIT_DATA] = preloaded + memory
    for kind, cap in caps.items():
        hard = resource.getrlimit(kind)[1]
        resource.setrlimit(kind, (cap if hard == resource.RLIM_INFINITY else min(cap, hard),) * 2)
