"""A small plain nbgrader assignment, graded for a few students."""

from support import Sample, cell


def given(source):
    return cell(source, f"given_{len(source)}", locked=True)


def task(name, solution):
    return cell(f"### BEGIN SOLUTION\n{solution}\n### END SOLUTION", name, solution=True)


def graded(root, cells, **students):
    """By student, each question's score, or the kind of its doubt."""
    course = Sample.plain(root, cells)
    for student, (answers, *added) in students.items():
        work = course.work(answers)
        for source, after in added:
            work.add(source, after=after)
        course.submit(student, work)
    course.autograder("grade", expect=None)
    return {
        student: [found["doubt_kind"] or found["score"] for found in course.result(student)["questions"]]
        for student in students
    }
