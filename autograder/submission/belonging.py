"""Whether a notebook is that of some other assignment, although they may share a header and their labels."""

import contextlib
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

from autograder.common.errors import UserError
from autograder.course.assignment import Assignment, Master, Role
from autograder.course.course import Course
from autograder.course.flow import names_bound_by
from autograder.submission.reading import StudentCell

_MOSTLY_THERE = 0.6
_MOSTLY_ABSENT = 0.3


def other_assignment(assignment: Assignment, master: Master, cells: Sequence[StudentCell]) -> str | None:
    """Words for the assignment that it is from, if that is not this one."""
    texts = {cell.source.strip() for cell in cells}
    tests = [cell.released.strip() for cell in master.cells if cell.role is Role.TEST]
    prompts = [
        cell.released.strip()
        for cell, following in pairwise(master.cells)
        if following.is_answer and not cell.is_code and not cell.is_answer
    ]
    if _share({*tests, *prompts}, texts) >= _MOSTLY_THERE:
        return None
    submitted, ours = _lines(texts), _lines(cell.released for cell in master.cells)
    others = [(name, lines) for name, lines in _releases(assignment.course) if name != assignment.id]
    name, theirs = max(others, key=lambda other: _share(other[1], submitted), default=("", set()))
    if _share(theirs, submitted) >= _MOSTLY_THERE and ours - theirs:
        lacks_ours = _share(ours - theirs, submitted) < _MOSTLY_ABSENT
        if (
            lacks_ours
            and (theirs <= ours or (theirs - ours) & submitted)
            and not _answers_ours(master, cells, theirs)
        ):
            return name
    has_other_tests = any(cell.fields.get("grade") and cell.as_released for cell in cells)
    has_our_ids = {cell.id for cell in cells} >= {cell.cell["id"] for cell in master.cells}
    if has_other_tests and not has_our_ids and tests and not texts & set(tests):
        has_our_prompts = not prompts or _share(_lines(prompts), submitted) >= _MOSTLY_ABSENT
        if not (has_our_prompts and _answers_ours(master, cells, set())):
            return "some other assignment"
    return None


def _answers_ours(master: Master, cells: Sequence[StudentCell], theirs: set[str]) -> bool:
    """Whether it defines a name that this notebook asks for, and the other's lines do not have."""
    text = "\n".join(theirs)
    asked = {name for question in master.questions for name in question.asks if name not in text}
    return any(asked & names_bound_by(cell.source) for cell in cells if cell.cell_type == "code")


@lru_cache(maxsize=1)
def _releases(course: Course) -> list[tuple[str, set[str]]]:
    found = []
    for name in course.all_assignments():
        # A master that is still being written must not stop this one's grading.
        with contextlib.suppress(UserError):
            masters = Assignment(course, name).masters
            found += [(name, _lines(cell.released for cell in master.cells)) for master in masters]
    return found


def _lines(texts: Iterable[str]) -> set[str]:
    return {line.strip() for text in texts for line in text.split("\n")} - {""}


def _share(lines: set[str], among: set[str]) -> float:
    return len(lines & among) / max(len(lines), 1)
