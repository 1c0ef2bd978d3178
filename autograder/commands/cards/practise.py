"""Review the cards that are due. This is what `cards` does if no action is named."""

from argparse import ArgumentParser, Namespace
from datetime import date

from autograder.commands import add_assignments
from autograder.common.errors import UserError


def add_arguments(parser: ArgumentParser) -> None:
    add_assignments(parser)
    parser.add_argument(
        "--exam", metavar="DATE", help="keep intervals short until this day; 'none' clears it"
    )


def run(arguments: Namespace) -> int:
    from autograder.practice.folders import DECK, find
    from autograder.practice.reviewlog import ReviewLog
    from autograder.practice.sessions import CardSession
    from autograder.practice.terminal import run_cards

    session = CardSession(find(DECK, arguments.course, arguments.assignments), ReviewLog())
    if arguments.exam:
        session.set_exam(_day(arguments.exam))
    if session.exam:
        print(f"Intervals are kept short until the exam on {session.exam}.")
    run_cards(session)
    return 0


def _day(text: str) -> date | None:
    from autograder.common.dates import parse_day

    try:
        return None if text == "none" else parse_day(text)
    except ValueError as error:
        raise UserError(f"--exam: {error}") from None
