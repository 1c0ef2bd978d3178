"""`only`, `skip` and `points`: what they make of a master, and of work that has already come in."""

import json
import re
import shutil
import subprocess

import pytest
from nbgrader.apps import NbGraderAPI
from nbgrader.coursedir import CourseDirectory
from support import CONFIGURED, ROOT, WARMUP, Sample, answer, asserts, cell, proof

from autograder.common.errors import UserError
from autograder.course.assignment import Assignment
from autograder.course.configuration import load_config
from autograder.course.course import Course
from autograder.course.fitting.numbers import renumbered


def prose(text):
    return cell(text, kind="markdown")


def figure(name, source):
    made = cell(source, name, locked=True)
    made.metadata["tags"] = ["skip-grading"]
    return made


def typed(name, value):
    return cell(
        f"{name} = ...\n### BEGIN SOLUTION\n{name} = {value}\n### END SOLUTION",
        f"{name}_answer",
        solution=True,
    )


HINTS = "".join(
    f"\n\n<details><summary>Hint {number}</summary>\n\n{text}\n\n</details>"
    for number, text in enumerate(["Start as in task 2.", "Use task 1 twice."], 1)
)


def lesson():
    return [
        prose("# Lesson (16 points)\n\nTasks 1 to 6 need no library. Task 2 is the shortest."),
        cell("OFFSET = 10", "setup", locked=True),
        prose("## Functions\n\n### 1. Double (points)\n\n```\n# not a heading\n```"),
        answer("double_answer", "def double(x):", "return 2 * x"),
        asserts("double", 2, "assert double(2) == 4"),
        prose("Doubling is linear.\n\n### 2. Halve (1 point)\n\nHalve it."),
        answer("halve_answer", "def halve(x):", "return x / 2"),
        asserts("halve", 1, "assert halve(2) == 1"),
        prose("Here are some halves."),
        figure("halves", "print(halve(3))"),
        figure("try_halves", "practice.quiz('halves')"),
        prose(
            f"Halving undoes doubling.\n\n## More\n\n### 3. Quadruple (4 points, in parts)\n\nTimes 4.{HINTS}"
        ),
        answer("quad_answer", "def quad(x):", "return double(double(x))"),
        asserts("quad", 4, "2 * (quad(1) == 4) + 2 * (quad(-1) == -4)"),
        figure("quads", "print(quad(3))"),
        prose("### 4. Read it off (points)"),
        typed("seen", 12),
        asserts("seen", 1, "assert seen == 12"),
        prose(
            "From here on,\n\n$$s = 3x$$\n\n## Proofs\n\nTwo of them.\n\n### 5. Prove (points)\n\nGo on from task 4."
        ),
        proof("first", 4),
        prose("### 6. Prove more (points)"),
        proof("second", 4),
        prose("## The end\n\nYou proved things in tasks 5 and 6, and in task 3 of `other`."),
    ]


ANSWERS = {
    "double_answer": "def double(x):\n    return x + x",
    "halve_answer": "def halve(x):\n    return x / 2",
    "quad_answer": "def quad(x):\n    return abs(halve(8 * x))",
    "seen_answer": "seen = 11",
    "first": "By induction.",
}


def fit(course, settings):
    (course.root / "course.yaml").write_text(settings)


@pytest.fixture
def fitted(tmp_path):
    (course := Sample(tmp_path)).write_master(lesson())

    def load(settings):
        fit(course, settings)
        return Assignment(Course(tmp_path), Course(tmp_path).select(["ps1"])[0])

    return load


def text_of(assignment):
    return "\n".join(each.released for each in assignment.masters[0].cells)


@pytest.mark.parametrize(
    ("text", "skipped", "expected"),
    [
        ("See task 4.", {2}, "See task 3."),
        ("Tasks 1 to 9", {1, 5}, "Tasks 1 to 7"),
        ("questions\n3–5", {1}, "questions\n2–4"),
        ("tasks 1, 3 and 4", {3}, "tasks 1 and 3"),
        ("tasks 2 or 3", {2}, "task 2"),
        ("Task 2 showed", {2}, "A skipped task showed"),
        ("In task 3, 4 words", {1}, "In task 2, 4 words"),
        (
            "task 3.5, subtask 3, tasks 2 and 3 of `other`",
            {1},
            "task 3.5, subtask 3, tasks 2 and 3 of `other`",
        ),
    ],
)
def test_references_follow(text, skipped, expected):
    assert renumbered(text, skipped) == expected


def test_a_skip_takes_all_of_its_task_and_nothing_else(fitted):
    text = text_of(fitted("skip: {ps1: halve}\npoints: {ps1: {quad: 6, seen: 0.5}}"))
    assert not re.search("halv", text, re.IGNORECASE)
    assert re.findall("^##.*", text, re.MULTILINE) == [
        *("## Functions", "### 1. Double (2 points)", "## More", "### 2. Quadruple (6 points, in parts)"),
        *("### 3. Read it off (0.5 points)", "## Proofs", "### 4. Prove (4 points)"),
        *("### 5. Prove more (4 points)", "## The end"),
    ]
    for words in (
        "(16.5 points)",
        "Tasks 1 to 5",
        "linear",
        "from task 3",
        "tasks 4 and 5, and in task 3 of",
    ):
        assert words in text
    assert re.findall(r"Hint \d|Start|Use task 1", text) == ["Hint 1", "Use task 1"]


def test_an_emptied_section_goes_but_a_definition_stays(fitted):
    assert "Two of them" not in text_of(fitted("skip: {ps1: [first, second]}"))
    assert "$$s = 3x$$" in text_of(fitted("skip: {ps1: [seen, first]}"))


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ("skip: {ps1: [double]}", "'quad' needs 'double': its answer uses `double`"),
        ("skip: {ps1: [quad]}", "'seen' needs 'quad': it follows the figure 'quads'"),
        ("skip: {ps1: [seen]}", "'first' needs 'seen': its text refers to task 4"),
        ("skip: {ps1: [double, halve, quad, seen, first, second]}", "no question is left"),
        ("skip: {ps1: [halv]}", "Did you mean 'halve'?"),
        ("points: {ps1: {Quad: 1}}", "Did you mean 'quad'?"),
        ("points: {ps: {quad: 1}}", "Did you mean 'ps1'?"),
        ("tries: {ps11: 2}", "tries: no assignment 'ps11'"),
        ("order: ps11", "order: no assignment 'ps11'"),
        ("only: [ps11]", "Did you mean 'ps1'?"),
        ("points: {ps1: {quad: -1}}", "course.yaml:1: quad: give a number of points"),
        ("points: {ps1: {quad: nan}}", "course.yaml:1: quad: give a number of points"),
        ("overrides: {ps1: {ada: excuse}}", "course.yaml:1: ada: give a number of points or `excused`"),
        *(
            (f"overrides: {{ps1: {{ada: {text}}}}}", "such as 9/10")
            for text in ("11/10", "0/0", "9/", "1/2/3")
        ),
    ],
)
def test_refusals(fitted, settings, words):
    with pytest.raises(UserError, match=re.escape(words)):
        fitted(settings)


def test_one_of_two_tests_of_an_answer_can_go(tmp_path):
    cells = [
        prose("# Set"),
        answer("a", "def f():", "return 1"),
        asserts("t1", 1, "f()"),
        asserts("t2", 1, "f()"),
    ]
    (course := Sample(tmp_path)).write_master(cells)
    for gone, left in (("t1", "t2"), ("t2", "t1")):
        fit(course, f"skip: {{ps1: [{gone}]}}")
        assert [each.name for each in Assignment(Course(tmp_path), "ps1").masters[0].cells] == ["", "a", left]


def test_fitting_after_marking_loses_nothing(tmp_path):
    course = Sample.plain(tmp_path, lesson())
    course.submit("ada", course.work(ANSWERS))
    course.autograder("grade")
    course.mark("ada", "first", 3)

    def scores(settings):
        fit(course, settings)
        course.autograder("grade")
        (ada,) = course.grades().values()
        assert (ada["status"], ada["repairs"]) == ("graded", [])
        return {question["id"]: question["score"] for question in ada["questions"]}

    # Her `quad` calls her answer to the skipped task, and its test gives half credit.
    refit = scores("skip: {ps1: [halve]}\npoints: {ps1: {quad: 10, first: 6}}")
    assert refit == {"double": 2, "quad": 5, "seen": 0, "first": 4.5, "second": 0}
    assert scores("points: {ps1: {first: 0}}")["first"] == 0
    assert "first" not in scores("skip: {ps1: [first]}\npoints: {ps1: {first: 0}}")
    assert scores("") == {"double": 2, "halve": 1, "quad": 2, "seen": 0, "first": 3, "second": 0}


def test_every_door_agrees_and_upstream_still_merges(tmp_path):
    course = Sample.starter(root := tmp_path / "course")
    (exchange := tmp_path / "exchange").mkdir()
    with (root / "nbgrader_config.py").open("a") as config:
        config.write(f"c.Exchange.root = '{exchange}'\n")
    course.autograder("new", "unused")

    def git(*words):
        subprocess.run(
            ["git", "-c", "user.name=A", "-c", "user.email=a@example.org", *words], cwd=root, check=True
        )

    def commit(branch):
        git("checkout", "-qB", branch)
        git("add", "-A")
        git("commit", "-qm", branch)

    git("init", "-q")
    commit("start")
    master = root / "source/warmup/warmup.ipynb"
    master.write_text(master.read_text().replace("A written answer", "A written argument"))
    course.autograder("build", "warmup")
    commit("upstream")
    git("checkout", "-q", "start")
    fit(course, "only: [warmup]\nskip: {warmup: [quiz_more_tosses]}\npoints: {warmup: {rate: 3, limit: 2}}")
    config = load_config(root)
    formgrader = NbGraderAPI(CourseDirectory(config=config), config=config)
    assert "warmup: 4 questions, 8 points" in formgrader.generate_assignment("*")["log"]
    commit("mine")
    git("merge", "-q", "--no-edit", "upstream")

    assert "only: 'unused' is not listed" in course.autograder("build", "unused", expect=2)
    course.autograder("build")
    assert formgrader.release_assignment("warmup")["success"]
    handed_out = (exchange / "course/outbound/warmup/warmup.ipynb").read_text()
    assert "A written argument (2 points)" in handed_out and "Graded quiz" not in handed_out
    assert formgrader.get_assignment("warmup")["release_path"] == "release/warmup"
    sent = Sample(root, "warmup").submit("ada", Sample(root, "warmup").work(WARMUP))
    assert "6 of 6 automatic points" in course.autograder("check", shutil.copy(sent, tmp_path))


LEFTOVER_STEP = """\
import pytest
from autograder.checks import Real, follows
@follows("c")
def from_b(b: Real): return b
"""


def test_hidden_checks_of_skipped_and_removed_questions(tmp_path):
    course = Sample(tmp_path)
    tests = [asserts(name, 2, "pass", "check.hidden()") for name in "abc"]
    cells = [piece for name, test in zip("abc", tests, strict=True) for piece in (typed(name, 1), test)]
    course.write_master(cells[:4])
    (tmp_path / "nbgrader_config.py").write_text(f"c = get_config()\n{CONFIGURED}")
    (solutions := tmp_path / "solutions/ps1").mkdir(parents=True)
    check = (
        "@pytest.mark.question('{0}')\n@pytest.mark.weight({1})\ndef test_{0}{1}(student):\n    assert {2}\n"
    )
    checks = [
        ("a", 1, "student.a"),
        ("b", 30, "student.b"),
        ("b", 10, "student.b == student.a"),
        ("c", 1, "student.c"),
    ]
    (solutions / "test_ps1.py").write_text(LEFTOVER_STEP + "".join(check.format(*each) for each in checks))
    mistake = {
        "name": "zero",
        "question": "c",
        "code": "c = 0",
        "title": "Zero",
        "advice": "No.",
        "example": "0",
    }
    (solutions / "mistakes.yaml").write_text(json.dumps([mistake]))
    course.autograder("build")
    course.submit("ada", course.work({"a_answer": "a = 1", "b_answer": "b = 2"}))
    course.autograder("grade")
    assert course.scores() == {"ada": 3.5}
    fit(course, "skip: {ps1: [a]}")
    for command in ("build", "grade"):
        assert "'b' needs 'a': its hidden checks read `a`" in course.autograder(command, expect=2)
    course.write_master(cells)
    fit(course, "skip: {ps1: [b]}")
    assert "'c' needs 'b': it follows from `b`" in course.autograder("build", expect=2)


COURSE_MAP = (ROOT / "docs/course-map.md").read_text()


@pytest.mark.parametrize("path", re.findall(r"```yaml\n(.*?)```", COURSE_MAP, re.DOTALL), ids=["one", "two"])
def test_the_shorter_paths_build_the_audited_releases(path, tmp_path):
    for part in ("source", "solutions"):
        shutil.copytree(ROOT / part, tmp_path / part)
    shutil.copy(ROOT / "nbgrader_config.py", tmp_path)
    fit(course := Sample(tmp_path), f"{(ROOT / 'course.yaml').read_text()}\n{path}")
    course.autograder("build")
    names = Course(tmp_path).select()
    assert sorted(names) == sorted(folder.name for folder in (tmp_path / "release").iterdir())
    for name in names:
        notebook = f"{name}/{name}.ipynb"
        assert (tmp_path / "release" / notebook).read_bytes() == (
            ROOT / "assignments" / notebook
        ).read_bytes()


def test_new_says_that_only_must_list_the_assignment(tmp_path):
    course = Sample.plain(tmp_path, settings="only: [ps1]")
    assert "Add ps2 to `only`" in course.autograder("new", "ps2")
