"""Grade one notebook of your own with the hidden checks, and write its feedback page. Needs no class."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from autograder.commands import output_file


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("notebook", type=Path, metavar="NOTEBOOK")
    parser.add_argument("--assignment", metavar="ID", help="default: the one that the notebook belongs to")
    parser.add_argument("--output", type=output_file, metavar="FILE", help="default: NOTEBOOK.feedback.html")


def run(arguments: Namespace) -> int:
    from autograder.authoring.selfstudy import check_notebook, course_around
    from autograder.course.course import Course

    page = arguments.output or arguments.notebook.with_suffix(".feedback.html")
    course = Course(arguments.course) if arguments.course else course_around(arguments.notebook)
    return check_notebook(course, arguments.notebook, arguments.assignment, page)
