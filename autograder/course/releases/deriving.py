"""From a master to its release, through the preprocessors that the course gives nbgrader."""

import contextlib
import copy
import hashlib
import html
import json
import math
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

import nbformat
from nbformat import NotebookNode
from nbgrader.converters import GenerateAssignment
from nbgrader.preprocessors import CheckCellMetadata, ClearHiddenTests, ClearSolutions, SaveCells
from traitlets.utils.importstring import import_item

from autograder.common.errors import UserError
from autograder.common.notebooks import Cell, joined, nbgrader_fields
from autograder.course.course import Course
from autograder.course.mastershape import require_shape
from autograder.course.releases.comments import drop_comments
from autograder.course.releases.markers import marker_problems, regions
from autograder.course.releases.metadata import with_students_metadata

_PLACEHOLDER = re.compile(r"^\w+ *= *[\[( ]*\.\.\.", re.MULTILINE)


class KeepPlaceholders(ClearSolutions):
    """After `name = ...` a solution leaves no stub, so that a blank notebook runs without errors."""

    def preprocess_cell(self, cell: Any, resources: Any, cell_index: int) -> Any:
        cell, resources = super().preprocess_cell(cell, resources, cell_index)
        is_code_answer = cell.cell_type == "code" and nbgrader_fields(cell).get("solution")
        if is_code_answer and _PLACEHOLDER.search(cell.source):
            resources["with_stub"][cell.get("id")] = cell.source
            cell.source = cell.source.replace("\n" + self.code_stub[resources["language"]], "")
        return cell, resources


def read_master(path: Path) -> NotebookNode:
    """The master with no outputs, and an id for every cell."""
    try:
        raw = json.loads(path.read_bytes())
        require_shape(path, raw)
        for cell in raw["cells"]:
            cell["source"] = joined(cell["source"])
        master = nbformat.from_dict(raw)
        # The first version in which cells have ids.
        master.nbformat_minor = max(master.get("nbformat_minor", 5), 5)
        language = master.metadata.get("kernelspec", {}).get("language")
        language = language or master.metadata.get("language_info", {}).get("name", "python")
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise UserError(f"{path}: not a version 4 notebook ({error}). Save it again in JupyterLab.") from None
    if not language.lower().startswith("python"):
        raise UserError(f"{path}: written in {language}, but only Python can be graded here. Use nbgrader.")
    for cell in master.cells:
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)
    master.metadata.pop("widgets", None)
    give_ids(master, path.stem)
    return master


def give_ids(notebook: NotebookNode, salt: str) -> None:
    """Missing or repeated ids are made from the cell's name or text, so every build gives the same ones."""
    taken = set()
    for cell in notebook.cells:
        seed = f"{salt}/{nbgrader_fields(cell).get('grade_id') or cell.source}"
        while not cell.get("id") or cell.id in taken:
            cell.id = seed = hashlib.sha256(seed.encode()).hexdigest()[:10]
        taken.add(cell.id)


class Derived(NamedTuple):
    # As the grader has it, hidden regions included.
    blank: NotebookNode
    release: NotebookNode
    # By cell id, the text that nbgrader alone would release, where `KeepPlaceholders` changes it.
    with_stub: dict[str, str]


def derive(course: Course, path: Path, master: NotebookNode) -> Derived:
    _check_cells(course, path, master.cells)
    resources: dict[str, Any] = {
        "nbgrader": {"assignment": path.parent.name, "notebook": path.stem, "student": "."},
        "metadata": {"path": str(path.parent), "name": path.stem},
        "with_stub": {},
    }
    notebook, blank = copy.deepcopy(master), None
    configured = course.config.GenerateAssignment.get("preprocessors")
    steps = GenerateAssignment(course.directory, config=course.config).preprocessors
    for step in (import_item(step) if isinstance(step, str) else step for step in steps):
        if blank is None and step in (SaveCells, ClearHiddenTests):
            give_ids(notebook, path.stem)
            blank = copy.deepcopy(notebook)
        # The metadata is checked by `_check_cells`, which names the cell.
        if step is SaveCells or (step is CheckCellMetadata and not configured):
            continue
        step = KeepPlaceholders if step is ClearSolutions else step
        try:
            with contextlib.chdir(course.root):
                notebook, resources = step(config=course.config)(notebook, resources)
        except Exception as error:
            raise UserError(f"{path}: {step.__name__}: {error}") from None
    if not course.config.Autograder.get("release_comments", False):
        drop_comments(notebook)
    for cell in (*(blank or notebook).cells, *notebook.cells):
        _drop_unused_attachments(cell)
    return Derived(blank or notebook, with_students_metadata(notebook, course.config), resources["with_stub"])


def _drop_unused_attachments(cell: Cell) -> None:
    """nbgrader clears the text of a model answer, but leaves its pictures in the cell."""
    if cell.get("attachments"):
        text = f"{cell['source']}\n{html.unescape(unquote(cell['source']))}"
        used = (name for name in cell["attachments"] if f"attachment:{name}" in text)
        cell["attachments"] = {name: cell["attachments"][name] for name in used}
        if not cell["attachments"]:
            del cell["attachments"]


def cell_error(path: Path, cells: Sequence[Cell], index: int, problem: str) -> UserError:
    name = nbgrader_fields(cells[index]).get("grade_id")
    label = f"cell {index + 1} ({name})" if name else f"cell {index + 1}"
    return UserError(f"{path}: {label}: {problem}")


def _check_cells(course: Course, path: Path, cells: Sequence[Cell]) -> None:
    known, names = regions(course.config), set[str]()
    for index, cell in enumerate(cells):
        fields = nbgrader_fields(cell)
        name = fields.get("grade_id")
        problems = list(marker_problems(cell, known))
        if any(fields.get(flag) for flag in ("grade", "solution", "task", "locked")):
            if fields.get("schema_version", 3) != 3:
                problems = ["its metadata is from another version of nbgrader. Run `nbgrader update .`"]
            elif problem := _field_problem(cell, names):
                problems = [f"{problem}. Fix it in the Create Assignment panel."]
            names.add(str(name))
        if problems:
            raise cell_error(path, cells, index, problems[0])


def _field_problem(cell: Cell, earlier_names: set[str]) -> str | None:
    fields, cell_type = nbgrader_fields(cell), cell["cell_type"]
    grade, solution, task = (bool(fields.get(flag)) for flag in ("grade", "solution", "task"))
    name, points = fields.get("grade_id"), fields.get("points")
    if not (isinstance(name, str) and re.fullmatch(r"[\w-]+", name)):
        return "it needs an id of letters, digits, _ and -"
    if name in earlier_names:
        return "an earlier cell has the same id"
    if (grade or task) and not (isinstance(points, int | float) and 0 <= points < math.inf):
        return "it needs points, 0 or more"
    if cell_type == "raw":
        return "a raw cell cannot be part of a question"
    if task and cell_type != "markdown":
        return "a task must be Markdown"
    if not task and cell_type != "code" and grade != solution:
        return "in Markdown an answer must be manually graded"
    return None
