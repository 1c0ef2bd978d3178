"""Noting what a check does with the master's functions and classes, and with the objects that they make."""

import contextlib
import functools
import inspect
import sys
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from autograder.sandbox.codec import CodecError, Ref, encode

_MOST_RECORDED_BYTES = 200_000
_MOST_USES = 5000
# Python calls these without looking them up on the object.
_OPERATIONS = "len str repr bool iter next call contains getitem setitem delitem"


@dataclass
class Use:
    """A call of a function, class or method, or the reading of an attribute."""

    name: str
    # Encoded, as [(parameter, value, whether it was named)]. Empty if too large, and None for an attribute.
    arguments: bytes | None
    # By their ids: the object whose method or attribute it is, and the object that it made.
    owner: int = 0
    made: int = 0
    # As against one that the master's own code made.
    is_by_the_check: bool = True
    error: str = ""
    gave_none: bool = False
    gave_an_iterator: bool = False
    changed_parameter: str = ""


class Recorder:
    def __init__(self, names: dict[str, Any]) -> None:
        self.uses: list[Use] = []
        self._names = names
        # Alive, so that no id is given out twice.
        self._made: list[Any] = []

    def watch(self, name: str) -> None:
        thing = self._names.get(name)
        if inspect.isfunction(thing):
            self._names[name] = self._watched_function(name, thing)
        elif inspect.isclass(thing) and not issubclass(thing, BaseException):
            with contextlib.suppress(TypeError):
                self._names[name] = self._watched_class(name, thing)

    def _watched_function(self, name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        is_running = False

        @functools.wraps(function)
        def watched(*args: Any, **kwargs: Any) -> Any:
            nonlocal is_running
            if is_running:
                return function(*args, **kwargs)
            is_running = True
            try:
                use = Use(name, b"", is_by_the_check=self._is_by_the_check())
                result = self._call(use, function, args, kwargs)
            finally:
                is_running = False
            if inspect.isfunction(result):
                self._made.append(result)
                use.made = id(result)
                return self._watched_method("__call__", result, result)
            return result

        return watched

    def _watched_class(self, name: str, original: Any) -> type:
        def initialise(thing: Any, *args: Any, **kwargs: Any) -> None:
            self._made.append(thing)
            use = Use(name, b"", made=id(thing), is_by_the_check=self._is_by_the_check())
            # A named tuple has had its arguments by now, and `object` would refuse them.
            has_its_own = original.__init__ is not object.__init__
            self._call(use, original.__init__.__get__(thing) if has_its_own else _ignore, args, kwargs)

        def look_up(thing: Any, attribute: str) -> Any:
            found = original.__getattribute__(thing, attribute)
            if inspect.ismethod(found) and not attribute.startswith("__"):
                return self._watched_method(attribute, found, thing)
            if not attribute.startswith("__") and self._is_by_the_check():
                self.uses.append(Use(attribute, None, id(thing)))
            return found

        def assign(thing: Any, attribute: str, value: Any) -> None:
            self._watched_method("__setattr__", original.__setattr__.__get__(thing), thing)(attribute, value)

        def operation(method: str) -> Callable[..., Any]:
            def watched(thing: Any, *args: Any, **kwargs: Any) -> Any:
                bound = getattr(original, method).__get__(thing)
                return self._watched_method(method, bound, thing)(*args, **kwargs)

            return watched

        special = (f"__{word}__" for word in _OPERATIONS.split())
        parts = {m: operation(m) for m in special if inspect.isfunction(getattr(original, m, None))}
        parts |= {"__init__": initialise, "__getattribute__": look_up, "__setattr__": assign}
        return type(name, (original,), parts)

    def _watched_method(self, name: str, method: Callable[..., Any], owner: Any) -> Callable[..., Any]:
        @functools.wraps(method)
        def watched(*args: Any, **kwargs: Any) -> Any:
            if self._is_by_the_check():
                return self._call(Use(name, b"", id(owner)), method, args, kwargs)
            return method(*args, **kwargs)

        return watched

    def _call(self, use: Use, function: Callable[..., Any], args: Any, kwargs: dict[str, Any]) -> Any:
        """Makes the call, and fills in `use`."""
        if len(self.uses) >= _MOST_USES:
            return function(*args, **kwargs)
        labels = [*inspect.signature(function).parameters, *map(str, range(len(args)))]
        arguments = [(label, value, False) for label, value in zip(labels, args, strict=False)]
        arguments += [(label, value, True) for label, value in kwargs.items()]
        use.arguments, before = _encoded(arguments), [_encoded(value) for _, value, _ in arguments]
        self.uses.append(use)
        try:
            result = function(*args, **kwargs)
        except Exception as error:
            use.error = type(error).__name__
            raise
        use.gave_none, use.gave_an_iterator = result is None, isinstance(result, Iterator)
        for (label, value, _), encoded in zip(arguments, before, strict=True):
            if use.gave_none and _encoded(value) != encoded:
                use.changed_parameter = label
        return result

    def _is_by_the_check(self) -> bool:
        return not any(frame.f_globals is self._names for frame, _ in traceback.walk_stack(sys._getframe()))


def _ignore(*_: Any, **__: Any) -> None:
    pass


def _encoded(value: Any) -> bytes:
    with contextlib.suppress(CodecError):
        if len(encoded := encode(value, lambda thing: Ref(0))) <= _MOST_RECORDED_BYTES:
            return encoded
    return b""
