"""The value of a model answer that is written as a calculation, for a marker to compare a typed number with."""

import ast
import warnings

from autograder.checks.trusted import run_trusted
from autograder.common.compare import show
from autograder.course import flow
from autograder.course.assignment import Assignment
from autograder.course.declarations import typed_answers
from autograder.course.questions import MasterQuestion, Role

_QUICK_MODULES = {"math", "fractions", "numpy"}
_MAY_BE_SLOW = ast.For | ast.While | ast.comprehension | ast.With


def key_values(assignment: Assignment, question: MasterQuestion) -> list[str]:
    """Lines such as `rate = 0.3`. There are none if the key takes more than arithmetic, as `mark` must stay quick."""
    names = [name for name, form in typed_answers(question.cell.solved).items() if form == "number"]
    needed = _statements_behind(set(names), assignment, question) if names else []
    if not needed or not all(map(_is_quick, needed)):
        return []
    try:
        with warnings.catch_warnings(action="ignore"):
            values = run_trusted("\n".join(statement.text for statement in needed), assignment.source)
        return [f"{name} = {show(values[name])}" for name in names]
    except Exception:
        # The marker still has the model answer's code.
        return []


def _statements_behind(
    names: set[str], assignment: Assignment, question: MasterQuestion
) -> list[flow.Statement]:
    """All that may have a bearing on these names, in their order."""
    cells = assignment.code_cells[: assignment.code_cells.index(question.cell)]
    statements = [
        each for cell in cells if cell.role is not Role.TEST for each in flow.statements_of(cell.solved)
    ]
    needed = []
    for statement in reversed(statements):
        if statement.shares & names and not statement.binds & names:
            # The value could be changed under another name.
            return []
        if (statement.touches | statement.changes_later) & names:
            needed.append(statement)
            if statement.always_binds:
                names = names - statement.binds
            names = names | statement.reads
    return needed[::-1]


def _is_quick(statement: flow.Statement) -> bool:
    if statement.is_definition or not statement.modules <= _QUICK_MODULES:
        return False
    # A random draw depends on those before it, which are not run.
    if any("random" in call for call in statement.calls):
        return False
    return not any(isinstance(node, _MAY_BE_SLOW) for node in ast.walk(ast.parse(statement.text)))
