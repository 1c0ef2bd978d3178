"""The list of what is still to do, from the visible checks and the notebook as it is saved."""

import hashlib
import io
import json
import os
from collections.abc import Sequence
from contextlib import redirect_stdout
from pathlib import Path

from autograder.common.notebooks import POINTS_IN_TITLE, Cell, graded_cells, joined, nbgrader_fields
from autograder.student import runs
from autograder.student.examine import Mark, Verdict, gathering

_STUB_LINES = {"", "YOUR ANSWER HERE", "# YOUR CODE HERE", "raise NotImplementedError()", "pass", "..."}
_UNANSWERED = Mark.BLANK, "not answered yet"
_FAILING = Mark.BAD, "its check does not pass"


def summary(notebook: str) -> None:
    """Say what is still to do: every visible check afresh, and the answers as last saved."""
    path = Path(Path(os.environ.get("JPY_SESSION_NAME", "")).name)
    path = path if path.suffix == ".ipynb" and path.is_file() else Path(notebook)
    if not path.is_file():
        print(f"There is no saved {notebook} in this folder. Look through the checks above instead.")
        return
    try:
        cells = json.loads(path.read_bytes())["cells"]
    except (ValueError, KeyError):
        print(f"The saved {path} cannot be read as a notebook. Save it again, then run this cell.")
        return
    questions = list(graded_cells(cells))
    if not questions:
        print("This copy has lost its question labels. Look through the checks above instead.")
        return
    done = start = 0
    for cell, title in questions:
        end = cells.index(cell, start) + 1
        if remaining := _own_task(cell) or _trouble_in_code(cells[start:end]):
            mark, note = remaining
            print(f"{mark.value} {POINTS_IN_TITLE.sub('', title)}: {note}")
        else:
            done += 1
        start = end
    print(f"{done} of {len(questions)} questions are answered and pass their visible checks.")
    print("Answers are read from the saved file, so save first. Hidden checks test more at grading.")


def _own_task(cell: Cell) -> Verdict | None:
    """What is left to do in a cell that carries points: an answer that a person marks, or a test."""
    source = joined(cell["source"])
    if nbgrader_fields(cell).get("solution"):
        is_stub = all(line.strip() in _STUB_LINES for line in source.splitlines())
        return _UNANSWERED if is_stub or _is_as_released(cell) else None
    if cell["cell_type"] != "code":
        return None
    try:
        with gathering() as marks, redirect_stdout(io.StringIO()):
            exec(source, runs.notebook_names())
    except NotImplementedError:
        return _UNANSWERED
    except Exception:
        return _FAILING
    if Mark.BAD in marks:
        return _FAILING
    return _UNANSWERED if Mark.BLANK in marks else None


def _trouble_in_code(cells: Sequence[Cell]) -> Verdict | None:
    """The checks saw the kernel's values, but the saved code is what is handed in."""
    for cell in cells:
        if runs.in_kernel() and cell["cell_type"] == "code" and nbgrader_fields(cell).get("solution"):
            run = runs.last_run_of(joined(cell["source"]), cell.get("id"))
            if run is None:
                return Mark.BAD, "its cell is not saved as it last ran. Run that cell, then save"
            if run.error:
                return Mark.BAD, f"its cell stops with {run.error}"
    return None


def _is_as_released(cell: Cell) -> bool:
    """By nbgrader's checksum of a graded answer cell, worked out here so that a kernel need not load nbgrader."""
    fields = nbgrader_fields(cell)
    grade, solution, locked = True, True, False
    points = float(fields.get("points", 0))
    parts = [
        joined(cell["source"]),
        cell["cell_type"],
        grade,
        solution,
        locked,
        fields.get("grade_id"),
        points,
    ]
    checksum = hashlib.md5("".join(map(str, parts)).encode(), usedforsecurity=False)
    return checksum.hexdigest() == fields.get("checksum")
