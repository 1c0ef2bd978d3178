"""Answers that stand outside their markers, and so stay in the release.

A master may also be a skeleton, with empty regions and given code round them. Only running it tells that from
every misplaced answer, so `verify` reports the cases that the text leaves open.
"""

import ast
import builtins
import re
from collections.abc import Iterator
from typing import TypeVar

from autograder.course import code, flow
from autograder.course.assignment import Assignment, Master
from autograder.course.declarations import typed_answers
from autograder.course.questions import MasterCell
from autograder.course.releases.deriving import read_master
from autograder.course.releases.markers import regions
from autograder.course.releases.twins import unreleased_paragraphs

T = TypeVar("T")

_IDLE_LINE = r"[ \t]*+(?:pass|\.\.\.|return(?: None)?|raise NotImplementedError(?:\(.*\))?)?[ \t]*+(?:#.*)?"
# A statement that takes the place of an empty region.
_GAP = "__gap__"
# An expression of these alone hands on what it is given.
_NO_COMPUTATION = (ast.Name, ast.Constant, ast.Attribute, ast.Tuple, ast.Load)


def hides_work(cell: MasterCell) -> bool:
    """Whether its release lacks any line that does something."""
    lines = (line for paragraph in unreleased_paragraphs(cell) for line in paragraph)
    return not all(re.fullmatch(_IDLE_LINE, line) for line in lines)


def released_keys(assignment: Assignment, master: Master) -> Iterator[str]:
    """The typed answers whose key a released statement assigns or asserts, just as the master writes it."""
    released = [line.text for c in master.cells if c.is_code for line in flow.statements_of(c.released)]
    for question in assignment.checked.values():
        for name in typed_answers(question.cell.released):
            key = next((line for line in reversed(question.solution) if name in line.touches), None)
            # `None`, 0 and "" may be placeholders, and a line that reads other names may be given on purpose.
            if key and not key.reads and re.search(r"=.*([1-9]|'\w)", key.text):
                assertion = f"assert {key.text.replace(' = ', ' == ', 1)}"
                if any(
                    text in (key.text, assertion) or text.startswith(f"{assertion}, ") for text in released
                ):
                    yield name


def solved_beside_the_region(assignment: Assignment, master: Master) -> Iterator[str]:
    """The functions that are complete although their solution region is empty."""
    region = regions(assignment.course.config).solution
    empty = rf"(?m)^([ \t]*+).*{re.escape(region.begin)}.*\n(?:{_IDLE_LINE}\n)*?.*{re.escape(region.end)}.*"
    cells = assignment.code_cells
    has_answers = any(hides_work(cell) for cell in cells if cell.is_answer)
    given = [line for cell in cells for line in flow.statements_of(cell.released)]
    # Not the notebook's variables, since a region may be meant to set one of the same name.
    known = set(dir(builtins)).union(*(line.binds for line in given if line.is_import or line.is_definition))
    # Only the file still has the markers.
    marked = {cell.id: cell.source for cell in read_master(master.path).cells}
    for cell in master.cells:
        source = re.sub(empty, rf"\1{_GAP}", marked.get(cell.cell["id"], "")) if cell.is_code else ""
        for function in _nodes_in(source, ast.FunctionDef):
            has_a_filled_region = region.begin in code.text_of(function, source)
            if not has_a_filled_region and _is_complete(function, known, has_answers):
                yield function.name


def _is_complete(function: ast.FunctionDef, known: set[str], has_answers: bool) -> bool:
    """It computes a result from its arguments above the gap, or below it with nothing that the gap could set."""
    steps = [ast.unparse(statement) for statement in function.body]
    if steps.count(_GAP) != 1:
        return False
    gap = steps.index(_GAP)
    returns_above = gap > 0 and isinstance(function.body[gap - 1], ast.Return)
    work = "\n".join(steps[:gap] if returns_above else steps[gap + 1 :])
    arguments = {node.arg for node in ast.walk(function.args) if isinstance(node, ast.arg)}
    reads = flow.names_read_by(work)
    # `reads` also has what a loop or a branch sets for itself.
    in_blocks = {name for line in flow.statements_of(work) if "\n" in line.text for name in line.binds}
    if reads.isdisjoint(arguments) or reads - arguments - known - in_blocks:
        return False
    if not returns_above:
        # In a skeleton, the gap may be where `model` is fitted for `return model.predict(X)`.
        may_change = set() if has_answers else arguments & set(re.findall(r"(\w+)[.\[]", work))
        if reads & (flow.names_bound_by("\n".join(steps[:gap])) | may_change):
            return False
    returned = (part for node in _nodes_in(work, ast.Return) if node.value for part in ast.walk(node.value))
    made = flow.names_bound_by(work)
    return any(not isinstance(part, _NO_COMPUTATION) or ast.unparse(part) in made for part in returned)


def _nodes_in(source: str, kind: type[T]) -> list[T]:
    return [node for top in code.statements(source) for node in ast.walk(top) if isinstance(node, kind)]
