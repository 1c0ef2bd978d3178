"""From a download to the file that goes back, with the real grader in between."""

import csv
import io
import json
import subprocess
import sys
from datetime import datetime, timedelta
from xml.etree import ElementTree

from nbgrader.api import Gradebook

from autograder.gradebook.rule import Mark
from autograder.grading.result import NamedMistake, QuestionResult
from autograder.lms.grades import explanation

POLICY = "timezone: America/New_York\ndue: {warmup: 2027-01-15 23:59}\nlate: {percent_per_day: 10}\n"
ROSTER = 'id,last_name,lms_user_id\nada,"Byron, Jr",1\nbo,=1+1,2\ncy,C,3\ndi,D,4\ned,E,5\nflo,F,6\n'


def table(desk, *options):
    desk.run("export", *options)
    return list(csv.DictReader(io.StringIO(desk.out, newline="")))


def gradebook(desk):
    return Gradebook(f"sqlite:///{desk.root}/gradebook.db", course_id="course")


def nbgrader(desk, *arguments):
    command = [sys.executable, "-m", "nbgrader", *arguments]
    done = subprocess.run(command, cwd=desk.root, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr


def test_canvas_sends_only_final_scores(desk, notebooks):
    desk.configure(POLICY)
    desk.roster(ROSTER)
    files = {
        "a_1_11_warmup.ipynb": notebooks["automatic"],
        "b_LATE_2_12_warmup.ipynb": notebooks["automatic"],
        "c_3_13_warmup.ipynb": notebooks["written"],
        "d_4_14_warmup.ipynb": "{",
    }
    assert desk.load(files) == 0
    desk.grade()
    desk.load({"e_5_15_warmup.ipynb": notebooks["automatic"]})
    records = desk.records()
    statuses = ["graded", "needs_marking", "needs_marking", "unreadable", "stale", "missing"]
    assert [record["status"] for record in records.values()] == statuses
    assert [record["score"] for record in records.values()] == [5, 5, 5, None, None, None]
    assert (records["bo"]["late"], records["bo"]["seconds_late"]) == (True, None)

    rows = table(desk, "--format=csv")
    assert [row["score"] for row in rows] == ["5", "", "", "", "", ""]
    assert [row["last_name"] for row in rows[:2]] == ["Byron, Jr", "'=1+1"]
    assert (rows[0]["smoothed_rate"], rows[2]["limit"]) == ("2", "")

    assert desk.run("export", "--format=canvas", "--column=Warm-up (9)") == 1
    assert desk.out.splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Warm-up (9)",
        "Points Possible,,,,,6",
        '"Byron, Jr",1,,ada,,5',
    ]
    assert desk.err.count("No score sent") == 4 and "marked this late" in desk.err

    desk.run("export", "--format=junit")
    suites = ElementTree.fromstring(desk.out)
    assert [suite.get("errors") for suite in suites] == ["0"] * 6
    assert [suite.get("failures") for suite in suites] == ["1", "1", "0", "1", "0", "0"]

    for student in ("bo", "cy", "di", "ed"):
        assert desk.run("export", "--format=gradescope", "--student", student) == 1
        assert "score" not in json.loads(desk.out)

    desk.load(files, "--times", desk.write("times.csv", "student,submitted\n2,2027-01-17 09:00\n"))
    desk.grade()
    assert [row["warmup"] for row in table(desk, "--format=canvas")] == ["6", "5", "4", "5"]

    assert desk.run("feedback") == 0
    (exchange := desk.root / "exchange").mkdir()
    nbgrader(desk, "release_feedback", "warmup", f"--Exchange.root={exchange}")
    assert not list(exchange.rglob("*.html"))


def test_penalties_follow_marks_and_course_yaml_in_every_output(desk, notebooks):
    desk.configure(POLICY + "extensions: {warmup: {bo: 1 day, later: 1 day}}")
    files = {f"HW_{s}_attempt_2027-01-17-09-00-00_warmup.ipynb": notebooks["written"] for s in ("ada", "bo")}
    desk.load(files)
    assert "'later' is not on the roster" in desk.grade().stderr
    with gradebook(desk) as book:
        assert book.find_assignment("warmup").duedate == datetime(2027, 1, 16, 4, 59)
        assert book.find_submission("warmup", "bo").duedate == datetime(2027, 1, 17, 4, 59)
        for student in ("ada", "bo"):
            grade = book.find_grade("limit", "warmup", "warmup", student)
            grade.manual_score, grade.needs_manual_grade = 1, False
        book.db.commit()

    nbgrader(desk, "export")
    with (desk.root / "grades.csv").open() as file:
        assert {row["student_id"]: float(row["score"]) for row in csv.DictReader(file)} == {
            "ada": 4.8,
            "bo": 5.4,
        }
    assert [row["score"] for row in table(desk, "--format=csv")] == ["4.8", "5.4"]
    desk.run("export", "--format=gradescope", "--student=ada")
    results = json.loads(desk.out)
    assert results["score"] == round(sum(test["score"] for test in results["tests"]), 6) == 4.8

    # A longer extension from formgrader is kept, and one that leaves course.yaml is withdrawn.
    with gradebook(desk) as book:
        book.find_submission("warmup", "ada").extension = timedelta(days=3)
        book.db.commit()
    desk.configure(POLICY + "extensions: {warmup: {ada: 1 hour}}")
    assert [record["score"] for record in desk.records().values()] == [6, 4.8]
    desk.configure("")
    assert [record["score"] for record in desk.records().values()] == [6, 6]
    with gradebook(desk) as book:
        assert book.find_assignment("warmup").duedate is None
        assert book.find_submission("warmup", "ada").extension == timedelta(days=3)
        assert book.find_submission("warmup", "bo").score == 6


def test_moodle_worksheet_in_another_language(desk, notebooks):
    files = {
        "Ada_7_assignsubmission_file/warmup.ipynb": "automatic",
        "Bo_8_assignsubmission_file/w.ipynb": "written",
    }
    desk.load({name: notebooks[kind] for name, kind in files.items()})
    desk.grade()
    sheet = "\ufeffID;Vollständiger Name;Status;Bewertung;Bestwertung;Zuletzt geändert (Bewertung)\n"
    sheet += "Teilnehmer/in7;Ada;x;;15,00;-\nTeilnehmer/in8;Bo;x;;15,00;-\nTeilnehmer/in9;Cy;x;3,00;15,00;-\n"
    options = "--format=moodle", "--worksheet", desk.write("sheet.csv", sheet)
    rows = table(desk, *options)
    assert [row["Bewertung"] for row in rows] == ["12,5", "", "3,00"]
    assert {row["Zuletzt geändert (Bewertung)"] for row in rows} == {"-"}
    # Once lateness costs points, work with no time has no final score.
    desk.configure(POLICY)
    assert [row["Bewertung"] for row in table(desk, *options)] == ["", "", "3,00"]
    assert "gave no time" in desk.err


def test_a_canvas_file_has_no_empty_cell_to_clear_a_grade(desk):
    for name in ("second", "third", "unmarked"):
        desk.run("new", name)
    desk.roster(ROSTER)
    desk.configure("overrides: {warmup: {ada: 6}, second: {ada: 1, cy: excused}, third: {ada: 2, cy: 0}}")
    assert desk.run("export", "--format=canvas") == 1
    assert desk.out.splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,second,third",
        "Points Possible,,,,,3,3",
        '"Byron, Jr",1,,ada,,1,2',
        "C,3,,cy,,EX,0",
    ]
    assert "`autograder export warmup --format canvas`" in desk.err and "unmarked" not in desk.err
    assert desk.run("export", "warmup", "unmarked", "--format=canvas") == 0
    assert desk.out.splitlines()[1:] == ["Points Possible,,,,,6", '"Byron, Jr",1,,ada,,6']


def test_a_mistakes_title_does_not_run_into_its_advice():
    result = QuestionResult(
        "mean", "ps1", "Mean", 1, 0, mistakes=[NamedMistake("sum", "A sum", "Divide it.")]
    )
    assert explanation(Mark(result, 0, False, False, [])) == "A sum\nDivide it."
