"""The files that derive from a master: the release and the reference."""

import shutil
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4.nbjson import writes

from autograder.common.errors import UserError
from autograder.course.assignment import Assignment
from autograder.course.course import PUBLISHED, Course, Step
from autograder.course.giveaways import all_giveaways, refusal
from autograder.course.inbound import exchange_root

_REFERENCE_HEADER = (
    "# Generated from the master notebook by `autograder build`. Edit the master, not this file.\n"
)
# Jupyter and Python leave these wherever a release is tried out.
_CACHES = {"__pycache__", ".ipynb_checkpoints"}
_SENT: tuple[Step, ...] = ("source", "release")


def stale_files(assignment: Assignment) -> dict[Path, bytes | None]:
    """Each generated file that is not as it should be, with its right content or None if it should go."""
    release = assignment.course.path("release", assignment.id)
    wanted: dict[Path, bytes | None] = {
        path: None
        for path in release.rglob("*")
        if (path.is_file() or path.is_symlink()) and not _CACHES & set(path.relative_to(release).parts)
    }
    wanted |= {release / name: path.read_bytes() for name, path in assignment.files.items()}
    wanted |= {release / master.path.name: serialized(master.release) for master in assignment.masters}
    if assignment.whole.checked:
        reference = _REFERENCE_HEADER + assignment.whole.solution_code()
        wanted[assignment.solutions / "reference.py"] = reference.encode()
    return {path: new for path, new in wanted.items() if not path.is_file() or path.read_bytes() != new}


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


def folders_for_students(course: Course) -> list[Path]:
    """The folders whose files reach students, or may."""
    directory = course.directory
    steps = (directory.source_directory, directory.release_directory, directory.feedback_directory, PUBLISHED)
    places = [course.root / place for place in (*steps, exchange_root(course))]
    # `directory_structure` may put the assignment's name first.
    places += [course.path(step, path.name) for step in _SENT for path in course.solutions("").glob("*/")]
    return [place.resolve() for place in places if place.resolve() != course.root]


def serialized(notebook: NotebookNode) -> bytes:
    return f"{writes(notebook)}\n".encode()
