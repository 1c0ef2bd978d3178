"""Marks and extensions follow the person, and two people stay two."""

import json
import shutil
from pathlib import Path

import pytest
from support import Sample

from autograder.gradebook import moves

POLICY = "timezone: UTC\ndue: {warmup: 2027-01-15}\nlate: {percent_per_day: 10}\n"
HEADER = "id,first_name,last_name,email,lms_user_id\n"
ADA = "Ada,Lovelace,ada@example.edu,"


def collect(desk, student, text="x"):
    Sample(desk.root, "warmup").submit(student, text.encode(), timestamp="2027-01-16 12:00:00 UTC")


def students(desk):
    with Sample(desk.root).gradebook() as book:
        return {student.id: student.email for student in book.students}


def test_a_late_roster_loses_nothing_wherever_it_is_interrupted(desk, notebooks, tmp_path, monkeypatch):
    desk.configure(POLICY + "extensions: {warmup: {'5': 1 day}}")
    names = ("Ada Lovelace_5", "Bo Baker_6")
    times = desk.write("times.csv", "student,submitted\n5,2027-01-16 12:00\n6,2027-01-16 12:00\n")
    desk.load(
        {f"{n}_assignsubmission_file/warmup.ipynb": notebooks["written"] for n in names}, "--times", times
    )
    desk.grade()
    desk.mark("5", 1, "Well argued.")
    desk.mark("6", 0)
    desk.run("feedback")
    marked = desk.root

    def interrupt(*_):
        raise KeyboardInterrupt

    for step in ("_rename_result", "_remember_ids", "_move_rows"):
        desk.root = shutil.copytree(marked, tmp_path / step)
        roster = desk.write("roster.csv", f"{HEADER}ada,{ADA}\nbo,Bo,Baker,,\n")
        with monkeypatch.context() as patch:
            patch.setattr(moves, step, interrupt)
            assert desk.run("roster", roster) == 130
        assert desk.run("feedback") == 2 and "interrupted" in desk.err
        assert desk.scores() == {"ada": 6, "bo": 4.5}
        assert desk.err == "" and set(students(desk)) == {"ada", "bo"}
        folders = {path.relative_to(desk.root) for path in desk.root.glob("*/[56ab]*/warmup")}
        steps = ("submitted", "autograded", "feedback")
        assert folders == {Path(step, who, "warmup") for step in steps for who in ("ada", "bo")}

    # The ids change again.
    desk.roster(f"{HEADER}s100,{ADA}\nbo,Bo,Baker,,\n")
    assert desk.scores() == {"s100": 6, "bo": 4.5}
    assert "0 run, 2 unchanged" in desk.grade().stdout
    desk.run("feedback")
    assert "Well argued." in (desk.root / "feedback/s100/warmup/warmup.html").read_text()


def test_a_login_in_another_case_is_the_same_person(desk, notebooks):
    desk.configure(POLICY + "extensions: {warmup: {alovelace: 1 day, BO@example.edu: 1 day}}")
    desk.roster(f"{HEADER}alovelace,{ADA}\nbo,Bo,Baker,bo@example.edu,\n")
    for student in ("ALovelace", "bo", "Cy", "cy"):
        collect(desk, student, notebooks["automatic"])
    desk.grade()
    assert desk.scores() == {"ALovelace": 5, "bo": 5, "Cy": 4.5, "cy": 4.5}
    desk.roster(f"{HEADER}alovelace,Ada,Lovelace,new@example.edu,\n")
    assert students(desk) == {"ALovelace": "new@example.edu", "bo": "bo@example.edu", "Cy": None, "cy": None}
    desk.configure(POLICY + "extensions: {warmup: {cy: 1 day, CY: 2 days}}")
    assert desk.scores() == {"ALovelace": 4.5, "bo": 4.5, "Cy": 4.5, "cy": 5}
    assert "'CY' could be any of Cy, cy" in desk.err


@pytest.mark.parametrize(
    ("before", "after", "holder"),
    [
        (f"old,{ADA}", f"new,{ADA}", "new"),
        ("old,Ada,Lovelace,,71", "new,Ada,Lovelace,,71", "new"),
        (f"old,{ADA}71", "new,Ada,King,ada@example.edu,71", "new"),
        ("old,Ada,Lovelace,,", "new,Ada,Lovelace,,", "old"),
        (f"old,{ADA}", "new,Bo,Baker,ada@example.edu,", "old"),
        (f"old,{ADA}71", f"new,{ADA}72", "old"),
        (f"old,{ADA}", f"new,{ADA}\ntwin,{ADA}", "old"),
        (f"old,{ADA}", "OLD,Olive,Dunn,olive@example.edu,", "old"),
    ],
)
def test_only_evidence_joins_two_ids(desk, before, after, holder):
    desk.roster(HEADER + before)
    collect(desk, "old")
    desk.roster(HEADER + after)
    assert list(desk.submitted()) == [holder]
    assert len(students(desk)) == after.count("\n") + 1 + (holder == "old")


@pytest.mark.parametrize("email", ["", "ada@example.edu"])
def test_a_list_that_lost_its_zeros_is_refused(desk, email):
    desk.roster(f"{HEADER}00123,Ada,Byron,{email},")
    assert desk.run("roster", desk.write("lost.csv", f"{HEADER}123,Ada,Byron,{email},")) == 2
    assert "leading zeros" in desk.err and list(students(desk)) == ["00123"]
    desk.roster(f"{HEADER}123,Bo,Baker,,")
    assert set(students(desk)) == {"00123", "123"}


def test_zeros_are_put_back_by_collected_work_or_a_whole_list(desk, notebooks):
    desk.roster(f"{HEADER}123,Ada,Byron,,\n456,Bo,Baker,,")
    collect(desk, "00123", notebooks["automatic"])
    desk.grade()
    assert set(desk.records()) == {"00123", "456"}
    desk.roster(f"{HEADER}00123,Ada,Byron,,\n00456,Bo,Baker,,")
    assert set(students(desk)) == {"00123", "00456"}


def test_an_lms_s_number_is_no_id_that_lost_its_zeros(desk):
    desk.load({"Bo Baker_5_assignsubmission_file/warmup.ipynb": "x"})
    desk.roster(f"{HEADER}005,{ADA}")
    assert list(desk.submitted()) == ["5"]


def test_work_under_both_ids_is_left_alone(desk):
    desk.load({"lovelaceada_71_2_warmup.ipynb": "imported"})
    collect(desk, "ada", "collected")
    assert desk.run("roster", desk.write("roster.csv", f"{HEADER}ada,{ADA}71")) == 1
    assert "Not moved from 71 to ada" in desk.out
    assert {s: files["warmup.ipynb"] for s, files in desk.submitted().items()} == {
        "71": "imported",
        "ada": "collected",
    }


def test_a_number_that_is_someone_else_s_id(desk):
    desk.load(
        {f"{name}_assignsubmission_file/warmup.ipynb": name for name in ("Ada Lovelace_6", "Bo Baker_5")}
    )
    desk.roster(f"{HEADER}4,{ADA}\n6,Bo,Baker,,")
    assert {s: files["warmup.ipynb"][:2] for s, files in desk.submitted().items()} == {"4": "Ad", "6": "Bo"}
    assert set(students(desk)) == {"4", "6"}


def test_namesakes_and_a_group_s_number_are_not_matched(desk):
    desk.load({f"Ada Lovelace_{number}_assignsubmission_file/warmup.ipynb": "x" for number in "56"})
    desk.roster(f"{HEADER}ada,{ADA}71")
    assert desk.load({"71-900 - Team Red - Jan 17, 2027 900 AM/warmup.ipynb": "x"}) == 1
    assert set(desk.submitted()) == {"5", "6"}


@pytest.mark.parametrize("name", ["Ada Lovelace_5_assignsubmission_file/", "lovelaceada_5_20_"])
def test_an_import_of_the_first_release_is_matched_when_it_is_repeated(desk, name):
    desk.load(files := {f"{name}warmup.ipynb": "x"})
    with Sample(desk.root).gradebook() as book:
        book.add_student("5")
    path = desk.root / "submitted/.imports/warmup.json"
    origin = json.loads(path.read_text())["5"]
    del origin["clues"]
    path.write_text(json.dumps({"5": origin}))
    desk.roster(f"{HEADER}ada,{ADA}")
    assert "not matched to the roster: 5" in desk.out
    assert desk.load(files) == 0
    assert list(desk.submitted()) == ["ada"] and "1 unchanged" in desk.out
