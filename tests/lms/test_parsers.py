import csv
import io
from datetime import UTC, datetime, timedelta, timezone

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.common.dates import parse_moment
from autograder.common.errors import UserError
from autograder.course.deadlines import UNLIMITED, Deadline, LateRule, deadline_in_utc
from autograder.course.settings import load_settings
from autograder.lms.roster import Person, read_one_group_each, read_roster
from autograder.lms.tables import write_table

seeded = settings(max_examples=40, derandomize=True, database=None, deadline=None)
names = st.text("abé李,;'\"=-", min_size=1, max_size=6)
moments = st.datetimes(datetime(2000, 1, 1), datetime(2099, 1, 1)).map(
    lambda t: t.replace(second=0, microsecond=0)
)


@pytest.fixture(scope="module")
def roster(tmp_path_factory):
    def read(content):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_roster(path)[0]

    path = tmp_path_factory.mktemp("roster") / "roster.csv"
    return read


@seeded
@given(
    st.lists(st.tuples(names, names), min_size=1),
    st.sampled_from(",;\t"),
    st.sampled_from(["\n", "\r\n", "\r"]),
)
def test_roster_is_the_same_however_it_is_saved(roster, people, delimiter, newline):
    rows = [[f" 00{number} ", *name] for number, name in enumerate(people)]
    writer = csv.writer(out := io.StringIO(), delimiter=delimiter, lineterminator=newline)
    writer.writerows([["\ufeffClass list"], [], ["ID", "First Name", "Surname"], *rows, ["", "", ""]])
    assert roster(out.getvalue()) == [Person(f"00{number}", *name) for number, name in enumerate(people)]


@seeded
@given(st.text('id,;"\n\r/.\0a1', max_size=30))
def test_any_roster_gives_usable_ids_or_a_message(roster, text):
    try:
        people = roster("id,name\n" + text)
    except UserError as error:
        assert "roster.csv" in str(error)
    else:
        assert all(person.id and "/" not in person.id and person.id[0] != "." for person in people)


@pytest.mark.parametrize(
    ("text", "lms_id"),
    [
        (
            "Student,ID,SIS User ID,SIS Login ID,Section,HW (5)\n,,,,,Manual Posting\n    Points Possible,,,,,6\n"
            '"Lovelace, Ada",71,S1,ada,A,\n"Student, Test",99,,f00d,A,\n',
            "71",
        ),
        (
            "LastName,FirstName,ID,SIS Login ID,Section,HW (5)\n,,,,,Manual Posting\n    Points Possible,,,,,6\n"
            "Lovelace,Ada,71,ada,A,\nStudent,Test,99,f00d,A,\n",
            "71",
        ),
        ('Student,ID,SIS User ID,SIS Login ID\n"Lovelace, Ada",71,S1,ada\n', "71"),
        ('Student,ID,SIS Login ID,Section\nPoints Possible,,,\n"Lovelace, Ada",,ada,A\n', ""),
        ("id,last_name,first_name,section\nada,Lovelace,Ada,A\n", ""),
        ('"Last name, First name",NetID\n"Lovelace, Ada",ada\n', ""),
        ("Name,First name,Username\nLovelace,Ada,ada\n", ""),
        ("Last Name,First Name,Username,Student ID\nLovelace,Ada,ada,123\n", ""),
        ("OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\n#1,#ada,Lovelace,Ada,#\n", ""),
    ],
)
def test_lms_class_lists(roster, text, lms_id):
    assert roster(text) == [Person("ada", "Ada", "Lovelace", "", lms_id)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("id,name\na,A\na,B\n", ":3: the id 'a' is given to two"),
        ("id,name\n1.23E+08,A\n", "rewritten"),
        ("id,name\n../a,A\n", "cannot be an id"),
        ("id,name\na,Lovelace, Ada\n", ":2: more cells"),
        ('id,name\na,"Ada\nb,Bo\n', "quote"),
        ("id,name\na,José\n".encode("cp1252"), "CSV UTF-8"),
        ("id,name\na,A\n```\n", "not a student"),
        *(
            (f"id,name\n00123,Ada\n00456,Bo\n{row}\n", ":4: .* is unlike the other ids")
            for row in ("TOTAL,", "Total,2", "Summe", "Printed on 4 Jan", "#REF!,Cy", "78.901,Cy", "789*,Cy")
        ),
        ("id,name\nSection A\nada,Ada\nSection B\nbo,Bo\n", ":2: 'Section A' is unlike"),
        ("id,name\nada,Ada\nbo,Bo\nAverage,4.5\n", ":4: 'Average' is unlike"),
        ("id\nada\nbo\n2 students\n", ":4: '2 students' is unlike"),
        ("colour\nred\n", "--id-column"),
    ],
)
def test_faulty_roster_names_the_cause(roster, content, cause):
    with pytest.raises(UserError, match=cause):
        roster(content)


@pytest.mark.parametrize(
    ("content", "ids"),
    [
        ('id,name\n="001",A\n\'002,B\n', ["001", "002"]),
        ("Name,Email\nAda,Ada B <ada@example.edu>\nBo,mailto:bo@example.edu\n", ["ada", "bo"]),
        ('\ufeffid,name\na,A\nID,NAME\nb,B\n\ufeff"id",name\nc,C\n', ["a", "b", "c"]),
        (
            "id,name\nada,Ada\no'neil,Bo\nc d,Cy\nzed\nGuest1\nx,X\n",
            ["ada", "o'neil", "c d", "zed", "Guest1", "x"],
        ),
        ('Student\nAda Byron\n"Li, Bo"\nCher\n', ["Ada Byron", "Li, Bo", "Cher"]),
        ("id,name\n12.345.678,A\n23.456.789,B\n", ["12.345.678", "23.456.789"]),
    ],
)
def test_ids_as_people_keep_them(roster, content, ids):
    assert [person.id for person in roster(content)] == ids


def groups_from(folder, cells, heading="Group"):
    rows = "".join(f"s{number},{cell}\n" for number, cell in enumerate(cells.split("|")))
    (folder / "groups.csv").write_text(f"id,{heading}\n{rows}", encoding="utf-8")
    return "|".join(read_one_group_each(folder / "groups.csv", None).values())


@pytest.mark.parametrize(
    ("cells", "groups"),
    [
        ("1|1.0|01|1.1|11|1.10", "1|1|1|1.1|11|1.10"),
        ("Team B|teamB|Team_B|A+|A-", "Team B|Team B|Team B|A+|A-"),
        ("Not in a group|not in a group|nan|NaN|#N/A|No partner yet|-|?", "|||||||"),
        ("🐍|🐍|🦊|No Free Lunch|Noa", "🐍|🐍|🦊|No Free Lunch|Noa"),
    ],
)
def test_groups_as_people_type_them(tmp_path, cells, groups):
    assert groups_from(tmp_path, cells) == groups


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ("#REF!|#REF!|1", "'#REF!' is not the name"),
        ('A|""""|B', "'\"' is not the name"),
        ("0|0|1|1", "'0' could be a group, or mean none"),
        ("0.0|0.0|1.0|1.0", "'0.0' could be a group"),
        ("Team 1|Team 2|abgemeldet|abgemeldet", "'abgemeldet' could be a remark"),
    ],
)
def test_a_doubtful_group_is_refused(tmp_path, cells, cause):
    with pytest.raises(UserError, match=cause):
        groups_from(tmp_path, cells)


def test_two_columns_of_groups_must_agree(tmp_path):
    assert groups_from(tmp_path, "A,1|A,1|B,2", "Group,Pair") == "A|A|B"
    assert groups_from(tmp_path, ",1|,1", "Group,Pair") == "1|1"
    with pytest.raises(UserError, match="'Group' and 'Pair' give different groups"):
        groups_from(tmp_path, "Mon,1|Mon,1|Mon,2", "Group,Pair")


@seeded
@given(st.text('=+-@ \t\r\n,"a', max_size=8))
def test_text_stays_one_inert_cell(text):
    ((cell, score),) = csv.reader(io.StringIO(write_table([[text, -1.5]]), newline=""))
    assert (cell.removeprefix("'"), score) == (text, "-1.5")
    assert cell == "-" or not cell.lstrip().startswith(("=", "+", "-", "@"))


@seeded
@given(
    moments,
    st.sampled_from(
        [
            "%b %d, %Y %I%M %p",
            "%d %B, %Y %H%M",
            "%A, %d %B %Y, %I:%M %p",
            "%Y-%m-%d %H:%M",
            "%Y/%-m/%-d %-H:%M",
        ]
    ),
)
def test_lms_times(moment, layout):
    assert parse_moment(moment.strftime(layout)) == moment


@seeded
@given(moments, st.integers(-48, 56))
def test_an_offset_is_hours_and_minutes(moment, quarters):
    local = moment.replace(tzinfo=UTC).astimezone(timezone(timedelta(minutes=15 * quarters)))
    assert deadline_in_utc(parse_moment(f"{local:%Y-%m-%d %H:%M:%S %z}"), None) == moment


@seeded
@given(st.floats(0, 1e7), st.floats(0, 1e7))
def test_later_never_costs_less(first, more):
    rule = LateRule(percent_per_day="7%", max_percent="50", grace="1 hour", zero_after="20 days")
    assert 0 <= rule.share_lost(first) <= rule.share_lost(first + more) <= 1


def test_late_rule_at_its_edges():
    rule = LateRule(percent_per_day="10", max_percent="25", grace="15 minutes", zero_after="5 days")
    seconds = [900, 901, 86400, 86401, 432000, 432001]
    assert [rule.share_lost(late) for late in seconds] == [0, 0.1, 0.1, 0.2, 0.25, 1]


def test_days_of_extension_follow_the_clock(tmp_path):
    text = "timezone: America/New_York\ndue: {a: 2027-11-06}\nextensions: {a: {'007': 1 day, b: 2027-11-07 00:30}}"
    (tmp_path / "course.yaml").write_text(text)
    deadline = load_settings(tmp_path).deadline("a")
    assert deadline.due == datetime(2027, 11, 7, 3, 59, 59)
    assert deadline.extensions == {"007": timedelta(hours=25), "b": timedelta(minutes=30, seconds=1)}


def test_empty_sections_and_any_case(tmp_path):
    (tmp_path / "course.yaml").write_text(
        "timezone: america/new_york\ndue: {a: 2027-01-15}\nextensions: {a: {b: Unlimited}}\n"
        "overrides:\n  a:\ntries:\nlate:\n  grace:\n"
    )
    deadline = load_settings(tmp_path).deadline("a")
    assert deadline == Deadline(datetime(2027, 1, 16, 4, 59, 59), {"b": UNLIMITED})


def test_dates_in_words_and_the_courses_own_zone_name(tmp_path):
    (tmp_path / "course.yaml").write_text(
        "due:\n  a: 15 Jan 2027 23:59 CST\ntimezone: America/Chicago\n"
        "extensions:\n  a:\n    b: 36 hours\n    c: Sunday, January 17, 2027 at 11:59 pm CST\n"
    )
    deadline = load_settings(tmp_path).deadline("a")
    assert deadline.due == datetime(2027, 1, 16, 5, 59)
    assert deadline.extensions == {"b": timedelta(hours=36), "c": timedelta(days=2)}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            "timezone: America/NewYork",
            ":1: timezone: there is no time zone 'America/NewYork'.*America/New_York",
        ),
        ("due:\n  a: 2027-01-15 23:59", ":2: .*no time zone"),
        ("due:\n  a: 01/02/2027", ":2: .*could be 2027-01-02 or 2027-02-01"),
        ("due: {a: 2027-01-15}\nextensions: {a: {b: 2 fortnights}}", ":2: .*a length such as"),
        ("timezone: America/New_York\ndue: {a: 2027-11-07 01:30}", "clocks change"),
        ("extensions: {a: {b: 2 days}}", "no date under"),
        (
            "timezone: UTC\ndue: {a: 2027-01-15}\nextensions:\n a:\n  b: 2026-01-20",
            ":5: b: .*before the due date",
        ),
        ("late: {percent_per_day: 110}", "100"),
        ("timezone: est", "no daylight saving"),
    ],
)
def test_faulty_deadline_gives_its_line(tmp_path, text, cause):
    (tmp_path / "course.yaml").write_text(text)
    with pytest.raises(UserError, match=cause):
        load_settings(tmp_path)
