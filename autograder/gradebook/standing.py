"""Where each student stands: the result, the marker's work and the late penalty. Every report reads this."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import sqlalchemy as sql
from nbgrader import api
from sqlalchemy.orm import Session

from autograder.course.assignment import Assignment, Question
from autograder.gradebook.database import open_gradebook
from autograder.gradebook.duedates import save_deadline, warn_of_strangers
from autograder.gradebook.lateness import NO_TIME, LatePolicy
from autograder.gradebook.ledger import awaits_marker, cell_rows, key, recorded_rows, update
from autograder.grading.fingerprints import fingerprint
from autograder.grading.result import QuestionResult, Result, Status, read_result
from autograder.submission.files import scan

NOT_GRADED = "Not graded since the work or the assignment last changed. Run `autograder grade`."


@dataclass(frozen=True)
class Mark:
    """`score` is None while only a marker can give one; `pending` while one should look."""

    result: QuestionResult
    score: float | None
    pending: bool
    marked_by_hand: bool
    comments: list[str]


@dataclass
class Standing:
    """`score` is after the penalty. It is None without a grade, and provisional while `needs_marking`."""

    student: str
    assignment: str
    status: Status
    max_score: float
    cause: str = ""
    result: Result | None = None
    marks: list[Mark] = field(default_factory=list)
    seconds_late: float = 0
    penalties: dict[str, float] = field(default_factory=dict)
    # None where an LMS gave neither a time nor a flag. With only a flag, `seconds_late` stays 0.
    late: bool | None = False

    @property
    def lateness_is_known(self) -> bool:
        return self.late is False or self.seconds_late > 0

    @property
    def penalty(self) -> float:
        return round(sum(self.penalties.values()), 6)

    @property
    def score(self) -> float | None:
        if self.status not in ("graded", "needs_marking"):
            return None
        return round(sum(mark.score or 0 for mark in self.marks) - self.penalty, 6)


def standings(assignment: Assignment, fresh: Sequence[Result] | None = None) -> list[Standing]:
    """For the whole class, or for results that were just recorded. Brings the gradebook's penalties up to date."""
    course, total = assignment.course, sum(question.points for question in assignment.questions)
    results: dict[str, Result | None] = {result.student: result for result in fresh or []}
    if fresh is None:
        results = {
            student: _current_result(assignment, student) for student in course.students(assignment.id)
        }
    with open_gradebook(course) as session:
        row = session.scalar(sql.select(api.Assignment).filter_by(name=assignment.id))
        row_id = row.id if row else ""
        grades, comments = (cell_rows(session, row_id, kind) for kind in (api.Grade, api.Comment))
        entered = recorded_rows(session, row_id)
        roster = (
            set(session.scalars(sql.select(api.Student.id))) - set(course.excluded)
            if fresh is None
            else set()
        )
        found = []
        for student in sorted(roster | set(results)):
            found.append(standing := Standing(student, assignment.id, "missing", total))
            if student not in results:
                continue
            result, known = results[student], entered.get(student)
            if result and not result.has_score:
                standing.status, standing.cause, standing.result = result.status, result.cause, result
            elif not result or not known or known.fingerprint != result.fingerprint:
                standing.status, standing.cause = "grader_error", NOT_GRADED
            else:
                standing.result = result
                standing.marks = [
                    _mark(question, outcome, grades[student], comments.get(student, {}), known.answers)
                    for question, outcome in zip(assignment.questions, result.questions, strict=True)
                ]
                standing.status = (
                    "needs_marking" if any(mark.pending for mark in standing.marks) else "graded"
                )
        warn_of_strangers(assignment, {*session.scalars(sql.select(api.Student.id)), *results})
        if row:
            _apply_penalties(session, assignment, row, {s.student: s for s in found if s.score is not None})
    return found


def _current_result(assignment: Assignment, student: str) -> Result | None:
    result = read_result(assignment.course.path("autograded", assignment.id, student))
    return (
        result
        if result and result.fingerprint == fingerprint(assignment, scan(assignment, student))
        else None
    )


def _mark(
    question: Question, result: QuestionResult, grades: dict[str, Any], comments: dict[str, Any], answers: Any
) -> Mark:
    name = key(question.notebook, question.id)
    grade = grades[name]
    score = result.score if grade.manual_score is None else grade.manual_score
    cells = dict.fromkeys(key(question.notebook, cell.name) for cell in (*question.answers, question.cell))
    written = [comments[cell].manual_comment for cell in cells if cell in comments]
    return Mark(
        result,
        None if score is None else score + (grade.extra_credit or 0),
        pending=score is None or awaits_marker(grade, answers, name),
        marked_by_hand=grade.manual_score is not None,
        comments=[comment for comment in written if comment],
    )


def _apply_penalties(session: Session, assignment: Assignment, row: Any, scored: dict[str, Standing]) -> None:
    save_deadline(session, assignment, row)
    policy = LatePolicy(assignment, row.duedate)
    page, submitted, notebook = (
        kind.__table__ for kind in (api.SubmittedNotebook, api.SubmittedAssignment, api.Notebook)
    )
    columns = page.c.id, page.c.late_submission_penalty, notebook.c.name
    query = sql.select(*columns, submitted.c.student_id, submitted.c.timestamp, submitted.c.extension)
    changes = []
    for entry in session.execute(
        query.select_from(page.join(submitted).join(notebook)).where(notebook.c.assignment_id == row.id)
    ):
        if standing := scored.get(entry.student_id):
            standing.seconds_late = policy.seconds_late(entry.timestamp, entry.extension)
            standing.late = standing.seconds_late > 0
            if entry.timestamp is None:
                standing.late = policy.flagged_late(entry.student_id, entry.extension)
            if not standing.lateness_is_known and policy.costs_points:
                standing.status, standing.cause = "needs_marking", NO_TIME[standing.late]
            score = sum(mark.score or 0 for mark in standing.marks if mark.result.notebook == entry.name)
            penalty = policy.penalty(entry.student_id, score, standing.seconds_late)
            standing.penalties[entry.name] = penalty or 0
            if penalty != entry.late_submission_penalty:
                changes.append({"row": entry.id, "late_submission_penalty": penalty})
    update(session, api.SubmittedNotebook, changes)
