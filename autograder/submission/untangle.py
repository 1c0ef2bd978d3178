"""Getting a student's cells ready to be placed: work set free from locked cells, and put in order."""

import ast
from collections.abc import Sequence

from autograder.course import code
from autograder.course.assignment import Master, MasterCell, Role
from autograder.submission.identify import Identity, is_blank
from autograder.submission.reading import StudentCell


def untangle(
    master: Master, cells: Sequence[StudentCell], identity: Identity
) -> tuple[list[StudentCell], bool]:
    """The cells, and whether answers had to be put back in the master's order."""
    loose: list[StudentCell] = []
    for cell in cells:
        origin = identity.get(cell)
        if (
            origin
            and origin.role in (Role.LOCKED, Role.TEST)
            and origin.is_code
            and not is_blank(cell, origin)
        ):
            added = StudentCell("code", _additions(origin, cell))
            loose += [added, cell] if origin.role is Role.TEST else [cell, added]
        elif not _is_leftover(cell, identity):
            loose.append(cell)
    number = {cell: index for index, cell in enumerate(master.cells)}
    worked = (identity[cell] for cell in loose if cell in identity and not is_blank(cell, identity[cell]))
    order = [
        number[origin] for origin in worked if origin.is_code and origin.role not in (Role.LOCKED, Role.TEST)
    ]
    if order == sorted(order):
        return loose, False
    # A cell of the student's own stays after the cell that it followed.
    places, place = {}, -1
    for cell in loose:
        places[cell] = place = number[identity[cell]] if cell in identity else place
    return sorted(loose, key=places.__getitem__), True


def _is_leftover(cell: StudentCell, identity: Identity) -> bool:
    """A spare `x = ...`, which would undo the answer above it."""
    if "..." not in cell.source or cell.cell_type != "code":
        return False
    if cell in identity and (
        is_blank(cell, identity[cell]) or list(identity.values()).count(identity[cell]) == 1
    ):
        return False
    statements = code.statements(cell.source)
    return bool(statements) and all(map(code.is_placeholder, statements))


def _additions(master: MasterCell, cell: StudentCell) -> str:
    """What was typed into a locked cell, as editors other than Jupyter allow, less what would override it."""
    given = code.statements(master.cell["source"])
    taken = {name for statement in given for name in code.bound_by(statement)}
    known = {ast.dump(statement) for statement in given}
    kept = [
        statement
        for statement in code.statements(cell.source)
        if code.imported_by(statement) - taken
        or not (
            ast.dump(statement) in known
            or isinstance(statement, ast.Expr | ast.Import | ast.ImportFrom)
            or any(isinstance(node, ast.Assert) for node in ast.walk(statement))
            or code.defined_by(statement) & taken
        )
    ]
    return "\n".join(code.text_of(statement, cell.source) for statement in kept)
