"""Checks of the functions."""

import numpy as np
import pytest

from autograder.checks import Failed, assert_matches, assert_pure

ESTIMATORS = ["sklearn.naive_bayes", "sklearn.linear_model"]


def training_set(rng, labels, n_features):
    """Shuffled classes of unequal size. Feature 0 is on in the last class alone, and there always."""
    y = rng.permutation(np.repeat(labels, [7, 4, 10][: len(labels)]))
    X = rng.integers(0, 2, (len(y), n_features))
    X[:, 0] = y == labels[-1]
    return X, y


def model(rng, n_classes, n_features):
    shares = rng.choice(np.arange(1, 20), n_classes, replace=False)
    return shares / shares.sum(), rng.uniform(0.1, 0.9, (n_classes, n_features))


def degenerate_case(rng, rates):
    """Class 0 has the first degenerate rate and class 2 the second. Rows meet both in every way."""
    priors, theta = model(rng, 3, 5)
    theta[0, 1], theta[2, 3] = rates
    X = rng.integers(0, 2, (8, 5))
    X[:, [1, 3]] = [[0, 0], [0, 1], [1, 0], [1, 1]] * 2
    return priors, theta, rng.permutation(X)


def assert_scores(actual, expected):
    """Like `assert_matches`, but clipped scores all fail alike, so that any clip is diagnosed as one."""
    vetoed = np.isneginf(expected)
    if isinstance(actual, np.ndarray) and actual.dtype.kind == "f" and actual.shape == expected.shape:
        penalised = ((actual > -2000) & (actual < -10))[vetoed].all()
        if penalised and np.allclose(actual[~vetoed], expected[~vetoed], atol=1e-3):
            actual = np.where(vetoed, -1000, expected)
    assert_matches(actual, expected)


def signs_of_finite(scores):
    try:
        scores = np.asarray(scores, dtype=float)
    except (TypeError, ValueError):
        return scores
    return np.where(np.isfinite(scores), np.sign(scores), scores)


def damaged(rng, degenerate_rates):
    """Rates that include these, and scores with no, one, two and three classes vetoed."""
    theta = rng.permutation([*degenerate_rates, *rng.uniform(0.1, 0.9, 15 - len(degenerate_rates))])
    vetoes = rng.permutation(np.repeat([0, 1, 2, 3], [3, rng.integers(4, 8), 2, rng.integers(4, 7)]))
    scores = [np.where(rng.permutation(3) < count, -np.inf, -rng.uniform(1, 9, 3)) for count in vetoes]
    return theta.reshape(3, 5), np.array(scores)


def scored(rng, labels, wins):
    """Scores in which class k wins wins[k] rows clearly, and labels that match all but three of them."""
    classes, winners = np.array(labels), rng.permutation(np.repeat(np.arange(len(labels)), wins))
    scores = -rng.uniform(3, 9, (len(winners), len(labels)))
    scores[np.arange(len(winners)), winners] = -rng.uniform(1, 2, len(winners))
    truth = winners.copy()
    truth[np.flatnonzero(winners == np.argmax(wins))[:3]] = np.argmin(wins)
    return classes, scores, classes[truth]


def with_outlier(rng, size):
    """Affine values with one row moved. That row's bits recur, so no fit can absorb the move."""
    X = np.tile(np.vstack([np.eye(4, dtype=int), rng.integers(0, 2, (2, 4)), [[0] * 4]]), (3, 1))
    z = X @ rng.normal(size=4) + rng.uniform(2, 4)
    z[rng.integers(len(z))] += size
    return X, z


@pytest.mark.question("fit", forbid=ESTIMATORS)
class TestFit:
    @pytest.mark.weight(0.5)
    @pytest.mark.parametrize("labels", [[5, 9, 2], ["work", "family", "spam"]])
    def test_classes(self, student, reference, rng, labels):
        """The classes, for labels that are arbitrary integers or strings."""
        arguments = *training_set(rng, labels, 3), 1
        assert_matches(student.fit(*arguments), reference.fit(*arguments), part=0)

    @pytest.mark.weight(0.5)
    def test_priors(self, student, reference, rng):
        """The priors of three classes of unequal size."""
        arguments = *training_set(rng, [5, 9, 2], 3), 2
        assert_matches(student.fit(*arguments), reference.fit(*arguments), part=1)

    @pytest.mark.weight(0.5)
    def test_rates(self, student, reference, rng):
        """The rates, with a pseudo-count that is not a whole number, also for a class with a single row."""
        X, y = training_set(rng, [5, 9, 2], 5)
        y[0] = 7
        args = X, y, rng.uniform(1.2, 1.9)
        assert_matches(student.fit(*args), reference.fit(*args), part=2)

    @pytest.mark.weight(0.5)
    def test_no_pseudo_count(self, student, reference, rng):
        """With a pseudo-count of zero, rates of 0 and 1 are exact."""
        arguments = *training_set(rng, [1, -1], 4), 0
        actual, expected = student.fit(*arguments), reference.fit(*arguments)
        assert_matches(actual, expected, rtol=1e-6, atol=0, part=2)
        ones = np.asarray(actual[2], dtype=float)[expected[2] == 1]
        # Adding up sevenths may miss 1 by a rounding or two.
        if np.abs(ones - 1).max() > 1e-14:
            raise Failed("A rate that should be exactly 1 is only close to it. Add no tiny number.")

    @pytest.mark.weight(0.5)
    def test_strings_and_booleans(self, student, reference, rng):
        """The rates, for labels that are strings and rows of booleans."""
        X, y = training_set(rng, ["work", "family", "spam"], 4)
        arguments = X.astype(bool), y, 1
        assert_matches(student.fit(*arguments), reference.fit(*arguments), part=2)

    @pytest.mark.weight(0.5)
    @pytest.mark.parametrize("part", [1, 2])
    def test_pure(self, student, reference, rng, part):
        """Calls in turn give right results, and leave the arguments as they were."""
        first, second = [(*training_set(rng, [0, 1], d), 1) for d in (3, 5)]
        assert_pure(student.fit, reference.fit, first, second, part=part)


@pytest.mark.question("safe_scores", forbid=ESTIMATORS)
class TestSafeScores:
    @pytest.mark.weight(0.75)
    @pytest.mark.parametrize("rates", [(0, 0), (1, 1)])
    def test_vetoes(self, student, reference, rng, rates):
        """A score is minus infinity where its class is vetoed, and finite and negative elsewhere."""
        args = degenerate_case(rng, rates)
        actual, expected = student.safe_scores(*args), reference.safe_scores(*args)
        assert_matches(signs_of_finite(actual), signs_of_finite(expected))

    @pytest.mark.weight(0.25)
    def test_many_vetoes(self, student, reference, rng):
        """A class is vetoed by several features at once, and a row by every class."""
        priors, theta = model(rng, 2, 4)
        theta[0, :2], theta[1, 1:3] = (0, 0), (1, 0)
        args = priors, theta, np.array([[1, 1, 0, 1], [1, 0, 1, 0], [0, 0, 1, 1]])
        actual, expected = student.safe_scores(*args), reference.safe_scores(*args)
        assert_matches(signs_of_finite(actual), signs_of_finite(expected))

    @pytest.mark.weight(0.75)
    def test_rates_of_zero(self, student, reference, rng):
        """Rates of exactly 0, in rows that they veto and rows that they do not."""
        args = degenerate_case(rng, (0, 0))
        assert_scores(student.safe_scores(*args), reference.safe_scores(*args))

    @pytest.mark.weight(0.75)
    def test_rates_of_one(self, student, reference, rng):
        """Rates of exactly 1, in rows that they veto and rows that they do not."""
        args = degenerate_case(rng, (1, 1))
        assert_scores(student.safe_scores(*args), reference.safe_scores(*args))

    @pytest.mark.weight(0.25)
    def test_booleans(self, student, reference, rng):
        """Rates of both 0 and 1, with rows of booleans."""
        priors, theta, X = degenerate_case(rng, (0, 1))
        args = priors, theta, X.astype(bool)
        assert_scores(student.safe_scores(*args), reference.safe_scores(*args))

    @pytest.mark.weight(0.25)
    def test_nearly_degenerate(self, student, reference, rng):
        """Rates that are merely close to 0 or 1 veto nothing, and count in full."""
        # Float32 holds both of these.
        args = degenerate_case(rng, (1e-30, 1 - 2**-20))
        assert_matches(student.safe_scores(*args), reference.safe_scores(*args))

    @pytest.mark.weight(0.5)
    def test_long_row(self, student, reference, rng):
        """A single row with very many features, none of them degenerate."""
        args = *model(rng, 2, 1500), rng.integers(0, 2, (1, 1500))
        assert_matches(student.safe_scores(*args), reference.safe_scores(*args))

    @pytest.mark.weight(0.5)
    def test_pure(self, student, reference, rng):
        """Calls in turn give right results, and leave the arguments as they were."""
        first, second = [(*model(rng, 2, d), rng.integers(0, 2, (6, d))) for d in (3, 4)]
        assert_pure(student.safe_scores, reference.safe_scores, first, second)


@pytest.mark.question("count_damage")
class TestCountDamage:
    @pytest.mark.weight(0.5)
    @pytest.mark.parametrize("part", [1, 2])
    def test_rows(self, student, reference, rng, part):
        """The counts of rows, with any number of vetoed classes."""
        arguments = damaged(rng, [0, 0])
        assert_matches(student.count_damage(*arguments), reference.count_damage(*arguments), part=part)

    @pytest.mark.weight(0.25)
    @pytest.mark.parametrize("part", [1, 2])
    def test_low_scores(self, student, reference, rng, part):
        """The counts of rows, where some scores are hugely negative but finite."""
        theta, scores = damaged(rng, [0, 0])
        arguments = theta, scores * 1e30
        assert_matches(student.count_damage(*arguments), reference.count_damage(*arguments), part=part)

    @pytest.mark.weight(0.25)
    @pytest.mark.parametrize("part", [1, 2])
    def test_pure(self, student, reference, rng, part):
        """Calls in turn give right results, and leave the arguments as they were."""
        first, second = damaged(rng, [0, 0]), damaged(rng, [0, 0, 0])
        assert_pure(student.count_damage, reference.count_damage, first, second, part=part)

    @pytest.mark.parametrize("rates", [[0, 0, 1, 1, 1], [0, 0, 0, 0, 1e-30, 1 - 1e-7]])
    def test_rates(self, student, reference, rng, rates):
        """Rates at either extreme count, and rates that are merely close to one do not."""
        arguments = damaged(rng, rates)
        assert_matches(student.count_damage(*arguments), reference.count_damage(*arguments), part=0)


@pytest.mark.question("measure")
@pytest.mark.parametrize("part", [0, 1], ids=["accuracy", "shares"])
class TestMeasure:
    @pytest.mark.weight(0.5)
    def test_any_labels(self, student, reference, rng, part):
        """Three classes, labelled by arbitrary integers or strings."""
        for arguments in scored(rng, [2, 5, 9], [6, 2, 3]), scored(rng, ["bill", "news", "spam"], [1, 4, 8]):
            assert_matches(student.measure(*arguments), reference.measure(*arguments), part=part)

    @pytest.mark.weight(0.25)
    def test_pure(self, student, reference, rng, part):
        """Calls in turn give right results, and leave the arguments as they were."""
        first, second = scored(rng, [1, 4, 6], [6, 2, 3]), scored(rng, [3, 8], [4, 7])
        assert_pure(student.measure, reference.measure, first, second, part=part)

    @pytest.mark.weight(0.25)
    def test_low_scores(self, student, reference, rng, part):
        """The largest score wins, also when the scores are hugely negative, or close but not tied."""
        classes, scores, y = scored(rng, [0, 1, 2], [3, 5, 7])
        scores *= 1e30
        scores[:2], y[:2] = [[-np.inf, -1e30, -2e30], [-300.002, -301, -300]], [1, 2]
        assert_matches(student.measure(classes, scores, y), reference.measure(classes, scores, y), part=part)

    @pytest.mark.weight(0.5)
    def test_class_never_predicted(self, student, reference, rng, part):
        """One class is never predicted, and may be missing from the true labels too."""
        classes, scores, y = scored(rng, [0, 1, 2], [0, 4, 7])
        for arguments in scored(rng, [0, 1, 2], [7, 4, 0]), (classes, scores, np.maximum(y, 1)):
            assert_matches(student.measure(*arguments), reference.measure(*arguments), part=part)

    @pytest.mark.weight(0.5)
    def test_ties_and_vetoes(self, student, reference, rng, part):
        """Some rows have an exact tie, and some a vetoed class."""
        classes, scores, y = scored(rng, [0, 1, 2], [5, 6, 6])
        scores[:4] = [[-2, -2, -np.inf], [-np.inf, -1, -1], [-3, -3, -3], [-np.inf] * 3]
        y[:4] = [0, 1, 0, 0]
        arguments = classes, scores, y
        assert_matches(student.measure(*arguments), reference.measure(*arguments), part=part)


@pytest.mark.question("affine_gap", forbid=ESTIMATORS)
class TestAffineGap:
    @pytest.mark.weight(0.5)
    def test_either_sign(self, student, reference, rng):
        """One value lies above or below an affine function."""
        for sign in 1, -1:
            X, z = with_outlier(rng, sign * rng.uniform(2, 5))
            assert_matches(student.affine_gap(X, z), reference.affine_gap(X, z))

    @pytest.mark.weight(0.25)
    def test_small_gap(self, student, reference, rng):
        """One value lies only a little below an affine function."""
        X, z = with_outlier(rng, -rng.uniform(2e-3, 5e-3))
        assert_matches(student.affine_gap(X, z), reference.affine_gap(X, z), atol=1e-4)

    @pytest.mark.weight(0.25)
    def test_pure(self, student, reference, rng):
        """Calls in turn give right results, and leave the arguments as they were."""
        first, second = with_outlier(rng, rng.uniform(2, 5)), with_outlier(rng, -rng.uniform(2, 5))
        assert_pure(student.affine_gap, reference.affine_gap, first, second)

    def test_constant_column(self, student, reference, rng):
        """Rows of booleans with a constant column, and values with and without an outlier."""
        for size in (0, rng.uniform(2, 5)):
            X, z = with_outlier(rng, size)
            X = np.column_stack([X, np.zeros(len(X))]).astype(bool)
            assert_matches(student.affine_gap(X, z), reference.affine_gap(X, z))
