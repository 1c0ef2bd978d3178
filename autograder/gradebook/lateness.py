"""How late a submission is, and what that costs."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial

from nbgrader.plugins import LateSubmissionPlugin
from nbgrader.preprocessors import AssignLatePenalties

from autograder.course.arrivals import read_stamp
from autograder.course.assignment import Assignment
from autograder.course.deadlines import UNLIMITED, to_utc
from autograder.course.groups import load_listed, origins_of_work
from autograder.course.intake import Intake
from autograder.gradebook.rule import Lateness
from autograder.submission.timestamp import Span, read_span, rival_time

_GIVE_TIME = "so the penalty is not known. Import it again with --times, or fill in its timestamp.txt."
_LATE_WITHOUT_TIME = f"The LMS marked this late but gave no time, {_GIVE_TIME}"
_NO_TIME = f"The LMS gave no time of submission, {_GIVE_TIME}"
_UNCLEAR_TIME = (
    "timestamp.txt does not name one moment, so the penalty is not known. "
    "Write it as 2027-01-17 14:00:00 UTC, or give its zone as `timezone` in course.yaml."
)


def two_times(assignment: str, sender: str, arrived: datetime) -> str:
    return (
        f"{sender}'s work last changed in the exchange at {arrived:%Y-%m-%d %H:%M:%S} UTC, but its timestamp.txt "
        "says otherwise: a clock was wrong, the files were edited, or the exchange was copied. "
        "Write the true time in that file, or keep it with "
        f"`autograder grade {assignment} --trust-timestamps --student {sender}` (for everyone, omit --student)."
    )


class LatePolicy:
    """course.yaml's rule, or else nbgrader's plugin. Times are naive UTC, as in the gradebook."""

    def __init__(self, assignment: Assignment, due: datetime | None) -> None:
        self._due, self._rule = due, assignment.course.settings.late
        self._assignment = assignment
        self._origins = origins_of_work(assignment.course, assignment.id)
        self._copies = load_listed(assignment.course, assignment.id).copies
        step = AssignLatePenalties(config=assignment.course.config)
        step.init_plugin()
        self._plugin = step.plugin_inst

    def lateness(self, student: str, extension: timedelta | None) -> Lateness:
        found = self._of_the_folder(student, extension)
        doubt = Intake(self._assignment.course, self._assignment.id, student).doubt()
        return replace(found, obstacle=doubt or found.obstacle)

    def _of_the_folder(self, student: str, extension: timedelta | None) -> Lateness:
        """From the submitted folder, since the gradebook has to hold the time as nbgrader reads it."""
        course, extension = self._assignment.course, extension or timedelta()
        if extension >= UNLIMITED:
            return Lateness()
        folder = course.path("submitted", self._assignment.id, student)
        span = read_span(folder, course)
        stated = self._by_timestamp(student, span, extension) if span else self._without_a_time(student)
        if stated.obstacle or not self._costs_points:
            return stated
        # What was collected from a member may bear the timestamp of the partner's copy that it replaced.
        senders = [student, self._copies[student].source] if student in self._copies else [student]
        if doubt := self._doubt_of_import(student, senders[-1], read_stamp(folder), span, extension):
            return replace(stated, late=stated.late or None, obstacle=doubt)
        points = self._assignment.points
        for sender in senders:
            if arrived := rival_time(course, self._assignment.id, sender, folder):
                other = self._by_timestamp(student, Span(arrived, arrived), extension)
                if (stated.penalty(points) or 0) != (other.penalty(points) or 0):
                    doubt = (
                        f"The late penalty is not known. {two_times(self._assignment.id, sender, arrived)}"
                    )
                    return replace(stated, late=(stated.late and other.late) or None, obstacle=doubt)
        return stated

    def _doubt_of_import(
        self, student: str, sender: str, stamp: str, span: Span | None, extension: timedelta
    ) -> str:
        """A worksheet or a file of times can be older than the download, and the zone can have been corrected."""
        origin, name = self._origins.get(student), self._assignment.id
        if not (span and origin and origin.timestamp == stamp):
            return ""
        zone = self._assignment.course.settings.timezone or UTC
        meant = Span(moment := to_utc(origin.clock_time, zone), moment) if origin.clock_time else span
        if self._seconds_late(meant, extension) != self._seconds_late(span, extension):
            doubt = "Its time was read in another zone than course.yaml now has"
        elif origin.late and self._due and span.latest <= self._due:
            doubt = "The LMS marked this late, but the time that was given for it is not"
        elif origin.earlier_timestamp == stamp:
            doubt = "The time that was given for this is that of an earlier attempt"
        else:
            return ""
        if Intake(self._assignment.course, name, sender).trusts(origin):
            return ""
        return (
            f"{doubt}, so the penalty is not known. Import it again with its true time, or keep this one with "
            f"`autograder grade {name} --trust-timestamps --student {student}`."
        )

    def _by_timestamp(self, student: str, span: Span, extension: timedelta) -> Lateness:
        least, most = self._seconds_late(span, extension)
        if least == most:
            return Lateness(most > 0, most, penalty=partial(self._penalty, student, seconds_late=most))
        # The timestamp can be read in several ways. That matters only if one of them costs points.
        late = True if least else None
        if self._rule and not self._rule.share_lost(most):
            return Lateness(late)
        return self._unknown(late, _UNCLEAR_TIME)

    def is_closed(self, student: str, seconds_late: float) -> bool:
        """Whether work this late earns nothing. With no policy at all, the deadline is the end."""
        points = self._assignment.points
        if not self._costs_points:
            return True
        penalty = self._penalty(student, points, seconds_late) or 0
        return round(points - penalty, 6) <= 0

    @property
    def _costs_points(self) -> bool:
        lenient = type(self._plugin) is LateSubmissionPlugin and self._plugin.penalty_method == "none"
        return self._due is not None and (self._rule is not None or not lenient)

    def _unknown(self, late: bool | None, why: str) -> Lateness:
        return Lateness(late, obstacle=why if self._costs_points else "")

    def _seconds_late(self, span: Span, extension: timedelta) -> tuple[float, float]:
        """At least, and at most."""
        if self._due is None:
            return 0, 0
        due = self._due + extension
        return max(0, (span.earliest - due).total_seconds()), max(0, (span.latest - due).total_seconds())

    def _without_a_time(self, student: str) -> Lateness:
        """By the LMS's flag, which is None if it has none. Work that came from no LMS is on time."""
        flag = self._origins[student].late if student in self._origins else False
        if flag:
            return self._unknown(True, _LATE_WITHOUT_TIME)
        if flag is None and self._due is not None:
            return self._unknown(None, _NO_TIME)
        return Lateness()

    def _penalty(self, student: str, score: float, seconds_late: float) -> float | None:
        """For one notebook, from its final marks."""
        if not seconds_late:
            return None
        if self._rule:
            penalty = round(score * self._rule.share_lost(seconds_late), 6)
        else:
            penalty = self._plugin.late_submission_penalty(student, score, seconds_late)
        return None if penalty is None else min(max(float(penalty), 0), max(score, 0))
