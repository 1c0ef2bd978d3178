"""Keeping the gradebook's notebooks and cells in step with the masters, even after collection."""

import json
from typing import Any

import sqlalchemy as sql
from nbgrader import api
from sqlalchemy.orm import Session

from autograder.common.notebooks import nbgrader_fields
from autograder.course.assignment import Assignment, Master, Role
from autograder.gradebook.database import assignment_row, course_id, marked, recorded, retired, weights
from autograder.gradebook.duedates import save_deadline
from autograder.gradebook.reweighting import points_in_gradebook, scale_marks
from autograder.gradebook.rows import HAND_COLUMNS, insert, key
from autograder.gradebook.totals import remember_totals

_CELL_KINDS = {
    Role.TEST: (api.GradeCell,),
    Role.WRITTEN: (api.GradeCell, api.SolutionCell),
    Role.ANSWER: (api.SolutionCell,),
    Role.TASK: (api.TaskCell,),
}


def save_assignment(session: Session, assignment: Assignment) -> Any:
    remember_totals(session, assignment)
    row = assignment_row(session, assignment.id)
    if row is None:
        row = api.Assignment(assignment.id, course_id=course_id(assignment.course))
        session.add(row)
    save_deadline(session, assignment, row)
    _follow_a_renaming(session, assignment, row)
    notebooks = {notebook.name: notebook for notebook in row.notebooks}
    old_points = points_in_gradebook(row)
    for master in assignment.masters:
        notebook = notebooks.pop(master.name, None)
        if notebook is None:
            notebook = api.Notebook(name=master.name, assignment=row)
            session.add(notebook)
        notebook.kernelspec = json.dumps(master.blank.metadata.get("kernelspec", {}))
        _save_cells(session, notebook, master)
    for notebook in notebooks.values():
        _save_cells(session, notebook, None)
        session.execute(sql.delete(api.SubmittedNotebook).filter_by(notebook_id=notebook.id))
        session.delete(notebook)
    session.flush()
    session.expire_all()
    # This brings back the marks of a question that has returned, which may need scaling too.
    complete_submissions(session, row)
    scale_marks(session, assignment, row.id, old_points)
    return row


def _follow_a_renaming(session: Session, assignment: Assignment, row: Any) -> None:
    """If one notebook has gone and one has come, it keeps its marks, and all that is remembered of them."""
    names = {master.name for master in assignment.masters}
    gone = [notebook for notebook in row.notebooks if notebook.name not in names]
    added = names - {notebook.name for notebook in row.notebooks}
    if len(gone) != 1 or len(added) != 1:
        return
    old, new = gone[0].name, added.pop()
    gone[0].name = new

    submissions = sql.select(api.SubmittedAssignment.id).filter_by(assignment_id=row.id)
    for table in (marked, retired):
        is_ours = table.c.submission_id.in_(submissions)
        # An earlier notebook of the new name may have left rows behind.
        session.execute(table.delete().where(is_ours).filter_by(notebook=new))
        session.execute(table.update().where(is_ours).filter_by(notebook=old).values(notebook=new))
    for note in session.execute(recorded.select().where(recorded.c.submission_id.in_(submissions))).all():
        answers = _rekeyed(note.answers, old, new)
        session.execute(recorded.update().filter_by(submission_id=note.submission_id).values(answers=answers))
    found = session.execute(weights.select().filter_by(assignment_id=row.id))
    notes = _rekeyed({note.question: note._asdict() for note in found}, old, new)
    session.execute(weights.delete().filter_by(assignment_id=row.id))
    insert(session, weights, [note | {"question": name} for name, note in notes.items()])


def _rekeyed(by_key: dict[str, Any], old: str, new: str) -> dict[str, Any]:
    """With what was the old notebook's under the new one's name."""
    renamed = {}
    for name, value in by_key.items():
        notebook, _, cell = name.partition("/")
        if notebook != new:
            renamed[key(new if notebook == old else notebook, cell)] = value
    return renamed


def complete_submissions(session: Session, assignment: Any) -> None:
    """Give every submission a row for each notebook, grade and comment, as nbgrader expects."""
    submitted, pages = api.SubmittedAssignment, api.SubmittedNotebook
    submissions = sql.select(submitted.id).filter_by(assignment_id=assignment.id)
    for notebook in assignment.notebooks:
        with_page = sql.select(pages.assignment_id).filter_by(notebook_id=notebook.id)
        new_pages = [
            {"id": api.new_uuid(), "assignment_id": submission, "notebook_id": notebook.id}
            for submission in session.scalars(submissions.where(submitted.id.not_in(with_page)))
        ]
        insert(session, pages.__table__, new_pages)
        for cell in (*notebook.grade_cells, *notebook.task_cells):
            _add_missing_rows(session, api.Grade, notebook, cell)
        for cell in (*notebook.solution_cells, *notebook.task_cells):
            _add_missing_rows(session, api.Comment, notebook, cell)


def _add_missing_rows(session: Session, kind: Any, notebook: Any, cell: Any) -> None:
    """A cell that has returned to the master gets back what markers had entered for it."""
    pages = api.SubmittedNotebook
    with_row = sql.select(kind.notebook_id).filter_by(cell_id=cell.id)
    query = sql.select(pages.id, pages.assignment_id).filter_by(notebook_id=notebook.id)
    lacking = session.execute(query.where(pages.id.not_in(with_row))).all()
    if not lacking:
        return
    place = {"notebook": notebook.name, "cell": cell.name, "kind": kind.__tablename__}
    kept = {row.submission_id: row.marks for row in session.execute(retired.select().filter_by(**place))}
    rows = []
    for page, submission in lacking:
        marks = kept.get(submission, dict.fromkeys(HAND_COLUMNS[kind]))
        rows.append({"id": api.new_uuid(), "notebook_id": page, "cell_id": cell.id, **marks})
        if submission in kept:
            session.execute(retired.delete().filter_by(submission_id=submission, **place))
    insert(session, kind.__table__, rows)


def _save_cells(session: Session, notebook: Any, master: Master | None) -> None:
    wanted: dict[tuple[Any, str], dict[str, Any]] = {}
    for cell in master.cells if master else []:
        fields, cell_type = nbgrader_fields(cell.cell), cell.cell["cell_type"]
        for kind in _CELL_KINDS.get(cell.role, ()):
            if kind is api.SolutionCell:
                wanted[kind, cell.name] = {}
            else:
                wanted[kind, cell.name] = {"max_score": float(fields["points"]), "cell_type": cell_type}
        if cell.name:
            wanted[api.SourceCell, cell.name] = {
                "cell_type": cell_type,
                "locked": not cell.is_answer,
                "source": cell.cell["source"],
                "checksum": fields.get("checksum"),
            }
    present = [*notebook.grade_cells, *notebook.solution_cells, *notebook.task_cells, *notebook.source_cells]
    for row in present:
        values = wanted.pop((type(row), row.name), None)
        if values is None:
            _retire(session, notebook.name, row)
            continue
        for column, value in values.items():
            setattr(row, column, value)
    session.flush()
    session.add_all(kind(name=name, notebook=notebook, **values) for (kind, name), values in wanted.items())


def _retire(session: Session, notebook: str, cell: Any) -> None:
    """Remove a cell, and keep what markers had entered for it."""
    pages = api.SubmittedNotebook
    for table, columns in HAND_COLUMNS.items():
        entered = sql.select(pages.assignment_id, *(getattr(table, name) for name in columns))
        entered = entered.join(table, table.notebook_id == pages.id).where(table.cell_id == cell.id)
        place = {"notebook": notebook, "cell": cell.name, "kind": table.__tablename__}
        rows = [
            {"submission_id": submission, "marks": dict(zip(columns, marks, strict=True)), **place}
            for submission, *marks in session.execute(entered)
            if any(mark is not None for mark in marks)
        ]
        insert(session, retired, rows)
        session.execute(sql.delete(table.__table__).filter_by(cell_id=cell.id))
    session.delete(cell)
