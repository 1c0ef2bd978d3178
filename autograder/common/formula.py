"""Formulas and numbers as people type them, evaluated in floats alone: nothing can run or hang."""

import ast
import keyword
import math
import operator
import random
import re
import warnings
from collections.abc import Callable, Collection, Mapping
from functools import lru_cache

from autograder.common.notation import ANY_NUMBER, NAME, ambiguity, as_python, syntax_slip
from autograder.common.spelling import nearest

MAX_LENGTH = 1000
MAX_DEPTH = 100
PROBES = 24

Point = Mapping[str, float]
CompiledFormula = Callable[[Point], float]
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
# The fewest and most arguments of the functions that do not take exactly one.
_ARGUMENTS = {"log": (1, 2), "pow": (2, 2), "min": (2, MAX_LENGTH), "max": (2, MAX_LENGTH)}
_CONSTANTS = {"pi": math.pi, "Pi": math.pi, "PI": math.pi, "e": math.e}
# With fewer decimals, a number that is near a constant may well be meant as it stands.
_DECIMALS_OF_A_CONSTANT = 4
_LONG_DECIMAL = re.compile(rf"\d\.(?P<decimals>\d{{{_DECIMALS_OF_A_CONSTANT},}})")
_CAPITAL_PI = re.compile(r"\bP[iI]\b")
_ANY_NAME = re.compile(NAME)
_CALLED_NAME = re.compile(rf"{NAME}(?= ?\()")
_X_FOR_TIMES = re.compile(r"(?<=\d) ?[xX] ?(?=10\D)")
_OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}


class FormulaError(ValueError):
    """Text that is no formula. The message says how to type it."""


def parse_formula(
    text: str, variables: Collection[str] = (), after_each_operation: Callable[[float], float] = float
) -> CompiledFormula:
    """A function from the variables' values to a float, which is NaN where the formula is undefined."""
    inner = _compile(read_tree(text), _by_plain_name(variables), after_each_operation)
    return lambda point: _value(inner, point)


def read_tree(text: str) -> ast.expr:
    """The text as a Python expression, which is never run."""
    if len(text) > MAX_LENGTH:
        raise FormulaError(f"it is longer than {MAX_LENGTH} characters")
    python = _python_source(text)
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(python, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise FormulaError(syntax_slip(as_python(text))) from None


def with_constants_named(text: str, variables: Collection[str]) -> str:
    """Formulas are compared too finely for 3.14159 to pass as π, though that is what it means."""
    taken = _by_plain_name(variables)
    constants = [("pi", "pi", math.pi), ("pi", "(2*pi)", math.tau), ("e", "e", math.e)]

    def named(number: re.Match[str]) -> str:
        if decimal := _LONG_DECIMAL.fullmatch(number[0]):
            last_place = 10 ** -len(decimal["decimals"])
            for name, written, value in constants:
                if name not in taken and abs(float(number[0]) - value) < last_place:
                    # The spaces keep 3.14159x from becoming one name.
                    return f" {written} "
        return number[0]

    text = _CAPITAL_PI.sub(lambda name: name[0] if name[0] in taken else "pi", text)
    return ANY_NUMBER.sub(named, text)


def undefined_part(text: str, variables: Collection[str]) -> str | None:
    """A part of a readable formula, such as ln(0) or x/0, that has no value whatever the variables are."""
    names = _by_plain_name(variables)

    def constant(node: ast.expr) -> float | None:
        try:
            return _value(_compile(node, names, float), {})
        except KeyError:
            return None  # It needs a variable.

    # Reversed, so that the smallest such part is named.
    for node in reversed(list(ast.walk(read_tree(text)))):
        match node:
            case ast.BinOp(op=ast.Div(), right=divisor) if constant(divisor) == 0:
                return ast.unparse(node)
            case ast.BinOp() | ast.Call():
                value = constant(node)
                if value is not None and not math.isfinite(value):
                    return ast.unparse(node)
    return None


def read_number(text: str) -> float:
    """The value of `0.8`, `4/5`, `80%`, `8e-1`, `9×10⁻³` or `ln(2)`."""
    # With no variables about, the x of 2 x 10^-3 can only mean times.
    text = _X_FOR_TIMES.sub("*", text)
    arithmetic = text.strip().removesuffix("%")
    value = parse_formula(arithmetic)({})
    if not math.isfinite(value):
        raise FormulaError("it has no finite value")
    if arithmetic == text.strip():
        return value
    match read_tree(arithmetic):
        case ast.BinOp(op=ast.Add() | ast.Sub()):
            raise FormulaError("a % after a sum is ambiguous. Write 0.2 for 20%")
    return value / 100


def plain_name(name: str) -> str:
    """`theta_1` and `theta1` are one name."""
    return name.replace("_", "")


def probe(formula: CompiledFormula, ranges: Ranges) -> list[float]:
    """The formula's values at seeded points, with each variable drawn from its range."""
    draw = random.Random(0).uniform
    return [formula({name: draw(*ranges[name]) for name in sorted(ranges)}) for _ in range(PROBES)]


@lru_cache(maxsize=256)
def _python_source(text: str) -> str:
    if doubt := ambiguity(text):
        raise FormulaError(doubt)
    python = _ANY_NAME.sub(lambda name: _unreserved(name[0]), as_python(text))
    return _CALLED_NAME.sub(lambda name: _function_name(name[0]), python)


def _unreserved(name: str) -> str:
    """`lambda` is a fine name for a variable, though not to Python."""
    return f"{name}_" if keyword.iskeyword(name) else name


def _value(formula: CompiledFormula, point: Point) -> float:
    try:
        return float(formula(point))
    except (ArithmeticError, ValueError, TypeError):
        return math.nan


def _by_plain_name(variables: Collection[str]) -> dict[str, str]:
    return {plain_name(name): name for name in variables}


def _function_name(name: str) -> str:
    """`Ln` and `EXP` are `ln` and `exp`. A Greek letter's capital is another symbol."""
    return name.lower() if name.lower() in FUNCTIONS and name != "Sigma" else name


def _compile(
    node: ast.expr, names: Mapping[str, str], after_each_operation: Callable[[float], float], depth: int = 0
) -> CompiledFormula:
    if depth > MAX_DEPTH:
        raise FormulaError(f"it is nested more than {MAX_DEPTH} levels deep")

    def apply(function: Callable[..., float], *operands: ast.expr) -> CompiledFormula:
        parts = [_compile(operand, names, after_each_operation, depth + 1) for operand in operands]
        return lambda point: after_each_operation(function(*(part(point) for part in parts)))

    match node:
        case ast.Constant(value=int() | float() as number):
            return lambda point: float(number)
        case ast.Name(id=name) if plain_name(name) in names:
            variable = names[plain_name(name)]
            return lambda point: float(point[variable])
        case ast.Name(id=name) if name in _CONSTANTS:
            return lambda point: _CONSTANTS[name]
        case ast.Name(id=name):
            raise FormulaError(_unknown_name(name.rstrip("_"), names))
        case ast.BinOp(left=left, op=op, right=right) if type(op) in _OPERATORS:
            return apply(_OPERATORS[type(op)], left, right)
        case ast.UnaryOp(op=sign, operand=operand) if type(sign) in _OPERATORS:
            return apply(_OPERATORS[type(sign)], operand)
        case ast.Call(func=ast.Name(id=name)) if plain_name(name) in names:
            raise FormulaError(f"write * before a bracket that multiplies: {name.rstrip('_')}*(...)")
        case ast.Call(func=ast.Name(id=name), args=args, keywords=[]) if name in FUNCTIONS:
            fewest, most = _ARGUMENTS.get(name, (1, 1))
            if len(args) < fewest:
                raise FormulaError(f"{name}(...) has too few arguments")
            if len(args) > most:
                raise FormulaError(f"{name}(...) has too many arguments. Write decimals with a point")
            return apply(FUNCTIONS[name], *args)
        case ast.Call():
            raise FormulaError(f"write * before a bracket that multiplies. Functions: {', '.join(FUNCTIONS)}")
        case ast.Tuple():
            raise FormulaError("a comma makes it several values. Write one, and decimals with a point")
    raise FormulaError("it may hold only numbers, names, + - * / ^, brackets and functions such as ln")


def _unknown_name(name: str, names: Mapping[str, str]) -> str:
    known = {"pi": "pi", **names}
    if factors := _factors(plain_name(name), known):
        product = "*".join(factors)
        return f"a * is missing in '{name}'. Write * for every product: {product}"
    for function in sorted(FUNCTIONS, key=len, reverse=True):
        argument = name.removeprefix(function)
        if argument != name and (argument in ("", *known) or argument.isdecimal()):
            return f"a function needs brackets: {function}({argument or '...'})"
    allowed = f"Use only {', '.join(names.values())}" if names else "Use only numbers"
    if meant := nearest(name, names.values(), likeness=0.75):
        return f"the name '{name}' is unknown. Did you mean {meant}? {allowed}"
    return f"the name '{name}' is unknown. {allowed}"


def _factors(name: str, known: Mapping[str, str]) -> list[str]:
    """The known names that `name` is strung together from, if it is."""
    # For each length, the known names that make up that much of the start of `name`.
    splits: dict[int, list[str]] = {0: []}
    for start in range(len(name)):
        for plain, variable in known.items():
            if start in splits and name.startswith(plain, start):
                splits.setdefault(start + len(plain), [*splits[start], variable])
    return splits.get(len(name), [])
