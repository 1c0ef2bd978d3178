"""Add a class list to the gradebook, from a spreadsheet or an LMS."""

from argparse import ArgumentParser, Namespace
from pathlib import Path


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="CSV")
    parser.add_argument("--id-column", metavar="NAME", help="the heading of the students' ids")


def run(arguments: Namespace) -> int:
    from autograder.course.course import Course
    from autograder.lms.people import add_roster, one_id_each
    from autograder.lms.roster import load_people, read_roster
    from autograder.reports.console import harmless

    course = Course(arguments.course)
    course.select()
    people, heading = read_roster(arguments.file, arguments.id_column)
    listed = {person.id for person in people}
    with one_id_each(course):
        known = {student.casefold() for student in load_people(course)}
        changes = add_roster(course, people)
        absent = sorted(set(load_people(course)) - changes.listed)
    new = sum(student.casefold() not in known for student in listed)
    print(f"Students: {len(listed)}, of whom {new} new. Ids are from '{harmless(heading)}'.")
    for line in changes.lines():
        print(line)
    if absent:
        print(f"Not on this list, and kept: {harmless(', '.join(absent))}")
    return int(bool(changes.problems))
