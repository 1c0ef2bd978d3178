"""A plugin for `nbgrader export`."""

from pathlib import Path

from nbgrader.api import Gradebook
from nbgrader.plugins import CsvExportPlugin

from autograder.course.assignment import Assignment
from autograder.course.course import Course
from autograder.gradebook.standing import settle


class FreshPenalties(CsvExportPlugin):
    """nbgrader's own CSV, after the penalties have caught up with course.yaml and the latest marks."""

    def export(self, gradebook: Gradebook) -> None:
        course = Course(Path(self.parent.coursedir.root))
        gradebook.db.commit()
        with course.locked():
            for name in course.select():
                settle(Assignment(course, name))
        super().export(gradebook)
