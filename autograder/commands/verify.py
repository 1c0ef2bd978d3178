"""Audit the course: reference full, blank zero, mistakes named, nothing leaked, nothing stale."""

from argparse import ArgumentParser, Namespace

from autograder.commands import add_assignments


def add_arguments(parser: ArgumentParser) -> None:
    add_assignments(parser)


def run(arguments: Namespace) -> int:
    from autograder.authoring.verify import verify_all
    from autograder.course.course import Course

    course, sound = Course(arguments.course), True
    for name, problems in verify_all(course, course.select(arguments.assignments)):
        print(f"{name}: {len(problems)} problem{'s' * (len(problems) > 1)}" if problems else f"{name}: ok")
        for problem in problems:
            print("  " + problem.replace(f"{course.root}/", ""), flush=True)
        sound &= not problems
    return 0 if sound else 1
