"""Making a public call out of one of the hidden checks' kind. Pure.

The checks are run on another seed, which changes all that they draw at random. What they spell out is the same on
every seed, so it is changed here.
"""

import random
import re
import sys
from collections.abc import Sequence
from itertools import accumulate, count, cycle
from typing import Any

import numpy as np

from autograder.diagnosis.calls import Call
from autograder.diagnosis.conditions import Conditions
from autograder.diagnosis.simplify import keeping, rounded, with_values

_WORD = re.compile(r"\w+")
# In alphabetical order, so that labels keep theirs.
_ANIMALS = "ant bee cod dove eel fox gnu hen ibis jay koi lark mole newt orca pike rook seal toad wasp"
_SPARE_WORDS = _ANIMALS.split()
_ATTEMPTS = 6
_SMALL, _MOST_GROWTH = 100, 2
_LONGEST_SEPARATOR = 3
_VOWELS, _CONSONANTS = "oaiue", "tnlmrsdpkbgfvhzwcjxq"
# A table with no more entries, or no more different ones, could be anybody's.
_COMMONPLACE_ENTRIES, _COMMONPLACE_VALUES = 4, 1


class Secrets:
    """What the hidden calls hold that the release does not."""

    def __init__(self, hidden: Sequence[Call], released: str) -> None:
        self._calls = {call.text for call in hidden}
        tables = [table for call in hidden for table in call.tables.values()]
        self._tables = {_key(table) for table in tables if _is_distinctive(table)}
        values = {value for table in tables for value in table.ravel().tolist()}
        self._values = {value for value in values if _could_be_recognised(value, released)}
        self._values |= {date for call in hidden for date in call.dates}
        keywords = {piece for call in hidden for piece in call.pieces if str(piece).endswith("=")}
        self._keywords = {piece for piece in keywords if str(piece).removesuffix("=") not in released}
        # Such as PM or EUR. With another word in their place, a call would be nonsense.
        self.codes = set(re.findall(r"\b[A-Z]{2,}\b", released))

    def are_in(self, call: Call) -> bool:
        if not self._keywords.isdisjoint(call.pieces):
            return True
        return call.text in self._calls or any(map(self.are_in_table, call.tables.values()))

    def are_in_table(self, table: np.ndarray) -> bool:
        return _key(table) in self._tables or not self._values.isdisjoint(table.ravel().tolist())

    def has_word(self, text: str) -> bool:
        return text in self._values


def disguised(
    call: Call, secrets: Secrets, conditions: Conditions, most_rows: int = sys.maxsize, variant: int = 0
) -> Call | None:
    """None if no variation both hides the secrets and meets the conditions. Each `variant` tries others."""
    reworded = _reworded(call, secrets, keeps_pattern=variant % 2 == 1)
    for attempt in range(_ATTEMPTS):
        draw, candidate = random.Random(variant * _ATTEMPTS + attempt), reworded
        telling = [name for name, table in candidate.tables.items() if secrets.are_in_table(table)]
        if telling or secrets.are_in(candidate):
            candidate = _shuffled(candidate, conditions, draw, most_rows)
            candidate = _varied(candidate, telling or list(candidate.tables), draw)
        tables = {name: rounded(table, 3, decimals=1) for name, table in candidate.tables.items()}
        candidate = with_values(candidate, tables)
        if variant and secrets.are_in(candidate):
            # Among thousands of hidden numbers, a varied one often lands on another. Short ones are anybody's.
            candidate = with_values(candidate, {name: rounded(table, 2) for name, table in tables.items()})
        if conditions.are_met_by(candidate) and not secrets.are_in(candidate):
            return candidate
    return None


def grown(call: Call, secrets: Secrets, conditions: Conditions, variant: int) -> Call | None:
    """For a call such as `f([1, 2, 3])`, whose numbers have no room to shrink. Order, ties and signs stay."""
    draw, call = random.Random(variant), _reworded(call, secrets, keeps_pattern=False)
    whole = {name: table for name, table in call.tables.items() if _has_small_whole_numbers(table)}
    sizes = sorted({abs(number) for table in whole.values() for number in table.ravel().tolist()} - {0})
    growths = accumulate(draw.randint(0, _MOST_GROWTH) for _ in sizes)
    larger = {0: 0} | {size: size + growth for size, growth in zip(sizes, growths, strict=True)}
    grow = np.vectorize(lambda number: larger[number] if number >= 0 else -larger[-number])
    call = call.having({name: grow(table) for name, table in whole.items()})
    texts = {name: table for name, table in call.tables.items() if table.dtype.kind == "U" and table.size}
    letters = sorted({text for table in texts.values() for text in table.ravel().tolist()})
    if set(letters) <= set("abcde"):
        # They only stand for different things, unlike the 'x' and 'o' of a game.
        others = dict(zip(letters, sorted(draw.sample("ghjkmpqrtuvw", len(letters))), strict=True))
        call = call.having({name: np.vectorize(others.get)(table) for name, table in texts.items()})
    return call if conditions.are_met_by(call) and not secrets.are_in(call) else None


def _has_small_whole_numbers(table: np.ndarray) -> bool:
    return table.dtype.kind == "i" and table.size > 0 and table.min() > -_SMALL and table.max() < _SMALL


def _reworded(call: Call, secrets: Secrets, keeps_pattern: bool) -> Call:
    texts = {name: table for name, table in call.tables.items() if table.dtype.kind == "U"}
    hidden = {text for table in texts.values() for text in table.ravel().tolist() if secrets.has_word(text)}
    words = sorted({word.lower() for text in hidden for word in _WORD.findall(text)})
    rounds = -(-len(words) // len(_SPARE_WORDS))
    spare = sorted(f"{word}{number or ''}" for word in _SPARE_WORDS for number in range(rounds + 1))
    if len(words) < len(_SPARE_WORDS):
        spare = _SPARE_WORDS
    substitutes = dict(zip(words, (word for word in spare if word not in words), strict=False))
    if keeps_pattern:
        substitutes |= _respelt(words)
    for number in filter(str.isdecimal, words):
        # The task may be to read it, so it stays a number of its length.
        others = map(str, count(10 ** (len(number) - 1) + 1))
        substitutes[number] = next(n for n in others if n not in words and n not in substitutes.values())

    def substitute(match: re.Match[str]) -> str:
        word, new = match[0], substitutes.get(match[0].lower(), "yak")
        if word in secrets.codes:
            return word
        if len(word) == 1:
            new = new[0]
        return new.upper() if word.isupper() else new.title() if word.istitle() else new

    def reword(text: str) -> str:
        return _WORD.sub(substitute, text) if text in hidden else text

    reworded = {name: [reword(text) for text in table.ravel().tolist()] for name, table in texts.items()}
    return call.having({name: np.array(reworded[name], str).reshape(texts[name].shape) for name in texts})


def _respelt(words: Sequence[str]) -> dict[str, str]:
    """Palindromes, anagrams and runs stay so. Letters are dealt out as they occur, so it cannot be undone."""
    letters = list(dict.fromkeys("".join(words)))
    vowels = dict(zip((letter for letter in letters if letter in _VOWELS), _VOWELS, strict=False))
    others = (letter for letter in letters if letter not in _VOWELS)
    table = str.maketrans(vowels | dict(zip(others, cycle(_CONSONANTS))))
    return {word: word.translate(table) for word in words if word.isalpha()}


def _shuffled(call: Call, conditions: Conditions, draw: random.Random, most_rows: int) -> Call:
    """Each long axis also loses a row."""
    for axes in conditions.dimensions(call):
        name, axis = axes[0]
        length = call.tables[name].shape[axis]
        kept = min(length - 1, most_rows) if length > _COMMONPLACE_ENTRIES else length
        positions = draw.sample(range(length), kept)
        for order in (positions, sorted(positions)):
            if conditions.are_met_by(candidate := keeping(call, axes, np.array(order, int))):
                call = candidate
                break
    return call


def _varied(call: Call, names: Sequence[str], draw: random.Random) -> Call:
    """Numbers move towards 0, away from any upper limit. Equal ones stay equal, and 0 and 1 stay."""
    factors: dict[float, float] = {}

    def vary(number: float) -> float:
        if abs(number) in (0, 1) or not np.isfinite(number):
            return number
        return number * factors.setdefault(number, draw.uniform(0.6, 0.95))

    limits = _limits_met(call, names)
    tables = {}
    for name, table in ((name, call.tables[name]) for name in dict.fromkeys([*names, *limits])):
        if table.ndim == 0 and table.dtype.kind in "if" and table == 1 and draw.random() < 0.5:
            # It may be all that there is to vary.
            tables[name] = np.asarray(table * 2)
            continue
        are_labels = table.ndim == 1 and table.dtype.kind != "f" and not any(map(_is_long, table.tolist()))
        are_labels = are_labels and set(limits.values()).isdisjoint(table.tolist())
        if table.dtype.kind in "fiu" and not (are_labels and len(np.unique(table)) <= _COMMONPLACE_ENTRIES):
            varied = np.reshape([vary(number) for number in table.ravel().tolist()], table.shape)
            tables[name] = varied if table.dtype.kind == "f" else np.asarray(np.round(varied), table.dtype)
    return with_values(call, tables)


def _limits_met(call: Call, names: Sequence[str]) -> dict[str, float]:
    """The single numbers that recur in one of these tables. Such a tie tells `<` from `<=`."""
    tables = [call.tables[name] for name in names if call.tables[name].ndim]
    entries = {entry for table in tables for entry in table.ravel().tolist()} - {0, 1}
    single = {name: t.item() for name, t in call.tables.items() if t.ndim == 0 and t.dtype.kind in "fiu"}
    return {name: number for name, number in single.items() if number in entries}


def _could_be_recognised(value: Any, released: str) -> bool:
    if isinstance(value, str):
        is_quoted = any(f"{quote}{value}{quote}" in released for quote in "'\"`")
        is_a_separator = len(value) <= _LONGEST_SEPARATOR and not _WORD.search(value)
        return len(value) > 1 and not is_a_separator and not is_quoted
    return _is_long(value)


def _is_long(value: Any) -> bool:
    """It has more than two significant digits."""
    return isinstance(value, int | float) and value == value and float(f"{value:.2g}") != value


def _is_distinctive(table: np.ndarray) -> bool:
    return table.size > _COMMONPLACE_ENTRIES and len(np.unique(table)) > _COMMONPLACE_VALUES


def _key(table: np.ndarray) -> tuple[Any, ...]:
    return table.shape, repr(table.tolist())
