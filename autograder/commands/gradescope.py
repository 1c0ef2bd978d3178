"""Build the zip file that Gradescope takes as an assignment's autograder."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from autograder.commands import output_file
from autograder.common.errors import UserError


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("assignment", metavar="ID")
    parser.add_argument("--output", type=output_file, metavar="ZIP", help="(default: ID-gradescope.zip)")


def run(arguments: Namespace) -> int:
    from autograder.authoring.build import try_skips
    from autograder.course.assignment import Assignment
    from autograder.course.course import Course
    from autograder.course.questions import Role
    from autograder.course.releases.generated import stale_files
    from autograder.gradebook.database import open_gradebook
    from autograder.gradebook.overrides import checked_overrides
    from autograder.lms.gradescope.budget import fitted_limits, overruns
    from autograder.lms.gradescope.bundle import write_bundle

    course = Course(arguments.course)
    assignment = Assignment(course, course.select([arguments.assignment])[0])
    try_skips(assignment)
    if assignment.solutions / "reference.py" in stale_files(assignment):
        raise UserError(f"the reference is out of date. Run `autograder build {assignment.id}`.")
    with open_gradebook(course) as session:
        checked_overrides(session, assignment)
    target = arguments.output or Path(f"{assignment.id}-gradescope.zip")
    course.keep_from_students(target)
    write_bundle(assignment, target)
    by_hand = [q for q in assignment.questions if q.cell.role is not Role.TEST]
    automatic = sum(q.points for q in assignment.questions if q not in by_hand)
    print(f"Wrote {target}. It holds the solutions. Set the autograder's points to {automatic:g}.")
    if by_hand:
        print(f"Add for manual grading: {', '.join(f'{q.title} ({q.points:g})' for q in by_hand)}.")
    for overrun in overruns(fitted_limits(course)):
        advice = "Raise it under Autograder Settings, or lower `limits` in course.yaml: an overrun scores 0."
        print(f"Warning: {overrun} {advice}", file=sys.stderr)
    return 0
