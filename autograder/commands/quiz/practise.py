"""Answer questions in the terminal. This is what `quiz` does if no action is named."""

from argparse import ArgumentParser, Namespace

from autograder.commands import add_assignments


def add_arguments(parser: ArgumentParser) -> None:
    add_assignments(parser)
    parser.add_argument("--graded", action="store_true", help="take the graded questions, not the practice")
    parser.add_argument("--seed", type=int, help="which variants (default: random)")


def run(arguments: Namespace) -> int:
    import secrets

    from autograder.practice.folders import GRADED, PRACTICE, find
    from autograder.practice.reviewlog import ReviewLog
    from autograder.practice.sessions import QuizSession
    from autograder.practice.terminal import run_quiz

    paths = find(GRADED if arguments.graded else PRACTICE, arguments.course, arguments.assignments)
    seed = secrets.randbits(32) if arguments.seed is None else arguments.seed
    run_quiz(QuizSession(paths, ReviewLog(), seed))
    return 0
