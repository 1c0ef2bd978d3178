import contextlib
import os
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import psutil
import pytest
from support import BIN, RIGHT, WARMUP, Sample, asserts, proof, three_questions

PROVED = RIGHT | {"proof": "By symmetry."}


@pytest.fixture(scope="module")
def postgres():
    programs = [shutil.which("initdb"), *Path("/usr/lib/postgresql").glob("*/bin/initdb")]
    if not (initdb := next(filter(None, programs), None)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("PostgreSQL is not installed.")
    tools, user = Path(initdb).resolve().parent, "nobody" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def call(tool, *arguments):
            subprocess.run(
                [tools / tool, "-D", f"{folder}/data", *arguments], user=user, cwd=folder, check=True
            )

        call("initdb", "--username=grader", "--auth=trust", "--no-sync", "--encoding=UTF8")
        call("pg_ctl", "-l", f"{folder}/log", "-o", f"-k {folder} -c listen_addresses= -c fsync=off", "start")
        yield f"postgresql+psycopg://grader@/postgres?host={folder}"
        call("pg_ctl", "stop", "--mode=immediate")


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_a_term_of_changes_keeps_hand_marks(tmp_path, request, database):
    url = request.getfixturevalue("postgres") if database == "postgres" else None
    cells = [*three_questions(), proof()]
    course = Sample.plain(tmp_path, cells, f"c.CourseDirectory.db_url = {url!r}" if url else "")
    course.submit("ann", course.work(PROVED))
    course.submit("bob", course.work(PROVED | {"a1": "def double(x):\n    return 2 * x if x else 1"}))
    assert "2 run, 0 unchanged; 2 needs_marking" in course.autograder("grade")
    for student in ("ann", "bob"):
        course.mark(student, "proof", 3, "Nearly.", url)
    assert "0 run, 2 unchanged; 2 graded" in course.autograder("grade")

    cells[3] = asserts("t1", 2, "assert double(0) == 0")
    cells[7] = asserts("t3", 6, "assert shift(1) == 11")
    course.write_master([*cells, asserts("added", 1, "assert shift(0) == 10")])
    said = course.autograder("grade")
    assert "bob: t1 moved from 2 to 0" in said and "ann: t1" not in said and "2 graded" in said
    assert course.scores(url) == {"ann": 15, "bob": 13}

    course.write_master(cells[:-1])
    course.autograder("build")
    course.autograder("grade")
    assert course.scores(url) == {"ann": 11, "bob": 9}
    course.write_master(cells)
    assert "2 graded" in course.autograder("grade")
    assert course.scores(url) == {"ann": 14, "bob": 12}
    with course.gradebook(url) as book:
        assert book.find_comment("proof", "ps1", "ps1", "ann").manual_comment == "Nearly."


def test_a_resubmission_is_graded_by_content(tmp_path):
    course = Sample.plain(tmp_path, [*three_questions(), proof()])
    students = ("same_proof", "new_proof", "broken", "crashes")
    for student in students:
        course.submit(student, course.work(PROVED), timestamp=None)
    course.autograder("grade")
    for student in students:
        course.mark(student, "proof", 4)
    course.submit("same_proof", course.work(PROVED | {"a1": ""}).strip(), timestamp=None)
    course.submit("new_proof", course.work(RIGHT | {"proof": "By magic."}), timestamp=None)
    course.submit("broken", b"{", timestamp=None)
    course.submit("crashes", course.work(PROVED | {"a3": "import os; os._exit(0)"}), timestamp=None)
    assert {row["score"] for row in course.grades().values()} == {None}

    assert "new_proof needs attention" in course.autograder("grade", expect=1)
    outcomes = {student: (row["status"], row["score"]) for student, row in course.grades().items()}
    assert outcomes == {
        "same_proof": ("graded", 12),
        "new_proof": ("needs_marking", 14),
        "broken": ("unreadable", None),
        "crashes": ("graded", 9),
    }
    course.mark("new_proof", "proof", 4)
    course.submit("broken", course.work(PROVED), timestamp=None)
    assert "1 run, 3 unchanged; 4 graded" in course.autograder("grade")
    assert course.scores()["broken"] == 14


def test_a_new_seed_regrades_and_a_changed_quiz_goes_to_a_person(tmp_path):
    course = Sample.starter(tmp_path)
    # Some seeds put the quiz's three options in the same order.
    (tmp_path / "course.yaml").write_text("seed: 3")
    with (tmp_path / "nbgrader_config.py").open("a") as config:
        config.write(f"c.Exchange.root = '{tmp_path}/exchange'\n")
    course.autograder("build")
    course.submit("a", course.work(WARMUP))
    course.autograder("grade")
    (tmp_path / "course.yaml").write_text("seed: 1000001")
    assert "autograder build warmup" in course.nbgrader("release_assignment", "warmup", expect=1)
    course.autograder("build", "--new-seed")
    assert "1 run" in course.autograder("grade", expect=None)
    work = course.work(WARMUP)
    work["quiz_more_tosses_prompt"]["source"] += ["\nd. An option that the key no longer has"]
    course.submit("a", work)
    said = course.autograder("grade", expect=1)
    assert "1 run" in said and "another version of this question" in said


def test_a_renamed_master_keeps_its_marks(tmp_path):
    course = Sample.plain(tmp_path, [*three_questions(), proof()])
    for student in "ab":
        course.submit(student, course.work(PROVED))
    course.autograder("grade")
    for student in "ab":
        course.mark(student, "proof", 3)
    course.submit("b", course.work(PROVED | {"proof": "Another proof altogether."}))
    (tmp_path / "source/ps1/ps1.ipynb").rename(tmp_path / "source/ps1/homework.ipynb")
    assert "1 graded, 1 needs_marking" in course.autograder("grade", expect=1)
    assert course.scores() == {"a": 13, "b": 13}


def start_grading(course, *options):
    command = [BIN / "autograder", "grade", *options]
    return subprocess.Popen(command, cwd=course.root, stdout=subprocess.DEVNULL, start_new_session=True)


def test_killing_it_at_any_moment_loses_nothing(tmp_path):
    cells = [*three_questions(), proof()]
    course = Sample.plain(tmp_path, cells)
    for number in range(12):
        course.submit(f"s{number}", course.work(PROVED | ({"a2": ""} if number % 2 else {})))
    started = time.monotonic()
    assert start_grading(course).wait() == 0
    whole = time.monotonic() - started
    course.mark("s0", "proof", 4, "Good.")
    for point in range(2, 15, 2):
        cells[7] = asserts("t3", point, "assert shift(1) == 11")
        course.write_master(cells)
        grading = start_grading(course)
        # The first third of a run is imports.
        time.sleep(whole * (0.3 + point / 20))
        family = psutil.Process(grading.pid).children(recursive=True)
        (os.killpg if point % 4 else os.kill)(grading.pid, signal.SIGKILL)
        grading.wait()
        for process in psutil.wait_procs(family, timeout=0)[1]:
            with contextlib.suppress(psutil.NoSuchProcess):
                while process.status() != psutil.STATUS_ZOMBIE:
                    assert time.monotonic() - started < 200
                    time.sleep(0.02)
        # The gradebook is wholly before or wholly after the run.
        assert (
            len({score for student, score in course.scores().items() if student in ("s2", "s4", "s10")}) == 1
        )
    both = [start_grading(course, "--force") for _ in range(2)]
    assert [grading.wait() for grading in both] == [0, 0]
    assert course.scores() == {f"s{n}": 16 + 3 * (n % 2 == 0) + 4 * (n == 0) for n in range(12)}
    assert {row["score"] for row in course.grades().values()} == {16, 19, 23}
