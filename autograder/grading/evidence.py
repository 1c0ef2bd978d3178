"""Whether an automatic score is final. Pure.

A loss is final only if the answer is blank and nothing else could be it, or if the answer and all that it uses
ran as the student ran them and a check then found a wrong value or an error of the answer's own.
"""

from collections.abc import Iterator

from autograder.common.notes import Note
from autograder.course import code
from autograder.course.questions import Role
from autograder.grading import blanks, obstacles
from autograder.grading.baseline import Baseline
from autograder.grading.doubts import Doubt
from autograder.grading.plain import may_end_in_no_score
from autograder.grading.trace import Attempt, Event
from autograder.sandbox.steps import Observed
from autograder.submission.differences import Difference
from autograder.submission.work import Work


def doubts_about_loss(attempt: Attempt, work: Work, baseline: Baseline) -> Iterator[Note[Doubt]]:
    """The most telling comes first."""
    if blanks.is_blank(attempt, work):
        yield from blanks.doubts_about_a_blank(attempt.question, work)
    if blanks.fails_for_a_blank(attempt, work):
        return
    if problem := baseline.failures.get(attempt.question.cell):
        yield Note(Doubt.MASTER_FAILS, detail=problem)
    of_the_master = baseline.observed.get(attempt.question.cell, Observed())
    if not attempt.faults and may_end_in_no_score(of_the_master, attempt.question):
        yield Note(Doubt.CLOSING_VALUE)
    if not attempt.faults and attempt.observed.skipped_the_answer and of_the_master.skipped_the_answer:
        yield Note(Doubt.ANSWER_SKIPPED)
    yield from blanks.doubts_about_an_unset_name(attempt, work)
    yield from obstacles.failed_statements(attempt, baseline)
    yield from obstacles.caught_by_the_test(attempt.observed, of_the_master)
    yield from obstacles.missing_names(attempt, work)
    yield from obstacles.another_machine(attempt, work)
    for difference in work.differences:
        if _bears_on(difference, attempt, work):
            yield Note(Doubt.GIVEN_DIFFERS, difference.label)
    yield from obstacles.another_order(attempt)


def doubts_about_pass(attempt: Attempt, work: Work, baseline: Baseline) -> Iterator[Note[Doubt]]:
    """A plain test runs beside the student's code, which can make it pass without answering."""
    seen, usual = attempt.observed, baseline.observed[attempt.question.cell]
    if seen.skipped_the_answer and not attempt.lost_marks:
        yield Note(Doubt.ANSWER_SKIPPED)
    if not attempt.lost_marks and (step := _failed_last_step(attempt)):
        yield Note(Doubt.RIVAL_ANSWER, step.statement.shown)
    if seen.wildcard and not usual.wildcard:
        yield Note(Doubt.WILDCARD)
    for name, identity in usual.functions.items():
        if seen.functions.get(name, identity) != identity and name not in work.names_theirs_to_edit:
            yield Note(Doubt.FUNCTION_REPLACED, name)
    if "sys.modules" in attempt.question.cell.solved:
        wanted = {m for cell in attempt.question.assessed for m in code.imported_modules(cell.solved)}
        imported = {module for event in attempt.events for module in event.statement.modules}
        for module in sorted({module.partition(".")[0] for module in wanted} - imported):
            yield Note(Doubt.ALREADY_LOADED, module)
    if seen.noises - usual.noises:
        yield Note(Doubt.LIBRARY_WROTE)


def _failed_last_step(attempt: Attempt) -> Event | None:
    """It was to give the answer another value, and the one that passed is only what its error left behind."""
    question = attempt.question
    if question.asks_for_code or not any(run.ran.raised and run.cell.is_work for run in attempt.before):
        return None
    steps = [
        event
        for event in attempt.events
        if attempt.is_answer(event) and event.statement.binds & question.asks
    ]
    if not steps:
        return None
    last = steps[-1]
    failed = last.fault and last.fault.is_the_codes_own
    return last if failed and last.statement.binds & attempt.reads else None


def _bears_on(difference: Difference, attempt: Attempt, work: Work) -> bool:
    question, uses, cell = attempt.question, attempt.uses, difference.cell
    if question.is_quiz:
        return False  # It states all that it needs, and has its own test of that.
    if cell is not None:
        if work.master.cells.index(cell) > work.master.cells.index(question.cell):
            return False
        if cell.role is Role.TEST:
            return cell is question.cell and bool(difference.names & uses.unbound)
        if cell in question.assessed or cell in work.master.prompts_of(question):
            return True
    was_tried_both_ways = cell is not None and cell.role is Role.GIVEN and not difference.by_course
    if difference.names & (uses.names | uses.modules) and not was_tried_both_ways:
        return True
    if question.asks_for_code:
        return False
    # A value may have been worked out by hand, from data that no code of the student's names.
    only_the_master_reads_it = difference.names & question.solution_reads - uses.names
    return bool(only_the_master_reads_it) or (difference.by_course and difference.is_data)
