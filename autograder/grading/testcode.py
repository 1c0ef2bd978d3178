"""A plain test, compiled once here and not in every student's process."""

import __future__

import ast
import marshal
import zlib
from functools import cache

from autograder.common.statements import top_level
from autograder.course import code
from autograder.sandbox.steps import ANSWER_USED, CAUGHT, PROBE, CompiledTest


@cache
def compile_test(
    typed: str, postpones_annotations: bool = False, answers: frozenset[str] = frozenset(), released: str = ""
) -> CompiledTest:
    """It reports whether it used `answers`. If it names them in lines that are not `released`, only those count."""
    source, filename = code.python_of(typed), f"<test {zlib.crc32(ascii(typed).encode())}>"
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    if postpones_annotations:
        flags |= __future__.annotations.compiler_flag
    try:
        body = top_level(ast.parse(source).body)
        marking = _MarkingUses(answers)
        visible = {ast.dump(statement) for statement in top_level(code.statements(released))}
        for statement in [statement for statement in body if ast.dump(statement) not in visible]:
            marking.visit(statement)
        if not marking.has_marked:
            body = [marking.visit(statement) for statement in body]
        statements = [_compile(_Probing().visit(statement), filename, flags) for statement in body]
    except SyntaxError as error:
        failing = ast.parse(f"raise SyntaxError({str(error)!r})").body[0]
        return CompiledTest(filename, source, [_compile(failing, filename, flags)], False)
    shows_value = bool(body) and not _is_silenced(body[-1], source)
    return CompiledTest(filename, source, statements, shows_value, marking.has_marked)


def _compile(statement: ast.stmt, filename: str, flags: int) -> bytes:
    if isinstance(statement, ast.Expr):
        return marshal.dumps(compile(ast.Expression(statement.value), filename, "eval", flags, True, 0))
    return marshal.dumps(compile(ast.Module([statement], []), filename, "exec", flags, True, 0))


def _is_silenced(statement: ast.stmt, source: str) -> bool:
    """A closing semicolon keeps a notebook from showing a value."""
    line = source.split("\n")[(statement.end_lineno or 1) - 1]
    return line.encode()[statement.end_col_offset :].lstrip().startswith(b";")


class _Wrapping(ast.NodeTransformer):
    def visit_match_case(self, node: ast.match_case) -> ast.match_case:
        """A pattern can hold no call."""
        node.body = [self.visit(statement) for statement in node.body]
        return node


class _MarkingUses(_Wrapping):
    """Passes each use of an answer through `ANSWER_USED`, except those that only a failing test reaches."""

    def __init__(self, answers: frozenset[str]) -> None:
        self._answers, self.has_marked = answers, False

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if node.id not in self._answers or not isinstance(node.ctx, ast.Load):
            return node
        self.has_marked = True
        return _passed_through(ANSWER_USED, node)

    def visit_Assert(self, node: ast.Assert) -> ast.Assert:
        node.test = self.visit(node.test)
        return node

    def visit_Raise(self, node: ast.Raise) -> ast.Raise:
        return node

    def visit_ExceptHandler(self, node: ast.ExceptHandler) -> ast.ExceptHandler:
        return node


class _Probing(_Wrapping):
    """Passes each value that the test compares through `wildcards.WildcardProbe`, and reports what it catches."""

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        node.args = [part if isinstance(part, ast.Starred) else _probed(part) for part in node.args]
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        self.generic_visit(node)
        node.left, node.comparators = _probed(node.left), list(map(_probed, node.comparators))
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        if isinstance(node.op, ast.Sub):
            node.left, node.right = _probed(node.left), _probed(node.right)
        return node

    def visit_ExceptHandler(self, node: ast.ExceptHandler) -> ast.ExceptHandler:
        self.generic_visit(node)
        node.body.insert(0, ast.Expr(ast.Call(ast.Name(CAUGHT, ast.Load()), [], [])))
        return ast.fix_missing_locations(node)


def _probed(node: ast.expr) -> ast.expr:
    return node if isinstance(node, ast.Constant) else _passed_through(PROBE, node)


def _passed_through(function: str, node: ast.expr) -> ast.expr:
    name = ast.copy_location(ast.Name(function, ast.Load()), node)
    return ast.copy_location(ast.Call(name, [node], []), node)
