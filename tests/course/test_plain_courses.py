"""An existing nbgrader course works with no edits, and agrees with nbgrader where nbgrader is right."""

import json
import shutil

import pytest
from support import CONFIGURED, RIGHT, Sample, answer, asserts, cell, notebook, proof, three_questions

CONFIG = """
c.CourseDirectory.course_id = "plain"
c.CourseDirectory.submitted_directory = "inbox"
c.CourseDirectory.autograded_directory = "marked"
c.Execute.timeout = 2
c.Autograde.exclude_overwriting = {"ps1": ["editable.py"]}
c.AssignLatePenalties.plugin_class = "halving.Halving"
c.IncludeHeaderFooter.header = "header.ipynb"
"""
PLUGIN = """
from nbgrader.plugins import BasePlugin
class Halving(BasePlugin):
    def late_submission_penalty(self, student_id, score, total_seconds_late):
        return score / 2
"""
SCHEME = "Draw it.\n=== BEGIN MARK SCHEME ===\nOne point for axes.\n=== END MARK SCHEME ==="


def test_agreement_with_nbgrader(tmp_path):
    ours = Sample(tmp_path / "ours")
    ours.write_master(
        [*three_questions(), proof(), cell(SCHEME, "task", "markdown", task=True, locked=True, points=2)]
    )
    second = [
        answer("a", "def half():", "return 0.5"),
        asserts("partial", 4, "4 * half()"),
        asserts("data", 1, "assert open('data/given.txt').read() == 'master'"),
        asserts("edited", 2, "import editable\nassert editable.DONE"),
        asserts("inherited", 1, "assert open('left.txt').read() == 'by the first notebook'"),
    ]
    ours.write_master(second, "second")
    files = {
        "nbgrader_config.py": CONFIG,
        "halving.py": PLUGIN,
        "header.ipynb": json.dumps(notebook([cell("Your name here.", kind="markdown")])),
        "source/ps1/data/given.txt": "master",
        "source/ps1/editable.py": "DONE = False",
    }
    for name, text in files.items():
        (ours.root / name).parent.mkdir(exist_ok=True)
        (ours.root / name).write_text(text)
    theirs = Sample(shutil.copytree(ours.root, tmp_path / "theirs"))
    ours.autograder("build")
    theirs.nbgrader("generate_assignment", "ps1")
    for name in ("ps1", "second"):
        released = [
            [(c["source"], c["metadata"]) for c in course.work({}, name).cells] for course in (ours, theirs)
        ]
        assert released[0] == released[1]

    for course in (ours, theirs):
        with course.gradebook() as book:
            book.update_or_create_assignment("ps1", duedate="2027-01-01 00:00:00 UTC")
        first = course.work(RIGHT | {"proof": "So."}).add(
            "open('left.txt', 'w').write('by the first notebook')", "t3"
        )
        course.submit("late", first)
        course.submit("late", course.work({"a": "def half(): return 0.5"}, "second"), "second.ipynb")
        course.submit("late", b"DONE = True", "editable.py")
        course.submit("late", b"tampered", "data/given.txt")
        course.submit("slow", course.work(RIGHT | {"a2": "import time; time.sleep(20)"}), timestamp=None)
        course.submit("slow", course.work({}, "second"), "second.ipynb", timestamp=None)
        (course.root / "submitted").rename(course.root / "inbox")
    ours.autograder("grade")
    theirs.nbgrader("autograde", "ps1")

    def entries(course):
        with course.gradebook() as book:
            pages = [page for work in book.assignment_submissions("ps1") for page in work.notebooks]
            return {
                (page.student.id, page.name): (
                    page.late_submission_penalty,
                    {grade.name: (grade.auto_score, grade.needs_manual_grade) for grade in page.grades},
                    {comment.name: comment.auto_comment for comment in page.comments},
                )
                for page in pages
            }

    assert entries(ours) == entries(theirs)
    assert ours.scores() == {"late": 16, "slow": 8}
    assert (ours.root / "marked/late/ps1/data/given.txt").read_text() == "master"


def test_partial_credit(tmp_path):
    endings = {
        "np.float64(0.0)": 0,
        "-1": 0,
        "False": 0,
        "np.nan": 0,
        "7": 4,
        "np.float64(1.5)": 1.5,
        "True": 4,
    }
    endings |= {"1;": 4, "'text'": 4, "import sys; print('no', file=sys.stderr)": 0, "%time x = 1": 4}
    tests = [asserts(f"t{number}", 4, ending) for number, ending in enumerate(endings)]
    course = Sample.plain(tmp_path, [cell("import numpy as np", "setup", locked=True), *tests])
    course.submit("a", course.work({}))
    course.autograder("grade")
    assert [question["score"] for question in course.result("a")["questions"]] == list(endings.values())


def test_data_outside_the_course_is_never_a_silent_zero(tmp_path):
    (data := tmp_path / "offset.txt").write_text("10")
    cells = three_questions()
    cells[1].source = f"import numpy as np\nOFFSET = int(open('{data}').read())"
    course = Sample.plain(tmp_path / "course", cells)
    course.submit("a", course.work())
    said = course.autograder("grade", expect=2)
    assert "in the cell 'setup' raised PermissionError" in said and "`readable`" in said
    assert (course.grades()["a"]["status"], course.grades()["a"]["score"]) == ("stale", None)
    (course.root / "course.yaml").write_text(f"readable: [{data}]")
    data.write_text("11")
    assert "The master's own answer fails this test" in course.autograder("grade", expect=1)
    assert [question["score"] for question in course.result("a")["questions"]] == [2, 3, None]
    data.write_text("10")
    assert "t3 moved from no score to 5" in course.autograder("grade")


def test_build_keeps_answers_that_were_typed_into_the_release(tmp_path):
    course = Sample.plain(tmp_path)
    (release := tmp_path / "release/ps1/ps1.ipynb").write_text(worked := course.work().text())
    assert "has answers in it" in course.autograder("build", expect=2)
    assert release.read_text() == worked


def test_feedback_quotes_visible_tests_only(tmp_path):
    course = Sample.plain(tmp_path)
    spy = "def double(x):\n    seen.append(x)\n    assert x > 0, x\n    return 2 * x\nseen = []"
    course.submit(
        "a", course.work(RIGHT | {"a1": spy, "a3": "def shift(x): return x"}).add("print(seen, In)", "t3")
    )
    course.autograder("grade")
    course.autograder("feedback")
    page = course.page("a")
    assert "A hidden test failed" in page and "assert shift(1) == 11" in page and "[2] [" in page
    assert "73129" not in page and "50021" not in page


def test_a_missing_second_notebook_goes_to_a_person(tmp_path):
    course = Sample.plain(tmp_path)
    course.write_master(
        [answer("a", "def one():", "return 1"), asserts("t", 1, "assert one() == 1")], "second"
    )
    course.submit("a", course.work())
    assert "second.ipynb was not handed in" in course.autograder("grade", expect=1)
    assert course.grades()["a"]["status"] == "needs_marking"


def test_nbgraders_commands_reach_the_same_engine(tmp_path):
    course = Sample.plain(tmp_path, [*three_questions(), proof()], CONFIGURED)
    released = (tmp_path / "release/ps1/ps1.ipynb").read_bytes()
    course.submit("a[1]", course.work().strip(), "ps1 (1).ipynb")
    course.submit("spy", course.work({"a3": f"%run {tmp_path}/source/ps1/ps1.ipynb", "proof": "So."}))
    course.nbgrader("autograde", "ps1")
    assert course.scores() == {"a[1]": 10, "spy": 0}
    course.nbgrader("generate_assignment", "ps1", "--force")
    assert (tmp_path / "release/ps1/ps1.ipynb").read_bytes() == released
    course.nbgrader("generate_feedback", "ps1")
    assert "induction" in json.dumps(course.graded_cells("spy"))
    assert not any(secret in course.page("spy") for secret in ("73129", "induction"))


def test_without_the_configuration_hidden_checks_give_no_marks(tmp_path):
    course = Sample.starter(tmp_path)
    (tmp_path / "nbgrader_config.py").write_text("")
    course.submit("a", course.work({"rate_answer": "rate = 0.1"}))
    course.nbgrader("autograde", "warmup")
    assert course.scores() == {"a": 0}


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("### BEGIN SOLUTON\nx = 1\n### END SOLUTON", "misspelt marker. Write 'BEGIN SOLUTION'"),
        ("# begin solution\nx = 1\n# end solution", "misspelt marker"),
        ("### BEGIN HIDDEN TEST\nassert 1\n### END HIDDEN TEST", "Write 'BEGIN HIDDEN TESTS'"),
        ("### BEGIN HIDDEN\nassert 1\n### END HIDDEN", "Write 'BEGIN HIDDEN TESTS'"),
        ("### HIDDEN TESTS BEGIN\nassert 1\n### HIDDEN TESTS END", "misspelt marker"),
        ("x = 1\n### END SOLUTION", "needs its own"),
        ("### BEGIN SOLUTION\nx = 1\n### END SOLUTION", "Make it an answer cell"),
    ],
)
def test_a_bad_marker_is_refused_by_cell(tmp_path, capsys, source, message):
    from autograder.cli import main

    Sample(tmp_path).write_master(
        [cell("# Hidden tests check the end of the solution"), cell(source, "q", locked=True)]
    )
    assert main(["build", f"--course={tmp_path}"]) == 2
    said = capsys.readouterr().err
    assert "ps1.ipynb: cell 2 (q)" in said and message in said
    assert not (tmp_path / "release").exists()


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("nbgrader_config.py", "\nc.Nothing.here = undefined", "nbgrader_config.py:2: NameError"),
        ("course.yaml", "seed: 1\nlimit: 3", "course.yaml:2: limit: unknown key"),
        ("course.yaml", "order: [ps2]", "no assignment 'ps2'"),
        ("source/ps1/ps1.ipynb", "{", "not a version 4 notebook"),
        (
            "source/ps1/ps1.ipynb",
            '{"cells": [], "metadata": {"kernelspec": {"language": "R"}}}',
            "written in R",
        ),
        ("gradebook.db", "not a database at all, just text", "was left as it was"),
    ],
)
def test_a_fault_in_the_course_is_named(tmp_path, capsys, name, text, message):
    from autograder.cli import main

    Sample(tmp_path).write_master(three_questions())
    (tmp_path / name).write_text(text)
    assert main(["build", f"--course={tmp_path}"]) == 2
    assert message in capsys.readouterr().err


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"nbformat_minor": 5', '"nbformat_minor": "5"', "not a version 4 notebook"),
        ('"points": 2', '"points": Infinity', "cell 4 (t1): it needs points"),
    ],
)
def test_a_master_with_an_odd_number_is_refused(tmp_path, old, new, message):
    course, path = Sample(tmp_path), tmp_path / "source/ps1/ps1.ipynb"
    course.write_master(three_questions())
    path.write_text(path.read_text().replace(old, new))
    assert message in course.autograder("build", expect=2)


@pytest.mark.parametrize(
    ("change", "place"),
    [
        ({"cell_type": "text"}, "cell 2: Invalid enum value 'text' - at `$.cell_type`"),
        ({"metadata": None}, "cell 2"),
        ({"metadata": {"tags": None}}, "cell 2"),
        ({"id": ["a"]}, "cell 2"),
        ({"attachments": 3}, "cell 2"),
        ({"kernelspec": {"language": 3}}, "kernelspec.language"),
    ],
)
def test_a_malformed_master_is_refused_with_the_place(tmp_path, change, place):
    course, path = Sample(tmp_path), tmp_path / "source/ps1/ps1.ipynb"
    course.write_master(three_questions())
    master = json.loads(path.read_text())
    (master["metadata"] if "kernelspec" in change else master["cells"][1]).update(change)
    path.write_text(json.dumps(master))
    assert place in course.autograder("build", expect=2)
