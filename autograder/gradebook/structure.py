"""Keeping the gradebook's notebooks and cells in step with the masters, even after collection."""

import json
import sys
from typing import Any

import sqlalchemy as sql
from nbgrader import api
from sqlalchemy.orm import Session

from autograder.common.notebooks import nbgrader_fields
from autograder.course.assignment import Assignment, Master
from autograder.course.questions import Role
from autograder.gradebook.database import assignment_row, course_id, retired
from autograder.gradebook.duedates import save_deadline
from autograder.gradebook.renaming import follow_renamings
from autograder.gradebook.reweighting import points_in_gradebook, scale_marks
from autograder.gradebook.rows import HAND_COLUMNS, insert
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
    follow_renamings(session, assignment, row)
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
        scores = sql.select(api.Grade.manual_score).join(api.SubmittedNotebook)
        scores = scores.where(api.SubmittedNotebook.notebook_id == notebook.id)
        if any(score is not None for score in session.scalars(scores)):
            gone = f"{assignment.id}: no notebook was recognised as {notebook.name}.ipynb"
            print(f"{gone}. Its hand marks are kept, and return with that name.", file=sys.stderr)
        _save_cells(session, notebook, None)
        session.execute(sql.delete(api.SubmittedNotebook).filter_by(notebook_id=notebook.id))
        session.delete(notebook)
    session.flush()
    session.expire_all()
    # This brings back the marks of a question that has returned, which may need scaling too.
    complete_submissions(session, row)
    scale_marks(session, assignment, row.id, old_points)
    return row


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
