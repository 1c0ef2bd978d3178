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
from autograder.course.course import Course
from autograder.course.folders import ENVIRONMENT_MARKERS
from autograder.submission.files import RECEIPTS, RESULT_FILE, Submission
from autograder.submission.workspace import given_files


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
    autograded = {course.top("autograded")}
    places: dict[Path, Place | None] = {
        course.root: Place.OTHER,
        course.top("feedback"): Place.OTHER,
        course.top("submitted"): Place.SUBMITTED,
        course.published: Place.RELEASED,
        course.top("release"): Place.RELEASED,
        course.top("source"): Place.STAFF,
        course.all_solutions: Place.STAFF,
        course.top("autograded"): Place.STAFF,
        # What students sent is in submitted/ too.
        course.exchange: None,
    }
    places |= {course.path("release", name): Place.RELEASED for name in assignments}
    places |= {course.path("source", name): Place.STAFF for name in assignments}
    places |= {course.root / data: Place.RELEASED for data in course.settings.readable}
    if not course.has_stages_on_top:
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
        if ENVIRONMENT_MARKERS.isdisjoint(folders + names) or folder == str(top):
            folders[:] = [name for name in folders if f"{folder}/{name}" not in others]
            yield from (f"{folder}/{name}" for name in names)
        else:
            folders.clear()


def _digest(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()
