"""Going back to an earlier place in the notebook, in the student's process, if nothing that matters has changed.

Whatever cannot be told counts as changed. The checker then starts a new process, which costs only time.
"""

import os
import random
import stat
import sys
import time
import warnings
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from autograder.sandbox.digests import Digest, digest_of
from autograder.sandbox.usage import entries_below

# Through these, code can reach a name that it does not spell out.
_OPAQUE = frozenset(
    {"globals", "locals", "vars", "dir", "eval", "exec", "get_ipython", "f_globals", "__main__"}
)
# A file can be written twice in one tick of the file system's clock, but only a small one.
_SMALL_FILE = 1_000_000
_AFFORDABLE_SECONDS = 0.5
# Importing writes these, and no result depends on them.
_CACHES = ("/__pycache__", "/.matplotlib")


class _Held(NamedTuple):
    value: Any
    digest: Digest


@dataclass
class _Bookmark:
    defined: frozenset[str]
    # Of those names, the ones that were asked for and whose state can be told.
    held: dict[str, _Held]
    randomness: tuple[Any, Any]
    surroundings: tuple[Any, ...]


class Bookmarks:
    """`is_crowded` says that the process holds so much memory that a check could run short of it."""

    def __init__(self, names: dict[str, Any], scratch: Path, is_crowded: Callable[[], bool]) -> None:
        self._names, self._scratch, self._is_crowded = names, scratch, is_crowded
        self._shells_own = set(names)
        self._given_files = {path: _stamp(status) for path, status in entries_below(scratch)}
        self._bookmarks: dict[int, _Bookmark] = {}
        self._seconds_spent = 0.0

    def respond(self, action: str, number: int, *details: Any) -> bool:
        began = time.process_time()
        if self._seconds_spent > max(_AFFORDABLE_SECONDS, began / 2):
            return False  # A second run is the cheaper way.
        try:
            return bool(getattr(self, action)(number, *details))
        except Exception:
            return False
        finally:
            self._seconds_spent += time.process_time() - began

    def add(self, number: int, wanted: list[str] | None) -> bool:
        """Note the `wanted` names, or all, and those that their functions look up."""
        held: dict[str, _Held] = {}
        waiting = self._names.keys() - self._shells_own if wanted is None else set(wanted)
        visited = set[str]()
        while waiting:
            visited.add(name := waiting.pop())
            if name in self._names and (digest := self._digest(self._names[name])):
                held[name] = _Held(self._names[name], digest)
                waiting |= (digest.looks_up & self._names.keys()) - visited
        self._bookmarks[number] = _Bookmark(frozenset(self._names), held, _randomness(), self._surroundings())
        return True

    def return_to(self, number: int, reads: list[str]) -> bool:
        """Make the names that a check `reads` what they were. After False, the process is of no more use."""
        bookmark = self._bookmarks[number]
        for name in _reached(bookmark, reads):
            if name in bookmark.held:
                self._names[name] = bookmark.held[name].value
            else:
                self._names.pop(name, None)
        random.setstate(bookmark.randomness[0])
        np.random.set_state(bookmark.randomness[1])
        return not self._is_crowded() and self._agrees(bookmark, reads)

    def is_at(self, number: int, names: list[str]) -> bool:
        """Whether these names, the random numbers and the surroundings are as they were there."""
        bookmark = self._bookmarks[number]
        is_as_random = _comparable(_randomness()) == _comparable(bookmark.randomness)
        return is_as_random and self._agrees(bookmark, names)

    def _agrees(self, bookmark: _Bookmark, names: Iterable[str]) -> bool:
        for name in _reached(bookmark, names):
            if name in bookmark.held:
                if self._digest(self._names[name]) != bookmark.held[name].digest:
                    return False
            elif name in _OPAQUE or name in bookmark.defined or name in self._names:
                return False
        return self._surroundings() == bookmark.surroundings

    def _digest(self, value: Any) -> Digest | None:
        return digest_of(value, self._names, str(self._scratch))

    def _surroundings(self) -> tuple[Any, ...]:
        fatal_warnings = [rule for rule in warnings.filters if rule[0] == "error"]
        return dict(self._files()), os.getcwd(), np.geterr(), fatal_warnings, sys.getrecursionlimit()  # noqa: PTH109

    def _files(self) -> Iterator[tuple[str, Any]]:
        for path, status in entries_below(self._scratch):
            if any(cache in path for cache in _CACHES):
                continue
            if stat.S_ISDIR(status.st_mode):
                yield path, None
            elif self._given_files.get(path) == _stamp(status) or status.st_size > _SMALL_FILE:
                yield path, _stamp(status)
            else:
                yield path, zlib.crc32(Path(path).read_bytes())


def _reached(bookmark: _Bookmark, names: Iterable[str]) -> set[str]:
    reached, waiting = set[str](), set(names)
    while waiting:
        reached.add(name := waiting.pop())
        if name in bookmark.held:
            waiting |= bookmark.held[name].digest.looks_up - reached
    return reached


def _stamp(status: os.stat_result) -> tuple[int, int]:
    return status.st_size, status.st_mtime_ns


def _randomness() -> tuple[Any, Any]:
    return random.getstate(), np.random.get_state()


def _comparable(randomness: tuple[Any, Any]) -> tuple[Any, ...]:
    pythons, (_, keys, *position) = randomness
    return pythons, keys.tobytes(), position
