"""How near a number must be to the expected one. Visible and hidden checks share this, so they agree."""

import numpy as np

# About a hundred roundings in float32, and far more than a guard such as `+ 1e-9` adds.
DEFAULT = 1e-5
# Differences this small count only where a check asks for it.
NEGLIGIBLE = 1e-9

_SHARE_OF_LARGEST = 1e-3
# What rounding in float64 leaves of a true zero, such as 0.1 + 0.2 - 0.3.
_RESIDUE = (1e-18, 1e-13)
_TYPED_DECIMALS = 6


def allowance(expected: np.ndarray, rtol: float | None, atol: float | None, whole: bool) -> np.ndarray:
    """How far each entry may be off. None is the default, and `whole` says that the entries are integers."""
    size = np.where(np.isfinite(expected), np.abs(expected), 0)
    if any(stated is not None and stated < DEFAULT for stated in (rtol, atol)):
        # The check is about precision, which a generous default for the other tolerance would undo.
        rtol, atol = (NEGLIGIBLE if stated is None else stated for stated in (rtol, atol))
    if rtol is not None:
        relative = (0 if whole else rtol) * size
    elif whole:
        # However large a count is, its neighbour is wrong.
        relative = np.minimum(DEFAULT * size, 0.25)
    else:
        relative = DEFAULT * size
    return relative + (_default_absolute(size) if atol is None else atol)


def _default_absolute(size: np.ndarray) -> np.ndarray:
    """Room for cancellation, whose error does not shrink with the result, but never so much that small is zero."""
    largest = size.max(initial=0)
    if largest == 0 or _RESIDUE[0] < largest < _RESIDUE[1]:
        return np.full(size.shape, DEFAULT)
    # A result that is small throughout is in small units.
    room = min(DEFAULT, _SHARE_OF_LARGEST * largest)
    # A key such as 0.000123 was probably rounded when it was typed.
    is_rounded = (size > 0) & (size == size.round(_TYPED_DECIMALS))
    rooms = np.where(is_rounded, max(room, 0.5 * 10**-_TYPED_DECIMALS), room)
    return NEGLIGIBLE + np.where(size > NEGLIGIBLE, np.minimum(rooms, size / 2), rooms)
