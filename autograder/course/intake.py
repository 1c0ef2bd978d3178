"""What has come in from each student. One rule holds for every door.

Work is taken in once, and what it replaces is kept. Where it is not known which of two came last, a person decides.
"""

import itertools
import shutil
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path

import msgspec
import sqlalchemy as sql
from nbgrader import api

from autograder.course.arrivals import SentFolder, last_changed, read_stamp, stated_time
from autograder.course.folders import RECEIPTS, SECRET, Folders
from autograder.course.groups import Copy, CopyChange, load_listed, origins_of_work, save_change
from autograder.course.origins import (
    ImportOrigin,
    digest_of_work,
    is_as_imported,
    load_former_ids,
    load_origins,
    read_record,
    write_record,
)


class ReceivedWork(msgspec.Struct, omit_defaults=True):
    """Its times hold only for a folder whose timestamp.txt still says `stamp`."""

    stamp: str = ""
    # In the exchange. It checks lateness, as a student cannot set it.
    last_changed: datetime | None = None
    # Staff have chosen to go by the timestamp.
    is_waived: bool = False
    # As in `SentFolder`. They give the order, as `written` outlasts a careful copy of the exchange.
    claimed: datetime | None = None
    written: datetime | None = None
    digest: str = ""


class KeptWork(ReceivedWork):
    """A student's own work that does not count for them. `place` is below the folder of imports."""

    place: str = ""
    may_be_later: bool = False
    origin: ImportOrigin | None = None


class _Record(ReceivedWork):
    """The work that was last collected, and all else that is known to have come in."""

    seen: list[str] = []
    kept: list[KeptWork] = []
    # Imported work whose time staff have accepted, by `ImportOrigin.work_and_time`.
    trusted: list[str] = []


class Intake:
    """One student's work for one assignment. Changing it needs the course's lock."""

    def __init__(self, course: Folders, assignment: str, student: str) -> None:
        self._course, self._assignment, self._student = course, assignment, student
        self._folder = course.path("submitted", assignment, student)
        self._path = arrival_path(course, assignment, student)
        cure = "Restore it, or delete it to go by the student's timestamp.txt."
        self._record = read_record(self._path, _Record, cure) or _Record()

    def own_work(self) -> Path | None:
        copy = load_listed(self._course, self._assignment).copies.get(self._student)
        return own_work(self._course, self._folder, copy)

    def kept(self) -> list[KeptWork]:
        """Oldest first, and without what staff have removed."""
        found = [work for work in self._record.kept if (self._course.imports / work.place).is_dir()]
        return sorted(found, key=lambda work: self._time_in(work.stamp) or _written(work))

    def doubt(self) -> str:
        """Empty if it is known which of their submissions counts."""
        rivals = [work for work in self.kept() if work.may_be_later]
        if rivals and (own := self.own_work()):
            digest = digest_of_work(own, False)
            rivals = [work for work in rivals if work.digest != digest]
        if not rivals:
            return ""
        # Moving an upload would leave the LMS's LATE flag behind.
        move = f"move it to {self._folder} in place of what is there"
        cure = "import it again with --force" if rivals[-1].origin else move
        return (
            f"It is not known which of {self._student}'s submissions came last. Another is kept in "
            f"{self._course.imports / rivals[-1].place}, with the timestamp '{rivals[-1].stamp}'. "
            f"If that one counts, {cure}. Otherwise run "
            f"`autograder grade {self._assignment} --trust-timestamps --student {self._student}`."
        )

    def has_taken(self, sent: SentFolder) -> bool:
        """Earlier releases noted only the last timestamp, and nbgrader notes nothing."""
        if sent.key in self._record.seen:
            return True
        own = self.own_work()
        stamps = [work.stamp for work in (self._record, *self._record.kept) if not work.claimed]
        return sent.claimed in map(self._time_in, [*stamps, read_stamp(own) if own else ""])

    def recognise(self, sent: SentFolder, folder: Path) -> None:
        """Notes `sent` as the last that was collected, if there is no such note and the course has that work.

        Either receipt will do, since staff may have corrected the time. An import may have set the work aside.
        """
        record, own = self._record, self.own_work()
        if record.claimed or record.last_changed or not own:
            return
        receipts = {name: text for name in RECEIPTS if (text := read_stamp(folder, name))}
        places = [own, *(self._course.replaced_work / self._assignment / self._student).glob("*/")]
        if any(read_stamp(place, name) == text for place in places for name, text in receipts.items()):
            record.stamp, record.claimed, record.written = read_stamp(folder), sent.claimed, sent.written
            record.seen.append(sent.key)
            write_record(self._path, record)

    def is_new(self, sent: SentFolder) -> bool:
        """Deleting a student's folder is the way to collect their work afresh."""
        return not self.own_work() or not self.has_taken(sent)

    def take(self, sent: SentFolder, copy: Path, changed: datetime) -> bool:
        """Moves `copy` into the course. Returns whether it is now the student's work.

        It counts as seen only at the end, so after an interruption it is taken again.
        """
        record, own = self._record, self.own_work()
        new = ReceivedWork(
            read_stamp(copy), changed, False, sent.claimed, sent.written, digest_of_work(copy, False)
        )
        if own:
            old = self._describe(own)
            is_later, is_known = self._compare(sent, old, own)
            in_doubt = not is_known and new.digest != old.digest
            if not is_later:
                self._keep(KeptWork(**msgspec.structs.asdict(new), may_be_later=in_doubt), copy)
                record.seen.append(sent.key)
                write_record(self._path, record)
                return False
            old.may_be_later = in_doubt
            self._keep(old, own)
        if self._folder.exists():
            # A partner's copy, which may have been repaired.
            self._folder.rename(self.free_place())
        if self._student in load_listed(self._course, self._assignment).copies:
            save_change(self._course, self._assignment, CopyChange(self._student, None))
        for work in record.kept:
            work.may_be_later &= _written(work) > sent.written
        new.is_waived = record.is_waived and (record.stamp, record.last_changed) == (new.stamp, changed)
        seen = [*record.seen, sent.key] if own else [sent.key]
        self._record = msgspec.structs.replace(record, seen=seen, **msgspec.structs.asdict(new))
        # The folder comes last: if it is missing, the work is collected again.
        write_record(self._path, self._record)
        self._folder.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(copy, self._folder)
        return True

    def keep_refused(self, upload: Path, origin: ImportOrigin) -> None:
        """An upload that may not replace the student's work holds their score, unless it is known to be older."""
        sent, present = self._time_in(origin.timestamp), self._time_in(read_stamp(self._folder))
        if sent and present and sent < present:
            return
        if not any(work.origin and work.origin.digest == origin.digest for work in self._record.kept):
            work = KeptWork(origin.timestamp, may_be_later=True, origin=origin)
            work.written, work.digest = last_changed(upload), digest_of_work(upload, False)
            self._keep(work, upload)

    def give_up_work_after(self, due: datetime) -> None:
        """So that work that was on time is collected again in its place. Staff may have given it an earlier time."""
        own, claimed = self.own_work(), self._record.claimed or self._time_in(self._record.stamp)
        if not (own and claimed and self.is_collected(own)):
            return
        if min(claimed, self._time_in(read_stamp(own)) or claimed) > due:
            own.rename(self.free_place())

    def set_aside(self, settles_doubt: bool = False) -> None:
        """Clears the student's folder for other work."""
        for work in self._record.kept:
            work.may_be_later &= not settles_doubt
        if self.own_work() == self._folder:
            self._keep(self._describe(self._folder), self._folder)
        elif self._folder.exists():
            self._folder.rename(self.free_place())

    def free_place(self) -> Path:
        """Never one that is on record, even if staff have emptied it."""
        top = self._course.replaced_work / self._assignment / self._student
        top.mkdir(parents=True, exist_ok=True)
        used = {self._course.imports / work.place for work in self._record.kept}
        places = (top / str(number) for number in itertools.count(1))
        return next(place for place in places if place not in used and not place.exists())

    def is_collected(self, folder: Path) -> bool:
        """Also if staff have since repaired it, or corrected its time."""
        record = self._record
        if not (record.claimed or record.last_changed):
            return False
        has_its_stamp = bool(record.stamp) and record.stamp == read_stamp(folder)
        return has_its_stamp or record.digest == digest_of_work(folder, False)

    def is_imported(self, folder: Path, origin: ImportOrigin) -> bool:
        """Also if staff have since repaired it. Every import writes a secret."""
        is_repaired = (folder / SECRET).exists() and not self.is_collected(folder)
        return is_repaired or is_as_imported(folder, origin)

    def arrival_of(self, folder: Path) -> datetime | None:
        stamp = read_stamp(folder)
        for work in (self._record, *self._record.kept):
            if work.last_changed and work.stamp == stamp and (stamp or work is self._record):
                return None if work.is_waived else work.last_changed
        return None

    def trusts(self, origin: ImportOrigin) -> bool:
        return origin.work_and_time in self._record.trusted

    def trust(self, origin: ImportOrigin | None) -> None:
        record = self._record
        record.is_waived = True
        for work in record.kept:
            work.is_waived, work.may_be_later = True, False
        if origin and origin.timestamp and not self.trusts(origin):
            record.trusted.append(origin.work_and_time)
        if record.trusted or self._path.exists():
            write_record(self._path, record)

    def _time_in(self, stamp: str) -> datetime | None:
        return stated_time(self._course, stamp)

    def _describe(self, own: Path) -> KeptWork:
        """What staff have placed or edited was sent at some time before its files last changed."""
        record, origin = self._record, load_origins(self._course, self._assignment).get(self._student)
        work = KeptWork(read_stamp(own), written=last_changed(own), digest=digest_of_work(own, False))
        if origin and self.is_imported(own, origin):
            work.origin, work.written = origin, self._time_in(work.stamp) or work.written
        elif not record.last_changed:
            # nbgrader alone collected it, or staff gave it a time. A clone of the course resets its files' times.
            work.written = self._time_in(work.stamp) or work.written
        elif self.is_collected(own):
            work.claimed = record.claimed
            if work.stamp == record.stamp:
                work.last_changed, work.is_waived = record.last_changed, record.is_waived
            if record.digest in ("", work.digest):
                work.written = _written(record)
        return work

    def _compare(self, sent: SentFolder, old: KeptWork, own: Path) -> tuple[bool, bool]:
        """Whether `sent` is the later by the timestamps, and whether the other facts agree."""
        for work in (self._record, *(work for work in self._record.kept if work.may_be_later)):
            claimed = work.claimed or self._time_in(work.stamp)
            if claimed and claimed > sent.claimed and _written(work) >= sent.written:
                return False, True
        stated = self._time_in(old.stamp) or old.claimed
        if sent.claimed >= (stated or _written(old)):
            return True, sent.written >= _written(old)
        # Where nothing was noted, the timestamps have already been taken at their word.
        was_unnoted = not (self._record.last_changed or old.origin)
        agrees = was_unnoted or (sent.written <= _written(old) and not self.is_collected(own))
        return False, bool(stated) and agrees

    def _keep(self, work: KeptWork, folder: Path) -> None:
        place = folder if folder.is_relative_to(self._course.replaced_work) else self.free_place()
        work.place = place.relative_to(self._course.imports).as_posix()
        # The record comes first: an entry without its folder is ignored, but the reverse would lose a doubt.
        self._record.kept.append(work)
        write_record(self._path, self._record)
        if place != folder:
            shutil.move(folder, place)


def own_work(course: Folders, folder: Path, copy: Copy | None) -> Path | None:
    """Staff may have repaired a partner's copy in `folder`. Work that was put in its place has another time."""
    if folder.exists() and not (copy and read_stamp(folder) == copy.timestamp):
        return folder
    if copy and copy.own_work and (course.imports / copy.own_work).is_dir():
        return course.imports / copy.own_work
    return None


def present_id(course: Folders, assignment: str, login: str, sent: SentFolder) -> str:
    """The exchange still has work under the ids that students had before. One may be another student's by now."""
    successor = load_former_ids(course).get("", {}).get(login)
    if successor is None or Intake(course, assignment, successor).has_taken(sent):
        return successor or login
    with sql.create_engine(course.db_url, poolclass=sql.NullPool).connect() as gradebook:
        is_in_use = gradebook.scalar(sql.select(api.Student.id).filter_by(id=login))
    return login if is_in_use else successor


def arrival_of(course: Folders, assignment: str, sender: str, folder: Path) -> datetime | None:
    """For the sender's work, or a copy of it, in `folder`. None if staff have settled its time, or placed it."""
    return Intake(course, assignment, sender).arrival_of(folder)


def trust_timestamps(course: Folders, assignment: str, students: Iterable[str]) -> None:
    """For their own work and any partner's that they have. Work that comes in later is checked again."""
    copies, origins = load_listed(course, assignment).copies, origins_of_work(course, assignment)
    for student in students:
        sender = copies[student].source if student in copies else student
        for each in {student, sender}:
            Intake(course, assignment, each).trust(origins.get(student))


def arrival_path(course: Folders, assignment: str, student: str) -> Path:
    return course.imports / "arrivals" / assignment / f"{student}.json"


def _written(work: ReceivedWork) -> datetime:
    """Earlier releases noted only `last_changed`."""
    return work.written or work.last_changed or datetime.min
