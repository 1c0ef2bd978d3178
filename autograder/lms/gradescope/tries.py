"""Tries on Gradescope. Each run leaves its try in `extra_data`, and gets it back in `previous_submissions`."""

from datetime import UTC, datetime
from typing import Any

import msgspec

from autograder.common.dates import parse_moment
from autograder.course.assignment import Assignment
from autograder.course.deadlines import to_utc
from autograder.gradebook.duedates import read_dates
from autograder.grading.result import Result
from autograder.reports.console import points
from autograder.reports.gist import gist
from autograder.submission.files import scan
from autograder.tries.rule import Reply, ReplyKind, Try, reply_to
from autograder.tries.verdicts import as_try

_KEY = "autograder_try"


def reply_on_gradescope(assignment: Assignment, result: Result, metadata: dict[str, Any]) -> Reply | None:
    """None if the assignment has no tries."""
    course = assignment.course
    if assignment.id not in course.settings.tries:
        return None
    # Not the clock, or running the autograder again would make every submission late.
    sent = time_in_utc(metadata.get("created_at")) or datetime.now(UTC).replace(tzinfo=None)
    if assignment.id in course.settings.due:
        is_late = read_dates(assignment).is_late(result.student, sent)
    else:
        due = time_in_utc(metadata.get("assignment", {}).get("due_date"))
        is_late = due is not None and sent > due
    graded = course.path("autograded", assignment.id, result.student)
    new = as_try(assignment, str(sent), scan(assignment, result.student), result, graded)
    earlier = earlier_tries(metadata.get("previous_submissions") or [], sent)
    return reply_to(new, result.status, is_late, earlier, course.settings.tries[assignment.id])


def earlier_tries(previous: list[dict[str, Any]], sent: datetime) -> list[Try]:
    """A run that failed, or showed no verdict, left none."""
    by_work: dict[str, Try] = {}
    timed = [(time_in_utc(entry.get("submission_time")) or datetime.min, entry) for entry in previous]
    for moment, entry in sorted(timed, key=lambda pair: pair[0]):
        stored = ((entry.get("results") or {}).get("extra_data") or {}).get(_KEY)
        if stored and moment < sent:
            found = msgspec.convert(stored, Try)
            by_work[found.work] = found
    return list(by_work.values())


def with_reply(results: dict[str, Any], reply: Reply) -> dict[str, Any]:
    """The scores stay in `tests`, which are hidden until they are published."""
    if not (shown := reply.shown):
        # The usual text can name a doubt, and so a wrong answer. Only the cause of unreadable work is kept.
        cause = [results["output"]] if reply.kind is ReplyKind.UNREADABLE else []
        return results | {"output": "\n".join([*reply.sentences, *cause])}
    score = sum(question.score or 0 for question in shown.questions)
    total = f"{points(score)} of {points(shown.points)} automatic points, without any quiz."
    output = "\n\n".join(["\n".join(reply.sentences), gist(shown.questions), total])
    return results | {"output": output, "extra_data": {_KEY: msgspec.to_builtins(shown)}}


def time_in_utc(text: str | None) -> datetime | None:
    return to_utc(parse_moment(text), UTC) if text else None
