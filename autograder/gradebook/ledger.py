"""Entering results in the gradebook. A marker's scores and comments are never touched."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sql
from nbgrader import api
from sqlalchemy.orm import Session

from autograder.course.assignment import Assignment
from autograder.gradebook.database import open_gradebook, recorded
from autograder.gradebook.structure import complete_submissions, insert, save_assignment
from autograder.grading.result import QuestionResult, Result

Rows = dict[str, dict[str, Any]]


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
        submissions = _save_submissions(session, row.id, results)
        complete_submissions(session, row)
        grades = cell_rows(session, row.id, api.Grade)
        comments = cell_rows(session, row.id, api.Comment)
        before = recorded_rows(session, row.id)
        moved, grade_changes, comment_changes, notes = [], [], [], []
        for result in (result for result in results if result.student in submissions):
            submission, known = submissions[result.student], before.get(result.student)
            questions = {key(question.notebook, question.id): question for question in result.questions}
            answers = dict(known.answers) if known else {}
            for name, grade in grades.get(result.student, {}).items():
                score, flagged = _reconcile(grade, questions.get(name), answers, name)
                if (score, flagged) != (grade.auto_score, grade.needs_manual_grade):
                    grade_changes.append(
                        {"row": grade.id, "auto_score": score, "needs_manual_grade": flagged}
                    )
                by_hand = name in questions and questions[name].by_hand
                if score != grade.auto_score and (known or grade.auto_score is not None) and not by_hand:
                    moved.append(Moved(result.student, name.partition("/")[2], grade.auto_score, score))
            unanswered = {
                key(notebook.name, cell) for notebook in result.notebooks for cell in notebook.unanswered
            }
            for name, comment in comments.get(result.student, {}).items():
                if (words := "No response." if name in unanswered else None) != comment.auto_comment:
                    comment_changes.append({"row": comment.id, "auto_comment": words})
            if not known or (known.fingerprint, known.answers) != (result.fingerprint, answers):
                notes.append(
                    {"submission_id": submission, "fingerprint": result.fingerprint, "answers": answers}
                )
        update(session, api.Grade, grade_changes)
        update(session, api.Comment, comment_changes)
        if notes:
            outdated = sql.delete(recorded).where(recorded.c.submission_id == sql.bindparam("row"))
            session.execute(outdated, [{"row": note["submission_id"]} for note in notes])
            insert(session, recorded, notes)
    return moved


def key(notebook: str, cell: str) -> str:
    return f"{notebook}/{cell}"


def cell_rows(session: Session, assignment_id: str, kind: Any) -> Rows:
    """Grades or comments, by student and then by `key`."""
    table, cell, page = kind.__table__, api.BaseCell.__table__, api.SubmittedNotebook.__table__
    notebook, submitted = api.Notebook.__table__, api.SubmittedAssignment.__table__
    joined = table.join(cell).join(notebook).join(page, page.c.id == table.c.notebook_id).join(submitted)
    names = submitted.c.student_id, notebook.c.name.label("notebook_name"), cell.c.name.label("cell_name")
    rows: Rows = {}
    for row in session.execute(
        sql.select(table, *names).select_from(joined).where(notebook.c.assignment_id == assignment_id)
    ):
        rows.setdefault(row.student_id, {})[key(row.notebook_name, row.cell_name)] = row
    return rows


def recorded_rows(session: Session, assignment_id: str) -> dict[str, Any]:
    submitted = api.SubmittedAssignment.__table__
    query = sql.select(recorded, submitted.c.student_id).join(
        submitted, submitted.c.id == recorded.c.submission_id
    )
    return {
        row.student_id: row
        for row in session.execute(query.where(submitted.c.assignment_id == assignment_id))
    }


def update(session: Session, kind: Any, changes: list[dict[str, Any]]) -> None:
    """Each change has the id under `row`, and the columns to set."""
    if changes:
        session.execute(
            sql.update(kind.__table__).where(kind.__table__.c.id == sql.bindparam("row")), changes
        )


def awaits_marker(grade: Any, answers: dict[str, Any], name: str) -> bool:
    """Flagged, and not given a new mark since."""
    outdated_mark = answers.get(name, {}).get("mark")
    return bool(grade.needs_manual_grade) and grade.manual_score in (None, outdated_mark)


def _reconcile(
    grade: Any, question: QuestionResult | None, answers: dict[str, Any], name: str
) -> tuple[Any, bool]:
    """The automatic score, and whether a person must look. `answers` remembers what was last entered."""
    if question is None:
        # There is no score, and formgrader must not show an old one as final.
        answers[name] = {"state": None, "mark": None} | answers.get(name, {}) | {"unscored": True}
        return None, True
    state = [question.answer, question.max_score, question.score, question.doubt]
    last, open_question = answers.get(name), question.score is None or bool(question.doubt)
    if last and last["state"] == state:
        if last.get("unscored"):
            answers[name] = {"state": state, "mark": last["mark"]}
            settled = (
                grade.manual_score != last["mark"] if grade.manual_score is not None else not open_question
            )
            return question.score, not settled
        return question.score, grade.needs_manual_grade
    # A mark that nbgrader took before we came belongs to the work as it is now.
    marked = grade.manual_score is not None
    outdated = marked and last is not None and last["state"] is not None
    answers[name] = {"state": state, "mark": grade.manual_score if outdated else None}
    return question.score, outdated or (open_question and not marked)


def _save_submissions(session: Session, assignment_id: str, results: Sequence[Result]) -> dict[str, str]:
    """The id of each student's submission. Work without a score gets no rows, which would read as zero."""
    table = api.SubmittedAssignment.__table__
    known = set(session.scalars(sql.select(api.Student.id)))
    insert(session, api.Student.__table__, [{"id": r.student} for r in results if r.student not in known])
    rows = {
        row.student_id: row for row in session.execute(table.select().filter_by(assignment_id=assignment_id))
    }
    new = [
        {
            "id": api.new_uuid(),
            "assignment_id": assignment_id,
            "student_id": r.student,
            "timestamp": r.timestamp,
        }
        for r in results
        if r.has_score and r.student not in rows
    ]
    insert(session, table, new)
    resubmitted = [r for r in results if r.student in rows and rows[r.student].timestamp != r.timestamp]
    update(
        session,
        api.SubmittedAssignment,
        [{"row": rows[r.student].id, "timestamp": r.timestamp} for r in resubmitted],
    )
    return {student: row.id for student, row in rows.items()} | {row["student_id"]: row["id"] for row in new}
