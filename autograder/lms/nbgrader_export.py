"""A plugin for `nbgrader export`."""

from pathlib import Path

from nbgrader.api import Gradebook
from nbgrader.plugins import CsvExportPlugin

from autograder.common.errors import UserError
from autograder.course.assignment import Assignment
from autograder.course.course import Course
from autograder.gradebook.rule import Standing
from autograder.gradebook.standing import settle
from autograder.lms.people import one_id_each
from autograder.lms.sharing import share_before_reading


class FreshPenalties(CsvExportPlugin):
    """nbgrader's own CSV, after the penalties have caught up with course.yaml and the latest marks."""

    def export(self, gradebook: Gradebook) -> None:
        gradebook.db.commit()
        try:
            standings = _settle_all(Course(Path(self.parent.coursedir.root)))
        except UserError as error:
            self.parent.fail("%s", error)
        super().export(gradebook)
        excused = {(each.assignment, each.student) for each in standings if each.status == "excused"}
        if excused:
            _write_excuses(Path(self.to or "grades.csv"), excused)


def _settle_all(course: Course) -> list[Standing]:
    with one_id_each(course):
        share_before_reading(course, course.select())
        return [each for name in course.select() for each in settle(Assignment(course, name))]


def _write_excuses(path: Path, excused: set[tuple[str, str]]) -> None:
    """nbgrader writes 0 for missing work. It quotes nothing, so the fields after the names count from the end."""
    rows = [line.split(",") for line in path.read_text().splitlines()]
    student, score = rows[0].index("student_id"), rows[0].index("score") - len(rows[0])
    for row in rows:
        if (row[0], row[student]) in excused:
            row[score] = "excused"
    path.write_text("".join(",".join(row) + "\n" for row in rows))
