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


def keep_export_from_students(output: Path | None, exported: Path, is_graded: bool = False) -> None:
    """For the commands that also work outside a course. The output may lie in another course than the bank."""
    target = (output or Path()).resolve()
    for folder in dict.fromkeys([*target.parents, *exported.parents]):
        # A student, who has no graded quiz, may have an nbgrader_config.py too.
        is_for_staff = is_graded or (folder / "source").is_dir()
        if (folder / "solutions").is_dir() or (is_for_staff and (folder / "nbgrader_config.py").is_file()):
            from autograder.course.course import Course

            Course(folder).keep_from_students(output or target)
