"""A wrong setting, file name, download or destination is noticed, and costs nothing."""

import json

import pytest
from support import ROOT

DEADLINE = "due: {warmup: 2027-01-02 23:59}\nlate: {percent_per_day: 10}\n"


def blackboard(notebook, time):
    return {f"Warmup_ada_attempt_2027-01-{time}-00_warmup.ipynb": notebook}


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


@pytest.mark.parametrize("whole", ["Ada Lovelace", "Lovelace Ada"])
def test_a_list_of_whole_names_does_not_double_a_first_name(desk, whole):
    desk.roster("id,First name,Last name\nada,Ada,Lovelace\n")
    desk.roster(f"id,Full name\nada,{whole}\n")
    desk.run("export")
    assert "Lovelace" in desk.out and whole not in desk.out
