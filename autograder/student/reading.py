"""Showing how a typed answer was read, and how to retype one that Python could not run."""

import ast
import re

from autograder.common.formula import FormulaError, read_number, read_tree
from autograder.common.notation import COMMA

_SIGNS = {ast.Add: " + ", ast.Sub: " - ", ast.Mult: "*", ast.Div: "/", ast.Pow: "^"}
_SUMS = ast.Add | ast.Sub


def bracketed(text: str) -> str:
    """A readable formula with its grouping written out: a/2*c is (a/2)*c."""
    return _written(read_tree(text))


def rounded_number(text: str) -> float | None:
    """A decimal with enough digits to be a rounded one."""
    for node in ast.walk(read_tree(text)):
        match node:
            case ast.Constant(value=float() as number) if float(f"{number:.2g}") != number and number % 0.125:
                return number
    return None


def retype_number(name: str, typed: str) -> str | None:
    if re.search(r"(?<![\w.])\d+,\d", typed):
        return f"In a number, {COMMA}."
    try:
        read_number(typed)
    except FormulaError:
        return None
    return _quote("This way of writing a number goes", name, typed)


def retype_formula(name: str, typed: str) -> str | None:
    return _quote("A formula goes", name, typed)


def retype_letters(name: str, typed: str) -> str | None:
    return _quote("Letters go", name, typed.strip("[]()"))


def _quote(what: str, name: str, typed: str) -> str | None:
    bare = re.sub("[\"'“”„‘’`´]", "", typed)
    if not bare or bare.startswith("..."):
        return None
    quotes = "quotes" if bare == typed else "a pair of straight quotes"
    return f'{what} in {quotes}: {name} = "{bare}"'


def _written(node: ast.expr) -> str:
    match node:
        case ast.BinOp(left=left, op=operator, right=right):
            first = _written(left) if _continues(left, operator) else _operand(left)
            return first + _SIGNS[type(operator)] + _operand(right)
        case ast.UnaryOp(op=sign, operand=operand):
            return ("-" if isinstance(sign, ast.USub) else "+") + _operand(operand)
        case ast.Call(func=ast.Name(id=name), args=arguments):
            is_natural_log = name == "log" and len(arguments) == 1
            return f"{'ln' if is_natural_log else name}({', '.join(map(_written, arguments))})"
    return ast.unparse(node).rstrip("_")


def _operand(node: ast.expr) -> str:
    return f"({_written(node)})" if isinstance(node, ast.BinOp | ast.UnaryOp) else _written(node)


def _continues(left: ast.expr, operator: ast.operator) -> bool:
    """Nobody misreads a + b - c, or a*b*c."""
    if not isinstance(left, ast.BinOp):
        return False
    return any(isinstance(left.op, kind) and isinstance(operator, kind) for kind in (_SUMS, ast.Mult))
