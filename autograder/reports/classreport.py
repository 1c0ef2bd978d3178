"""The class report: what an instructor should teach again, and whom to talk to."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from nbgrader import api

from autograder.course.assignment import Assignment
from autograder.course.course import Course
from autograder.course.groups import group_of_each
from autograder.course.origins import load_origins
from autograder.gradebook.database import open_gradebook
from autograder.gradebook.rule import Standing
from autograder.reports import wronganswers
from autograder.reports.attention import LOW_SHARE, who_needs_attention
from autograder.reports.identical import given_text, identical_work
from autograder.reports.mastertext import MasterText
from autograder.reports.pages import TEMPLATES
from autograder.reports.statistics import FEWEST_FOR_DISCRIMINATION, histogram, question_figures


class ClassReport:
    """One assignment's part. It keeps no standings, so a whole term's parts fit in memory."""

    def __init__(self, assignment: Assignment, standings: Sequence[Standing]) -> None:
        self.names = _names(assignment.course)
        standings, self.anonymous = _without_doubles(assignment, standings, self.names)
        graded = [standing for standing in standings if standing.score is not None]
        # An override is a grade, but says nothing of any question.
        scored = [standing for standing in graded if standing.override is None]
        self.id = assignment.id
        self.title = assignment.masters[0].title if len(assignment.masters) == 1 else assignment.id
        self.max_score = assignment.points
        self.statuses = Counter(standing.status for standing in standings)
        expected = [standing.by_work or standing for standing in standings if standing.status != "excused"]
        self.expected, self.submitted = len(expected), sum(each.status != "missing" for each in expected)
        self.scored = len(scored)
        self.median = median(standing.score or 0 for standing in graded) if graded else None
        self.histogram = histogram(graded, self.max_score)
        self.questions = question_figures(assignment.questions, scored)
        self.attention = who_needs_attention(standings)
        # Anonymous work belongs to some of those who seem to have handed in nothing.
        self.expected -= min(self.anonymous, len(self.attention.missing))
        self.mistakes = wronganswers.common_mistakes(scored)
        self.shared = wronganswers.shared_answers(assignment, scored)
        self.quiz = wronganswers.quiz_questions(assignment, scored)
        self.to_mark = _still_to_mark(assignment, scored)
        given, groups = given_text(assignment), group_of_each(assignment.course, assignment.id)
        by_work = [standing.by_work or standing for standing in standings]
        were_run = [each.student for each in by_work if each.score is not None]
        self.identical = identical_work(assignment, were_run, groups, given)
        master = MasterText(assignment, given)
        with_work = [each.student for each in by_work if each.status != "missing"]
        self.quoting = [quoted for student in with_work if (quoted := master.quoted_by(student))]

    def who(self, student: str) -> str:
        return f"{name} ({student})" if (name := self.names.get(student)) else student


def write_page(reports: Sequence[ClassReport], path: Path) -> None:
    page = TEMPLATES.get_template("class_report.html").render(
        reports=reports, low_share=LOW_SHARE, fewest=FEWEST_FOR_DISCRIMINATION
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(page, encoding="utf-8", errors="replace")


def _still_to_mark(assignment: Assignment, scored: Sequence[Standing]) -> list[tuple[str, list[str]]]:
    """The title of each question that is marked by hand, and whose answers to it wait."""
    found = []
    for column, question in enumerate(assignment.questions):
        waiting = [standing.student for standing in scored if standing.marks[column].pending]
        if waiting and scored[0].marks[column].result.by_hand:
            found.append((question.title, waiting))
    return found


def _names(course: Course) -> dict[str, str]:
    with open_gradebook(course) as session:
        rows = session.execute(api.Student.__table__.select())
        return {row.id: " ".join(filter(None, (row.first_name, row.last_name))) for row in rows}


def _without_doubles(
    assignment: Assignment, standings: Sequence[Standing], names: dict[str, str]
) -> tuple[list[Standing], int]:
    """Leaves out the ids of other assignments' anonymous work, which are no students who missed this one.

    Also returns how many of this assignment's submissions are anonymous.
    """
    course = assignment.course

    def anonymous_in(name: str) -> set[str]:
        origins = load_origins(course, name)
        return {student for student in origins if origins[student].clues.anonymous and not names.get(student)}

    here = anonymous_in(assignment.id)
    elsewhere = {student for name in course.select() for student in anonymous_in(name)} - here
    kept = [each for each in standings if each.status != "missing" or each.student not in elsewhere]
    return kept, sum(each.student in here and each.status != "missing" for each in kept)
