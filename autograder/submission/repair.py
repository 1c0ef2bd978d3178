"""The notebook that is graded: the student's work in its own order, with the master's cells in theirs."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from autograder.course import code
from autograder.course.assignment import Master, MasterCell, Role
from autograder.submission.identify import Identity, is_blank, names_asked_for
from autograder.submission.reading import StudentCell
from autograder.submission.untangle import untangle


@dataclass(eq=False)
class Placed:
    """One cell of the graded notebook. `theirs` is the submitted cell that it stands for, if any."""

    cell_type: str
    source: str
    master: MasterCell | None = None
    theirs: StudentCell | None = None
    is_work: bool = False


@dataclass
class Repaired:
    cells: list[Placed]
    repairs: list[str]
    reordered: bool

    def place_of(self, master: MasterCell) -> int:
        return next(index for index, cell in enumerate(self.cells) if cell.master is master)

    def work_on(self, master: MasterCell) -> list[Placed]:
        return [cell for cell in self.cells if cell.master is master and cell.is_work]


def repair(master: Master, cells: Sequence[StudentCell], identity: Identity) -> Repaired:
    cells, reordered = untangle(master, cells, identity)
    copies: dict[MasterCell, list[tuple[int, StudentCell]]] = defaultdict(list)
    placed: list[tuple[float, Placed]] = []
    for position, theirs in enumerate(cells):
        if theirs in identity:
            copies[identity[theirs]].append((position, theirs))
        elif theirs.source.strip():
            placed.append((position, Placed(theirs.cell_type, theirs.source, None, theirs, is_work=True)))
    work = {cell: kept for cell in master.cells if (kept := _work(cell, copies[cell]))}
    # Code must keep to its side of the master's cells. Prose may lie anywhere.
    span = {cell: [position for position, _ in kept] for cell, kept in work.items() if cell.is_code}
    for cell, names in names_asked_for(tuple(master.cells)).items():
        # An answer may be in some other cell. Its own stub must then come first.
        if cell not in work and (host := _host(cell, names, cells, identity)) is not None:
            work[cell], span[cell] = [(host - 0.25, Placed("code", cell.released, cell))], [host]
    repairs = [note for cell in master.cells for note in _notes(cell, [copy for _, copy in copies[cell]])]
    floor = -1.0
    for index, cell in enumerate(master.cells):
        later = master.cells[index + 1 :]
        ceiling = min((span[other][0] for other in later if other in span), default=math.inf)
        if cell in work:
            placed += work[cell]
            first = work[cell][0][0]
            floor = max(floor, span[cell][-1] if cell in span else first if first < ceiling else floor)
            continue
        fitting = [position for position, _ in copies[cell] if floor < position < ceiling]
        if fitting:
            floor = fitting[-1] if cell.role is Role.TEST else fitting[0]
        elif cell.role is Role.TEST:
            # As late as it can go, so that work in new cells comes before it.
            following = (position for other in later for position, _ in copies[other] if position > floor)
            floor = max(floor, min(following, default=len(cells)) - 1)
        if copies[cell] and not fitting and cell.is_code:
            repairs.append(f"{_label(cell)} was out of order, and was moved.")
        # Cells at one position keep the order in which they are added: the student's, then the master's.
        placed += [(floor + 0.5, part) for part in _restored(cell, [copy for _, copy in copies[cell]])]
    notes = _summarized(repairs) + ["The answers were put back in order."] * reordered
    return Repaired([cell for _, cell in sorted(placed, key=lambda pair: pair[0])], notes, reordered)


def _host(
    master: MasterCell, unique: set[str], cells: Sequence[StudentCell], identity: Identity
) -> float | None:
    """Where a blank answer was given instead: in a new cell before the next answer, or anywhere by its name."""
    nearby = False
    for position, cell in enumerate(cells):
        origin = identity.get(cell)
        if origin and origin.is_answer:
            nearby = origin is master
        names = master.defines if nearby else unique
        is_work = not origin or (origin.role in (Role.ANSWER, Role.GIVEN) and not is_blank(cell, origin))
        may_define = is_work and cell.cell_type == "code" and any(name in cell.source for name in names)
        if may_define and names & code.defined_names(cell.source, placeholders=False):
            return position
    return None


def _work(master: MasterCell, copies: list[tuple[int, StudentCell]]) -> list[tuple[float, Placed]]:
    """What the student wrote in the copies of a cell that is theirs to edit."""
    if not master.is_answer and master.role is not Role.GIVEN:
        return []
    written = list({cell.source: (at, cell) for at, cell in reversed(copies)}.values())
    written = sorted((pair for pair in written if not is_blank(pair[1], master)), key=lambda pair: pair[0])
    kind, parts = master.cell["cell_type"], list[tuple[float, Placed]]()
    has_code = any(cell.cell_type == "code" for _, cell in written)
    for position, cell in written:
        if master.is_code and has_code and cell.cell_type != "code":
            parts.append((position, Placed(cell.cell_type, cell.source, None, cell, is_work=True)))
        elif parts and parts[-1][1].master and (not master.is_code or cell.source.lstrip("\n")[0] in " \t"):
            # Text continues, and so does code that was split inside a block.
            whole = parts[-1][1]
            whole.source += ("\n" if master.is_code else "\n\n") + cell.source
            if whole.theirs and isinstance(cell.attachments, dict):
                earlier = whole.theirs.attachments
                whole.theirs.attachments = cell.attachments | (earlier if isinstance(earlier, dict) else {})
        else:
            parts.append((position, Placed(kind, cell.source, master, cell, is_work=True)))
    stubs = [position for position, cell in copies if cell.source.strip() == master.released.strip()]
    if parts and stubs and master.is_code and not any(cell.fields for _, cell in written):
        # The stub may set things up, but must not undo an answer that was written in a new cell.
        parts.insert(0, (min(stubs[0], parts[0][0] - 0.25), Placed(kind, master.released, master)))
    elif parts and master.role is Role.GIVEN and master.is_code and _drops_names(master, written):
        parts.insert(0, (parts[0][0] - 0.25, Placed(kind, master.released, master)))
    return parts


def _drops_names(master: MasterCell, copies: list[tuple[int, StudentCell]]) -> bool:
    """Given code may be edited, but what it defined must not go missing."""
    return bool(master.defines - {name for _, cell in copies for name in code.defined_names(cell.source)})


def _restored(master: MasterCell, copies: list[StudentCell]) -> list[Placed]:
    """The master's cell, and after it any text that the student typed over its prose."""
    restored = Placed(master.cell["cell_type"], master.cell["source"], master, copies[0] if copies else None)
    edited = [cell for cell in copies if not master.is_code and not is_blank(cell, master)]
    return [restored, *(Placed("markdown", cell.source, None, cell, is_work=True) for cell in edited)]


def _notes(master: MasterCell, copies: list[StudentCell]) -> list[str]:
    if not master.name and not master.is_code:
        return []
    changed = not master.is_answer and master.name and any(not is_blank(cell, master) for cell in copies)
    notes = {
        "was missing, and was restored from the master.": not copies,
        "came in several cells.": len(copies) > 1,
        "had lost its label, and was found by its content or place.": master.name
        and copies
        and not any(cell.fields.get("grade_id") for cell in copies),
        "had been given another cell type.": any(c.cell_type != master.cell["cell_type"] for c in copies),
        "is locked, and was restored from the master.": changed,
    }
    return [f"{_label(master)} {note}" for note, applies in notes.items() if applies]


def _label(master: MasterCell) -> str:
    return f"Cell '{master.name or 'given code'}'"


def _summarized(repairs: list[str]) -> list[str]:
    """One line for each kind of repair."""
    kinds: dict[str, list[str]] = defaultdict(list)
    for line in repairs:
        label, _, note = line.partition("' ")
        kinds[note].append(label.removeprefix("Cell ") + "'")
    return [
        f"{'Cell' if len(names) == 1 else 'Each of'} {', '.join(names)} {note}"
        for note, names in kinds.items()
    ]
