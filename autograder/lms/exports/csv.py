"""A row for each student and assignment, and a column for each question."""

from collections import Counter
from collections.abc import Iterator

from autograder.lms.grades import Grades
from autograder.lms.tables import Value, write_table

_COLUMNS = (
    *("student", "last_name", "first_name", "email", "assignment", "status"),
    *("score", "score_so_far", "max_score", "late", "seconds_late", "penalty"),
)


def render(grades: Grades) -> str:
    return write_table(_rows(grades))


def _rows(grades: Grades) -> Iterator[list[Value]]:
    places = [(each.id, q.notebook, q.id) for each in grades.standings for q in each.questions]
    uses = Counter([*_COLUMNS, *(question for _, _, question in places)])
    headings = [
        question if uses[question] == 1 else f"{assignment}/{notebook}/{question}"
        for assignment, notebook, question in places
    ]
    yield [*_COLUMNS, *headings]
    for assignment, found in grades.standings.items():
        for standing in found:
            person, scored = grades.person(standing.student), standing.score is not None
            settled = (mark for mark in standing.marks if not mark.pending)
            scores = {(assignment.id, mark.result.notebook, mark.result.id): mark.score for mark in settled}
            yield [
                *(person.id, person.last_name, person.first_name, person.email),
                *(assignment.id, standing.status),
                standing.score if standing.status == "graded" else None,
                standing.score,
                standing.max_score,
                {True: "yes", False: "no", None: "unknown"}[standing.late] if scored else None,
                standing.seconds_late if scored and standing.lateness_is_known else None,
                standing.penalty if scored else None,
                *(scores.get(place) for place in places),
            ]
