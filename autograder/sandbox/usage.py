"""What a student's processes hold: memory, threads and disk, with or without a name."""

import contextlib
import mmap
import os
import re
import stat
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from autograder.sandbox.syscalls import MAX_SHARED_MAPPING

# About what the kernel will buffer for a socket, and more than for a pipe.
_BUFFER_BYTES = 256_000
_NUMBER = re.compile(rb"^(\w+):\s+(\d+)", re.MULTILINE)
_DELETED_MAPPING = re.compile(rb"(\w+)-(\w+) ...(.) (\w+) \S+ (\d+) +(.*) \(deleted\)")


@dataclass
class Holdings:
    """Of several processes. Files go by inode, so that what forks share counts once."""

    threads: int = 0
    # Counts pages that forks share again and again, so a high figure needs `exact_private_bytes`.
    private_bytes: int = 0
    # Whether a process keeps its entries in /proc from us.
    concealed: bool = False
    buffers: set[int] = field(default_factory=set)
    shared_mappings: set[int] = field(default_factory=set)
    open_deleted: dict[int, int] = field(default_factory=dict)
    # How far into each file its mappings reach.
    mapped_deleted: dict[int, int] = field(default_factory=dict)
    used_as_memory: set[int] = field(default_factory=set)

    @property
    def deleted_files(self) -> dict[int, int]:
        return self.mapped_deleted | self.open_deleted

    @property
    def unmeasured_files(self) -> int:
        """A deleted file that is mapped but no longer open may be larger than what we see of it."""
        return len(self.mapped_deleted.keys() - self.open_deleted.keys())

    @property
    def shared_bytes(self) -> int:
        sizes = self.deleted_files
        in_files = sum(sizes[inode] for inode in self.used_as_memory)
        return in_files + len(self.shared_mappings) * MAX_SHARED_MAPPING + len(self.buffers) * _BUFFER_BYTES


def holdings_of(pids: Sequence[int], scratch: Path, with_mappings: bool = True) -> Holdings:
    holdings = Holdings()
    for pid in pids:
        with contextlib.suppress(psutil.Error, OSError):
            if psutil.LINUX:
                _add_process(holdings, pid, scratch, with_mappings)
            else:
                holdings.private_bytes += psutil.Process(pid).memory_info().rss
    return holdings


def exact_private_bytes(pids: Sequence[int]) -> int:
    """A page that several processes share is divided among them. This is slow."""
    total = 0
    for pid in pids:
        with contextlib.suppress(psutil.Error, OSError):
            total += _proportional_bytes(pid) if psutil.LINUX else psutil.Process(pid).memory_full_info().uss
    return total


def own_data_bytes() -> int:
    """What counts towards this process's RLIMIT_DATA, which only Linux enforces."""
    if not psutil.LINUX:
        return 0
    return int(Path("/proc/self/statm").read_bytes().split()[5]) * mmap.PAGESIZE


def can_inspect(pid: int) -> bool:
    try:
        with _as_owner_of(pid):
            Path(f"/proc/{pid}/cwd").readlink()
    except OSError:
        return False
    return True


def file_bytes(status: os.stat_result) -> int:
    """A sparse file may be copied in full, and blocks can be reserved beyond a file's end."""
    return max(status.st_size, status.st_blocks * 512)


def entries_below(root: Path) -> Iterator[tuple[str, os.stat_result]]:
    """Every path and its status, while they may be changing. Raises OSError at what cannot be listed."""
    folders = [str(root)]
    while folders:
        folder = folders.pop()
        with contextlib.suppress(FileNotFoundError, NotADirectoryError):
            if not os.access(folder, os.R_OK | os.W_OK | os.X_OK):
                Path(folder).chmod(0o700)
            with os.scandir(folder) as entries:
                for entry in entries:
                    with contextlib.suppress(FileNotFoundError):
                        status = entry.stat(follow_symlinks=False)
                        if stat.S_ISDIR(status.st_mode):
                            folders.append(entry.path)
                        yield entry.path, status


def _add_process(holdings: Holdings, pid: int, scratch: Path, with_mappings: bool) -> None:
    thread, status = _living_thread(pid)
    holdings.threads += status.get("Threads", 1)
    holdings.private_bytes += _private_bytes(status)
    try:
        with _as_owner_of(pid):
            if with_mappings:
                _add_mappings(holdings, thread, scratch)
            _add_open_files(holdings, thread)
    except PermissionError:
        # A thread that has just ended is closed to us too.
        holdings.concealed |= "VmRSS" in _numbers(thread / "status")


def _living_thread(pid: int) -> tuple[Path, dict[str, int]]:
    """Once its first thread has ended, a process's own entries in /proc show nothing."""
    for thread in Path(f"/proc/{pid}/task").iterdir():
        with contextlib.suppress(OSError):
            if "VmRSS" in (status := _numbers(thread / "status")):
                return thread, status
    raise ProcessLookupError


def _private_bytes(status: dict[str, int]) -> int:
    """Pages of files do not count, since the kernel can drop them. Swap and page tables do."""
    resident = status.get("RssAnon", status["VmRSS"])
    return 1024 * (resident + status.get("VmSwap", 0) + status.get("VmPTE", 0))


def _proportional_bytes(pid: int) -> int:
    thread, status = _living_thread(pid)
    try:
        with _as_owner_of(pid):
            shares = _numbers(thread / "smaps_rollup")
    except (PermissionError, FileNotFoundError):
        return _private_bytes(status)
    return 1024 * (shares.get("Pss_Anon", shares["Pss"]) + shares["SwapPss"] + status["VmPTE"])


def _add_mappings(holdings: Holdings, thread: Path, scratch: Path) -> None:
    mappings = (thread / "maps").read_bytes()
    if b"(deleted)" not in mappings:
        return
    inside = os.fsencode(scratch.resolve())
    for line in mappings.split(b"\n"):
        if not line.endswith(b"(deleted)") or not (found := _DELETED_MAPPING.fullmatch(line)):
            continue
        start, end, sharing, offset, number, path = found.groups()
        inode = int(number)
        if path == b"/dev/zero":
            holdings.shared_mappings.add(inode)
        elif path.startswith(inside):
            reach = int(offset, 16) + int(end, 16) - int(start, 16)
            holdings.mapped_deleted[inode] = max(reach, holdings.mapped_deleted.get(inode, 0))
            if sharing == b"s":
                holdings.used_as_memory.add(inode)


def _add_open_files(holdings: Holdings, thread: Path) -> None:
    for descriptor in (thread / "fd").iterdir():
        with contextlib.suppress(FileNotFoundError):
            status = descriptor.stat()
            if stat.S_ISFIFO(status.st_mode) or stat.S_ISSOCK(status.st_mode):
                holdings.buffers.add(status.st_ino)
            elif not status.st_nlink:
                holdings.open_deleted[status.st_ino] = file_bytes(status)


def _numbers(path: Path) -> dict[str, int]:
    """The `Name: number` lines of a file in /proc."""
    return {name.decode(): int(number) for name, number in _NUMBER.findall(path.read_bytes())}


@contextlib.contextmanager
def _as_owner_of(pid: int) -> Iterator[None]:
    """In a container, root may look into another user's process only by acting as that user."""
    owner = Path(f"/proc/{pid}").stat()
    if os.geteuid() != 0 or owner.st_uid == 0:
        yield
        return
    group = os.getegid()
    os.setegid(owner.st_gid)
    os.seteuid(owner.st_uid)
    try:
        yield
    finally:
        os.seteuid(0)
        os.setegid(group)
