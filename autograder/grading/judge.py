"""The result of each question of one notebook: checked, tried again where that could help, and doubted or final."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice

from autograder.checks.benches import MasterBenches
from autograder.common.notes import Note
from autograder.course.questions import MasterCell, MasterQuestion, Role
from autograder.course.releases.quizcells import prompt_id
from autograder.grading import answers, followthrough, replacing, retries
from autograder.grading.baseline import Baseline
from autograder.grading.blanks import fails_for_a_blank
from autograder.grading.doubts import Doubt, cast_doubt
from autograder.grading.evidence import doubts_about_loss, doubts_about_pass
from autograder.grading.execute import Execution
from autograder.grading.outputs import Output
from autograder.grading.result import QuestionResult
from autograder.grading.retries import Leg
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
    # For each test, the attempt that counts, in the student's own code.
    attempts: list[Attempt] = field(default_factory=list)


def judge(work: Work, execution: Execution, baseline: Baseline, masters: MasterBenches) -> Judged:
    """`execution` has been through `check_all`, as far as its time allowed."""
    judged = Judged()
    for question in work.master.questions:
        if question.cell.role is not Role.TEST:
            result = answers.for_a_marker(question, work)
        elif question.cell in execution.attempts:
            outcome = _best_of(execution.attempts[question.cell], work, execution, masters, judged)
            result = _settle(outcome, work, baseline, judged)
        else:
            result = QuestionResult(question.id, question.notebook, question.title, question.points)
            cast_doubt(result, Note(Doubt.OUT_OF_TIME))
        result.answer, result.files = answers.digests(question, work)
        judged.results[question.id] = result
    return judged


@dataclass
class _Outcome:
    """The attempt that counts, how it was come by, and any doubt that trying has raised."""

    attempt: Attempt
    repairs: list[Note[Repair]] = field(default_factory=list)
    doubt: Note[Doubt] | None = None


def _best_of(
    first: Attempt, work: Work, execution: Execution, masters: MasterBenches, judged: Judged
) -> _Outcome:
    own = first
    try:
        outcome = _try_again(first, work, execution)
        own = outcome.attempt
        if own.lost_marks and (slips := followthrough.slips_under(own, judged.attempts, work)):
            outcome = _charged_once(outcome, slips, work, execution, masters)
    except OutOfTime:
        outcome = _Outcome(own, doubt=Note(Doubt.OUT_OF_TIME))
    judged.attempts.append(replace(own, result=outcome.attempt.result))
    return outcome


def _charged_once(
    outcome: _Outcome, slips: list[Attempt], work: Work, execution: Execution, masters: MasterBenches
) -> _Outcome:
    """Even with the same score, the second attempt tells what is wrong with this answer itself."""
    own = outcome.attempt
    lenders = {name: masters.at(slip.question) for slip in slips for name in slip.question.asks}

    def check(legs: Sequence[Leg]) -> Attempt:
        borrowing = followthrough.with_right_functions(legs, set(lenders))
        return execution.check_borrowing(own.question, borrowing, lenders)

    again = check(retries.legs_of(own))
    if _is_better(again, own) or again.score == own.score:
        outcome = replace(outcome, attempt=again)
    if outcome.attempt.lost_marks:
        # Leaving out scratch work gained nothing while the slip was there.
        outcome = _best_alternative(outcome, own, outcome.repairs, work, check, _is_a_guess(own))
    if outcome.attempt.score > own.score:
        outcome.attempt.result.carried_from = [slip.question.id for slip in slips]
    return outcome


def _settle(outcome: _Outcome, work: Work, baseline: Baseline, judged: Judged) -> QuestionResult:
    attempt, doubt, result = outcome.attempt, outcome.doubt, outcome.attempt.result
    if attempt.lost_marks:
        doubt = doubt or next(doubts_about_loss(attempt, work, baseline), None)
    if attempt.score:
        doubt = doubt or next(doubts_about_pass(attempt, work, baseline), None)
    if _is_another_version(attempt.question, work):
        # The key is not that of the question that they answered.
        doubt, result.explanation = Note(Doubt.OTHER_QUIZ), ""
        result.findings, result.mistakes, result.cards, result.wrong_result = [], [], [], ""
    if doubt:
        cast_doubt(result, doubt)
        if doubt.kind is Doubt.MASTER_FAILS:
            result.score = None
    judged.repairs += outcome.repairs
    judged.test_outputs[attempt.question.cell] = attempt.outputs
    return result


def _try_again(first: Attempt, work: Work, execution: Execution) -> _Outcome:
    question = first.question
    if first.score and (legs := retries.as_in_a_kernel(first)):
        # A step that fails is part of the answer, and skipping it must not earn marks.
        first = execution.check_again(question, legs)
    if not first.lost_marks:
        return _Outcome(first, doubt=_doubt_about_replacing(first, execution))
    base = _with_all_that_it_needs(first, work, execution)
    if not base.attempt.lost_marks:
        return base
    best = base if base.attempt.score > first.score else _Outcome(base.attempt, doubt=base.doubt)
    has_guessed = _is_a_guess(first) or _is_a_guess(base.attempt)
    check = partial(execution.check_again, question)
    return _best_alternative(best, base.attempt, base.repairs, work, check, has_guessed)


def _doubt_about_replacing(passed: Attempt, execution: Execution) -> Note[Doubt] | None:
    if changes := replacing.changes_to_what_is_given(passed):
        undone = (
            execution.check_again(passed.question, legs) for legs in replacing.ways_to_undo(passed, changes)
        )
        if all(attempt.lost_marks for attempt in undone):
            return Note(Doubt.PASSES_BY_REPLACING, changes[0].statement.shown)
    return None


def _best_alternative(
    best: _Outcome,
    start: Attempt,
    repairs: list[Note[Repair]],
    work: Work,
    check: Callable[[Sequence[Leg]], Attempt],
    has_guessed: bool,
) -> _Outcome:
    """`best`, unless another way to run the cells of `start` does better. `repairs` led to `start`."""
    alternatives = retries.alternatives(start, work)
    for retry in islice(alternatives, MOST_RETRIES):
        again = check(retry.legs)
        if _is_better(again, best.attempt):
            if doubt := _doubt_about_a_gain(again, start, retry, has_guessed):
                best.doubt = best.doubt or doubt
            elif again.lost_marks:
                best = _Outcome(again, [*repairs, retry.repair], best.doubt)
            else:
                return _Outcome(again, [*repairs, retry.repair])
        has_guessed |= _is_a_guess(again)
    if next(alternatives, None):
        best.doubt = best.doubt or Note(Doubt.MANY_ANSWERS)
    return best


def _doubt_about_a_gain(
    again: Attempt, start: Attempt, retry: retries.Retry, has_guessed: bool
) -> Note[Doubt] | None:
    if retry.contested or has_guessed:
        return Note(Doubt.RIVAL_ANSWER, retry.repair.detail or "an edit of a given cell")
    # The other questions were left out, and yet the data is not seen to be as the test expects it.
    if retry.repair.kind is Repair.BY_ITSELF and start.other_data & again.other_data:
        return Note(Doubt.SPOILT_BY_EARLIER)
    return Note(retry.doubt) if retry.doubt else None


def _with_all_that_it_needs(first: Attempt, work: Work, execution: Execution) -> _Outcome:
    """Even with the same score, the second attempt tells whether the answer is wrong once nothing is missing."""
    if fails_for_a_blank(first, work):
        return _Outcome(first)
    execution.uncover_errors(first)
    if (twice := retries.run_twice(first, work)) is None:
        return _Outcome(first)
    again = execution.check_again(first.question, twice.legs)
    execution.uncover_errors(again)
    is_better = _is_better(again, first)
    # A plain test may call a function on just the value that a later variable holds.
    is_a_plain_function = first.question.asks_for_code and not first.question.cell.has_hidden_checks
    may_pass_by_chance = is_a_plain_function and first.missing_names - first.reads
    if (twice.contested and (again.lost_marks or may_pass_by_chance)) or _is_a_guess(first):
        # The first score stands, and with it the finding that names what was missing.
        doubt = Note(Doubt.NEEDS_LATER_CELLS) if is_better else None
        return _Outcome(replace(again, result=first.result), doubt=doubt)
    return _Outcome(again, [twice.repair]) if is_better or again.score == first.score else _Outcome(first)


def _is_a_guess(attempt: Attempt) -> bool:
    """It gave a hidden check a wrong choice. Code could give each further try another, until one is right."""
    return bool(attempt.result.wrong_result) and attempt.question.can_be_guessed


def _is_better(attempt: Attempt, other: Attempt) -> bool:
    """If the answer itself failed to run, the check saw only what other cells had left under its name."""
    failed = (event for event in attempt.uses.events if event.fault and attempt.is_answer(event))
    return attempt.score > other.score and not any(event.touches & attempt.reads for event in failed)


def _is_another_version(question: MasterQuestion, work: Work) -> bool:
    for cell in work.notebook.cells if question.is_quiz else []:
        if cell.master and cell.submitted and cell.master.name == prompt_id(question.id):
            # The first line only numbers the question.
            asked, current = cell.submitted.source.partition("\n")[2], cell.source.partition("\n")[2]
            return asked.split() != current.split()
    return False
