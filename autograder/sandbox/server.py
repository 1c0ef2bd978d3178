"""The fork server: a clean interpreter that preloads libraries, then forks one child for each request.

It never reads a solution or a submission, so no child can find one in the memory that it inherits.
"""

import contextlib
import gc
import importlib
import json
import os
import signal
import socket
import subprocess
import sys
import traceback
from pathlib import Path
from typing import Any, NoReturn

import psutil

from autograder.sandbox import child, standins
from autograder.sandbox.client import OPEN_MEMORY, PRELOAD, REQUEST
from autograder.sandbox.confine import Confinement, LandlockConfinement, UserConfinement, adopt_orphans
from autograder.sandbox.held import open_memory
from autograder.sandbox.paths import readable_paths
from autograder.sandbox.shell import Shell

# Libraries fill caches when they are first used, and would do so again in every child.
_FIRST_USES = {
    "matplotlib.pyplot": "import matplotlib.pyplot as plt; plt.ion()\n"
    "plt.plot([0, 1], label='a'); plt.legend(); plt.show()\n"
    "%matplotlib inline",
    "pandas": "import pandas; pandas.DataFrame({'a': [0.5], 'b': ['c']})",
    "sklearn": "import sklearn.utils; sklearn.utils.check_array([[0.5]])",
}


def main() -> None:
    gc.disable()
    _, control_fd, scratch = sys.argv
    # A notebook that parses its arguments must find none. It may look at the program's name for Jupyter.
    sys.argv[:] = ["ipykernel_launcher.py"]
    control = socket.socket(fileno=int(control_fd))
    try:
        _, fds, _, _ = socket.recv_fds(control, REQUEST.size, 1)
        if fds:
            if confinement := _confinement(_read_json(fds[0])):
                standins.install()
            os.close(fds[0])
            _serve(control, Shell.create(), confinement)
    finally:
        # The socket closes however the grader ends, so even a killed grader leaves nothing behind.
        _end_session()
        _remove(scratch)
    os._exit(0)


def _read_json(fd: int) -> Any:
    with os.fdopen(fd, closefd=False) as file:
        return json.load(file)


def _confinement(settings: dict[str, Any]) -> Confinement | None:
    if settings["confined"]:
        secrets, data = ([Path(name) for name in settings[key]] for key in ("secrets", "data"))
        adopt_orphans()
        return LandlockConfinement(readable_paths(secrets, data))
    return UserConfinement(settings["user"]) if settings["user"] else None


def _preload(shell: Shell, modules: list[str]) -> None:
    gc.disable()
    already_loaded = set(sys.modules)
    for module in modules:
        with contextlib.suppress(Exception):
            importlib.import_module(module)
    for library, source in _FIRST_USES.items():
        if library in sys.modules and library not in already_loaded:
            child.run(shell, source)
    # Whatever IPython loads on first use is loaded once here, not in every child.
    for source in ("[1]", "1 / 0"):
        child.run(shell, source)
    shell.reset()
    shell.display_formatter.format([1])  # type: ignore[union-attr]
    # Frozen objects are never scanned, so a child's collections leave their pages shared.
    gc.freeze()
    gc.enable()


def _serve(control: socket.socket, shell: Shell, confinement: Confinement | None) -> None:
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    while True:
        request, fds, _, _ = socket.recv_fds(control, REQUEST.size, 2)
        if not fds:
            return
        kind, pid = REQUEST.unpack(request)
        if kind == PRELOAD:
            _preload(shell, _read_json(fds[0]))
        elif kind == OPEN_MEMORY:
            _lend_memory(pid, fds[0])
        elif os.fork() == 0:
            _become_a_child(control, shell, confinement, fds)
        for fd in fds:
            os.close(fd)


def _become_a_child(
    control: socket.socket, shell: Shell, confinement: Confinement | None, fds: list[int]
) -> NoReturn:
    try:
        control.close()
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        silence = os.open(os.devnull, os.O_RDWR)
        for standard in (0, 1, 2):
            os.dup2(silence, standard)
        child.serve(shell, confinement, *fds)
    finally:
        os._exit(1)


def _lend_memory(pid: int, reply_fd: int) -> None:
    """Opens a descendant's memory for a checker, and reads none of it. No reply means that it is closed."""
    with contextlib.suppress(OSError), socket.socket(fileno=os.dup(reply_fd)) as reply:
        memory = open_memory(pid)
        try:
            socket.send_fds(reply, [b"m"], [memory])
        finally:
            os.close(memory)


def _end_session() -> None:
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    for pid in psutil.pids():
        with contextlib.suppress(OSError):
            if os.getsid(pid) == os.getpid() != os.getpgid(pid):
                os.killpg(os.getpgid(pid), signal.SIGKILL)


def _remove(scratch: str) -> None:
    """These programs reach any depth. A folder can be made with a mode that keeps its owner out."""
    if subprocess.run(["rm", "-rf", scratch], check=False, cwd="/", stderr=subprocess.DEVNULL).returncode:
        subprocess.run(["chmod", "-R", "u+rwx", scratch], check=False, cwd="/")
        subprocess.run(["rm", "-rf", scratch], check=False, cwd="/")


if __name__ == "__main__":
    try:
        main()
    except Exception:
        traceback.print_exc()
        os._exit(1)
