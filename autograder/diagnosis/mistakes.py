"""Naming a mistake: only where the student's results are that mistake's own."""

from collections.abc import Mapping, Sequence

import numpy as np

from autograder.checks.failures import Failed, Mismatch, Raised, Unanswered
from autograder.checks.outcome import Outcome
from autograder.common.compare import as_array, difference


def matching_mistakes(student: Sequence[Outcome], known: Mapping[str, Sequence[Outcome]]) -> list[str]:
    """The known mistakes that explain the student's failures, less those that another explains too."""
    explained = {name: _explained(student, outcomes) for name, outcomes in known.items()}
    return [
        name
        for name, checks in explained.items()
        if checks and not any(checks < others for others in explained.values())
    ]


def _explained(student: Sequence[Outcome], mistake: Sequence[Outcome]) -> set[int]:
    pairs = list(zip(student, mistake, strict=True))
    matched = set()
    for index, (theirs, its) in enumerate(pairs):
        if its.error is not None and _fails_alike(theirs, its):
            matched.add(index)
        elif its.error is not None and not isinstance(theirs.error, Raised | Unanswered):
            return set()
    if any(_is_telling(mistake[index]) for index in matched):
        return matched
    # Many slips raise the same error or give NaN, so then every check must go the same way.
    same = all(
        index in matched or theirs.error is its.error is None for index, (theirs, its) in enumerate(pairs)
    )
    return matched if same else set()


def _fails_alike(theirs: Outcome, its: Outcome) -> bool:
    ours, known = theirs.error, its.error
    if type(ours) is not type(known):
        return False
    if isinstance(ours, Raised) and isinstance(known, Raised):
        return ours.kind == known.kind
    try:
        if isinstance(ours, Mismatch) and isinstance(known, Mismatch):
            return difference(ours.actual, known.actual, known.rtol, known.atol) is None
        results = tuple(theirs.results), tuple(its.results)
        same_words = not isinstance(known, Failed) or str(ours) == str(known)
        return same_words and difference(*results) is None
    except (TypeError, ValueError, Failed):
        return False


def _is_telling(outcome: Outcome) -> bool:
    if not isinstance(outcome.error, Mismatch):
        return not isinstance(outcome.error, Raised | Unanswered)
    try:
        return not np.isnan(as_array(outcome.error.actual).astype(float)).all()
    except (TypeError, ValueError):
        return True
