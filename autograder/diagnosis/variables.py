"""How a variable, plot, model or other object that a plain test checks differs from the master's."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

import numpy as np

from autograder.checks.bench import Bench
from autograder.checks.typed.failures import WrongNumbers
from autograder.common.compare import difference, show
from autograder.common.contrast import as_numbers, have_same_labels, look_alike, paired_parts
from autograder.common.relations import differing
from autograder.common.values.standins import is_table
from autograder.course.questions import MasterQuestion
from autograder.diagnosis.numbers import how_numbers_are_off
from autograder.diagnosis.oracle import is_data
from autograder.sandbox.outlines import Part

# The test's own is not known. A small gap is mentioned only if no variable has a plain one.
# The last is for a quantity that is itself tiny, such as an atom's mass.
_TOLERANCES = ((1e-2, 1e-12), (1e-7, 1e-12), (1e-2, 0))
_CONTAINERS = list | tuple | set | dict
_MOST_SENTENCES = 6
_WORDS_OF_A_SENTENCE = 4
# `how_numbers_are_off` looks at each entry in turn.
_MOST_ENTRIES = 2000
_MAY_NOT_MATTER = "The tests may allow some of these differences, so hold each against the task."
_COMPARED = "`{}`, compared with the model answer: {}"
_IS_FREE = "The test accepts other values of {} than the model answer's. Hold yours against each condition of the task."


def free_variables(question: MasterQuestion, master: Bench) -> set[str]:
    """Those that the test accepts with other values than the master's, as when any odd number will do."""
    values = {name: master.evaluate(name).value for name in question.variables}
    values = {name: value for name, value in values.items() if is_data(value)}
    others = {name: _another(value) for name, value in values.items()}

    def passes(changes: dict[str, Any]) -> bool:
        return not master.evaluate(f"{question.whole_test}\nNone", values | changes).failed

    def is_free(name: str) -> bool:
        is_a_sentence = type(values[name]) is str and len(values[name].split()) >= _WORDS_OF_A_SENTENCE
        # Such as a query, which the test runs. Its wording is then the student's own.
        is_reworded = is_a_sentence and passes({name: f"{values[name]} "})
        if not (is_reworded or passes({name: others[name]})):
            return len(others) > 1 and passes(others)  # It may have to follow from the others.
        is_held_to_a_minimum = type(values[name]) is float and not passes({name: values[name] / 3})
        # A test that even takes None has not seen the change, as when a given function reads the name.
        return not is_held_to_a_minimum and not passes({name: None})

    return {name for name in sorted(values) if show(others[name]) != show(values[name]) and is_free(name)}


def _another(value: Any) -> Any:
    """Of the same type, length, sign and parity. An array or a table stays as it is."""
    if type(value) is dict:
        return {key: _another(part) for key, part in value.items()}
    if type(value) in (list, tuple):
        return type(value)(map(_another, value))
    if type(value) is str:
        return "z" * len(value)
    return value * 3 if type(value) in (int, float) else value


def how_variables_are_off(values: Mapping[str, tuple[Any, Any]], free: Collection[str]) -> list[str]:
    """By name, the student's value and the master's. The sentences quote neither, but could lead to the key."""
    fixed = {name: pair for name, pair in values.items() if name not in free}
    for rtol, atol in _TOLERANCES:
        if found := [way for name, pair in fixed.items() for way in _ways(name, *pair, rtol, atol)]:
            return found[:_MOST_SENTENCES]
    forms = {name: _of_types(*pair) or _of_lengths(*pair) for name, pair in values.items()}
    if found := [_COMPARED.format(name, words) for name, words in forms.items() if words]:
        return [*found[:_MOST_SENTENCES], _MAY_NOT_MATTER]
    names = ", ".join(f"`{name}`" for name, pair in values.items() if name in free and difference(*pair))
    return [_IS_FREE.format(names)] if names else []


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
    if difference(got.value, right.value, *_TOLERANCES[0]) is None:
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


def _ways(name: str, got: Any, right: Any, rtol: float, atol: float) -> list[str]:
    plain = difference(got, right, rtol, atol)
    if plain is None:
        return []
    if parts := paired_parts(got, right):
        return [way for key, pair in parts.items() for way in _ways(f"{name}[{key!r}]", *pair, rtol, atol)]
    if have_same_labels(got, right):
        got, right = got.to_numpy(), right.to_numpy()
    sentences = []
    if isinstance(right, str) and isinstance(got, str):
        sentences = [f"It {look_alike(got, right) or 'is another answer'}."]
    elif isinstance(right, str | bool | np.bool_):
        sentences = [_of_types(got, right) or "It is another answer."]
    elif length := _of_lengths(got, right):
        sentences = [length]
    elif (tables := as_numbers(got, right)) and tables[0].shape == tables[1].shape:
        with np.errstate(all="ignore"):
            wrong = np.asarray(differing(*tables, rtol, atol))
        if wrong.size <= _MOST_ENTRIES:
            sentences = how_numbers_are_off(WrongNumbers(*tables, wrong))
    words = " ".join(sentences) or f"It {'is None' if got is None else plain}."
    return [_COMPARED.format(name, words)]


def _of_types(got: Any, right: Any) -> str:
    """NumPy's single values count as Python's."""
    yours, masters = (type(v.item() if isinstance(v, np.generic) else v).__name__ for v in (got, right))
    is_plain = is_data(got) and yours != masters
    return f"It is of type `{yours}`, not `{masters}`." if is_plain else ""


def _of_lengths(got: Any, right: Any) -> str:
    if isinstance(got, _CONTAINERS) and isinstance(right, _CONTAINERS) and len(got) != len(right):
        return f"It has {'more' if len(got) > len(right) else 'fewer'} items."
    if all(isinstance(value, np.ndarray) or is_table(value) for value in (got, right)):
        axes = {1: ["entries"], 2: ["rows", "columns"]}.get(right.ndim, [])
        if got.ndim == right.ndim and got.shape != right.shape[::-1]:
            sizes = zip(axes, got.shape, right.shape, strict=False)
            gaps = [
                f"{'more' if has > needs else 'fewer'} {axis}" for axis, has, needs in sizes if has != needs
            ]
            return f"It has {' and '.join(gaps)}." if gaps else ""
    return ""
