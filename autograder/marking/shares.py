"""Dealing answers among markers. Pure."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Card:
    """One answer to deal. `owner` has marked it, or had it on their page last time."""

    question: str
    owner: str | None = None
    is_done: bool = False


def deal(cards: Sequence[Card], markers: Sequence[str], before: Sequence[str] = ()) -> list[str | None]:
    """Each card's marker. The shares are even, and each is a run of as few questions as can be.

    An answer stays with its owner, who may have marked it already. Only when the team has grown since
    `before` do answers move, and then from the end of a share. Finished work of a marker who left is nobody's.
    """
    owners = [card.owner if card.owner and card.owner in markers else None for card in cards]
    total = sum(1 for card, owner in zip(cards, owners, strict=True) if owner or not card.is_done)
    quota = {marker: (total + place) // len(markers) for place, marker in enumerate(reversed(markers))}
    load = Counter(owners)
    has_grown = 0 < len(before) < len(markers)
    for place in reversed(range(len(cards)) if has_grown else []):
        owner = owners[place]
        if owner and not cards[place].is_done and load[owner] > quota[owner]:
            owners[place] = None
            load[owner] -= 1
    # Late work goes to someone who knows the question, even if their share grows a little.
    leeway = 1.1 if set(before) == set(markers) else 1
    knows = {(owner, card.question) for card, owner in zip(cards, owners, strict=True)}
    for place, card in enumerate(cards):
        if owners[place] is None and not card.is_done:
            practised = [m for m in markers if (m, card.question) in knows and load[m] < quota[m] * leeway]
            free = [marker for marker in markers if load[marker] < quota[marker]]
            owners[place] = chosen = (practised or free)[0]
            load[chosen] += 1
            knows.add((chosen, card.question))
    return owners
