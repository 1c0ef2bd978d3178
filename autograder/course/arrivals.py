"""When work reached the exchange, by the student's clock and by the exchange's own.

`timestamp.txt` is written on the student's machine, and they can edit it. The exchange's clock is no proof either,
since copying or restoring the exchange changes its times. So both are kept, and neither overrules the other.
"""

import contextlib
import hashlib
import os
import time
import warnings
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from dateutil import tz
from dateutil.parser import UnknownTimezoneWarning
from nbgrader.utils import parse_utc

from autograder.common.dates import readings
from autograder.course.deadlines import to_utc
from autograder.course.folders import RECEIPTS, TIMESTAMP, Folders

_LONGEST_STAMP = 200


class SentFolder(NamedTuple):
    """A folder in the exchange, with its time by the student's clock and by the exchange's. Both are naive UTC."""

    key: str
    claimed: datetime
    written: datetime


def sent_as(folder: Path, claimed: datetime) -> SentFolder:
    """Call it before copying the folder. Its name is all that hides it from classmates, so that is not stored."""
    # The receipts come last, so a folder that was caught half written is new again once it is whole.
    receipts = [path for name in RECEIPTS if (path := folder / name).is_file() and path.lstat().st_size]
    key = hashlib.sha256(os.fsencode(f"{folder.name} {len(receipts)}")).hexdigest()[:32]
    return SentFolder(key, claimed, _naive_utc((receipts or [folder])[0].lstat().st_mtime))


def read_stamp(folder: Path, receipt: str = TIMESTAMP) -> str:
    path = folder / receipt
    if path.is_symlink() or not path.is_file():
        return ""
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        return file.read(_LONGEST_STAMP).strip()


def read_time(stamp: str) -> datetime | None:
    """As nbgrader reads it, rightly or not."""
    try:
        with warnings.catch_warnings(action="ignore", category=UnknownTimezoneWarning):
            return parse_utc(stamp)
    except (ValueError, OverflowError):
        return None


def stated_time(course: Folders, stamp: str) -> datetime | None:
    """The first moment that it could mean, in naive UTC. nbgrader would take PST or JST for UTC."""
    zone = tz.gettz(course.config.Exchange.get("timezone", "UTC")) or UTC
    try:
        return min(to_utc(moment, zone) for moment in readings(stamp, [zone]).moments)
    except ValueError:
        return read_time(stamp)


def last_changed(folder: Path) -> datetime:
    """In naive UTC, by the one time of a file that its owner cannot set. Call it after copying the folder."""
    times = []
    for top, folders, files in os.walk(folder):
        # The folder itself comes last, since removing a file changes it.
        for name in (*folders, *files, "."):
            with contextlib.suppress(OSError):
                times.append(Path(top, name).lstat().st_ctime)
    return _naive_utc(max(times, default=time.time()))


def _naive_utc(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC).replace(tzinfo=None)
