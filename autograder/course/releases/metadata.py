"""The metadata that students get. Editors keep their own there unseen, such as Colab's address of the master."""

from nbformat import NotebookNode
from traitlets.config import Config

_OF_A_NOTEBOOK = {
    *("kernelspec", "language_info", "title", "authors"),
    # Slides, the table of contents, and the processor that Colab starts.
    *("rise", "toc", "accelerator"),
}
_OF_A_CELL = {
    *("nbgrader", "tags", "name", "editable", "deletable"),
    # How it is shown, and how Jupytext spaces it.
    *("jupyter", "collapsed", "scrolled", "format", "raw_mimetype", "slideshow", "cellView", "hide_input"),
    "lines_to_next_cell",
}


def with_students_metadata(notebook: NotebookNode, config: Config) -> NotebookNode:
    """A copy, with only the keys that are known to be for students, and those that the course names."""
    named = set(config.Autograder.get("release_metadata", []))
    cells = [_keeping(cell, _OF_A_CELL | named) for cell in notebook.cells]
    return NotebookNode(_keeping(notebook, _OF_A_NOTEBOOK | named), cells=cells)


def _keeping(owner: NotebookNode, keys: set[str]) -> NotebookNode:
    kept = NotebookNode({key: value for key, value in owner.metadata.items() if key in keys})
    return NotebookNode(owner, metadata=kept)
