"""Whether a notebook is that of some other assignment, although they may share a header and their labels."""

import contextlib
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

from autograder.common.errors import UserError
from autograder.course.assignment import Assignment, Master
from autograder.course.course import Course
from autograder.course.flow import names_bound_by
from autograder.course.questions import Role
from autograder.submission.reading import StudentCell

_MOSTLY_THERE = 0.6
_MOSTLY_ABSENT = 0.3


def other_assignment(assignment: Assignment, master: Master, cells: Sequence[StudentCell]) -> str | None:
    """Words for the assignment that it is from, if that is not this one."""
    texts = {cell.source.strip() for cell in cells}
    if _share(_tests(master) | _prompts(master), texts) >= _MOSTLY_THERE:
        return None
    if name := _assignment_of_the_course(assignment, master, cells):
        return name
    return "some other assignment" if _has_other_questions(master, cells) else None


def _assignment_of_the_course(
    assignment: Assignment, master: Master, cells: Sequence[StudentCell]
) -> str | None:
    """The other one whose release it mostly has, if it also lacks most of what only this one has."""
    submitted, expected = _lines(c.source for c in cells), _lines(c.released for c in master.cells)
    releases = [(name, lines) for name, lines in _releases(assignment.course) if name != assignment.id]
    name, other = max(releases, key=lambda release: _share(release[1], submitted), default=("", set()))
    only_expected, only_other = expected - other, other - expected
    if _share(other, submitted) < _MOSTLY_THERE:
        return None
    if not only_expected or _share(only_expected, submitted) >= _MOSTLY_ABSENT:
        return None
    if only_other and only_other.isdisjoint(submitted):
        return None
    return None if _answers_a_question(master, cells, other) else name


def _has_other_questions(master: Master, cells: Sequence[StudentCell]) -> bool:
    """Whether it has untouched graded cells, but none of this notebook's tests."""
    texts, tests, prompts = {cell.source.strip() for cell in cells}, _tests(master), _prompts(master)
    has_graded_cells = any(cell.fields.get("grade") and cell.as_released for cell in cells)
    has_all_ids = {cell.id for cell in cells} >= {cell.cell["id"] for cell in master.cells}
    if not has_graded_cells or has_all_ids or not tests or texts & tests:
        return False
    has_prompts = not prompts or _share(_lines(prompts), _lines(texts)) >= _MOSTLY_ABSENT
    return not (has_prompts and _answers_a_question(master, cells, set()))


def _answers_a_question(master: Master, cells: Sequence[StudentCell], other_lines: set[str]) -> bool:
    """Whether it defines a name that this notebook asks for, and the other's lines do not have."""
    text = "\n".join(other_lines)
    asked = {name for question in master.questions for name in question.asks if name not in text}
    return any(asked & names_bound_by(cell.source) for cell in cells if cell.cell_type == "code")


def _tests(master: Master) -> set[str]:
    return {cell.released.strip() for cell in master.cells if cell.role is Role.TEST}


def _prompts(master: Master) -> set[str]:
    above_answers = (cell for cell, following in pairwise(master.cells) if following.is_answer)
    return {cell.released.strip() for cell in above_answers if not cell.is_code and not cell.is_answer}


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
