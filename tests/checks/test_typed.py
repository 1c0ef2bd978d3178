"""Typed answers: credit by entry, a value that the notebook has fixed, and what a wrong answer is told."""

import math

import numpy as np
import pytest

from autograder.checks import Failed, assert_choice, assert_formula, assert_number
from autograder.checks.outcome import Outcome
from autograder.checks.typed.failures import credit_for
from autograder.common.markup import tex_to_mathml
from autograder.diagnosis.typed import how_it_is_off, read_as

TABLE = [[0.1234, 0.2718], [0.3142, 0.7071]]
COUNTS = {"h": (1, 9), "n": (10, 30), "alpha": (0.1, 5), "K": (2, 6)}
RATE = "(h + alpha) / (n + 2*alpha)"


def outcome(assertion, *arguments, name="answer", **options):
    try:
        assertion(*arguments, **options)
    except Failed as error:
        return Outcome(None, error, [], {name})
    return Outcome(None, None, [], {name})


@pytest.mark.parametrize(
    ("answer", "key", "share"),
    [
        ([[0.1234, 9], ["3142/10000", "70.71%"]], TABLE, 0.75),
        ([[0.1234, ...], [None, "0,7"]], TABLE, 0.25),
        ([[..., ...], [..., ...]], TABLE, 0),
        ([0.1234, 0.2718], TABLE, 0),
        ([0, 0, 0, 0], [0, 0, 0.045, 0], 0),
        ([0, 1, 0.5, 7], [0, 1, 0.5, 0.045], 0),
        ([0, 0.3, 0.045, 0], [0, 0, 0.045, 0], 0.75),
        ([0, 0, 0], [0, 0, 1], 0),
        ([0.5, 0, 1], [np.nan, 0, 1], 2 / 3),
        ([..., 0, 1], [np.nan, 0, 1], 2 / 3),
        ([0.5, 0.5], [0.5, 0.5], 1),
    ],
)
def test_a_table_earns_credit_by_entry_but_not_for_guesses(answer, key, share):
    assert credit_for(outcome(assert_number, answer, key, by_entry=True).error) == pytest.approx(share)


def test_a_table_is_all_or_nothing_unless_the_check_asks():
    error = outcome(assert_number, [[0.1234, 9], [0.3142, 0.7071]], TABLE).error
    assert credit_for(error) == 0
    assert "in (row 1, column 2)." in str(error)


@pytest.mark.parametrize("by_entry", [False, True])
@pytest.mark.parametrize(
    ("answer", "key"), [((0, 3), 0.3), ([0, 3, 0, 7], [0.3, 0.7]), ([0.3, 0, 7], [0.3, 0.7])]
)
def test_a_decimal_comma_is_explained(answer, key, by_entry):
    assert "decimals take a point" in str(outcome(assert_number, answer, key, by_entry=by_entry).error)


def test_each_entry_may_be_right_or_carried():
    assert_number([0.12, 0.66], [0.12, 0.34], carried=[0.55, 0.66], by_entry=True)
    assert_number([0.12, 0.34], [0.12, 0.34], carried=[0.55, 0.66, 0.77])


@pytest.mark.parametrize(
    ("formula", "passes"),
    [
        ("c*ln(0.75/0.45)", True),
        ("c*0.5108", True),
        ("0.51*c", True),
        ("r + (c - 1)*ln(5/3)", True),
        ("ln(1.6667^c)", True),
        ("c/2", False),
        ("c*0.52", False),
        ("(c + 1)*ln(5/3)", False),
        ("c*log10(5/3)", False),
    ],
)
def test_a_fixed_value_may_stand_in_for_its_variable(formula, passes):
    ranges, fixed = {"r": (0.1, 1.5), "c": (1, 9)}, {"r": math.log(0.75 / 0.45)}
    assert (outcome(assert_formula, formula, "c*r", ranges, fixed=fixed).error is None) == passes
    assert outcome(assert_formula, formula, "c*r", ranges).error


@pytest.mark.parametrize(
    ("answer", "key", "words"),
    [
        (0.345, -0.345316, "opposite sign"),
        (0.585, 0.414519, "1 minus"),
        ("3/2", 2 / 3, "reciprocal"),
        (41.45, 0.414519, "per cent"),
        (1.7865, 4.113523, "base 10"),
        (1.374, 17 / 9, "square root"),
        (0.41, 0.414519, "more digits are needed"),
        (1074, 1075, "too small by 1"),
        (np.transpose(TABLE), TABLE, "transposed"),
        ([[1.5, 2.5]], [[1.5], [2.5]], "transposed"),
        (TABLE[::-1], TABLE, "right rows, in another order"),
        ([0.31, 0.72, 0.15], [0.31, 0.15, 0.72], "entries 2 and 3 it has the right numbers"),
        (np.round(np.multiply(TABLE, 1.2), 4), TABLE, "one and the same factor"),
        (np.add(TABLE, 0.6931), TABLE, "too large by one and the same amount"),
        (
            [[0.1234, -0.2718], [0.3142, 0.9]],
            TABLE,
            "(row 1, column 2) it is the right value with the opposite",
        ),
    ],
)
def test_the_way_in_which_numbers_are_off_stays_out_of_the_finding(answer, key, words):
    found = outcome(assert_number, answer, key)
    assert words in " ".join(how_it_is_off([found]))
    assert words not in str(found.error)


@pytest.mark.parametrize(
    ("answer", "key", "sentence"),
    [
        (9, 3, "It is too large."),
        (1, 0, "It is too large."),
        (0.7, 2 / 3, "It is too large."),
        (0.59, 0.414519, "It is too large."),
        (1, 30.5, "It is too small."),
        (float("inf"), 2.5, "It is too large."),
    ],
)
def test_a_match_that_chance_would_give_is_not_reported(answer, key, sentence):
    assert how_it_is_off([outcome(assert_number, answer, key)]) == [sentence]


def test_few_random_answers_fit_a_relation():
    pairs = np.random.default_rng(0).uniform(0.02, 0.98, (400, 2))
    told = [how_it_is_off([outcome(assert_number, round(typed, 4), key)]) for typed, key in pairs]
    assert sum("right value" in " ".join(sentences) for sentences in told) <= 4


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        (f"-{RATE}", "opposite sign"),
        (f"3*{RATE}", "constant factor"),
        (f"{RATE} + 4", "too large by a constant"),
        ("h/n", "depends on `alpha`, and yours does not"),
        ("(h + alpha) / (n + K*alpha)", "Yours depends on `K`"),
        ("(n + alpha) / (h + 2*alpha)", "`h` and `n` exchanged"),
        ("(h + α) / n + 2*α", "One more pair of brackets"),
        ("h + alpha / n + 2*alpha", "Two more pairs of brackets"),
        ("(h - alpha) / (n + 2*alpha)", "one sign"),
        ("(h + alpha) / (n + alpha)", "a factor that depends on `n` and `alpha` alone"),
        ("ln(h - 5)", "no value at `h` = "),
        ("+".join(["h*n/alpha"] * 60), "too large at `h` = "),
    ],
)
def test_the_way_in_which_a_formula_is_off(formula, words):
    assert words in " ".join(how_it_is_off([outcome(assert_formula, formula, RATE, COUNTS)]))


@pytest.mark.parametrize(
    ("answer", "words"),
    [("b", "something is missing"), ("abd", "too much"), ("ab", "Part of"), ("ac", "None of")],
)
def test_the_way_in_which_a_choice_is_off(answer, words):
    assert words in how_it_is_off([outcome(assert_choice, answer, "bd")])[0]


def test_a_wrong_choice_is_recorded_alike_in_every_run():
    assert outcome(assert_choice, "F, a, d", "b").error.actual == "adf"
    assert outcome(assert_choice, "F, a, d", "adf", ordered=True).error.actual == "fad"


def test_only_formulas_that_the_student_typed_are_typeset():
    outcomes = [
        outcome(assert_formula, text, RATE, COUNTS, name=text) for text in ("h/n+1", "h^2", "73129*h")
    ]
    tex = read_as(outcomes, ['first = "h/n+1"', "second = 'h^2'", 'third = f"{seen}*h"'])
    assert tex == r"\begin{gathered}\frac{h}{n} + 1 \\ {h}^{2}\end{gathered}"
    assert tex_to_mathml(tex).startswith("<math")
