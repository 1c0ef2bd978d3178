"""Grades that course.yaml sets, in the gradebook, the exports, the feedback and the class report."""

import csv
import io
import json

import pytest
from support import CONFIGURED, RIGHT, Sample, run, three_questions

LATE = "timezone: UTC\ndue: {ps1: 2027-01-01}\nlate: {percent_per_day: 50}\n"
OVERRIDES = "overrides: {ps1: {ADA: 9, bo: Excused, cy: 0, newcomer: 7.5, patient: excused}}"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """All are a day late. cy's notebook is unreadable, and two students have handed nothing in."""
    course = Sample.plain(tmp_path_factory.mktemp("overrides"), config=CONFIGURED, settings=LATE + OVERRIDES)
    for student in ("ada", "bo", "di"):
        course.submit(student, course.work(RIGHT if student == "di" else {"a1": RIGHT["a1"]}))
    course.submit("cy", b"not a notebook")
    course.autograder("grade")
    return course


def exported(course, form, *options):
    course.autograder("export", f"--format={form}", "--output=out", *options)
    return (course.root / "out").read_text(encoding="utf-8-sig")


def as_nbgrader_has_it(course):
    with course.gradebook() as book:
        return {s.student_id: s.score - s.late_submission_penalty for s in book.assignment_submissions("ps1")}


def test_exports(course):
    grades = {student: (row["status"], row["score"]) for student, row in course.grades().items()}
    assert grades == {
        **{"ada": ("graded", 9), "cy": ("graded", 0), "di": ("graded", 5), "newcomer": ("graded", 7.5)},
        **dict.fromkeys(("bo", "patient"), ("excused", None)),
    }
    canvas = {row[0]: row[-1] for row in list(csv.reader(io.StringIO(exported(course, "canvas"))))[2:]}
    assert canvas == {"ada": "9", "bo": "EX", "cy": "0", "di": "5", "newcomer": "7.5", "patient": "EX"}
    assert json.loads(exported(course, "gradescope", "--student=ada"))["score"] == 9
    assert "score" not in json.loads(exported(course, "gradescope", "--student=bo"))
    assert 'failures="0" errors="0" skipped="2"' in exported(course, "junit").splitlines()[1]
    course.nbgrader("export")
    rows = csv.DictReader(io.StringIO((course.root / "grades.csv").read_text()))
    scores = {row["student_id"]: row["score"] for row in rows}
    assert scores == {"ada": "9.0", "bo": "excused", "cy": "0.0", "di": "5.0", "newcomer": "7.5"}


def test_moodle_is_told_by_hand_of_an_excuse(course):
    rows = "".join(
        f"Participant {n},{who},{who}@example.org,,100\n" for n, who in enumerate(("ada", "bo"), 1)
    )
    (course.root / "sheet.csv").write_text(f"Identifier,Full name,Email address,Grade,Maximum Grade\n{rows}")
    said = course.autograder("export", "--format=moodle", "--worksheet=sheet.csv", "--student=bo", expect=1)
    assert "bo@example.org,,100" in said and "bo: excused. Tick Excluded" in said


def test_pages(course):
    course.autograder("feedback")
    assert "9 / 10" in course.page("ada") and "after a late penalty" not in course.page("ada")
    assert "Excused" in course.page("bo") and "Your instructor set" in course.page("cy")
    course.autograder("report")
    report = (course.root / "report.html").read_text()
    assert "3 of 4</b>submitted, and 2 excused" in report and "6.25 / 10</b>median" in report


@pytest.mark.filterwarnings("ignore::sqlalchemy.exc.SAWarning")  # From nbgrader's `add_submission`.
def test_nbgrader_s_export_gives_no_number_for_a_score_that_is_not_final(tmp_path):
    course = Sample.plain(tmp_path, config=CONFIGURED, settings=LATE)
    for student in ("final", "changed"):
        course.submit(student, course.work())
    course.submit("held", course.work(), timestamp="Friday night")
    course.submit("damaged", b"not a notebook")
    course.autograder("grade", expect=1)
    for student in ("changed", "new", "graded_by_nbgrader"):
        course.submit(student, course.work({}))
    with course.gradebook() as book:
        for student in ("absent", "new", "graded_by_nbgrader"):
            book.add_student(student)
        book.add_submission("ps1", "graded_by_nbgrader")
    course.mark("graded_by_nbgrader", "t1", 2)
    course.nbgrader("export")
    rows = csv.DictReader(io.StringIO((course.root / "grades.csv").read_text()))
    assert {row["student_id"]: row["score"] for row in rows} == {
        **{"final": "5.0", "absent": "0.0", "graded_by_nbgrader": "2.0"},
        **{"held": "needs_marking", "damaged": "unreadable", "changed": "stale", "new": "stale"},
    }


def test_a_typo_changes_nothing_and_an_override_can_be_taken_back(course):
    settings = course.root / "course.yaml"
    course.autograder("grade", "--force")
    overridden = {"ada": 9, "bo": 1, "cy": 0, "di": 5, "newcomer": 7.5}
    assert as_nbgrader_has_it(course) == overridden
    for wrong, words in (("adda: 9", "Did you mean 'ada'?"), ("ada: 90", "more than its 10 points")):
        settings.write_text(f"{LATE}overrides: {{ps1: {{{wrong}}}}}")
        assert words in course.autograder("export", expect=2)
    said = course.nbgrader("export", expect=1)
    assert "more than its 10 points" in said and "Traceback" not in said
    assert as_nbgrader_has_it(course) == overridden
    settings.write_text(LATE)
    assert {student: row["score"] for student, row in course.grades().items()} == {
        "ada": 1,
        "bo": 1,
        "cy": None,
        "di": 5,
    }
    assert as_nbgrader_has_it(course) == {"ada": 1, "bo": 1, "cy": 0, "di": 5}
    settings.write_text(LATE + OVERRIDES)


def test_an_override_never_changes_its_meaning_with_the_points(tmp_path):
    settings = "overrides: {ps1: {ada: 9, bo: 4.5 / 5, cy: 0}}\n"
    course = Sample.plain(tmp_path, config=CONFIGURED, settings=settings)
    for student in ("ada", "bo", "cy", "di"):
        course.submit(student, course.work())
    course.autograder("grade")
    assert as_nbgrader_has_it(course) == {"ada": 9, "bo": 9, "cy": 0, "di": 10}
    course.mark("di", "t1", 1)

    settings += "points: {ps1: {t1: 12}}"
    (tmp_path / "course.yaml").write_text(settings)
    for command in ("grade", "export", "gradescope"):
        said = course.autograder(command, "ps1", expect=2)
        assert "`ada: 9/10` to keep its share, or `ada: 9/20` to keep its points" in said
        assert "bo" not in said and "cy" not in said

    (tmp_path / "course.yaml").write_text(settings.replace("ada: 9", "ada: 9/20"))
    said = course.autograder("grade")
    assert "ada: t1 moved from 2 to 12, which does not count: the grade is set" in said
    assert "di: t1 moved from 2 to 12, which does not count: it has a hand mark" in said
    assert as_nbgrader_has_it(course) == {"ada": 9, "bo": 18, "cy": 0, "di": 14}


@pytest.mark.parametrize("builder", [None, "autograder build", "nbgrader generate_assignment ps1 --force"])
def test_an_override_that_no_command_has_read_does_not_take_on_a_new_total(tmp_path, builder):
    """Without `configure`, nbgrader writes the new points in the gradebook behind our back."""
    course = Sample.plain(tmp_path)
    course.submit("ada", course.work())
    course.autograder("grade")
    # 15 can only be out of the new total.
    settings = "overrides: {ps1: {ada: 9, bo: 15}}"
    (tmp_path / "course.yaml").write_text(settings)
    cells = three_questions()
    cells[3].metadata.nbgrader["points"] = 12
    course.write_master(cells)
    if builder:
        run(*builder.split(), cwd=tmp_path)
    for command in ("export", "grade"):
        said = course.autograder(command, expect=2)
        assert "`ada: 9/10` to keep its share, or `ada: 9/20`" in said and "bo" not in said

    (tmp_path / "course.yaml").write_text(settings.replace("9", "9/10"))
    course.autograder("grade")
    (tmp_path / "course.yaml").write_text(settings.replace("9", "9/10, cy: 7"))
    assert {student: row["score"] for student, row in course.grades().items()} == {
        "ada": 18,
        "bo": 15,
        "cy": 7,
    }


def test_a_mark_in_formgrader_that_no_command_has_read_survives_new_points(tmp_path):
    course = Sample.plain(tmp_path, config=CONFIGURED)
    for student in ("ada", "bo"):
        course.submit(student, course.work())
    course.autograder("grade")
    course.mark("ada", "t1", 1)
    course.mark("bo", "t2", 1)
    (tmp_path / "course.yaml").write_text("points: {ps1: {t1: 12}}")
    cells = three_questions()
    cells[5].metadata.nbgrader["points"] = 6
    course.write_master(cells)
    course.autograder("grade", "--force", expect=1)
    grades = course.grades()
    assert (grades["ada"]["status"], grades["ada"]["score"]) == ("graded", 17)
    assert grades["bo"]["status"] == "needs_marking"
