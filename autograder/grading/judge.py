"""The result of each question of one notebook: checked, tried again where that could help, and doubted or final."""

from dataclasses import dataclass, field, replace
from itertools import islice

from autograder.common.notes import Note
from autograder.course import flow
from autograder.course.assignment import MasterCell, Question, Role
from autograder.course.quizcells import prompt_id
from autograder.grading import answers, retries
from autograder.grading.baseline import Baseline
from autograder.grading.doubts import Doubt, cast_doubt
from autograder.grading.evidence import doubt_about_loss, doubt_about_pass, is_blank
from autograder.grading.execute import Execution
from autograder.grading.outputs import Output
from autograder.grading.result import QuestionResult
from autograder.grading.trace import Attempt
from autograder.sandbox.session import OutOfTime
from autograder.submission.repairs import Repair
from autograder.submission.work import Work

MOST_RETRIES = 12


@dataclass
class Judged:
    results: dict[str, QuestionResult] = field(default_factory=dict)
    repairs: list[Note[Repair]] = field(default_factory=list)
    # Of each plain test, for markers. Feedback shows only the verdict.
    test_outputs: dict[MasterCell, list[Output]] = field(default_factory=dict)


def judge(work: Work, execution: Execution, baseline: Baseline) -> Judged:
    """`execution` has been through `check_all`, as far as its time allowed."""
    judged = Judged()
    for question in work.master.questions:
        if question.cell.role is not Role.TEST:
            result = answers.for_a_marker(question, work)
        elif question.cell in execution.attempts:
            result = _settle(execution.attempts[question.cell], work, execution, baseline, judged)
        else:
            result = QuestionResult(question.id, question.notebook, question.title, question.points)
            cast_doubt(result, Note(Doubt.OUT_OF_TIME))
        result.answer, result.files = answers.digests(question, work)
        judged.results[question.id] = result
    return judged


def _settle(
    attempt: Attempt, work: Work, execution: Execution, baseline: Baseline, judged: Judged
) -> QuestionResult:
    question, doubt = attempt.question, None
    try:
        if attempt.score and (legs := retries.as_in_a_kernel(attempt)):
            # A step that fails is part of the answer, and skipping it must not earn marks.
            attempt = execution.check_again(question, legs)
        if attempt.lost_marks:
            attempt, repairs, doubt = _try_again(attempt, work, execution)
            judged.repairs += repairs
    except OutOfTime:
        doubt = Note(Doubt.OUT_OF_TIME)
    if attempt.lost_marks:
        doubt = doubt or doubt_about_loss(attempt, work, baseline)
    if attempt.score:
        doubt = doubt or doubt_about_pass(attempt, work, baseline)
    result = attempt.result
    if _is_another_version(question, work):
        # The key is not that of the question that they answered.
        doubt, result.explanation = Note(Doubt.OTHER_QUIZ), ""
        result.findings, result.mistakes, result.cards, result.wrong_result = [], [], [], ""
    if doubt:
        cast_doubt(result, doubt)
        if doubt.kind is Doubt.MASTER_FAILS:
            result.score = None
    judged.test_outputs[question.cell] = attempt.outputs
    return result


def _try_again(
    first: Attempt, work: Work, execution: Execution
) -> tuple[Attempt, list[Note[Repair]], Note[Doubt] | None]:
    """The attempt that counts, how it was come by, and any doubt that trying has raised."""
    base, repairs, doubt = first, [], None
    if not is_blank(first, work) and (twice := retries.run_twice(first, work)):
        again = execution.check_again(first.question, twice.legs)
        if twice.contested and again.lost_marks:
            # What the student needs to hear of is the missing name.
            base = replace(again, result=first.result)
            if _is_better(again, first):
                doubt = Note(Doubt.DEFINED_ELSEWHERE, min(first.missing_names & _names_in(work)))
        elif again.score == first.score or _is_better(again, first):
            # Even with the same score, it tells whether the answer is wrong once it has all that it needs.
            base = again
        repairs = [twice.repair] if base is not first else []
    best, best_repairs = base, repairs if base.score > first.score else []
    alternatives = retries.alternatives(base, work) if base.lost_marks else iter(())
    for retry in islice(alternatives, MOST_RETRIES):
        again = execution.check_again(first.question, retry.legs)
        if _is_better(again, best) and retry.contested:
            doubt = Note(Doubt.RIVAL_ANSWER, retry.repair.detail)
        elif _is_better(again, best):
            best, best_repairs = again, [*repairs, retry.repair]
        if not best.lost_marks:
            return best, best_repairs, None
    if next(alternatives, None):
        doubt = doubt or Note(Doubt.MANY_ANSWERS)
    return best, best_repairs, doubt


def _names_in(work: Work) -> set[str]:
    """A missing name could hold a hidden input, so only one that the notebook spells out is shown."""
    return {name for cell in work.notebook.cells for name in flow.names_bound_by(cell.source)}


def _is_better(attempt: Attempt, other: Attempt) -> bool:
    """If the answer itself failed to run, the check saw only what other cells had left under its name."""
    failed = (event for event in attempt.uses.events if event.fault and attempt.is_answer(event))
    return attempt.score > other.score and not any(event.touches & attempt.reads for event in failed)


def _is_another_version(question: Question, work: Work) -> bool:
    for cell in work.notebook.cells if question.is_quiz else []:
        if cell.master and cell.submitted and cell.master.name == prompt_id(question.id):
            # The first line only numbers the question.
            asked, current = (
                text.partition("\n")[2].split() for text in (cell.submitted.source, cell.source)
            )
            return asked != current
    return False
