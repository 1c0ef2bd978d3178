"""The total that each override in plain points, such as `ada: 9`, was written for."""

from typing import NamedTuple

import sqlalchemy as sql
from sqlalchemy.orm import Session

from autograder.course.assignment import Assignment
from autograder.gradebook.database import assignment_row, last_totals, override_totals
from autograder.gradebook.reweighting import points_in_gradebook


class PlainOverride(NamedTuple):
    score: float
    total: float


def remember_totals(session: Session, assignment: Assignment) -> dict[str, PlainOverride]:
    """By the name in course.yaml. Call this before the gradebook gets new points.

    An override and a total that are both new may have come in either order, so the override gets the old total.
    """
    place, total = {"assignment": assignment.id}, round(assignment.points, 6)
    before = session.scalar(sql.select(override_totals.c.given).filter_by(**place)) or {}
    noted = session.scalar(sql.select(last_totals.c.total).filter_by(**place))
    last_total = _total_in_gradebook(session, assignment) if noted is None else noted
    found = {}
    for name, score in assignment.course.settings.overrides.get(assignment.id, {}).items():
        # Zero is the same share of any total.
        if not isinstance(score, int | float) or score == 0:
            continue
        if name in before and PlainOverride(*before[name]).score == score:
            found[name] = PlainOverride(*before[name])
        elif score <= last_total:
            found[name] = PlainOverride(score, last_total)
        elif score <= total:
            found[name] = PlainOverride(score, total)
    if (given := {name: list(override) for name, override in found.items()}) != before:
        session.execute(override_totals.delete().filter_by(**place))
        session.execute(override_totals.insert().values(**place, given=given))
    if noted != total:
        session.execute(last_totals.delete().filter_by(**place))
        session.execute(last_totals.insert().values(**place, total=total))
    return found


def _total_in_gradebook(session: Session, assignment: Assignment) -> float:
    row = assignment_row(session, assignment.id)
    return round(sum(points_in_gradebook(row).values()), 6) if row else 0
