"""Keeps `nbgrader release_feedback` going where some work was put in `submitted/` by hand."""

from collections.abc import Callable
from fnmatch import fnmatchcase
from typing import Any

from nbgrader.exchange.default import ExchangeReleaseFeedback

from autograder.course.doors.patches import patch
from autograder.course.folders import RECEIPTS, Folders


def pass_over_work_from_elsewhere() -> None:
    patch(ExchangeReleaseFeedback, "copy_files", _copy_files)


def _copy_files(exchange: Any, copy_files: Callable[[], None]) -> None:
    """nbgrader would stop at the first such page, and the rest of the class would get none."""
    directory = exchange.coursedir
    folders, excluded = Folders(directory), directory.student_id_exclude
    passed_over = []
    for student in folders.with_folder("feedback", directory.assignment_id):
        folder = folders.path("feedback", directory.assignment_id, student)
        is_wanted = fnmatchcase(student, directory.student_id or "*")
        if is_wanted and not all((folder / name).exists() for name in RECEIPTS):
            exchange.log.warning(
                "%s's work did not come through the exchange. Send them %s.", student, folder
            )
            passed_over.append(student)
    directory.student_id_exclude = ",".join([excluded, *passed_over])
    try:
        copy_files()
    finally:
        directory.student_id_exclude = excluded
