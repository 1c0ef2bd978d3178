"""Checks are made at their places, and one clean run gives both the outputs and the diagnosis."""

import base64
import json
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from support import Sample, answer, asserts, cell, proof

from autograder.course.assignment import Assignment
from autograder.course.course import Course
from autograder.grading.checker import Checker
from autograder.grading.grader import Grader
from autograder.grading.preload import start_server
from autograder.grading.trial import try_master
from autograder.submission.files import scan

RIGHT = {"a1": "def scale(x):\n    return x * FACTORS[0]", "a2": "def total(xs):\n    return np.sum(xs)"}
SAVED = {
    "output_type": "display_data",
    "metadata": {},
    "data": {"image/png": base64.b64encode(b"x").decode()},
}
PLOT = "import matplotlib.pyplot as plt\nplt.plot([0, 1]);"


def cells():
    return [
        cell("import numpy as np\nFACTORS = [2]\nTABLE = np.arange(3.0)", "setup", locked=True),
        answer("a1", "def scale(x):", "return x * FACTORS[0]"),
        asserts("t1", 1, "scale", "shown = 73129\nassert scale(shown) == 146258\nassert TABLE[1] == 1"),
        answer("a2", "def total(xs):", "return np.sum(xs)"),
        asserts("t2", 2, "ones = [1, 1]\nassert total(ones) == 2", "assert total([50021]) == 50021"),
        asserts("t3", 4, "assert len(ones) == 2", "assert total(ones * 2) == 4"),
        proof(),
    ]


@contextmanager
def grading(course):
    assignment = Assignment(Course(course.root), "ps1")
    with start_server(assignment, [], confined=True) as server:
        checker = Checker(assignment, None)
        grader = Grader(checker, server, try_master(checker, server))
        fork, forks = server.fork, []
        server.fork = lambda *descriptors: (forks.append(1), fork(*descriptors))

        def grade(work):
            course.submit("ada", work)
            forks.clear()
            result = grader.grade(scan(assignment, "ada"), course.folder("autograded", "ada"))
            marks = [q.score for q in result.questions if not q.by_hand]
            shown = [
                c.get("outputs")
                for c in course.graded_cells("ada")
                if c["metadata"]["autograder"].get("work")
            ]
            got = [q.counter_example and q.counter_example.got for q in result.questions if not q.by_hand]
            total = sum(marks)
            return SimpleNamespace(got=got, total=total, processes=len(forks), shown=json.dumps(shown))

        yield grade


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return Sample.plain(tmp_path_factory.mktemp("once"), cells())


@pytest.fixture(scope="module")
def grade(course):
    with grading(course) as grade:
        yield grade


WRONG = RIGHT | {"a2": "def total(xs):\n    return np.sum(xs) + 5"}


@pytest.mark.parametrize(
    ("answers", "added", "processes"),
    [(RIGHT, "pass", 1), (RIGHT, "print(1)", 2), (WRONG, "pass", 2), (WRONG, PLOT, 2)],
)
def test_outputs_and_diagnosis_share_a_process(course, grade, answers, added, processes):
    work = course.work(answers).add(added, after="t1").add(added, after="t3")
    if added == "pass":
        del work.cells[work.index("t3") + 1]
    # The first wrong answer also starts the master's process.
    grade(work)
    assert grade(work).processes == processes


@pytest.mark.parametrize(
    "later", ["print(1)", "def total(xs):\n    return 99\nprint(1)", "np.sum = len\nprint(1)"]
)
def test_the_diagnosis_is_of_the_answer_at_its_place(course, grade, later):
    assert grade(course.work(WRONG).add(later, after="proof")).got[1] == "7"


@pytest.mark.parametrize(
    "draws", ["plt.plot([rows][0].pop())", "plt.plot(rows.pop())", "plt.plot([1]); rows.pop()"]
)
def test_a_plot_that_does_more_than_draw_is_run_for_the_checks(course, grade, draws):
    answers = RIGHT | {"a2": "def total(xs):\n    return np.sum(xs) + len(rows)"}
    work = course.work(answers).add(f"import matplotlib.pyplot as plt\n{draws}", after="t1")
    assert grade(work.add("rows = [[1, 2]]", after="t1")).total == 7


@pytest.mark.parametrize(
    ("added", "is_tried_again"),
    [
        ("TABLE.mean()", False),
        ("np.sort(TABLE)\nFACTORS.count(2)", False),
        ("TABLE.fill(5)", True),
        ("TABLE[1:].fill(5)", True),
        ("FACTORS.insert(0, 9)", True),
        ("other = FACTORS\nother.insert(0, 9)", True),
    ],
)
def test_only_scratch_that_changes_data_causes_another_try(course, grade, added, is_tried_again):
    uses_the_data = WRONG | {"a2": "def total(xs):\n    return np.sum(xs) + TABLE[2] + FACTORS[0]"}
    plain = course.work(uses_the_data).add("print(1)", after="t1")
    grade(plain)
    graded = grade(course.work(uses_the_data).add("print(1)", after="t1").add(added, after="t1"))
    assert graded.total == 1
    assert (graded.processes > grade(plain).processes) == is_tried_again


def test_the_silence_of_a_cell_says_nothing_of_a_hidden_input(course, grade):
    work = course.work(RIGHT | {"a1": "seen = [0]\ndef scale(x):\n    seen.append(x)\n    return 2 * x"})
    for bit in reversed(range(6)):
        work.add(f"if not seen[-1] >> {bit} & 1:\n    print('bit {bit} is off')", after="t1")
    shown = grade(work.add("print(1)", after="t2")).shown
    assert all(f"bit {bit} is off" in shown for bit in range(6))


def test_a_later_cells_settings_change_no_mark(course, grade):
    exact = "from decimal import Decimal, getcontext\ndef scale(x):\n    return Decimal(x) * 2"
    assert (
        grade(course.work(RIGHT | {"a1": exact}).add("getcontext().prec = 2\nprint(1)", after="t1")).total
        == 7
    )


def test_what_a_hidden_test_does_reaches_later_tests_but_no_output(course, grade):
    keeps = "seen = []\ndef scale(x):\n    seen.append(x)\n    return 2 * x"
    needs_it = "def total(xs):\n    return np.sum(xs) * len(seen)"
    work = course.work({"a1": keeps, "a2": needs_it}).add("print('seen', seen)", after="t1")
    graded = grade(work)
    assert graded.total == 7
    assert "seen []" in graded.shown
    assert "73129" not in graded.shown


@pytest.mark.parametrize(
    ("after", "saved", "is_drawn"), [("t1", [SAVED], False), ("t1", [], True), ("proof", [SAVED], True)]
)
def test_a_saved_picture_is_kept_only_where_nobody_marks_it(course, grade, after, saved, is_drawn):
    graded = grade(course.work(RIGHT).add(cell(PLOT) | {"outputs": saved}, after=after))
    assert ("iVBOR" in graded.shown) == is_drawn
    assert (json.dumps(SAVED["data"]) in graded.shown) != is_drawn


def test_what_the_master_loads_lazily_is_preloaded(tmp_path):
    lazily = asserts("t1", 1, "np.testing.assert_allclose(np.polynomial.Polynomial([1])(0), 1)")
    course = Sample.plain(tmp_path, [cell("import numpy as np"), answer("a1", "def f():", "pass"), lazily])
    look = "import sys\nprint('has', {'numpy.polynomial', 'numpy.testing'} <= set(sys.modules))"
    with grading(course) as grade:
        assert "has True" in grade(course.work({"a1": look})).shown
