"""Checker processes, each forked once and then given one submission after another."""

import contextlib
import multiprocessing
import os
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Mapping, Sequence
from functools import partial
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import Any

from autograder.common.errors import UserError
from autograder.course.assignment import Assignment, Question
from autograder.grading.checker import Checker, with_checker
from autograder.grading.grader import Grader, grader_error
from autograder.grading.result import Result
from autograder.grading.trial import try_master
from autograder.sandbox.client import ForkServer
from autograder.submission.files import Submission

# A submission that takes this long, and many times the usual, gives up its place to the next.
_STRAGGLER_SECONDS = 2
_STRAGGLER_FACTOR = 10
_MOST_WORKERS_PER_JOB = 4

Task = tuple[Submission, Path | None]


def default_jobs() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def grade_all(
    assignment: Assignment, server: ForkServer, tasks: list[Task], jobs: int
) -> Generator[Result, None, None]:
    """Results in the order that they finish."""
    with contextlib.closing(Pool(assignment, server, jobs)) as pool:
        for task in tasks:
            pool.add(task)
        while pool.has_work:
            pool.dispatch()
            wait(pool.pipes, timeout=0.5)
            yield from (result for _, result in pool.finished())


class Pool:
    """Takes tasks at any time. Its workers stay warm until it is closed, which must be before the server is."""

    def __init__(self, assignment: Assignment, server: ForkServer, jobs: int) -> None:
        self._assignment, self._server, self._jobs = assignment, server, jobs
        self.waiting: deque[Task] = deque()
        self._idle: list[Worker] = []
        self._busy: dict[Worker, tuple[Task, float]] = {}
        self._durations: list[float] = []
        self._handed_in: set[str] = set()

    @property
    def has_work(self) -> bool:
        return bool(self.waiting or self._busy)

    @property
    def pipes(self) -> list[Connection]:
        """One of them becomes readable when `finished` has something to do."""
        return [worker.pipe for worker in (*self._idle, *self._busy)]

    def warm_up(self) -> None:
        """Start the workers before there is a task. While they wait, they rehearse."""
        serve = partial(self._serve, to_rehearse=tuple(self._assignment.checked.values()))
        self._idle += [Worker(serve) for _ in range(self._jobs)]

    def add(self, task: Task) -> None:
        self.waiting.append(task)
        self._handed_in.update(task[0].files)

    def dispatch(self) -> None:
        patience = max(_STRAGGLER_SECONDS, _STRAGGLER_FACTOR * min(self._durations, default=1))
        while self.waiting and _has_room(self._busy, self._jobs, patience):
            worker = self._idle.pop() if self._idle else Worker(self._serve)
            task = self.waiting.popleft()
            self._busy[worker] = task, time.monotonic()
            # If the worker has ended, `finished` learns why.
            with contextlib.suppress(ConnectionError):
                worker.pipe.send(task)

    def finished(self) -> list[tuple[Task, Result]]:
        """Does not wait. A fault in the course is raised here."""
        ready, done = wait(self.pipes, timeout=0), []
        for worker in [worker for worker in self._idle if worker.pipe in ready]:
            # With no task, it can only have ended.
            worker.receive()
            self._idle.remove(worker)
        for worker in [worker for worker in self._busy if worker.pipe in ready]:
            result = worker.receive()
            task, started = self._busy.pop(worker)
            if result is None:
                result = grader_error(self._assignment, *task, "The checker's process ended.")
            else:
                self._idle.append(worker)
            if result.has_score:
                self._durations = [*self._durations[-9:], time.monotonic() - started]
            done.append((task, result))
        return done

    def close(self) -> None:
        for worker in [*self._idle, *self._busy]:
            worker.stop()

    def _serve(self, pipe: Connection, to_rehearse: Sequence[Question] = ()) -> None:
        def loop(checker: Checker) -> None:
            grader = Grader(checker, self._server, try_master(checker, self._server, self._handed_in))
            unrehearsed = list(to_rehearse)
            while True:
                while unrehearsed and not pipe.poll():
                    grader.rehearse(unrehearsed.pop())
                pipe.send(grader.grade(*pipe.recv()))

        with_checker(self._assignment, loop)


def _has_room(busy: Mapping["Worker", tuple[Task, float]], jobs: int, patience: float) -> bool:
    prompt = sum(time.monotonic() - started < patience for _, started in busy.values())
    return prompt < jobs and len(busy) < jobs * _MOST_WORKERS_PER_JOB


class Worker:
    """A fork of this process that runs `serve`, and does not outlive us."""

    def __init__(self, serve: Callable[[Connection], None]) -> None:
        self.pipe, theirs = multiprocessing.Pipe()
        self._process = multiprocessing.get_context("fork").Process(target=_work, args=(serve, theirs))
        self._process.start()
        theirs.close()

    def receive(self) -> Any:
        """What the worker sent, or None if it died. A fault in the course is raised here."""
        try:
            message = self.pipe.recv()
        except (EOFError, ConnectionError):
            self.stop()
            return None
        if isinstance(message, UserError | OSError):
            raise message
        return message

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()


def _work(serve: Callable[[Connection], None], pipe: Connection) -> None:
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    try:
        serve(pipe)
    except (UserError, OSError) as error:
        pipe.send(error)
    except (KeyboardInterrupt, EOFError):
        pass


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
