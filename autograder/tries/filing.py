"""Bringing answered submissions into the course, as `collect --update`, `grade` and `feedback` would."""

import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

from autograder.common.errors import UserError
from autograder.course.assignment import Assignment
from autograder.course.intake import Intake, present_id
from autograder.gradebook.ledger import record
from autograder.gradebook.standing import settle
from autograder.grading.fingerprints import is_up_to_date
from autograder.grading.result import Result
from autograder.reports.feedback import replace_pages
from autograder.submission.files import scan
from autograder.tries.job import Job


def file_work(assignment: Assignment, job: Job, drafts: Path, keep_work_on_time: bool) -> Result | None:
    """Returns the result if it is now the student's. Needs the course's lock, and can be repeated."""
    course = assignment.course
    if present_id(course, assignment.id, job.student, job.sent) != job.student:
        raise UserError("its sender's id has just changed.")
    submitted, graded, feedback = (
        course.path(step, assignment.id, job.student) for step in ("submitted", "autograded", "feedback")
    )
    with tempfile.TemporaryDirectory(dir=drafts) as scratch:
        # Each folder is copied beside the course first, so that it appears whole or not at all.
        intake = Intake(course, assignment.id, job.student)
        is_too_late = job.is_late and keep_work_on_time and submitted.exists()
        if intake.is_new(job.sent) and not is_too_late:
            intake.take(job.sent, shutil.copytree(job.submitted, Path(scratch, "submitted")), job.arrived)
        if job.pages and job.is_the_work_in(submitted) and not job.has_page_in_course(assignment):
            replace_pages(feedback, job.pages)
        if not job.result or not is_up_to_date(job.result, assignment, scan(assignment, job.student)):
            return None
        draft = shutil.copytree(job.graded, Path(scratch, "autograded"))
        if graded.exists():
            shutil.move(graded, Path(scratch, "outdated"))
        graded.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(draft, graded)
    return job.result


def enter(assignment: Assignment, results: Sequence[Result]) -> None:
    """Puts each student's last result in the gradebook."""
    latest = list({result.student: result for result in results}.values())
    if latest:
        record(assignment, latest)
        settle(assignment, latest)
