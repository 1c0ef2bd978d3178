"""Formulas and numbers as people type them, evaluated in floats alone: nothing can run or hang."""

import ast
import keyword
import math
import operator
import random
import re
import unicodedata
import warnings
from collections.abc import Callable, Collection, Mapping

MAX_LENGTH = 1000
MAX_DEPTH = 100
PROBES = 24

Point = Mapping[str, float]
Formula = Callable[[Point], float]
Ranges = Mapping[str, tuple[float, float]]


def _sigmoid(z: float) -> float:
    return 1 / (1 + math.exp(-z)) if z > -700 else math.exp(z)


FUNCTIONS: dict[str, Callable[..., float]] = {
    "ln": math.log,
    "log": math.log,
    "log2": math.log2,
    "log10": math.log10,
    "log1p": math.log1p,
    "exp": math.exp,
    "sqrt": math.sqrt,
    "abs": abs,
    "min": min,
    "max": max,
    "pow": math.pow,
    "logit": lambda p: math.log(p / (1 - p)),
    "sigmoid": _sigmoid,
    "sigma": _sigmoid,
    "expit": _sigmoid,
    "Phi": lambda z: math.erfc(-z / math.sqrt(2)) / 2,
}
_CONSTANTS = {"pi": math.pi, "e": math.e}
_OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
_SYMBOLS = str.maketrans(
    {"^": "**", "−": "-", "–": "-", "×": "*", "·": "*", "÷": "/", "²": "**2", "³": "**3", "½": "(1/2)"}
    | {"[": "(", "]": ")", "α": "alpha", "β": "beta", "δ": "delta", "ε": "epsilon", "θ": "theta"}
    | {"λ": "lambda", "μ": "mu", "π": "pi", "ρ": "rho", "σ": "sigma", "φ": "phi", "Φ": "Phi", "√": "sqrt"}
)


class FormulaError(ValueError):
    """Text that is no formula. The message says how to type it."""


def parse_formula(text: str, variables: Collection[str] = ()) -> Formula:
    """A function from the variables' values to a float, which is NaN where the formula is undefined."""
    inner = _compile(read_tree(text), {_spelling(name): name for name in variables}, 0)

    def evaluate(point: Point) -> float:
        try:
            return float(inner(point))
        except (ArithmeticError, ValueError, TypeError):
            return math.nan

    return evaluate


def read_tree(text: str) -> ast.expr:
    """The text as a Python expression, which is never run."""
    if len(text) > MAX_LENGTH:
        raise FormulaError(f"it is longer than {MAX_LENGTH} characters")
    typed = " ".join(unicodedata.normalize("NFKC", text.translate(_SYMBOLS)).split())
    typed = re.sub(r"\b(?:np|numpy|math)\.", "", typed)
    # `lambda` is a fine name for a variable, though not to Python.
    typed = re.sub(r"[A-Za-z_]\w*", lambda m: m[0] + "_" * keyword.iskeyword(m[0]), typed)
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(typed, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise FormulaError(
            "it is not one expression. Write * for every product (2*x), close every bracket, "
            "and leave out TeX and '='"
        ) from None


def read_number(text: str) -> float:
    """The value of `0.8`, `4/5`, `80%`, `8e-1` or `ln(2)`."""
    bare = text.strip()
    if re.fullmatch(r"[-+]?[\d.]*(,\d+)+(\.\d*)?\s*%?", bare):
        raise FormulaError("a comma is ambiguous. Write decimals with a point, and no thousands separator")
    value = parse_formula(bare.removesuffix("%"))({})
    if not math.isfinite(value):
        raise FormulaError("it has no finite value")
    return value / 100 if bare.endswith("%") else value


def probe(formula: Formula, ranges: Ranges, seed: int = 0) -> list[float]:
    """The formula's values at seeded points, with each variable drawn from its range."""
    draw = random.Random(seed).uniform
    return [formula({name: draw(*ranges[name]) for name in sorted(ranges)}) for _ in range(PROBES)]


def _spelling(name: str) -> str:
    """`theta_1` and `theta1` are one name."""
    return name.replace("_", "")


def _compile(node: ast.expr, names: Mapping[str, str], depth: int) -> Formula:
    if depth > MAX_DEPTH:
        raise FormulaError(f"it is nested more than {MAX_DEPTH} levels deep")

    def apply(function: Callable[..., float], *operands: ast.expr) -> Formula:
        parts = [_compile(operand, names, depth + 1) for operand in operands]
        return lambda point: function(*(part(point) for part in parts))

    match node:
        case ast.Constant(value=int() | float() as number):
            return lambda point: float(number)
        case ast.Name(id=name) if _spelling(name) in names:
            variable = names[_spelling(name)]
            return lambda point: float(point[variable])
        case ast.Name(id=name) if name in _CONSTANTS:
            return lambda point: _CONSTANTS[name]
        case ast.Name(id=name):
            allowed = f"Use only {', '.join(names.values())}" if names else "Use only numbers"
            raise FormulaError(f"the name '{name.rstrip('_')}' is unknown. {allowed}")
        case ast.BinOp(left=left, op=op, right=right) if type(op) in _OPERATORS:
            return apply(_OPERATORS[type(op)], left, right)
        case ast.UnaryOp(op=sign, operand=operand) if type(sign) in _OPERATORS:
            return apply(_OPERATORS[type(sign)], operand)
        case ast.Call(func=ast.Name(id=name), args=args, keywords=[]) if name in FUNCTIONS and args:
            return apply(FUNCTIONS[name], *args)
        case ast.Call():
            raise FormulaError(f"write * before a bracket that multiplies. Functions: {', '.join(FUNCTIONS)}")
    raise FormulaError("it may hold only numbers, names, + - * / ^, brackets and functions such as ln")
