"""The line to look at: where one small edit makes every public case pass, or else where the failing call leads."""

import ast
import math
import warnings
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from autograder.checks.bench import Bench
from autograder.common.compare import difference, show
from autograder.common.contrast import paired_parts
from autograder.course import code
from autograder.diagnosis.calls import GENERATOR, numbers_in
from autograder.diagnosis.cases import PublicCases
from autograder.diagnosis.counterexample import Failure
from autograder.diagnosis.edits import Edit, edits_of
from autograder.diagnosis.parts import line_of_part
from autograder.diagnosis.slips import Slip
from autograder.sandbox.case import LIKE_THE_MASTERS, Case

# The search is bounded by counts, so that it ends at the same point on every machine.
_MOST_EDITS = 2000
_MOST_WORK = 5_000_000
_MOST_NEAR_MISSES = 12
_EDITS_AT_ONCE = 150
_LONGEST_SOURCE = 20_000
# Some edit will fit one result, or a condition such as `> 0`, by chance.
_FEWEST_RESULTS = 2

_MENDED = "One small change to this line mends every example. Think about {}."
_MENDED_THROUGHOUT = (
    "One small change, made here and wherever the same recurs, mends every example. Think about {}."
)
_RAISED = "The call below raises its error here. The cause may lie in a line before it."
_BROKE_DOWN = (
    "In the call below, the arithmetic breaks down here: `{}`. The cause may lie in a line before it."
)
_ALONE = "In the call below, only one part of the result is wrong, and this line works on that part alone."
EDGE_CASES = (
    "Try those that apply: an empty input, a single item, 0, 1, a negative number, equal values, and any limit "
    "that the task names."
)


class Suspect(NamedTuple):
    line: str
    # In Markdown.
    slip: str


def find_suspect(
    sources: Sequence[str], failure: Failure, cases: PublicCases, student: Bench
) -> Suspect | None:
    """`sources` are the student's top-level statements that the answer consists of."""
    if sum(map(len, sources)) > _LONGEST_SOURCE:
        return None
    edit = _mending_edit(sources, failure, cases, student)
    if failure.is_withheld:
        first_lines = (source.partition("\n")[0] for source in sources)
        lines = [edit.line if edit else failure.got.line, *first_lines]
        leads = [Suspect(line, f"It goes wrong on an edge case. {EDGE_CASES}") for line in lines]
    elif edit:
        return Suspect(edit.line, (_MENDED_THROUGHOUT if edit.repeats else _MENDED).format(edit.slip.value))
    elif failure.got.failed:
        leads = [Suspect(failure.got.line, _RAISED)]
    else:
        leads = [
            *_breakdowns(failure.case, cases, student),
            *_lines_of_the_wrong_part(sources, failure, cases),
        ]
    return next(
        (lead for lead in leads if lead.line and any(lead.line in source for source in sources)), None
    )


def unreadable_line(source: str) -> Suspect | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(code.python_of(source))
    except SyntaxError as error:
        if line := (error.text or "").strip().partition("\n")[0]:
            return Suspect(line, f"Python cannot read the cell from here on: `{error.msg.replace('`', '')}`.")
    except (ValueError, RecursionError, MemoryError):
        pass
    return None


def _breakdowns(case: Case, cases: PublicCases, student: Bench) -> list[Suspect]:
    """Overflow, underflow and the like, of a kind that the master does not meet in this call."""
    # Where the right result is infinite, the log of zero is no fault.
    found = [] if any(map(math.isinf, numbers_in(case.expected))) else student.breakdowns(case)
    usual = {words for words, _ in cases.master.breakdowns(case)} if found else set()
    return [Suspect(line, _BROKE_DOWN.format(words)) for words, line in found if words not in usual]


def _lines_of_the_wrong_part(sources: Sequence[str], failure: Failure, cases: PublicCases) -> list[Suspect]:
    case = failure.case
    parts = paired_parts(failure.got.value, case.expected)
    wrong = [key for key, (got, right) in parts.items() if difference(got, right, case.rtol, case.atol)]
    if len(wrong) != 1 or len(parts) == 1:
        return []
    return [Suspect(line_of_part(source, cases.functions, wrong[0]), _ALONE) for source in sources]


def _mending_edit(
    sources: Sequence[str], failure: Failure, cases: PublicCases, student: Bench
) -> Edit | None:
    """Edits are tried on the few cases that have told so far. Only one that passes those meets them all."""
    allowed = _EDITS_AT_ONCE if failure.got.was_stopped else _MOST_WORK // student.cost(failure.case)
    slips = _slips_that_can_be_told(failure, cases)
    candidates = (edit for edit in islice(edits_of(sources), _MOST_EDITS) if edit.slip in slips)
    edits, telling = islice(candidates, allowed), [failure.case]
    batch: list[Edit] = []
    while len(telling) <= _MOST_NEAR_MISSES and (batch := batch or list(islice(edits, _EDITS_AT_ONCE))):
        first = student.first_mending([edit.edited for edit in batch], telling)
        if first is None:
            break
        if first < len(batch):
            failed = _failed_with(batch[first], cases, student)
            if failed is None:
                return batch[first]
            telling.insert(0, failed)
        batch = batch[first + 1 :]
    return None


def _slips_that_can_be_told(failure: Failure, cases: PublicCases) -> set[Slip]:
    """A missing copy or `return` shows in any one call, and written checks state all that a task asks."""
    if not cases.is_plain or failure.is_side_effect:
        return set(Slip)
    stated = _with_a_result([failure.case, *cases.visible, *_drawn_cases(cases)])
    if len({case.call for case in stated}) < _FEWEST_RESULTS:
        return {Slip.RETURN}
    if len({show(case.expected) for case in stated}) < _FEWEST_RESULTS:
        # A constant fits any number of calls that have the same result.
        return set(Slip) - {Slip.CONSTANT}
    return set(Slip)


def _drawn_cases(cases: PublicCases) -> list[Case]:
    """With the master's whole results, if the tests state too few."""
    found = [drawn.case for drawn in cases.drawn]
    if cases.is_plain and len(_with_a_result([*cases.visible, *found])) < _FEWEST_RESULTS:
        found += [drawn.case for drawn in cases.loose]
    return found


def _with_a_result(cases: Sequence[Case]) -> list[Case]:
    """As against those that ask for a condition, or depend on chance."""
    return [case for case in cases if case.claim in ("", LIKE_THE_MASTERS) and GENERATOR not in case.call]


def _failed_with(edit: Edit, cases: PublicCases, student: Bench) -> Case | None:
    if listed := student.first_failing([*cases.visible, *cases.examples], edit.edited):
        return listed
    waiting = _drawn_cases(cases)
    while failed := student.first_failing(waiting, edit.edited):
        if cases.oracle.is_agreed(failed):
            return failed
        waiting = [case for case in waiting if case is not failed]
    return None
