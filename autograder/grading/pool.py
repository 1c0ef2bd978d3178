"""Checker processes, each forked once and then given one submission after another."""

import contextlib
from collections.abc import Generator, Iterable
from multiprocessing.connection import Connection
from pathlib import Path

from autograder.course.assignment import Assignment
from autograder.course.questions import MasterQuestion
from autograder.grading.checker import Checker, with_checker
from autograder.grading.grader import Grader, grader_error
from autograder.grading.result import Result
from autograder.grading.trial import try_master
from autograder.grading.workers import WorkerPool
from autograder.sandbox.client import ForkServer
from autograder.submission.files import Submission

# A submission, and the folder for its result.
GradingJob = tuple[Submission, Path | None]


def grade_all(
    assignment: Assignment, server: ForkServer, to_grade: Iterable[GradingJob], jobs: int
) -> Generator[Result, None, None]:
    """Results in the order that they finish."""
    with contextlib.closing(GraderPool(assignment, server, jobs)) as pool:
        for job in to_grade:
            pool.add(job)
        for _, result in pool.run():
            yield result


class GraderPool(WorkerPool[GradingJob, Result]):
    """Its workers stay warm until it is closed, which must be before the server is."""

    def __init__(self, assignment: Assignment, server: ForkServer, jobs: int) -> None:
        super().__init__(self._grade_each, self._result_of_a_death, jobs)
        self._assignment, self._server = assignment, server
        self._handed_in: set[str] = set()
        self._to_rehearse: list[MasterQuestion] = []

    def warm_up(self) -> None:
        """Start the workers before there is a submission. While they wait, they rehearse."""
        self._to_rehearse = list(self._assignment.checked.values())
        self.start_workers()

    def add(self, job: GradingJob) -> None:
        super().add(job)
        self._handed_in.update(job[0].files)

    def _result_of_a_death(self, job: GradingJob) -> Result:
        return grader_error(self._assignment, *job, "The checker's process ended.")

    def _grade_each(self, pipe: Connection) -> None:
        def loop(checker: Checker) -> None:
            grader = Grader(checker, self._server, try_master(checker, self._server, self._handed_in))
            while True:
                while self._to_rehearse and not pipe.poll():
                    grader.rehearse(self._to_rehearse.pop())
                pipe.send(grader.grade(*pipe.recv()))

        with_checker(self._assignment, loop)
