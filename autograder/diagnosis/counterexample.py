"""A small public call that a student's function gets wrong."""

import math
import re
from typing import NamedTuple

from autograder.checks.bench import Bench, Evaluation
from autograder.common.compare import show
from autograder.common.contrast import contrast
from autograder.common.values.standins import is_table
from autograder.diagnosis.calls import Call, numbers_in
from autograder.diagnosis.cases import Drawn, PublicCases
from autograder.diagnosis.simplify import simplest
from autograder.sandbox.case import ANY_RESULT, LIKE_THE_MASTERS, Case

_LONGEST_CALL = 1500
_MOST_SIMPLIFIED = 3
# Longer than this, it is worth simplifying another call.
_SHORT_CALL = 400
_NOT_THE_ONLY_ONE = "The tests may accept other results too, so ask whether the task allows this difference."
_MAY_BE_RULED_OUT = "If the task rules this input out, try one like it."


class Failure(NamedTuple):
    case: Case
    got: Evaluation
    # The result is right, but an argument is changed.
    is_side_effect: bool = False
    # No test has an input quite like it.
    is_nearby: bool = False
    # A hidden test has the same input.
    is_withheld: bool = False

    @property
    def call(self) -> str:
        """The code of which `got` is the outcome."""
        return self.case.side[0] if self.case.side else self.case.call

    @property
    def expected(self) -> str:
        if self.case.side:
            return self.case.side[1]
        example = "a result such as " if self.case.claim in (ANY_RESULT, LIKE_THE_MASTERS) else ""
        return example + show(self.case.expected)

    @property
    def difference(self) -> str:
        return f"{self._difference} {_MAY_BE_RULED_OUT}".lstrip() if self.is_nearby else self._difference

    @property
    def _difference(self) -> str:
        case, got = self.case, self.got
        if got.failed:
            return f"The error arises at `{got.line}`." if got.line and "`" not in got.line else ""
        if self.is_side_effect:
            return "The call changes an argument, which still belongs to its caller. Work on a copy."
        if case.claim == ANY_RESULT:
            return "The result is None. Is a `return` missing?"
        if case.claim and case.claim != LIKE_THE_MASTERS:
            return case.claim if case.side else f"This should hold: {case.claim}"
        words = contrast(got.value, case.expected, case.rtol, case.atol, _is_given_nan(case))
        return f"{words} {_NOT_THE_ONLY_ONE}" if case.claim else words


def find_failure(cases: PublicCases, student: Bench) -> Failure | None:
    """The visible checks come first. Later kinds of case are made only if they are needed."""
    if failure := _first_of(cases.visible, student) or _first_of(cases.examples, student):
        return failure
    if failure := _simplest_of(cases.drawn, cases, student):
        return failure
    if failure := _first_of(cases.unchanged, student):
        return failure._replace(is_side_effect=True)
    if failure := _first_of(cases.repeatable, student):
        return failure
    if failure := _simplest_of(cases.loose, cases, student) or _simplest_of(cases.exacting, cases, student):
        return failure
    if failure := _simplest_of(cases.nearby, cases, student):
        return failure._replace(is_nearby=True)
    failure = _first_of(cases.edges, student)
    return failure._replace(is_withheld=True) if failure else None


def can_be_shown(failure: Failure) -> bool:
    return not failure.is_withheld and len(failure.call) <= _LONGEST_CALL


def _simplest_of(waiting: list[Drawn], cases: PublicCases, student: Bench) -> Failure | None:
    found: list[Failure] = []
    while len(found) < _MOST_SIMPLIFIED and (failure := _first_of([d.case for d in waiting], student)):
        place = next(number for number, drawn in enumerate(waiting) if drawn.case is failure.case)
        start, waiting = waiting[place], waiting[place + 1 :]
        if not cases.oracle.is_agreed(start.case):
            continue
        found.append(_simplified(start, failure, cases, student))
        if len(found[-1].case.call) <= _SHORT_CALL:
            break
    return min(found, key=lambda failure: len(failure.case.call), default=None)


def _first_of(cases: list[Case], student: Bench) -> Failure | None:
    """A missing file would have put the score in doubt. So here it is only the set-up of this call that lacks it."""
    while case := student.first_failing(cases):
        failure = _failure(case, student)
        if not (failure and failure.got.lacks_a_file):
            return failure
        cases = [other for other in cases if other is not case]
    return None


def _failure(case: Case, student: Bench) -> Failure | None:
    got = student.evaluate(case.call, case.given)
    if not got.failed and case.is_met_by(got.value):
        return None
    if case.side:
        got = student.evaluate(case.side[0], case.given)
    return Failure(case, got)


def _is_given_nan(case: Case) -> bool:
    tables = [value for value in case.given.values() if is_table(value)]
    return (
        bool(re.search(r"\bnan\b", case.call))
        or any(map(math.isnan, numbers_in(list(case.given.values()))))
        or any(table.isna().to_numpy().any() for table in tables)
    )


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
