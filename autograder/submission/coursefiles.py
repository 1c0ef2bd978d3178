"""Which files of the course have the same content as a submitted one."""

import os
import stat
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from autograder.common.lineends import digests_of
from autograder.course.assignment import Assignment
from autograder.course.course import Course
from autograder.course.folders import ENVIRONMENT_MARKERS, RECEIPTS
from autograder.submission.files import RESULT_FILE, Submission
from autograder.submission.workspace import given_files


class Area(Enum):
    RELEASED = auto()
    # Masters, checks and keys; and graded notebooks and their records. Neither is ever a student's.
    STAFF = auto()
    GRADED = auto()
    # By any student, in this term or an earlier one.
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
        self.by_digest: dict[bytes, list[CourseFile]] = defaultdict(list)
        self.areas: dict[bytes, set[Area]] = defaultdict(set)
        for file in _walk(course, self.assignments, sizes):
            try:
                digest = digests.get(file.path) or digests_of(file.path).exact
            except OSError:
                # What we cannot read, collecting could not copy.
                continue
            self.by_digest[digest].append(file)
            self.areas[digest].add(Area.RELEASED if file.path in given else file.area)


def _areas(course: Course, assignments: list[str]) -> dict[Path, Area]:
    """A file is in the area of the nearest of these folders above it."""
    areas = {
        course.root: Area.OTHER,
        course.top("feedback"): Area.OTHER,
        course.top("submitted"): Area.SUBMITTED,
        course.published: Area.RELEASED,
        course.top("release"): Area.RELEASED,
        course.top("source"): Area.STAFF,
        course.all_solutions: Area.STAFF,
        course.top("autograded"): Area.GRADED,
    }
    areas |= dict.fromkeys(course.unpacked_downloads(), Area.SUBMITTED)
    for term in course.ended_terms():
        areas |= dict.fromkeys([term.top("submitted"), *term.unpacked_downloads()], Area.SUBMITTED)
        areas[term.top("autograded")] = Area.GRADED
    areas |= {course.path("release", name): Area.RELEASED for name in assignments}
    areas |= {course.path("source", name): Area.STAFF for name in assignments}
    areas |= {course.root / data: Area.RELEASED for data in course.settings.readable}
    if not course.has_stages_on_top:
        for name in assignments:
            for student in course.students(name):
                areas[course.path("submitted", name, student)] = Area.SUBMITTED
                areas[course.path("autograded", name, student)] = Area.GRADED
    return areas


def _walk(course: Course, assignments: list[str], sizes: set[int]) -> Iterator[CourseFile]:
    areas = _areas(course, assignments)
    # What students sent to the exchange is in submitted/ too.
    areas.pop(course.exchange, None)
    not_entered = {str(path) for path in (*areas, course.exchange)}
    for top, area in areas.items():
        for entry in _entries(top, not_entered):
            # The rest of autograded/ is copied from the submission and the release.
            is_derived = area is Area.GRADED and not entry.endswith((".ipynb", RESULT_FILE))
            if is_derived or entry.endswith(RECEIPTS):
                continue
            try:
                status = os.stat(entry)  # noqa: PTH116
            except OSError:
                continue
            if status.st_size in sizes and stat.S_ISREG(status.st_mode):
                yield CourseFile(Path(entry), area, status)


def _entries(top: Path, not_entered: set[str]) -> Iterator[str]:
    """The paths of its files, as strings: a `Path` for each of a term's 100,000 would be slow."""
    if top.is_file():
        yield str(top)
    for folder, folders, names in os.walk(top):
        is_environment = folder != str(top) and not ENVIRONMENT_MARKERS.isdisjoint(folders + names)
        if is_environment:
            folders.clear()
            continue
        folders[:] = [name for name in folders if f"{folder}/{name}" not in not_entered]
        yield from (f"{folder}/{name}" for name in names)
