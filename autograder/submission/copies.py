"""Files in a submission that are not the student's.

Without `configure`, `nbgrader collect` follows a link with the instructor's rights, and what arrives is a
plain copy of its target. The notebook could print that, and the feedback would hand it over.
"""

import filecmp
import mmap
import os
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from autograder.course.assignment import Assignment
from autograder.course.groups import load_listed
from autograder.course.inbound import passes_a_link
from autograder.submission.coursefiles import Area, CourseFile, CourseFiles
from autograder.submission.files import Submission, is_notebook

_SQLITE, _GRADEBOOK_TABLE = b"SQLite format 3\0", b"CREATE TABLE submitted_assignment"


def leave_out_copies(assignment: Assignment, submissions: Sequence[Submission]) -> None:
    """Moves names from `files` to `copies`. Call it before grading starts to rewrite `autograded/`."""
    known, sent = CourseFiles(assignment, submissions), _sent_folders(assignment)
    for submission in submissions:
        work = _work(assignment, submission)
        for name, path in submission.files.items():
            digest = submission.digests[name]
            areas = known.areas[digest]
            if Area.RELEASED in areas:
                continue
            is_private = Area.STAFF in areas or Area.GRADED in areas
            if is_private or _is_gradebook(path) or _was_a_link(name, path, sent[submission.student]):
                submission.copies.append(name)
            elif digest not in work and _is_anothers(assignment, submission, name, work, known):
                if is_notebook(name):
                    # It may yet be the one to grade, which the members of a group all hand in.
                    submission.unshown.append(name)
                else:
                    submission.copies.append(name)
        for name in submission.copies:
            del submission.files[name]


def _is_anothers(
    assignment: Assignment, submission: Submission, name: str, work: set[bytes], known: CourseFiles
) -> bool:
    course, path = assignment.course, submission.files[name]
    same = known.by_digest[submission.digests[name]]
    suspects = [file for file in same if file.area is Area.OTHER or _is_taken_from(file, path, known)]
    if not suspects:
        return False
    # A folder with the student's own notebook in it is theirs, their group's, or where it was unpacked.
    own_folders = {file.path.parent for digest in work for file in known.by_digest[digest]} - {course.root}
    for other in known.assignments:
        own_folders.add(course.path("submitted", other, submission.student))
        own_folders.add(course.path("feedback", other, submission.student))
    return any(own_folders.isdisjoint(file.path.parents) for file in suspects)


def _is_taken_from(classmates_file: CourseFile, path: Path, known: CourseFiles) -> bool:
    """Students may well share a data set or a module, but not another's notebook beside their own."""
    if classmates_file.path.name in known.notebook_names:
        return True
    if classmates_file.path.name == path.name:
        return False
    # A collected copy is the younger file, and has its original's time of modification.
    status, original = path.stat(), classmates_file.status
    return status.st_mtime_ns == original.st_mtime_ns and status.st_ctime_ns > original.st_ctime_ns


def _work(assignment: Assignment, submission: Submission) -> set[bytes]:
    """The digests of the notebooks that are to be graded. Groups hand in the same ones."""
    expected = [master.path.name for master in assignment.masters]
    if not all(name in submission.files for name in expected):
        expected = submission.possible_notebooks
    return {submission.digests[name] for name in expected}


def _sent_folders(assignment: Assignment) -> dict[str, list[Path]]:
    """By student, those that are still in the exchange."""
    inbound, found = assignment.course.inbound, defaultdict(list)
    for folder in inbound.iterdir() if os.access(inbound, os.R_OK | os.X_OK) else ():
        student, separator, _ = folder.name.rpartition(f"+{assignment.id}+")
        if separator:
            found[student].append(folder)
    for student, copy in load_listed(assignment.course, assignment.id).copies.items():
        found[student] = [*found[student], *found[copy.source]]
    return found


def _was_a_link(name: str, path: Path, sent: list[Path]) -> bool:
    """While the exchange still has the link, it does not matter where that led, or what has changed since."""
    linked = [folder for folder in sent if passes_a_link(folder, name)]
    if not linked:
        return False
    real = (folder / name for folder in sent if folder not in linked)
    return not any(os.access(file, os.R_OK) and filecmp.cmp(file, path, shallow=False) for file in real)


def _is_gradebook(path: Path) -> bool:
    """By its tables, since the gradebook has changed by the time that we compare."""
    with path.open("rb") as file:
        if file.read(len(_SQLITE)) != _SQLITE:
            return False
        with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
            return content.find(_GRADEBOOK_TABLE) >= 0
