"""How precisely a number was typed."""

from decimal import Decimal

# Any further digits come from Python's arithmetic, and were not typed.
_MOST_TYPED = 12


def significant_digits(number: float) -> int:
    return len(_as_typed(number).as_tuple().digits)


def last_place(number: float) -> float:
    """The unit of its last digit, such as 0.001 for 2.333, and 1 for any whole number."""
    exponent = _as_typed(number).as_tuple().exponent
    return 10.0 ** min(exponent, 0) if isinstance(exponent, int) else 0


def _as_typed(number: float) -> Decimal:
    return Decimal(f"{number:.{_MOST_TYPED}g}").normalize()
