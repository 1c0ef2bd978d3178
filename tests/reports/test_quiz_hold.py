"""While anyone may hand in, nothing that a student receives depends on the quiz."""

import json
import shutil
from datetime import UTC, datetime, timedelta

import pytest
from support import WARMUP, Sample

from autograder.cli import main
from autograder.gradebook.rule import Mark, Standing
from autograder.grading.result import QuestionResult, Result
from autograder.lms.exports.gradescope import results
from autograder.practice.graded import load_graded

NOW = datetime.now(UTC).replace(tzinfo=None, microsecond=0)
PAST, FUTURE = NOW - timedelta(2), NOW + timedelta(2)
OVER = f"due: {{warmup: {PAST}}}\n"
KEY = "their effect fades"


def timeless(_):
    """Each of pytest's workers must find the same ids, whenever it starts."""
    return "case"


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    course = Sample(tmp_path_factory.mktemp("quiz"), "warmup", "assignments")
    assert main(["init", str(course.root)]) == 0
    (course.root / "course.yaml").write_text("seed: 0")
    assert main(["build", f"--course={course.root}"]) == 0
    (quiz,) = load_graded(course.root / "solutions/warmup/quiz.yaml", 0)
    choices = [quiz.key_source, *quiz.wrong_sources, quiz.placeholder, f"{quiz.id} = undefined"]
    for number, choice in enumerate(choices):
        work = course.work(WARMUP | {f"{quiz.id}_answer": choice}).add(f"print({quiz.id})", quiz.id)
        course.submit(f"student{number}", work, timestamp=f"{NOW - timedelta(1)} UTC")
    main(["grade", f"--course={course.root}"])
    return course


@pytest.fixture
def course(graded, tmp_path):
    return Sample(shutil.copytree(graded.root, tmp_path / "course"), "warmup", "assignments")


def feedback(course, settings, *flags, status=0):
    (course.root / "course.yaml").write_text(f"seed: 0\ntimezone: UTC\n{settings}")
    assert main(["feedback", f"--course={course.root}", *flags]) == status
    return {course.page(f"student{number}").replace(f"student{number}", "") for number in range(5)}


def add_config(course, line):
    with (course.root / "nbgrader_config.py").open("a") as config:
        config.write(line + "\n")


@pytest.mark.parametrize(
    ("settings", "holder"),
    [
        (f"due: {{warmup: {FUTURE}}}", "everyone: due"),
        (OVER + "extensions: {warmup: {absent: 3 days}}", "absent: an extension until"),
        (OVER + "extensions: {warmup: {absent: unlimited}}", "absent: an extension without end"),
        (OVER + "late: {percent_per_day: 10}", "the late policy"),
        (OVER + "late: {percent_per_day: 90, max_percent: 50}", "the late policy"),
        (
            OVER + "late: {zero_after: 1 day}\nextensions: {warmup: {absent: 36 hours}}",
            "absent: the late policy",
        ),
    ],
    ids=timeless,
)
def test_every_page_is_the_same_while_someone_may_hand_in(course, capsys, settings, holder):
    (page,) = feedback(course, settings)
    assert "4 / 5, without the quiz" in page and KEY not in page
    assert holder in capsys.readouterr().out


@pytest.mark.parametrize(
    "settings",
    ["", OVER, OVER + "late: {percent_per_day: 50}", OVER + "late: {zero_after: 36 hours}"],
    ids=timeless,
)
def test_the_quiz_is_explained_once_it_is_over(course, settings):
    feedback(course, settings)
    assert KEY in course.page("student1")


def test_formgraders_dates_hold_it_too_and_a_flag_releases_it(course, capsys):
    with course.gradebook() as book:
        book.find_assignment("warmup").duedate = FUTURE
    assert len(feedback(course, "")) == 1
    with course.gradebook() as book:
        book.find_assignment("warmup").duedate = PAST
        book.find_submission("warmup", "student2").extension = timedelta(3)
    assert all("without the quiz" in page for page in feedback(course, ""))
    assert "student2: an extension until" in capsys.readouterr().out
    assert len(feedback(course, "", "--release-quiz")) == 5 and KEY in course.page("student1")


def test_a_late_plugin_is_asked(course):
    add_config(course, "c.LateSubmissionPlugin.penalty_method = 'zero'")
    assert len(feedback(course, OVER)) == 5
    add_config(course, "from nbgrader.plugins import BasePlugin")
    add_config(
        course, "class Half(BasePlugin): late_submission_penalty = lambda _, who, score, late: score / 2"
    )
    add_config(course, "c.AssignLatePenalties.plugin_class = Half")
    assert len(feedback(course, OVER)) == 1


def test_without_a_date_the_exchange_tells(course, tmp_path, capsys):
    add_config(course, f"c.Exchange.root = '{tmp_path}'\nc.CourseDirectory.course_id = 'c'")
    (released := tmp_path / "c/outbound/warmup").mkdir(parents=True)
    with course.gradebook() as book:
        book.add_student("absent")
    assert len(feedback(course, "")) == 1
    assert "absent: nothing handed in yet" in capsys.readouterr().out
    released.rmdir()
    assert len(feedback(course, "")) == 5
    assert "There is no due date" in capsys.readouterr().out


def test_a_page_that_cannot_be_replaced_is_kept(course, capsys):
    before = feedback(course, "")
    (course.folder("submitted", "student0") / "more.txt").write_text("Handed in again.")
    (course.folder("autograded", "student1") / "warmup.ipynb").unlink()
    record = course.result("student2") | {"status": "grader_error", "cause": "It broke."}
    (course.folder("autograded", "student2") / "autograder_result.json").write_text(json.dumps(record))
    assert feedback(course, "", status=1) == before
    assert capsys.readouterr().out.count("no new page, and the old one is kept") == 3
    assert (course.folder("feedback", "student0") / "submission_secret.txt").exists()


def test_gradescope_shows_nothing_of_the_quiz_at_once():
    def shown(score, doubt="", repairs=()):
        question = QuestionResult("quiz_a", "ps1", "Quiz 1", 1, score, doubt=doubt)
        result = Result("ada", "ps1", "", "graded", repairs=list(repairs))
        marks = [Mark(question, score, bool(doubt), False, [])]
        sent = results(Standing("ada", "ps1", "graded", 1, result=result, marks=marks), ["quiz_a"])
        assert {test["visibility"] for test in sent["tests"]} == {"after_published"}
        return sent["output"]

    assert shown(1) == shown(0) == shown(0, "The cells were out of order.", ["A cell was run again."])
