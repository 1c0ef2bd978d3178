"""A graded quiz as ordinary question cells, so that the notebook alone is the submission."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from nbformat import NotebookNode, from_dict

from autograder.common.notebooks import points_in_words
from autograder.course.releases.markers import Regions

if TYPE_CHECKING:
    from autograder.practice.graded import GradedQuestion

HIDDEN_CALL = "check.hidden()"
SKIP_TAG = "skip-grading"

_INTRODUCTION = (
    "## Graded quiz\n\nThese questions count towards your grade. Replace each `...` with your answer. "
    "The check says only whether it can be read; explanations come with your feedback."
)


def insert_quiz(master: NotebookNode, quiz: Sequence["GradedQuestion"], known: Regions) -> None:
    """The quiz goes before the closing summary and its text, or else at the end."""
    solution, tests = known.solution, known.hidden_tests
    cells = [_cell("markdown", _INTRODUCTION)]
    for number, question in enumerate(quiz, 1):
        answer = [question.placeholder, f"### {solution.begin}", question.key_source, f"### {solution.end}"]
        test = ["from autograder.student import check\n", question.visible_check]
        test += [f"### {tests.begin}", HIDDEN_CALL, f"### {tests.end}"]
        cells += [
            _cell(
                "markdown",
                f"### Quiz {number} ({points_in_words(question.points)})\n\n{question.prompt}",
                grade_id=prompt_id(question.id),
                locked=True,
            ),
            _cell("code", "\n".join(answer), grade_id=f"{question.id}_answer", solution=True),
            _cell(
                "code", "\n".join(test), grade_id=question.id, grade=True, locked=True, points=question.points
            ),
        ]
    place = len(master.cells)
    if place > 1 and "check.summary(" in master.cells[-1].source:
        above = master.cells[-2]
        introduces_summary = above.cell_type == "markdown" and "nbgrader" not in above.metadata
        place -= 2 if introduces_summary else 1
    master.cells[place:place] = cells


def prompt_id(question: str) -> str:
    return f"{question}_prompt"


def _cell(cell_type: str, source: str, **fields: Any) -> Any:
    cell: dict[str, Any] = {"cell_type": cell_type, "source": source, "metadata": {}}
    if fields:
        defaults = {"grade": False, "locked": False, "solution": False, "task": False, "schema_version": 3}
        cell["metadata"]["nbgrader"] = defaults | fields
    if cell_type == "code":
        cell |= {"outputs": [], "execution_count": None}
    return from_dict(cell)
