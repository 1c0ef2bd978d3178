"""Submit, `watch` and Fetch Feedback, through nbgrader's own exchange."""

import os
import shutil
import subprocess
import time
from datetime import UTC, datetime, timedelta

import pytest
from filelock import FileLock
from nbgrader.auth import Authenticator
from nbgrader.coursedir import CourseDirectory
from nbgrader.exchange import default as exchange
from support import BIN, WARMUP, Sample
from traitlets.config import Config

from autograder.cli import main
from autograder.course.course import Course
from autograder.practice.graded import load_graded

NOW = datetime.now(UTC).replace(tzinfo=None, microsecond=0)
OPEN = f"due: {{warmup: {NOW + timedelta(2)}}}\n"
OVER = f"due: {{warmup: {NOW - timedelta(2)}}}\n"
WRONG = {"rate_answer": "rate = 0.7"}


class Term(Sample):
    def configure(self, text):
        (self.root / "course.yaml").write_text(f"seed: 0\ntimezone: UTC\ntries: {{warmup: 2}}\n{text}")

    def do(self, step, student="*"):
        (home := self.root.parent / "homes" / student).mkdir(parents=True, exist_ok=True)
        places = {"root": self.root.parent / "exchange", "cache": home / "cache", "assignment_dir": home}
        config = Config({"Exchange": {name: str(path) for name, path in places.items()}})
        directory = Course(self.root).directory
        directory = CourseDirectory(config=directory.config, assignment_id="warmup", student_id=student)
        (done := step(coursedir=directory, authenticator=Authenticator(), config=config)).start()
        return done

    def send(self, student, changes=None, text=None):
        """Returns its folder in the exchange."""
        (folder := self.root.parent / "homes" / student / "warmup").mkdir(parents=True, exist_ok=True)
        (folder / "warmup.ipynb").write_text(text or self.work(WARMUP | (changes or {})).text())
        name = self.do(exchange.ExchangeSubmit, student).assignment_filename
        return self.root.parent / "exchange/course/inbound" / name

    def fetch(self, student):
        """Oldest first."""
        self.do(exchange.ExchangeFetchFeedback, student)
        pages = (self.root.parent / "homes" / student).glob("warmup/feedback/*/warmup.html")
        return [page.read_text() for page in sorted(pages)]


@pytest.fixture
def term(tmp_path):
    term = Term(tmp_path / "course", "warmup", "assignments")
    assert main(["init", str(term.root)]) == 0
    with (term.root / "nbgrader_config.py").open("a") as config:
        config.write(f"c.Exchange.root = '{tmp_path}/exchange'\n")
    (tmp_path / "exchange/course/feedback").mkdir(parents=True)
    term.configure(OPEN)
    assert main(["build", f"--course={term.root}"]) == 0
    term.do(exchange.ExchangeReleaseAssignment)
    return term


def test_tries_run_out_and_the_last_submission_counts(term):
    (quiz,) = load_graded(term.root / "solutions/warmup/quiz.yaml", 0)
    right_quiz = {f"{quiz.id}_answer": quiz.key_source}
    first = term.send("ada", WRONG)
    term.send("ada", WRONG | right_quiz | {"limit": "A proof."})
    term.send("ada", text="{ damaged")
    term.send("ada", {"rate_answer": "rate = 0.1"})
    term.send("bo", WRONG | right_quiz)
    (term.send("cy") / "submission_secret.txt").unlink()
    (first.parent / "junk+warmup+").mkdir()
    term.autograder("watch", "--once")
    counted, unchanged, unreadable, second = term.fetch("ada")
    assert "try 1 of 2. You have 1 try left" in counted and "3 / 4 automatic" in counted
    assert "those of try 1" in unchanged and "1 try left" in unchanged and "3 / 4 automatic" in unchanged
    assert "damaged JSON" in unreadable and "1 try left" in unreadable and "no tries left" in second
    assert (
        "imagined tosses are left out" not in counted
        and "Quiz" not in counted
        and "Mark scheme" not in counted
    )
    # Their work differs only in the quiz.
    assert term.fetch("bo") == [counted.replace("for ada", "for bo")]
    assert term.fetch("cy") == [] and term.scores() == {"ada": 3, "bo": 4}

    shutil.rmtree(first)
    term.send("ada", right_quiz)
    term.send("ADA", {"rate_answer": "rate = 0.2"})
    assert "keep the page from `watch`" in term.autograder("feedback")
    term.autograder("watch", "--once")
    term.do(exchange.ExchangeReleaseFeedback)
    for page in (term.fetch("ada")[-1], *term.fetch("ADA")):
        assert "used up" in page and "points" not in page
    assert term.fetch("bo") == [counted.replace("for ada", "for bo")] and term.scores()["ada"] == 5
    assert len(list(term.root.glob("submitted/.imports/replaced/warmup/ada/*/warmup.ipynb"))) == 4

    term.configure(OVER)
    assert "0 run" in term.autograder("grade")
    term.autograder("feedback")
    term.do(exchange.ExchangeReleaseFeedback)
    (term.root / "submitted/.tries/warmup/done.txt").unlink()
    term.autograder("watch", "--once")
    assert "imagined tosses are left out" in term.fetch("bo")[0]


def test_late_work_counts_without_a_verdict_whatever_time_it_claims(term):
    term.configure(OVER + "extensions: {warmup: {bo: 3 days}}")
    term.send("bo")
    forged, stamp = term.send("ada"), f"{NOW - timedelta(3)} UTC"
    (forged / "timestamp.txt").write_text(stamp)
    (forged / "key.txt").symlink_to(term.root / "solutions/warmup/quiz.yaml")
    for path in (forged, *forged.iterdir()):
        os.utime(path, (0, 0), follow_symlinks=False)
    forged.rename(forged.with_name(f"ada+warmup+{stamp}+x"))
    assert "its files changed later" in term.autograder("watch", "--once")
    assert "after your deadline" in term.fetch("ada")[0] and "try 1 of 2" in term.fetch("bo")[0]
    assert term.scores() == {"ada": 4, "bo": 4} and not list(term.root.rglob("key.txt"))
    term.configure(OVER + "extensions: {warmup: {bo: 3 days}}\nlate: {percent_per_day: 10}")
    causes = {student: row["cause"] for student, row in term.grades().items()}
    assert "last changed in the exchange" in causes["ada"] and not causes["bo"]


def test_a_slow_clock_or_a_new_id_loses_no_work_and_renews_no_try(term):
    def enrol(student):
        (term.root / "class.csv").write_text(f"id,email\n{student},ada@example.edu\n")
        term.autograder("roster", "class.csv")

    enrol("ada")
    term.send("ada", WRONG)
    term.autograder("watch", "--once")
    enrol("al")
    (term.send("ada") / "timestamp.txt").write_text(f"{NOW - timedelta(minutes=5)} UTC")
    assert "al: counted; 2 of 2 tries used" in term.autograder("watch", "--once")
    grades = term.grades()
    assert list(grades) == ["al"] and "came last" in grades["al"]["cause"]


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give files away")
def test_another_account_cannot_use_a_students_tries(term):
    for student in ("ada", "DAEMON"):
        subprocess.run(["chown", "-R", "daemon", term.send(student)], check=True)
    assert "another account sent it" in term.autograder("watch", "--once", expect=1)
    assert "was not graded" in term.fetch("ada")[0] and term.scores() == {"daemon": 4}


def test_it_answers_beside_other_commands_and_outlasts_a_fault_of_the_course(term):
    def until(condition):
        end = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < end and watch.poll() is None, log.read_text()
            time.sleep(0.1)

    checks, log = term.root / "solutions/warmup/test_warmup.py", term.root.parent / "log"
    sound = checks.read_text()
    checks.write_text(sound.replace("reference.smoothed_rate(tosses, 1)", "7"))
    term.send("ada", WRONG)
    with log.open("w") as output:
        watch = subprocess.Popen([BIN / "autograder", "watch"], cwd=term.root, stdout=output, stderr=output)
    try:
        until(lambda: "the master fails" in log.read_text())
        with FileLock(term.root / ".autograder.lock", timeout=60):
            checks.write_text(sound)
            until(lambda: term.fetch("ada"))
            assert not term.folder("submitted", "ada").exists()
        assert "try 1 of 2" in term.fetch("ada")[0]
        until((term.root / "submitted/.tries/warmup/done.txt").read_text)
        assert term.scores() == {"ada": 3}
    finally:
        watch.terminate()
    assert watch.wait(60) == 0


def test_a_mistake_in_the_setting_is_named(term):
    mistakes = {
        "": "tries: {warmup: 3}",
        "tries: {warmpu: 3}": "no assignment 'warmpu'",
        "tries: {warmup: 0}": ":1",
    }
    for settings, words in mistakes.items():
        (term.root / "course.yaml").write_text(f"{settings}\nseed: 0")
        assert words in term.autograder("watch", expect=2)
