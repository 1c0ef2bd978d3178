"""Feedback on a question with two typed answers names what was charged, and a marker sees the key's value."""

import re

import pytest
from support import Sample

from autograder.course.assignment import Assignment
from autograder.course.course import Course
from autograder.marking.keyvalues import key_values

WRONG_SIGN = 'rate_mle = "h/n_k"\ncurvature = "-h/theta^2 + (n_k-h)/(1-theta)^2"'
RIGHT = WRONG_SIGN.replace("+", "-")
STUDENTS = {
    "carried": (WRONG_SIGN, "mle_value = 0,3\ncurvature_value = -19.05"),
    "charged": (RIGHT, "mle_value = 0,3\ncurvature_value = -19.05"),
    "quoted": (RIGHT, "mle_value = '0,3'\ncurvature_value = -19.05"),
    "half_done": (WRONG_SIGN, "mle_value = ...\ncurvature_value = -19.05"),
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = Sample.one_of_ours(tmp_path_factory.mktemp("course"), "smoothing")
    for student, (formulas, values) in STUDENTS.items():
        course.submit(student, course.work({"rate_mle_answer": formulas, "three_of_ten_answer": values}))
    course.autograder("grade", expect=None)
    course.autograder("feedback", expect=None)
    return course


@pytest.mark.parametrize(
    ("student", "said", "blames_the_sign"),
    [
        ("carried", "decimals take a point", False),
        ("charged", "decimals take a point", True),
        ("quoted", "cannot be read", True),
        ("half_done", "Not answered", False),
    ],
)
def test_the_headline_names_what_cost_the_marks(course, student, said, blames_the_sign):
    headline = re.search(
        r'<li><div class="row"><a href="#three_of_ten">.*?</li>', course.page(student), re.S
    )[0]
    assert said in headline
    assert ("sign" in headline) == blames_the_sign


def test_a_key_is_worked_out_for_markers_alone(course):
    assignment = Assignment(Course(course.root), "smoothing")
    values = {question.id: key_values(assignment, question) for question in assignment.questions}
    assert values["three_of_ten"] == ["mle_value = 0.3", "curvature_value = -47.619"]
    assert values["rate_mle"] == []
    course.autograder("mark", "--student=carried", "--markers=ann")
    assert "-47.619" in (course.root / "marking/smoothing-ann-regrade.html").read_text().replace("−", "-")
    assert "47.619" not in course.page("carried") + str(course.result("carried")) + str(
        course.graded_cells("carried")
    )
