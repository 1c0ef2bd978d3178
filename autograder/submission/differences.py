"""Where what the student worked from differs from what the course now gives."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from rapidfuzz.distance import OSA

from autograder.course import flow
from autograder.course.assignment import Assignment
from autograder.course.questions import MasterCell, Role
from autograder.course.releases.history import differs, history_of
from autograder.submission.files import Submission
from autograder.submission.reading import StudentCell
from autograder.submission.restored import Restored

_STUB_LINES = ("", "# YOUR CODE HERE", "raise NotImplementedError()")
_NUMBER = re.compile(r"\d+(?:\.\d+)?")


@dataclass
class Difference:
    """`cell` is None for a file. `names` are those that it may give another value."""

    label: str
    cell: MasterCell | None = None
    names: set[str] = field(default_factory=set)
    # Otherwise the student may have made it.
    by_course: bool = True
    # It may have changed the numbers that any later answer is worked from.
    is_data: bool = True


def differences_in_cells(notebook: Restored) -> Iterator[Difference]:
    for origin, copies in notebook.copies.items():
        label = f"The cell '{origin.name}'" if origin.name else "A given cell"
        if not copies or origin.role is Role.WRITTEN:
            continue
        if origin.role is Role.TEST:
            if _is_of_another_release(origin, copies):
                # A check may be corrected freely, unless it now asks for another name.
                read_then = {name for cell in copies for name in flow.names_read_by(cell.source)}
                yield Difference(label, origin, flow.names_read_by(origin.released) - read_then)
        elif origin.role is Role.ANSWER:
            if _is_of_another_release(origin, copies) and not _has_the_same_task(origin, copies):
                yield Difference(label, origin, is_data=False)
        elif any(cell.source == origin.released for cell in copies):
            continue
        elif origin.is_code:
            if found := _in_code(label, origin, copies):
                yield found
        elif lost := _lines_with_other_numbers(origin, copies):
            yield Difference("The text", origin, is_data=any("|" in line or "$" in line for line in lost))


def differences_in_files(assignment: Assignment, submission: Submission) -> Iterator[Difference]:
    for name, path in assignment.material.items():
        copy = submission.files.get(name)
        has_changed = differs(copy, path) if copy else name in history_of(assignment).files
        if has_changed:
            module = PurePosixPath(name).parts[0].removesuffix(".py")
            yield Difference(f"The file {name}", names={module} if name.endswith(".py") else set())


def _is_of_another_release(origin: MasterCell, copies: list[StudentCell]) -> bool:
    labelled = [cell.fields for cell in copies if cell.fields.get("grade_id") == origin.name]
    checksums = {str(fields["checksum"]) for fields in labelled if fields.get("checksum")}
    return bool(checksums) and checksums.isdisjoint(origin.checksums)


def _has_the_same_task(origin: MasterCell, copies: list[StudentCell]) -> bool:
    """Whether the student's cell has the stub's every line, but for a corrected spelling."""
    submitted = [line.strip() for cell in copies for line in cell.source.split("\n")]
    stub = [line.strip() for line in origin.released.split("\n") if line.strip() not in _STUB_LINES]
    return bool(stub) and all(any(_is_respelt(line, other) for other in submitted) for line in stub)


def _is_respelt(line: str, other: str) -> bool:
    is_words = not flow.names_bound_by(line) and _NUMBER.findall(line) == _NUMBER.findall(other)
    return OSA.distance(line, other) <= 1 if is_words else line == other


def _in_code(label: str, origin: MasterCell, copies: list[StudentCell]) -> Difference | None:
    given = flow.statements_of(origin.released)
    submitted = [statement for cell in copies for statement in flow.statements_of(cell.source)]
    untouched = all(cell.as_released for cell in copies)
    texts, given_texts = {s.text for s in submitted}, {s.text for s in given}
    removed = [statement for statement in given if statement.text not in texts]
    added = [statement for statement in submitted if statement.text not in given_texts]
    changed = removed + added if untouched else removed
    if not changed:
        return None
    names = {name for statement in changed for name in statement.touches}
    by_course = untouched or _is_of_another_release(origin, copies)
    if not by_course:
        # A statement that the student only deleted was no other value to work from.
        names &= {name for statement in added for name in statement.touches}
    is_data = not all(statement.is_import or statement.is_definition for statement in changed)
    return Difference(label, origin, names, by_course, is_data)


def _lines_with_other_numbers(origin: MasterCell, copies: list[StudentCell]) -> list[str]:
    """Those of the master that the student's text lacks. A heading's are only the task's number and points."""
    submitted = _numbers_in("\n".join(cell.source for cell in copies))
    lines = (line for line in origin.released.split("\n") if not line.startswith("#"))
    return [line for line in lines if _NUMBER.search(line) and _numbers_in(line) not in submitted]


def _numbers_in(text: str) -> str:
    """With a space round each, so that one run of numbers can be sought in another."""
    return f" {' '.join(_NUMBER.findall(text))} "
