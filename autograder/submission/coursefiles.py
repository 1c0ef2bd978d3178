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


class Area(Enum):
    RELEASED = auto()
    # Masters, checks, keys and graded notebooks: never a student's.
    STAFF = auto()
    SUBMITTED = auto()
    # Anything else in the course, which may also be where the student's own work was unpacked.
    OTHER = auto()


@dataclass(frozen=True)
class CourseFile:
    path: Path
    area: Area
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
        self.areas: dict[bytes, set[Area]] = defaultdict(set)
        for file in _walk(course, self.assignments, sizes):
            try:
                digest = digests.get(file.path) or _digest(file.path)
            except OSError:
                # What we cannot read, collecting could not copy.
                continue
            self._files[digest].append(file)
            self.areas[digest].add(Area.RELEASED if file.path in given else file.area)

    def with_content(self, digest: bytes) -> list[CourseFile]:
        return self._files.get(digest, [])


def _walk(course: Course, assignments: list[str], sizes: set[int]) -> Iterator[CourseFile]:
    autograded = {course.top("autograded")}
    areas: dict[Path, Area | None] = {
        course.root: Area.OTHER,
        course.top("feedback"): Area.OTHER,
        course.top("submitted"): Area.SUBMITTED,
        course.published: Area.RELEASED,
        course.top("release"): Area.RELEASED,
        course.top("source"): Area.STAFF,
        course.all_solutions: Area.STAFF,
        course.top("autograded"): Area.STAFF,
        # What students sent is in submitted/ too.
        course.exchange: None,
    }
    areas |= {course.path("release", name): Area.RELEASED for name in assignments}
    areas |= {course.path("source", name): Area.STAFF for name in assignments}
    areas |= {course.root / data: Area.RELEASED for data in course.settings.readable}
    if not course.has_stages_on_top:
        for name in assignments:
            for student in course.students(name):
                areas[course.path("submitted", name, student)] = Area.SUBMITTED
                areas[graded := course.path("autograded", name, student)] = Area.STAFF
                autograded.add(graded)
    tops = {str(path) for path in areas}
    for top, area in areas.items():
        if area is None:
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
                    yield CourseFile(Path(entry), area, status)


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
