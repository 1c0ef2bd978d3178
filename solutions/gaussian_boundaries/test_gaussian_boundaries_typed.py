"""Checks of the typed answers."""

import pytest

from autograder.checks import Failed, assert_formula, assert_number, typed_numbers

THREE_DECIMALS = 2e-3
MOMENTS = {"mu0": (-3, 3), "mu1": (-3, 3), "v": (0.3, 4)}


@pytest.mark.question("vanishing_prior")
def test_vanishing_prior(student, reference):
    """The prior at which the two thresholds meet."""
    assert_number(student.vanishing_prior, reference.vanishing_prior, atol=THREE_DECIMALS)


@pytest.mark.question("weight_formula")
def test_weight_formula(student, reference):
    """The formula holds for any means and variance."""
    assert_formula(student.weight_formula, reference.weight_formula, MOMENTS)


@pytest.mark.question("intercept_formula")
class TestInterceptFormula:
    def compare(self, student, reference, **fixed):
        ranges = MOMENTS | {"pi1": (0.05, 0.95)} | {name: (value, value) for name, value in fixed.items()}
        assert_formula(student.intercept_formula, reference.intercept_formula, ranges)

    @pytest.mark.weight(0.5)
    def test_prior_term(self, student, reference):
        """The part that comes from the priors."""
        self.compare(student, reference, mu0=0, mu1=0)

    @pytest.mark.weight(1)
    def test_means_term(self, student, reference):
        """The part that comes from the means and the variance."""
        self.compare(student, reference, pi1=0.5)

    @pytest.mark.weight(0.5)
    def test_whole(self, student, reference):
        """The whole formula holds for any means, variance and prior."""
        self.compare(student, reference)


@pytest.mark.question("diagonal_rule")
class TestDiagonalRule:
    @pytest.mark.weight(0.5)
    def test_weights(self, student, reference):
        """The two weights with independent features."""
        assert_number(student.diagonal_rule, reference.diagonal_rule, part=slice(2), atol=THREE_DECIMALS)

    @pytest.mark.weight(0.5)
    def test_intercept(self, student, reference):
        """The intercept with independent features."""
        assert_number(student.diagonal_rule, reference.diagonal_rule, part=2, atol=THREE_DECIMALS)


@pytest.mark.question("correlated_rule")
class TestCorrelatedRule:
    @pytest.mark.weight(0.5)
    def test_weights(self, student, reference):
        """The two weights with correlated features."""
        assert_number(student.correlated_rule, reference.correlated_rule, part=slice(2), atol=THREE_DECIMALS)

    @pytest.mark.weight(0.5)
    def test_intercept(self, student, reference):
        """The intercept with correlated features."""
        assert_number(student.correlated_rule, reference.correlated_rule, part=2, atol=THREE_DECIMALS)


@pytest.mark.question("free_directions")
@pytest.mark.parametrize("which", [0, 1])
def test_free_directions(student, reference, which):
    """A direction in which the boundaries coincide is among your two."""
    typed, key = typed_numbers(student.free_directions), reference.free_directions[which]
    if typed.shape != (2,):
        raise Failed("Your answer should be a list of two angles.")
    assert_number(min(sorted(typed), key=lambda angle: abs(angle - key)), key, atol=0.5)


@pytest.mark.question("largest_angle")
def test_largest_angle(student, reference):
    """The largest angle between the weight vectors."""
    assert_number(student.largest_angle, reference.largest_angle, atol=0.1)


@pytest.mark.question("costliest_direction")
def test_costliest_direction(student, reference):
    """The direction with the largest accuracy loss."""
    assert_number(student.costliest_direction, reference.costliest_direction, atol=1)


@pytest.mark.question("largest_loss")
def test_largest_loss(student, reference):
    """The largest accuracy loss."""
    assert_number(student.largest_loss, reference.largest_loss, atol=THREE_DECIMALS)
