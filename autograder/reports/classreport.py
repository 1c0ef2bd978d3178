"""The class report: what an instructor should teach again, and whom to talk to."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

from autograder.course.assignment import Assignment
from autograder.gradebook.rule import Standing
from autograder.reports import wronganswers
from autograder.reports.console import concerns_of, points
from autograder.reports.pages import TEMPLATES
from autograder.reports.statistics import FEWEST_FOR_DISCRIMINATION, ScoreTable, histogram

FILE_NAME = "report.html"
LOW_SHARE = 0.5

Reasons = list[tuple[str, str]]


@dataclass
class Attention:
    """Students, each with the reason, by what the instructor has to do about them."""

    grader_errors: Reasons = field(default_factory=list)
    stale: Reasons = field(default_factory=list)
    unreadable: Reasons = field(default_factory=list)
    to_confirm: Reasons = field(default_factory=list)
    struggling: Reasons = field(default_factory=list)
    late: Reasons = field(default_factory=list)
    repaired: Reasons = field(default_factory=list)
    missing: list[str] = field(default_factory=list)


class ClassReport:
    """One assignment's part. It keeps no standings, so a whole term's parts fit in memory."""

    def __init__(self, assignment: Assignment, standings: Sequence[Standing]) -> None:
        graded = [standing for standing in standings if standing.score is not None]
        # An override is a grade, but says nothing of any question.
        scored = [standing for standing in graded if standing.override is None]
        table = ScoreTable(assignment.questions, scored)
        self.id = assignment.id
        self.title = assignment.masters[0].title if len(assignment.masters) == 1 else assignment.id
        self.max_score = assignment.points
        self.statuses = Counter(standing.status for standing in standings)
        expected = [standing.by_work or standing for standing in standings if standing.status != "excused"]
        self.expected, self.submitted = len(expected), sum(each.status != "missing" for each in expected)
        self.scored = len(scored)
        self.median = median(standing.score or 0 for standing in graded) if graded else None
        self.histogram = histogram(graded, self.max_score)
        self.questions = table.figures()
        self.attention = _attention(standings)
        self.attention.struggling = _struggling(scored, table)
        self.mistakes = wronganswers.common_mistakes(scored)
        self.shared = wronganswers.shared_answers(assignment, scored)
        self.quiz = wronganswers.quiz_questions(assignment, scored)
        self.to_mark = [
            (question.title, waiting)
            for column, question in enumerate(assignment.questions)
            if (waiting := [s.student for s in scored if s.marks[column].pending])
            and scored[0].marks[column].result.by_hand
        ]


def write_page(reports: Sequence[ClassReport], path: Path) -> None:
    page = TEMPLATES.get_template("class_report.html").render(
        reports=reports, low_share=LOW_SHARE, fewest=FEWEST_FOR_DISCRIMINATION
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(page, encoding="utf-8", errors="replace")


def _attention(standings: Sequence[Standing]) -> Attention:
    found = Attention()
    for standing in standings:
        student = standing.student
        if standing.status == "missing":
            found.missing.append(student)
        elif standing.status == "grader_error":
            found.grader_errors.append((student, standing.cause.strip().rpartition("\n")[2]))
        elif standing.status == "stale":
            found.stale.append((student, standing.cause))
        elif standing.status == "unreadable":
            found.unreadable.append((student, standing.cause))
        elif concerns := concerns_of(standing):
            found.to_confirm.append((student, " ".join(concerns)))
        if standing.seconds_late:
            cost = f"a penalty of {points(standing.penalty)}" if standing.penalty else "no penalty"
            found.late.append((student, f"{_duration(standing.seconds_late)} late, with {cost}."))
        elif standing.late:
            found.late.append((student, "Late according to the LMS, which gave no time."))
        if standing.result and standing.result.repairs:
            found.repaired.append((student, " ".join(standing.result.repairs)))
    return found


def _struggling(scored: Sequence[Standing], table: ScoreTable) -> Reasons:
    """Judged on what has been marked, so that neither a waiting proof nor lateness counts against anyone."""
    found = []
    for standing, earned, possible in zip(scored, table.earned, table.possible, strict=True):
        if earned < LOW_SHARE * possible:
            losses = {
                m.result.id: m.result.max_score - (m.score or 0) for m in standing.marks if not m.pending
            }
            worst = max(losses, key=losses.__getitem__)
            reason = f"{points(earned)} of {points(possible)} points marked so far. Lost most on {worst}."
            found.append((earned / possible, standing.student, reason))
    return [(student, reason) for _, student, reason in sorted(found)]


def _duration(seconds: float) -> str:
    units = (86400, "day"), (3600, "hour"), (60, "minute")
    size, unit = next(((size, unit) for size, unit in units if seconds >= size), (1, "second"))
    amount = round(seconds / size, 1)
    return f"{amount:g} {unit}{'s' * (amount != 1)}"
