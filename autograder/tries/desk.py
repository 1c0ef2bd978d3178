"""One assignment's queue: what has arrived, what is being graded, and what waits to be filed.

Grading and answering happen in a scratch folder. Only filing needs the course's lock, so a long `grade` by
the instructor holds up no student, and one student's endless loop holds up only their own next submission.
"""

import contextlib
import shutil
import tempfile
import time
from collections.abc import Iterator
from multiprocessing.connection import Connection
from pathlib import Path

from filelock import FileLock, Timeout

from autograder.common.errors import UserError
from autograder.course.assignment import Assignment
from autograder.course.origins import folded_id
from autograder.gradebook.duedates import read_dates
from autograder.grading.pool import GraderPool
from autograder.grading.preload import start_server, trusted_imports
from autograder.sandbox.client import ForkServer
from autograder.submission.copies import leave_out_copies
from autograder.submission.files import Submission, scan
from autograder.tries.answering import Answerer
from autograder.tries.deadlines import expects_work
from autograder.tries.exchange import Arrival, Exchange, seconds_until_whole
from autograder.tries.filing import enter, file_work
from autograder.tries.job import Job
from autograder.tries.ledger import Ledger
from autograder.tries.log import Log

_MOST_TAKEN_AT_ONCE = 40
_RETRY_SECONDS = 30
# Filing costs about the same for one submission as for ten. Under load, it gives way to grading for longer.
_FILING_SECONDS = 5
_FILING_SECONDS_UNDER_LOAD = 30
# The workers of a `watch` that was killed share its lock, and take a moment to end.
_LOCK_SECONDS = 2


class Desk:
    def __init__(
        self, assignment: Assignment, jobs: int, confined: bool, log: Log, servers: contextlib.ExitStack
    ) -> None:
        """`servers` must outlast every desk, since each worker inherits the sockets of all of them."""
        self._assignment, self._jobs, self._confined = assignment, jobs, confined
        self._log, self._servers = log, servers
        self._exchange, self._ledger = Exchange(assignment), Ledger(assignment)
        self._answerer = Answerer(assignment, self._exchange, self._ledger, log)
        self._lock = FileLock(self._ledger.folder / ".autograder.lock", mode=0o666)
        try:
            self._lock.acquire(timeout=_LOCK_SECONDS)
        except Timeout:
            raise UserError(f"another `autograder watch` is already answering {assignment.id}.") from None
        self._scratch = Path(tempfile.mkdtemp(prefix="autograder-tries-"))
        self._server: ForkServer | None = None
        self._pool: GraderPool | None = None
        # These three are by a folder's name in the exchange.
        self._seen: set[str] = set()
        self._arrived: dict[str, Arrival] = {}
        self._retry_at: dict[str, float] = {}
        # By the folder that its result goes in.
        self._grading: dict[Path | None, Job] = {}
        self._unfiled: list[Job] = []
        self._filed_at = 0.0
        self.has_failed_to_grade = False

    @property
    def pipes(self) -> list[Connection]:
        return self._pool.pipes if self._pool else []

    @property
    def is_busy(self) -> bool:
        """Whether work is being graded, or waits to be. Work that has failed before does not count."""
        waiting = (arrival for name, arrival in self._arrived.items() if name not in self._retry_at)
        return bool(self._grading) or any(seconds_until_whole(a.folder) is not None for a in waiting)

    def warm_up(self) -> None:
        if expects_work(self._assignment):
            self._running_pool([]).warm_up()

    def step(self, inbound: set[str]) -> None:
        """`inbound` names all that is in the exchange."""
        for name in inbound - self._seen:
            if (arrival := self._exchange.arrival(name)) and not self._ledger.is_done(name):
                self._arrived[name] = arrival
        self._seen |= inbound
        try:
            self._answer_what_is_graded()
            # Taking in one submission costs as much as taking in many, so it waits until the workers need more.
            if not self._is_behind and (ready := self._ready()):
                self._take(ready)
            if self._pool:
                self._pool.dispatch()
        except (UserError, OSError) as error:
            self._postpone_all(error)
        patience = _FILING_SECONDS_UNDER_LOAD if self._is_behind else _FILING_SECONDS
        if time.monotonic() - self._filed_at > patience:
            self.file(wait=False)

    def file(self, wait: bool) -> None:
        if not self._unfiled:
            return
        try:
            with self._assignment.course.locked(wait=wait):
                self._file_all()
        except Timeout:
            pass
        except (UserError, OSError) as error:
            self._log.attention(f"{self._assignment.id}: answered, but not yet in the gradebook: {error}", 2)
        self._filed_at = time.monotonic()

    def close(self) -> None:
        """What is not filed yet is taken up again by the next desk, and uses no second try."""
        if self._pool:
            self._pool.close()
        shutil.rmtree(self._scratch)
        self._lock.release()

    @property
    def _is_behind(self) -> bool:
        return bool(self._pool and self._pool.waiting)

    def _running_pool(self, submissions: list[Submission]) -> GraderPool:
        if self._server is None:
            self._server = self._servers.enter_context(
                start_server(self._assignment, submissions, self._confined)
            )
        elif unloaded := trusted_imports(submissions) - self._server.preloaded:
            self._server.preload(sorted(unloaded))
        if self._pool is None:
            self._pool = GraderPool(self._assignment, self._server, self._jobs)
        return self._pool

    def _ready(self) -> list[Arrival]:
        """Each student's oldest whole submission, unless one of theirs is being graded."""
        taken, ready = {folded_id(job.student) for job in self._grading.values()}, []
        for name, arrival in sorted(self._arrived.items(), key=lambda item: item[1].stamp):
            if folded_id(arrival.student) in taken or self._retry_at.get(name, 0) > time.monotonic():
                continue
            if (seconds := seconds_until_whole(arrival.folder)) is not None:
                taken.add(folded_id(arrival.student))
            if seconds == 0:
                ready.append(arrival)
        return ready[:_MOST_TAKEN_AT_ONCE]

    def _take(self, arrivals: list[Arrival]) -> None:
        dates, tasks = read_dates(self._assignment), []
        for arrival in arrivals:
            name = arrival.folder.name
            del self._arrived[name]
            scratch = Path(tempfile.mkdtemp(dir=self._scratch))
            with self._contained(name, scratch):
                if job := self._answerer.take(arrival, dates, scratch):
                    tasks.append((scan(self._assignment, job.student, job.submitted), job.graded))
                    self._grading[job.graded] = job
                else:
                    shutil.rmtree(scratch)
        submissions = [submission for submission, _ in tasks]
        if submissions:
            pool = self._running_pool(submissions)
            leave_out_copies(self._assignment, submissions)
            for task in tasks:
                pool.add(task)

    def _answer_what_is_graded(self) -> None:
        if self._pool is None:
            return
        finished = self._pool.finished()
        self._pool.dispatch()
        for (submission, graded), result in finished:
            job = self._grading.pop(graded)
            job.result = result
            self.has_failed_to_grade |= result.status == "grader_error"
            with self._contained(job.name, job.scratch):
                self._answerer.answer(job, submission, result)
                self._unfiled.append(job)

    def _file_all(self) -> None:
        results = {}
        for job in self._unfiled:
            with self._contained(job.name, job.scratch):
                keep = self._exchange.keeps_work_on_time
                results[job] = file_work(self._assignment, job, self._ledger.folder, keep)
        self._unfiled = list(results)
        enter(self._assignment, [result for result in results.values() if result])
        self._ledger.mark_done(job.name for job in results)
        self._unfiled = []
        for job in results:
            shutil.rmtree(job.scratch)

    @contextlib.contextmanager
    def _contained(self, name: str, scratch: Path) -> Iterator[None]:
        """Whatever goes wrong with one submission must not stop the class's."""
        try:
            yield
        except Exception as error:
            cause = error if isinstance(error, UserError | OSError) else repr(error)
            self._log.attention(f"{name} stays in the exchange, to be tried again: {cause}")
            self._postpone(name)
            shutil.rmtree(scratch, ignore_errors=True)

    def _postpone_all(self, error: Exception) -> None:
        """A fault of the course or the machine. The work stays in the exchange, and uses no try."""
        self._log.attention(f"{self._assignment.id}: {error}", status=2)
        if self._pool:
            self._pool.close()
        for job in self._grading.values():
            shutil.rmtree(job.scratch)
        for name in (*self._arrived, *(job.name for job in self._grading.values())):
            self._postpone(name)
        self._pool, self._grading = None, {}

    def _postpone(self, name: str) -> None:
        if arrival := self._exchange.arrival(name):
            self._arrived[name] = arrival
            self._retry_at[name] = time.monotonic() + _RETRY_SECONDS
