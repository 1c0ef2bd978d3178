"""Grading one shard into its file. It is apart from `shards`, so that merging needs no sandbox."""

import io
import tarfile
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

import msgspec

from autograder.common.errors import UserError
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
    """Writes only the shard's own file, so shards that share a folder need no lock.

    A fault in one assignment is raised last, once the file holds the others.
    """
    target, manifest, names = shard.path(course), Manifest(shard, {}), course.select(names)
    target.parent.mkdir(exist_ok=True)
    # If this run fails, the last one must not pass for it.
    target.unlink(missing_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".") as scratch:
        for name in names:
            editions = {}
            try:
                if students := list(filter(shard.holds, course.students(name))):
                    assignment = Assignment(course, name)
                    work = shard.submissions(assignment, students)
                    editions = {submission.student: edition(assignment, submission) for submission in work}
                    yield from _grade(assignment, work, Path(scratch, name), jobs or default_jobs(), confined)
                manifest.work[name] = editions
            except UserError as error:
                manifest.refusals[name] = str(error)
        with tarfile.open(draft := Path(scratch, ".draft"), "w:gz", compresslevel=3) as archive:
            header, data = tarfile.TarInfo(MANIFEST), msgspec.json.encode(manifest)
            header.size = len(data)
            archive.addfile(header, io.BytesIO(data))
            for name in (name for name, editions in manifest.work.items() if editions):
                archive.add(Path(scratch, name), name)
        draft.replace(target)
    if manifest.refusals:
        raise UserError("\n".join(dict.fromkeys(manifest.refusals.values())))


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
