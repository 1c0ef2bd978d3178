"""Moving work, marks and comments from one id to another.

Folders and the gradebook cannot change in one transaction. So a batch is written down first, each of its
steps can be repeated, and no command uses the course until the batch is through.
"""

import contextlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec
import sqlalchemy as sql
from nbgrader import api
from sqlalchemy.orm import Session

from autograder.course.course import Course
from autograder.course.folders import STUDENT_STAGES
from autograder.course.groups import rename_members
from autograder.course.intake import arrival_path
from autograder.course.origins import (
    load_former_ids,
    load_origins,
    read_record,
    save_former_ids,
    save_origins,
    tries_path,
    write_record,
)
from autograder.gradebook.database import open_gradebook
from autograder.submission.files import RESULT_FILE

_DETAILS = ("first_name", "last_name", "email", "lms_user_id")


class Move(msgspec.Struct, frozen=True, order=True):
    """Of one assignment's work, or with none named, of the person."""

    old: str
    new: str
    assignment: str = ""

    def applies_to(self, assignment: str) -> bool:
        return self.assignment in ("", assignment)

    def __str__(self) -> str:
        return f"{self.old} to {self.new}" + (f" ({self.assignment})" if self.assignment else "")


class _Batch(msgspec.Struct):
    moves: list[Move] = []
    # The same, for each assignment in which there is something to move.
    work: list[Move] = []


def move(course: Course, moves: Iterable[Move]) -> list[Move]:
    """Returns those that were not made, as both ids have work for one assignment. Needs the course's lock."""
    waiting = sorted(set(moves))
    # One move can free the id that another needs.
    while waiting:
        batch = _possible(waiting, holdings(course))
        if not batch.moves:
            break
        write_record(course.unfinished_moves, batch)
        finish_moves(course)
        made = set(batch.moves)
        waiting = [each for each in waiting if each not in made]
    return waiting


def finish_moves(course: Course) -> None:
    if not course.unfinished_moves.exists():
        return
    batch = read_record(course.unfinished_moves, _Batch) or _Batch()
    for work in batch.work:
        _move_folders(course, work)
    for name in {work.assignment for work in batch.work}:
        new_id = {work.old: work.new for work in batch.work if work.assignment == name}
        origins = load_origins(course, name)
        kept = {who: origin for who, origin in origins.items() if who not in new_id}
        save_origins(course, name, kept | {new_id[who]: origins[who] for who in origins.keys() & new_id})
    for name in course.select():
        rename_members(course, name, {each.old: each.new for each in batch.moves if each.applies_to(name)})
    _remember_ids(course, batch.moves)
    with open_gradebook(course) as session:
        _move_rows(session, batch)
    course.unfinished_moves.unlink()


def holdings(course: Course) -> dict[str, set[str]]:
    """The assignments in which each id has a folder or a submission in the gradebook."""
    found: dict[str, set[str]] = defaultdict(set)
    with open_gradebook(course) as session:
        query = sql.select(api.SubmittedAssignment.student_id, api.Assignment.name).join(api.Assignment)
        for student, name in session.execute(query):
            found[student].add(name)
    for name in set(course.all_assignments()).union(*found.values()):
        for step in STUDENT_STAGES:
            for student in course.with_folder(step, name):
                found[student].add(name)
    return found


def _possible(moves: Sequence[Move], held: dict[str, set[str]]) -> _Batch:
    """No move of a batch depends on another, so that the batch can be repeated."""
    batch, touched = _Batch(), set[tuple[str, str]]()
    for each in moves:
        names = {name for name in held.get(each.old, ()) if each.applies_to(name)}
        places = {(student, name) for student in (each.old, each.new) for name in names}
        both_have_work = names & held.get(each.new, set())
        if not both_have_work and places.isdisjoint(touched):
            touched |= places
            batch.moves.append(each)
            batch.work += [Move(each.old, each.new, name) for name in sorted(names)]
    return batch


def _move_folders(course: Course, work: Move) -> None:
    for step in STUDENT_STAGES:
        old, new = (course.path(step, work.assignment, student) for student in (work.old, work.new))
        if old.is_dir():
            new.parent.mkdir(parents=True, exist_ok=True)
            old.rename(new)
        if old.parent.name == work.old:
            _respell(old.parent, new.parent)
            with contextlib.suppress(OSError):
                old.parent.rmdir()
    for path_of in (arrival_path, tries_path):
        if (record := path_of(course, work.assignment, work.old)).exists():
            record.replace(path_of(course, work.assignment, work.new))
    _rename_result(course.path("autograded", work.assignment, work.new) / RESULT_FILE, work.new)


def _respell(old: Path, new: Path) -> None:
    """Where names are compared without case, the two may be one folder, which has kept its old spelling."""
    # Some file systems do nothing when a name changes only in case.
    interim = new.with_name(f".respelling-{new.name}")
    if old.exists() and new.exists() and old.samefile(new):
        old.rename(interim)
    if interim.exists():
        interim.rename(new)


def _rename_result(path: Path, student: str) -> None:
    """A record that is missing or damaged is made again by `grade`."""
    with contextlib.suppress(FileNotFoundError, msgspec.DecodeError):
        write_record(path, msgspec.json.decode(path.read_bytes(), type=dict) | {"student": student})


def _remember_ids(course: Course, moves: Sequence[Move]) -> None:
    former = load_former_ids(course)
    for each in moves:
        for name, ids in former.items():
            if each.applies_to(name):
                ids |= {old: each.new for old, new in ids.items() if new == each.old}
    for each in moves:
        former.setdefault(each.assignment, {})[each.old] = each.new
    save_former_ids(course, former)


def _move_rows(session: Session, batch: _Batch) -> None:
    """Marks, comments and extensions hang on the submission, so they go with it."""
    students, submitted = api.Student.__table__, api.SubmittedAssignment.__table__
    known = {row.id: row for row in session.execute(students.select())}
    for student in {each.new for each in batch.moves} - set(known):
        session.execute(students.insert().values(id=student))
    for work in batch.work:
        assignment = sql.select(api.Assignment.id).filter_by(name=work.assignment).scalar_subquery()
        statement = submitted.update().filter_by(student_id=work.old, assignment_id=assignment)
        session.execute(statement.values(student_id=work.new))
    with_work = set(session.scalars(sql.select(submitted.c.student_id)))
    for each in batch.moves:
        if each.old not in known:
            continue
        details = {column: value for column in _DETAILS if (value := getattr(known[each.old], column))}
        if details and not each.assignment:
            filled = {column: sql.func.coalesce(students.c[column], details[column]) for column in details}
            session.execute(students.update().filter_by(id=each.new).values(filled))
        stays_on_roster = details and each.assignment
        if each.old not in with_work and not stays_on_roster:
            session.execute(students.delete().filter_by(id=each.old))
