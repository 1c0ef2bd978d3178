"""Checks of the typed answers."""

import numpy as np
import pytest

from autograder.checks import (
    Probability,
    TypedFormula,
    assert_choice,
    assert_formula,
    assert_number,
    follows,
)

COUNTS = {"h": (1, 9), "n_k": (10, 30)}
LIKELIHOOD = COUNTS | {"theta": (0.05, 0.95)}
POSTERIOR = COUNTS | {"a": (1, 6), "b": (1, 6)}
SIZES = dict.fromkeys(["n0", "n1", "n2"], (1, 50))
ALPHA = {"alpha": (0.1, 10)}


@pytest.mark.question("rate_term")
def test_rate_term(student, reference):
    """The formula holds for any counts and rate."""
    assert_formula(student.rate_term, reference.rate_term, LIKELIHOOD)


@follows("multiplier")
def multiplier_from_the_constraint(stationary_prior: TypedFormula):
    at_1, at_2 = stationary_prior(n0=7, **{"lambda": np.array([1, 2])})
    if not np.isclose(at_1, 2 * at_2):
        return None  # The sum below solves the constraint only for something over lambda.
    return " + ".join(str(stationary_prior.at(n0=size, **{"lambda": 1})) for size in SIZES)


@follows("prior_mle")
def prior_at_the_multiplier(stationary_prior: TypedFormula, multiplier: TypedFormula):
    return stationary_prior.at(**{"lambda": multiplier})


@pytest.mark.question("prior_mle")
class TestPriorMle:
    @pytest.mark.weight(0.5)
    def test_stationary_point(self, student, reference):
        """The stationary point, in terms of the multiplier."""
        ranges = {"n0": (1, 50), "lambda": (1, 100)}
        assert_formula(student.stationary_prior, reference.stationary_prior, ranges)

    @pytest.mark.weight(1)
    def test_multiplier(self, student, reference):
        """The multiplier."""
        assert_formula(student.multiplier, reference.multiplier, SIZES)

    @pytest.mark.weight(0.5)
    def test_estimate(self, student, reference):
        """The estimate of the prior."""
        assert_formula(student.prior_mle, reference.prior_mle, SIZES)


def on_and_off(rate_term):
    """A and B, as formulas, if the term is A ln(theta) + B ln(1 - theta). Otherwise None."""
    total = f"{rate_term.at(theta=0.5)} / ln(0.5)"
    excess = f"({rate_term.at(theta=0.75)} - {rate_term.at(theta=0.25)}) / ln(3)"
    on, off = TypedFormula(f"({total} + {excess}) / 2"), TypedFormula(f"({total} - {excess}) / 2")
    rebuilt = on(h=3, n_k=11) * np.log(0.1) + off(h=3, n_k=11) * np.log(0.9)
    return (on, off) if np.isclose(rebuilt, rate_term(h=3, n_k=11, theta=0.1)) else None


@follows("rate_mle")
def peak_of_the_term(rate_term: TypedFormula):
    if counts := on_and_off(rate_term):
        return f"1 / (1 + {counts[1]} / {counts[0]})"
    return None


@follows("curvature")
def second_derivative(rate_term: TypedFormula):
    if counts := on_and_off(rate_term):
        return f"-{counts[0]} / theta^2 - {counts[1]} / (1 - theta)^2"
    return None


@pytest.mark.question("rate_mle")
class TestRateMle:
    def test_estimate(self, student, reference):
        """The estimate of the rate."""
        assert_formula(student.rate_mle, reference.rate_mle, COUNTS)

    def test_curvature(self, student, reference):
        """The second derivative, at any rate."""
        assert_formula(student.curvature, reference.curvature, LIKELIHOOD)


@follows("mle_value")
def estimate_for_three_of_ten(rate_mle: TypedFormula) -> Probability:
    return rate_mle(h=3, n_k=10)


@follows("curvature_value")
def curvature_at_the_estimate(curvature: TypedFormula, mle_value: Probability):
    return curvature(h=3, n_k=10, theta=mle_value)


@pytest.mark.question("three_of_ten")
class TestThreeOfTen:
    @pytest.mark.weight(0.5)
    def test_estimate(self, student, reference):
        """The maximum-likelihood estimate."""
        assert_number(student.mle_value, reference.mle_value)

    @pytest.mark.weight(0.5)
    def test_curvature(self, student, reference):
        """The second derivative at the estimate."""
        assert_number(student.curvature_value, reference.curvature_value, atol=5e-3)


@pytest.mark.question("beta_posterior")
class TestBetaPosterior:
    @pytest.mark.weight(0.5)
    def test_first(self, student, reference):
        """The posterior's first parameter, for a prior that need not be symmetric."""
        assert_formula(student.posterior_a, reference.posterior_a, POSTERIOR)

    @pytest.mark.weight(0.5)
    def test_second(self, student, reference):
        """The posterior's second parameter, for a prior that need not be symmetric."""
        assert_formula(student.posterior_b, reference.posterior_b, POSTERIOR)


@follows("map_formula")
def mode_of_the_posterior(posterior_a: TypedFormula, posterior_b: TypedFormula):
    return f"({posterior_a} - 1) / ({posterior_a} + {posterior_b} - 2)"


@pytest.mark.question("map_formula")
@pytest.mark.weight(2)
def test_map_formula(student, reference):
    """The mode, for a prior that need not be symmetric."""
    assert_formula(student.map_formula, reference.map_formula, POSTERIOR)


def posterior_mean(posterior_a, posterior_b):
    return TypedFormula(f"{posterior_a} / ({posterior_a} + {posterior_b})")


@follows("modes")
def three_modes(map_formula: TypedFormula) -> Probability:
    return map_formula(h=3, n_k=10, a=[1, 2, 2], b=[1, 2, 5])


@follows("means")
def two_means(posterior_a: TypedFormula, posterior_b: TypedFormula) -> Probability:
    return posterior_mean(posterior_a, posterior_b)(h=3, n_k=10, a=[1, 2], b=[1, 2])


@pytest.mark.question("five_estimates")
class TestFiveEstimates:
    def test_modes(self, student, reference):
        """The mode under each prior."""
        assert_number(student.modes, reference.modes, by_entry=True)

    def test_means(self, student, reference):
        """The mean under each prior."""
        assert_number(student.means, reference.means, by_entry=True)


def prior_that_smooths(estimate):
    """The `a` at which an estimate is add-alpha smoothing, if that is alpha plus a whole number."""
    alpha = np.array([2.5, 4.25])
    for shift in range(-2, 4):
        if np.allclose(
            estimate(h=3, n_k=11, a=alpha + shift, b=alpha + shift), (3 + alpha) / (11 + 2 * alpha)
        ):
            return f"alpha + {shift}"
    return None


@follows("a_for_mode")
def prior_for_the_mode(map_formula: TypedFormula):
    return prior_that_smooths(map_formula)


@follows("a_for_mean")
def prior_for_the_mean(posterior_a: TypedFormula, posterior_b: TypedFormula):
    return prior_that_smooths(posterior_mean(posterior_a, posterior_b))


@pytest.mark.question("matching_prior")
class TestMatchingPrior:
    def test_mode(self, student, reference):
        """The prior whose posterior mode is the smoothed rate."""
        assert_formula(student.a_for_mode, reference.a_for_mode, ALPHA)

    def test_mean(self, student, reference):
        """The prior whose posterior mean is the smoothed rate."""
        assert_formula(student.a_for_mean, reference.a_for_mean, ALPHA)


@pytest.mark.question("limits")
def test_limits(student, reference):
    """The three true statements."""
    assert_choice(student.true_statements, reference.true_statements)


@follows("data_weight")
def width_of_the_range(rate_range: Probability) -> Probability:
    return rate_range[1] - rate_range[0]


@pytest.mark.question("heavy_rates")
class TestHeavyRates:
    def test_range(self, student, reference):
        """The smallest and the largest smoothed rate."""
        assert_number(student.rate_range, reference.rate_range, by_entry=True)

    def test_data_weight(self, student, reference):
        """The weight that the data keep."""
        assert_number(student.data_weight, reference.data_weight)


# Rounding a small rate to four decimals moves its logarithm by more than the usual tolerance.


@pytest.mark.question("heavy_weights")
@pytest.mark.weight(2)
def test_heavy_weights(student, reference):
    """The word's weight under light and under heavy smoothing."""
    assert_number(student.word_weights, reference.word_weights, atol=2e-3, by_entry=True)


@pytest.mark.question("imbalance")
class TestImbalance:
    @pytest.mark.weight(1.5)
    def test_unseen_word(self, student, reference):
        """What one absent, unseen word adds."""
        assert_number(student.unseen_term, reference.unseen_term)

    @pytest.mark.weight(0.5)
    def test_prior(self, student, reference):
        """What the priors add."""
        assert_number(student.prior_term, reference.prior_term)
