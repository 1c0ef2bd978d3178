"""Until when each student can use tries."""

from collections.abc import Iterable
from datetime import UTC, datetime

from autograder.course.assignment import Assignment
from autograder.course.groups import group_of_each
from autograder.gradebook.duedates import Dates, read_dates


def expects_work(assignment: Assignment) -> bool:
    """Whether it is in the exchange, and someone's deadline has not passed."""
    dates, without_extension = read_dates(assignment), ""
    students = [without_extension, *dates.extensions]
    return _is_released(assignment) and any(_is_open(assignment, dates, student) for student in students)


def still_trying(assignment: Assignment, students: Iterable[str]) -> set[str]:
    """Those for whom, or for whose partner, a full page would be a further try, with the keys in it."""
    if assignment.id not in assignment.course.settings.tries:
        return set()
    dates, groups = read_dates(assignment), group_of_each(assignment.course, assignment.id)
    found = set()
    for student in students:
        members = groups[student].members if student in groups else [student]
        if any(_is_open(assignment, dates, member) for member in members):
            found.add(student)
    return found


def _is_open(assignment: Assignment, dates: Dates, student: str) -> bool:
    """With no due date, only the exchange can tell."""
    if dates.due is None:
        return _is_released(assignment)
    return not dates.is_late(student, datetime.now(UTC).replace(tzinfo=None))


def _is_released(assignment: Assignment) -> bool:
    return (assignment.course.outbound / assignment.id).is_dir()
