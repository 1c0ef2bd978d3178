"""Where only one part of a result is wrong: the line that works on that part and on no other. Pure."""

import ast
from collections.abc import Collection

from autograder.course import code, flow

_MOST_LINES = 3


def line_of_part(source: str, functions: Collection[str], part: int | str) -> str:
    """`part` is a place in a returned tuple, or a key of a returned dictionary. Empty if no line stands out."""
    definitions = [
        s for s in code.statements(source) if isinstance(s, ast.FunctionDef) and s.name in functions
    ]
    nodes = [node for definition in definitions for node in ast.walk(definition)]
    returns = [node for node in nodes if isinstance(node, ast.Return)]
    parts = _parts(returns[0].value) if len(returns) == 1 else {}
    if part not in parts:
        return ""
    steps = [node for node in nodes if isinstance(node, ast.Assign | ast.AugAssign | ast.Expr)]
    for_others = {step for other in parts if other != part for step in _feeding(parts[other], steps)}
    own: list[ast.stmt | ast.expr] = [*(_feeding(parts[part], steps) - for_others), parts[part]]
    working = [
        step for step in own if any(isinstance(node, ast.BinOp | ast.Compare) for node in ast.walk(step))
    ]
    numbers = {step.lineno for step in working}
    return source.split("\n")[max(numbers) - 1].strip() if 0 < len(numbers) <= _MOST_LINES else ""


def _parts(returned: ast.expr | None) -> dict[object, ast.expr]:
    match returned:
        case ast.Tuple(parts):
            return dict(enumerate(parts))
        case ast.Dict(keys, values):
            return {getattr(key, "value", None): value for key, value in zip(keys, values, strict=True)}
    return {}


def _feeding(part: ast.expr, steps: list[ast.Assign | ast.AugAssign | ast.Expr]) -> set[ast.stmt]:
    described = {step: flow.statements_of(ast.unparse(step))[0] for step in steps}
    names, found = flow.names_read_by(ast.unparse(part)), set[ast.stmt]()
    while new := {step for step in steps if described[step].touches & names} - found:
        found |= new
        names = names.union(*(described[step].reads for step in new))
    return found
