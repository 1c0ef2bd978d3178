"""Due dates and extensions. Those of course.yaml are copied to the gradebook, for nbgrader's own tools."""

import sys
from collections import defaultdict
from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any, NamedTuple

import sqlalchemy as sql
from nbgrader import api
from sqlalchemy.orm import Session

from autograder.common.errors import UserError
from autograder.common.spelling import no_such
from autograder.course.assignment import Assignment
from autograder.course.deadlines import UNLIMITED
from autograder.course.origins import load_former_ids
from autograder.gradebook.database import (
    assignment_row,
    due_dates,
    extensions,
    open_gradebook,
    submission_rows,
)


class Dates(NamedTuple):
    """An assignment's due date in naive UTC, and its extensions by student."""

    due: datetime | None
    extensions: dict[str, timedelta]

    def deadline_of(self, student: str) -> datetime | None:
        """None with no due date, and `datetime.max` with an unlimited extension."""
        extension = self.extensions.get(student, timedelta())
        if extension >= UNLIMITED:
            return datetime.max
        return self.due + extension if self.due else None

    def is_late(self, student: str, moment: datetime) -> bool:
        deadline = self.deadline_of(student)
        return deadline is not None and moment > deadline


def read_dates(assignment: Assignment) -> Dates:
    """From course.yaml and the gradebook together."""
    due = assignment.course.settings.deadline(assignment.id).due
    with open_gradebook(assignment.course) as session:
        lengths = _extensions_from_yaml(session, assignment)
        if row := assignment_row(session, assignment.id):
            # The gradebook may still have its copy of a line that has left course.yaml.
            due = due or _set_in_nbgrader(row.duedate, _notes(session, due_dates).get(row.id))
            notes = _notes(session, extensions)
            for student, submission in submission_rows(session, row.id).items():
                length = _set_in_nbgrader(submission.extension, notes.get(submission.id))
                if length and length > lengths.get(student, timedelta()):
                    lengths[student] = length
    return Dates(due, lengths)


def save_deadline(session: Session, assignment: Assignment, row: Any) -> None:
    """course.yaml's due date wins over formgrader's. Of two extensions, the longer wins."""
    course = assignment.course
    if course.settings.due and (unknown := sorted(set(course.settings.due) - set(course.all_assignments()))):
        raise UserError(f"course.yaml: due: {no_such('assignment', unknown[0], course.all_assignments())}")
    session.flush()
    _save_due_date(session, assignment, row)
    _save_extensions(session, assignment, row.id)


def _save_due_date(session: Session, assignment: Assignment, row: Any) -> None:
    from_yaml = assignment.course.settings.deadline(assignment.id).due
    note = _notes(session, due_dates).get(row.id)
    from_nbgrader = _set_in_nbgrader(row.duedate, note)
    row.duedate = from_yaml or from_nbgrader
    _remember(session, due_dates, row.id, note, written=from_yaml, before=from_nbgrader)


def _save_extensions(session: Session, assignment: Assignment, assignment_id: str) -> None:
    from_yaml, table = _extensions_from_yaml(session, assignment), api.SubmittedAssignment.__table__
    notes = _notes(session, extensions)
    for student, submission in submission_rows(session, assignment_id).items():
        note = notes.get(submission.id)
        from_nbgrader = _set_in_nbgrader(submission.extension, note)
        written, in_force = None, from_nbgrader
        if student in from_yaml:
            written = in_force = max(from_yaml[student], from_nbgrader or timedelta())
        if in_force != submission.extension:
            session.execute(table.update().filter_by(id=submission.id).values(extension=in_force))
        _remember(session, extensions, submission.id, note, written, before=from_nbgrader)


def _extensions_from_yaml(session: Session, assignment: Assignment) -> dict[str, timedelta]:
    """Under the ids that the students have now. An id that fits nobody stays as it is."""
    given = assignment.course.settings.deadline(assignment.id).extensions
    found: dict[str, timedelta] = {}
    for name, fitting in who_is_meant(session, assignment, given).items():
        student = fitting[0] if len(fitting) == 1 else name
        found[student] = max(given[name], found.get(student, timedelta()))
    return found


def warn_of_strangers(session: Session, assignment: Assignment) -> None:
    """A misspelt id would cost someone their extension. It may also be someone who has yet to submit."""
    where = f"course.yaml: extensions: {assignment.id}"
    names = assignment.course.settings.extensions.get(assignment.id, {})
    for name, fitting in sorted(who_is_meant(session, assignment, names).items()):
        if not fitting:
            print(f"{where}: '{name}' is not on the roster and has submitted nothing.", file=sys.stderr)
        elif len(fitting) > 1:
            print(f"{where}: '{name}' could be any of {', '.join(fitting)}. Give the id.", file=sys.stderr)


def who_is_meant(session: Session, assignment: Assignment, names: Collection[str]) -> dict[str, list[str]]:
    """For each name in course.yaml: an id, else a former id, else an id, email or LMS id in any case."""
    course = assignment.course
    if not names:
        return {}
    roster = session.execute(api.Student.__table__.select()).all()
    former = load_former_ids(course)
    # A later entry wins, so an id that is really someone's is never taken for a former one.
    exactly = (
        former.get("", {})
        | {row.id: row.id for row in roster}
        | former.get(assignment.id, {})
        | {row.id: row.id for row in roster if row.last_name or row.email}
        | {student: student for student in course.students(assignment.id)}
    )
    details = [(text, row.id) for row in roster for text in (row.email, row.lms_user_id) if text]
    loosely = defaultdict(set)
    for text, student in (*exactly.items(), *details):
        loosely[text.casefold()].add(student)
    return {name: [exactly[name]] if name in exactly else sorted(loosely[name.casefold()]) for name in names}


def _notes(session: Session, table: sql.Table) -> dict[str, Any]:
    return {note.id: note for note in session.execute(table.select())}


def _set_in_nbgrader(current: Any, note: Any) -> Any:
    """What the gradebook would hold without course.yaml. A value that we did not write was set there since."""
    return note.before if note and note.written == current else current


def _remember(session: Session, table: sql.Table, key: str, note: Any, written: Any, before: Any) -> None:
    if note and (note.written, note.before) == (written, before):
        return
    if note:
        session.execute(table.delete().filter_by(id=key))
    if written is not None:
        session.execute(table.insert().values(id=key, written=written, before=before))
