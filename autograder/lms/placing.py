"""Putting an attempt in `submitted/`, without losing what is there."""

import hashlib
import itertools
import os
import secrets
import tempfile
from datetime import UTC
from pathlib import Path
from typing import Literal
from zipfile import ZipFile

from autograder.common.errors import UserError
from autograder.course.assignment import Assignment
from autograder.course.deadlines import to_utc
from autograder.course.origins import Origin, imports_folder, load_origins
from autograder.lms.archive import extract, open_archive
from autograder.lms.downloads import Attempt
from autograder.sandbox.limits import MB
from autograder.submission.files import RECEIPTS

Outcome = Literal["new", "unchanged", "replaced", "given a time"]

TIMESTAMP, SECRET = RECEIPTS


class Placer:
    """Needs the course's lock. `origins` must be saved afterwards."""

    def __init__(self, assignment: Assignment, archive: ZipFile, lms: str, force: bool) -> None:
        self._course, self._assignment = assignment.course, assignment.id
        self._archive, self._lms, self._force = archive, lms, force
        self.origins = load_origins(self._course, assignment.id)
        self.replaced = imports_folder(self._course) / "replaced" / assignment.id
        self._owners = {(origin.lms, origin.key): student for student, origin in self.origins.items()}

    def place(self, student: str, attempt: Attempt) -> Outcome:
        """Raises `UserError`, having changed nothing, where it cannot."""
        if (earlier := self._owners.get((self._lms, attempt.key), student)) != student:
            if (old := self._folder(earlier)).exists():
                raise UserError(f"was imported before as {earlier}. Remove {old} to import it as {student}.")
            self.origins.pop(earlier, None)
        folder, zone = self._folder(student), self._course.settings.timezone or UTC
        stamp = f"{to_utc(attempt.time, zone):%Y-%m-%d %H:%M:%S.%f} UTC" if attempt.time else ""
        imports_folder(self._course).mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=imports_folder(self._course)) as scratch:
            staged = self._unpack(attempt, Path(scratch))
            new = Origin(self._lms, attempt.key, attempt.order, _digest(staged), stamp, attempt.late)
            outcome = self._compare(folder, self.origins.get(student), new)
            if outcome in ("new", "replaced"):
                (staged / TIMESTAMP).write_text(stamp)
                (staged / SECRET).write_text(secrets.token_hex(32))
                if outcome == "replaced":
                    self._set_aside(student)
                folder.parent.mkdir(parents=True, exist_ok=True)
                staged.rename(folder)
            elif outcome == "given a time":
                (folder / TIMESTAMP).write_text(stamp)
        self.origins[student] = new
        return outcome

    def _compare(self, folder: Path, old: Origin | None, new: Origin) -> Outcome:
        if not folder.exists():
            return "new"
        digest, stamp = _digest(folder), read_stamp(folder)
        same_source = old is not None and (old.lms, old.key) == (new.lms, new.key)
        if (
            old
            and same_source
            and old.digest == new.digest
            and (old.order == new.order or new.lms == "Moodle")
        ):
            # The same attempt again. A repair or a time that was entered by hand stays.
            new.timestamp, new.order = new.timestamp or old.timestamp, max(old.order, new.order)
            if new.timestamp in (old.timestamp, stamp):
                return "unchanged"
            if stamp == old.timestamp:
                return "given a time"
        elif not old and digest == new.digest and new.timestamp in ("", stamp):
            return "unchanged"
        if self._force:
            return "replaced"
        if not old or not same_source:
            cause = "holds work that was collected, or imported from elsewhere"
        elif (digest, stamp) != (old.digest, old.timestamp):
            cause = "has changed since it was imported"
        elif new.order < old.order or "" < new.timestamp < old.timestamp:
            cause = "holds a newer attempt"
        else:
            return "replaced"
        raise UserError(f"{folder} {cause}, and was kept. Use --force to replace it.")

    def _unpack(self, attempt: Attempt, scratch: Path) -> Path:
        staged, room = scratch / "work", self._course.limits.disk_mb * MB
        staged.mkdir()
        extract(self._archive, attempt.files, staged, room)
        zipped = [name for name in attempt.files if name.lower().endswith(".zip")]
        if len(zipped) == 1 and not any(name.lower().endswith(".ipynb") for name in attempt.files):
            inner = (staged / zipped[0]).rename(scratch / Path(zipped[0]).name)
            with open_archive(inner) as (archive, files):
                extract(archive, files, staged, room)
        # A student's own timestamp.txt must not set their time.
        for receipt in (staged / name for name in RECEIPTS if (staged / name).exists()):
            receipt.rename(scratch / receipt.name)
        return staged

    def _set_aside(self, student: str) -> None:
        (self.replaced / student).mkdir(parents=True, exist_ok=True)
        places = (self.replaced / student / str(number) for number in itertools.count(1))
        self._folder(student).rename(next(place for place in places if not place.exists()))

    def _folder(self, student: str) -> Path:
        return self._course.path("submitted", self._assignment, student)


def read_stamp(folder: Path) -> str:
    path = folder / TIMESTAMP
    return path.read_text(errors="replace").strip() if path.is_file() else ""


def _digest(folder: Path) -> str:
    digest = hashlib.sha256()
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder).as_posix()
        if name not in RECEIPTS and path.is_file() and not path.is_symlink():
            with path.open("rb") as file:
                digest.update(os.fsencode(name) + hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()
