"""How a variable, plot or model that a plain test checks differs from the master's. Pure."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from autograder.checks.typed.failures import WrongNumbers
from autograder.common.compare import difference
from autograder.common.contrast import as_numbers, have_same_labels, paired_parts
from autograder.common.relations import differing
from autograder.diagnosis.numbers import how_numbers_are_off
from autograder.diagnosis.oracle import is_data
from autograder.sandbox.outlines import Part

# The test's own is not known. A small gap is mentioned only if no variable has a plain one.
_RELATIVE_TOLERANCES = (1e-2, 1e-7)
_NEGLIGIBLE = 1e-12
_MOST_SENTENCES = 6
# `how_numbers_are_off` looks at each entry in turn.
_MOST_ENTRIES = 2000
_MAY_NOT_MATTER = "The tests may allow some of these differences, so hold each against the task."


def how_variables_are_off(values: Mapping[str, tuple[Any, Any]]) -> list[str]:
    """By name, the student's value and the master's. The sentences quote neither, but could lead to the key."""
    for rtol in _RELATIVE_TOLERANCES:
        found = [way for name, pair in values.items() for way in _ways(name, *pair, rtol)]
        if found:
            return found[:_MOST_SENTENCES]
    return []


def how_objects_are_off(outlines: Iterable[tuple[str, Mapping[str, Part], Mapping[str, Part]]]) -> list[str]:
    """Each is a name, the student's parts and the master's. The first that plainly differs is described."""
    incidental: list[str] = []
    for name, got, right in outlines:
        ways = {
            part.name: words for part in right.values() if (words := _of_a_part(got.get(part.name), part))
        }
        sentences = {part: f"In `{name}`, {part} {words}" for part, words in ways.items()}
        if plain := [sentence for part, sentence in sentences.items() if not right[part].is_incidental]:
            return [*plain[:_MOST_SENTENCES], _MAY_NOT_MATTER]
        incidental = incidental or list(sentences.values())
    return [*incidental[:_MOST_SENTENCES], _MAY_NOT_MATTER] if incidental else []


def _of_a_part(got: Part | None, right: Part) -> str:
    """Empty if they agree, or if the student's has only something more, such as a title."""
    if got is None or not is_data(right.value) or (isinstance(right.value, str) and not right.value):
        return ""
    if difference(got.value, right.value, _RELATIVE_TOLERANCES[0], _NEGLIGIBLE) is None:
        return ""
    if isinstance(got.value, str) and not got.value:
        return "is missing."
    if tables := as_numbers(got.value, right.value):
        yours, masters = tables
        if yours.shape != masters.shape:
            return f"has {'more' if yours.size > masters.size else 'fewer'} entries than in the model answer."
        if yours.ndim == 0 and not isinstance(right.value, bool):
            return f"is {'larger' if yours > masters else 'smaller'} than in the model answer."
    return "is not as in the model answer."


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
