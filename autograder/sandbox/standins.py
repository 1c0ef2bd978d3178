"""Stand-ins for the standard library's shared memory and locks, whose usual means the sandbox closes.

They guard nothing. Code that goes round them meets the system call filter, or Landlock at /dev/shm.
"""

import _multiprocessing
import _posixshmem
import ctypes
import fcntl
import mmap
import multiprocessing
import multiprocessing.heap
import multiprocessing.synchronize
import os
import resource
import struct
import tempfile
from pathlib import Path
from typing import Any

from autograder.sandbox.syscalls import F_OFD_SETLK, F_OFD_SETLKW, MAX_SHARED_MAPPING
from autograder.sandbox.usage import own_data_bytes

_SemLock: Any = _multiprocessing.SemLock
_pages: list[mmap.mmap] = []
_RECORD_LOCK = struct.Struct("hhqqi4x")
# Far from the bytes that a program such as SQLite locks for itself.
_FLOCK_BYTE = 2**62


def install() -> None:
    for owner, name, stand_in in (
        (_multiprocessing, "SemLock", _AnonymousSemLock),
        (multiprocessing.heap.Arena, "_dir_candidates", []),
        (_posixshmem, "shm_open", _open_shared_memory),
        (_posixshmem, "shm_unlink", _unlink_shared_memory),
        (mmap, "mmap", _CountableMap),
        (fcntl, "flock", _flock),
    ):
        getattr(owner, name)  # Fails if a new Python has moved it.
        setattr(owner, name, stand_in)


def start_workers_by_forking() -> None:
    """Python 3.14 would use a fork server, which needs a named socket and cannot see a notebook's functions.

    `set_start_method` would not do, since the notebook may call it too, and it works only once.
    """
    contexts: Any = multiprocessing.context
    assert hasattr(contexts._default_context, "_default_context"), "a new Python has moved it"
    contexts._default_context._default_context = multiprocessing.get_context("fork")


class _AnonymousSemLock:
    """Makes semaphores in memory that only this process and its forks can see."""

    SEM_VALUE_MAX = _SemLock.SEM_VALUE_MAX

    def __new__(cls, kind: int, value: int, maximum: int, name: str, unlink: bool) -> Any:
        _pages.append(page := mmap.mmap(-1, mmap.PAGESIZE))
        address = ctypes.addressof(ctypes.c_char.from_buffer(page))
        ctypes.CDLL(None).sem_init(ctypes.c_void_p(address), 1, value)
        return _SemLock._rebuild(address, kind, maximum, None)


class _CountableMap(mmap.mmap):
    """Keeps a large piece of shared anonymous memory in a deleted file, whose size the watchdog can see."""

    def __new__(cls, fileno: int, length: int, flags: int = mmap.MAP_SHARED, *more: Any, **named: Any) -> Any:
        is_anonymous = fileno == -1 or flags & mmap.MAP_ANONYMOUS
        if not (is_anonymous and flags & mmap.MAP_SHARED and length > MAX_SHARED_MAPPING):
            return super().__new__(cls, fileno, length, flags, *more, **named)
        # Past the memory limit, that is the cause to report, and not the cap on a file's size.
        if length + own_data_bytes() > resource.getrlimit(resource.RLIMIT_DATA)[0] > 0:
            raise MemoryError
        with tempfile.TemporaryFile() as file:
            file.truncate(length)
            return super().__new__(cls, file.fileno(), length, flags & ~mmap.MAP_ANONYMOUS, *more, **named)


def _shared_memory_file(name: str) -> Path:
    return Path(tempfile.gettempdir(), f".shm-{name.lstrip('/')}")


def _open_shared_memory(path: str, flags: int, mode: int = 0o777) -> int:
    return os.open(_shared_memory_file(path), flags, mode)


def _unlink_shared_memory(path: str) -> None:
    _shared_memory_file(path).unlink()


def _flock(file: Any, operation: int) -> None:
    """A record lock of the open file, which unlike `flock` gives a mere reader no way to keep others out."""
    access = fcntl.fcntl(file, fcntl.F_GETFL) & os.O_ACCMODE
    if operation & fcntl.LOCK_UN:
        kind = fcntl.F_UNLCK
    elif access == os.O_RDONLY or (access == os.O_RDWR and operation & fcntl.LOCK_SH):
        kind = fcntl.F_RDLCK
    else:
        kind = fcntl.F_WRLCK
    command = F_OFD_SETLK if operation & fcntl.LOCK_NB else F_OFD_SETLKW
    fcntl.fcntl(file, command, _RECORD_LOCK.pack(kind, os.SEEK_SET, _FLOCK_BYTE, 1, 0))
