import math

import numpy as np
import pytest

from autograder.checks import (
    Failed,
    Positive,
    Probability,
    TypedFormula,
    assert_form,
    assert_matches,
    assert_number,
    assert_pure,
    follows,
    typed_numbers,
)

THE_ALARM = {"r": math.log(0.75 / 0.45)}


@follows("inflation")
def ratio_of_the_odds(correct_log_odds: TypedFormula, naive_log_odds: TypedFormula):
    return f"exp({naive_log_odds} - {correct_log_odds})"


@follows("inflation_factor")
def inflation_with_eight_columns(inflation: TypedFormula) -> Positive:
    return inflation(r=0.5, c=8)


def alarms(rng, n=7):
    """Both values, and rates that do not add up to 1, so that the two ratios differ in size."""
    return rng.permutation(n) % 2, rng.uniform(0.1, 0.25), rng.uniform(0.4, 0.65)


@pytest.mark.question("binary_log_ratio")
class TestBinaryLogRatio:
    @pytest.mark.weight(0.625)
    def test_ones(self, student, reference, rng):
        """Observations of 1, with any two rates."""
        x, *rates = alarms(rng)
        arguments = np.ones_like(x), *rates
        assert_matches(student.binary_log_ratio(*arguments), reference.binary_log_ratio(*arguments))

    @pytest.mark.weight(0.625)
    def test_zeros(self, student, reference, rng):
        """Observations of 0, with any two rates."""
        x, *rates = alarms(rng)
        arguments = np.zeros_like(x), *rates
        assert_matches(student.binary_log_ratio(*arguments), reference.binary_log_ratio(*arguments))

    @pytest.mark.weight(0.25)
    def test_booleans(self, student, reference, rng):
        """Boolean observations, of a feature that is commoner in class 0."""
        x, low, high = alarms(rng)
        arguments = x.astype(bool), high, low
        assert_matches(student.binary_log_ratio(*arguments), reference.binary_log_ratio(*arguments))

    @pytest.mark.weight(0.25)
    def test_extreme_rates(self, student, reference, rng):
        """Rates very near 0 and 1."""
        rare_rate, common_rate = rng.uniform(2e-4, 4e-4), 1 - rng.uniform(2e-3, 4e-3)
        for rates in [(rare_rate, common_rate), (common_rate, rare_rate)]:
            arguments = np.array([1, 0, 1]), *rates
            assert_matches(
                student.binary_log_ratio(*arguments), reference.binary_log_ratio(*arguments), atol=1e-4
            )

    @pytest.mark.weight(0.25)
    def test_pure(self, student, reference, rng):
        """Many rows and then a single one; the input stays as it was, and no call affects the next."""
        assert_pure(student.binary_log_ratio, reference.binary_log_ratio, alarms(rng), alarms(rng, 1))


def rows(rng, prior, c, n=7):
    return rng.uniform(0.2, 0.9, n) * rng.permutation(np.resize([1, -1], n)), prior, c


def rare(rng):
    return rng.uniform(0.1, 0.35)


def lopsided_rows(rng, c):
    """A very rare class, and rows that confirm the prior, cancel it and overturn it."""
    return (np.array([-5, 6, 13]) + rng.uniform(0, 0.5, 3)) / c, rng.uniform(1e-3, 2e-3), c


def assert_same_log_ratios(actual, expected):
    """Differences of log-odds between rows, from which the prior term cancels, right or wrong."""
    assert_form(actual, expected)
    actual = np.asarray(actual, dtype=float)
    if not np.all((actual > 0) & (actual < 1)):
        raise Failed("Moderate log-likelihood ratios should give probabilities strictly between 0 and 1.")
    # Near 1, a probability in float32 keeps few digits of its log-odds.
    assert_matches(*(np.diff(np.log(p / (1 - p))) for p in (actual, expected)), atol=1e-4)


@pytest.mark.question("correct_posterior")
class TestCorrectPosterior:
    @pytest.mark.weight(0.25)
    def test_prior_term(self, student, reference, rng):
        """The prior term alone: several columns that say nothing, with unequal priors."""
        arguments = np.zeros(3), rare(rng), 4
        assert_matches(student.correct_posterior(*arguments), reference.correct_posterior(*arguments))

    @pytest.mark.weight(0.25)
    def test_log_ratio_term(self, student, reference, rng):
        """The log-likelihood ratio alone: how the log-odds differ between rows, with several columns."""
        arguments = rows(rng, 0.5, 5)
        assert_same_log_ratios(student.correct_posterior(*arguments), reference.correct_posterior(*arguments))

    @pytest.mark.weight(0.25)
    def test_unequal_priors(self, student, reference, rng):
        """Unequal priors, with several columns, and with one column that overturns a very small prior."""
        for arguments in (rows(rng, rare(rng), 4), lopsided_rows(rng, 1)):
            assert_matches(
                student.correct_posterior(*arguments), reference.correct_posterior(*arguments), atol=1e-5
            )

    @pytest.mark.weight(0.25)
    def test_pure(self, student, reference, rng):
        """Many rows and then a single one; the input stays as it was, and no call affects the next."""
        first, second = rows(rng, 0.5, 2), rows(rng, 1 - rare(rng), 5, n=1)
        assert_pure(student.correct_posterior, reference.correct_posterior, first, second)


@pytest.mark.question("naive_posterior")
class TestNaivePosterior:
    @pytest.mark.weight(0.75)
    def test_prior_term(self, student, reference, rng):
        """The prior term alone: several columns that say nothing, with unequal priors."""
        arguments = np.zeros(3), rare(rng), 4
        assert_matches(student.naive_posterior(*arguments), reference.naive_posterior(*arguments))

    @pytest.mark.weight(1)
    def test_log_ratio_term(self, student, reference, rng):
        """The log-likelihood ratio alone: how the log-odds differ between rows, with several columns."""
        arguments = rows(rng, 0.5, 5)
        assert_same_log_ratios(student.naive_posterior(*arguments), reference.naive_posterior(*arguments))

    @pytest.mark.weight(0.5)
    def test_unequal_priors(self, student, reference, rng):
        """Several columns, with unequal priors, of which one may be very small."""
        for arguments in (rows(rng, rare(rng), 4), lopsided_rows(rng, 2)):
            assert_matches(
                student.naive_posterior(*arguments), reference.naive_posterior(*arguments), atol=1e-5
            )

    @pytest.mark.weight(0.5)
    def test_thousands_of_columns(self, student, reference, rng):
        """Thousands of columns, with log-likelihood ratios of either sign, and one very near 0."""
        arguments = np.array([1, -1, 0.001]) * rng.uniform(0.5, 0.9, 3), 0.5, 2000
        assert_matches(student.naive_posterior(*arguments), reference.naive_posterior(*arguments))

    @pytest.mark.weight(0.25)
    def test_pure(self, student, reference, rng):
        """Many rows and then a single one; the input stays as it was, and no call affects the next."""
        first, second = rows(rng, 1 - rare(rng), 3), rows(rng, rare(rng), 1, n=1)
        assert_pure(student.naive_posterior, reference.naive_posterior, first, second)


def first_count(flips):
    return next((c for c in range(1, 50) if flips(c)), None)


@follows("first_flip")
def flip_by_formula(naive_log_odds: TypedFormula):
    return first_count(lambda c: math.log(0.2 / 0.8) + naive_log_odds(**THE_ALARM, c=c) > 0)


@follows("first_flip")
def flip_by_functions(binary_log_ratio, naive_posterior):
    ringing = np.asarray(binary_log_ratio(np.array([1]), 0.45, 0.75))
    return first_count(lambda c: np.asarray(naive_posterior(ringing, 0.2, c)).item() > 0.5)


@pytest.mark.question("first_flip")
def test_first_flip(student, reference):
    """The smallest number of columns that flips the label."""
    if np.any(typed_numbers(student.first_flip) % 1 > 0):
        raise Failed("A number of columns is whole. Give the first one at which the log-odds is above 0.")
    assert_number(student.first_flip, reference.first_flip)


def normal_classes(rng):
    return rng.uniform(-2, -0.5), rng.uniform(0.4, 0.8), rng.uniform(0.5, 2), rng.uniform(1.5, 3)


def unit_classes(rng):
    """Variances of 1, on which a slip in handling them does not show."""
    mean0, _, mean1, _ = normal_classes(rng)
    return mean0, 1.0, mean1, 1.0


@pytest.mark.question("gaussian_log_ratio")
class TestGaussianLogRatio:
    @pytest.mark.weight(0.25)
    def test_at_a_common_mean(self, student, reference, rng):
        """The factors in front alone: measurements at a mean that the classes share."""
        mean, variance0, _, variance1 = normal_classes(rng)
        arguments = np.full(2, mean), mean, variance0, mean, variance1
        assert_matches(student.gaussian_log_ratio(*arguments), reference.gaussian_log_ratio(*arguments))

    @pytest.mark.weight(0.25)
    def test_unit_variances(self, student, reference, rng):
        """Both variances are 1."""
        arguments = rng.uniform(-3, 3, 6), *unit_classes(rng)
        assert_matches(student.gaussian_log_ratio(*arguments), reference.gaussian_log_ratio(*arguments))

    @pytest.mark.weight(0.25)
    def test_shared_variance(self, student, reference, rng):
        """Integer measurements, with one variance for both classes that is not 1."""
        mean0, _, mean1, variance = normal_classes(rng)
        arguments = rng.permutation(7) - 3, mean0, variance, mean1, variance
        assert_matches(student.gaussian_log_ratio(*arguments), reference.gaussian_log_ratio(*arguments))

    @pytest.mark.weight(0.25)
    def test_unequal_variances(self, student, reference, rng):
        """Two different variances."""
        arguments = rng.uniform(-3, 3, 6), *normal_classes(rng)
        assert_matches(student.gaussian_log_ratio(*arguments), reference.gaussian_log_ratio(*arguments))

    @pytest.mark.weight(0.25)
    def test_small_variances(self, student, reference, rng):
        """Small variances, with class 1 the narrower and on the left."""
        mean1, variance1, mean0, variance0 = np.multiply(normal_classes(rng), [0.03, 1e-3, 0.03, 1e-3])
        arguments = np.linspace(-0.09, 0.09, 5), mean0, variance0, mean1, variance1
        assert_matches(
            student.gaussian_log_ratio(*arguments), reference.gaussian_log_ratio(*arguments), atol=1e-4
        )

    @pytest.mark.weight(0.5)
    def test_far_from_the_means(self, student, reference, rng):
        """Measurements so far from the means that both densities underflow."""
        arguments = np.array([-1, 1, -10, 10]) * rng.uniform(100, 150, 4), *unit_classes(rng)
        # The result is a difference of two large squares, of which float32 keeps few digits.
        assert_matches(
            student.gaussian_log_ratio(*arguments), reference.gaussian_log_ratio(*arguments), rtol=1e-3
        )

    @pytest.mark.weight(0.25)
    def test_pure(self, student, reference, rng):
        """Many rows and then a single one; the input stays as it was, and no call affects the next."""
        first, second = [(rng.uniform(-3, 3, n), *normal_classes(rng)) for n in (5, 1)]
        assert_pure(student.gaussian_log_ratio, reference.gaussian_log_ratio, first, second)


@follows("threshold_limit")
def threshold_far_out(threshold: TypedFormula):
    far, farther = threshold(c=[1e9, 1e10])
    return round(farther, 6) if abs(far - farther) < 1e-6 else None


@follows("thresholds")
def first_three_thresholds(threshold: TypedFormula):
    return threshold(c=[1, 2, 3])


@follows("posteriors_at_4")
def posteriors_by_functions(gaussian_log_ratio, naive_posterior) -> Probability:
    log_ratio = np.asarray(gaussian_log_ratio(np.array([4.0]), 2, 1, 4, 1))
    return [np.asarray(naive_posterior(log_ratio, 0.4, c)).item() for c in (1, 2, 3)]


def log_odds_at(answer):
    """The correct and the two-column log-odds at the x that an open question's answer names."""
    values = typed_numbers(answer)
    if values.size != 1 or not np.isfinite(values).all():
        raise Failed("Your answer should be one finite number.")
    prior_term, log_ratio = math.log(0.4 / 0.6), 2 * values.item() - 6
    return prior_term + log_ratio, prior_term + 2 * log_ratio


@pytest.mark.question("same_label_x")
def test_same_label_x(student):
    """The two posteriors are more than 0.1 apart, and give one label."""
    correct, naive = log_odds_at(student.same_label_x)
    if (correct > 0) != (naive > 0):
        raise Failed("At your x the two models give different labels.")
    # The sigmoid is (1 + tanh(z/2)) / 2, which cannot overflow.
    if abs(math.tanh(naive / 2) - math.tanh(correct / 2)) / 2 <= 0.1:
        raise Failed("At your x the labels agree, but the posteriors are not more than 0.1 apart.")


@pytest.mark.question("less_sure_x")
def test_less_sure_x(student):
    """The naive posterior is strictly nearer to one half than the correct one."""
    correct, naive = log_odds_at(student.less_sure_x)
    if abs(naive) >= abs(correct):
        raise Failed("At your x the naive posterior is at least as far from ½ as the correct one.")
