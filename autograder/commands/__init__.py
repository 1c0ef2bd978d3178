"""One module for each subcommand: a docstring, `add_arguments(parser)` and `run(arguments)`.

`run` imports what it needs and returns the exit status, so that `--help` stays instant. A package is a
command with actions, such as `quiz export`, each of which is such a module.
"""

from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path

# Notebooks, gradebooks, settings, banks and checks. No report or export is one of these.
_PEOPLES_WORK = (".ipynb", ".db", ".sqlite", ".sqlite3", ".yaml", ".yml", ".py")


def add_assignments(parser: ArgumentParser) -> None:
    parser.add_argument("assignments", nargs="*", metavar="ID", help="assignments (default: all)")


def add_student(parser: ArgumentParser) -> None:
    parser.add_argument("--student", metavar="ID", help="only this student; * and ? are wildcards")


def add_grading_options(parser: ArgumentParser) -> None:
    parser.add_argument("--jobs", type=positive, metavar="N", help="submissions at once (default: all cores)")
    parser.add_argument("--unconfined", action="store_true", help="run student code with your own rights")


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def output_file(text: str) -> Path:
    path = Path(text)
    if path.suffix.lower() in _PEOPLES_WORK and path.exists():
        raise ArgumentTypeError(f"{path} would be overwritten. Choose another name.")
    return path
