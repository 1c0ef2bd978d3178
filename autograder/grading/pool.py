"""Checker processes, each forked once and then given one submission after another."""

import multiprocessing
import os
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Mapping
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import Any

from autograder.common.errors import UserError
from autograder.course.assignment import Assignment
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

    handed_in = {name for submission, _ in tasks for name in submission.files}

    def serve(pipe: Connection) -> None:
        def loop(checker: Checker) -> None:
            grader = Grader(checker, server, try_master(checker, server, handed_in))
            while True:
                pipe.send(grader.grade(*tasks[pipe.recv()]))

        with_checker(assignment, loop)

    waiting, idle = deque(range(len(tasks))), list[Worker]()
    busy: dict[Worker, tuple[int, float]] = {}
    quickest = _STRAGGLER_SECONDS / _STRAGGLER_FACTOR
    durations: list[float] = []
    try:
        while waiting or busy:
            patience = _STRAGGLER_FACTOR * max(quickest, min(durations, default=1))
            while waiting and _has_room(busy, jobs, patience):
                worker = idle.pop() if idle else Worker(serve)
                busy[worker] = waiting.popleft(), time.monotonic()
                worker.pipe.send(busy[worker][0])
            ready = wait([worker.pipe for worker in busy], timeout=0.5)
            for worker in [worker for worker in busy if worker.pipe in ready]:
                index, started = busy[worker]
                result = worker.receive()
                del busy[worker]
                if result is None:
                    result = grader_error(assignment, *tasks[index], "The checker's process ended.")
                else:
                    idle.append(worker)
                if result.has_score:
                    durations = [*durations[-9:], time.monotonic() - started]
                yield result
    finally:
        for worker in [*idle, *busy]:
            worker.stop()


def _has_room(busy: Mapping["Worker", tuple[int, float]], jobs: int, patience: float) -> bool:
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
