"""Who needs attention, and why."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from autograder.gradebook.rule import Standing
from autograder.reports.console import concerns_of, points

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
    # By group, not by student.
    uneven_groups: Reasons = field(default_factory=list)


def who_needs_attention(standings: Sequence[Standing]) -> Attention:
    found = Attention(struggling=_struggling(standings), uneven_groups=_uneven_groups(standings))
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
        elif concerns := concerns_of(standing, by_title=True):
            found.to_confirm.append((student, " ".join(concerns)))
        if standing.seconds_late:
            cost = f"a penalty of {points(standing.penalty)}" if standing.penalty else "no penalty"
            so_far = " so far" if standing.penalties and any(mark.pending for mark in standing.marks) else ""
            found.late.append((student, f"{_duration(standing.seconds_late)} late, with {cost}{so_far}."))
        elif standing.late:
            found.late.append((student, "Late, but it is not known by how much."))
        if standing.result and standing.result.repairs:
            found.repaired.append((student, " ".join(standing.result.repairs)))
    return found


def _struggling(standings: Sequence[Standing]) -> Reasons:
    """Each by their own marks, whatever others still wait for. A mark that is awaited counts for nothing."""
    found = []
    for standing in standings:
        if standing.score is None:
            continue
        decided = [mark for mark in standing.marks if not mark.pending]
        if standing.status == "graded":
            earned, possible = standing.score, standing.max_score
            qualifier = f", after a late penalty of {points(standing.penalty)}" if standing.penalty else ""
        else:
            earned = sum(mark.score or 0 for mark in decided)
            possible = sum(mark.result.max_score for mark in decided)
            qualifier = " marked so far"
        if not possible or round(earned / possible, 6) >= LOW_SHARE:
            continue
        reason = f"{points(earned)} of {points(possible)} points{qualifier}."
        losses = [(mark.result.max_score - (mark.score or 0), mark.result.title) for mark in decided]
        loss, title = max(losses, key=lambda each: each[0], default=(0, ""))
        if loss > 0:
            reason += f" Lost most on “{title}”."
        found.append((earned / possible, standing.student, reason))
    return [(student, reason) for _, student, reason in sorted(found)]


def _uneven_groups(standings: Sequence[Standing]) -> Reasons:
    members = defaultdict(list)
    for standing in standings:
        if standing.group and standing.score is not None:
            members[standing.group].append(standing)
    found = []
    for group, group_standings in members.items():
        versions: dict[str, set[object]] = defaultdict(set)
        for each in group_standings:
            versions["answers"].add(tuple((mark.result.answer, mark.result.files) for mark in each.marks))
            versions["marks"].add(tuple(mark.score for mark in each.marks))
            versions["lateness"].add(each.seconds_late)
        causes = [name for name, values in versions.items() if len(values) > 1]
        if "answers" in causes or len({each.score for each in group_standings}) > 1:
            scores = ", ".join(f"{each.student} {points(each.score)}" for each in group_standings)
            found.append((group, f"They differ in {' and '.join(causes) or 'their grades'}: {scores}."))
    return found


def _duration(seconds: float) -> str:
    units = (86400, "day"), (3600, "hour"), (60, "minute")
    size, unit = next(((size, unit) for size, unit in units if seconds >= size), (1, "second"))
    amount = round(seconds / size, 1)
    return f"1 {unit}" if amount == 1 else f"{amount:g} {unit}s"
