"""Naming a mistake: only where the student's results are that mistake's own."""

from collections.abc import Mapping, Sequence

import numpy as np

from autograder.checks.failures import Failed, Mismatch, Raised, Unanswered
from autograder.checks.outcome import Outcome
from autograder.common.compare import as_array, difference


def matching_mistakes(
    student: Sequence[Outcome], known: Mapping[str, Sequence[Outcome]]
) -> dict[str, set[int]]:
    """By known mistake, the positions of the failed checks that it explains.

    One that explains only a part of what another does is left out.
    """
    explained = {name: _checks_explained(student, outcomes) for name, outcomes in known.items()}
    return {
        name: checks
        for name, checks in explained.items()
        if checks and not any(checks < others for others in explained.values())
    }


def _checks_explained(student: Sequence[Outcome], mistake: Sequence[Outcome]) -> set[int]:
    """The positions of the checks that both fail alike. None count if another check speaks against the mistake."""
    alike: set[int] = set()
    has_other_failures = False
    for position, (of_student, of_mistake) in enumerate(zip(student, mistake, strict=True)):
        if of_mistake.error is None:
            has_other_failures |= of_student.error is not None
        elif _fail_alike(of_student, of_mistake):
            alike.add(position)
        elif isinstance(of_student.error, Raised | Unanswered):
            # The student's code gave no result here, so this is no evidence either way.
            has_other_failures = True
        else:
            return set()
    if has_other_failures and not any(_is_distinctive(mistake[position]) for position in alike):
        return set()
    return alike


def _fail_alike(of_student: Outcome, of_mistake: Outcome) -> bool:
    error, known = of_student.error, of_mistake.error
    if type(error) is not type(known):
        return False
    if isinstance(error, Raised) and isinstance(known, Raised):
        return error.kind == known.kind
    try:
        if isinstance(error, Mismatch) and isinstance(known, Mismatch):
            return difference(error.actual, known.actual, known.rtol, known.atol) is None
        if isinstance(known, Failed) and str(error) != str(known):
            return False
        return difference(tuple(of_student.results), tuple(of_mistake.results)) is None
    except (TypeError, ValueError, Failed):
        return False


def _is_distinctive(failure: Outcome) -> bool:
    """Many different slips raise the same error, give no answer or give only NaN."""
    if not isinstance(failure.error, Mismatch):
        return not isinstance(failure.error, Raised | Unanswered)
    try:
        return not np.isnan(as_array(failure.error.actual).astype(float)).all()
    except (TypeError, ValueError):
        return True
