"""Signs that an answer, or something that it uses, did not run here as it did for the student. Pure."""

import ast
import re
from collections.abc import Iterator

from autograder.common.notes import Note
from autograder.course import code, flow
from autograder.diagnosis.visible import calls_of, file_names
from autograder.grading.baseline import Baseline
from autograder.grading.doubts import Doubt
from autograder.grading.trace import Attempt, Event
from autograder.sandbox.disturbance import file_key
from autograder.sandbox.faults import Fault, Origin
from autograder.sandbox.steps import Observed
from autograder.submission.work import Work

# The names under which IPython keeps earlier outputs.
_HISTORY = re.compile(r"Out|_oh|_{1,3}|_\d+")


def failed_statements(attempt: Attempt, baseline: Baseline) -> Iterator[Note[Doubt]]:
    """Those that the check rests on, unless the error is the answer's own."""
    events = list(attempt.uses.events)
    if attempt.missing_names or attempt.reads & attempt.uses.unbound:
        # A magic or `import *` that failed may have been meant to supply the name.
        events += [event for event in attempt.events if event.statement.binds_unknown]
    for event in events:
        if event.fault is None or event.fault.kind == "NotImplementedError" or event.cell.is_stub:
            continue
        if event.cell.is_work:
            yield from _in_the_students_code(event, event.fault, attempt)
            continue
        # If it runs for the master, what failed is the student's code that it calls.
        origin = event.cell.master
        if origin and (not event.fault.is_the_codes_own or (origin, event.number) in baseline.faults):
            yield Note(Doubt.COURSES_CELL, origin.name or "given code", event.fault.words)
    for fault in attempt.faults:
        if not (fault.is_the_codes_own or _is_missing_on_purpose(fault, attempt, baseline)):
            yield Note(Doubt.OBSTACLE_IN_CHECK, detail=fault.kind)


def _is_missing_on_purpose(fault: Fault, attempt: Attempt, baseline: Baseline) -> bool:
    """The test hands the function this file's name, and the master passes although there is no such file."""
    question = attempt.question
    if fault.kind != "FileNotFoundError" or question.cell not in baseline.passed:
        return False
    test = ast.Module(code.statements(question.cell.solved), [])
    is_named = any(fault.missing in file_names(call) for call in calls_of(test, question.functions))
    return is_named and file_key(fault.missing) not in baseline.data[question.cell]


def caught_by_the_test(seen: Observed, usual: Observed) -> Iterator[Note[Doubt]]:
    """What the master raises there too is part of the test."""
    for kind in sorted(f.kind for f in seen.caught - usual.caught if not f.in_a_check().is_the_codes_own):
        yield Note(Doubt.OBSTACLE_IN_CHECK, detail=kind)


def _in_the_students_code(event: Event, fault: Fault, attempt: Attempt) -> Iterator[Note[Doubt]]:
    statement, saved = event.statement, event.cell.submitted
    if not fault.is_the_codes_own or (statement.binds_unknown and fault.kind != "NameError"):
        yield Note(Doubt.OBSTACLE, statement.shown, fault.words)
    if fault.kind == "SyntaxError" and saved and saved.clean_run and saved.on_newer_python:
        yield Note(Doubt.NEWER_PYTHON, statement.shown)
    # It failed for the student too, which matters only if it left this answer without something.
    leaves_a_gap = event.touches & attempt.uses.unbound or fault.origin is Origin.STOPPED
    if leaves_a_gap and not attempt.is_answer(event) and not _needs_a_blank(attempt):
        yield Note(Doubt.NEEDS_FAILED_WORK, statement.shown, fault.words)


def _needs_a_blank(attempt: Attempt) -> bool:
    """It rests on an earlier answer that was not given, so it could not have run anywhere."""
    stubs = (event.cell.master for event in attempt.events if event.cell.is_stub)
    if any(stub and stub.defines & attempt.uses.unbound for stub in stubs):
        return True
    return any(fault.kind == "NotImplementedError" for fault in attempt.all_faults)


def missing_names(attempt: Attempt, work: Work) -> Iterator[Note[Doubt]]:
    """A name that was not found is a typo, unless something shows that it was meant to be there."""
    missing = attempt.missing_names
    failed = {(event.cell, event.number) for event in attempt.events if event.fault}
    for cell in (cell for cell in work.notebook.cells if missing and cell.is_work):
        for number, statement in enumerate(flow.statements_of(cell.source)):
            names = statement.binds & missing - attempt.question.asks
            if names and not statement.is_placeholder and (cell, number) not in failed:
                yield Note(Doubt.DEFINED_ELSEWHERE, min(names))

    read = {name for e in attempt.uses.students for name in e.statement.reads | e.statement.reads_later}
    for name in sorted(read & attempt.uses.unbound):
        cell_was_deleted = name in missing and _worked_for_the_student(attempt, work, name)
        if cell_was_deleted or _HISTORY.fullmatch(name):
            yield Note(Doubt.KERNELS_MEMORY, name)

    solutions = (cell.solved for cell in work.master.cells if cell.is_answer and cell.is_code)
    asked = {name for question in work.master.questions for name in question.asks}
    unasked = {name for solution in solutions for name in flow.names_bound_by(solution)} - asked
    for name in sorted(missing & attempt.reads & unasked):
        yield Note(Doubt.TEST_NEEDS_SOLUTION, name)


def another_machine(attempt: Attempt, work: Work) -> Iterator[Note[Doubt]]:
    """Code that met no obstacle that we can see, and yet may have gone otherwise for the student."""
    for event in attempt.uses.students:
        statement, fault = event.statement, event.fault
        hid_an_error = statement.catches and statement.binds & attempt.missing_names
        if not fault and (statement.asks_about_machine or hid_an_error):
            yield Note(Doubt.DEPENDS_ON_MACHINE, statement.shown)
        elif fault and attempt.is_answer(event) and _worked_for_the_student(attempt, work, fault.kind):
            yield Note(Doubt.WORKED_FOR_STUDENT, statement.shown, fault.words)


def another_order(attempt: Attempt) -> Iterator[Note[Doubt]]:
    """Moving a cell can change a result only where two cells of work touch one name."""
    events = [event for event in attempt.events if event.cell.is_work and not event.statement.is_import]
    for moved in (event for event in events if event.cell.moved):
        names = moved.touches & attempt.uses.names
        if any(event.cell is not moved.cell and event.touches & names for event in events):
            yield Note(Doubt.OUT_OF_ORDER)


def _worked_for_the_student(attempt: Attempt, work: Work, trouble: str) -> bool:
    """By what they saved, the answer and then its check ran, and the check does not mention the trouble."""
    notebook = work.notebook
    if not any(cell.submitted and cell.submitted.outputs for cell in notebook.cells):
        return False
    check = notebook.cells[notebook.place_of(attempt.question.cell)].submitted
    if check is None or check.clean_run is None or trouble in str(check.outputs):
        return False
    runs = [
        cell.submitted and cell.submitted.clean_run for cell in notebook.work_on(*attempt.question.assessed)
    ]
    return bool(runs) and all(run and run < check.clean_run for run in runs)
