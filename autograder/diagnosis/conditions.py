"""The conditions of a task, as far as its checks show them: what is true of every call that they make. Pure."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import permutations

import numpy as np

from autograder.diagnosis.calls import Call

# A table's name and the number of one of its axes.
Axis = tuple[str, int]
Test = Callable[..., object]

# Beyond this, the tables are the entries of a long list, and relations between them mean nothing.
_MOST_TABLES_RELATED = 12


def sums_to_one(table: np.ndarray) -> bool:
    return table.dtype.kind == "f" and table.ndim > 0 and bool(np.allclose(table.sum(axis=-1), 1, 0, 1e-9))


def _is_symmetric(table: np.ndarray) -> bool:
    is_square = table.ndim >= 2 and table.shape[-1] == table.shape[-2]
    return is_square and bool(np.allclose(table, table.swapaxes(-1, -2)))


def _fewest_of_a_kind(table: np.ndarray) -> int:
    return int(np.unique(table, return_counts=True)[1].min()) if table.size else 0


def _is_at_most(table: np.ndarray, limits: np.ndarray) -> bool:
    """Entry by entry, or each row against its own limit."""
    if not (_has_numbers(table) and _has_numbers(limits)) or table.shape[: limits.ndim] != limits.shape:
        return False
    return bool((table.T <= limits.T).all())


_OF_NUMBERS: list[Test] = [
    lambda table: (table > 0).all(),
    lambda table: (table >= 0).all(),
    lambda table: (table >= 2).all(),
    lambda table: (table < 1).all(),
    lambda table: (table <= 1).all(),
    lambda table: (table <= 0).all(),
    lambda table: table.any(),
    lambda table: table.ndim == 2 and table.any(axis=1).all(),
    lambda table: table.ndim == 2 and np.isfinite(table).any(axis=1).all(),
    lambda table: table.ndim == 2 and len(table) > 0 and (table != table[0]).any(axis=0).all(),
    lambda table: table.ndim > 0 and np.isfinite(table[:1]).all(),
    lambda table: table.ndim > 0 and np.isfinite(table[-1:]).all(),
    sums_to_one,
    _is_symmetric,
    lambda table: _is_symmetric(table) and (np.linalg.eigvalsh(table.astype(float)) > 1e-9).all(),
]
_OF_ANY_TABLE: list[Test] = [
    lambda table: table.size > 0,
    lambda table: _has_numbers(table) or (table != "").all(),
    lambda table: table.ndim > 0 and table.shape[0] >= 2,
    lambda table: table.ndim > 1 and table.shape[1] >= 2,
    lambda table: table.ndim == 1 and (table[:-1] <= table[1:]).all(),
    lambda table: table.ndim == 1 and len(np.unique(table)) == len(table),
    lambda table: len(np.unique(table)) >= 2,
    lambda table: table.ndim == 1 and _fewest_of_a_kind(table) >= 2,
]
_OF_TWO_TABLES: list[Test] = [
    _is_at_most,
    lambda table, other: _has_numbers(table) == _has_numbers(other) and np.isin(table, other).all(),
    lambda table, other: table.dtype.kind in "iu" and other.ndim > 0 and (table < len(other)).all(),
    lambda table, other: table.dtype.kind in "iu" and other.ndim > 0 and (table <= len(other)).all(),
]


class Conditions:
    def __init__(self, samples: Sequence[Call]) -> None:
        self._samples = samples
        self._met: dict[str, bool] = {}
        names = sorted({name for sample in samples for name in sample.tables})
        proposed: list[tuple[Test, tuple[str, ...]]] = []
        for name in names:
            tables = [sample.tables[name] for sample in samples if name in sample.tables]
            proposed += [(test, (name,)) for test in _OF_ANY_TABLE]
            if all(map(_has_numbers, tables)):
                proposed += [(test, (name,)) for test in _OF_NUMBERS]
        pairs = permutations(names[:_MOST_TABLES_RELATED], 2)
        proposed += [(test, pair) for pair in pairs for test in _OF_TWO_TABLES]
        self._always = [fact for fact in proposed if all(_holds(*fact, sample) for sample in samples)]
        # A length that never varies, such as that of a pair, may be part of the task.
        self._fixed = {axis for axis, lengths in self._lengths.items() if set(lengths) - {None} == {2}}

    def are_met_by(self, call: Call) -> bool:
        if call.text not in self._met:
            self._met[call.text] = all(_holds(test, names, call) for test, names in self._always)
        return self._met[call.text]

    def dimensions(self, call: Call) -> list[list[Axis]]:
        """The axes that can be shortened, grouped by those that always have one length. Longest first."""
        groups = defaultdict(list)
        for (name, number), lengths in self._lengths.items():
            is_present = name in call.tables and number < call.tables[name].ndim
            if is_present and (name, number) not in self._fixed:
                groups[lengths, call.tables[name].shape[number]].append((name, number))
        return [groups[key] for key in sorted(groups, key=lambda key: -key[1])]

    @cached_property
    def _lengths(self) -> dict[Axis, tuple[int | None, ...]]:
        shapes = [
            {(name, axis): length for name, table in tables for axis, length in enumerate(table.shape)}
            for tables in (sample.tables.items() for sample in self._samples)
        ]
        axes = sorted({axis for shape in shapes for axis in shape})
        return {axis: tuple(shape.get(axis) for shape in shapes) for axis in axes}


def _holds(test: Test, names: tuple[str, ...], call: Call) -> bool:
    if not all(name in call.tables for name in names):
        return True
    try:
        with np.errstate(all="ignore"):
            return bool(test(*(call.tables[name] for name in names)))
    except np.linalg.LinAlgError:
        return False


def _has_numbers(table: np.ndarray) -> bool:
    return table.dtype.kind != "U"
