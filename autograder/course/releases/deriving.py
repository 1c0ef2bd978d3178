"""From a master to its release, through the preprocessors that the course gives nbgrader."""

import contextlib
import copy
import hashlib
import html
import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import nbformat
from nbformat import NotebookNode
from nbgrader.converters import GenerateAssignment
from nbgrader.preprocessors import CheckCellMetadata, ClearHiddenTests, ClearSolutions, SaveCells
from traitlets.utils.importstring import import_item

from autograder.common.errors import UserError
from autograder.common.notebooks import Cell, joined, nbgrader_fields
from autograder.course.course import Course
from autograder.course.releases.markers import marker_problems, regions

_PLACEHOLDER = re.compile(r"^\w+ *= *[\[( ]*\.\.\.", re.MULTILINE)


class KeepPlaceholders(ClearSolutions):
    """After `name = ...` a solution leaves no stub, so that a blank notebook runs without errors."""

    def preprocess_cell(self, cell: Any, resources: Any, cell_index: int) -> Any:
        cell, resources = super().preprocess_cell(cell, resources, cell_index)
        if (
            cell.cell_type == "code"
            and nbgrader_fields(cell).get("solution")
            and _PLACEHOLDER.search(cell.source)
        ):
            cell.source = cell.source.replace("\n" + self.code_stub[resources["language"]], "")
        return cell, resources


def read_master(path: Path) -> NotebookNode:
    """The master with no outputs, and an id for every cell."""
    try:
        raw = json.loads(path.read_bytes())
        for cell in raw["cells"]:
            cell["source"] = joined(cell["source"])
        master = nbformat.from_dict(raw)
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
    taken = set()
    for cell in notebook.cells:
        seed = f"{salt}/{nbgrader_fields(cell).get('grade_id') or cell.source}"
        while not cell.get("id") or cell.id in taken:
            cell.id = seed = hashlib.sha256(seed.encode()).hexdigest()[:10]
        taken.add(cell.id)
    notebook.nbformat_minor = max(notebook.get("nbformat_minor", 5), 5)


def derive(course: Course, path: Path, master: NotebookNode) -> tuple[NotebookNode, NotebookNode]:
    """The blank notebook as the grader has it, hidden regions included, and as students get it."""
    _check_cells(course, path, master.cells)
    resources = {
        "nbgrader": {"assignment": path.parent.name, "notebook": path.stem, "student": "."},
        "metadata": {"path": str(path.parent), "name": path.stem},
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
    for cell in (*(blank or notebook).cells, *notebook.cells):
        _drop_unused_attachments(cell)
    return blank or notebook, notebook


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
    return UserError(f"{path}: cell {index + 1}{f' ({name})' if name else ''}: {problem}")


def _check_cells(course: Course, path: Path, cells: Sequence[Cell]) -> None:
    known, names = regions(course.config), set[str]()
    for index, cell in enumerate(cells):
        for problem in (*_field_problems(cell, names), *marker_problems(cell, known)):
            raise cell_error(path, cells, index, problem)


def _field_problems(cell: Cell, names: set[str]) -> list[str]:
    fields = nbgrader_fields(cell)
    grade, solution, task = (bool(fields.get(flag)) for flag in ("grade", "solution", "task"))
    if not (grade or solution or task or fields.get("locked")):
        return []
    name, points = fields.get("grade_id"), fields.get("points")
    rules = {
        "it needs an id of letters, digits, _ and -": isinstance(name, str) and re.fullmatch(r"[\w-]+", name),
        "an earlier cell has the same id": str(name) not in names,
        "it needs points, 0 or more": not (grade or task)
        or (isinstance(points, int | float) and points >= 0),
        "a raw cell cannot be part of a question": cell["cell_type"] != "raw",
        "a task must be Markdown": not task or cell["cell_type"] == "markdown",
        "in Markdown an answer must be manually graded": task
        or cell["cell_type"] == "code"
        or grade == solution,
    }
    names.add(str(name))
    if fields.get("schema_version", 3) != 3:
        return ["its metadata is from another version of nbgrader. Run `nbgrader update .`"]
    return [f"{rule}. Fix it in the Create Assignment panel." for rule, holds in rules.items() if not holds]
