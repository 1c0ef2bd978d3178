"""Each student's answer to each question, with all that the gradebook says of it."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any

import msgspec
from sqlalchemy.orm import Session

from autograder.common.notebooks import Cell, nbgrader_fields
from autograder.course.assignment import Assignment
from autograder.course.folders import RECEIPTS
from autograder.course.groups import group_of_each
from autograder.course.questions import MasterQuestion, Role
from autograder.gradebook.database import assignment_row
from autograder.gradebook.rows import Rows
from autograder.gradebook.rule import Mark, Standing
from autograder.gradebook.ticks import Given, Marked, Ticks, rescaled
from autograder.reports.work import note_of, read_graded, source_of
from autograder.submission.files import Submission, scan


class StoredMark(msgspec.Struct, frozen=True):
    """What the gradebook holds. `given` is None for a score that was typed in formgrader."""

    score: float | None
    comment: str
    marked: Marked
    # It was for earlier work, other points or another rubric.
    is_outdated: bool = False
    # The question's, in course.yaml and in the master.
    points: float = 0
    written_points: float = 0
    # A score from formgrader that is outdated, as it was typed.
    typed: Ticks | None = None

    @property
    def given(self) -> Given | None:
        return self.marked.in_force(self.score)

    @property
    def marker(self) -> str | None:
        return self.given.marker if self.given else None

    @property
    def rivals(self) -> tuple[Given, ...]:
        return self.marked.open_rivals(self.score)

    @property
    def out_of_other_points(self) -> Ticks | None:
        """An outdated mark as it was given, if the points have changed since."""
        ticks = self.given.ticks if self.given else self.typed
        return ticks if self.is_outdated and ticks and ticks.rubric.max_score != self.points else None

    @property
    def token(self) -> str:
        """A page sends this back, to say what its marker knew of. Rescoring does not change it."""
        marks = [(mark.marker, mark.at) for mark in (self.given, *self.rivals) if mark]
        score = self.score and rescaled(self.score, self.points, self.written_points)
        return digest(marks, None if self.given else score, self.comment)

    def __str__(self) -> str:
        earlier = self.out_of_other_points
        score = earlier.stated(self.points) if earlier else f"{self.score or 0:g}"
        return f"{score} from {self.marker or 'formgrader'}"


@dataclass
class Answer:
    student: str
    question: MasterQuestion
    mark: Mark
    entered: StoredMark
    graded_notebook: Path
    # What was handed in, which is read only if it is needed.
    submission: Callable[[], Submission]
    # Stands for the student and the question on a page.
    code: str

    @property
    def is_waiting(self) -> bool:
        return self.mark.pending or bool(self.entered.rivals)

    @cached_property
    def cells(self) -> tuple[list[Cell], list[Cell]]:
        """The cells that may be the answer, and their other work, which is left out if a written answer is in place."""
        return _cells_of(self.question, read_graded(self.graded_notebook))

    def work(self, points: float) -> str:
        """A digest of what is judged, had it these points. It is the same on any machine, and under any rubric."""
        result = self.mark.result
        if result.by_hand:
            return digest(result.answer, result.files, [source_of(cell).strip() for cell in self.cells[0]])
        # A doubt can rest on any part of the work.
        files = [content for name, content in self.submission().digests.items() if name not in RECEIPTS]
        return digest(files, result.score and rescaled(result.score, result.max_score, float(points)))


def digest(*parts: Any) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]


def code_of(assignment: Assignment, notebook: str, question: MasterQuestion, student: str) -> str:
    return digest(assignment.id, notebook, question.id, student)


def groups_of(assignment: Assignment) -> dict[str, list[str]]:
    """For each student who is in a group, all its members."""
    groups = group_of_each(assignment.course, assignment.id)
    return {student: list(group.members) for student, group in groups.items()}


def read_rows(session: Session, assignment: Assignment) -> Rows:
    row = assignment_row(session, assignment.id)
    return Rows(session, row.id if row else "")


def answers_of(assignment: Assignment, standings: Sequence[Standing], rows: Rows) -> list[Answer]:
    """Of all the work that has a score, question by question."""
    found = []
    for standing in standings:
        if not standing.marks:
            continue
        student = standing.student
        marks = {(mark.result.notebook, mark.result.id): mark for mark in standing.marks}
        submission = cache(partial(scan, assignment, student))
        graded = assignment.course.path("autograded", assignment.id, student)
        for master in assignment.masters:
            notebook = graded / master.path.name
            for question in master.questions:
                mark = marks[question.notebook, question.id]
                entered = _stored_mark(rows, student, question, mark)
                code = code_of(assignment, rows.first_name(master.name), question, student)
                found.append(Answer(student, question, mark, entered, notebook, submission, code))
    order = {question.cell: number for number, question in enumerate(assignment.questions)}
    return sorted(found, key=lambda answer: order[answer.question.cell])


def left_to_do(standings: Sequence[Standing], to_mark: int, words: str) -> str:
    """`words` state `to_mark`, which leaves out work that waits for `grade`. So a 0 would then mislead."""
    stale = sum(standing.status == "stale" for standing in standings)
    if not stale:
        return words
    to_grade = f"{stale} {'submission' if stale == 1 else 'submissions'} to grade first"
    return f"{words}; {to_grade}" if to_mark else to_grade


def _stored_mark(rows: Rows, student: str, question: MasterQuestion, mark: Mark) -> StoredMark:
    score = rows.grade(student, question).manual_score
    marked, row = rows.marks_of(student, question), rows.comment_row(student, question)
    given = marked.in_force(score)
    comment = ""
    if row:
        comment = row.manual_comment or ""
    elif given:
        comment = given.comment
    points, typed = (question.points, question.written_points), rows.entry(student, question).as_given
    return StoredMark(score, comment, marked, mark.needs_second_look, *points, typed)


def _cells_of(question: MasterQuestion, cells: list[Cell]) -> tuple[list[Cell], list[Cell]]:
    work = [cell for cell in cells if note_of(cell).get("work")]
    if question.cell.role is Role.TASK:
        return work, []
    own = question.assessed if question.cell.role is Role.TEST else (question.cell,)
    names = {cell.name for cell in (*own, question.cell)}
    places = [place for place, cell in enumerate(cells) if nbgrader_fields(cell).get("grade_id") in names]
    # An answer often goes on in cells that the student added beside it.
    start, end = places[0], places[-1] + 1
    while start > 0 and _is_addition(cells[start - 1]):
        start -= 1
    while end < len(cells) and _is_addition(cells[end]):
        end += 1
    near = [cell for cell in cells[start:end] if note_of(cell).get("work")]
    is_in_place = any(note_of(cell)["role"] == "written" for cell in near)
    if is_in_place:
        return near, []
    shown = {id(cell) for cell in near}
    if question.cell.role is Role.WRITTEN:
        shown |= {id(cell) for cell in work if note_of(cell)["role"] == "own"}
    return [cell for cell in work if id(cell) in shown], [cell for cell in work if id(cell) not in shown]


def _is_addition(cell: Cell) -> bool:
    """The student's, or one of the notes that formgrader shows."""
    return note_of(cell)["role"] in ("own", "pointer", "key")
