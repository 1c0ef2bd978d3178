"""The student's process: it confines itself, then runs cells and answers calls until it is killed."""

import asyncio
import contextlib
import importlib
import os
import random
import resource
import socket
import sys
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from IPython.core.async_helpers import get_asyncio_loop

from autograder.sandbox.channel import Channel
from autograder.sandbox.codec import decode, encode
from autograder.sandbox.confine import Confinement
from autograder.sandbox.contents import digests_of_data
from autograder.sandbox.disturbance import discards_figures, is_disturbed, shared_state, surroundings
from autograder.sandbox.lending import allow_borrowing
from autograder.sandbox.outputs import Stream
from autograder.sandbox.plaintest import run_test
from autograder.sandbox.randomness import allow_resuming, random_states
from autograder.sandbox.responder import Responder
from autograder.sandbox.shell import Orders, Shell
from autograder.sandbox.standins import start_workers_by_forking
from autograder.sandbox.usage import own_data_bytes


def serve(shell: Shell, confinement: Confinement | None, channel_fd: int, progress_fd: int) -> None:
    os.setpgid(0, 0)
    channel = Channel(socket.socket(fileno=channel_fd))
    os.set_inheritable(channel_fd, False)
    scratch, seed, memory, disk, seconds = decode(channel.receive())
    _move_in(Path(scratch))
    _seed(seed)
    start_workers_by_forking()
    _limit(memory, disk, seconds)
    if confinement:
        confinement.enter(Path(scratch), channel)
        if not confinement.may_signal:
            # Neither Landlock nor a listener can keep signals inside the sandbox, so we ask the checker.
            os.kill = lambda pid, number: channel.send(encode(("signal", pid, int(number))))
    # From Python 3.15 on, describing a failed import lists every folder on the path.
    sys.path[:] = [entry for entry in sys.path if not _is_closed(entry)]
    shell.on_statement = lambda number: os.pwrite(progress_fd, number.to_bytes(4), 0)
    shell.folder = str(Path.cwd())
    shell.stderr_file = os.open(f"{scratch}/.stderr", os.O_RDWR | os.O_CREAT)
    allow_borrowing(channel)
    allow_resuming(shell.user_ns)
    actions: dict[str, Callable[..., Any]] = {
        "run": partial(run, shell),
        "ask": Responder(shell.user_ns).respond,
        "digests": lambda names: {**digests_of_data(shell.user_ns, names), **surroundings()},
        "undefined": lambda names: [name for name in names if name not in shell.user_ns],
        "random_states": partial(random_states, shell.user_ns),
        "modules": partial(_installed_modules, scratch),
    }
    pid = os.getpid()
    channel.send(encode(pid))
    while True:
        action, *details = decode(channel.receive())
        reply = actions[action](*details)
        if os.getpid() != pid:
            return  # The student's code forked, and only one of the two may answer.
        channel.send(encode(("reply", reply)))


def run(
    shell: Shell, source: str, orders: Sequence[Any] = (), test: Sequence[Any] | None = None
) -> tuple[Any, ...]:
    """What came of a cell, in the order of the fields of `steps.Ran`."""
    shell.begin_cell(Orders(*orders))
    if "asyncio" in source:
        # As in a kernel, every cell finds the loop on which `await` runs.
        asyncio.set_event_loop(get_asyncio_loop())
    if "ipykernel" in source:
        # Notebooks look for it among the loaded modules, to tell that they are in Jupyter. It is slow to load.
        importlib.import_module("ipykernel")
    observed, stdout = None, shell.stdout
    before = shared_state(shell.user_ns) if shell.orders.is_watched else {}
    with (
        contextlib.redirect_stdout(stdout),
        contextlib.redirect_stderr(Stream(shell.outputs, "stderr")),
    ):
        if test:
            observed = run_test(shell, source, *test)
        elif (error := shell.run_cell(source, store_history=True).error_before_exec) and not shell.raised:
            shell.note_error(error)
        shell.stdout = sys.stdout
    disturbs = bool(before) and (
        shell.stdout is not stdout or is_disturbed(before, shared_state(shell.user_ns))
    )
    digests = {} if disturbs else digests_of_data(shell.user_ns, shell.first_digests)
    unchanged = [name for name, digest in digests.items() if digest == shell.first_digests[name]]
    return shell.outputs.items, shell.raised, shell.length, observed, disturbs, unchanged, discards_figures()


def _installed_modules(scratch: str) -> list[str]:
    """Those that have been imported, less the notebook's own."""
    files = {
        name: getattr(module, "__dict__", {}).get("__file__") for name, module in list(sys.modules.items())
    }
    return [name for name, file in files.items() if isinstance(file, str) and not file.startswith(scratch)]


def _move_in(scratch: Path) -> None:
    os.chdir(scratch / "work")
    os.environ["HOME"] = os.environ["TMPDIR"] = tempfile.tempdir = str(scratch)
    # If Matplotlib was not preloaded, it lists the fonts again, and cannot write to the server's cache.
    os.environ["MPLCONFIGDIR"] = str(scratch / ".matplotlib")
    # Cells follow each other so fast that Python would take a rewritten module for the one that it has compiled.
    sys.dont_write_bytecode, os.environ["PYTHONDONTWRITEBYTECODE"] = True, "1"
    # As in a kernel: after the standard library, before installed packages.
    sys.path.insert(next((i for i, entry in enumerate(sys.path) if "-packages" in entry), 0), "")


def _is_closed(folder: str) -> bool:
    try:
        os.close(os.open(folder or ".", os.O_RDONLY))
    except OSError as error:
        return isinstance(error, PermissionError)
    return False


def _seed(seed: int) -> None:
    """Unseeded randomness is the same on every run, so that the same work gets the same score."""
    random.seed(seed)
    np.random.seed(seed % 2**32)
    np.random.bit_generator.randbits = random.Random(seed).getrandbits  # type: ignore[attr-defined]


def _limit(memory: int, disk: int, seconds: int) -> None:
    caps = {resource.RLIMIT_FSIZE: disk, resource.RLIMIT_CORE: 0, resource.RLIMIT_CPU: seconds}
    if sys.platform == "linux":
        caps[resource.RLIMIT_DATA] = own_data_bytes() + memory
        # As many as Jupyter gives a kernel. The watchdog looks at each one.
        caps[resource.RLIMIT_NOFILE] = 4096
        # If the machine runs out of memory between two samples, the kernel ends this and not the grader.
        with contextlib.suppress(OSError):
            Path("/proc/self/oom_score_adj").write_bytes(b"1000")
    for kind, cap in caps.items():
        hard = resource.getrlimit(kind)[1]
        resource.setrlimit(kind, (cap if hard == resource.RLIM_INFINITY else min(cap, hard),) * 2)
