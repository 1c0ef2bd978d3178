"""Which cell of the master each of a student's cells is: by label, else content, else place."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from rapidfuzz.fuzz import ratio

from autograder.course.assignment import MasterCell, Role
from autograder.course.code import defined_names
from autograder.submission.reading import StudentCell

_SIMILAR = 70

Identity = dict[StudentCell, MasterCell]


def is_blank(cell: StudentCell, master: MasterCell) -> bool:
    if cell.attachments and master.is_answer:
        return False
    return cell.source.strip() in ("", master.released.strip()) or cell.as_released


def identify(cells: Sequence[StudentCell], masters: Sequence[MasterCell]) -> Identity:
    """In the order of `cells`. Those that are left out are the student's own."""
    found = _by_label(cells, masters)
    for find in (_by_text, _by_definitions, _by_likeness, _by_place):
        if unknown := [cell for cell in cells if cell not in found and cell.source.strip()]:
            find(unknown, cells, masters, found)
    return {cell: found[cell] for cell in cells if cell in found}


@cache
def names_asked_for(masters: tuple[MasterCell, ...]) -> dict[MasterCell, set[str]]:
    """For each code answer, the names that it alone defines."""
    shared = Counter(name for master in masters if master.is_code for name in master.defines)
    answers = (master for master in masters if master.is_answer and master.is_code)
    return {master: {name for name in master.defines if shared[name] == 1} for master in answers}


def _by_label(cells: Sequence[StudentCell], masters: Sequence[MasterCell]) -> Identity:
    named = {master.name: master for master in masters if master.name}
    ids = {master.cell["id"]: master for master in masters}
    found = {}
    for cell in cells:
        if name := cell.fields.get("grade_id"):
            master = named.get(str(name))
            if master and cell.fields.get("solution", master.is_answer) == master.is_answer:
                found[cell] = master
        # Some editors number cells afresh, so an id counts only for a cell that looks the part.
        elif (master := ids.get(cell.id)) and _could_be(cell, master):
            found[cell] = master
    copies = Counter(found.values())
    for cell, master in list(found.items()):
        # A copy of a locked cell that was written over is the student's own work.
        if copies[master] > 1 and not master.is_answer and ratio(cell.source, master.released) < _SIMILAR:
            del found[cell]
    if any(master.is_answer and master not in copies for master in masters):
        # A copy of an answer's cell, further on, may stand in for the one that is missing.
        seen, previous = set(), None
        for cell, master in list(found.items()):
            if master.is_answer and master in seen and master is not previous:
                del found[cell]
            seen.add(previous := master)
    return found


def _could_be(cell: StudentCell, master: MasterCell) -> bool:
    is_unique = len(cell.id) >= 8 and not cell.id.startswith("cell")
    return is_unique or ratio(cell.source, master.released) >= _SIMILAR


def _by_text(
    unknown: list[StudentCell], cells: Sequence[StudentCell], masters: Sequence[MasterCell], found: Identity
) -> None:
    texts = Counter(master.released.strip() for master in masters)
    unique = {master.released.strip(): master for master in masters if texts[master.released.strip()] == 1}
    found.update({cell: unique[cell.source.strip()] for cell in unknown if cell.source.strip() in unique})


def _by_definitions(
    unknown: list[StudentCell], cells: Sequence[StudentCell], masters: Sequence[MasterCell], found: Identity
) -> None:
    """An answer in a new cell defines a name that its own cell does not."""
    for master, asked in names_asked_for(tuple(masters)).items():
        known = [cell for cell in cells if found.get(cell) is master]
        wanted = asked - {name for cell in known for name in defined_names(cell.source, placeholders=False)}
        blank = all(is_blank(cell, master) for cell in known)
        # Code comes first: text that reads as code is an answer only where there is no other.
        for cell in sorted(unknown, key=lambda cell: cell.cell_type != "code") if wanted else []:
            may_be = cell not in found and (cell.cell_type == "code" or (blank and not known))
            if may_be and (names := wanted & defined_names(cell.source, placeholders=False)):
                found[cell] = master
                wanted -= names


def _by_likeness(
    unknown: list[StudentCell], cells: Sequence[StudentCell], masters: Sequence[MasterCell], found: Identity
) -> None:
    present = set(found.values())
    pairs = [
        (score, cell, master)
        for master in masters
        if master not in present and not master.is_answer
        for cell in unknown
        if (cell.cell_type == "code") == master.is_code
        and (score := ratio(cell.source, master.released, score_cutoff=_SIMILAR))
    ]
    for _, cell, master in sorted(pairs, key=lambda pair: -pair[0]):
        if cell not in found and master not in present:
            found[cell] = master
            present.add(master)


def _by_place(
    unknown: list[StudentCell], cells: Sequence[StudentCell], masters: Sequence[MasterCell], found: Identity
) -> None:
    """What lies where an answer belongs is that answer. Text straight after a written answer continues it."""
    number = {master: index for index, master in enumerate(masters)}
    present, gaps = set(found.values()), _gaps(cells, found)
    for before, gap, after in gaps:
        first, last = number[before] if before else -1, number[after] if after else len(masters)
        # A test that was moved up leaves its answer just after it.
        if before and before.role is Role.TEST and first and masters[first - 1] not in present:
            first -= 1
        for master in (master for master in masters[max(first, 0) : last + 1] if master.is_answer):
            free = [cell for cell in gap if cell not in found]
            alike = [cell for cell in free if (cell.cell_type == "code") == master.is_code]
            between = [m for m in masters[number[master] + 1 : last] if m.is_answer and m not in present]
            if master not in present:
                chosen = alike[:1] if between or master.is_code else alike
                chosen = chosen or ([] if between else free[:1])
            else:
                continues = master.role is Role.WRITTEN and not master.is_code and master in (before, after)
                chosen = alike if continues and not between else []
            found.update(dict.fromkeys(chosen, master))
            present.update([master] if chosen else [])


def _gaps(
    cells: Sequence[StudentCell], found: Identity
) -> list[tuple[MasterCell | None, list[StudentCell], MasterCell | None]]:
    """Each run of unknown cells, with the known cells on either side."""
    before: MasterCell | None = None
    gaps, run = [], list[StudentCell]()
    for cell in [*cells, None]:
        if cell is None or cell in found:
            after = found[cell] if cell else None
            gaps += [(before, run, after)] * bool(run)
            before, run = after, []
        elif cell.source.strip():
            run.append(cell)
    return gaps
