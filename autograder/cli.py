"""The `autograder` command. Each module of `autograder.commands` is one subcommand."""

import argparse
import gc
import importlib
import io
import os
import pkgutil
import sys
from collections.abc import Sequence
from pathlib import Path

from autograder import __version__, commands
from autograder.common.errors import UserError

# These also work outside a course, so by default they look in this folder, whatever is configured.
_WORK_HERE = ("cards", "demo", "init", "quiz")
# These need the sandbox, and so `fork`. All others work on Windows too.
RUN_NOTEBOOKS = ("check", "demo", "grade", "verify", "watch")


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="autograder",
        description="Build, check and grade an nbgrader course.",
        epilog="Exit status: 0 success, 1 something needs attention, 2 a usage or course error.",
    )
    parser.add_argument("--version", action="version", version=__version__)
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for found in pkgutil.iter_modules(commands.__path__):
        command = importlib.import_module(f"{commands.__name__}.{found.name}")
        subparser = subparsers.add_parser(
            found.name.rstrip("_"), help=command.__doc__, description=command.__doc__
        )
        default, where = None, "nbgrader's CourseDirectory.root, else this folder"
        if found.name in _WORK_HERE:
            default, where = Path(), "this folder"
        subparser.add_argument(
            "--course", type=Path, default=default, metavar="DIR", help=f"the course (default: {where})"
        )
        command.add_arguments(subparser)
        subparser.set_defaults(run=command.run, command=found.name)
    return parser


def launch() -> None:
    """`main` as a process of its own, which need not spend a fifth of a second collecting garbage."""
    gc.set_threshold(100_000)
    # Workers are forked, and idle BLAS threads would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        # On Windows, output that goes to a file or a pipe is in a code page that lacks most characters.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    status = main()
    gc.freeze()
    sys.exit(status)


def main(argv: Sequence[str] | None = None) -> int:
    arguments = build_parser().parse_args(argv)
    # jsonschema would spend half of nbgrader's import time on a grammar for IRIs, which no notebook has.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    try:
        if arguments.command in RUN_NOTEBOOKS and not hasattr(os, "fork"):
            raise UserError(
                f"`{arguments.command}` runs notebooks, which Windows cannot do safely. Push the course, so that "
                "CI grades and verifies it, and enter the results here with `autograder merge`. Or use WSL."
            )
        return int(arguments.run(arguments))
    except (UserError, OSError) as error:
        about_a_file = (
            isinstance(error, OSError) and error.filename and f"{error.filename}: {error.strerror}."
        )
        print(f"autograder: {about_a_file or error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("autograder: interrupted. Run the command again to finish.", file=sys.stderr)
        return 130
