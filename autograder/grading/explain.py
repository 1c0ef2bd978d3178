"""Diagnosis of each wrong function or variable, once its score is settled, in a process that sees nothing hidden."""

import contextlib
import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from autograder.checks.bench import Bench
from autograder.checks.benches import MasterBenches
from autograder.checks.outcome import Outcome
from autograder.checks.subject import Ask
from autograder.common.answers import UnreadableAnswer, read_numbers
from autograder.common.statements import top_level
from autograder.course import code
from autograder.course.questions import MasterQuestion
from autograder.course.variants import load_alternatives
from autograder.diagnosis.assertions import what_was_checked
from autograder.diagnosis.cases import PublicCases
from autograder.diagnosis.counterexample import can_be_shown, find_failure
from autograder.diagnosis.memory import REMEMBERS, statement_that_remembers
from autograder.diagnosis.oracle import is_data
from autograder.diagnosis.survey import Sources
from autograder.diagnosis.suspect import find_suspect, unreadable_line
from autograder.diagnosis.variables import free_variables, how_objects_are_off, how_variables_are_off
from autograder.diagnosis.visible import public_words
from autograder.grading.blanks import is_blank
from autograder.grading.checker import Checker
from autograder.grading.elsewhere import point_to_earlier_answers, point_to_what_it_changes
from autograder.grading.rerun import run_up_to, statements_needed
from autograder.grading.result import CounterExample, Finding, QuestionResult
from autograder.grading.trace import Attempt, CellRun
from autograder.sandbox.session import OutOfTime, Session
from autograder.submission.restored import RestoredCell
from autograder.submission.work import Work

_LOG = logging.getLogger(__name__)


class Explainer:
    def __init__(self, checker: Checker, masters: MasterBenches) -> None:
        self._checker, self._masters = checker, masters
        self._alternatives = cache(lambda: load_alternatives(checker.assignment))
        self._cases = cache(self._make_cases)
        self._free = cache(lambda question: free_variables(question, masters.at(question)))

    def explain(self, attempts: Sequence[Attempt], work: Work, session: Session, done: list[CellRun]) -> None:
        """Adds to each attempt's result. `session` has time of its own, and has run `done` without hidden tests."""
        wrong, others, needed = list[Attempt](), list[Attempt](), set[tuple[RestoredCell, int]]()
        # Where the score is in doubt, the code could go otherwise on the student's machine.
        for attempt in (attempt for attempt in attempts if attempt.lost_marks and not attempt.result.doubt):
            if (tested := attempt.question.as_tested) is not attempt.question:
                attempt = replace(attempt, question=tested)
            if attempt.question.asks & attempt.uses.unbound:
                _point_at_syntax_error(attempt, work)
            if _has_functions_to_call(attempt, work):
                wrong.append(attempt)
                needed |= statements_needed(attempt, self._cases(attempt.question).names_read)
            elif _is_a_plain_variable(attempt, work):
                if problem := _why_no_value(attempt, work):
                    attempt.result.findings = [Finding("", problem)]
                else:
                    wrong.append(attempt)
                    needed |= statements_needed(attempt, set())
            else:
                others.append(attempt)
        try:
            with contextlib.suppress(OutOfTime):
                for attempt in wrong:
                    done = run_up_to(attempt, needed, done, session)
                    self._diagnose(attempt, work, Bench(session))
            for attempt in wrong + others:
                _tell_what_was_checked(attempt, work)
                point_to_what_it_changes(attempt, work)
            point_to_earlier_answers(attempts, work)
        except Exception:
            # Advice is never worth a score.
            _LOG.exception("No diagnosis of %s for %s.", attempt.question.id, work.submission.student)

    def rehearse(self, question: MasterQuestion) -> None:
        """Make its public cases now, which the first wrong answer would otherwise wait for."""
        if question.as_tested.functions:
            cases = self._cases(question.as_tested)
            _ = cases.visible, cases.examples, cases.drawn

    def _diagnose(self, attempt: Attempt, work: Work, student: Bench) -> None:
        names = _variables_asked(attempt, work) if _is_a_plain_variable(attempt, work) else set()
        if _has_functions_to_call(attempt, work):
            if self._diagnose_functions(attempt, work, student):
                return
            names = names | self._cases(attempt.question).constants
        if names:
            self._compare_variables(attempt, names, student)

    def _diagnose_functions(self, attempt: Attempt, work: Work, student: Bench) -> bool:
        """Whether a fault was found in its functions."""
        result, cases = attempt.result, self._cases(attempt.question)
        failure = find_failure(cases, student)
        if failure is None:
            outlines = (
                (name, student.outline(right.call, right.given), right.parts)
                for name, right in cases.outlines
            )
            result.how_it_is_off = how_objects_are_off(outlines)
            return bool(result.how_it_is_off)
        sources = _own_code(attempt, work)
        if statement := statement_that_remembers(sources, failure, student):
            # What the call gave depends on the calls before it, so pasting it would not show the same.
            result.suspect_line, result.slip = statement.partition("\n")[0], REMEMBERS
            return True
        if can_be_shown(failure):
            call, got = failure.call, failure.got.text
            result.counter_example = CounterExample(call, got, failure.expected, failure.difference)
        self._drop_refuted_mistakes(result, cases, student)
        if not result.mistakes:
            suspect = find_suspect(sources, failure, cases, student)
            result.suspect_line, result.slip = suspect or ("", "")
        return True

    def _compare_variables(self, attempt: Attempt, names: set[str], student: Bench) -> None:
        """The master's values stay in this process."""
        master, values = self._masters.at(attempt.question), {}
        outlines = []
        for name in sorted(names):
            got, right = student.evaluate(name), master.evaluate(name)
            if not got.failed and not right.failed and is_data(right.value):
                values[name] = got.value, right.value
            else:
                outlines.append((name, student.outline(name, {}), master.outline(name, {})))
        free = self._free(attempt.question)
        attempt.result.how_it_is_off = how_variables_are_off(values, free) or how_objects_are_off(outlines)

    def _drop_refuted_mistakes(self, result: QuestionResult, cases: PublicCases, student: Bench) -> None:
        """Work that gets a mistake's own example right has not made that mistake, whatever else they share."""
        for named in list(result.mistakes):
            mistake = self._checker.mistake(result.id, named.name).entry
            telling = [case for case in cases.examples if case.call == mistake.call and not case.claim]
            if telling and student.first_failing(telling) is None:
                result.mistakes.remove(named)
                result.cards = [card for card in result.cards if card not in mistake.cards]

    def _make_cases(self, question: MasterQuestion) -> PublicCases:
        checker, assignment = self._checker, self._checker.assignment

        def run_checks(ask: Ask, seed: int) -> Iterator[Outcome]:
            return checker.suite.outcomes(question.id, ask, checker.reference(question.id), seed)

        examples = [
            m.entry.call for m in checker.mistakes if m.entry.question == question.id and m.entry.call
        ]
        alternatives = [
            "\n".join(map(code.without_magics, other.answers.values()))
            for other in self._alternatives()
            if other.entry.question == question.id
        ]
        hidden = run_checks if question.id in assignment.checked else None
        sources = Sources(assignment, question, self._masters.at(question), hidden, examples)
        return PublicCases(sources, alternatives, self._typed_keys())

    def _typed_keys(self) -> list[float]:
        keys: list[float] = []
        for question in self._checker.assignment.checked.values():
            for name in question.asks & (master := self._checker.names_of(None, question.id)).keys():
                with contextlib.suppress(UnreadableAnswer):
                    keys += read_numbers(master[name]).ravel().tolist()
        return keys


def _has_functions_to_call(attempt: Attempt, work: Work) -> bool:
    question = attempt.question
    is_undefined = bool(question.asks & _undefined(attempt))
    return bool(question.functions) and not is_undefined and not is_blank(attempt, work)


def _undefined(attempt: Attempt) -> set[str]:
    """Not the `file` of `with open(...) as file`, which is unbound only for the statement that sets and reads it."""
    bound = (event.statement.binds for event in attempt.uses.events if event.gave_a_value)
    return attempt.uses.unbound.difference(*bound)


def _is_a_plain_variable(attempt: Attempt, work: Work) -> bool:
    question = attempt.question
    is_plain = question.id not in work.assignment.checked and not question.is_quiz
    return is_plain and bool(_variables_asked(attempt, work))


def _variables_asked(attempt: Attempt, work: Work) -> set[str]:
    """Those that the test reads. If it reads only a file or the like, those that the release names."""
    question = attempt.question
    if question.variables or question.functions or question.asks_for_code:
        return question.variables
    return question.asks & public_words(work.assignment)


def _why_no_value(attempt: Attempt, work: Work) -> str:
    """Empty if it has one. An error's message is left out, since it could hold a hidden input."""
    if is_blank(attempt, work):
        return "Not answered."
    asked = attempt.question.variables | attempt.question.asks & attempt.reads
    undefined = sorted(asked & _undefined(attempt))
    failed = [(event, event.fault) for event in attempt.uses.students if event.fault]
    if undefined or any(event.touches & asked for event, _ in failed):
        for event, fault in failed:
            if fault.kind == "SyntaxError":
                return "Python cannot read a cell that this answer needs."
            if fault.is_the_codes_own:
                return f"Your code {fault.words} at this line:\n\n    {event.statement.shown}"
    named = sorted(public_words(work.assignment).intersection(undefined))
    return f"Your code gives `{named[0]}` no value." if named else ""


def _tell_what_was_checked(attempt: Attempt, work: Work) -> None:
    """The last resort under a plain test. It runs nothing."""
    result, raised = attempt.result, {fault.kind for fault in attempt.faults}
    is_told = result.counter_example or result.suspect_line or result.how_it_is_off
    if is_told or not attempt.outputs or "NotImplementedError" in raised or is_blank(attempt, work):
        return
    traceback = "\n".join(line for output in attempt.outputs for line in output.get("traceback", []))
    public = public_words(work.assignment)
    if words := _why_no_value(attempt, work) or what_was_checked(attempt.question, traceback, raised, public):
        result.how_it_is_off = [words]


def _point_at_syntax_error(attempt: Attempt, work: Work) -> None:
    for cell in work.notebook.work_on(*attempt.question.assessed):
        if suspect := unreadable_line(cell.source):
            attempt.result.suspect_line, attempt.result.slip = suspect


def _own_code(attempt: Attempt, work: Work) -> list[str]:
    """The statements that make up this answer: not other questions' answers, and its own cell's first."""
    others = {name for question in work.master.questions for name in question.asks} - attempt.question.asks
    sources = []
    for event in sorted(attempt.uses.students, key=lambda event: not attempt.is_answer(event)):
        if (
            event.fault
            or event.statement.is_import
            or not event.statement.binds
            or event.statement.binds & others
        ):
            continue
        python = code.python_of(event.cell.source)
        statements = top_level(code.statements(python))
        if event.number < len(statements):
            sources.append(code.text_of(statements[event.number], python))
    return sources
