"""When `points` in course.yaml changes what a question is worth, each hand mark keeps its share of it."""

from typing import Any

import msgspec
from msgspec.structs import replace
from nbgrader import api
from sqlalchemy.orm import Session

from autograder.course.assignment import Assignment
from autograder.course.questions import MasterQuestion
from autograder.gradebook.database import recorded, weights
from autograder.gradebook.review import Entry
from autograder.gradebook.rows import Rows, key, save_marked, update
from autograder.gradebook.teams import rescale_copies
from autograder.gradebook.ticks import Given, Marked, bare, share_of


def points_in_gradebook(row: Any) -> dict[str, float]:
    """By `key`."""
    return {
        key(notebook.name, cell.name): cell.max_score
        for notebook in row.notebooks
        for cell in (*notebook.grade_cells, *notebook.task_cells)
    }


def scale_marks(session: Session, assignment: Assignment, row_id: str, old_points: dict[str, float]) -> None:
    """Call this in the transaction that changes the points, so that no mark is read on the wrong scale."""
    notes = {
        note.question: note for note in session.execute(weights.select().filter_by(assignment_id=row_id))
    }
    for question in assignment.questions:
        name, written = key(question.notebook, question.id), question.written_points
        note, place = notes.get(name), {"assignment_id": row_id, "question": name}
        if note is None and question.points == written:
            continue
        before, shares = (note.points, note.shares) if note else (old_points.get(name, written), {})
        # Other points in the master itself may mean another question, and send its marks for a second look.
        if question.points != before and (note is None or note.written_points == written):
            shares = _scale(session, Rows(session, row_id), question, before, shares)
        session.execute(weights.delete().filter_by(**place))
        if question.points != written:
            values = {"written_points": written, "points": question.points, "shares": shares}
            session.execute(weights.insert().values(place | values))


def _scale(
    session: Session, rows: Rows, question: MasterQuestion, before: float, shares: dict[str, float]
) -> dict[str, float]:
    """Returns each mark's share, by the work that it is for. These carry the marks through a time at 0 points.

    The automatic score that a mark replaced has a share too, or its return would look like another verdict.

    A mark that is passed over keeps its entry's old points, by which `review` sends it for a second look.
    """
    name = key(question.notebook, question.id)
    new_shares: dict[str, float] = {}
    scores: dict[str, tuple[float, float]] = {}
    for student, grades in rows.grades.items():
        grade, entry = grades.get(name), rows.entry(student, question)
        if grade is None or grade.manual_score is None or (entry.state and entry.state.max_score != before):
            continue
        work = f"{grade.notebook_id}/{entry.state.answer if entry.state else ''}/{entry.files}"
        # Earlier releases kept a share under the notebook alone.
        share = shares.get(work, shares.get(grade.notebook_id))
        marks = rows.marks_of(student, question)
        given = marks.in_force(grade.manual_score)
        if not before and given and given.share_while(question.written_points) is not None:
            # It may have come back from a marker while the question had 0 points.
            share = given.ticks.share
        if share is None or round(share * before, 6) != grade.manual_score:
            share = share_of(grade.manual_score, before)
        if share is None:
            continue
        is_awaited = rows.hand_mark(student, question).awaited
        if not is_awaited:
            new_shares[work] = share
        score = round(share * question.points, 6)
        scores[grade.id] = grade.manual_score, score
        if marks != Marked():
            given = _scaled_given(given, score, question, is_awaited)
            save_marked(session, rows, student, question, marks.rescored(grade.manual_score, score, given))
        if entry.state:
            automatic = share_of(entry.state.score or 0, before) or shares.get(f"{work}/automatic", 0)
            if not question.points:
                new_shares[f"{work}/automatic"] = automatic
            scaled = _scaled_entry(entry, grade.manual_score, score, automatic, question.points)
            entries = rows.entries[student] | {name: scaled}
            statement = recorded.update().filter_by(submission_id=rows.submissions[student])
            session.execute(statement.values(answers=msgspec.to_builtins(entries)))
    update(session, api.Grade, [{"row": row, "manual_score": new} for row, (_, new) in scores.items()])
    rescale_copies(session, scores)
    return new_shares


def _scaled_given(
    given: Given | None, score: float, question: MasterQuestion, is_awaited: bool
) -> Given | None:
    """As a bare number. `rescore` gives it back its items, if they are for the work as it is now."""
    if given is None or (given.needs_second_look and not is_awaited):
        # The score was typed or confirmed in formgrader, so the page's mark must not come back into force.
        return None
    now = bare(score, question.points)
    if given.ticks.rubric.items or is_awaited or given.share_while(question.written_points) is not None:
        return replace(given, now=now)
    return replace(given, ticks=now, now=now, written_points=question.written_points)


def _scaled_entry(
    entry: Entry, old_mark: float, new_mark: float, automatic_share: float, points: float
) -> Entry:
    """What is remembered of the work that was marked, as if it had been worth these points then."""
    assert entry.state
    score = None if entry.state.score is None else round(automatic_share * points, 6)
    state = entry.state._replace(max_score=points, score=score)
    outdated_mark = new_mark if entry.mark == old_mark else None
    return replace(entry, state=state, mark=outdated_mark, outdated=entry.is_outdated)
