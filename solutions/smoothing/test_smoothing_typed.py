"""Checks of the typed answers."""

import pytest

from autograder.checks import assert_choice, assert_formula, assert_number

COUNTS = {"h": (1, 9), "n_k": (10, 30)}
LIKELIHOOD = COUNTS | {"theta": (0.05, 0.95)}
POSTERIOR = COUNTS | {"a": (1, 6), "b": (1, 6)}
SIZES = dict.fromkeys(["n0", "n1", "n2"], (1, 50))
ALPHA = {"alpha": (0.1, 10)}


@pytest.mark.question("rate_term")
def test_rate_term(student, reference):
    """The formula holds for any counts and rate."""
    assert_formula(student.rate_term, reference.rate_term, LIKELIHOOD)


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


@pytest.mark.question("rate_mle")
class TestRateMle:
    def test_estimate(self, student, reference):
        """The estimate of the rate."""
        assert_formula(student.rate_mle, reference.rate_mle, COUNTS)

    def test_curvature(self, student, reference):
        """The second derivative, at any rate."""
        assert_formula(student.curvature, reference.curvature, LIKELIHOOD)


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


@pytest.mark.question("map_formula")
@pytest.mark.weight(2)
def test_map_formula(student, reference):
    """The mode, for a prior that need not be symmetric."""
    assert_formula(student.map_formula, reference.map_formula, POSTERIOR)


@pytest.mark.question("five_estimates")
class TestFiveEstimates:
    @pytest.mark.weight(0.25)
    def test_flat_mode(self, student, reference):
        """The mode under the flat prior."""
        assert_number(student.modes, reference.modes, part=0)

    @pytest.mark.weight(0.25)
    def test_symmetric_mode(self, student, reference):
        """The mode under the symmetric bump."""
        assert_number(student.modes, reference.modes, part=1)

    @pytest.mark.weight(0.5)
    def test_lopsided_mode(self, student, reference):
        """The mode under the lopsided prior."""
        assert_number(student.modes, reference.modes, part=2)

    @pytest.mark.weight(0.5)
    def test_flat_mean(self, student, reference):
        """The mean under the flat prior."""
        assert_number(student.means, reference.means, part=0)

    @pytest.mark.weight(0.5)
    def test_symmetric_mean(self, student, reference):
        """The mean under the symmetric bump."""
        assert_number(student.means, reference.means, part=1)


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


@pytest.mark.question("heavy_rates")
class TestHeavyRates:
    @pytest.mark.weight(0.5)
    def test_smallest(self, student, reference):
        """The smallest smoothed rate."""
        assert_number(student.rate_range, reference.rate_range, part=0)

    @pytest.mark.weight(0.5)
    def test_largest(self, student, reference):
        """The largest smoothed rate."""
        assert_number(student.rate_range, reference.rate_range, part=1)

    def test_data_weight(self, student, reference):
        """The weight that the data keep."""
        assert_number(student.data_weight, reference.data_weight)


# Rounding a small rate to four decimals moves its logarithm by more than the usual tolerance.
@pytest.mark.question("heavy_weights")
class TestHeavyWeights:
    def test_light(self, student, reference):
        """The word's weight under light smoothing."""
        assert_number(student.word_weights, reference.word_weights, part=0, atol=2e-3)

    def test_heavy(self, student, reference):
        """The word's weight under heavy smoothing."""
        assert_number(student.word_weights, reference.word_weights, part=1, atol=2e-3)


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
