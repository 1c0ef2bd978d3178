"""What follow-through ignores, so that nothing is gained by typing nonsense consistently. Pure.

An earlier answer must look like an attempt, and what follows from it must still take work.
"""

import numpy as np

from autograder.checks.typed.entries import GUESSES, is_guessable
from autograder.checks.typed.steps import Between, TypedFormula
from autograder.common.formula import FormulaError, parse_formula, probe

_MOST_TIMES_TOO_LARGE = 20
# A round number this near, as a share of the right one, may be a rough version of it.
_ROUGHLY = 0.25
_INDISTINGUISHABLE = 5e-4
_LEAST_SHARE_OF_TERMS = 1 / 3
_SHARE_OF_A_FULL_FORMULA = 0.8


def is_an_attempt(typed: np.ndarray, key: np.ndarray, bounds: Between) -> bool:
    """Within its bounds, of a likely size, and neither a filler nor made-up round numbers."""
    is_a_list = key.ndim == 1
    defined = np.isfinite(key)
    typed, key = typed[defined], key[defined]
    if not key.size or not bounds.admits(typed).all():
        return False
    is_huge = np.abs(typed).max() > _MOST_TIMES_TOO_LARGE * (np.abs(key).max() or 1)
    is_filler = 2 * _variety(typed) < _variety(key)
    # Round shares that add up to 1 are seldom made up: they are usually copied from the wrong row of the task.
    are_shares = is_a_list and _variety(typed) > 2 and np.allclose([typed.sum(), key.sum()], 1)
    return not is_huge and not is_filler and (are_shares or not _looks_made_up(typed, key))


def is_an_attempted_formula(formula: TypedFormula, key: TypedFormula) -> bool:
    """Not a stub of a term or two, and not a constant, unless that is the key with every variable at 1."""
    if len(formula.leaves) < _LEAST_SHARE_OF_TERMS * len(key.leaves):
        return False
    if not key.variables or (formula.variables and not is_constant(formula)):
        return True
    key_at_one = key(**dict.fromkeys(key.variables, 1))
    try:
        value = formula(**dict.fromkeys(formula.variables, 1))
    except FormulaError:
        return False
    return bool(np.isclose(value, key_at_one, rtol=_INDISTINGUISHABLE) and not is_guessable(key_at_one))


def is_written_out(formula: TypedFormula, key: TypedFormula) -> bool:
    """So nearly as long as the right one that even a round value takes work to get from it."""
    return len(formula.leaves) >= _SHARE_OF_A_FULL_FORMULA * len(key.leaves) and not is_constant(formula)


def takes_work(carried: np.ndarray, key: np.ndarray) -> np.ndarray:
    """The entries that have not become 0, 1 or the like, or whole, where the right ones are not."""
    is_near_a_guess = np.any([np.abs(carried - guess) < _INDISTINGUISHABLE for guess in GUESSES], axis=0)
    if not (is_near_a_guess.any() or _is_whole(carried).any()):
        return np.asarray(np.isfinite(carried))
    # A value near 0 is no guess where the right one is about as small.
    is_small_like_the_key = (np.abs(carried) < _INDISTINGUISHABLE) & (np.abs(carried) > np.abs(key) / 100)
    became_guessable = is_near_a_guess & ~is_small_like_the_key & ~is_guessable(key)
    became_whole = _is_whole(carried) & ~_is_whole(key) & np.isfinite(key)
    is_trivial, has_changed = became_guessable | became_whole, ~np.isclose(carried, key, atol=0)
    if 2 * np.sum(is_trivial & has_changed) < np.sum(has_changed):
        # Among entries that take work, a few are round by chance.
        return np.asarray(np.isfinite(carried))
    return np.asarray(np.isfinite(carried) & ~is_trivial)


def is_constant(formula: TypedFormula) -> bool:
    ranges = dict.fromkeys(formula.variables, (0.1, 0.9))
    values = probe(parse_formula(str(formula), ranges), ranges)
    return bool(np.allclose(values, values[0], rtol=1e-9, atol=1e-12))


def _looks_made_up(typed: np.ndarray, key: np.ndarray) -> bool:
    """Round numbers, mostly far from right ones that are not round, and in no proportion to them."""
    needs_digits = ~_is_round(key)
    is_rough = np.abs(typed - key) <= _ROUGHLY * np.abs(key)
    if not needs_digits.any() or not _is_round(typed).all() or is_rough[needs_digits].mean() > 0.5:
        return False
    ratios = typed[needs_digits] / key[needs_digits]
    in_proportion = _variety(key[needs_digits]) > 1 and np.allclose(ratios, ratios[0]) and ratios[0] != 0
    return not in_proportion


def _variety(values: np.ndarray) -> int:
    return len({f"{value:z.6g}" for value in values.flat})


def _is_whole(values: np.ndarray) -> np.ndarray:
    with np.errstate(invalid="ignore"):
        return np.asarray(np.isinf(values) | (np.abs(values - np.round(values)) <= 1e-9))


def _is_round(values: np.ndarray) -> np.ndarray:
    """Whole, or of one significant digit."""
    return np.asarray(_is_whole(values) | np.isclose(values, [float(f"{v:.1g}") for v in values], atol=0))
