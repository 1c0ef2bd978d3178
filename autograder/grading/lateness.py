"""How late a submission is, and what that costs."""

from datetime import datetime, timedelta

from nbgrader.preprocessors import AssignLatePenalties

from autograder.course.assignment import Assignment


class LatePolicy:
    """Times are naive UTC, as in the gradebook."""

    def __init__(self, assignment: Assignment, due: datetime | None) -> None:
        self._due = due
        step = AssignLatePenalties(config=assignment.course.config)
        step.init_plugin()
        self._plugin = step.plugin_inst

    def seconds_late(self, student: str, submitted: datetime | None, extension: timedelta | None) -> float:
        if self._due is None or submitted is None:
            return 0
        return max(0, (submitted - self._due - (extension or timedelta())).total_seconds())

    def penalty(self, student: str, score: float, seconds_late: float) -> float | None:
        """For one notebook, from its final marks."""
        penalty = self._plugin.late_submission_penalty(student, score, seconds_late) if seconds_late else None
        return None if penalty is None else min(max(float(penalty), 0), max(score, 0))
