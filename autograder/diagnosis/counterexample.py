"""A small public call that a student's function gets wrong."""

from typing import NamedTuple

from autograder.checks.bench import Bench, Evaluation
from autograder.common.compare import show
from autograder.common.contrast import contrast
from autograder.diagnosis.calls import Call
from autograder.diagnosis.cases import Drawn, PublicCases
from autograder.diagnosis.simplify import simplest
from autograder.sandbox.case import ANY_RESULT, Case

_LONGEST_CALL = 1500
_MOST_SIMPLIFIED = 3
# Longer than this, it is worth simplifying another call.
_SHORT_CALL = 400


class Failure(NamedTuple):
    case: Case
    got: Evaluation
    # The result is right, but an argument is changed.
    is_side_effect: bool = False

    @property
    def expected(self) -> str:
        example = "a result such as " if self.case.claim == ANY_RESULT else ""
        return example + show(self.case.expected)

    @property
    def difference(self) -> str:
        case, got = self.case, self.got
        if got.failed:
            return f"The error arises at `{got.line}`." if got.line and "`" not in got.line else ""
        if self.is_side_effect:
            return "The call changes an argument, which still belongs to its caller. Work on a copy."
        if case.claim == ANY_RESULT:
            return "The result is None. Is a `return` missing?"
        if case.claim:
            return f"This should hold: {case.claim}"
        return contrast(got.value, case.expected, case.rtol, case.atol)


def find_failure(cases: PublicCases, student: Bench) -> Failure | None:
    """The visible checks come first. Later kinds of case are made only if they are needed."""
    if failure := _first_of(cases.visible, student) or _first_of(cases.examples, student):
        return failure
    waiting, found = list(cases.drawn), list[Failure]()
    while len(found) < _MOST_SIMPLIFIED and (failure := _first_of([d.case for d in waiting], student)):
        place = next(number for number, drawn in enumerate(waiting) if drawn.case is failure.case)
        start, waiting = waiting[place], waiting[place + 1 :]
        if not cases.oracle.is_agreed(start.case):
            continue
        found.append(_simplified(start, failure, cases, student))
        if len(found[-1].case.call) <= _SHORT_CALL:
            break
    if found:
        return min(found, key=lambda failure: len(failure.case.call))
    if failure := _first_of(cases.unchanged, student):
        return failure._replace(is_side_effect=True)
    return _first_of(cases.repeatable, student)


def can_be_shown(failure: Failure) -> bool:
    return len(failure.case.call) <= _LONGEST_CALL


def _first_of(cases: list[Case], student: Bench) -> Failure | None:
    case = student.first_failing(cases)
    return _failure(case, student) if case else None


def _failure(case: Case, student: Bench) -> Failure | None:
    got = student.evaluate(case.call, case.given)
    return Failure(case, got) if got.failed or not case.is_met_by(got.value) else None


def _simplified(start: Drawn, failure: Failure, cases: PublicCases, student: Bench) -> Failure:
    if start.sample.is_derived or failure.got.was_stopped:
        return failure
    oracle, failures = cases.oracle, {start.sample.call: failure}
    may_be_a_tie = oracle.is_on_a_knife_edge(start.sample.call, start.view, start.case)

    def still_fails(call: Call) -> bool:
        drawn = cases.draw(start.sample._replace(call=call), start.view)
        again = drawn and _failure(drawn.case, student)
        # A failure of another kind could come from an input that the task rules out.
        if not drawn or not again or again.got.failed != failure.got.failed or again.got.was_stopped:
            return False
        failures[call] = again
        is_visible = again.got.text != show(drawn.case.expected)
        is_fair = may_be_a_tie or not oracle.is_on_a_knife_edge(call, drawn.view, drawn.case)
        return is_visible and is_fair and oracle.is_agreed(drawn.case)

    call = start.sample.call
    return failures[simplest(call, cases.conditions[call.function], still_fails)]
