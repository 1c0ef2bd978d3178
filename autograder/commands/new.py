"""Add an assignment that already passes `verify`, to copy from."""

from argparse import ArgumentParser, Namespace


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("assignment", metavar="ID")


def run(arguments: Namespace) -> int:
    from autograder.authoring.scaffold import add_assignment
    from autograder.course.course import Course

    course, name = Course(arguments.course), arguments.assignment
    for path in add_assignment(course, name):
        print(f"Wrote {path}")
    if course.settings.only:
        print(f"Add {name} to `only` in course.yaml.")
    print(f"Edit these, then run `autograder build {name}` and `autograder verify {name}`.")
    return 0
