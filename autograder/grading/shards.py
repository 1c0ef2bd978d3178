"""Grading a class in parts. Each part leaves one file, and `merge` turns the files into a single run."""

import gzip
import hashlib
import io
import shutil
import tarfile
import tempfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

import msgspec

from autograder.common.errors import UserError
from autograder.course.assignment import Assignment
from autograder.course.course import Course
from autograder.course.inert import writable_name
from autograder.grading.fingerprints import is_edition
from autograder.grading.result import Batch, Result, read_result
from autograder.submission.files import Submission, scan

SUFFIX = ".tar.gz"
MANIFEST = "shard.json"

_NAMED_IN_A_MESSAGE = 5


class Shard(msgspec.Struct, frozen=True):
    number: int
    total: int

    def __str__(self) -> str:
        return f"{self.number}/{self.total}"

    def holds(self, student: str) -> bool:
        """By the name alone, so that a late submission leaves the other shards valid."""
        digest = hashlib.sha256(ascii(student).encode()).digest()
        return int.from_bytes(digest) % self.total == self.number - 1

    def submissions(self, assignment: Assignment, students: Sequence[str]) -> list[Submission]:
        return [scan(assignment, student) for student in students if self.holds(student)]

    def path(self, course: Course) -> Path:
        return course.shards / f"{self.number}-of-{self.total}{SUFFIX}"


class Manifest(msgspec.Struct):
    """`work` has the edition of all that was graded, by assignment and student."""

    shard: Shard
    work: dict[str, dict[str, str]]
    # By assignment, why it could not be graded.
    refusals: dict[str, str] = {}


def merge(course: Course, paths: Sequence[Path]) -> Iterator[tuple[Assignment, Batch]]:
    """Fills `autograded/`, but only once every shard has proved whole and current. Needs the course's lock."""
    manifests = [(path, _read_manifest(path)) for path in paths]
    _require_one_of_each(manifests)
    refusals = {name: why for _, manifest in manifests for name, why in manifest.refusals.items()}
    names = list(dict.fromkeys(name for _, each in manifests for name in each.work if name not in refusals))
    students = {name: course.students(name) for name in (course.select(names) if names else [])}
    graded = {name for _, manifest in manifests for name, work in manifest.work.items() if work}
    assignments = [Assignment(course, name) for name in students if students[name] or name in graded]
    _refuse([problem for entry in manifests for problem in _staleness(*entry, assignments, students)])
    with tempfile.TemporaryDirectory(dir=course.root, prefix=".merge-") as scratch:
        for path, manifest in manifests:
            _unpack(path, manifest, Path(scratch))
        for assignment in (assignment for assignment in assignments if students[assignment.id]):
            results = [_move_in(assignment, student, Path(scratch)) for student in students[assignment.id]]
            yield assignment, Batch(results, set(students[assignment.id]))
    if refusals:
        raise UserError("\n".join(f"{name} was not graded. {why}" for name, why in refusals.items()))


@contextmanager
def _opened(path: Path) -> Iterator[tuple[gzip.GzipFile, tarfile.TarFile]]:
    try:
        with gzip.open(path) as stream, tarfile.open(fileobj=stream, mode="r|") as archive:
            yield stream, archive
    except (tarfile.TarError, gzip.BadGzipFile, zlib.error, EOFError, msgspec.DecodeError) as error:
        raise _refusal([f"{path} is damaged, or is not a shard: {error}."]) from None


def _read_manifest(path: Path) -> Manifest:
    with _opened(path) as (_, archive):
        first = archive.next()
        file = archive.extractfile(first) if first and first.name == MANIFEST and first.isfile() else None
        if file is None:
            raise tarfile.ReadError(f"it does not begin with {MANIFEST}")
        return msgspec.json.decode(file.read(), type=Manifest)


def _require_one_of_each(manifests: Sequence[tuple[Path, Manifest]]) -> None:
    files: dict[Shard, list[str]] = {}
    for path, manifest in manifests:
        files.setdefault(manifest.shard, []).append(str(path))
    total, *others = {shard.total for shard in files}
    if others:
        listed = ", ".join(f"{shard} ({paths[0]})" for shard, paths in files.items())
        raise _refusal([f"These come from different splits: {listed}. Remove the old ones."])
    problems = []
    for shard in (Shard(number, total) for number in range(1, total + 1)):
        if shard not in files:
            problems.append(f"Shard {shard} is missing. Run `autograder grade --shard {shard}`.")
        elif len(files[shard]) > 1:
            problems.append(f"Shard {shard} is repeated: {', '.join(files[shard])}.")
    _refuse(problems)


def _staleness(
    path: Path, manifest: Manifest, assignments: Sequence[Assignment], students: dict[str, list[str]]
) -> Iterator[str]:
    shard = manifest.shard
    for assignment in assignments:
        then = manifest.work.get(assignment.id, {})
        now = {s.student: s for s in shard.submissions(assignment, students[assignment.id])}
        same = {who for who in then.keys() & now.keys() if is_edition(then[who], assignment, now[who])}
        if changed := sorted({*then, *now} - same):
            more = len(changed) - _NAMED_IN_A_MESSAGE
            who = ", ".join(changed[:_NAMED_IN_A_MESSAGE])
            if more > 0:
                who += f" and {more} more"
            yield (
                f"Shard {shard} ({path}) is stale: for {who}, it did not grade {assignment.id} with the work, "
                f"course and autograder version that are here. Run `autograder grade --shard {shard}` again."
            )


def _unpack(path: Path, manifest: Manifest, scratch: Path) -> None:
    with _opened(path) as (stream, archive):
        for member in (member for member in archive if member.name != MANIFEST and not member.isdir()):
            parts = PurePosixPath(member.name).parts
            listed = len(parts) > 2 and parts[1] in manifest.work.get(parts[0], {}) and ".." not in parts
            file = archive.extractfile(member) if listed and member.isfile() else None
            if file is None:
                raise tarfile.ReadError(f"{member.name!r} does not belong in it")
            (target := scratch / writable_name(member.name)).parent.mkdir(parents=True, exist_ok=True)
            with target.open("wb") as copy:
                shutil.copyfileobj(file, copy)
            if member.mode & 0o100:
                target.chmod(0o755)
        # gzip compares its checksum only at the very end.
        stream.seek(0, io.SEEK_END)
        for name, work in manifest.work.items():
            for student, graded in work.items():
                result = read_result(scratch / name / student)
                if not result or (result.student, result.edition) != (student, graded):
                    raise tarfile.ReadError(f"it has no result for {student} in {name}")


def _move_in(assignment: Assignment, student: str, scratch: Path) -> Result:
    folder = assignment.course.path("autograded", assignment.id, student)
    if folder.exists():
        shutil.move(folder, tempfile.mkdtemp(dir=scratch, prefix="."))
    folder.parent.mkdir(parents=True, exist_ok=True)
    shutil.move(scratch / assignment.id / student, folder)
    result = read_result(folder)
    assert result, "unpacking found every result"
    return result


def _refuse(problems: Sequence[str]) -> None:
    if problems:
        raise _refusal(problems)


def _refusal(problems: Sequence[str]) -> UserError:
    return UserError("\n  ".join(["nothing was merged.", *problems]))
