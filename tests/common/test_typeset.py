"""A formula in TeX, grouped as it was read."""

import pytest

from autograder.common.formula import FormulaError
from autograder.common.typeset import typeset


@pytest.mark.parametrize(
    ("text", "tex"),
    [
        ("N1/N1+N2+N3", r"\frac{N_{1}}{N_{1}} + N_{2} + N_{3}"),
        ("N1/(N1+N2)", r"\frac{N_{1}}{N_{1} + N_{2}}"),
        ("1/2*v", r"\frac{1}{2} \cdot v"),
        ("a-(b-c)", r"a - \left(b - c\right)"),
        ("a - -b", r"a - \left(-b\right)"),
        ("-x^2", "-{x}^{2}"),
        ("(-x)^2", r"{\left(-x\right)}^{2}"),
        ("(a/b)^c-1", r"{\left(\frac{a}{b}\right)}^{c} - 1"),
        ("lambda*(n_k - θ_1)", r"\lambda \cdot \left(n_{k} - \theta_{1}\right)"),
        ("np.log(p) + log(p, 2)", r"\ln\left(p\right) + \log_{2}\left(p\right)"),
        ("logit(a_b_c)*1e-9", r"\mathrm{logit}\left(\mathrm{a\_b}_{c}\right) \cdot 1 \cdot 10^{-9}"),
    ],
)
def test_the_grouping_is_that_of_the_reading(text, tex):
    assert typeset(text) == tex


@pytest.mark.parametrize("text", ["'<b>'", "x % 2", "a.b", "2x +", "-" * 500 + "x"])
def test_what_is_no_formula_is_refused(text):
    with pytest.raises(FormulaError):
        typeset(text)
