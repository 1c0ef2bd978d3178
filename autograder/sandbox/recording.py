"""Noting the arguments that one of the master's functions is called with."""

import contextlib
import functools
import inspect
from collections.abc import Callable
from typing import Any

from autograder.sandbox.codec import CodecError, Ref, encode

_MOST_RECORDED_BYTES = 200_000


def recording(name: str, function: Callable[..., Any], calls: list[bytes]) -> Callable[..., Any]:
    """The same function, which also adds to `calls`. Its calls of itself are left out."""
    parameters, is_running = list(inspect.signature(function).parameters), False

    @functools.wraps(function)
    def recorder(*args: Any, **kwargs: Any) -> Any:
        nonlocal is_running
        if is_running:
            return function(*args, **kwargs)
        labels = parameters + [str(number) for number in range(len(args))]
        arguments = [(label, value, False) for label, value in zip(labels, args, strict=False)]
        arguments += [(label, value, True) for label, value in kwargs.items()]
        with contextlib.suppress(CodecError):
            call = encode((name, arguments), lambda thing: Ref(0))
            if len(call) <= _MOST_RECORDED_BYTES:
                calls.append(call)
        is_running = True
        try:
            return function(*args, **kwargs)
        finally:
            is_running = False

    return recorder
