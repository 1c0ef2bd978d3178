"""Calls one small step away from a public one, towards the edge cases that no disguise keeps. Pure."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from autograder.diagnosis.calls import Call
from autograder.diagnosis.conditions import Conditions
from autograder.diagnosis.simplify import keeping

_NUMBER = re.compile(r"(?<![\w.])\d+(?:\.\d+)?")
_SMALL_NUMBERS = [0, 1, 2, -1]


def numbers_stated(task: str, largest: float) -> list[float]:
    """Any of them may be a limit. One above all that the tests pass could take the master very long."""
    return [number for number in dict.fromkeys(map(float, _NUMBER.findall(task))) if number <= largest]


def calls_near(call: Call, conditions: Conditions, stated: Sequence[float]) -> Iterator[Call]:
    for axes in conditions.dimensions(call):
        name, axis = axes[0]
        for positions in _rearranged(call.tables[name].shape[axis]):
            yield keeping(call, axes, np.array(positions, int))
    for name, table in call.tables.items():
        yield from (call.having({name: np.asarray(other)}) for other in _others(table, stated))


def _others(table: np.ndarray, stated: Sequence[float]) -> list[object]:
    if table.dtype.kind == "U" and table.ndim == 0:
        text = table.item()
        if any(map(str.isdigit, text)):
            # It has a format, such as a date's, which the master may read more kindly than the task asks.
            return [""]
        return ["".join(text[at] for at in positions) for positions in _rearranged(len(text))]
    if table.dtype.kind not in "if":
        return []
    if table.ndim:
        # The last entry grows by 1.
        return [table + (np.arange(table.size) == table.size - 1).reshape(table.shape)]
    numbers = [*_SMALL_NUMBERS, *stated]
    return [table.dtype.type(number) for number in numbers if table.dtype.kind == "f" or number % 1 == 0]


def _rearranged(length: int) -> list[list[int]]:
    """None of the items, one, all but one, the last twice, backwards, and all twice."""
    every = list(range(length))
    return [[], every[:1], every[1:], every[:-1], every + every[-1:], every[::-1], every * 2]
