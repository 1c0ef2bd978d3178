"""Plain answers that are more than one `def`, and hidden tests whose numbers are too small to shrink."""

import random

import pytest
from plain import given, task
from support import Sample, asserts, cell

from autograder.diagnosis.calls import take_apart
from autograder.diagnosis.conditions import Conditions
from autograder.diagnosis.disguise import Secrets, grown

# By function: the solution, a wrong answer and the hidden test.
FUNCTIONS = {
    "tax": ("RATE = 0.2\ndef tax(n): return n * RATE", "def tax(n): return n * 0.02", "tax(1500) == 300"),
    "norm": (
        "def zz(x): return x * x\ndef norm(xs): return sum(map(zz, xs))",
        "def norm(xs): return sum(xs) ** 2",
        "norm([12, 31]) == 1105",
    ),
    "short": (
        "import functools\nshort = functools.partial(round, ndigits=2)",
        "def short(x): return round(x)",
        "short(12.3456) == 12.35",
    ),
    "fib": (
        "import functools\n@functools.cache\ndef fib(n): return n if n < 2 else fib(n - 1) + fib(n - 2)",
        "def fib(n): return n",
        "fib(20) == 6765",
    ),
    "total": ("def total(xs): return sum(xs)", "def total(xs): return sum(xs[1:])", "total([1, 2, 3]) == 6"),
    "add": ("def add(a, b): return a + b", "def add(a, b): return a * b", "add(1, 2) == 3"),
}
WITH_A_VARIABLE = {
    "middle": (
        "def middle(xs): return sorted(xs)[len(xs) // 2]\nmiddle_age = middle(ages)",
        "def middle(xs): return sorted(xs)[len(xs) // 2]\nmiddle_age = middle(ages) + 1",
        "middle([120, 41, 77]) == 77 and middle_age == 45",
    ),
    "capped": (
        "def capped(n): return min(n, 731)\nlimit = capped(10**6)",
        "def capped(n): return n\nlimit = 0",
        "capped(5000) < 1000 and limit > 730",
    ),
}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    questions = FUNCTIONS | WITH_A_VARIABLE
    master = [cell("Give `middle_age` and `limit`.", None, "markdown"), given("ages = [23, 45, 31, 62, 77]")]
    for name, (solution, _, hidden) in questions.items():
        master += [task(f"{name}_answer", solution), asserts(name, 1, "", f"assert {hidden}")]
    course = Sample.plain(tmp_path_factory.mktemp("shapes"), master)
    course.submit("ada", course.work({f"{name}_answer": wrong for name, (_, wrong, _) in questions.items()}))
    assert "No diagnosis" not in course.autograder("grade")
    assert course.scores() == {"ada": 0}
    return {question["id"]: question for question in course.result("ada")["questions"]}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_the_tested_function_gets_a_failing_call_that_is_not_the_hidden_one(results, name):
    call = results[name]["counter_example"]["call"]
    assert call.startswith(f"{name}(") and call not in FUNCTIONS[name][2]


def test_beside_a_right_function_a_wrong_variable_is_told_how_it_is_off(results):
    assert not results["middle"]["counter_example"]
    assert "`middle_age`" in results["middle"]["how_it_is_off"][0]


def test_no_call_shows_the_value_of_a_variable_that_is_asked_for(results):
    assert "731" not in str(results["capped"])
    assert "`limit`" in results["capped"]["how_it_is_off"][0]


def test_growing_keeps_order_ties_and_signs():
    draw, changed = random.Random(0), 0
    for variant in range(200):
        numbers = [draw.randint(-9, 9) for _ in range(draw.randint(1, 6))]
        call = take_apart("f", [("xs", numbers, False)], {})
        if larger := grown(call, Secrets([call], ""), Conditions([call]), variant):
            old, new = [0, *numbers], [0, *larger.tables["xs"].tolist()]
            assert old != new
            assert [a < b for a in old for b in old] == [a < b for a in new for b in new]
            changed += 1
    assert changed > 100
