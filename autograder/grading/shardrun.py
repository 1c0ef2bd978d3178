"""Grading one shard into its file. It is apart from `shards`, so that merging needs no sandbox."""

import io
import shutil
import tarfile
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

import msgspec

from autograder.course.assignment import Assignment
from autograder.course.course import Course
from autograder.grading.fingerprints import edition
from autograder.grading.pool import grade_all
from autograder.grading.preload import start_server
from autograder.grading.result import Result
from autograder.grading.shards import MANIFEST, Manifest, Shard
from autograder.grading.workers import default_jobs
from autograder.submission.copies import leave_out_copies
from autograder.submission.files import Submission


def grade_shard(
    course: Course, names: Sequence[str], shard: Shard, jobs: int | None, confined: bool
) -> Iterator[Result]:
    """Writes only the shard's own file, so shards that share a folder need no lock."""
    target = shard.path(course)
    assignments = [Assignment(course, name) for name in course.select(names)]
    work = {a.id: shard.submissions(a, course.students(a.id)) for a in assignments}
    manifest = Manifest(shard, {a.id: {s.student: edition(a, s) for s in work[a.id]} for a in assignments})
    target.parent.mkdir(exist_ok=True)
    # If this run fails, the last one must not pass for it.
    target.unlink(missing_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".") as scratch:
        with tarfile.open(draft := Path(scratch, ".draft"), "w:gz", compresslevel=3) as archive:
            header, data = tarfile.TarInfo(MANIFEST), msgspec.json.encode(manifest)
            header.size = len(data)
            archive.addfile(header, io.BytesIO(data))
            for assignment in (assignment for assignment in assignments if work[assignment.id]):
                folder = Path(scratch, assignment.id)
                yield from _grade(assignment, work[assignment.id], folder, jobs or default_jobs(), confined)
                archive.add(folder, assignment.id)
                shutil.rmtree(folder)
        draft.replace(target)


def _grade(
    assignment: Assignment, submissions: list[Submission], folder: Path, jobs: int, confined: bool
) -> Iterator[Result]:
    leave_out_copies(assignment, submissions)
    with (
        start_server(assignment, iter(submissions), confined) as server,
        closing(
            grade_all(assignment, server, [(s, folder / s.student) for s in submissions], jobs)
        ) as graded,
    ):
        yield from graded
