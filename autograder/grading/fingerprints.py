"""Which work, and which version of the assignment, a result belongs to.

The *fingerprint* covers what can change a score, and a result whose fingerprint differs is stale. The
*edition* also covers what changes only words. `grade` brings that up to date, but the score holds meanwhile.

Both are the same in every checkout of a course, so they leave out line ends, the way that accents in names are
composed, and what file managers leave in folders. Older records took all these in: see `exact`.
"""

import hashlib
import os
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from nbgrader.utils import find_all_files

from autograder import __version__
from autograder.common.filenames import FOLDER_NOTES, same_everywhere
from autograder.common.lineends import digests_of
from autograder.course import code
from autograder.course.assignment import Assignment
from autograder.course.doors import is_configured
from autograder.course.mistakewords import words_taken_by
from autograder.course.questions import Role
from autograder.grading.result import Result
from autograder.submission.files import Submission

T = TypeVar("T")

# Read by students' practice, by `verify` or for advice, and never for a score.
_PRACTICE = ("cards.yaml", "practice.yaml")
_NOT_FOR_SCORES = ("mistakes.yaml", "alternatives.yaml", "quiz.yaml")
_QUIZ_WORDS = ("explanation", "feedback", "mistake", "cards")
# Past this, a `readable` file is known by its size and time.
_MOST_BYTES_HASHED = 50_000_000
# Inside the course it may come from git, which gives it another time in every checkout.
_MOST_BYTES_HASHED_IN_COURSE = 1_000_000_000


def fingerprint(assignment: Assignment, submission: Submission, exact: bool = False) -> str:
    return _with_work(_scoring(assignment, exact), submission, exact)


def edition(assignment: Assignment, submission: Submission, exact: bool = False) -> str:
    return _with_work(_everything(assignment, exact), submission, exact)


def exact_course(assignment: Assignment) -> str:
    """Code that reads bytes can tell line ends apart, so `grade` runs again when this changes."""
    return _everything(assignment, exact=True)


def is_edition(recorded: str, assignment: Assignment, submission: Submission) -> bool:
    return any(recorded == edition(assignment, submission, exact) for exact in (False, True))


@lru_cache(maxsize=1)
def installed_packages() -> str:
    """Changes when a package is installed, removed or upgraded."""
    folders = (Path(entry) for entry in sys.path if entry.endswith("-packages"))
    extra = (Path(entry) for entry in os.environ.get("PYTHONPATH", "").split(os.pathsep) if entry)
    names = {path.name for folder in (*folders, *extra) if folder.is_dir() for path in folder.iterdir()}
    return _digest(sorted(names - {"__pycache__"}))


def score_still_holds(result: Result, assignment: Assignment, submission: Submission) -> bool:
    if not result.edition:
        return any(
            result.fingerprint == _with_work(_as_in_first_release(assignment, exact), submission, exact)
            for exact in (True, False)
        )
    # The edition is quicker to work out.
    return is_edition(result.edition, assignment, submission) or any(
        result.fingerprint == fingerprint(assignment, submission, exact) for exact in (False, True)
    )


def is_up_to_date(result: Result, assignment: Assignment, submission: Submission) -> bool:
    """Whether grading it again would give the same record."""
    return (
        result.student == submission.student
        and is_edition(result.edition, assignment, submission)
        and result.exact_course in ("", exact_course(assignment))
        and result.status != "grader_error"
        and result.packages in ("", installed_packages())
    )


def _with_work(course_side: str, submission: Submission, exact: bool) -> str:
    digest = hashlib.sha256(course_side.encode())
    files = submission.digests if exact else submission.portable_digests
    for name, content in _as_named(files.items(), exact):
        digest.update(os.fsencode(name) + content)
    digest.update(ascii((submission.links, str(submission.problem or ""))).encode())
    return digest.hexdigest()


@lru_cache(maxsize=4)
def _scoring(assignment: Assignment, exact: bool) -> str:
    cells = [
        (master.name, cell.name, cell.role.value, code.essence(cell.solved, docstrings=not cell.is_answer))
        for master in assignment.masters
        for cell in master.cells
        if cell.is_code and not cell.skipped and cell.role is not Role.WRITTEN
    ]
    questions = [(q.notebook, q.id, q.points, q.cell.role.value) for q in assignment.questions]
    quiz = [_without_words(question.variant.question.model_dump()) for question in assignment.quiz.values()]
    files = [
        (name, _content(path, exact, docstrings=True))
        for name, path in _as_named(assignment.files.items(), exact)
        if name not in _PRACTICE
    ]
    checks = [
        (name, _content(path, exact, docstrings=False))
        for name, path in _by_name(_private_files(assignment), exact)
        if name not in _NOT_FOR_SCORES
    ]
    declared = [declaration.without_words for declaration in assignment.declarations]
    return _digest([cells, questions, quiz, files, checks, _surroundings(assignment, exact), *declared])


@lru_cache(maxsize=4)
def _everything(assignment: Assignment, exact: bool) -> str:
    private = [path for path in _private_files(assignment) if path.name != "alternatives.yaml"]
    named = _by_name([*assignment.files.values(), *private], exact)
    files = [(name, _hash_of(path, exact)) for name, path in named]
    product = __version__, is_configured(assignment.course.config)
    words = words_taken_by(assignment.solutions / "mistakes.yaml", assignment.course)
    return _digest([_notebooks(assignment), files, _surroundings(assignment, exact), product, *words])


@lru_cache(maxsize=4)
def _as_in_first_release(assignment: Assignment, exact: bool) -> str:
    """What records without an edition were made from, so that an upgrade leaves their scores standing."""
    settings = repr(_settings(assignment)).replace("WindowsPath(", "PosixPath(")
    digest = hashlib.sha256(f"('0.1.0', {_notebooks(assignment)!r}, {settings})".encode())
    for name, path in _by_name([*assignment.files.values(), *_private_files(assignment)], exact):
        digest.update(name.encode() + _hash_of(path, exact))
    return digest.hexdigest()


def _notebooks(assignment: Assignment) -> list[Any]:
    return [
        (master.name, [(cell.cell, cell.solved) for cell in master.cells], *master.declarations)
        for master in assignment.masters
    ]


def _settings(assignment: Assignment) -> tuple[Any, ...]:
    course = assignment.course
    settings = course.settings
    return settings.seed, course.limits, settings.readable, assignment.editable_files, course.directory.ignore


@lru_cache(maxsize=4)
def _surroundings(assignment: Assignment, exact: bool) -> str:
    seed, limits, readable, *others = _settings(assignment)
    data = [list(_readable_files(assignment.course.root, place, exact)) for place in readable]
    places = [place.as_posix() for place in readable]
    return _digest([seed, sorted(limits.model_dump().items()), places, others, data])


def _readable_files(root: Path, place: Path, exact: bool) -> Iterator[tuple[str, Any]]:
    top = root / place
    is_in_course = top.resolve().is_relative_to(root)
    budget = _MOST_BYTES_HASHED_IN_COURSE if is_in_course and not exact else _MOST_BYTES_HASHED
    for name, path in _by_name(sorted([top, *top.rglob("*")], key=same_everywhere), exact):
        if path.is_file() and "__pycache__" not in path.parts and os.access(path, os.R_OK):
            status = path.stat()
            # Opening a file costs about as much as hashing 50 kB.
            budget -= max(status.st_size, 50_000)
            yield name, _hash_of(path, exact) if budget >= 0 else (status.st_size, status.st_mtime_ns)


def _private_files(assignment: Assignment) -> list[Path]:
    found = find_all_files(str(assignment.solutions), ["__pycache__", ".*", "reference.py"])
    return sorted(map(Path, found), key=same_everywhere)


def _by_name(paths: Iterable[Path], exact: bool) -> list[tuple[str, Path]]:
    return _as_named(((path.name, path) for path in paths), exact)


def _as_named(files: Iterable[tuple[str, T]], exact: bool) -> list[tuple[str, T]]:
    """On macOS, git commits a name with its accents composed, however the disk has it."""
    if exact:
        return list(files)
    return [
        (unicodedata.normalize("NFC", name), file)
        for name, file in files
        if name.rpartition("/")[2] not in FOLDER_NOTES
    ]


def _content(path: Path, exact: bool, docstrings: bool) -> str | bytes:
    if path.suffix == ".py":
        return code.essence(path.read_text(encoding="utf-8", errors="surrogateescape"), docstrings)
    return _hash_of(path, exact)


def _without_words(part: Any) -> Any:
    if isinstance(part, dict):
        return {name: _without_words(value) for name, value in part.items() if name not in _QUIZ_WORDS}
    return [_without_words(value) for value in part] if isinstance(part, list) else part


def _hash_of(path: Path, exact: bool) -> bytes:
    digests = digests_of(path)
    return digests.exact if exact else digests.portable


def _digest(parts: list[Any]) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()
