"""Copying course.yaml's due dates and extensions to the gradebook, where nbgrader's own tools read them."""

import sys
from datetime import timedelta
from typing import Any

import sqlalchemy as sql
from nbgrader import api
from sqlalchemy.orm import Session

from autograder.common.errors import UserError
from autograder.course.assignment import Assignment

# What we wrote and what was there before, so that deleting a line of course.yaml undoes it.
_OURS = sql.MetaData()
_dates = sql.Table(
    "autograder_due",
    _OURS,
    sql.Column("id", sql.String(32), primary_key=True),
    sql.Column("written", sql.DateTime),
    sql.Column("before", sql.DateTime),
)
_extensions = sql.Table(
    "autograder_extension",
    _OURS,
    sql.Column("id", sql.String(32), primary_key=True),
    sql.Column("written", sql.Interval),
    sql.Column("before", sql.Interval),
)


def save_deadline(session: Session, assignment: Assignment, row: Any) -> None:
    """course.yaml's due date wins over formgrader's. Of two extensions, the longer wins."""
    course = assignment.course
    if course.settings.due and (unknown := sorted(set(course.settings.due) - set(course.select()))):
        raise UserError(
            f"course.yaml: due: no assignment '{unknown[0]}'. There are: {', '.join(course.select())}."
        )
    deadline = course.settings.deadline(assignment.id)
    _OURS.create_all(session.connection())
    session.flush()
    note = session.execute(_dates.select().filter_by(id=row.id)).first()
    theirs = _theirs(row.duedate, note)
    row.duedate = deadline.due or theirs
    _remember(session, _dates, row.id, note, deadline.due, theirs)

    table = api.SubmittedAssignment.__table__
    notes = {note.id: note for note in session.execute(_extensions.select())}
    for submission in session.execute(table.select().filter_by(assignment_id=row.id)).all():
        note, ours = notes.get(submission.id), deadline.extensions.get(submission.student_id)
        theirs = _theirs(submission.extension, note)
        longer = theirs if ours is None else max(ours, theirs or timedelta())
        if longer != submission.extension:
            session.execute(table.update().filter_by(id=submission.id).values(extension=longer))
        _remember(session, _extensions, submission.id, note, None if ours is None else longer, theirs)


def warn_of_strangers(assignment: Assignment, students: set[str]) -> None:
    """A misspelt id would cost someone their extension. It may also be someone who has yet to submit."""
    for student in sorted(set(assignment.course.settings.extensions.get(assignment.id, {})) - students):
        where = f"course.yaml: extensions: {assignment.id}"
        print(f"{where}: '{student}' is not on the roster and has submitted nothing.", file=sys.stderr)


def _theirs(current: Any, note: Any) -> Any:
    return note.before if note and note.written == current else current


def _remember(session: Session, table: sql.Table, key: str, note: Any, written: Any, before: Any) -> None:
    if note and (note.written, note.before) == (written, before):
        return
    if note:
        session.execute(table.delete().filter_by(id=key))
    if written is not None:
        session.execute(table.insert().values(id=key, written=written, before=before))
