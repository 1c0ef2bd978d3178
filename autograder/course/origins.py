"""Where imported work came from. It is kept beside the students' folders, where no student can write."""

from pathlib import Path

import msgspec

from autograder.common.errors import UserError
from autograder.course.course import Course


class Origin(msgspec.Struct):
    """`key` is the LMS's id for the student, and `order` grows with each attempt."""

    lms: str
    key: str
    order: int
    digest: str
    timestamp: str
    # The LMS's own flag, where it has one.
    late: bool | None


def imports_folder(course: Course) -> Path:
    return course.root / str(course.directory.submitted_directory) / ".imports"


def load_origins(course: Course, assignment: str) -> dict[str, Origin]:
    """By student."""
    path = imports_folder(course) / f"{assignment}.json"
    try:
        return msgspec.json.decode(path.read_bytes(), type=dict[str, Origin])
    except FileNotFoundError:
        return {}
    except msgspec.DecodeError as error:
        raise UserError(f"{path}: {error}. Delete it, and import the download again.") from None


def save_origins(course: Course, assignment: str, origins: dict[str, Origin]) -> None:
    if origins != load_origins(course, assignment):
        draft = imports_folder(course) / f"{assignment}.draft"
        draft.write_bytes(msgspec.json.format(msgspec.json.encode(origins, order="sorted")))
        draft.replace(draft.with_suffix(".json"))
