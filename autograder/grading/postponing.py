"""Which names matter when a check is made after the last cell, instead of at its place. Pure."""

import ast
from collections.abc import Sequence
from functools import cache

from autograder.common.statements import WORD
from autograder.course import code, flow
from autograder.course.assignment import Master, MasterCell
from autograder.grading.trace import Attempt, Event
from autograder.submission.restored import RestoredCell


@cache
def names_to_bookmark(master: Master, test: MasterCell) -> list[str] | None:
    """None for all. The student's process is told these, so they are made of what was released.

    The names that a hidden test reads could be its key, as in `assert choice == option_c`.
    """
    if test.has_hidden_checks:
        return sorted(_asked(master, test))
    public = flow.names_read_by(test.released) | flow.names_bound_by(test.released)
    public |= _asked(master, test) | _imported(master)
    earlier = (cell for cell in master.cells[: master.cells.index(test)] if cell.is_code)
    defined = {name for cell in earlier for name in flow.names_bound_by(cell.solved)}
    return sorted(public) if names_read(master, test) & defined <= public else None


@cache
def names_read(master: Master, test: MasterCell) -> frozenset[str]:
    """One may stand in a string, as in `table.query("a < @b")`."""
    if test.has_hidden_checks:
        return frozenset(_asked(master, test))
    source = test.cell["source"]
    nodes = (node for statement in code.statements(source) for node in ast.walk(statement))
    texts = (node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str))
    words = {word for text in texts for word in WORD.findall(text)}
    return frozenset(flow.names_read_by(source) | (words - flow.names_bound_by(source)))


def names_left_behind(test: RestoredCell, cells: Sequence[RestoredCell]) -> set[str]:
    """Those that a plain test binds, and that a later cell or any function may read."""
    if not (bound := flow.names_bound_by(test.source)):
        return set()
    read = {name for cell in cells[cells.index(test) + 1 :] for name in flow.names_read_by(cell.source)}
    others = (
        statement for cell in cells if cell is not test for statement in flow.statements_of(cell.source)
    )
    return bound & read.union(*(statement.reads_later for statement in others))


def may_have_changed_a_library(later: Sequence[Event], attempt: Attempt) -> bool:
    """As `pd.set_option(...)` or `np.pi = 3` does, which no bookmark shows."""
    libraries = {name for event in later if not event.cell.is_test for name in event.libraries_used}
    if "plt" not in attempt.uses.names:
        libraries.discard("plt")
    return bool(libraries)


def _asked(master: Master, test: MasterCell) -> set[str]:
    """Only those that the release spells out, since the rest are the solution's own."""
    released = {word for cell in master.cells for word in WORD.findall(cell.released)}
    return next(question.asks for question in master.questions if question.cell is test) & released


def _imported(master: Master) -> set[str]:
    statements = (
        found for cell in master.cells if cell.is_code for found in flow.statements_of(cell.released)
    )
    return {name for statement in statements if statement.is_import for name in statement.binds}
