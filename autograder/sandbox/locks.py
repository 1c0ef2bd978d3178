"""Lets `multiprocessing` work without /dev/shm, which every other process of the user shares."""

import _multiprocessing
import ctypes
import mmap
import multiprocessing
import multiprocessing.heap
import multiprocessing.synchronize
from typing import Any

_SemLock: Any = _multiprocessing.SemLock
_pages: list[mmap.mmap] = []


class _AnonymousSemLock:
    """Makes semaphores in memory that only this process and its forks can see."""

    SEM_VALUE_MAX = _SemLock.SEM_VALUE_MAX

    def __new__(cls, kind: int, value: int, maximum: int, name: str, unlink: bool) -> Any:
        _pages.append(page := mmap.mmap(-1, mmap.PAGESIZE))
        address = ctypes.addressof(ctypes.c_char.from_buffer(page))
        ctypes.CDLL(None).sem_init(ctypes.c_void_p(address), 1, value)
        return _SemLock._rebuild(address, kind, maximum, None)


def use_private_memory() -> None:
    _multiprocessing.SemLock = _AnonymousSemLock
    multiprocessing.heap.Arena._dir_candidates = []  # type: ignore[attr-defined]
