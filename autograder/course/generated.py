"""The files that derive from a master: the release and the reference."""

from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4.nbjson import writes

from autograder.course.assignment import Assignment

_REFERENCE_HEADER = (
    "# Generated from the master notebook by `autograder build`. Edit the master, not this file.\n"
)


def stale_files(assignment: Assignment) -> dict[Path, bytes | None]:
    """Each generated file that is not as it should be, with its right content or None if it should go."""
    release = assignment.course.path("release", assignment.id)
    wanted: dict[Path, bytes | None] = {
        path: None
        for path in release.rglob("*")
        if path.is_file() and not {"__pycache__", ".ipynb_checkpoints"} & set(path.parts)
    }
    wanted |= {release / name: path.read_bytes() for name, path in assignment.files.items()}
    wanted |= {release / master.path.name: serialized(master.release) for master in assignment.masters}
    if assignment.checked:
        reference = _REFERENCE_HEADER + assignment.solution_code()
        wanted[assignment.solutions / "reference.py"] = reference.encode()
    return {path: new for path, new in wanted.items() if not path.exists() or path.read_bytes() != new}


def serialized(notebook: NotebookNode) -> bytes:
    return f"{writes(notebook)}\n".encode()
