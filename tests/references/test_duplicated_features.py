from pathlib import Path

import numpy as np
import pytest
from scipy.special import expit, logit
from sklearn.naive_bayes import BernoulliNB, GaussianNB

from autograder.common.formula import parse_formula
from autograder.practice.bank import Bank

QUIZ = Path(__file__).parents[2] / "solutions/duplicated_features/quiz.yaml"


@pytest.fixture
def reference(load_reference):
    return load_reference("duplicated_features")


def near(values):
    return pytest.approx(values, abs=1e-8)


def value_of(formula, **point):
    return parse_formula(formula, point)(point)


def pump_ratios(reference):
    """The log-likelihood ratios of a ringing alarm and of a silent one."""
    return reference.binary_log_ratio(np.array([1, 0]), 0.45, 0.75)


def pump_posteriors(reference, x, c):
    return reference.naive_posterior(reference.gaussian_log_ratio(np.array(x), 2, 1, 4, 1), 0.4, c)


@pytest.mark.parametrize(
    ("c", "ringing", "silent"),
    [
        (1, 5 / 8, 0.3125),
        (2, 25 / 34, 0.1712328767),
        (5, 3125 / 3368, 0.01903445083),
        (8, 390625 / 397186, 0.001818979737),
    ],
)
def test_binary_posteriors_and_their_formulas(reference, c, ringing, silent):
    ratios = pump_ratios(reference)
    assert ratios == near([0.5108256238, -0.7884573604])
    assert reference.naive_posterior(ratios, 0.5, c) == near([ringing, silent])
    assert reference.correct_posterior(ratios, 0.5, c) == near([5 / 8, 0.3125])
    point = {"r": ratios[0], "c": c}
    assert value_of(reference.correct_log_odds, **point) == near(logit(5 / 8))
    assert value_of(reference.naive_log_odds, **point) == near(logit(ringing))
    assert value_of(reference.inflation, **point) == near(ringing / (1 - ringing) / (5 / 3))


def test_inflation_factor(reference):
    assert reference.inflation_factor == near(33.11545196)


def test_a_rare_class_flips_at_the_third_column(reference):
    posteriors = [reference.naive_posterior(pump_ratios(reference), 0.2, c)[0] for c in (1, 2, 3)]
    assert posteriors == near([0.2941176471, 0.4098360656, 0.5364806867])
    assert posteriors[reference.first_flip - 2] < 0.5 < posteriors[reference.first_flip - 1]


def test_thresholds_and_posteriors_of_the_measurement(reference):
    assert reference.thresholds == near([3.202732554, 3.101366277, 3.067577518])
    assert reference.posteriors_at_4 == near([0.8312531743, 0.9732611503, 0.996295645])
    for c, threshold, posterior in zip(
        (1, 2, 3), reference.thresholds, reference.posteriors_at_4, strict=True
    ):
        assert value_of(reference.threshold, c=c) == near(threshold)
        assert pump_posteriors(reference, [threshold, 4], c) == near([0.5, posterior])
    assert value_of(reference.threshold, c=1e12) == near(reference.threshold_limit)


def test_the_open_questions_have_the_known_ranges(reference):
    edges = [2.276559925, 2.703887352, 3.202732554, 4.247582112]
    gaps = pump_posteriors(reference, edges, 2) - pump_posteriors(reference, edges, 1)
    assert np.abs(gaps) == near([0.1] * 4)
    assert edges[2] < reference.same_label_x < edges[3]
    less_sure = [pump_posteriors(reference, [reference.less_sure_x], c)[0] for c in (1, 2)]
    assert less_sure == near([0.4242220387, 0.4488136695])


def test_binary_columns_match_scikit_learn(reference):
    x, y = np.repeat([1, 0, 1, 0], [15, 5, 27, 33]), np.repeat([1, 0], [20, 60])
    model = BernoulliNB(alpha=1e-12).fit(np.column_stack([x] * 4), y)
    expected = model.predict_proba([[1] * 4, [0] * 4])[:, 1]
    assert reference.naive_posterior(pump_ratios(reference), 0.25, 4) == near(expected)


def test_measured_columns_match_scikit_learn(reference):
    x, y = np.array([0.5, 1.0, 2.5, 3.0, 1.5, 2.0, 4.5, 6.0]), np.repeat([0, 1], [5, 3])
    table = np.column_stack([x] * 3)
    expected = GaussianNB(var_smoothing=0).fit(table, y).predict_proba(table)[:, 1]
    ratios = reference.gaussian_log_ratio(x, x[:5].mean(), x[:5].var(), x[5:].mean(), x[5:].var())
    assert reference.naive_posterior(ratios, 3 / 8, 3) == near(expected)


@pytest.mark.parametrize("seed", range(3))
def test_quiz_keys_match_the_reference(reference, seed):
    variants = {variant.question.id: variant for variant in Bank(QUIZ).variants(seed)}
    drawn = variants["one_of_two_copied"].draw.values
    prior_given_b = expit(logit(drawn["prior"]) - drawn["second"])
    posterior = reference.naive_posterior(drawn["first"], prior_given_b, drawn["columns"])
    assert drawn["answer"] == near(posterior)

    z = logit(reference.naive_posterior(0.7, 0.3, 4))
    undone = value_of(variants["undo_the_copies"].task.key, z=z, t=logit(0.3), c=4)
    assert expit(undone) == near(reference.correct_posterior(0.7, 0.3, 4))


def test_a_round_limit_follows_from_an_honest_formula_alone(shares_earned):
    answers = [("(6 + ln(1.5))/(2*c)", 0), ("7*c^0", 7), ("1/c", 0)]
    students = ({"threshold": formula, "threshold_limit": limit} for formula, limit in answers)
    assert shares_earned("duplicated_features", *students) == [[0, 1], [0, 0], [0, 0]]
