import pytest
from support import ROOT

from autograder.checks.subject import LocalNotebook
from autograder.course.assignment import Assignment
from autograder.course.course import Course
from autograder.grading.checker import with_checker
from autograder.grading.result import QuestionResult
from autograder.grading.workers import each_in_a_new_process


def _marked(checker, typed):
    answered, results = {}, [QuestionResult(name, "", "", max_score=1) for name in typed]
    for result in results:
        checker.mark(result, LocalNotebook(checker.names_of(None, result.id) | typed).ask, (), answered)
    return [result.score for result in results]


@pytest.fixture
def shares_earned():
    """The share of its points that each typed answer earns. The checks need a process of their own."""

    def shares(name, *students):
        def mark_all(assignment):
            return with_checker(assignment, lambda checker: [_marked(checker, typed) for typed in students])

        ((_, earned),) = each_in_a_new_process(mark_all, [Assignment(Course(ROOT), name)], if_it_dies=[])
        return earned

    return shares
