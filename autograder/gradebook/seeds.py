"""The seed that an assignment's work was graded with. Another would hold it to a quiz that it never had."""

import sqlalchemy as sql
from sqlalchemy.orm import Session

from autograder.common.errors import UserError
from autograder.course.assignment import Assignment
from autograder.course.course import Course
from autograder.gradebook.database import open_gradebook, seeds


def remember_seed(session: Session, assignment: Assignment) -> None:
    """Call this when some work has a score under the present seed."""
    if _graded_with(session, assignment.id) is None:
        seed = str(assignment.course.settings.seed)
        session.execute(seeds.insert().values(assignment=assignment.id, seed=seed))


def changed_seed(session: Session, course: Course, name: str) -> str:
    """What to say, if there is graded work and the seed has changed since."""
    then = _graded_with(session, name)
    if then in (None, str(course.settings.seed)) or not course.students(name):
        return ""
    return (
        f"{name} was graded with the seed {then}, and course.yaml now has {course.settings.seed}. "
        f"Put `seed: {then}` back. For a new term, then run `autograder term NAME`. "
        f"To grade this work anew with the new seed, run `autograder build {name} --new-seed`."
    )


def require_same_seed(course: Course, names: list[str]) -> None:
    with open_gradebook(course) as session:
        for name in names:
            if problem := changed_seed(session, course, name):
                raise UserError(problem)
            # Once its work is gone, an assignment's seed is free again.
            if not course.students(name):
                session.execute(seeds.delete().filter_by(assignment=name))


def accept_new_seed(course: Course, names: list[str]) -> None:
    with open_gradebook(course) as session:
        session.execute(seeds.delete().where(seeds.c.assignment.in_(names)))


def _graded_with(session: Session, name: str) -> str | None:
    return session.scalar(sql.select(seeds.c.seed).filter_by(assignment=name))
