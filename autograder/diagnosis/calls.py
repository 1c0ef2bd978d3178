"""A call taken apart into tables of numbers and words, so that it can be altered and written out again."""

import datetime as dt
import math
import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from autograder.common.values.standins import is_table

# By its place among the arguments, such as "X" or "train/0". One number is a table with no axes.
Tables = Mapping[str, np.ndarray]

GENERATOR = "np.random.default_rng(0)"
_USUAL_TYPES = (np.dtype(float), np.dtype(int), np.dtype(bool))
# A date is kept as so many units from a start, so that it can be varied as any whole number is.
_TIMES: dict[type, tuple[Any, dt.timedelta]] = {
    dt.date: (dt.date(1970, 1, 1), dt.timedelta(days=1)),
    dt.datetime: (dt.datetime(1970, 1, 1), dt.timedelta(minutes=1)),
}


class Unwritable(ValueError):
    """An argument that a student could not type."""


@dataclass(frozen=True)
class Slot:
    table: str
    # One of `_TIMES`, if the table stands for that.
    kind: type | None = None

    def text(self, tables: Tables) -> str:
        cells = tables[self.table].tolist()
        if self.kind is None:
            return written(cells)
        start, unit = _TIMES[self.kind]
        cells = min(max(cells, (start.min - start) // unit), (start.max - start) // unit)
        return repr(start + cells * unit).replace("datetime.", "dt.", 1)


@dataclass(frozen=True, eq=False)
class Call:
    """`pieces` are its text, with a slot for each table."""

    function: str
    pieces: tuple[str | Slot, ...]
    tables: Tables

    @cached_property
    def text(self) -> str:
        text = "".join(p.text(self.tables) if isinstance(p, Slot) else p for p in self.pieces)
        return f"import datetime as dt\n{text}" if self.dates else text

    @property
    def dates(self) -> list[int]:
        return [self.tables[p.table].item() for p in self.pieces if isinstance(p, Slot) and p.kind]

    @property
    def outline(self) -> str:
        """Its text without the tables, which is quicker to parse."""
        return "".join("0" if isinstance(piece, Slot) else piece for piece in self.pieces)

    @property
    def size(self) -> int:
        return sum(table.size for table in self.tables.values())

    def having(self, tables: Tables) -> Self:
        return replace(self, tables={**self.tables, **tables})


def take_apart(function: str, arguments: Iterable[tuple[str, Any, bool]], spare: Mapping[str, str]) -> Call:
    """Each argument is (parameter, value, whether it is named). `spare` has code for those that are no data."""
    pieces: list[str | Slot] = [f"{function}("]
    tables: dict[str, np.ndarray] = {}
    for parameter, value, is_named in arguments:
        if len(pieces) > 1:
            pieces.append(", ")
        if is_named:
            pieces.append(f"{parameter}=")
        try:
            pieces += _pieces(value, parameter, tables)
        except Unwritable:
            if parameter not in spare:
                raise
            pieces.append(spare[parameter])
    return Call(function, (*pieces, ")"), tables)


def written(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(written, value))}]"
    if isinstance(value, float) and not math.isfinite(value):
        return f"float('{value}')"
    return repr(value)


def numbers_in(value: Any) -> Iterator[float]:
    if isinstance(value, np.ndarray):
        value = value.ravel().tolist()
    if isinstance(value, list | tuple | dict):
        for part in value.values() if isinstance(value, dict) else value:
            yield from numbers_in(part)
    elif isinstance(value, float) or (isinstance(value, int) and abs(value) < sys.float_info.max):
        yield float(value)


def _pieces(value: Any, place: str, tables: dict[str, np.ndarray]) -> list[str | Slot]:
    def table(cells: Any, before: str = "", after: str = "") -> list[str | Slot]:
        tables[place] = _plain(cells)
        return [before, Slot(place), after]

    def each(before: str, parts: Iterable[list[str | Slot]], after: str) -> list[str | Slot]:
        return [before, *[piece for part in parts for piece in (", ", *part)][1:], after]

    def inner(key: Any, part: Any) -> list[str | Slot]:
        return _pieces(part, f"{place}/{key}", tables)

    if value is None:
        return ["None"]
    if isinstance(value, np.random.Generator):
        return [GENERATOR]
    if isinstance(value, bool | int | float | str) or _is_a_plain_list(value):
        return table(value)
    if type(value) is complex:
        return each("complex(", [inner("real", value.real), inner("imag", value.imag)], ")")
    if type(value) in _TIMES and not getattr(value, "tzinfo", None):
        start, unit = _TIMES[type(value)]
        tables[place] = np.array((value - start) // unit)
        return [Slot(place, type(value))]
    if type(value) in (set, frozenset):
        items = sorted(value, key=None if _is_a_plain_list(list(value)) else repr)
        return [f"{type(value).__name__}(", *_pieces(items, place, tables), ")"]
    if type(value) is np.ndarray:
        is_usual = value.dtype.kind in "UO" or (value.dtype in _USUAL_TYPES and value.size)
        return table(value, "np.array(", ")" if is_usual else f", dtype=np.{value.dtype.name})")
    if type(value).__module__.startswith("scipy.sparse"):
        return table(value.toarray(), f"sparse.{type(value).__name__}(", ")")
    if is_table(value) and value.ndim == 1:
        return table(value.tolist(), "pd.Series(", ")")
    if is_table(value):
        return ["pd.DataFrame(", *_pieces(value.to_dict("list"), place, tables), ")"]
    if type(value) is dict:
        entries = (
            [*inner(f"{number}/key", key), ": ", *inner(number, part)]
            for number, (key, part) in enumerate(value.items())
        )
        return each("{", entries, "}")
    if type(value) is list:
        return each("[", (inner(*item) for item in enumerate(value)), "]")
    if type(value) is tuple:
        return each("(", (inner(*item) for item in enumerate(value)), ",)" if len(value) == 1 else ")")
    raise Unwritable(place)


def _is_a_plain_list(value: Any) -> bool:
    """Numbers alone or words alone, in rows of equal length."""
    if type(value) is not list:
        return False
    if all(type(part) is list for part in value) and value:
        try:
            return all(map(_is_a_plain_list, value)) and np.array(value).size > 0
        except ValueError:
            return False
    kinds = {type(part) for part in value}
    return kinds <= {int, float} or kinds in ({str}, {bool})


def _plain(cells: Any) -> np.ndarray:
    table = np.array(cells)
    if table.dtype.kind == "O" and all(isinstance(cell, str) for cell in table.flat):
        table = table.astype(str)
    if table.dtype.kind not in "biufU":
        raise Unwritable(str(table.dtype))
    return table.astype(float) if table.dtype.kind == "f" else table
