"""Marks that may have been lost to our repairs or our sandbox, and not to the student's work."""

import ast

from autograder.course import code
from autograder.course.assignment import Question
from autograder.grading.result import QuestionResult
from autograder.submission.repair import Repaired

SANDBOX_REFUSED = (
    "The sandbox refused something that the notebook asked for, such as a file outside its folder."
)


def doubt_about(question: Question, result: QuestionResult, notebook: Repaired, raised: set[str]) -> str:
    """`raised` has the kinds of exception that the question's answer cells ended in."""
    problems = " ".join(finding.problem for finding in result.findings)
    if notebook.reordered:
        return "The answers were out of order, and were run in the master's."
    if "raised PermissionError" in problems and question.cell.has_hidden_checks:
        return SANDBOX_REFUSED
    if ("NameError" in raised or "raised NameError" in problems) and (
        name := _defined_too_late(question, notebook)
    ):
        return f"The answer uses '{name}', which the student defined further down."
    return ""


def _defined_too_late(question: Question, notebook: Repaired) -> str | None:
    place = notebook.place_of(question.cell)
    later = (s for cell in notebook.cells[place:] if cell.is_work for s in code.statements(cell.source))
    defined = {name for statement in later for name in code.bound_by(statement)}
    answers = (
        s
        for cell in question.answers
        for work in notebook.work_on(cell)
        for s in code.statements(work.source)
    )
    nodes = [node for statement in answers for node in ast.walk(statement)]
    names = [node for node in nodes if isinstance(node, ast.Name)]
    local = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    local |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    return min(defined & {name.id for name in names} - local, default=None)
