"""Where imported work came from, and the ids that students had before.

Both are kept beside the students' folders, where no student can write.
"""

import itertools
from pathlib import Path
from typing import TypeVar

import msgspec

from autograder.common.errors import UserError
from autograder.course.course import Course

T = TypeVar("T")

_FORMER_IDS = ".former-ids.json"


class Clues(msgspec.Struct, frozen=True, omit_defaults=True):
    """What an LMS says of a person, besides its own id for them."""

    name: str = ""
    emails: tuple[str, ...] = ()
    logins: tuple[str, ...] = ()
    anonymous: bool = False


class ImportOrigin(msgspec.Struct, omit_defaults=True):
    """`key` is the LMS's id for the student, if that is known. `order` grows with each attempt."""

    lms: str
    key: str
    order: int
    digest: str
    timestamp: str
    # The LMS's own flag, where it has one.
    late: bool | None
    clues: Clues = Clues()
    # For a group's work: its name, and the number that the download gave it.
    group: str = ""
    group_key: str = ""
    draft: bool = False
    # What feedback must be named after: Canvas's `upload_file`, or the start of a name from Brightspace.
    reply_to: str = ""


def load_origins(course: Course, assignment: str) -> dict[str, ImportOrigin]:
    """By student."""
    return read_record(course.imports / f"{assignment}.json", dict[str, ImportOrigin]) or {}


def save_origins(course: Course, assignment: str, origins: dict[str, ImportOrigin]) -> None:
    if origins != load_origins(course, assignment):
        write_record(course.imports / f"{assignment}.json", origins)


def load_former_ids(course: Course) -> dict[str, dict[str, str]]:
    """From old id to new, by assignment. Those under "" hold for the whole course."""
    return read_record(course.imports / _FORMER_IDS, dict[str, dict[str, str]]) or {}


def save_former_ids(course: Course, former: dict[str, dict[str, str]]) -> None:
    write_record(course.imports / _FORMER_IDS, former)


def set_aside(course: Course, assignment: str, student: str) -> Path:
    """Move a student's folder out of the way of newer work, and return where it is kept."""
    kept = course.replaced_work / assignment / student
    kept.mkdir(parents=True, exist_ok=True)
    places = (kept / str(number) for number in itertools.count(1))
    return course.path("submitted", assignment, student).rename(next(p for p in places if not p.exists()))


def read_record(
    path: Path, shape: type[T], cure: str = "Delete it, and import the download again."
) -> T | None:
    try:
        return msgspec.json.decode(path.read_bytes(), type=shape)
    except FileNotFoundError:
        return None
    except msgspec.DecodeError as error:
        raise UserError(f"{path}: {error}. {cure}") from None


def write_record(path: Path, record: object) -> None:
    """Whole, or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".draft")
    draft.write_bytes(msgspec.json.format(msgspec.json.encode(record, order="sorted")))
    draft.replace(path)
