"""Bringing answered submissions into the course, as `collect --update`, `grade` and `feedback` would."""

import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

from autograder.course.arrivals import note_arrival, read_stamp
from autograder.course.assignment import Assignment
from autograder.course.origins import set_aside
from autograder.gradebook.ledger import record
from autograder.gradebook.standing import settle
from autograder.grading.fingerprints import is_up_to_date
from autograder.grading.result import Result
from autograder.reports.feedback import replace_pages
from autograder.submission.files import scan
from autograder.submission.timestamp import gradebook_time
from autograder.tries.job import Job


def file_work(assignment: Assignment, job: Job, drafts: Path, keep_work_on_time: bool) -> Result | None:
    """Returns the result if it is now the student's. Needs the course's lock, and can be repeated."""
    course = assignment.course
    submitted, graded, feedback = (
        course.path(step, assignment.id, job.student) for step in ("submitted", "autograded", "feedback")
    )
    with tempfile.TemporaryDirectory(dir=drafts) as scratch:
        # Each folder is copied beside the course first, so that it appears whole or not at all.
        may_replace = not (job.is_late and keep_work_on_time)
        if not submitted.exists() or (may_replace and _is_newer(job.submitted, submitted)):
            draft = shutil.copytree(job.submitted, Path(scratch, "submitted"))
            if submitted.exists():
                set_aside(course, assignment.id, job.student)
            note_arrival(course, assignment.id, job.student, read_stamp(job.submitted), job.arrived)
            _move(draft, submitted)
        if job.pages and job.is_the_work_in(submitted) and not job.has_page_in_course(assignment):
            replace_pages(feedback, job.pages)
        if not job.result or not is_up_to_date(job.result, assignment, scan(assignment, job.student)):
            return None
        draft = shutil.copytree(job.graded, Path(scratch, "autograded"))
        if graded.exists():
            shutil.move(graded, Path(scratch, "outdated"))
        _move(draft, graded)
    return job.result


def enter(assignment: Assignment, results: Sequence[Result]) -> None:
    """Puts each student's last result in the gradebook."""
    latest = list({result.student: result for result in results}.values())
    if latest:
        record(assignment, latest)
        settle(assignment, latest)


def _is_newer(folder: Path, present: Path) -> bool:
    """By nbgrader's rule, so that a later `nbgrader collect --update` agrees."""
    new, old = gradebook_time(folder), gradebook_time(present)
    return new is not None and (old is None or new > old)


def _move(draft: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.move(draft, target)
