"""The calls that a question's released test cell makes, read from its code. Pure."""

import ast
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from autograder.course import code, flow
from autograder.course.assignment import Assignment
from autograder.course.questions import MasterQuestion, Role

_CHECK_CALL = ("expression", "expected", "tolerance")


@dataclass(frozen=True)
class VisibleCall:
    """All are code. What is expected comes from the release, since the master's own result may be the key."""

    call: str
    expected: str = ""
    rtol: str = "None"
    atol: str = "None"
    claim: str = ""
    # See `Case.side`.
    side: tuple[str, str] | None = None
    # `expected` only stands beside the call in a plain test. It counts if the master's result meets it.
    is_plain: bool = False


def visible_calls(question: MasterQuestion) -> Iterator[VisibleCall]:
    preparation: list[ast.stmt] = []
    for statement in code.statements(question.cell.released):
        match statement:
            case ast.Expr(
                ast.Call(ast.Attribute(ast.Name("check"), "call"), [ast.Constant(str(call)), *_]) as made
            ):
                given = dict(zip(_CHECK_CALL, made.args, strict=False)) | {
                    k.arg: k.value for k in made.keywords
                }
                both = given.get("tolerance", ast.Constant(None))
                parts = (
                    given.get("expected", ast.Constant(None)),
                    given.get("rtol", both),
                    given.get("atol", both),
                )
                expected, rtol, atol = map(ast.unparse, parts)
                yield VisibleCall(call, expected, rtol, atol)
            case ast.Expr(
                ast.Call(
                    ast.Attribute(ast.Name("check"), "that"),
                    [ast.Constant(str(call)), ast.Constant(str(claim))],
                )
            ):
                yield VisibleCall(call, claim=claim)
            case _ if not _is_a_test(statement, question.functions):
                preparation.append(statement)
            case _:
                for made in calls_of(statement, question.functions):
                    if other := _set_beside(made, statement):
                        stated = _prepared(other, preparation)
                        yield VisibleCall(_prepared(made, preparation), stated, is_plain=True)
                if isinstance(statement, ast.Assert):
                    yield from _assertions(statement.test, preparation, question.functions)


def calls_of(tree: ast.AST, functions: Collection[str]) -> list[ast.Call]:
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    return [call for call in calls if isinstance(call.func, ast.Name) and call.func.id in functions]


def is_compared(call: ast.Call, test: ast.AST) -> bool:
    """As in `f(2) == 4`, `abs(f(2) - 4) < 0.1` or `np.allclose(f(2), 4)`: the whole result counts, as it is."""
    return _set_beside(call, test) is not None


def _set_beside(call: ast.Call, test: ast.AST) -> ast.expr | None:
    for parent in ast.walk(test):
        match parent:
            case ast.Call(ast.Name("isinstance")):
                pass  # A type is no value to compare with.
            case (
                ast.Compare(left, [ast.Eq() | ast.Is()], [right])
                | ast.BinOp(left, ast.Sub(), right)
                | ast.Call(_, [left, right, *_])
            ) if call in (left, right):
                return _without_approx(right if call is left else left)
    return None


def _without_approx(value: ast.expr) -> ast.expr:
    match value:
        case ast.Call(ast.Name("approx") | ast.Attribute(_, "approx"), [number, *_]):
            return number
    return value


def wrapping(expression: str, function: str) -> tuple[str, str] | None:
    """The text before and after the one call of `function`, such as "sorted(" and ")"."""
    tree = code.parse(expression)
    if tree is None or len(calls := calls_of(tree, [function])) != 1:
        return None
    before, _, after = ast.unparse(tree).partition(ast.unparse(calls[0]))
    return before, after


def public_names(assignment: Assignment, question: MasterQuestion) -> set[str]:
    """Those that the course's own cells define before the question, with the help of no answer."""
    public, private = set[str](), set[str]()
    for cell in assignment.code_cells:
        if cell is question.cell:
            break
        for statement in flow.statements_of(cell.released if cell.role is Role.TEST else cell.solved):
            is_given = not cell.is_answer and cell.solved == cell.released
            if statement.is_import or (is_given and not (statement.reads | statement.reads_later) & private):
                public |= statement.binds
                private -= statement.binds
            else:
                private |= statement.touches - {name for name in public if name in statement.changes}
                public -= statement.binds
    return public


@cache
def public_words(assignment: Assignment) -> set[str]:
    """Any other name, such as one that only a hidden test reads, may be the solution's own."""
    cells = (cell for master in assignment.masters for cell in master.cells)
    return {word for cell in cells for word in re.findall(r"\w+", cell.released)}


def bare_calls(question: MasterQuestion) -> Iterator[str]:
    """Each visible call of the question's functions, whatever the test does with the result."""
    statements = code.statements(question.cell.released)
    for number, statement in enumerate(statements):
        preparation = [
            earlier for earlier in statements[:number] if not _is_a_test(earlier, question.functions)
        ]
        yield from (_prepared(call, preparation) for call in calls_of(statement, question.functions))


def _is_a_test(statement: ast.stmt, functions: Collection[str]) -> bool:
    """As against a step that leads up to one."""
    match statement:
        case ast.Expr(ast.Call(ast.Name(name) | ast.Attribute(_, name))) if name.startswith("assert"):
            return True
        case ast.Expr():
            return any(is_compared(call, statement) for call in calls_of(statement, functions))
    return isinstance(statement, ast.Assert)


def _assertions(test: ast.expr, preparation: list[ast.stmt], functions: set[str]) -> Iterator[VisibleCall]:
    """Each condition that `test` joins with `and`, and what in it comes from the functions."""
    operands = []
    match test:
        case ast.BoolOp(ast.And(), conditions):
            for condition in conditions:
                yield from _assertions(condition, preparation, functions)
            return
        case ast.Compare(left, _, others):
            operands = [left, *others]
        case ast.Call(function, arguments) if not _comes_from(function, preparation, functions):
            # A helper that is handed the function itself makes the call.
            operands = [argument for argument in arguments if ast.unparse(argument) not in functions]
    sides = [operand for operand in operands if _comes_from(operand, preparation, functions)]
    text, shown, wanted = ast.unparse(test), test, "True"
    if len(sides) > 1:
        shown, wanted = ast.Tuple(sides), f"values such that {text}"
    elif sides:
        shown, wanted = sides[0], f"a value such that {text.replace(ast.unparse(sides[0]), 'value', 1)}"
        if isinstance(test, ast.Compare) and list(map(type, test.ops)) == [ast.Eq]:
            wanted = ast.unparse(next(operand for operand in operands if operand is not shown))
    claim = f"The visible test needs `{text}` to be true."
    yield VisibleCall(_prepared(test, preparation), claim=claim, side=(_prepared(shown, preparation), wanted))


def _comes_from(expression: ast.expr, preparation: list[ast.stmt], functions: set[str]) -> bool:
    return bool(flow.names_read_by(_prepared(expression, preparation)) & functions)


def _prepared(expression: ast.expr, preparation: Sequence[ast.stmt]) -> str:
    """With those of the cell's earlier statements that it needs."""
    lines = [ast.unparse(expression)]
    for statement in reversed(preparation):
        if _bears_on(statement, "\n".join(lines)):
            lines.insert(0, ast.unparse(statement))
    return "\n".join(lines)


def _bears_on(statement: ast.stmt, later: str) -> bool:
    """It defines a name that `later` reads, or may change what one holds, or a file that both name."""
    reads = flow.names_read_by(later)
    if (code.defined_by(statement) | code.imported_by(statement)) & reads:
        return True
    if isinstance(statement, ast.Assign):
        return False
    facts = flow.statements_of(ast.unparse(statement))[0]
    files = file_names(statement) & file_names(ast.parse(later))
    return bool(files or (facts.touches | facts.shares) & reads)


def file_names(tree: ast.AST) -> set[str]:
    texts = (node.value for node in ast.walk(tree) if isinstance(node, ast.Constant))
    return {text for text in texts if isinstance(text, str) and re.fullmatch(r"[\w/-]+\.\w+", text)}
