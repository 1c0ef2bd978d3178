"""Making one folder of all that a student uploaded. Whatever is left out is named."""

import itertools
import json
import statistics
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from zipfile import ZipFile

from autograder.common.errors import UserError
from autograder.common.filenames import same_everywhere
from autograder.common.notebooks import joined
from autograder.course.assignment import Assignment
from autograder.course.folders import RECEIPTS
from autograder.course.inert import disarm, writable_name
from autograder.lms.archive import Files, extract, open_archive
from autograder.lms.downloads import HandIn
from autograder.sandbox.limits import MB
from autograder.submission.causes import Cause, Unreadable
from autograder.submission.files import is_notebook, scan
from autograder.submission.locate import NotebookDoubt, locate

# A larger notebook is not opened to see whether it is blank.
_MOST_BYTES_READ = 50 * MB
_HAND_INS_SAMPLED = 10


@dataclass
class Gathered:
    folder: Path
    notes: list[str] = field(default_factory=list)


def gather(assignment: Assignment, archive: ZipFile, hand_in: HandIn, scratch: Path) -> Gathered:
    """The latest upload, with the files of earlier ones that it does not replace."""
    work, room = Gathered(scratch / "work"), assignment.course.limits.disk_mb * MB
    latest, *earlier = hand_in.uploads
    _unpack(archive, latest.files, work.folder, room, work.notes)
    for number, upload in enumerate(earlier):
        try:
            _unpack(archive, upload.files, folder := scratch / str(number), room, work.notes)
        except UserError as error:
            work.notes.append(f"an earlier upload was left out: {error}")
            continue
        _add_earlier(assignment, folder, work, same_attempt=upload.time == latest.time, room=room)
    disarm(work.folder)
    return work


def answered(assignment: Assignment, folder: Path) -> set[str]:
    """The masters for which the folder has a notebook with work in it."""
    return {name for path in _files(folder) if (name := _master_answered(assignment, path))}


def require_this_assignment(assignment: Assignment, archive: ZipFile, hand_ins: Sequence[HandIn]) -> None:
    """One student may hand in the wrong notebook. If most have, it is the wrong download."""
    sample = list(itertools.islice(_assignments_sent(assignment, archive, hand_ins), _HAND_INS_SAMPLED))
    others = [name for name in sample if name != assignment.id]
    if 2 * len(others) > len(sample):
        raise UserError(
            f"this download holds work on {statistics.mode(others)}, and not on {assignment.id}. "
            "Nothing was imported. Check --assignment, or give --force if it is the right download."
        )


def _assignments_sent(assignment: Assignment, archive: ZipFile, hand_ins: Sequence[HandIn]) -> Iterator[str]:
    """Which assignment each sender's work is on, where that can be told."""
    for hand_in in (each for each in hand_ins if each.uploads):
        with tempfile.TemporaryDirectory() as scratch:
            try:
                work = gather(assignment, archive, hand_in, Path(scratch))
                located = locate(assignment, scan(assignment, "", work.folder))
            except Unreadable as error:
                if error.cause.kind is Cause.OTHER_ASSIGNMENT:
                    yield error.cause.detail
            except UserError:
                continue  # Placing it will say why.
            else:
                doubts = (each.doubt and each.doubt.kind for each in located.values() if each.name)
                if any(doubt is not NotebookDoubt.UNRECOGNIZED for doubt in doubts):
                    yield assignment.id


def _unpack(archive: ZipFile, files: Files, folder: Path, room: int, notes: list[str]) -> None:
    folder.mkdir()
    aside = folder.with_suffix(".aside")
    aside.mkdir()
    extract(archive, files, folder, room)
    zipped = [writable_name(name) for name in files if name.lower().endswith(".zip")]
    if len(zipped) == 1 and not any(map(is_notebook, files)):
        inner = (folder / zipped[0]).rename(aside / Path(zipped[0]).name)
        with open_archive(inner) as (opened, contents):
            extract(opened, contents, folder, room)
    # A student's own timestamp.txt must not set their time.
    for name in (name for name in RECEIPTS if (folder / name).exists()):
        (folder / name).rename(aside / name)
        notes.append(f"their own {name} was left out.")


def _add_earlier(assignment: Assignment, folder: Path, work: Gathered, same_attempt: bool, room: int) -> None:
    later, later_answers = _files(work.folder), answered(assignment, work.folder)
    has_notebook = any(is_notebook(path.name) for path in later)
    room -= sum(path.stat().st_size for path in later)
    for path in _files(folder):
        name = path.relative_to(folder).as_posix()
        if not is_notebook(name):
            is_replaced = (work.folder / name).exists() and not same_attempt
        elif master := _master_answered(assignment, path):
            is_replaced = master in later_answers and not same_attempt
        else:
            is_replaced = has_notebook
        if is_replaced:
            work.notes.append(f"an earlier {name} was left out, as a later upload replaces it.")
        elif path.stat().st_size > room:
            work.notes.append(f"an earlier {name} was left out, as it does not fit (limits: disk_mb).")
        else:
            room -= path.stat().st_size
            free = _free_name(work.folder, PurePosixPath(name))
            (work.folder / free).parent.mkdir(parents=True, exist_ok=True)
            path.rename(work.folder / free)
            renamed = "" if str(free) == name else f", as {free}"
            work.notes.append(f"{name} was kept from an earlier upload{renamed}.")


def _free_name(folder: Path, name: PurePosixPath) -> PurePosixPath:
    if any((folder / parent).is_file() for parent in name.parents):
        name = PurePosixPath(name.name)
    others = (name.with_name(f"{name.stem[:60]}.earlier{n}{name.suffix[:20]}") for n in itertools.count(1))
    return next(each for each in itertools.chain([name], others) if not (folder / each).exists())


def _master_answered(assignment: Assignment, path: Path) -> str | None:
    """None for a notebook that is as it was released, and for any other file."""
    if not is_notebook(path.name) or path.stat().st_size > _MOST_BYTES_READ:
        return None
    try:
        cells = {joined(cell["source"]).strip() for cell in json.loads(path.read_bytes())["cells"]} - {""}
    except (ValueError, TypeError, KeyError, RecursionError):
        return None
    given = {master.name: {cell.released.strip() for cell in master.cells} for master in assignment.masters}
    master = max(given, key=lambda name: (len(cells & given[name]), name == path.stem))
    is_this_one = bool(cells & given[master]) or master == path.stem
    return master if is_this_one and cells - given[master] else None


def _files(folder: Path) -> list[Path]:
    found = (path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())
    return sorted(found, key=same_everywhere)
