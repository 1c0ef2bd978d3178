"""pandas: frames, series, indexes, its own arrays and its scalars. Imported only once one of them turns up."""

from datetime import tzinfo
from typing import Any
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd
from pandas.tseries.frequencies import to_offset

from autograder.common.values.bounds import Budget, CodecError, Inexact
from autograder.common.values.standard import exact_zone, is_of_pytz

_CELLS_FOR_A_PANDAS_OBJECT = 500
_CELLS_FOR_A_REGULAR_DATE = 30
_NULLABLE = {"b": pd.arrays.BooleanArray, "f": pd.arrays.FloatingArray}
_NULLABLE |= dict.fromkeys("iu", pd.arrays.IntegerArray)
_ExtensionArray = pd.api.extensions.ExtensionArray


def parts(value: Any) -> tuple[Any, ...] | None:
    kind = type(value)
    if kind is pd.DataFrame or kind is pd.Series:
        _require_exact(value.axes)
    if kind is pd.DataFrame:
        return "frame", _columns_of(value), value.index, value.columns, value.attrs
    if kind is pd.Series:
        return "series", _values_of(value), value.index, value.name, value.attrs
    if kind is pd.RangeIndex:
        return "range_index", value.start, value.stop, value.step, value.name
    if kind is pd.MultiIndex:
        _require_exact(value.levels)
        return (
            "multi_index",
            list(value.levels),
            [np.asarray(code) for code in value.codes],
            list(value.names),
        )
    if isinstance(value, pd.Index):
        return "index", _values_of(value), value.name, _frequency_of(value)
    if isinstance(value, _ExtensionArray):
        return _array_parts(value)
    return _scalar_parts(value)


def build(pieces: list[Any], budget: Budget) -> Any:
    match pieces:
        case [
            "frame",
            list() | np.ndarray() as data,
            pd.Index() as index,
            pd.Index() as columns,
            dict(attrs),
        ]:
            budget.spend(_CELLS_FOR_A_PANDAS_OBJECT * (1 + len(data) if isinstance(data, list) else 1))
            frame = _frame(data, index, columns)
            frame.attrs = attrs
            return frame
        case ["series", values, pd.Index() as index, name, dict(attrs)]:
            budget.spend(_CELLS_FOR_A_PANDAS_OBJECT)
            series = _series(values, len(index)).set_axis(index)
            series.name, series.attrs = name, attrs
            return series
        case ["range_index", int(start), int(stop), int(step), name]:
            budget.spend(len(range(start, stop, step)))
            return pd.RangeIndex(start, stop, step, name=name)
        case ["multi_index", list(levels), list(codes), list(names)]:
            budget.spend(_CELLS_FOR_A_PANDAS_OBJECT * len(levels))
            return _multi_index(levels, codes, names)
        case ["index", np.ndarray() | _ExtensionArray() as values, name, str() | None as frequency]:
            budget.spend(_CELLS_FOR_A_PANDAS_OBJECT)
            index = pd.Index(values, dtype=values.dtype, name=name, tupleize_cols=False)
            if frequency:
                # pandas checks a frequency by generating the dates again.
                budget.spend(_CELLS_FOR_A_REGULAR_DATE * len(index))
                index = type(index)(index, freq=frequency)
            return index
        case ["timestamp" | "duration" | "period" | "interval" | "NA" | "NaT", *_]:
            return _build_scalar(pieces)
    budget.spend(_CELLS_FOR_A_PANDAS_OBJECT)
    return _build_array(pieces)


def nearest_table(table: Any) -> Any:
    """A plain frame or series with the same labels, in which an odd dtype is `object` and an odd zone UTC."""
    index = _nearest_index(table.index)
    if isinstance(table, pd.Series):
        return _series(_nearest_values(table), len(index)).set_axis(index).rename(table.name)
    data = [_nearest_values(column) for _, column in table.items()]
    return _frame(data, index, _nearest_index(table.columns))


def _require_exact(indexes: Any) -> None:
    """An index is a part of another value, which could not be built from a stand-in."""
    for index in indexes:
        if isinstance(index, pd.MultiIndex):
            _require_exact(index.levels)
        elif not isinstance(index.dtype, np.dtype):
            _values_of(index)


def _values_of(labelled: Any) -> Any:
    """What a series or an index holds, as a NumPy array or one of pandas's own."""
    if isinstance(labelled.dtype, np.dtype):
        return labelled.to_numpy()
    if _array_parts(labelled.array) is None:
        raise Inexact
    return labelled.array


def _nearest_values(labelled: Any) -> Any:
    try:
        return _values_of(labelled)
    except Inexact:
        if isinstance(labelled.dtype, pd.DatetimeTZDtype):
            return labelled.array.tz_convert("UTC")
        return labelled.to_numpy(dtype=object)


def _nearest_index(index: Any) -> Any:
    if isinstance(index, pd.MultiIndex):
        return index.set_levels([_nearest_index(level) for level in index.levels])
    if isinstance(index, pd.RangeIndex):
        return index
    values = _nearest_values(index)
    return pd.Index(values, dtype=values.dtype, name=index.name, tupleize_cols=False)


def _columns_of(frame: Any) -> Any:
    dtypes = set(frame.dtypes)
    if len(dtypes) == 1 and isinstance(dtypes.pop(), np.dtype):
        # One array, since a table of word counts has thousands of columns.
        return frame.to_numpy()
    return [_values_of(column) for _, column in frame.items()]


def _frequency_of(index: Any) -> str | None:
    if not isinstance(index, pd.DatetimeIndex | pd.TimedeltaIndex) or index.freq is None:
        return None
    try:
        # A calendar with holidays, say, has no name that brings it back. The dates stay all the same.
        return index.freqstr if to_offset(index.freqstr) == index.freq else None
    except ValueError:
        return None


def _series(values: Any, length: int) -> Any:
    if not isinstance(values, np.ndarray | _ExtensionArray) or values.shape != (length,):
        raise CodecError("a malformed message")
    # With its dtype stated, pandas leaves objects as they are and guesses no text or dates.
    return pd.Series(values, dtype=values.dtype)


def _frame(data: Any, index: Any, columns: Any) -> Any:
    if isinstance(data, list):
        numbered = {place: _series(values, len(index)) for place, values in enumerate(data)}
        frame = pd.DataFrame(numbered, index=pd.RangeIndex(len(index)))
    else:
        frame = pd.DataFrame(data, dtype=data.dtype)
    frame.index, frame.columns = index, columns
    return frame


def _multi_index(levels: list[Any], codes: list[Any], names: list[Any]) -> Any:
    has_levels = all(isinstance(level, pd.Index) for level in levels)
    if not has_levels or not all(_is_vector(code, "i") for code in codes):
        raise CodecError("a malformed message")
    return pd.MultiIndex(levels, codes, names=names, verify_integrity=True)


def _is_vector(value: Any, kinds: str) -> bool:
    return type(value) is np.ndarray and value.ndim == 1 and value.dtype.kind in kinds


def _array_parts(array: Any) -> tuple[Any, ...] | None:
    dtype = array.dtype
    if isinstance(dtype, pd.CategoricalDtype):
        _require_exact([dtype.categories])
        return "categorical", array.codes, dtype.categories, bool(dtype.ordered)
    if isinstance(dtype, pd.StringDtype):
        return "text", array.to_numpy(dtype=object, na_value=None), dtype.storage, dtype.na_value is pd.NA
    if type(array) in _NULLABLE.values():
        return "nullable", array.to_numpy(dtype.numpy_dtype, na_value=dtype.numpy_dtype.type(0)), array.isna()
    if isinstance(dtype, pd.DatetimeTZDtype):
        return "zoned", array.tz_convert(None).to_numpy(), exact_zone(dtype.tz), is_of_pytz(dtype.tz)
    if isinstance(dtype, pd.PeriodDtype):
        return "periods", array.asi8, dtype.name
    if isinstance(dtype, pd.IntervalDtype):
        _require_exact([array.left])
        return "intervals", array.left, array.right, array.closed
    if type(array) in (pd.arrays.DatetimeArray, pd.arrays.TimedeltaArray, pd.arrays.NumpyExtensionArray):
        return "wrapped", array.to_numpy()
    return None


def _build_array(pieces: list[Any]) -> Any:
    # No dtype or time zone is looked up by a name from the message: some names make pandas open a file.
    match pieces:
        case ["categorical", codes, pd.Index() as categories, bool(ordered)] if _is_vector(codes, "i"):
            return pd.Categorical.from_codes(codes, categories, ordered)
        case ["text", cells, "python" | "pyarrow" as storage, bool(uses_na)] if _is_vector(cells, "O"):
            if all(cell is None or isinstance(cell, str) for cell in cells):
                dtype = pd.StringDtype(storage) if uses_na else pd.StringDtype(storage, np.nan)
                return pd.array(cells, dtype=dtype)
        case ["nullable", values, missing] if _is_vector(values, "biuf") and _is_vector(missing, "b"):
            return _NULLABLE[values.dtype.kind](values, missing)
        case ["zoned", moments, ZoneInfo() as zone, True] if _is_vector(moments, "M"):
            # To pandas 2, whose zones are pytz's, the standard zone of the same name makes another dtype.
            import pytz

            return pd.array(moments).tz_localize("UTC").tz_convert(pytz.timezone(zone.key))
        case ["zoned", moments, tzinfo() as zone, False] if _is_vector(moments, "M"):
            return pd.array(moments).tz_localize("UTC").tz_convert(zone)
        case ["periods", ordinals, str(name)] if _is_vector(ordinals, "i"):
            return pd.arrays.PeriodArray(ordinals, dtype=pd.PeriodDtype(name))
        case ["intervals", pd.Index() as left, pd.Index() as right, str(closed)]:
            return pd.arrays.IntervalArray.from_arrays(left, right, closed)
        case ["wrapped", np.ndarray(ndim=1) as values]:
            return pd.array(values, dtype=values.dtype)
    raise CodecError("a malformed message")


def _scalar_parts(value: Any) -> tuple[Any, ...] | None:
    kind = type(value)
    if value is pd.NA:
        return ("NA",)
    if value is pd.NaT:
        return ("NaT",)
    if kind is pd.Timestamp:
        return "timestamp", value.to_datetime64(), exact_zone(value.tz)
    if kind is pd.Timedelta:
        return "duration", value.to_timedelta64()
    if kind is pd.Period:
        return "period", value.ordinal, pd.PeriodDtype(value.freq).name
    if kind is pd.Interval:
        return "interval", value.left, value.right, value.closed
    return None


def _build_scalar(pieces: list[Any]) -> Any:
    match pieces:
        case ["NA"]:
            return pd.NA
        case ["NaT"]:
            return pd.NaT
        case ["timestamp", np.datetime64() as moment, None]:
            return pd.Timestamp(moment)
        case ["timestamp", np.datetime64() as moment, tzinfo() as zone]:
            return pd.Timestamp(moment).tz_localize("UTC").tz_convert(zone)
        case ["duration", np.timedelta64() as length]:
            return pd.Timedelta(length)
        case ["period", int(ordinal), str(name)]:
            return pd.Period(ordinal=ordinal, freq=pd.PeriodDtype(name).freq)
        case ["interval", left, right, str(closed)]:
            return pd.Interval(left, right, closed)
    raise CodecError("a malformed message")
