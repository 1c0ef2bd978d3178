"""Where each of a student's cells belongs among the master's."""

from collections.abc import Sequence
from typing import NamedTuple

from autograder.course.assignment import MasterCell, Role
from autograder.submission.identify import Identity
from autograder.submission.reading import StudentCell


class SortKey(NamedTuple):
    """Cells are sorted by this. `slot` is the number of a master's cell, which comes before its `followers`."""

    slot: int
    is_follower: bool
    position: int


def cells_in_place(
    masters: Sequence[MasterCell], cells: Sequence[StudentCell], identity: Identity
) -> Identity:
    """As many cells as possible that are in the master's order, each with the copies that directly follow it."""
    known = [cell for cell in cells if cell in identity]
    chain = _longest_chain(masters, known, identity)
    in_place, current = {}, None
    for cell in known:
        if cell in chain:
            current = identity[cell]
        if identity[cell] is current:
            in_place[cell] = identity[cell]
    return in_place


def sort_keys(
    masters: Sequence[MasterCell], cells: Sequence[StudentCell], in_place: Identity
) -> dict[StudentCell, SortKey]:
    """A cell that is not in place stays between the same neighbours."""
    slots = {master: slot for slot, master in enumerate(masters)}
    found: dict[StudentCell, SortKey] = {}
    before, waiting = -1, list[tuple[int, StudentCell]]()
    for position, cell in enumerate([*cells, None]):
        if cell and cell not in in_place:
            waiting.append((position, cell))
            continue
        after = slots[in_place[cell]] if cell else len(masters)
        if waiting:
            # Of the cells that are put back here, it needs the given ones, and the tests need it.
            tests = (slot for slot in range(before + 1, after) if masters[slot].role is Role.TEST)
            slot = max(next(tests, after) - 1, before)
            found |= {other: SortKey(slot, before != after, at) for at, other in waiting}
        if cell:
            found[cell] = SortKey(after, False, position)
        before, waiting = after, []
    return found


def _longest_chain(
    masters: Sequence[MasterCell], known: Sequence[StudentCell], identity: Identity
) -> set[StudentCell]:
    """Of two chains as long, that with more answers; and then that with the earlier copies."""
    slots = {master: slot for slot, master in enumerate(masters)}
    order = [slots[identity[cell]] for cell in known]
    if order == sorted(set(order)):
        return set(known)
    # For each slot, the best chain of cells from that slot on, among those seen from the end.
    best: list[tuple[int, tuple[StudentCell, ...]]] = [(0, ())] * (len(masters) + 1)
    for cell, slot in zip(reversed(known), reversed(order), strict=True):
        weight, rest = best[slot + 1]
        chain = weight + 1000 + identity[cell].is_answer, (cell, *rest)
        for earlier in range(slot + 1):
            if chain[0] >= best[earlier][0]:
                best[earlier] = chain
    return set(best[0][1])
