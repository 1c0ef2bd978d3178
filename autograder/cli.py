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
from types import ModuleType

from autograder import __version__, commands
from autograder.common.errors import UserError

# These also work outside a course, so by default they look in this folder, whatever is configured.
_WORK_HERE = ("cards", "demo", "init", "quiz")
# These need the sandbox, and so `fork`. All others work on Windows too.
RUN_NOTEBOOKS = ("check", "demo", "grade", "verify", "watch")
# argparse has no default subcommand, so `quiz ID` is turned into `quiz practise ID`.
_DEFAULT_ACTION = "practise"


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="autograder",
        description="Build, check and grade an nbgrader course.",
        epilog="Exit status: 0 success, 1 something needs attention, 2 a usage or course error.",
    )
    parser.add_argument("--version", action="version", version=__version__)
    subcommands = parser.add_subparsers(title="commands", dest="command", metavar="COMMAND", required=True)
    for name, module in _modules_in(commands).items():
        subparser = subcommands.add_parser(name, help=module.__doc__, description=module.__doc__)
        if actions := _modules_in(module):
            _add_actions(subparser, actions, name in _WORK_HERE)
        else:
            _add_arguments(subparser, module, name in _WORK_HERE)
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
    words = list(sys.argv[1:] if argv is None else argv)
    arguments = build_parser().parse_args(_with_action_first(words))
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
        cause = str(error)
        if isinstance(error, OSError) and error.filename:
            cause = f"{error.filename}: {error.strerror}."
        print(f"autograder: {cause}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("autograder: interrupted. Run the command again to finish.", file=sys.stderr)
        return 130


def _modules_in(package: ModuleType) -> dict[str, ModuleType]:
    """By the name that is typed, so `import_` is under "import". A plain module has none."""
    names = [found.name for found in pkgutil.iter_modules(getattr(package, "__path__", []))]
    return {name.rstrip("_"): importlib.import_module(f"{package.__name__}.{name}") for name in names}


def _add_actions(parser: argparse.ArgumentParser, actions: dict[str, ModuleType], works_here: bool) -> None:
    subcommands = parser.add_subparsers(title="actions", metavar="ACTION", required=True)
    for name, module in actions.items():
        subparser = subcommands.add_parser(name, help=module.__doc__, description=module.__doc__)
        _add_arguments(subparser, module, works_here)


def _add_arguments(parser: argparse.ArgumentParser, module: ModuleType, works_here: bool) -> None:
    default, where = None, "nbgrader's CourseDirectory.root, else this folder"
    if works_here:
        default, where = Path(), "this folder"
    parser.add_argument(
        "--course", type=Path, default=default, metavar="DIR", help=f"the course (default: {where})"
    )
    module.add_arguments(parser)
    parser.set_defaults(run=module.run)


def _with_action_first(words: list[str]) -> list[str]:
    """The action may be left out, or follow options, as in `quiz --course DIR check`."""
    command = _modules_in(commands).get(words[0]) if words else None
    actions = _modules_in(command) if command else {}
    if not actions or words[1:] in (["-h"], ["--help"]):
        return words
    for index, word in enumerate(words):
        # A folder or a file may have an action's name.
        if word in actions and words[index - 1] not in ("--course", "--output"):
            return [words[0], word, *words[1:index], *words[index + 1 :]]
    return [words[0], _DEFAULT_ACTION, *words[1:]]
