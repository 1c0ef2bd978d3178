"""The smoothing assignment's reference, against worked values, SciPy and scikit-learn."""

import runpy
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import beta
from sklearn.naive_bayes import BernoulliNB

from autograder.common.formula import parse_formula
from autograder.practice.bank import Bank

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def reference(load_reference):
    return load_reference("smoothing")


@pytest.fixture(scope="module")
def worlds():
    return runpy.run_path(str(ROOT / "source/smoothing/figures.py"))


def value(formula, **point):
    return parse_formula(formula, point)(point)


def rates(reference, counts, sizes, alpha):
    """The fitted rates of one feature that is on in counts[k] of the sizes[k] rows of class k."""
    X = np.concatenate([np.arange(size) < count for count, size in zip(counts, sizes, strict=True)])
    return reference.fit(X[:, None], np.repeat(np.arange(len(sizes)), sizes), alpha)[2][:, 0]


def test_typed_numbers(reference):
    assert_allclose([reference.mle_value, reference.curvature_value], [0.3, -47.61904762])
    assert_allclose([*reference.modes, *reference.means], [3 / 10, 1 / 3, 4 / 15, 1 / 3, 5 / 14])
    assert_allclose([*reference.rate_range, reference.data_weight], [2 / 9, 7 / 9, 5 / 9])
    assert_allclose(reference.word_weights, [2.342092791, 0.4964368863])
    assert_allclose([reference.unseen_term, reference.prior_term], [-0.01270665127, -0.08004270767])


def test_likelihood_formulas_by_finite_differences(reference):
    peak, step = value(reference.rate_mle, h=3, n_k=10), 1e-4
    low, top, high = (value(reference.rate_term, h=3, n_k=10, theta=peak + d) for d in (-step, 0, step))
    assert top > max(low, high)
    curvature = value(reference.curvature, h=3, n_k=10, theta=peak)
    assert_allclose([curvature, (low - 2 * top + high) / step**2], -47.61904762, rtol=1e-6)


def test_posterior_formulas_against_scipy(reference):
    point, grid = {"h": 3, "n_k": 10, "a": 2, "b": 5}, np.linspace(0.001, 0.999, 999)
    density = beta.pdf(grid, value(reference.posterior_a, **point), value(reference.posterior_b, **point))
    ratio = density / (beta.pdf(grid, 2, 5) * grid**3 * (1 - grid) ** 7)
    assert_allclose(ratio, ratio[0])
    assert_allclose(value(reference.map_formula, **point), grid[density.argmax()], atol=1e-3)


def test_both_readings_give_the_smoothed_rate(reference):
    for_mode, for_mean = (value(text, alpha=2.5) for text in (reference.a_for_mode, reference.a_for_mean))
    mode = value(reference.map_formula, h=3, n_k=10, a=for_mode, b=for_mode)
    assert_allclose([mode, beta.mean(3 + for_mean, 7 + for_mean)], rates(reference, [3], [10], 2.5)[0])


def test_matches_scikit_learn(reference):
    rng = np.random.default_rng(0)
    X, y = rng.integers(0, 2, (40, 5)), rng.choice(["b", "c", "a"], 40)
    library = BernoulliNB(alpha=0.7).fit(X, y)
    classes, priors, theta = reference.fit(X, y, 0.7)
    scores = reference.safe_scores(priors, theta, X)
    assert list(classes) == list(library.classes_)
    assert_allclose(scores, library.predict_joint_log_proba(X))
    assert_allclose(reference.measure(classes, scores, y)[0], library.score(X, y))


def test_sparse_world_bears_out_the_text(reference, worlds):
    X, y, X_test, y_test = worlds["sparse_world"]()
    raw, smoothed = (reference.safe_scores(*reference.fit(X, y, alpha)[1:], X_test) for alpha in (0, 1))
    raw_errors, smoothed_errors = (scores.argmax(axis=1) != y_test for scores in (raw, smoothed))
    assert np.isneginf(raw[np.arange(len(y_test)), y_test])[raw_errors].mean() > 0.5
    assert 2 * smoothed_errors.mean() < raw_errors.mean() < 0.1
    assert reference.affine_gap(X_test, smoothed[:, 1] - smoothed[:, 0]) < 1e-9


@pytest.mark.parametrize(("sizes", "least", "most"), [((250, 250), 0.65, 1), ((260, 240), 0.45, 0.55)])
def test_heavy_smoothing_is_ruinous_only_with_unequal_classes(reference, worlds, sizes, least, most):
    X, y, X_test, y_test = worlds["wide_world"](sizes)
    classes, priors, theta = reference.fit(X, y, 100)
    accuracy, _ = reference.measure(classes, reference.safe_scores(priors, theta, X_test[::5]), y_test[::5])
    assert least < accuracy < most


def drawn(path, question_id, seed):
    """The parameters of one variant of a number question, with its key under "answer"."""
    variants = Bank(ROOT / path).variants(seed)
    return next(variant.draw.values for variant in variants if variant.question.id == question_id)


@pytest.mark.parametrize("seed", range(3))
def test_bank_keys(reference, seed):
    v = drawn("source/smoothing/practice.yaml", "how_far_it_moves", seed)
    light, heavy = (rates(reference, [int(v["h"])], [int(v["n"])], alpha) for alpha in (1, v["alpha"]))
    assert_allclose(v["answer"], heavy - light)

    v = drawn("solutions/smoothing/quiz.yaml", "lopsided_prior", seed)
    assert_allclose(v["answer"], value(reference.map_formula, h=0, n_k=v["n"], a=v["a"], b=v["b"]))

    v = drawn("solutions/smoothing/quiz.yaml", "repeated_rows", seed)
    copies = int(v["copies"])
    repeated = rates(reference, [2 * copies], [9 * copies], v["answer"])
    assert_allclose(repeated, rates(reference, [2], [9], v["alpha"]))
