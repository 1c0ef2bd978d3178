"""Answering a misspelt name with the one that was probably meant."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches


def nearest(name: str, known: Iterable[str], likeness: float = 0.65) -> str | None:
    """Whatever its case. `likeness` is the least that will do, from 0 to 1."""
    by_lower_case = {each.casefold(): each for each in known}
    close = get_close_matches(name.casefold(), by_lower_case, n=1, cutoff=likeness)
    return by_lower_case[close[0]] if close else None


def no_such(kind: str, name: str, known: Collection[str]) -> str:
    meant = nearest(name, known)
    guess = f" Did you mean '{meant}'?" if meant else ""
    return f"no {kind} '{name}'. There are: {', '.join(known)}.{guess}"
