"""Values that the student may choose, that are tiny or of another type, and functions with no argument."""

import numpy as np
import pytest
from plain import given, task
from support import Sample, asserts, cell

from autograder.common.contrast import contrast
from autograder.diagnosis.calls import take_apart
from autograder.diagnosis.conditions import Conditions
from autograder.diagnosis.disguise import Secrets, disguised

# By question: the solution, a wrong answer and the hidden test.
QUESTIONS = {
    "any_float": ("x = 1.5\nn = 40", "x = 6\nn = 2", "assert type(x) is float and type(n) is int"),
    "any_odd": ("odd = 15", "odd = 100", "assert odd % 2 == 1"),
    "any_pairs": ("pairs = {'a': 1, 'b': 2}", "pairs = {'z': 9}", "assert len(pairs) == 2"),
    "any_sum": (
        "a, b = 4, 5\nboth = a + b",
        "a, b = 70, 2\nboth = a * b",
        "assert both == a + b",
    ),
    "by_a_helper": ("depth = 250", "depth = 400", "check_depth()"),
    "text": ("code = '17'", "code = 17", "assert code == '17'"),
    "case": ("town = 'Bergen'", "town = 'bergen'", "assert town == 'Bergen'"),
    "container": ("point = (3, 8)", "point = [3, 8]", "assert point == (3, 8)"),
    "short": ("primes = [2, 3, 5]", "primes = [2, 3]", "assert primes == [2, 3, 5]"),
    "tiny": ("charge = 3.204e-19", "charge = 1.602e-19", "assert abs(charge / 3.204e-19 - 1) < 0.01"),
    "tiny_list": ("masses = [2e-27, 5e-27]", "masses = [6e-27, 15e-27]", "assert masses == [2e-27, 5e-27]"),
    "joules": (
        "def joules(ev): return ev * 1.6e-19",
        "def joules(ev): return ev * 1.6e-18",
        "assert abs(joules(125) / 2e-17 - 1) < 0.01",
    ),
    "score": ("score = 0.93", "score = 0.61", "assert score > 0.9"),
    "answer_one": (
        "def answer_one(): return 8125",
        "def answer_one(): return 95",
        "assert answer_one() == 8125",
    ),
    "roll": (
        "import random\ndef roll(): return random.randint(1, 6)",
        "def roll(): return 0",
        "assert 1 <= roll() <= 6",
    ),
}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    master = [cell("Tasks.", None, "markdown"), given("def check_depth():\n    assert depth == 250")]
    for name, (solution, _, hidden) in QUESTIONS.items():
        master += [task(f"{name}_answer", solution), asserts(name, 1, "", hidden)]
    course = Sample.plain(tmp_path_factory.mktemp("values"), master)
    course.submit("ada", course.work({f"{name}_answer": wrong for name, (_, wrong, _) in QUESTIONS.items()}))
    assert "No diagnosis" not in course.autograder("grade")
    assert course.scores() == {"ada": 0}
    return {question["id"]: question for question in course.result("ada")["questions"]}


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("any_float", "It is of type `int`, not `float`"),
        ("any_odd", "accepts other values of `odd`"),
        ("any_pairs", "fewer items"),
        ("any_sum", "accepts other values"),
    ],
)
def test_a_value_of_the_students_choice_is_not_held_to_the_masters(results, name, words):
    said = " ".join(results[name]["how_it_is_off"])
    assert words in said
    assert "too large" not in said and "too small" not in said and "keys" not in said


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("by_a_helper", "too large"),
        ("score", "too small"),
        ("text", "of type `int`, not `str`"),
        ("case", "upper and lower case"),
        ("container", "of type `list`, not `tuple`"),
        ("short", "fewer items"),
        ("tiny", "too small"),
        ("tiny_list", "one and the same factor"),
        ("answer_one", "`answer_one()`, compared with the model answer: It is too small"),
    ],
)
def test_a_value_is_told_how_it_is_off(results, name, words):
    assert words in results[name]["how_it_is_off"][0]


def test_the_one_result_of_a_function_is_not_shown_nor_a_random_one_compared(results):
    assert "8125" not in str(results["answer_one"])
    assert not results["roll"]["how_it_is_off"]


def test_tiny_results_give_a_failing_call(results):
    assert "too large" in results["joules"]["counter_example"]["difference"]


def test_a_list_has_a_length_and_an_array_a_shape():
    assert contrast([1, 3], [1, 3, 9]) == "The result has length 2, but should have length 3."
    assert "shape (2,)" in contrast(np.array([1, 3]), [1, 3, 9])


def test_one_number_that_is_cut_short_is_not_blamed_on_an_array():
    assert "array" not in contrast(1, 1.5) and "array" in contrast([1, 2], [1.5, 2.5])


def test_a_disguise_keeps_the_codes_that_the_task_names():
    call = take_apart("f", [("price", "250 EUR for ZEBRAS", False)], {})
    public = disguised(call, Secrets([call], "Prices are in EUR or USD, as for zebras."), Conditions([call]))
    assert "EUR" in public.text and "250" not in public.text and "ZEBRAS" not in public.text
