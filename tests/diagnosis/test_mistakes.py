"""Naming a mistake, forbidding a module, and sending a function to the student's side."""

import statistics

import pytest
from support import WARMUP, Sample

from autograder.checks import Failed, assert_matches
from autograder.checks.outcome import Outcome
from autograder.checks.subject import Link, LocalNotebook, Subject
from autograder.diagnosis.mistakes import matching_mistakes

CASES = [([], 0.0), ([4], 4.0), ([1, 2, 6], 3.0)]
MISTAKES = {
    "no_guard": lambda x: sum(x) / len(x),
    "sum": lambda x: sum(x),
}


def link_to(function, forbidden=()):
    return Link(LocalNotebook({"mean": function}).ask, forbidden)


def outcomes(function):
    found = []
    for values, expected in CASES:
        link, error = link_to(function), None
        try:
            assert_matches(Subject(link).mean(values), expected)
        except Failed as failure:
            error = failure
        found.append(Outcome(None, error, link.results))
    return found


@pytest.mark.parametrize(
    ("function", "named"),
    [
        pytest.param(lambda x: 1 / len(x) * sum(x), ["no_guard"], id="same error in the same check"),
        pytest.param(lambda x: float(sum(x)), ["sum"], id="same wrong value"),
        pytest.param(lambda x: 1 / 0 if len(x) == 1 else sum(x) / 3, [], id="same error elsewhere"),
        pytest.param(lambda x: 1 / 0, [], id="same error everywhere"),
        pytest.param(lambda x: x[0] * 0 + sum(x) / len(x), [], id="another error in the same check"),
        pytest.param(lambda x: max(x, default=0), [], id="another wrong value"),
    ],
)
def test_a_mistake_is_named_only_for_its_own_failures(function, named):
    student = outcomes(function)
    assert any(outcome.error for outcome in student)
    known = {name: outcomes(wrong) for name, wrong in MISTAKES.items()}
    assert list(matching_mistakes(student, known)) == named


def test_a_forbidden_module_may_be_imported_but_not_run():
    def borrows(x):
        return statistics.fmean(x)

    def only_imports(x):
        import statistics  # noqa: F401

        return sum(x) / len(x)

    assert Subject(link_to(borrows)).mean([1, 3]) == 2
    assert Subject(link_to(only_imports, ["statistics"])).mean([1, 3]) == 2
    with pytest.raises(Failed, match="calls `statistics`"):
        Subject(link_to(borrows, ["statistics"])).mean([1, 3])


def double(x):
    return 2 * x


def test_a_function_crosses_only_by_its_source():
    student = Subject(link_to(lambda f, x: sum(map(f, x)) / len(x)))
    assert student.mean(student.define(double), [1, 3]) == 4
    with pytest.raises(TypeError, match="student.define"):
        student.mean(double, [1, 3])


def test_a_named_mistake_takes_the_place_of_a_guess_at_how_the_answer_is_off(tmp_path):
    course = Sample.starter(tmp_path)
    for student, rate in ("known", "7 / 10"), ("other", "1 / 3"):
        course.submit(student, course.work(WARMUP | {"rate_answer": f"rate = {rate}"}))
    course.autograder("grade", expect=None)
    known, other = (course.result(student)["questions"][0] for student in ("known", "other"))
    assert known["mistakes"] and not known["how_it_is_off"]
    assert other["how_it_is_off"] and not other["mistakes"]
