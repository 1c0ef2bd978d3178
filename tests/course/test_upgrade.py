"""What release 0.1.0 stored: the warm-up, graded and partly marked for five simulated students, and a review log.

Both files were written by that release and must never be made again with a later one. `grades.json` is its export.
"""

import contextlib
import json
import shutil
import sqlite3
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from support import Sample

from autograder.practice.reviewlog import ReviewLog
from autograder.practice.sessions import CardSession

HERE = Path(__file__).parent
# Whatever a person entered, and the scores as formgrader shows them.
ENTERED = (
    "SELECT id, first_name, last_name, email, lms_user_id FROM student",
    "SELECT name, duedate FROM assignment",
    "SELECT student_id, timestamp, extension FROM submitted_assignment",
    "SELECT id, late_submission_penalty FROM submitted_notebook",
    "SELECT id, auto_score, manual_score, extra_credit, needs_manual_grade FROM grade",
    "SELECT id, manual_comment FROM comment",
)


@pytest.fixture
def course(tmp_path):
    shutil.unpack_archive(HERE / "stored_by_0.1.0.zip", tmp_path)
    return Sample(tmp_path, "warmup", "assignments")


def gradebook_rows(course):
    with contextlib.closing(sqlite3.connect(course.root / "gradebook.db")) as database:
        return [set(database.execute(query)) for query in ENTERED]


def test_the_course_and_gradebook_open_whole_and_regrade_to_the_same_scores(course):
    then = {row["student"]: row for row in json.loads((course.root / "grades.json").read_text())}
    assert [row["status"] for row in then.values()] == [*["graded"] * 2, *["needs_marking"] * 2, "unreadable"]
    rows = gradebook_rows(course)
    assert course.grades() == then

    # Students who fetched the old release have the same notebook as those who fetch it now.
    assert "up to date" in course.autograder("build")
    said = course.autograder("grade", expect=1)
    assert "5 run" in said and "moved" not in said and "cy needs attention" in said
    assert course.grades() == then
    assert gradebook_rows(course) == rows
    course.autograder("feedback")
    assert "Say why." in course.page("ann")


def test_the_review_log_gives_the_same_schedule(course):
    """The dates are those that release 0.1.0 worked out from it."""
    log = ReviewLog(Path(shutil.copy(HERE / "reviews_by_0.1.0.jsonl", course.root)))
    now = datetime(2027, 1, 5, tzinfo=UTC)
    session = CardSession([course.root / "source/warmup/cards.yaml"], log, lambda: now)
    assert (log.damaged_lines, str(session.exam)) == (0, "2027-01-20")
    # One behind a missed question, one overdue and one new.
    assert session.queue() == ["warmup/pseudo_count", "warmup/plain_rate", "warmup/restart"]
    assert session.schedule.due("warmup/tick", now) == datetime(2027, 1, 12, 7, 0, 3, 625000, UTC)
    assert session.schedule.due("warmup/plain_rate", now) == datetime(2027, 1, 2, 9, 27, 7, 250000, UTC)
    assert session.schedule.interval("warmup/plain_rate", 3, now) == timedelta(days=2)
