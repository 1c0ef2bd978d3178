"""Add a class list to the gradebook, from a spreadsheet or an LMS."""

from argparse import ArgumentParser, Namespace
from collections import Counter
from pathlib import Path


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="CSV")
    parser.add_argument("--id-column", metavar="NAME", help="the heading of the students' ids")
    parser.add_argument(
        "--groups", nargs="+", default=[], metavar="ID", help="assignments that are done in the list's groups"
    )


def run(arguments: Namespace) -> int:
    from autograder.course.course import Course
    from autograder.lms.people import add_roster, one_id_each
    from autograder.lms.roster import has_groups, load_people, read_one_group_each, read_roster
    from autograder.lms.sharing import set_groups, share_and_report
    from autograder.reports.console import harmless

    course = Course(arguments.course)
    course.select()
    people, heading = read_roster(arguments.file, arguments.id_column)
    listed = {person.id for person in people}
    in_groups = course.select(arguments.groups) if arguments.groups else []
    groups = read_one_group_each(arguments.file, arguments.id_column) if in_groups else {}
    with one_id_each(course):
        known = {student.casefold() for student in load_people(course)}
        changes = add_roster(course, people)
        absent = sorted(set(load_people(course)) - changes.listed)
        # The gradebook may keep an id in another case than the list has it.
        spelling = {student.casefold(): student for student in sorted(changes.listed - listed)}
        current = set(load_people(course))
        groups = {s if s in current else spelling[s.casefold()]: name for s, name in groups.items()}
        for name in in_groups:
            set_groups(course, name, groups)
        attention = share_and_report(course, in_groups)
    new = sum(student.casefold() not in known for student in listed)
    print(f"Students: {len(listed)}, of whom {new} new. Ids are from '{harmless(heading)}'.")
    for line in changes.lines():
        print(line)
    if absent:
        print(f"Not on this list, and kept: {harmless(', '.join(absent))}")
    if in_groups:
        sizes = Counter(filter(None, groups.values()))
        largest = f", the largest of {max(sizes.values())}" if sizes else ""
        print(f"Groups for {', '.join(in_groups)}: {len(sizes)}{largest}.")
    elif has_groups(arguments.file, arguments.id_column):
        print("Its groups were not used. If they hand in together, name the assignments with --groups.")
    return int(attention or bool(changes.problems))
