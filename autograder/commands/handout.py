"""Write an assignment as one notebook that works alone, on Colab or a laptop without this package."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from autograder.commands import add_assignments
from autograder.common.errors import UserError


def add_arguments(parser: ArgumentParser) -> None:
    add_assignments(parser)
    parser.add_argument(
        "--output", type=Path, metavar="FILE", help="an .ipynb file, or a folder (default: handouts/ID/)"
    )


def run(arguments: Namespace) -> int:
    from autograder.authoring.handout import write_handouts
    from autograder.course.assignment import Assignment
    from autograder.course.course import Course

    course = Course(arguments.course)
    names, output = course.select(arguments.assignments), arguments.output
    if output and output.suffix == ".ipynb" and len(names) > 1:
        raise UserError(f"{output} can hold only one assignment. Name one, or give a folder as --output.")
    for name in names:
        # Two assignments may give their notebooks the same name.
        has_own_place = output and len(names) == 1
        target = output if has_own_place else (output or course.handouts) / name
        for path in write_handouts(Assignment(course, name), target):
            print(f"Wrote {path} ({path.stat().st_size / 1000:,.0f} kB).")
    return 0
