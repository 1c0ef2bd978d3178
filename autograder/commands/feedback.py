"""Write a page for each submission, where `nbgrader release_feedback` finds it."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from autograder.commands import add_assignments, add_student

if TYPE_CHECKING:
    from autograder.course.assignment import Assignment


def add_arguments(parser: ArgumentParser) -> None:
    add_assignments(parser)
    add_student(parser)
    parser.add_argument(
        "--release-quiz",
        action="store_true",
        help="show the quiz, rubric items and what tries hold back, even before the deadline",
    )
    parser.add_argument("--zip", type=Path, metavar="FILE", help="also pack the pages for the LMS's upload")


def run(arguments: Namespace) -> int:
    from autograder.course.assignment import Assignment
    from autograder.course.course import Course
    from autograder.lms.returning import check_request, pack_and_report, with_partners
    from autograder.lms.sharing import share_before_reading

    course, attention = Course(arguments.course), False
    if arguments.zip:
        # Beside the students' folders, it shows nobody more than those do.
        if arguments.zip.resolve().parent != course.top("feedback").resolve():
            course.keep_from_students(arguments.zip)
        check_request(course.select(arguments.assignments), arguments.zip)
    with course.locked():
        share_before_reading(course, course.select(arguments.assignments))
        for name, students in course.submitted(arguments.assignments, arguments.student).items():
            assignment = Assignment(course, name)
            wanted = with_partners(course, name, students) if arguments.zip else students
            written, has_failures = _write_pages(assignment, set(wanted), arguments.release_quiz)
            attention |= has_failures
            if arguments.zip:
                attention |= pack_and_report(assignment, written, arguments.zip)
    return int(attention)


def _write_pages(
    assignment: "Assignment", students: set[str], release_quiz: bool
) -> tuple[dict[str, list[Path]], bool]:
    """Returns each student's new pages, and whether someone got none."""
    from autograder.gradebook.standing import settle
    from autograder.reports.console import harmless
    from autograder.reports.feedback import write_feedback
    from autograder.reports.quizhold import who_may_hand_in
    from autograder.tries.deadlines import still_trying

    standings = settle(assignment)
    has_items = any(mark.ticks and mark.ticks.rubric.items for each in standings for mark in each.marks)
    secrets = [name for name, has in (("quiz", assignment.quiz), ("rubric", has_items)) if has]
    holders = who_may_hand_in(assignment, standings) if secrets else []
    hold = bool(holders) and not release_quiz
    trying = set() if release_quiz else still_trying(assignment, students)
    wanted = students - trying
    written, failures = {}, {}
    for standing in standings:
        if standing.student not in wanted:
            continue
        standing = standing.by_work or standing
        try:
            pages = write_feedback(assignment, standing, hold and bool(assignment.quiz), show_items=not hold)
        except OSError as error:
            failures[standing.student] = f"{error.filename or 'Writing failed'}: {error.strerror}."
            continue
        if pages:
            written[standing.student] = pages
        else:
            failures[standing.student] = standing.cause.splitlines()[-1]

    course = assignment.course
    count = sum(map(len, written.values()))
    in_all = "1 page" if count == 1 else f"{count} pages"
    lines = [f"{assignment.id}: {in_all} in {course.path('feedback', assignment.id, '*')}"]
    if trying:
        lines.append(
            f"  {len(trying)} keep the page from `watch`, since they or a partner can still use tries. "
            "`--release-quiz` gives them the full page now."
        )
    lines += _lines_on_secrets(assignment, secrets, holders, hold)
    for student, cause in failures.items():
        has_old = any(course.path("feedback", assignment.id, student).glob("*.html"))
        lines.append(
            f"  {student}: {'no new page, and the old one is kept' if has_old else 'no page'}. {cause}"
        )
    print(harmless("\n".join(lines)))
    return written, bool(failures)


def _lines_on_secrets(
    assignment: "Assignment", secrets: list[str], holders: list[str], hold: bool
) -> list[str]:
    """Whether the pages give away the quiz and the rubric, and who may still hand in."""
    from autograder.gradebook.duedates import read_dates

    lines = []
    if holders:
        subject = "quiz and the rubric are" if len(secrets) > 1 else f"{secrets[0]} is"
        state = "held back, since" if hold else "shown, although"
        lines.append(f"  The {subject} {state} these may still hand in:")
        lines += [f"    {holder}" for holder in holders]
    if hold:
        lines.append("  Run this again later, or show it now with `autograder feedback --release-quiz`.")
    elif secrets and read_dates(assignment).due is None:
        given = "the quiz's key" if assignment.quiz else "the rubric"
        lines.append(f"  There is no due date, so the pages give {given}. Release them once all work is in.")
    return lines
