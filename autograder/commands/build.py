"""Generate the release, the reference and the gradebook's rows from the masters."""

from argparse import ArgumentParser, Namespace

from autograder.commands import add_assignments


def add_arguments(parser: ArgumentParser) -> None:
    add_assignments(parser)


def run(arguments: Namespace) -> int:
    from autograder.authoring.build import build, tidy_masters
    from autograder.course.assignment import Assignment
    from autograder.course.course import Course

    course = Course(arguments.course)
    # Every master is read before anything is written, so that a fault leaves the old release whole.
    assignments = [Assignment(course, name) for name in course.select(arguments.assignments)]
    with course.locked():
        for assignment in assignments:
            tidy_masters(assignment)
            changed = len(build(assignment))
            points = assignment.points
            outcome = f"{changed} file{'s' * (changed != 1)} written" if changed else "up to date"
            print(f"{assignment.id}: {len(assignment.questions)} questions, {points:g} points, {outcome}")
    return 0
