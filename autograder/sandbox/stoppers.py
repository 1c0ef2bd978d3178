"""Stopping code under study that would not end, from inside its own process."""

import ast
import contextlib
import signal
from collections.abc import Iterator
from typing import Any

# The name of the function that a counted loop calls before each turn.
TURN = "_autograder_turn"


class TooSlow(BaseException):
    """Not an `Exception`, which the code under study might catch."""


def with_counted_loops(source: str) -> ast.Module:
    module = ast.parse(source)
    for loop in [node for node in ast.walk(module) if isinstance(node, ast.While)]:
        loop.test = ast.BoolOp(ast.And(), [ast.Call(ast.Name(TURN, ast.Load()), [], []), loop.test])
    return ast.fix_missing_locations(module)


@contextlib.contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    def stop(*_: Any) -> None:
        raise TooSlow

    if signal.getsignal(signal.SIGPROF) == signal.SIG_DFL:
        signal.signal(signal.SIGPROF, stop)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
