"""Grade the submissions that have changed, and enter their scores in the gradebook."""

from argparse import ArgumentParser, Namespace

from autograder.commands import add_assignments, add_student, positive


def add_arguments(parser: ArgumentParser) -> None:
    add_assignments(parser)
    add_student(parser)
    parser.add_argument("--jobs", type=positive, metavar="N", help="submissions at once (default: all cores)")
    parser.add_argument("--force", action="store_true", help="also grade what has not changed")
    parser.add_argument("--unconfined", action="store_true", help="run student code with your own rights")


def run(arguments: Namespace) -> int:
    from autograder.course.assignment import Assignment
    from autograder.course.course import Course
    from autograder.grading.batch import grade_batch
    from autograder.reports.console import enter_and_report

    course, attention = Course(arguments.course), False
    with course.locked():
        for name, students in course.submitted(arguments.assignments, arguments.student).items():
            assignment = Assignment(course, name)
            batch = grade_batch(
                assignment, students, arguments.jobs, arguments.force, not arguments.unconfined
            )
            attention |= enter_and_report(assignment, batch)
    return int(attention)
