"""Calls that are shorter or rounder than a given one. Pure."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from autograder.diagnosis.calls import Call
from autograder.diagnosis.conditions import Axis, Conditions, sums_to_one

_MOST_TRIES = 150


def simplest(call: Call, conditions: Conditions, is_wanted: Callable[[Call], bool]) -> Call:
    """Greedy: each step keeps the first simpler call that meets the conditions and is still wanted."""
    tries = 0

    def accepts(candidate: Call) -> bool:
        nonlocal tries
        if tries >= _MOST_TRIES or not conditions.are_met_by(candidate):
            return False
        tries += 1
        return is_wanted(candidate)

    for _ in range(2):
        for axes in conditions.dimensions(call):
            call = _shortened(call, axes, accepts)
        for name in call.tables:
            call = next(filter(accepts, _rounder(call, name)), call)
    return call


def keeping(call: Call, axes: Sequence[Axis], positions: np.ndarray) -> Call:
    tables = dict(call.tables)
    for name, axis in axes:
        tables[name] = tables[name].take(positions, axis)
    return with_values(call, tables)


def with_values(call: Call, tables: dict[str, np.ndarray], digits: int = 3) -> Call:
    """Rows that summed to 1 do so again."""
    for name, table in tables.items():
        if sums_to_one(call.tables[name]) and not sums_to_one(table) and table.sum(axis=-1).all():
            tables = tables | {name: _normalised(table, digits)}
    return call.having(tables)


def rounded(table: np.ndarray, digits: int, decimals: int | None = None) -> np.ndarray:
    """To significant digits, but no fewer than `decimals`. A number just under 1 keeps its distance from 1."""

    def one(number: float) -> float:
        if 0.9 < number < 1:
            return float(f"{1 - one(1 - number):.15g}")
        short = float(f"{number:.{digits}g}")
        if decimals is not None and abs(round(number, decimals) - number) < abs(short - number):
            return round(number, decimals)
        return short

    if table.dtype.kind != "f":
        return table
    return np.reshape([one(number) for number in table.ravel().tolist()], table.shape)


def _shortened(call: Call, axes: Sequence[Axis], accepts: Callable[[Call], bool]) -> Call:
    """Cuts out halves, then quarters, and so on down to single rows."""
    name, axis = axes[0]
    stretch = call.tables[name].shape[axis]
    while stretch > 1:
        stretch, start = (stretch + 1) // 2, 0
        while start < (length := call.tables[name].shape[axis]):
            kept = np.r_[:start, min(start + stretch, length) : length].astype(int)
            if kept.size and accepts(shorter := keeping(call, axes, kept)):
                call = shorter
            else:
                start += stretch
    return call


def _rounder(call: Call, name: str) -> Iterator[Call]:
    """The roundest comes first."""
    table = call.tables[name]
    if table.dtype.kind == "f":
        choices = [(np.round(table) + 0.0, 1), (rounded(table, 1), 1), (rounded(table, 2), 2)]
    elif table.dtype.kind in "iu":
        choices = [
            (np.sign(table) * (np.abs(table) % 10), 1),
            (rounded(table * 1.0, 1).astype(table.dtype), 1),
        ]
    else:
        return
    for values, digits in choices:
        rounder = with_values(call, {name: np.asarray(values)}, digits)
        if len(rounder.text) < len(call.text):
            yield rounder


def _normalised(table: np.ndarray, digits: int) -> np.ndarray:
    shares = rounded(table / table.sum(axis=-1, keepdims=True), digits)
    is_largest = np.arange(shares.shape[-1]) == shares.argmax(axis=-1)[..., None]
    return np.where(is_largest, np.round(shares + 1 - shares.sum(axis=-1, keepdims=True), 12), shares)
