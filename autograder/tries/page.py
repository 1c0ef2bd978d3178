"""The page that answers a submission. It is made from a `Reply`, and never from the full result."""

from pathlib import Path

from autograder.course.assignment import Assignment
from autograder.gradebook.rule import Lateness, standing_of
from autograder.grading.result import Result
from autograder.reports.feedback import render_as
from autograder.reports.pages import TEMPLATES
from autograder.tries.rule import Reply, Try

_MOST_NOTICES = 20


def verdict_pages(
    assignment: Assignment, reply: Reply, shown: Try, result: Result, graded: Path
) -> dict[str, str]:
    """Of `result`, only the names of the student and their notebooks are read."""
    safe = Result(
        result.student, assignment.id, "", "graded", notebooks=result.notebooks, questions=shown.questions
    )
    standing = standing_of(safe, shown.points, {}, Lateness())
    return dict(render_as("try.html", assignment, standing, graded, hold_quiz=True, notes=reply.sentences))


def notice_pages(assignment: Assignment, reply: Reply, submitted: Path, cause: str = "") -> dict[str, str]:
    """Fetch Feedback asks for a page under the name of each notebook that was sent."""
    page = TEMPLATES.get_template("notice.html").render(
        title=assignment.masters[0].title, notes=reply.sentences, cause=cause
    )
    names = [path.stem for path in sorted(submitted.glob("*.ipynb"))][:_MOST_NOTICES]
    return {f"{name}.html": page for name in names}
