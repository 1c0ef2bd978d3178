"""A submitted folder, read with care: no link is followed and no size is taken on trust."""

import hashlib
import os
from dataclasses import dataclass, field
from datetime import datetime
from fnmatch import fnmatch
from pathlib import Path

from nbgrader.utils import parse_utc

from autograder.course.assignment import Assignment
from autograder.course.code import imported_modules
from autograder.grading.result import FILE_NAME
from autograder.sandbox.limits import MB

MAX_FILES = 5000
MAX_DEPTH = 20
# nbgrader needs these beside the graded notebook and its feedback.
RECEIPTS = ("timestamp.txt", "submission_secret.txt")

_CLUTTER = (".git", ".venv", "venv", "__MACOSX", "._*", ".ipynb_checkpoints", FILE_NAME)


class Unreadable(Exception):
    """The submission cannot be graded as it is. The message gives the cause."""


@dataclass
class Submission:
    student: str
    files: dict[str, Path] = field(default_factory=dict)
    links: list[str] = field(default_factory=list)
    problem: str = ""
    fingerprint: str = ""

    def timestamp(self) -> datetime | None:
        path = self.files.get("timestamp.txt")
        try:
            text = path.read_text(encoding="utf-8-sig").strip() if path else ""
            return parse_utc(text) if text else None
        except (ValueError, OverflowError):
            raise Unreadable("timestamp.txt holds no date. Correct it, or delete it for on time.") from None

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


def scan(assignment: Assignment, student: str, folder: Path | None = None) -> Submission:
    course, submission = assignment.course, Submission(student)
    digest = hashlib.sha256(assignment.fingerprint.encode())
    try:
        root = folder or course.path("submitted", assignment.id, student)
        _walk(root, "", submission, (*course.directory.ignore, *_CLUTTER))
        if sum(path.stat().st_size for path in submission.files.values()) > course.limits.disk_mb * MB:
            raise Unreadable(f"The files are larger than the limit of {course.limits.disk_mb} MB.")
        for name, path in submission.files.items():
            with path.open("rb") as file:
                digest.update(os.fsencode(name) + hashlib.file_digest(file, "sha256").digest())
    except Unreadable as error:
        submission.problem, submission.files = str(error), {}
    except OSError as error:
        submission.problem, submission.files = f"A file cannot be opened: {error.strerror}.", {}
    digest.update(ascii((submission.links, submission.problem)).encode())
    submission.fingerprint = digest.hexdigest()
    return submission


def _walk(folder: Path, prefix: str, submission: Submission, ignored: tuple[str, ...]) -> None:
    if prefix.count("/") > MAX_DEPTH:
        raise Unreadable(f"Folders are nested more than {MAX_DEPTH} deep.")
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if any(fnmatch(entry.name, pattern) for pattern in ignored):
            continue
        if len(submission.files) + len(submission.links) >= MAX_FILES:
            raise Unreadable(f"There are more than {MAX_FILES:,} files.")
        if entry.is_dir(follow_symlinks=False):
            _walk(Path(entry.path), f"{prefix}{entry.name}/", submission, ignored)
        elif entry.is_file(follow_symlinks=False):
            submission.files[prefix + entry.name] = Path(entry.path)
        else:
            submission.links.append(prefix + entry.name)
