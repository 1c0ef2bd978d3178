"""Write one page on how the class did, and what to teach again."""

from argparse import ArgumentParser, Namespace

from autograder.commands import add_assignments, output_file


def add_arguments(parser: ArgumentParser) -> None:
    add_assignments(parser)
    parser.add_argument(
        "--output", type=output_file, metavar="FILE", help="default: report.html in the course"
    )
    parser.add_argument(
        "--summary", type=output_file, metavar="FILE", help="also append a Markdown summary, as for a CI job"
    )


def run(arguments: Namespace) -> int:
    from autograder.course.assignment import Assignment
    from autograder.course.course import Course
    from autograder.gradebook.standing import settle
    from autograder.lms.sharing import share_before_reading
    from autograder.reports.classreport import ClassReport, write_page
    from autograder.reports.console import harmless
    from autograder.reports.summary import summary

    course = Course(arguments.course)
    for output in filter(None, (arguments.output, arguments.summary)):
        course.keep_from_students(output)
    with course.locked():
        share_before_reading(course, course.select(arguments.assignments))
        assignments = (Assignment(course, name) for name in course.submitted(arguments.assignments, None))
        reports = [ClassReport(assignment, settle(assignment)) for assignment in assignments]
    page = arguments.output or course.class_report
    write_page(reports, page)
    print(f"The class report: {page}")
    if arguments.summary:
        with arguments.summary.open("a", encoding="utf-8") as file:
            file.write(summary(reports))
    for report in reports:
        for student, cause in (*report.attention.grader_errors, *report.attention.stale):
            print(harmless(f"  {report.id}: {student} has no score in it. {cause}"))
    return int(any(report.attention.grader_errors or report.attention.stale for report in reports))
