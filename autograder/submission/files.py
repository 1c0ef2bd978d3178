"""A submitted folder, read with care: no link is followed and no size is taken on trust."""

import os
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path

from autograder.common.lineends import digests_of
from autograder.course.assignment import Assignment
from autograder.course.code import imported_modules
from autograder.course.inert import own_name
from autograder.sandbox.limits import MB
from autograder.submission.causes import Cause, Unreadable

MAX_FILES = 5000
MAX_DEPTH = 20
RESULT_FILE = "autograder_result.json"

_CLUTTER = (".git", ".venv", "venv", "__MACOSX", "._*", ".ipynb_checkpoints", "__pycache__", RESULT_FILE)


@dataclass
class Submission:
    student: str
    files: dict[str, Path] = field(default_factory=dict)
    links: list[str] = field(default_factory=list)
    problem: Unreadable | None = None
    # The SHA-256 of each file.
    digests: dict[str, bytes] = field(default_factory=dict)
    # The same, whatever its line ends.
    portable_digests: dict[str, bytes] = field(default_factory=dict)
    # What `copies.leave_out_copies` took out of `files`.
    copies: list[str] = field(default_factory=list)
    # Notebooks that a classmate also has. They reach the sandbox only as the notebook that is graded.
    unshown: list[str] = field(default_factory=list)

    @property
    def possible_notebooks(self) -> list[str]:
        """A browser may save a notebook as `a.ipynb.txt` or `a.json`."""
        return [name for name in self.files if ".ipynb" in name.lower() or name.endswith(".json")]

    def imports(self) -> set[str]:
        """Modules that its code seems to import, without the cost of parsing it."""
        modules = set()
        for name, path in self.files.items():
            if name.endswith((".ipynb", ".py")) and path.stat().st_size < 20 * MB:
                lines = [line for line in path.read_bytes().splitlines() if b"import " in line]
                # In a notebook's JSON, a line of code starts after a quote or an escaped line break.
                text = b"\n".join(lines).replace(b'"', b"\n").replace(b"\\n", b"\n")
                modules |= imported_modules(text.decode(errors="replace"))
        return modules


def is_notebook(name: str) -> bool:
    return name.lower().endswith(".ipynb")


def scan(assignment: Assignment, student: str, folder: Path | None = None) -> Submission:
    course, submission = assignment.course, Submission(student)
    try:
        root = folder or course.path("submitted", assignment.id, student)
        _walk(root, "", submission, (*course.directory.ignore, *_CLUTTER))
        if sum(path.stat().st_size for path in submission.files.values()) > course.limits.disk_mb * MB:
            raise Unreadable(Cause.FILES_TOO_LARGE, detail=str(course.limits.disk_mb))
        for name, path in submission.files.items():
            submission.digests[name], submission.portable_digests[name] = digests_of(path)
    except Unreadable as error:
        return Submission(student, problem=error)
    except OSError as error:
        return Submission(student, problem=Unreadable(Cause.CANNOT_OPEN, detail=str(error.strerror)))
    return submission


def _walk(folder: Path, prefix: str, submission: Submission, ignored: tuple[str, ...]) -> None:
    if prefix.count("/") > MAX_DEPTH:
        raise Unreadable(Cause.FOLDERS_TOO_DEEP, detail=str(MAX_DEPTH))
    for entry in sorted(os.scandir(folder), key=lambda entry: own_name(entry.name)):
        name = own_name(entry.name)
        if any(fnmatchcase(name, pattern) for pattern in ignored):
            continue
        if len(submission.files) + len(submission.links) >= MAX_FILES:
            raise Unreadable(Cause.TOO_MANY_FILES, detail=f"{MAX_FILES:,}")
        if entry.is_dir(follow_symlinks=False):
            _walk(Path(entry.path), f"{prefix}{name}/", submission, ignored)
        elif entry.is_file(follow_symlinks=False):
            submission.files[prefix + name] = Path(entry.path)
        else:
            submission.links.append(prefix + name)
