"""A plugin for `nbgrader export`."""

from collections.abc import Mapping
from pathlib import Path

import sqlalchemy as sql
from nbgrader import api
from nbgrader.plugins import CsvExportPlugin

from autograder.common.errors import UserError
from autograder.course.assignment import Assignment
from autograder.course.course import Course
from autograder.gradebook.database import recorded
from autograder.gradebook.rule import Standing
from autograder.gradebook.standing import settle
from autograder.lms.people import one_id_each
from autograder.lms.sharing import share_before_reading


class FreshPenalties(CsvExportPlugin):
    """nbgrader's own CSV, after the penalties have caught up with course.yaml and the latest marks.

    It has no column for a status, so a score that is not final gives way to one.
    """

    def export(self, gradebook: api.Gradebook) -> None:
        gradebook.db.commit()
        try:
            standings = _settle_all(Course(Path(self.parent.coursedir.root)))
        except UserError as error:
            self.parent.fail("%s", error)
        super().export(gradebook)
        not_ours, statuses = _graded_by_nbgrader(gradebook), {}
        for standing in standings:
            place = standing.assignment, standing.student
            keeps_its_score = standing.status == "stale" and place in not_ours
            if standing.status not in ("graded", "missing") and not keeps_its_score:
                statuses[place] = standing.status
        if statuses:
            _write_statuses(Path(self.to or "grades.csv"), statuses)


def _settle_all(course: Course) -> list[Standing]:
    with one_id_each(course):
        share_before_reading(course, course.select())
        return [each for name in course.select() for each in settle(Assignment(course, name))]


def _graded_by_nbgrader(gradebook: api.Gradebook) -> set[tuple[str, str]]:
    """The assignment and student of each submission that `grade` has never entered."""
    submitted = api.SubmittedAssignment
    query = sql.select(api.Assignment.name, submitted.student_id).join(submitted)
    found = gradebook.db.execute(query.where(submitted.id.not_in(sql.select(recorded.c.submission_id))))
    return {(assignment, student) for assignment, student in found}


def _write_statuses(path: Path, statuses: Mapping[tuple[str, str], str]) -> None:
    """By assignment and student. nbgrader quotes nothing, so the fields after the names count from the end."""
    rows = [line.split(",") for line in path.read_text().splitlines()]
    student, score = rows[0].index("student_id"), rows[0].index("score") - len(rows[0])
    for row in rows:
        if status := statuses.get((row[0], row[student])):
            row[score] = status
    path.write_text("".join(",".join(row) + "\n" for row in rows))
