"""The rule from a result, a marker's work and lateness to a grade. Pure: it reads and writes nothing."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from autograder.course.settings import EXCUSED, Override
from autograder.gradebook.ticks import Ticks
from autograder.grading.result import QuestionResult, Result, Status

NOT_GRADED = "Not graded since the work or the assignment last changed. Run `autograder grade`."


@dataclass(frozen=True)
class HandMark:
    """What a marker has entered for one question, and whether they have been asked to look."""

    score: float | None = None
    extra_credit: float = 0
    comments: Sequence[str] = ()
    awaited: bool = False
    # It was entered for other work, or other points, than the question now has.
    outdated: bool = False
    # The rubric items behind the score, if it came from a marking page.
    ticks: Ticks | None = None

    @property
    def needs_second_look(self) -> bool:
        return self.awaited and self.outdated


@dataclass(frozen=True)
class Lateness:
    """`late` is None if that is not known. If an LMS says only that the work was late, `seconds` stays 0."""

    late: bool | None = False
    seconds: float = 0
    # Why the score cannot be final yet: the penalty, or which work counts, rests on a time that is not known.
    obstacle: str = ""
    # From one notebook's score to what it loses.
    penalty: Callable[[float], float | None] = lambda score: None


@dataclass(frozen=True)
class Mark:
    """`score` is None while only a marker can give one; `pending` while one should look."""

    result: QuestionResult
    score: float | None
    pending: bool
    marked_by_hand: bool
    comments: list[str]
    needs_second_look: bool = False
    # It is part of `score`.
    extra_credit: float = 0
    ticks: Ticks | None = None

    @property
    def earned(self) -> float | None:
        """Out of the question's own points."""
        return None if self.score is None else self.score - self.extra_credit


@dataclass
class Standing:
    """`score` is after the penalty. It is None without a grade, and provisional while `needs_marking`."""

    student: str
    assignment: str
    status: Status
    max_score: float
    cause: str = ""
    result: Result | None = None
    marks: list[Mark] = field(default_factory=list)
    # With its members, if the work is a group's.
    group: str = ""
    seconds_late: float = 0
    # By notebook, for those to which a penalty applies.
    penalties: dict[str, float] = field(default_factory=dict)
    late: bool | None = False
    # A grade that course.yaml sets. `by_work` then has the marks of their work, and the same `override`.
    override: Override | None = None
    by_work: "Standing | None" = None

    @property
    def lateness_is_known(self) -> bool:
        return self.late is False or self.seconds_late > 0

    @property
    def penalty(self) -> float:
        return round(sum(self.penalties.values()), 6)

    @property
    def score(self) -> float | None:
        if self.status not in ("graded", "needs_marking"):
            return None
        if self.by_work and isinstance(self.override, int | float):
            return self.override
        return round(sum(mark.score or 0 for mark in self.marks) - self.penalty, 6)


def standing_of(
    result: Result, max_score: float, hand_marks: Mapping[tuple[str, str], HandMark], lateness: Lateness
) -> Standing:
    """`hand_marks` is by notebook and question."""
    if not result.has_score:
        return Standing(result.student, result.assignment, result.status, max_score, result.cause, result)
    marks = [
        _mark(question, hand_marks.get((question.notebook, question.id))) for question in result.questions
    ]
    penalties = {}
    for notebook in result.notebooks:
        earned = sum(mark.score or 0 for mark in marks if mark.result.notebook == notebook.name)
        if (penalty := lateness.penalty(earned)) is not None:
            penalties[notebook.name] = penalty
    is_final = not lateness.obstacle and not any(mark.pending for mark in marks)
    return Standing(
        result.student,
        result.assignment,
        "graded" if is_final else "needs_marking",
        max_score,
        cause=lateness.obstacle,
        result=result,
        marks=marks,
        seconds_late=lateness.seconds,
        penalties=penalties,
        late=lateness.late,
    )


def overridden(standing: Standing, override: Override) -> Standing:
    """The marks and the penalty move to `by_work`, so nothing waits for a marker or counts in statistics."""
    status: Status = "excused" if override == EXCUSED else "graded"
    by_work = replace(standing, override=override)
    return Standing(
        standing.student, standing.assignment, status, standing.max_score, override=override, by_work=by_work
    )


def _mark(result: QuestionResult, hand: HandMark | None) -> Mark:
    hand = hand or HandMark(awaited=result.needs_person)
    score = result.score if hand.score is None else hand.score
    return Mark(
        result,
        None if score is None else score + hand.extra_credit,
        pending=score is None or hand.awaited,
        marked_by_hand=hand.score is not None,
        # A comment on other work would only mislead.
        comments=[] if hand.needs_second_look else list(hand.comments),
        needs_second_look=hand.needs_second_look,
        extra_credit=0 if score is None else hand.extra_credit,
        ticks=None if hand.needs_second_look else hand.ticks,
    )
