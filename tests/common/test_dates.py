from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import pytest

from autograder.common.dates import parse_day, parse_deadline, parse_moment


@pytest.mark.parametrize(
    "text",
    [
        "2027-01-15 23:59",
        "2027/1/15T23:59:00",
        "15 Jan 2027 23:59",
        "15 Jan 2027 23h59",
        "15-Jan-27 23:59",
        "15.01.2027 23:59",
        "1/15/27 11:59 PM",
        "Jan 15,2027 11.59pm",
        "Jan 15, 2027 11:59 P.M.",
        "January 15th, 2027 at 11:59\N{NARROW NO-BREAK SPACE}p.m.",
        "11:59 pm on Friday 15 January 2027",
        "Friday, 15 January 2027, 11:59 PM",
        "Jan 15, 2027 1159 PM",
        "15 January, 2027 23_59",
        "2027-01-15-23-59-00",
        "20270115T2359",
    ],
)
def test_one_time_in_many_spellings(text):
    assert parse_moment(text) == datetime(2027, 1, 15, 23, 59)


@pytest.mark.parametrize(
    "zoned",
    [
        "5pm UTC",
        "12:00 EST",
        "12:00 (EST)",
        "12 pm America/New_York",
        "12:00 UTC-5",
        "12:00 america/new_york",
        "12:00-05:00",
        "07:00 -10:00",
        "07:00:00-10:00",
        "22:30 +05:30",
        "18.00 CET",
    ],
)
def test_a_zone_is_kept(zoned):
    assert parse_moment(f"15 Jan 2027 {zoned}") == datetime(2027, 1, 15, 17, tzinfo=UTC)


def test_an_offset_that_is_no_range():
    meant = datetime(2027, 1, 15, 5, tzinfo=UTC)
    assert parse_deadline("2027-01-15T00:00-05:00") == meant
    assert parse_deadline("2027-01-15 00:00-05:00", ZoneInfo("America/New_York")) == meant


def test_a_date_alone():
    assert parse_deadline("4 March 2027") == datetime(2027, 3, 4, 23, 59, 59)
    assert parse_day("04/04/2027") == date(2027, 4, 4)
    assert parse_day("2027-03-04") == parse_day("20270304") == date(2027, 3, 4)
    with pytest.raises(ValueError, match="no time of day"):
        parse_moment("4 March 2027")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("03/04/2027 12:00", "2027-03-04 or 2027-04-03"),
        ("27-01-15", "2015-01-27 or 2027-01-15"),
        ("15 Jan 23:59", "no year"),
        ("15 Jan 23.59", "no year"),
        ("15 Jan 2359", "no year"),
        ("Jan 15-17", "no year"),
        ("February 2027", "no day"),
        ("Friday 5pm", "no year or month or day"),
        ("15 Jan 2027 23:59 XYZ", "'XYZ' does not name one"),
        ("15 Jan 2027 23:59 CST", "'CST' does not name one"),
        ("15 Jul 2027 23:59 EST", "'EST' does not name one"),
        ("2027-11-07 01:30 America/New_York", "does not name one"),
        ("2027-01-15 17:00-18:00", "may be a range"),
        ("2027-01-15 09:00-10:00", "may be a range"),
        ("2027-01-15 11:00-1:00", "may be a range"),
        ("15 Jan 2027 9am-10", "may be a range"),
        ("15 Jan 2027 11:00 AM-10:00 PM", "may be a range"),
        ("2027-01-15 17:00 -18:00", "does not name one"),
        ("Monday 15 January 2027", "2027-01-15 is a Friday"),
        ("Sat Jan 15 07:00:00 EST 2027", "2027-01-15 is a Friday"),
        ("2027-01-15 -0500", "not a time"),
        ("2027-01-15 9:00 17:00", "not a time"),
        ("15 Jan 2027 11.5pm", "not a time"),
        ("2027-15-01", "not a time"),
        ("29 Feb 2027", "not a time"),
        ("15 janvier 2027", "not a time"),
        ("9" * 150, "not a time"),
        ("", "not a time"),
    ],
)
def test_nothing_is_guessed(text, cause):
    with pytest.raises(ValueError, match=cause):
        parse_deadline(text)
