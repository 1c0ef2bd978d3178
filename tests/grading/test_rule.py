"""From a result and a marker's work to a grade, and when a marker must look again."""

from dataclasses import replace

import msgspec
import pytest

from autograder.gradebook.review import Entry, review
from autograder.gradebook.rule import HandMark, Lateness, standing_of
from autograder.grading.result import NotebookResult, QuestionResult, Result

CODE = QuestionResult("code", "ps1", "Code", 4, score=3, answer="a")
PROOF = QuestionResult("proof", "ps1", "Proof", 6, by_hand=True, answer="b")
RESULT = Result(
    "ann", "ps1", "", "needs_marking", notebooks=[NotebookResult("ps1", "ps1")], questions=[CODE, PROOF]
)
MARKED = HandMark(5, comments=["Nearly."])


def changed(question, **fields):
    return msgspec.structs.replace(question, **fields)


@pytest.mark.parametrize(
    ("hand", "lateness", "expected"),
    [
        (HandMark(awaited=True), Lateness(), ("needs_marking", 3, [])),
        (MARKED, Lateness(), ("graded", 8, ["Nearly."])),
        (
            replace(MARKED, extra_credit=2),
            Lateness(True, 60, penalty=lambda s: s / 2),
            ("graded", 5, ["Nearly."]),
        ),
        (MARKED, Lateness(None, obstacle="No time."), ("needs_marking", 8, ["Nearly."])),
        (replace(MARKED, awaited=True, outdated=True), Lateness(), ("needs_marking", 8, [])),
    ],
)
def test_the_grade(hand, lateness, expected):
    standing = standing_of(RESULT, 10, {("ps1", "proof"): hand}, lateness)
    assert (standing.status, standing.score, standing.marks[1].comments) == expected


@pytest.mark.parametrize(
    ("before", "after", "hand", "looks_again"),
    [
        (PROOF, PROOF, MARKED, False),
        (PROOF, changed(PROOF, answer="c"), MARKED, True),
        (PROOF, changed(PROOF, files="c"), MARKED, True),
        (PROOF, changed(PROOF, max_score=7), MARKED, True),
        (CODE, changed(CODE, score=4), HandMark(), False),
        (CODE, changed(CODE, score=4), MARKED, True),
        (CODE, changed(CODE, answer="c"), HandMark(comments=["Use a loop."]), True),
        (CODE, changed(CODE, answer="c"), HandMark(extra_credit=1), True),
        (CODE, changed(CODE, doubt="Why?"), HandMark(), True),
        (changed(CODE, doubt="Why?"), changed(CODE, doubt="In other words."), MARKED, False),
        (changed(CODE, doubt="Why?"), CODE, HandMark(awaited=True), False),
    ],
)
def test_a_second_look(before, after, hand, looks_again):
    entry, _ = review(before, HandMark(), Entry())
    entry, flagged = review(after, hand, entry)
    assert flagged == looks_again
    assert review(after, replace(hand, awaited=flagged), entry) == (entry, flagged)
