"""Trying the master before any student, so that a fault of the course costs nobody a mark."""

import contextlib
import json
import tempfile
from collections.abc import Collection
from pathlib import Path, PurePosixPath

from autograder.common.errors import UserError
from autograder.course import flow
from autograder.course.assignment import Assignment, Master
from autograder.grading.baseline import Baseline
from autograder.grading.checker import Checker
from autograder.grading.execute import Execution, StartingFiles
from autograder.grading.preload import preload_what_the_master_loaded
from autograder.grading.trace import Attempt
from autograder.sandbox.client import ForkServer
from autograder.sandbox.faults import Fault, Origin
from autograder.sandbox.session import OutOfTime, Session
from autograder.submission.files import Submission
from autograder.submission.restored import Restored, RestoredCell
from autograder.submission.work import Work

_ADVICE = {
    Origin.CODE: "Correct the master.",
    Origin.SURROUNDINGS: "Install the package, or list the data under `readable` in course.yaml. "
    "Code can write only beside the notebook, or by `tempfile`.",
    Origin.STOPPED: "Make it lighter, or raise `limits` in course.yaml.",
}


def try_master(checker: Checker, server: ForkServer, handed_in: Collection[str] = ()) -> Baseline:
    """Raises `UserError` if the course's own code fails. `handed_in` names the files that students supply."""
    assignment, course, baseline = checker.assignment, checker.assignment.course, Baseline()
    loaded: list[str] = []
    with tempfile.TemporaryDirectory(dir=server.scratch) as folder:
        files = dict(assignment.files)
        for master in assignment.masters:
            solved = master.answered({cell: cell.solved for cell in master.cells if cell.is_answer})
            files[master.path.name] = Path(folder, master.path.name)
            files[master.path.name].write_text(json.dumps(solved))
        start = StartingFiles(files)
        with Session(server, files, course.limits, course.settings.seed) as session:
            for master in assignment.masters:
                execution = Execution(_solved(assignment, master), session, checker, start, Baseline())
                try:
                    execution.check_all(draw=False)
                except OutOfTime:
                    raise _refusal(master, "it uses up `submission_seconds`", Origin.STOPPED) from None
                loaded += session.loaded_modules()
                # The closing cells load modules too, and may write files for the next notebook.
                with contextlib.suppress(OutOfTime):
                    execution.show()
                loaded += session.loaded_modules()
                if master is not assignment.masters[-1]:
                    start = execution.files_left()
                for attempt in execution.attempts.values():
                    baseline.observed[attempt.question.cell] = attempt.observed
                    baseline.data[attempt.question.cell] = attempt.data
                    baseline.random_states[attempt.question.cell] = attempt.random_states
                    if not attempt.lost_marks:
                        baseline.passed.add(attempt.question.cell)
                    if not _lacks_the_students_part(attempt, assignment, handed_in):
                        _learn(attempt, master, baseline)
    preload_what_the_master_loaded(assignment, server, loaded)
    return baseline


def _solved(assignment: Assignment, master: Master) -> Work:
    cells = [
        RestoredCell(
            "code", cell.solved if cell.is_answer else cell.cell["source"], cell, is_work=cell.is_answer
        )
        for cell in master.cells
        if cell.is_code
    ]
    return Work(assignment, Submission(""), master, Restored(cells, [], {}), [])


def _lacks_the_students_part(attempt: Attempt, assignment: Assignment, handed_in: Collection[str]) -> bool:
    """A master need not hold all that students hand in. Its failing then shows nothing."""
    if not attempt.lost_marks:
        return False
    answers = [cell for cell in attempt.question.assessed if cell.is_code]
    if answers and not any(flow.statements_of(cell.solved) for cell in answers):
        return True
    paths = [PurePosixPath(name) for name in handed_in]
    supplied = {path.name for path in paths} | {path.parts[0].removesuffix(".py") for path in paths}
    for fault in attempt.all_faults:
        if fault.origin is Origin.SURROUNDINGS and PurePosixPath(fault.missing).name in supplied:
            return True
        # The master's copy of a file that students edit is only a stub.
        if fault.kind == "NotImplementedError" or (fault.origin is Origin.CODE and assignment.editable_files):
            return True
    return False


def _learn(attempt: Attempt, master: Master, baseline: Baseline) -> None:
    failed = [event for event in attempt.events if event.fault and not event.cell.is_test]
    given = [event for event in failed if not event.cell.is_work]
    baseline.faults |= {(event.cell.master, event.number) for event in given if event.cell.master}
    # A test that ends in a number has run as it should, whatever the number.
    if not attempt.lost_marks or not (attempt.faults or attempt.question.cell.has_hidden_checks):
        return
    for event in given:
        # A statement may act without a name, as a download does. An assertion only looks.
        may_act = not event.touches and event.fault and event.fault.kind != "AssertionError"
        is_to_blame = may_act or event in attempt.uses.events
        if is_to_blame and event.fault and event.cell.master and event.fault.origin in _ADVICE:
            where = f"the cell '{event.cell.master.name}'" if event.cell.master.name else "a given cell"
            raise _refusal(
                master, f"`{event.statement.shown}` in {where} {event.fault.words}", event.fault.origin
            )
    has_solution = any(cell.solved != cell.released for cell in attempt.question.answers)
    if has_solution and not any(event.cell.is_work for event in failed):
        for fault in (fault for fault in attempt.faults if fault.kind != "AssertionError"):
            raise _refusal(
                master, f"the test '{attempt.question.id}' {fault.words}{_of(fault)}", fault.origin
            )
    baseline.failures[attempt.question.cell] = attempt.result.findings[0].problem


def _of(fault: Fault) -> str:
    return f" for '{fault.missing}'" if fault.missing else ""


def _refusal(master: Master, problem: str, origin: Origin) -> UserError:
    return UserError(
        f"{master.path}: nothing was graded, since the master itself fails: {problem}. {_ADVICE[origin]}"
    )
