"""Only what is the student's comes in, by any door, and none of it steers the instructor's tools."""

import logging
import os
import shutil
import subprocess
import zipfile

import pytest
from nbgrader.apps import NbGraderAPI, ZipCollectApp
from nbgrader.exchange import abc
from support import BIN, CONFIGURED, RIGHT, STAMP, Sample, run, three_questions

from autograder.cli import main
from autograder.course.course import Course
from autograder.course.inert import is_obeyed, own_name, stored_name

LIST_FILES = "import pathlib\nprint(sorted(str(p) for p in pathlib.Path().rglob('*') if p.is_file()))"


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content)


def names_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if not path.is_dir()}


def make_course(tmp_path, monkeypatch, config):
    course = Sample(tmp_path / "course")
    course.write_master(three_questions())
    (tmp_path / "exchange/c/inbound").mkdir(parents=True)
    config += f"c.CourseDirectory.course_id = 'c'\nc.Exchange.root = '{tmp_path}/exchange'\n"
    config += f"c.CourseDirectory.db_url = 'sqlite:///{course.root}/gradebook.db'\n"
    write(course.root, {"nbgrader_config.py": config, "solutions/ps1/key.txt": "The key is b."})
    write(course.root, {"source/ps1/data.csv": "1,2,3"})
    monkeypatch.chdir(course.root)
    assert main(["build"]) == 0
    return course


def send(course, student, work, stamp=STAMP):
    folder = course.root.parent / "exchange/c/inbound" / f"{student}+ps1+{stamp}+x"
    write(folder, {"ps1.ipynb": work.text(), "timestamp.txt": stamp, "submission_secret.txt": student})
    return folder


def formgrader(course):
    config = Course(course.root).config
    return NbGraderAPI(config=config)


@pytest.fixture
def course(tmp_path, monkeypatch):
    return make_course(tmp_path, monkeypatch, CONFIGURED)


@pytest.mark.parametrize(
    "name",
    [".git", ".GiT", ".gitattributes", "\u200c.git", "GIT~1", "a\\.git", "HEAD", "Conftest.py", ".\udcff"],
)
def test_an_obeyed_name_is_stored_under_one_that_is_not(name):
    assert is_obeyed(name) and not is_obeyed(stored_name(name))
    assert own_name(stored_name(name)) == name


@pytest.mark.parametrize("name", ["helper.py", "head.csv", "inert-gas.csv", "inert-..", "inert-.a%2F..%2Fb"])
def test_any_other_name_stays(name):
    assert stored_name(name) == own_name(name) == name


def test_collecting_follows_no_link(course):
    key = course.root / "solutions/ps1/key.txt"
    sent = send(course, "eve", course.work())
    write(sent, {"lib/helper.py": "mine", "__pycache__/x.pyc": "", ".GIT/config": "", ".gitignore": "*"})
    for name, target in {"a": key, "lib/b": key.parent, "c": "/nowhere", "d": "/dev/null", "e": "."}.items():
        (sent / name).symlink_to(target)
    (sent / "hard").hardlink_to(key)
    os.mkfifo(sent / "pipe")
    (sent.parent / f"dangling+ps1+{STAMP}+x").symlink_to("/nowhere")
    (sent.parent / f"folder+ps1+{STAMP}+x").symlink_to(key.parent)
    outcome = formgrader(course).collect("ps1")
    assert outcome["success"] and outcome["log"].count("was left out") == 9
    own = {"ps1.ipynb", "timestamp.txt", "submission_secret.txt", "lib/helper.py", "inert-.gitignore"}
    collected = {f"eve/ps1/{name}" for name in own}
    assert names_in(course.root / "submitted") == collected | {".imports/arrivals/ps1/eve.json"}

    (sent.parent / "eve+ps1+2099-01-01 00:00:00 UTC+x").symlink_to(key.parent)
    assert formgrader(course).collect("ps1", update=True)["success"]
    assert names_in(course.folder("submitted", "eve")) == own


def test_oversized_work_replaces_nothing_and_stops_nobody(course):
    send(course, "ada", course.work())
    api = formgrader(course)
    api.collect("ps1")
    write(send(course, "ada", course.work({}), "2099-01-01 00:00:00 UTC"), {"big": "x" * 30_000})
    send(course, "bo", course.work())
    api.coursedir.max_dir_size = 20
    assert "max_dir_size (20 kB): ada" in api.collect("ps1")["log"]
    assert (course.folder("submitted", "ada") / "timestamp.txt").read_text() == STAMP
    assert course.folder("submitted", "bo").is_dir()


def test_another_exchanges_files_are_made_inert(course):
    class FromAServer(abc.ExchangeCollect):
        def start(self):
            write(course.folder("submitted", "ada"), {".git/HEAD": "", "ps1.ipynb": ""})

    api = formgrader(course)
    api.exchange.collect = FromAServer
    assert api.collect("ps1")["success"]
    assert names_in(course.folder("submitted", "ada")) == {"inert-.git/inert-HEAD", "ps1.ipynb"}


def test_zip_collect_follows_no_link(course):
    archive = course.root / "downloaded/ps1/archive"
    write(archive, {"ada_ps1.ipynb": course.work().text(), "ada_conftest.py": ""})
    (archive / "ada_key.txt").symlink_to(course.root / "solutions/ps1/key.txt")
    config = Course(course.root).config
    config.CourseDirectory.assignment_id = "ps1"
    config.FileNameCollectorPlugin.named_regexp = r".*/(?P<student_id>[a-z]+)_(?P<file_id>.*)"
    config.FileNameCollectorPlugin.valid_ext = [".ipynb", ".txt", ".py"]
    app = ZipCollectApp(config=config, log=logging.getLogger(__name__))
    app.coursedir = formgrader(course).coursedir
    app.coursedir.assignment_id = "ps1"
    app.init_plugins()
    app.extract_archive_files()
    (archive.with_name("extracted") / "ada_late.txt").symlink_to(course.root / "solutions/ps1/key.txt")
    app.process_extracted_files()
    assert names_in(course.folder("submitted", "ada")) == {"ps1.ipynb", "inert-conftest.py"}

    (course.folder("submitted", "ada") / "ps1.ipynb").write_text("emailed")
    app.force = True
    app.process_extracted_files()
    assert (course.root / "submitted/.imports/replaced/ps1/ada/1/ps1.ipynb").read_text() == "emailed"


def test_nothing_in_submitted_steers_git_or_pytest(course, tmp_path, capsys):
    """The clone comes by `import`, and again by a door that is not ours."""
    mark, clone = tmp_path / "steered", tmp_path / "clone"
    environment = {"PATH": os.defpath, "HOME": str(tmp_path)}

    def git(*arguments, cwd=course.root):
        command = ["git", "-c", "user.name=A", "-c", "user.email=a@example.org", *arguments]
        return subprocess.run(
            command, cwd=cwd, env=environment, capture_output=True, text=True, check=True
        ).stdout

    needs_its_files = "def shift(x):\n    return x + int(open('.settings/offset').read())"
    touch = f"open({str(mark)!r}, 'w')"
    files = {"ps1.ipynb": course.work(RIGHT | {"a3": needs_its_files}).text(), ".settings/offset": "10"}
    write(clone, files | {"conftest.py": touch, "test_mine.py": touch})
    for step in (["init"], ["add", "."], ["commit", "-mWork"], ["clone", "--bare", ".", "bare"]):
        git(*step, cwd=clone)
    write(clone, {".gitignore": "*", ".gitattributes": "* working-tree-encoding=UTF-16", "git~1/a": ""})
    for repository in (clone, clone / "bare"):
        git("config", "core.fsmonitor", f"touch {mark}", cwd=repository)
    with zipfile.ZipFile(tmp_path / "submissions.zip", "w") as download:
        download.write(shutil.make_archive(tmp_path / "upload", "zip", clone), "ada_7001_90001_ps1.zip")
    assert main(["import", str(tmp_path / "submissions.zip"), "--assignment=ps1"]) == 0
    git("init")
    git("add", "--force", "submitted")
    shutil.copytree(clone, course.folder("submitted", "bo"))
    assert main(["grade"]) == 0 and "kept as inert-NAME" in capsys.readouterr().out
    assert list(course.scores().values()) == [10, 10]

    git("add", "submitted", "autograded")
    git("commit", "-mCollect")
    git("status")
    assert len(git("ls-files", "submitted/*/ps1.ipynb").split()) == 2
    assert (
        git("rev-parse", "--is-bare-repository", cwd=course.folder("submitted", "bo") / "bare") == "false\n"
    )
    write(course.root, {"tests/test_ours.py": "def test_ours(): pass"})
    assert "1 passed" in run("pytest", cwd=course.root)
    assert not mark.exists()


def test_grade_leaves_out_what_stock_collecting_copied(tmp_path, monkeypatch, capsys):
    course = make_course(tmp_path, monkeypatch, "")
    monkeypatch.setenv("PATH", f"{BIN}:{os.defpath}")
    write(course.root, {"marks.csv": "bo,7", "source/exam/notes.md": "Next week's questions."})
    write(tmp_path, {"outside.txt": "In the instructor's home."})
    shared = {"shared.py": "# From the lecture.", "__init__.py": ""}
    write(
        send(course, "bo", course.work(RIGHT | {"a1": "double = lambda x: 2 * x"})),
        shared | {"essay": "By Bo."},
    )
    formgrader(course).collect("ps1")
    assert main(["grade"]) == 0
    private = {
        "key": "solutions/ps1/key.txt",
        "master": "source/ps1/ps1.ipynb",
        "exam/notes.md": "source/exam/notes.md",
        "marks.csv": "marks.csv",
        "book": "gradebook.db",
        "classmate": "submitted/bo/ps1/ps1.ipynb",
        "their_essay": "submitted/bo/ps1/essay",
        "graded": "autograded/bo/ps1/ps1.ipynb",
    }
    eve = send(course, "eve", course.work().add(LIST_FILES, "setup"))
    write(eve, shared | {"exam/mine": "By Eve."})
    (eve / "notes.ipynb").symlink_to(course.root / private["classmate"])
    for name, target in (private | {"released": "source/ps1/data.csv"}).items():
        (eve / name).symlink_to(course.root / target)
    (send(course, "mal", course.work({"a1": "# Mal"})) / "outside").symlink_to(tmp_path / "outside.txt")
    (notebook := send(course, "sly", course.work()) / "ps1.ipynb").unlink()
    notebook.symlink_to(course.root / "source/ps1/ps1.ipynb")
    for member in ("group1", "group2"):
        write(send(course, member, course.work()), {"ours.py": "# By both."})
    formgrader(course).collect("ps1")
    # Eve covers her tracks, and the gradebook moves on.
    shutil.rmtree(eve)
    course.mark("bo", "t1", 1)

    assert main(["grade", "--force"]) == 1
    said = capsys.readouterr().out
    left_out = {tuple(line.split()[:2]) for line in said.splitlines() if line.endswith("was left out.")}
    assert left_out == {("mal:", "outside"), ("sly:", "ps1.ipynb"), *(("eve:", name) for name in private)}
    kept = ["__init__.py", "data.csv", "exam/mine", "ps1.ipynb", "released", "shared.py"]
    assert str(kept) in str(course.graded_cells("eve"))
    assert not names_in(course.folder("autograded", "eve")) & set(private)
    statuses = {student: course.result(student)["status"] for student in ("eve", "mal", "sly")}
    assert statuses == {"eve": "graded", "mal": "needs_marking", "sly": "unreadable"}


def test_a_partner_s_copy_does_not_keep_a_student_s_own_work_out(course):
    write(course.root, {"pairs.csv": "id,Group\nada,Red\nbo,Red\n"})
    send(course, "ada", course.work({}))
    assert formgrader(course).collect("ps1", update=False)["success"]
    assert main(["roster", "pairs.csv", "--groups", "ps1"]) == 0
    assert course.folder("submitted", "bo").is_dir()
    send(course, "bo", course.work(), STAMP.replace("01-02", "01-03"))
    assert formgrader(course).collect("ps1", update=False)["success"]
    for command in (["grade", "--shard=1/1", "--jobs=1"], ["merge"]):
        assert main(command) == 0
    assert course.scores() == {"ada": 10, "bo": 10}
