"""Wrong functions and variables in a course that has only plain nbgrader tests."""

import json

import numpy as np
import pytest
from support import Sample, answer, asserts, cell

SETUP = """import types
import numpy as np
import pandas as pd
heights = np.array([151.5, 163.25, 170.0, 188.75, 159.5])"""
# By question: the first line of its answer, the solution, the visible test and the hidden one.
QUESTIONS = {
    "unit": (
        "def unit(v):",
        "return v / np.sqrt((v**2).sum())",
        "assert len(unit(heights)) == 5",
        "assert np.isclose(np.linalg.norm(unit(np.array([7319.0, 2, -40, 8, 11]))), 1)",
    ),
    "passes": (
        "def passes(marks, bar):",
        "return int((marks > bar).sum())",
        "assert passes(np.array([1, 9]), 5) == 1",
        "assert passes(np.array([45, 45, 70]), 45) == 1",
    ),
    "costed": (
        "def costed(table):",
        "return table.assign(cost=table['count'] * table['price'])",
        "assert 'cost' in costed(pd.DataFrame({'count': [1], 'price': [1.0]}))",
        "order = pd.DataFrame({'count': [3, 4, 12], 'price': [2.5, 7319.0, 8]})\n"
        "assert costed(order)['cost'].sum() == 29379.5\nassert 'cost' not in order",
    ),
    "rate_of": (
        "def rate_of(text):",
        "return float(text.removesuffix('%'))",
        "assert rate_of('5%') == 5",
        "assert rate_of('7319.25%') == 7319.25",
    ),
    "noisy": (
        "def noisy(scale, rng):",
        "return rng.normal(0, scale, 4000).std()",
        "assert noisy(1, np.random.default_rng(1)) > 0",
        "assert 28 < noisy(30.0, np.random.default_rng(7319)) < 32",
    ),
    "carried": (
        "def carried(x):",
        "return pd.Series(x).ffill().bfill().to_numpy()",
        "assert np.allclose(carried(np.array([4, np.nan, 2])), [4, 4, 2])",
        "assert np.allclose(carried(np.array([30, np.nan, np.nan, 80, 10])), [30, 30, 30, 80, 10])",
    ),
    "growth": (
        "def growth(t, y):",
        "rate, start = np.polyfit(t, np.log(y), 1); return np.exp(start), rate",
        "t = np.arange(3.0)\nassert len(growth(t, 2 * np.exp(t))) == 2",
        "t = np.random.default_rng(1).uniform(1, 2, 90)\n"
        "assert np.allclose(growth(t, 7 * np.exp(0.4 * t)), (7, 0.4))",
    ),
    "spread": ("def spread():", "return np.ptp(heights)", "assert spread() > 0 and spread() < 99", ""),
    "sign": (
        "def sign():",
        "return types.SimpleNamespace(words='Quince', sizes={'medlar': 2})",
        "board = sign()",
        "assert board.words.lower() == 'quince' and board.sizes['medlar'] == 2",
    ),
    "tallest": ("", "tallest = heights.max() / 100", "assert tallest > 0", "assert tallest == 1.8875"),
    "ranked": (
        "",
        "ranked = pd.Series(heights).sort_values()",
        "assert len(ranked) == 5",
        "assert ranked.is_monotonic_increasing",
    ),
}
FIT = "{} = np.polyfit(t, np.log(y), 1)\n    return {}, rate"
ANSWERS = {
    "first": {
        "unit": "return v / (v**2).sum()",
        "passes": "return int((marks >= bar).sum())",
        "costed": "return table.assign(cost=table['count'] ** 2 * table['price'])",
        "rate_of": "return float(text[:-1].replace('.', ''))",
        "noisy": "return rng.normal(0, scale, 4000).var()",
        "carried": "return np.where(np.isnan(x), np.roll(x, 1), x)",
        "growth": FIT.format("rate, start", "start"),
        "spread": "return heights.min() - heights.max()",
        "sign": "return types.SimpleNamespace(words='Pear')",
        "tallest": "tallest = heights.max()",
        "ranked": "ranked = pd.Series(heights)",
    },
    "second": {
        "costed": "table['cost'] = table['count'] * table['price']\n    return table",
        "carried": "return x",
        "growth": FIT.format("start, rate", "np.exp(start)"),
        "tallest": "top = heights.largest(str(globals().get('order')))\ntallest = top / 100",
        "ranked": "raise NotImplementedError()",
    },
    "third": {"tallest": "talest = heights.max() / 100", "ranked": "ranked = pd.Series(heights"},
}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    master = [cell(SETUP, "setup", locked=True)]
    for name, (head, solution, visible, hidden) in QUESTIONS.items():
        variable = cell(f"### BEGIN SOLUTION\n{solution}\n### END SOLUTION", f"{name}_answer", solution=True)
        master.append(answer(f"{name}_answer", head, solution) if head else variable)
        master.append(asserts(name, 1, visible, hidden))
    course = Sample.plain(tmp_path_factory.mktemp("plain"), master)
    for student, changed in ANSWERS.items():
        sources = {
            f"{name}_answer": f"{head}\n    {changed.get(name, solution)}".strip()
            for name, (head, solution, *_) in QUESTIONS.items()
        }
        course.submit(student, course.work(sources))
    assert "No diagnosis" not in course.autograder("grade", expect=None)
    return {student: {q["id"]: q for q in course.result(student)["questions"]} for student in ANSWERS}


def test_only_the_wrong_answers_lose_marks_and_nothing_hidden_is_told(results):
    for student, questions in results.items():
        assert {name for name, found in questions.items() if not found["score"]} == set(ANSWERS[student])
        record = json.dumps([{**found, "answer": ""} for found in questions.values()]).lower()
        assert not [secret for secret in ("7319", "quince", "medlar", "board.", "1.8875") if secret in record]


@pytest.mark.parametrize("name", ["unit", "costed", "noisy"])
def test_where_a_test_looks_at_a_property_the_masters_result_is_one_example(results, name):
    example = results["first"][name]["counter_example"]
    assert example["expected"].startswith("a result such as") and "other results" in example["difference"]


def test_the_wrong_column_is_named_and_a_changed_table_is_noticed(results):
    assert "The column `'cost'`" in results["first"]["costed"]["counter_example"]["difference"]
    assert "changes an argument" in results["second"]["costed"]["counter_example"]["difference"]


def test_a_tie_and_a_number_in_a_text_survive_the_disguise(results):
    passes, rate_of = results["first"]["passes"], results["first"]["rate_of"]
    assert "a comparison" in passes["slip"] and "45" not in passes["counter_example"]["call"]
    assert float(rate_of["counter_example"]["got"]) > float(rate_of["counter_example"]["expected"])


def test_gaps_stay_away_from_the_ends(results):
    call = results["first"]["carried"]["counter_example"]["call"]
    readings = eval(call, {"np": np, "carried": lambda x: x})
    assert np.isnan(readings).tolist() == [False, True, True, False]


def test_nan_from_the_input_is_not_blamed_on_division(results):
    words = results["second"]["carried"]["counter_example"]["difference"]
    assert "So does the input" in words and "0/0" not in words


def test_a_visible_assertion_shows_the_students_side(results):
    example = results["first"]["spread"]["counter_example"]
    assert (example["call"], example["got"]) == ("spread()", "-37.25")
    assert example["expected"] == "a value such that value > 0"


def test_an_edit_that_only_meets_a_condition_is_no_hint(results):
    assert not results["first"]["spread"]["slip"]


def test_an_edit_must_fit_more_than_the_visible_call(results):
    assert "missing" in results["first"]["growth"]["slip"]
    assert "the order of two things" in results["second"]["growth"]["slip"]


@pytest.mark.parametrize(("name", "words"), [("tallest", "100 times"), ("ranked", "rows in another order")])
def test_a_variable_is_told_how_it_is_off_in_the_field_that_a_try_leaves_out(results, name, words):
    found = results["first"][name]
    assert words in found["how_it_is_off"][0] and words not in str({**found, "how_it_is_off": []})


@pytest.mark.parametrize(
    ("student", "name", "start"),
    [
        ("second", "tallest", "Your code raised AttributeError at this line:\n\n    top = heights.largest("),
        ("second", "ranked", "Not answered."),
        ("third", "tallest", "Your code gives `tallest` no value."),
        ("third", "ranked", "Python cannot read"),
    ],
)
def test_a_variable_without_a_value_is_told_why(results, student, name, start):
    (finding,) = results[student][name]["findings"]
    assert finding["problem"].startswith(start)
