"""Audit the course: reference full, blank zero, mistakes named, nothing leaked, nothing stale."""

from argparse import ArgumentParser, Namespace

from autograder.commands import add_assignments


def add_arguments(parser: ArgumentParser) -> None:
    add_assignments(parser)
    parser.add_argument(
        "--no-edits", action="store_true", help="do not try small edits of the master's functions"
    )


def run(arguments: Namespace) -> int:
    from autograder.authoring.verify import verify_all
    from autograder.course.course import Course

    course, sound = Course(arguments.course), True
    for name, audit in verify_all(course, course.select(arguments.assignments), not arguments.no_edits):
        problems = audit.problems
        verdict = {0: "ok", 1: "1 problem"}.get(len(problems), f"{len(problems)} problems")
        print(f"{name}: {verdict}")
        for problem in problems:
            print("  " + problem.replace(f"{course.root}/", ""), flush=True)
        if audit.survivors:
            print(
                "  These edits keep full marks. If one makes its function wrong, add a check that exposes it."
            )
            print("".join(f"    {survivor}\n" for survivor in audit.survivors), end="", flush=True)
        sound &= not problems
    return 0 if sound else 1
