"""Right work gets full marks in whatever state it arrives. One class is graded, with a student for each case."""

import copy
import json

import nbformat
import pytest
from nbgrader.utils import determine_grade, is_grade
from support import RIGHT, Sample, answer, asserts, cell, notebook, proof, three_questions

DAMAGE = {}


def damage(change):
    DAMAGE[change.__name__] = change


@damage
def answer_duplicated(work):
    work.add(copy.deepcopy(work["a2"]), "a2")


@damage
def test_duplicated(work):
    work.add(copy.deepcopy(work["t2"]), "t2")


@damage
def answer_split(work):
    work.add(work["a2"] | {"source": "def mean(xs):\n    return total(xs) / len(xs)"}, "a2")
    work["a2"]["source"] = "total = sum"


@damage
def answer_split_inside_a_function(work):
    work.add(work["a2"] | {"source": "    return total / len(xs)"}, "a2")
    work["a2"]["source"] = "def mean(xs):\n    total = sum(xs)"


@damage
def stub_left_below_the_answer(work):
    work.add(
        work["a2"] | {"source": "def mean(xs):\n    # YOUR CODE HERE\n    raise NotImplementedError()"}, "a2"
    )


@damage
def corrected_copy_at_the_end(work):
    work.add(copy.deepcopy(work["a1"]), "t3")
    work["a1"]["source"] = "def double(x):\n    return x"


@damage
def tests_deleted(work):
    for name in ("t1", "t2", "t3"):
        work.remove(name)


@damage
def setup_deleted(work):
    work.remove("setup")


@damage
def setup_moved_to_the_end(work):
    work.add(work.remove("setup"), "t3")


@damage
def test_moved_above_its_answer(work):
    work.add(work.remove("t3"), "t2")


@damage
def everything_reversed(work):
    work.cells.reverse()


@damage
def metadata_stripped(work):
    work.strip()


@damage
def stripped_and_tests_deleted(work):
    for name in ("setup", "t1", "t2", "t3"):
        work.remove(name)
    work.strip()


@damage
def all_in_one_cell(work):
    work.cells[:] = [cell("\n\n".join(RIGHT.values()))]


@damage
def answered_in_another_questions_cell(work):
    work["a3"]["source"] = "def shift(x):\n    # YOUR CODE HERE\n    raise NotImplementedError()"
    work["a1"]["source"] += "\n" + RIGHT["a3"]


@damage
def schema_version_missing(work):
    for found in work.cells:
        found["metadata"].get("nbgrader", {}).pop("schema_version", None)


@damage
def metadata_of_the_wrong_type(work):
    work["a1"]["metadata"]["nbgrader"] = {}
    work["a2"]["metadata"]["nbgrader"]["grade_id"] = ["a2"]
    work.cells[-1]["metadata"] = None


@damage
def cells_pasted_from_another_assignment(work):
    work.add(asserts("elsewhere", 50, "assert False"), "a1").add(answer("t2", "def other():", "pass"), "a2")


@damage
def retyped_as_raw_and_markdown(work):
    work["a1"]["cell_type"], work["a2"]["cell_type"], work["t3"]["cell_type"] = "raw", "markdown", "raw"


@damage
def answer_in_a_new_cell_above_the_stub(work):
    work["a2"]["source"] = "def mean(xs):\n    # YOUR CODE HERE\n    raise NotImplementedError()"
    work.add(RIGHT["a2"], "t1")


@damage
def answer_in_a_new_cell_below_the_test(work):
    work["a2"]["source"] = "def mean(xs):\n    # YOUR CODE HERE\n    raise NotImplementedError()"
    work.add(RIGHT["a2"], "t2")


@damage
def scratch_work_after_the_test(work):
    work.add("double = None", "t1")


@damage
def import_typed_into_the_locked_cell(work):
    work["setup"]["source"] = "import numpy as np\nimport statistics\nOFFSET = 99"
    work["a2"]["source"] = "def mean(xs):\n    return statistics.mean(xs)"


@damage
def saved_by_colab(work):
    work.notebook |= {"nbformat_minor": 0, "metadata": {"colab": {}, "kernelspec": {"name": "conda-env-x"}}}
    for found in work.cells:
        found["metadata"]["id"] = found.pop("id")


@damage
def repeated_ids(work):
    for found in work.cells:
        found["id"] = work.cells[0]["id"]


@damage
def windows_line_ends_and_a_lone_surrogate(work):
    work["a1"]["source"] = "# \ud800\r\ndef double(x):\r\n    return x + x\r\n"


UNREADABLE = {
    "truncated": (lambda text: text[:400], "truncated"),
    "conflict": (lambda text: f"<<<<<<< HEAD\n{text}\n=======\n>>>>>>> x\n", "conflict markers"),
    "empty": (lambda text: "", "empty file"),
    "script": (lambda text: "def double(x): ...", "not a notebook"),
    "list": (lambda text: "[1, 2]", "does not hold a notebook"),
    "deep": (lambda text: '{"cells": ' + "[" * 100_000 + "]" * 100_000 + "}", "nested"),
    "large": (lambda text: text + " " * 1_100_000, "larger than the limit of 1 MB"),
}
NAMES = ["ps1 (1).ipynb", "ps1-1.ipynb", "Untitled.IPYNB", "ps1.ipynb.json", "my work/ps1.ipynb"]
STUDENTS = ["a[1]", "Ana María", "李 明", "x*y", "-dash", "o'brien"]


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = Sample.plain(tmp_path_factory.mktemp("damaged"), settings="limits: {notebook_mb: 1}")
    for name, change in DAMAGE.items():
        change(work := course.work())
        course.submit(name, work)
    for name, (spoil, _) in UNREADABLE.items():
        course.submit(name, spoil(course.work().text()).encode())
    for number, name in enumerate(NAMES):
        course.submit(f"named{number}", course.work(), name)
    for student in STUDENTS:
        course.submit(student, course.work())
    course.submit("bom", course.work().text().encode("utf-8-sig"))
    course.submit("utf16", course.work().text().encode("utf-16"))
    course.submit("blank_beside", course.work({}))
    course.submit("blank_beside", course.work(), "ps1 (1).ipynb")
    course.submit("blank_beside", json.dumps(notebook([cell("1 + 1")])).encode(), "Untitled.ipynb")
    for student, first in (("two", "ps1-1.ipynb"), ("backup", "ps1.ipynb")):
        course.submit(student, course.work({"a1": RIGHT["a1"]}), first)
        course.submit(student, course.work(), "ps1-2.ipynb")
    course.submit("foreign", json.dumps(notebook([cell("print('another course')")])).encode())
    course.submit("own_files", course.work(RIGHT | {"a1": "from lib.mine import double"}))
    course.submit("own_files", b"double = lambda x: x * int(open('factor.txt').read())", "lib/mine.py")
    course.submit("own_files", b"2", "factor.txt")
    course.output = course.autograder("grade", expect=1)
    course.exported = course.grades()
    return course


@pytest.mark.parametrize(
    "student",
    [*DAMAGE, *STUDENTS, *(f"named{n}" for n in range(5)), "bom", "utf16", "blank_beside", "own_files"],
)
def test_full_marks(course, student):
    assert (course.exported[student]["status"], course.exported[student]["score"]) == ("graded", 10)


@pytest.mark.parametrize("student", UNREADABLE)
def test_unreadable_work_has_a_cause_and_no_score(course, student):
    assert (course.exported[student]["status"], course.exported[student]["score"]) == ("unreadable", None)
    assert UNREADABLE[student][1] in course.result(student)["cause"]
    assert student not in course.scores()
    assert "Traceback" not in course.output


def test_two_candidates_are_both_named(course):
    assert course.exported["two"]["status"] == "unreadable"
    assert "ps1-1.ipynb and ps1-2.ipynb" in course.output
    assert (course.exported["backup"]["status"], course.exported["backup"]["score"]) == ("needs_marking", 2)
    assert "ps1-2.ipynb and ps1.ipynb" in course.output


def test_another_courses_notebook_is_not_a_final_zero(course):
    assert course.exported["foreign"]["status"] == "needs_marking"


def test_repairs_are_listed(course):
    assert course.result("setup_deleted")["repairs"] == [
        "Cell 'setup' was missing, and was restored from the master."
    ]
    assert course.result("named0")["repairs"] == ["ps1 (1).ipynb was graded as ps1.ipynb."]
    assert course.result("bom")["repairs"] == []


def test_nbgrader_reads_the_same_scores_from_the_graded_notebooks(course):
    for student, score in course.scores().items():
        graded = nbformat.read(course.folder("autograded", student) / "ps1.ipynb", 4)
        nbformat.validate(graded)
        assert sum(determine_grade(found)[0] for found in graded.cells if is_grade(found)) == score


def test_written_answers_are_found_again(tmp_path):
    prompts = [cell(f"Prove claim {number}.", kind="markdown") for number in ("one", "two, the harder")]
    course = Sample.plain(tmp_path, [*three_questions(), prompts[0], proof("p1"), prompts[1], proof("p2")])
    course.submit("stripped", course.work(RIGHT | {"p1": "First.", "p2": "Second."}).strip())
    course.submit("new_cell", course.work().add("First.", "p1", "markdown"))
    course.submit("astray", course.work().add("My proofs, up here.", "t1", "markdown"))
    course.submit("blank", course.work().strip())
    course.autograder("grade")

    def written(student):
        cells = {c["metadata"].get("nbgrader", {}).get("grade_id"): c for c in course.graded_cells(student)}
        scores = [question["score"] for question in course.result(student)["questions"][3:]]
        return cells["p1"]["source"], cells["p2"]["source"], *scores

    assert written("stripped") == ("First.", "Second.", None, None)
    assert written("new_cell") == ("First.", "YOUR ANSWER HERE", None, 0)
    assert written("astray")[2:] == (None, None)
    assert written("blank")[2:] == (0, 0)
