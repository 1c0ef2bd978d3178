"""Work that was fetched before `skip` or `points` changed, as if it had been fetched since. Pure."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from autograder.course import flow
from autograder.course.assignment import Master
from autograder.course.fitting.numbers import without_numbers
from autograder.course.fitting.points import without_points
from autograder.course.questions import MasterCell
from autograder.submission.identify import is_blank
from autograder.submission.reading import StudentCell


def refitted(cells: Sequence[StudentCell], master: Master) -> list[StudentCell]:
    """Without the skipped questions' cells, but for code of the student's that the rest may rest on."""
    released = {cell.released.strip() for cell in master.cells}
    kept, spare = list[StudentCell](), list[StudentCell]()
    for cell in cells:
        if origin := _skipped_origin(cell, master, released):
            if cell.cell_type == "code" and not is_blank(cell, origin):
                spare.append(cell)
                kept.append(cell)
        elif cell.cell_type != "markdown" or cell.fields.get("solution") or cell.source.strip() in released:
            kept.append(cell)
        elif current := _current_prose(cell, master):
            kept.append(current)
    unused = _unused(spare, kept, master) if spare else []
    return [cell for cell in kept if cell not in unused]


def _unused(spare: list[StudentCell], cells: list[StudentCell], master: Master) -> list[StudentCell]:
    """The answers to skipped questions that the other cells do not read, even by way of one another."""
    needed = {name for question in master.questions for name in question.asks}
    readers = [cell for cell in cells if cell.cell_type == "code" and cell not in spare]
    while True:
        needed |= {name for cell in readers for name in flow.names_read_by(cell.source)}
        readers = [cell for cell in spare if any(s.touches & needed for s in flow.statements_of(cell.source))]
        if not readers:
            return spare
        spare = [cell for cell in spare if cell not in readers]


def _skipped_origin(cell: StudentCell, master: Master, released: set[str]) -> MasterCell | None:
    label, text = cell.fields.get("grade_id"), cell.source.strip()
    for origin in master.skipped_cells:
        if label and label == origin.name:
            return origin
        if not label and text == origin.released.strip() and text not in released:
            return origin
    return None


def _current_prose(cell: StudentCell, master: Master) -> StudentCell | None:
    """The student's own text stays as it is. The course's is brought up to date, or goes if it was skipped."""
    lines = _lines(cell.source)
    written = [origin for origin in master.whole.cells if not origin.is_code and not origin.is_answer]
    fitting = [origin for origin in written if lines and lines <= _given_lines(origin)]
    origin = next((origin for origin in fitting if origin.cell["id"] == cell.id), None)
    origin = origin or next((origin for origin in fitting if lines == _given_lines(origin)), None)
    if origin is None:
        return cell
    current = next((each for each in master.cells if each.cell["id"] == origin.cell["id"]), None)
    if current is None:
        return None
    # Text that they never got must still show as a difference.
    source = current.released if _given_lines(current) <= lines else cell.source
    return replace(cell, source=source, was_given=True)


@cache
def _given_lines(origin: MasterCell) -> frozenset[str]:
    return _lines(origin.released)


def _lines(text: str) -> frozenset[str]:
    return frozenset(without_points(line).strip() for line in without_numbers(text).split("\n")) - {""}
