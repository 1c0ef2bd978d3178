"""What was done to a submission so that it could be graded."""

from collections import defaultdict
from collections.abc import Iterable
from enum import Enum
from typing import Any

from autograder.common.notes import Note


class CellRepair(Enum):
    """The subject is a cell's id."""

    MISSING = "{subject} was missing, and was restored from the master."
    IN_PIECES = "{subject} came in several cells."
    UNLABELLED = "{subject} had lost its label, and was found by its content or place."
    RETYPED = "{subject} had been given another cell type."
    LOCKED = "{subject} is locked, and was restored from the master."
    MOVED = "{subject} was out of order, and was moved."
    CORRECTED = "{subject} was from an earlier release, and took the course's correction."


class Repair(Enum):
    RENAMED = "{subject} was graded as {detail}."
    # Students read this, so it does not say which file.
    PRIVATE_COPY = "{subject} is a copy of a private file, and was left out."
    LINK = "{subject} is a link or device, and was left out."
    WENT_ON = "`{subject}` {detail}. The rest of its cell was run without it."
    RUN_TWICE = (
        "'{subject}' lacked something at its place, so it was checked after the whole notebook had run."
    )
    REST_OF_A_TEST = (
        "'{subject}' was checked after the steps that an earlier test had not reached when it failed."
    )
    WITHOUT_SCRATCH = (
        "'{subject}' was checked without lines such as `{detail}`, as some changed what it needs."
    )
    BY_ITSELF = "'{subject}' was checked without the earlier questions, whose code changed what it needs."
    MASTERS_RANDOMNESS = (
        "'{subject}' was checked with the course's own random numbers, which earlier work had shifted."
    )
    LATER_VERSION = "'{subject}' was checked with the later `{detail}`."
    COURSES_VERSION = "'{subject}' was checked with the course's present version of a given cell."


def sentences(repairs: Iterable[Note[Any]]) -> list[str]:
    """Cells that had the same repair share a line."""
    cells: dict[CellRepair, list[str]] = defaultdict(list)
    others = []
    for repair in dict.fromkeys(repairs):
        if isinstance(repair.kind, CellRepair):
            cells[repair.kind].append(f"'{repair.subject}'")
        else:
            others.append(str(repair))
    lines = []
    for kind, ids in cells.items():
        subject = f"Cell {ids[0]}" if len(ids) == 1 else f"Each of {', '.join(ids)}"
        lines.append(str(Note(kind, subject)))
    return lines + others
