"""Which names each statement of a cell gives a value, changes and reads."""

import ast
import re
from dataclasses import dataclass, field
from functools import lru_cache

from autograder.common.statements import (
    COMPREHENSIONS,
    FUNCTIONS,
    SCOPES,
    bound_here,
    in_same_scope,
    top_level,
)
from autograder.course import code

# In text that does not parse, the names that its author meant to define.
_MEANT = re.compile(
    r"^[ \t]*(?:(?:def|class)\s+(\w+)|(\w+)(?:\[.*\])?\s*[-+*/]?=(?!=)|(?:import|from)\b.*?(\w+)[ \t]*$)",
    re.MULTILINE,
)
_ALWAYS_BINDS = ast.Assign | ast.AnnAssign | ast.Import | ast.ImportFrom
_DEFINITIONS = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
_ABSOLUTE_PATH = re.compile(r"(?:[A-Za-z]:[/\\]|~?/\w+/|~/|https?://)\w")
_ABOUT_THE_MACHINE = {"os.name", "platform.system", "sys.modules", "sys.platform", "sys.version_info"}
# As against the calls that magics are translated to.
_ASKS_FOR_THE_SHELL = re.compile(r"get_ipython\(\)(?!\.(run_\w+_magic|system|getoutput)\()")
_LONGEST_SHOWN = 60
_ONLY_SHOW = {"print", "display", "help", "len", "type", "plt"}
_MAGIC_CALLS = ("run_line_magic", "run_cell_magic")
_MAGICS_AROUND_CODE = ("time", "timeit", "capture", "prun")


@dataclass(eq=False)
class Statement:
    """One top-level statement. Its names are those of the notebook, never a function's own."""

    # Without comments or layout, so that two copies of it are equal.
    text: str
    # Its first line, to quote to a person.
    shown: str
    binds: set[str] = field(default_factory=set)
    # Names whose object it may alter, as in `table[0] = 1` or `rows.append(1)`.
    changes: set[str] = field(default_factory=set)
    reads: set[str] = field(default_factory=set)
    # What the functions that it defines read, and alter, when they are called.
    reads_later: set[str] = field(default_factory=set)
    changes_later: set[str] = field(default_factory=set)
    # Dotted names, such as `np.allclose`, that it calls or inherits from.
    calls: set[str] = field(default_factory=set)
    # Names whose object it gives a second name, as in `row = table[0]`, or hands to a call made for its effect.
    shares: set[str] = field(default_factory=set)
    # The packages that it imports from.
    modules: set[str] = field(default_factory=set)
    # It does not bind its names only under a condition or in a loop.
    always_binds: bool = False
    # A magic or `import *`, which may bind names that it does not spell out.
    binds_unknown: bool = False
    # It names a place on one machine, asks where it runs, or allows for an import that fails.
    asks_about_machine: bool = False
    catches: bool = False
    is_import: bool = False
    is_definition: bool = False
    is_placeholder: bool = False
    # Unlike a placeholder that is half written.
    holds_no_work: bool = False

    @property
    def sets_a_variable(self) -> bool:
        return not (self.is_import or self.is_definition or self.is_placeholder)

    @property
    def touches(self) -> set[str]:
        return self.binds | self.changes


@lru_cache(maxsize=1024)
def statements_of(source: str) -> list[Statement]:
    """Numbered as in the student's process. A cell that does not parse is one statement."""
    python = code.python_of(source)
    # IPython drops a cell's leading blank lines.
    lines = (source if python == source else source.lstrip()).split("\n")
    module = code.parse(python)
    try:
        if module is not None:
            return [_describe(node, "".join(lines[node.lineno - 1 :][:1])) for node in top_level(module.body)]
    except RecursionError:
        pass
    meant = {name for match in _MEANT.findall(source) for name in match if name}
    return [Statement(source.strip(), first_line(source), binds=meant)]


def names_bound_by(source: str) -> set[str]:
    """Placeholders do not count."""
    return {name for found in statements_of(source) if not found.is_placeholder for name in found.binds}


def names_read_by(source: str) -> set[str]:
    """Those that it takes from other cells."""
    names, own = set[str](), set[str]()
    for statement in statements_of(source):
        names |= (statement.reads | statement.reads_later) - own
        if statement.always_binds:
            own |= statement.binds
    return names


def first_line(source: str) -> str:
    line = source.strip().partition("\n")[0].replace("`", "'")
    return line if len(line) <= _LONGEST_SHOWN else f"{line[:_LONGEST_SHOWN]} ..."


def _describe(node: ast.stmt, line: str) -> Statement:
    is_lambda = isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda)
    adds_submodule = isinstance(node, ast.Import) and "." in node.names[0].name and not node.names[0].asname
    text = ast.unparse(node)
    statement = Statement(
        text,
        first_line(line),
        asks_about_machine=bool(_ASKS_FOR_THE_SHELL.search(text)),
        always_binds=isinstance(node, _ALWAYS_BINDS | _DEFINITIONS) and not adds_submodule,
        catches=isinstance(node, ast.Try),
        is_import=isinstance(node, ast.Import | ast.ImportFrom),
        is_definition=is_lambda or isinstance(node, _DEFINITIONS),
        is_placeholder=(is_placeholder := code.is_placeholder(node)),
        holds_no_work=is_placeholder and code.holds_no_work(node),
        shares=_shared(node),
    )
    _NameCollector(statement).read(node, frozenset(), later=False)
    statement.reads -= _bound_before_its_body(node)
    return statement


def _bound_before_its_body(node: ast.stmt) -> set[str]:
    """The `row` of `for row in rows` and the `file` of `with ... as file`, which it takes from no other statement."""
    match node:
        case ast.For(target=target, iter=source):
            header: list[ast.AST] = [target, source]
        case ast.With(items=items):
            header = list(items)
        case _:
            return set()
    names = [part for top in header for part in ast.walk(top) if isinstance(part, ast.Name)]
    read = {name.id for name in names if isinstance(name.ctx, ast.Load)}
    return {name.id for name in names} - read


def _shared(node: ast.stmt) -> set[str]:
    match node:
        case ast.Assign(value=value):
            return _root(value)
        case ast.Expr(value=ast.Call(func=called, args=arguments)) if not _root(called) & _ONLY_SHOW:
            return {name for argument in arguments for name in _root(argument)}
    return set()


class _NameCollector:
    """`local` has the names of the scopes that a node is in. `later` says that one of them is a function."""

    def __init__(self, statement: Statement) -> None:
        self._found = statement

    def read(self, node: ast.AST, local: frozenset[str], later: bool) -> None:
        self._note(node, local, later)
        inside = local
        if isinstance(node, SCOPES):
            inside = local | _own_names(node)
        for name, part in ast.iter_fields(node):
            is_body = name == "body" or isinstance(node, COMPREHENSIONS)
            for child in part if isinstance(part, list) else [part]:
                if isinstance(child, ast.AST):
                    deferred = later or (is_body and isinstance(node, FUNCTIONS))
                    self.read(child, inside if is_body else local, deferred)

    def _note(self, node: ast.AST, local: frozenset[str], later: bool) -> None:
        found = self._found
        reads = found.reads_later if later else found.reads
        changes = found.changes_later if later else found.changes
        binds = found.changes_later if later else found.binds
        binds.update(bound_here(node) - local)
        match node:
            case ast.Name(id=name, ctx=ast.Load()) | ast.AugAssign(target=ast.Name(id=name)):
                reads.update({name} - local)
            case ast.Name(id=name, ctx=ast.Del()):
                changes.update({name} - local)
            case ast.Subscript(ctx=ast.Store() | ast.Del()) | ast.Attribute(ctx=ast.Store() | ast.Del()):
                changes.update(_root(node) - local)
            case ast.Expr(value=ast.Call(func=ast.Attribute() as method)):
                changes.update(_root(method) - local)
            case ast.Import(names=aliases):
                found.modules.update(alias.name.partition(".")[0] for alias in aliases)
            case ast.ImportFrom(module=str(module)):
                found.modules.add(module.partition(".")[0])
            case ast.Constant(value=str(text)) if _ABSOLUTE_PATH.match(text):
                found.asks_about_machine = True
            case ast.Call(
                func=ast.Attribute(attr="getoutput" | "popen" | "system"),
                args=[ast.Constant(value=str(command))],
            ):
                # A shell command that fails raises nothing.
                found.asks_about_machine |= any(map(_ABSOLUTE_PATH.match, command.split()))
            case ast.Try(body=body) if any(isinstance(part, ast.Import | ast.ImportFrom) for part in body):
                found.asks_about_machine = True
            case ast.Attribute(value=ast.Name(id=owner), attr=part) if (
                f"{owner}.{part}" in _ABOUT_THE_MACHINE
            ):
                found.asks_about_machine = True
            case ast.alias(name="*"):
                found.binds_unknown = True
            case ast.Call(func=ast.Attribute(attr=method), args=[ast.Constant(value=magic), *rest]) if (
                method in _MAGIC_CALLS
            ):
                self._note_magic(str(magic), rest, local, later)
            case ast.Call(func=called):
                found.calls.update(_dotted(called, local))
            case ast.ClassDef(bases=bases):
                found.calls.update(name for base in bases for name in _dotted(base, local))

    def _note_magic(self, magic: str, arguments: list[ast.expr], local: frozenset[str], later: bool) -> None:
        match arguments:
            case [*_, ast.Constant(value=str(body))] if magic in _MAGICS_AROUND_CODE:
                if module := code.parse(code.python_of(body)):
                    self.read(module, local, later)
                    return
        self._found.binds_unknown = True


def _own_names(scope: ast.AST) -> set[str]:
    names, shared = set[str](), set[str]()
    for node in in_same_scope(ast.iter_child_nodes(scope)):
        names |= {node.arg} if isinstance(node, ast.arg) else bound_here(node)
        if isinstance(node, ast.Global):
            shared.update(node.names)
    return names - shared


def _root(node: ast.AST) -> set[str]:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return {node.id} if isinstance(node, ast.Name) else set()


def _dotted(node: ast.AST, local: frozenset[str]) -> list[str]:
    if isinstance(node, ast.Attribute):
        return [f"{owner}.{node.attr}" for owner in _dotted(node.value, local)]
    return [node.id] if isinstance(node, ast.Name) and node.id not in local else []
