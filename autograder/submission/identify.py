"""Which cell of the master each of a student's cells is: by label, else content, else place."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import product

from rapidfuzz.fuzz import ratio

from autograder.course.code import defined_names
from autograder.course.questions import MasterCell, Role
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
        if _unknown(cells, found):
            find(cells, masters, found)
    return {cell: found[cell] for cell in cells if cell in found}


def _unknown(cells: Sequence[StudentCell], found: Identity) -> list[StudentCell]:
    return [cell for cell in cells if cell not in found and cell.source.strip()]


@cache
def _names_asked_for(masters: tuple[MasterCell, ...]) -> dict[MasterCell, set[str]]:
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
    return _without_reused_copies(found, masters)


def _without_reused_copies(labelled: Identity, masters: Sequence[MasterCell]) -> Identity:
    """A pasted cell keeps its label, whatever the student then writes in it."""
    copies = Counter(labelled.values())
    lacks_an_answer = any(master.is_answer and master not in copies for master in masters)
    kept: Identity = {}
    seen, previous = set[MasterCell](), None
    for cell, master in labelled.items():
        # A copy of a locked cell that was written over is the student's own work.
        if copies[master] > 1 and not master.is_answer and ratio(cell.source, master.released) < _SIMILAR:
            continue
        # A copy of an answer's cell, further on, may stand in for the one that is missing.
        is_further_on = master in seen and master is not previous
        if not (lacks_an_answer and master.is_answer and is_further_on):
            kept[cell] = master
        seen.add(master)
        previous = master
    return kept


def _could_be(cell: StudentCell, master: MasterCell) -> bool:
    is_unique = len(cell.id) >= 8 and not cell.id.startswith("cell")
    return is_unique or ratio(cell.source, master.released) >= _SIMILAR


def _by_text(cells: Sequence[StudentCell], masters: Sequence[MasterCell], found: Identity) -> None:
    texts = Counter(master.released.strip() for master in masters)
    unique = {master.released.strip(): master for master in masters if texts[master.released.strip()] == 1}
    for cell in _unknown(cells, found):
        if cell.source.strip() in unique:
            found[cell] = unique[cell.source.strip()]


def _by_definitions(cells: Sequence[StudentCell], masters: Sequence[MasterCell], found: Identity) -> None:
    """An answer in a new cell defines a name that its own cell does not."""
    for master, asked in _names_asked_for(tuple(masters)).items():
        known = [cell for cell in cells if found.get(cell) is master]
        wanted = asked - {name for cell in known for name in defined_names(cell.source, placeholders=False)}
        if not wanted:
            continue
        # Code comes first: text that reads as code is an answer only where there is no other.
        for cell in sorted(_unknown(cells, found), key=lambda cell: cell.cell_type != "code"):
            may_be = cell.cell_type == "code" or not known
            if may_be and (names := wanted & defined_names(cell.source, placeholders=False)):
                found[cell] = master
                wanted -= names


def _by_likeness(cells: Sequence[StudentCell], masters: Sequence[MasterCell], found: Identity) -> None:
    present, unknown = set(found.values()), _unknown(cells, found)
    missing = [master for master in masters if master not in present and not master.is_answer]
    pairs = []
    for master, cell in product(missing, unknown):
        is_same_kind = (cell.cell_type == "code") == master.is_code
        if is_same_kind and (score := ratio(cell.source, master.released, score_cutoff=_SIMILAR)):
            pairs.append((score, cell, master))
    for _, cell, master in sorted(pairs, key=lambda pair: -pair[0]):
        if cell not in found and master not in present:
            found[cell] = master
            present.add(master)


def _by_place(cells: Sequence[StudentCell], masters: Sequence[MasterCell], found: Identity) -> None:
    """What lies where an answer belongs is that answer. Text straight after a written answer continues it."""
    number = {master: index for index, master in enumerate(masters)}
    present = set(found.values())
    for before, gap, after in _gaps(cells, found):
        first = number[before] if before else 0
        last = number[after] if after else len(masters)
        # A test that was moved up leaves its answer just after it.
        if before and before.role is Role.TEST and first and masters[first - 1] not in present:
            first -= 1
        for master in (master for master in masters[first : last + 1] if master.is_answer):
            free = [cell for cell in gap if cell not in found]
            alike = [cell for cell in free if (cell.cell_type == "code") == master.is_code]
            later = masters[number[master] + 1 : last]
            more_are_missing = any(other.is_answer and other not in present for other in later)
            if master in present:
                continues = master.role is Role.WRITTEN and not master.is_code and master in (before, after)
                chosen = alike if continues and not more_are_missing else []
            elif more_are_missing:
                chosen = alike[:1]
            elif alike:
                chosen = alike[:1] if master.is_code else alike
            else:
                chosen = free[:1]
            if chosen:
                found.update(dict.fromkeys(chosen, master))
                present.add(master)


def _gaps(
    cells: Sequence[StudentCell], found: Identity
) -> list[tuple[MasterCell | None, list[StudentCell], MasterCell | None]]:
    """Each run of unknown cells, with the known cells on either side."""
    before: MasterCell | None = None
    gaps, run = [], list[StudentCell]()
    for cell in [*cells, None]:
        if cell is None or cell in found:
            after = found[cell] if cell else None
            if run:
                gaps.append((before, run, after))
            before, run = after, []
        elif cell.source.strip():
            run.append(cell)
    return gaps
