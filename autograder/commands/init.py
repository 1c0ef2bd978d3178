"""Start a course, with the warm-up assignment in it."""

from argparse import ArgumentParser, Namespace
from pathlib import Path


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, nargs="?", metavar="DIR", help="where (default: the course)")


def run(arguments: Namespace) -> int:
    from autograder.authoring.scaffold import start_course

    folder = arguments.folder or arguments.course
    start_course(folder)
    print(f"Started a course in {folder}. From there, try `autograder new ID`, then `autograder verify`.")
    return 0
