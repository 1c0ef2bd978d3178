"""The multinomial reference, held to worked values and to scikit-learn."""

import runpy
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit
from sklearn.naive_bayes import BernoulliNB, MultinomialNB

from autograder.common.formula import parse_formula
from autograder.practice.bank import Bank

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def reference(load_reference):
    return load_reference("multinomial_mle")


def test_worked_corpus(reference):
    X, y, query = reference.X_small, reference.y_small, reference.query
    _, _, unsmoothed = reference.fit_multinomial(X, y, 0)
    assert_allclose(unsmoothed * [[11], [8]], [[6, 2, 3, 0], [1, 2, 1, 4]])
    _, prior, theta = reference.fit_multinomial(X, y, 1)
    assert_allclose(theta * [[15], [12]], [[7, 3, 4, 1], [2, 3, 2, 5]])
    assert_allclose(reference.theta_small, theta)
    w, b = reference.linear_rule(prior, theta)
    assert_allclose([*w, b], [-1.029619417, 0.2231435513, -0.4700036292, 1.832581464, -0.4054651081])
    assert_allclose(query @ w + b, 2.56303682)
    posterior = np.exp(reference.log_posteriors(reference.class_scores(query, prior, theta)))
    assert_allclose([posterior[0, 1], reference.p_politics], 0.9284444725)
    assert_allclose(expit(reference.presence_log_odds(X, y, query)), 0.6194251734)


def test_a_slip_in_the_dice_is_charged_once(reference, shares_earned):
    wrong_dice = np.array([[7, 3, 4, 1], [2, 3, 2, 5]]) / [[13], [10]]
    answers = [
        (wrong_dice, 0.9426),
        (reference.theta_small, 0.9426),
        (np.full((2, 4), 0.25), 0.4),
        (..., 0.4),
    ]
    earned = shares_earned(
        "multinomial_mle", *({"theta_small": dice, "p_politics": p} for dice, p in answers)
    )
    assert [posterior for _, posterior in earned] == [1, 0, 0, 0]


def test_formulas_agree_with_the_fit(reference):
    def value(formula, **point):
        return parse_formula(formula, point)(point)

    X, y, counts = np.array([[5, 2, 9]]), np.array([0]), {"N1": 5, "N2": 2, "N3": 9}
    mle = reference.fit_multinomial(X, y, 0)[2][0]
    assert_allclose(value(reference.mle_formula, **counts), mle[0])
    assert_allclose(X[0] / mle, value(reference.multiplier, **counts))
    smoothed = reference.fit_multinomial(X, y, 0.4)[2][0]
    assert_allclose(value(reference.smoothed_formula, Nj=5, N=16, V=3, alpha=0.4), smoothed[0])
    # At the posterior's mode, its logarithm has the same slope along every word.
    slopes = (X[0] + value(reference.dirichlet_a, alpha=0.4) - 1) / smoothed
    assert_allclose(slopes, slopes[0])


def test_matches_scikit_learn(reference):
    rng = np.random.default_rng(0)
    X, queries = rng.poisson(1.5, (40, 7)), rng.poisson(1.5, (5, 7))
    y = rng.choice(["b", "c", "a"], 40, p=[0.5, 0.3, 0.2])
    classes, prior, theta = reference.fit_multinomial(X, y, 0.3)
    library = MultinomialNB(alpha=0.3).fit(X, y)
    assert list(classes) == list(library.classes_)
    scores = reference.class_scores(queries, prior, theta)
    assert_allclose(reference.log_posteriors(scores), library.predict_log_proba(queries))
    binary = (y == "c").astype(int)
    joint = BernoulliNB(alpha=0.3).fit(X, binary).predict_joint_log_proba(queries)
    assert_allclose(reference.presence_log_odds(X, binary, queries, 0.3), joint[:, 1] - joint[:, 0])


@pytest.mark.parametrize(("world", "sign"), [("count_world", 1), ("presence_world", -1)])
def test_each_model_wins_its_own_world(reference, world, sign):
    def multinomial(X_train, y_train, X_test):
        w, b = reference.linear_rule(*reference.fit_multinomial(X_train, y_train, 1)[1:])
        return X_test @ w + b

    draw = runpy.run_path(ROOT / "source/multinomial_mle/figures.py")[world]
    for sample in range(1, 6):
        rng = np.random.default_rng(sample)
        first, second = reference.race(
            multinomial, reference.presence_log_odds, *draw(500, rng), *draw(4000, rng)
        )
        assert sign * (first - second) > 0.1


@pytest.mark.parametrize("seed", range(3))
def test_quiz_keys(reference, seed):
    variants = Bank(ROOT / "solutions/multinomial_mle/quiz.yaml").variants(seed)
    drawn = {variant.question.id: variant.draw.values for variant in variants}
    given = drawn["smoothed_word"]
    X = np.zeros((1, int(given["words"])))
    X[0, :2] = given["count"], given["tokens"] - given["count"]
    assert_allclose(given["answer"], reference.fit_multinomial(X, np.array([0]), given["alpha"])[2][0, 0])
    given = drawn["one_more_token"]
    theta = np.array([[given[k], 1 - given[k]] for k in ("zero", "one")])
    w, b = reference.linear_rule(expit([-given["before"], given["before"]]), theta)
    assert_allclose(given["answer"], given["added"] * w[0] + b)
