"""Courses whose answers are plain statements, where order and reused names decide the result."""

import copy

import pytest
from support import RIGHT, Sample, answer, asserts, cell, proof, three_questions

from autograder.cli import main

STUB = "# YOUR CODE HERE\nraise NotImplementedError()"
CHAINED = {"a1": "total = sum(data)", "a2": "avg = total / 3"}
REUSED = {"a1": "answer = sum(data)", "a2": "answer = max(data)"}


def prose(text):
    return cell(text, kind="markdown")


def script(answers, one, two):
    first, second = (cell(source, name, solution=True) for name, source in answers.items())
    tests = asserts("t1", 2, f"assert {one}"), asserts("t2", 3, f"assert {two}")
    return [cell("data = [2, 3, 7]"), prose("One"), first, tests[0], prose("Two"), second, tests[1]]


def given_cell_edited_and_moved(work):
    work.cells[0]["source"] = "data = [2, 3, 7]  # mine"
    work.cells.append(work.cells.pop(0))


def loop_typed_into_the_test(work):
    work["a1"]["source"] = ""
    work["t1"]["source"] = "total = 0\nfor x in data:\n    total += x\nassert total == 12"


def answers_below_their_tests(work):
    for name, test in (("a1", "t1"), ("a2", "t2")):
        work.add(REUSED[name], test)[name]["source"] = STUB


ORDER = {
    "last_answer_moved_up": lambda work: work.cells.insert(0, work.remove("a2")),
    "last_answer_copied_up": lambda work: work.cells.insert(0, copy.deepcopy(work["a2"])),
    "first_answer_moved_down": lambda work: work.cells.append(work.remove("a1")),
    "given_cell_edited_and_moved": given_cell_edited_and_moved,
    "given_cell_written_over": lambda work: work.cells[0].update(source="import os"),
    "loop_typed_into_the_test": loop_typed_into_the_test,
    "placeholder_left_below": lambda work: work.add(work["a2"] | {"source": "avg = ...  # first try"}, "a2"),
    "changed_folder": lambda work: work["a1"].update(source=f"!mkdir d\n%cd d\n{CHAINED['a1']}"),
    "reads_its_notebook": lambda work: work["a1"].update(
        source=f"open('ps1.ipynb').close()\n{CHAINED['a1']}"
    ),
    "helper_below": lambda work: work.add("def add(xs): return sum(xs)", "t1")["a1"].update(
        source="total = add(data)"
    ),
    "refused": lambda work: work["a1"].update(source=f"import os; os.listdir('/')\n{CHAINED['a1']}"),
}
SAME_NAME = {
    "answers_below_their_tests": answers_below_their_tests,
    "stripped_with_tests_above": lambda work: (
        work.add(work.remove("a1"), "t1").add(work.remove("a2"), "t2").strip()
    ),
    "copy_of_the_first_cell": lambda work: work["a2"].update(metadata=work["a1"]["metadata"], id="abcdef12"),
}
WRITTEN = {
    "picture_below": lambda work: work.add("from IPython.display import Image\nImage('proof.png')", "proof"),
    "attachment_only": lambda work: work["proof"].update(attachments={"a.png": {"image/png": "AAAA"}}),
}


def outcomes(root, cells, answers, cases):
    course = Sample.plain(root, cells)
    for name, change in cases.items():
        change(work := course.work(answers))
        course.submit(name, work)
    course.autograder("grade", expect=None)
    return {student: (row["status"], row["score"]) for student, row in course.grades().items()}


def test_order(tmp_path):
    wrong = {"simply_wrong": lambda work: work["a2"].update(source="avg = totl / 3")}
    found = outcomes(tmp_path, script(CHAINED, "total == 12", "avg == 4"), CHAINED, ORDER | wrong)
    expected = dict.fromkeys(ORDER, ("graded", 5))
    assert found == expected | {"simply_wrong": ("graded", 2)}


def test_one_name_for_every_answer(tmp_path):
    found = outcomes(tmp_path, script(REUSED, "answer == 12", "answer == 7"), REUSED, SAME_NAME)
    assert found == dict.fromkeys(SAME_NAME, ("graded", 5))


def test_a_written_answer_that_is_not_text_reaches_a_marker(tmp_path):
    found = outcomes(tmp_path, [*three_questions(), prose("Prove it."), proof()], RIGHT, WRITTEN)
    assert found == dict.fromkeys(WRITTEN, ("needs_marking", 10))


def test_an_answer_typed_into_a_locked_cell(tmp_path):
    placeholder = cell("rate = ...\n### BEGIN SOLUTION\nrate = 1\n### END SOLUTION", "a", solution=True)
    cells = [cell("N = 5", "data", locked=True), placeholder, asserts("t", 2, "assert rate == 1 and N == 5")]
    cases = {"a": lambda work: work["data"].update(source="N = 6\nrate = 1")}
    assert outcomes(tmp_path, cells, {}, cases) == {"a": ("graded", 2)}


def test_tests_that_fail_on_stderr(tmp_path):
    tests = [
        "class T(unittest.TestCase):\n    def test(self): self.assertEqual(f(1), 2)\n"
        "unittest.main(argv=[''], exit=False)",
        "try: assert f(1) == 2\nexcept AssertionError: traceback.print_exc()",
        "if f(1) != 2: logging.error('wrong')",
    ]
    cells = [
        cell("import unittest, traceback, logging", "setup", locked=True),
        answer("a", "def f(x):", "return 2"),
    ]
    cells += [asserts(f"t{number}", 1, test) for number, test in enumerate(tests)]
    sources = {"right": "return 2", "wrong": "return 0", "noisy": "logging.warning('hm'); return 2"}
    cases = {
        name: lambda work, body=body: work["a"].update(source=f"def f(x): {body}")
        for name, body in sources.items()
    }
    expected = {"right": ("graded", 3), "wrong": ("graded", 0), "noisy": ("graded", 3)}
    assert outcomes(tmp_path, cells, {}, cases) == expected


def test_swapped_notebooks_that_share_most_of_their_text(tmp_path):
    course = Sample(tmp_path)
    for k in (2, 3):
        question = answer("a", "def f(x):", f"return {k} * x"), asserts("t", k, f"assert f(1) == {k}")
        course.write_master([*map(prose, ("Rules", "Name", "Help")), *question], f"p{k}")
    course.autograder("build")
    for k in (2, 3):
        course.submit("a", course.work({"a": f"def f(x): return {k} * x"}, f"p{k}"), f"p{5 - k}.ipynb")
    course.autograder("grade")
    assert course.scores() == {"a": 5}


@pytest.mark.parametrize("place", ["ann/ps1.ipynb", "ann/PS1/mine.ipynb", "ps1/ann/ps1.ipynb"])
def test_a_notebook_in_the_wrong_folder_is_named(tmp_path, capsys, place):
    Sample(tmp_path).write_master(three_questions())
    (path := tmp_path / "submitted" / place).parent.mkdir(parents=True)
    path.write_text("{}")
    assert main(["grade", f"--course={tmp_path}"]) == 1
    assert f"{place} is not graded" in capsys.readouterr().out
