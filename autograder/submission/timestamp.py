"""When the work was handed in."""

from datetime import datetime

from nbgrader.utils import parse_utc

from autograder.submission.causes import Cause, Unreadable
from autograder.submission.files import Submission


def submitted_at(submission: Submission) -> datetime | None:
    """Naive UTC, as in the gradebook."""
    path = submission.files.get("timestamp.txt")
    try:
        text = path.read_text(encoding="utf-8-sig").strip() if path else ""
        return parse_utc(text) if text else None
    except (ValueError, OverflowError):
        raise Unreadable(Cause.NO_DATE) from None
