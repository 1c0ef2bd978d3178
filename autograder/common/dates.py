"""Dates and times as people type them and LMSs write them, in English or in digits.

dateutil reads them. Left to itself, it takes what is missing from today, picks one order for 03/04/2027,
and drops a zone that it does not know. So it is asked for every reading, and the zone is read here.
"""

import contextlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from dateutil import parser

_MAX_LENGTH = 200
_YEARS = range(1970, 3000)
_EXAMPLES = "2027-01-15 23:59, 15 Jan 2027 11:59 pm or 2027-01-15 23:59 -0500"
# A part that the text lacks comes out differently under these two.
_DEFAULTS = (datetime(2000, 1, 1, 0), datetime(2004, 12, 28, 23))

_AM_PM = r" ?[AaPp]\.?[Mm]\b\.?"
_CLOCK = re.compile(
    rf"\d\d?:\d\d?(?::\d\d?(?:[.,]\d+)?)?(?:{_AM_PM})?"
    rf"|(?<![\d.])\d\d?{_AM_PM}"
    # ISO's short form, as in 20270115T235900.
    r"|(?<=\d{8})T?\d{4}(?:\d\d(?:[.,]\d+)?)?"
)
# In full, or as the last of three parts. dateutil would also find one in "15 Jan 23.59" and "Jan 15-17".
_YEAR = re.compile(r"^\d{4}|(19|20)\d\d|\b\d\d?([-/. ])(\d\d?|[A-Za-z]+)\2\d\d\b(?![.:]\d)")
# What follows the clock, up to the end or to a closing year.
_ZONE = re.compile(r" ?([A-Za-z+(-].*?)(?= \d{4}$|$)")
_OFFSET = re.compile(r"(?:UTC|GMT|[A-Z]+ )?([+-])(1[0-4]|0?\d):?(00|15|30|45)?(?: \(?[A-Za-z ]+\)?)?")
# A dash straight after a typed clock. Programs write seconds or a T before an offset.
_RANGE = re.compile(rf"(?<![T\d:])(\d\d?(?::\d\d)?{_AM_PM}|\d\d?:\d\d)-(\d.*)")
_FIRST_AND_LAST_ZONE = (timezone(timedelta(hours=14)), timezone(timedelta(hours=-12)))


@dataclass(frozen=True)
class Readings:
    """All that a text could mean, earliest first. The moments are naive if it names no zone."""

    moments: list[datetime]
    # Without a clock, each moment is the last second of its day.
    has_clock: bool
    zone_name: str


class _ThisCentury(parser.parserinfo):
    def convertyear(self, year: int, century_specified: bool = False) -> int:
        return year if century_specified or year >= 100 else 2000 + year


_PARSER = parser.parser(_ThisCentury())


def parse_moment(text: str) -> datetime:
    """A date with its time of day. Like all here, it raises a `ValueError` that says what to write."""
    found = readings(text)
    if not found.has_clock:
        raise ValueError(f"'{text}' has no time of day. Write it as in 2027-01-15 23:59.")
    return _only_reading(text, found)


def parse_deadline(text: str, local: tzinfo | None = None) -> datetime:
    """A date alone means the end of that day."""
    return _only_reading(text, readings(text, [local] if local else []))


def parse_day(text: str) -> date:
    return parse_deadline(text).date()


def readings(text: str, nearby: Sequence[tzinfo] = ()) -> Readings:
    """The zones that are `nearby` settle a name such as CST."""
    unreadable = ValueError(f"'{text[:_MAX_LENGTH]}' is not a time such as {_EXAMPLES}.")
    if len(text) > _MAX_LENGTH:
        raise unreadable
    rest, zone_name = _split_off_zone(usual := _in_usual_spelling(text))
    pairs = _in_each_order(rest)
    if not pairs:
        raise unreadable
    one, other = pairs[0]
    if missing := [part for part in ("year", "month", "day") if getattr(one, part) != getattr(other, part)]:
        raise ValueError(f"'{text}' has no {' or '.join(missing)}. Write it as in 2027-01-15 23:59.")
    if not _YEAR.search(rest):
        raise ValueError(f"'{text}' has no year that is clear. Write it as in 2027-01-15 23:59.")
    has_clock = one.hour == other.hour
    # dateutil would keep the last of two clocks, and take the -0500 of "2027-01-15 -0500" for one.
    if len(_CLOCK.findall(rest)) != int(has_clock):
        raise unreadable
    moments = {moment if has_clock else moment.replace(hour=23, minute=59, second=59) for moment, _ in pairs}
    if any(moment.year not in _YEARS for moment in moments):
        raise unreadable
    weekdays = {_PARSER.info.weekday(word) for word in re.findall(r"[A-Za-z]+", rest)} - {None}
    if not any(weekdays <= {moment.weekday()} for moment in moments):
        raise ValueError(f"'{text}': {min(moments):%Y-%m-%d is a %A}. Correct the date or the weekday.")
    if zone_name:
        moments = {placed for moment in moments for placed in _in_zone_named(zone_name, moment, nearby)}
        is_local = any(each.utcoffset() == zone.utcoffset(each) for each in moments for zone in nearby)
        if _may_be_a_range(usual) and not is_local:
            raise ValueError(f"'{text}' may be a range. Give one time, or an offset as in 09:00 -1000.")
    return Readings(sorted(moments), has_clock, zone_name)


def on_both_sides_of_a_change(clock: datetime, zone: tzinfo) -> set[datetime]:
    """One moment, or two for a time that a change of the clocks skips or repeats."""
    offsets = {clock.replace(tzinfo=zone, fold=fold).utcoffset() for fold in (0, 1)}
    return {clock.replace(tzinfo=timezone(offset)) for offset in offsets if offset is not None}


def _only_reading(text: str, found: Readings) -> datetime:
    if len(found.moments) == 1:
        return found.moments[0]
    days = sorted({moment.date().isoformat() for moment in found.moments})
    if len(days) > 1:
        raise ValueError(f"'{text}' could be {' or '.join(days)}. Write it as YYYY-MM-DD.")
    raise ValueError(
        f"'{text}': '{found.zone_name}' does not name one time zone on that day. Give an offset, such as -0500."
    )


def _may_be_a_range(text: str) -> bool:
    """The -05:00 of 23:59-05:00 is an offset, as it has that form and is no later in the day."""
    if not (match := _RANGE.search(text)):
        return False
    start, end = (part.replace(":", "") for part in match.groups())
    return not (start.isdigit() and re.fullmatch(r"\d\d(\d\d)?", end) and end <= start.zfill(4))


def _in_usual_spelling(text: str) -> str:
    # A comma is a decimal mark only after the seconds.
    text = re.sub(r"(?<!:\d\d:\d\d),|,(?!\d)", " ", text)
    text = " ".join(text.replace("\N{MINUS SIGN}", "-").split())
    # dateutil would take the M of P.M. for a zone.
    text = re.sub(r"(?<![A-Za-z])([AP])\.M\b\.?", r"\1M", text)
    if ":" in text:
        return text
    # A file's name cannot hold a colon. Blackboard writes 2027-01-15-23-59-00, and Brightspace 1159 PM.
    text = re.sub(r"^(\d{4}-\d\d-\d\d)-(\d\d)-(\d\d)-(\d\d)$", r"\1 \2:\3:\4", text)
    return re.sub(r"(\d{4}(?:\b.*)? )(\d\d?)[_.h]?(\d\d)(?![\d./-])", r"\1\2:\3", text)


def _split_off_zone(text: str) -> tuple[str, str]:
    clock = _CLOCK.search(text)
    # After the clock of "5 pm on 15 Jan 2027" comes the date.
    if not clock or not re.search(r"\d", text[: clock.start()]):
        return text, ""
    if zone := _ZONE.match(text, clock.end()):
        return text[: clock.end()] + text[zone.end() :], re.sub(r"^\((.+)\)$", r"\1", zone[1])
    return text, ""


def _in_each_order(text: str) -> list[list[datetime]]:
    """For each order of day, month and year that makes a date, the readings under the two defaults."""
    orders = [{"dayfirst": False}]
    starts_with_year = re.match(r"\D*\d{4}", _CLOCK.sub("", text))
    if not starts_with_year:
        orders.append({"dayfirst": True})
    if re.search(r"\b\d\d[-/. ]\d\d?[-/. ]\d\d?\b(?!:)", text):
        orders.append({"yearfirst": True})
    pairs = []
    for order in orders:
        with contextlib.suppress(ValueError, ArithmeticError):
            pairs.append([_PARSER.parse(text, each, tzinfos=_refuse_zone, **order) for each in _DEFAULTS])
    return pairs


def _refuse_zone(name: str | None, offset: int | None) -> None:
    if name or offset is not None:
        raise ValueError("a zone that does not follow the date and the clock")


def _in_zone_named(name: str, clock: datetime, nearby: Sequence[tzinfo]) -> set[datetime]:
    zones = _zones_meant(name, clock, nearby)
    return {moment for zone in zones for moment in on_both_sides_of_a_change(clock, zone)}


def _zones_meant(name: str, clock: datetime, nearby: Sequence[tzinfo]) -> Sequence[tzinfo]:
    if name.upper() in ("UTC", "GMT", "Z"):
        return [UTC]
    if match := _OFFSET.fullmatch(name):
        offset = timedelta(hours=int(match[2]), minutes=int(match[3] or 0))
        return [timezone(-offset if match[1] == "-" else offset)]
    here = [clock.replace(tzinfo=zone, fold=fold) for zone in nearby for fold in (0, 1)]
    if offsets := _offsets_called(name, here):
        return offsets
    if anywhere := _zones_called(name, clock.year):
        return anywhere
    spelt = zone_names().get(name.casefold())
    return [ZoneInfo(spelt)] if spelt else _FIRST_AND_LAST_ZONE


@cache
def _zones_called(name: str, year: int) -> list[tzinfo]:
    """EST in July may be meant to the letter, or as the time in New York, which is then an hour ahead."""
    found: list[tzinfo] = []
    for zone in map(ZoneInfo, zone_names().values()):
        if offsets := _offsets_called(name, [datetime(year, month, 15, tzinfo=zone) for month in (1, 7)]):
            found += [zone, *offsets]
    return found


def _offsets_called(name: str, moments: list[datetime]) -> list[tzinfo]:
    offsets = {moment.utcoffset() for moment in moments if str(moment.tzname()).upper() == name.upper()}
    return [timezone(offset) for offset in offsets if offset is not None]


@cache
def zone_names() -> dict[str, str]:
    """By their spelling in lower case."""
    return {name.casefold(): name for name in available_timezones()}
