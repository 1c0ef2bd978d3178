"""The parts of a result that a hidden assertion looks at, for results such as a plot or a model. Pure."""

import ast
from collections.abc import Iterator

from autograder.common.statements import top_level
from autograder.course import code, flow
from autograder.course.assignment import Question

# Any other index, like any argument, could be a hidden input.
_ENDS = ("0", "-1")


def what_is_looked_at(question: Question, number: int) -> list[str]:
    """By that statement of the test, if it is hidden. It tells of a hidden test, so it is for after the deadline."""
    test = question.cell
    statements = top_level(code.statements(test.cell["source"]))
    if number not in range(len(statements)):
        return []
    if ast.unparse(statements[number]) in map(ast.unparse, code.statements(test.released)):
        return []
    results = {name for s in flow.statements_of(test.released) if s.calls & question.asks for name in s.binds}
    parts = " and ".join(f"`{part}`" for part in dict.fromkeys(_parts(statements[number], results)))
    return [f"The hidden test that failed looks at {parts}. Compare yours with the task."] if parts else []


def _parts(node: ast.AST, results: set[str]) -> Iterator[str]:
    """The longest ones, from left to right."""
    if _is_a_part(node, results) and not isinstance(node, ast.Name):
        yield ast.unparse(node)
    else:
        for child in ast.iter_child_nodes(node):
            yield from _parts(child, results)


def _is_a_part(node: ast.AST, results: set[str]) -> bool:
    match node:
        case ast.Name(name):
            return name in results
        case ast.Attribute(whole) | ast.Call(whole, [], []):
            return _is_a_part(whole, results)
        case ast.Subscript(whole, index):
            return ast.unparse(index) in _ENDS and _is_a_part(whole, results)
    return False
