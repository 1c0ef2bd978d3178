"""Limits that fit Gradescope's container, which by default is killed past 768 MB or 10 minutes, and scores 0."""

import math

from nbgrader.preprocessors import Execute

from autograder.course.course import Course
from autograder.sandbox.limits import Limits

CONTAINER_MB = 768
CONTAINER_SECONDS = 600

# The grader, the checker and the fork server, with scikit-learn and Matplotlib loaded, and some to spare.
_GRADER_MB = 400
# A notebook is in the grader's memory several times over while it is read.
_MB_PER_NOTEBOOK_MB = 4
# Starting up, the reference's answers and the checks, none of which is charged to the submission.
_GRADER_SECONDS = 90
# The master runs before the submission, and each has half a core, so a second of CPU takes two.
_CLOCK_PER_SUBMISSION_SECOND = 2 * 2
# For Gradescope's own harness, and for writing the results.
_SPARE_SECONDS = 30

_DEFAULTS = {"memory_mb": 300, "notebook_mb": 15, "submission_seconds": 120}


def fitted_limits(course: Course) -> Limits:
    """The course's limits, with smaller defaults for those that it does not state."""
    limits, stated = course.limits, course.settings.limits.model_fields_set
    defaults: dict[str, float] = dict(_DEFAULTS)
    # A cell or question that the course gives longer must not be cut short by our default for the whole.
    cell = limits.cell_seconds if "cell_seconds" in stated else Execute(config=course.config).timeout or 0
    defaults["submission_seconds"] = max(defaults["submission_seconds"], cell, limits.question_seconds)
    return limits.model_copy(update={name: defaults[name] for name in defaults.keys() - stated})


def memory_needed(limits: Limits) -> int:
    return _GRADER_MB + limits.memory_mb + _MB_PER_NOTEBOOK_MB * limits.notebook_mb


def seconds_needed(limits: Limits) -> int:
    running = math.ceil(_CLOCK_PER_SUBMISSION_SECOND * limits.submission_seconds)
    return _GRADER_SECONDS + running + _SPARE_SECONDS


def deadline_seconds(limits: Limits) -> int:
    """When to give up, so that there are still results to show. Longer limits ask for a longer timeout."""
    return max(CONTAINER_SECONDS, seconds_needed(limits)) - _SPARE_SECONDS


def overruns(limits: Limits) -> list[str]:
    """What the instructor must raise in Gradescope for these limits to hold."""
    found = []
    if (memory := memory_needed(limits)) > CONTAINER_MB:
        found.append(
            f"memory_mb: {limits.memory_mb} and notebook_mb: {limits.notebook_mb} need {memory} MB with the "
            f"grader's own, and Gradescope gives {CONTAINER_MB} MB by default."
        )
    if (seconds := seconds_needed(limits)) > CONTAINER_SECONDS:
        found.append(
            f"{limits.submission_seconds:g} seconds for a submission need a timeout of {math.ceil(seconds / 60)} "
            f"minutes, and Gradescope gives {CONTAINER_SECONDS // 60} by default."
        )
    return found
