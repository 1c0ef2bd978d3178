"""Keeping the marks from marking pages in step with the masters' rubrics."""

import sys
from collections import Counter

import sqlalchemy as sql
from nbgrader import api
from sqlalchemy.orm import Session

from autograder.course.assignment import Assignment
from autograder.course.questions import MasterQuestion, Role
from autograder.course.rubric import Rubric, rubric_of, scheme_of
from autograder.gradebook.database import marked
from autograder.gradebook.rows import Rows, key, save_marked, update
from autograder.gradebook.teams import rescale_copies
from autograder.gradebook.ticks import Given, pair_items


def rescore(session: Session, assignment: Assignment, assignment_id: str) -> None:
    """Says on stderr what it changed, since any command may be the first to see a new rubric."""
    submissions = sql.select(api.SubmittedAssignment.id).filter_by(assignment_id=assignment_id)
    if not session.scalar(sql.select(sql.exists().where(marked.c.submission_id.in_(submissions)))):
        return
    rows = Rows(session, assignment_id)
    for question in assignment.questions:
        if question.cell.role is Role.TEST:
            # It has no rubric, and its second look may be for a new automatic score, which no edit undoes.
            continue
        for sentence in _rescore_question(session, rows, assignment, question):
            print(f"{assignment.id}: {question.id}: {sentence}", file=sys.stderr)


def _rescore_question(
    session: Session, rows: Rows, assignment: Assignment, question: MasterQuestion
) -> list[str]:
    marks = {student: given for student in rows.marked if (given := _to_follow(rows, student, question))}
    if not marks:
        return []
    has_items = any(given.ticks.rubric.items for given in marks.values())
    rubric = rubric_of(assignment, question) if has_items else scheme_of(assignment, question).rubric
    said = Counter[str]()
    scores: dict[str, tuple[float, float]] = {}
    for student, given in marks.items():
        new = given.under(rubric, question.written_points)
        if new == given:
            continue
        grade = rows.grade(student, question)
        scores[grade.id] = given.now.score, new.now.score
        change = {"manual_score": new.now.score, "needs_manual_grade": new.needs_second_look}
        update(session, api.Grade, [{"row": grade.id, **change}])
        rescored = rows.marks_of(student, question).rescored(given.now.score, new.now.score, new)
        save_marked(session, rows, student, question, rescored)
        if new.needs_second_look:
            said["a new item or new points need a second look: run `autograder mark`"] += 1
            continue
        said.update(_rewordings(given.now.rubric, new.now.rubric))
        if new.now.score != given.now.score:
            said[f"rescored from {given.now.score:g} to {new.now.score:g}"] += 1
    rescale_copies(session, scores)
    return [f"{what} ({count} {'mark' if count == 1 else 'marks'})" for what, count in said.items()]


def _to_follow(rows: Rows, student: str, question: MasterQuestion) -> Given | None:
    """A mark on the work as it is now. New points wait for `grade`, which enters them in the gradebook."""
    grade = rows.grades[student].get(key(question.notebook, question.id))
    entry = rows.entry(student, question)
    if grade is None or entry.state is None or entry.unscored or entry.state.max_score != question.points:
        return None
    given = rows.marks_of(student, question).in_force(grade.manual_score)
    if given is None or given.answer != (entry.state.answer, entry.files or ""):
        return None
    return given


def _rewordings(old: Rubric, new: Rubric) -> list[str]:
    found = []
    for before, after in pair_items(old, new).items():
        was, now = old.items[before].text, new.items[after].text
        if was.split() != now.split():
            found.append(f"{was!r} is now {now!r}")
    return found
