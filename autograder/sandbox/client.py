"""Starting the fork server, and asking it for a child."""

import errno
import json
import os
import site
import socket
import struct
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Self

from platformdirs import user_cache_path

# They choose libraries and numeric kernels, and hold no secret.
_INHERITED = (
    "LD_LIBRARY_PATH",
    "OPENBLAS_CORETYPE",
    "OPENBLAS_L2_SIZE",
    "PYTHONPATH",
    "PYTHONUSERBASE",
    "TZ",
)
# Names a user for root to run student code as, where it cannot be confined.
STUDENT_USER = "AUTOGRADER_STUDENT_USER"
# What the server is asked to do, and to which process.
REQUEST = struct.Struct("ci")
_FORK, PRELOAD, OPEN_MEMORY = b"f", b"p", b"m"


class ForkServer:
    """Preloads in the background from the moment that it is made. Forks of this process may share it."""

    def __init__(
        self, preload: Iterable[str], secrets: Iterable[Path], data: Iterable[Path], confined: bool
    ) -> None:
        self.scratch = Path(tempfile.mkdtemp(prefix="autograder-"))
        self.uses_landlock = confined
        self._control, servers_end = socket.socketpair()
        settings = {
            "control": servers_end.fileno(),
            "scratch": str(self.scratch),
            "preload": sorted(preload),
            "secrets": [str(path) for path in (*secrets, self.scratch)],
            "data": [str(path) for path in data],
            "confined": confined,
            "user": None if confined else os.environ.get(STUDENT_USER),
        }
        with servers_end, tempfile.TemporaryFile("w+") as given:
            json.dump(settings, given)
            given.seek(0)
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "autograder.sandbox.server"],
                stdin=given,
                stdout=subprocess.DEVNULL,
                cwd=self.scratch,
                env=_scrubbed_environment(self.scratch),
                pass_fds=[servers_end.fileno()],
                start_new_session=True,
            )

    def fork(self, channel_fd: int, progress_fd: int) -> None:
        socket.send_fds(self._control, [REQUEST.pack(_FORK, 0)], [channel_fd, progress_fd])

    def preload(self, modules: Iterable[str]) -> None:
        """Every child that is asked for after this has them. They are imported unconfined."""
        with tempfile.TemporaryFile("w+") as given:
            json.dump(list(modules), given)
            given.seek(0)
            socket.send_fds(self._control, [REQUEST.pack(PRELOAD, 0)], [given.fileno()])

    def open_memory(self, pid: int) -> int:
        """A descriptor of a student's process's memory. Yama may let only its ancestor, the server, open that."""
        our_end, servers_end = socket.socketpair()
        with our_end:
            with servers_end:
                socket.send_fds(self._control, [REQUEST.pack(OPEN_MEMORY, pid)], [servers_end.fileno()])
            _, descriptors, _, _ = socket.recv_fds(our_end, 1, 1)
        if not descriptors:
            raise PermissionError(errno.EACCES, "the process's memory is closed")
        return descriptors[0]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._control.close()
        self._process.wait()


def _scrubbed_environment(scratch: Path) -> dict[str, str]:
    return {
        "PYTHONUSERBASE": site.getuserbase(),
        **{name: os.environ[name] for name in _INHERITED if name in os.environ},
        **{f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL")},
        "PATH": f"{Path(sys.executable).parent}:/usr/local/bin:/usr/bin:/bin",
        "HOME": str(scratch),
        "LANG": "C.UTF-8",
        "PYTHONHASHSEED": "0",
        "NBGRADER_EXECUTION": "autograde",
        "MPLBACKEND": "module://matplotlib_inline.backend_inline",
        # Keeps Matplotlib's list of fonts from one run to the next.
        "MPLCONFIGDIR": str(user_cache_path("naive-bayes-autograder") / "matplotlib"),
        "JOBLIB_MULTIPROCESSING": "0",
        "PIP_NO_INDEX": "1",
    }
