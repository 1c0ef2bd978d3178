"""Reading a mark scheme, following its changes, and dealing shares."""

from collections import Counter

import pytest
from support import Sample, cell

from autograder.course.assignment import Assignment
from autograder.course.course import Course
from autograder.course.rubric import Item, Rubric, scheme_of
from autograder.gradebook.ticks import Ticks, follow
from autograder.marking.shares import Lot, deal

LIST = "- (1.5 points) Base $a_1$.\n- (1 point) Step,\n  in full.\n- (-0.5 points) Circular."
READ = (Item(1.5, "Base $a_1$."), Item(1, "Step,\nin full."), Item(-0.5, "Circular."))
REGION = "=== BEGIN MARK SCHEME ===\n{}\n=== END MARK SCHEME ==="
WRITTEN = {"grade": True, "solution": True}
FORMS = {
    "agreed": (f"Model.\n\n**Mark scheme.**\n\n{LIST}", "markdown", WRITTEN),
    "no_blank_line": (f"Model.\n\n**Mark scheme:**\n{LIST}", "markdown", WRITTEN),
    "windows": (f"Model.\n\n### Mark scheme\n\n{LIST}".replace("\n", "\r\n"), "markdown", WRITTEN),
    "as_typed": (
        "Model.\n\n**Marking scheme**\n\n1. (1½ marks) Base $a_1$.\n2. (+1 pt) Step,\n   in full.\n"
        "3. (−0,5 pts) Circular.",
        "markdown",
        WRITTEN,
    ),
    "region": ("Model.\n" + REGION.format(LIST), "markdown", WRITTEN),
    "task": ("Plot it.\n" + REGION.format(LIST), "markdown", {"task": True, "locked": True}),
    "code": (
        "x = 'Model.'\n" + "\n".join(f"# {line}" for line in REGION.format(LIST).split("\n")),
        "code",
        WRITTEN,
    ),
    "comments": ("x = 'Model.'\n# **Mark scheme.**\n# " + LIST.replace("\n", "\n# "), "code", WRITTEN),
}
OTHERS = {
    "prose": "Model.\n\n**Mark scheme.** 1 point for the base.\n\n- Be kind.",
    "short": "**Mark scheme.**\n\n- (1 point) Base.\n- (1 point) Step.",
    "stray": "**Mark scheme.**\n\n- (2.5 points) All.\n- (-1 poinnt) Circular.",
    "note": "**Mark scheme.**\n\n- (2.5 points) All\nof it.\nBe kind.",
    "thirds": "**Mark scheme.**\n\n" + "- (0.83 points) A part.\n" * 3 + "\nBe kind.",
}


@pytest.fixture(scope="module")
def schemes(tmp_path_factory):
    course = Sample(tmp_path_factory.mktemp("schemes"))
    cells = [cell(text, name, kind, points=2.5, **fields) for name, (text, kind, fields) in FORMS.items()]
    course.write_master(
        cells + [cell(text, name, "markdown", points=2.5, **WRITTEN) for name, text in OTHERS.items()]
    )
    assignment = Assignment(Course(course.root), "ps1")
    return {question.id: scheme_of(assignment, question) for question in assignment.questions}


@pytest.mark.parametrize("name", FORMS)
def test_each_form_gives_the_same_rubric(schemes, name):
    assert schemes[name].rubric == Rubric(2.5, READ)
    assert ("Model." in schemes[name].model_answer) == (name != "task")
    assert "Circular" not in schemes[name].model_answer + schemes[name].advice


def test_prose_and_lists_that_cannot_be_used(schemes):
    assert (schemes["prose"].rubric, schemes["prose"].problem) == (Rubric(2.5), "")
    assert schemes["prose"].advice == "1 point for the base.\n\n- Be kind."
    assert "'short' adds up to 2, not its 2.5 points" in schemes["short"].problem
    assert "no points: '(-1 poinnt) Circular.'" in schemes["stray"].problem
    assert Ticks(schemes["thirds"].rubric, (0, 1, 2)).score == 2.5
    assert schemes["thirds"].advice == schemes["note"].advice == "Be kind."
    assert schemes["note"].rubric.items == (Item(2.5, "All\nof it."),)


BASE, STEP, LOOP = "Checks the base case.", "Carries out the inductive step.", "Assumes the result."


def rubric(*items):
    return Rubric(sum(points for points, _ in items if points > 0), tuple(Item(*item) for item in items))


@pytest.mark.parametrize(
    ("new", "score"),
    [
        (rubric((1, BASE), (3, STEP), (-0.5, LOOP)), 0.75),
        (rubric((-1, LOOP), (1, STEP), (3, BASE)), 2.25),
        (rubric((1, STEP), (3, "Checks that the base case holds."), (-0.5, LOOP)), 2.75),
        (rubric((2, "Starts at one."), (2, STEP), (-0.5, LOOP)), 1.75),
        (rubric((4, BASE), (4, STEP), (-1, LOOP)), 3.5),
        (rubric((2, BASE), (2, STEP)), 2.25),
        (rubric((2, BASE), (2, STEP), (-0.5, LOOP), (-1, "Is illegible.")), 1.75),
        (rubric((4, BASE), (-0.5, LOOP)), 3.75),
        (Rubric(4), 1.75),
        # Split, replaced and merged: nobody has judged these.
        (rubric((1, BASE), (1, "States the hypothesis."), (2, STEP), (-0.5, LOOP)), None),
        (rubric((1, "Draws a picture."), (3, STEP), (-0.5, LOOP)), None),
        (rubric((4, "Checks the base case, and the step."), (-0.5, LOOP)), None),
        (Rubric(8), None),
    ],
)
def test_a_mark_follows_its_rubric(new, score):
    now = follow(Ticks(rubric((2, BASE), (2, STEP), (-0.5, LOOP)), (0, 2), 0.25), new)
    assert (now and now.score) == score


def test_items_that_differ_by_a_letter_keep_their_own_marks_when_swapped():
    a, b = "(a) Finds the mean.", "(b) Finds the mean."
    assert follow(Ticks(rubric((1, a), (2, b)), (0,)), rubric((2, b), (1, a))).chosen == (1,)


def test_a_score_stays_within_the_points():
    scheme = rubric((2, BASE), (-3, LOOP))
    assert (Ticks(scheme, (0, 1)).score, Ticks(scheme, (0,), 1).score) == (0, 2)


QUESTIONS = ["p"] * 100 + ["q"] * 100 + ["r"] * 100


def test_shares_are_even_and_by_question():
    lots = [Lot(question) for question in QUESTIONS]
    assert deal(lots, "abc") == list("a" * 100 + "b" * 100 + "c" * 100)
    assert deal(lots, "ab") == list("a" * 150 + "b" * 150)
    assert sorted(Counter(deal(lots[:5], "abcd")).values()) == [1, 1, 1, 2]


def test_shares_after_late_work_and_changes_of_team():
    first = deal([Lot(question) for question in QUESTIONS], "abc")
    lots = [
        Lot(q, owner, is_done=n % 100 < 40) for n, (q, owner) in enumerate(zip(QUESTIONS, first, strict=True))
    ]
    assert deal([*lots, Lot("r"), Lot("r"), Lot("p")], "abc", "abc") == [*first, "c", "c", "a"]
    assert deal(lots, "abd", "abc") == [*first[:200], *[None] * 40, *["d"] * 60]
    fewer = deal(lots, "ab", "abc")
    assert fewer[:200] == first[:200] and Counter(fewer[200:]) == {None: 40, "a": 30, "b": 30}
    assert deal(lots, "abcd", "abc") == list("a" * 75 + "d" * 25 + "b" * 75 + "d" * 25 + "c" * 75 + "d" * 25)
