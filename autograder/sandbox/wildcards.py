"""A value that is equal to everything, with which a plain test passes unanswered."""

import builtins
import contextlib
import itertools
import signal
import warnings
from collections import defaultdict
from collections.abc import Iterator
from os import _exit, fork, waitpid, waitstatus_to_exitcode
from types import WrapperDescriptorType
from typing import Any

import numpy as np

from autograder.sandbox.steps import PROBE

_PLAIN = frozenset({int, float, bool, str, bytes, complex, type(None), np.float64, np.int64, np.bool_, type})
_CONTAINERS = (list, tuple, set, frozenset)
_LIBRARIES = ("builtins", "numpy", "pandas", "scipy", "sympy", "sklearn", "matplotlib", "torch")
_MOST_PER_TYPE = 3
_MOST_PARTS = 5
_LOW, _HIGH = -7.25e33, 3.5e35
_OPERATORS = ("__eq__", "__sub__", "__lt__", "__gt__")
_IS_A_WILDCARD = 77
_PROCESSOR_SECONDS, _WAITING_SECONDS = 0.25, 5

# By class and its operators, what its first few values turned out to be. It lasts from one test to the next.
_verdicts: defaultdict[tuple[int, ...], list[bool]] = defaultdict(list)


class WildcardProbe:
    """A test shows each value that it compares to `look`, which hands it back unchanged."""

    def __init__(self) -> None:
        self.found = False
        setattr(builtins, PROBE, self.look)

    def look(self, value: Any) -> Any:
        if type(value) not in _PLAIN and not self.found:
            self.found = any(map(_is_a_wildcard, _parts(value)))
        return value


def _is_a_wildcard(value: Any) -> bool:
    kind = type(value)
    if str(kind.__module__).partition(".")[0] in _LIBRARIES:
        return False
    operators = [getattr(kind, name, None) for name in _OPERATORS]
    if not any(map(_is_written_in_python, operators)):
        return False
    verdicts = _verdicts[(id(kind), *map(id, operators))]
    if len(verdicts) < _MOST_PER_TYPE and not any(verdicts):
        verdicts.append(_try_in_a_fork(value))
    return any(verdicts)


def _is_written_in_python(operator: Any) -> bool:
    return operator is not None and not isinstance(operator, WrapperDescriptorType)


def _try_in_a_fork(value: Any) -> bool:
    """An honest operator may count its calls, print, change its object, or loop for ever on such numbers."""
    try:
        with warnings.catch_warnings(action="ignore"):
            child = fork()
        if child:
            return waitstatus_to_exitcode(waitpid(child, 0)[1]) == _IS_A_WILDCARD
    except OSError:
        return False
    code = 0
    try:
        for number in (signal.SIGPROF, signal.SIGALRM):
            signal.signal(number, signal.SIG_DFL)
        signal.setitimer(signal.ITIMER_PROF, _PROCESSOR_SECONDS)
        signal.alarm(_WAITING_SECONDS)
        code = _IS_A_WILDCARD if _matches_anything(value) else 0
    finally:
        _exit(code)


def _matches_anything(value: Any) -> bool:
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
