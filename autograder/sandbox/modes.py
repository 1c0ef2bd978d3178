"""`chmod` for a confined process: seccomp holds the call, and the checker makes it inside the scratch folder.

The held call itself never goes on, so nothing is gained by changing its arguments once they are read.
Where the checker cannot learn which file is meant, it makes all the folder's files executable instead.
"""

import contextlib
import ctypes
import errno
import fcntl
import os
import stat
import struct
from pathlib import Path

from autograder.sandbox.usage import entries_below

# `seccomp_notif` and `seccomp_notif_resp`, and their requests, from <linux/seccomp.h>.
_CALL, _RECEIVE = struct.Struct("QIIiIQ6Q"), 0xC0502100
_ANSWER, _SEND = struct.Struct("QqiI"), 0xC0182101
_AT_FDCWD = -100
_PATH_MAX = 4096


def answer_chmod(listener: int, scratch: Path) -> None:
    """Carry out the one call that waits at `listener`."""
    # The caller may be killed at any moment, and then wants no answer.
    with contextlib.suppress(FileNotFoundError):
        call = fcntl.ioctl(listener, _RECEIVE, bytes(_CALL.size))
        identity, pid, _, number, _, _, *arguments = _CALL.unpack(call)
        error = 0
        try:
            _carry_out(pid, number, arguments, scratch)
        except OSError as failure:
            error = failure.errno or errno.EIO
        fcntl.ioctl(listener, _SEND, _ANSWER.pack(identity, 0, -error, 0))


def make_all_executable(scratch: Path) -> None:
    with contextlib.suppress(OSError):
        for path, status in entries_below(scratch):
            if stat.S_ISREG(status.st_mode) and not status.st_mode & stat.S_IXUSR:
                Path(path).chmod(status.st_mode & 0o777 | 0o111)


def _carry_out(pid: int, number: int, arguments: list[int], scratch: Path) -> None:
    from pyseccomp import Arch, resolve_syscall

    name = resolve_syscall(Arch.NATIVE, number)
    if name == b"fchmod":
        # A deleted file or a pipe has no name, and no use for a mode.
        with contextlib.suppress(FileNotFoundError):
            _change_mode(f"/proc/{pid}/fd/{ctypes.c_int(arguments[0]).value}", arguments[1], scratch)
        return
    folder, address, mode = arguments[:3] if name == b"fchmodat" else (_AT_FDCWD, *arguments[:2])
    try:
        path = _read_path(pid, address)
    except PermissionError:
        # Yama, as Ubuntu sets it, closes the memory of the student's subprocesses to the checker.
        if mode & stat.S_IXUSR:
            make_all_executable(scratch)
        return
    _change_mode(_as_seen_by(pid, ctypes.c_int(folder).value, path), mode, scratch)


def _read_path(pid: int, address: int) -> str:
    with Path(f"/proc/{pid}/mem").open("rb", buffering=0) as memory:
        if address >= 2**63:
            raise OSError(errno.EFAULT, "not an address")
        path, end, _ = os.pread(memory.fileno(), _PATH_MAX, address).partition(b"\0")
    if not path or not end:
        raise OSError(errno.ENOENT, "not a path")
    return os.fsdecode(path)


def _as_seen_by(pid: int, folder: int, path: str) -> str:
    if path.startswith("/proc/self/"):
        return path.replace("self", str(pid), 1)
    if path.startswith("/"):
        return path
    start = "cwd" if folder == _AT_FDCWD else f"fd/{folder}"
    return f"/proc/{pid}/{start}/{path}"


def _change_mode(path: str, mode: int, scratch: Path) -> None:
    """Outside `scratch`, do nothing. Inside, no link can be made, so a resolved name cannot lead out."""
    file = Path(os.path.realpath(path, strict=True))
    if file.is_relative_to(scratch.resolve()):
        # The checker must still be able to count, copy and remove it.
        kept = stat.S_IRWXU if file.is_dir() else stat.S_IRUSR
        file.chmod(mode & 0o777 | kept)
