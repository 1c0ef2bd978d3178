"""Each value crosses as itself, or stays behind with a stand-in, or is refused."""

import contextlib
import enum
import subprocess
import sys
import types
from collections import Counter, OrderedDict, defaultdict, deque, namedtuple
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple
from zoneinfo import ZoneInfo

import msgspec
import numpy as np
import pandas as pd
import pytest
from dateutil.tz import tzoffset
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.checks import assert_matches
from autograder.checks.subject import Link, LocalNotebook, Subject
from autograder.sandbox.codec import CodecError, decode, encode


class Point(NamedTuple):
    x: int
    y: float = 0.5


DAYS = pd.date_range("2024-03-30", periods=3)
COLUMNS = {
    "float32": np.float32([0.5, np.nan, 2]),
    "bool": [True, False, True],
    "text": ["a", None, "c"],
    "objects": pd.Series(["a", "b", "c"], dtype=object),
    "mixed": [1, "a", (2, None)],
    "dates": [date(2024, 1, 1)] * 3,
    "string": pd.array(["a", None, "c"], dtype="string"),
    "Int8": pd.array([1, None, 3], dtype="Int8"),
    "Float64": pd.array([0.5, None, 3], dtype="Float64"),
    "boolean": pd.array([True, None, False]),
    "categorical": pd.Categorical(["lo", None, "hi"], ["lo", "mid", "hi"], ordered=True),
    "bins": pd.cut([1, 5, 9], 2),
    "naive": DAYS.as_unit("s"),
    "zoned": DAYS.tz_localize("Europe/Paris"),
    "gaps": pd.to_datetime(["2024-01-01", None, "2024-01-02"], utc=True),
    "durations": DAYS - DAYS[0],
    "periods": pd.period_range("2024-01", periods=3, freq="M"),
    "intervals": pd.interval_range(0, 3),
}
FRAME = pd.DataFrame(COLUMNS)
INDEXES = [
    *(pd.Index(FRAME[name]) for name in FRAME),
    pd.RangeIndex(9, 0, -3, name="n"),
    pd.date_range("2024-01-01", periods=3, freq="W", tz="Asia/Tokyo"),
    pd.MultiIndex.from_arrays([["a", "a", None], DAYS], names=["key", None]),
]
TABLES = [
    FRAME,
    FRAME.iloc[:0],
    FRAME[[]],
    FRAME[["text", "text", "bool"]],
    FRAME[["objects"]],
    FRAME[["naive"]],
    FRAME.groupby("categorical", observed=False).agg({"float32": ["min", "max"]}),
    pd.DataFrame(),
    pd.DataFrame(np.eye(2), index=["b", "a"]).rename_axis(index="row", columns="column"),
    *(FRAME[name] for name in FRAME),
    *(pd.Series([1, 2, 3], index, name=("a", 1)) for index in INDEXES),
]
OTHERS = [
    *INDEXES,
    *(FRAME[name].array for name in FRAME),
    *(FRAME[name].iloc[0] for name in ("bins", "naive", "zoned", "durations", "periods")),
    [pd.NA, pd.NaT],
    np.array([[1, 2]]).view(np.matrix),
    np.ma.array([1.5, 2], mask=[True, False], fill_value=-1),
    np.array(["2024-01-01", "NaT"], "M8[ns]"),
    np.array([3], "m8[h]"),
    np.array([b"ab"]),
    np.array(["ab"], np.dtypes.StringDType()),
    np.array([(1, "a", [2, 3])], [("n", "i2"), ("s", "U2"), ("v", "f4", 2)]),
    np.rec.fromrecords([(1, 2.5)], names="a,b"),
    np.array([Fraction(1, 3)]),
    np.datetime64("2024-01-01"),
    np.timedelta64(3, "D"),
    Counter("aab"),
    OrderedDict(b=1, a=2),
    defaultdict(list, a=[1]),
    deque([1], maxlen=3),
    namedtuple("Pair", "a b")(1, [2]),
    Point(1),
    range(2, 9, 3),
    Decimal("0.10"),
    2**200,
    1 + 2j,
    date(2024, 2, 29),
    datetime(2024, 10, 27, 2, 30, tzinfo=ZoneInfo("Europe/Paris"), fold=1),
    time(1, 2, tzinfo=UTC),
    timedelta(-1, 5),
]


@pytest.mark.parametrize("table", TABLES)
def test_a_table_crosses_whole(table):
    back = decode(encode(table))
    same = pd.testing.assert_frame_equal if table.ndim == 2 else pd.testing.assert_series_equal
    same(back, table, check_exact=True, check_index_type=True)
    assert_matches(back, table)


@pytest.mark.parametrize("value", OTHERS, ids=lambda value: type(value).__name__)
def test_other_values_cross_as_themselves(value):
    back = decode(encode(value))
    assert (type(back).__name__, repr(back)) == (type(value).__name__, repr(value))
    assert_matches(back, value)


class Tensor:
    device = "cpu"

    def __array__(self, dtype=None, copy=None):
        return np.array([1.0, 2.0])


class Model(dict):
    def total(self):
        return sum(self.values())


class Segment(NamedTuple):
    start: int
    end: int

    def length(self):
        return self.end - self.start


class Table(pd.DataFrame):
    @property
    def _constructor(self):
        return Table


def notebook(**names):
    return Subject(Link(LocalNotebook(names | {"kind": lambda value: type(value).__name__}).ask))


RESEMBLING = [
    (pd.Series(1, DAYS.tz_localize(tzoffset(None, 9 * 3600))), pd.Series(1, DAYS.tz_localize("Asia/Tokyo"))),
    (Tensor(), [1, 2]),
    (Model(a=1), {"a": 1}),
    (Segment(1, 4), (1, 4)),
    (defaultdict(lambda: 0.5, a=1), {"a": 1}),
    (types.MappingProxyType({"a": 1}), {"a": 1}),
    ({"a": 1}.keys(), ["a"]),
    (enum.IntEnum("Level", "LOW").LOW, 1),
    (enum.StrEnum("Label", "SPAM").SPAM, "spam"),
    (Table({"a": [1]}, index=["r"]), pd.DataFrame({"a": [1]}, index=["r"])),
    (pd.Series([0, 1], ["a", "b"], dtype="Sparse[int]"), pd.Series([0, 1], ["a", "b"])),
]


@pytest.mark.parametrize(("value", "content"), RESEMBLING, ids=lambda value: type(value).__name__)
def test_what_resembles_data_is_judged_as_data_and_goes_home_as_itself(value, content):
    student = notebook(result=value)
    assert_matches(student.result, content)
    assert student.kind(student.result) == type(value).__name__
    with pytest.raises(TypeError, match=f"this {type(value).__name__} cannot arrive as itself"):
        student.kind(value)


def test_a_stand_in_has_its_originals_attributes():
    student = notebook(model=Model(a=1, b=2), segment=Segment(1, 4), tensor=Tensor())
    assert (student.model.total(), student.segment.length(), student.segment.end) == (3, 3, 4)
    assert (student.tensor.device, repr(student.tensor.sum()), (student.tensor + 1)[0]) == (
        "cpu",
        "np.float64(3.0)",
        2,
    )


def test_a_stand_in_is_its_content_abroad_or_once_changed():
    student, reference = (
        notebook(model=Model(a=1)),
        notebook(model=Model(a=2), entry=lambda model: model["a"]),
    )
    model, _ = student.model, reference.model
    assert reference.entry(model) == 1
    model["a"] = 5
    assert student.kind(model) == "dict"


def test_one_call_does_not_change_the_model_of_the_next():
    student = notebook(model=defaultdict(lambda: 0.5), look_up=lambda model, key: (model[key], len(model)))
    model = student.model
    assert [student.look_up(model, key) for key in "ab"] == [(0.5, 1)] * 2


@pytest.mark.parametrize(
    "tree",
    [
        ["standard", ["range", 0, 10**12, 1]],
        ["standard", ["decimal", "1e999999"]],
        ["standard", ["zone", "../UTC"]],
        ["standard", ["namedtuple", "no name", ["list", ["a"]], ["list", [1]]]],
        ["array", "O", [1], bytes(8)],
        ["array", "<U1", [1], b"\xff" * 4],
        ["array", "<f8", [10**12, 0], b""],
        ["pandas", ["range_index", 0, 10**12, 1, None]],
        ["pandas", ["series", 0, ["pandas", ["range_index", 0, 5, 1, None]], None, ["dict", [], []]]],
        ["list", [["standard", ["range", 0, 10**6, 1]]] * 100],
    ],
)
def test_a_small_message_cannot_ask_for_much(tree):
    with pytest.raises(CodecError):
        decode(msgspec.msgpack.encode(tree))


def places(tree):
    for index, part in enumerate(tree):
        yield tree, index
        if isinstance(part, list):
            yield from places(part)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.data())
def test_a_damaged_message_gives_data_or_a_codec_error(data):
    values = [*TABLES[1:], *OTHERS]
    tree = msgspec.msgpack.decode(encode(values[data.draw(st.integers(0, len(values) - 1))]))
    spots = list(places(tree))
    others = [None, -1, 7, "x", b"\x7f" * 3, ["ref", 0], *(owner[index] for owner, index in spots)]
    owner, index = spots[data.draw(st.integers(0, len(spots) - 1))]
    owner[index] = msgspec.msgpack.decode(msgspec.msgpack.encode(data.draw(st.sampled_from(others))))
    with contextlib.suppress(CodecError):
        encode(decode(msgspec.msgpack.encode(tree)))


def test_pandas_is_imported_only_for_its_own_values():
    program = """import sys, numpy, collections
from autograder.checks import assert_matches
from autograder.sandbox.codec import decode, encode
value = [numpy.eye(2), collections.Counter("ab"), range(2)]
assert_matches(decode(encode(value)), value)
assert "pandas" not in sys.modules"""
    subprocess.run([sys.executable, "-c", program], check=True)
