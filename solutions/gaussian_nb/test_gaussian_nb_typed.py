"""Checks of the typed answers."""

import numpy as np
import pytest

from autograder.checks import (
    Positive,
    Probability,
    Real,
    assert_choice,
    assert_formula,
    assert_number,
    follows,
)

THREE_DECIMALS = 2e-3
MOMENTS = {"mu0": (-3, 3), "mu1": (-3, 3), "v0": (0.3, 4), "v1": (0.3, 4)}


@pytest.mark.question("hand_priors")
def test_hand_priors(student, reference):
    """The priors of the two classes."""
    assert_number(student.hand_priors, reference.hand_priors, atol=THREE_DECIMALS, by_entry=True)


@pytest.mark.question("hand_means")
def test_hand_means(student, reference):
    """The mean of each feature in each class."""
    assert_number(student.hand_means, reference.hand_means, atol=THREE_DECIMALS, by_entry=True)


@follows("hand_variances")
def spread_about_the_means(hand_means: Real, X, y) -> Positive:
    return [((X[y == k] - hand_means[k]) ** 2).mean(axis=0) for k in (0, 1)]


@follows("hand_variances")
def by_the_shortcut(hand_means: Real, X, y) -> Positive:
    return np.array([(X[y == k] ** 2).mean(axis=0) for k in (0, 1)]) - hand_means**2


@pytest.mark.question("hand_variances")
@pytest.mark.weight(2)
def test_hand_variances(student, reference):
    """The maximum-likelihood variance of each feature in each class."""
    assert_number(student.hand_variances, reference.hand_variances, atol=THREE_DECIMALS, by_entry=True)


def parts_at_the_query(means, variances):
    return np.array([-0.5 * np.log(2 * np.pi * variances), -((3 - means) ** 2) / (2 * variances)])


@follows("hand_parts")
def parts_of_one_bell(hand_means: Real, hand_variances: Positive):
    return parts_at_the_query(hand_means[1, 1], hand_variances[1, 1])


@pytest.mark.question("hand_parts")
def test_hand_parts(student, reference):
    """The height part and the distance part."""
    assert_number(student.hand_parts, reference.hand_parts, atol=THREE_DECIMALS, by_entry=True)


@follows("hand_log_densities")
def densities_of_the_bells(hand_means: Real, hand_variances: Positive, hand_parts: Real):
    densities = parts_at_the_query(hand_means, hand_variances).sum(axis=0)
    densities[1, 1] = hand_parts.sum()
    return densities


@pytest.mark.question("hand_log_densities")
def test_hand_log_densities(student, reference):
    """The four log densities at the query."""
    assert_number(
        student.hand_log_densities, reference.hand_log_densities, atol=THREE_DECIMALS, by_entry=True
    )


@follows("hand_scores")
def sums_with_the_prior(hand_priors: Probability, hand_log_densities: Real):
    return np.log(hand_priors) + hand_log_densities.sum(axis=1)


@pytest.mark.question("hand_scores")
def test_hand_scores(student, reference):
    """Both scores at the query, with every term."""
    assert_number(student.hand_scores, reference.hand_scores, atol=THREE_DECIMALS, by_entry=True)


@follows("hand_log_odds")
def difference_of_the_scores(hand_scores: Real):
    return hand_scores[1] - hand_scores[0]


@pytest.mark.question("hand_log_odds")
def test_hand_log_odds(student, reference):
    """The log-odds of class 1 at the query."""
    assert_number(student.hand_log_odds, reference.hand_log_odds, atol=THREE_DECIMALS)


@follows("hand_posterior")
def sigmoid_of_the_log_odds(hand_log_odds: Real):
    return 1 / (1 + np.exp(-hand_log_odds))


@pytest.mark.question("hand_posterior")
def test_hand_posterior(student, reference):
    """The probability of class 1 at the query."""
    # Tighter, since leaving out the height parts moves the answer by under 0.004.
    assert_number(student.hand_posterior, reference.hand_posterior, atol=1e-3)


@follows("hand_label")
def likelier_class(hand_posterior: Probability):
    return int(hand_posterior > 0.5)


@pytest.mark.question("hand_label")
def test_hand_label(student, reference):
    """The label of the query."""
    assert_number(student.hand_label, reference.hand_label)


def is_right(fit, class_scores, predict, X_train, y_train, X_test, y_test):
    """For each test row, as the notebook's figures work it out. None for a model no better than a coin."""
    classes, *parameters = map(np.asarray, fit(X_train, y_train))
    right = np.asarray(predict(np.asarray(class_scores(X_test, *parameters)), classes)) == y_test
    return right if right.shape == y_test.shape and right.mean() > 0.5 else None


@follows("training_errors")
def errors_on_the_map(fit, class_scores, predict, X, y):
    right = is_right(fit, class_scores, predict, X, y, X, y)
    return None if right is None else "".join(np.array(list("abcdefghijkl"))[~right])


@pytest.mark.question("training_errors")
def test_training_errors(student, reference):
    """The misclassified points."""
    assert_choice(student.training_errors, reference.training_errors)


@follows("iris_correct")
def right_on_the_irises(fit, class_scores, predict):
    from sklearn.datasets import load_iris
    from sklearn.model_selection import train_test_split

    iris = load_iris()
    species = iris.target_names[iris.target]
    X_train, X_test, y_train, y_test = train_test_split(
        iris.data, species, test_size=0.3, random_state=0, stratify=species
    )
    right = is_right(fit, class_scores, predict, X_train, y_train, X_test, y_test)
    return None if right is None else right.sum()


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
