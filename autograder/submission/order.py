"""Where each of a student's cells belongs among the master's."""

from collections.abc import Sequence
from typing import NamedTuple

from autograder.course.questions import MasterCell, Role
from autograder.submission.identify import Identity
from autograder.submission.reading import StudentCell

# Nearly the same, so that answers only break a tie between chains of one length.
_WEIGHT_OF_CELL, _WEIGHT_OF_ANSWER = 1000, 1001


class SortKey(NamedTuple):
    """Where a cell goes in the restored notebook."""

    # The number of the master's cell that it stands for, or follows.
    slot: int
    is_follower: bool
    # Its number among the submitted cells.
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
            # If cells of the master are restored in this gap, these go after the given ones and before a test.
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
        weight += _WEIGHT_OF_ANSWER if identity[cell].is_answer else _WEIGHT_OF_CELL
        for earlier in range(slot + 1):
            if weight >= best[earlier][0]:
                best[earlier] = weight, (cell, *rest)
    return set(best[0][1])
