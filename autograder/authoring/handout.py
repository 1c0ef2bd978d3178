"""A released notebook that works alone: one set-up cell carries its files and what it needs of this package."""

import base64
import copy
import hashlib
import html
import mimetypes
import posixpath
import re
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from nbformat import NotebookNode, v4

from autograder.authoring import carried
from autograder.authoring.build import holds_answers
from autograder.common.errors import UserError
from autograder.common.notebooks import joined, nbgrader_fields
from autograder.course.assignment import Assignment, Master
from autograder.course.code import imported_modules
from autograder.course.releases import packed
from autograder.course.releases.generated import clear_for_release, serialized
from autograder.course.releases.giveaways import PICTURE
from autograder.practice.folders import DECK, PRACTICE
from autograder.sandbox.limits import MB

_UNPACK = Path(__file__).parents[1] / "student" / "unpack.py"
# The libraries that a student must bring if the release imports them, by the name of their module.
_BROUGHT = {"numpy": "numpy", "matplotlib": "matplotlib", "scipy": "scipy", "sklearn": "scikit-learn"}
_ADDRESS = re.compile(rf"{PICTURE.pattern}|^ *\[[^\]]+\]: *(\S+)", re.MULTILINE)
_SETUP_ID = "handout-setup"
# `jupyter` folds it in JupyterLab, and `cellView` in Colab.
_SETUP_METADATA = {
    "jupyter": {"source_hidden": True},
    "cellView": "form",
    "editable": False,
    "deletable": False,
}


def write_handouts(assignment: Assignment, output: Path) -> list[Path]:
    """One for each notebook. `output` is a notebook's file, or else a folder."""
    # The grader knows earlier releases by what `build` has recorded, so a handout must be of a built one.
    clear_for_release(assignment)
    _check_size(assignment, sum(path.stat().st_size for path in assignment.files.values()))
    targets = _targets(assignment, output)
    contents = {path: serialized(handout(assignment, master, path.name)) for master, path in targets.items()}
    _check_size(assignment, max(map(len, contents.values())))
    for path, content in contents.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    return list(contents)


def handout(assignment: Assignment, master: Master, file_name: str) -> NotebookNode:
    notebook = copy.deepcopy(master.release)
    for cell in notebook.cells:
        # A student who types into a cell should not have to wade through a picture's bytes.
        if cell.cell_type == "markdown" and not nbgrader_fields(cell).get("solution"):
            _inline_pictures(cell, assignment)
    arguments = _unpack_arguments(assignment, master) | {"file_name": file_name}
    arguments["digest"] = hashlib.sha256(repr(arguments).encode()).hexdigest()[:12]
    program = f"{_UNPACK.read_text(encoding='utf-8')}\n\nunpack(**{arguments!r})\n"
    setup = v4.new_code_cell(packed.setup_source(program), id=_SETUP_ID, metadata=_SETUP_METADATA)
    first_code = next((n for n, cell in enumerate(notebook.cells) if cell.cell_type == "code"), 0)
    notebook.cells.insert(first_code, setup)
    return notebook


def _unpack_arguments(assignment: Assignment, master: Master) -> dict[str, Any]:
    files = {name: path.read_bytes() for name, path in assignment.files.items()}
    sources = [cell.source for cell in master.release.cells if cell.cell_type == "code"]
    sources += [content.decode(errors="replace") for name, content in files.items() if name.endswith(".py")]
    imported = {module for source in sources for module in imported_modules(source)}
    # A package is imported from one place, so it is beside the notebook as a whole if any of it is editable.
    tops = {name.partition("/")[0] for name in assignment.editable_files}
    editable = [name for name in files if name.partition("/")[0] in tops]
    libraries = {module.partition(".")[0] for module in imported}
    if "autograder" in libraries:
        libraries.add("numpy")
    return {
        "assignment": assignment.id,
        "package": carried.package_files(imported),
        "release": files | {master.path.name: serialized(master.release)},
        "beside": [name for name in files if name in editable or _is_opened_by_name(name, sources)],
        "editable": editable,
        "requirements": carried.requirements(),
        "needed": [library for module, library in _BROUGHT.items() if module in libraries],
    }


def _is_opened_by_name(name: str, sources: list[str]) -> bool:
    """Modules and banks are found elsewhere, since every assignment has its own `figures.py`."""
    if name.endswith(".py") or name in (PRACTICE, DECK):
        return any(name in source for source in sources)
    return True


def _inline_pictures(cell: NotebookNode, assignment: Assignment) -> None:
    """Colab shows neither attachments nor files."""
    attached, inlined = cell.get("attachments", {}), set()

    def inline(link: re.Match[str]) -> str:
        group = link.lastindex or 0
        address = link[group]
        name = html.unescape(unquote(address))
        if name.startswith("attachment:"):
            name = name.removeprefix("attachment:")
            picture = _attached_picture(attached.get(name, {}))
            if picture:
                inlined.add(name)
        else:
            picture = _released_picture(assignment, posixpath.normpath(name))
        if picture is None:
            return link[0]
        before = link.string[link.start() : link.start(group)]
        after = link.string[link.end(group) : link.end()]
        return before + packed.picture_uri(address, *picture) + after

    cell.source = _ADDRESS.sub(inline, cell.source)
    for name in inlined:
        del attached[name]
    if not attached:
        cell.pop("attachments", None)


def _attached_picture(bundle: dict[str, Any]) -> tuple[str, bytes] | None:
    for media_type, data in bundle.items():
        if media_type.startswith("image/"):
            # A drawing is stored as text by some editors.
            text = joined(data)
            return media_type, text.encode() if "<" in text else base64.b64decode(text)
    return None


def _released_picture(assignment: Assignment, name: str) -> tuple[str, bytes] | None:
    media_type = mimetypes.guess_type(name)[0] or ""
    if name in assignment.files and media_type.startswith("image/"):
        return media_type, assignment.files[name].read_bytes()
    return None


def _targets(assignment: Assignment, output: Path) -> dict[Master, Path]:
    if output.suffix != ".ipynb":
        targets = {master: output / master.path.name for master in assignment.masters}
    elif len(assignment.masters) == 1:
        targets = {assignment.masters[0]: output}
    else:
        raise UserError(
            f"{assignment.id} has {len(assignment.masters)} notebooks. Give a folder as --output."
        )
    course = assignment.course
    taken = [course.path(stage, name) for stage in ("source", "release") for name in course.select()]
    for path in targets.values():
        if any(path.resolve().is_relative_to(folder.resolve()) for folder in taken):
            raise UserError(f"{path} would be taken for a part of an assignment. Choose another --output.")
        if path.exists() and (holds_answers(path) or packed.OPENS.encode() not in path.read_bytes()):
            raise UserError(f"{path} would be replaced, but is no blank handout. Move it, or delete it.")
    return targets


def _check_size(assignment: Assignment, size: int) -> None:
    """A handout comes back with the student's outputs in it, and must still be read."""
    limit = assignment.course.limits.notebook_mb
    if size > limit * MB / 2:
        raise UserError(
            f"the handout of {assignment.id} comes to {size / MB:.1f} MB, over half of the {limit} MB that a "
            "notebook may have at grading. Raise `limits: notebook_mb` in course.yaml, or hand out the folder."
        )
