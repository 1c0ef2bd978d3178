"""`timestamp.txt` in any zone."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo, available_timezones

import pytest
from nbgrader.apps.api import NbGraderAPI
from support import Sample

from autograder.course.course import Course
from autograder.submission.timestamp import gradebook_time, parse_span

NOON = datetime(2027, 1, 15, 12)


@pytest.mark.parametrize(
    "text",
    [
        "2027-01-15 23:00:00.000000 AEDT",
        "2027-01-15 23:00:00 +1100",
        "2027-01-15 23:00:00.000000 +11",
        "2027-01-15T08:30:00-03:30",
        "2027-01-15 23:00 UTC+11",
        "2027-01-15 23:00:00 Australia/Sydney",
        "2027-01-15 22:00:00 ChST",
        "Fri Jan 15 07:00:00 EST 2027",
        "Fri, 15 Jan 2027 23:00:00 +1100 (AEDT)",
        "15/01/2027 1:00 PM cet",
        "20270115T130000+0100",
        "2027-01-15T12:00:00Z",
        "2027-01-15 12:00",
    ],
)
def test_one_moment_in_many_spellings(text):
    assert parse_span(text).exact == NOON


@pytest.mark.parametrize("moment", [NOON, datetime(2027, 7, 15), datetime(2027, 11, 7, 6, 30)])
def test_whatever_the_exchange_writes_is_read_rightly(moment):
    for zone in map(ZoneInfo, available_timezones()):
        text = f"{moment.replace(tzinfo=UTC).astimezone(zone):%Y-%m-%d %H:%M:%S.%f %Z}"
        assert parse_span(text, zone).exact == moment, zone
        blind = parse_span(text)
        assert blind.earliest <= moment <= blind.latest, zone


@pytest.mark.parametrize(
    "text",
    [
        "2027-01-15 06:00:00 CST",
        "2027-01-15 17:30:00 IST",
        "2027-01-15 12:00:00 XYZ",
        "2027-11-07 01:30:00 America/New_York",
        "01/02/2027 12:00 UTC",
        "2027-01-15",
        "12:00 UTC",
        "2027-01-15 12:00 ../../etc/localtime",
        "0001-01-01 00:00 +1100",
        "9" * 100,
        "yesterday",
    ],
)
def test_doubt_is_not_guessed_away(text):
    span = parse_span(text)
    assert span.latest - span.earliest >= timedelta(hours=1)


@pytest.mark.filterwarnings("error")
def test_a_zone_that_nbgrader_ignores_gives_no_warning(tmp_path):
    (tmp_path / "timestamp.txt").write_text("15 Jan 2027 12:00 XYZ")
    assert gradebook_time(tmp_path) == NOON


def test_lateness_is_right_or_held_and_nbgrader_still_works(desk, notebooks):
    stamps = {
        "early": "2027-01-15 21:59:00.000000 AEDT",
        "offset": "2027-01-15 21:59:00 +1100",
        "late": "2027-01-15 09:00:00 -0500",
        "long_before": "2027-01-10 12:00:00 XYZ",
        "unclear": "2027-01-15 08:00:00 CST",
        "garbled": "Friday night",
        "untimed": " ",
    }
    sample, policy = Sample(desk.root, "warmup"), "due: {warmup: 2027-01-15 23:59 +1100}\n"
    for student, stamp in stamps.items():
        sample.submit(student, notebooks["automatic"].encode(), timestamp=stamp)
    sample.submit("by_hand", notebooks["automatic"].encode(), timestamp=None)
    desk.configure(policy + "late: {percent_per_day: 10}")
    assert desk.grade().stdout.count("does not name one moment") == 2
    assert desk.scores() == {
        "early": 5,
        "offset": 5,
        "late": 4.5,
        "long_before": 5,
        "untimed": 5,
        "by_hand": 5,
    }
    records = desk.records()
    assert records["early"]["submitted"] == "2027-01-15T10:59:00Z"
    assert [(records[s]["score"], records[s]["late"]) for s in ("unclear", "garbled")] == [(5, None)] * 2

    course = Course(desk.root)
    assert NbGraderAPI(course.directory).get_autograded_students("warmup") == {*stamps, "by_hand"}
    desk.run("feedback")
    (exchange := desk.root / "exchange").mkdir()
    said = sample.nbgrader("release_feedback", "warmup", f"--Exchange.root={exchange}")
    assert said.count("did not come through the exchange") == 1 and "by_hand's work" in said
    assert len(list(exchange.rglob("*.html"))) == len(stamps)

    desk.configure(policy + "late: {percent_per_day: 10}\ntimezone: America/Chicago")
    assert desk.scores()["unclear"] == 4.5
    desk.configure(policy + "late: {percent_per_day: 10, grace: 2 hours}")
    assert set(stamps) - set(desk.scores()) == {"garbled"}
    desk.configure(policy)
    assert desk.scores() == dict.fromkeys([*stamps, "by_hand"], 5)
