"""A renamed notebook keeps its marks, and all that is remembered of them. It is known by its cells."""

from typing import Any

import sqlalchemy as sql
from nbgrader import api
from sqlalchemy.orm import Session

from autograder.course.assignment import Assignment, Master
from autograder.gradebook.database import first_names, marked, recorded, retired, weights
from autograder.gradebook.rows import insert, key


def follow_renamings(session: Session, assignment: Assignment, row: Any) -> None:
    names = _new_names(assignment, row)
    if not names:
        return
    # Whatever is still kept under a name that is now taken gets one that was given up, so nothing collides.
    taken, given_up = set(names.values()) - set(names), set(names) - set(names.values())
    names |= dict(zip(sorted(taken), sorted(given_up), strict=True))

    moving = {notebook: names[notebook.name] for notebook in row.notebooks if notebook.name in names}
    for notebook in moving:
        # Names are unique, also while two notebooks change places.
        notebook.name = notebook.id
    session.flush()
    for notebook, name in moving.items():
        notebook.name = name

    def rekeyed(name: str) -> str:
        notebook, _, cell = name.partition("/")
        return key(names.get(notebook, notebook), cell)

    submissions = sql.select(api.SubmittedAssignment.id).filter_by(assignment_id=row.id)
    for table in (marked, retired):
        notes = _take(session, table, table.c.submission_id.in_(submissions) & table.c.notebook.in_([*names]))
        insert(session, table, [note | {"notebook": names[note["notebook"]]} for note in notes])
    for note in session.execute(recorded.select().where(recorded.c.submission_id.in_(submissions))).all():
        answers = {rekeyed(name): entry for name, entry in note.answers.items()}
        session.execute(recorded.update().filter_by(submission_id=note.submission_id).values(answers=answers))
    notes = _take(session, weights, weights.c.assignment_id == row.id)
    insert(session, weights, [note | {"question": rekeyed(note["question"])} for note in notes])
    notes = _take(session, first_names, first_names.c.assignment_id == row.id)
    first = notes[0]["names"] if notes else {}
    first |= {new: first.get(old, old) for old, new in names.items()}
    insert(session, first_names, [{"assignment_id": row.id, "names": first}])


def _new_names(assignment: Assignment, row: Any) -> dict[str, str]:
    """By old name. A notebook and a master belong together if each is more like the other than like any else."""
    likeness = {
        (notebook.name, master.name): alike
        for notebook in row.notebooks
        for master in assignment.masters
        if (alike := _likeness(notebook, master))
    }
    unchanged = {old for old, new in likeness if old == new and not _has_changed_hands(old, likeness)}
    free = [pair for pair in likeness if unchanged.isdisjoint(pair)]
    names = {}
    for old, new in free:
        others = [pair for pair in free if pair != (old, new) and (pair[0] == old or pair[1] == new)]
        if old != new and all(likeness[other] < likeness[old, new] for other in others):
            names[old] = new
    return names


def _has_changed_hands(name: str, likeness: dict[tuple[str, str], tuple[int, int]]) -> bool:
    """Notebooks may share ids such as q1. Then both the notebook and the master of this name fit others better."""
    better = [pair for pair, alike in likeness.items() if alike > likeness[name, name]]
    return any(old == name for old, _ in better) and any(new == name for _, new in better)


def _likeness(notebook: Any, master: Master) -> tuple[int, int] | None:
    """How many questions they share, and how many cells word for word. None if they share no question."""
    sources = {cell.name: cell.cell["source"] for cell in master.cells if cell.name}
    # If all its questions are skipped, its other cells have to do.
    known_by = [*notebook.grade_cells, *notebook.task_cells] or notebook.source_cells
    shared = sum(cell.name in sources for cell in known_by)
    if not shared:
        return None
    return shared, sum(sources.get(cell.name) == cell.source for cell in notebook.source_cells)


def _take(session: Session, table: sql.Table, condition: Any) -> list[dict[str, Any]]:
    """Deletes these rows, and returns them."""
    found = [note._asdict() for note in session.execute(table.select().where(condition))]
    session.execute(table.delete().where(condition))
    return found
