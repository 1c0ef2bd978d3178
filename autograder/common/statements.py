"""How a cell's statements are numbered, which the student's process and the grader must agree on."""

import ast


def top_level(body: list[ast.stmt]) -> list[ast.stmt]:
    """Each module of `import a, b` gets a statement of its own, so that one that is missing costs no other."""
    statements: list[ast.stmt] = []
    for statement in body:
        if isinstance(statement, ast.Import):
            statements += [ast.copy_location(ast.Import([alias]), statement) for alias in statement.names]
        else:
            statements.append(statement)
    return statements
