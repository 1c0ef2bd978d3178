"""`chmod` for a confined process: seccomp holds the call, and the checker makes it inside the scratch folder.

The held call itself never goes on, so nothing is gained by changing its arguments once they are read.
Where the checker cannot learn which file is meant, it makes all the folder's files executable instead.
"""

import contextlib
import os
import stat
from pathlib import Path

from autograder.sandbox.held import HeldCall
from autograder.sandbox.usage import entries_below


def change_mode(call: HeldCall, scratch: Path) -> None:
    if call.name == "fchmod":
        # A deleted file or a pipe has no name, and no use for a mode.
        with contextlib.suppress(FileNotFoundError):
            _change_mode(f"/proc/{call.thread}/fd/{call.integer(0)}", call.arguments[1], scratch)
    else:
        _change_by_name(call, scratch)
    call.succeed()


def make_all_executable(scratch: Path) -> None:
    with contextlib.suppress(OSError):
        for path, status in entries_below(scratch):
            if stat.S_ISREG(status.st_mode) and not status.st_mode & stat.S_IXUSR:
                Path(path).chmod(status.st_mode & 0o777 | 0o111)


def _change_by_name(call: HeldCall, scratch: Path) -> None:
    is_relative = call.name == "fchmodat"
    mode = call.arguments[2 if is_relative else 1]
    try:
        path = call.path(1, call.integer(0)) if is_relative else call.path(0)
    except PermissionError:
        # Yama, at its strictest, closes the memory of the student's processes to everyone.
        if mode & stat.S_IXUSR:
            make_all_executable(scratch)
        return
    _change_mode(path, mode, scratch)


def _change_mode(path: str, mode: int, scratch: Path) -> None:
    """Outside `scratch`, do nothing. Inside, no link can be made, so a resolved name cannot lead out."""
    file = Path(os.path.realpath(path, strict=True))
    if file.is_relative_to(scratch.resolve()):
        # The checker must still be able to count, copy and remove it.
        kept = stat.S_IRWXU if file.is_dir() else stat.S_IRUSR
        file.chmod(mode & 0o777 | kept)
