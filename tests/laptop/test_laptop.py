"""The commands that run no student code, in a checkout with Windows' line ends.

This file also runs on Windows and macOS. There, FROM_LINUX names the file that from_linux.py made.
"""

import io
import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from autograder.cli import RUN_NOTEBOOKS, main
from autograder.common.lineends import digests_of
from autograder.course.assignment import Assignment
from autograder.course.course import Course
from autograder.course.inert import name_for_windows, own_name
from autograder.course.releases.generated import stale_files
from autograder.submission.files import scan

HERE = Path(__file__).parent
REFUSED_BY_WINDOWS = ["a:b.txt", "C:up.txt", "why?.png", "aux.py", "NUL", "dot.", "space ", "con/a.txt"]


@pytest.fixture(scope="module")
def from_linux(tmp_path_factory):
    folder = tmp_path_factory.mktemp("linux")
    if packed := os.environ.get("FROM_LINUX"):
        shutil.unpack_archive(packed, folder)
    else:
        from laptop.from_linux import make

        make(folder)
    return folder


@pytest.fixture
def course(from_linux, tmp_path):
    root = shutil.copytree(from_linux / "course", tmp_path / "my coursé")
    assert b"\r\n" in (root / "submitted/ada/warmup/warmup.ipynb").read_bytes()
    (root / "submitted/ada/warmup/.DS_Store").write_bytes(b"\0Finder")
    return root


def on_a_laptop(folder, *commands, expect=None):
    """What they print, to a pipe in Windows' code page."""
    (script := folder.parent / "commands.json").write_text(json.dumps(commands, default=str))
    done = subprocess.run(
        [sys.executable, "-X", "warn_default_encoding", HERE / "as_on_a_laptop.py", script],
        cwd=folder,
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        input=b"",
        capture_output=True,
    )
    said = (done.stderr + done.stdout).decode("cp1252")
    assert said.splitlines()[-1] == str(expect or [0] * len(commands)), said
    return said


def grades(path):
    return {row["student"]: row for row in json.loads(path.read_bytes())}


def exported(course):
    main(["export", f"--course={course}", "--format=json", f"--output={course / 'now.json'}"])
    return grades(course / "now.json")


def test_from_cis_results_to_grades_and_pages(course, from_linux):
    said = on_a_laptop(
        course,
        ["merge", from_linux / "results"],
        ["build"],
        ["feedback", "warmup", "--zip=feedback.zip"],
        ["handout", "warmup"],
        ["report", "--summary=summary.md"],
        ["mark", "warmup"],
        ["gradescope", "warmup"],
        *(["quiz", "export", f"--format={name}"] for name in ("moodle", "canvas", "html")),
        ["quiz", "check"],
        ["cards", "export", "--format=anki"],
        ["new", "second"],
        ["init", "../another"],
    )
    assert "points, up to date" in said
    assert exported(course) == grades(from_linux / "grades.json")
    assert "Zoë 李" in (course / "feedback/Zoë 李/warmup/warmup.html").read_text("utf-8")
    graded = {own_name(path.name): path for path in (course / "autograded/Zoë 李/warmup").iterdir()}
    assert graded["plot: final?.txt"].read_bytes() == b"one\ntwo\n"
    assert b"\r" not in (course.parent / "another/.github/install.sh").read_bytes()
    with zipfile.ZipFile(course / "warmup-gradescope.zip") as bundle:
        assert b"\r" not in bundle.read("run_autograder")
        assert bundle.getinfo("run_autograder").create_system == 3


def test_a_download_with_names_that_windows_refuses_and_a_roster_in_another_case(course):
    (course / "class.csv").write_text("id,first_name,last_name\nWang,芳,王\n", "utf-8")
    upload = io.BytesIO()
    with zipfile.ZipFile(upload, "w") as files:
        files.write(course / "assignments/warmup/warmup.ipynb", "warmup.ipynb")
        for name in REFUSED_BY_WINDOWS:
            files.writestr(name, name)
    with zipfile.ZipFile(course / "download.zip", "w") as download:
        download.writestr("HW_wang_attempt_2027-01-15-23-30-00_work?.zip", upload.getvalue())
    with zipfile.ZipFile(course / "newer.zip", "w") as download:
        # Only git has changed the work that this replaces.
        download.writestr("bo_72_2_warmup.ipynb", "{}")
    importing = ["import", "download.zip", "--assignment=warmup"]
    newer = ["import", "newer.zip", "--assignment=warmup"]
    said = on_a_laptop(course, importing, importing, newer, ["roster", "class.csv"])
    assert "1 new" in said and "1 unchanged" in said and "1 replaced" in said
    opened = Course(course)
    assert opened.students("warmup") == ["72", "Wang", "Zoë 李", "ada"]
    files = scan(Assignment(opened, "warmup"), "Wang").files
    assert [files[name].read_text() for name in REFUSED_BY_WINDOWS] == REFUSED_BY_WINDOWS


def test_fitting_the_course_and_ending_the_term(course):
    with (course / "course.yaml").open("a") as settings:
        settings.write("skip: {warmup: [limit]}\n")
    said = on_a_laptop(course, ["build"], ["term", "spring"], expect=[0, 1])
    # The code page has no 李.
    assert "Not final there: warmup: Zoë \\u674e: stale" in said
    assert (course / "terms/spring/gradebook.db").exists() and not (course / "submitted").exists()


def test_commands_that_run_notebooks_say_where_to_go(course):
    commands = [[name, "warmup"] for name in RUN_NOTEBOOKS]
    assert on_a_laptop(course, *commands, expect=[2] * len(commands)).count("Or use WSL") == len(commands)


@pytest.mark.parametrize(
    "name", ["source/warmup/Tosses.csv", "data/all/a", "submitted/ada/warmup/Notes/saved on Windows.txt"]
)
def test_a_real_change_is_still_noticed(course, from_linux, name, capsys):
    merge = ["merge", str(from_linux / "results"), f"--course={course}"]
    assert main(merge) == 0
    (course / name).write_bytes((course / name).read_bytes().replace(b"\r\n", b"\r\n\r\n", 1))
    assert exported(course)["ada"]["status"] == "stale"
    assert main(merge) == 2 and "is stale" in capsys.readouterr().err


def test_generated_files_are_stale_only_if_they_changed(course):
    assignment, reference = Assignment(Course(course), "warmup"), course / "solutions/warmup/reference.py"
    assert not stale_files(assignment)
    reference.write_bytes(reference.read_bytes() + b"\r\n")
    assert list(stale_files(assignment)) == [reference]


def test_results_of_the_first_release_hold(from_linux, tmp_path):
    course = shutil.copytree(from_linux / "first_release", tmp_path / "course")
    assert exported(course) == grades(course / "grades.json")


@pytest.mark.parametrize(
    ("first", "second", "alike"),
    [
        (b"a\nb\n", b"a\r\nb\r\n", True),
        (b"a" * (2**20 - 1) + b"\nb\n", b"a" * (2**20 - 1) + b"\r\nb\r\n", True),
        (b"a\n" * 2**20 + b"\n", b"a\n" * 2**20 + b"\r\n", True),
        (b"\0\n", b"\0\r\n", False),
        (b"\r1\n", b"\r1\r\n", False),
    ],
    ids=["text", "split", "mixed", "binary", "lone return"],
)
def test_line_ends_count_only_in_binary_files(tmp_path, first, second, alike):
    (tmp_path / "first").write_bytes(first)
    (tmp_path / "second").write_bytes(second)
    one, other = digests_of(tmp_path / "first"), digests_of(tmp_path / "second")
    assert (one.portable == other.portable, one.exact == other.exact) == (alike, False)


def test_a_name_for_windows_turns_back_but_never_into_a_path():
    for name in [*REFUSED_BY_WINDOWS, "..\\up"]:
        stored = name_for_windows(name)
        assert name != stored == name_for_windows(stored)
        assert "/".join(map(own_name, stored.split("/"))) == name
    assert name_for_windows("console.txt") == "console.txt"
    for stored in ("inert-.%2E", "inert-%2E", "inert-a%2Fb%3A"):
        assert own_name(stored) == stored
