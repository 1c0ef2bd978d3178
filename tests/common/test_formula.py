import contextlib
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.common.formula import FormulaError, parse_formula, read_number

quick = settings(max_examples=200, derandomize=True, deadline=None, database=None)
sums = st.recursive(
    st.sampled_from(["x", "2", "0.5"]),
    lambda inner: st.tuples(inner, st.sampled_from("+-*"), inner).map(lambda parts: f"({' '.join(parts)})"),
    max_leaves=12,
)


@quick
@given(sums)
def test_arithmetic_agrees_with_python(text):
    assert parse_formula(text, ["x"])({"x": 1.5}) == pytest.approx(eval(text, {"x": 1.5}))


@quick
@given(st.text() | st.text("x19.e+-*/^(),ln _"))
def test_any_text_is_a_float_or_a_formula_error(text):
    with contextlib.suppress(FormulaError):
        assert isinstance(parse_formula(text, ["x"])({"x": 2}), float)


@pytest.mark.parametrize(
    "text", ["λ·θ₁^2", "lambda * theta_1**2", "np.exp(2*ln(theta1)) × lambda", "[θ1²]*λ"]
)
def test_spellings(text):
    assert parse_formula(text, ["lambda", "theta1"])({"lambda": 2, "theta1": 3}) == pytest.approx(18)


@pytest.mark.parametrize(
    "text", ["2x", "x(1+x)", "y", "__import__('os')", "x.real", "-" * 500 + "x", "x+" * 600 + "x"]
)
def test_refused(text):
    with pytest.raises(FormulaError):
        parse_formula(text, ["x"])


def test_a_huge_power_is_undefined_and_quick():
    assert math.isnan(parse_formula("9^9^9^9")({}))


def test_numbers():
    assert {read_number(text) for text in ("0.8", "4/5", "80%", " 8e-1 ")} == {0.8}
    with pytest.raises(FormulaError, match="comma"):
        read_number("0,8")
