"""One notebook's run, which survives a hang or a crash.

When a process is lost, a new one replays the cells so far, without the statement that was
running. Sound work therefore pays nothing for containment.
"""

import contextlib
import tempfile
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any, Self

from autograder.sandbox.client import ForkServer
from autograder.sandbox.faults import read_fault
from autograder.sandbox.lending import Lender
from autograder.sandbox.limits import Limits
from autograder.sandbox.process import Process
from autograder.sandbox.steps import Observed, Ran, Step
from autograder.sandbox.watchdog import Lost, out_of_memory

_TRIAL_WRITES, _TRIAL_BYTES = 4, 1 << 16


class TimedOut(Lost):
    """A cell or a question has used its time."""


class OutOfTime(Exception):
    """The whole submission has used its time."""


class Session:
    def __init__(self, server: ForkServer, files: Mapping[str, Path], limits: Limits, seed: int) -> None:
        self._server, self._files, self._limits, self._seed = server, files, limits, seed
        # Only while this is set may the process call a function of the master's.
        self.lender: Lender | None = None
        self._process: Process | None = None
        self._history: list[Step] = []
        # After a loss, the limits are checked after every statement.
        self._is_careful = False
        self._kept = contextlib.ExitStack()
        self._total_left = limits.submission_seconds
        self._allowed = self._left = 0.0

    def run(self, step: Step, draw: bool = True) -> Ran:
        while True:
            process = self._ready()
            if (ran := self._attempt(process, step, draw)) is not None:
                self._history.append(step)
                return ran

    def require_disk_space(self) -> None:
        """Raises `OSError` if the grader's disk is full, which would make any work fail."""
        with tempfile.TemporaryFile(dir=self._server.scratch, buffering=0) as trial:
            for _ in range(_TRIAL_WRITES):
                trial.write(bytes(_TRIAL_BYTES))

    def loaded_modules(self) -> list[str]:
        """What the process says that it has imported, or nothing if there is none."""
        reply = self._report("modules")
        return [name for name in reply if isinstance(name, str)] if isinstance(reply, list) else []

    def digests(self, names: Collection[str]) -> dict[Any, Any]:
        """What the process says of these names' data, and of its files, random numbers and settings.

        Equal digests mean equal contents. A name has None if its contents cannot be told.
        """
        reply = self._report("digests", sorted(names))
        return dict.fromkeys(names) | (reply if isinstance(reply, dict) else {})

    def undefined(self, names: Collection[str]) -> set[str]:
        """Those that the process says have no value."""
        reply = self._report("undefined", sorted(names))
        return {name for name in names if name in reply} if isinstance(reply, list) else set()

    def random_states(self) -> dict[Any, Any]:
        """What the process says of each stream of random numbers, by its name."""
        reply = self._report("random_states")
        return reply if isinstance(reply, dict) else {}

    def begin_question(self) -> None:
        self._allow(self._limits.question_seconds)

    def ask(self, request: bytes) -> bytes:
        """One request of a hidden check, charged to the current question."""
        if self._left < 0:
            raise self._timed_out()
        process = self._ready()
        try:
            reply = process.request("ask", request, lender=self.lender)
        except Lost:
            self._drop()
            raise
        return reply if isinstance(reply, bytes) else b""

    def forget(self, files: Mapping[str, Path] | None = None) -> None:
        """Start again with a new process and folder, on what is left of the submission's time.

        From now on each folder starts with `files`, if they are given.
        """
        self._files = self._files if files is None else files
        self._drop()
        self._history.clear()
        self._is_careful = False

    def sibling(self, files: Mapping[str, Path]) -> "Session":
        """One with time of its own."""
        return Session(self._server, files, self._limits, self._seed)

    def renew_time(self) -> None:
        self._total_left = self._limits.submission_seconds

    def keep_files(self) -> Mapping[str, Path]:
        """Like `forget`, but returns the files as the cells have left them. They last as long as the session."""
        files = self._files
        with contextlib.suppress(OutOfTime):
            if self._history:
                kept = Path(self._kept.enter_context(tempfile.TemporaryDirectory(dir=self._server.scratch)))
                files = self._ready().keep_files(kept / "work")
        self.forget()
        return files

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._drop()
        self._kept.close()

    def _report(self, *request: Any) -> Any:
        """None if there is no process to ask."""
        try:
            return self._process and self._process.request(*request)
        except (Lost, OutOfTime):
            self._drop()
            return None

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
        """None if the process was lost."""
        if step.end == 0:
            return Ran()
        self._allow(self._limits.cell_seconds)
        # Drawing comes after the last statement, and may itself have been what went wrong.
        draw = draw and not step.stops
        try:
            if self._is_careful and step.keeps_going:
                return self._statement_by_statement(process, step, draw)
            return self._request(process, step, 0, step.end, draw)
        except Lost as loss:
            if self._is_careful or isinstance(loss, TimedOut):
                step.stop_at(process.statements_finished, str(loss))
            else:
                # Samples can miss a quick statement, and a crash can be the machine's. Blame nobody yet.
                self._is_careful = True
            self._drop()
            # A crash can be too quick for the watchdog to have charged anything.
            self._charge_submission(0.1)
            return None

    def _statement_by_statement(self, process: Process, step: Step, draw: bool) -> Ran:
        whole, number = Ran(length=1), 0
        while number < min(whole.length, step.end or whole.length):
            part = self._request(process, step, number, number + 1, draw)
            whole = Ran(
                whole.outputs + part.outputs,
                whole.raised | part.raised,
                part.length,
                disturbs=whole.disturbs or part.disturbs,
            )
            number += 1
        return whole

    def _request(self, process: Process, step: Step, start: int, end: int | None, draw: bool) -> Ran:
        orders = (
            step.is_students,
            step.keeps_going,
            [*step.left_out, *step.stops],
            start,
            end,
            draw,
            bool(step.scratch),
            sorted(step.may_change),
            step.works_out_figures,
            step.sketches_figures,
        )
        test = step.test and (tuple(step.test), step.watched, step.given_files, step.follows_calls)
        ran = _read_reply(process.request("run", step.source, orders, test, lender=self.lender))
        if self._is_careful:
            process.inspect()
        if any(fault.kind == "MemoryError" for fault in ran.raised.values()):
            raise out_of_memory(self._limits)
        return ran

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


def _read_reply(reply: Any) -> Ran:
    match reply:
        case (
            list(outputs),
            dict(raised),
            int(length),
            observed,
            bool(disturbs),
            list(unchanged),
            bool(discards_figures),
        ):
            faults = {number: fault for number, data in raised.items() if (fault := read_fault(data))}
            if len(faults) == len(raised) and all(isinstance(number, int) for number in faults):
                names = frozenset(map(str, unchanged))
                return Ran(
                    outputs, faults, length, _read_observed(observed), disturbs, names, discards_figures
                )
    raise Lost("interfered with the grader")


def _read_observed(observed: Any) -> Observed:
    match observed:
        case (
            dict(functions),
            bool(wildcard),
            list(objections),
            list(noises),
            bool() | float() | None as value,
            bool(is_plain),
            list(caught),
            bool(skipped_the_answer),
        ):
            places = frozenset(map(str, objections)), frozenset(map(str, noises))
            faults = frozenset(filter(None, map(read_fault, caught)))
            return Observed(functions, wildcard, *places, value, is_plain, faults, skipped_the_answer)
    return Observed()
