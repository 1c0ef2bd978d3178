"""One simulated class, in which each student tries one rule."""

import shutil

import pytest
from support import RIGHT, Sample, asserts, cell, three_questions

from autograder.course.assignment import Assignment
from autograder.course.course import Course
from autograder.gradebook.standing import settle
from autograder.reports.classreport import ClassReport

HINT = (
    "Start from the definition of the mean, and split the sum into the first term and all of the other terms."
)
MODEL = (
    "Each deviation is the value less the mean, so their total is the total less itself, which must vanish."
)
SCHEME = (
    "Give two points for pulling the constant out of the sum and one more for a clearly stated conclusion."
)
COMMENT = "# sorting first would only waste time here"
FORMULA = r"$\sum_i (x_i - m) = \sum_i x_i - n m = n m - n m = 0 + 0 + 0$"
PROOF = (
    "Adding up all the differences gives the sum of the values minus n times their average, and that is zero."
)
OTHER = (
    "By induction on the length of the list: one value is its own mean, and a further value moves it just so."
)
THIRD = (
    "The mean is the balance point of the values, so whatever lies above it is matched by what lies below."
)
STUB = f"def top(xs):\n    # {HINT}\n    # {HINT[::-1]}\n"
ANSWERS = {
    "ada": {"proof": PROOF},
    "bo": {"proof": PROOF.replace(" ", "  ").replace(",", ",\n"), "a1": "def double(x):\n    return 2 * x"},
    "reworded": {"proof": PROOF.replace("zero", "nothing")},
    "twin1": {"proof": OTHER},
    "twin2": {"proof": OTHER},
    "red1": {"proof": THIRD},
    "red2": {"proof": THIRD},
    **dict.fromkeys(
        ["short1", "short2"], {"proof": "It follows by linearity.", "a4": STUB + "    return max(xs)"}
    ),
    **dict.fromkeys(["hint1", "hint2"], {"proof": HINT.replace(", ", ",\n") + " Done."}),
    **dict.fromkeys(["blank1", "blank2"], {}),
    "formula": {"proof": FORMULA},
    "model": {"proof": "I think: " + MODEL.upper().replace(", ", "\n")},
    "comment": {"a4": f"def top(xs):\n    return max(xs)  {COMMENT}"},
}


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    solution = f"    ### BEGIN SOLUTION\n    {COMMENT}\n    return max(xs)\n    ### END SOLUTION"
    task = f"## Deviations\n\nShow that they add up to nothing. Hint: {HINT}\n\n"
    cells = [
        *three_questions(),
        cell(STUB + solution, "a4", solution=True),
        asserts("t4", 1, "assert top([1, 2]) == 2"),
        cell(task, kind="markdown"),
        cell(f"{HINT} {FORMULA} {MODEL}", "proof", "markdown", grade=True, solution=True, points=3),
        cell(
            f"## Talk\n\n=== BEGIN MARK SCHEME ===\n{SCHEME}\n=== END MARK SCHEME ===",
            "talk",
            "markdown",
            task=True,
            locked=True,
            points=3,
        ),
    ]
    course = Sample.plain(tmp_path_factory.mktemp("identical"), cells)
    for student, answers in ANSWERS.items():
        course.submit(student, course.work(RIGHT | answers))
    course.submit("scheme", course.work().add(SCHEME, "talk", "markdown"))
    shutil.copy(course.root / "source/ps1/ps1.ipynb", course.submit("master", course.work()))
    master = course.folder("submitted", "master") / "ps1.ipynb"
    master.write_text(master.read_text() + "\n")
    (course.root / "list.csv").write_text("id,Group\nred1,Red\nred2,Red\n")
    course.autograder("roster", "list.csv", "--groups", "ps1")
    course.autograder("grade", expect=None)
    assignment = Assignment(Course(course.root), "ps1")
    return ClassReport(assignment, settle(assignment))


def test_only_long_answers_of_their_own_are_listed(report):
    assert [(each.students, each.questions, each.whole) for each in report.identical] == [
        (("twin1", "twin2"), ["Deviations"], True),
        (("ada", "bo"), ["Deviations"], False),
    ]


def test_only_words_that_the_release_lacks_are_the_master_s(report):
    assert {each.student: sorted(each.questions) for each in report.quoting} == {
        "comment": ["t4"],
        "master": ["Deviations", "Talk", "t4"],
        "model": ["Deviations"],
        "scheme": ["Talk"],
    }
