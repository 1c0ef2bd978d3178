"""Put a Canvas, Moodle, Blackboard or Brightspace download into submitted/."""

from argparse import ArgumentParser, Namespace
from collections import Counter
from pathlib import Path


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="ZIP")
    parser.add_argument("--assignment", required=True, metavar="ID")
    parser.add_argument("--worksheet", type=Path, metavar="CSV", help="Moodle's, for its emails and times")
    parser.add_argument("--times", type=Path, metavar="CSV", help="the columns student and submitted")
    parser.add_argument("--force", action="store_true", help="also replace newer, edited or collected work")


def run(arguments: Namespace) -> int:
    from autograder.course.assignment import Assignment
    from autograder.course.course import Course
    from autograder.lms.importing import import_download
    from autograder.reports.console import harmless

    course = Course(arguments.course)
    assignment = Assignment(course, course.select([arguments.assignment])[0])
    with course.locked():
        done = import_download(
            assignment, arguments.file, arguments.worksheet, arguments.times, arguments.force
        )
    counts = Counter([*done.outcomes.values(), *["not placed"] * len(done.unplaced)])
    print(f"{assignment.id}, from {done.lms}: {', '.join(f'{n} {what}' for what, n in counts.items())}")
    for line in (*done.notes, *(f"Not placed: {reason}" for reason in done.unplaced)):
        print(f"  {harmless(line)}")
    return int(bool(done.unplaced))
