"""From a student's cells to the notebook that is graded. Pure: cells in, cells and repairs out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from autograder.common.notes import Note
from autograder.course import code, flow
from autograder.course.assignment import Master
from autograder.course.questions import MasterCell, Role
from autograder.submission.identify import Identity, is_blank
from autograder.submission.order import SortKey, cells_in_place, sort_keys
from autograder.submission.pieces import additions, around_syntax_errors, rejoin
from autograder.submission.reading import StudentCell
from autograder.submission.repairs import CellRepair
from autograder.submission.restored import Restored, RestoredCell

_Keyed = tuple[SortKey, RestoredCell]


@dataclass
class _Place:
    """A cell of the master, and the submitted cells that stand for it."""

    origin: MasterCell
    copies: list[StudentCell]
    # The copies that are already where it belongs.
    at_home: list[StudentCell]
    home: SortKey

    @property
    def written(self) -> list[StudentCell]:
        """The different copies that hold work, those at home first."""
        first: dict[tuple[str, str], StudentCell] = {}
        for cell in (*self.at_home, *self.copies):
            if not is_blank(cell, self.origin):
                first.setdefault((cell.source, str(cell.attachments or "")), cell)
        return list(first.values())


def restore(master: Master, submitted: Sequence[StudentCell], submitted_identity: Identity) -> Restored:
    cells, identity = rejoin(submitted, submitted_identity)
    in_place = cells_in_place(master.cells, cells, identity)
    key_of = sort_keys(master.cells, cells, in_place)
    copies, as_submitted = _copies(master, identity), _copies(master, submitted_identity)
    keyed = [(key_of[cell], _own(cell)) for cell in cells if cell not in identity and _has_content(cell)]
    repairs = []
    for slot, origin in enumerate(master.cells):
        at_home = [cell for cell in copies[origin] if cell in in_place]
        home = key_of[at_home[0]] if at_home else SortKey(slot, False, 0)
        place = _Place(origin, copies[origin], at_home, home)
        is_editable = origin.is_answer or (origin.role is Role.GIVEN and origin.is_code)
        found = list(_editable(place, key_of) if is_editable else _locked(place, key_of))
        keyed += found
        moved = any(cell.moved for _, cell in found) or bool(copies[origin] and not at_home)
        repairs += _repairs(origin, as_submitted[origin], moved)
    # The sort is stable, so the pieces of one cell keep their order.
    ordered = [cell for _, cell in sorted(keyed, key=lambda pair: pair[0])]
    ordered = [piece for cell in ordered for piece in _salvaged(cell)]
    _leave_out_placeholders(master, ordered)
    return Restored(ordered, repairs, copies)


def _copies(master: Master, identity: Identity) -> dict[MasterCell, list[StudentCell]]:
    copies: dict[MasterCell, list[StudentCell]] = {origin: [] for origin in master.cells}
    for cell, origin in identity.items():
        copies[origin].append(cell)
    return copies


def _editable(place: _Place, key_of: dict[StudentCell, SortKey]) -> Iterator[_Keyed]:
    """The student's version of an answer or of given code. Copies elsewhere stay there, as cells of their own."""
    origin, copies, home, written = place.origin, place.copies, place.home, place.written
    if origin.is_code and any(cell.cell_type == "code" for cell in written):
        yield from ((key_of[cell], _own(cell, origin)) for cell in written if cell.cell_type != "code")
        written = [cell for cell in written if cell.cell_type == "code"]
    if not written:
        source = origin.released if origin.is_code else origin.cell["source"]
        yield home, RestoredCell(origin.cell["cell_type"], source, origin, copies[0] if copies else None)
    elif not origin.is_code:
        whole = _as_one_text(sorted(written, key=copies.index))
        yield home, RestoredCell("markdown", whole.source, origin, whole, is_work=True)
    else:
        chosen = [cell for cell in written if cell in place.at_home] or written[:1]
        if _needs_the_masters(origin, copies, chosen):
            yield home, RestoredCell("code", origin.released, origin)
        for cell in written:
            if cell not in chosen:
                yield key_of[cell], _own(cell, origin)
            else:
                moved = cell not in place.at_home
                work = RestoredCell("code", cell.source, origin, cell, is_work=True, moved=moved)
                yield home if moved else key_of[cell], work


def _needs_the_masters(origin: MasterCell, copies: list[StudentCell], chosen: list[StudentCell]) -> bool:
    """Whether the released cell must run first, since it may set up what the student's version lacks."""
    if origin.role is Role.GIVEN:
        kept = {name for cell in chosen for name in flow.names_bound_by(cell.source)}
        return bool(flow.names_bound_by(origin.released) - kept)
    in_new_cells = not any(cell.fields for cell in chosen)
    return in_new_cells and any(cell.source.strip() == origin.released.strip() for cell in copies)


def _locked(place: _Place, key_of: dict[StudentCell, SortKey]) -> Iterator[_Keyed]:
    """The master's cell, and around it whatever the student typed into their copies."""
    origin, main = place.origin, next(iter(place.at_home or place.copies), None)
    before, after = list[_Keyed](), list[_Keyed]()
    for cell in place.written:
        key = place.home if cell is main else key_of[cell]
        if not origin.is_code:
            after.append((key, _own(cell, origin)))
            continue
        added = additions(origin, cell)
        above, below, overrides = (
            RestoredCell("code", text, None, cell, is_work=True, came_from=origin)
            for text in (added.before, added.after, added.overrides)
        )
        overrides.set_aside = True
        before.append((key, above))
        after += [(key, overrides), (key, below)]
    yield from (pair for pair in before if pair[1].source.strip())
    yield place.home, RestoredCell(origin.cell["cell_type"], origin.cell["source"], origin, main)
    yield from (pair for pair in after if pair[1].source.strip())


def _own(cell: StudentCell, origin: MasterCell | None = None) -> RestoredCell:
    return RestoredCell(cell.cell_type, cell.source, None, cell, is_work=True, came_from=origin)


def _has_content(cell: StudentCell) -> bool:
    return bool(cell.source.strip() or cell.attachments)


def _as_one_text(cells: list[StudentCell]) -> StudentCell:
    attached = [cell.attachments for cell in cells if isinstance(cell.attachments, dict)]
    attachments = {name: bundle for each in attached for name, bundle in each.items()}
    return replace(cells[0], source="\n\n".join(cell.source for cell in cells), attachments=attachments)


def _salvaged(cell: RestoredCell) -> list[RestoredCell]:
    if not (cell.is_work and cell.is_code) or cell.set_aside:
        return [cell]
    return [replace(cell, source=source) for source in around_syntax_errors(cell.source)]


def _leave_out_placeholders(master: Master, cells: list[RestoredCell]) -> None:
    """A leftover `x = ...` or stub must not undo an answer that was given above it."""
    # Reading every cell's names would take longer than running most, and few have a placeholder.
    at_risk: set[str] = set()
    for cell in cells:
        if cell.runs and ("..." in cell.source or "NotImplemented" in cell.source):
            leftovers = (each for each in flow.statements_of(cell.source) if _is_left_over(each, master))
            at_risk |= {name for leftover in leftovers for name in leftover.binds}
    answered, already_checked = set[str](), set[str]()
    questions = {question.cell: question for question in master.questions}
    for cell in cells:
        if cell.master and (cell.is_test or not cell.is_code):
            # The next question may ask for the same name again.
            if cell.is_test:
                already_checked |= questions[cell.master].asks
            answered -= already_checked
        elif cell.runs and not cell.is_test and any(name in cell.source for name in at_risk):
            for number, statement in enumerate(flow.statements_of(cell.source)):
                if _is_left_over(statement, master):
                    if statement.binds and statement.binds <= answered:
                        cell.left_out |= {number}
                elif cell.is_work:
                    answered |= statement.binds


def _is_left_over(statement: flow.Statement, master: Master) -> bool:
    if not statement.is_definition:
        return statement.is_placeholder
    stubs, to_be_written = _stubs_of(master)
    may_be_a_stub = statement.is_placeholder and statement.binds <= to_be_written
    return statement.text in stubs or (may_be_a_stub and code.has_an_unwritten_function(statement.text))


@cache
def _stubs_of(master: Master) -> tuple[set[str], set[str]]:
    """The definitions that are released unfinished, and the names for which nothing like a stub is an answer.

    An abstract class looks like a stub, but is the answer where the master has one too.
    """
    cells = [cell for cell in master.cells if cell.is_answer and cell.is_code]
    solved = [statement for cell in cells for statement in flow.statements_of(cell.solved)]
    released = {s.text for cell in cells for s in flow.statements_of(cell.released) if s.is_definition}
    names = {name for statement in solved for name in statement.binds}
    abstract = {name for statement in solved if statement.is_placeholder for name in statement.binds}
    return released - {statement.text for statement in solved}, names - abstract


def _repairs(origin: MasterCell, copies: list[StudentCell], moved: bool) -> list[Note[CellRepair]]:
    if not origin.name and not origin.is_code:
        return []
    is_locked = bool(origin.name) and not origin.is_answer
    is_given_code = origin.is_code and origin.role in (Role.GIVEN, Role.LOCKED)
    is_outdated = any(cell.source.strip() != origin.released.strip() and cell.as_released for cell in copies)
    applies = {
        CellRepair.MISSING: not copies,
        CellRepair.IN_PIECES: len(copies) > 1,
        CellRepair.UNLABELLED: origin.name and copies and not any(c.fields.get("grade_id") for c in copies),
        CellRepair.RETYPED: any(cell.cell_type != origin.cell["cell_type"] for cell in copies),
        CellRepair.LOCKED: is_locked and not all(is_blank(cell, origin) for cell in copies),
        CellRepair.MOVED: moved and origin.is_code,
        CellRepair.CORRECTED: is_given_code and is_outdated,
    }
    return [Note(kind, origin.name or "given code") for kind, holds in applies.items() if holds]
