"""Holding a graded quiz back. Its key is the same for the whole class, and even a score gives it away."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import msgspec

from autograder.common.notebooks import Cell, nbgrader_fields
from autograder.course.assignment import Assignment
from autograder.course.deadlines import UNLIMITED
from autograder.course.releases.quizcells import prompt_id
from autograder.gradebook.duedates import read_dates
from autograder.gradebook.lateness import LatePolicy
from autograder.gradebook.rule import Standing
from autograder.grading.result import Status

_NAMED = 10


def who_may_hand_in(assignment: Assignment, standings: Sequence[Standing]) -> list[str]:
    """Those who hold the quiz open, each with the reason. `standings` are the whole class's."""
    now = datetime.now(UTC).replace(tzinfo=None)
    due, extensions = read_dates(assignment)
    if due is None:
        # Only the exchange can then tell that the assignment is not over.
        missing = [standing.student for standing in standings if standing.status == "missing"]
        if missing and (assignment.course.outbound / assignment.id).is_dir():
            return [f"{_some(missing)}: nothing handed in yet, no due date, and it is still in the exchange"]
        return []
    policy = LatePolicy(assignment, due)
    holders = []

    def late_work_counts(student: str) -> bool:
        late_by = now - due - extensions.get(student, timedelta())
        return not policy.is_closed(student, late_by.total_seconds())

    if now <= due:
        holders.append(f"everyone: due {due:%Y-%m-%d %H:%M} UTC")
    on_time = {student: length for student, length in extensions.items() if now - due <= length}
    for student, length in sorted(on_time.items()):
        end = "without end" if length >= UNLIMITED else f"until {due + length:%Y-%m-%d %H:%M} UTC"
        holders.append(f"{student}: an extension {end}")
    students = sorted({*extensions, *(standing.student for standing in standings)} - set(on_time))
    if now > due and (late := [student for student in students if late_work_counts(student)]):
        holders.append(f"{_some(late)}: the late policy still gives marks")
    return holders


def without_quiz(assignment: Assignment, standing: Standing) -> Standing:
    """As if there were no quiz. The penalty and the repairs go too, since either can follow from its score."""
    points = standing.max_score - sum(question.points for question in assignment.quiz.values())
    if standing.score is None or standing.result is None:
        return replace(standing, max_score=points)
    quiz = {(assignment.masters[-1].name, name) for name in assignment.quiz}
    marks = [mark for mark in standing.marks if (mark.result.notebook, mark.result.id) not in quiz]
    waits = standing.cause or any(mark.pending for mark in marks)
    status: Status = "needs_marking" if waits else "graded"
    result = msgspec.structs.replace(standing.result, repairs=[], questions=[mark.result for mark in marks])
    return replace(standing, status=status, max_score=points, result=result, marks=marks, penalties={})


def cells_without_quiz(assignment: Assignment, cells: list[Cell]) -> list[Cell]:
    """The quiz closes the notebook, so the cells that follow its start go too, unless they are a question's."""
    quiz = {name for id_ in assignment.quiz for name in (prompt_id(id_), f"{id_}_answer", id_)}
    kept, in_quiz = [], False
    for cell in cells:
        if name := nbgrader_fields(cell).get("grade_id"):
            in_quiz = name in quiz
        if not in_quiz:
            kept.append(cell)
    return kept


def _some(students: Sequence[str]) -> str:
    more = f" and {len(students) - _NAMED} more" if len(students) > _NAMED else ""
    return ", ".join(students[:_NAMED]) + more
