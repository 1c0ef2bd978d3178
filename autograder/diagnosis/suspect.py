"""The line to look at: where one small edit makes every public case pass."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from autograder.checks.bench import Bench
from autograder.diagnosis.cases import PublicCases
from autograder.diagnosis.counterexample import Failure
from autograder.diagnosis.edits import edits_of

# The search is bounded by counts, so that it ends at the same point on every machine.
MOST_EDITS = 1500
_MOST_FUNCTION_CALLS = 1_500_000
_EDITS_AT_ONCE = 150
_LONGEST_SOURCE = 20_000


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
    allowed = (
        _EDITS_AT_ONCE if failure.got.was_stopped else _MOST_FUNCTION_CALLS // student.cost(failure.case)
    )
    edits = islice(edits_of(sources), min(MOST_EDITS, allowed))
    while batch := list(islice(edits, _EDITS_AT_ONCE)):
        # Few edits mend even the one call, so the other cases are made and sent only for those.
        while (
            batch and (first := student.first_mending([e.edited for e in batch], [failure.case])) is not None
        ):
            everything = [failure.case, *cases.visible, *cases.examples, *(d.case for d in cases.drawn)]
            batch = batch[first:]
            found = student.first_mending([edit.edited for edit in batch], everything)
            if found is not None:
                edit = batch[found]
                return Suspect(
                    edit.line,
                    f"One small change to this line mends every example. Think about {edit.slip.value}.",
                )
            batch = []
    if failure.got.line and any(failure.got.line in source for source in sources):
        return Suspect(
            failure.got.line, "The call below raises its error here. The cause may lie in a line before it."
        )
    return None
