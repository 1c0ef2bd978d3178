"""Add a class list to the gradebook, from a spreadsheet or an LMS."""

from argparse import ArgumentParser, Namespace
from pathlib import Path


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="CSV")
    parser.add_argument("--id-column", metavar="NAME", help="the heading of the students' ids")


def run(arguments: Namespace) -> int:
    from autograder.course.course import Course
    from autograder.lms.roster import load_people, read_roster, save_people
    from autograder.reports.console import harmless

    course = Course(arguments.course)
    course.select()
    people, heading = read_roster(arguments.file, arguments.id_column)
    with course.locked():
        known, listed = set(load_people(course)), {person.id for person in people}
        save_people(course, people)
    print(f"Students: {len(listed)}, of whom {len(listed - known)} new. Ids are from '{harmless(heading)}'.")
    if absent := sorted(known - listed):
        print(f"Not on this list, and kept: {harmless(', '.join(absent))}")
    return 0
