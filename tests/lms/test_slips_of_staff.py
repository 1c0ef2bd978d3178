"""A wrong setting, file name, download or destination is noticed, and costs nothing."""

import json

import pytest
from support import ROOT, cell, notebook

from autograder.course.course import Course
from autograder.lms.roster import load_people

DEADLINE = "due: {warmup: 2027-01-02 23:59}\nlate: {percent_per_day: 10}\n"


def blackboard(work, time):
    return {f"Warmup_ada_attempt_2027-01-{time}-00_warmup.ipynb": work}


@pytest.mark.parametrize(
    ("first", "then", "time", "score"),
    [
        ("America/New_York", "Europe/Berlin", "02-22-30", 5),
        ("Europe/Berlin", "America/New_York", "03-00-30", 4.5),
        ("", "Asia/Tokyo", "02-22-30", 5),
    ],
)
def test_a_time_that_was_read_in_another_zone_holds_the_score(desk, notebooks, first, then, time, score):
    download = blackboard(notebooks["automatic"], time)
    desk.configure(f"timezone: {first}\n" if first else "")
    assert desk.load(download) == 0
    desk.configure(f"timezone: {then}\n{DEADLINE}")
    assert "read in another zone" in desk.grade().stdout
    assert desk.scores() == {}
    assert desk.load(download) == 0
    desk.grade()
    assert desk.scores() == {"ada": score}


def test_work_that_is_on_time_in_either_zone_is_not_held(desk, notebooks):
    desk.configure("timezone: America/New_York\n")
    desk.load(blackboard(notebooks["automatic"], "01-12-00"))
    desk.configure(f"timezone: Europe/Berlin\n{DEADLINE}")
    desk.grade()
    assert desk.scores() == {"ada": 5}


def test_a_new_attempt_counts_although_the_zone_was_corrected_in_between(desk, notebooks):
    desk.configure("timezone: America/New_York\n")
    desk.load(blackboard(notebooks["blank"], "02-21-30"))
    desk.configure(f"timezone: Europe/Berlin\n{DEADLINE}")
    assert desk.load(blackboard(notebooks["automatic"], "02-22-30")) == 0
    desk.grade()
    assert desk.scores() == {"ada": 5}


def test_the_download_of_another_assignment_replaces_nothing(desk, notebooks):
    other = (ROOT / "assignments/spam_table/spam_table.ipynb").read_text()
    desk.load({"ada_1_11_warmup.ipynb": notebooks["automatic"]})
    before = desk.submitted()
    assert desk.load({"ada_1_21_a.ipynb": other, "bob_2_22_a.ipynb": other, "cy_3_23_a.pdf": "%PDF"}) == 2
    assert "Nothing was imported" in desk.err and desk.submitted() == before
    assert desk.load({"bob_2_32_a.ipynb": other, "cy_3_33_a.ipynb": notebooks["blank"]}) == 0
    assert len(desk.submitted()) == 3


@pytest.mark.parametrize("first", [["this"], ["scratch"] * 3, ["text"] * 10], ids=lambda kinds: kinds[0])
def test_a_few_odd_uploads_do_not_let_another_assignments_download_in(desk, notebooks, first):
    uploads = {
        "this": ("a.ipynb", notebooks["automatic"]),
        "scratch": ("a.ipynb", json.dumps(notebook([cell("print(1)")]))),
        "text": ("a.txt", "Sorry."),
        "other": ("a.ipynb", (ROOT / "assignments/spam_table/spam_table.ipynb").read_text()),
    }
    sent = [uploads[kind] for kind in (*first, "other", "other")]
    assert desk.load({f"x_{1000 + n}_{2000 + n}_{name}": text for n, (name, text) in enumerate(sent)}) == 2
    assert "Nothing was imported" in desk.err and not desk.submitted()


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("course.yaml", "course.yml"),
        ("course.yaml", "Course.YAML.txt"),
        ("solutions/warmup/quiz.yaml", "quiz.yml"),
        ("solutions/warmup/mistakes.yaml", "mistakes.yaml.yaml"),
    ],
)
def test_a_file_under_nearly_its_name_is_not_passed_over(desk, name, typed):
    (desk.root / name).rename((desk.root / name).with_name(typed))
    assert desk.run("verify", "--no-edits")
    assert f"{typed} is not read" in desk.out + desk.err


@pytest.mark.parametrize(
    "command",
    [
        "export --output",
        "report --output",
        "report --summary",
        "feedback warmup --zip",
        "gradescope warmup --output",
    ],
)
def test_grades_and_keys_are_not_written_where_students_get_them(desk, command):
    for place in ("source/warmup/out.txt", "assignments/out.txt", "feedback/ada/warmup/out.txt"):
        assert desk.run(*command.split(), desk.root / place) == 2
        assert "can reach students" in desk.err and not (desk.root / place).exists()


@pytest.mark.parametrize("command", ["export", "report", "cards export --format=anki"])
def test_an_output_does_not_overwrite_the_gradebook_or_the_settings(desk, command):
    desk.roster("id\nada\n")
    for path in (desk.root / "gradebook.db", desk.root / "course.yaml"):
        before = path.read_bytes()
        with pytest.raises(SystemExit):
            desk.run(*command.split(), "--output", path)
        assert "would be overwritten" in desk.capture.readouterr().err and path.read_bytes() == before


def test_an_export_fits_the_ending_of_its_name(desk):
    desk.roster("id\nada\n")
    assert desk.run("export", "--output", desk.root / "grades.json") == 0
    assert json.loads((desk.root / "grades.json").read_text())[0]["student"] == "ada"
    assert desk.run("export", "--output", desk.root / "grades.xlsx") == 2


@pytest.mark.parametrize(
    ("headings", "cells", "name"),
    [
        ("Full name", "José Johnson", ("José", "Johnson")),
        ("Full name", "Johnson José", ("José", "Johnson")),
        ("Full name", "JOSE JOHNSON", ("José", "JOHNSON")),
        ("Full name", "Pepe Johnson", ("", "Pepe Johnson")),
        ("Last name", "van Dam", ("José", "van Dam")),
        ("First name,Name", "John,Johnston", ("John", "Johnston")),
        ("First name,Name", "Li,Li", ("Li", "Li")),
        ("First name,Name", 'Ann Marie,"Lee, Ann Marie"', ("Ann Marie", "Lee")),
        ("Surname,Name", "Lee,Ann", ("Ann", "Lee")),
        ("Surname,Name", "Lee,Ann Lee", ("Ann", "Lee")),
    ],
)
def test_a_name_that_is_split_in_another_way_is_neither_doubled_nor_cut(desk, headings, cells, name):
    desk.roster("id,First name,Last name\njo,José,Johnson\n")
    desk.roster(f"id,{headings}\njo,{cells}\n")
    person = load_people(Course(desk.root))["jo"]
    assert (person.first_name, person.last_name) == name
