"""The files that derive from a master: the release and the reference."""

import shutil
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4.nbjson import writes

from autograder.common.errors import UserError
from autograder.common.filenames import FOLDER_NOTES
from autograder.common.lineends import with_unix_line_ends
from autograder.course.assignment import Assignment
from autograder.course.releases.giveaways import all_giveaways, refusal
from autograder.course.releases.private import REFERENCE_HEADER

# Jupyter and Python leave these wherever a release is tried out.
_CACHES = {"__pycache__", ".ipynb_checkpoints"}


def stale_files(assignment: Assignment) -> dict[Path, bytes | None]:
    """Each generated file that is not as it should be, with its right content or None if it should go."""
    release = assignment.course.path("release", assignment.id)
    wanted: dict[Path, bytes | None] = dict.fromkeys(_files_in(release))
    wanted |= {release / name: path.read_bytes() for name, path in assignment.files.items()}
    made = {release / master.path.name: serialized(master.release) for master in assignment.masters}
    if assignment.whole.checked:
        reference = REFERENCE_HEADER + assignment.whole.solution_code()
        made[assignment.solutions / "reference.py"] = reference.encode()
    stale = {path: new for path, new in (wanted | made).items() if not _holds(path, new, path in made)}
    return {path: new for path, new in stale.items() if path.name not in FOLDER_NOTES}


def _files_in(release: Path) -> list[Path]:
    files = (path for path in release.rglob("*") if path.is_file() or path.is_symlink())
    return [path for path in files if _CACHES.isdisjoint(path.relative_to(release).parts)]


def _holds(path: Path, content: bytes | None, any_line_ends: bool) -> bool:
    """git may have given a generated file Windows' line ends. A copied one has those of its original."""
    if not path.is_file():
        return False
    found = path.read_bytes()
    return content == (with_unix_line_ends(found) if any_line_ends else found)


def clear_for_release(assignment: Assignment) -> None:
    """Raises `UserError` unless the release's folder holds just what students are meant to get."""
    if found := all_giveaways(assignment):
        raise refusal(assignment, found)
    # A stale release could hold a stray key, or another version of the quiz than the one that is graded.
    if stale := list(stale_files(assignment)):
        raise UserError(
            f"The release is older than its master or the seed, or was changed ({stale[0]}). "
            f"Run `autograder build {assignment.id}` first."
        )
    # A checkpoint can hold the answers of whoever tried the release, and some exchanges send every file.
    release = assignment.course.path("release", assignment.id)
    for cache in [path for name in _CACHES for path in release.rglob(name)]:
        shutil.rmtree(cache, ignore_errors=True)
    for note in [path for name in FOLDER_NOTES for path in release.rglob(name)]:
        note.unlink()


def serialized(notebook: NotebookNode) -> bytes:
    return f"{writes(notebook)}\n".encode()
