"""Write the flashcards for another program, or for paper."""

from argparse import ArgumentParser, Namespace

from autograder.commands import add_assignments, keep_export_from_students, output_file
from autograder.practice import exports


def add_arguments(parser: ArgumentParser) -> None:
    add_assignments(parser)
    parser.add_argument("--format", required=True, choices=exports.formats("cards"), help="what to export to")
    parser.add_argument("--output", type=output_file, metavar="FILE", help="where to export to")


def run(arguments: Namespace) -> int:
    from autograder.practice.deck import load_deck
    from autograder.practice.folders import DECK, assignment_of, find

    paths = find(DECK, arguments.course, arguments.assignments)
    keep_export_from_students(arguments.output, paths[0])
    decks = {assignment_of(path): load_deck(path) for path in paths}
    exports.write("cards", arguments.format, decks, arguments.output)
    return 0
