"""Put the term that has ended under terms/, and start the next with a new seed."""

from argparse import ArgumentParser, Namespace


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "name", metavar="NAME", help="a name for the term that has ended, such as 2027-spring"
    )


def run(arguments: Namespace) -> int:
    from autograder.authoring.build import build
    from autograder.authoring.term import archive_of, copy_term, start_afresh
    from autograder.course.assignment import Assignment
    from autograder.course.course import Course
    from autograder.reports.console import harmless

    course, unfinished = Course(arguments.course), []
    archive = archive_of(course, arguments.name)
    # A master that cannot be built is found before anything is moved.
    for name in course.select():
        Assignment(course, name)
    with course.locked(ending_term=arguments.name):
        if not course.unfinished_term.exists():
            unfinished = copy_term(course, archive)
        start_afresh(course, archive)
    print(f"Last term is in {archive}. Any command reads it with `--course {archive}`.")
    for line in unfinished:
        print(harmless(f"  Not final there: {line}"))
    course = Course(course.root)
    with course.locked():
        for name in course.select():
            build(Assignment(course, name))
    print(
        f"The next term is built, with the seed {course.settings.seed}. It has no students or due dates yet."
    )
    return int(bool(unfinished))
