"""Answer each submission in the exchange at once, for the assignments that have `tries` in course.yaml."""

import signal
from argparse import ArgumentParser, Namespace

from autograder.commands import add_grading_options


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("assignments", nargs="*", metavar="ID", help="assignments (default: all with tries)")
    parser.add_argument("--once", action="store_true", help="answer what is there now, and end")
    add_grading_options(parser)


def run(arguments: Namespace) -> int:
    from autograder.grading.workers import default_jobs
    from autograder.tries.log import Log
    from autograder.tries.watch import Watch

    log, jobs = Log(), arguments.jobs or default_jobs()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        Watch(
            arguments.course, arguments.assignments, jobs, not arguments.unconfined, arguments.once, log
        ).run()
    except KeyboardInterrupt:
        if arguments.once:
            raise
        log.note("Stopped. The next `watch` takes up what is left.")
        return 0
    return log.status
