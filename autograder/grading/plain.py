"""Scoring a plain nbgrader test: it passes unless it raises, and may end in a number for partial credit."""

import math
import textwrap
from functools import cache

import numpy as np

from autograder.common.statements import top_level
from autograder.course import code, flow
from autograder.course.assignment import Master
from autograder.course.questions import MasterCell, MasterQuestion, Role
from autograder.grading.outputs import Output
from autograder.grading.result import Finding, QuestionResult
from autograder.sandbox.faults import Fault, Origin
from autograder.sandbox.steps import Observed, Ran, Step


def score_test(
    result: QuestionResult,
    question: MasterQuestion,
    step: Step,
    ran: Ran,
    shown: list[Output],
    of_the_master: Observed,
) -> list[Fault]:
    """Sets the score and findings, and returns what made the test fail."""
    test, faults, value = question.cell, list[Fault](), ran.observed.value
    if step.stops:
        faults = [Fault(cause, Origin.STOPPED) for cause in step.stops.values()]
        result.score, problem = 0, f"Your code {faults[0].kind}."
    elif ran.raised:
        statement, fault = min(ran.raised.items())
        result.score, problem, faults = 0, _failure(test, statement, fault), [fault.in_a_check()]
    elif ran.observed.objections or any(output["output_type"] == "error" for output in shown):
        result.score, problem = 0, "A test of this question failed."
        faults = [Fault("AssertionError", Origin.CODE)]
    elif value is None or value is True or _shows_the_masters_value(value, of_the_master, question):
        result.score, problem = result.max_score, ""
    else:
        result.score = 0 if math.isnan(value) else _weighted(max(float(value), 0), question)
        problem = (
            "The tests of this question passed only in part." if result.score else "The tests gave no credit."
        )
    if result.score < result.max_score:
        result.findings = [Finding("", problem)]
    return faults


def may_end_in_no_score(of_the_master: Observed, question: MasterQuestion) -> bool:
    """Its last line may only show a value, such as a coefficient. nbgrader would read no score from that."""
    value = of_the_master.value
    if value is None or isinstance(value, bool) or of_the_master.is_a_plain_number:
        return False
    # A master without a solution scores what a blank would.
    has_solution = any(cell.solved != cell.released for cell in question.assessed)
    return has_solution and not math.isclose(value, question.written_points)


def _shows_the_masters_value(value: float, of_the_master: Observed, question: MasterQuestion) -> bool:
    if not may_end_in_no_score(of_the_master, question):
        return False
    return bool(np.isclose(value, of_the_master.value or 0, equal_nan=True))


def _weighted(credit: float, question: MasterQuestion) -> float:
    """The test counts in the master's points, which course.yaml may have changed."""
    if credit >= question.written_points:
        return question.points if credit else 0
    if question.points == question.written_points:
        return credit
    return round(credit * question.points / question.written_points, 6)


@cache
def watched_names(master: Master, test: MasterCell) -> tuple[str, ...]:
    """The functions of libraries and of the course that the test calls, and the constants that it reads."""
    given, varying = dict[str, set[str]](), set[str]()
    for cell in (cell for cell in master.cells[: master.cells.index(test) + 1] if cell.is_code):
        for statement in flow.statements_of(cell.solved):
            # What a student's decorator makes of a function is theirs.
            is_decorated_by_them = statement.text.startswith("@") and statement.reads & varying
            if statement.is_definition and not cell.is_answer and not is_decorated_by_them:
                given |= dict.fromkeys(statement.binds, statement.calls)
            elif not statement.is_import:
                varying |= statement.binds
    waiting = [name for statement in flow.statements_of(test.solved) for name in statement.calls]
    called = _constants(master, test)
    while waiting:
        if (name := waiting.pop()) not in called and name.partition(".")[0] not in varying:
            called.add(name)
            waiting += given.get(name, ())
    # No cell can replace what the test itself defines, and its names may be secret.
    own = {name for statement in flow.statements_of(test.solved) for name in statement.binds} & given.keys()
    return tuple(sorted(called - own))


def _constants(master: Master, test: MasterCell) -> set[str]:
    """Names such as a tolerance, which the test reads and only a locked cell sets."""
    cells = [cell for cell in master.cells[: master.cells.index(test)] if cell.is_code]
    statements = [(cell, statement) for cell in cells for statement in flow.statements_of(cell.solved)]
    literal = {name for cell, s in statements if cell.role is Role.LOCKED and not s.reads for name in s.binds}
    otherwise = {
        name for cell, s in statements if cell.role is not Role.LOCKED or s.reads for name in s.touches
    }
    return flow.names_read_by(test.solved) & literal - otherwise


def _failure(test: MasterCell, number: int, fault: Fault) -> str:
    """Made of the master's words alone, since an exception's message could hold a hidden input."""
    if fault.kind == "NotImplementedError":
        return "Not answered, or it needs an answer that is not written yet."
    source = test.cell["source"]
    statements = top_level(code.statements(source))
    failed = code.text_of(statements[number], source) if 0 <= number < len(statements) else ""
    how = "failed" if fault.kind == "AssertionError" else fault.words
    if failed and f"\n{failed}\n" in f"\n{test.released}\n":
        return f"This visible test {how}:\n\n{textwrap.indent(failed, '    ')}"
    return f"A test {how}." if source == test.released else f"A hidden test {how}."
