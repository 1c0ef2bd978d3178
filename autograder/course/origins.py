"""Where imported work came from, and the ids that students had before.

Both are kept beside the students' folders, where no student can write.
"""

import hashlib
import os
import unicodedata
from datetime import datetime
from pathlib import Path
from typing import TypeVar
from urllib.parse import quote

import msgspec

from autograder.common.errors import UserError
from autograder.common.filenames import FOLDER_NOTES, same_everywhere
from autograder.common.lineends import digests_of
from autograder.course.folders import RECEIPTS, Folders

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
    # That of the attempt which this one replaced.
    earlier_timestamp: str = ""
    # A time that came with no zone, as it came. `timestamp` is what the course's zone then made of it.
    clock_time: datetime | None = None

    @property
    def work_and_time(self) -> str:
        return f"{self.digest} {self.timestamp}"


def load_origins(course: Folders, assignment: str) -> dict[str, ImportOrigin]:
    """By student."""
    return read_record(course.imports / f"{assignment}.json", dict[str, ImportOrigin]) or {}


def save_origins(course: Folders, assignment: str, origins: dict[str, ImportOrigin]) -> None:
    if origins != load_origins(course, assignment):
        write_record(course.imports / f"{assignment}.json", origins)


def load_former_ids(course: Folders) -> dict[str, dict[str, str]]:
    """From old id to new, by assignment. Those under "" hold for the whole course."""
    return read_record(course.imports / _FORMER_IDS, dict[str, dict[str, str]]) or {}


def save_former_ids(course: Folders, former: dict[str, dict[str, str]]) -> None:
    write_record(course.imports / _FORMER_IDS, former)


def folded_id(student: str) -> str:
    """The same for all spellings of one id."""
    return unicodedata.normalize("NFKC", student).casefold().strip()


def tries_path(course: Folders, assignment: str, student: str) -> Path:
    return course.try_records / assignment / f"{quote(folded_id(student), safe='@')}.json"


def is_as_imported(folder: Path, origin: ImportOrigin) -> bool:
    """Also after git has changed its line ends, or a file manager or Jupyter has looked at it."""
    return any(origin.digest == digest_of_work(folder, exact) for exact in (True, False))


def digest_of_work(folder: Path, exact: bool = True) -> str:
    digest = hashlib.sha256()
    for path in sorted(folder.rglob("*"), key=same_everywhere):
        name = path.relative_to(folder).as_posix()
        was_only_opened = path.name in FOLDER_NOTES or path.parent.name in (
            ".ipynb_checkpoints",
            "__pycache__",
        )
        counts = name not in RECEIPTS and (exact or not was_only_opened)
        if counts and path.is_file() and not path.is_symlink():
            content = digests_of(path)
            digest.update(os.fsencode(name) + (content.exact if exact else content.portable))
    return digest.hexdigest()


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
