"""Until when each student can use tries."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

from autograder.course.assignment import Assignment
from autograder.course.groups import group_of_each
from autograder.reports.quizhold import read_dates


class Deadlines:
    """From course.yaml and the gradebook together, as they are now. Times are naive UTC."""

    def __init__(self, assignment: Assignment) -> None:
        self._due, self._extensions = read_dates(assignment)
        self._is_released = (assignment.course.outbound / assignment.id).is_dir()

    def is_late(self, student: str, moment: datetime) -> bool:
        return self._due is not None and moment > self._due + self._extensions.get(student, timedelta())

    def is_open(self, student: str) -> bool:
        """With no due date, only the exchange can tell."""
        if self._due is None:
            return self._is_released
        return not self.is_late(student, datetime.now(UTC).replace(tzinfo=None))

    @property
    def expects_work(self) -> bool:
        without_extension = ""
        return self._is_released and any(map(self.is_open, [without_extension, *self._extensions]))


def still_trying(assignment: Assignment, students: Iterable[str]) -> set[str]:
    """Those for whom, or for whose partner, a full page would be a further try, with the keys in it."""
    if assignment.id not in assignment.course.settings.tries:
        return set()
    deadlines, groups = Deadlines(assignment), group_of_each(assignment.course, assignment.id)
    members = {student: groups[student].members if student in groups else (student,) for student in students}
    return {student for student, group in members.items() if any(map(deadlines.is_open, group))}
