"""Trying the master before any student, so that a fault of the course costs nobody a mark."""

import json
import tempfile
from collections.abc import Collection
from pathlib import Path, PurePosixPath

from autograder.common.errors import UserError
from autograder.course.assignment import Assignment, Master
from autograder.grading.baseline import Baseline
from autograder.grading.checker import Checker
from autograder.grading.execute import Execution
from autograder.grading.trace import Attempt, events_of
from autograder.sandbox.client import ForkServer
from autograder.sandbox.faults import Fault, Origin
from autograder.sandbox.session import OutOfTime, Session
from autograder.submission.files import Submission
from autograder.submission.restored import Placed, Restored
from autograder.submission.work import Work

_ADVICE = {
    Origin.CODE: "Correct the master.",
    Origin.SURROUNDINGS: "Install the package, or list the data under `readable` in course.yaml.",
    Origin.STOPPED: "Make it lighter, or raise `limits` in course.yaml.",
}


def try_master(checker: Checker, server: ForkServer, handed_in: Collection[str] = ()) -> Baseline:
    """Raises `UserError` if the course's own code fails. `handed_in` names the files that students supply."""
    assignment, course, baseline = checker.assignment, checker.assignment.course, Baseline()
    with tempfile.TemporaryDirectory(dir=server.scratch) as folder:
        files = dict(assignment.files)
        for master in assignment.masters:
            solved = master.answered({cell: cell.solved for cell in master.cells if cell.is_answer})
            files[master.path.name] = Path(folder, master.path.name)
            files[master.path.name].write_text(json.dumps(solved))
        with Session(server, files, course.limits, course.settings.seed) as session:
            for master in assignment.masters:
                session.next_notebook()
                execution = Execution(_solved(assignment, master), session, checker)
                try:
                    execution.check_all(draw=False)
                except OutOfTime:
                    raise _refusal(master, "it uses up `submission_seconds`", Origin.STOPPED) from None
                _learn(execution, baseline)
                for attempt in execution.attempts.values():
                    if attempt.question.cell in baseline.failures:
                        _blame_the_course(attempt, master, assignment, handed_in)
    return baseline


def _solved(assignment: Assignment, master: Master) -> Work:
    cells = [
        Placed("code", cell.solved if cell.is_answer else cell.cell["source"], cell, is_work=cell.is_answer)
        for cell in master.cells
        if cell.is_code
    ]
    return Work(assignment, Submission(""), master, Restored(cells, [], {}), [])


def _learn(execution: Execution, baseline: Baseline) -> None:
    for run in execution.runs:
        if run.cell.master and not run.cell.is_work:
            baseline.faults |= {(run.cell.master, number) for number in (*run.ran.raised, *run.step.stops)}
    for test, attempt in execution.attempts.items():
        baseline.observed[test] = attempt.observed
        # A test that ends in a number has run as it should, whatever the number.
        if attempt.lost_marks and (attempt.faults or test.has_hidden_checks):
            baseline.failures[test] = attempt.result.findings[0].problem


def _blame_the_course(
    attempt: Attempt, master: Master, assignment: Assignment, handed_in: Collection[str]
) -> None:
    """A master need not hold all that students hand in, so it may fail a test without any fault."""
    faults = attempt.all_faults
    supplied = {PurePosixPath(name).name for name in handed_in}
    supplied |= {PurePosixPath(name).parts[0].removesuffix(".py") for name in handed_in}
    lacks_their_file = any(
        PurePosixPath(fault.missing).name in supplied
        for fault in faults
        if fault.origin is Origin.SURROUNDINGS
    )
    if lacks_their_file or any(fault.kind == "NotImplementedError" for fault in faults):
        return
    failed = [event for event in events_of(attempt.before) if event.fault and not event.cell.is_test]
    for event in (event for event in failed if not event.cell.is_work):
        fault, cell = event.fault, event.cell.master
        is_needed = event.statement in {used.statement for used in attempt.uses.events} or not event.touches
        if fault and cell and is_needed and fault.origin in _ADVICE and not _is_excused(fault, assignment):
            where = f"in the cell '{cell.name}'" if cell.name else "in a given cell"
            raise _refusal(master, f"`{event.statement.shown}` {where} {fault.words}", fault.origin)
    has_solution = any(cell.solved != cell.released for cell in attempt.question.answers)
    for fault in attempt.faults if has_solution and not any(e.cell.is_work for e in failed) else []:
        if fault.kind != "AssertionError" and not _is_excused(fault, assignment):
            raise _refusal(
                master, f"the test '{attempt.question.id}' {fault.words}{_of(fault)}", fault.origin
            )


def _is_excused(fault: Fault, assignment: Assignment) -> bool:
    """The master's copy of a file that students edit is only a stub."""
    return fault.origin is Origin.CODE and bool(assignment.editable_files)


def _of(fault: Fault) -> str:
    return f" for '{fault.missing}'" if fault.missing else ""


def _refusal(master: Master, problem: str, origin: Origin) -> UserError:
    return UserError(
        f"{master.path}: nothing was graded, since the master itself fails: {problem}. {_ADVICE[origin]}"
    )
