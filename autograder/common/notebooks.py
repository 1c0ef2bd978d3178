"""The parts of a notebook's JSON that both students' checks and the grader read."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

Cell = dict[str, Any]

_HEADING = re.compile(r"^#{1,6} +(.+?)\s*$", re.MULTILINE)
POINTS_IN_TITLE = re.compile(r"\s*\((\d+(?:\.\d+)?) points?[^)]*\)$")


def joined(text: str | list[str]) -> str:
    """Notebooks store a text whole or as a list of lines."""
    return text if isinstance(text, str) else "".join(text)


def nbgrader_fields(cell: Cell) -> dict[str, Any]:
    fields = cell.get("metadata", {}).get("nbgrader")
    return fields if isinstance(fields, dict) else {}


def graded_cells(cells: Sequence[Cell]) -> Iterator[tuple[Cell, str]]:
    """Each cell that carries points, with the last heading since the one before, else its id."""
    heading = None
    for cell in cells:
        fields = nbgrader_fields(cell)
        if cell["cell_type"] == "markdown" and not fields.get("solution"):
            heading = (_HEADING.findall(joined(cell["source"])) or [heading])[-1]
        if fields.get("grade") or fields.get("task"):
            yield cell, heading or fields["grade_id"]
            heading = None
