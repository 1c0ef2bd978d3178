"""Which files of the course have the same content as a submitted one."""

import hashlib
import os
import stat
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from autograder.course.assignment import Assignment
from autograder.course.course import PUBLISHED, Course
from autograder.course.inbound import exchange_root
from autograder.submission.files import RECEIPTS, RESULT_FILE, Submission
from autograder.submission.workspace import given_files

_SOFTWARE = {"pyvenv.cfg", "conda-meta"}


class Place(Enum):
    RELEASED = auto()
    # Masters, checks, keys and graded notebooks: never a student's.
    STAFF = auto()
    SUBMITTED = auto()
    # Anything else in the course, which may also be where the student's own work was unpacked.
    OTHER = auto()


@dataclass(frozen=True)
class CourseFile:
    path: Path
    place: Place
    status: os.stat_result


class CourseFiles:
    """The course's files by content. One is read only if a submitted file has its size, and only once."""

    def __init__(self, assignment: Assignment, submissions: Sequence[Submission]) -> None:
        course, given = assignment.course, set(given_files(assignment).values())
        self.assignments = course.all_assignments()
        self.notebook_names = {
            path.name for name in self.assignments for path in course.path("source", name).glob("*.ipynb")
        }
        digests = {path: s.digests[name] for s in submissions for name, path in s.files.items()}
        sizes = {path.stat().st_size for path in digests} - {0}
        self._files: dict[bytes, list[CourseFile]] = defaultdict(list)
        self.places: dict[bytes, set[Place]] = defaultdict(set)
        for file in _walk(course, self.assignments, sizes):
            try:
                digest = digests.get(file.path) or _digest(file.path)
            except OSError:
                # What we cannot read, collecting could not copy.
                continue
            self._files[digest].append(file)
            self.places[digest].add(Place.RELEASED if file.path in given else file.place)

    def with_content(self, digest: bytes) -> list[CourseFile]:
        return self._files.get(digest, [])


def _walk(course: Course, assignments: list[str], sizes: set[int]) -> Iterator[CourseFile]:
    directory = course.directory
    autograded = {course.root / directory.autograded_directory}
    places: dict[Path, Place | None] = {
        course.root: Place.OTHER,
        course.root / directory.feedback_directory: Place.OTHER,
        course.root / directory.submitted_directory: Place.SUBMITTED,
        course.root / PUBLISHED: Place.RELEASED,
        course.root / directory.release_directory: Place.RELEASED,
        course.root / directory.source_directory: Place.STAFF,
        course.solutions(""): Place.STAFF,
        course.root / directory.autograded_directory: Place.STAFF,
        # What students sent is in submitted/ too.
        exchange_root(course): None,
    }
    places |= {course.path("release", name): Place.RELEASED for name in assignments}
    places |= {course.path("source", name): Place.STAFF for name in assignments}
    places |= {course.root / data: Place.RELEASED for data in course.settings.readable}
    if not directory.directory_structure.startswith("{nbgrader_step}"):
        for name in assignments:
            for student in course.students(name):
                places[course.path("submitted", name, student)] = Place.SUBMITTED
                places[graded := course.path("autograded", name, student)] = Place.STAFF
                autograded.add(graded)
    tops = {str(path) for path in places}
    for top, place in places.items():
        if place is None:
            continue
        is_autograded = top in autograded
        for entry in _entries(top, tops):
            # The rest of autograded/ is copied from the submission and the release.
            is_derived = is_autograded and not entry.endswith((".ipynb", RESULT_FILE))
            if not is_derived and not entry.endswith(RECEIPTS):
                try:
                    status = os.stat(entry)  # noqa: PTH116
                except OSError:
                    continue
                if status.st_size in sizes and stat.S_ISREG(status.st_mode):
                    yield CourseFile(Path(entry), place, status)


def _entries(top: Path, others: set[str]) -> Iterator[str]:
    """As text, since a term has some 100,000 files."""
    if top.is_file():
        yield str(top)
    for folder, folders, names in os.walk(top):
        if _SOFTWARE.isdisjoint(folders + names) or folder == str(top):
            folders[:] = [name for name in folders if f"{folder}/{name}" not in others]
            yield from (f"{folder}/{name}" for name in names)
        else:
            folders.clear()


def _digest(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()
