"""A student's folder in nbgrader's exchange. They can change it at any moment, and we read it with our rights."""

import contextlib
import os
import shutil
import stat
from collections.abc import Callable, Iterator
from pathlib import Path

from autograder.course.inert import is_repository

# Work is unreadable well before this depth.
_MAX_DEPTH = 50
# A pipe would block without O_NONBLOCK.
_FILE = os.O_RDONLY | getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0)
_FOLDER = _FILE | getattr(os, "O_DIRECTORY", 0)

# As `shutil.copytree` takes it: from a folder and the names in it, to those to skip.
Ignore = Callable[[str, list[str]], list[str]]


def is_own(status: os.stat_result, owner: int) -> bool:
    """Whether this is a folder or a plain file that `owner` put there, and no link to something of ours."""
    if stat.S_ISDIR(status.st_mode):
        return True
    if not stat.S_ISREG(status.st_mode) or status.st_uid != owner:
        return False
    # Where students share our account, only its count of names tells a hard link.
    return owner != os.geteuid() or status.st_nlink == 1


def passes_a_link(folder: Path, name: str) -> bool:
    """Whether the way to `name` leaves what is the student's own."""
    path = folder
    try:
        owner = folder.lstat().st_uid
        for part in ("", *name.split("/")):
            path /= part
            if not is_own(path.lstat(), owner):
                return True
    except OSError:
        return False
    return False


def copy_own_files(source: Path, target: Path, ignore: Ignore) -> list[str]:
    """Returns the names of what was left out, apart from what is ignored."""
    with _opened(source, _FOLDER) as folder:
        left_out = list(_copy_folder(folder, source, target, os.fstat(folder).st_uid, ignore, depth=0))
    return [path.relative_to(source).as_posix() for path in left_out]


def _copy_folder(
    folder: int, source: Path, target: Path, owner: int, ignore: Ignore, depth: int
) -> Iterator[Path]:
    """Everything is opened from its folder's descriptor, so nothing can be swapped for a link meanwhile."""
    target.mkdir(parents=True)
    names = [name for name in os.listdir(folder) if not is_repository(name)]
    for name in sorted(set(names) - set(ignore(str(source), names))):
        with contextlib.ExitStack() as stack:
            entry = _open_own(stack, folder, name, owner) if depth < _MAX_DEPTH else None
            if entry is None:
                yield source / name
            elif stat.S_ISDIR(os.fstat(entry).st_mode):
                yield from _copy_folder(entry, source / name, target / name, owner, ignore, depth + 1)
            else:
                _copy_file(entry, target / name)


def _open_own(stack: contextlib.ExitStack, folder: int, name: str, owner: int) -> int | None:
    try:
        # Opening a device can have effects, so look first. The second look is at what was really opened.
        if not is_own(os.lstat(name, dir_fd=folder), owner):
            return None
        entry = stack.enter_context(_opened(name, _FILE, folder))
    except OSError:
        return None
    return entry if is_own(os.fstat(entry), owner) else None


def _copy_file(entry: int, target: Path) -> None:
    with os.fdopen(entry, "rb", closefd=False) as original, target.open("xb") as copy:
        shutil.copyfileobj(original, copy)
    if os.fstat(entry).st_mode & stat.S_IXUSR:
        target.chmod(target.stat().st_mode | stat.S_IXUSR)


@contextlib.contextmanager
def _opened(path: Path | str, flags: int, folder: int | None = None) -> Iterator[int]:
    descriptor = os.open(path, flags, dir_fd=folder)
    try:
        yield descriptor
    finally:
        os.close(descriptor)
