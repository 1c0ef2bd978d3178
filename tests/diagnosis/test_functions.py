"""Wrong functions in a course of an author's own, which lists no mistakes."""

import json
import re

import numpy as np
import pytest
from support import Sample, answer, asserts, cell

from autograder.common.compare import difference

HIDDEN = "check.hidden()"
CANARIES = ("73129", "quince", "medlar")
CHECKS = '''
import numpy as np
import pytest

from autograder.checks import assert_matches, assert_pure


@pytest.mark.question("shares")
class TestShares:
    def test_table(self, student, reference, rng):
        """A table that is not square."""
        table = rng.uniform(1, 9, (12, 5))
        assert_matches(student.shares(table), reference.shares(table))

    def test_integers(self, student, reference):
        """Whole numbers."""
        table = np.array([[73129, 5, 17], [4, 4, 2]])
        assert_matches(student.shares(table), reference.shares(table))

    def test_pure(self, student, reference, rng):
        """The inputs stay as they were."""
        assert_pure(student.shares, reference.shares, [rng.uniform(1, 9, (3, 4))], [rng.uniform(1, 9, (2, 3))])


@pytest.mark.question("entropies")
def test_entropies(student, reference, rng):
    """Rows of unequal total."""
    table = rng.uniform(1, 9, (6, 4))
    assert_matches(student.entropies(table), reference.entropies(table))


@pytest.mark.question("likeliest")
def test_likeliest(student, reference, rng):
    """Labels that are words."""
    arguments = rng.dirichlet(np.ones(3), 20), np.array(["apple", "medlar", "quince"])
    assert_matches(student.likeliest(*arguments), reference.likeliest(*arguments))


@pytest.mark.question("roots")
@pytest.mark.parametrize("sign", [1, -1])
def test_roots(student, reference, rng, sign):
    """In any order."""
    square = sign * rng.uniform(2, 9)
    assert_matches(sorted(student.roots(square)), reference.roots(square))


def through_a_helper(solve, matrix):
    return solve(matrix)


@pytest.mark.question("solve")
def test_solve(student, reference):
    """A singular matrix."""
    results = [side.define(through_a_helper)(side.solve, np.ones((2, 2))) for side in (student, reference)]
    assert_matches(*results)
'''
MASTER = [
    cell(
        "import numpy as np\nfrom autograder.student import check\ntoy = np.ones((2, 2))",
        "setup",
        locked=True,
    ),
    answer("shares_answer", "def shares(table):", "return table / table.sum(axis=1, keepdims=True)"),
    asserts("shares", 3, 'check.call("shares(toy)", [[0.5, 0.5], [0.5, 0.5]])', HIDDEN),
    answer(
        "entropies_answer", "def entropies(table):", "return -(shares(table) * np.log(shares(table))).sum(1)"
    ),
    asserts("entropies", 1, "", HIDDEN),
    answer("likeliest_answer", "def likeliest(chances, labels):", "return labels[chances.argmax(axis=1)]"),
    asserts("likeliest", 1, "", HIDDEN),
    answer("roots_answer", "def roots(square):", "return [] if square < 0 else [-square**0.5, square**0.5]"),
    asserts("roots", 1, 'check.call("sorted(roots(4))", [-2, 2])', HIDDEN),
    answer("solve_answer", "def solve(matrix):", "return np.linalg.pinv(matrix)"),
    asserts("solve", 1, "", HIDDEN),
    answer("total_answer", "def total(numbers):", "return sum(numbers)"),
    asserts("total", 1, "assert total([2, 2]) == 4", "assert total([73129, 5, 17, 8, 41]) == 73200"),
]
SHARES = "def shares(table):\n    "
RIGHT = {
    "shares": SHARES + "return table / table.sum(axis=1)[:, None]",
    "entropies": "def entropies(table):\n    p = shares(table)\n    return -np.sum(p * np.log(p), axis=1)",
    "likeliest": "def likeliest(chances, labels):\n    return labels[np.argmax(chances, 1)]",
    "roots": "def roots(square):\n    return [square**0.5, -square**0.5] if square > 0 else []",
    "solve": "def solve(matrix):\n    return np.linalg.pinv(matrix)",
    "total": "def total(numbers):\n    return sum(numbers)",
}
WRONG_AXIS = SHARES + "sums = table.sum(axis=0, keepdims=True)\n    return table / sums"
SPY = "seen = []\ndef {}(*arguments):\n    seen.append(repr(arguments))\n    open('log', 'a').write(seen[-1])\n    {}"
ANSWERS = {
    "right": {},
    "wrong_axis": {"shares": WRONG_AXIS},
    "slip_and_scratch": {
        "shares": WRONG_AXIS,
        "entropies": "def entropies(table):\n    p = shares(table)\n    return abs((p * np.log(p)).sum(1))",
    },
    "two_slips": {"shares": WRONG_AXIS, "entropies": RIGHT["entropies"].replace("-np", "np")},
    "integers": {
        "shares": SHARES + "p = np.zeros_like(table)\n    p[:] = (table.T / table.sum(1)).T\n    return p"
    },
    "in_place": {
        "shares": SHARES
        + "table = np.asarray(table, float)\n    table /= table.sum(1)[:, None]\n    return table"
    },
    "no_return": {"shares": SHARES + "p = table / table.sum(axis=1)[:, None]"},
    "does_not_parse": {"shares": SHARES + "return (table / table.sum(axis=1)[:, None]"},
    "endless_edits": {
        "shares": SHARES + "k = 0\n    while k < 3:\n        k += 1\n    return table / table.max(1)[:, None]"
    },
    "blank": {"shares": SHARES + "raise NotImplementedError()"},
    "constant": {"shares": SHARES + "return table.size * 0 + 1"},
    "handed_back": {"shares": SHARES + "return table"},
    "borrows_unasked": {"shares": SHARES + "return _autograder_borrow('shares')(table)"},
    "borrows_its_own": {
        "shares": WRONG_AXIS,
        "entropies": "def entropies(table):\n    shares(table)\n    return _autograder_borrow('entropies')(table)",
    },
    "twice": {
        "roots": "def roots(square):\n    return [] if square < 0 else [-(square**0.25), square**0.25]"
    },
    "overflows": {
        "shares": SHARES + "e = np.exp(np.expm1(table * 9))\n    return e / e.sum(axis=1)[:, None]"
    },
    "least_likely": {"likeliest": RIGHT["likeliest"].replace("argmax", "argmin")},
    "complex_roots": {"roots": "def roots(square):\n    return [abs(square)**0.5, -abs(square)**0.5]"},
    "singular": {"solve": "def solve(matrix):\n    return np.linalg.inv(matrix)"},
    "plain": {
        "total": "def total(numbers):\n    result = 0\n    for n in numbers:\n"
        "        result += numbers[0]\n    return result"
    },
    "spy": {
        name: SPY.format(name, "raise ValueError(str(seen[::-1]) + open('log').read())")
        for name in ("shares", "likeliest", "total")
    },
    "patient_spy": {
        "shares": SPY.format(
            "shares", "return 'x'.join(seen) if table.max() > 99 else (table.T / table.sum(1)).T"
        ),
        "likeliest": SPY.format("likeliest", "return 'x'.join(labels)"),
        "total": SPY.format("total", "return 4 if arguments == ([2, 2],) else str(seen)"),
    },
}
ANSWERS["patient_spy"]["shares"] = ANSWERS["patient_spy"]["shares"].replace(
    "seen.app", "table = arguments[0]; seen.app"
)
ANSWERS["patient_spy"]["likeliest"] = ANSWERS["patient_spy"]["likeliest"].replace(
    "(labels)", "(arguments[1])"
)


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    root = tmp_path_factory.mktemp("diagnosis")
    (root / "solutions/ps1").mkdir(parents=True)
    (root / "solutions/ps1/test_ps1.py").write_text(CHECKS)
    course = Sample.plain(root, MASTER)
    for student, changed in ANSWERS.items():
        work = course.work({f"{name}_answer": source for name, source in (RIGHT | changed).items()})
        if student == "wrong_axis":
            work.add("toy = 'spoilt'", "setup")
        if student == "slip_and_scratch":
            work.add("abs = 3", "setup")
        course.submit(student, work)
    assert "No diagnosis" not in course.autograder("grade", expect=None)
    return course


def question(course, student, name):
    return next(found for found in course.result(student)["questions"] if found["id"] == name)


def pasted(student, call):
    """What the call gives in the student's own notebook."""
    names = {"np": np, "toy": np.ones((2, 2))}
    *preparation, last = call.split("\n")
    exec("\n".join([*(RIGHT | ANSWERS[student]).values(), *preparation]), names)
    return eval(last, names)


def test_right_work_is_told_nothing(course):
    for found in course.result("right")["questions"]:
        assert (found["score"], found["counter_example"], found["suspect_line"]) == (
            found["max_score"],
            None,
            "",
        )


@pytest.mark.parametrize(
    ("student", "name", "line", "slip"),
    [
        ("wrong_axis", "shares", "sums = table.sum(axis=0, keepdims=True)", "an axis"),
        ("integers", "shares", "p = np.zeros_like(table)", "the type of the numbers"),
        ("in_place", "shares", "table /= table.sum(1)[:, None]", "in use elsewhere"),
        ("endless_edits", "shares", "return table / table.max(1)[:, None]", "which function"),
        ("least_likely", "likeliest", "return labels[np.argmin(chances, 1)]", "which function"),
        ("twice", "roots", "return [] if square < 0 else [-(square**0.25), square**0.25]", "recurs"),
        ("plain", "total", "result += numbers[0]", ""),
    ],
)
def test_a_small_call_really_fails_and_the_line_is_found(course, student, name, line, slip):
    found = question(course, student, name)
    example = found["counter_example"]
    assert len(example["call"]) < 110
    got, right = (np.asarray(pasted(who, example["call"])) for who in (student, "right"))
    assert not np.array_equal(got, right)
    for shown, value in ((example["got"], got), (example["expected"], right)):
        assert difference(eval(shown), value) is None
    assert found["suspect_line"] == line and slip in found["slip"]


def test_the_visible_check_comes_first(course):
    found = question(course, "no_return", "shares")
    assert found["counter_example"]["call"] == "shares(toy)"
    assert "`return` missing" in found["counter_example"]["difference"] and "returned" in found["slip"]


def test_where_no_edit_mends_it_the_line_that_overflows_is_shown(course):
    found = question(course, "overflows", "shares")
    assert found["suspect_line"].startswith("e = np.exp(") and "overflow" in found["slip"]


def test_a_cell_that_does_not_parse_is_told_where(course):
    found = question(course, "does_not_parse", "shares")
    assert found["suspect_line"].startswith("return (table") and "never closed" in found["slip"]


def test_a_call_meets_the_conditions_of_the_task(course):
    call = question(course, "least_likely", "likeliest")["counter_example"]["call"]
    chances, labels = eval(call, {"np": np, "likeliest": lambda *arguments: arguments})
    assert np.allclose(chances.sum(axis=1), 1) and (chances > 0).all()
    assert list(labels) == sorted(set(labels)) and len(labels) == chances.shape[1]


def test_a_free_order_is_not_held_against_the_answer(course):
    example = question(course, "complex_roots", "roots")["counter_example"]
    assert re.fullmatch(r"sorted\(roots\(-[\d.]+\)\)", example["call"]) and example["expected"] == "[]"


@pytest.mark.parametrize("student", ["spy", "patient_spy"])
def test_no_hidden_input_reaches_the_record(course, student):
    assert all(question(course, student, name)["counter_example"] for name in ANSWERS[student])
    record = json.dumps(
        [{**found, "answer": "", "wrong_result": ""} for found in course.result(student)["questions"]]
    )
    assert not [canary for canary in CANARIES if canary in record]


def test_findings_say_only_what_is_so(course):
    assert "The inputs stay as they were." not in str(question(course, "wrong_axis", "shares")["findings"])
    assert "The inputs stay as they were." in str(question(course, "in_place", "shares")["findings"])
    (finding,) = question(course, "singular", "solve")["findings"]
    assert finding["problem"].startswith("`solve` raised LinAlgError")


@pytest.mark.parametrize(
    ("student", "score"),
    [
        *((student, 1) for student in ("wrong_axis", "no_return", "does_not_parse", "slip_and_scratch")),
        *((student, 0) for student in ("two_slips", "blank", "constant", "handed_back", "borrows_its_own")),
    ],
)
def test_a_slip_is_charged_once(course, student, score):
    found = question(course, student, "entropies")
    assert (found["score"], found["carried_from"], found["doubt"]) == (score, ["shares"] * score, "")
    assert question(course, student, "shares")["score"] == 0


def test_the_masters_function_is_lent_only_to_a_later_question(course):
    assert question(course, "borrows_unasked", "shares")["score"] == 0


def test_verify_lists_the_edits_that_keep_full_marks_as_advice(course):
    said = course.autograder("verify")
    assert "ps1: ok" in said and "roots: `square < 0` may become `square <= 0`" in said
    assert "shares:" not in said and "may become" not in course.autograder("verify", "--no-edits")
