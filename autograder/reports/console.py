"""What `grade` says about a batch."""

from collections import Counter

from autograder.course.assignment import Assignment
from autograder.gradebook.database import open_gradebook
from autograder.gradebook.ledger import Moved, record
from autograder.gradebook.overrides import checked_overrides
from autograder.gradebook.rule import Standing
from autograder.gradebook.standing import settle
from autograder.grading.result import Batch


def enter_and_report(assignment: Assignment, batch: Batch) -> bool:
    """Record the batch, and print what changed. Returns whether anything needs attention."""
    # A refusal after recording would lose the list of scores that moved.
    with open_gradebook(assignment.course) as session:
        checked_overrides(session, assignment)
    moved = record(assignment, batch.results)
    found = settle(assignment, batch.results)
    counts = Counter(standing.status for standing in found)
    tally = ", ".join(f"{count} {status}" for status, count in sorted(counts.items()))
    print(f"{assignment.id}: {len(batch.fresh)} run, {len(found) - len(batch.fresh)} unchanged; {tally}")
    by_student = {standing.student: standing for standing in found}
    for change in moved:
        print(f"  {change.student}: {_describe(change, by_student[change.student])}")
    for result in batch.results:
        if result.student in batch.fresh:
            for repair in result.repairs:
                print(f"  {result.student}: {harmless(repair)}")
    concerns = [(standing.student, concern) for standing in found for concern in concerns_of(standing)]
    for student, concern in concerns:
        print(f"  {student} needs attention: {harmless(concern)}")
    return bool(concerns)


def _describe(change: Moved, standing: Standing) -> str:
    movement = f"{change.question} moved from {points(change.old)} to {points(change.new)}"
    if standing.override is not None:
        return f"{movement}, which does not count: the grade is set under `overrides`"
    if any(mark.marked_by_hand and mark.result.id == change.question for mark in standing.marks):
        return f"{movement}, which does not count: it has a hand mark"
    return movement


def concerns_of(standing: Standing, by_title: bool = False) -> list[str]:
    """Why a person should look, apart from routine marking."""
    if standing.override is not None:
        return []
    if standing.score is None:
        return [f"{standing.status}. {standing.cause}".strip()]
    doubts: dict[str, list[str]] = {}
    for mark in standing.marks:
        if mark.pending and (mark.result.doubt or mark.needs_second_look):
            reason = mark.result.doubt or "The work, its points or its rubric changed after it was marked."
            doubts.setdefault(reason, []).append(f"“{mark.result.title}”" if by_title else mark.result.id)
    to_confirm = [
        f"{reason} With `autograder mark`, confirm: {', '.join(names)}." for reason, names in doubts.items()
    ]
    return [standing.cause, *to_confirm] if standing.cause else to_confirm


def points(score: float | None) -> str:
    return "no score" if score is None else f"{round(score, 2):g}"


def harmless(text: str) -> str:
    """A student's file name must not drive the terminal."""
    return "".join(character if character.isprintable() or character == "\n" else "?" for character in text)
