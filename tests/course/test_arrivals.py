"""A timestamp is the student's own word. The exchange's clock is a second witness."""

import itertools
import json
import secrets
import shutil
import subprocess
import time
import zipfile
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from support import BIN, CONFIGURED, RIGHT, Sample

from autograder.course.course import Course
from autograder.course.intake import Intake

POLICY = "late: {percent_per_day: 10}\n"
# It earns 2 of 10.
DRAFT = {"a1": RIGHT["a1"]}


def in_hours(hours, zone=UTC):
    return f"{datetime.now(zone) + timedelta(hours=hours):%Y-%m-%d %H:%M:%S.%f %Z}"


class Class(Sample):
    zone = UTC

    def due_in(self, hours, settings=POLICY):
        (self.root / "course.yaml").write_text(f"due: {{ps1: {in_hours(hours)[:19]} UTC}}\n{settings}")

    def send(self, student, hours, answers=RIGHT):
        """Now, from a machine whose clock is `hours` ahead."""
        # A file's times move in ticks.
        time.sleep(0.02)
        stamp = in_hours(hours, self.zone)
        (folder := self.root.parent / "exchange/c/inbound" / f"{student}+ps1+{stamp}+x").mkdir(parents=True)
        (folder / "ps1.ipynb").write_text(self.work(answers).text())
        (folder / "timestamp.txt").write_text(stamp)
        (folder / "submission_secret.txt").write_text(secrets.token_hex(32))
        return folder

    def collect(self):
        self.nbgrader("collect", "ps1", "--update")

    def enrol(self, *rows):
        (self.root / "class.csv").write_text("\n".join(("id,email,lms_user_id,Group", *rows)))
        self.autograder("roster", "class.csv", "--groups", "ps1")

    def upload(self, files, *options, expect=0):
        with zipfile.ZipFile(self.root / "download.zip", "w") as download:
            for name, answers in files.items():
                download.writestr(name, self.work(answers).text())
        return self.autograder("import", "download.zip", "--assignment=ps1", *options, expect=expect)

    def place_by_hand(self, student):
        time.sleep(0.02)
        shutil.rmtree(self.folder("submitted", student), ignore_errors=True)
        self.submit(student, self.work(), timestamp=None)

    def kept(self, student):
        return sorted((self.root / "submitted/.imports/replaced/ps1" / student).glob("*"))

    def graded(self):
        self.autograder("grade", "--jobs=1", expect=None)
        return self.final()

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
    assert course.final() == {}
    (course.folder("submitted", "bo") / "timestamp.txt").write_text(in_hours(0))
    assert course.graded() == {"ada": 2, "bo": 9}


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


def test_collected_work_never_returns_over_what_came_by_another_door(course, tmp_path):
    course.enrol("ada,,101,", "bo,,102,", "cy,,103,")
    for student in ("ada", "bo", "cy"):
        course.send(student, 0, {})
        course.send(student, 0, DRAFT)
    course.collect()
    course.upload({"ada_101_5001_ps1.ipynb": RIGHT}, "--force")
    course.place_by_hand("bo")
    course.place_by_hand("cy")
    # As earlier releases wrote it.
    record = course.root / "submitted/.imports/arrivals/ps1/cy.json"
    fields = json.loads(record.read_text())
    record.write_text(json.dumps({name: fields[name] for name in ("stamp", "last_changed")}))
    course.collect()
    (tmp_path / "exchange").rename(tmp_path / "old")
    shutil.copytree(tmp_path / "old", tmp_path / "exchange", copy_function=shutil.copy)
    course.collect()
    assert course.graded() == {"ada": 10, "bo": 10, "cy": 10}

    # What is sent afterwards does count, and --force brings the download back.
    course.send("ada", 0, {})
    course.send("bo", 0, DRAFT)
    course.collect()
    assert (course.kept("bo")[-1] / "ps1.ipynb").read_text() == course.work().text()
    assert "was collected" in course.upload({"ada_101_5001_ps1.ipynb": RIGHT}, expect=1)
    course.upload({"ada_101_5001_ps1.ipynb": RIGHT}, "--force")
    course.collect()
    assert course.graded() == {"ada": 10, "bo": 2, "cy": 10}


def test_a_person_decides_where_it_is_not_known_which_came_last(course):
    course.enrol("slow,,,Red", "partner,,,Red", "emailed,,,", "overwritten,,,", "unseen,,,", "same,,,")
    course.send("slow", 0, DRAFT)
    course.send("overwritten", 0, {})
    course.collect()
    course.send("slow", -0.1)
    for student, first in (("unseen", DRAFT), ("same", RIGHT)):
        course.send(student, 0, first)
        course.send(student, -0.1)
    for student in ("emailed", "overwritten"):
        course.send(student, 0, DRAFT)
    course.place_by_hand("emailed")
    course.submit("overwritten", course.work(), timestamp=None)
    course.collect()
    assert course.graded() == {"same": 10}
    assert str(course.kept("slow")[0]) in course.grades()["partner"]["cause"]

    for student in ("slow", "overwritten"):
        shutil.rmtree(course.folder("submitted", student))
        course.kept(student)[0].rename(course.folder("submitted", student))
    course.autograder("grade", "--trust-timestamps", "--student=emailed", expect=None)
    course.send("unseen", 0)
    course.collect()
    assert course.graded() == dict.fromkeys(
        ("slow", "partner", "emailed", "overwritten", "unseen", "same"), 10
    )


def test_work_that_was_caught_half_written_is_collected_again(course):
    folder = course.send("ada", 0, DRAFT)
    stamp = (folder / "timestamp.txt").read_text()
    (folder / "timestamp.txt").unlink()
    course.collect()
    (folder / "ps1.ipynb").write_text(course.work().text())
    (folder / "timestamp.txt").write_text(stamp)
    course.collect()
    assert course.graded() == {"ada": 10}


def test_work_under_a_former_id_goes_to_its_sender(course):
    course.due_in(-5, POLICY + "extensions: {ps1: {ada: 1 day}}")
    course.enrol("ada,a@example.edu,,", "bo,b@example.edu,,", "cy,c@example.edu,,")
    for student, answers in (("ada", RIGHT), ("bo", DRAFT), ("cy", RIGHT)):
        course.send(student, 0, answers)
    course.collect()
    course.send("bo", 0)
    course.enrol("ada2,a@example.edu,,", "bo2,b@example.edu,,", "cy2,c@example.edu,,")
    # Someone else is given a login that is free again.
    course.enrol("cy,new@example.edu,,")
    course.collect()
    assert course.graded() == {"ada2": 10, "bo2": 9, "cy2": 9}
    course.send("cy", 0, DRAFT)
    course.collect()
    assert course.graded() == {"ada2": 10, "bo2": 9, "cy2": 9, "cy": 1.8}


def test_a_partner_keeps_the_work_that_was_on_time(course):
    course.send("ada", 0)
    course.collect()
    course.send("cy", 0, DRAFT)
    course.send("cy", 0)
    time.sleep(1)
    course.due_in(0)
    course.send("ada", 0, DRAFT)
    course.send("cy", 0, DRAFT)
    course.collect()
    course.enrol("ada,,,Red", "bo,,,Red", "cy,,,Blue", "di,,,Blue", "ed,,105,Green", "flo,,106,Green")
    course.upload({"ed_105_1_ps1.ipynb": RIGHT})
    course.upload({"ed_LATE_105_2_ps1.ipynb": DRAFT})
    assert course.graded() == {"ada": 1.8, "bo": 10, "cy": 1.8, "di": 10, "flo": 10}
    course.due_in(1)
    assert course.graded() == {"ada": 2, "bo": 2, "cy": 2, "di": 2, "flo": 10}


def test_before_duedate_prefers_work_on_time_and_replaces_nothing_placed_since(course):
    course.due_in(1, "")
    for student in ("ada", "bo"):
        course.send(student, 0, DRAFT)
    course.send("ada", 2)
    course.collect()
    course.place_by_hand("bo")
    assert course.graded() == {"ada": 10, "bo": 10}
    course.nbgrader("collect", "ps1", "--ExchangeCollect.before_duedate=True")
    assert course.graded() == {"ada": 2, "bo": 10}
    course.collect()
    assert course.graded() == {"ada": 10, "bo": 10}


def test_an_old_file_of_times_removes_no_penalty(course):
    course.due_in(-5)
    course.enrol("ada,,101,", "bo,,102,", "cy,,103,")

    def times(**hours):
        rows = (f"{student},{(now + timedelta(hours=h)):%Y-%m-%d %H:%M} UTC" for student, h in hours.items())
        (course.root / "times.csv").write_text("\n".join(("student,submitted", *rows)))
        return "--times=times.csv"

    now, cy = datetime.now(UTC), {"cy_LATE_103_3_ps1.ipynb": RIGHT}
    course.upload({"bo_LATE_102_2_ps1.ipynb": DRAFT} | cy, times(bo=-4, cy=-1))
    download = {"ada_LATE_101_4_ps1.ipynb": RIGHT, "bo_LATE_102_5_ps1.ipynb": RIGHT} | cy
    assert "has a later time" in course.upload(download, times(ada=-9, bo=-4, cy=-9), expect=1)
    assert course.graded() == {"cy": 9}
    course.upload(download, times(bo=-2))
    course.autograder("grade", "--trust-timestamps", "--student=ada")
    assert course.graded() == {"ada": 10, "bo": 9, "cy": 9}


def test_a_student_who_is_dropped_stays_out_and_their_partner_keeps_the_work(course):
    course.enrol("ada,,,Red", "bo,,,Red")
    course.send("ada", 0)
    course.collect()
    assert course.graded() == {"ada": 10, "bo": 10}
    with (course.root / "nbgrader_config.py").open("a") as config:
        config.write("c.CourseDirectory.student_id_exclude = 'ada'\n")
    course.nbgrader("db", "student", "remove", "ada", "--force")
    course.collect()
    assert course.graded() == {"bo": 10} and list(course.scores()) == ["bo"]


def test_before_duedate_takes_work_that_came_within_an_extension(course):
    course.due_in(1, "extensions: {ps1: {bo: 1 day}}")
    for student in ("ada", "bo"):
        course.send(student, 0, DRAFT)
        course.send(student, 2)
    course.nbgrader("collect", "ps1", "--ExchangeCollect.before_duedate=True")
    assert course.graded() == {"ada": 2, "bo": 10}


def test_opening_work_or_having_no_record_of_it_holds_nobody(course):
    for student in ("opened", "cloned", "copied"):
        earlier = course.send(student, -2, DRAFT)
    course.send("copied", -1)
    course.collect()
    for student in ("cloned", "copied"):
        (course.root / f"submitted/.imports/arrivals/ps1/{student}.json").unlink()
    for student in ("opened", "cloned"):
        course.send(student, 0)
    time.sleep(0.02)
    (checkpoints := course.folder("submitted", "opened") / ".ipynb_checkpoints").mkdir()
    (checkpoints / "ps1-checkpoint.ipynb").write_text("{}")
    for path in (course.folder("submitted", "cloned") / "ps1.ipynb", *earlier.iterdir()):
        path.touch()
    course.collect()
    assert course.graded() == {"opened": 10, "cloned": 10, "copied": 10}


def forget_arrivals(course):
    """As earlier releases, or nbgrader alone, left a course."""
    shutil.rmtree(course.root / "submitted/.imports/arrivals")


@pytest.mark.parametrize("zone", ["Asia/Tokyo", "America/Los_Angeles"])
def test_the_exchange_s_zone_changes_neither_order_nor_deadline(course, zone):
    with (course.root / "nbgrader_config.py").open("a") as config:
        config.write(f"c.Exchange.timezone = '{zone}'\n")
    course.zone = ZoneInfo(zone)
    course.due_in(1, "")
    for student in ("ada", "bo"):
        course.send(student, -10, DRAFT)
        course.send(student, 0, DRAFT)
    course.collect()
    forget_arrivals(course)
    course.send("ada", 0)
    course.collect()
    assert course.graded() == {"ada": 10, "bo": 2}
    course.send("bo", 0)
    course.send("bo", 2, {})
    course.nbgrader("collect", "ps1", "--before-duedate")
    assert course.graded() == {"ada": 10, "bo": 10}


def test_work_that_an_earlier_release_collected_is_not_taken_in_again(course):
    course.due_in(-5)
    course.enrol("forced,,101,", "excused,,,", "emailed,,,")
    for student in ("forced", "excused", "emailed"):
        course.send(student, -0.001, {})
        course.send(student, 0, DRAFT)
    course.collect()
    course.upload({"forced_101_1_ps1.ipynb": RIGHT}, "--force")
    (course.folder("submitted", "excused") / "timestamp.txt").write_text(in_hours(-6))
    forget_arrivals(course)
    course.collect()
    course.place_by_hand("emailed")
    course.collect()
    assert course.graded() == {"forced": 10, "excused": 2, "emailed": 10}


def test_before_duedate_gives_up_late_work_with_no_record_but_none_that_staff_accepted(course):
    course.due_in(1, "")
    for student in ("ada", "bo"):
        course.send(student, 0, DRAFT)
        course.send(student, 2)
    course.collect()
    (course.root / "submitted/.imports/arrivals/ps1/ada.json").unlink()
    (course.folder("submitted", "bo") / "timestamp.txt").write_text(in_hours(0.5))
    course.nbgrader("collect", "ps1", "--before-duedate")
    assert course.graded() == {"ada": 2, "bo": 10}


KILLER = """
import os
import sys
steps = []
def count(event, arguments):
    if event == "os.rename" and "submitted" in str(arguments):
        steps.append(event)
        if len(steps) == {step}:
            os._exit(9)
sys.addaudithook(count)
"""


def test_collecting_can_be_killed_at_any_step(course, tmp_path):
    course.enrol("ada,,,Red", "bo,,,Red")
    course.send("bo", 0, {})
    course.send("ada", 0, DRAFT)
    course.send("cy", 0, DRAFT)
    course.collect()
    course.graded()
    # Bo has Ada's work meanwhile. Neither Cy's order nor Di's is known.
    course.send("bo", 0)
    course.send("cy", -1)
    course.send("di", 0, DRAFT)
    course.submit("di", course.work(), timestamp=None)
    for step in itertools.count(1):
        trial = Class(shutil.copytree(course.root, tmp_path / str(step)))
        config = (path := trial.root / "nbgrader_config.py").read_text()
        path.write_text(config + KILLER.format(step=step))
        said = trial.nbgrader("collect", "ps1", "--update", expect=None)
        path.write_text(config)
        trial.collect()
        folders = Course(trial.root)
        assert (Intake(folders, "ps1", "bo").own_work() / "ps1.ipynb").read_text() == course.work().text()
        assert Intake(folders, "ps1", "cy").doubt() and Intake(folders, "ps1", "di").doubt(), step
        if "di's submissions" in said:
            break
        assert step < 30
    assert step > 5


def test_collecting_waits_for_a_command_that_is_running(course):
    course.send("ada", 0)
    command = [BIN / "nbgrader", "collect", "ps1"]
    with Course(course.root).locked():
        collecting = subprocess.Popen(command, cwd=course.root, stderr=subprocess.PIPE, text=True)
        assert any("Waiting for another" in line for line in collecting.stderr)
        assert not course.folder("submitted", "ada").exists()
    collecting.communicate(timeout=60)
    assert course.graded() == {"ada": 10}


def test_an_upload_that_was_refused_holds_the_score_unless_it_is_old_or_the_same(course):
    students = ("repaired", "declined", "cleared", "both", "old")
    course.enrol(*(f"{student},,{number}," for number, student in enumerate(students, 101)))

    def attempt(number, answers, *who):
        return {f"{s}_{101 + students.index(s)}_{number}{students.index(s)}_ps1.ipynb": answers for s in who}

    course.upload(attempt(2, {}, "repaired", "declined", "cleared", "old"))
    for student in ("repaired", "declined", "cleared", "old"):
        course.submit(student, course.work(DRAFT), timestamp=None)
    (course.send("both", 0) / "data.csv").write_text("1,2")
    course.collect()
    course.upload(attempt(3, RIGHT, *students[:4]) | attempt(1, RIGHT, "old"), expect=1)
    assert course.graded() == {"both": 10, "old": 2}
    assert "--force" in course.grades()["repaired"]["cause"]

    course.upload(attempt(3, RIGHT, "repaired"), "--force")
    course.autograder("grade", "--trust-timestamps", "--student=declined")
    shutil.rmtree(course.folder("submitted", "cleared"))
    course.upload(attempt(3, RIGHT, "declined", "cleared"), expect=1)
    assert course.graded() == {"repaired": 10, "declined": 2, "cleared": 10, "both": 10, "old": 2}
