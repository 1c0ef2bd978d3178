import contextlib
import math
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.common.answers import UnreadableAnswer, read_formula, read_numbers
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
@given(st.text() | st.text("x19.e+-*/^(),ln _√π²⁻½₂·%"))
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


AS_MEANT = {
    "10⁴": 1e4,
    "0.5⁴": 0.0625,
    "2¹⁰": 1024,
    "9×10⁻³": 0.009,
    "9 x 10^-3": 0.009,
    "9 · 10^−3": 0.009,
    "(1/2)⁻²": 4,
    "2⋅3": 6,
    "1½": 1.5,
    "3¹⁄₂": 3.5,
    "¾": 0.75,
    "√2/2": 2**-0.5,
    "2√3": 12**0.5,
    "1/√(2π)": math.tau**-0.5,
    "√π": math.pi**0.5,
    "Pi/4": math.pi / 4,
    "3.14159": 3.14159,
    "LN(2)": math.log(2),
    "log₂(8)": 3,
    "log(8, 2)": 3,
    "max(0,1-3)": 0,
    "100/8%": 0.125,
    "\u200b0.05\xa0": 0.05,
    "007": 7,
    "1.05e-03": 0.00105,
}


@pytest.mark.parametrize(("text", "value"), AS_MEANT.items())
def test_numbers_are_read_as_people_mean_them(text, value):
    assert read_number(text) == pytest.approx(value, rel=1e-12)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("c⁴", 16),
        ("e⁻ᶜ", math.exp(-2)),
        ("√c·r", 3 * 2**0.5),
        ("2π*c", 4 * math.pi),
        ("Pi*c", 2 * math.pi),
        ("3.14159*c", 2 * math.pi),
        ("6.2832*c", 4 * math.pi),
        ("2.71828^c", math.e**2),
        ("3.14*c", 6.28),
        ("13.14159*c", 26.28318),
        ("γ*µ₁", 35),
    ],
)
def test_formulas_are_read_as_people_mean_them(text, value):
    point = {"c": 2, "r": 3, "gamma": 5, "mu1": 7}
    assert read_formula(text, point)(point) == pytest.approx(value, rel=1e-12)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("3 + ln(1,5)/(2*c)", "comma is ambiguous"),
        ("log(2,5)", "comma is ambiguous"),
        ("max(0,5, c)", "comma is ambiguous"),
        ("exp(c, r)", "too many arguments"),
        ("max(c)", "too few arguments"),
        ("r + c/(1-1)", "c / (1 - 1) has no value"),
        ("cr", "c*r"),
        ("3alpha", "3*alpha"),
        ("2 c", "2*c"),
        ("(c+1)r", "* is missing"),
        ("2πσ", "pi*sigma"),
        ("sigma(1+c)", "sigma*(...)"),
        ("1/2π", "2*pi"),
        ("√2π", "brackets round what is under the root"),
        ("ln2", "ln(2)"),
        ("ln c", "followed at once by brackets"),
        ("alhpa", "Did you mean alpha?"),
        ("C", "Did you mean c?"),
        ("y = c", "right-hand side"),
        (r"\frac{c}{r}", "TeX"),
        ("|c|", "abs(x)"),
        ("(c+(r)", "opens 2 and closes 1"),
        ("9x10^3", "letter x"),
        ("1 000", "without spaces"),
        ("0·5", "raised dot"),
        ("10₂", "subscript"),
        ("c # + r", "comment"),
        ("45°", "sign °"),
    ],
)
def test_a_slip_is_named(text, cause):
    with pytest.raises(UnreadableAnswer, match=re.escape(cause)):
        read_formula(text, ["c", "r", "alpha", "sigma"])


@pytest.mark.parametrize(
    ("answer", "cause"),
    [("1 - 20%", "ambiguous"), ([0.2, ...], "not filled in"), ({1, 2}, "no order"), ((-1) ** 0.5, "complex")],
)
def test_a_slip_in_numbers_is_named(answer, cause):
    with pytest.raises(UnreadableAnswer, match=cause):
        read_numbers(answer)


def test_text_and_numbers_mix_in_a_table():
    assert read_numbers(["1/2", math.inf]).tolist() == [0.5, math.inf]
