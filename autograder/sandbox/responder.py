"""Answers a check's requests from a namespace: a student's, the reference's or a known mistake's."""

import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from types import FrameType
from typing import Any

import numpy as np

from autograder.sandbox.codec import CodecError, Ref, decode, encode
from autograder.sandbox.faults import describe, last_own_line
from autograder.sandbox.lending import lend
from autograder.sandbox.probes import Probes


class Responder:
    def __init__(self, names: dict[str, Any]) -> None:
        self.names = names
        self.kept: list[Any] = []
        self._probes = Probes(names)

    def respond(self, request: bytes) -> bytes:
        """("value", result, changed), ("raised", fault, line, class), or the reason for neither."""
        try:
            reply = self._carry_out(*decode(request, self._resolve))
        except BaseException as error:
            fault, line = describe(error, self.names), last_own_line(error, self.names)
            return encode(("raised", fault, line, (type(error).__module__, type(error).__name__)))
        try:
            return encode(reply, self._keep)
        except (CodecError, MemoryError):
            return encode(("unsendable",))

    def _carry_out(self, action: str, *details: Any) -> tuple[Any, ...]:
        match action, details:
            case "get", [name]:
                return ("value", self.names[name], False) if name in self.names else ("undefined",)
            case "attribute", [owner, name]:
                return ("value", getattr(owner, name), False) if hasattr(owner, name) else ("undefined",)
            case "define", [source, name]:
                scope: dict[str, Any] = {"np": np}
                exec(source, scope)
                return "value", scope[name], False
            case "probe", [probe, *arguments]:
                return "value", getattr(self._probes, probe)(*arguments), False
            case "lend", [name, arguments]:
                return "value", lend(self.names, name, arguments), False
        function, args, kwargs, forbidden = details
        self._probes.begin_call()
        watched = [a for a in (*args, *kwargs.values()) if not isinstance(a, np.random.Generator)]
        before = encode(watched, _by_identity)
        with _watching(forbidden) as entered:
            result = function(*args, **kwargs)
        if entered:
            return "forbidden", entered[0]
        return "value", result, encode(watched, _by_identity) != before

    def _keep(self, thing: Any) -> Ref:
        self.kept.append(thing)
        return Ref(len(self.kept) - 1)

    def _resolve(self, ref: Ref) -> Any:
        return self.names[ref.key] if isinstance(ref.key, str) else self.kept[ref.key]


def _by_identity(thing: Any) -> Ref:
    return Ref(id(thing))


@contextmanager
def _watching(modules: Sequence[str]) -> Iterator[list[str]]:
    """Collects those of `modules` whose functions run. Merely importing one does not count."""
    entered: list[str] = []
    prefixes = tuple(f"{module}." for module in modules)

    def on_call(frame: FrameType, event: str, argument: Any) -> None:
        name = f"{frame.f_globals.get('__name__')}."
        if not entered and name.startswith(prefixes):
            callers = (caller.f_code.co_name for caller, _ in traceback.walk_stack(frame))
            if "_find_and_load" not in callers:
                entered.extend(module for module in modules if name.startswith(f"{module}."))

    previous = sys.gettrace()
    if modules:
        sys.settrace(on_call)
    try:
        yield entered
    finally:
        sys.settrace(previous)
