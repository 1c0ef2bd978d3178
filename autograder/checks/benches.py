"""The masters, run in the sandbox, for inputs that no author has tried: the checker must survive them."""

import contextlib

from autograder.checks.bench import Bench
from autograder.checks.reference import places_of_change
from autograder.course.assignment import Assignment
from autograder.course.questions import MasterQuestion, Role
from autograder.sandbox.client import ForkServer
from autograder.sandbox.session import Session
from autograder.sandbox.steps import Step

# One bench serves a whole class.
_LIFETIME_SECONDS = 1e6


class MasterBenches(contextlib.ExitStack):
    """Each is started when first needed. Questions share one unless a cell between them changes a name."""

    def __init__(self, assignment: Assignment, server: ForkServer) -> None:
        super().__init__()
        self._assignment, self._server = assignment, server
        self._ends = places_of_change(assignment.code_cells)
        self._started: dict[tuple[str, int | None], Bench] = {}

    def at(self, question: MasterQuestion) -> Bench:
        place = question.notebook, self._ends.get(question.id)
        if place not in self._started:
            self._started[place] = self._start(*place)
        return self._started[place]

    def _start(self, notebook: str, end: int | None) -> Bench:
        assignment, course = self._assignment, self._assignment.course
        limits = course.limits.model_copy(update={"submission_seconds": _LIFETIME_SECONDS})
        session = self.enter_context(Session(self._server, assignment.files, limits, course.settings.seed))
        wanted = set(assignment.code_cells[:end])
        for master in assignment.masters:
            session.forget(session.keep_files())
            for cell in master.cells:
                if cell in wanted and not cell.has_hidden_checks:
                    source = cell.released if cell.role is Role.TEST else cell.solved
                    session.run(Step(source, keeps_going=True), draw=False)
            if master.name == notebook:
                break
        return Bench(session)
