"""`student` and `reference`: a notebook's names, reached through the data channel."""

import inspect
import sys
import textwrap
import warnings
from collections.abc import Callable, Collection, Sequence
from functools import cache
from typing import Any

from autograder.checks.failures import Failed, Forbidden, Raised, Unanswered
from autograder.sandbox.codec import CodecError, Ref, decode, encode
from autograder.sandbox.faults import read_fault
from autograder.sandbox.responder import Responder

Ask = Callable[[bytes], bytes]


class Link:
    """One check's conversation with a notebook. `results` is all that came back."""

    def __init__(self, ask: Ask, forbidden: Sequence[str] = (), own_lines: Collection[str] = ()) -> None:
        self._ask, self.forbidden, self._own_lines = ask, tuple(forbidden), own_lines
        self.results: list[Any] = []
        # The same, by the name that gave each.
        self.results_by_name: dict[str, list[Any]] = {}
        # The names of the notebook that the check asked for.
        self.names: set[str] = set()
        # Names that are known to be no data. Links to one notebook may share them, to save asking again.
        self.objects: set[str] = set()

    def exchange(self, name: str, *request: Any) -> tuple[Any, bool]:
        """The value, and whether an argument was changed."""
        raw = self._ask(encode(request, _reference_to))
        try:
            reply = decode(raw, lambda ref: Handle(self, ref, name))
        except CodecError:
            reply = None
        match reply:
            case ("value", value, bool(changed)):
                if not isinstance(value, Handle):
                    self.results.append(value)
                    self.results_by_name.setdefault(name, []).append(value)
                return value, changed
            case ("undefined",):
                raise AttributeError(name)
            case ("raised", data, str(line), (str(module), str(kind))) if fault := read_fault(data):
                if fault.kind == "NotImplementedError":
                    raise Unanswered(f"`{name}` is not written yet, or calls a function that is not.")
                shown_line = line if line in self._own_lines and "`" not in line else ""
                raise Raised(name, fault, shown_line, _library_error(module, kind))
            case ("forbidden", str(module)) if module in self.forbidden:
                raise Forbidden(f"`{name}` calls `{module}`, but this task asks you to write it yourself.")
        raise Failed(f"`{name}` gave a result that is too large or too deeply nested to check.")


class Handle:
    """A function or other object that stays in the notebook's process."""

    def __init__(self, link: Link, ref: Ref, name: str) -> None:
        self._link, self._ref, self._name = link, ref, name
        self._is_the_checks_own = False

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.call_and_watch(*args, **kwargs)[0]

    def call_and_watch(self, *args: Any, **kwargs: Any) -> tuple[Any, bool]:
        name = self._name
        if self._is_the_checks_own:
            # A student has never heard of the helper, only of the function that it was handed.
            handed = (part for part in (*args, *kwargs.values()) if isinstance(part, Handle))
            name = next((part._name for part in handed if not part._is_the_checks_own), "your code")
        return self._link.exchange(name, "call", self._ref, args, kwargs, self._link.forbidden)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self._link.exchange(name, "attribute", self._ref, name)[0]

    def __bool__(self) -> bool:
        raise Failed(f"`{self._name}` gave an object where plain data was expected.")


class Subject:
    def __init__(self, link: Link) -> None:
        self._link = link

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        self._link.names.add(name)
        if name not in self._link.objects:
            try:
                value, _ = self._link.exchange(name, "get", name)
            except AttributeError:
                raise Unanswered(f"`{name}` is not defined. Does its cell run without an error?") from None
            if not isinstance(value, Handle):
                return value
            self._link.objects.add(name)
        return Handle(self._link, Ref(name), name)

    def define(self, definition: Any) -> Handle:
        """Send the source of a function or class, to be passed to the notebook's functions."""
        name = definition.__name__
        handle: Handle = self._link.exchange(name, "define", _source_of(definition), name)[0]
        handle._is_the_checks_own = True
        return handle


class LocalNotebook:
    """Trusted code, such as the reference, behind the same channel as a student's."""

    def __init__(self, names: dict[str, Any], remember: bool = False) -> None:
        self._responder = Responder(names)
        self._replies: dict[bytes, bytes] | None = {} if remember else None

    def ask(self, request: bytes) -> bytes:
        if self._replies and request in self._replies:
            return self._replies[request]
        with warnings.catch_warnings(action="ignore"):
            reply = self._responder.respond(request)
        if self._replies is not None and _repeatable(request, reply):
            self._replies[request] = reply
        return reply

    def release(self) -> None:
        """Let go of the objects that finished checks had handles to."""
        self._responder.kept.clear()


def _repeatable(request: bytes, reply: bytes) -> bool:
    """Whether no object with state, such as a fitted model, takes part."""
    refs: list[Ref] = []
    action = decode(request, refs.append)[0]
    decode(reply, refs.append)
    return bool(action == "get") or all(isinstance(ref.key, str) for ref in refs)


def _library_error(module: str, name: str) -> str:
    """Such as LinAlgError. Any other name is the student's choice, and could spell out a hidden input."""
    known = vars(sys.modules[module]).get(name) if module in sys.modules else None
    return name if isinstance(known, type) and issubclass(known, BaseException) else ""


def _reference_to(thing: Any) -> Ref:
    if not isinstance(thing, Handle):
        raise TypeError(f"a {type(thing).__name__} is not data. Send its source with `student.define`")
    return thing._ref


@cache
def _source_of(definition: Any) -> str:
    return textwrap.dedent(inspect.getsource(definition))
