from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import logsumexp
from sklearn.naive_bayes import MultinomialNB

from autograder.practice.bank import Bank

ROOT = Path(__file__).parents[2]
COUNTS = np.array([[0, 0, 4, 3, 3], [4, 3, 0, 0, 3]])
PRIOR = np.array([0.5, 0.5])
MESSAGES = np.array([[1, 1, 1, 0, 0], [0, 0, 0, 1, 1], [1, 0, 0, 0, 2], [1, 0, 2, 0, 0]])


@pytest.fixture(scope="module")
def reference(load_reference):
    return load_reference("log_space")


@pytest.fixture(scope="module")
def theta(reference):
    return reference.word_probabilities(COUNTS, 1)


def test_smoothed_table(reference, theta):
    assert_allclose(15 * theta, [[1, 1, 5, 4, 4], [5, 4, 1, 1, 4]])
    assert_allclose(reference.smoothed_table, theta)


def test_hand_answers_follow_from_the_functions(reference, theta):
    scores = reference.log_joints(MESSAGES, PRIOR, theta)
    golden = [[-7.207859871, -5.82156551], [-3.336658861, -4.722953222], [-6.044709062, -4.435271149]]
    assert_allclose(scores[:3], golden)
    assert_allclose(reference.hand_scores, scores, atol=1e-6)
    assert_allclose(reference.joints, np.exp(scores))
    assert_allclose(reference.posteriors(scores)[:, 1], [4 / 5, 1 / 5, 5 / 6, 1 / 6])
    assert_allclose(reference.p_spam, reference.posteriors(scores)[:, 1])


def test_a_slip_is_charged_once_but_a_filler_earns_nothing(shares_earned):
    def working_from(table):
        joints = PRIOR * (table ** MESSAGES[:, None, :]).prod(axis=2)
        p_spam = joints[:, 1] / joints.sum(axis=1)
        return {"smoothed_table": table, "joints": joints, "hand_scores": np.log(joints), "p_spam": p_spam}

    slip, filler = shares_earned(
        "log_space", working_from((COUNTS + 2) / 20), working_from(np.full((2, 5), 0.2))
    )
    assert slip == [0, 1, 1, 1] and filler == [0, 0, 0, 0]


def test_unsmoothed_answers(reference):
    joints = PRIOR * ((COUNTS / 10) ** MESSAGES[:3, None, :]).prod(axis=2)
    assert_allclose(reference.unsmoothed_joints, joints)
    with np.errstate(invalid="ignore"):
        assert_allclose(reference.unsmoothed_p_spam, joints[:, 1] / joints.sum(axis=1), equal_nan=True)


def test_factors_until_zero(reference):
    measured = [
        [np.count_nonzero(np.cumprod(np.full(1200, p, dtype=kind))) + 1 for p in (0.5, 0.1, 0.01, 0.001)]
        for kind in (np.float64, np.float32)
    ]
    assert reference.factors_until_zero == measured == [[1075, 324, 162, 108], [150, 46, 23, 16]]


def test_normalising_tiny_joints(reference):
    scores = np.array([[-1000.0, -1001.0]])
    assert_allclose(reference.posteriors(scores), [[0.7310585786, 0.2689414214]])
    assert_allclose(reference.log_sum_exp(scores), [-999.6867383])


def test_evidence_and_perplexity(reference, theta):
    scores = reference.log_joints(MESSAGES[:1], PRIOR, theta)
    assert_allclose(reference.outlier_scores(scores, np.array([3])), [np.log(270) / 3])
    golden = [[8.772053215, 5.526047248], [3.75, 7.5], [5.952753945, 3.481191625]]
    assert_allclose(reference.perplexities(MESSAGES[:3], theta), golden)


def test_samples_follow_their_class(reference, theta):
    message = reference.sample_message(theta, 1, 20_000, np.random.default_rng(0))
    assert_allclose(np.bincount(message) / 20_000, theta[1], atol=0.02)


def test_matches_scikit_learn_on_short_and_long_messages(reference):
    rng = np.random.default_rng(0)
    model = MultinomialNB(alpha=0.4).fit(rng.integers(0, 5, (12, 7)), np.repeat([0, 1, 2], [6, 2, 4]))
    X = rng.multinomial([3, 2000, 0, 40], np.full(7, 1 / 7))
    theta = reference.word_probabilities(model.feature_count_, 0.4)
    scores = reference.log_joints(X, np.exp(model.class_log_prior_), theta)
    assert_allclose(scores, model.predict_joint_log_proba(X))
    assert_allclose(reference.posteriors(scores), model.predict_proba(X))
    assert_allclose(reference.log_sum_exp(scores), logsumexp(scores, axis=1), atol=1e-12)


def drawn(path, question):
    """The parameters and the key of a few variants of a number question."""
    bank = Bank(ROOT / path)
    index = [entry.id for entry in bank.questions].index(question)
    return [bank.variant(index, seed).draw.values for seed in range(5)]


def test_bank_keys_follow_from_the_functions(reference):
    for v in drawn("solutions/log_space/quiz.yaml", "three_scores"):
        scores = -v["level"] - np.array([[v["near"], 0, v["far"]]])
        assert v["answer"] == pytest.approx(reference.posteriors(scores)[0, 0])
    for v in drawn("source/log_space/practice.yaml", "repeated_word"):
        theta = np.array([[0.1, 0.9], [0.1 * v["ratio"], 1 - 0.1 * v["ratio"]]])
        prior = np.array([1 - v["prior"], v["prior"]])
        scores = reference.log_joints(np.array([[v["times"], 0]]), prior, theta)
        assert v["answer"] == pytest.approx(reference.posteriors(scores)[0, 1])
    for v in drawn("source/log_space/practice.yaml", "two_token_perplexity"):
        theta = np.array([[1 / v["a"], 1 / v["b"], 1 - 1 / v["a"] - 1 / v["b"]]])
        assert v["answer"] == pytest.approx(reference.perplexities(np.array([[1, 1, 0]]), theta)[0, 0])
