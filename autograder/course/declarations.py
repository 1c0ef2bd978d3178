"""Typed questions that a master declares, so that their hidden checks need not be written.

    check.number("rate", between=(0, 1))
    ### BEGIN HIDDEN TESTS
    check.hidden("The smoothed rate.", atol=1e-3)
    ### END HIDDEN TESTS

The visible check gives the answer's name and form, and the call below it how the answer is compared with the key.
"""

import ast
import contextlib
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeGuard

from nbformat import NotebookNode

from autograder.common.notebooks import nbgrader_fields
from autograder.course import code
from autograder.course.releases.deriving import cell_error
from autograder.course.releases.quizcells import HIDDEN_CALL

# For each visible check of a typed answer, the options of its assertion that a declaration may give.
_OPTIONS = {
    "number": ("atol", "rtol", "by_entry", "part"),
    "formula": ("ranges", "atol", "fixed"),
    "choice": ("ordered", "slips", "part"),
}


@dataclass(frozen=True)
class Declaration:
    """One hidden check. `form` is "number", "formula" or "choice", and `options` are those of its assertion."""

    question: str
    name: str
    form: str
    options: dict[str, Any]
    weight: float
    description: str

    @property
    def without_words(self) -> tuple[Any, ...]:
        """What can change a score."""
        return self.question, self.name, self.form, sorted(self.options.items()), self.weight


class _BadDeclaration(Exception):
    """The message says what to change in the cell."""


def take_declarations(path: Path, master: NotebookNode) -> list[Declaration]:
    """Leaves a bare `check.hidden()` in the place of each, so that no copy of the cell shows a tolerance."""
    found = []
    for index, cell in enumerate(master.cells):
        if cell.cell_type == "code" and "hidden" in cell.source:
            try:
                found += _take_from(cell)
            except _BadDeclaration as problem:
                raise cell_error(path, master.cells, index, str(problem)) from None
    return found


def typed_answers(source: str) -> dict[str, str]:
    """The name and form of each answer that a test cell checks as a number, formula or choice."""
    found = {}
    for node in (node for statement in code.statements(source) for node in ast.walk(statement)):
        if _is_call_of(node, *_OPTIONS):
            with contextlib.suppress(_BadDeclaration):
                name = unicodedata.normalize("NFKC", str(_argument(node, 0, "name")))
                found[name] = ast.unparse(node.func).removeprefix("check.")
    return found


def _take_from(cell: NotebookNode) -> list[Declaration]:
    source = code.without_magics(cell.source)
    module = code.parse(source)
    if module is None:
        if source.count("check.hidden(") > source.count(HIDDEN_CALL):
            raise _BadDeclaration("it has a syntax error. Run it to see where.")
        return []
    hidden_calls = [node for node in ast.walk(module) if _is_call_of(node, "hidden")]
    declaring = [call for call in hidden_calls if call.args or call.keywords]
    if not declaring:
        return []
    fields = nbgrader_fields(cell)
    if not fields.get("grade") or fields.get("solution"):
        raise _BadDeclaration("it declares a check. Make it a tests cell in the Create Assignment panel.")

    visible_of = _pair_with_visible_checks(module, declaring)
    has_written_checks = len(hidden_calls) > len(declaring)
    for node in ast.walk(module):
        if _is_call_of(node, *_OPTIONS) and node not in visible_of.values() and not has_written_checks:
            raise _BadDeclaration(
                f"nothing grades `{ast.unparse(node)}`. Put a declaration right below it, "
                f"or add `{HIDDEN_CALL}` if it has a check in solutions/."
            )
    for call in declaring:
        cell.source = cell.source.replace(ast.get_source_segment(source, call), HIDDEN_CALL)
    return [_read(fields.get("grade_id", ""), visible, call) for call, visible in visible_of.items()]


def _pair_with_visible_checks(module: ast.Module, declaring: list[ast.Call]) -> dict[ast.Call, ast.Call]:
    """Each declaration with the nearest visible check of a typed answer above it."""
    visible_of, visible = {}, None
    for expression in (statement.value for statement in module.body if isinstance(statement, ast.Expr)):
        if _is_call_of(expression, *_OPTIONS):
            visible = expression
        elif visible and isinstance(expression, ast.Call) and expression in declaring:
            visible_of[expression] = visible
    if len(visible_of) < len(declaring):
        raise _BadDeclaration(
            "a declaration goes below a `check.number`, `check.formula` or `check.choice`, and neither is "
            f"indented. For any other question, write `{HIDDEN_CALL}` and a check in solutions/."
        )
    return visible_of


def _read(question: str, visible: ast.Call, declaring: ast.Call) -> Declaration:
    form = ast.unparse(visible.func).removeprefix("check.")
    name = _argument(visible, 0, "name")
    if not isinstance(name, str) or not name.isidentifier():
        raise _BadDeclaration(f'`check.{form}` needs the name of the answer, as in `check.{form}("total")`.')
    description = _argument(declaring, 0, "description")
    if not isinstance(description, str) or not description.strip() or len(declaring.args) > 1:
        raise _BadDeclaration(
            'say in one text what is checked, as in `check.hidden("The total.", atol=0.1)`.'
        )

    options = {}
    allowed = (*_OPTIONS[form], "weight")
    for keyword in declaring.keywords:
        if keyword.arg in allowed:
            options[keyword.arg] = _literal(keyword.value)
        elif keyword.arg != "description":
            raise _BadDeclaration(f"a {form} takes {', '.join(allowed)}, and not `{ast.unparse(keyword)}`.")
    weight = options.pop("weight", 1)
    if not _is_number(weight) or weight <= 0:
        raise _BadDeclaration("`weight` must be a number above 0.")
    for tolerance in "atol", "rtol":
        if tolerance in options and not (_is_number(options[tolerance]) and options[tolerance] >= 0):
            raise _BadDeclaration(f"`{tolerance}` must be a number, 0 or more.")
    if form == "formula":
        options["ranges"] = _ranges(options.get("ranges", {}), _argument(visible, 1, "variables"))
    # As Python spells the variable: µ and μ are one name.
    name = unicodedata.normalize("NFKC", name)
    return Declaration(question, name, form, options, weight, description)


def _ranges(given: Any, variables: Any) -> dict[str, tuple[float, float]]:
    """They cover just the variables that students are offered, so that both checks read a formula alike."""
    if not isinstance(variables, list | tuple | set | dict | str):
        raise _BadDeclaration(
            '`check.formula` needs its variables, as in `check.formula("area", ["w", "h"])`.'
        )
    # Sorted, since the order of a set differs from run to run.
    names = sorted(variables) if isinstance(variables, set) else list(variables)
    ranges = given if isinstance(given, dict) else dict.fromkeys(names, given)
    if set(ranges) != set(names) or not all(map(_is_range, ranges.values())):
        raise _BadDeclaration(
            f"give `ranges` as one pair (low, high), or as a dict with a pair for just these: {names}."
        )
    return ranges


def _is_range(pair: Any) -> bool:
    is_pair = isinstance(pair, tuple | list) and len(pair) == 2 and all(map(_is_number, pair))
    return is_pair and pair[0] <= pair[1]


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _is_call_of(node: ast.AST, *checks: str) -> TypeGuard[ast.Call]:
    match node:
        case ast.Call(func=ast.Attribute(value=ast.Name(id="check"), attr=check)):
            return check in checks
    return False


def _argument(call: ast.Call, position: int, name: str) -> Any:
    """None if it is not given."""
    if position < len(call.args):
        return _literal(call.args[position])
    return next((_literal(keyword.value) for keyword in call.keywords if keyword.arg == name), None)


def _literal(node: ast.expr) -> Any:
    try:
        return ast.literal_eval(node)
    except (ValueError, TypeError):
        raise _BadDeclaration(
            f"a declared question is read, not run, so write out the value of `{ast.unparse(node)}`."
        ) from None
