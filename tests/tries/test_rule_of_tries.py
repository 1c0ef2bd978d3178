"""Which submissions use a try, and what a try may show."""

import re

import msgspec
import pytest

from autograder.authoring.scaffold import start_course
from autograder.course.assignment import Assignment
from autograder.course.course import Course
from autograder.grading.result import CounterExample, Finding, NamedMistake, QuestionResult, Result
from autograder.tries.rule import ReplyKind, Try, reply_to
from autograder.tries.verdicts import allowed


def attempt(submission, work, edition="first", score=0):
    return Try(submission, work, edition, [QuestionResult("q", "n", "Q", 1, score)])


@pytest.mark.parametrize(
    ("new", "status", "is_late", "limit", "kind", "used", "score"),
    [
        (attempt("2", "b", score=1), "graded", False, 2, ReplyKind.COUNTED, 2, 1),
        (attempt("2", "b", score=1), "graded", False, 1, ReplyKind.NONE_LEFT, 1, None),
        (attempt("2", "b", score=1), "graded", True, 2, ReplyKind.LATE, 1, None),
        (attempt("2", "b"), "grader_error", False, 2, ReplyKind.GRADER_FAILED, 1, None),
        (attempt("2", "b"), "unreadable", False, 2, ReplyKind.UNREADABLE, 1, None),
        # The same code gave another result, as code that guesses at random would.
        (attempt("2", "a", score=1), "graded", False, 2, ReplyKind.UNCHANGED, 1, 0),
        (attempt("2", "a", "corrected", 1), "graded", False, 1, ReplyKind.UNCHANGED, 1, 1),
        # After a restart: the same submission, as it was and with its files swapped.
        (attempt("1", "a"), "graded", False, 1, ReplyKind.COUNTED, 1, 0),
        (attempt("1", "b", score=1), "graded", False, 1, ReplyKind.NONE_LEFT, 1, None),
    ],
)
def test_a_second_submission(new, status, is_late, limit, kind, used, score):
    reply = reply_to(new, status, is_late, [attempt("1", "a")], limit)
    assert (reply.kind, len(reply.tries)) == (kind, used)
    assert (reply.shown and reply.shown.questions[0].score) == score


@pytest.fixture(scope="module")
def warmup(tmp_path_factory):
    start_course(root := tmp_path_factory.mktemp("allowed") / "course")
    return Assignment(Course(root), "warmup")


def shown(assignment, **changes):
    """By question, the words in capitals that are left of a record that has one in each field."""
    fields = {
        "score": 0,
        "findings": [Finding("CHECK", "PROBLEM")],
        "mistakes": [NamedMistake("name", "TITLE", "ADVICE", "EXAMPLE")],
        "explanation": "EXPLANATION",
        "cards": ["CARD"],
        "wrong_result": "DIGEST",
        "counter_example": CounterExample("CALL", "", ""),
        "suspect_line": "LINE",
        "read_as": "READ",
        "how_it_is_off": ["OFF"],
    } | changes
    questions = [
        QuestionResult(q.id, q.notebook, "", q.points, by_hand=q.id == "limit", **fields)
        for q in assignment.questions
    ]
    safe = allowed(assignment, Result("ada", "warmup", "", "graded", questions=questions))
    return {q.id: set(re.findall("[A-Z]{3,}", msgspec.json.encode(q).decode())) for q in safe}


def test_only_what_is_listed_is_shown(warmup):
    function = {"CHECK", "PROBLEM", "TITLE", "CALL", "LINE"}
    assert shown(warmup) == {
        "rate": {"READ"},
        "rate_formula": {"READ"},
        "smoothed_rate": function,
        "limit": set(),
    }
    assert shown(warmup, score=1)["smoothed_rate"] == function | {"ADVICE", "EXAMPLE"}
    assert shown(warmup, wrong_result="")["rate"] == {"READ", "PROBLEM"}
    assert shown(warmup, wrong_result="", doubt="RIVAL")["rate"] == {"READ"}
