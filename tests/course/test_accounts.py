"""nbgrader's exchange between an instructor and two students, each with a Unix account of their own."""

import multiprocessing
import os
import pwd
import subprocess
import tempfile
from pathlib import Path

import pytest
from nbgrader.auth import Authenticator
from nbgrader.coursedir import CourseDirectory
from nbgrader.exchange import default as exchange
from support import BIN, WARMUP, Sample
from traitlets.config import Config

from autograder.cli import main

pytestmark = pytest.mark.skipif(os.geteuid() != 0, reason="only root can become other users")

# Every system has these.
INSTRUCTOR, HONEST, CURIOUS = "nobody", "daemon", "bin"
PRINT_ALL = """import pathlib
for path in sorted(pathlib.Path().rglob("*.txt")):
    print(path, path.read_text(errors="replace"))"""


def as_user(user, top, action):
    """In a fork with no rights but that user's, which need not reach the interpreter's files."""

    def become():
        account = pwd.getpwnam(user)
        os.setgroups([])
        os.setgid(account.pw_gid)
        os.setuid(account.pw_uid)
        os.chdir(top / user)
        action()

    process = multiprocessing.get_context("fork").Process(target=become)
    process.start()
    process.join()
    assert process.exitcode == 0


def start(step, **folders):
    config = Config({"Exchange": {"root": str(Path.cwd().parent / "exchange"), "cache": "cache"}})
    directory = CourseDirectory(course_id=INSTRUCTOR, assignment_id="warmup", **folders)
    step(coursedir=directory, authenticator=Authenticator(), config=config).start()


def instructor(top, program, *arguments):
    """May look through folders, since the interpreter may live in root's home, and no more."""
    account = pwd.getpwnam(INSTRUCTOR)
    become = ["setpriv", f"--reuid={account.pw_uid}", f"--regid={account.pw_gid}", "--clear-groups"]
    become += ["--inh-caps=+dac_read_search", "--ambient-caps=+dac_read_search"]
    home = top / INSTRUCTOR
    environment = {"PATH": f"{BIN}:{os.defpath}", "HOME": str(home)}
    command = [*become, BIN / program, *arguments]
    done = subprocess.run(command, cwd=home, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


@pytest.fixture
def top():
    """pytest's own folders are closed to other users."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        yield Path(folder)


def test_a_term_between_three_accounts(top):
    course = Sample(top / INSTRUCTOR, "warmup", "assignments")
    assert main(["init", str(course.root)]) == 0
    with (course.root / "nbgrader_config.py").open("a") as config:
        config.write(f"c.Exchange.root = '{top}/exchange'\n")
    key = course.root / "solutions/warmup/quiz.yaml"
    for name, user in {
        "exchange": INSTRUCTOR,
        **{user: user for user in (INSTRUCTOR, HONEST, CURIOUS)},
    }.items():
        (top / name).mkdir(exist_ok=True)
        (top / name).chmod(0o700)
        subprocess.run(["chown", "-R", f"{user}:", top / name], check=True)
    folders = {"root": str(course.root), "release_directory": "assignments"}
    as_user(INSTRUCTOR, top, lambda: start(exchange.ExchangeReleaseAssignment, **folders))
    work = course.work(WARMUP).add(PRINT_ALL, "rate").text()
    inbound = top / "exchange" / INSTRUCTOR / "inbound"

    def hand_in(note):
        start(exchange.ExchangeFetchAssignment)
        Path("warmup/warmup.ipynb").write_text(work)
        Path("warmup/note.txt").write_text(note)
        start(exchange.ExchangeSubmit)

    as_user(HONEST, top, lambda: hand_in("Written honestly."))
    as_user(CURIOUS, top, lambda: hand_in("Written curiously."))
    (theirs,), (mine,) = (inbound.glob(f"{user}+*") for user in (HONEST, CURIOUS))

    def leave_links():
        assert not os.access(key, os.R_OK) and not os.access(inbound, os.R_OK)
        (mine / "key.txt").symlink_to(key)
        (mine / "solutions").symlink_to(key.parent)
        (mine / "classmate.txt").symlink_to(theirs / "note.txt")
        (inbound / f"{CURIOUS}+warmup+2099-01-01 00:00:00 UTC+x").symlink_to(theirs)

    as_user(CURIOUS, top, leave_links)
    # As on a system without fs.protected_hardlinks.
    (mine / "hard.txt").hardlink_to(key)
    assert instructor(top, "nbgrader", "collect", "warmup").count("was left out") == 5
    instructor(
        top, "python", "-c", "from autograder.cli import main; exit(main(['grade']) or main(['feedback']))"
    )
    as_user(INSTRUCTOR, top, lambda: start(exchange.ExchangeReleaseFeedback, **folders))
    for user, own, other in ((HONEST, "honestly", "curiously"), (CURIOUS, "curiously", "honestly")):
        as_user(user, top, lambda: start(exchange.ExchangeFetchFeedback))
        (page,) = (top / user).glob("warmup/feedback/*/warmup.html")
        assert f"Written {own}" in page.read_text()
        assert f"Written {other}" not in page.read_text() and "correct: true" not in page.read_text()
    assert course.scores() == {HONEST: 4, CURIOUS: 4}
