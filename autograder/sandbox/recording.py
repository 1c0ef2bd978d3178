"""Noting what a check does with the master's functions and classes, and with the objects that they make."""

import contextlib
import functools
import inspect
import os
import sys
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from autograder.sandbox.codec import CodecError, Ref, encode

_MOST_RECORDED_BYTES = 200_000
_MOST_FILE_BYTES = 1000
_MOST_USES = 5000
_ARITHMETIC = {"add": "+", "sub": "-", "mul": "*", "truediv": "/", "matmul": "@"}
_COMPARISONS = {"eq": "==", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}
# Python calls these without looking them up on the object. Each is as it is written, with braces for its arguments.
SPECIAL_METHODS = {
    **{f"__{word}__": f"THING {sign} {{}}" for word, sign in (_ARITHMETIC | _COMPARISONS).items()},
    **{f"__r{word}__": f"{{}} {sign} THING" for word, sign in _ARITHMETIC.items()},
    **{f"__{word}__": f"{word}(THING)" for word in ("abs", "bool", "iter", "len", "next", "repr", "str")},
    "__call__": "THING({})",
    "__contains__": "{} in THING",
    "__getitem__": "THING[{}]",
    "__setitem__": "THING.__setitem__({})",
}


@dataclass
class Use:
    """Of a function, a class, or an object's method or attribute. Objects are known by their ids."""

    name: str
    kind: Literal["call", "read", "assign"] = "call"
    owner: int = 0
    # As against one that the master's own code made.
    is_by_the_check: bool = True
    # Encoded, as [(parameter, value, whether it was named)]. Empty if they are too large.
    arguments: bytes = b""
    # By parameter, those that the master made.
    objects: dict[str, int] = field(default_factory=dict)
    # One that names a short text file, and what that held if it was there.
    file_parameter: str = ""
    file_before: str | None = None
    # What came of it.
    error: str = ""
    made: int = 0
    gave_none: bool = False
    gave_an_iterator: bool = False
    changed_parameter: str = ""
    wrote_the_file: bool = False


class Recorder:
    def __init__(self, names: dict[str, Any]) -> None:
        self.uses: list[Use] = []
        self._names = names
        # They are kept alive, so that no id is given out twice.
        self._made: dict[int, Any] = {}

    def watch(self, name: str) -> None:
        thing = self._names.get(name)
        if callable(thing) and not inspect.isclass(thing):
            self._names[name] = self._watched_function(name, thing)
        elif inspect.isclass(thing) and not issubclass(thing, BaseException):
            with contextlib.suppress(TypeError):
                self._names[name] = self._watched_class(name, thing)

    def _watched_function(self, name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        """Its calls of itself are left out."""
        is_running = False

        @functools.wraps(function)
        def watched(*args: Any, **kwargs: Any) -> Any:
            nonlocal is_running
            if is_running:
                return function(*args, **kwargs)
            is_running, use = True, Use(name, is_by_the_check=self._is_by_the_check())
            try:
                result = self._call(use, function, args, kwargs)
            finally:
                is_running = False
            # A wrapper would hide the attributes that a decorator keeps on its function.
            if inspect.isfunction(result) and not vars(result):
                use.made, self._made[id(result)] = id(result), result
                return self._watched_method(Use("__call__", owner=id(result)), result)
            return result

        return watched

    def _watched_class(self, name: str, original: Any) -> type:
        def initialise(thing: Any, *args: Any, **kwargs: Any) -> None:
            self._made[id(thing)] = thing
            use = Use(name, made=id(thing), is_by_the_check=self._is_by_the_check())
            # A named tuple has had its arguments by now, and `object` would refuse them.
            has_its_own = original.__init__ is not object.__init__
            self._call(use, original.__init__.__get__(thing) if has_its_own else _ignore, args, kwargs)

        def look_up(thing: Any, attribute: str) -> Any:
            found = original.__getattribute__(thing, attribute)
            if attribute.startswith("__"):
                return found
            if inspect.ismethod(found):
                return self._watched_method(Use(attribute, owner=id(thing)), found)
            return self._watched_method(Use(attribute, "read", id(thing)), lambda: found)()

        def assign(thing: Any, attribute: str, value: Any) -> None:
            use = Use(attribute, "assign", id(thing))
            self._watched_method(use, lambda value: original.__setattr__(thing, attribute, value))(value)

        def special(method: str) -> Callable[..., Any]:
            def watched(thing: Any, *args: Any, **kwargs: Any) -> Any:
                bound = getattr(original, method).__get__(thing)
                return self._watched_method(Use(method, owner=id(thing)), bound)(*args, **kwargs)

            return watched

        parts = {m: special(m) for m in SPECIAL_METHODS if inspect.isfunction(getattr(original, m, None))}
        parts |= {"__init__": initialise, "__getattribute__": look_up, "__setattr__": assign}
        return type(name, (original,), parts | {"__hash__": original.__hash__})

    def _watched_method(self, blank: Use, method: Callable[..., Any]) -> Callable[..., Any]:
        def watched(*args: Any, **kwargs: Any) -> Any:
            if self._is_by_the_check():
                return self._call(replace(blank), method, args, kwargs)
            return method(*args, **kwargs)

        return watched

    def _call(self, use: Use, function: Callable[..., Any], args: Any, kwargs: dict[str, Any]) -> Any:
        """Makes the call, and fills in `use`."""
        if len(self.uses) >= _MOST_USES:
            return function(*args, **kwargs)
        labels = [*inspect.signature(function).parameters, *map(str, range(len(args)))]
        arguments = [(label, value, False) for label, value in zip(labels, args, strict=False)]
        arguments += [(label, value, True) for label, value in kwargs.items()]
        values = {label: value for label, value, _ in arguments}
        use.objects = {label: id(value) for label, value in values.items() if id(value) in self._made}
        use.arguments = _encoded(
            [(label, None if label in use.objects else v, by) for label, v, by in arguments]
        )
        before = {
            label: (_encoded(v), _text_in(v)) for label, v in values.items() if label not in use.objects
        }
        self.uses.append(use)
        try:
            result = function(*args, **kwargs)
        except Exception as error:
            use.error = type(error).__name__
            raise
        use.gave_none, use.gave_an_iterator = result is None, isinstance(result, Iterator)
        if id(result) in self._made and id(result) not in (use.owner, *use.objects.values()):
            use.made = id(result)
        for label, (encoded, text) in before.items():
            if (text_now := _text_in(values[label])) is not None:
                use.file_parameter, use.file_before, use.wrote_the_file = label, text, text_now != text
            elif use.gave_none and _encoded(values[label]) != encoded:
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


def _text_in(path: Any) -> str | None:
    """None unless it names a short text file."""
    with contextlib.suppress(OSError, ValueError):
        if isinstance(path, str | os.PathLike) and Path(path).stat().st_size <= _MOST_FILE_BYTES:
            return Path(path).read_text() if Path(path).is_file() else None
    return None
