"""Review flashcards in the terminal, or export them."""

from argparse import ArgumentParser, Namespace
from datetime import date

from autograder.common.errors import UserError
from autograder.practice import exports
from autograder.practice.arguments import action_and_ids, add_common
from autograder.practice.folders import DECK, assignment_of, find


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [export] [ID ...] [options]"
    add_common(parser, "cards", "export")
    parser.add_argument(
        "--exam", metavar="DATE", help="keep intervals short until YYYY-MM-DD; 'none' clears it"
    )


def run(arguments: Namespace) -> int:
    action, ids = action_and_ids(arguments, ("export",))
    paths = find(DECK, arguments.course, ids)
    if action == "export":
        from autograder.practice.deck import load_deck

        decks = {assignment_of(path): load_deck(path) for path in paths}
        exports.write("cards", arguments.format, decks, arguments.output)
        return 0
    from autograder.practice.reviewlog import ReviewLog
    from autograder.practice.sessions import CardSession
    from autograder.practice.terminal import run_cards

    session = CardSession(paths, ReviewLog())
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
