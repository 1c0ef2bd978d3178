"""NumPy's arrays and generators, and SciPy's sparse matrices."""

import math
import sys
from typing import Any

import numpy as np

from autograder.common.values.bounds import Budget, CodecError, check_size

MAX_SPARSE_CELLS = 20_000_000

# The kinds of dtype whose bytes are all there is to a value.
RAW_KINDS = "biufcSUmM"
_SPARSE_FORMATS = ("csr", "csc", "coo", "bsr", "dia", "dok", "lil")
_CELLS_FOR_A_SPARSE_MATRIX = 500
_CELLS_FOR_A_PYTHON_OBJECT = 20


def parts(value: Any) -> tuple[Any, ...] | None:
    kind = type(value)
    if kind is np.ndarray:
        return _array_parts(value)
    if kind is np.matrix:
        return "matrix", np.asarray(value)
    if kind is np.recarray:
        return "recarray", np.asarray(value)
    if kind in (np.datetime64, np.timedelta64, np.void, np.record):
        return "scalar", np.asarray(value)
    if is_masked(value) and kind is np.ma.MaskedArray:
        # A copy, since reading the fill value would otherwise set it.
        return "masked", np.asarray(value), np.ma.getmaskarray(value), np.asarray(value.copy().fill_value)
    if kind.__module__.startswith("scipy.sparse") and sys.modules["scipy.sparse"].issparse(value):
        table = value.tocoo(copy=True)
        table.sum_duplicates()
        return "sparse", value.format, kind.__name__.endswith("array"), table.shape, table.data, table.coords
    if kind.__module__.startswith("numpy.random") and kind is np.random.Generator:
        is_default = isinstance(value.bit_generator, np.random.PCG64)
        return ("generator", value.bit_generator.state) if is_default else None
    return None


def build(pieces: list[Any], budget: Budget) -> Any:
    match pieces:
        case ["objects", tuple(shape), list(cells)]:
            budget.spend(_cells(shape))
            return np.fromiter(cells, object, len(cells)).reshape(shape)
        case ["strings", np.ndarray() as cells] if all(type(cell) is str for cell in cells.flat):
            return cells.astype(np.dtypes.StringDType())
        case ["records", tuple(shape), dict(fields)]:
            budget.spend(_cells(shape))
            return _records(shape, fields)
        case ["matrix", np.ndarray() as array]:
            return array.view(np.matrix)
        case ["recarray", np.ndarray() as array]:
            return array.view(np.recarray)
        case ["scalar", np.ndarray(ndim=0) as array]:
            return array[()]
        case ["masked", np.ndarray() as data, np.ndarray() as mask, np.ndarray(ndim=0) as fill]:
            fill_value: Any = fill[()]
            return np.ma.array(data, mask=mask, fill_value=fill_value)
        case ["sparse", str(layout), bool(is_array), tuple(shape), np.ndarray() as data, tuple(coords)]:
            return _sparse(layout, is_array, shape, data, coords, budget)
        case ["generator", dict(state)]:
            generator = np.random.default_rng(0)
            generator.bit_generator.state = state
            return generator
    raise CodecError("a malformed message")


def from_bytes(data: bytes, dtype: np.dtype, shape: list[int], budget: Budget) -> np.ndarray:
    if dtype.kind not in RAW_KINDS:
        raise CodecError("a malformed message")
    if dtype.kind == "U" and (np.frombuffer(data, f"{dtype.str[0]}u4") > sys.maxunicode).any():
        raise CodecError("text that is not valid Unicode")
    array = np.frombuffer(data, dtype).reshape(shape).copy()
    budget.spend(array.size or _cells(array.shape))
    return array


def is_masked(value: Any) -> bool:
    # NumPy imports `ma` on first use, and that takes longer than a check.
    return "numpy.ma" in sys.modules and isinstance(value, np.ma.MaskedArray)


def _array_parts(array: np.ndarray) -> tuple[Any, ...] | None:
    check_size(array.nbytes)
    if array.dtype.kind == "O":
        return "objects", array.shape, list(array.flat)
    if array.dtype.names:
        return "records", array.shape, {name: array[name] for name in array.dtype.names}
    if array.dtype == np.dtypes.StringDType():
        return "strings", array.astype(object)
    return None


def _cells(shape: tuple[int, ...]) -> int:
    """An empty axis counts as 1: a table of no columns still has rows to walk through."""
    if len(shape) > 64 or not all(type(length) is int and length >= 0 for length in shape):
        raise CodecError("a malformed message")
    return math.prod(max(length, 1) for length in shape)


def _records(shape: tuple[int, ...], fields: dict[str, np.ndarray]) -> np.ndarray:
    if not all(type(field) is np.ndarray and field.shape[: len(shape)] == shape for field in fields.values()):
        raise CodecError("a malformed message")
    records = np.zeros(
        shape, [(name, field.dtype, field.shape[len(shape) :]) for name, field in fields.items()]
    )
    for name, field in fields.items():
        records[name] = field
    return records


def _sparse(
    layout: str, is_array: bool, shape: tuple[int, ...], data: np.ndarray, coords: Any, budget: Budget
) -> Any:
    from scipy import sparse

    if layout not in _SPARSE_FORMATS or _cells(shape) > MAX_SPARSE_CELLS:
        raise CodecError(f"a sparse matrix of more than {MAX_SPARSE_CELLS:,} cells")
    budget.spend(_CELLS_FOR_A_SPARSE_MATRIX + sum(shape))
    if layout in ("dok", "lil"):
        budget.spend(_CELLS_FOR_A_PYTHON_OBJECT * (shape[0] + data.size))
    table = (sparse.coo_array if is_array else sparse.coo_matrix)((data, coords), shape=shape)
    if layout == "dia":
        diagonals = np.unique(table.col - table.row)
        budget.spend(len(diagonals) * shape[1])
    return table.asformat(layout)
