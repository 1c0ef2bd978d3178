"""The hidden checks' verdict on one notebook, with no class and no gradebook."""

import tempfile
from pathlib import Path

from autograder.common.errors import UserError
from autograder.course.assignment import Assignment
from autograder.course.course import Course
from autograder.gradebook.rule import Lateness, standing_of
from autograder.grading.pool import grade_all
from autograder.grading.preload import start_server
from autograder.reports.console import points
from autograder.reports.feedback import render
from autograder.sandbox.confine import obstacle
from autograder.submission.causes import Unreadable
from autograder.submission.files import Submission
from autograder.submission.locate import view
from autograder.submission.reading import read_cells


def check_notebook(course: Course, notebook: Path, name: str | None, page: Path) -> int:
    assignment = Assignment(course, course.select([name])[0]) if name else _recognize(course, notebook)
    beside = {
        path.name: path for path in notebook.parent.iterdir() if path.is_file() and path.suffix != ".ipynb"
    }
    small = {file: path for file, path in beside.items() if path.stat().st_size < 10_000_000}
    submission = Submission("you", small | {notebook.name: notebook})
    with tempfile.TemporaryDirectory() as scratch:
        graded = Path(scratch, "graded")
        with start_server(assignment, [submission], confined=obstacle() is None) as server:
            (result,) = grade_all(assignment, server, [(submission, graded)], jobs=1)
        if not result.has_score:
            raise UserError(result.cause)
        standing = standing_of(result, assignment.points, {}, Lateness())
        pages = dict(render(assignment, standing, graded))
    page.write_text(pages[f"{notebook.stem}.html"], encoding="utf-8")
    for question in result.questions:
        score = "by hand" if question.score is None else f"{points(question.score)}/{question.max_score:g}"
        mistakes = "".join(f"\n{'':11}{mistake.title}" for mistake in question.mistakes if mistake.title)
        print(f"{score:>9}  {question.title}{mistakes}")
    automatic = sum(question.max_score for question in result.questions if not question.by_hand)
    print(
        f"\n{points(standing.score)} of {automatic:g} automatic points. Feedback: {page.resolve().as_uri()}"
    )
    return int((standing.score or 0) < automatic - 1e-6)


def _recognize(course: Course, notebook: Path) -> Assignment:
    try:
        cells = read_cells(notebook, course.limits)
    except Unreadable as error:
        raise UserError(str(error)) from None
    # Its name is only a hint of where to look first.
    for name in sorted(course.select(), key=lambda name: name not in str(notebook.resolve())):
        assignment = Assignment(course, name)
        if any(view(notebook.name, cells, master).likeness > 0.6 for master in assignment.masters):
            return assignment
    raise UserError(f"{notebook} does not look like any assignment here. Name one with --assignment.")
