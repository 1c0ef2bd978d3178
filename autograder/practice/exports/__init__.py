"""Exports. Each module of `quiz` and of `cards` is one format, with a `SUFFIX` and an `export` function."""

import importlib
import pkgutil
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from autograder.common.errors import UserError


class Export(NamedTuple):
    """Each file's content by what it adds to the output's name, and what the target cannot represent."""

    files: Mapping[str, bytes]
    notes: list[str]


def formats(kind: str) -> list[str]:
    return [module.name for module in pkgutil.iter_modules([str(Path(__file__).parent / kind)])]


def write(kind: str, name: str, content: Mapping[str, Any], output: Path | None) -> None:
    """Export `content`, which has each assignment's variants or cards, and say what was done."""
    if not any(content.values()):
        raise UserError("There is nothing to export.")
    module = importlib.import_module(f"{__name__}.{kind}.{name}")
    stem = f"{next(iter(content))}-{kind}" if len(content) == 1 else kind
    output = output or Path(stem + module.SUFFIX)
    export = module.export(content)
    for ending, data in export.files.items():
        path = output.with_stem(output.stem + ending) if ending else output
        path.write_bytes(data)
        print(f"Wrote {path}")
    for note in export.notes:
        print(f"Note: {note}", file=sys.stderr)
