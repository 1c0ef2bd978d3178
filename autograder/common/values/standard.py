"""The standard library's numbers, containers, dates and times."""

from collections import Counter, OrderedDict, defaultdict, deque, namedtuple
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any
from zoneinfo import ZoneInfo

from autograder.common.values.bounds import Budget, CodecError, Inexact

MAX_INTEGER_BYTES = 10_000
MAX_DECIMAL_DIGITS = 10_000
MAX_FIELDS = 1000

_CELLS_FOR_A_FIELD = 1000
_CELLS_FOR_A_RANGE_MEMBER = 10
_FACTORIES = (None, bool, int, float, str, list, tuple, set, dict, Counter)
_NAMEDTUPLE_METHODS = frozenset(vars(namedtuple("Bare", "")))


def parts(value: Any) -> tuple[Any, ...] | None:
    kind = type(value)
    if kind is int:
        return "integer", value.to_bytes(value.bit_length() // 8 + 1, signed=True)
    if value is ...:
        return ("ellipsis",)
    if kind is complex:
        return "complex", value.real, value.imag
    if kind is Fraction:
        return "fraction", value.numerator, value.denominator
    if kind is Decimal and _is_modest(value):
        return "decimal", str(value)
    if kind is range:
        return "range", value.start, value.stop, value.step
    if kind is deque:
        return "deque", list(value), value.maxlen
    if kind is Counter or kind is OrderedDict:
        return kind.__name__, dict(value)
    if kind is defaultdict and value.default_factory in _FACTORIES:
        return "defaultdict", _FACTORIES.index(value.default_factory), dict(value)
    if _is_bare_namedtuple(kind):
        return "namedtuple", kind.__name__, list(kind._fields), list(value)
    return _time_parts(value)


def build(pieces: list[Any], budget: Budget) -> Any:
    match pieces:
        case ["integer", bytes(data)] if len(data) <= MAX_INTEGER_BYTES:
            return int.from_bytes(data, signed=True)
        case ["ellipsis"]:
            return ...
        case ["complex", float(real), float(imaginary)]:
            return complex(real, imaginary)
        case ["fraction", int(top), int(bottom)]:
            return Fraction(top, bottom)
        case ["decimal", str(text)] if _is_modest(Decimal(text)):
            return Decimal(text)
        case ["range", int(start), int(stop), int(step)]:
            members = range(start, stop, step)
            budget.spend(_CELLS_FOR_A_RANGE_MEMBER * len(members))
            return members
        case ["deque", list(members), int() | None as longest]:
            return deque(members, longest)
        case ["Counter", dict(entries)]:
            return Counter(entries)
        case ["OrderedDict", dict(entries)]:
            return OrderedDict(entries)
        case ["defaultdict", int(factory), dict(entries)]:
            return defaultdict(_FACTORIES[factory], entries)
        case ["namedtuple", str(name), list(fields), list(members)] if len(fields) <= MAX_FIELDS:
            budget.spend_once((name, *fields), _CELLS_FOR_A_FIELD * (len(fields) + 1))
            return _namedtuple(name, tuple(fields))(*members)
    return _build_time(pieces)


def exact_zone(zone: tzinfo | None) -> tzinfo | None:
    """The zone, if it can cross. A zone of pytz, which pandas 2 uses, becomes the standard one of its name."""
    if zone is None or type(zone) is timezone or (type(zone) is ZoneInfo and zone.key):
        return zone
    if is_of_pytz(zone) and (name := getattr(zone, "zone", None)):
        return ZoneInfo(name)
    raise Inexact


def is_of_pytz(zone: tzinfo) -> bool:
    return type(zone).__module__.startswith("pytz")


def _is_modest(number: Decimal) -> bool:
    digits = len(number.as_tuple().digits) + abs(number.adjusted())
    return digits <= MAX_DECIMAL_DIGITS and not number.is_snan()


def _is_bare_namedtuple(kind: Any) -> bool:
    """Whether the name and the fields are all there is to the class."""
    if kind.__bases__ != (tuple,) or not _NAMEDTUPLE_METHODS.issubset(vars(kind)):
        return False
    added = set(vars(kind)) - _NAMEDTUPLE_METHODS - set(kind._fields) - {"__annotate_func__"}
    # `typing.NamedTuple` adds annotations, which are no behaviour. From Python 3.14 a function makes them.
    return all(name.startswith("__") and not callable(getattr(kind, name)) for name in added)


@lru_cache(maxsize=256)
def _namedtuple(name: str, fields: tuple[str, ...]) -> Any:
    # This refuses a name, and replaces a field, that is no identifier.
    return namedtuple(name, fields, rename=True)


def _time_parts(value: Any) -> tuple[Any, ...] | None:
    kind = type(value)
    if kind is date:
        return "date", value.isoformat()
    if kind is datetime or kind is time:
        zone = value.tzinfo
        if exact_zone(zone) is not zone:
            raise Inexact
        return kind.__name__, value.replace(tzinfo=None).isoformat(), zone, value.fold
    if kind is timedelta:
        return "timedelta", value.days, value.seconds, value.microseconds
    if kind is timezone:
        return "timezone", value.utcoffset(None)
    if kind is ZoneInfo and value.key:
        return "zone", value.key
    return None


def _build_time(pieces: list[Any]) -> Any:
    match pieces:
        case ["date", str(text)]:
            return date.fromisoformat(text)
        case ["datetime", str(text), tzinfo() | None as zone, int(fold)]:
            return datetime.fromisoformat(text).replace(tzinfo=zone, fold=fold)
        case ["time", str(text), tzinfo() | None as zone, int(fold)]:
            return time.fromisoformat(text).replace(tzinfo=zone, fold=fold)
        case ["timedelta", int(days), int(seconds), int(microseconds)]:
            return timedelta(days, seconds, microseconds)
        case ["timezone", timedelta() as offset]:
            return timezone(offset)
        case ["zone", str(key)]:
            # This refuses a key that leads out of the time zone database.
            return ZoneInfo(key)
    raise CodecError("a malformed message")
