from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import load_iris
from sklearn.model_selection import train_test_split
from sklearn.naive_bayes import GaussianNB

from autograder.common.answers import read_letters
from autograder.common.formula import parse_formula
from autograder.practice.bank import Bank

QUERY = np.array([[3, 3]])


@pytest.fixture(scope="module")
def reference(load_reference):
    return load_reference("gaussian_nb")


@pytest.fixture(scope="module")
def model(reference):
    """(priors, means, variances) of the twelve points."""
    return reference.fit(reference.X, reference.y)[1:]


def test_fit_of_the_twelve_points(reference, model):
    expected = [0.5, 0.5], [[7 / 3, 7 / 3], [13 / 3, 10 / 3]], [[17 / 9, 17 / 9], [14 / 9, 20 / 9]]
    by_hand = reference.hand_priors, reference.hand_means, reference.hand_variances
    for fitted, typed, golden in zip(model, by_hand, expected, strict=True):
        assert_allclose(fitted, golden)
        assert_allclose(typed, golden)


def test_the_query(reference, model):
    scores = reference.class_scores(QUERY, *model)
    assert_allclose(scores, [[-3.402307131, -3.747623043]], atol=1e-9)
    assert_allclose(reference.posteriors(scores)[0, 1], 0.4145187594)
    assert_allclose(reference.hand_parts, [-1.318192381, -0.025], atol=1e-6)
    log_densities = [[-1.354579975, -1.354579975], [-1.711283481, -1.343192381]]
    assert_allclose(reference.hand_log_densities, log_densities, atol=1e-6)
    assert_allclose(reference.hand_scores, scores[0], atol=1e-6)
    assert_allclose(reference.hand_log_odds, -0.3453159113, atol=1e-6)
    assert_allclose(reference.hand_posterior, 0.4145187594, atol=1e-6)
    assert reference.predict(scores, np.array([0, 1]))[0] == reference.hand_label == 0


def test_training_errors(reference, model):
    predicted = reference.predict(reference.class_scores(reference.X, *model), np.array([0, 1]))
    wrong = np.flatnonzero(predicted != reference.y)
    assert reference.X[wrong].tolist() == [[5, 5], [4, 1], [2, 5]]
    assert ["abcdefghijkl"[row] for row in wrong] == read_letters(reference.training_errors)


def test_formulas_give_the_boundary(reference, model):
    _, means, variances = model
    features = [dict(zip(["mu0", "mu1", "v0", "v1"], row, strict=True)) for row in np.r_[means, variances].T]
    a = [parse_formula(reference.square_coefficient, moments)(moments) for moments in features]
    b = [parse_formula(reference.linear_coefficient, moments)(moments) for moments in features]
    assert_allclose([a, b], [[-27 / 476, 27 / 680], [369 / 238, 9 / 34]])
    log_odds = np.diff(reference.class_scores(reference.X, *model)).ravel()
    assert_allclose(reference.X**2 @ a + reference.X @ b - 5.637542802, log_odds, atol=1e-8)


def test_iris_matches_scikit_learn(reference):
    X, y = load_iris(return_X_y=True)
    train, test, train_labels, test_labels = train_test_split(X, y, test_size=0.3, random_state=0, stratify=y)
    classes, *model = reference.fit(train, train_labels)
    scores = reference.class_scores(test, *model)
    assert np.sum(reference.predict(scores, classes) == test_labels) == reference.iris_correct == 44
    library = GaussianNB().fit(train, train_labels)
    assert_allclose(reference.posteriors(scores), library.predict_proba(test), rtol=0, atol=3e-8)


def test_floor_matches_scikit_learn(reference):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(15, 4)) * [1, 50, 3, 0.1], rng.permutation([2] * 4 + [5] * 8 + [9] * 3)
    X[y == 5, 2] = 1
    _, priors, means, variances = reference.fit(X, y)
    floored, library = reference.floor_variances(variances, X), GaussianNB().fit(X, y)
    assert_allclose(floored, library.var_, rtol=1e-12)
    assert_allclose(reference.class_scores(X, priors, means, floored), library.predict_joint_log_proba(X))


def drawn(path, question_id):
    """The values in a few variants of a bank's question."""
    bank = Bank(Path(__file__).parents[2] / path)
    index = [question.id for question in bank.questions].index(question_id)
    return [bank.variant(index, seed).draw.values for seed in range(5)]


def test_bank_keys(reference):
    for p in drawn("source/gaussian_nb/practice.yaml", "variance_of_three"):
        variances = reference.fit(np.array([[p["a"]], [p["b"]], [p["c"]], [0]]), np.array([0, 0, 0, 1]))[3]
        assert p["answer"] == pytest.approx(variances[0, 0])
    for p in drawn("solutions/gaussian_nb/quiz.yaml", "shared_mean"):
        model = (
            np.array([1 - p["prior"], p["prior"]]),
            np.full((2, 1), 10.0),
            np.array([[p["v0"]], [p["v1"]]]),
        )
        scores = reference.class_scores(np.array([[10]]), *model)
        assert p["answer"] == pytest.approx(reference.posteriors(scores)[0, 1])
