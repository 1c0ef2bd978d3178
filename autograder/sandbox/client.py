"""Starting the fork server, and asking it for a child."""

import contextlib
import errno
import json
import os
import site
import socket
import struct
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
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
_SETTINGS, _FORK, PRELOAD, OPEN_MEMORY = b"s", b"f", b"p", b"m"


class _Launch:
    """The server's process, which imports NumPy and IPython and then waits for its settings."""

    def __init__(self) -> None:
        self.scratch = Path(tempfile.mkdtemp(prefix="autograder-"))
        self.control, servers_end = socket.socketpair()
        arguments = [str(servers_end.fileno()), str(self.scratch)]
        with servers_end:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", "autograder.sandbox.server", *arguments],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                cwd=self.scratch,
                env=_scrubbed_environment(self.scratch),
                pass_fds=[servers_end.fileno()],
                start_new_session=True,
            )

    def end(self) -> None:
        self.control.close()
        self.process.wait()


_launched_early: list[_Launch] = []


@contextlib.contextmanager
def server_launched_early() -> Iterator[None]:
    """The first `ForkServer` takes it over. It can load while the caller imports nbgrader and reads the course."""
    _launched_early.append(_Launch())
    try:
        yield
    finally:
        while _launched_early:
            _launched_early.pop().end()


class ForkServer:
    """Preloads in the background from the moment that it is made. Forks of this process may share it."""

    def __init__(
        self, preload: Iterable[str], secrets: Iterable[Path], data: Iterable[Path], confined: bool
    ) -> None:
        self._launch = _launched_early.pop() if _launched_early else _Launch()
        self.scratch, self._control = self._launch.scratch, self._launch.control
        self.uses_landlock = confined
        self.preloaded: set[str] = set()
        settings = {
            "secrets": [str(path) for path in (*secrets, self.scratch)],
            "data": [str(path) for path in data],
            "confined": confined,
            "user": None if confined else os.environ.get(STUDENT_USER),
        }
        self._send_json(_SETTINGS, settings)
        self.preload(sorted(preload))

    def fork(self, channel_fd: int, progress_fd: int) -> None:
        socket.send_fds(self._control, [REQUEST.pack(_FORK, 0)], [channel_fd, progress_fd])

    def preload(self, modules: Sequence[str]) -> None:
        """Every child that is asked for after this has them. They are imported unconfined."""
        self.preloaded.update(modules)
        self._send_json(PRELOAD, modules)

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
        self._launch.end()

    def _send_json(self, kind: bytes, content: object) -> None:
        """In a file, so that every request has one size, and those of several processes cannot mix."""
        with tempfile.TemporaryFile("w+") as file:
            json.dump(content, file)
            file.seek(0)
            socket.send_fds(self._control, [REQUEST.pack(kind, 0)], [file.fileno()])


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
        # Jupyter sets it for every kernel.
        "JPY_PARENT_PID": str(os.getpid()),
        "MPLBACKEND": "module://matplotlib_inline.backend_inline",
        # Keeps Matplotlib's list of fonts from one run to the next.
        "MPLCONFIGDIR": str(user_cache_path("naive-bayes-autograder") / "matplotlib"),
        "JOBLIB_MULTIPROCESSING": "0",
        "PIP_NO_INDEX": "1",
        # A notebook may run pytest. Our plugin is of no use there, and an editable install keeps it out of reach.
        "PYTEST_ADDOPTS": "-p no:autograder",
    }
