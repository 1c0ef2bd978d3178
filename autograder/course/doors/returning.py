"""Keeps `nbgrader release_feedback` going where some work did not come through the exchange."""

from collections.abc import Callable
from fnmatch import fnmatchcase
from typing import Any

from nbgrader.exchange.default import ExchangeReleaseFeedback

from autograder.course.doors.patches import patch
from autograder.course.folders import RECEIPTS, Folders
from autograder.course.groups import load_listed
from autograder.course.intake import Intake, own_work
from autograder.course.origins import load_origins


def pass_over_work_from_elsewhere() -> None:
    patch(ExchangeReleaseFeedback, "copy_files", _copy_files)


def _copy_files(exchange: Any, copy_files: Callable[[], None]) -> None:
    """nbgrader would stop at a page without receipts, and file one with made-up receipts where nobody looks."""
    directory = exchange.coursedir
    folders, excluded = Folders(directory), directory.student_id_exclude
    passed_over, made_up = [], _with_made_up_receipts(folders, directory.assignment_id)
    for student in folders.with_folder("feedback", directory.assignment_id):
        folder = folders.path("feedback", directory.assignment_id, student)
        is_wanted = fnmatchcase(student, directory.student_id or "*")
        if is_wanted and (student in made_up or not all((folder / name).exists() for name in RECEIPTS)):
            exchange.log.warning(
                "%s's work did not come through the exchange. Send them %s.", student, folder
            )
            passed_over.append(student)
    directory.student_id_exclude = ",".join([excluded, *passed_over])
    try:
        copy_files()
    finally:
        directory.student_id_exclude = excluded


def _with_made_up_receipts(folders: Folders, assignment: str) -> set[str]:
    """Those whose own work was imported, or who have only a partner's. An import may repeat collected work."""
    origins, copies = load_origins(folders, assignment), load_listed(folders, assignment).copies
    found = set()
    for student in {*origins, *copies}:
        own = own_work(folders, folders.path("submitted", assignment, student), copies.get(student))
        if not own or (student in origins and not Intake(folders, assignment, student).is_collected(own)):
            found.add(student)
    return found
