"""When collected work reached the exchange, by the exchange's own clock.

`timestamp.txt` is written on the student's machine, and they can edit it. The exchange's clock is no proof either,
since copying or restoring the exchange changes its times. So both are kept, and neither overrules the other.
"""

import contextlib
import os
import time
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from autograder.course.folders import TIMESTAMP, Folders
from autograder.course.groups import load_listed
from autograder.course.origins import read_record, write_record

_LONGEST_STAMP = 200


class ArrivalTime(msgspec.Struct):
    """Of the work last collected from a student. It holds only while their timestamp.txt still says `stamp`."""

    stamp: str
    last_changed: datetime
    # Staff have chosen to go by the timestamp.
    is_waived: bool = False


def read_stamp(folder: Path) -> str:
    path = folder / TIMESTAMP
    if path.is_symlink() or not path.is_file():
        return ""
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        return file.read(_LONGEST_STAMP).strip()


def last_changed(folder: Path) -> datetime:
    """In naive UTC, by the one time of a file that its owner cannot set. Call it after copying the folder."""
    times = []
    for top, folders, files in os.walk(folder):
        # The folder itself comes last, since removing a file changes it.
        for name in (*folders, *files, "."):
            with contextlib.suppress(OSError):
                times.append(Path(top, name).lstat().st_ctime)
    return datetime.fromtimestamp(max(times, default=time.time()), UTC).replace(tzinfo=None)


def note_arrival(course: Folders, assignment: str, student: str, stamp: str, changed: datetime) -> None:
    """Collecting the same work again keeps a waiver."""
    path = arrival_path(course, assignment, student)
    before = _read(path)
    if not before or (before.stamp, before.last_changed) != (stamp, changed):
        write_record(path, ArrivalTime(stamp, changed))


def arrival_of(course: Folders, assignment: str, sender: str, folder: Path) -> datetime | None:
    """For the sender's work, or a copy of it, in `folder`. None if staff have settled its time, or placed it."""
    found = _read(arrival_path(course, assignment, sender))
    if found and not found.is_waived and found.stamp == read_stamp(folder):
        return found.last_changed
    return None


def trust_timestamps(course: Folders, assignment: str, students: Iterable[str]) -> None:
    """For their own work and any partner's that they have. Work that is collected later is checked again."""
    copies, senders = load_listed(course, assignment).copies, set(students)
    senders |= {copy.source for student, copy in copies.items() if student in senders}
    for sender in senders:
        path = arrival_path(course, assignment, sender)
        if found := _read(path):
            write_record(path, msgspec.structs.replace(found, is_waived=True))


def arrival_path(course: Folders, assignment: str, student: str) -> Path:
    """A file for each student, since collecting holds no lock."""
    return course.imports / "arrivals" / assignment / f"{student}.json"


def _read(path: Path) -> ArrivalTime | None:
    return read_record(path, ArrivalTime, "Restore it, or delete it to go by the student's timestamp.txt.")
