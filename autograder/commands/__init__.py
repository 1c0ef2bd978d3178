"""One module for each subcommand: a docstring, `add_arguments(parser)` and `run(arguments)`.

`run` imports what it needs and returns the exit status, so that `--help` stays instant.
"""

from argparse import ArgumentParser


def add_assignments(parser: ArgumentParser) -> None:
    parser.add_argument("assignments", nargs="*", metavar="ID", help="assignments (default: all)")
