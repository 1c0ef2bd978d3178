"""A cell's statements, and the names that they bind. The student's side and the grader must agree on these."""

import ast
from collections.abc import Iterable, Iterator

FUNCTIONS = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
COMPREHENSIONS = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
SCOPES = FUNCTIONS | COMPREHENSIONS | ast.ClassDef


def top_level(body: list[ast.stmt]) -> list[ast.stmt]:
    """Each module of `import a, b` gets a statement of its own, so that one that is missing costs no other."""
    statements: list[ast.stmt] = []
    for statement in body:
        if isinstance(statement, ast.Import):
            statements += [ast.copy_location(ast.Import([alias]), statement) for alias in statement.names]
        else:
            statements.append(statement)
    return statements


def in_same_scope(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """These nodes and their descendants, but nothing inside a function, class or comprehension."""
    waiting = list(nodes)
    while waiting:
        node = waiting.pop()
        yield node
        if not isinstance(node, SCOPES):
            waiting += ast.iter_child_nodes(node)


def bound_here(node: ast.AST) -> set[str]:
    """The name that this very node binds, if any. Its children are not looked at."""
    match node:
        case ast.Name(id=name, ctx=ast.Store()):
            return {name}
        case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name) | ast.ClassDef(name=name):
            return {name}
        case ast.ExceptHandler(name=str(name)) | ast.MatchAs(name=str(name)) | ast.MatchStar(name=str(name)):
            return {name}
        case ast.alias(name=name, asname=alias) if name != "*":
            return {alias or name.partition(".")[0]}
    return set()
