"""What the course gets wrong, or changes, never costs a student a mark."""

import json
import os
import shutil
import subprocess

import pytest
from nbgrader.apps import NbGraderAPI
from nbgrader.coursedir import CourseDirectory
from support import BIN, RIGHT, WARMUP, Sample, answer, asserts, cell, notebook, proof, three_questions

from autograder.cli import main


def outcomes(course):
    main(["export", f"--course={course.root}", "--format=json", f"--output={course.root}/grades.json"])
    rows = json.loads((course.root / "grades.json").read_text())
    return {row["student"]: (row["status"], row["score"]) for row in rows}


def grade(course, capsys, expect):
    capsys.readouterr()
    assert main(["grade", f"--course={course.root}"]) == expect, capsys.readouterr()
    return "".join(capsys.readouterr())


@pytest.mark.parametrize(
    ("index", "source", "words"),
    [
        (
            1,
            "import numpy as np\nOFFSET = 10 / zero",
            "`OFFSET = 10 / zero` in the cell 'setup' raised NameError",
        ),
        (1, "import numpy as np, time\nOFFSET = time.sleep(9) or 10", "did not finish within 0.5 seconds"),
        (7, "import no_such_package", "the test 't3' raised ModuleNotFoundError for 'no_such_package'"),
    ],
)
def test_a_fault_of_the_course_gives_no_score(tmp_path, capsys, index, source, words):
    cells = three_questions()
    cells[index].source = source
    course = Sample.plain(tmp_path, cells, settings="limits: {cell_seconds: 0.5}")
    course.submit("a", course.work())
    assert words in grade(course, capsys, 2)
    assert outcomes(course) == {"a": ("stale", None)}


def test_a_master_need_not_hold_the_files_that_students_hand_in(tmp_path, capsys):
    cells = [cell("from mine import f", "setup", locked=True), asserts("t", 1, "assert f() == 1")]
    course = Sample.plain(tmp_path, cells)
    for student, value in (("right", 1), ("wrong", 2), ("needs_a_package", "__import__('nsp').one")):
        course.submit(student, course.work({}))
        course.submit(student, f"def f(): return {value}".encode(), "mine.py")
    grade(course, capsys, 1)
    expected = {"right": ("graded", 1), "wrong": ("graded", 0), "needs_a_package": ("needs_marking", 0)}
    assert outcomes(course) == expected


def test_work_that_lacked_a_package_is_graded_again_once_it_is_there(tmp_path):
    course = Sample.plain(tmp_path / "course")
    course.submit("needs_it", course.work(RIGHT | {"a1": "from doubling import double"}))
    course.submit("other", course.work())
    (packages := tmp_path / "site-packages").mkdir()
    environment = {"PYTHONPATH": str(packages)}
    course.autograder("grade", expect=1, env=environment)
    (packages / "doubling.py").write_text("def double(x): return 2 * x")
    assert "1 run, 1 unchanged; 2 graded" in course.autograder("grade", env=environment)
    assert course.scores()["needs_it"] == 10


def test_a_full_disk_is_no_zero(tmp_path):
    course = Sample.plain(tmp_path / "course")
    saves = "for n in range(4): open(f'part{n}', 'wb').write(bytes(10**6))\n"
    course.submit("a", course.work(RIGHT | {"a1": f"def double(x):\n    {saves}    return 2 * x"}))
    (small := tmp_path / "small").mkdir()
    # The mount is private to this command, and goes with it.
    script = f"mount -t tmpfs -o size=1m tmpfs {small} || exit 77; TMPDIR={small} {BIN}/autograder grade"
    done = subprocess.run(
        ["unshare", "-m", "sh", "-c", script], cwd=course.root, capture_output=True, text=True
    )
    if os.geteuid() or done.returncode == 77 or done.stderr.startswith("unshare"):
        pytest.skip("A small disk cannot be mounted here.")
    assert "No space left on device" in done.stdout and outcomes(course) == {"a": ("grader_error", None)}
    course.autograder("grade")
    assert outcomes(course) == {"a": ("graded", 10)}


def with_data(locked, unlocked, stated, key):
    return [
        cell("NAME = ''"),
        cell(f"prices = {locked}", "prices", locked=True),
        cell(f"def scale(x):\n    return {unlocked} * x"),
        answer("a1", "def scaled(x):", "return scale(x)"),
        asserts("t1", 1, f"assert scaled(1) == {unlocked}"),
        cell(f"Add up the prices by hand, and then {stated}.", kind="markdown"),
        cell(f"total = ...\n### BEGIN SOLUTION\ntotal = {key}\n### END SOLUTION", "a2", solution=True),
        asserts("t2", 2, "assert total", f"assert total == {key}"),
    ]


@pytest.mark.parametrize("rebuilt", [True, False])
def test_what_changed_after_the_work_was_fetched(tmp_path, capsys, rebuilt):
    course, answers = (
        Sample.plain(tmp_path, with_data([1, 2], 2, 10, 13)),
        {"a1": "scaled = lambda x: scale(x)"},
    )
    course.submit("first_release", course.work(answers | {"a2": "total = 13"}))
    for student, cells in (
        ("old_text", with_data([1, 5], 3, 10, 16)),
        ("current", with_data([1, 5], 3, 20, 26)),
    ):
        course.write_master(cells)
        if rebuilt or student == "old_text":
            main(["build", f"--course={tmp_path}"])
        if rebuilt or student == "old_text":
            work = course.work(answers | {"a2": "total = 16"})
            work.cells[0]["source"] = "NAME = 'Me'"
            course.submit(student, work)
    said = grade(course, capsys, 1)
    flagged = {"first_release": ("needs_marking", 1), "old_text": ("needs_marking", 1)}
    assert outcomes(course) == flagged | ({"current": ("graded", 1)} if rebuilt else {})
    assert (
        "The cell 'prices' that the student worked from differs" in said
        and "took the course's correction" in said
    )
    assert "return 3 * x" in str(course.graded_cells("first_release"))


def test_a_data_file_that_changed(tmp_path, capsys):
    cells = with_data([], 1, 0, 13)
    Sample(tmp_path).write_master(cells)
    (data := tmp_path / "source/ps1/prices.csv").write_text("6,6")
    course = Sample.plain(tmp_path, cells)
    for student, handed_back in (("old", b"6,6"), ("unknown", None), ("new", b"6,7")):
        course.submit(student, course.work({"a2": "total = 12"}))
        if handed_back:
            course.submit(student, handed_back, "prices.csv")
    data.write_text("6,7")
    main(["build", f"--course={tmp_path}"])
    assert "The file prices.csv" in grade(course, capsys, 1)
    statuses = {student: status for student, (status, _) in outcomes(course).items()}
    assert statuses == {"old": "needs_marking", "unknown": "needs_marking", "new": "graded"}


def test_last_weeks_notebook_is_unreadable(tmp_path, capsys):
    header = [cell(f"Rule {number} of the course.", kind="markdown") for number in range(12)]
    (tmp_path / "header.ipynb").write_text(json.dumps(notebook(header)))
    for week, power in (("ps0", 2), ("gone", 4), ("ps1", 3)):
        question = [
            cell(f"Raise x to the power {power}.", kind="markdown"),
            answer("a", "def f(x):", f"return x**{power}"),
        ]
        Sample(tmp_path, week).write_master([*question, asserts("t", 1, f"assert f(2) == {2**power}")])
    (tmp_path / "nbgrader_config.py").write_text("c.IncludeHeaderFooter.header = 'header.ipynb'")
    main(["build", f"--course={tmp_path}"])
    course = Sample(tmp_path)
    for student, week in (("last_week", "ps0"), ("last_year", "gone"), ("this_week", "ps1")):
        course.submit(student, Sample(tmp_path, week).work({"a": "def f(x): return x**2"}))
    course.submit("stripped", Sample(tmp_path, "ps0").work({"a": "def f(x): return x**2"}).strip())
    shutil.rmtree(tmp_path / "source/gone")
    assert "ps1.ipynb is the notebook of ps0" in grade(course, capsys, 1)
    unreadable = dict.fromkeys(("last_week", "last_year", "stripped"), ("unreadable", None))
    assert outcomes(course) == unreadable | {"this_week": ("graded", 0)}


def test_the_reference_is_read_at_each_questions_place(tmp_path):
    cells = [cell("from autograder.student import check\nrows = [1, 2]", "setup", locked=True)]
    for name, key in (("first", "len(rows)"), ("second", "sum(rows)")):
        cells += [
            cell(
                f"answer = ...\n### BEGIN SOLUTION\nanswer = {key}\n### END SOLUTION",
                f"{name}_answer",
                solution=True,
            )
        ]
        cells += [
            asserts(name, 1, "pass", "check.hidden()"),
            cell("rows.append(4)", f"after_{name}", locked=True),
        ]
    (tmp_path / "solutions/ps1").mkdir(parents=True)
    (tmp_path / "solutions/ps1/test_ps1.py").write_text(
        "import pytest\n"
        + "".join(
            f"@pytest.mark.question('{name}')\ndef test_{name}(student, reference):\n"
            f"    assert student.answer == reference.answer and len(reference.rows) == {size}\n"
            for name, size in (("first", 2), ("second", 3))
        )
    )
    course = Sample.plain(tmp_path, cells)
    course.submit("right", course.work({"first_answer": "answer = 2", "second_answer": "answer = 7"}))
    course.submit("wrong", course.work({"first_answer": "answer = 7", "second_answer": "answer = 7"}))
    course.autograder("grade")
    assert course.scores() == {"right": 2, "wrong": 1}
    assert (
        subprocess.run([BIN / "pytest", "-q", "solutions/ps1"], cwd=tmp_path, capture_output=True).returncode
        == 0
    )


def test_only_an_edit_that_can_change_a_score_makes_it_stale(tmp_path, monkeypatch):
    course = Sample.starter(tmp_path)
    course.submit("a", course.work(WARMUP))
    course.autograder("grade")
    graded, solutions = outcomes(course), tmp_path / "solutions/warmup"
    (solutions / "alternatives.yaml").write_text("# none")
    assert "1 unchanged" in course.autograder("grade")
    for path, old, new in (
        (solutions / "test_warmup.py", "No tosses at all.", "An empty list."),
        (solutions / "test_warmup.py", "import pytest", "import pytest  # for the markers"),
        (solutions / "mistakes.yaml", "Count the imagined", "Add the imagined"),
        (solutions / "quiz.yaml", "explanation:", "# Why.\n    explanation:"),
        (tmp_path / "source/warmup/warmup.ipynb", "A coin lands", "A coin falls"),
        (tmp_path / "source/warmup/warmup.ipynb", "rate of the ten tosses", "rate of ten tosses"),
        (tmp_path / "source/warmup/figures.py", "\nimport", "\n\nimport"),
    ):
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new, 1))
    monkeypatch.setattr("autograder.grading.fingerprints.__version__", "99")
    assert outcomes(course) == graded == {"a": ("graded", 4)}
    for path, old, new in (
        (solutions / "test_warmup.py", "1.2, 1.9", "1.2, 1.8"),
        (tmp_path / "source/warmup/warmup.ipynb", "(10, 30)", "(10, 40)"),
    ):
        text = path.read_text()
        path.write_text(text.replace(old, new))
        assert outcomes(course) == {"a": ("stale", None)}
        path.write_text(text)


def test_written_answers_reach_a_marker_and_come_back_when_they_change(tmp_path, capsys):
    course = Sample.plain(tmp_path, [*three_questions(), cell("Prove it.", kind="markdown"), proof()])
    linked, argument = (
        RIGHT | {"proof": "![](my%20proof.png)"},
        "# By induction: it holds for 1, and for n + 1 if for n.",
    )
    for student in ("pdf", "blank", "broken"):
        course.submit(student, course.work())
    course.submit("pdf", b"%PDF", "scans/proof 1.pdf")
    course.submit("comments", course.work().add(argument, "t3"))
    for student in ("picture", "same_picture"):
        course.submit(student, course.work(linked))
        course.submit(student, b"first", "my proof.png")
    grade(course, capsys, 0)
    waiting = {student for student, (status, _) in outcomes(course).items() if status == "needs_marking"}
    assert waiting == {"pdf", "comments", "picture", "same_picture"}
    assert "(./scans/proof%201.pdf)" in str(course.graded_cells("pdf"))
    assert (course.folder("autograded", "pdf") / "scans/proof 1.pdf").read_bytes() == b"%PDF"

    for student in ("picture", "same_picture", "broken"):
        course.mark(student, "proof", 3)
    course.mark("blank", "proof", None, "You left this out.")
    course.submit("picture", b"second", "my proof.png")
    course.submit("same_picture", course.work(linked | {"a1": ""}))
    course.submit("blank", course.work(RIGHT | {"proof": "By symmetry."}))
    course.submit("broken", b"{")
    said = grade(course, capsys, 1)
    assert "picture needs attention" in said and "blank needs attention" in said
    assert outcomes(course)["picture"][0] == "needs_marking" and outcomes(course)["same_picture"] == (
        "graded",
        11,
    )
    main(["feedback", f"--course={tmp_path}"])
    assert "You left this out" not in course.page("blank")
    formgrader = NbGraderAPI(CourseDirectory(root=str(tmp_path)))
    assert [row["student"] for row in formgrader.get_submissions("ps1") if not row["autograded"]] == [
        "broken"
    ]


def test_a_spare_end_marker_is_released_as_nbgrader_does(tmp_path):
    course = Sample.plain(tmp_path, [answer("a", "def f():", "return 1\n    ### END SOLUTION")])
    assert (
        "".join(course.work({})["a"]["source"])
        == "def f():\n    # YOUR CODE HERE\n    raise NotImplementedError()"
    )
