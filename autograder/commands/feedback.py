"""Write a page for each submission, where `nbgrader release_feedback` finds it."""

from argparse import ArgumentParser, Namespace

from autograder.commands import add_assignments, add_student


def add_arguments(parser: ArgumentParser) -> None:
    add_assignments(parser)
    add_student(parser)


def run(arguments: Namespace) -> int:
    from autograder.course.assignment import Assignment
    from autograder.course.course import Course
    from autograder.gradebook.standing import settle
    from autograder.reports.feedback import still_open, write_feedback

    course, attention = Course(arguments.course), False
    with course.locked():
        for name, students in course.submitted(arguments.assignments, arguments.student).items():
            assignment, wanted = Assignment(course, name), set(students)
            found = [standing for standing in settle(assignment) if standing.student in wanted]
            pages = [page for standing in found for page in write_feedback(assignment, standing)]
            print(
                f"{name}: {len(pages)} page{'s' * (len(pages) != 1)} in {course.path('feedback', name, '*')}"
            )
            if assignment.quiz and still_open(assignment):
                print("  The quiz's explanations are held back. Run this again after the last deadline.")
            for standing in (standing for standing in found if standing.status in ("stale", "grader_error")):
                print(f"  {standing.student}: no page. {standing.cause.splitlines()[-1]}")
                attention = True
    return int(attention)
