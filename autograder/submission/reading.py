"""A student's notebook as a list of cells, whichever program saved it."""

import json
import re
import sys
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import nbformat
from nbgrader.utils import compute_checksum

from autograder.common.notebooks import joined
from autograder.course.releases.packed import as_ordinary
from autograder.sandbox.limits import MB, Limits
from autograder.sandbox.outputs import printable
from autograder.submission.causes import Cause, Unreadable

MAX_CELLS = 2000
MAX_DEPTH = 100

_CONFLICT = re.compile(rb"^<{7} ", re.MULTILINE)


@dataclass(eq=False)
class StudentCell:
    cell_type: str
    source: str
    id: str = ""
    fields: dict[str, Any] = field(default_factory=dict)
    attachments: Any = None
    outputs: Any = None
    # Its text is that of an earlier release, by the course's records.
    was_given: bool = False
    # By what the student saved: its execution count if it ran without an error, and where it ran.
    clean_run: int | None = None
    on_newer_python: bool = False

    @cached_property
    def as_released(self) -> bool:
        """Whether the student left it as it was, even if the master has changed since."""
        if self.was_given:
            return True
        try:
            metadata = nbformat.NotebookNode(nbgrader=self.fields)
            cell = SimpleNamespace(cell_type=self.cell_type, source=self.source, metadata=metadata)
            return bool(compute_checksum(cell) == self.fields["checksum"])
        except (KeyError, AttributeError, TypeError, ValueError):
            return False


def read_cells(path: Path, limits: Limits) -> list[StudentCell]:
    name = path.name
    if path.stat().st_size > limits.notebook_mb * MB:
        raise Unreadable(Cause.NOTEBOOK_TOO_LARGE, name, str(limits.notebook_mb))
    data = path.read_bytes()
    try:
        notebook = json.loads(data, strict=False)
        if _too_deep(notebook):
            raise RecursionError
        if "worksheets" in notebook:
            notebook = nbformat.reads(json.dumps(notebook), as_version=4)
        if len(notebook["cells"]) > MAX_CELLS:
            raise Unreadable(Cause.TOO_MANY_CELLS, name, f"{MAX_CELLS:,}")
        newer = _is_from_newer_python(notebook)
        return [_cell(cell, newer) for cell in notebook["cells"] if cell]
    except RecursionError:
        raise Unreadable(Cause.JSON_TOO_DEEP, name, str(MAX_DEPTH)) from None
    except ValueError as error:
        raise Unreadable(_damage(data, error), name, str(error)) from None
    except (KeyError, TypeError, AttributeError, nbformat.ValidationError):
        raise Unreadable(Cause.NO_CELLS, name) from None


def _damage(data: bytes, error: ValueError) -> Cause:
    if not data.strip():
        return Cause.EMPTY
    if _CONFLICT.search(data):
        return Cause.CONFLICT
    if isinstance(error, UnicodeError):
        return Cause.NOT_TEXT
    if not data.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{"):
        return Cause.NOT_JSON
    return Cause.DAMAGED_JSON


def _too_deep(notebook: Any) -> bool:
    level = [notebook]
    for _ in range(MAX_DEPTH):
        parts = (part for node in level for part in (node.values() if isinstance(node, dict) else node))
        if not (level := [part for part in parts if isinstance(part, dict | list)]):
            return False
    return True


def _is_from_newer_python(notebook: dict[str, Any]) -> bool:
    match notebook.get("metadata"):
        case {"language_info": {"version": str(version)}}:
            return tuple(map(int, re.findall(r"[0-9]{1,3}", version)[:2])) > sys.version_info[:2]
        case {"colab": _}:
            # Colab saves no version.
            return True
    return False


def _clean_run(cell: dict[str, Any]) -> int | None:
    match cell:
        case {"execution_count": int(count), "outputs": list(outputs)}:
            if not any(isinstance(part, dict) and part.get("output_type") == "error" for part in outputs):
                return count
    return None


def _cell(cell: dict[str, Any], newer_python: bool) -> StudentCell:
    metadata = cell.get("metadata")
    metadata = metadata if isinstance(metadata, dict) else {}
    fields, kind = metadata.get("nbgrader"), cell.get("cell_type", "code")
    return StudentCell(
        cell_type=kind if kind in ("code", "markdown") else "raw",
        source=printable(as_ordinary(joined(cell.get("source") or "").replace("\r\n", "\n"))),
        # Colab keeps the id in the metadata.
        id=str(cell.get("id") or metadata.get("id", "")),
        fields=fields if isinstance(fields, dict) else {},
        attachments=cell.get("attachments"),
        outputs=cell.get("outputs"),
        clean_run=_clean_run(cell),
        on_newer_python=newer_python,
    )
