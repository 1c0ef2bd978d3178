"""Groups from the class list, whose members hand in under their own names."""

import json
import shutil
from datetime import datetime

import pytest
from support import Sample

from autograder.course.assignment import Assignment
from autograder.course.course import Course
from autograder.lms.choosing import Offer, choose
from autograder.lms.memberfolders import MemberFolders
from autograder.tries.deadlines import still_trying

PAIRS = (
    "id,email,Group\nada,ada@example.edu,Red\nbo,bo@example.edu,red\ncy,cy@example.edu,Red\ndi,,-\ned,,-\n"
)
DUE = "timezone: UTC\ndue: {warmup: 2027-01-10 12:00}\nlate: {percent_per_day: 50}\n"


def hand_in(desk, student, text, day):
    """As `nbgrader collect --update` leaves it."""
    shutil.rmtree(folder := desk.folder(student), ignore_errors=True)
    folder.mkdir(parents=True)
    (folder / "warmup.ipynb").write_text(text)
    (folder / "timestamp.txt").write_text(f"2027-01-{day:02} 09:00:00.000000 UTC")
    (folder / "submission_secret.txt").write_text(f"{student}'s")


def pair_up(desk, text=PAIRS):
    return desk.run("roster", desk.write("pairs.csv", text), "--groups", "warmup")


def work(desk):
    return {student: files["warmup.ipynb"] for student, files in desk.submitted().items()}


def saying(notebook, words):
    cells = json.loads(notebook)["cells"]
    return json.dumps(json.loads(notebook) | {"cells": [*cells, {"cell_type": "markdown", "source": words}]})


def test_a_group_is_run_and_marked_once_and_each_member_gets_the_grade_and_a_page(desk, notebooks):
    desk.configure(DUE + "extensions: {warmup: {cy: 2027-01-20 12:00}}\n")
    unseeded = {"cell_type": "code", "source": "import os\nprint(os.urandom(8).hex())"}
    notebook = json.loads(notebooks["written"])
    notebook["cells"].insert(3, unseeded)
    pair_up(desk)
    hand_in(desk, "ada", json.dumps(notebook), 11)
    hand_in(desk, "bo", notebooks["blank"], 12)
    desk.grade()
    assert "bo gets the work of ada. Their own is kept" in desk.out
    graded = {(desk.root / f"autograded/{s}/warmup/warmup.ipynb").read_text() for s in ("ada", "bo", "cy")}
    assert len(graded) == 1
    desk.mark("bo", 0.5, "Nearly.")
    assert desk.scores() == {"ada": 2.75, "bo": 2.75, "cy": 5.5}
    assert "0 run, 3 unchanged" in desk.grade().stdout

    assert desk.run("feedback") == 0
    folders = [desk.root / f"feedback/{student}/warmup" for student in ("ada", "bo", "cy")]
    assert all("Nearly." in (folder / "warmup.html").read_text() for folder in folders)
    *own, made = ((folder / "submission_secret.txt").read_text() for folder in folders)
    assert own == ["ada's", "bo's"] and made not in own
    desk.run("report")
    assert "They differ in lateness: ada 2.75, bo 2.75, cy 5.5." in (desk.root / "report.html").read_text()

    # A copy that was re-weighted still follows its mark.
    settings = (desk.root / "course.yaml").read_text()
    desk.write("course.yaml", settings + "points: {warmup: {limit: 4}}\n")
    desk.grade()
    desk.mark("bo", 3)
    assert desk.scores() == {"ada": 4, "bo": 4, "cy": 8}
    desk.mark("bo", 2)
    desk.write("course.yaml", settings)
    desk.grade()

    # Bo leaves, and has his own work again. Ada has left the course, but the group keeps what she handed in.
    assert pair_up(desk, "id,Group\nbo,\ncy,Red\n") == 0
    assert work(desk) == {"ada": json.dumps(notebook), "bo": notebooks["blank"], "cy": json.dumps(notebook)}
    assert not folders[1].exists() and desk.scores() == {"ada": 2.75, "cy": 5.5}

    # Cy leaves with nothing of his own, and his scores come back with him.
    for group, score in (("", 0), ("Red", 5.5)):
        pair_up(desk, f"id,Group\nada,Red\ncy,{group}\n")
        desk.grade()
        with Sample(desk.root, "warmup").gradebook() as book:
            entry = book.find_submission("warmup", "cy")
            assert entry.score - entry.late_submission_penalty == score


def test_no_old_score_is_final_once_other_work_counts(desk, notebooks):
    desk.configure(DUE)
    pair_up(desk, "id,Group\nada,Red\nbo,Red\n")
    hand_in(desk, "ada", notebooks["automatic"], 9)
    assert desk.records()["bo"]["status"] == "stale"
    hand_in(desk, "bo", notebooks["written"], 11)
    desk.grade()
    assert desk.scores() == {"ada": 5}
    desk.configure(DUE + "extensions: {warmup: {ada: 2 days}}\n")
    assert desk.records()["ada"]["status"] == "stale" and "ada gets the work of bo" in desk.err
    # The gradebook still has its copy of the extension when the next command starts.
    desk.grade()
    desk.configure(DUE)
    desk.grade()
    assert desk.scores() == {"ada": 5}


def test_a_full_page_waits_for_a_partner_s_tries(desk):
    desk.configure(
        DUE.replace("2027", "2020") + "tries: {warmup: 2}\nextensions: {warmup: {bo: unlimited}}\n"
    )
    pair_up(desk)
    assert still_trying(Assignment(Course(desk.root), "warmup"), ["ada", "bo", "di"]) == {"ada", "bo"}


def test_copies_follow_the_work_and_the_people(desk, notebooks):
    first, second, third = (saying(notebooks["written"], words) for words in "123")
    hand_in(desk, "ada", first, 1)
    hand_in(desk, "di", first, 1)
    desk.roster(PAIRS)
    assert "--groups" in desk.out and set(work(desk)) == {"ada", "di"}
    pair_up(desk)
    hand_in(desk, "bo", second, 2)
    pair_up(desk)
    assert work(desk) == {"ada": second, "bo": second, "cy": second, "di": first}

    # A repair of a copy is that member's alone, and one of the original is for all.
    (desk.folder("cy") / "warmup.ipynb").write_text("repaired")
    pair_up(desk)
    assert (work(desk)["cy"], work(desk)["ada"]) == ("repaired", second)
    (desk.folder("bo") / "warmup.ipynb").write_text(third)
    pair_up(desk)
    assert work(desk) == {"ada": third, "bo": third, "cy": third, "di": first}
    assert (desk.root / "submitted/.imports/replaced/warmup/cy/1/warmup.ipynb").read_text() == "repaired"

    desk.roster(PAIRS.replace("ada,", "al,").replace("\nbo,", "\nbb,"))
    shutil.rmtree(desk.folder("bb"))
    pair_up(desk, "id,Group\nal,Red\nbb,Red\ncy,Red\n")
    assert work(desk) == {"al": first, "bb": first, "cy": first, "di": first}


def test_copies_are_on_record_before_the_sharing_ends(desk, notebooks, tmp_path):
    first, second = (saying(notebooks["written"], words) for words in "12")
    pair_up(desk, "id,Group\nada,Red\nbo,Red\n")
    hand_in(desk, "ada", first, 1)
    hand_in(desk, "bo", second, 2)
    # As if the command were killed after its first copy.
    folders = MemberFolders(Assignment(Course(desk.root), "warmup"))
    folders.place("ada", *folders.draft("ada", folders.offer("bo"), tmp_path / "draft"))
    assert work(desk) == {"ada": second, "bo": second}
    pair_up(desk, "id,Group\nada,\nbo,\n")
    assert work(desk) == {"ada": first, "bo": second}


def test_members_who_upload_to_an_lms_one_by_one(desk, notebooks):
    first, second = (saying(notebooks["automatic"], words) for words in "12")
    desk.configure(DUE)
    pair_up(desk, "id,lms_user_id,Group\nada,501,Red\nbo,502,Red\n")
    late = {"ada_LATE_501_900_warmup.ipynb": first}
    assert desk.load(late) == 0
    desk.grade()
    assert [record["late"] for record in desk.records().values()] == [True, True]
    for _ in range(2):
        assert desk.load(late | {"bo_LATE_502_901_warmup.ipynb": second}) == 0, desk.out
        assert work(desk) == {"ada": second, "bo": second}


def test_an_unlimited_extension_lets_a_partner_s_late_work_count(desk, notebooks):
    desk.configure(DUE + "extensions: {warmup: {ada: unlimited}}\n")
    pair_up(desk, "id,lms_user_id,Group\nada,501,Red\nbo,502,Red\ncy,503,Red\n")
    draft, finished = notebooks["automatic"], notebooks["written"]
    assert desk.load({"ada_501_900_warmup.ipynb": draft, "bo_LATE_502_901_warmup.ipynb": finished}) == 0
    assert work(desk) == {"ada": finished, "bo": finished, "cy": draft}


def test_a_flag_does_not_say_whether_a_partner_s_work_is_within_an_extension(desk, notebooks):
    desk.configure(DUE + "extensions: {warmup: {ada: 2 days}}\n")
    pair_up(desk, "id,lms_user_id,Group\nada,501,Red\nbo,502,Red\ncy,503,Red\n")
    draft, finished = notebooks["automatic"], notebooks["written"]
    download = {"ada_501_900_warmup.ipynb": draft, "bo_LATE_502_901_warmup.ipynb": finished}
    assert desk.load(download) == 1
    assert "may be within ada's extension" in desk.out and "cy's extension" not in desk.out
    assert work(desk) == {"ada": draft, "bo": finished, "cy": draft}
    desk.grade()
    assert desk.scores() == {"cy": 5} and "--times" in desk.records()["ada"]["cause"]
    assert desk.run("export", "--format=canvas", "--student=ada") == 1 and "needs_marking" in desk.err

    times = desk.write("times.csv", "student,submitted\nada,2027-01-09 09:00\nbo,2027-01-13 09:00\n")
    assert desk.load(download, "--times", times) == 0
    desk.grade()
    assert desk.scores() == {"ada": 5, "cy": 5}


def test_an_extension_may_end_between_two_flagged_uploads(desk, notebooks):
    """Whose work counts is in doubt even where lateness costs nothing."""
    settings = "timezone: UTC\ndue: {warmup: 2027-01-10 12:00}\n"
    desk.configure(settings + "extensions: {warmup: {ada: 2 days}}\n")
    pair_up(desk, "id,lms_user_id,Group\nada,501,Red\nbo,502,Red\n")
    first, second = (saying(notebooks["automatic"], words) for words in "12")
    desk.load({"ada_LATE_501_900_warmup.ipynb": first, "bo_LATE_502_901_warmup.ipynb": second})
    desk.grade()
    desk.mark("bo", 0)
    assert desk.scores() == {"bo": 5}
    desk.configure(settings)
    assert desk.scores() == {"ada": 5, "bo": 5}


def test_no_score_is_final_while_nothing_says_whose_work_came_last(desk, notebooks):
    for student in ("ada", "bo"):
        hand_in(desk, student, saying(notebooks["automatic"], student), 1)
    pair_up(desk, "id,Group\nada,Red\nbo,Red\n")
    desk.grade()
    for student in ("ada", "bo"):
        desk.mark(student, 0)
    assert desk.scores() == {}
    pair_up(desk, "id,Group\nada,\nbo,\n")
    assert desk.scores() == {"ada": 5, "bo": 5}


def test_the_roster_s_groups_serve_a_group_download(desk):
    pair_up(desk)
    assert desk.load({"Red_7_assignsubmission_file/warmup.ipynb": "x"}) == 0, desk.out
    assert work(desk) == dict.fromkeys(("ada", "bo", "cy"), "x")


def test_what_cannot_be_decided_is_said(desk, notebooks):
    hand_in(desk, "ada", saying(notebooks["written"], "1"), 1)
    hand_in(desk, "bo", saying(notebooks["written"], "2"), 1)
    before = work(desk)
    assert pair_up(desk) == 1
    assert "nothing says which came last" in desk.out and work(desk) == before
    assert pair_up(desk, 'id,Groups\nada,"Lab 1, Red"\n') == 2 and "several groups" in desk.err
    assert pair_up(desk, "id\nada\n") == 2 and "no column 'Group'" in desk.err


def offer(student, day, content=None, answers=3):
    return Offer(student, content or student, answers, datetime(2027, 1, day))


@pytest.mark.parametrize(
    ("offers", "deadline", "chosen"),
    [
        ([offer("ada", 1), offer("bo", 2)], 10, ["bo", "bo", "bo"]),
        ([offer("ada", 1), offer("bo", 2, answers=2)], 10, ["ada", "ada", "ada"]),
        ([offer("ada", 1), offer("bo", 11)], 10, ["ada", "bo", "ada"]),
        ([offer("ada", 1), offer("bo", 11)], 20, ["bo", "bo", "bo"]),
        ([offer("ada", 1, "same"), offer("bo", 11, "same")], 10, ["ada", "ada", "ada"]),
        ([offer("ada", 1, answers=0), offer("bo", 11)], 10, ["bo", "bo", "bo"]),
        ([offer("ada", 11), offer("bo", 12)], 10, ["bo", "bo", "bo"]),
    ],
)
def test_whose_work_counts(offers, deadline, chosen):
    assert [choose(s, offers, datetime(2027, 1, deadline)).student for s in ("ada", "bo", "cy")] == chosen


def test_a_broken_master_with_groups_does_not_hold_up_another_assignment(desk, notebooks):
    shutil.copytree(desk.root / "source/warmup", broken := desk.root / "source/broken")
    assert desk.run("roster", desk.write("pairs.csv", PAIRS), "--groups", "broken") == 0
    (broken / "warmup.ipynb").write_text("not a notebook")
    hand_in(desk, "ada", notebooks["automatic"], 9)
    said = desk.grade().stdout
    assert "warmup: 1 run" in said and "broken: groups' work was not shared out" in said
