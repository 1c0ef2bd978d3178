"""Objects that resemble data but are more: a subclass of dict, a tensor, a symbolic number.

Such an object stays where it is. The other side gets a stand-in: its content as data, which can be compared
and computed with, and a handle for its other attributes.
"""

import array
import numbers
import sys
from collections import UserList
from collections.abc import ItemsView, KeysView, Mapping, ValuesView
from decimal import Decimal
from functools import cache
from typing import Any

import numpy as np

_BUILT_IN: tuple[type, ...] = (list, tuple, set, frozenset, bytes, complex)


class StandIn:
    # A value that is derived from a stand-in, such as a slice, has no origin.
    _key: int | str | None = None
    _handle: Any = None

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or self._key is None:
            raise AttributeError(name)
        return getattr(self._handle, name)


class _ArrayStandIn(np.ndarray, StandIn):
    def __array_wrap__(self, result: Any, context: Any = None, return_scalar: bool = False) -> Any:
        # Arithmetic gives plain arrays and numbers.
        return result[()] if return_scalar else np.asarray(result)


def stand_in(content: Any, key: int | str, handle: Any) -> Any:
    kind: type = type(content)
    made = content.view(_ArrayStandIn) if kind is np.ndarray else _stand_in_class(kind)(content)
    vars(made).update(_key=key, _handle=handle)
    return made


def is_table(value: Any) -> bool:
    """Whether it is a DataFrame or a Series. This never imports pandas."""
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(value, pandas.DataFrame | pandas.Series)


def content_of(value: Any) -> Any:
    """The data that an object resembles, or None."""
    if isinstance(value, str):
        return "".join(value)
    if isinstance(value, numbers.Integral):
        return int(value)
    for kind in _BUILT_IN:
        if isinstance(value, kind):
            return kind(value)
    if isinstance(value, numbers.Real | Decimal) or getattr(type(value), "is_number", False):
        try:
            return float(value)
        except (TypeError, ValueError):
            return None  # A symbolic expression with variables left in it, or a signalling NaN.
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, KeysView | ValuesView | ItemsView | UserList | array.array):
        return list(value)
    if is_table(value):
        from autograder.common.values.tables import nearest_table

        return nearest_table(value)
    if hasattr(type(value), "__array__"):
        cells = np.asarray(value)
        # Raw bytes, and text with a missing value of its own, cross only as objects.
        return cells.astype(object) if cells.dtype.kind in "TV" and not cells.dtype.names else cells
    return None


@cache
def _stand_in_class(kind: type) -> type:
    return type(f"{kind.__name__}_stand_in", (kind, StandIn), {})
