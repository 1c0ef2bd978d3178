"""Functions that go wrong only where no disguise of a hidden input reaches."""

import pytest
from support import Sample, answer, asserts, cell

# By question: its parameters, the solution, a wrong one, the visible test and the hidden one.
QUESTIONS = {
    "average": (
        "xs",
        "sum(xs) / len(xs) if xs else 0",
        "sum(xs) / len(xs)",
        "assert average([2, 4]) == 3",
        "assert average([]) == 0",
    ),
    "adult": ("age", "age >= 18", "age > 18", "# From 18 on.\nassert adult(40)", "assert adult(18)"),
    "leap": (
        "y",
        "y % 4 == 0 and y % 100 != 0",
        "y % 4 == 0",
        "# Not every 100.\nassert leap(2024)",
        "assert not leap(1900)",
    ),
    "opens": (
        "s",
        "s.find('(') < s.find(')')",
        "'(' in s",
        "assert opens('()')",
        "assert not opens('))((()')",
    ),
    "year": (
        "day",
        "int(day.partition('-')[0])",
        "int(day[:4]) if len(day) == 10 and day[0] == '2' or day[0] == '1' else 0",
        "assert year('2024-01-05') == 2024",
        "assert year('3731-05-06') == 3731",
    ),
    "scaled": (
        "k, n",
        "k * n or 1",
        "k * n",
        "assert scaled(best, 3) > 0",
        "assert scaled(5, 0) == 1",
    ),
}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    master = [cell("### BEGIN SOLUTION\nbest = 73\n### END SOLUTION", "best", solution=True)]
    master.append(asserts("best_test", 1, "assert best > 50"))
    wrong = {"best": "best = 4"}
    for name, (parameters, solution, slip, visible, hidden) in QUESTIONS.items():
        head = f"def {name}({parameters}):"
        master += [answer(f"{name}_answer", head, f"return {solution}"), asserts(name, 1, visible, hidden)]
        wrong[f"{name}_answer"] = f"{head}\n    return {slip}"
    course = Sample.plain(tmp_path_factory.mktemp("edges"), master)
    course.submit("ada", course.work(wrong))
    assert "No diagnosis" not in course.autograder("grade")
    assert course.scores() == {"ada": 0}
    return {question["id"]: question for question in course.result("ada")["questions"]}


@pytest.mark.parametrize(("name", "call"), [("leap", "leap(100)"), ("opens", "opens('(')")])
def test_a_call_near_a_visible_one_is_shown(results, name, call):
    example = results[name]["counter_example"]
    assert example["call"] == call and "opposite" in example["difference"]
    assert "rules this input out" in example["difference"]


@pytest.mark.parametrize("name", ["average", "adult"])
def test_an_input_that_a_hidden_test_shares_gets_only_the_line(results, name):
    found = results[name]
    assert found["counter_example"] is None
    assert found["suspect_line"] == f"return {QUESTIONS[name][2]}" and "edge case" in found["slip"]


def test_a_date_keeps_its_format(results):
    assert results["year"]["counter_example"] is None


def test_no_call_starts_from_the_masters_value_of_an_answer(results):
    assert "73" not in str(results["scaled"]["counter_example"])
