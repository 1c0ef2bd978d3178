"""What the checker does on a confined process's behalf, where Landlock would allow too much or too little.

No symbolic link can be made in the scratch folder, so a resolved name that lies inside it cannot be
made to lead out.
"""

import contextlib
import ctypes
import errno
import os
import resource
from dataclasses import dataclass
from pathlib import Path

from autograder.sandbox.held import HeldCall, OpenMemory
from autograder.sandbox.modes import change_mode
from autograder.sandbox.syscalls import MODE_CALLS, MOVE_CALLS, SIGNAL_CALLS

_RENAME_NOREPLACE, _RENAME_EXCHANGE = 1, 2


@dataclass(frozen=True)
class Deputy:
    """For the process group `group`, whose held calls arrive at `listener`."""

    listener: int
    scratch: Path
    group: int
    open_memory: OpenMemory

    def answer(self) -> None:
        """Deal with the one call that waits."""
        try:
            call = HeldCall(self.listener, self.open_memory)
        except FileNotFoundError:
            return
        try:
            if call.name in MODE_CALLS.split():
                change_mode(call, self.scratch)
            elif call.name in MOVE_CALLS.split():
                self._move(call)
            elif call.name in SIGNAL_CALLS.split():
                self._signal(call)
            elif call.name == "truncate":
                self._truncate(call)
            else:
                # Setting a file's time does nothing, but fails if there is no such file.
                Path(call.path(1, call.integer(0))).stat()
                call.succeed()
        except OSError as failure:
            call.fail(failure.errno or errno.EIO)

    def _move(self, call: HeldCall) -> None:
        """Landlock's ABI 1 refuses every rename and link across folders. It judges all others rightly."""
        try:
            source, target = (self._entry_inside(path) for path in _moved_paths(call))
        except OSError:
            # The kernel can say best what is wrong with the call.
            call.let_through()
            return
        flags = call.integer(4) if call.name == "renameat2" else 0
        # The one other flag would have us make a device.
        is_plain = flags in (0, _RENAME_NOREPLACE, _RENAME_EXCHANGE)
        if not is_plain or Path(source).parent == Path(target).parent:
            call.let_through()
            return
        if call.name in ("link", "linkat"):
            os.link(source, target)
        else:
            _rename(source, target, flags)
        call.succeed()

    def _entry_inside(self, path: str) -> str:
        """The path with its folder resolved. Raises `OSError` unless that lies in the scratch folder."""
        folder, _, name = path.rstrip("/").rpartition("/")
        resolved = Path(os.path.realpath(folder or "/", strict=True))
        if name in ("", ".", "..") or not resolved.is_relative_to(self.scratch.resolve()):
            raise OSError(errno.EACCES, "outside the scratch folder")
        # A final slash demands a folder.
        return f"{resolved}/{name}/" if path.endswith("/") else f"{resolved}/{name}"

    def _truncate(self, call: HeldCall) -> None:
        """Landlock does not guard this before ABI 3, so the call itself must never go on."""
        file = Path(os.path.realpath(call.path(0), strict=True))
        length = ctypes.c_long(call.arguments[1]).value
        if not file.is_relative_to(self.scratch.resolve()):
            raise OSError(errno.EACCES, "outside the scratch folder")
        largest, _ = resource.prlimit(call.thread, resource.RLIMIT_FSIZE)
        if largest != resource.RLIM_INFINITY and length > largest:
            raise OSError(errno.EFBIG, "past the cap on a file's size")
        os.truncate(file, length)
        call.succeed()

    def _signal(self, call: HeldCall) -> None:
        """Landlock does not keep signals inside the sandbox before ABI 6."""
        target = call.integer(0)
        # These cannot come to mean anyone else while the caller lives, as another process's id could.
        itself = call.thread if call.name == "tkill" else _process_of(call.thread)
        if target == itself or (call.name == "kill" and target in (0, -self.group)):
            call.let_through()
            return
        if call.name != "kill" or target < 0 or os.getpgid(target) != self.group:
            raise OSError(errno.EPERM, "outside the sandbox")
        # Answered first, since the news of a child's end would interrupt its parent's call.
        call.succeed()
        with contextlib.suppress(OSError):
            os.kill(target, call.integer(1))


def _moved_paths(call: HeldCall) -> tuple[str, str]:
    if call.name in ("rename", "link"):
        return call.path(0), call.path(1)
    return call.path(1, call.integer(0)), call.path(3, call.integer(2))


def _rename(source: str, target: str, flags: int) -> None:
    """`os.rename` takes no flags."""
    from pyseccomp import Arch, resolve_syscall

    libc = ctypes.CDLL(None, use_errno=True)
    number = resolve_syscall(Arch.NATIVE, "renameat2")
    if libc.syscall(number, 0, os.fsencode(source), 0, os.fsencode(target), flags):
        raise OSError(ctypes.get_errno(), "rename failed")


def _process_of(thread: int) -> int:
    status = Path(f"/proc/{thread}/status").read_bytes()
    return int(status.rpartition(b"\nTgid:")[2].split()[0])
