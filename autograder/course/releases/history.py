"""How an assignment was released before, which a submission cannot always show.

Unlocked cells and files carry no checksum. Without this, an old copy would look like the student's own edit.
"""

import hashlib
from functools import lru_cache
from pathlib import Path

import msgspec

from autograder.common.lineends import with_unix_line_ends
from autograder.common.notebooks import joined, nbgrader_fields
from autograder.course import code
from autograder.course.assignment import Assignment
from autograder.course.origins import read_record, write_record


class History(msgspec.Struct):
    # Digests of unlocked code cells that the release no longer has.
    cells: set[str] = set()
    # Files that changed when work had already been handed in.
    files: set[str] = set()

    def has_cell(self, source: str) -> bool:
        return bool(self.cells) and _digest(source) in self.cells


@lru_cache(maxsize=2)
def history_of(assignment: Assignment) -> History:
    """What is stored, and what the release on disk shows if the master has changed since it was built."""
    stored, release = _stored(assignment), assignment.course.path("release", assignment.id)
    current = {_digest(cell.released) for master in assignment.masters for cell in master.cells}
    cells = {digest for master in assignment.masters for digest in _given_code(release / master.path.name)}
    files = {name for name, path in assignment.material.items() if differs(release / name, path)}
    if files and not assignment.course.students(assignment.id):
        files = set()
    return History((stored.cells | cells) - current, stored.files | files)


def remember(assignment: Assignment) -> None:
    """Call this before the release is replaced."""
    if (history := history_of(assignment)) != _stored(assignment):
        write_record(_path(assignment), history)


def differs(copy: Path, original: Path) -> bool:
    """Whether there is a copy, with other content. Comments and line ends do not count."""
    if not copy.is_file():
        return False
    contents = {with_unix_line_ends(path.read_bytes()) for path in (copy, original)}
    if len(contents) > 1 and original.suffix == ".py":
        programs = {code.essence(content.decode(errors="replace"), docstrings=False) for content in contents}
        return len(programs) > 1
    return len(contents) > 1


def _path(assignment: Assignment) -> Path:
    return assignment.course.release_records / f"{assignment.id}.json"


def _stored(assignment: Assignment) -> History:
    return read_record(_path(assignment), History, "Restore it, or delete it.") or History()


def _given_code(notebook: Path) -> set[str]:
    try:
        cells = msgspec.json.decode(notebook.read_bytes())["cells"]
    except (FileNotFoundError, msgspec.DecodeError, KeyError, TypeError):
        return set()
    unlocked = (cell for cell in cells if "checksum" not in nbgrader_fields(cell))
    return {_digest(joined(cell["source"])) for cell in unlocked if cell["cell_type"] == "code"}


def _digest(source: str) -> str:
    return hashlib.sha256(source.strip().encode(errors="replace")).hexdigest()[:20]
