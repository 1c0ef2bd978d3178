"""The class report in brief, as Markdown for a CI job's summary."""

import re
from collections.abc import Iterator, Sequence
from typing import get_args

from autograder.grading.result import Status
from autograder.reports.classreport import ClassReport
from autograder.reports.console import harmless, points

# GitHub drops a summary of more than 1 MiB.
_MOST_STUDENTS = 20
_LONGEST_TEXT = 300
_MOST_MISTAKES = 3


def summary(reports: Sequence[ClassReport]) -> str:
    if not reports:
        return "There are no submissions. Were they committed? `git add --force submitted` does it.\n"
    statuses = [s for s in get_args(Status) if s != "excused" or any(r.statuses[s] for r in reports)]
    lines = [_row("Assignment", *(status.replace("_", " ").capitalize() for status in statuses), "Median")]
    lines.append(_row("---", *["--:"] * (len(statuses) + 1)))
    for report in reports:
        middle = "none" if report.median is None else f"{points(report.median)} / {points(report.max_score)}"
        middle += " so far" * bool(report.statuses["needs_marking"])
        lines.append(_row(_text(report.id), *(str(report.statuses[s]) for s in statuses), middle))
    return "\n".join(["## Grades", "", *lines, *(line for r in reports for line in _details(r)), ""])


def _details(report: ClassReport) -> Iterator[str]:
    attention = report.attention
    for heading, reasons in (
        ("grader errors", attention.grader_errors),
        ("work that waits for grading", attention.stale),
        ("unreadable work", attention.unreadable),
        ("scores to confirm", attention.to_confirm),
    ):
        if reasons:
            yield f"\n### {_text(report.id)}: {heading}\n"
            yield from (f"- {_text(student)}: {_text(why)}" for student, why in reasons[:_MOST_STUDENTS])
            if len(reasons) > _MOST_STUDENTS:
                yield f"- and {len(reasons) - _MOST_STUDENTS} more, in the class report"
    if report.mistakes:
        yield f"\n### {_text(report.id)}: most common mistakes\n"
        for common in report.mistakes[:_MOST_MISTAKES]:
            questions = "; ".join(dict.fromkeys(place.question for place in common.places))
            yield f"- {len(common.students)} of {report.scored}: {common.mistake.title} ({questions})"


def _row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


def _text(text: str) -> str:
    """On one line, and with no punctuation left that Markdown would act on."""
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", " ".join(harmless(text).split())[:_LONGEST_TEXT])
