"""The checker's end of one student process."""

import contextlib
import math
import os
import shutil
import signal
import socket
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from autograder.common.copying import copy_files
from autograder.sandbox.channel import Channel
from autograder.sandbox.client import ForkServer
from autograder.sandbox.codec import CodecError, decode, encode
from autograder.sandbox.deputy import Deputy
from autograder.sandbox.lending import Lender
from autograder.sandbox.limits import MB, Limits
from autograder.sandbox.modes import make_all_executable
from autograder.sandbox.watchdog import Lost, Watchdog


class Process:
    """A fresh child in a fresh folder that holds `files`. `charge` is told of the time that it uses."""

    def __init__(
        self,
        server: ForkServer,
        files: Mapping[str, Path],
        limits: Limits,
        seed: int,
        charge: Callable[[float], None],
    ) -> None:
        self._charge = charge
        self._watchdog: Watchdog | None = None
        self._cleanup = contextlib.ExitStack()
        scratch = self._scratch = Path(tempfile.mkdtemp(dir=server.scratch))
        self._cleanup.callback(_remove, scratch)
        self._work = scratch / "work"
        self._work.mkdir()
        copy_files(files, self._work)
        self._progress = self._cleanup.enter_context(tempfile.TemporaryFile(buffering=0))  # noqa: SIM115
        our_end, childs_end = socket.socketpair()
        self._channel = Channel(self._cleanup.enter_context(our_end), self._tick)
        with childs_end:
            server.fork(childs_end.fileno(), self._progress.fileno())
        caps = (limits.memory_mb * MB, limits.disk_mb * MB, 2 * math.ceil(limits.submission_seconds) + 5)
        self._channel.send(encode((str(scratch), seed, *caps)))
        try:
            listeners = self._channel.receive_descriptors() if server.uses_landlock else []
            # Sent before any of the student's code has run, so it can be believed.
            self._group: int = decode(self._channel.receive())
        except EOFError:
            raise RuntimeError("the sandbox did not start") from None
        self._cleanup.callback(self._signal, -self._group, signal.SIGKILL)
        self._ignores_chmod = server.uses_landlock and not listeners
        for listener in listeners:
            self._cleanup.callback(os.close, listener)
            deputy = Deputy(listener, scratch, self._group, server.open_memory)
            self._channel.serve_while_waiting(listener, deputy.answer)
        self._watchdog = Watchdog(self._group, scratch, limits, self._progress.fileno())

    def request(self, *message: Any, lender: Lender | None = None) -> Any:
        if message[0] == "run":
            os.pwrite(self._progress.fileno(), bytes(4), 0)
            if self._ignores_chmod:
                make_all_executable(self._scratch)
        request = encode(message)
        try:
            self._channel.send(request)
            while True:
                match decode(self._channel.receive()):
                    case ("reply", reply):
                        return reply
                    case ("signal", int(pid), int(number)):
                        self._signal(max(pid, 1), number)
                    case ("borrow", str(name), bytes(arguments)) if lender:
                        self._channel.send(lender(name, arguments))
                    case _:
                        raise EOFError
        except (EOFError, OSError, CodecError):
            raise Lost("crashed or ended its own process") from None

    @property
    def statements_finished(self) -> int:
        """How far the last cell got."""
        return int.from_bytes(os.pread(self._progress.fileno(), 4, 0))

    def keep_files(self, folder: Path) -> dict[str, Path]:
        """End the process, and move its working folder to `folder`."""
        self._signal(-self._group, signal.SIGKILL)
        if self._work.is_dir():
            self._work.rename(folder)
        kept = (path for path in folder.rglob("*") if path.is_file() or path.is_dir())
        return {path.relative_to(folder).as_posix(): path for path in kept}

    def inspect(self) -> None:
        """Raise `Lost` if it is past a limit at this moment."""
        if self._watchdog:
            self._watchdog.look(lambda: True, now=True)

    def close(self) -> None:
        self._cleanup.close()

    def _tick(self) -> None:
        if self._watchdog and (seconds := self._watchdog.look(self._channel.has_data)):
            self._charge(seconds)

    def _signal(self, pid: int, number: int) -> None:
        with contextlib.suppress(OSError, OverflowError):
            if pid == -self._group or os.getpgid(pid) == self._group:
                os.kill(pid, number)


def _remove(scratch: Path) -> None:
    # What is too deep to go now goes with the fork server's folder.
    with contextlib.suppress(RecursionError):
        shutil.rmtree(scratch, ignore_errors=True)
