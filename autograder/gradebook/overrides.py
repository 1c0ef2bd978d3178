"""Grades that course.yaml sets outright, whatever was handed in.

nbgrader has no such thing. The difference from the marks is written as the late penalty, which no marker
enters, so that the marks themselves stay as they are.
"""

import sys
from collections.abc import Mapping
from typing import Any

import sqlalchemy as sql
from nbgrader import api
from sqlalchemy.orm import Session

from autograder.common.errors import UserError
from autograder.common.spelling import nearest
from autograder.course.assignment import Assignment
from autograder.course.settings import EXCUSED, OutOf, Override
from autograder.gradebook.database import overridden_submissions, recorded
from autograder.gradebook.duedates import who_is_meant
from autograder.gradebook.structure import complete_submissions
from autograder.gradebook.totals import PlainOverride, remember_totals


def overrides_by_student(session: Session, assignment: Assignment) -> dict[str, Override]:
    """Under the ids that the students have now."""
    where = _where(assignment)
    given = checked_overrides(session, assignment)
    found: dict[str, Override] = {}
    for name, fitting in who_is_meant(session, assignment, given).items():
        score = given[name]
        student = fitting[0] if fitting else name
        if len(fitting) > 1:
            raise UserError(f"{where}: '{name}' could be any of {', '.join(fitting)}. Give the id.")
        if not fitting:
            _refuse_a_likely_typo(session, assignment, name)
        if found.setdefault(student, score) != score:
            raise UserError(f"{where}: {student} has two overrides, one of them as '{name}'. Remove one.")
    return found


def checked_overrides(session: Session, assignment: Assignment) -> dict[str, Override]:
    """In points, under the names in course.yaml."""
    written, total = assignment.course.settings.overrides.get(assignment.id, {}), round(assignment.points, 6)
    _require_same_total(assignment, remember_totals(session, assignment), total)
    for name, score in written.items():
        if isinstance(score, int | float) and score > total:
            raise UserError(f"{_where(assignment)}: {name}: {score:g} is more than its {total:g} points.")
    return {
        name: round(override.share * total, 6) if isinstance(override, OutOf) else override
        for name, override in written.items()
    }


def _require_same_total(assignment: Assignment, plain: Mapping[str, PlainOverride], total: float) -> None:
    """Only the instructor knows whether 9 of 10 should become 9 or 18 of 20."""
    outdated = []
    for name, (score, old_total) in plain.items():
        if old_total != total:
            choices = f"`{name}: {score:g}/{old_total:g}` to keep its share"
            if score <= total:
                choices += f", or `{name}: {score:g}/{total:g}` to keep its points"
            outdated.append(f"  {name}'s {score:g} may be out of {old_total:g}. Write {choices}.")
    if outdated:
        raise UserError("\n".join([f"{_where(assignment)}: it now has {total:g} points.", *outdated]))


def _where(assignment: Assignment) -> str:
    return f"course.yaml: overrides: {assignment.id}"


def erase_overrides(session: Session, assignment: Assignment) -> None:
    """Leaves the gradebook as it would be without this assignment's overrides."""
    notes, submitted = overridden_submissions, api.SubmittedAssignment
    query = sql.select(submitted, notes.c.added_submission, notes.c.added_student)
    query = query.join(notes, notes.c.submission_id == submitted.id).join(api.Assignment)
    found = session.execute(query.where(api.Assignment.name == assignment.id)).all()
    graded = set(session.scalars(sql.select(recorded.c.submission_id)))
    for submission, added_submission, added_student in found:
        session.execute(notes.delete().filter_by(submission_id=submission.id))
        for page in submission.notebooks:
            page.late_submission_penalty = None
        if added_submission and submission.id not in graded:
            _remove(session, submission, added_student)
    session.flush()


def write_overrides(session: Session, row: Any, overrides: Mapping[str, Override]) -> None:
    """Call `erase_overrides` first. nbgrader cannot hold an excuse, so it is left to the exports."""
    scores = {student: score for student, score in overrides.items() if score != EXCUSED}
    if not scores:
        return
    submissions = {}
    for student in scores:
        added_student = session.get(api.Student, student) is None
        if added_student:
            session.add(api.Student(id=student))
        owner = {"assignment_id": row.id, "student_id": student}
        submission: Any = session.scalar(sql.select(api.SubmittedAssignment).filter_by(**owner))
        added_submission = submission is None
        if added_submission:
            submission = api.SubmittedAssignment(**owner)
            session.add(submission)
        session.flush()
        added = {"added_submission": added_submission, "added_student": added_student}
        session.execute(overridden_submissions.insert().values(submission_id=submission.id, **added))
        submissions[student] = submission
    complete_submissions(session, row)
    session.expire_all()
    for student, submission in submissions.items():
        for page in submission.notebooks:
            page.late_submission_penalty = None
        submission.notebooks[0].late_submission_penalty = round(submission.score - scores[student], 6)


def _refuse_a_likely_typo(session: Session, assignment: Assignment, name: str) -> None:
    """Without a roster, someone who has never handed anything in is unknown, and may still be meant."""
    course, roster = assignment.course, session.execute(api.Student.__table__.select()).all()
    known = {row.id for row in roster} | {row.email for row in roster if row.email}
    known |= {student for each in course.all_assignments() for student in course.students(each)}
    if name in known:
        return
    meant, where = nearest(name, known), _where(assignment)
    has_roster = any(row.last_name or row.email for row in roster)
    if meant or has_roster:
        guess = f" Did you mean '{meant}'?" if meant else ""
        cure = "A new one is added by `autograder roster` or `nbgrader db student add`."
        raise UserError(f"{where}: no student '{name}'.{guess} {cure}")
    print(f"{where}: '{name}' is not on the roster and has submitted nothing.", file=sys.stderr)


def _remove(session: Session, submission: Any, added_student: bool) -> None:
    student = submission.student
    for page in submission.notebooks:
        for entry in (*page.grades, *page.comments, page):
            session.delete(entry)
    session.delete(submission)
    session.flush()
    session.refresh(student)
    if not added_student or student.last_name or student.email or student.lms_user_id:
        return
    if student.submissions:
        # Another assignment's override may be all that keeps them.
        others = [other.id for other in student.submissions]
        notes = overridden_submissions
        session.execute(notes.update().where(notes.c.submission_id.in_(others)).values(added_student=True))
    else:
        session.delete(student)
