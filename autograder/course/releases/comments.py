"""Comments in text cells. Their author does not see them on the page, and a student can."""

import re

from markdown_it import MarkdownIt
from nbformat import NotebookNode
from nbgrader.utils import compute_checksum

from autograder.common.notebooks import nbgrader_fields
from autograder.course.releases.markers import INVENTED_REGION

_COMMENTS = (
    re.compile(r"<!--(?P<inside>.*?)(?:-->|\Z)", re.DOTALL),
    # A link that is defined and leads nowhere, as in `[//]: # (a note)`.
    re.compile(r"""^ {0,3}\[[^]\n]+\]: *(?:#|<>) +[("'](?P<inside>.*)[)"'] *$""", re.MULTILINE),
)
_LABEL = "TheOneSought"


def drop_comments(notebook: NotebookNode) -> None:
    """An answer's cell keeps its own, since students are meant to open it."""
    for cell in notebook.cells:
        fields = nbgrader_fields(cell)
        # Comments that fence off text are what `build` refuses it by. Without them it would pass.
        if cell.cell_type != "markdown" or fields.get("solution") or INVENTED_REGION.search(cell.source):
            continue
        for form in _COMMENTS:
            cell.source = _without(form, cell.source)
        if "checksum" in fields:
            cell.metadata.nbgrader["checksum"] = compute_checksum(cell)


def _without(form: re.Pattern[str], text: str) -> str:
    """What only looks like one, as in a code sample, is on the page and stays."""
    position = 0
    while found := form.search(text, position):
        if _is_on_the_page(text, found.start("inside")):
            position = found.start() + 1
        else:
            text, position = text[: found.start()] + text[found.end() :], found.start()
    return text


def _is_on_the_page(text: str, position: int) -> bool:
    """The parser gives no positions, so a label is put there, and then sought in the page."""
    page = MarkdownIt("commonmark").render(text[:position] + _LABEL + text[position:])
    return _LABEL in page and f"<!--{_LABEL}" not in page
