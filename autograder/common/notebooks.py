"""The parts of a notebook's JSON that both students' checks and the grader read."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

Cell = dict[str, Any]

_HEADING = re.compile(r"^(#{1,6}) +(.+?)\s*$", re.MULTILINE)
_FENCED_CODE = re.compile(r"^(```|~~~).*?(^\1|\Z)", re.MULTILINE | re.DOTALL)
HEADING_LINE = re.compile(r"^#{1,6} .*$", re.MULTILINE)
POINTS_IN_TITLE = re.compile(r"\s*\((\d+(?:\.\d+)?) points?[^)]*\)$")


def joined(text: str | list[str]) -> str:
    """Notebooks store a text whole or as a list of lines."""
    return text if isinstance(text, str) else "".join(text)


def first_title(texts: Iterable[str]) -> str | None:
    """The first top-level heading in these Markdown texts."""
    lines = (line for text in texts for line in text.splitlines())
    return next((line[2:].strip() for line in lines if line.startswith("# ")), None)


def points_in_words(points: float) -> str:
    number = f"{points:g}"
    return "1 point" if number == "1" else f"{number} points"


def nbgrader_fields(cell: Cell) -> dict[str, Any]:
    fields = cell.get("metadata", {}).get("nbgrader")
    return fields if isinstance(fields, dict) else {}


def graded_cells(cells: Sequence[Cell]) -> Iterator[tuple[Cell, str]]:
    """Each cell that carries points, with the last heading since the one before, else its id.

    A notebook's only top-level heading is its title, and names no question unless it states points.
    """
    headings = [_headings_in(cell) for cell in cells]
    has_a_title = sum(marks == "#" for found in headings for marks, _ in found) == 1
    last = None
    for cell, found in zip(cells, headings, strict=True):
        for marks, words in found:
            is_the_title = has_a_title and marks == "#" and not POINTS_IN_TITLE.search(words)
            last = None if is_the_title else words
        fields = nbgrader_fields(cell)
        if fields.get("grade") or fields.get("task"):
            yield cell, last or fields["grade_id"]
            last = None


def _headings_in(cell: Cell) -> list[tuple[str, str]]:
    is_the_courses_text = cell["cell_type"] == "markdown" and not nbgrader_fields(cell).get("solution")
    # A comment in a block of code looks just like a heading.
    return _HEADING.findall(_FENCED_CODE.sub("", joined(cell["source"]))) if is_the_courses_text else []
