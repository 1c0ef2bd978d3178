import runpy
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.special import expit
from sklearn.naive_bayes import BernoulliNB, GaussianNB

from autograder.common.answers import read_numbers
from autograder.practice.bank import Bank

ROOT = Path(__file__).parents[2]
INPUTS = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])


@pytest.fixture(scope="module")
def reference(load_reference):
    return load_reference("two_regimes")


@pytest.fixture(scope="module")
def figures():
    return SimpleNamespace(**runpy.run_path(str(ROOT / "source/two_regimes/figures.py")))


def population(*counts):
    cells = np.repeat(np.arange(8), np.ravel(counts))
    return INPUTS[cells % 4], cells // 4


def test_both_models_recover_the_independent_population(reference):
    X, y = population([6, 6, 2, 2], [2, 6, 6, 18])
    assert reference.population_fit == pytest.approx([2.197224577, 1.098612289, -1.098612289])
    assert np.hstack(reference.fit_logistic(X, y, 1e-9)) == pytest.approx(reference.population_fit, abs=1e-3)
    naive = BernoulliNB(alpha=1e-9).fit(X, y).predict_log_proba(INPUTS) @ [-1, 1]
    assert reference.cell_log_odds == pytest.approx(naive, abs=1e-6)


def test_logistic_limit_can_make_more_errors(reference):
    X, y = population([9, 7, 4, 2], [1, 6, 2, 1])
    w, b = reference.fit_logistic(X, y, 1e-9)
    assert np.sum((X @ w + b > 0) != y) == 11
    assert np.sum(BernoulliNB(alpha=1e-9).fit(X, y).predict(X) != y) == 10


def test_logistic_fit_is_stationary_for_the_stated_objective(reference):
    X, y = population([9, 7, 4, 2], [1, 6, 2, 1])
    w, b = reference.fit_logistic(X, y, 1.5)
    residuals = expit(X @ w + b) - y
    assert [*(X.T @ residuals + 2 * 1.5 * w), residuals.sum()] == pytest.approx([0, 0, 0], abs=1e-4)


def test_pooled_model_is_scikit_learns_with_shared_variances(reference):
    rng = np.random.default_rng(0)
    y = rng.permutation([2] * 20 + [5] * 7 + [9] * 11)
    X, X_test = rng.normal(y[:, None], y[:, None], (38, 4)), rng.normal(5, 5, (300, 4))
    model = GaussianNB(var_smoothing=0).fit(X, y)
    model.var_[:] = model.class_prior_ @ model.var_
    assert np.array_equal(reference.pooled_naive_bayes(X, y, X_test), model.predict(X_test))


def test_near_copy_limits(figures):
    assert figures._near_copy_limits() == pytest.approx((0.1597735399, 0.1366608391))


@pytest.mark.parametrize(
    ("world", "naive_bayes", "lam", "sizes"),
    [
        ("_block_data", "_bernoulli_naive_bayes", 0.005, [80, 2000]),
        ("_near_copy_data", "_gaussian_naive_bayes", 0.00005, [160, 1280]),
    ],
)
def test_curves_cross(reference, figures, world, naive_bayes, lam, sizes):
    data = getattr(figures, world)()
    learners = [getattr(figures, naive_bayes), figures._logistic(reference.fit_logistic, lam)]
    samples = reference.draw_samples(data[1], sizes, 8, np.random.default_rng(0))
    (naive, logistic), _ = reference.learning_curves(learners, samples, *data)
    assert naive[0] < logistic[0]
    assert naive[1] > logistic[1]


@pytest.mark.parametrize("seed", range(3))
def test_quiz_key_places_the_references_threshold(reference, seed):
    variants = Bank(ROOT / "solutions/two_regimes/quiz.yaml").variants(seed)
    variant = next(variant for variant in variants if variant.question.id == "pooled_variance")
    n0, n1, v0, v1 = (variant.draw.values[name] for name in ("n0", "n1", "v0", "v1"))

    def column(n, mean, variance):
        steps = np.arange(n)
        return mean + (steps - steps.mean()) / steps.std() * np.sqrt(variance)

    X, y = np.r_[column(n0, 0, v0), column(n1, 4, v1)][:, None], np.repeat([0, 1], [int(n0), int(n1)])
    threshold = 2 + read_numbers(variant.task.key) * np.log(n0 / n1) / 4
    assert list(reference.pooled_naive_bayes(X, y, threshold + np.array([[-0.001], [0.001]]))) == [0, 1]
