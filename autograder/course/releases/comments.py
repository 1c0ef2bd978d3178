"""Comments in text cells. Their author does not see them on the page, and a student can."""

import re

from markdown_it import MarkdownIt
from nbformat import NotebookNode
from nbgrader.utils import compute_checksum

from autograder.common.notebooks import nbgrader_fields
from autograder.course.releases.markers import INVENTED_REGION

_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)


def drop_comments(notebook: NotebookNode) -> None:
    """An answer's cell keeps its own, since students are meant to open it."""
    for cell in notebook.cells:
        fields = nbgrader_fields(cell)
        if cell.cell_type != "markdown" or "<!--" not in cell.source or fields.get("solution"):
            continue
        # Comments that fence off text are what `build` refuses it by. Without them it would pass.
        if not INVENTED_REGION.search(cell.source):
            cell.source = without_comments(cell.source)
            if "checksum" in fields:
                cell.metadata.nbgrader["checksum"] = compute_checksum(cell)


def without_comments(text: str) -> str:
    """What only looks like one, as in a code sample, is on the page and stays."""
    position = 0
    while found := _COMMENT.search(text, position):
        if _is_html(text, found.start()):
            text, position = text[: found.start()] + text[found.end() :], found.start()
        else:
            position = found.start() + 1
    return text


def _is_html(text: str, start: int) -> bool:
    """The parser gives no positions, so the opening is labelled, and then sought in the page."""
    labelled = "<!--the-one-sought"
    return labelled in MarkdownIt("commonmark").render(text[:start] + labelled + text[start + len("<!--") :])
