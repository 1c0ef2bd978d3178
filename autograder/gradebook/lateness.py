"""How late a submission is, and what that costs."""

from datetime import datetime, timedelta

from nbgrader.plugins import LateSubmissionPlugin
from nbgrader.preprocessors import AssignLatePenalties

from autograder.course.assignment import Assignment
from autograder.course.deadlines import UNLIMITED
from autograder.course.origins import load_origins

_GIVE_TIME = "so the penalty is not known. Import it again with --times, or fill in its timestamp.txt."
# By the LMS's flag.
NO_TIME: dict[bool | None, str] = {
    True: f"The LMS marked this late but gave no time, {_GIVE_TIME}",
    None: f"The LMS gave no time of submission, {_GIVE_TIME}",
}


class LatePolicy:
    """course.yaml's rule, or else nbgrader's plugin. Times are naive UTC, as in the gradebook."""

    def __init__(self, assignment: Assignment, due: datetime | None) -> None:
        self._due, self._rule = due, assignment.course.settings.late
        self._origins = load_origins(assignment.course, assignment.id)
        step = AssignLatePenalties(config=assignment.course.config)
        step.init_plugin()
        self._plugin = step.plugin_inst

    @property
    def costs_points(self) -> bool:
        lenient = type(self._plugin) is LateSubmissionPlugin and self._plugin.penalty_method == "none"
        return self._due is not None and (self._rule is not None or not lenient)

    def seconds_late(self, submitted: datetime | None, extension: timedelta | None) -> float:
        if self._due is None or submitted is None:
            return 0
        return max(0, (submitted - self._due - (extension or timedelta())).total_seconds())

    def flagged_late(self, student: str, extension: timedelta | None) -> bool | None:
        """For work without a time. None if it came from an LMS that does not say."""
        if student not in self._origins or (extension or timedelta()) >= UNLIMITED:
            return False
        flag = self._origins[student].late
        return False if flag is None and self._due is None else flag

    def penalty(self, student: str, score: float, seconds_late: float) -> float | None:
        """For one notebook, from its final marks."""
        if not seconds_late:
            return None
        if self._rule:
            penalty = round(score * self._rule.share_lost(seconds_late), 6)
        else:
            penalty = self._plugin.late_submission_penalty(student, score, seconds_late)
        return None if penalty is None else min(max(float(penalty), 0), max(score, 0))
