"""How a variable that a plain test checks differs from the master's. Pure."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from autograder.checks.typed.failures import WrongNumbers
from autograder.common.compare import difference
from autograder.common.contrast import as_numbers, have_same_labels, paired_parts
from autograder.common.relations import differing
from autograder.diagnosis.numbers import how_numbers_are_off

# The test's own is not known. A small gap is mentioned only if no variable has a plain one.
_RELATIVE_TOLERANCES = (1e-2, 1e-7)
_NEGLIGIBLE = 1e-12
_MOST_SENTENCES = 6
# `how_numbers_are_off` looks at each entry in turn.
_MOST_ENTRIES = 2000


def how_variables_are_off(values: Mapping[str, tuple[Any, Any]]) -> list[str]:
    """By name, the student's value and the master's. The sentences quote neither, but could lead to the key."""
    for rtol in _RELATIVE_TOLERANCES:
        found = [way for name, pair in values.items() for way in _ways(name, *pair, rtol)]
        if found:
            return found[:_MOST_SENTENCES]
    return []


def _ways(name: str, got: Any, right: Any, rtol: float) -> list[str]:
    plain = difference(got, right, rtol, _NEGLIGIBLE)
    if plain is None:
        return []
    if parts := paired_parts(got, right):
        return [way for key, pair in parts.items() for way in _ways(f"{name}[{key!r}]", *pair, rtol)]
    if have_same_labels(got, right):
        got, right = got.to_numpy(), right.to_numpy()
    sentences = []
    if isinstance(right, str | bool | np.bool_):
        sentences = ["It is another answer."]
    elif (tables := as_numbers(got, right)) and tables[0].shape == tables[1].shape:
        with np.errstate(all="ignore"):
            wrong = np.asarray(differing(*tables, rtol, _NEGLIGIBLE))
        if wrong.size <= _MOST_ENTRIES:
            sentences = how_numbers_are_off(WrongNumbers(*tables, wrong))
    words = " ".join(sentences) or f"It {'is None' if got is None else plain}."
    return [f"`{name}`, compared with the model answer: {words}"]
