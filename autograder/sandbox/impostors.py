"""Ways to pass a plain test without answering: a value equal to everything, or a function swapped."""

import builtins
import contextlib
import itertools
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from autograder.sandbox.shell import Shell
from autograder.sandbox.steps import PROBE

_PLAIN = frozenset({int, float, bool, str, bytes, complex, type(None), np.float64, np.int64, np.bool_, type})
_CONTAINERS = (list, tuple, set, frozenset)
_LIBRARIES = ("builtins", "numpy", "pandas", "scipy", "sympy", "sklearn", "matplotlib", "torch")
_MOST_PER_TYPE = 3
_MOST_PARTS = 5
_LOW, _HIGH = -7.25e33, 3.5e35


class WildcardProbe:
    """A test shows each value that it compares to `look`, which hands it back unchanged."""

    def __init__(self) -> None:
        self.found = False
        self._tried: Counter[type] = Counter()
        setattr(builtins, PROBE, self.look)

    def look(self, value: Any) -> Any:
        if type(value) not in _PLAIN and not self.found:
            self.found = any(map(self._matches_anything, _parts(value)))
        return value

    def _matches_anything(self, value: Any) -> bool:
        kind = type(value)
        if str(kind.__module__).partition(".")[0] in _LIBRARIES or self._tried[kind] >= _MOST_PER_TYPE:
            return False
        self._tried[kind] += 1
        for absurd in (
            lambda: value == _LOW and value == _HIGH,
            lambda: value == "autograder" and value == [_HIGH],
            lambda: abs(value - _LOW) < 1e-9 and abs(value - _HIGH) < 1e-9,
            lambda: value < _LOW and value > _HIGH,
        ):
            with contextlib.suppress(Exception):
                if np.all(absurd()):
                    return True
        return False


def identify_functions(shell: Shell, names: Sequence[str], given_files: Sequence[str]) -> dict[str, str]:
    """For each dotted name that is defined, words that change if a function behind it is replaced."""
    identities = {}
    for name in names:
        root, *attributes = name.split(".")
        with contextlib.suppress(Exception):
            thing = shell.user_ns[root] if root in shell.user_ns else getattr(builtins, root)
            planted = _planted_in(thing, shell)
            for attribute in attributes:
                if not isinstance(thing, ModuleType | type):
                    break
                thing = getattr(thing, attribute)
                planted += _planted_in(thing, shell)
            if _is_from_a_file_of_theirs(thing, shell, given_files):
                identities[name] = "the student's"
            else:
                identities[name] = ascii([_identity(thing, name.rpartition(".")[2], shell), planted])
    return identities


def _is_from_a_file_of_theirs(thing: Any, shell: Shell, given_files: Sequence[str]) -> bool:
    """Such as a module that is the answer. Its code is bound to differ from the master's."""
    file = getattr(getattr(thing, "__code__", None), "co_filename", "")
    return file.startswith(f"{shell.folder}/") and file.removeprefix(f"{shell.folder}/") not in given_files


def _identity(thing: Any, name: str, shell: Shell) -> str:
    if isinstance(thing, ModuleType):
        return "module"
    if type(thing) in (int, float):
        return ascii(thing)
    code = getattr(thing, "__code__", None)
    if code and (code.co_filename in shell.course_cells or shell.is_students(code.co_filename)):
        return f"code {zlib.crc32(code.co_code)}"
    # By name alone, since `from numpy import *` honestly replaces `abs` and `sum`.
    if thing is vars(np).get(name) and hasattr(builtins, name):
        return name
    return str(getattr(thing, "__name__", type(thing).__name__))


def _planted_in(holder: Any, shell: Shell) -> list[str]:
    """The student's functions among those of a library's module or class."""
    if not isinstance(holder, ModuleType | type) or shell.is_students(_file_of(holder)):
        return []
    functions = [part for part in vars(holder).values() if type(part) is FunctionType]
    return [function.__name__ for function in functions if shell.is_students(function.__code__.co_filename)]


def _file_of(holder: ModuleType | type) -> str:
    return str(vars(holder).get("__file__"))


def _parts(value: Any, depth: int = 0) -> Iterator[Any]:
    yield value
    inside: Any = ()
    if type(value) in _CONTAINERS:
        inside = value
    elif type(value) is dict:
        inside = value.values()
    elif type(value) is np.ndarray and value.dtype == object:
        inside = value.flat
    for part in itertools.islice(inside, _MOST_PARTS if depth < 3 else 0):
        if type(part) not in _PLAIN:
            yield from _parts(part, depth + 1)
