"""The hidden checks' verdict on one notebook, with no class and no gradebook."""

import stat
import tempfile
from itertools import islice
from pathlib import Path
from urllib.parse import unquote

import autograder
from autograder.common.errors import UserError
from autograder.course.assignment import Assignment
from autograder.course.course import Course
from autograder.gradebook.rule import Lateness, standing_of
from autograder.grading.pool import grade_all
from autograder.grading.preload import obstacle, start_server
from autograder.reports.console import harmless, points
from autograder.reports.feedback import render_as
from autograder.reports.gist import gist
from autograder.sandbox.limits import MB
from autograder.submission.causes import Unreadable
from autograder.submission.files import MAX_FILES, Submission
from autograder.submission.locate import view
from autograder.submission.reading import read_cells

_LARGEST_FILE = 10 * MB


def course_around(notebook: Path) -> Course:
    """The course that nbgrader would use from here, else the clone that holds the notebook or this package."""
    here = Course(None)
    if any(here.path("source", "*").parent.glob("*/*.ipynb")):
        return here
    for folder in (*notebook.resolve().parents, *Path.cwd().parents, Path(autograder.__file__).parents[1]):
        # A course's configuration is code, and anyone may have left some in a folder such as /tmp.
        is_private = not folder.stat().st_mode & stat.S_IWOTH
        if is_private and any(folder.glob("source/*/*.ipynb")):
            return Course(folder)
    return here


def check_notebook(course: Course, notebook: Path, name: str | None, page: Path) -> int:
    assignment = Assignment(course, course.select([name])[0]) if name else _recognize(course, notebook)
    submission = Submission("you", _files_beside(notebook) | {notebook.name: notebook})
    with tempfile.TemporaryDirectory() as scratch:
        graded = Path(scratch, "graded")
        with start_server(assignment, [submission], confined=obstacle(assignment.course) is None) as server:
            (result,) = grade_all(assignment, server, [(submission, graded)], jobs=1)
        if not result.has_score:
            raise UserError(result.cause)
        automatic = sum(question.max_score for question in result.questions if not question.by_hand)
        standing = standing_of(result, automatic, {}, Lateness())
        pages = dict(render_as("alone.html", assignment, standing, graded))
    page.write_text(pages[f"{notebook.stem}.html"], encoding="utf-8")
    print(harmless(gist(result.questions)))
    print(
        f"\n{points(standing.score)} of {automatic:g} automatic points. Feedback: {page.resolve().as_uri()}"
    )
    return int((standing.score or 0) < automatic - 1e-6)


def _files_beside(notebook: Path) -> dict[str, Path]:
    """Its folder may hold anything, so files further down come along only if the notebook names them."""
    folder, text = notebook.parent, unquote(notebook.read_text(encoding="utf-8", errors="replace"))
    named = (path for path in folder.iterdir() if f"{path.name}/" in text)
    below = (path for top in named for path in islice(top.rglob("*"), MAX_FILES))
    files = {path.name: path for path in folder.iterdir()}
    files |= {name: path for path in below if (name := path.relative_to(folder).as_posix()) in text}
    return {
        name: path
        for name, path in files.items()
        if path.is_file() and path.suffix != ".ipynb" and path.stat().st_size < _LARGEST_FILE
    }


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
