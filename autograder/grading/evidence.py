"""Whether a lost mark is final. Pure.

It is final only if the answer is blank and nothing else could be it, or if the answer and all that it uses
ran as the student ran them and a check then found a wrong value or an error of the answer's own.
"""

import re
from collections.abc import Iterator

from autograder.common.notes import Note
from autograder.course import flow
from autograder.course.assignment import Question, Role
from autograder.grading.baseline import Baseline
from autograder.grading.doubts import Doubt
from autograder.grading.trace import Attempt, Event
from autograder.sandbox.faults import Origin
from autograder.submission.differences import Difference
from autograder.submission.strays import coded_elsewhere, unassigned_value
from autograder.submission.work import Work

# The names under which IPython keeps earlier outputs.
_HISTORY = re.compile(r"Out|_oh|_{1,3}|_\d+")


def doubt_about_loss(attempt: Attempt, work: Work, baseline: Baseline) -> Note[Doubt] | None:
    if is_blank(attempt, work):
        return _answered_elsewhere(attempt.question, work)
    doubts = (
        _answered_in_another_way(attempt, work),
        _master_fails(attempt, baseline),
        _obstacles(attempt, baseline),
        _names_out_of_reach(attempt, work),
        _left_in_the_kernel(attempt, work),
        _other_machine(attempt, work),
        _test_needs_the_solution(attempt, work),
        _differences(attempt, work),
        _order(attempt),
    )
    return next((doubt for kind in doubts for doubt in kind), None)


def doubt_about_pass(attempt: Attempt, work: Work, baseline: Baseline) -> Note[Doubt] | None:
    """A plain test runs beside the student's code, which can make it pass without answering."""
    seen, usual = attempt.observed, baseline.observed.get(attempt.question.cell)
    if usual is None:
        return None
    if seen.wildcard and not usual.wildcard:
        return Note(Doubt.WILDCARD)
    for name, identity in usual.functions.items():
        if seen.functions.get(name, identity) != identity and name not in work.names_theirs_to_edit:
            return Note(Doubt.FUNCTION_REPLACED, name)
    return Note(Doubt.LIBRARY_WROTE) if seen.noises - usual.noises else None


def is_blank(attempt: Attempt, work: Work) -> bool:
    """Nothing that the student wrote answers it, in its own cell or by its name."""
    question = attempt.question
    given = {s.text for cell in question.assessed for s in flow.statements_of(cell.released)}
    written = (
        s for cell in work.notebook.work_on(*question.assessed) for s in flow.statements_of(cell.source)
    )
    if any(statement.text not in given and not statement.is_placeholder for statement in written):
        return False
    imported = {module for event in attempt.uses.events for module in event.statement.modules}
    if work.has_edited_files or imported & work.own_modules:
        return False
    return not answering_events(attempt, work)


def answering_events(attempt: Attempt, work: Work) -> list[Event]:
    """The student's statements that give the check what the question asks for."""
    question, notebook = attempt.question, work.notebook
    theirs = [
        event for event in attempt.uses.events if event.cell.is_work and not event.statement.is_placeholder
    ]
    if not question.asks:
        return theirs
    earlier = work.master.questions[: work.master.questions.index(question)]
    if any(other.asks & question.asks and other.assessed != question.assessed for other in earlier):
        # What an earlier question left under the same name is no answer to this one.
        start = notebook.place_of([*work.master.prompts_of(question), earlier[-1].cell][0])
        theirs = [e for e in theirs if attempt.is_answer(e) or e.cell in notebook.cells[start:]]
    return [event for event in theirs if event.touches & question.asks]


def _answered_elsewhere(question: Question, work: Work) -> Note[Doubt] | None:
    if (
        not any(work.notebook.copies[cell] for cell in (*question.answers, question.cell))
        and question.answers
    ):
        return Note(Doubt.QUESTION_ABSENT)
    if line := unassigned_value(question, work.notebook):
        return Note(Doubt.ANSWERED_ELSEWHERE, f"`{line}`")
    if cell := coded_elsewhere(question, work.notebook):
        return Note(Doubt.ANSWERED_ELSEWHERE, f"`{flow.first_line(cell.source)}`")
    if name := work.file_that_defines(question.asks):
        return Note(Doubt.ANSWERED_ELSEWHERE, name)
    answered = any(
        cell.master and cell.master.role is Role.ANSWER for cell in work.notebook.cells if cell.is_work
    )
    if work.documents and not answered:
        return Note(Doubt.ANSWERED_ELSEWHERE, work.documents[0])
    return None


def _answered_in_another_way(attempt: Attempt, work: Work) -> Iterator[Note[Doubt]]:
    """The cell has work in it, but none that sets the name which the check reads."""
    asked = attempt.question.asks & attempt.uses.names
    is_tried = any(
        asked & flow.names_bound_by(cell.source) for cell in work.notebook.work_on(*attempt.question.assessed)
    )
    is_unset = asked and not is_tried and not answering_events(attempt, work)
    if is_unset and (line := unassigned_value(attempt.question, work.notebook)):
        yield Note(Doubt.ANSWERED_ELSEWHERE, f"`{line}`")


def _master_fails(attempt: Attempt, baseline: Baseline) -> Iterator[Note[Doubt]]:
    if problem := baseline.failures.get(attempt.question.cell):
        yield Note(Doubt.MASTER_FAILS, detail=problem)


def _obstacles(attempt: Attempt, baseline: Baseline) -> Iterator[Note[Doubt]]:
    """Statements that the check rests on and that did not run, other than by the answer's own error."""
    uses = attempt.uses
    stubs = (event.cell.master for event in attempt.events if not event.cell.is_work)
    needs_a_blank = any(cell and cell.is_answer and cell.defines & uses.unbound for cell in stubs)
    needs_a_blank |= any(fault.kind == "NotImplementedError" for fault in attempt.all_faults)
    lacks_a_name = attempt.missing_names or attempt.reads & uses.unbound
    unknown = [event for event in attempt.events if event.statement.binds_unknown] if lacks_a_name else []
    for event in (*uses.events, *unknown):
        fault, cell = event.fault, event.cell
        if (
            fault is None
            or fault.kind == "NotImplementedError"
            or (cell.master and cell.master.is_answer and not cell.is_work)
        ):
            continue
        is_own = fault.origin in (Origin.CODE, Origin.STOPPED)
        # Otherwise it failed for the student too, and the answer ran as they ran it.
        leaves_a_gap = event.touches & uses.unbound or fault.origin is Origin.STOPPED
        if not cell.is_work and cell.master:
            # If it runs for the master, the student's code that it calls is what failed.
            if not is_own or (cell.master, event.number) in baseline.faults:
                yield Note(Doubt.COURSES_CELL, cell.master.name or "given code", fault.words)
        elif not is_own or (event in unknown and fault.kind != "NameError"):
            yield Note(Doubt.OBSTACLE, event.statement.shown, fault.words)
        elif (
            fault.kind == "SyntaxError"
            and cell.submitted
            and cell.submitted.clean_run
            and cell.submitted.on_newer_python
        ):
            yield Note(Doubt.NEWER_PYTHON, event.statement.shown)
        elif leaves_a_gap and not attempt.is_answer(event) and not needs_a_blank:
            yield Note(Doubt.NEEDS_FAILED_WORK, event.statement.shown, fault.words)
    for fault in attempt.faults:
        if fault.origin is Origin.SURROUNDINGS:
            yield Note(Doubt.OBSTACLE_IN_CHECK, detail=fault.kind)


def _names_out_of_reach(attempt: Attempt, work: Work) -> Iterator[Note[Doubt]]:
    missing = attempt.missing_names - attempt.question.asks
    failed = {(event.cell, event.number) for event in attempt.events if event.fault}
    for cell in (cell for cell in work.notebook.cells if cell.is_work and missing):
        for number, statement in enumerate(flow.statements_of(cell.source)):
            if (
                (names := statement.binds & missing)
                and not statement.is_placeholder
                and (cell, number) not in failed
            ):
                yield Note(Doubt.DEFINED_ELSEWHERE, min(names))


def _left_in_the_kernel(attempt: Attempt, work: Work) -> Iterator[Note[Doubt]]:
    """An earlier output, or a name from a cell that has since been deleted."""
    read = {
        name
        for e in attempt.uses.events
        if e.cell.is_work
        for name in e.statement.reads | e.statement.reads_later
    }
    for name in sorted(read & attempt.uses.unbound):
        if _HISTORY.fullmatch(name) or (
            name in attempt.missing_names and _worked_for_the_student(attempt, work, name)
        ):
            yield Note(Doubt.KERNELS_MEMORY, name)


def _other_machine(attempt: Attempt, work: Work) -> Iterator[Note[Doubt]]:
    """Code that met no obstacle that we can see, and yet may have gone otherwise for the student."""
    for event in (event for event in attempt.uses.events if event.cell.is_work):
        statement, fault = event.statement, event.fault
        is_still_missing = statement.catches and statement.binds & attempt.missing_names
        if not fault and (statement.asks_about_machine or is_still_missing):
            yield Note(Doubt.DEPENDS_ON_MACHINE, statement.shown)
        elif fault and attempt.is_answer(event) and _worked_for_the_student(attempt, work, fault.kind):
            yield Note(Doubt.WORKED_FOR_STUDENT, statement.shown, fault.words)


def _test_needs_the_solution(attempt: Attempt, work: Work) -> Iterator[Note[Doubt]]:
    solutions = (cell.solved for cell in work.master.cells if cell.is_answer and cell.is_code)
    asked = {name for question in work.master.questions for name in question.asks}
    unasked = {name for solution in solutions for name in flow.names_bound_by(solution)} - asked
    for name in sorted(attempt.missing_names & attempt.reads & unasked):
        yield Note(Doubt.TEST_NEEDS_SOLUTION, name)


def _worked_for_the_student(attempt: Attempt, work: Work, trouble: str) -> bool:
    """By what they saved, the answer and then its check ran, and the check does not mention the trouble."""
    cells = work.notebook.cells
    answer = [cell.submitted for cell in work.notebook.work_on(*attempt.question.assessed) if cell.submitted]
    check = cells[work.notebook.place_of(attempt.question.cell)].submitted
    has_outputs = any(cell.submitted and cell.submitted.outputs for cell in cells)
    if not (has_outputs and answer and check and check.clean_run and trouble not in str(check.outputs)):
        return False
    return all(cell.clean_run and cell.clean_run < check.clean_run for cell in answer)


def _differences(attempt: Attempt, work: Work) -> Iterator[Note[Doubt]]:
    for difference in work.differences:
        if _bears_on(difference, attempt, work):
            yield Note(Doubt.GIVEN_DIFFERS, difference.label)


def _bears_on(difference: Difference, attempt: Attempt, work: Work) -> bool:
    question, cell, cells = attempt.question, difference.cell, work.master.cells
    if question.is_quiz or (cell and cells.index(cell) > cells.index(question.cell)):
        return False
    if cell and cell.role is Role.TEST:
        return cell is question.cell and bool(difference.names & attempt.uses.unbound)
    if cell and (cell in question.assessed or cell in work.master.prompts_of(question)):
        return True
    # An edit of an unlocked cell has been tried both ways.
    was_tried = cell is not None and cell.role is Role.GIVEN and not difference.by_course
    imported = {name for event in attempt.uses.events for name in event.statement.modules}
    if difference.names & (attempt.uses.names | imported) and not was_tried:
        return True
    if question.asks_for_code:
        return False
    # A value may have been worked out by hand, from data that no code of the student's names.
    needed = {name for cell in question.assessed for name in flow.names_read_by(cell.solved)}
    return (difference.by_course and difference.is_data) or bool(
        difference.names & needed - attempt.uses.names
    )


def _order(attempt: Attempt) -> Iterator[Note[Doubt]]:
    """Moving a cell can change a result only where two cells of work touch one name."""
    theirs = [event for event in attempt.events if event.cell.is_work and not event.statement.is_import]
    for moved in (event for event in theirs if event.cell.moved):
        names = moved.touches & attempt.uses.names
        if any(event.cell is not moved.cell and event.touches & names for event in theirs):
            yield Note(Doubt.OUT_OF_ORDER)
            return
