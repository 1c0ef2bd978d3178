from pathlib import Path

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from autograder.common.formula import parse_formula
from autograder.practice.bank import Bank

QUIZ = Path(__file__).parents[2] / "solutions/ridge_duplicates/quiz.yaml"


@pytest.fixture
def reference(load_reference):
    return load_reference("ridge_duplicates")


def near(values, tolerance=1e-7):
    return pytest.approx(values, abs=tolerance)


def value_of(formula, point):
    return parse_formula(formula, point)(point)


def total_and_intercept(reference, c, lam):
    w, b = reference.fit_copies(reference.alarm, reference.faulty, c, lam)
    return [w.sum(), b]


@pytest.mark.parametrize(
    ("lam", "c", "s", "b", "log_odds"),
    [
        (1, 1, 1.097135501, -0.6636133624, 0.433522139),
        (1, 2, 1.18891257, -0.7201433951, 0.4687691749),
        (1, 5, 1.252515508, -0.7594643287, 0.4930511791),
        (1, 8, 1.269609501, -0.7700535165, 0.4995559844),
        (10, 1, 0.4696518891, -0.2822062312, 0.1874456579),
        (10, 5, 0.9523072501, -0.5748634747, 0.3774437754),
    ],
)
def test_pump_fits_and_their_formulas(reference, lam, c, s, b, log_odds):
    w, intercept = reference.fit_copies(reference.alarm, reference.faulty, c, lam)
    assert [*w, intercept] == near([s / c] * c + [b])
    point = {"lambda": lam, "c": c, "s": s, "b": b, "x": 1}
    assert value_of(reference.fitted_log_odds, point) == near(log_odds)
    assert value_of(reference.smallest_penalty, point) == near(lam * w @ w)
    assert total_and_intercept(reference, 1, value_of(reference.effective_strength, point)) == near([s, b])


def test_limits(reference):
    limits = [reference.limit_total, reference.limit_intercept]
    assert limits == near([1.299282984, -0.7884573604])
    assert total_and_intercept(reference, 3, 1e-7) == near(limits)


def test_fit_and_objective_match_scikit_learn(reference):
    rng = np.random.default_rng(0)
    y = np.repeat([0, 1], [35, 15])
    x, lam = rng.normal(y, 1.5), 1.7
    table = np.column_stack([x] * 4)
    model = LogisticRegression(C=1 / (2 * lam), solver="newton-cholesky", tol=1e-12).fit(table, y)
    w, b = reference.fit_copies(x, y, 4, lam)
    assert [*w, b] == near([*model.coef_[0], *model.intercept_])
    loss = log_loss(y, model.predict_proba(table), normalize=False)
    assert reference.objective(w, b, table, y, lam) == near(loss + lam * w @ w)


@pytest.mark.parametrize("seed", range(3))
def test_quiz_keys_match_the_reference(reference, seed):
    variants = {variant.question.id: variant for variant in Bank(QUIZ).variants(seed)}
    drawn = variants["restore_the_fit"].draw.values
    before = total_and_intercept(reference, int(drawn["before"]), drawn["lam"])
    assert total_and_intercept(reference, int(drawn["after"]), drawn["answer"]) == near(before)

    scale = value_of(variants["rescaled_column"].task.key, {"c": 5})
    (weight,), b = reference.fit_copies(scale * reference.alarm, reference.faulty, 1, 2)
    assert [scale * weight, b] == near(total_and_intercept(reference, 5, 2))
