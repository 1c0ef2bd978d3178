"""Grade the submissions that have changed, and enter their scores in the gradebook."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from autograder.commands import add_assignments, add_grading_options, add_student

MAX_SHARDS = 1000


def add_arguments(parser: ArgumentParser) -> None:
    add_assignments(parser)
    add_student(parser)
    add_grading_options(parser)
    parser.add_argument("--force", action="store_true", help="also grade what has not changed")
    parser.add_argument(
        "--trust-timestamps",
        action="store_true",
        help="go by the timestamps of the work taken in so far, where other facts disagree",
    )
    parser.add_argument(
        "--shard", type=_shard, metavar="I/N", help="grade part I of N into a file in shards/, for `merge`"
    )


def run(arguments: Namespace) -> int:
    from autograder.sandbox.client import server_launched_early

    with server_launched_early():
        return _grade_shard(arguments) if arguments.shard else _grade_here(arguments)


def _grade_here(arguments: Namespace) -> int:
    from autograder.common.errors import UserError
    from autograder.course.assignment import Assignment
    from autograder.course.course import Course
    from autograder.course.inert import disarm_submissions
    from autograder.course.intake import trust_timestamps
    from autograder.gradebook.seeds import require_same_seed
    from autograder.grading.batch import grade_batch
    from autograder.lms.people import one_id_each
    from autograder.lms.sharing import share_and_report
    from autograder.reports.console import enter_and_report, harmless

    course = Course(arguments.course)
    misplaced = [] if arguments.student else course.misplaced(arguments.assignments)
    for path in misplaced:
        print(
            harmless(f"{path} is not graded. Move it to {course.path('submitted', 'ASSIGNMENT', 'STUDENT')}.")
        )
    attention, refusals = bool(misplaced), []
    with one_id_each(course):
        if arguments.trust_timestamps:
            for name, students in course.submitted(arguments.assignments, arguments.student).items():
                trust_timestamps(course, name, students)
        attention |= share_and_report(course, course.select(arguments.assignments))
        submitted = course.submitted(arguments.assignments, arguments.student)
        require_same_seed(course, list(submitted))
        for name, students in submitted.items():
            try:
                assignment = Assignment(course, name)
                for sentence in disarm_submissions(course, name):
                    print(harmless(sentence))
                batch = grade_batch(
                    assignment, students, arguments.jobs, arguments.force, not arguments.unconfined
                )
                attention |= enter_and_report(assignment, batch)
            except UserError as error:
                # A fault in one assignment need not hold up the others.
                refusals.append(str(error))
    if refusals:
        raise UserError("\n".join(dict.fromkeys(refusals)))
    return int(attention)


def _grade_shard(arguments: Namespace) -> int:
    from autograder.common.errors import UserError
    from autograder.course.course import Course
    from autograder.grading.shardrun import grade_shard
    from autograder.grading.shards import Shard
    from autograder.lms.sharing import share_for_a_shard
    from autograder.reports.console import harmless

    if arguments.student:
        raise UserError("--shard chooses the students itself, so it cannot go with --student.")
    if arguments.trust_timestamps:
        raise UserError("--trust-timestamps changes the course's records, so it cannot go with --shard.")
    course, shard, count, failed = Course(arguments.course), Shard(*arguments.shard), 0, False
    share_for_a_shard(course, course.select(arguments.assignments))
    for result in grade_shard(course, arguments.assignments, shard, arguments.jobs, not arguments.unconfined):
        count += 1
        if result.status == "grader_error":
            print(harmless(f"{result.assignment}: {result.student}: grader_error. {result.cause}"))
            failed = True
    print(f"Shard {shard}: {count} run, in {shard.path(course)}. `autograder merge` enters the scores.")
    return int(failed)


def _shard(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]+)/([0-9]+)", text)
    if not match or not 1 <= int(match[1]) <= int(match[2]) <= MAX_SHARDS:
        raise ArgumentTypeError(f"write I/N with 1 <= I <= N <= {MAX_SHARDS}, such as 2/4")
    return int(match[1]), int(match[2])
