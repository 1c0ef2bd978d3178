"""A plugin for `nbgrader export`."""

from pathlib import Path

from nbgrader.api import Gradebook
from nbgrader.plugins import CsvExportPlugin

from autograder.course.assignment import Assignment
from autograder.course.course import Course
from autograder.gradebook.standing import settle
from autograder.lms.people import one_id_each


class FreshPenalties(CsvExportPlugin):
    """nbgrader's own CSV, after the penalties have caught up with course.yaml and the latest marks."""

    def export(self, gradebook: Gradebook) -> None:
        course = Course(Path(self.parent.coursedir.root))
        gradebook.db.commit()
        with one_id_each(course):
            for name in course.select():
                settle(Assignment(course, name))
        super().export(gradebook)
