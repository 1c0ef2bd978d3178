"""Checks of the typed answers."""

import pytest

from autograder.checks import assert_choice, assert_form, assert_formula, assert_number, typed_numbers

THREE_DECIMALS = 2e-3
MOMENTS = {"mu0": (-3, 3), "mu1": (-3, 3), "v0": (0.3, 4), "v1": (0.3, 4)}


@pytest.mark.question("hand_priors")
def test_hand_priors(student, reference):
    """The priors of the two classes."""
    assert_number(student.hand_priors, reference.hand_priors, atol=THREE_DECIMALS)


@pytest.mark.question("hand_means")
def test_hand_means(student, reference):
    """The mean of each feature in each class."""
    assert_number(student.hand_means, reference.hand_means, atol=THREE_DECIMALS)


@pytest.mark.question("hand_variances")
class TestHandVariances:
    def test_class_0(self, student, reference):
        """The maximum-likelihood variance of each feature in class 0."""
        assert_form(typed_numbers(student.hand_variances), reference.hand_variances)
        assert_number(student.hand_variances, reference.hand_variances, part=0, atol=THREE_DECIMALS)

    def test_class_1(self, student, reference):
        """The maximum-likelihood variance of each feature in class 1."""
        assert_form(typed_numbers(student.hand_variances), reference.hand_variances)
        assert_number(student.hand_variances, reference.hand_variances, part=1, atol=THREE_DECIMALS)


@pytest.mark.question("hand_parts")
@pytest.mark.weight(0.5)
class TestHandParts:
    def test_height(self, student, reference):
        """The height part."""
        assert_form(typed_numbers(student.hand_parts), reference.hand_parts)
        assert_number(student.hand_parts, reference.hand_parts, part=0, atol=THREE_DECIMALS)

    def test_distance(self, student, reference):
        """The distance part."""
        assert_form(typed_numbers(student.hand_parts), reference.hand_parts)
        assert_number(student.hand_parts, reference.hand_parts, part=1, atol=THREE_DECIMALS)


@pytest.mark.question("hand_log_densities")
def test_hand_log_densities(student, reference):
    """The four log densities at the query."""
    assert_number(student.hand_log_densities, reference.hand_log_densities, atol=THREE_DECIMALS)


@pytest.mark.question("hand_scores")
def test_hand_scores(student, reference):
    """Both scores at the query, with every term."""
    assert_number(student.hand_scores, reference.hand_scores, atol=THREE_DECIMALS)


@pytest.mark.question("hand_log_odds")
def test_hand_log_odds(student, reference):
    """The log-odds of class 1 at the query."""
    assert_number(student.hand_log_odds, reference.hand_log_odds, atol=THREE_DECIMALS)


@pytest.mark.question("hand_posterior")
def test_hand_posterior(student, reference):
    """The probability of class 1 at the query."""
    # Tighter, since leaving out the height parts moves the answer by under 0.004.
    assert_number(student.hand_posterior, reference.hand_posterior, atol=1e-3)


@pytest.mark.question("hand_label")
def test_hand_label(student, reference):
    """The label of the query."""
    assert_number(student.hand_label, reference.hand_label)


@pytest.mark.question("training_errors")
def test_training_errors(student, reference):
    """The misclassified points."""
    assert_choice(student.training_errors, reference.training_errors)


@pytest.mark.question("iris_correct")
def test_iris_correct(student, reference):
    """The number of test flowers classified correctly."""
    assert_number(student.iris_correct, reference.iris_correct)


@pytest.mark.question("square_coefficient")
@pytest.mark.weight(2)
def test_square_coefficient(student, reference):
    """The formula holds for any means and variances."""
    assert_formula(student.square_coefficient, reference.square_coefficient, MOMENTS)


@pytest.mark.question("linear_coefficient")
@pytest.mark.weight(2)
def test_linear_coefficient(student, reference):
    """The formula holds for any means and variances."""
    assert_formula(student.linear_coefficient, reference.linear_coefficient, MOMENTS)
