"""Getting at the cells of the notebook that a kernel serves, which each editor allows in its own way."""

import json
import os
import sys
from enum import Enum, auto
from pathlib import Path

from autograder.common import handout
from autograder.common.errors import UserError
from autograder.common.notebooks import Cell, graded_cells
from autograder.student.runs import notebook_names

_COLAB_SECONDS = 10


class CellSource(Enum):
    FILE = auto()
    # The cells as they stand in Colab's editor.
    COLAB = auto()
    # The blank copy that a handout carries. It has the checks, and none of the student's answers.
    RELEASE = auto()


def find_cells(notebook: str) -> tuple[list[Cell], CellSource]:
    """`notebook` is the name under which it was released. Raises `UserError` if there is nothing to go by."""
    # On Colab, a file of that name is at best an old upload.
    on_colab = "google.colab" in sys.modules
    cells = _from_colab() if on_colab else _from_file(notebook)
    if cells and any(graded_cells(cells)):
        return cells, CellSource.COLAB if on_colab else CellSource.FILE
    if handout.release and (handout.release / notebook).is_file():
        return _read(handout.release / notebook), CellSource.RELEASE
    if cells is None:
        raise UserError(
            f"There is no saved {notebook} in this folder. Look through the checks above instead."
        )
    raise UserError("This copy has lost its question labels. Look through the checks above instead.")


def _from_file(notebook: str) -> list[Cell] | None:
    names = [
        notebook_names().get("__vsc_ipynb_file__", ""),
        Path(os.environ.get("JPY_SESSION_NAME", "")).name,
        handout.file_name or notebook,
    ]
    for path in map(Path, names):
        if path.suffix == ".ipynb" and path.is_file():
            return _read(path)
    return None


def _read(path: Path) -> list[Cell]:
    try:
        return list(json.loads(path.read_bytes())["cells"])
    except (ValueError, KeyError):
        advice = "Save it again, then run this cell."
        raise UserError(f"The saved {path} cannot be read as a notebook. {advice}") from None


def _from_colab() -> list[Cell] | None:
    """Colab keeps the notebook in the browser. This request for it is widely used, but is no public API."""
    try:
        from google.colab import _message

        return list(_message.blocking_request("get_ipynb", timeout_sec=_COLAB_SECONDS)["ipynb"]["cells"])
    except Exception:
        # Another editor on Colab's kernel sends no reply. The summary then says what it could not see.
        return None
