"""Typed questions that the master declares: how they are read, refused and graded."""

from pathlib import Path

import pytest
from support import CONFIGURED, Sample, asserts, cell, notebook

from autograder.common.errors import UserError
from autograder.course.declarations import Declaration, take_declarations

NUMBER, FORMULA = 'check.number("x")\n', 'check.formula("f", ["a", "b"])\n'


def declared_in(source, **fields):
    master = notebook([cell(source, "q", **(fields or {"grade": True, "points": 1}))])
    return take_declarations(Path("ps1.ipynb"), master), master.cells[0].source


def test_a_declaration_is_read_and_leaves_a_bare_call():
    visible = '%time 1\ncheck.formula(variables=["θ", "b"], name="\N{MICRO SIGN}"); '
    found, left = declared_in(
        f'{visible}check.hidden(\n    "Für θ.",  # why\n    ranges=(0, 1), weight=2,\n)'
    )
    assert found == [
        Declaration(
            "q", "\N{GREEK SMALL LETTER MU}", "formula", {"ranges": {"θ": (0, 1), "b": (0, 1)}}, 2, "Für θ."
        )
    ]
    assert left == f"{visible}check.hidden()"


@pytest.mark.parametrize("source", [f"{NUMBER}check.hidden()", f'{NUMBER}# check.hidden("X.")', "hidden = ("])
def test_other_cells_are_left_alone(source):
    assert declared_in(source) == ([], source)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ('check.call("f(1)", 2)\ncheck.hidden("X.")', "goes below a `check.number`"),
        (f'{NUMBER}if True:\n    check.hidden("X.")', "neither is indented"),
        (
            f'{NUMBER}check.number("y")\ncheck.hidden("X.")\ncheck.hidden("Y.")',
            "nothing grades `check.number('x')`",
        ),
        (f"{NUMBER}check.hidden(atol=1)", "what is checked"),
        (f'{NUMBER}check.hidden("X.", 0.1)', "what is checked"),
        (f'{NUMBER}check.hidden("X.", tol=1)', "takes atol, rtol, by_entry, part, weight, and not `tol=1`"),
        (f'{NUMBER}check.hidden("X.", **LOOSE)', "and not `**LOOSE`"),
        (f'{NUMBER}check.hidden("X.", atol=LOOSE)', "write out the value of `LOOSE`"),
        (f'{NUMBER}check.hidden("X.", atol="0.1")', "`atol` must be a number"),
        (f'{NUMBER}check.hidden("X.", weight=0)', "above 0"),
        (f'{NUMBER}check.hidden()\ncheck.hidden("X."', "syntax error"),
        ('check.number("x[0]")\ncheck.hidden("X.")', "needs the name of the answer"),
        (f'{FORMULA}check.hidden("F.")', "give `ranges`"),
        (f'{FORMULA}check.hidden("F.", ranges={{"a": (0, 1)}})', "just these: ['a', 'b']"),
        (f'{FORMULA}check.hidden("F.", ranges=(1, 0))', "give `ranges`"),
    ],
)
def test_a_faulty_declaration_is_refused_with_its_cell(source, words):
    with pytest.raises(UserError, match=r"ps1.ipynb: cell 1 \(q\)") as refusal:
        declared_in(source)
    assert words in str(refusal.value)


def test_only_a_tests_cell_may_declare():
    with pytest.raises(UserError, match="Make it a tests cell"):
        declared_in(f'{NUMBER}check.hidden("X.")', locked=True)


def typed(name, key):
    source = f"{name} = ...\n### BEGIN SOLUTION\n{name} = {key}\n### END SOLUTION"
    return cell(source, f"{name}_answer", solution=True)


MASTER = [
    cell("from autograder.student import check", "setup", locked=True),
    typed("sides", [3.14, 2.72]),
    asserts(
        "sides", 2, 'check.number("sides", (2,))', 'check.hidden("The sides.", atol=0.0173, by_entry=True)'
    ),
    typed("area", 3.14 * 2.72),
    asserts("area", 4, 'check.number("area")', 'check.hidden("The area.", atol=0.0173, weight=3)'),
    typed("law", '"w * ln(2)"'),
    # Outside a hidden region.
    asserts("law", 1, 'check.formula("law", "wr")\ncheck.hidden("The law.", ranges=(1, 7351))'),
    typed("pick", '"ac"'),
    asserts(
        "pick", 2, 'check.choice("pick", "abc")', 'check.hidden("Near.", slips=1)\ncheck.hidden("Exact.")'
    ),
]
STEPS_ALONE = """
from autograder.checks import Positive, follows

@follows("area")
def product(sides: Positive):
    return sides.prod()
"""
WRITTEN = """
import pytest

@pytest.mark.question("area")
def test_is_a_float(student):
    assert isinstance(student.area, float)
"""
STUDENTS = {
    "right": {"sides": [3.13, 2.73], "area": 8.53, "law": '"ln(4) * w/2"', "pick": '"c, a"'},
    "slips": {"sides": [3.14, 2.32], "area": 7.285, "law": '"w * r"', "pick": '"a"'},
    "as_text": {"area": '"8.54"', "pick": '"b"'},
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = Sample.plain(tmp_path_factory.mktemp("declared"), MASTER, CONFIGURED)
    (course.root / "solutions/ps1/test_steps.py").write_text(STEPS_ALONE)
    (course.root / "solutions/ps1/test_written.py").write_text(WRITTEN)
    for student, values in STUDENTS.items():
        course.submit(student, course.work({f"{name}_answer": f"{name} = {values[name]}" for name in values}))
    course.autograder("grade")
    course.autograder("feedback")
    return course


@pytest.mark.parametrize(
    ("student", "scores"), [("right", [2, 4, 1, 2]), ("slips", [1, 4, 0, 1]), ("as_text", [0, 3, 0, 0])]
)
def test_declared_checks_grade_beside_written_ones_and_follow_through(course, student, scores):
    assert [question["score"] for question in course.result(student)["questions"]] == scores


def test_of_a_declaration_only_the_sentence_goes_out(course):
    assert "The law." in course.page("slips")
    for folder in "release", "autograded", "feedback":
        text = "".join(path.read_text() for path in (course.root / folder).rglob("*.*"))
        assert "sides" in text and "0.0173" not in text and "7351)" not in text
