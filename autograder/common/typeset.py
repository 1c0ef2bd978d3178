"""A typed formula in TeX, grouped as it was read, so that a missing bracket can be seen."""

import ast
import re
from enum import IntEnum
from typing import NamedTuple

from autograder.common.formula import MAX_DEPTH, FormulaError, read_tree

_GREEK = "alpha beta gamma delta epsilon eta theta kappa lambda mu nu pi rho sigma tau phi omega Phi"
# `log` is read as the natural logarithm, so it is shown as one.
_FUNCTIONS = {
    "ln": r"\ln",
    "log": r"\ln",
    "log2": r"\log_{2}",
    "log10": r"\log_{10}",
    "exp": r"\exp",
    "min": r"\min",
    "max": r"\max",
    "sigma": r"\sigma",
    "Phi": r"\Phi",
}


class _Binds(IntEnum):
    """How tightly a piece holds together."""

    SUM = 1
    SIGN = 2
    PRODUCT = 3
    POWER = 4
    ATOM = 5


class _Piece(NamedTuple):
    tex: str
    binds: _Binds

    def at_least(self, binds: _Binds) -> str:
        return self.tex if self.binds >= binds else _bracketed(self.tex)


def typeset(text: str) -> str:
    """TeX without dollar signs. Raises `FormulaError` for text that is no formula."""
    return _piece(read_tree(text), 0).tex


def _name(name: str) -> str:
    """`theta_1` and `theta1` both get a Greek letter and a subscript."""
    stem, index = re.findall(r"^(.*?)(\d*|_[^_]+)$", name.strip("_") or "_")[0]
    index = index.lstrip("_")
    if stem in _GREEK.split():
        letter = "\\" + stem
    elif len(stem) == 1 and stem.isalpha():
        letter = stem
    else:
        letter = _upright(stem)
    return f"{letter}_{{{index}}}" if index else letter


def _piece(node: ast.expr, depth: int) -> _Piece:
    if depth > MAX_DEPTH:
        raise FormulaError(f"it is nested more than {MAX_DEPTH} levels deep")
    match node:
        case ast.Constant(value=int() | float() as number):
            return _number(number)
        case ast.Name(id=name):
            return _Piece(_name(name), _Binds.ATOM)
        case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign, operand=operand):
            symbol = "-" if isinstance(sign, ast.USub) else "+"
            return _Piece(symbol + _piece(operand, depth + 1).at_least(_Binds.PRODUCT), _Binds.SIGN)
        case ast.BinOp(left=left, op=operator, right=right):
            return _operation(operator, _piece(left, depth + 1), _piece(right, depth + 1))
        case ast.Call(func=ast.Name(id=name), args=arguments, keywords=[]):
            return _call(name, [_piece(argument, depth + 1) for argument in arguments])
    raise FormulaError("it may hold only numbers, names, + - * / ^, brackets and functions such as ln")


def _number(number: float) -> _Piece:
    digits, _, exponent = repr(number).partition("e")
    if isinstance(number, float) and exponent:
        return _Piece(rf"{digits} \cdot 10^{{{int(exponent)}}}", _Binds.PRODUCT)
    return _Piece(repr(number), _Binds.ATOM)


def _operation(operator: ast.operator, left: _Piece, right: _Piece) -> _Piece:
    match operator:
        case ast.Add() | ast.Sub():
            symbol = "+" if isinstance(operator, ast.Add) else "-"
            return _Piece(f"{left.tex} {symbol} {right.at_least(_Binds.PRODUCT)}", _Binds.SUM)
        case ast.Mult():
            tex = rf"{left.at_least(_Binds.SIGN)} \cdot {right.at_least(_Binds.PRODUCT)}"
            return _Piece(tex, _Binds.SIGN if left.binds is _Binds.SIGN else _Binds.PRODUCT)
        case ast.Div():
            return _Piece(rf"\frac{{{left.tex}}}{{{right.tex}}}", _Binds.POWER)
        case ast.Pow():
            return _Piece(f"{{{left.at_least(_Binds.ATOM)}}}^{{{right.tex}}}", _Binds.POWER)
    raise FormulaError("its only operators are + - * / and ^")


def _call(name: str, arguments: list[_Piece]) -> _Piece:
    match name, arguments:
        case "sqrt", [inner]:
            return _Piece(rf"\sqrt{{{inner.tex}}}", _Binds.POWER)
        case "abs", [inner]:
            return _Piece(rf"\left|{inner.tex}\right|", _Binds.ATOM)
        case "pow", [base, exponent]:
            return _operation(ast.Pow(), base, exponent)
        case "ln" | "log", [inner, base]:
            return _Piece(rf"\log_{{{base.tex}}}{_bracketed(inner.tex)}", _Binds.POWER)
    listed = ", ".join(argument.tex for argument in arguments)
    return _Piece(_FUNCTIONS.get(name, _upright(name)) + _bracketed(listed), _Binds.POWER)


def _bracketed(tex: str) -> str:
    return rf"\left({tex}\right)"


def _upright(name: str) -> str:
    escaped = name.replace("_", r"\_")
    return rf"\mathrm{{{escaped}}}"
