"""A group's work is marked once: what a marker enters for one member is copied to the others.

A copy follows the mark that it was taken from, until a marker changes the copy itself.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from nbgrader import api
from sqlalchemy.orm import Session

from autograder.course.assignment import Assignment, Question
from autograder.course.groups import load_groups
from autograder.gradebook.database import copied
from autograder.gradebook.rows import HAND_COLUMNS, Rows, key, save_marked, update
from autograder.gradebook.ticks import Marked


def share_marks(session: Session, assignment: Assignment, assignment_id: str) -> None:
    groups = [group.members for group in load_groups(assignment.course, assignment.id)]
    if not groups:
        return
    rows, notes = Rows(session, assignment_id), {note.id: note for note in session.execute(copied.select())}
    for question in assignment.questions:
        cells = {key(question.notebook, cell.name) for cell in (*question.answers, question.cell)}
        for members in (same for group in groups for same in _by_answer(rows, question, group)):
            marks = {student: rows.hand_mark(student, question) for student in members}
            current = {student for student, mark in marks.items() if not (mark.awaited and mark.outdated)}
            for kind, table in ((api.Grade, rows.grades), (api.Comment, rows.comments)):
                for cell in cells & table[members[0]].keys():
                    theirs = [table[student][cell] for student in members]
                    for student, source in _share(session, kind, theirs, current, notes).items():
                        if kind is api.Grade:
                            _share_items(session, rows, question, student, source)


def rescale_copies(session: Session, scores: Mapping[str, tuple[float, float]]) -> None:
    """`scores` has each grade's old and new one. A copy that is re-weighted is still a copy."""
    for note in session.execute(copied.select()).all():
        if note.id in scores and note.written["manual_score"] == scores[note.id][0]:
            written = note.written | {"manual_score": scores[note.id][1]}
            session.execute(copied.update().filter_by(id=note.id).values(written=written))


def _share_items(session: Session, rows: Rows, question: Question, student: str, source: str) -> None:
    """A mark from a marking page takes its items and its marker along."""
    score = rows.grades[source][key(question.notebook, question.id)].manual_score
    if given := rows.marks_of(source, question).in_force(score):
        save_marked(session, rows, student, question, Marked(given))


def _by_answer(rows: Rows, question: Question, group: Sequence[str]) -> list[list[str]]:
    """One member's copy may have been repaired, replaced or not graded yet."""
    alike = defaultdict(list)
    for student in group:
        entry = rows.entry(student, question)
        if entry.state and not entry.unscored:
            alike[entry.state[:3], entry.files].append(student)
    return [members for members in alike.values() if len(members) > 1]


def _share(
    session: Session, kind: Any, rows: list[Any], current: set[str], notes: dict[str, Any]
) -> dict[str, str]:
    """Returns who got whose. `current` leaves out those whose mark was for earlier work."""
    entered = {row.id: {column: getattr(row, column) for column in HAND_COLUMNS[kind]} for row in rows}
    empty = {name for name, values in entered.items() if all(v in (None, "") for v in values.values())}
    copies = {name for name in entered if name in notes and notes[name].written == entered[name]}
    sources = {row.id: row for row in rows if row.student_id in current and row.id not in copies}
    marked = [row for name, row in sources.items() if name not in empty]
    agreed = marked[0] if marked and all(entered[row.id] == entered[marked[0].id] for row in marked) else None
    got = {}
    for row in (row for row in rows if row.id in empty | copies):
        source = sources.get(notes[row.id].source) if row.id in copies else agreed
        if source is None:
            continue
        values = dict(entered[source.id])
        if kind is api.Grade:
            values["needs_manual_grade"] = source.needs_manual_grade
        if any(getattr(row, column) != value for column, value in values.items()):
            update(session, kind, [{"row": row.id, **values}])
            got[row.student_id] = source.student_id
            session.execute(copied.delete().filter_by(id=row.id))
            if source.id not in empty:
                note = {"id": row.id, "source": source.id, "written": entered[source.id]}
                session.execute(copied.insert().values(note))
    return got
