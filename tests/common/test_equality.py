"""Quizzes and hidden checks take the same formulas and choices for right."""

import math
import random

import pytest

from autograder.checks import assert_choice, assert_formula
from autograder.checks.failures import Failed
from autograder.checks.typed.failures import WrongFormula
from autograder.common.answers import read_choice
from autograder.diagnosis.formulas import how_a_formula_is_off
from autograder.practice.kinds.choice import ChoiceQuestion
from autograder.practice.kinds.formula import FormulaQuestion
from autograder.practice.parameters import BadVariant, Draw

WORDS = {"id": "q", "prompt": "Which?", "explanation": "Because."}
NO_PARAMETERS = Draw("", {})


def passes(assertion, *arguments):
    try:
        assertion(*arguments)
    except Failed:
        return False
    return True


def verdicts(answer, key, low, high):
    """Those of a quiz and of a hidden check."""
    ranges = {"x": (low, high)}
    task = FormulaQuestion(**WORDS, type="formula", variables=ranges, answer=key).task(NO_PARAMETERS)
    return task.mark(answer).credit == 1, passes(assert_formula, answer, key, ranges)


def expanded(root, power):
    return " + ".join(f"{math.comb(power, k) * (-root) ** k}*x^{power - k}" for k in range(power + 1))


def random_cases(seed):
    """A key, its range, the same formula written so that it rounds badly, and a near miss."""
    draw = random.Random(seed)
    root, power, scale = draw.randint(2, 50), draw.randint(2, 4), f"1e{draw.randint(-30, 3)}"
    key = f"{scale}*(x - {root})^{power}"
    yield key, (root - 10, root + 10), f"{scale}*({expanded(root, power)})", f"{key} + {scale}/1000"
    yield f"{scale}*sigmoid(-x)", (0, draw.randint(5, 90)), f"{scale}*(1 - sigmoid(x))", f"{scale}*exp(-x)"
    yield "log1p(exp(-x))", (0, draw.randint(5, 90)), "ln(1 + exp(x)) - x", "exp(-x)"
    yield "log1p(exp(x))", (-draw.randint(5, 90), 0), "ln(1 + exp(x))", "exp(x)"
    yield "abs(x)", (-root, 4 * root), "sqrt(x^2)", "x"
    yield "2^x - 1", (1, draw.randint(5, 100)), "(2^(x/2) - 1) * (2^(x/2) + 1)", "2^x"
    yield f"{scale}*max(0, x - 8)", (0, 10), f"{scale}*(x - 8 + abs(x - 8))/2", "0"
    yield f"{root}*x", (1, 9), f"{root}*exp(ln(x))", f"{root}*x + 1e30 - 1e30"


@pytest.mark.parametrize("seed", range(10))
def test_rounding_is_forgiven_and_nothing_else(seed):
    for key, (low, high), right, wrong in random_cases(seed):
        assert verdicts(right, key, low, high) == (True, True), (right, key)
        assert verdicts(wrong, key, low, high) == (False, False), (wrong, key)


def test_a_key_may_be_undefined_where_no_seeded_point_lies():
    assert verdicts("ln(abs(x - 2))", "ln(x - 2)", 1, 9) == (True, True)


def test_a_formula_that_is_right_in_part_of_the_range_is_told_so():
    (sentence,) = how_a_formula_is_off(WrongFormula("x", "abs(x)", {"x": (-1, 4)}))
    assert "for some values" in sentence


def test_a_quiz_draws_the_variants_that_it_always_drew():
    """With a under 3, the mistake differs from the key only below the seeded points."""
    question = FormulaQuestion(
        **WORDS,
        type="formula",
        variables={"x": (0, 10)},
        answer="abs(x - a)",
        mistakes=[{"answer": "x - a", "feedback": "No."}],
    )
    with pytest.raises(BadVariant):
        question.task(Draw("", {"a": 2}))


def test_a_known_mistake_is_named_where_it_is_partly_undefined():
    mistakes = [{"answer": "ln(x)", "feedback": "Mind the sign.", "mistake": "no_abs"}]
    question = FormulaQuestion(
        **WORDS, type="formula", variables={"x": (-1, 1)}, answer="ln(abs(x))", mistakes=mistakes
    )
    assert question.task(NO_PARAMETERS).mark("2*ln(sqrt(x))").mistakes == ["no_abs"]


@pytest.mark.parametrize(
    ("kind", "key", "right", "wrong"),
    [
        ("choice", "b", ["B", "(b)", ["b"], "b, b"], ["a", "a, b", "z", 2]),
        ("several", "ac", ["c and a", {"a", "c"}, "a, c, a"], ["a", "a, a", "abc", "a, c, z"]),
    ],
)
def test_choices_are_read_alike(kind, key, right, wrong):
    options = [{"text": letter, "correct": letter in key, "feedback": "No."} for letter in "abcd"]
    task = ChoiceQuestion(**WORDS, type=kind, options=options, shuffle=False).task(NO_PARAMETERS)
    for answer in right + wrong:
        assert (task.mark(answer).credit == 1) == passes(assert_choice, answer, key) == (answer in right)


def test_options_may_be_capitals():
    assert read_choice("b", "ABC", 1) == ["b"]
