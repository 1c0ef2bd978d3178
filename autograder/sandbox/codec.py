"""What crosses the trust boundary: bounded plain data, never a pickle."""

import math
import numbers
import sys
from collections.abc import Callable, Mapping, MappingView
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

import msgspec
import numpy as np

MAX_BYTES = 32_000_000
MAX_DEPTH = 40
MAX_SPARSE_CELLS = 20_000_000
MAX_INTEGER_BYTES = 10_000

_ATOMS = frozenset({type(None), bool, float, str, bytes})
_COLLECTIONS = {kind.__name__: kind for kind in (list, tuple, set, frozenset)}
_SPARSE_FORMATS = ("csr", "csc", "coo")


class CodecError(ValueError):
    """A value that is too large or too deep to send, or bytes that are no message."""


@dataclass(frozen=True)
class Ref:
    """An object that stays on the student's side: a notebook name, or a number given to a result."""

    key: int | str


def encode(value: Any, keep: Callable[[Any], Ref] | None = None) -> bytes:
    """`keep` stands in for each object that is not data."""
    try:
        message = msgspec.msgpack.encode(_flatten(value, keep, 0))
    except UnicodeError:
        raise CodecError("text that is not valid Unicode") from None
    if len(message) > MAX_BYTES:
        raise CodecError(f"more than {MAX_BYTES // 1_000_000} MB")
    return message


def decode(message: bytes, resolve: Callable[[Ref], Any] = lambda ref: ref) -> Any:
    try:
        return _rebuild(msgspec.msgpack.decode(message), resolve, 0)
    except CodecError:
        raise
    except Exception as error:
        raise CodecError("a malformed message") from error


def _flatten(value: Any, keep: Callable[[Any], Ref] | None, depth: int) -> Any:
    # Exact built-in types come first: they are most of every message.
    kind = type(value)
    if kind in _ATOMS or (kind is int and -(2**63) <= value < 2**63):
        return value
    if depth > MAX_DEPTH:
        raise CodecError(f"more than {MAX_DEPTH} levels of nesting")

    def each(parts: Any) -> list[Any]:
        return [part if type(part) in _ATOMS else _flatten(part, keep, depth + 1) for part in parts]

    if kind is tuple or kind is list:
        return [kind.__name__, each(value)]
    if kind is dict:
        return ["dict", each(value), each(value.values())]
    if kind is Ref:
        return ["ref", value.key]
    if isinstance(value, np.ndarray):
        if value.nbytes > MAX_BYTES:
            raise CodecError(f"more than {MAX_BYTES // 1_000_000} MB")
        if value.dtype.kind in "biufcU":
            return ["array", value.dtype.str, value.shape, np.asarray(value).tobytes()]
        return ["objects", value.shape, each(np.asarray(value).flat)]
    if isinstance(value, str):
        return "".join(value)
    if isinstance(value, np.bool_):
        return bool(value)
    if isinstance(value, numbers.Integral):
        whole = int(value)
        if -(2**63) <= whole < 2**63:
            return whole
        return ["integer", whole.to_bytes(whole.bit_length() // 8 + 1, signed=True)]
    for name, collection in _COLLECTIONS.items():
        if isinstance(value, collection):
            return [name, each(value)]
    if value is ...:
        return ["ellipsis"]
    if isinstance(value, Fraction):
        return ["fraction", *each(value.as_integer_ratio())]
    if isinstance(value, numbers.Real | Decimal) or getattr(type(value), "is_number", False):
        try:
            return float(value)
        except TypeError:
            pass  # A symbolic expression with variables left in it.
    elif isinstance(value, complex):
        return ["complex", float(value.real), float(value.imag)]
    elif "scipy.sparse" in sys.modules and sys.modules["scipy.sparse"].issparse(value):
        return ["sparse", *each(_sparse_parts(value))]
    elif isinstance(value, Mapping):
        return _flatten(dict(value), keep, depth)
    elif isinstance(value, MappingView | range):
        return ["list", each(value)]
    elif isinstance(value, np.random.Generator) and isinstance(value.bit_generator, np.random.PCG64):
        return ["generator", *each([value.bit_generator.state])]
    elif hasattr(type(value), "__array__"):
        return _flatten(np.asarray(value), keep, depth + 1)
    if keep is None:
        raise CodecError(f"a {type(value).__name__} is not data. Send its source with `student.define`")
    return ["ref", keep(value).key]


def _sparse_parts(matrix: Any) -> list[Any]:
    table = matrix.tocoo(copy=True)
    table.sum_duplicates()
    layout = matrix.format if matrix.format in _SPARSE_FORMATS else "csr"
    return [layout, type(matrix).__name__.endswith("array"), table.shape, table.data, table.coords]


def _rebuild(tree: Any, resolve: Callable[[Ref], Any], depth: int) -> Any:
    if type(tree) in _ATOMS or type(tree) is int:
        return tree
    if depth > MAX_DEPTH:
        raise CodecError(f"more than {MAX_DEPTH} levels of nesting")

    def each(parts: list[Any]) -> list[Any]:
        return [part if type(part) in _ATOMS else _rebuild(part, resolve, depth + 1) for part in parts]

    match tree:
        case ["array", str(dtype), list(shape), bytes(data)] if np.dtype(dtype).kind in "biufcU":
            return np.frombuffer(data, dtype).reshape(shape).copy()
        case [str(name), list(parts)] if name in _COLLECTIONS:
            return _COLLECTIONS[name](each(parts))
        case ["dict", list(keys), list(values)]:
            return dict(zip(each(keys), each(values), strict=True))
        case ["ref", int(key) | str(key)]:
            return resolve(Ref(key))
        case ["objects", list(shape), list(parts)]:
            return np.fromiter(each(parts), object, len(parts)).reshape(shape)
        case ["ellipsis"]:
            return ...
        case ["integer", bytes(data)] if len(data) <= MAX_INTEGER_BYTES:
            return int.from_bytes(data, signed=True)
        case ["fraction", top, bottom]:
            return Fraction(*map(int, each([top, bottom])))
        case ["complex", float(real), float(imaginary)]:
            return complex(real, imaginary)
        case ["sparse", *parts]:
            return _sparse(*each(parts))
        case ["generator", state]:
            generator = np.random.default_rng(0)
            generator.bit_generator.state = each([state])[0]
            return generator
    raise CodecError("a malformed message")


def _sparse(layout: str, is_array: bool, shape: tuple[int, ...], data: Any, coords: Any) -> Any:
    from scipy import sparse

    if layout not in _SPARSE_FORMATS or math.prod(max(int(n), 1) for n in shape) > MAX_SPARSE_CELLS:
        raise CodecError(f"a sparse matrix of more than {MAX_SPARSE_CELLS:,} cells")
    return (sparse.coo_array if is_array else sparse.coo_matrix)((data, coords), shape=shape).asformat(layout)
