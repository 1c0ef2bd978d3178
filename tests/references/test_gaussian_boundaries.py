from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import softmax
from scipy.stats import multivariate_normal
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.naive_bayes import GaussianNB

from autograder.common.formula import parse_formula
from autograder.practice.bank import Bank

MEANS = np.array([[1, 2], [3, -1]])
EXPLORER = np.array([[1, 0.85], [0.85, 1]])


@pytest.fixture(scope="module")
def reference(load_reference):
    return load_reference("gaussian_boundaries")


@pytest.fixture(scope="module")
def three_classes():
    rng = np.random.default_rng(0)
    y = rng.permutation([2] * 12 + [5] * 25 + [9] * 18)
    return rng.normal(size=(len(y), 4)) @ rng.normal(size=(4, 4)) + y[:, None] / 4, y


def price_of_the_diagonal(reference, covariance, phi):
    """(angle, naive accuracy, LDA accuracy) for a gap of length 2 at `phi` degrees."""
    delta = 2 * np.array([np.cos(np.radians(phi)), np.sin(np.radians(phi))])
    matrices = np.diag(np.diag(covariance)), covariance
    weights = [reference.linear_rule(-delta / 2, delta / 2, matrix, 0.5)[0] for matrix in matrices]
    accuracies = [reference.midpoint_accuracy(w, delta, covariance) for w in weights]
    return reference.angle_between(*weights), *accuracies


@pytest.mark.parametrize(
    ("sd1", "prior1", "cuts", "error"),
    [
        (1, 0.5, [3], 0.1586552539),
        (1, 0.4, [3.202732554], 0.1537830941),
        (1, 0.1, [4.098612289], 0.07006068586),
        (1.8, 0.5, [-0.9624684627, 3.176754177], 0.220980977),
        (1.8, 0.4, [-1.228717509, 3.443003223], 0.1957410001),
        (1.8, 0.1, [-2.154689117, 4.368974831], 0.06613097115),
        (1.8, 0.9, [], 0.1),
    ],
)
def test_one_feature(reference, sd1, prior1, cuts, error):
    assert reference.thresholds(2, 1, 4, sd1, prior1) == pytest.approx(cuts, abs=1e-9)
    assert reference.bayes_error(2, 1, 4, sd1, prior1, cuts) == pytest.approx(error, abs=1e-9)


def test_thresholds_vanish_at_the_key(reference):
    priors = reference.vanishing_prior + np.array([-1e-6, 1e-6])
    assert [len(reference.thresholds(2, 1, 4, 1.8, prior)) for prior in priors] == [2, 0]


@pytest.mark.parametrize(
    ("key", "covariance", "golden"),
    [("diagonal_rule", 0, [1, -6, 0.1527021396]), ("correlated_rule", 0.6, [4.375, -11.25, -3.97229786])],
)
def test_shared_covariance(reference, key, covariance, golden):
    w, b = reference.linear_rule(*MEANS, np.array([[2, covariance], [covariance, 0.5]]), 0.3)
    assert_allclose([*w, b], golden)
    assert_allclose(getattr(reference, key), golden, atol=1e-6)


def test_formulas_agree_with_the_code(reference):
    point = {"mu0": 0.7, "mu1": -2.1, "v": 1.9, "pi1": 0.2}
    (w,), b = reference.linear_rule(np.array([0.7]), np.array([-2.1]), np.array([[1.9]]), 0.2)
    assert parse_formula(reference.weight_formula, point)(point) == pytest.approx(w)
    assert parse_formula(reference.intercept_formula, point)(point) == pytest.approx(b)


@pytest.mark.parametrize(
    ("covariance", "phi", "golden"),
    [
        (EXPLORER, 0, [40.36453657, 0.8413447461, 0.9711727657]),
        (EXPLORER, 45, [0, 0.7688956024, 0.7688956024]),
        (EXPLORER, 90, [40.36453657, 0.8413447461, 0.9711727657]),
        (EXPLORER, 135, [0, 0.9950883627, 0.9950883627]),
        (np.array([[3, 2.7], [2.7, 3]]), 0, [41.9872125, 0.7181485692, 0.9073368479]),
    ],
)
def test_price_of_the_diagonal(reference, covariance, phi, golden):
    assert_allclose(price_of_the_diagonal(reference, covariance, phi), golden, atol=1e-5)


def test_keys_are_the_extremes_of_a_sweep(reference):
    directions = np.arange(0, 180, 0.25)
    angles, naive, lda = np.transpose([price_of_the_diagonal(reference, EXPLORER, phi) for phi in directions])
    losses = lda - naive
    assert directions[losses < 1e-12].tolist() == reference.free_directions
    assert angles.max() == pytest.approx(reference.largest_angle, abs=0.01)
    assert directions[losses[directions <= 40].argmax()] == pytest.approx(
        reference.costliest_direction, abs=0.2
    )
    assert losses.max() == pytest.approx(reference.largest_loss, abs=1e-5)


@pytest.mark.parametrize(
    ("model", "library"),
    [("naive", GaussianNB(var_smoothing=0)), ("lda", LinearDiscriminantAnalysis(solver="lsqr"))],
)
def test_posteriors_match_scikit_learn(reference, three_classes, model, library):
    X, y = three_classes
    scores = reference.gaussian_scores(X, *reference.fit_gaussians(X, y, model)[1:])
    assert_allclose(softmax(scores, axis=1), library.fit(X, y).predict_proba(X), atol=1e-9)


def test_qda_scores_match_scipy(reference, three_classes):
    X, y = three_classes
    classes, *model = reference.fit_gaussians(X, y, "qda")
    for label, scores in zip(classes, reference.gaussian_scores(X, *model).T, strict=True):
        density = multivariate_normal(*multivariate_normal.fit(X[y == label]))
        assert_allclose(scores, np.log(np.mean(y == label)) + density.logpdf(X))


def drawn(path, question_id):
    """The values in a few variants of a bank's question."""
    bank = Bank(Path(__file__).parents[2] / path)
    index = [question.id for question in bank.questions].index(question_id)
    return [bank.variant(index, seed).draw.values for seed in range(5)]


def test_bank_keys(reference):
    for p in drawn("source/gaussian_boundaries/practice.yaml", "error_at_midpoint"):
        setting = 0, p["sd"], p["gap"], p["sd"], 0.5
        assert p["answer"] == pytest.approx(reference.bayes_error(*setting, reference.thresholds(*setting)))
    for p in drawn("solutions/gaussian_boundaries/quiz.yaml", "threshold_on_the_mean"):
        assert reference.thresholds(0, p["sd"], p["gap"], p["sd"], p["answer"]) == pytest.approx([p["gap"]])
