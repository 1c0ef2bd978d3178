from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.naive_bayes import BernoulliNB

from autograder.common.formula import parse_formula
from autograder.practice.bank import Bank

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def reference(load_reference):
    return load_reference("bayes_rule")


def test_three_class_posterior(reference):
    assert reference.evidence == pytest.approx(0.27)
    assert_allclose(reference.posterior, [5 / 27, 4 / 9, 10 / 27])
    assert reference.queue == "abc"[np.argmax(reference.posterior)]


@pytest.mark.parametrize(
    ("K", "m", "d", "counts"),
    [(2, 2, 30, (2_147_483_646, 60)), (2, 2, 12, (8190, 24)), (3, 4, 5, (3069, 45))],
)
def test_discrete_counts(reference, K, m, d, counts):
    sizes = {"K": K, "m": m, "d": d}
    formulas = reference.full_count, reference.naive_count
    assert reference.discrete_counts(K, m, d) == counts
    assert tuple(parse_formula(text, sizes)(sizes) for text in formulas) == counts


def test_counts_are_exact_beyond_64_bits(reference):
    assert reference.discrete_counts(*np.array([2, 2, 1000])) == (2**1001 - 2, 2000)


def test_first_count_over_a_thousand(reference):
    assert reference.first_d == 9
    assert reference.discrete_counts(2, 2, 8)[0] <= 1000 < reference.discrete_counts(2, 2, 9)[0]


@pytest.mark.parametrize(("K", "d", "counts"), [(2, 30, (120, 525, 990)), (3, 4, (24, 22, 42))])
def test_gaussian_counts(reference, K, d, counts):
    sizes = {"K": K, "d": d}
    formulas = reference.gaussian_naive_count, reference.lda_count, reference.qda_count
    assert reference.gaussian_counts(K, d) == counts
    assert tuple(parse_formula(text, sizes)(sizes) for text in formulas) == counts


def test_two_bits_are_marginally_dependent(reference):
    assert_allclose([reference.p_both, reference.product_of_marginals], [0.41, 0.25])


def test_xor_matches_scikit_learn(reference):
    X = [[0, 0], [0, 1], [1, 0], [1, 1]]
    assert_allclose(reference.xor_posteriors, BernoulliNB().fit(X, [0, 1, 1, 0]).predict_proba(X)[:, 1])


def test_spam_table_with_one_word_unknown(reference):
    theta = np.array([[61 / 602, 31 / 602], [321 / 402, 241 / 402]])
    X = np.array([[1, np.nan], [np.nan, 1], [1, 0]])
    p_spam = reference.posteriors_with_gaps(X, np.array([0.6, 0.4]), theta)[:, 1]
    assert_allclose(p_spam, [0.8400912944, 0.8858617005, 0.689274], atol=5e-7)


def test_flu_key_follows_from_the_function(reference):
    model = np.array([0.75, 0.25]), np.array([[0.2, 0.5], [0.9, 0.7]])
    posterior = reference.posteriors_with_gaps(np.array([[1, np.nan]]), *model)
    assert reference.p_flu == pytest.approx(posterior[0, 1])


def test_batches_and_gaps_match_scikit_learn(reference):
    rng = np.random.default_rng(0)
    # Sorted labels leave a class out of every batch.
    X, y, classes = rng.integers(0, 2, (40, 5)), np.repeat([2, 5, 9], [19, 8, 13]), np.array([2, 5, 9])
    sizes, ons = np.zeros(3), np.zeros((3, 5))
    for rows in np.array_split(np.arange(40), 4):
        sizes, ons, theta = reference.update(sizes, ons, X[rows], y[rows], classes, 0.7)
    assert_allclose(theta, np.exp(BernoulliNB(alpha=0.7).fit(X, y).feature_log_prob_))

    first_unknown = np.hstack([np.full((40, 1), np.nan), X[:, 1:]])
    without_first = BernoulliNB(alpha=0.7).fit(X[:, 1:], y).predict_proba(X[:, 1:])
    assert_allclose(reference.posteriors_with_gaps(first_unknown, sizes / 40, theta), without_first)


def drawn(path, question):
    """The parameters and the key of a few variants of a number question."""
    bank = Bank(ROOT / path)
    index = [entry.id for entry in bank.questions].index(question)
    return [bank.variant(index, seed).draw.values for seed in range(5)]


def test_bank_keys_follow_from_the_functions(reference):
    def posterior(prior, rate_0, rate_1):
        model = np.array([1 - prior, prior]), np.array([[rate_0], [rate_1]])
        return reference.posteriors_with_gaps(np.array([[1]]), *model)[0]

    for v in drawn("source/bayes_rule/practice.yaml", "screening"):
        assert v["answer"] == pytest.approx(posterior(v["prior"], v["alarm"], v["hit"])[1])
    for v in drawn("source/bayes_rule/practice.yaml", "news_of_a_second_bit"):
        assert v["answer"] == pytest.approx(posterior(0.5, v["a"], v["b"]) @ [v["a"], v["b"]])
    for v in drawn("solutions/bayes_rule/quiz.yaml", "break_even_prior"):
        assert_allclose(posterior(v["answer"], v["honest"], v["fraud"]), [0.5, 0.5])
