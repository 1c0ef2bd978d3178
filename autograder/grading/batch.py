"""Grading a class: only what has changed, on all cores."""

from collections.abc import Sequence

from tqdm import tqdm

from autograder.course.assignment import Assignment
from autograder.grading.fingerprints import is_up_to_date
from autograder.grading.partners import copy_result, once_for_each_group
from autograder.grading.pool import GradingJob, grade_all
from autograder.grading.preload import start_server
from autograder.grading.result import Batch, Result, read_result
from autograder.grading.workers import default_jobs
from autograder.submission.copies import leave_out_copies
from autograder.submission.files import scan

# Its monitor is a thread, and workers are forked.
tqdm.monitor_interval = 0


def grade_batch(
    assignment: Assignment,
    students: Sequence[str],
    jobs: int | None = None,
    force: bool = False,
    confined: bool = True,
) -> Batch:
    """Writes `autograded/`, but not the gradebook. Needs the course's lock."""
    results: dict[str, Result] = {}
    to_grade: list[GradingJob] = []
    for student in students:
        submission = scan(assignment, student)
        folder = assignment.course.path("autograded", assignment.id, student)
        kept = None if force else read_result(folder)
        if kept and is_up_to_date(kept, assignment, submission):
            results[student] = kept
        else:
            to_grade.append((submission, folder))
    if to_grade:
        leave_out_copies(assignment, [submission for submission, _ in to_grade])
        to_run, partners = once_for_each_group(assignment, to_grade)
        with start_server(assignment, (submission for submission, _ in to_run), confined) as server:
            graded = grade_all(assignment, server, to_run, jobs or default_jobs())
            try:
                for result in tqdm(
                    graded, assignment.id, len(to_run), leave=False, disable=None, unit=" notebooks"
                ):
                    results[result.student] = result
                    for partner in partners[result.student]:
                        results[partner.student] = copy_result(assignment, result, partner)
            finally:
                # The workers must end before the server can.
                graded.close()
    return Batch(
        [results[student] for student in students], {submission.student for submission, _ in to_grade}
    )
