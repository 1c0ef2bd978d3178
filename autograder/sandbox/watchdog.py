"""Measures a student's process group from outside: time, memory, processes and disk."""

import contextlib
import os
import time
from collections.abc import Callable
from pathlib import Path

import psutil

from autograder.sandbox.channel import TICK_MS
from autograder.sandbox.limits import MB, Limits
from autograder.sandbox.usage import (
    Holdings,
    can_inspect,
    entries_below,
    exact_private_bytes,
    file_bytes,
    holdings_of,
)

MAX_FILES = 20_000
MAX_THREADS = 2_000
# Each is within the cap on a file's size. Honest work has one when it deletes a library that it has loaded.
MAX_UNMEASURED_FILES = 8
# Listing the mappings of SciPy and its like takes milliseconds. Most processes end younger than this, too
# young to have filled much.
_YOUNG_SECONDS = 0.25

_UNCOUNTABLE = "kept files or memory where the grader cannot count them"


class Lost(Exception):
    """The student's process is gone or must go. The message completes "It ..."."""


class OverLimit(Lost):
    """Too many processes or files, or too much memory. The cause may lie before the cell that was running."""


class Watchdog:
    def __init__(self, group: int, scratch: Path, limits: Limits, progress_fd: int) -> None:
        """Made before any of the student's code runs. What `scratch` holds by then is not charged."""
        self._group, self._scratch, self._limits, self._progress_fd = group, scratch, limits, progress_fd
        given = [file_bytes(status) for _, status in entries_below(scratch)]
        self._max_files, self._max_bytes = len(given) + MAX_FILES, sum(given) + limits.disk_mb * MB
        self._could_inspect = can_inspect(group)
        self._born = self._looked = time.monotonic()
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
            raise OverLimit("started too many processes")
        used, running, alive = 0.0, False, False
        for pid in members:
            with contextlib.suppress(psutil.Error, OSError):
                process = psutil.Process(pid)
                alive |= pid == self._group and process.status() != psutil.STATUS_ZOMBIE
                cpu = sum(process.cpu_times()[:2])
                used, self._cpu[pid] = used + max(cpu - self._cpu.get(pid, 0), 0), cpu
                running |= _is_running(process)
        if not alive:
            raise Lost("crashed or ended its own process")
        age = max(time.monotonic() - self._born, sum(self._cpu.values()))
        self._check_holdings(members, with_mappings=now or len(members) > 1 or age > _YOUNG_SECONDS)
        self._looked = time.monotonic()
        # A grader that was itself held up has not seen the student sleep for all that time.
        return used if running or has_replied() else max(used, min(elapsed, 2 * TICK_MS / 1000))

    def _check_holdings(self, members: list[int], with_mappings: bool) -> None:
        holdings = holdings_of(members, self._scratch, with_mappings)
        if holdings.threads > MAX_THREADS:
            raise OverLimit("started too many threads")
        room = self._limits.memory_mb * MB - holdings.shared_bytes
        if holdings.private_bytes > room and exact_private_bytes(members) > room:
            raise OverLimit(str(out_of_memory(self._limits)))
        # We keep the progress file open, so it takes room even after the student's process has closed it.
        progress = os.fstat(self._progress_fd)
        deleted = holdings.deleted_files | {progress.st_ino: progress.st_size}
        if self._fills_disk(sum(deleted.values())):
            raise OverLimit(f"wrote more than {self._limits.disk_mb} MB or {MAX_FILES:,} files")
        # A process that ends while we read its entries can look like this once.
        if self._is_uncountable(holdings) and self._is_uncountable(holdings_of(members, self._scratch)):
            raise OverLimit(_UNCOUNTABLE)

    def _is_uncountable(self, holdings: Holdings) -> bool:
        return holdings.unmeasured_files > MAX_UNMEASURED_FILES or (
            holdings.concealed and self._could_inspect
        )

    def _fills_disk(self, deleted_bytes: int) -> bool:
        total = deleted_bytes
        try:
            for count, (_, status) in enumerate(entries_below(self._scratch), start=1):
                if count > self._max_files:
                    return True
                total += file_bytes(status)
        except OSError:
            raise OverLimit(_UNCOUNTABLE) from None
        return total > self._max_bytes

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
