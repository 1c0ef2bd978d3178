"""Join the files that `grade --shard` wrote, and enter their scores in the gradebook."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from autograder.common.errors import UserError


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "shards", nargs="*", type=Path, metavar="PATH", help="files, or folders of them (default: shards/)"
    )


def run(arguments: Namespace) -> int:
    from autograder.course.course import Course
    from autograder.gradebook.seeds import require_same_seed
    from autograder.grading.shards import SUFFIX, merge
    from autograder.lms.sharing import share_and_report
    from autograder.reports.console import enter_and_report

    course, attention = Course(arguments.course), False
    paths: list[Path] = []
    for place in arguments.shards or [course.shards]:
        found = [place] if place.is_file() else sorted(place.rglob(f"[0-9]*-of-*{SUFFIX}"))
        # A shard that is still running keeps students' files in a hidden folder.
        found = [path for path in found if not any(p.startswith(".") for p in path.relative_to(place).parts)]
        if not found:
            raise UserError(f"no shards in {place}. `autograder grade --shard I/N` writes them.")
        paths += found
    with course.locked():
        require_same_seed(course, course.select())
        attention |= share_and_report(course, course.select())
        for assignment, batch in merge(course, paths):
            attention |= enter_and_report(assignment, batch)
    return int(attention)
