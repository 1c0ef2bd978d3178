"""A wrong typed answer: its formula as it was read, and the ways in which it is off."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from autograder.checks.outcome import Outcome
from autograder.checks.typed.failures import TypedMismatch, Wrong, WrongFormula, WrongNumbers
from autograder.common.formula import FormulaError
from autograder.common.typeset import typeset
from autograder.diagnosis.formulas import how_a_formula_is_off
from autograder.diagnosis.numbers import how_numbers_are_off


def how_it_is_off(outcomes: Sequence[Outcome]) -> list[str]:
    """Sentences in Markdown. They would lead to the key, so they are for after the deadline."""
    has_several = len({name for outcome in outcomes for name in outcome.names}) > 1
    sentences = []
    for name, wrong in _wrong_answers(outcomes):
        label = f"`{name}`: " if name and has_several else ""
        sentences += [label + sentence for sentence in _describe(wrong)]
    return list(dict.fromkeys(sentences))


def read_as(outcomes: Sequence[Outcome], own_lines: Collection[str]) -> str:
    """The wrong formulas in TeX, one to a line."""
    lines = []
    for _, wrong in _wrong_answers(outcomes):
        # Text that code has made could hold a hidden input of an earlier question.
        if isinstance(wrong, WrongFormula) and _was_typed(wrong.text, own_lines):
            try:
                lines.append(typeset(wrong.text))
            except FormulaError:
                continue
    lines = list(dict.fromkeys(lines))
    if len(lines) < 2:
        return "".join(lines)
    return r"\begin{gathered}" + r" \\ ".join(lines) + r"\end{gathered}"


def _was_typed(text: str, own_lines: Collection[str]) -> bool:
    rows = [row.strip() for row in text.split("\n")]
    if len(rows) > 1:
        return all(any(row in line for line in own_lines) for row in rows)
    return any(f"{quote}{text}{quote}" in line for line in own_lines for quote in "'\"")


def _wrong_answers(outcomes: Sequence[Outcome]) -> list[tuple[str, Wrong]]:
    """Each with its name, if that is known. Several checks of one answer count as one."""
    found: list[tuple[str, Wrong]] = []
    for outcome in outcomes:
        if not isinstance(outcome.error, TypedMismatch):
            continue
        wrong = outcome.error.answer
        name = next(iter(outcome.names)) if len(outcome.names) == 1 else ""
        for position, (earlier_name, earlier) in enumerate(found):
            if earlier_name == name and (both := _merged(earlier, wrong)):
                found[position] = name, both
                break
        else:
            found.append((name, wrong))
    return found


def _merged(first: Wrong, second: Wrong) -> Wrong | None:
    """None if they are about different answers."""
    if isinstance(first, WrongNumbers) and isinstance(second, WrongNumbers):
        is_same = first.key.shape == second.key.shape and first.typed.tobytes() == second.typed.tobytes()
        return replace(first, wrong=first.wrong | second.wrong) if is_same else None
    if isinstance(first, WrongFormula) and isinstance(second, WrongFormula) and first.text == second.text:
        # What holds while a variable is held fixed need not hold of the formula.
        return max(first, second, key=_free_variables)
    return None


def _free_variables(wrong: WrongFormula) -> int:
    return sum(low < high for low, high in wrong.ranges.values())


def _describe(wrong: Wrong) -> list[str]:
    if isinstance(wrong, WrongNumbers):
        return how_numbers_are_off(wrong)
    if isinstance(wrong, WrongFormula):
        return how_a_formula_is_off(wrong)
    return [_how_a_choice_is_off(set(wrong.letters), set(wrong.key))]


def _how_a_choice_is_off(chosen: set[str], key: set[str]) -> str:
    """It names no option, right or wrong."""
    if chosen == key:
        return "You name the right options, but not once each in the right order."
    if len(key) == 1 and len(chosen) > 1:
        return "Only one option is right, and you name several."
    if len(key) == len(chosen) == 1:
        return "Another option is the right one. Look for what rules yours out."
    if chosen < key:
        return "Nothing that you name is wrong, but something is missing. Look again at those you left out."
    if chosen > key:
        return "Nothing is missing, but you name too much. Look for what rules one of yours out."
    if chosen & key:
        return "Part of your choice is right, but you name something wrong and leave out something right."
    return "None of the options that you name is right. Check which way round the question asks."
