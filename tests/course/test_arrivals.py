"""A timestamp is the student's own word. The exchange's clock is a second witness."""

import shutil
from datetime import UTC, datetime, timedelta

import pytest
from support import CONFIGURED, RIGHT, Sample

POLICY = "late: {percent_per_day: 10}\n"


def in_hours(hours):
    return f"{datetime.now(UTC) + timedelta(hours=hours):%Y-%m-%d %H:%M:%S.%f} UTC"


class Class(Sample):
    def due_in(self, hours, settings=POLICY):
        (self.root / "course.yaml").write_text(f"due: {{ps1: {in_hours(hours)[:19]} UTC}}\n{settings}")

    def send(self, student, hours, answers=RIGHT):
        """Now, from a machine whose clock is `hours` ahead."""
        stamp = in_hours(hours)
        (folder := self.root.parent / "exchange/c/inbound" / f"{student}+ps1+{stamp}+x").mkdir(parents=True)
        (folder / "ps1.ipynb").write_text(self.work(answers).text())
        (folder / "timestamp.txt").write_text(stamp)
        (folder / "submission_secret.txt").write_text(student)
        return folder

    def collect(self):
        self.nbgrader("collect", "ps1", "--update")

    def final(self):
        return {student: row["score"] for student, row in self.grades().items() if row["status"] == "graded"}


@pytest.fixture
def course(tmp_path):
    config = f"{CONFIGURED}c.CourseDirectory.course_id = 'c'\nc.Exchange.root = '{tmp_path}/exchange'\n"
    return Class.plain(tmp_path / "course", config=config)


def test_a_score_is_held_only_where_the_two_times_cost_differently(course):
    course.due_in(-5, POLICY + "extensions: {ps1: {extended: 1 day, fast_clock: 1 day}}")
    hours = {"honest": 0, "slow_clock": -8, "late_anyway": -2, "extended": -8, "fast_clock": 30}
    for student, offset in hours.items():
        course.send(student, offset)
    (course.send("edited", 0) / "timestamp.txt").write_text(in_hours(-8))
    (course.send("removed", 0) / "timestamp.txt").unlink()
    course.collect()
    said = course.autograder("grade", expect=None)
    final = {"honest": 9, "late_anyway": 9, "extended": 10}
    assert course.final() == final
    assert said.count("last changed in the exchange") == 4

    # The instructor believes one timestamp and corrects another.
    course.autograder("grade", "ps1", "--student=edited", "--trust-timestamps")
    (course.folder("submitted", "slow_clock") / "timestamp.txt").write_text(in_hours(0))
    course.collect()
    course.autograder("grade", expect=1)
    assert course.final() == final | {"edited": 10, "slow_clock": 9}

    course.due_in(-5, "")
    assert set(course.final().values()) == {10} and len(course.final()) == 7


def test_an_exchange_that_was_copied_after_the_deadline_is_released_at_once(course, tmp_path):
    course.due_in(-5)
    for student in ("ada", "bo"):
        course.send(student, -8)
    (tmp_path / "exchange").rename(tmp_path / "old")
    shutil.copytree(tmp_path / "old", tmp_path / "exchange")
    course.collect()
    assert "--trust-timestamps" in course.autograder("grade", expect=1)
    assert course.final() == {} and {row["score"] for row in course.grades().values()} == {10}
    course.autograder("grade", "--shard=1/1", "--trust-timestamps", expect=2)
    course.autograder("grade", "--trust-timestamps")
    assert course.final() == {"ada": 10, "bo": 10}

    # The trust was for that work alone.
    course.send("bo", -7)
    course.collect()
    course.autograder("grade", expect=1)
    assert course.final() == {"ada": 10}


def test_the_seconds_that_submitting_takes_hold_nothing(course):
    course.due_in(-5 / 3600)
    course.send("ada", -10 / 3600)
    course.collect()
    course.autograder("grade")
    assert course.final() == {"ada": 10}


def test_the_hold_follows_a_new_id_and_a_partner_s_copy(course):
    course.due_in(-5)
    course.send("ada", -8)
    course.collect()
    for student in ("ada", "al"):
        (course.root / "pairs.csv").write_text(f"id,email,Group\n{student},a@example.edu,Red\nbo,,Red\n")
        course.autograder("roster", "pairs.csv", "--groups", "ps1")
    course.autograder("grade", expect=1)
    assert {s: row["status"] for s, row in course.grades().items()} == dict.fromkeys(
        ("al", "bo"), "needs_marking"
    )
    course.autograder("grade", "--student=bo", "--trust-timestamps")
    assert course.final() == {"al": 10, "bo": 10}


def test_late_work_cannot_pass_for_a_partner_s_copy(course):
    course.due_in(-5)
    course.submit("ada", course.work({"a1": RIGHT["a1"]}), timestamp=(stamp := in_hours(-8)))
    (course.root / "pairs.csv").write_text("id,Group\nada,Red\nbo,Red\n")
    course.autograder("roster", "pairs.csv", "--groups", "ps1")
    (course.send("bo", 0) / "timestamp.txt").write_text(stamp)
    course.collect()
    course.autograder("grade", expect=1)
    assert course.final() == {"ada": 2}


def test_a_partner_s_fast_clock_does_not_leave_a_draft_as_final(course):
    course.due_in(5)
    course.send("ada", 0, {"a1": RIGHT["a1"]})
    course.send("bo", 8)
    course.collect()
    (course.root / "pairs.csv").write_text("id,Group\nada,Red\nbo,Red\n")
    course.autograder("roster", "pairs.csv", "--groups", "ps1", expect=None)
    course.autograder("grade", expect=None)
    assert course.final() == {}
    (course.folder("submitted", "bo") / "timestamp.txt").write_text(in_hours(0))
    course.autograder("grade")
    assert course.final() == {"ada": 10, "bo": 10}
