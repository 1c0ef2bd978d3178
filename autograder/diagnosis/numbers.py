"""How a typed number or table is off. Each sentence says what is so of the value, and never how it came about."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from autograder.checks.typed.entries import is_guessable, name_entries
from autograder.checks.typed.failures import WrongNumbers
from autograder.common.digits import last_place, significant_digits
from autograder.common.relations import common_factor, is_reordered, is_transposed, relation_between

# A match must hold to the last digit typed, and at least this well, or chance would often give one.
_LOOSEST_MATCH = 2e-3
# A key may itself be rounded.
_CLOSEST_MATCH = 2e-5
# A small whole number is twice, half or the square of too many others for that to mean anything.
_LARGEST_SMALL_NUMBER = 20
# As a share of the right value.
_CLOSE = 0.02
_TRANSPOSED = "It is the right table, transposed: its rows should be columns."


def how_numbers_are_off(answer: WrongNumbers) -> list[str]:
    typed, key, wrong = answer.typed, answer.key, answer.wrong
    with np.errstate(all="ignore"):
        if typed.shape != key.shape:
            return [_TRANSPOSED] if is_transposed(typed, key, _match) else []
        if not wrong.any():
            return []
        if key.ndim == 0:
            sentences = [f"It is {_one_entry(float(typed), float(key), trusts_relations=True)}."]
        elif len(np.unique(typed)) == 1 and len(np.unique(key)) > 2:
            return ["All its entries are the same, and the right ones are not."]
        elif whole := _rearranged(typed, key, wrong) or _one_relation(typed, key, wrong):
            return [whole]
        else:
            sentences = [*_entry_by_entry(typed, key, wrong), *_sums(typed, key)]
        if (np.abs(typed - key) <= _CLOSE * np.abs(key))[wrong].all():
            sentences.append(
                "So small a gap can come from rounding, a small term, or a count that is off by 1."
            )
        return sentences


def _match(typed: np.ndarray, value: np.ndarray) -> bool:
    """Whether `typed` could be `value`, rounded to the digits that were typed."""
    places = np.reshape([last_place(number) for number in np.ravel(typed)], np.shape(typed))
    room = np.clip(places, _CLOSEST_MATCH * np.abs(value), _LOOSEST_MATCH * np.abs(value))
    # A small number typed to three significant digits may be off by half its last place, though that is looser.
    room = np.where(places <= np.abs(value) / 100, np.maximum(room, places / 2), room)
    # Round-off is in proportion, or else any two tiny numbers would match.
    room = room + 1e-12 * min(np.max(np.abs(value), initial=0, where=np.isfinite(value)), 1)
    return bool((np.isfinite(value) & (np.abs(typed - value) <= room)).all())


def _rearranged(typed: np.ndarray, key: np.ndarray, wrong: np.ndarray) -> str | None:
    if _match(typed[wrong], key[wrong]):
        return None  # Each is nearly right where it stands.
    if key.ndim == 2:
        if is_transposed(typed, key, _match):
            return _TRANSPOSED
        for word, typed_lines, key_lines in ("rows", typed, key), ("columns", typed.T, key.T):
            if _match(np.array(sorted(typed_lines.tolist())), np.array(sorted(key_lines.tolist()))):
                return f"It has the right {word}, in another order."
    if is_reordered(typed[wrong], key[wrong], _match):
        return f"In {name_entries(wrong)} it has the right numbers, but in each other's places."
    return None


def _one_relation(typed: np.ndarray, key: np.ndarray, wrong: np.ndarray) -> str | None:
    """One that holds for all the wrong entries, of which two or more must differ."""
    given, right, where = typed[wrong], key[wrong], f"In {name_entries(wrong)} it is"
    if len(np.unique(right)) < 2 or len(np.unique(given)) < 2 or _match(given, right):
        return None
    if words := relation_between(given, right, _match):
        return f"{where} {words.format('the right value')}."
    if common_factor(given, right, _match):
        return f"{where} off by one and the same factor. Look at what they share, such as a constant or a denominator."
    gaps = given - right
    # Entries that are all nearly right are nearly the same amount off, too.
    if _match(given, right + gaps.mean()) and np.ptp(gaps) <= _CLOSE * abs(gaps.mean()):
        direction = "large" if gaps.mean() > 0 else "small"
        return f"{where} too {direction} by one and the same amount. Look for a term that they share."
    if key.ndim == 2 and key.shape[1] > 2:
        rows = [row for row in range(len(key)) if wrong[row].any()]
        if all(common_factor(typed[row], key[row], _match) for row in rows):
            return "Within each row the proportions are right, but not the scale."
    return None


def _entry_by_entry(typed: np.ndarray, key: np.ndarray, wrong: np.ndarray) -> Iterator[str]:
    alike: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(key.shape, dtype=bool))
    # Among many wrong entries, one will fit some relation by chance.
    trusts_relations = bool(wrong.sum() <= 2)
    for place in map(tuple, np.argwhere(wrong)):
        alike[_one_entry(typed[place], key[place], trusts_relations)][place] = True
    for words, places in alike.items():
        yield f"In {name_entries(places)} it is {words}."


def _one_entry(typed: float, right: float, trusts_relations: bool) -> str:
    """Completes "It is ..."."""
    if np.isnan(typed):
        return "undefined, where there is a value"
    if not np.isfinite(right):
        return "a number, where the right value is undefined or infinite"
    direction = "too large" if typed > right else "too small"
    if right.is_integer() and abs(right) <= _LARGEST_SMALL_NUMBER and typed.is_integer() and typed != -right:
        return direction if typed != 100 * right else "100 times the right value"
    if right.is_integer() and abs(typed - right) == 1:
        return f"{direction} by 1"
    if np.isfinite(typed) and not is_guessable(np.asarray(typed)):
        if significant_digits(typed) > 1 and abs(typed - right) < last_place(typed):
            return "the right value rounded or cut short, and more digits are needed"
        # Two whole numbers were not rounded, so a relation between them holds exactly or not at all.
        match = np.allclose if typed.is_integer() and right.is_integer() else _match
        words = relation_between(np.asarray(typed), np.asarray(right), match)
        is_negated = _match(np.asarray(typed), np.asarray(-right))
        if words and (trusts_relations or is_negated):
            return words.format("the right value")
    if abs(typed - right) <= _CLOSE * abs(right):
        return f"{direction}, by less than {_CLOSE:.0%}"
    if typed * right < 0:
        return f"{'positive' if typed > 0 else 'negative'}, and the right value is not"
    if right > 0 or typed == 0 or right == 0:
        return direction
    return "too far below zero" if typed < right else "not far enough below zero"


def _sums(typed: np.ndarray, key: np.ndarray) -> Iterator[str]:
    is_distribution = key.shape[-1] > 1 and (key >= 0).all() and np.allclose(key.sum(axis=-1), 1, atol=1e-5)
    if is_distribution and (np.abs(typed.sum(axis=-1) - 1) > _CLOSE).any():
        yield f"The right values add up to 1{' in each row' if key.ndim > 1 else ''}, and yours do not."
