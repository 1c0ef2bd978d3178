"""A cell's Python as syntax: its statements, and what they define and import. `flow.py` follows their names."""

import ast
import re
import warnings
from functools import lru_cache

_MAGIC = re.compile(r"^(\s*)[%!]", re.MULTILINE)
_IMPORT = re.compile(
    r"^([ \t]*)(?:from +([\w.]+) +import +\(?([\w, \t]*)|import +([\w., \t]+))", re.MULTILINE
)
# In characters. Longer source is not parsed.
_LONGEST = 200_000


@lru_cache(maxsize=512)
def python_of(source: str) -> str:
    """A cell as IPython runs it, with each magic turned into a call."""
    if parse(source) or len(source) > _LONGEST:
        return source
    from IPython.core.inputtransformer2 import TransformerManager

    try:
        with warnings.catch_warnings(action="ignore"):
            return str(TransformerManager().transform_cell(source))
    except (SyntaxError, RuntimeError, ValueError, IndexError):
        return source


def compiles(source: str) -> bool:
    """Stricter than parsing, which lets a `return` outside a function pass."""
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(python_of(source[:_LONGEST]), "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True


def without_magics(source: str) -> str:
    return source if parse(source) else _MAGIC.sub(r"\1pass  # %", source)


def statements(source: str) -> list[ast.stmt]:
    """The top-level statements, or none if the source is not Python."""
    module = parse(without_magics(source))
    return module.body if module else []


def essence(source: str, docstrings: bool = True) -> str:
    """The same for two sources that differ only in comments and layout, in every version of Python."""
    module = parse(python_of(source))
    if module is None:
        return source
    parts, waiting = [], list[object]([module])
    while waiting:
        match waiting.pop():
            case ast.Expr(value=ast.Constant(value=str())) if not docstrings:
                pass
            case ast.AST() as node:
                # Newer versions add fields, which older syntax leaves empty.
                fields = [(name, part) for name, part in ast.iter_fields(node) if part not in (None, [])]
                parts.append(type(node).__name__ + "(")
                waiting += [")", *(piece for field in fields for piece in field)]
            case list() as nodes:
                waiting += nodes
            case value:
                parts.append(ascii(value))
    return " ".join(parts)


def line_range(statement: ast.stmt) -> slice:
    first = min(node.lineno for node in [statement, *getattr(statement, "decorator_list", [])])
    return slice(first - 1, statement.end_lineno)


def text_of(statement: ast.stmt, source: str) -> str:
    return "\n".join(source.split("\n")[line_range(statement)])


def defined_by(statement: ast.stmt) -> set[str]:
    match statement:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            return {statement.name}
        case ast.Assign() | ast.AnnAssign():
            targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
            names = (node for target in targets for node in ast.walk(target) if isinstance(node, ast.Name))
            return {name.id for name in names if isinstance(name.ctx, ast.Store)}
    return set()


def imported_by(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return {alias.asname or alias.name for alias in statement.names}
    return set()


def is_placeholder(statement: ast.stmt) -> bool:
    """`name = ...`, or code that returns nothing and has nbgrader's stub somewhere, as in one of its methods."""
    if isinstance(statement, ast.Assign):
        return _is_only_ellipses(statement.value)
    nodes = list(ast.walk(statement))
    stubbed = any(isinstance(node, ast.Name) and node.id == "NotImplementedError" for node in nodes)
    return stubbed and not any(isinstance(node, ast.Return) for node in nodes)


def holds_no_work(statement: ast.stmt) -> bool:
    """A placeholder that is sure to reach its stub. In a class, every method is."""
    match statement:
        case ast.ClassDef(body=body):
            parts = [part for part in body if isinstance(part, ast.FunctionDef | ast.Raise)]
            return bool(parts) and all(map(holds_no_work, parts))
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.For() | ast.While() | ast.With():
            steps = (step for step in statement.body if not isinstance(step, ast.Assign | ast.FunctionDef))
            return is_placeholder(statement) and any(map(holds_no_work, steps))
    return isinstance(statement, ast.Assign | ast.Raise) and is_placeholder(statement)


def has_an_unwritten_function(source: str) -> bool:
    """Or method. One that raises the stub's error only on a condition is written."""
    nodes = (node for statement in statements(source) for node in ast.walk(statement))
    return any(holds_no_work(n) for n in nodes if isinstance(n, ast.FunctionDef | ast.AsyncFunctionDef))


def _is_only_ellipses(value: ast.expr) -> bool:
    """Such as `...` or `[..., ...]`."""
    parts = [node for node in ast.walk(value) if not isinstance(node, ast.List | ast.Tuple | ast.Load)]
    return bool(parts) and all(isinstance(part, ast.Constant) and part.value is ... for part in parts)


def defined_names(source: str, placeholders: bool = True) -> set[str]:
    """By a top-level `def`, `class` or `=`, which is how a cell says what it is for.

    `flow.names_bound_by` also has what it binds in passing: imports, loop variables, and names under an `if`.
    """
    counted = (statement for statement in statements(source) if placeholders or not is_placeholder(statement))
    return {name for statement in counted for name in defined_by(statement)}


def imported_modules(source: str, indented: bool = True) -> set[str]:
    """Names that may be modules. Read line by line, so that a syntax error elsewhere does no harm."""
    modules = set()
    for indent, package, members, plain in _IMPORT.findall(source):
        if indented or not indent:
            names = [part.split()[0] for part in (members or plain).split(",") if part.strip()]
            if package:
                names = [package, *(f"{package}.{name}" for name in names)]
            modules.update(names)
    return modules


@lru_cache(maxsize=512)
def parse(source: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source) if len(source) <= _LONGEST else None
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def reads_before_defining(source: str, names: set[str]) -> bool:
    """Whether a top-level statement needs one of `names` before the source defines it."""
    for statement in statements(source):
        if not isinstance(statement, ast.FunctionDef):
            read = (n for n in ast.walk(statement) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load))
            if any(name.id in names for name in read):
                return True
        names = names - defined_by(statement)
    return False
