"""Due dates, extensions and the late policy, as course.yaml states them."""

import contextlib
import math
import re
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta, tzinfo
from typing import Annotated
from zoneinfo import ZoneInfo

from pydantic import BeforeValidator, Field, PlainValidator, ValidationInfo

from autograder.common.dates import parse_deadline, zone_names
from autograder.common.spelling import nearest
from autograder.common.yamlfile import Model

# The gradebook has no way to say "never late".
UNLIMITED = timedelta(days=3650)

_DURATION = re.compile(r"(\d{1,4}(?:\.\d+)?) ?(week|day|hour|minute)s?", re.IGNORECASE)


def parse_zone(name: str) -> ZoneInfo:
    # A name such as EST is a fixed offset, so every summer deadline would be an hour out.
    if str(name).upper() in ("EST", "MST"):
        raise ValueError(f"'{name}' has no daylight saving. Name a place, such as America/New_York.")
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError, TypeError):
        if spelt := zone_names().get(str(name).casefold()):
            return ZoneInfo(spelt)
        meant = nearest(str(name), sorted(zone_names().values()), likeness=0.6) or "America/New_York"
        raise ValueError(f"there is no time zone '{name}'. Use a name such as {meant}.") from None


def parse_duration(text: str) -> timedelta:
    if not (match := _DURATION.fullmatch(" ".join(str(text).split()))):
        raise ValueError(f"'{text}' is not a length of time such as 2 days, 36 hours or 15 minutes.")
    return timedelta(**{f"{match[2].lower()}s": float(match[1])})


def _parse_due(text: str, info: ValidationInfo) -> datetime:
    """`timezone` is read before the dates, and tells which CST is meant."""
    return parse_deadline(str(text), info.data.get("timezone"))


def _parse_extension(text: str, info: ValidationInfo) -> datetime | timedelta:
    if str(text).casefold() == "unlimited":
        return UNLIMITED
    with contextlib.suppress(ValueError):
        return parse_duration(text)
    try:
        return _parse_due(text, info)
    except ValueError as error:
        raise ValueError(f"{error} Or give a length such as 2 days or 36 hours, or `unlimited`.") from None


def to_utc(moment: datetime, zone: tzinfo) -> datetime:
    """Naive UTC, as in the gradebook. A moment without an offset is in `zone`."""
    return moment.replace(tzinfo=moment.tzinfo or zone).astimezone(UTC).replace(tzinfo=None)


def deadline_in_utc(moment: datetime, zone: tzinfo | None) -> datetime:
    """Like `to_utc`, but it guesses nothing."""
    if moment.tzinfo is None:
        if zone is None:
            raise ValueError(f"{moment} is in no time zone. Add a line such as `timezone: America/New_York`.")
        if zone.utcoffset(moment) != zone.utcoffset(moment.replace(fold=1)):
            raise ValueError(f"the clocks change at {moment} in {zone}. Add an offset, such as -0500.")
    return to_utc(moment, zone or UTC)


def extension_length(given: datetime | timedelta, due: datetime, zone: tzinfo | None) -> timedelta:
    """Whole days keep the time on the clock, even if the clocks change in between."""
    if isinstance(given, timedelta):
        if zone is None or given == UNLIMITED or given % timedelta(days=1):
            return given
        given = due.replace(tzinfo=UTC).astimezone(zone) + given
    if (length := deadline_in_utc(given, zone) - due) < timedelta():
        raise ValueError(f"{given} is before the due date.")
    return length


Zone = Annotated[ZoneInfo, PlainValidator(parse_zone)]
Moment = Annotated[datetime, PlainValidator(_parse_due)]
Duration = Annotated[timedelta, PlainValidator(parse_duration)]
Extension = Annotated[datetime | timedelta, PlainValidator(_parse_extension)]
Percent = Annotated[float, Field(ge=0, le=100), BeforeValidator(lambda text: str(text).rstrip("% "))]


class LateRule(Model):
    """Percentages are of the points earned. A day or hour that has begun counts in full."""

    percent_per_day: Percent = 0
    percent_per_hour: Percent = 0
    max_percent: Percent = 100
    grace: Duration = timedelta()
    zero_after: Duration | None = None

    def share_lost(self, seconds_late: float) -> float:
        if seconds_late <= self.grace.total_seconds():
            return 0
        if self.zero_after is not None and seconds_late > self.zero_after.total_seconds():
            return 1
        days, hours = math.ceil(seconds_late / 86400), math.ceil(seconds_late / 3600)
        return min(days * self.percent_per_day + hours * self.percent_per_hour, self.max_percent) / 100


@dataclass(frozen=True)
class Deadline:
    """One assignment's, in naive UTC."""

    due: datetime | None = None
    extensions: dict[str, timedelta] = field(default_factory=dict)
