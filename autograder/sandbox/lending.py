"""Lending a student's process one of the master's functions, which stays in a process of its own."""

import builtins
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NoReturn

import numpy as np

from autograder.sandbox.channel import Channel
from autograder.sandbox.codec import decode, encode
from autograder.sandbox.faults import builtin_kind

_BORROW = "_autograder_borrow"

# From a function's name and its encoded arguments to the encoded reply. The checker only passes them on.
Lender = Callable[[str, bytes], bytes]

REFUSED = encode(("raised", "RuntimeError"))


def borrowing(name: str) -> str:
    """The statement that makes `name` stand for the master's function."""
    return f"{name} = {_BORROW}({name!r})"


def allow_borrowing(channel: Channel) -> None:
    """In the student's process. The checker decides whether to answer."""

    def borrow(name: str) -> Callable[..., Any]:
        def call(*args: Any, **kwargs: Any) -> Any:
            channel.send(encode(("borrow", name, encode((args, kwargs), _refuse))))
            outcome, detail, *states = decode(channel.receive())
            if outcome == "raised":
                raise getattr(builtins, detail)
            for generator, state in zip(_generators([*args, *kwargs.values()]), states, strict=True):
                generator.bit_generator.state = state
            return detail

        return call

    setattr(builtins, _BORROW, borrow)


def lend(names: Mapping[str, Any], name: str, arguments: bytes) -> bytes:
    """In the master's process. An error's message could quote the solution, so only its kind goes back."""
    try:
        args, kwargs = decode(arguments, _refuse)
        result = names[name](*args, **kwargs)
        states = [generator.bit_generator.state for generator in _generators([*args, *kwargs.values()])]
        return encode(("value", result, *states), _refuse)
    except Exception as error:
        return encode(("raised", builtin_kind(error)))


def _generators(arguments: Iterable[Any]) -> list[np.random.Generator]:
    return [argument for argument in arguments if isinstance(argument, np.random.Generator)]


def _refuse(thing: Any) -> NoReturn:
    raise TypeError("only data can pass between two notebooks")
