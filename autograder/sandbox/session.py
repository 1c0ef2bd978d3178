"""One notebook's run, which survives a hang or a crash.

When a process is lost, a new one replays the cells so far, stopping the guilty cell just before the
statement that was running. Sound work therefore pays nothing for containment.
"""

import contextlib
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, Self

from autograder.sandbox.client import ForkServer
from autograder.sandbox.limits import Limits
from autograder.sandbox.process import Process
from autograder.sandbox.watchdog import Hoarding, Lost, out_of_memory


class TimedOut(Lost):
    """A cell or a question has used its time."""


class OutOfTime(Exception):
    """The whole submission has used its time."""


@dataclass
class Step:
    """A cell to run. After a loss it remembers how much of it is safe, and why no more."""

    action: Literal["cell", "test"]
    source: str
    statements: int | None = None
    stopped: str | None = None


@dataclass
class Ran:
    """What the student's process says of a cell. `outputs` is not validated."""

    outputs: list[Any] = field(default_factory=list)
    error: str | None = None
    value: bool | float | None = None
    # The number of the top-level statement that raised.
    reached: int = 0


class Session:
    def __init__(self, server: ForkServer, files: Mapping[str, Path], limits: Limits, seed: int) -> None:
        self._server, self._files, self._limits, self._seed = server, files, limits, seed
        self._process: Process | None = None
        self._history: list[Step] = []
        self._inspects_every_step = False
        self._kept = contextlib.ExitStack()
        self._total_left = limits.submission_seconds
        self._allowed = self._left = 0.0

    def run(self, step: Step, draw: bool = True) -> Ran:
        while True:
            process = self._ready()
            if (ran := self._attempt(process, step, draw)) is not None:
                self._history.append(step)
                return ran

    def begin_question(self) -> None:
        self._allow(self._limits.question_seconds)

    def ask(self, request: bytes) -> bytes:
        """One request of a hidden check, charged to the current question."""
        if self._left < 0:
            raise self._timed_out()
        process = self._ready()
        try:
            reply = process.request("ask", request)
        except Lost:
            self._drop()
            raise
        return reply if isinstance(reply, bytes) else b""

    def forget(self) -> None:
        """Start again with a new process and folder, on what is left of the submission's time."""
        self._drop()
        self._history.clear()

    def next_notebook(self) -> None:
        """Like `forget`, but the files that the last notebook wrote stay, as they do under nbgrader."""
        if self._history:
            kept = Path(self._kept.enter_context(tempfile.TemporaryDirectory(dir=self._server.scratch)))
            self._files = self._ready().keep_files(kept / "work")
        self.forget()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._drop()
        self._kept.close()

    def _ready(self) -> Process:
        allowance = self._allowed, self._left
        while self._process is None:
            process = self._process = Process(
                self._server, self._files, self._limits, self._seed, self._charge
            )
            for step in self._history:
                if self._attempt(process, step, draw=False) is None:
                    break
        self._allowed, self._left = allowance
        return self._process

    def _attempt(self, process: Process, step: Step, draw: bool) -> Ran | None:
        """None if the process was lost. The step is then shorter, bar once, so that trying again comes to an end."""
        if step.statements == 0:
            return Ran()
        self._allow(self._limits.cell_seconds)
        try:
            reply = process.request(step.action, step.source, step.statements, draw)
            if self._inspects_every_step:
                process.inspect()
            match reply:
                case (_, "MemoryError", _):
                    raise out_of_memory(self._limits)
                case (list(outputs), str() | None as error, bool() | float() | None as value):
                    return Ran(outputs, error, value, process.statements_finished if error else 0)
            raise Lost("interfered with the grader")
        except Lost as loss:
            if isinstance(loss, Hoarding) and not self._inspects_every_step:
                # Samples can miss a quick cell, so find the guilty one before blaming any.
                self._inspects_every_step = True
                self._drop()
                return None
            finished = process.statements_finished
            step.statements = finished if step.statements is None else min(finished, step.statements - 1)
            step.stopped = str(loss)
            self._drop()
            # A crash can be too quick for the watchdog to have charged anything.
            self._charge_submission(0.1)
            return None

    def _allow(self, seconds: float) -> None:
        self._allowed = self._left = seconds

    def _charge(self, seconds: float) -> None:
        self._charge_submission(seconds)
        self._left -= seconds
        if self._left < 0:
            raise self._timed_out()

    def _charge_submission(self, seconds: float) -> None:
        self._total_left -= seconds
        if self._total_left < 0:
            raise OutOfTime

    def _timed_out(self) -> TimedOut:
        return TimedOut(f"did not finish within {self._allowed:g} seconds")

    def _drop(self) -> None:
        if self._process:
            self._process.close()
            self._process = None
