"""The notebook that is graded: the student's work in its own order, with the master's cells in theirs."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from autograder.course import code
from autograder.course.assignment import Master, MasterCell, Role
from autograder.grading.identify import Identity, is_blank, names_asked_for
from autograder.grading.reading import StudentCell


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

    def work_on(self, master: MasterCell) -> list[Placed]:
        return [cell for cell in self.cells if cell.master is master and cell.is_work]


def repair(master: Master, cells: Sequence[StudentCell], identity: Identity) -> Repaired:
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
        # An answer may share another question's cell. Its own stub must then come first.
        if cell not in work and (hosts := _defining(names, cells, identity)):
            work[cell], span[cell] = [(hosts[0] - 0.25, Placed("code", cell.released, cell))], hosts[:1]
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
    return Repaired([cell for _, cell in sorted(placed, key=lambda pair: pair[0])], _summarized(repairs))


def _defining(names: set[str], cells: Sequence[StudentCell], identity: Identity) -> list[float]:
    return [
        position
        for position, cell in enumerate(cells)
        if cell in identity
        and identity[cell].is_answer
        and cell.cell_type == "code"
        and any(name in cell.source for name in names)
        and not is_blank(cell, identity[cell])
        and names & code.defined_names(cell.source, placeholders=False)
    ]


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
    return parts


def _restored(master: MasterCell, copies: list[StudentCell]) -> list[Placed]:
    restored = Placed(master.cell["cell_type"], master.cell["source"], master, copies[0] if copies else None)
    edited = [cell for cell in copies if not is_blank(cell, master)]
    if master.is_code:
        added = [Placed("code", text, is_work=True) for cell in edited if (text := _additions(master, cell))]
    else:
        added = [Placed("markdown", cell.source, None, cell, is_work=True) for cell in edited]
    return [*added, restored] if master.role is Role.TEST else [restored, *added]


def _additions(master: MasterCell, cell: StudentCell) -> str:
    """Imports and definitions typed into a locked cell, as editors other than Jupyter allow."""
    taken = {
        n for s in code.statements(master.cell["source"]) for n in code.defined_by(s) | code.imported_by(s)
    }
    kept = [
        statement
        for statement in code.statements(cell.source)
        if code.imported_by(statement) - taken
        or (code.defined_by(statement) and not code.defined_by(statement) & taken)
    ]
    return "\n".join(code.text_of(statement, cell.source) for statement in kept)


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
