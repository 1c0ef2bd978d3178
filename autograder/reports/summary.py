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
    statuses = list(get_args(Status))
    if not any(report.statuses["excused"] for report in reports):
        statuses.remove("excused")
    headings = [status.replace("_", " ").capitalize() for status in statuses]
    lines = ["## Grades", "", _row("Assignment", *headings, "Median")]
    lines.append(_row("---", *("--:" for _ in headings), "--:"))
    for report in reports:
        median = "none" if report.median is None else f"{points(report.median)} / {points(report.max_score)}"
        if report.statuses["needs_marking"]:
            median += " so far"
        lines.append(_row(_text(report.id), *(str(report.statuses[status]) for status in statuses), median))
    for report in reports:
        lines += _details(report)
    return "\n".join(lines) + "\n"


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
