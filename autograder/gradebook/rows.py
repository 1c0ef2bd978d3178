"""One assignment's rows in the gradebook, read a table at a time."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
import sqlalchemy as sql
from nbgrader import api
from sqlalchemy.orm import Session

from autograder.course.questions import MasterQuestion
from autograder.gradebook.database import first_names, marked, recorded
from autograder.gradebook.review import Entry
from autograder.gradebook.rule import HandMark
from autograder.gradebook.ticks import Marked

# The columns that a marker fills in.
HAND_COLUMNS = {api.Grade: ("manual_score", "extra_credit"), api.Comment: ("manual_comment",)}

# The row's id under `row`, and the columns to set.
RowChange = dict[str, Any]


def key(notebook: str, cell: str) -> str:
    return f"{notebook}/{cell}"


class Rows:
    """Each attribute is by student. Grades, comments, entries and `marked` are then by `key`."""

    def __init__(self, session: Session, assignment_id: str) -> None:
        self.grades = _cell_rows(session, assignment_id, api.Grade)
        self.comments = _cell_rows(session, assignment_id, api.Comment)
        found = _rows_of(session, assignment_id, recorded)
        self.fingerprints: dict[str, str] = {row.student_id: row.fingerprint for row in found}
        self.entries = {row.student_id: msgspec.convert(row.answers, dict[str, Entry]) for row in found}
        self.submissions: dict[str, str] = {row.student_id: row.submission_id for row in found}
        self.marked: dict[str, dict[str, Marked]] = defaultdict(dict)
        for row in _rows_of(session, assignment_id, marked):
            self.marked[row.student_id][key(row.notebook, row.cell)] = msgspec.convert(row.marks, Marked)
        query = sql.select(first_names.c.names).filter_by(assignment_id=assignment_id)
        self._first_names: dict[str, str] = session.scalar(query) or {}

    def first_name(self, notebook: str) -> str:
        return self._first_names.get(notebook, notebook)

    def grade(self, student: str, question: MasterQuestion) -> Any:
        return self.grades[student][key(question.notebook, question.id)]

    def entry(self, student: str, question: MasterQuestion) -> Entry:
        return self.entries.get(student, {}).get(key(question.notebook, question.id)) or Entry()

    def marks_of(self, student: str, question: MasterQuestion) -> Marked:
        return self.marked.get(student, {}).get(key(question.notebook, question.id)) or Marked()

    def comment_rows(self, student: str, question: MasterQuestion) -> list[Any]:
        """Those of its answer cells, and then its own. A further test of the same answer has none."""
        rows = self.comments[student]
        cells = (*question.answers, question.cell)
        names = dict.fromkeys(key(question.notebook, cell.name) for cell in cells)
        return [rows[name] for name in names if name in rows]

    def comment_row(self, student: str, question: MasterQuestion) -> Any:
        """Where a comment from a marking page goes, if anywhere."""
        rows = self.comment_rows(student, question)
        return rows[-1] if rows else None

    def hand_mark(self, student: str, question: MasterQuestion) -> HandMark:
        grade, entry = self.grade(student, question), self.entry(student, question)
        score, flagged = grade.manual_score, bool(grade.needs_manual_grade)
        given = self.marks_of(student, question).in_force(score)
        comment_rows = self.comment_rows(student, question)
        comments = [row.manual_comment for row in comment_rows if row.manual_comment]
        if given and given.comment and not comment_rows:
            comments.append(given.comment)
        has_new_rubric = given is not None and given.needs_second_look
        return HandMark(
            score,
            grade.extra_credit or 0,
            comments,
            awaited=entry.awaits_marker(flagged, score) or (flagged and has_new_rubric),
            outdated=entry.is_outdated or has_new_rubric,
            ticks=given.now if given and not has_new_rubric else None,
        )


def save_marked(session: Session, rows: Rows, student: str, question: MasterQuestion, marks: Marked) -> None:
    place = {"submission_id": rows.submissions[student], "notebook": question.notebook, "cell": question.id}
    marker = marks.given.marker if marks.given else None
    session.execute(marked.delete().filter_by(**place))
    session.execute(marked.insert(), {**place, "marker": marker, "marks": msgspec.to_builtins(marks)})


def insert(session: Session, table: Any, rows: Sequence[Mapping[str, Any]]) -> None:
    if rows:
        session.execute(sql.insert(table), rows)


def update(session: Session, kind: Any, changes: Sequence[RowChange]) -> None:
    table = kind.__table__
    if changes:
        session.execute(table.update().where(table.c.id == sql.bindparam("row")), changes)


def _cell_rows(session: Session, assignment_id: str, kind: Any) -> dict[str, dict[str, Any]]:
    """Grades or comments, by student and `key`."""
    table, cell, page = kind.__table__, api.BaseCell.__table__, api.SubmittedNotebook.__table__
    notebook, submitted = api.Notebook.__table__, api.SubmittedAssignment.__table__
    joined = table.join(cell).join(notebook).join(page, page.c.id == table.c.notebook_id).join(submitted)
    query = sql.select(submitted.c.student_id, notebook.c.name, cell.c.name, table).select_from(joined)
    rows: dict[str, dict[str, Any]] = defaultdict(dict)
    for row in session.execute(query.where(notebook.c.assignment_id == assignment_id)).all():
        student, notebook_name, cell_name = row[:3]
        rows[student][key(notebook_name, cell_name)] = row
    return rows


def _rows_of(session: Session, assignment_id: str, table: sql.Table) -> Sequence[Any]:
    """Of one of our tables that go by submission, each with its `student_id`."""
    submitted = api.SubmittedAssignment.__table__
    query = sql.select(table, submitted.c.student_id).join(submitted, submitted.c.id == table.c.submission_id)
    return session.execute(query.where(submitted.c.assignment_id == assignment_id)).all()
