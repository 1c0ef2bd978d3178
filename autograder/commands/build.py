"""Generate the release, the reference and the gradebook's rows from the masters."""

from argparse import ArgumentParser, Namespace

from autograder.commands import add_assignments


def add_arguments(parser: ArgumentParser) -> None:
    add_assignments(parser)
    parser.add_argument(
        "--new-seed", action="store_true", help="accept a new seed, although work has been graded"
    )


def run(arguments: Namespace) -> int:
    from autograder.authoring.build import build, tidy_masters, try_skips
    from autograder.course.assignment import Assignment
    from autograder.course.course import Course
    from autograder.gradebook.seeds import accept_new_seed, require_same_seed

    course = Course(arguments.course)
    names = course.select(arguments.assignments)
    # Every master is read before anything is written, so that a fault leaves the old release whole.
    assignments = [Assignment(course, name) for name in names]
    for assignment in assignments:
        try_skips(assignment)
    with course.locked():
        if arguments.new_seed:
            accept_new_seed(course, names)
        else:
            require_same_seed(course, names)
        for assignment in assignments:
            tidy_masters(assignment)
            changed = len(build(assignment))
            written = {0: "up to date", 1: "1 file written"}.get(changed, f"{changed} files written")
            print(
                f"{assignment.id}: {len(assignment.questions)} questions, {assignment.points:g} points, {written}"
            )
    if course.settings.is_fitted:
        print(f"The fitted releases, to hand out, are in {course.path('release', '*')}.")
    return 0
