"""Which work, and which version of the assignment, a result belongs to.

The *fingerprint* covers what can change a score, and a result whose fingerprint differs is stale. The
*edition* also covers what changes only words. `grade` brings that up to date, but the score holds meanwhile.
"""

import hashlib
import os
import sys
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

from nbgrader.utils import find_all_files

from autograder import __version__
from autograder.course import code
from autograder.course.assignment import Assignment, Role
from autograder.course.doors import is_configured
from autograder.grading.result import Result
from autograder.submission.files import Submission

# Read by students' practice, by `verify` or for advice, and never for a score.
_PRACTICE = ("cards.yaml", "practice.yaml")
_NOT_FOR_SCORES = ("mistakes.yaml", "alternatives.yaml", "quiz.yaml")
_QUIZ_WORDS = ("explanation", "feedback", "mistake", "cards")
# Past this, a `readable` file is known by its size and time.
_MOST_BYTES_HASHED = 50_000_000


def fingerprint(assignment: Assignment, submission: Submission) -> str:
    return _with_work(_scoring(assignment), submission)


def edition(assignment: Assignment, submission: Submission) -> str:
    return _with_work(_everything(assignment), submission)


@lru_cache(maxsize=1)
def installed_packages() -> str:
    """Changes when a package is installed, removed or upgraded."""
    folders = (Path(entry) for entry in sys.path if entry.endswith("-packages"))
    extra = (Path(entry) for entry in os.environ.get("PYTHONPATH", "").split(os.pathsep) if entry)
    names = {path.name for folder in (*folders, *extra) if folder.is_dir() for path in folder.iterdir()}
    return _digest(sorted(names - {"__pycache__"}))


def score_still_holds(result: Result, assignment: Assignment, submission: Submission) -> bool:
    if not result.edition:
        return result.fingerprint == _with_work(_as_in_first_release(assignment), submission)
    # The edition is quicker to work out.
    return result.edition == edition(assignment, submission) or result.fingerprint == fingerprint(
        assignment, submission
    )


def is_up_to_date(result: Result, assignment: Assignment, submission: Submission) -> bool:
    """Whether grading it again would give the same record."""
    return (
        (result.student, result.edition) == (submission.student, edition(assignment, submission))
        and result.status != "grader_error"
        and result.packages in ("", installed_packages())
    )


def _with_work(course_side: str, submission: Submission) -> str:
    digest = hashlib.sha256(course_side.encode())
    for name, content in submission.digests.items():
        digest.update(os.fsencode(name) + content)
    digest.update(ascii((submission.links, str(submission.problem or ""))).encode())
    return digest.hexdigest()


@lru_cache(maxsize=2)
def _scoring(assignment: Assignment) -> str:
    cells = [
        (master.name, cell.name, cell.role.value, code.essence(cell.solved, docstrings=not cell.is_answer))
        for master in assignment.masters
        for cell in master.cells
        if cell.is_code and not cell.skipped and cell.role is not Role.WRITTEN
    ]
    questions = [(q.notebook, q.id, q.points, q.cell.role.value) for q in assignment.questions]
    quiz = [_without_words(question.variant.question.model_dump()) for question in assignment.quiz.values()]
    files = [
        (name, _content(path, docstrings=True))
        for name, path in assignment.files.items()
        if name not in _PRACTICE
    ]
    checks = [
        (path.name, _content(path, docstrings=False))
        for path in _private_files(assignment)
        if path.name not in _NOT_FOR_SCORES
    ]
    return _digest([cells, questions, quiz, files, checks, _surroundings(assignment)])


@lru_cache(maxsize=2)
def _everything(assignment: Assignment) -> str:
    private = [path for path in _private_files(assignment) if path.name != "alternatives.yaml"]
    files = [(path.name, _hash_of(path)) for path in (*assignment.files.values(), *private)]
    product = __version__, is_configured(assignment.course.config)
    return _digest([_notebooks(assignment), files, _surroundings(assignment), product])


@lru_cache(maxsize=2)
def _as_in_first_release(assignment: Assignment) -> str:
    """What records without an edition were made from, so that an upgrade leaves their scores standing."""
    digest = hashlib.sha256(repr(("0.1.0", _notebooks(assignment), _settings(assignment))).encode())
    for path in (*assignment.files.values(), *_private_files(assignment)):
        digest.update(path.name.encode() + _hash_of(path))
    return digest.hexdigest()


def _notebooks(assignment: Assignment) -> list[Any]:
    return [
        (master.name, [(cell.cell, cell.solved) for cell in master.cells]) for master in assignment.masters
    ]


def _settings(assignment: Assignment) -> tuple[Any, ...]:
    course = assignment.course
    settings = course.settings
    return settings.seed, course.limits, settings.readable, assignment.editable_files, course.directory.ignore


@lru_cache(maxsize=2)
def _surroundings(assignment: Assignment) -> str:
    seed, limits, readable, *others = _settings(assignment)
    data = [list(_readable_files(assignment.course.root / place)) for place in readable]
    return _digest([seed, sorted(limits.model_dump().items()), list(map(str, readable)), others, data])


def _readable_files(place: Path) -> Iterator[tuple[str, Any]]:
    budget = _MOST_BYTES_HASHED
    for path in sorted([place, *place.rglob("*")]):
        if path.is_file() and "__pycache__" not in path.parts and os.access(path, os.R_OK):
            status = path.stat()
            # Opening a file costs about as much as hashing 50 kB.
            budget -= max(status.st_size, 50_000)
            yield path.name, _hash_of(path) if budget >= 0 else (status.st_size, status.st_mtime_ns)


def _private_files(assignment: Assignment) -> list[Path]:
    return sorted(map(Path, find_all_files(str(assignment.solutions), ["__pycache__", ".*", "reference.py"])))


def _content(path: Path, docstrings: bool) -> str | bytes:
    if path.suffix == ".py":
        return code.essence(path.read_text(encoding="utf-8", errors="surrogateescape"), docstrings)
    return _hash_of(path)


def _without_words(part: Any) -> Any:
    if isinstance(part, dict):
        return {name: _without_words(value) for name, value in part.items() if name not in _QUIZ_WORDS}
    return [_without_words(value) for value in part] if isinstance(part, list) else part


def _hash_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def _digest(parts: list[Any]) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()
