"""The default tolerance, as a hidden and as a visible check apply it."""

import sys

import numpy as np
import pytest

from autograder.checks import Failed, assert_by_class, assert_matches
from autograder.student import check

X = np.random.default_rng(0).normal(3, 2, (200, 5))
X32 = np.float32(X)
RATES = np.array([0.002, 0.3, 1.0])


@pytest.fixture
def passes(monkeypatch, capsys):
    def judge(actual, expected, **tolerances):
        monkeypatch.setattr(sys.modules["__main__"], "result", actual, raising=False)
        check.call("result", expected, **tolerances)
        visibly = capsys.readouterr().out.startswith("✓")
        try:
            assert_matches(actual, expected, **tolerances)
        except Failed:
            assert not visibly
            return False
        assert visibly
        return True

    return judge


RIGHT = {
    "float32": (X32.var(axis=0), X.var(axis=0)),
    "float32 inside": (np.float64(X32.sum(axis=0)) / 200, X.mean(axis=0)),
    "float32, large": (X32 * 1e9, X * 1e9),
    "float32, small": (X32 * 1e-7, X * 1e-7),
    "cancellation": (X32 - X32.mean(axis=0), X - X.mean(axis=0)),
    "cancellation to zero": ((X32 - X32.mean(axis=0)).mean(axis=0), (X - X.mean(axis=0)).mean(axis=0)),
    "a key typed as an integer": (np.float32(0.1) * 30_000 + np.float32(3e-4), 3000),
    "a key typed to six decimals": (0.0001234, 0.000123),
    "a guard on a variance": (np.array([0, 1e-8, 2]) + 1e-9, [0, 1e-8, 2]),
    "a guard in a logarithm": (np.log(RATES + 1e-9), np.log(RATES)),
}
WRONG = {
    "the other divisor": (X.var(axis=0, ddof=1), X.var(axis=0)),
    "the other divisor, in small units": ((X / 1e3).var(axis=0, ddof=1), (X / 1e3).var(axis=0)),
    "rounded to four decimals": (0.3333, 1 / 3),
    "zero for a small value": (0.0, 1e-7),
    "zero for a small entry": ([1.0, 0.0], [1 - 1e-7, 1e-7]),
    "twice a small value": (2e-6, 1e-6),
    "small for tiny": (1e-7, 1e-40),
    "a slip beside a huge entry": ([1e9, 0.501], [1e9, 0.5]),
    "the next count": ([1_000_001.0], [1_000_000]),
    "a guard in the logarithm of zero": (np.log([1e-9]), [-np.inf]),
}


@pytest.mark.parametrize("case", RIGHT)
def test_rounding_and_guards_cost_nothing(passes, case):
    assert passes(*RIGHT[case])


@pytest.mark.parametrize("case", WRONG)
def test_near_misses_fail(passes, case):
    assert not passes(*WRONG[case])


@pytest.mark.parametrize(
    ("actual", "expected", "stated", "verdict"),
    [
        (1 + 1e-7, 1.0, {"rtol": 1e-12}, False),
        (1 + 1e-7, 1.0, {"atol": 1e-12}, False),
        (1e-12, 0.0, {"rtol": 1e-5, "atol": 0}, False),
        (np.float32(1e-20), 1e-20, {"rtol": 1e-5, "atol": 0}, True),
        (np.float32(1e7 / 3), 1e7 / 3, {"atol": 1e-3}, True),
        (1e7 + 1, 1e7, {"rtol": 0, "atol": 1e-3}, False),
    ],
)
def test_a_stated_tolerance_holds(passes, actual, expected, stated, verdict):
    assert passes(actual, expected, **stated) is verdict


def test_rows_by_class_have_the_same_tolerance():
    expected = np.array([0, 1]), np.array([1 / 3, 2 / 3])
    fit = [1, 0], np.float32([2 / 3, 1 / 3])
    assert_by_class(fit, expected, 1)
    with pytest.raises(Failed):
        assert_by_class(fit, expected, 1, rtol=1e-12)
