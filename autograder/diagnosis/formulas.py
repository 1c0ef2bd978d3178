"""How a typed formula is off. Each sentence holds at every point at which the formula was checked."""

import ast
import re
from collections.abc import Iterator, Sequence
from itertools import combinations, islice

import numpy as np

from autograder.checks.typed.entries import listed
from autograder.checks.typed.failures import WrongFormula
from autograder.common.answers import read_formula
from autograder.common.equality import RELATIVE_TOLERANCE, values_agree
from autograder.common.formula import CompiledFormula, FormulaError, Ranges, parse_formula, probe, read_tree
from autograder.common.relations import relation_between

# Bounds the search by count, so that it gives the same result on any machine.
_MOST_EDITS = 600
_LONGEST_EDITED = 200

_TOKEN = re.compile(r"[\d.]+(?:e[-+]?\d+)?|\w+|\*\*|\S")


def how_a_formula_is_off(wrong: WrongFormula) -> list[str]:
    ranges = wrong.ranges
    formula, key = read_formula(wrong.text, ranges), read_formula(wrong.key, ranges)
    free = [name for name in ranges if ranges[name][0] < ranges[name][1]]
    if _same(_values(formula, ranges), _values(key, ranges)):
        return ["It is right for some values of its variables, but not for all. Try it on extreme ones."]
    with np.errstate(all="ignore"):
        sentences = (
            _whole_relation(formula, key, ranges, free)
            or _small_edit(wrong, key)
            or _constant_gap(formula, key, ranges)
            or _variables(formula, key, ranges, free)
        )
    held = [f"`{name}` = {low:g}" for name, (low, _) in ranges.items() if name not in free]
    return [f"With {listed(held)}: {sentence}" for sentence in sentences] if held else sentences


def _values(formula: CompiledFormula, ranges: Ranges) -> np.ndarray:
    return np.array(probe(formula, ranges))


def _same(first: np.ndarray, second: np.ndarray) -> bool:
    return bool(np.isfinite(second).all()) and values_agree(first, second)


def _is_constant(values: np.ndarray) -> bool:
    return _same(values, values[:1])


def _whole_relation(
    formula: CompiledFormula, key: CompiledFormula, ranges: Ranges, free: list[str]
) -> list[str]:
    typed, right = _values(formula, ranges), _values(key, ranges)
    sentences = []
    # A constant is the sigmoid of any large formula, to within rounding.
    is_flat = _is_constant(typed) and not _is_constant(right)
    if not is_flat and (words := relation_between(typed, right, _same)):
        sentences.append(f"Your formula is {words.format('the right one')}.")
    for first, second in combinations(free, 2):
        if _same(_values(_exchanged(formula, first, second), ranges), right):
            sentences.append(f"It would be right with `{first}` and `{second}` exchanged.")
            break
    return sentences


def _exchanged(formula: CompiledFormula, first: str, second: str) -> CompiledFormula:
    return lambda point: formula({**point, first: point[second], second: point[first]})


def _small_edit(wrong: WrongFormula, key: CompiledFormula) -> list[str]:
    text = ast.unparse(read_tree(wrong.text))
    if len(text) > _LONGEST_EDITED:
        return []
    right = _values(key, wrong.ranges)
    # Off centre, since the middle of a range is often 0, where many formulas agree.
    point = {name: low + 0.37 * (high - low) for name, (low, high) in wrong.ranges.items()}
    for tokens, sentence in islice(_edits(_TOKEN.findall(text)), _MOST_EDITS):
        try:
            edited = parse_formula(" ".join(tokens), wrong.ranges)
        except FormulaError:
            continue
        # One point rules out nearly every edit.
        is_near = abs(edited(point) - key(point)) <= RELATIVE_TOLERANCE * (1 + abs(key(point)))
        if is_near and _same(_values(edited, wrong.ranges), right):
            return [sentence]
    return []


def _edits(tokens: list[str]) -> Iterator[tuple[list[str], str]]:
    precedence = "Powers bind first, then `*` and `/` from left to right, and `+` and `-` last."
    spans = list(_spans(tokens))
    for span in spans:
        yield _bracketed(tokens, [span]), f"One more pair of brackets would make it right. {precedence}"
    for place, token in enumerate(tokens):
        if token in ("+", "-"):
            other = "-" if token == "+" else "+"
            yield [*tokens[:place], other, *tokens[place + 1 :]], "Changing one sign would make it right."
    for pair in combinations(spans, 2):
        yield _bracketed(tokens, pair), f"Two more pairs of brackets would make it right. {precedence}"


def _spans(tokens: list[str]) -> Iterator[tuple[int, int]]:
    """The first and last token of each stretch that brackets could go round."""
    operators = ("+", "-", "*", "/", "**")
    for first in range(len(tokens)):
        if first and tokens[first - 1] not in (*operators, "(", ","):
            continue
        depth, has_operator = 0, False
        for last in range(first, len(tokens)):
            depth += (tokens[last] == "(") - (tokens[last] == ")")
            if depth < 0:
                break
            has_operator |= depth == 0 and tokens[last] in operators
            is_complete = tokens[last] not in operators and tokens[last + 1 : last + 2] != ["("]
            if depth == 0 and has_operator and is_complete:
                yield first, last


def _bracketed(tokens: list[str], spans: Sequence[tuple[int, int]]) -> list[str]:
    edited = list(tokens)
    for first, last in spans:
        edited[first], edited[last] = f"({edited[first]}", f"{edited[last]})"
    return edited


def _constant_gap(formula: CompiledFormula, key: CompiledFormula, ranges: Ranges) -> list[str]:
    typed, right = _values(formula, ranges), _values(key, ranges)
    if _is_constant(right):
        return []  # Any two constants differ by a constant.
    if typed.any() and _is_constant(typed / right):
        return ["Your formula is the right one times a constant factor."]
    if _is_constant(typed - right):
        return [f"Your formula is too {'large' if typed[0] > right[0] else 'small'} by a constant amount."]
    return []


def _variables(formula: CompiledFormula, key: CompiledFormula, ranges: Ranges, free: list[str]) -> list[str]:
    """Which variables it lacks, has too many or has right. Failing that, on which side it errs."""
    gaps = _values(formula, ranges) - _values(key, ranges)
    if not np.isfinite(gaps).all():
        return [f"It has no value at {_point(ranges, int(np.isfinite(gaps).argmin()))}, for instance."]

    def variables_of(function: CompiledFormula) -> list[str]:
        return [name for name in free if _depends(function, name, ranges)]

    typed, right = variables_of(formula), variables_of(key)
    sentences = []
    if missing := [name for name in right if name not in typed]:
        sentences.append(f"The right formula depends on {_named(missing)}, and yours does not.")
    if extra := [name for name in typed if name not in right]:
        sentences.append(f"Yours depends on {_named(extra)}, and the right formula does not.")
    if sentences:
        return sentences
    for words, gap in (
        ("a term", lambda point: formula(point) - key(point)),
        ("a factor", lambda point: formula(point) / key(point) if key(point) else np.nan),
    ):
        if 0 < len(involved := variables_of(gap)) < len(right):
            return [f"It differs from the right formula by {words} that depends on {_named(involved)} alone."]
    worst = int(np.abs(gaps).argmax())
    direction = "large" if gaps[worst] > 0 else "small"
    return [f"It is too {direction} at {_point(ranges, worst)}, for instance."]


def _depends(function: CompiledFormula, name: str, ranges: Ranges) -> bool:
    low, high = ranges[name]
    return not _same(_values(function, {**ranges, name: (low, (low + high) / 2)}), _values(function, ranges))


def _point(ranges: Ranges, number: int) -> str:
    """One of the points at which formulas are checked."""
    values = {name: probe(parse_formula(name, [name]), ranges)[number] for name in ranges}
    return (
        listed([f"`{name}` = {value:.4g}" for name, value in values.items()]) if values else "its one value"
    )


def _named(names: list[str]) -> str:
    return listed([f"`{name}`" for name in names])
