"""A group's work is marked once: what a marker enters for one member is copied to the others.

A copy follows the mark that it was taken from, until a marker changes the copy itself. A marking page gives its
mark to all members at once. The first of these that is changed afterwards becomes the one that the others follow.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from nbgrader import api
from sqlalchemy.orm import Session

from autograder.course.assignment import Assignment
from autograder.course.groups import load_groups
from autograder.course.questions import MasterQuestion
from autograder.gradebook.database import copied
from autograder.gradebook.rows import HAND_COLUMNS, Rows, save_marked, update
from autograder.gradebook.ticks import Given, Marked

_PAGE = "page:"


class Provenance(NamedTuple):
    """What we wrote in a row. `source` is another member's row, or stands for one mark on a marking page."""

    source: str
    written: dict[str, Any]

    @property
    def is_page(self) -> bool:
        return self.source.startswith(_PAGE)


def share_marks(session: Session, assignment: Assignment, assignment_id: str) -> None:
    groups = load_groups(assignment.course, assignment.id)
    if not groups:
        return
    rows = Rows(session, assignment_id)
    grades, comments = _Copier(session, api.Grade), _Copier(session, api.Comment)
    for question in assignment.questions:
        for group in groups:
            for members in _by_answer(rows, question, group.members):
                _share_question(session, rows, grades, comments, question, members)


def note_page_mark(session: Session, row_id: str, given: Given, written: dict[str, Any]) -> None:
    """`written` has the row's `HAND_COLUMNS`. The members who were marked together have the same `given.at`."""
    _save_provenance(session, row_id, Provenance(f"{_PAGE}{given.at}", written))


def rescale_copies(session: Session, scores: Mapping[str, tuple[float, float]]) -> None:
    """`scores` has each grade's old and new one. A score that we work out anew is no marker's change."""
    if not scores:
        return
    for note in session.execute(copied.select()).all():
        if note.id in scores and note.written["manual_score"] == scores[note.id][0]:
            written = note.written | {"manual_score": scores[note.id][1]}
            session.execute(copied.update().filter_by(id=note.id).values(written=written))


def _by_answer(rows: Rows, question: MasterQuestion, group: Sequence[str]) -> list[list[str]]:
    """One member's copy may have been repaired, replaced or not graded yet."""
    alike = defaultdict(list)
    for student in group:
        entry = rows.entry(student, question)
        if entry.state and not entry.unscored:
            alike[entry.state.answer_and_points, entry.files].append(student)
    return [members for members in alike.values() if len(members) > 1]


def _share_question(
    session: Session,
    rows: Rows,
    grades: "_Copier",
    comments: "_Copier",
    question: MasterQuestion,
    members: list[str],
) -> None:
    current = {student for student in members if not rows.hand_mark(student, question).needs_second_look}
    for student, source in grades.share([rows.grade(s, question) for s in members], current).items():
        # A mark from a marking page takes its items and its marker along.
        if given := rows.marks_of(source.student_id, question).in_force(source.manual_score):
            save_marked(session, rows, student, question, Marked(given))
    for on_one_cell in zip(*(rows.comment_rows(student, question) for student in members), strict=True):
        comments.share(on_one_cell, current)


class _Copier:
    """For grades or for comments. Its methods take the members' rows for one cell.

    `current` has the members whose marks are not for earlier work.
    """

    def __init__(self, session: Session, kind: Any) -> None:
        self._session, self._kind = session, kind
        self._notes = {
            row.id: Provenance(row.source, row.written) for row in session.execute(copied.select())
        }

    def share(self, rows: Sequence[Any], current: set[str]) -> dict[str, Any]:
        """Returns, for each student whose row was changed, the row that it was copied from."""
        self._follow_a_correction(rows, current)
        copies = {row.id for row in rows if self._is_as_written(row) and not self._notes[row.id].is_page}
        originals = {row.id: row for row in rows if row.student_id in current and row.id not in copies}
        agreed = self._agreed([row for row in originals.values() if not self._is_empty(row)])
        changed = {}
        for row in rows:
            source = None
            if row.id in copies:
                source = originals.get(self._notes[row.id].source)
            elif self._is_empty(row):
                source = agreed
            if source is not None and self._copy(source, row):
                changed[row.student_id] = source
        return changed

    def _follow_a_correction(self, rows: Sequence[Any], current: set[str]) -> None:
        """Once a marker corrects one member's mark from a page, the others' become copies of that one."""
        by_mark = defaultdict(list)
        for row in rows:
            if row.id in self._notes and self._notes[row.id].is_page:
                by_mark[self._notes[row.id].source].append(row)
        for together in by_mark.values():
            corrected = [row for row in together if not self._is_as_written(row)]
            untouched = [row for row in together if row not in corrected]
            for row in corrected:
                self._note(row, None)
            if not corrected and any(row.student_id not in current for row in together):
                # A second look may confirm one member's mark without changing it.
                corrected = [row for row in together if row.student_id in current]
            leader = self._agreed(corrected)
            if leader is None:
                continue
            followers = {row.id for row in untouched if row not in corrected}
            for row in rows:
                # One who joined later has a copy of a follower's row.
                is_copy = self._is_as_written(row) and self._notes[row.id].source in followers
                if row.id in followers or is_copy:
                    self._note(row, Provenance(leader.id, self._entered(row)))

    def _copy(self, source: Any, target: Any) -> bool:
        """Returns whether the two differed."""
        values = self._entered(source)
        if self._kind is api.Grade:
            values["needs_manual_grade"] = source.needs_manual_grade
        if all(getattr(target, column) == value for column, value in values.items()):
            return False
        update(self._session, self._kind, [{"row": target.id, **values}])
        note = None if self._is_empty(source) else Provenance(source.id, self._entered(source))
        self._note(target, note)
        return True

    def _is_as_written(self, row: Any) -> bool:
        return row.id in self._notes and self._notes[row.id].written == self._entered(row)

    def _entered(self, row: Any) -> dict[str, Any]:
        return {column: getattr(row, column) for column in HAND_COLUMNS[self._kind]}

    def _is_empty(self, row: Any) -> bool:
        return all(value in (None, "") for value in self._entered(row).values())

    def _agreed(self, rows: Sequence[Any]) -> Any:
        """The first of them, if they all say the same."""
        if rows and all(self._entered(row) == self._entered(rows[0]) for row in rows):
            return rows[0]
        return None

    def _note(self, row: Any, note: Provenance | None) -> None:
        self._notes.pop(row.id, None)
        if note:
            self._notes[row.id] = note
        _save_provenance(self._session, row.id, note)


def _save_provenance(session: Session, row_id: str, note: Provenance | None) -> None:
    session.execute(copied.delete().filter_by(id=row_id))
    if note:
        session.execute(copied.insert(), {"id": row_id, **note._asdict()})
