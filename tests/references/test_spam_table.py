"""The spam table's reference, against worked values and scikit-learn."""

from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit
from sklearn.naive_bayes import BernoulliNB

from autograder.common.formula import parse_formula
from autograder.practice.bank import Bank

ROOT = Path(__file__).parents[2]
EMAILS = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
RATES = [[0.1013289037, 0.05149501661], [0.7985074627, 0.5995024876]]
LOG_ODDS = [-2.762809364, 0.5539852101, 0.7967280196, 4.113522593]
P_SPAM = [0.05936728887, 0.635059695, 0.6892741381, 0.9839129463]
WEIGHTS, BIAS = [3.559537383, 3.316794574], -2.762809364


@pytest.fixture(scope="module")
def reference(load_reference):
    return load_reference("spam_table")


def test_typed_numbers(reference):
    assert_allclose(reference.table_priors, [0.6, 0.4])
    assert_allclose(reference.table_rates, RATES)
    assert_allclose([*reference.z_others, reference.z_both], LOG_ODDS)
    assert_allclose([*reference.p_others, reference.p_both], P_SPAM)


def test_functions_on_the_table(reference):
    priors, theta = reference.fit_table(reference.COUNTS, reference.SIZES, 1)
    w, b = reference.linear_form(priors, theta)
    assert_allclose(theta, RATES)
    assert_allclose(np.diff(reference.log_joint(priors, theta, EMAILS)).ravel(), LOG_ODDS)
    assert_allclose([*w, b], [*WEIGHTS, BIAS])


def test_formulas_on_the_table(reference):
    weight = parse_formula(reference.weight_formula, ["theta0", "theta1"])
    assert_allclose([weight({"theta0": ham, "theta1": spam}) for ham, spam in np.transpose(RATES)], WEIGHTS)
    point = {"pi1": 0.4} | {f"theta{k}{j + 1}": RATES[k][j] for k in (0, 1) for j in (0, 1)}
    assert_allclose(parse_formula(reference.bias_formula, point)(point), BIAS)


def test_overlap_range_by_enumeration(reference):
    spam, ham = (
        [both for both in range(min(counts) + 1) if sum(counts) - both <= size]
        for counts, size in zip(reference.COUNTS[::-1], reference.SIZES[::-1], strict=True)
    )
    fractions = [s / (s + h) for s in spam for h in ham]
    assert_allclose(reference.overlap_range, [min(fractions), max(fractions)])
    assert_allclose(reference.overlap_range, [16 / 19, 1])


@pytest.mark.parametrize("sizes", [(9, 20), (9, 20, 14)])
def test_matches_scikit_learn(reference, sizes):
    y = np.repeat(np.arange(len(sizes)), sizes)
    X = np.random.default_rng(0).integers(0, 2, (len(y), 5))
    library = BernoulliNB(alpha=0.7).fit(X, y)
    priors, theta = reference.fit_table(library.feature_count_, library.class_count_, 0.7)
    assert_allclose(reference.log_joint(priors, theta, X), library.predict_joint_log_proba(X))
    if len(sizes) == 2:
        w, b = reference.linear_form(priors, theta)
        assert_allclose(expit(X @ w + b), library.predict_proba(X)[:, 1])


def drawn(path, question_id, seed):
    """The parameters of one variant of a number question, with its key under "answer"."""
    variants = Bank(ROOT / path).variants(seed)
    return next(variant.draw.values for variant in variants if variant.question.id == question_id)


@pytest.mark.parametrize("seed", range(3))
def test_bank_keys(reference, seed):
    v = drawn("source/spam_table/practice.yaml", "one_absent_word", seed)
    priors, theta = np.array([1 - v["prior"], v["prior"]]), np.array([[v["in_ham"]], [v["in_spam"]]])
    assert_allclose(v["answer"], expit(reference.linear_form(priors, theta)[1]))

    v = drawn("solutions/spam_table/quiz.yaml", "larger_table", seed)
    counts = np.full((int(v["classes"]), int(v["words"])), v["h"])
    _, theta = reference.fit_table(counts, np.full(len(counts), v["size"]), v["alpha"])
    assert_allclose(v["answer"], 1 - theta[0, 0])
