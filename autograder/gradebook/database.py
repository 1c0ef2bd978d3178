"""Opening nbgrader's gradebook, for one transaction, with a few small tables of our own."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import sqlalchemy as sql
from nbgrader import api, dbutil
from sqlalchemy.orm import Session

from autograder.common.errors import UserError
from autograder.course.course import Course

_OURS = sql.MetaData()

# For each submission, the work that its scores belong to.
recorded = sql.Table(
    "autograder_recorded",
    _OURS,
    sql.Column("submission_id", sql.String(32), primary_key=True),
    sql.Column("fingerprint", sql.String(64), nullable=False),
    sql.Column("answers", sql.JSON, nullable=False),
)

# A marker's work on cells that have left the master. It returns if they do.
retired = sql.Table(
    "autograder_retired",
    _OURS,
    sql.Column("submission_id", sql.String(32), primary_key=True),
    sql.Column("notebook", sql.String(128), primary_key=True),
    sql.Column("cell", sql.String(128), primary_key=True),
    sql.Column("kind", sql.String(16), primary_key=True),
    sql.Column("marks", sql.JSON, nullable=False),
)

# What marking pages have said of each question: who marked it, and with which rubric items.
marked = sql.Table(
    "autograder_marked",
    _OURS,
    sql.Column("submission_id", sql.String(32), primary_key=True),
    sql.Column("notebook", sql.String(128), primary_key=True),
    sql.Column("cell", sql.String(128), primary_key=True),
    sql.Column("marker", sql.String(128)),
    sql.Column("marks", sql.JSON, nullable=False),
)

# Whose page each answer is on, so that it stays there.
shares = sql.Table(
    "autograder_shares",
    _OURS,
    sql.Column("assignment", sql.String(128), primary_key=True),
    sql.Column("markers", sql.JSON, nullable=False),
    sql.Column("owners", sql.JSON, nullable=False),
)

# What course.yaml's dates replaced, so that deleting a line of it brings that back. By assignment.
due_dates = sql.Table(
    "autograder_due",
    _OURS,
    sql.Column("id", sql.String(32), primary_key=True),
    sql.Column("written", sql.DateTime),
    sql.Column("before", sql.DateTime),
)

# The same for extensions, by submission.
extensions = sql.Table(
    "autograder_extension",
    _OURS,
    sql.Column("id", sql.String(32), primary_key=True),
    sql.Column("written", sql.Interval),
    sql.Column("before", sql.Interval),
)

# Each submission that bears an override, and the rows that were added for it, so that it can be undone.
overridden_submissions = sql.Table(
    "autograder_overridden",
    _OURS,
    sql.Column("submission_id", sql.String(32), primary_key=True),
    sql.Column("added_submission", sql.Boolean, nullable=False),
    sql.Column("added_student", sql.Boolean, nullable=False),
)

# For each override in plain points, by the name in course.yaml: those points, and the total when they were given.
override_totals = sql.Table(
    "autograder_override_totals",
    _OURS,
    sql.Column("assignment", sql.String(128), primary_key=True),
    sql.Column("given", sql.JSON, nullable=False),
)

# Each assignment's total when a command last looked. nbgrader's own rows can change without us.
last_totals = sql.Table(
    "autograder_last_total",
    _OURS,
    sql.Column("assignment", sql.String(128), primary_key=True),
    sql.Column("total", sql.Float, nullable=False),
)

# For each question that is re-weighted: the master's points, those that its marks are out of, and their shares.
weights = sql.Table(
    "autograder_reweighted",
    _OURS,
    sql.Column("assignment_id", sql.String(32), primary_key=True),
    sql.Column("question", sql.String(257), primary_key=True),
    sql.Column("written_points", sql.Float, nullable=False),
    sql.Column("points", sql.Float, nullable=False),
    sql.Column("shares", sql.JSON, nullable=False),
)

# By its present name, the first name of each notebook that was renamed. Marking pages go on using that.
first_names = sql.Table(
    "autograder_first_names",
    _OURS,
    sql.Column("assignment_id", sql.String(32), primary_key=True),
    sql.Column("names", sql.JSON, nullable=False),
)

# Each grade or comment that was filled in from another member's row or from a marking page, and with what.
copied = sql.Table(
    "autograder_copied",
    _OURS,
    sql.Column("id", sql.String(32), primary_key=True),
    sql.Column("source", sql.String(32), nullable=False),
    sql.Column("written", sql.JSON, nullable=False),
)

seeds = sql.Table(
    "autograder_seed",
    _OURS,
    sql.Column("assignment", sql.String(128), primary_key=True),
    # As text, since a seed may be larger than the database's integers.
    sql.Column("seed", sql.Text, nullable=False),
)


def course_id(course: Course) -> str:
    return str(course.directory.course_id or "default_course")


@contextmanager
def open_gradebook(course: Course) -> Iterator[Session]:
    """All that is done in the block is saved, or none of it."""
    try:
        engine = sql.create_engine(course.db_url, poolclass=sql.NullPool)
        if engine.dialect.name == "sqlite":
            sql.event.listen(engine, "begin", _begin_for_writing)
        with Session(engine) as session, session.begin():
            _create_tables(session.connection())
            if session.get(api.Course, course_id(course)) is None:
                session.add(api.Course(id=course_id(course)))
                session.flush()
            yield session
    except (sql.exc.DatabaseError, sql.exc.ArgumentError, ModuleNotFoundError) as error:
        cause = str(getattr(error, "orig", error)).strip()
        raise UserError(f"the gradebook {course.db_url} was left as it was: {cause}") from None


def assignment_row(session: Session, name: str) -> Any:
    """None if the gradebook does not have it yet."""
    return session.scalar(sql.select(api.Assignment).filter_by(name=name))


def submission_rows(session: Session, assignment_id: str) -> dict[str, Any]:
    """By student."""
    query = api.SubmittedAssignment.__table__.select().filter_by(assignment_id=assignment_id)
    return {row.student_id: row for row in session.execute(query)}


def _begin_for_writing(connection: sql.Connection) -> None:
    """Python's driver would begin only at the first write, and leave new tables outside the transaction."""
    connection.exec_driver_sql("PRAGMA busy_timeout = 60000")
    connection.exec_driver_sql("BEGIN IMMEDIATE")


def _create_tables(connection: sql.Connection) -> None:
    present = set(sql.inspect(connection).get_table_names())
    if api.Assignment.__tablename__ not in present:
        # nbgrader would run `alembic` from PATH for this, which fails unless the venv is activated.
        from alembic.runtime.migration import MigrationContext
        from alembic.script import ScriptDirectory

        api.Base.metadata.create_all(connection)
        MigrationContext.configure(connection).stamp(ScriptDirectory(dbutil.ALEMBIC_DIR), "head")
    if not present >= set(_OURS.tables):
        _OURS.create_all(connection)
