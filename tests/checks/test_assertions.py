"""The comparisons that hidden checks make, whole and part by part."""

import numpy as np
import pytest

from autograder.checks import (
    Failed,
    assert_by_class,
    assert_choice,
    assert_form,
    assert_formula,
    assert_matches,
    assert_number,
    assert_pure,
    less_first,
)
from autograder.checks.subject import Link, LocalNotebook, Subject

RULE = (np.array([1.0, 2.0]), 3.0)
TABLE = [[0.1, 0.2], [0.3, 0.4]]
RATE = {"p": (0.1, 0.9)}


def test_a_slip_costs_only_its_part():
    assert_matches(([1, 2], 9), RULE, part=0)
    with pytest.raises(Failed, match="Part 2 of the result has another value"):
        assert_matches(([1, 2], 9), RULE, part=1)


@pytest.mark.parametrize("result", [None, 3.0, np.array(3.0), "ab", ([1, 2],), ([1, 2], 3, 4), {0: [1, 2]}])
def test_a_result_of_the_wrong_form_has_no_right_part(result):
    with pytest.raises(Failed, match="number of parts|`return` missing"):
        assert_matches(result, RULE, part=0)


def test_an_entry_of_a_dictionary_stands_alone():
    expected = {"hits": 1, "misses": 2}
    assert_matches({"hits": 1}, expected, part="hits")
    for result, words in [({"hits": 1}, "keys"), ({"misses": 3}, "entry 'misses'"), ((1, 2), "dictionary")]:
        with pytest.raises(Failed, match=words):
            assert_matches(result, expected, part="misses")


def test_rows_follow_the_students_own_classes():
    expected = np.array(["a", "b"]), np.array([0.25, 0.75])
    assert_by_class((["b", "a"], [0.75, 0.25]), expected, 1)
    with pytest.raises(Failed):
        assert_by_class((["b", "a"], [0.25, 0.75]), expected, 1)


def test_form_ignores_values_but_not_shape_or_nan():
    assert_form(([7, 8], -1e9), RULE)
    for result in [([7], 1), ([7, np.nan], 1), (["7", "8"], 1)]:
        with pytest.raises(Failed):
            assert_form(result, RULE)


def test_a_typed_table_is_marked_by_part():
    answer = [["1/10", 0.9], ["30%", 0.4]]
    assert_number(answer, TABLE, part=1)
    assert_number(answer, TABLE, part=np.s_[:, 0])
    with pytest.raises(Failed, match="other values"):
        assert_number(answer, TABLE, part=0)
    with pytest.raises(Failed, match="should have shape"):
        assert_number(TABLE[:1], TABLE, part=0)


def test_a_carried_value_is_a_second_key():
    for answer in [0.1, 9], [0.5, 9]:
        assert_number(answer, [0.1, 0.2], part=0, carried=[0.5, 0.6])
    for answer in [0.6, 9], [0.5]:
        with pytest.raises(Failed):
            assert_number(answer, [0.1, 0.2], part=0, carried=[0.5, 0.6])


@pytest.mark.parametrize(
    ("options", "passing", "failing"),
    [
        ({}, ["d, B"], ["b", "bcd"]),
        ({"ordered": True}, ["bd"], ["db"]),
        ({"slips": 1}, ["bd", "b", "bcd"], ["bc", "abcd", ...]),
        ({"part": 1}, ["bd", "d", "ad"], ["b", "abd"]),
    ],
)
def test_choices(options, passing, failing):
    for answer in passing:
        assert_choice(answer, "bd", **options)
    for answer in failing:
        with pytest.raises(Failed):
            assert_choice(answer, "bd", **options)


def test_ways_of_marking_a_choice_do_not_mix():
    with pytest.raises(ValueError, match="only one"):
        assert_choice("bd", "bd", ordered=True, slips=1)


def test_purity_is_judged_with_one_part():
    functions = {
        "right": lambda x: (min(x), max(x)),
        "half_right": lambda x: (min(x), 0),
        "sorts": lambda x: x.sort() or (x[0], x[-1]),
    }
    notebook, calls = Subject(Link(LocalNotebook(functions).ask)), [([3, 1],), ([5, 4],)]
    assert_pure(notebook.half_right, notebook.right, *calls, part=0)
    with pytest.raises(Failed, match="Part 2"):
        assert_pure(notebook.half_right, notebook.right, *calls, part=1)
    with pytest.raises(Failed, match="changed an argument"):
        assert_pure(notebook.sorts, notebook.right, *calls, part=0)


def test_a_shared_term_cancels():
    assert_matches(less_first(np.add(TABLE, [5, 7])), [[0, 0], [0.2, 0.2]])
    assert_matches(less_first(TABLE, axis=1), [[0, 0.1], [0, 0.1]])
    with pytest.raises(Failed, match="`return` missing"):
        assert_matches(less_first(None), less_first(TABLE))


@pytest.mark.parametrize("formula", ["ln(p/1-p)", "ln(p-0.5)"])
def test_an_undefined_formula_is_told_so(formula):
    with pytest.raises(Failed, match="undefined.*Check the brackets"):
        assert_formula(formula, "ln(p/(1-p))", RATE)


def test_a_defined_formula_is_right_or_not_equal():
    assert_formula("ln(p) - ln(1-p)", "ln(p/(1-p))", RATE)
    with pytest.raises(Failed, match="not equal"):
        assert_formula("ln(p)", "ln(p/(1-p))", RATE)
