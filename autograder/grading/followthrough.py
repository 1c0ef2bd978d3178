"""Charging a slip once: which earlier functions a question is tried again without. Pure."""

import ast
from collections.abc import Iterable, Sequence

from autograder.common.compare import show
from autograder.course import code, flow
from autograder.grading.blanks import is_blank
from autograder.grading.retries import Leg
from autograder.grading.trace import Attempt
from autograder.sandbox.lending import borrowing
from autograder.submission.restored import RestoredCell
from autograder.submission.work import Work


def slips_under(attempt: Attempt, earlier: Iterable[Attempt], work: Work) -> list[Attempt]:
    """The wrong but honest answers to earlier questions whose functions this answer uses."""
    question = attempt.question
    if not (question.asks_for_code and question.cell.has_hidden_checks) or is_blank(attempt, work):
        return []
    return [
        other
        for other in earlier
        if other.lost_marks and other.question.asks_for_code
        if other.question.asks & attempt.uses.names and not other.question.asks & question.asks
        if not is_blank(other, work) and not _is_absurd(other)
    ]


def with_right_functions(legs: Sequence[Leg], names: set[str]) -> list[Leg]:
    """After each cell that defines one of `names`, the master's takes its place."""
    changed = []
    for leg in legs:
        changed.append(leg)
        if defined := flow.names_bound_by(leg.cell.source) & names:
            changed.append(Leg(RestoredCell("code", "\n".join(map(borrowing, sorted(defined))))))
    return changed


def _is_absurd(attempt: Attempt) -> bool:
    """It ignores its arguments, or gives one result whatever they are. Marks that it earned speak for it."""
    if attempt.score:
        return False
    definitions = (s for event in attempt.uses.students for s in code.statements(event.statement.text))
    if any(map(_ignores_its_arguments, (s for s in definitions if _is_asked(s, attempt)))):
        return True
    # None may be a forgotten `return`.
    results = [show(result) for result in attempt.returned if result is not None]
    return len(results) > 1 and len(set(results)) == 1


def _is_asked(statement: ast.stmt, attempt: Attempt) -> bool:
    return isinstance(statement, ast.FunctionDef) and statement.name in attempt.question.asks


def _ignores_its_arguments(function: ast.stmt) -> bool:
    """Handing one straight back is no use of it."""
    nodes = list(ast.walk(function))
    parameters = {node.arg for node in nodes if isinstance(node, ast.arg)}
    handed_back = [node.value for node in nodes if isinstance(node, ast.Return | ast.Expr)]
    handed_back += [part for value in handed_back if isinstance(value, ast.Tuple) for part in value.elts]
    used = {node.id for node in nodes if isinstance(node, ast.Name) and node not in handed_back}
    return bool(parameters) and not parameters & used
