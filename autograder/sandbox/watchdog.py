"""Measures a student's process group from outside: time, memory, processes and disk."""

import contextlib
import os
import stat
import time
from collections.abc import Callable
from pathlib import Path

import psutil

from autograder.sandbox.channel import TICK_MS
from autograder.sandbox.limits import MB, Limits

MAX_FILES = 20_000


class Lost(Exception):
    """The student's process is gone or must go. The message completes "It ..."."""


class Hoarding(Lost):
    """Too many processes or files, or too much memory. The cause may lie before the cell that was running."""


class Watchdog:
    def __init__(self, group: int, scratch: Path, limits: Limits, given_bytes: int) -> None:
        self._group, self._scratch, self._limits, self._given = group, scratch, limits, given_bytes
        self._looked = time.monotonic()
        self._cpu: dict[int, float] = {}

    def look(self, has_replied: Callable[[], bool], now: bool = False) -> float:
        """The seconds to charge since the last look. Raises `Lost` past a limit.

        While anything is ready to run we charge CPU time, so a busy machine costs a student nothing.
        While everything sleeps we charge the clock.
        """
        elapsed = time.monotonic() - self._looked
        if elapsed < TICK_MS / 1000 and not now:
            return 0
        members = self._members()
        if len(members) > self._limits.processes + (os.cpu_count() or 1):
            raise Hoarding("started too many processes")
        used, memory, unlinked, running, alive = 0.0, 0, 0, False, False
        for pid in members:
            with contextlib.suppress(psutil.Error, OSError):
                process = psutil.Process(pid)
                alive |= pid == self._group and process.status() != psutil.STATUS_ZOMBIE
                cpu = sum(process.cpu_times()[:2])
                used, self._cpu[pid] = used + max(cpu - self._cpu.get(pid, 0), 0), cpu
                running |= _is_running(process)
                memory += process.memory_info().rss
                unlinked += _unlinked_bytes(pid)
        if not alive:
            raise Lost("crashed or ended its own process")
        # Forks count the preloaded libraries again and again, so a high sum needs a closer look.
        if memory > self._limits.memory_mb * MB and _own_memory(members) > self._limits.memory_mb * MB:
            raise Hoarding(str(out_of_memory(self._limits)))
        if unlinked + _folder_bytes(self._scratch) - self._given > self._limits.disk_mb * MB:
            raise Hoarding(f"wrote more than {self._limits.disk_mb} MB or {MAX_FILES:,} files")
        self._looked = time.monotonic()
        # A grader that was itself held up has not seen the student sleep for all that time.
        return used if running or has_replied() else max(used, min(elapsed, 2 * TICK_MS / 1000))

    def _members(self) -> list[int]:
        members = []
        for pid in psutil.pids():
            with contextlib.suppress(OSError):
                if os.getpgid(pid) == self._group:
                    members.append(pid)
        return members


def out_of_memory(limits: Limits) -> Lost:
    return Lost(f"used more than {limits.memory_mb} MB of memory")


def _is_running(process: psutil.Process) -> bool:
    if not psutil.LINUX:
        return process.status() == psutil.STATUS_RUNNING
    threads = Path(f"/proc/{process.pid}/task").iterdir()
    return any((task / "stat").read_bytes().rpartition(b") ")[2][:1] in b"RD" for task in threads)


def _own_memory(pids: list[int]) -> int:
    total = 0
    for pid in pids:
        with contextlib.suppress(psutil.Error):
            usage = psutil.Process(pid).memory_full_info()
            total += getattr(usage, "pss", usage.uss)
    return total


def _unlinked_bytes(pid: int) -> int:
    files = (descriptor.stat() for descriptor in Path(f"/proc/{pid}/fd").iterdir())
    return sum(file.st_size for file in files if stat.S_ISREG(file.st_mode) and not file.st_nlink)


def _folder_bytes(root: Path) -> float:
    total, count, folders = 0, 0, [str(root)]
    while folders:
        with contextlib.suppress(OSError), os.scandir(folders.pop()) as entries:
            for entry in entries:
                if (count := count + 1) > MAX_FILES:
                    return float("inf")
                if entry.is_dir(follow_symlinks=False):
                    folders.append(entry.path)
                else:
                    total += entry.stat(follow_symlinks=False).st_size
    return total
