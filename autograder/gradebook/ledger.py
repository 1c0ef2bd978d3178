"""Entering results in the gradebook. A marker's scores and comments are never touched."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

import msgspec
import sqlalchemy as sql
from nbgrader import api
from sqlalchemy.orm import Session

from autograder.course.assignment import Assignment
from autograder.gradebook.database import open_gradebook, recorded, submission_rows
from autograder.gradebook.review import Entry, review
from autograder.gradebook.rows import RowChange, Rows, insert, key, update
from autograder.gradebook.structure import complete_submissions, save_assignment
from autograder.grading.result import Result
from autograder.submission.timestamp import gradebook_time

# Formgrader shows a score only while the gradebook has the time that the submission has.
_TIME_OF_NO_SUBMISSION = datetime(1970, 1, 1)


@dataclass(frozen=True)
class Moved:
    """An automatic score that a regrade changed."""

    student: str
    question: str
    old: float | None
    new: float | None


def record(assignment: Assignment, results: Sequence[Result]) -> list[Moved]:
    """One transaction, which changes nothing if it is repeated."""
    with open_gradebook(assignment.course) as session:
        row = save_assignment(session, assignment)
        submissions = _save_submissions(session, assignment, row.id, results)
        complete_submissions(session, row)
        rows = Rows(session, row.id)
        moved: list[Moved] = []
        grades: list[RowChange] = []
        comments: list[RowChange] = []
        notes = []
        for result in results:
            if result.student not in submissions:
                continue
            entries, changed_grades = _reviewed(assignment, rows, result)
            grades += changed_grades
            comments += _changed_comments(rows, result)
            moved += _moved(rows, result)
            before = rows.fingerprints.get(result.student), rows.entries.get(result.student)
            if before != (result.fingerprint, entries):
                note = {"fingerprint": result.fingerprint, "answers": msgspec.to_builtins(entries)}
                notes.append(note | {"submission_id": submissions[result.student]})
        update(session, api.Grade, grades)
        update(session, api.Comment, comments)
        outdated = [note["submission_id"] for note in notes]
        session.execute(recorded.delete().where(recorded.c.submission_id.in_(outdated)))
        insert(session, recorded, notes)
    return moved


def _reviewed(assignment: Assignment, rows: Rows, result: Result) -> tuple[dict[str, Entry], list[RowChange]]:
    """What to remember of each question, and the grades that change. A removed question keeps its entry."""
    student = result.student
    outcomes = {key(outcome.notebook, outcome.id): outcome for outcome in result.questions}
    entries, changes = dict(rows.entries.get(student, {})), []
    for question in assignment.questions:
        name = key(question.notebook, question.id)
        outcome, grade = outcomes.get(name), rows.grades[student][name]
        last = rows.entry(student, question)
        if grade.auto_score is None and last.state and last.state.score is not None:
            # The question has come back, and its new row is flagged only by nbgrader's default.
            last = msgspec.structs.replace(last, unscored=True)
        entries[name], flagged = review(outcome, rows.hand_mark(student, question), last)
        score = outcome.score if outcome else None
        if (score, flagged) != (grade.auto_score, grade.needs_manual_grade):
            changes.append({"row": grade.id, "auto_score": score, "needs_manual_grade": flagged})
    return entries, changes


def _changed_comments(rows: Rows, result: Result) -> Iterator[RowChange]:
    unanswered = {key(notebook.name, cell) for notebook in result.notebooks for cell in notebook.unanswered}
    for name, comment in rows.comments[result.student].items():
        words = "No response." if name in unanswered else None
        if words != comment.auto_comment:
            yield {"row": comment.id, "auto_comment": words}


def _moved(rows: Rows, result: Result) -> Iterator[Moved]:
    for question in result.questions:
        if question.by_hand:
            continue
        old = rows.grades[result.student][key(question.notebook, question.id)].auto_score
        was_graded = result.student in rows.fingerprints or old is not None
        if was_graded and old != question.score:
            yield Moved(result.student, question.id, old, question.score)


def _save_submissions(
    session: Session, assignment: Assignment, assignment_id: str, results: Sequence[Result]
) -> dict[str, str]:
    """The id of each student's submission. Work without a score gets no rows, which would read as zero."""
    known = set(session.scalars(sql.select(api.Student.id)))
    newcomers = [{"id": result.student} for result in results if result.student not in known]
    insert(session, api.Student.__table__, newcomers)
    rows = submission_rows(session, assignment_id)
    new, retimed = [], []
    for result in results:
        folder = assignment.course.path("submitted", assignment.id, result.student)
        time = gradebook_time(folder) if result.has_score else _TIME_OF_NO_SUBMISSION
        if row := rows.get(result.student):
            if row.timestamp != time:
                retimed.append({"row": row.id, "timestamp": time})
        elif result.has_score:
            owner = {"assignment_id": assignment_id, "student_id": result.student}
            new.append({"id": api.new_uuid(), "timestamp": time, **owner})
    insert(session, api.SubmittedAssignment.__table__, new)
    update(session, api.SubmittedAssignment, retimed)
    return {student: row.id for student, row in rows.items()} | {row["student_id"]: row["id"] for row in new}
