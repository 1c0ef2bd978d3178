"""Writing an assignment's marking pages."""

import getpass
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from autograder.common.errors import UserError
from autograder.course.assignment import Assignment
from autograder.course.course import Course
from autograder.course.rubric import rubric_problems
from autograder.gradebook.database import open_gradebook
from autograder.gradebook.rule import Standing
from autograder.gradebook.standing import settle
from autograder.marking.answers import Answer, answers_of, groups_of, left_to_do, read_rows
from autograder.marking.entering import disputes
from autograder.marking.page import write_page
from autograder.marking.piles import Pile, last_markers, piles_of, share_out
from autograder.sandbox.limits import MB


@dataclass
class Summary:
    """`concerns` need a person."""

    lines: list[str] = field(default_factory=list)
    concerns: list[str] = field(default_factory=list)


def pages_folder(course: Course, wanted: Path | None) -> Path:
    """Pages hold model answers and students' work, so they are kept from git and from students."""
    if wanted is None:
        folder = course.marking_pages
        folder.mkdir(exist_ok=True)
        (folder / ".gitignore").write_text("*\n", encoding="utf-8")
        return folder
    course.keep_from_students(wanted)
    wanted.mkdir(parents=True, exist_ok=True)
    return wanted


def hand_out(assignment: Assignment, markers: Sequence[str], folder: Path, names: bool) -> Summary:
    """With no markers named, those of last time. Needs the course's lock."""
    standings, answers, summary = _current_answers(assignment, None)
    wanted = [answer for answer in answers if answer.is_waiting or answer.entered.given]
    with open_gradebook(assignment.course) as session:
        before = last_markers(session, assignment)
        markers = markers or before or [getpass.getuser()]
        piles = piles_of(session, assignment, wanted, names)
        shares, moved = share_out(session, assignment, piles, markers)
    waiting = [pile for pile in piles if pile.first.is_waiting]
    count = sum(len(pile.answers) for pile in waiting)
    left = left_to_do(standings, count, f"{count} to mark, of which {len(waiting)} differ")
    summary.lines.append(f"{assignment.id}: {left}")
    for marker in dict.fromkeys([*markers, *before]):
        path = folder / f"{assignment.id}-{marker}.html"
        if share := shares.get(marker):
            write_page(path, assignment, marker, share)
            size = max(path.stat().st_size / MB, 0.1)
            summary.lines.append(f"  {marker}: {_counts(share)}, in {path} ({size:.1f} MB)")
        else:
            path.unlink(missing_ok=True)
    if moved:
        summary.lines.append(
            f"  {moved} went to a new marker, from the end of the others' shares. Send everyone their page."
        )
    return summary


def hand_out_again(
    assignment: Assignment, students: Sequence[str], marker: str | None, folder: Path
) -> Summary:
    """One page with every question of these students and their groups, marked or not. Shares stay as they are."""
    groups = groups_of(assignment)
    members = {member for student in students for member in groups.get(student, [student])}
    _, answers, summary = _current_answers(assignment, members)
    if not answers:
        return summary
    with open_gradebook(assignment.course) as session:
        piles = piles_of(session, assignment, answers, names=True)
    marker = marker or getpass.getuser()
    path = folder / f"{assignment.id}-{marker}-regrade.html"
    write_page(path, assignment, marker, piles)
    summary.lines.append(f"{assignment.id}: {path}")
    marked = (answer for answer in answers if answer.entered.score is not None)
    summary.lines += [f"  {answer.student}: {answer.question.id} has {answer.entered}" for answer in marked]
    return summary


def _current_answers(
    assignment: Assignment, students: set[str] | None
) -> tuple[list[Standing], list[Answer], Summary]:
    if problem := next(iter(rubric_problems(assignment)), None):
        raise UserError(problem)
    standings = [each for each in settle(assignment) if students is None or each.student in students]
    with open_gradebook(assignment.course) as session:
        answers = answers_of(assignment, standings, read_rows(session, assignment))
    concerns = [
        f"{standing.student} is on no page: {standing.status}. {standing.cause.splitlines()[-1]}"
        for standing in standings
        if standing.score is None and standing.cause
    ]
    return standings, answers, Summary(concerns=[*concerns, *disputes(answers)])


def _counts(share: Sequence[Pile]) -> str:
    counts = Counter(_kind(pile.first) for pile in share)
    return ", ".join(f"{count} {kind}" for kind, count in counts.items())


def _kind(answer: Answer) -> str:
    if not answer.is_waiting:
        return "marked"
    return f"of {answer.question.id}" if answer.mark.result.by_hand else "to confirm"
