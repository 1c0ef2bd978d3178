"""Small edits to a piece of code, each of which would undo one kind of slip. Pure."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, zip_longest

from autograder.course import code
from autograder.diagnosis import rewrites
from autograder.diagnosis.rewrites import Scope
from autograder.diagnosis.slips import Slip


@dataclass(frozen=True)
class Edit:
    """`start` and `end` count the bytes of `source`, as Python's parser does."""

    source: bytes
    start: int
    end: int
    new: str
    slip: Slip
    # The same edit at later places, for a slip that was made more than once.
    repeats: tuple["Edit", ...] = ()

    @property
    def edited(self) -> str:
        text = self.source
        for edit in reversed([self, *self.repeats]):
            text = text[: edit.start] + edit.new.encode() + text[edit.end :]
        return text.decode()

    @property
    def shown(self) -> tuple[str, str]:
        """What was there and what takes its place. Of several lines, the first that differs."""
        before, after = _tidied(self.source[self.start : self.end].decode()), _tidied(self.new)
        pairs = list(zip_longest(before, after, fillvalue=""))
        return next((pair for pair in pairs if pair[0] != pair[1]), pairs[0])

    @property
    def line(self) -> str:
        return self.source.split(b"\n")[self.source.count(b"\n", 0, self.start)].decode().strip()


def edits_of(sources: Sequence[str], makers: Sequence[rewrites.Maker] = rewrites.MAKERS) -> Iterator[Edit]:
    """The likeliest come first. Each source is one top-level statement."""
    parsed = [_Parsed(source, tree) for source in sources if (tree := code.parse(source))]
    for maker in makers:
        for piece in parsed:
            yield from piece.edits(maker)


class _Parsed:
    def __init__(self, source: str, tree: ast.Module) -> None:
        self._source, self._tree = source.encode(), tree
        self._line_starts = [0]
        for line in self._source.split(b"\n"):
            self._line_starts.append(self._line_starts[-1] + len(line) + 1)
        self._tried = set[tuple[int, int, str]]()

    def edits(self, maker: rewrites.Maker) -> Iterator[Edit]:
        alike: dict[tuple[object, ...], list[Edit]] = defaultdict(list)
        for node, scope in self._walk(self._tree, None, ()):
            (start, end), outline = self._span(node), _outline(node)
            for number, (new, slip) in enumerate(maker(node, scope)):
                if isinstance(node, ast.expr):
                    new = f"({new})"
                if (start, end, new) not in self._tried:
                    self._tried.add((start, end, new))
                    yield (edit := Edit(self._source, start, end, new, slip))
                    alike[outline, number, slip].append(edit)
        for edits in alike.values() if maker in rewrites.REPEATABLE else []:
            first, *later = in_order = sorted(edits, key=lambda edit: edit.start)
            if later and all(one.end <= following.start for one, following in pairwise(in_order)):
                yield replace(first, repeats=tuple(later))

    def _walk(
        self, node: ast.AST, parent: ast.AST | None, names: tuple[str, ...]
    ) -> Iterator[tuple[ast.expr | ast.stmt, Scope]]:
        """Inner parts come before what holds them, and earlier lines before later ones."""
        if _cannot_matter(node):
            return
        if isinstance(node, ast.FunctionDef | ast.Lambda):
            names = tuple(
                dict.fromkeys([*names, *(a.arg for a in ast.walk(node.args) if isinstance(a, ast.arg))])
            )
        if isinstance(node, ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp):
            names = _with_bound(names, *(loop.target for loop in node.generators))
        if isinstance(node, ast.For):
            names = _with_bound(names, node.target)
        for child in ast.iter_child_nodes(node):
            if not (isinstance(node, ast.FunctionDef) and child is node.returns):
                yield from self._walk(child, node, names)
            if isinstance(child, ast.stmt) and not isinstance(child, ast.FunctionDef | ast.ClassDef):
                names = _with_bound(names, child)
        is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
        if (
            isinstance(node, ast.expr | ast.stmt)
            and is_read
            and not isinstance(node, ast.Starred | ast.Slice)
        ):
            yield node, Scope(self._text_of, parent, names)

    def _span(self, node: ast.expr | ast.stmt) -> tuple[int, int]:
        start = self._line_starts[node.lineno - 1] + node.col_offset
        return start, self._line_starts[(node.end_lineno or 1) - 1] + (node.end_col_offset or 0)

    def _text_of(self, node: ast.expr | ast.stmt) -> str:
        return self._source[slice(*self._span(node))].decode()


def _outline(node: ast.AST, depth: int = 2) -> object:
    """Equal for pieces of code that one and the same slip could have spoilt."""
    match node:
        case ast.BinOp(left, operator, right) if depth:
            return _outline(left, depth - 1), type(operator), _outline(right, depth - 1)
        case ast.Name() | ast.Constant() if depth == 2:
            return ast.unparse(node)
        case ast.Call(function) if depth:
            return getattr(function, "attr", None) or getattr(function, "id", None)
        case ast.Compare(_, [operator], [right]):
            return type(operator), ast.unparse(right)
    return type(node) if depth == 2 else None


def _tidied(piece: str) -> list[str]:
    """Its lines, without the brackets that an edit adds to be safe."""
    tree = code.parse(piece) or code.parse(f"({piece})")
    return (ast.unparse(tree) if tree else piece).split("\n")


def _with_bound(names: tuple[str, ...], *trees: ast.AST) -> tuple[str, ...]:
    nodes = (node for tree in trees for node in ast.walk(tree))
    bound = (node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store))
    return tuple(dict.fromkeys([*names, *bound]))


def _cannot_matter(node: ast.AST) -> bool:
    match node:
        case ast.Expr(ast.Constant() | ast.Call(ast.Name("print" | "display"))):
            return True
    return isinstance(node, ast.JoinedStr | ast.arg | ast.Import | ast.ImportFrom | ast.pattern)
