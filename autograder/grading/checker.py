"""Marking one question by its hidden checks or its quiz key, and naming the mistake."""

import hashlib
import warnings
from collections.abc import Callable, Collection, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from autograder.checks.failures import (
    BESIDE_THE_POINT,
    Failed,
    Forbidden,
    Mismatch,
    Raised,
    Stopped,
    Unanswered,
)
from autograder.checks.outcome import Outcome
from autograder.checks.reference import Reference
from autograder.checks.subject import Ask, Link, LocalNotebook, Subject
from autograder.checks.typed.failures import credit_for
from autograder.common.answers import is_blank
from autograder.common.compare import show
from autograder.common.errors import UserError
from autograder.course.assignment import Assignment
from autograder.course.code import imported_modules
from autograder.course.declarations import typed_answers
from autograder.course.variants import Mistake, Variant, load_mistakes
from autograder.diagnosis.mistakes import matching_mistakes
from autograder.diagnosis.typed import how_it_is_off, read_as
from autograder.grading.chains.carry import Answered, Carrier
from autograder.grading.needs import refuse_needed_skips
from autograder.grading.result import Finding, NamedMistake, QuestionResult
from autograder.sandbox.faults import Fault, Origin, describe, read_fault
from autograder.sandbox.watchdog import Lost

if TYPE_CHECKING:
    from autograder.checks.suite import Suite

T = TypeVar("T")


class Seen(NamedTuple):
    """By the checks that failed: the names that they asked for, the errors that they met, and what they were given."""

    reads: set[str]
    faults: list[Fault]
    returned: list[Any]


class Checker:
    def __init__(self, assignment: Assignment, suite: "Suite | None") -> None:
        self.assignment, self.seed = assignment, assignment.course.settings.seed
        self.mistakes = load_mistakes(assignment)
        self._outcomes_of = cache(self._run_mistake)
        self._named = cache(self._name)
        self._masters = Reference(assignment)
        self._references: dict[int, LocalNotebook] = {}
        if suite:
            self.suite = suite
            refuse_needed_skips(assignment, suite)
            self._check_the_checks()
            self.carrier = Carrier(assignment, suite, lambda at: self.names_of(None, at))

    def mark(
        self, result: QuestionResult, ask: Ask, own_lines: Collection[str], answered: Answered | None = None
    ) -> Seen:
        """Fills in `result`. `answered` keeps one notebook's answers, for those that follow from them."""
        if result.id in self.assignment.quiz:
            self._mark_quiz(result, ask)
            return Seen({result.id}, [], [])
        ask = self.carrier.steadied(result.id, ask)
        uncarried = self.suite.run(result.id, ask, self.reference(result.id), self.seed, own_lines)
        outcomes, result.carried_from = self.carrier.carry(result.id, uncarried, ask, answered)
        failed = [outcome for outcome in outcomes if outcome.error]
        total = sum(outcome.check.weight for outcome in outcomes)
        passed = sum(outcome.check.weight * credit_for(outcome.error) for outcome in outcomes)
        result.score = round(result.max_score * passed / total, 6)
        result.findings = _findings(failed, len(outcomes))
        result.read_as = read_as(outcomes, own_lines)
        if any(not isinstance(outcome.error, Unanswered) for outcome in failed):
            wraps_a_library = any(isinstance(outcome.error, Forbidden) for outcome in uncarried)
            matching = matching_mistakes(uncarried, self._known(result.id, with_wrappers=wraps_a_library))
            # One that was only carried here has cost nothing, and is named where it was charged.
            names = {name: at for name, at in matching.items() if any(outcomes[i].error for i in at)}
            # Beside a mistake's own advice, a relation that fits by chance would only mislead.
            explained = {position for positions in names.values() for position in positions}
            unexplained = [outcome for position, outcome in enumerate(outcomes) if position not in explained]
            result.how_it_is_off = how_it_is_off(unexplained)
            is_typed = typed_answers(self.assignment.checked[result.id].cell.solved)
            if is_typed and (names or result.how_it_is_off):
                # Findings are folded away beside an explanation, which must not hide another answer's loss.
                result.how_it_is_off += _other_answers_lost(outcomes, explained)
            result.mistakes = [self._named(result.id, name) for name in names]
            result.cards = [card for name in names for card in self.mistake(result.id, name).entry.cards]
            result.wrong_result = _digest([o.error.actual for o in failed if isinstance(o.error, Mismatch)])
        faults = [fault for outcome in failed if (fault := _fault_of(outcome.error))]
        names_read = {name for outcome in failed for name in outcome.names}
        returned = [value for outcome in failed for value in outcome.results]
        return Seen(names_read, faults, returned)

    def reference(self, question: str) -> LocalNotebook:
        """Questions whose names are the same share one, and so what it has already worked out."""
        names = self.names_of(None, question)
        if id(names) not in self._references:
            self._references[id(names)] = LocalNotebook(names, remember=True)
        return self._references[id(names)]

    def rehearse(self, question: str) -> None:
        """Run its known mistakes now, which the first wrong answer would otherwise wait for."""
        self._known(question, with_wrappers=True)

    def names_of(self, variant: Variant[Any] | None, question: str) -> dict[str, Any]:
        """The master's names, or those of a variant of it, at the place of a question."""
        try:
            return self._masters.names_at(question, variant.answers if variant else None)
        except Exception as error:
            what = (
                f"{self.assignment.solutions}: '{variant.entry.name}'" if variant else self.assignment.source
            )
            raise UserError(f"{what} does not run: {type(error).__name__}: {error}") from None

    def _check_the_checks(self) -> None:
        """A check that the master fails would cost every student marks, so nothing is graded."""
        folder, wanted = self.assignment.solutions, set(self.assignment.checked)
        for question in wanted - set(self.suite.checks):
            strays = "".join(f" No cell has the id '{name}'." for name in set(self.suite.checks) - wanted)
            raise UserError(
                f'{folder}: no check is marked `@pytest.mark.question("{question}")`.{strays} '
                'Write one, or declare a typed answer in its cell: `check.hidden("What is checked.")`.'
            )
        for question in sorted(wanted):
            reference = self.reference(question)
            for outcome in self.suite.run(question, reference.ask, reference, self.seed):
                if outcome.error:
                    raise UserError(
                        f"{folder}: the master fails {outcome.check.item.name} of '{question}' "
                        f"({outcome.error!r}). See `pytest {folder}`."
                    )

    def mistake(self, question: str, name: str) -> Variant[Mistake]:
        return next(m for m in self.mistakes if (m.entry.question, m.entry.name) == (question, name))

    def _known(self, question: str, with_wrappers: bool) -> dict[str, list[Outcome]]:
        """The outcomes of each known mistake. One that wraps a forbidden library takes seconds to import it."""
        forbidden = {module for check in self.suite.checks[question] for module in check.forbidden}
        return {
            mistake.entry.name: self._outcomes_of(question, mistake.entry.name)
            for mistake in self.mistakes
            if mistake.entry.question == question and (with_wrappers or not _imports(mistake, forbidden))
        }

    def _run_mistake(self, question: str, name: str) -> list[Outcome]:
        notebook = LocalNotebook(self.names_of(self.mistake(question, name), question))
        return self.suite.run(question, notebook.ask, self.reference(question), self.seed)

    def _name(self, question: str, name: str) -> NamedMistake:
        mistake = self.mistake(question, name)
        entry, example = mistake.entry, mistake.entry.example
        if entry.call:
            wrong, right = (
                evaluate(entry.call, self.names_of(variant, question)) for variant in (mistake, None)
            )
            example += (
                f"\n\n```\n{entry.call.strip()}\nwith this mistake: {wrong}\nright:             {right}\n```"
            )
        return NamedMistake(name, entry.title, entry.advice, example.strip())

    def _mark_quiz(self, result: QuestionResult, ask: Ask) -> None:
        question = self.assignment.quiz[result.id]
        try:
            answer = getattr(Subject(Link(ask)), result.id)
            marking = question.mark(answer)
        except (Failed, Lost) as error:
            result.score, result.findings = 0, [Finding("", str(error))]
            return
        result.score = round(result.max_score * marking.credit, 6)
        result.explanation = question.explanation
        if marking.credit < 1:
            result.cards = list(question.cards)
            result.mistakes = [NamedMistake(label, "") for label in marking.mistakes]
            result.findings = [Finding("", marking.feedback or "That is not the right answer.")]
            result.wrong_result = "" if is_blank(answer) else _digest([answer])


def with_checker(assignment: Assignment, work: Callable[[Checker], T]) -> T:
    if not assignment.checked:
        return work(Checker(assignment, None))
    from autograder.checks.suite import with_suite

    return with_suite(assignment, lambda suite: work(Checker(assignment, suite)))


def evaluate(call: str, names: dict[str, Any]) -> str:
    """A counter-example's outcome, in words."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return show(eval(call, names))
    except Exception as error:
        return f"raises {type(error).__name__}"


def _imports(mistake: Variant[Mistake], packages: Collection[str]) -> bool:
    modules = {module for source in mistake.answers.values() for module in imported_modules(source)}
    return any(module in packages or module.partition(".")[0] in packages for module in modules)


def _fault_of(error: BaseException | None) -> Fault | None:
    if isinstance(error, Raised):
        return error.fault.in_a_check()
    if isinstance(error, Stopped):
        return Fault(error.cause, Origin.STOPPED)
    # Any other error arose here, while a check worked with what the answer gave.
    return (
        read_fault(describe(error))
        if isinstance(error, Exception) and not isinstance(error, Failed)
        else None
    )


def _other_answers_lost(outcomes: Sequence[Outcome], explained: set[int]) -> list[str]:
    """What is wrong with each answer of which nothing else is said, such as one that is blank or unreadable."""
    told = [each for at, each in enumerate(outcomes) if at in explained or how_it_is_off([each])]
    names_told = {name for outcome in told for name in outcome.names}
    problems = {
        name: f"`{name}`: {outcome.error}"
        for outcome in outcomes
        if isinstance(outcome.error, Failed) and len(outcome.names) == 1
        for name in outcome.names - names_told
    }
    return list(problems.values())


def _findings(failed: Sequence[Outcome], count: int) -> list[Finding]:
    findings = []
    for outcome in failed:
        if isinstance(outcome.error, Failed):
            problem = str(outcome.error)
        elif isinstance(outcome.error, AssertionError):
            problem = "This does not hold."
        else:
            problem = "The result does not have the form that the task describes."
        is_beside_the_point = BESIDE_THE_POINT in getattr(outcome.error, "__notes__", ())
        tested = BESIDE_THE_POINT if is_beside_the_point else outcome.check.description
        if (finding := Finding(tested, problem)) not in findings:
            findings.append(finding)
    # One missing function is one finding, not nine.
    one_cause = len(failed) == count and len({finding.problem for finding in findings}) == 1
    if one_cause and isinstance(failed[0].error, Failed) and not isinstance(failed[0].error, Mismatch):
        return [Finding("", findings[0].problem)]
    return findings


def _digest(values: list[Any]) -> str:
    return hashlib.sha256(show(values, 20_000).encode()).hexdigest()[:16] if values else ""
