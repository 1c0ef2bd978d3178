"""Dealing answers among markers. Pure."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Lot:
    """One answer to deal, with its identical copies. `owner` has marked it, or had it on their page last time."""

    question: str
    owner: str | None = None
    is_done: bool = False


def deal(lots: Sequence[Lot], markers: Sequence[str], before: Sequence[str] = ()) -> list[str | None]:
    """Each lot's marker. The shares are even, and each is a run of as few questions as can be.

    An answer stays with its owner, who may have marked it already. Only when the team has grown since
    `before` do answers move, and then from the end of a share. Finished work of a marker who left is nobody's.
    """
    owners = [lot.owner if lot.owner and lot.owner in markers else None for lot in lots]
    total = sum(1 for lot, owner in zip(lots, owners, strict=True) if owner or not lot.is_done)
    even, left_over = divmod(total, len(markers))
    quota = {marker: even + 1 if place < left_over else even for place, marker in enumerate(markers)}
    load = Counter(owners)
    if 0 < len(before) < len(markers):
        for place in reversed(range(len(lots))):
            owner = owners[place]
            if owner and not lots[place].is_done and load[owner] > quota[owner]:
                owners[place] = None
                load[owner] -= 1
    # Late work goes to someone who knows the question, even if their share grows a little.
    leeway = 1.1 if set(before) == set(markers) else 1
    knows = {(owner, lot.question) for lot, owner in zip(lots, owners, strict=True)}
    for place, lot in enumerate(lots):
        if owners[place] is None and not lot.is_done:
            practised = [m for m in markers if (m, lot.question) in knows and load[m] < quota[m] * leeway]
            free = [marker for marker in markers if load[marker] < quota[marker]]
            owners[place] = chosen = (practised or free)[0]
            load[chosen] += 1
            knows.add((chosen, lot.question))
    return owners
