"""The list of what is still to do, from the visible checks and the notebook as it is saved."""

import hashlib
import io
from collections.abc import Sequence
from contextlib import redirect_stdout

from autograder.common.errors import UserError
from autograder.common.notebooks import POINTS_IN_TITLE, Cell, graded_cells, joined, nbgrader_fields
from autograder.student import runs
from autograder.student.examine import CheckStatus, Verdict, gathering
from autograder.student.saved import CellSource, find_cells

_STUB_LINES = {"", "YOUR ANSWER HERE", "# YOUR CODE HERE", "raise NotImplementedError()", "pass", "..."}
_UNANSWERED = CheckStatus.BLANK, "not answered yet"
# A kernel never sees what is typed in a text cell, so it cannot tell the two apart.
_NOT_IN_FILE = CheckStatus.BLANK, "not answered yet, or not saved"
_FAILING = CheckStatus.BAD, "its check does not pass"
_CAVEATS = {
    CellSource.FILE: "Answers are read from the saved file, so save first.",
    CellSource.COLAB: "To hand this in, choose File ▸ Download ▸ Download .ipynb.",
    CellSource.RELEASE: "Your notebook cannot be read from here, so this tells only of the cells as they last ran.",
}


def summary(notebook: str) -> None:
    """Say what is still to do: every visible check afresh, and the answers as they would be handed in."""
    try:
        cells, cell_source = find_cells(notebook)
    except UserError as error:
        print(error)
        return
    questions = list(graded_cells(cells))
    done = unseen = 0
    # The cells of a question run from the end of the one before to its cell with points.
    start = 0
    for cell, title in questions:
        end = cells.index(cell, start) + 1
        title = POINTS_IN_TITLE.sub("", title)
        if cell_source is CellSource.RELEASE and nbgrader_fields(cell).get("solution"):
            print(f"? {title}: see for yourself that it is answered")
            unseen += 1
        elif remaining := _left_to_do_in(cell, cell_source) or _trouble_in_code(
            cells[start:end], cell_source
        ):
            status, note = remaining
            print(f"{status.value} {title}: {note}")
        else:
            done += 1
        start = end
    print(f"{done} of {len(questions) - unseen} questions are answered and pass their visible checks.")
    print(f"{_CAVEATS[cell_source]} Hidden checks test more at grading.")


def _left_to_do_in(cell: Cell, cell_source: CellSource) -> Verdict | None:
    """What is left to do in a cell that carries points: an answer that a person marks, or a test."""
    source = joined(cell["source"])
    if nbgrader_fields(cell).get("solution"):
        is_stub = all(line.strip() in _STUB_LINES for line in source.splitlines())
        if not (is_stub or _is_as_released(cell)):
            return None
        return _NOT_IN_FILE if cell_source is CellSource.FILE else _UNANSWERED
    if cell["cell_type"] != "code":
        return None
    try:
        with gathering() as statuses, redirect_stdout(io.StringIO()):
            exec(source, runs.notebook_names())
    except NotImplementedError:
        return _UNANSWERED
    except Exception:
        return _FAILING
    if CheckStatus.BAD in statuses:
        return _FAILING
    return _UNANSWERED if CheckStatus.BLANK in statuses else None


def _trouble_in_code(cells: Sequence[Cell], cell_source: CellSource) -> Verdict | None:
    """The checks saw the kernel's values, but the saved code is what is handed in."""
    if cell_source is CellSource.RELEASE:
        return None
    for cell in cells:
        if runs.in_kernel() and cell["cell_type"] == "code" and nbgrader_fields(cell).get("solution"):
            run = runs.last_run_of(joined(cell["source"]), cell.get("id"))
            if run is None and cell_source is CellSource.COLAB:
                return CheckStatus.BAD, "its cell has not run as it now stands. Run that cell"
            if run is None:
                return CheckStatus.BAD, "its cell is not saved as it last ran. Run that cell, then save"
            if run.error:
                return CheckStatus.BAD, f"its cell stops with {run.error}"
    return None


def _is_as_released(cell: Cell) -> bool:
    """By nbgrader's checksum of a graded answer cell, worked out here so that a kernel need not load nbgrader."""
    fields = nbgrader_fields(cell)
    grade, solution, locked = True, True, False
    points = float(fields.get("points", 0))
    source, name = joined(cell["source"]), fields.get("grade_id")
    parts = [source, cell["cell_type"], grade, solution, locked, name, points]
    checksum = hashlib.md5("".join(map(str, parts)).encode(), usedforsecurity=False)
    return checksum.hexdigest() == fields.get("checksum")
