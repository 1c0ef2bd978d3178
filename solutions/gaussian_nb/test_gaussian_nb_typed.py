"""How the typed answers follow from each other. The master declares their checks."""

import numpy as np

from autograder.checks import Positive, Probability, Real, follows


@follows("hand_variances")
def spread_about_the_means(hand_means: Real, X, y) -> Positive:
    return [((X[y == k] - hand_means[k]) ** 2).mean(axis=0) for k in (0, 1)]


@follows("hand_variances")
def by_the_shortcut(hand_means: Real, X, y) -> Positive:
    return np.array([(X[y == k] ** 2).mean(axis=0) for k in (0, 1)]) - hand_means**2


def parts_at_the_query(means, variances):
    return np.array([-0.5 * np.log(2 * np.pi * variances), -((3 - means) ** 2) / (2 * variances)])


@follows("hand_parts")
def parts_of_one_bell(hand_means: Real, hand_variances: Positive):
    return parts_at_the_query(hand_means[1, 1], hand_variances[1, 1])


@follows("hand_log_densities")
def densities_of_the_bells(hand_means: Real, hand_variances: Positive, hand_parts: Real):
    densities = parts_at_the_query(hand_means, hand_variances).sum(axis=0)
    densities[1, 1] = hand_parts.sum()
    return densities


@follows("hand_scores")
def sums_with_the_prior(hand_priors: Probability, hand_log_densities: Real):
    return np.log(hand_priors) + hand_log_densities.sum(axis=1)


@follows("hand_log_odds")
def difference_of_the_scores(hand_scores: Real):
    return hand_scores[1] - hand_scores[0]


@follows("hand_posterior")
def sigmoid_of_the_log_odds(hand_log_odds: Real):
    return 1 / (1 + np.exp(-hand_log_odds))


@follows("hand_label")
def likelier_class(hand_posterior: Probability):
    return int(hand_posterior > 0.5)


def is_right(fit, class_scores, predict, X_train, y_train, X_test, y_test):
    """For each test row, as the notebook's figures work it out. None for a model no better than a coin."""
    classes, *parameters = map(np.asarray, fit(X_train, y_train))
    right = np.asarray(predict(np.asarray(class_scores(X_test, *parameters)), classes)) == y_test
    return right if right.shape == y_test.shape and right.mean() > 0.5 else None


@follows("training_errors")
def errors_on_the_map(fit, class_scores, predict, X, y):
    right = is_right(fit, class_scores, predict, X, y, X, y)
    return None if right is None else "".join(np.array(list("abcdefghijkl"))[~right])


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
