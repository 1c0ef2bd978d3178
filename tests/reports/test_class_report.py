import dataclasses
import html
import shutil
import zipfile

import msgspec
import numpy as np
import pytest
from browser import chromium  # noqa: F401
from markdown_it import MarkdownIt
from nbgrader.api import Gradebook
from scipy.stats import pearsonr

from autograder.authoring.simulate import right_answers, write_notebooks
from autograder.cli import main
from autograder.course.assignment import Assignment
from autograder.course.course import Course
from autograder.gradebook.standing import settle
from autograder.grading.result import NamedMistake
from autograder.reports.classreport import ClassReport, write_page
from autograder.reports.summary import summary

TITLE = "3. A function"
MARKUP = "<img src=x onerror=alert(1)>"
FUNCTION = "def smoothed_rate(tosses, alpha):\n    return "
WEAK = {"rate": "rate = 7 / 10", "smoothed_rate": FUNCTION + f"len(tosses) + 5.0  # </pre>{MARKUP}"}
CHANGES = {
    **{f"right{number}": {} for number in range(5)},
    "fair": {"rate": "rate = 7 / 10"},
    "alone": {"rate": "rate = 0.123"},
    "blank_proof": {"limit": None},
    "weak1": WEAK | {"quiz_more_tosses": "distractor"},
    "weak2": WEAK | {"quiz_more_tosses": "distractor", "smoothed_rate": FUNCTION + "5.0 + len(tosses)"},
    MARKUP: {},
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """A simulated class in which every figure can be counted by eye."""
    root = tmp_path_factory.mktemp("report") / "course"
    main(["init", str(root)])
    assignment = Assignment(Course(root), "warmup")
    quiz = assignment.quiz["quiz_more_tosses"]
    distractor = quiz.wrong_sources[0]
    for student, changes in CHANGES.items():
        answers = right_answers(assignment)
        for question in (question for question in assignment.questions if question.id in changes):
            cell, source = question.answers[-1], changes[question.id]
            answers[cell] = distractor if source == "distractor" else source or cell.released
        write_notebooks(assignment, answers, root / "submitted" / student / "warmup")
    (root / "submitted" / MARKUP / "warmup/warmup.ipynb").write_text("not a notebook")
    main(["grade", "--course", str(root)])
    with Gradebook(f"sqlite:///{root}/gradebook.db", "course") as gradebook:
        gradebook.add_student("absent")
    return root


@pytest.fixture(scope="module")
def assignment(course):
    return Assignment(Course(course), "warmup")


@pytest.fixture(scope="module")
def report(assignment):
    return ClassReport(assignment, settle(assignment))


def test_who_needs_attention(report):
    assert report.attention.missing == ["absent"]
    assert [student for student, _ in report.attention.unreadable] == [MARKUP]
    assert [student for student, _ in report.attention.struggling] == ["weak1", "weak2"]
    assert report.attention.struggling[0][1] == f"1 of 5 points marked so far. Lost most on “{TITLE}”."


def test_work_without_a_score_is_not_counted_as_zero(report):
    assert [bin.final + bin.provisional for bin in report.histogram] == [0, 2, 0, 0, 0, 0, 2, 0, 6, 0]
    assert sum(bin.final for bin in report.histogram) == 1
    assert report.median == 5


def test_difficulty_and_discrimination(report):
    figures = {question.id: question for question in report.questions}
    assert figures["rate"].mean == pytest.approx(0.6)
    own, rest = [1] * 6 + [0] * 4, [4] * 8 + [1] * 2
    assert figures["rate"].discrimination == pytest.approx(pearsonr(own, rest).statistic)
    assert (figures["rate_formula"].mean, figures["rate_formula"].discrimination) == (1, None)
    assert figures["limit"].mean is None, "one blank proof must not make the question look impossible"


def test_mistakes_distractors_and_proofs(report):
    assert [(m.mistake.name, m.students) for m in report.mistakes] == [
        ("no_smoothing", ["fair", "weak1", "weak2"])
    ]
    (quiz,) = report.quiz
    assert (quiz.right, [distractor.count for distractor in quiz.distractors]) == (8, [2, 0])
    assert all(distractor.text for distractor in quiz.distractors)
    ((_, waiting),) = report.to_mark
    assert set(waiting) == set(CHANGES) - {"blank_proof", MARKUP}


def test_the_same_wrong_result_is_grouped_however_it_was_written(report):
    (shared,) = report.shared
    assert (shared.students, shared.example) == (["weak1", "weak2"], WEAK["smoothed_rate"])
    assert shared.also == [], "their mistake in `rate` has no bearing on the function"


def test_hand_marks_count(course, tmp_path):
    root = shutil.copytree(course, tmp_path / "course")
    with Gradebook(f"sqlite:///{root}/gradebook.db", "course") as gradebook:
        marks = [("limit", student, 0.5) for student in set(CHANGES) - {"blank_proof", MARKUP}]
        for cell, student, score in [*marks, ("rate", "fair", 1)]:
            grade = gradebook.find_grade(cell, "warmup", "warmup", student)
            grade.manual_score, grade.needs_manual_grade = score, False
        gradebook.db.commit()
    assignment = Assignment(Course(root), "warmup")
    report = ClassReport(assignment, settle(assignment))
    assert {q.id: q.mean for q in report.questions}["limit"] == pytest.approx(0.45)
    assert (report.to_mark, report.mistakes[0].students) == ([], ["weak1", "weak2"])


def test_the_page_is_offline_and_students_text_stays_text(course, chromium, tmp_path):  # noqa: F811
    path = tmp_path / "report.html"
    assert main(["report", "--course", str(course), "--output", str(path)]) == 0
    page, requests = chromium.new_page(viewport={"width": 400, "height": 800}), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(path.as_uri())
    assert requests == [path.as_uri()]
    assert page.locator("script, img").count() == 0
    assert page.locator(".shared pre").inner_text().strip() == WEAK["smoothed_rate"]
    assert page.locator("td.student").first.inner_text() == MARKUP
    heights = page.locator(".histogram g").evaluate_all(
        "bins => bins.map(bin => [...bin.querySelectorAll('rect')].reduce((h, r) => h + r.getBBox().height, 0))"
    )
    assert np.array(heights) / max(heights) * 6 == pytest.approx([0, 2, 0, 0, 0, 0, 2, 0, 6, 0], abs=0.01)
    assert page.evaluate("document.documentElement.scrollWidth") <= 400
    page.close()


def test_students_text_stays_text_in_the_summary(report):
    page = MarkdownIt("commonmark", {"html": True}).enable("table").render(summary([report]))
    assert "<li>&lt;img src=x onerror=alert(1)&gt;: " in page
    assert "<td>warmup</td>" in page


def test_ungraded_work_is_reported_and_has_no_figures(course, tmp_path, capsys):
    root = shutil.copytree(course, tmp_path / "course", ignore=shutil.ignore_patterns("autograded"))
    assert main(["report", "--course", str(root)]) == 1
    assert "fair has no score" in capsys.readouterr().out
    assert "<svg" not in (root / "report.html").read_text()


def test_three_thousand_students_give_a_small_page_and_summary(assignment, tmp_path):
    few = settle(assignment)
    many = few + [dataclasses.replace(s, student=f"z{n}{s.student}") for n in range(249) for s in few]
    report = ClassReport(assignment, many)
    write_page([report, report], tmp_path / "report.html")
    assert (len(many), len(report.shared[0].students)) == (3000, 500)
    assert (tmp_path / "report.html").stat().st_size < 1_000_000
    assert len(summary([report])) < 10_000


def test_a_late_penalty_lowers_the_score_but_is_not_taken_for_weakness(assignment):
    strong = next(standing for standing in settle(assignment) if standing.student == "right0")
    late = dataclasses.replace(strong, seconds_late=36 * 3600, penalties={"warmup": 4})
    report = ClassReport(assignment, [late])
    assert report.attention.late == [("right0", "1.5 days late, with a penalty of 4 so far.")]
    assert (report.median, report.attention.struggling) == (1, [])


def test_lateness_without_a_time_is_listed_with_its_cause(assignment):
    strong = next(standing for standing in settle(assignment) if standing.student == "right0")
    found = ClassReport(assignment, [dataclasses.replace(strong, late=True, cause="No time.")]).attention
    assert found.to_confirm == [("right0", "No time.")]
    assert [student for student, _ in found.late] == ["right0"]


def with_results(standing, student, **changes):
    """A copy for another student, with changes to the named questions' results and scores."""
    marks = []
    for mark in standing.marks:
        result = msgspec.structs.replace(mark.result, **changes.get(mark.result.id, {}))
        marks.append(
            dataclasses.replace(mark, result=result, score=result.score, pending=result.score is None)
        )
    status = "needs_marking" if any(mark.pending for mark in marks) else "graded"
    return dataclasses.replace(standing, student=student, marks=marks, status=status)


def test_a_mistake_is_counted_once_for_each_student_who_made_it_anywhere(assignment):
    right = next(standing for standing in settle(assignment) if standing.student == "right0")

    def made(name, title, **others):
        return {"score": 0, "mistakes": [NamedMistake(name, title)], **others}

    slip, renamed, reworded = made("slip", "A slip"), made("other", "A slip"), made("slip", "Its twin")
    standings = [
        *(with_results(right, f"rival{n}", rate=made("rival", "A rival")) for n in range(3)),
        with_results(right, "a", rate=slip, smoothed_rate=reworded),
        with_results(right, "b", rate=slip),
        with_results(right, "c", smoothed_rate=reworded),
        with_results(right, "d", rate_formula=renamed),
        with_results(right, "e", rate_formula=made("slip", "A slip", score=1, carried_from=["rate"])),
    ]
    assert [(each.mistake.title, each.students) for each in ClassReport(assignment, standings).mistakes] == [
        ("A slip", ["a", "b", "c", "d"]),
        ("A rival", ["rival0", "rival1", "rival2"]),
    ]


def test_a_final_score_under_half_is_listed_while_others_wait(assignment):
    right = next(standing for standing in settle(assignment) if standing.student == "right0")
    low = with_results(right, "low", smoothed_rate={"score": 0}, limit={"score": 0}, rate={"score": 0.7})
    half = with_results(right, "half", smoothed_rate={"score": 0}, limit={"score": 0})
    late = dataclasses.replace(with_results(right, "late", limit={"score": 1}), penalties={"warmup": 4})
    assert ClassReport(assignment, [right, low, half, late]).attention.struggling == [
        ("late", "2 of 6 points, after a late penalty of 4."),
        ("low", f"2.7 of 6 points. Lost most on “{TITLE}”."),
    ]


def test_names_are_shown_and_anonymous_work_is_no_further_student(course, tmp_path):
    root = shutil.copytree(course, tmp_path / "course")
    (root / "list.csv").write_text(f"id,First name,Last name\nweak1,Wen,{MARKUP}\nabsent,Abe,Sent\n")
    with zipfile.ZipFile(root / "download.zip", "w") as archive:
        archive.writestr("anon_Ab3xZ_900_warmup.ipynb", "{}")
    for command in (
        ["roster", root / "list.csv"],
        ["import", root / "download.zip", "--assignment=warmup"],
        ["report"],
    ):
        main([*map(str, command), "--course", str(root)])
    page = (root / "report.html").read_text()
    assert f"Wen {html.escape(MARKUP)} (weak1)" in page and MARKUP not in page
    assert "<b>12 of 12</b>" in page and "Nothing handed in" not in page
