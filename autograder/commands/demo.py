"""Run the whole cycle on a simulated class, in a scratch folder."""

from argparse import ArgumentParser, Namespace

from autograder.commands import add_assignments


def add_arguments(parser: ArgumentParser) -> None:
    add_assignments(parser)


def run(arguments: Namespace) -> int:
    from autograder.authoring.demo import run_demo

    return run_demo(arguments.course, arguments.assignments)
