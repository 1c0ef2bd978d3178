"""A row for each student and assignment, and a column for each question."""

from collections import Counter
from collections.abc import Iterator

from autograder.gradebook.rule import Standing
from autograder.lms.grades import Grades
from autograder.lms.tables import Value, write_table

_ABOUT = ("student", "last_name", "first_name", "email", "assignment", "status")
_TOTALS = ("score", "score_so_far", "max_score", "late", "seconds_late", "penalty")
_LATE = {True: "yes", False: "no", None: "unknown"}


def render(grades: Grades) -> str:
    return write_table(_rows(grades))


def _rows(grades: Grades) -> Iterator[list[Value]]:
    places = [(each.id, q.notebook, q.id) for each in grades.standings for q in each.questions]
    uses = Counter([*_ABOUT, *_TOTALS, *(question for _, _, question in places)])
    headings = [
        question if uses[question] == 1 else f"{assignment}/{notebook}/{question}"
        for assignment, notebook, question in places
    ]
    yield [*_ABOUT, *_TOTALS, *headings]
    for assignment, found in grades.standings.items():
        for standing in found:
            who = grades.person(standing.student)
            about = [who.id, who.last_name, who.first_name, who.email, assignment.id, standing.status]
            settled = (mark for mark in standing.marks if not mark.pending)
            scores = {(assignment.id, mark.result.notebook, mark.result.id): mark.score for mark in settled}
            yield [*about, *_totals(standing), *(scores.get(place) for place in places)]


def _totals(standing: Standing) -> list[Value]:
    if standing.score is None:
        return [None, None, standing.max_score, None, None, None]
    final = standing.score if standing.status == "graded" else None
    seconds = standing.seconds_late if standing.lateness_is_known else None
    return [final, standing.score, standing.max_score, _LATE[standing.late], seconds, standing.penalty]
