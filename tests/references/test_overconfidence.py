import runpy
from pathlib import Path

import numpy as np
import pytest
from scipy.special import expit
from sklearn.calibration import calibration_curve
from sklearn.datasets import load_breast_cancer
from sklearn.metrics import log_loss

from autograder.common.answers import read_formula, read_numbers
from autograder.practice.bank import Bank

ROOT = Path(__file__).parents[2]
TUMOURS = load_breast_cancer(return_X_y=True)


@pytest.fixture(scope="module")
def reference(load_reference):
    return load_reference("overconfidence")


def log_odds_and_labels(reference, c, seed=0):
    X_train, X_test, y_train, y_test = reference.split_rows(*TUMOURS, seed)
    return reference.naive_log_odds(X_train, y_train, X_test, c), y_test


@pytest.mark.parametrize(
    ("c", "extreme", "extreme_errors", "clipped", "exact"),
    [(1, 163, 9, 1.089947, 1.098865), (2, 168, 13, 1.544322, 2.181882), (3, 168, 13, 1.782857, 3.267685)],
)
def test_copies_raise_confidence_but_not_accuracy(reference, c, extreme, extreme_errors, clipped, exact):
    z, y = log_odds_and_labels(reference, c)
    report = reference.confidence_report(expit(z), y, expit(log_odds_and_labels(reference, 1)[0]))
    assert report == pytest.approx(
        {"accuracy": 158 / 171, "changed": 0, "extreme": extreme, "extreme_errors": extreme_errors}
    )
    assert reference.clipped_log_loss(expit(z), y) == pytest.approx(clipped, abs=1e-4)
    assert reference.exact_log_loss(z, y) == pytest.approx(exact, abs=1e-6)


def test_formulas_predict_the_log_odds_and_the_rows_that_flip(reference):
    t, c = 0.5242486441, 2
    before, after = (log_odds_and_labels(reference, copies, seed=1)[0] for copies in (1, c))
    copied = read_formula(reference.copied_log_odds, ["z1", "t", "c"])
    assert after == pytest.approx([copied({"z1": z1, "t": t, "c": c}) for z1 in before])
    edge = read_formula(reference.flip_edge, ["t", "c"])({"t": t, "c": c})
    flipped = (before > 0) != (after > 0)
    assert flipped.any()
    assert np.array_equal(flipped, (before > 0) & (before <= edge))


def test_both_remedies_lower_the_log_loss(reference):
    X_train, X_test, y_train, y_test = reference.split_rows(*TUMOURS, 0)
    logistic = reference.logistic_probabilities(X_train, y_train, X_test)
    sigmoid, isotonic = (
        reference.calibrated_probabilities(X_train, y_train, X_test, method)
        for method in ("sigmoid", "isotonic")
    )
    assert (
        log_loss(y_test, logistic) < 0.1 < log_loss(y_test, sigmoid) < 0.3 < log_loss(y_test, isotonic) < 0.7
    )
    assert np.sum((logistic > 0.5) == y_test) > 160


def test_sigmoid_calibration_does_better_on_the_log_odds(reference):
    """The notebook quotes these figures."""
    X_train, X_test, y_train, y_test = reference.split_rows(*TUMOURS, 0)
    platt = runpy.run_path(str(ROOT / "source/overconfidence/figures.py"))["_platt_on_log_odds"]
    on_probability = reference.calibrated_probabilities(X_train, y_train, X_test, "sigmoid")
    on_log_odds = platt(reference.naive_log_odds, X_train, y_train, X_test)
    assert log_loss(y_test, on_probability) == pytest.approx(0.269, abs=1e-3)
    assert log_loss(y_test, on_log_odds) == pytest.approx(0.217, abs=1e-3)
    assert np.maximum(on_probability, 1 - on_probability).max() == pytest.approx(0.94, abs=5e-3)


def test_reliability_agrees_with_scikit_learn(reference):
    z, y = log_odds_and_labels(reference, 1)
    mean_p, fraction, count = reference.reliability(expit(z), y, 10)
    np.testing.assert_allclose([fraction, mean_p], calibration_curve(y, expit(z), n_bins=10))
    assert count.sum() == 171


def test_largest_charge_is_the_librarys(reference):
    assert reference.largest_charge == pytest.approx(log_loss([0, 1], [1.0, 0.0]))


@pytest.mark.parametrize("seed", range(3))
def test_quiz_key_is_the_references_log_loss(reference, seed):
    variants = Bank(ROOT / "solutions/overconfidence/quiz.yaml").variants(seed)
    variant = next(variant for variant in variants if variant.question.id == "always_sure")
    p, wrong = variant.draw.values["p"], variant.draw.values["wrong"]
    loss = reference.exact_log_loss(np.full(100, np.log(p / (1 - p))), np.arange(100) >= wrong)
    assert read_numbers(variant.task.key) == pytest.approx(loss, abs=1e-4)
