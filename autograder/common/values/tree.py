"""A value as a tree of lists, numbers, text and bytes, and back. It comes back as the type that it was.

There is one exception: NumPy's numbers and strings come back as Python's.
"""

import copy
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from types import ModuleType
from typing import Any

import numpy as np

from autograder.common.values import arrays, standard
from autograder.common.values.bounds import Budget, CodecError, Inexact, check_depth, check_size
from autograder.common.values.standins import StandIn, content_of, is_table, stand_in

_ATOMS = frozenset({type(None), bool, float, str, bytes})
_COLLECTIONS = {kind.__name__: kind for kind in (list, tuple, set, frozenset)}
_SCALARS = {"b": bool, "i": int, "u": int, "f": float, "c": complex, "U": str, "S": bytes}
_CONTENTS = frozenset({str, bytes, int, float, complex, dict, np.ndarray, *_COLLECTIONS.values()})


@dataclass(frozen=True)
class Ref:
    """An object that stays on the student's side: a notebook name, or a number given to a result."""

    key: int | str


Keep = Callable[[Any], Ref]
Resolve = Callable[[Ref], Any]


def flatten(value: Any, keep: Keep | None, depth: int = 0) -> Any:
    """`keep` is asked for a reference to each object that is not data, and refuses with a TypeError."""
    # Exact built-in types and plain arrays come first: they are most of every message.
    kind = type(value)
    if kind in _ATOMS or (kind is int and -(2**63) <= value < 2**63):
        return value
    check_depth(depth)

    def each(parts: Iterable[Any]) -> list[Any]:
        return [part if type(part) in _ATOMS else flatten(part, keep, depth + 1) for part in parts]

    if kind is np.ndarray and value.dtype.kind in arrays.RAW_KINDS:
        check_size(value.nbytes)
        return ["array", value.dtype.str, value.shape, value.tobytes()]
    if kind in (tuple, list, set, frozenset):
        return [kind.__name__, each(value)]
    if kind is dict:
        return ["dict", each(value), each(value.values())]
    if kind is Ref:
        return ["ref", value.key]
    if isinstance(value, np.generic) and value.dtype.kind in _SCALARS:
        return flatten(_SCALARS[value.dtype.kind](value), keep, depth)
    if isinstance(value, StandIn):
        (content,) = each([content_of(value)])
        return content if value._key is None else ["returned", value._key, content]
    if found := _exact_parts(value):
        family, (tag, *parts) = found
        return [family, [tag, *each(parts)]]
    content = content_of(value)
    if keep is None and content is None:
        raise CodecError(f"a {kind.__name__} is not data. Send its source with `student.define`")
    if keep is None:
        return each([content])[0]
    if content is None:
        return ["ref", keep(value).key]
    try:
        key = keep(value).key
    except TypeError:
        raise TypeError(
            f"this {kind.__name__} cannot arrive as itself: its class, or a dtype, time zone or default in it, is "
            f"not plain data. Pass a plain {type(content).__name__}, or build it in a function that you send "
            "with `student.define`"
        ) from None
    return ["stand_in", key, *each([content])]


def rebuild(tree: Any, resolve: Resolve, budget: Budget, depth: int = 0) -> Any:
    """The tree is not trusted. If it is malformed, this may raise anything."""
    if type(tree) in _ATOMS or type(tree) is int:
        return tree
    check_depth(depth)

    def each(parts: list[Any]) -> list[Any]:
        return [part if type(part) in _ATOMS else rebuild(part, resolve, budget, depth + 1) for part in parts]

    match tree:
        case ["array", str(dtype), [*shape], bytes(data)]:
            return arrays.from_bytes(data, np.dtype(dtype), shape, budget)
        case [str(name), list(parts)] if name in _COLLECTIONS:
            return _COLLECTIONS[name](each(parts))
        case ["numpy", list(parts)]:
            return arrays.build(each(parts), budget)
        case ["dict", list(keys), list(values)]:
            return dict(zip(each(keys), each(values), strict=True))
        case ["ref", int(key) | str(key)]:
            return resolve(Ref(key))
        case ["standard", list(parts)]:
            return standard.build(each(parts), budget)
        case ["pandas", list(parts)]:
            return _tables().build(each(parts), budget)
        case ["stand_in", int(key) | str(key), part]:
            (content,) = each([part])
            if type(content) in _CONTENTS or is_table(content):
                return stand_in(content, key, resolve(Ref(key)))
        case ["returned", int(key) | str(key), part]:
            return _original_or(each([part])[0], Ref(key), resolve)
    raise CodecError("a malformed message")


def as_received(value: Any) -> Any:
    """The value as a hidden check would get it, so that a visible check can judge the same thing."""
    kept: list[Any] = []

    def keep(thing: Any) -> Ref:
        kept.append(thing)
        return Ref(len(kept) - 1)

    return rebuild(flatten(value, keep), lambda ref: _Attributes(kept[int(ref.key)]), Budget())


class _Attributes:
    """Like a handle, it has an object's attributes and none of its operators."""

    def __init__(self, thing: Any) -> None:
        self._thing = thing

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._thing, name)


def _tables() -> ModuleType:
    from autograder.common.values import tables

    return tables


def _exact_parts(value: Any) -> tuple[str, tuple[Any, ...]] | None:
    """The family that can send this value as itself, and its parts."""
    try:
        if parts := arrays.parts(value):
            return "numpy", parts
        if parts := standard.parts(value):
            return "standard", parts
        if _is_from_pandas(value) and (parts := _tables().parts(value)):
            return "pandas", parts
    except Inexact:
        pass
    return None


def _is_from_pandas(value: Any) -> bool:
    return "pandas" in sys.modules and str(type(value).__module__).partition(".")[0] == "pandas"


def _original_or(content: Any, ref: Ref, resolve: Resolve) -> Any:
    """In the process that holds its original, an unchanged stand-in becomes a copy of that. Otherwise, its content."""
    try:
        original = resolve(ref)
    except LookupError:
        return content
    original_content = content_of(original)
    if original_content is None or _fingerprint(original_content) != _fingerprint(content):
        return content
    try:
        # A copy, as every argument is, so that one call cannot affect the next.
        return copy.deepcopy(original)
    except Exception:
        return original


def _fingerprint(content: Any) -> str:
    # As text, in which NaN equals NaN.
    return repr(flatten(content, lambda _: Ref(0)))
