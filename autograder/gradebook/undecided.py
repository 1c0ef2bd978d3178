"""Members of a group for whom it is not known whose work counts. Each sharing of work writes the list anew."""

from pathlib import Path

from autograder.course.assignment import Assignment
from autograder.course.origins import read_record, write_record


def load_undecided(assignment: Assignment) -> dict[str, str]:
    """By student, the reason."""
    return read_record(_path(assignment), dict[str, str], "Delete it.") or {}


def save_undecided(assignment: Assignment, reasons: dict[str, str]) -> None:
    if reasons != load_undecided(assignment):
        write_record(_path(assignment), reasons)


def _path(assignment: Assignment) -> Path:
    return assignment.course.imports / "undecided" / f"{assignment.id}.json"
