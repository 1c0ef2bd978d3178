"""Write a page for each marker, or with --read, enter the marks that they send back."""

import re
from argparse import ArgumentParser, Namespace
from pathlib import Path

from autograder.commands import add_assignments
from autograder.common.errors import UserError


def add_arguments(parser: ArgumentParser) -> None:
    add_assignments(parser)
    parser.add_argument("--markers", metavar="A,B", help="who marks (default: as last time, else you)")
    parser.add_argument("--names", action="store_true", help="show whose each answer is")
    parser.add_argument(
        "--student", metavar="ID", help="a page of all this student's questions, for a regrade"
    )
    parser.add_argument("--output", type=Path, metavar="DIR", help="for the pages (default: marking/)")
    parser.add_argument("--read", type=Path, nargs="+", metavar="FILE", help="enter the marks in these files")
    parser.add_argument("--replace", action="store_true", help="with --read: the files win over other marks")


def run(arguments: Namespace) -> int:
    if arguments.read and (arguments.markers or arguments.names or arguments.student or arguments.output):
        raise UserError(
            "--read writes no pages, so it cannot go with --markers, --names, --student or --output."
        )
    if arguments.replace and not arguments.read:
        raise UserError("--replace goes with --read FILE.")
    return _read(arguments) if arguments.read else _write(arguments)


def _write(arguments: Namespace) -> int:
    from autograder.course.assignment import Assignment
    from autograder.course.course import Course
    from autograder.lms.sharing import share_before_reading
    from autograder.marking.handing_out import hand_out, hand_out_again, pages_folder

    markers = [] if arguments.markers is None else _markers(arguments.markers)
    if arguments.student and len(markers) > 1:
        raise UserError("--student writes one page, so name one marker.")
    course, attention = Course(arguments.course), False
    with course.locked():
        share_before_reading(course, course.select(arguments.assignments))
        for name, students in course.submitted(arguments.assignments, arguments.student).items():
            assignment, folder = Assignment(course, name), pages_folder(course, arguments.output)
            if arguments.student:
                summary = hand_out_again(assignment, students, markers[0] if markers else None, folder)
            else:
                summary = hand_out(assignment, markers, folder, arguments.names)
            attention |= _say(summary.lines, summary.concerns)
    return int(attention)


def _read(arguments: Namespace) -> int:
    from autograder.course.assignment import Assignment
    from autograder.course.course import Course
    from autograder.marking.entering import enter_marks
    from autograder.marking.marksfile import read_marks

    course, attention = Course(arguments.course), False
    files, names = {path: read_marks(path) for path in arguments.read}, course.select(arguments.assignments)
    for path, file in files.items():
        if file.assignment not in names:
            raise UserError(f"{path}: its marks are for {file.assignment!r}, not for {' or '.join(names)}.")
    with course.locked():
        for name in dict.fromkeys(file.assignment for file in files.values()):
            its_files = [file for file in files.values() if file.assignment == name]
            receipt = enter_marks(Assignment(course, name), its_files, arguments.replace)
            lines = [f"{name}: {receipt.summary}", *(f"  {note}" for note in receipt.notes)]
            attention |= _say(lines, receipt.concerns)
    return int(attention)


def _markers(text: str) -> list[str]:
    from autograder.marking.marksfile import MARKER

    names = [name.strip() for name in text.strip(", ").split(",")]
    for name in names:
        if not re.match(MARKER, name):
            raise UserError(f"--markers: {name!r} cannot be part of a file's name. Write them as in ann,bo.")
    if len({name.casefold() for name in names}) < len(names):
        raise UserError(f"--markers: a name is there twice in {text!r}.")
    # In any order, the same markers get the same shares.
    return sorted(names)


def _say(lines: list[str], concerns: list[str]) -> bool:
    """Returns whether anything needs attention."""
    from autograder.reports.console import harmless

    print(harmless("\n".join([*lines, *(f"  Needs attention: {concern}" for concern in concerns)])))
    return bool(concerns)
