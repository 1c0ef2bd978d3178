"""What a name of the notebook holds, in a form that shows whether it has changed since."""

import contextlib
import hashlib
import pickle
import sys
from collections.abc import Iterator
from functools import cached_property, lru_cache
from types import CellType, CodeType, FunctionType, MappingProxyType, MethodType, ModuleType
from typing import Any, NamedTuple

from autograder.common.statements import WORD

# A larger value takes longer to digest, again and again, than a second run would.
_MOST_BYTES = 8_000_000
# Python keeps these in a class for itself.
_BOOKKEEPING = {"__dict__", "__weakref__", "_abc_impl", "__slotnames__", "__firstlineno__"}


class Digest(NamedTuple):
    content: bytes
    # The names that the functions in it may look up in the notebook.
    looks_up: frozenset[str]


def digest_of(value: Any, names: dict[str, Any], folder: str) -> Digest | None:
    """None if its state cannot be told, as with an open file. Modules in `folder` are the notebook's own."""
    pickler = _Digester(names, folder)
    try:
        pickler.dump(value)
    except Exception:
        return None
    return Digest(pickler.sink.hash.digest(), frozenset(pickler.looks_up))


@lru_cache(maxsize=256)
def words_in(code: CodeType, docstring: str | None = None) -> frozenset[str]:
    """All that could be a name which it looks up. One may stand in a string, as in `table.query("a < @b")`."""
    words = set(code.co_names)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            words |= words_in(constant)
        elif isinstance(constant, str) and constant != docstring:
            words.update(WORD.findall(constant))
    return frozenset(words)


class _Sink:
    def __init__(self) -> None:
        self.hash, self._room = hashlib.sha256(), _MOST_BYTES

    def write(self, data: Any) -> None:
        self._room -= memoryview(data).nbytes
        if self._room < 0:
            raise pickle.PicklingError("too large")
        self.hash.update(data.raw() if isinstance(data, pickle.PickleBuffer) else data)


class _Digester(pickle.Pickler):
    """Pickle knows the state of most objects, and refuses the rest. Nothing that it writes is ever loaded.

    It would take a function, a class or a module by name alone, which does not show their state.
    """

    def __init__(self, names: dict[str, Any], folder: str) -> None:
        self.sink, self.looks_up = _Sink(), set[str]()
        self._names, self._folder = names, folder
        super().__init__(self.sink, protocol=5)

    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, ModuleType):
            return _described(thing.__name__, _globals_of(thing) if self._is_own(thing) else None)
        if isinstance(thing, MappingProxyType):
            return _described("view", dict(thing))
        if isinstance(thing, property):
            return _described("property", (thing.fget, thing.fset))
        if isinstance(thing, staticmethod | classmethod):
            return _described("method", thing.__func__)
        if isinstance(thing, cached_property):
            return _described("cached property", thing.func)
        if isinstance(thing, FunctionType):
            return _described(thing.__name__, self._state_of_function(thing))
        if isinstance(thing, MethodType) or not callable(thing) or not self._is_the_notebooks(thing):
            return NotImplemented
        if isinstance(thing, type):
            members = {name: part for name, part in vars(thing).items() if name not in _BOOKKEEPING}
            return _described(thing.__name__, (thing.__bases__, members))
        if "__qualname__" in getattr(thing, "__dict__", ()):
            raise pickle.PicklingError("a wrapper, such as a cache, that would go by its function's name")
        return NotImplemented

    def _state_of_function(self, function: FunctionType) -> tuple[Any, ...]:
        home = sys.modules.get(function.__globals__.get("__name__", ""))
        if function.__globals__ is self._names:
            self.looks_up |= words_in(function.__code__, function.__doc__)
            home = None
        enclosed = [list(_contents(cell)) for cell in function.__closure__ or ()]
        defaults = function.__defaults__, function.__kwdefaults__
        return hash(function.__code__), defaults, enclosed, vars(function), home

    def _is_the_notebooks(self, thing: Any) -> bool:
        module = sys.modules.get(getattr(thing, "__module__", None) or "")
        return module is not None and self._is_own(module)

    def _is_own(self, module: ModuleType) -> bool:
        path = str(vars(module).get("__file__"))
        return vars(module) is self._names or path.startswith(f"{self._folder}/")


def _described(label: str, state: Any) -> tuple[Any, ...]:
    """In pickle's terms. As the state, it may refer back to the thing itself."""
    return str, (label,), state


def _globals_of(module: ModuleType) -> dict[str, Any]:
    return {name: value for name, value in vars(module).items() if not name.startswith("__")}


def _contents(cell: CellType) -> Iterator[Any]:
    with contextlib.suppress(ValueError):
        yield cell.cell_contents
