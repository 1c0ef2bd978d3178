"""The shape that the grader takes for granted in a master. nbformat's schema would refuse harmless extras too."""

from pathlib import Path
from typing import Any, Literal

import msgspec

from autograder.common.errors import UserError


class _Tags(msgspec.Struct):
    tags: list[Any] | str = []


class _Cell(msgspec.Struct):
    cell_type: Literal["code", "markdown", "raw"]
    metadata: _Tags = msgspec.field(default_factory=_Tags)
    id: str | int | None = None
    attachments: dict[str, dict[str, Any]] = {}


class _Language(msgspec.Struct):
    language: str | None = None
    name: str | None = None


class _Metadata(msgspec.Struct):
    kernelspec: _Language | None = None
    language_info: _Language | None = None


class _Notebook(msgspec.Struct):
    cells: list[Any]
    metadata: _Metadata


def require_shape(path: Path, content: Any) -> None:
    place = "not a version 4 notebook"
    try:
        notebook = msgspec.convert(content, _Notebook)
        for number, cell in enumerate(notebook.cells, 1):
            place = f"cell {number}"
            msgspec.convert(cell, _Cell)
    except msgspec.ValidationError as error:
        raise UserError(f"{path}: {place}: {error}. Correct the file, or restore it.") from None
