"""Put a Canvas, Moodle, Blackboard or Brightspace download into submitted/."""

from argparse import ArgumentParser, Namespace
from collections import Counter
from pathlib import Path


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="ZIP")
    parser.add_argument("--assignment", required=True, metavar="ID")
    people = parser.add_mutually_exclusive_group()
    people.add_argument(
        "--worksheet", type=Path, metavar="CSV", help="Moodle's, for emails, groups and times"
    )
    people.add_argument("--groups", type=Path, metavar="CSV", help="a class list with each student's group")
    parser.add_argument("--times", type=Path, metavar="CSV", help="the columns student and submitted")
    parser.add_argument("--force", action="store_true", help="also replace newer, edited or collected work")


def run(arguments: Namespace) -> int:
    from autograder.course.assignment import Assignment
    from autograder.course.course import Course
    from autograder.lms.importing import ExtraFiles, import_download
    from autograder.lms.people import one_id_each
    from autograder.lms.sharing import share_and_report
    from autograder.reports.console import harmless

    course = Course(arguments.course)
    assignment = Assignment(course, course.select([arguments.assignment])[0])
    extra = ExtraFiles(arguments.worksheet, arguments.times, arguments.groups)
    with one_id_each(course):
        done = import_download(assignment, arguments.file, extra, arguments.force)
        attention = share_and_report(course, [assignment.id])
    counts: Counter[str] = Counter(done.placements.values())
    if done.unplaced:
        counts["not placed"] = len(done.unplaced)
    print(f"{assignment.id}, from {done.lms}: {', '.join(f'{n} {what}' for what, n in counts.items())}")
    for line in (*done.notes, *(f"Not placed: {reason}" for reason in done.unplaced)):
        print(f"  {harmless(line)}")
    return int(attention or bool(done.unplaced))
