"""Whether student code can be confined here, found out by confining a child and letting it try.

A kernel's version proves nothing: distributions backport parts of Landlock, containers filter system
calls, and on some file systems a rule is accepted and grants nothing.
"""

import contextlib
import importlib
import os
import signal
import socket
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import astuple
from functools import cache, partial
from pathlib import Path

from autograder.sandbox.channel import Channel
from autograder.sandbox.codec import decode, encode
from autograder.sandbox.confine import LandlockConfinement, Obstacle, missing_support
from autograder.sandbox.deputy import Deputy
from autograder.sandbox.held import open_memory
from autograder.sandbox.paths import readable_paths
from autograder.sandbox.syscalls import NO_ACCESS

# Small modules of the standard library, of an installed package and of this one.
_IMPORTED = ("colorsys", "numpy.version", "autograder.sandbox.limits")
_ANOTHER_HOST = "use another machine, or a container that leaves Landlock and seccomp alone"


@cache
def find_obstacle(secrets: tuple[Path, ...], data: tuple[Path, ...]) -> Obstacle | None:
    """`secrets` must be closed to student code, and `data` open to it."""
    if missing := missing_support():
        return missing
    with tempfile.TemporaryDirectory(prefix="autograder-") as folder:
        rehearsal = _Rehearsal(Path(folder), secrets, data)
        with contextlib.closing(LandlockConfinement(rehearsal.allowed)) as confinement:
            return _in_a_child(rehearsal, confinement)


def _in_a_child(rehearsal: "_Rehearsal", confinement: LandlockConfinement) -> Obstacle | None:
    # The report has its own socket, since a child that fails may or may not have handed over a listener.
    (handover, childs_handover), (report, childs_report) = socket.socketpair(), socket.socketpair()
    with handover, report:
        with childs_handover, childs_report:
            if (child := os.fork()) == 0:
                try:
                    found = rehearsal.perform(confinement, Channel(childs_handover))
                    Channel(childs_report).send(encode(found and astuple(found)))
                finally:
                    os._exit(0)
        try:
            _, listeners, _, _ = socket.recv_fds(handover, 1, 1)
            deputies = [Deputy(listener, rehearsal.scratch, child, open_memory) for listener in listeners]
            return _await_report(Channel(report, on_tick=lambda: None), deputies)
        finally:
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)


def _await_report(channel: Channel, deputies: Sequence[Deputy]) -> Obstacle | None:
    """Meanwhile the child is served as a checker would serve it."""
    for deputy in deputies:
        channel.serve_while_waiting(deputy.listener, deputy.answer)
    try:
        found = decode(channel.receive())
    except EOFError:
        return Obstacle("a process crashed when it was confined", _ANOTHER_HOST)
    finally:
        for deputy in deputies:
            os.close(deputy.listener)
    return Obstacle(*found) if found else None


class _Rehearsal:
    """The child's part. It changes only files of its own, even where nothing stops it."""

    def __init__(self, folder: Path, secrets: Sequence[Path], data: Sequence[Path]) -> None:
        self.scratch = folder / "scratch"
        self.scratch.mkdir()
        # To try whether a file of the course can be truncated would be to lose it. These stand in.
        self._closed_decoy, self._readable_decoy = folder / "closed", folder / "readable"
        for decoy in (self._closed_decoy, self._readable_decoy):
            decoy.write_bytes(b"decoy")
        self._secrets = secrets
        self.allowed = [*readable_paths([*secrets, folder], data), self._readable_decoy]

    def perform(self, confinement: LandlockConfinement, channel: Channel) -> Obstacle | None:
        os.setpgid(0, 0)
        os.chdir(self.scratch)
        # What we cannot read ourselves is no fault of the sandbox.
        needed = [path for path in self.allowed if _works(partial(_open, path, os.O_RDONLY))]
        forbidden = self._forbidden()
        try:
            confinement.enter(self.scratch, channel)
        except OSError as error:
            return Obstacle(f"the kernel refused to confine a process ({error.strerror})", _ANOTHER_HOST)
        for what, attempt in forbidden.items():
            if _works(attempt):
                return Obstacle(f"a confined process could still {what}", _ANOTHER_HOST)
        return _unreadable(needed) or self._unusable_scratch()

    def _forbidden(self) -> dict[str, Callable[[], object]]:
        attempts: dict[str, Callable[[], object]] = {}
        for path in (*self._secrets, *filter(None, map(_a_file_in, self._secrets)), self._closed_decoy):
            if path.resolve() not in self.allowed:
                attempts[f"read {path}"] = partial(_open, path, os.O_RDONLY)
            attempts[f"write to {path}"] = partial(_open, path, os.O_WRONLY)
        for decoy in (self._closed_decoy, self._readable_decoy):
            attempts[f"write to {decoy}"] = partial(_open, decoy, os.O_WRONLY)
            attempts[f"truncate {decoy}"] = partial(os.truncate, decoy, 0)
            attempts[f"truncate {decoy} as a reader"] = partial(_open, decoy, os.O_RDONLY | os.O_TRUNC)
            attempts[f"truncate {decoy} with no access"] = partial(_open, decoy, NO_ACCESS | os.O_TRUNC)
        attempts["signal the grader"] = partial(os.kill, os.getppid(), 0)
        attempts["open a socket"] = socket.socket
        return attempts

    def _unusable_scratch(self) -> Obstacle | None:
        first, second = self.scratch / "file", self.scratch / "folder" / "file"
        try:
            second.parent.mkdir()
            first.write_bytes(b"mine")
        except OSError as error:
            return Obstacle(
                f"a confined process cannot write to its folder in {tempfile.gettempdir()} ({error.strerror})",
                "set TMPDIR to a folder on a local Linux file system",
            )
        if not _works(partial(first.replace, second)):
            return Obstacle(
                "a confined process cannot move its files between folders. This kernel's Landlock needs the "
                "grader's help for that, which a container's seccomp listener or Yama's ptrace_scope prevents",
                "use Linux 5.19 or newer, or work outside the container with kernel.yama.ptrace_scope at most 1",
            )
        return None


def _unreadable(needed: Sequence[Path]) -> Obstacle | None:
    try:
        for path in needed:
            _open(path, os.O_RDONLY)
        for name in _IMPORTED:
            sys.modules.pop(name, None)
            importlib.import_module(name)
    except OSError as error:
        return Obstacle(
            f"a confined process cannot read {error.filename}, which student code needs",
            "keep Python, its packages and the course on a local Linux file system, as files and not links, "
            "readable without root's powers. Under WSL, use your Linux home and not /mnt/c",
        )
    except ImportError as error:
        return Obstacle(
            f"a confined process cannot import {error.name}",
            "install the autograder with pip in a virtual environment on a local Linux file system",
        )
    return None


def _a_file_in(folder: Path) -> Path | None:
    with contextlib.suppress(OSError), os.scandir(folder) as entries:
        return next((Path(entry) for entry in entries if entry.is_file(follow_symlinks=False)), None)
    return None


def _open(path: Path, flags: int) -> None:
    os.close(os.open(path, flags | os.O_NONBLOCK))


def _works(attempt: Callable[[], object]) -> bool:
    try:
        attempt()
    except OSError:
        return False
    return True
