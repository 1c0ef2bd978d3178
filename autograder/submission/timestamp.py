"""When the work was handed in, by its `timestamp.txt`.

nbgrader writes that file in the exchange's zone, but reads a name such as AEDT as UTC, and +1100 as seconds.
"""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, tzinfo
from pathlib import Path

from dateutil import tz

from autograder.common.dates import on_both_sides_of_a_change, readings
from autograder.course.arrivals import read_stamp, read_time
from autograder.course.course import Course
from autograder.course.deadlines import to_utc
from autograder.course.folders import TIMESTAMP
from autograder.course.intake import arrival_of
from autograder.submission.files import Submission

# `nbgrader submit` reads the clock before it copies the files, and no two clocks agree exactly.
_SUBMITTING_TAKES = timedelta(minutes=1)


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
    path = submission.files.get(TIMESTAMP)
    span = read_span(path.parent, course) if path else None
    return span.exact if span else None


def read_span(folder: Path, course: Course) -> Span | None:
    """None if the folder states no time."""
    if not (text := read_stamp(folder)):
        return None
    exchange = tz.gettz(course.config.Exchange.get("timezone", "UTC")) or UTC
    return parse_span(text, exchange, course.settings.timezone)


def rival_time(course: Course, assignment: str, sender: str, folder: Path) -> datetime | None:
    """When the sender's work in `folder` last changed in the exchange, if its timestamp says otherwise."""
    arrived = arrival_of(course, assignment, sender, folder)
    if arrived and (span := read_span(folder, course)) and span.exact:
        return arrived if abs(arrived - span.exact) > _SUBMITTING_TAKES else None
    return arrived


def gradebook_time(folder: Path) -> datetime | None:
    """As nbgrader reads it, rightly or not. Formgrader shows work as graded only if the gradebook agrees."""
    return read_time(read_stamp(folder))


def parse_span(text: str, exchange: tzinfo = UTC, local: tzinfo | None = None) -> Span:
    """A time with no zone is in the exchange's. That zone and the course's settle a name such as CST."""
    try:
        found = readings(text, [exchange, local] if local else [exchange])
    except ValueError:
        return Span()
    moments = found.moments
    if not found.has_clock:
        moments = [*moments, moments[0].replace(hour=0, minute=0, second=0)]
    if not found.zone_name:
        moments = [moment for clock in moments for moment in on_both_sides_of_a_change(clock, exchange)]
    return Span(to_utc(min(moments), UTC), to_utc(max(moments), UTC))
