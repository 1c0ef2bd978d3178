"""What only markers may read: the model answer and the mark scheme.

They are in no cell of `autograded/`, which nbgrader's own feedback would show to the student. They wait in
a cell's metadata, and become cells only while formgrader draws its page.
"""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
from nbformat.v4 import new_markdown_cell
from nbgrader.server_extensions.formgrader.handlers import SubmissionHandler

from autograder.common.errors import UserError
from autograder.common.notebooks import nbgrader_fields
from autograder.course.folders import Folders
from autograder.course.questions import MasterCell, Role
from autograder.course.releases.deriving import read_master

_MODEL_ANSWER, _WITH_SCHEME = "model_answer", "with_mark_scheme"
_ATTACHMENT = re.compile(r"""attachment:([^\s)"'>]+)""")


def for_markers(cell: MasterCell) -> dict[str, str]:
    """What to add to the cell's `autograder` metadata."""
    if cell.role is Role.WRITTEN:
        return {_MODEL_ANSWER: f"```python\n{cell.solved}\n```" if cell.is_code else cell.solved}
    if not cell.is_code and not cell.is_answer and cell.cell["source"] != cell.released:
        return {_WITH_SCHEME: cell.cell["source"]}
    return {}


def show_markers_their_notes() -> None:
    stock = super(SubmissionHandler, SubmissionHandler).exporter
    SubmissionHandler.exporter = property(lambda handler: _Exporter(stock.fget(handler), handler.coursedir))


@dataclass
class _Exporter:
    """Stands in for formgrader's `HTMLExporter`, on the page of one submission."""

    stock: Any
    directory: Any

    def from_filename(self, filename: str, resources: dict[str, Any]) -> Any:
        notebook = nbformat.read(filename, as_version=4)
        notes = [cell.metadata.get("autograder", {}) for cell in notebook.cells]
        if not any(_MODEL_ANSWER in note or _WITH_SCHEME in note for note in notes):
            return self.stock.from_filename(filename, resources=resources)
        source = Folders(self.directory).path("source", resources["assignment_id"])
        pictures = _attachments(source / Path(filename).name)
        cells = []
        for cell, note in zip(notebook.cells, notes, strict=True):
            cells.append(cell)
            attached = pictures.get(nbgrader_fields(cell).get("grade_id"), {})
            if _WITH_SCHEME in note:
                cell.attachments = cell.get("attachments", {}) | attached
                cell.source = _without_lost_pictures(note[_WITH_SCHEME], cell.attachments)
            if _MODEL_ANSWER in note:
                quoted = _without_lost_pictures(note[_MODEL_ANSWER], attached).replace("\n", "\n> ")
                text = f"> **Model answer, for markers only**\n>\n> {quoted}"
                cells.append(new_markdown_cell(text, attachments=attached))
        notebook.cells = cells
        return self.stock.from_notebook_node(notebook, resources=resources)


def _without_lost_pictures(text: str, attached: dict[str, Any]) -> str:
    """nbconvert fails on an attachment that is not there."""
    return _ATTACHMENT.sub(lambda link: link[0] if link[1] in attached else link[1], text)


def _attachments(master: Path) -> dict[Any, Any]:
    """By `grade_id`. Marking goes on without the pictures if the master has moved or is being edited."""
    try:
        cells = read_master(master).cells
    except (OSError, UserError):
        return {}
    return {name: c.get("attachments", {}) for c in cells if (name := nbgrader_fields(c).get("grade_id"))}
