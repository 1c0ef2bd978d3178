"""A plain test is about what it reads, wherever that was set and by whatever kind of statement."""

import pytest
from plain import given, task
from support import Sample, asserts, cell

# By answer cell: the solution, and what the student wrote.
ANSWERS = {
    "column": ("shop['value'] = shop.price * shop.stock", "shop['value'] = shop.price + shop.stock"),
    "branch": ("if len(shop) > 2:\n    fee = 450", "if len(shop) > 2:\n    fee = 300"),
    "rate": ("rate = 7.5 / 4", "rate = 7.5 * 4"),
    "third": ("def third(x): return x / 3", "def third(x): return x // 3"),
    "blank": ("unit = 'kg'", "raise NotImplementedError()"),
    "lengths": ("def lengths(words): return [len(w) for w in words]", "def lengths(words): return words"),
    "upto": ("def upto(n): return list(range(n + 1))", "def upto(n): return list(range(n))"),
}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    answer = {name: task(f"{name}_answer", solution) for name, (solution, _) in ANSWERS.items()}
    master = [
        cell("Give `fee`, `rate` and `unit`.", None, "markdown"),
        given("import pandas as pd\nshop = pd.DataFrame({'price': [30, 45, 80], 'stock': [4, 7, 9]})"),
        given("def check_rate():\n    assert round(rate, 1) == 1.9"),
        answer["column"],
        asserts("column", 1, "", "assert shop.value.sum() == 1155"),
        answer["branch"],
        asserts("branch", 1, "", "assert fee == 450"),
        answer["rate"],
        asserts("by_a_helper", 1, "", "check_rate()"),
        answer["third"],
        asserts("third", 1, "assert third(6) == 2"),
        answer["blank"],
        asserts("blank", 1, "", "assert unit == 'kg'"),
        asserts("far_variable", 1, "", "assert rate == 1.875"),
        asserts("far_function", 1, "", "assert third(37.5) == 12.5"),
        answer["lengths"],
        asserts("lengths", 1, "", "found = lengths(['quince', 'medlar'])\nassert len(found) == 2"),
        asserts("goes_on", 1, "", "assert found == [6, 6]"),
        answer["upto"],
        asserts("upto", 1, "", "assert upto(28)[-1] == 28"),
        asserts("sibling", 1, "", "for n in range(10):\n    assert upto(n)[-1] == n"),
    ]
    course = Sample.plain(tmp_path_factory.mktemp("reads"), master)
    course.submit("ada", course.work({f"{name}_answer": wrong for name, (_, wrong) in ANSWERS.items()}))
    assert "No diagnosis" not in course.autograder("grade")
    return {question["id"]: question for question in course.result("ada")["questions"]}


@pytest.mark.parametrize(
    ("question", "name"),
    [("column", "shop['value']"), ("branch", "fee"), ("by_a_helper", "rate"), ("far_variable", "rate")],
)
def test_the_variable_that_the_test_reads_is_compared(results, question, name):
    assert results[question]["how_it_is_off"][0].startswith(f"`{name}`")


def test_a_blank_between_an_answer_and_its_test_is_not_blamed(results):
    assert "Not answered" in str(results["blank"])
    assert "Not answered" not in str([results["far_variable"], results["far_function"]])


def test_a_test_far_below_its_function_gives_a_call_and_a_line(results):
    assert results["far_function"]["counter_example"]["call"].startswith("third(")
    assert "x // 3" in results["far_function"]["suspect_line"]


def test_a_test_that_goes_on_from_an_earlier_hidden_call_gives_another_call(results):
    assert results["goes_on"]["counter_example"]["call"].startswith("lengths(")
    assert "quince" not in str(results) and "medlar" not in str(results)


def test_no_call_is_that_of_another_hidden_test_of_the_same_function(results):
    assert results["upto"]["counter_example"]["call"] not in [f"upto({n})" for n in [*range(10), 28]]
