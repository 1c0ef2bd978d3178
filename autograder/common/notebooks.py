"""The parts of a notebook's JSON that both students' checks and the grader read."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

Cell = dict[str, Any]

_HEADING = re.compile(r"^#{1,6} +(.+?)\s*$", re.MULTILINE)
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
    """Each cell that carries points, with the last heading since the one before, else its id."""
    heading = None
    for cell in cells:
        fields = nbgrader_fields(cell)
        if cell["cell_type"] == "markdown" and not fields.get("solution"):
            headings = _HEADING.findall(joined(cell["source"]))
            if headings:
                heading = headings[-1]
        if fields.get("grade") or fields.get("task"):
            yield cell, heading or fields["grade_id"]
            heading = None
