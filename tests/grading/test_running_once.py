"""A check that is made after the last cell must go exactly as it would at its place."""

import base64
import json
import pickle
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from support import Sample, answer, asserts, cell, proof

from autograder.course.assignment import Assignment
from autograder.course.course import Course
from autograder.grading.checker import Checker
from autograder.grading.grader import Grader
from autograder.grading.postponing import names_to_bookmark
from autograder.grading.preload import start_server
from autograder.grading.trial import try_master
from autograder.sandbox.digests import digest_of
from autograder.sandbox.session import Session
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
            marks = [(q.score, q.doubt, q.findings) for q in result.questions if not q.by_hand]
            shown = [
                c.get("outputs")
                for c in course.graded_cells("ada")
                if c["metadata"]["autograder"].get("work")
            ]
            total = sum(score for score, *_ in marks)
            return SimpleNamespace(marks=marks, total=total, processes=len(forks), shown=json.dumps(shown))

        yield grade


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return Sample.plain(tmp_path_factory.mktemp("once"), cells())


@pytest.fixture(scope="module")
def grade(course):
    with grading(course) as grade:
        yield grade


@pytest.mark.parametrize(
    "added",
    [
        "print(scale(4))",
        "TABLE = 'something else'\nprint(TABLE)",
        "del FACTORS\nscale = None",
        "print(np.random.rand(), open)",
        "lines = (line for line in 'abc')",
        PLOT,
    ],
)
def test_ordinary_work_runs_once(course, grade, added):
    graded = grade(course.work(RIGHT).add(added, after="t1"))
    assert (graded.total, graded.processes) == (7, 1)


COUNTER = "class Counter:\n    factor = 2\ndef scale(x):\n    return x * Counter.factor"
CLOSURE = "def make():\n    k = [2]\n    return (lambda x: x * k[0]), k\nscale, knob = make()"
CACHED = (
    "import functools\n@functools.cache\ndef k():\n    return K\nK = 2\ndef scale(x):\n    return x * k()"
)
FILE = "open('k', 'w').write('2')\ndef scale(x):\n    return x * int(open('k').read())"
MODULE = "open('own.py', 'w').write('K = 2')\nimport own\ndef scale(x):\n    return x * own.K"
BY_STRING = "K = 2\ndef scale(x):\n    return x * globals()['k'.upper()]"
LIBRARY = "def scale(x):\n    return x * round(np.pi - 1)"
OVERFLOWS = "def scale(x):\n    np.exp(1000.0)\n    return 2 * x"
DRAWS = "np.random.seed(0)\ndef scale(x):\n    return x * (np.random.randint(10) - 3)"
ITERATOR = "ks = iter([2, 3])\ndef scale(x):\n    return x * next(ks)"


@pytest.mark.parametrize(
    ("first", "later", "total"),
    [
        (RIGHT["a1"], "FACTORS[0] = 3", 7),
        (RIGHT["a1"], "alias = TABLE[1:]\n_ = np.negative(alias, out=alias)", 7),
        (COUNTER, "Counter.factor = 3", 7),
        (CLOSURE, "_ = knob.insert(0, 3)", 7),
        (CACHED, "K = 3\nprint(k())", 7),
        (FILE, "open('k', 'w').write('3')", 7),
        (MODULE, "_ = setattr(own, 'K', 3)", 7),
        (BY_STRING, "K = 3", 7),
        (LIBRARY, "np.pi = 9", 7),
        (OVERFLOWS, "old = np.seterr(all='raise')", 7),
        (OVERFLOWS, "from warnings import simplefilter\nsimplefilter('error')", 7),
        (DRAWS, "print(np.random.rand())", 7),
        (ITERATOR, "print(next(ks))", 7),
        (RIGHT["a1"], "import os\nos._exit(1)", 7),
        # A later cell must not earn marks either.
        ("k = [3]\ndef scale(x):\n    return x * k[0]", "_ = k.insert(0, 2)", 6),
    ],
)
def test_a_later_cell_makes_no_difference(course, grade, monkeypatch, first, later, total):
    work = course.work(RIGHT | {"a1": first}).add(later, after="t1")
    postponed = grade(work)
    monkeypatch.setattr(Session, "add_bookmark", lambda session, names: 0)
    assert postponed.marks == grade(work).marks
    assert postponed.total == total


def test_what_a_hidden_test_does_reaches_later_tests_but_no_output(course, grade):
    keeps = "seen = []\ndef scale(x):\n    seen.append(x)\n    return 2 * x"
    needs_it = "def total(xs):\n    return np.sum(xs) * len(seen)"
    work = course.work({"a1": keeps, "a2": needs_it}).add("print('seen', seen)", after="t1")
    graded = grade(work)
    assert graded.total == 7
    assert "seen []" in graded.shown
    assert "73129" not in graded.shown


def test_a_name_that_a_hidden_test_binds_reaches_later_cells(course, grade):
    work = course.work(
        RIGHT | {"a2": "copied = shown\ndef total(xs):\n    return np.sum(xs) + copied - 73129"}
    )
    assert grade(work).total == 7


def test_bookmarks_name_nothing_that_only_a_hidden_test_reads(course):
    (master,) = Assignment(Course(course.root), "ps1").masters
    reads_the_table, reads_no_more, *_ = (question.cell for question in master.questions)
    assert names_to_bookmark(master, reads_the_table) is None
    assert names_to_bookmark(master, reads_no_more) == ["np", "ones", "total"]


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


def test_a_value_too_large_to_digest_is_unknown():
    assert digest_of(pickle.PickleBuffer(bytes(1000)), {}, "/nowhere")
    assert digest_of(pickle.PickleBuffer(bytes(9_000_000)), {}, "/nowhere") is None
