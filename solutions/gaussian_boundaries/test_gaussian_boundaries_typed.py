"""How the typed answers follow from each other, and the checks that the master does not declare."""

import numpy as np
import pytest

from autograder.checks import (
    Between,
    Failed,
    Probability,
    TypedFormula,
    assert_formula,
    assert_number,
    follows,
    typed_numbers,
)

CORRELATED = np.array([[1, 0.85], [0.85, 1]])
MOMENTS = {"mu0": (-3, 3), "mu1": (-3, 3), "v": (0.3, 4)}


@follows("vanishing_prior")
def search_for_the_last_threshold(thresholds):
    low, high = 0.01, 0.99
    for _ in range(16):
        middle = (low + high) / 2
        low, high = (middle, high) if len(thresholds(2, 1, 4, 1.8, middle)) else (low, middle)
    return low if 0.01 < low < high < 0.99 else None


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


@follows("diagonal_rule")
def rule_by_the_formulas(weight_formula: TypedFormula, intercept_formula: TypedFormula):
    features = {"mu0": [1, 2], "mu1": [3, -1], "v": [2, 0.5]}
    # Each feature's intercept has the prior's term, which counts only once.
    prior_term = intercept_formula(mu0=0, mu1=0, v=1, pi1=0.3)
    return [*weight_formula(**features), intercept_formula(**features, pi1=0.3).sum() - prior_term]


@follows("correlated_rule")
def rule_by_the_function(linear_rule):
    matrix = np.array([[2, 0.6], [0.6, 0.5]])
    w, b = linear_rule(np.array([1.0, 2]), np.array([3.0, -1]), matrix, 0.3)
    return [*w, b]


@pytest.mark.question("free_directions")
def test_free_directions(student, reference):
    """The two directions in which the boundaries coincide, in either order."""
    typed, key = typed_numbers(student.free_directions), reference.free_directions
    if typed.shape != (2,):
        raise Failed("Your answer should be a list of two angles.")
    in_their_order = min(key, key[::-1], key=lambda angles: np.abs(typed - angles).min())
    assert_number(typed, in_their_order, atol=0.5, by_entry=True)


def both_weights(linear_rule, direction):
    """The gap between the means, and the naive and the full weights, as the notebook's figure has them."""
    delta = 2 * np.array([np.cos(np.radians(direction)), np.sin(np.radians(direction))])
    rules = [linear_rule(-delta / 2, delta / 2, matrix, 0.5) for matrix in (np.eye(2), CORRELATED.copy())]
    return delta, *(np.asarray(w) for w, _ in rules)


def peak(function, end):
    """The direction from 0 to `end` at which it is largest, to a tenth of a degree. None if it is flat."""
    coarse = np.arange(0, end + 1, 2.0)
    values = [function(direction) for direction in coarse]
    if np.ptp(values) < 1e-6:
        return None
    best = coarse[np.argmax(values)]
    return max(np.clip(best + np.linspace(-2, 2, 41), 0, end), key=function)


@follows("largest_angle")
def widest_disagreement(linear_rule, angle_between) -> Between(0, 180):
    def angle(direction):
        return float(angle_between(*both_weights(linear_rule, direction)[1:]))

    widest = peak(angle, 180)
    return None if widest is None else angle(widest)


def accuracy_loss(linear_rule, midpoint_accuracy, direction):
    delta, *weights = both_weights(linear_rule, direction)
    naive, full = (float(midpoint_accuracy(w, delta.copy(), CORRELATED.copy())) for w in weights)
    return full - naive


@follows("costliest_direction")
def direction_of_the_largest_loss(linear_rule, midpoint_accuracy):
    return peak(lambda direction: accuracy_loss(linear_rule, midpoint_accuracy, direction), 40)


@follows("largest_loss")
def loss_in_that_direction(
    linear_rule, midpoint_accuracy, costliest_direction: Between(0, 40)
) -> Probability:
    return accuracy_loss(linear_rule, midpoint_accuracy, costliest_direction)
