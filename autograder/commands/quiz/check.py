"""List the problems in the banks and decks, each with its file and line."""

from argparse import ArgumentParser, Namespace

from autograder.commands import add_assignments
from autograder.common.errors import UserError


def add_arguments(parser: ArgumentParser) -> None:
    add_assignments(parser)


def run(arguments: Namespace) -> int:
    from autograder.practice.audit import audit
    from autograder.practice.folders import DECK, GRADED, PRACTICE, assignment_of

    root = arguments.course
    patterns = (f"source/*/{PRACTICE}", f"source/*/{DECK}", f"solutions/*/{GRADED}")
    known = sorted({assignment_of(path) for pattern in patterns for path in root.glob(pattern)})
    names = arguments.assignments or known
    if not known or not set(names) <= set(known):
        raise UserError(
            f"Run this in a course. Assignments with a bank or deck: {', '.join(known) or 'none'}."
        )
    problems = []
    for name in names:
        problems += audit(root / "source" / name, root / "solutions" / name)
    print("\n".join(problems) or f"No problems in {', '.join(names)}.")
    return 1 if problems else 0
