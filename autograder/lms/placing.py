"""Putting what was handed in into `submitted/`, without losing what is there."""

import secrets
import tempfile
from datetime import UTC
from pathlib import Path
from typing import Literal
from zipfile import ZipFile

from autograder.common.errors import UserError
from autograder.common.lineends import digests_of
from autograder.course.arrivals import read_stamp
from autograder.course.assignment import Assignment
from autograder.course.deadlines import to_utc
from autograder.course.folders import RECEIPTS, SECRET, TIMESTAMP
from autograder.course.intake import Intake
from autograder.course.origins import ImportOrigin, digest_of_work, is_as_imported, load_origins
from autograder.lms.downloads import HandIn
from autograder.lms.uploads import answered, gather

Placement = Literal["new", "unchanged", "replaced", "given a time"]


class Placer:
    """Needs the course's lock. `origins` must be saved afterwards."""

    def __init__(self, assignment: Assignment, archive: ZipFile, lms: str, force: bool) -> None:
        self._course, self._assignment = assignment.course, assignment
        self._archive, self._lms, self._force = archive, lms, force
        self.origins = load_origins(self._course, assignment.id)
        self.replaced = self._course.replaced_work / assignment.id
        self.notes: list[str] = []

    def place(self, student: str, hand_in: HandIn) -> Placement:
        """Raises `UserError`, with the folder as it was, where it cannot."""
        folder = self._course.path("submitted", self._assignment.id, student)
        zone = self._course.settings.timezone or UTC
        stamp = f"{to_utc(hand_in.time, zone):%Y-%m-%d %H:%M:%S.%f} UTC" if hand_in.time else ""
        self._course.imports.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=self._course.imports) as scratch:
            work = gather(self._assignment, self._archive, hand_in, Path(scratch))
            staged = work.folder
            new = ImportOrigin(
                lms=self._lms,
                key=hand_in.key,
                order=hand_in.order,
                digest=digest_of_work(staged),
                timestamp=stamp,
                late=hand_in.late,
                clues=hand_in.clues,
                group=hand_in.group,
                group_key=hand_in.group_key,
                draft=hand_in.draft,
                reply_to=hand_in.reply_to,
                clock_time=hand_in.time if hand_in.time and not hand_in.time.tzinfo else None,
            )
            intake = Intake(self._course, self._assignment.id, student)
            (staged / TIMESTAMP).write_text(stamp, "utf-8")
            (staged / SECRET).write_text(secrets.token_hex(32), "utf-8")
            old = self.origins.get(student)
            try:
                placement = self._compare(intake, folder, old, new)
            except UserError:
                is_old = old and _same_sender(old, new) and (_same_attempt(old, new) or _is_older(new, old))
                if not is_old and _contents(staged) - _contents(folder):
                    intake.keep_refused(staged, new)
                raise
            if placement == "replaced":
                work.notes += self._note_lost_answers(folder, staged)
                intake.set_aside(settles_doubt=self._force)
            if placement in ("new", "replaced"):
                folder.parent.mkdir(parents=True, exist_ok=True)
                staged.rename(folder)
            elif placement == "given a time":
                (folder / TIMESTAMP).write_text(stamp, "utf-8")
        self.origins[student] = new
        self.notes += [f"{student}: {note}" for note in work.notes]
        return placement

    def _note_lost_answers(self, old: Path, new: Path) -> list[str]:
        lost = answered(self._assignment, old) - answered(self._assignment, new)
        names = ", ".join(f"{name}.ipynb" for name in sorted(lost))
        return [f"the work that was replaced has answers in {names}, and this has none."] if lost else []

    def _compare(
        self, intake: Intake, folder: Path, old: ImportOrigin | None, new: ImportOrigin
    ) -> Placement:
        """It also fills in `new` with what only `old` knows."""
        is_again = False
        if old and _same_sender(old, new):
            is_again = _same_attempt(old, new)
            new.earlier_timestamp = old.timestamp if old.timestamp and not is_again else old.earlier_timestamp
        if not folder.exists():
            return "new"
        digest, stamp = digest_of_work(folder), read_stamp(folder)
        is_imported = old is not None and intake.is_imported(folder, old)
        if old and is_again and is_imported:
            # A repair or a time that was entered by hand stays.
            new.order = max(old.order, new.order)
            if not new.timestamp:
                new.timestamp, new.clock_time = old.timestamp, old.clock_time
            if not (new.clues.emails or new.clues.logins) and old.clues.emails + old.clues.logins:
                # Only the first import had the worksheet.
                new.clues, new.draft = old.clues, old.draft
            if new.timestamp in (old.timestamp, stamp):
                return "unchanged"
            if stamp == old.timestamp:
                if _has_an_earlier_time(new, old) and not self._force:
                    raise UserError(
                        f"has a later time, {stamp}, which was kept. Use --force to move it back."
                    )
                return "given a time"
        elif not old and digest == new.digest and new.timestamp in ("", stamp):
            return "unchanged"
        if self._force:
            return "replaced"
        if not old or not _same_sender(old, new) or not is_imported:
            cause = "holds work that was collected, placed by hand or imported from elsewhere"
        elif not is_as_imported(folder, old) or stamp != old.timestamp:
            cause = "has changed since it was imported"
        elif old.group == new.group and _is_older(new, old):
            cause = "holds a newer attempt"
        else:
            return "replaced"
        raise UserError(f"{folder} {cause}, and was kept. Use --force to replace it.")


def _contents(folder: Path) -> set[bytes]:
    """Whatever the files are called, since an LMS renames them."""
    files = (path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())
    return {digests_of(path).portable for path in files if path.name not in RECEIPTS}


def _same_sender(old: ImportOrigin, new: ImportOrigin) -> bool:
    """The keys differ where a group's members or an anonymous sender have become known."""
    if old.lms != new.lms:
        return False
    return bool(old.group or new.group) or old.key == new.key or old.digest == new.digest


def _same_attempt(old: ImportOrigin, new: ImportOrigin) -> bool:
    """Moodle's order is the date in the zip file, which can change from one download to the next."""
    return old.digest == new.digest and (old.order == new.order or new.lms == "Moodle")


def _is_older(one: ImportOrigin, other: ImportOrigin) -> bool:
    return one.order < other.order or _has_an_earlier_time(one, other)


def _has_an_earlier_time(one: ImportOrigin, other: ImportOrigin) -> bool:
    """The course's zone may have been corrected between the two imports."""
    if one.clock_time and other.clock_time:
        return one.clock_time < other.clock_time
    return bool(one.timestamp) and one.timestamp < other.timestamp
