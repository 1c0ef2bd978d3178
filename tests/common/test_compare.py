from fractions import Fraction

import numpy as np
import pytest
from scipy import sparse

from autograder.common.compare import difference, show

TABLE = np.array([[0.5, 0.25, 1], [2, 3, 4]])


@pytest.mark.parametrize(
    ("actual", "expected"),
    [
        ([(Fraction(1, 2), 0.25, True), (2, 3, 4)], TABLE),
        (sparse.csr_array(TABLE), TABLE),
        ([TABLE, np.array([1.0])], (TABLE, 1.0)),
        (np.array(["a", "b"], dtype=object), ["a", "b"]),
        ([-np.inf, np.nan], np.array([-np.inf, np.nan])),
        (2**100, 2**100),
        ([2, 1], {1, 2}),
    ],
)
def test_alike(actual, expected):
    assert difference(actual, expected) is None


@pytest.mark.parametrize(
    ("actual", "expected", "words"),
    [
        (None, TABLE, "`return` missing"),
        (TABLE.T, TABLE, "wrong way round"),
        (TABLE[0], TABLE, "too few axes"),
        (TABLE * np.nan, TABLE, "NaN"),
        (TABLE + 1e-4, TABLE, "other values"),
        (-1e300, -np.inf, "another value"),
        ([np.inf, 1], [1, np.inf], "in the wrong place"),
        ([np.inf, np.inf], [1, np.inf], "overflow"),
        ([np.inf, 1], [1, -np.inf], "overflow"),
        ([np.inf, 1], [1, 1], "overflow"),
        ("0.5", 0.5, "text"),
        ([0, 1], ["0", "1"], "other than text"),
        (2**100 - 1, 2**100, "another value"),
        (2147483648.0, 2147483646, "another value"),
        ((TABLE, 2), (TABLE, 1.0), "part 2"),
        ([[1, 2], [3]], TABLE, "unequal length"),
    ],
)
def test_different(actual, expected, words):
    assert words in difference(actual, expected)


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ((5.0,), "(5,)"),
        ((5.0, 1 / 3), "(5, 0.333333)"),
        ((), "()"),
        ([5.0], "[5]"),
        (-0.0, "0"),
        (np.array([-0.0, -1e-30]), "[0, -1e-30]"),
    ],
)
def test_a_value_is_shown_as_it_would_be_typed(value, text):
    assert show(value) == text
