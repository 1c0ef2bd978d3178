"""A pool of forked processes. Unlike the standard library's, it outlasts one that dies or is slow."""

import contextlib
import multiprocessing
import os
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Sequence
from multiprocessing.connection import Connection, wait
from typing import Any, Generic, TypeVar

from autograder.common.errors import UserError

JobT = TypeVar("JobT")
ReplyT = TypeVar("ReplyT")

# A job that takes this long, and many times the usual, gives up its place to the next.
_STRAGGLER_SECONDS = 2
_STRAGGLER_FACTOR = 10
_MOST_WORKERS_PER_PLACE = 4


def default_jobs() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def each_in_a_new_process(
    work: Callable[[JobT], ReplyT], jobs: Sequence[JobT], if_it_dies: ReplyT
) -> Generator[tuple[JobT, ReplyT], None, None]:
    """In the order that they finish."""

    def serve(pipe: Connection) -> None:
        pipe.send(work(jobs[pipe.recv()]))

    pool = WorkerPool[int, ReplyT](serve, lambda _: if_it_dies, default_jobs(), reuses_workers=False)
    with contextlib.closing(pool):
        for number in range(len(jobs)):
            pool.add(number)
        for number, reply in pool.run():
            yield jobs[number], reply


class WorkerPool(Generic[JobT, ReplyT]):
    """Takes jobs at any time. In each worker, `serve` receives jobs from a pipe and sends a reply to each.

    No reply may be None. If a worker dies, `stand_in` gives the reply to its job.
    """

    def __init__(
        self,
        serve: Callable[[Connection], None],
        stand_in: Callable[[JobT], ReplyT],
        places: int,
        reuses_workers: bool = True,
    ) -> None:
        self._serve, self._stand_in = serve, stand_in
        self._places, self._reuses_workers = places, reuses_workers
        self.waiting: deque[JobT] = deque()
        self._idle: list[_Worker] = []
        # Each one's job, and when it began.
        self._busy: dict[_Worker, tuple[JobT, float]] = {}
        self._recent_durations: deque[float] = deque(maxlen=10)

    @property
    def pipes(self) -> list[Connection]:
        """One of them becomes readable when `finished` has something to do."""
        return [worker.pipe for worker in (*self._idle, *self._busy)]

    def add(self, job: JobT) -> None:
        self.waiting.append(job)

    def run(self) -> Generator[tuple[JobT, ReplyT], None, None]:
        """Until all that were added are finished."""
        while self.waiting or self._busy:
            self.dispatch()
            wait(self.pipes, timeout=0.5)
            yield from self.finished()

    def start_workers(self) -> None:
        """Before there is a job for them."""
        self._idle += [_Worker(self._serve) for _ in range(self._places)]

    def dispatch(self) -> None:
        while self.waiting and self._has_room():
            worker = self._idle.pop() if self._idle else _Worker(self._serve)
            job = self.waiting.popleft()
            self._busy[worker] = job, time.monotonic()
            # If the worker has ended, `finished` learns why.
            with contextlib.suppress(ConnectionError):
                worker.pipe.send(job)

    def finished(self) -> list[tuple[JobT, ReplyT]]:
        """Does not wait. A fault in the course is raised here."""
        ready, done = wait(self.pipes, timeout=0), []
        for worker in [worker for worker in self._idle if worker.pipe in ready]:
            # With no job, it can only have ended.
            worker.receive()
            self._idle.remove(worker)
        for worker in [worker for worker in self._busy if worker.pipe in ready]:
            reply = worker.receive()
            job, began = self._busy.pop(worker)
            if reply is not None and self._reuses_workers:
                self._idle.append(worker)
                self._recent_durations.append(time.monotonic() - began)
            else:
                worker.stop()
            done.append((job, self._stand_in(job) if reply is None else reply))
        return done

    def close(self) -> None:
        for worker in [*self._idle, *self._busy]:
            worker.stop()

    def _has_room(self) -> bool:
        if not self._reuses_workers:
            return len(self._busy) < self._places
        patience = max(_STRAGGLER_SECONDS, _STRAGGLER_FACTOR * min(self._recent_durations, default=1))
        prompt = sum(time.monotonic() - began < patience for _, began in self._busy.values())
        return prompt < self._places and len(self._busy) < self._places * _MOST_WORKERS_PER_PLACE


class _Worker:
    """A fork of this process that runs `serve`, and does not outlive us."""

    def __init__(self, serve: Callable[[Connection], None]) -> None:
        self.pipe, workers_end = multiprocessing.Pipe()
        self._process = multiprocessing.get_context("fork").Process(target=_work, args=(serve, workers_end))
        self._process.start()
        workers_end.close()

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
