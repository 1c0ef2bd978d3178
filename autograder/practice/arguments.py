"""The arguments that `autograder quiz` and `autograder cards` share."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from autograder.common.errors import UserError
from autograder.practice.exports import formats


def add_common(parser: ArgumentParser, kind: str, actions: str) -> None:
    # Two groups of words, neither required, so that ids may come before or after the options.
    for metavar, meaning in (
        ("ACTION", f"{actions} (default: practise)"),
        ("ID", "assignments (default: all)"),
    ):
        words = parser.add_argument(
            "words", nargs="+", action="extend", default=[], metavar=metavar, help=meaning
        )
        words.required = False
    parser.add_argument("--format", choices=formats(kind), help="what to export to")
    parser.add_argument("--output", type=Path, metavar="FILE", help="where to export to")


def action_and_ids(arguments: Namespace, actions: Sequence[str]) -> tuple[str | None, list[str]]:
    words = arguments.words
    action = words[0] if words and words[0] in actions else None
    if action != "export" and (arguments.format or arguments.output):
        raise UserError("--format and --output go with `export`.")
    return action, words[1:] if action else words
