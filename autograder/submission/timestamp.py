"""When the work was handed in, by its `timestamp.txt`.

nbgrader writes that file in the exchange's zone, but reads a name such as AEDT as UTC, and +1100 as seconds.
"""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import cache
from pathlib import Path
from zoneinfo import ZoneInfo, available_timezones

from dateutil import parser, tz
from nbgrader.utils import parse_utc

from autograder.course.course import Course
from autograder.course.deadlines import to_utc
from autograder.submission.files import RECEIPTS, Submission

_MAX_LENGTH = 200
# What follows the clock, up to the end or to a closing year.
_ZONE = re.compile(
    r"(?:\d:\d\d(?::\d\d)?+|T\d{6})(?:[.,]\d+)?+(?: ?[AaPp][Mm]\b)?+ ?(?P<zone>[A-Za-z+-].*?)(?= \d{4}$|$)"
)
_OFFSET = re.compile(r"(?:UTC|GMT|[A-Z]+ )?([+-])([01]?\d):?([0-5]\d)?(?: \(?[A-Za-z ]+\)?)?")
_ANYWHERE: list[tzinfo] = [timezone(timedelta(hours=-12)), timezone(timedelta(hours=14))]


@dataclass(frozen=True)
class Span:
    """The first and last moments that a timestamp could mean, in naive UTC."""

    earliest: datetime = datetime.min
    latest: datetime = datetime.max

    @property
    def exact(self) -> datetime | None:
        return self.earliest if self.earliest == self.latest else None


def submitted_at(submission: Submission, course: Course) -> datetime | None:
    """Naive UTC. None if there is no time, or it could mean several."""
    path = submission.files.get(RECEIPTS[0])
    span = read_span(path.parent, course) if path else None
    return span.exact if span else None


def read_span(folder: Path, course: Course) -> Span | None:
    """None if the folder states no time."""
    if not (text := read_stamp(folder)):
        return None
    exchange = tz.gettz(course.config.Exchange.get("timezone", "UTC")) or UTC
    return parse_span(text, exchange, course.settings.timezone)


def gradebook_time(folder: Path) -> datetime | None:
    """As nbgrader reads it, rightly or not. Formgrader shows work as graded only if the gradebook agrees."""
    try:
        return parse_utc(read_stamp(folder))
    except (ValueError, OverflowError):
        return None


def read_stamp(folder: Path) -> str:
    path = folder / RECEIPTS[0]
    if path.is_symlink() or not path.is_file():
        return ""
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        return file.read(_MAX_LENGTH).strip()


def parse_span(text: str, exchange: tzinfo = UTC, local: tzinfo | None = None) -> Span:
    """A time with no zone is in the exchange's. That zone and the course's settle a name such as CST."""
    text, name = " ".join(text.split()), ""
    if match := _ZONE.search(text):
        text, name = text[: match.start("zone")] + text[match.end() :], match["zone"]
    known = [exchange, local] if local else [exchange]
    try:
        moments = [
            to_utc(clock.replace(fold=fold), zone)
            for clock in _clocks(text)
            for zone in (_zones(name, clock, known) if name else [exchange])
            for fold in (0, 1)
        ]
    except (ValueError, OverflowError):
        return Span()
    return Span(min(moments), max(moments))


def _clocks(text: str) -> set[datetime]:
    """Two readings where a part is missing, or the day and month could be either way round."""
    orders = [False] if re.match(r"\d{4}", text) else [False, True]
    return {
        parser.parse(text, default=default, dayfirst=dayfirst, tzinfos=_refuse_zone)
        for default in (datetime(1970, 1, 1), datetime(2999, 12, 31, 23, 59))
        for dayfirst in orders
    }


def _refuse_zone(name: str | None, offset: int | None) -> None:
    if name or offset is not None:
        raise ValueError("a zone that does not follow the clock")


def _zones(name: str, clock: datetime, known: list[tzinfo]) -> list[tzinfo]:
    """Each zone that the name could mean."""
    if name.upper() in ("UTC", "GMT", "Z"):
        return [UTC]
    if match := _OFFSET.fullmatch(name):
        offset = timedelta(hours=int(match[2]), minutes=int(match[3] or 0))
        return [timezone(-offset if match[1] == "-" else offset)]
    here = [clock.replace(tzinfo=zone, fold=fold) for zone in known for fold in (0, 1)]
    if zones := _offsets_named(name, here) or _offsets_anywhere(name, clock.year):
        return zones
    return [ZoneInfo(name)] if name in _zone_names() else _ANYWHERE


@cache
def _offsets_anywhere(name: str, year: int) -> list[tzinfo]:
    """In any season, since people write PST in July too."""
    zones = map(ZoneInfo, _zone_names())
    return _offsets_named(
        name, [datetime(year, month, 15, tzinfo=zone) for zone in zones for month in (1, 7)]
    )


def _offsets_named(name: str, moments: list[datetime]) -> list[tzinfo]:
    offsets = {moment.utcoffset() for moment in moments if str(moment.tzname()).upper() == name.upper()}
    return [timezone(offset) for offset in offsets if offset is not None]


@cache
def _zone_names() -> set[str]:
    return available_timezones()
