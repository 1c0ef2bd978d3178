"""Add an assignment that already passes `verify`, to copy from."""

from argparse import ArgumentParser, Namespace


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("assignment", metavar="ID")


def run(arguments: Namespace) -> int:
    from autograder.authoring.scaffold import add_assignment
    from autograder.course.course import Course

    for path in add_assignment(Course(arguments.course), arguments.assignment):
        print(f"Wrote {path}")
    print(f"Edit these, then run `autograder build {arguments.assignment}` and `autograder verify`.")
    return 0
