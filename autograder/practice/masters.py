"""What practice reads from an assignment's notebook, in a course or in a fetched folder."""

from pathlib import Path

import nbformat

from autograder.common.notebooks import Cell, first_title
from autograder.practice.folders import GRADED, assignment_of


def cells_of(notebook: Path) -> list[Cell]:
    """No cells for a notebook that cannot be read, which `build` and `verify` report."""
    try:
        return list(nbformat.reads(notebook.read_text("utf-8-sig"), as_version=4).cells)
    except (ValueError, nbformat.ValidationError):
        return []


def title_of(bank: Path) -> str:
    """The first heading of the notebook that a bank belongs to, or else the assignment's id."""
    assignment, folder = assignment_of(bank), bank.absolute().parent
    if bank.name == GRADED:
        folder = folder.parent.parent / "source" / assignment
    notebooks = sorted(folder.glob("*.ipynb"), key=lambda path: (path.stem != assignment, path))
    cells = cells_of(notebooks[0]) if notebooks else []
    return first_title(cell["source"] for cell in cells if cell["cell_type"] == "markdown") or assignment
