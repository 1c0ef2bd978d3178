"""What else one expression or statement might have been meant to be. Pure.

Each maker takes a node, and gives texts to put in its place, with the slip that each would undo.
"""

import ast
import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from autograder.course import flow
from autograder.diagnosis.slips import (
    CONFUSED_OPERATORS,
    FAMILIES,
    MAKE_ARRAYS,
    OPTIONS,
    REDUCTIONS,
    SYMBOLS,
    WRAPPINGS,
    Slip,
)


class Scope(NamedTuple):
    text: Callable[[ast.expr | ast.stmt], str]
    parent: ast.AST | None
    # The variables that have a value here.
    names: tuple[str, ...]


Rewrites = Iterator[tuple[str, Slip]]
Maker = Callable[[ast.expr | ast.stmt, Scope], Rewrites]


def changes(node: ast.expr | ast.stmt, scope: Scope) -> Rewrites:
    """Something that is there is changed or removed."""
    text = scope.text
    match node:
        case ast.BinOp():
            yield from _of_arithmetic(node, scope)
        case ast.Compare(left, [operator], [right]) | ast.BoolOp(operator, [left, right]):
            for symbol in _confused_with(operator):
                yield f"({text(left)}) {symbol} ({text(right)})", Slip.COMPARISON
            if isinstance(node, ast.BoolOp):
                yield from ((text(side), Slip.COMPARISON) for side in (left, right))
        case ast.UnaryOp(operator, operand):
            yield text(operand), Slip.SIGN if isinstance(operator, ast.USub) else Slip.COMPARISON
            if isinstance(operator, ast.Invert):
                yield f"1 - ({text(operand)})", Slip.OPERATOR
        case ast.Constant(bool(value)):
            yield str(not value), Slip.OPTION if isinstance(scope.parent, ast.keyword) else Slip.CONSTANT
        case ast.Constant(int(value) | float(value)):
            yield from _of_a_number(value, scope)
        case ast.Call():
            yield from _of_a_call(node, scope)
        case ast.Attribute(value, "T"):
            yield text(value), Slip.SHAPE
        case ast.Subscript(value, index):
            yield text(value), Slip.SHAPE
            if isinstance(index, ast.Constant):
                yield f"np.max({text(value)})", Slip.FUNCTION
            if isinstance(index, ast.Tuple) and len(index.elts) == 2:
                yield f"({text(value)})[{text(index.elts[1])}, {text(index.elts[0])}]", Slip.AXIS
        case ast.Tuple(parts) | ast.List(parts) if not any(isinstance(part, ast.Slice) for part in parts):
            opening, closing = "[]" if isinstance(node, ast.List) else "()"
            yield from (
                (opening + ", ".join(order) + closing, Slip.ORDER) for order in _swaps(map(text, parts))
            )
        case ast.IfExp(test, body, other):
            yield f"({text(other)}) if ({text(test)}) else ({text(body)})", Slip.ORDER
        case ast.Break() | ast.Continue():
            yield "continue" if isinstance(node, ast.Break) else "break", Slip.COMPARISON
        case ast.stmt():
            yield from _of_a_statement(node, scope)


def additions(node: ast.expr | ast.stmt, scope: Scope) -> Rewrites:
    """A step that is often forgotten is added."""
    if isinstance(node, ast.Call):
        name, arguments = _called(node), _arguments(node, scope)
        options = [(option, Slip.OPTION) for option in OPTIONS.get(name, [])]
        if name in REDUCTIONS:
            options += [(f"axis={axis}", Slip.AXIS) for axis in (0, 1, -1)]
            options += [(f"{axis}keepdims=True", Slip.SHAPE) for axis in ("", "axis=1, ")]
        if name in MAKE_ARRAYS:
            options.append(("dtype=float", Slip.TYPE))
        for option, slip in options:
            yield f"{scope.text(node.func)}({', '.join([*arguments, option])})", slip
    if isinstance(node, ast.Assign | ast.AugAssign | ast.Expr):
        for name in flow.statements_of(ast.unparse(node))[0].changes.intersection(scope.names):
            yield f"{name} = {name}.copy(); {scope.text(node)}", Slip.IN_PLACE
    if _is_a_quantity(node, scope):
        yield from ((wrapping.format(f"({scope.text(node)})"), slip) for wrapping, slip in WRAPPINGS)


def other_names(node: ast.expr | ast.stmt, scope: Scope) -> Rewrites:
    """Another variable takes the place of a variable, a number or a size."""
    match node:
        case ast.Name(name) if _is_a_quantity(node, scope) or isinstance(scope.parent, ast.Attribute):
            if name in scope.names or not isinstance(scope.parent, ast.Attribute):
                yield from ((other, Slip.NAME) for other in scope.names if other != name)
            if name in scope.names:
                yield from ((number, Slip.CONSTANT) for number in "12")
        case ast.Constant(int() | float()) if _is_a_quantity(node, scope, constants=True):
            for size in ("{}", "len({})", "{}.shape[1]"):
                yield from ((size.format(name), Slip.CONSTANT) for name in scope.names)
        case ast.Subscript() | ast.Attribute(ast.Name("np"), "random"):
            yield from ((other, Slip.NAME) for other in scope.names)
        case ast.Call(ast.Name("len"), [table]):
            yield f"({scope.text(table)}).shape[1]", Slip.AXIS


def further_terms(node: ast.expr | ast.stmt, scope: Scope) -> Rewrites:
    """A term with a variable in it is added."""
    if not _is_a_quantity(node, scope, constants=True):
        return
    is_whole = isinstance(scope.parent, ast.stmt | ast.Tuple)
    forms = ["{0} + {1}", "{0} - {1}", "{0} * {1}", "{0} / {1}"]
    if isinstance(node, ast.Name):
        forms += ["{0}[{1}]", "{1}[{0}]"]
    if is_whole:
        forms += ["{0} + np.log({1})", "{0} / len({1})", "{1}[{0}]"]
    for name in scope.names:
        yield from ((form.format(f"({scope.text(node)})", name), Slip.MISSING) for form in forms)


MAKERS: list[Maker] = [changes, other_names, additions, further_terms]
REPEATABLE = (changes, additions)


def _of_arithmetic(node: ast.BinOp, scope: Scope) -> Rewrites:
    left, right, symbol = (
        f"({scope.text(node.left)})",
        f"({scope.text(node.right)})",
        SYMBOLS.get(type(node.op)),
    )
    for other in _confused_with(node.op):
        yield f"{left} {other} {right}", Slip.SIGN if {symbol, other} == {"+", "-"} else Slip.OPERATOR
    if symbol in ("-", "/", "**", "@"):
        yield f"{right} {symbol} {left}", Slip.ORDER
    if isinstance(inner := node.left, ast.BinOp) and not _regroups_freely(inner.op, node.op):
        first, second = scope.text(inner.left), scope.text(inner.right)
        yield f"({first}) {SYMBOLS.get(type(inner.op))} (({second}) {symbol} {right})", Slip.BRACKET
    if isinstance(inner := node.right, ast.BinOp) and not _regroups_freely(node.op, inner.op):
        first, second = scope.text(inner.left), scope.text(inner.right)
        yield f"({left} {symbol} ({first})) {SYMBOLS.get(type(inner.op))} ({second})", Slip.BRACKET
    if isinstance(call := node.left, ast.Call) and len(call.args) == 1 and not call.keywords:
        yield f"{scope.text(call.func)}(({scope.text(call.args[0])}) {symbol} {right})", Slip.BRACKET
    if isinstance(call := node.right, ast.Call) and len(call.args) == 1 and not call.keywords:
        yield f"{scope.text(call.func)}({left} {symbol} ({scope.text(call.args[0])}))", Slip.BRACKET
    yield from ((regrouped, Slip.BRACKET) for regrouped in _regroupings(node, scope))
    if symbol == "/" and ast.unparse(node.left) in ("1", "1.0"):
        yield f"np.linalg.inv{right}", Slip.FUNCTION
    yield left, Slip.SURPLUS
    yield right, Slip.SURPLUS


def _regroupings(node: ast.BinOp, scope: Scope) -> Iterator[str]:
    """Of a long run of terms: as two bracketed halves, or with only its first terms under a factor."""
    run, inner = _run_of(node, scope), _run_of(node.right, scope)
    if not isinstance(scope.parent, ast.BinOp) and len(run) > 5:
        for cut in range(1, len(run), 2):
            yield f"({' '.join(run[:cut])}) {run[cut]} ({' '.join(run[cut + 1 :])})"
    for cut in range(3, len(inner) - 2, 2):
        factor = f"({scope.text(node.left)}) {SYMBOLS.get(type(node.op))}"
        yield f"{factor} ({' '.join(inner[:cut])}) {' '.join(inner[cut:])}"


def _run_of(node: ast.expr, scope: Scope) -> list[str]:
    """Operands and operators in turn, as far as they are written without brackets."""
    if not isinstance(node, ast.BinOp) or type(node.op) not in SYMBOLS:
        return [f"({scope.text(node)})"]
    is_bracketed = {
        node.left: (node.left.lineno, node.left.col_offset) != (node.lineno, node.col_offset),
        node.right: (node.right.end_lineno, node.right.end_col_offset)
        != (node.end_lineno, node.end_col_offset),
    }
    left, right = (
        [f"({scope.text(side)})"] if shut else _run_of(side, scope) for side, shut in is_bracketed.items()
    )
    return [*left, SYMBOLS[type(node.op)], *right]


def _regroups_freely(first: ast.operator, second: ast.operator) -> bool:
    return (type(first), type(second)) in [
        (ast.Add, ast.Add), (ast.Add, ast.Sub), (ast.Mult, ast.Mult), (ast.Mult, ast.Div), (ast.MatMult, ast.MatMult)
    ]  # fmt: skip


def _of_a_number(value: float, scope: Scope) -> Rewrites:
    parent = scope.parent
    if isinstance(parent, ast.keyword) and parent.arg == "axis":
        yield from ((str(axis), Slip.AXIS) for axis in (0, 1, 2) if axis != value)
        return
    if abs(value) > 1e300:
        return
    others = [value + 1, value - 1, value * 2, 0, 1]
    if not isinstance(parent, ast.Subscript):
        others += [value / 2, 1 - value] if isinstance(value, float) else []
        others += [1e308, -1e308] if abs(value) >= 100 or value == 0 else []
    if power := re.fullmatch(r"(\d)e(-?\d+)", f"{value:g}"):
        yield f"{power[1]}.0 ** {int(power[2])}", Slip.CONSTANT
    yield from ((repr(other), Slip.CONSTANT) for other in dict.fromkeys(others) if other != value)


def _of_a_call(node: ast.Call, scope: Scope) -> Rewrites:
    name, function, arguments = _called(node), scope.text(node.func), _arguments(node, scope)
    for other in dict.fromkeys(other for family in FAMILIES if name in family for other in family):
        if other != name:
            yield f"{function.removesuffix(name)}{other}({', '.join(arguments)})", Slip.FUNCTION
    for place, keyword in enumerate(node.keywords, start=len(node.args)):
        slip = {"axis": Slip.AXIS, "keepdims": Slip.SHAPE, "dtype": Slip.TYPE}.get(
            keyword.arg or "", Slip.OPTION
        )
        yield f"{function}({', '.join(arguments[:place] + arguments[place + 1 :])})", slip
    for order in _swaps(arguments[: len(node.args)]):
        yield f"{function}({', '.join(order + arguments[len(node.args) :])})", Slip.ORDER
    slip = Slip.TYPE if name in ("int", "astype", "round") else Slip.SURPLUS
    if isinstance(node.func, ast.Attribute) and not _is_a_module(node.func.value, scope):
        yield scope.text(node.func.value), slip
    elif node.args and not isinstance(node.args[0], ast.Starred):
        yield arguments[0], slip
    if name in ("max", "min", "maximum", "minimum", "where"):
        # Clipping and guarding: what is inside may have been right as it was.
        for argument in node.args[1:]:
            inside = [argument, *argument.args] if isinstance(argument, ast.Call) else [argument]
            yield from (
                (scope.text(part), Slip.SURPLUS) for part in inside if not isinstance(part, ast.Starred)
            )
    if name == "solve" and len(node.args) == 2:
        yield f"({arguments[0]}) @ ({arguments[1]})", Slip.FUNCTION
    if len(arguments) == 1 and node.args and isinstance(inner := node.args[0], ast.BinOp):
        symbol = SYMBOLS.get(type(inner.op))
        yield f"{function}({scope.text(inner.left)}) {symbol} ({scope.text(inner.right)})", Slip.BRACKET
        yield f"({scope.text(inner.left)}) {symbol} {function}({scope.text(inner.right)})", Slip.BRACKET


def _of_a_statement(node: ast.stmt, scope: Scope) -> Rewrites:
    text, indent = scope.text, " " * node.col_offset
    if isinstance(node, ast.AugAssign):
        target, value = text(node.target), f"({text(node.value)})"
        yield f"{target} = {target} {SYMBOLS.get(type(node.op))} {value}", Slip.IN_PLACE
        yield from (
            (f"{target} {symbol}= {value}", Slip.OPERATOR) for symbol in [*_confused_with(node.op), ""]
        )
    if isinstance(node, ast.Assign) and isinstance(scope.parent, ast.For | ast.While | ast.If):
        yield f"{text(node.targets[0])} += ({text(node.value)})", Slip.OPERATOR
    if isinstance(node, ast.Assign) and isinstance(unpacked := node.targets[0], ast.Tuple):
        for order in _swaps(map(text, unpacked.elts)):
            yield f"{', '.join(order)} = ({text(node.value)})", Slip.ORDER
    if isinstance(node, ast.If):
        yield f"while{text(node).removeprefix('if')}", Slip.COMPARISON
    if isinstance(node, ast.For | ast.While) and isinstance(last := node.body[-1], ast.Return):
        yield f"{text(node).removesuffix(text(last))}pass\n{indent}{text(last)}", Slip.RETURN
    is_last = isinstance(scope.parent, ast.FunctionDef) and node is scope.parent.body[-1]
    if is_last and not any(isinstance(inner, ast.Return) for inner in ast.walk(node)):
        results = [text(node.value)] if isinstance(node, ast.Expr) else []
        results += [text(node.targets[0])] if isinstance(node, ast.Assign) else scope.names
        yield from ((f"{text(node)}\n{indent}return {result}", Slip.RETURN) for result in results)
    if not isinstance(scope.parent, ast.Module) and not (is_last and isinstance(node, ast.Return)):
        yield "pass", Slip.SURPLUS


def _is_a_quantity(node: ast.AST, scope: Scope, constants: bool = False) -> bool:
    """As against a function, a module, a literal or an index."""
    parent = scope.parent
    if isinstance(parent, ast.Call) and parent.func is node:
        return False
    if isinstance(node, ast.Constant):
        return constants and not isinstance(node.value, bool) and getattr(parent, "arg", "") != "axis"
    is_computed = isinstance(node, ast.Name | ast.BinOp | ast.Call | ast.Subscript | ast.UnaryOp)
    return is_computed and not (isinstance(parent, ast.Attribute) and _is_a_module(node, scope))


def _is_a_module(node: ast.AST, scope: Scope) -> bool:
    while isinstance(node, ast.Attribute):
        node = node.value
    return isinstance(node, ast.Name) and node.id not in scope.names


def _called(call: ast.Call) -> str:
    return getattr(call.func, "attr", None) or getattr(call.func, "id", "")


def _arguments(call: ast.Call, scope: Scope) -> list[str]:
    named = [(f"{k.arg}=" if k.arg else "**") + scope.text(k.value) for k in call.keywords]
    return [*map(scope.text, call.args), *named]


def _confused_with(operator: ast.AST) -> list[str]:
    return CONFUSED_OPERATORS.get(SYMBOLS.get(type(operator), ""), "").split()


def _swaps(parts: Iterable[str]) -> Iterator[list[str]]:
    """Each with two neighbours changing places."""
    parts = list(parts)
    for place in range(len(parts) - 1):
        if parts[place] != parts[place + 1]:
            yield [*parts[:place], parts[place + 1], parts[place], *parts[place + 2 :]]
