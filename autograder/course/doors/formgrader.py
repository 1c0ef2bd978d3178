"""Keeps formgrader's list of submissions working where some work has no time."""

from datetime import datetime
from typing import Any

from nbgrader.apps.api import NbGraderAPI

_stock_timestamp = NbGraderAPI.get_submitted_timestamp


def accept_untimed_work() -> None:
    """`release_feedback` needs a timestamp.txt even where an LMS gave no time, and formgrader fails on it."""
    NbGraderAPI.get_submitted_timestamp = _timestamp_if_any


def _timestamp_if_any(api: Any, assignment_id: str, student_id: str) -> datetime | None:
    try:
        return _stock_timestamp(api, assignment_id, student_id)
    except (ValueError, OverflowError):
        return None
