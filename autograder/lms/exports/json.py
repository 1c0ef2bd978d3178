"""Everything, for scripts. A score is final only where the status is `graded`."""

import json
from typing import Any

from autograder.gradebook.rule import Mark, Standing
from autograder.lms.grades import Grades


def render(grades: Grades) -> str:
    records = (_record(standing) for found in grades.standings.values() for standing in found)
    return "[" + ",\n ".join(json.dumps(record) for record in records) + "]\n"


def _record(standing: Standing) -> dict[str, Any]:
    result = (standing.by_work or standing).result
    submitted = result.timestamp if result else None
    return {
        "student": standing.student,
        "assignment": standing.assignment,
        "status": standing.status,
        "score": standing.score,
        "max_score": standing.max_score,
        "cause": "Set under `overrides` in course.yaml." if standing.by_work else standing.cause,
        "submitted": f"{submitted.isoformat()}Z" if submitted else None,
        "late": standing.late,
        "seconds_late": standing.seconds_late if standing.lateness_is_known else None,
        "penalty": standing.penalty,
        "repairs": standing.result.repairs if standing.result else [],
        "questions": [_question(mark) for mark in standing.marks],
    }


def _question(mark: Mark) -> dict[str, Any]:
    return {
        "id": mark.result.id,
        "notebook": mark.result.notebook,
        "score": mark.score,
        "max_score": mark.result.max_score,
        "pending": mark.pending,
        "mistakes": [mistake.name for mistake in mark.result.mistakes],
    }
