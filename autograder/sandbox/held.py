"""A system call that seccomp holds until the checker has answered it."""

import contextlib
import ctypes
import errno
import fcntl
import os
import struct
from collections.abc import Callable

# `seccomp_notif` and `seccomp_notif_resp`, and their requests, from <linux/seccomp.h>.
_CALL, _RECEIVE = struct.Struct("QIIiIQ6Q"), 0xC0502100
_ANSWER, _SEND = struct.Struct("QqiI"), 0xC0182101
_IDENTITY, _IS_STILL_HELD = struct.Struct("Q"), 0x40082102
_CONTINUE = 1
_PATH_MAX = 4096

AT_FDCWD = -100

# Takes a process id, and returns a descriptor of that process's memory.
OpenMemory = Callable[[int], int]


def open_memory(pid: int) -> int:
    """Where Yama restricts tracing, as on Ubuntu, only an ancestor of the process can do this."""
    return os.open(f"/proc/{pid}/mem", os.O_RDONLY)


class HeldCall:
    """The one that waits at `listener`. Raises `FileNotFoundError` if its caller has just been killed."""

    def __init__(self, listener: int, opener: OpenMemory) -> None:
        from pyseccomp import Arch, resolve_syscall

        self._listener, self._open_memory = listener, opener
        received = fcntl.ioctl(listener, _RECEIVE, bytes(_CALL.size))
        self._identity, self.thread, _, number, _, _, *self.arguments = _CALL.unpack(received)
        self.name: str = resolve_syscall(Arch.NATIVE, number).decode()

    def integer(self, position: int) -> int:
        """An argument of type `int`, of which the kernel reads only the lower half."""
        return ctypes.c_int(self.arguments[position]).value

    def path(self, position: int, folder: int = AT_FDCWD) -> str:
        """An argument that names a file, as a path that leads us to the same file."""
        path = self._read_text(self.arguments[position])
        if path.startswith("/proc/self/"):
            return path.replace("self", str(self.thread), 1)
        if path.startswith("/"):
            return path
        start = "cwd" if folder == AT_FDCWD else f"fd/{folder}"
        return f"/proc/{self.thread}/{start}/{path}"

    def succeed(self) -> None:
        self._answer(0, 0)

    def fail(self, error: int) -> None:
        self._answer(-error, 0)

    def let_through(self) -> None:
        """The kernel then reads its paths again, and the caller may have changed them since we did."""
        self._answer(0, _CONTINUE)

    def _answer(self, error: int, flags: int) -> None:
        # The caller may be killed at any moment, and then wants no answer.
        with contextlib.suppress(FileNotFoundError):
            fcntl.ioctl(self._listener, _SEND, _ANSWER.pack(self._identity, 0, error, flags))

    def _read_text(self, address: int) -> str:
        if address >= 2**63:
            raise OSError(errno.EFAULT, "not an address")
        memory = self._open_memory(self.thread)
        try:
            # Had the caller ended, its id could by now be another process's.
            fcntl.ioctl(self._listener, _IS_STILL_HELD, _IDENTITY.pack(self._identity))
            text, end, _ = os.pread(memory, _PATH_MAX, address).partition(b"\0")
        finally:
            os.close(memory)
        if not text or not end:
            raise OSError(errno.ENOENT, "not a path")
        return os.fsdecode(text)
