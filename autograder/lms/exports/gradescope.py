"""Gradescope's `results.json`, for one submission.

Gradescope adds its own rubric's points to the autograder's, so a question that waits for a marker is left
out. Any other doubt leaves out every score, which Gradescope shows as a run that did not succeed. A doubt
about a quiz answer does not, since only a wrong choice can be in doubt.
"""

import json
from collections.abc import Collection
from typing import Any

from autograder.common.errors import UserError
from autograder.gradebook.rule import Standing
from autograder.lms.grades import Grades, explanation


def render(grades: Grades) -> str:
    assignment = grades.only_assignment("results.json is for one assignment")
    found = grades.standings[assignment]
    found = [standing for standing in found if (standing.by_work or standing).status != "missing"] or found
    if len(found) != 1:
        raise UserError("results.json is for one submission. Name it with --student.")
    grades.final_score(found[0])
    return json.dumps(results(found[0], assignment.quiz), indent=1) + "\n"


def results(standing: Standing, quiz: Collection[str] = ()) -> dict[str, Any]:
    """A student sees `output` at once and may submit again, so nothing in it depends on the `quiz`."""
    shown: dict[str, Any] = {"visibility": "visible", "stdout_visibility": "hidden", "output_format": "text"}
    if standing.status == "excused":
        return shown | {"output": "No score: you are excused from this assignment."}
    if standing.override is not None:
        return shown | {"score": standing.score, "output": "Your instructor set this grade."}
    if standing.status == "grader_error":
        return shown | {"output": "Not graded: the grader failed. Your work was not the cause."}
    waiting = [mark.result for mark in standing.marks if mark.pending and mark.result.id not in quiz]
    doubts = dict.fromkeys(q.doubt or "Changed since it was marked." for q in waiting if not q.by_hand)
    if standing.score is None or standing.cause or doubts:
        reasons = " ".join([standing.cause, *doubts])
        return shown | {"output": f"No score: {standing.status}. {reasons}".strip()}
    tests: list[dict[str, Any]] = [
        {
            "name": mark.result.title + (" (to be confirmed by staff)" if mark.pending else ""),
            "score": mark.score or 0,
            "max_score": mark.result.max_score,
            "output": explanation(mark),
            # Shown at once, hidden checks could be probed by submitting again and again.
            "visibility": "after_published",
        }
        for mark in standing.marks
        if mark.result not in waiting
    ]
    if standing.penalty:
        tests.append({"name": "Late penalty", "score": -standing.penalty, "visibility": "after_published"})
    notes = ["Your work was received."]
    repairs = standing.result.repairs if standing.result else []
    if quiz and repairs:
        tests.append({"name": "Repairs", "output": "\n".join(repairs), "visibility": "after_published"})
    else:
        notes += repairs
    if waiting:
        notes.append(f"Not final. Still to be marked by hand: {', '.join(q.title for q in waiting)}.")
    total = {} if any(mark.pending for mark in standing.marks) else {"score": standing.score}
    return shown | total | {"output": "\n".join(notes), "tests": tests}
