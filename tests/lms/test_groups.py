"""Group and anonymous downloads, and the grades that go back for them."""

import csv
import io

import pytest

from autograder.course.origins import Clues
from autograder.lms import canvas_names
from autograder.lms.downloads import Download, HandIn
from autograder.lms.groups import Member, share_out
from autograder.lms.matching import Directory
from autograder.lms.roster import Person

ROSTER = (
    "First name,Last name,Email address,Groups\n"
    'Ada,Lovelace,ada@example.edu,"Lab 1, Red_team"\nBo,Baker,bo@example.edu,Red_team\nCy,Cole,cy@example.edu,Blue\n'
)
ROWS = (
    "Participant 5,Ada Lovelace,ada@example.edu,x,Red_team,,12.00\n"
    "Participant 6,Bo Baker,bo@example.edu,x,Red_team,,12.00\n"
    "Participant 7,Cy Cole,cy@example.edu,x,Blue,,12.00\n"
)
SHEET = "Identifier,Full name,Email address,Status,Group,Grade,Maximum grade\n" + ROWS
FINNISH = "Tunniste,Nimi,Sähköposti,Tila,Ryhmä,Arvosana,Enintään\n" + ROWS
# The group's number is also that of Cy, who is in another group.
RED = "Red team_7_assignsubmission_file/warmup.ipynb"
CANVAS_GROUPS = (
    "name,canvas_user_id,user_id,login_id,sections,group_name\n"
    '"Lovelace, Ada",501,,ada,A,Team_1\n"Baker, Bo",502,,bo,A,Team_1\n"Cole, Cy",1,,cy,A,Team_2\n'
)


def sent_to_moodle(desk, sheet=SHEET):
    desk.run("export", "--format=moodle", "--worksheet", desk.write("sheet.csv", sheet))
    return [row[5] for row in csv.reader(io.StringIO(desk.out))][1:]


@pytest.mark.parametrize(
    ("roster", "option", "text", "members"),
    [
        (True, "--worksheet", SHEET, {"ada", "bo"}),
        (True, "--worksheet", FINNISH, {"ada", "bo"}),
        (True, "--groups", ROSTER, {"ada", "bo"}),
        (False, "--worksheet", SHEET, {"5", "6"}),
        (False, "--groups", ROSTER, {"ada", "bo"}),
    ],
)
def test_moodle_group_goes_to_its_members(desk, roster, option, text, members):
    if roster:
        desk.roster(ROSTER)
    assert desk.load({RED: "first"}, option, desk.write("list.csv", text)) == 0, desk.out
    assert set(desk.submitted()) == members
    # The members are remembered.
    assert desk.load({RED: "second"}) == 0, desk.out
    assert {s: files["warmup.ipynb"] for s, files in desk.submitted().items()} == dict.fromkeys(
        members, "second"
    )


def test_unknown_members_are_not_guessed(desk):
    desk.roster(ROSTER)
    files = {RED: "x", "Default group_assignsubmission_file/warmup.ipynb": "y"}
    assert desk.load(files) == 1
    assert desk.out.count("with --worksheet or --groups") == 2
    assert desk.load(files, "--worksheet", desk.write("old.csv", SHEET.replace("Red_team", "Green"))) == 1
    alone = "Identifier,Full name,Email address\nParticipant 7,Cy Cole,cy@example.edu\n"
    assert desk.load(files, "--worksheet", desk.write("other.csv", alone)) == 1
    assert desk.submitted() == {}
    assert desk.load(files, "--worksheet", desk.write("new.csv", SHEET.replace("Blue", "Default group"))) == 0
    assert {s: each["warmup.ipynb"] for s, each in desk.submitted().items()} == {
        "ada": "x",
        "bo": "x",
        "cy": "y",
    }


def test_a_group_is_marked_once(desk, notebooks):
    desk.load(files := {RED: notebooks["written"]})
    desk.grade()
    desk.mark("7", 0.5, "Nearly.")
    assert sent_to_moodle(desk) == sent_to_moodle(desk, FINNISH) == ["11", "11", ""]

    desk.roster(ROSTER)
    assert desk.load(files, "--worksheet", desk.write("sheet.csv", SHEET)) == 0, desk.out
    desk.grade()
    assert desk.scores() == {"ada": 5.5, "bo": 5.5}
    desk.mark("ada", 1)
    assert sent_to_moodle(desk) == ["12", "12", ""]
    desk.run("feedback")
    assert "Nearly." in (desk.root / "feedback/bo/warmup/warmup.html").read_text()
    # A mark that is changed for another member is theirs alone.
    desk.mark("bo", 0)
    assert desk.scores() == {"ada": 6, "bo": 5}


def test_canvas_group_is_anonymous_then_named(desk, notebooks):
    desk.roster(CANVAS_GROUPS)
    work = notebooks["written"]
    assert desk.load({"LATE_anon_Ab3xZ_900_warmup.ipynb": work, "anon_ab3xz_901_warmup.ipynb": work}) == 0
    desk.grade()
    desk.mark("anon_Ab3xZ", 1)
    desk.mark("anon_ab3xz", 0)
    assert desk.run("export", "--format=canvas") == 1
    assert len(desk.out.splitlines()) == 2 and desk.err.count("anonymous") == 2

    files = {"team_1_LATE_502_900_warmup.ipynb": work, "team_2_1_901_warmup.ipynb": work}
    assert desk.load(files) == 0
    assert set(desk.submitted()) == {"bo", "cy"} and "--groups" in desk.out
    times = desk.write("times.csv", "student,submitted\nbo,2027-01-17 09:00 UTC\n")
    assert desk.load(files, "--groups", desk.root / "roster.csv", "--times", times) == 0, desk.out
    assert desk.submitted()["ada"]["timestamp.txt"].startswith("2027-01-17 09:00")
    desk.grade()
    assert desk.run("export", "--format=canvas") == 0
    assert [row[1::4] for row in csv.reader(io.StringIO(desk.out))][2:] == [
        ["501", "6"],
        ["502", "6"],
        ["1", "5"],
    ]


def test_moodle_anonymous_work_follows_the_names(desk):
    desk.roster(ROSTER + "Di,Dunn,5@example.edu,\n")
    assert desk.load({"Participant_5_assignsubmission_file/warmup.ipynb": "x"}) == 0
    assert list(desk.submitted()) == ["anon_5"]
    assert desk.load({"Ada Lovelace_5_assignsubmission_file/warmup.ipynb": "x"}) == 0
    assert list(desk.submitted()) == ["ada"]


@pytest.mark.parametrize(
    ("names", "senders"),
    [
        (["team_1_4711_90001_warmup-2.ipynb", "team_1_4711_90002_notes.pdf"], {"4711": "warmup.ipynb"}),
        (["team_1_4711_90001_a.ipynb", "team_2_4712_90002_b.ipynb"], {"4711": "a.ipynb", "4712": "b.ipynb"}),
        (["lovelaceada_4711_90001_20270042_warmup.ipynb"], {"4711": "20270042_warmup.ipynb"}),
        (["ada_7_90001_01_intro.ipynb"], {"7": "01_intro.ipynb"}),
        (["ada_7_90001_2_notes.pdf", "ada_7_90002_x.ipynb"], {"7": "2_notes.pdf"}),
    ],
)
def test_canvas_numbers(desk, names, senders):
    assert desk.load(dict.fromkeys(names, "x")) == 0, desk.out
    found = desk.submitted()
    assert set(found) == set(senders) and all(name in found[key] for key, name in senders.items())


def test_canvas_numbers_in_doubt_wait_for_a_list(desk):
    files = {"team_1_501_900_mine.ipynb": "x", "team_2_1_text.html": ""}
    assert desk.load(files) == 1
    assert "could be user 1, or user 501" in desk.out and "team_2_1_text.html" in desk.out
    assert desk.submitted() == {}
    desk.load(files, "--groups", desk.write("groups.csv", CANVAS_GROUPS))
    assert set(desk.submitted()) == {"501", "502"}


def test_a_roster_tells_a_file_s_number_from_a_user_s():
    parts = {"name": "colecy", "late": "", "key": "1", "upload": "501", "file": "900_warmup.ipynb"}
    known = canvas_names.KnownNames({"warmup.ipynb"}, Directory([Person("cy", "Cy", "Cole")]), ())
    assert canvas_names.reread({"path": parts}, known) == {"path": parts}


@pytest.mark.parametrize(
    ("lms", "key", "name", "group"),
    [
        ("Moodle", "9", "Team 1.1", "Team 1.1"),
        ("Moodle", "9", "Ramp;D AB", "R&D: A/B"),
        ("Canvas", "2", "team11", "Team 11"),
        ("Canvas", "3", "team11", ""),
        ("Brightspace", "3", "Team 11", "Team 11"),
    ],
)
def test_names_that_differ_only_in_signs(lms, key, name, group):
    names = ("Team 1.1", "Team 11", "R&D: A/B")
    groups = {each: [Member(str(number), Clues())] for number, each in enumerate(names, 1)}
    share_out(download := Download(lms, [HandIn(key, Clues(name))], []), groups)
    assert [(each.group, bool(each.problem)) for each in download.hand_ins] == [(group, not group)]
