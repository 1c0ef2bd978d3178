"""Where each student stands, from the records and the gradebook. Every report reads this."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import sqlalchemy as sql
from nbgrader import api
from sqlalchemy.orm import Session

from autograder.course.assignment import Assignment
from autograder.course.groups import group_of_each, left_without_work
from autograder.course.settings import Override
from autograder.gradebook.database import assignment_row, open_gradebook, submission_rows
from autograder.gradebook.duedates import save_deadline, warn_of_strangers
from autograder.gradebook.lateness import LatePolicy
from autograder.gradebook.overrides import erase_overrides, overrides_by_student, write_overrides
from autograder.gradebook.rescoring import rescore
from autograder.gradebook.rows import Rows, update
from autograder.gradebook.rule import NOT_GRADED, Lateness, Standing, overridden, standing_of
from autograder.gradebook.seeds import changed_seed, remember_seed
from autograder.gradebook.teams import share_marks
from autograder.gradebook.undecided import load_undecided
from autograder.grading.fingerprints import score_still_holds
from autograder.grading.result import Result, read_result
from autograder.submission.files import scan


def settle(assignment: Assignment, fresh: Sequence[Result] | None = None) -> list[Standing]:
    """Bring deadlines, rubric scores, groups' copies, penalties and overrides up to date in the gradebook.

    Returns the standings of the whole class, or of the `fresh` results that were just recorded.
    Needs the course's lock.
    """
    course = assignment.course
    results: dict[str, Result | None]
    if fresh is None:
        results = {
            student: _current_result(assignment, student) for student in course.students(assignment.id)
        }
    else:
        results = {result.student: result for result in fresh}
    with open_gradebook(course) as session:
        erase_overrides(session, assignment)
        overrides = overrides_by_student(session, assignment)
        row = assignment_row(session, assignment.id)
        roster = set(session.scalars(sql.select(api.Student.id)))
        warn_of_strangers(session, assignment)
        if row:
            save_deadline(session, assignment, row)
            rescore(session, assignment, row.id)
            share_marks(session, assignment, row.id)
        found = _read(session, assignment, row, results)
        if row:
            _save_penalties(session, row.id, found)
            write_overrides(session, row, _cancelled(session, assignment, row.id) | overrides)
        if any(standing.score is not None for standing in found):
            remember_seed(session, assignment)
    if fresh is None:
        absent = ((roster - set(course.excluded)) | overrides.keys()) - results.keys()
        found += [Standing(student, assignment.id, "missing", assignment.points) for student in absent]
    found = [
        overridden(each, overrides[each.student]) if each.student in overrides else each for each in found
    ]
    return sorted(found, key=lambda standing: standing.student)


def _cancelled(session: Session, assignment: Assignment, assignment_id: str) -> dict[str, Override]:
    """A zero for each who left a group and has no work of their own. Their marks stay, in case they return."""
    left = left_without_work(assignment.course, assignment.id)
    return {student: 0 for student in submission_rows(session, assignment_id) if student in left}


def _current_result(assignment: Assignment, student: str) -> Result | None:
    result = read_result(assignment.course.path("autograded", assignment.id, student))
    return result if result and score_still_holds(result, assignment, scan(assignment, student)) else None


def _read(
    session: Session, assignment: Assignment, row: Any, results: dict[str, Result | None]
) -> list[Standing]:
    row_id = row.id if row else ""
    rows, policy = Rows(session, row_id), LatePolicy(assignment, row.duedate if row else None)
    submissions, undecided = submission_rows(session, row_id), load_undecided(assignment)
    why_stale = changed_seed(session, assignment.course, assignment.id) or NOT_GRADED
    found = []
    for student, result in results.items():
        if result and not result.has_score:
            found.append(standing_of(result, assignment.points, {}, Lateness()))
        elif result and rows.fingerprints.get(student) == result.fingerprint:
            hand_marks = {(q.notebook, q.id): rows.hand_mark(student, q) for q in assignment.questions}
            lateness = policy.lateness(student, submissions[student].extension)
            if student in undecided:
                lateness = replace(lateness, obstacle=undecided[student])
            found.append(standing_of(result, assignment.points, hand_marks, lateness))
        else:
            found.append(Standing(student, assignment.id, "stale", assignment.points, why_stale))
    groups = group_of_each(assignment.course, assignment.id)
    for standing in found:
        standing.group = str(groups.get(standing.student, ""))
    return found


def _save_penalties(session: Session, assignment_id: str, standings: Sequence[Standing]) -> None:
    page, submitted = api.SubmittedNotebook.__table__, api.SubmittedAssignment.__table__
    notebook = api.Notebook.__table__
    query = sql.select(page.c.id, page.c.late_submission_penalty, notebook.c.name, submitted.c.student_id)
    query = query.select_from(page.join(submitted).join(notebook))
    penalties = {standing.student: standing.penalties for standing in standings if standing.result}
    changes = []
    for entry in session.execute(query.where(notebook.c.assignment_id == assignment_id)):
        if entry.student_id in penalties:
            penalty = penalties[entry.student_id].get(entry.name)
            if penalty != entry.late_submission_penalty:
                changes.append({"row": entry.id, "late_submission_penalty": penalty})
    update(session, api.SubmittedNotebook, changes)
