"""Write the grades for a spreadsheet, a script, CI or an LMS."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from autograder.commands import add_assignments, add_student, output_file
from autograder.common.errors import UserError
from autograder.lms import exports


def add_arguments(parser: ArgumentParser) -> None:
    add_assignments(parser)
    add_student(parser)
    parser.add_argument("--format", choices=exports.FORMATS, help="(default: by --output's ending, else csv)")
    parser.add_argument("--output", type=output_file, metavar="FILE", help="(default: standard output)")
    parser.add_argument(
        "--worksheet", type=Path, metavar="CSV", help="Moodle's grading worksheet, to fill in"
    )
    parser.add_argument("--column", metavar="NAME", help="the heading of the grade, for Canvas or Moodle")


def run(arguments: Namespace) -> int:
    from autograder.course.assignment import Assignment
    from autograder.course.course import Course, students_that_fit
    from autograder.gradebook.standing import settle
    from autograder.lms.grades import Grades
    from autograder.lms.people import one_id_each
    from autograder.lms.roster import load_people
    from autograder.lms.sharing import share_before_reading
    from autograder.reports.console import harmless

    course, wanted = Course(arguments.course), arguments.student
    form = _format_of(arguments.format, arguments.output)
    if arguments.output:
        course.keep_from_students(arguments.output)
    assignments = [Assignment(course, name) for name in course.select(arguments.assignments)]
    with one_id_each(course):
        share_before_reading(course, [assignment.id for assignment in assignments])
        found = {assignment: settle(assignment) for assignment in assignments}
        people = load_people(course)
    if wanted:
        everyone = [standing.student for listed in found.values() for standing in listed]
        chosen = set(students_that_fit(wanted, everyone))
        if not chosen:
            raise UserError(f"no student '{wanted}'.")
        found = {each: [s for s in listed if s.student in chosen] for each, listed in found.items()}
    grades = Grades(course, found, people, arguments.worksheet, arguments.column)
    content = exports.render(form, grades).encode(errors="replace")
    if arguments.output:
        arguments.output.parent.mkdir(parents=True, exist_ok=True)
        arguments.output.write_bytes(content)
    else:
        sys.stdout.buffer.write(content)
    for note in grades.notes:
        print(harmless(note), file=sys.stderr)
    for reason in grades.left_out:
        print(f"No score sent: {harmless(reason).strip()}", file=sys.stderr)
    return int(bool(grades.left_out))


def _format_of(chosen: str | None, output: Path | None) -> str:
    ending = output.suffix.lower() if output else ""
    if ending in (".xlsx", ".xls", ".ods"):
        raise UserError(f"{output}: a spreadsheet would not open it under that name. End it in .csv.")
    return chosen or {".json": "json", ".xml": "junit"}.get(ending, "csv")
