"""Gradescope's `results.json`, for one submission.

Gradescope adds its own rubric's points to the autograder's, so a question that waits for a marker is left
out. Any other doubt leaves out every score, which Gradescope shows as a run that did not succeed.
"""

import json
from typing import Any

from autograder.common.errors import UserError
from autograder.gradebook.rule import Standing
from autograder.lms.grades import Grades, explanation


def render(grades: Grades) -> str:
    found = grades.standings[grades.only_assignment("results.json is for one assignment")]
    found = [standing for standing in found if standing.status != "missing"] or found
    if len(found) != 1:
        raise UserError("results.json is for one submission. Name it with --student.")
    grades.final_score(found[0])
    return json.dumps(results(found[0]), indent=1) + "\n"


def results(standing: Standing) -> dict[str, Any]:
    shown: dict[str, Any] = {"visibility": "visible", "stdout_visibility": "hidden", "output_format": "text"}
    if standing.status == "grader_error":
        return shown | {"output": "Not graded: the grader failed. Your work was not the cause."}
    waiting = [mark.result for mark in standing.marks if mark.pending]
    doubts = dict.fromkeys(q.doubt or "Changed since it was marked." for q in waiting if not q.by_hand)
    if standing.score is None or standing.cause or doubts:
        return shown | {
            "output": " ".join([f"No score: {standing.status}.", standing.cause, *doubts]).strip()
        }
    tests: list[dict[str, Any]] = [
        {
            "name": mark.result.title,
            "score": mark.score,
            "max_score": mark.result.max_score,
            "output": explanation(mark),
            # Shown at once, hidden checks could be probed by submitting again and again.
            "visibility": "after_published",
        }
        for mark in standing.marks
        if not mark.pending
    ]
    if standing.penalty:
        tests.append({"name": "Late penalty", "score": -standing.penalty, "visibility": "after_published"})
    notes = ["Your work was received.", *(standing.result.repairs if standing.result else [])]
    if waiting:
        notes.append(f"Not final. Still to be marked by hand: {', '.join(q.title for q in waiting)}.")
    total = {} if waiting else {"score": standing.score}
    return shown | total | {"output": "\n".join(notes), "tests": tests}
