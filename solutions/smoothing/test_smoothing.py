import numpy as np
import pytest

from autograder.checks import (
    assert_choice,
    assert_formula,
    assert_matches,
    assert_number,
    assert_pure,
    typed_numbers,
)

ESTIMATORS = ["sklearn.naive_bayes", "sklearn.linear_model"]
COUNTS = {"h": (1, 9), "n_k": (10, 30)}
LIKELIHOOD = COUNTS | {"theta": (0.05, 0.95)}
POSTERIOR = COUNTS | {"a": (1, 6), "b": (1, 6)}
SIZES = dict.fromkeys(["n0", "n1", "n2"], (1, 50))
ALPHA = {"alpha": (0.1, 10)}
LEAST_SQUARES = {"rtol": 1e-6, "atol": 1e-6}


def only(parts, count):
    """A view of a result of `count` parts that blanks all but `parts`, so that each earns its own marks."""

    def view(result):
        if isinstance(result, np.ndarray):
            result = result.tolist()
        if not isinstance(result, tuple | list) or len(result) != count:
            return result
        return tuple(part if index in parts else 0 for index, part in enumerate(result))

    return view


def assert_alike(student_function, reference_function, arguments, view, **tolerances):
    assert_matches(view(student_function(*arguments)), view(reference_function(*arguments)), **tolerances)


def assert_entry(answer, key, index, **tolerances):
    """One part of a typed list. A list of the wrong shape is compared whole, so that the message says so."""
    answer, key = typed_numbers(answer), typed_numbers(key)
    if answer.shape == key.shape:
        answer, key = answer[index], key[index]
    assert_number(answer, key, **tolerances)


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


@pytest.mark.question("rate_term")
def test_rate_term(student, reference):
    """The formula holds for any counts and rate."""
    assert_formula(student.rate_term, reference.rate_term, LIKELIHOOD)


@pytest.mark.question("prior_mle")
class TestPriorMle:
    @pytest.mark.weight(0.5)
    def test_stationary_point(self, student, reference):
        """The stationary point, in terms of the multiplier."""
        ranges = {"n0": (1, 50), "lambda": (1, 100)}
        assert_formula(student.stationary_prior, reference.stationary_prior, ranges)

    @pytest.mark.weight(1)
    def test_multiplier(self, student, reference):
        """The multiplier."""
        assert_formula(student.multiplier, reference.multiplier, SIZES)

    @pytest.mark.weight(0.5)
    def test_estimate(self, student, reference):
        """The estimate of the prior."""
        assert_formula(student.prior_mle, reference.prior_mle, SIZES)


@pytest.mark.question("rate_mle")
class TestRateMle:
    def test_estimate(self, student, reference):
        """The estimate of the rate."""
        assert_formula(student.rate_mle, reference.rate_mle, COUNTS)

    def test_curvature(self, student, reference):
        """The second derivative, at any rate."""
        assert_formula(student.curvature, reference.curvature, LIKELIHOOD)


@pytest.mark.question("three_of_ten")
class TestThreeOfTen:
    @pytest.mark.weight(0.5)
    def test_estimate(self, student, reference):
        """The maximum-likelihood estimate."""
        assert_number(student.mle_value, reference.mle_value)

    @pytest.mark.weight(0.5)
    def test_curvature(self, student, reference):
        """The second derivative at the estimate."""
        assert_number(student.curvature_value, reference.curvature_value, atol=5e-3)


@pytest.mark.question("beta_posterior")
class TestBetaPosterior:
    @pytest.mark.weight(0.5)
    def test_first(self, student, reference):
        """The posterior's first parameter, for a prior that need not be symmetric."""
        assert_formula(student.posterior_a, reference.posterior_a, POSTERIOR)

    @pytest.mark.weight(0.5)
    def test_second(self, student, reference):
        """The posterior's second parameter, for a prior that need not be symmetric."""
        assert_formula(student.posterior_b, reference.posterior_b, POSTERIOR)


@pytest.mark.question("map_formula")
@pytest.mark.weight(2)
def test_map_formula(student, reference):
    """The mode, for a prior that need not be symmetric."""
    assert_formula(student.map_formula, reference.map_formula, POSTERIOR)


@pytest.mark.question("five_estimates")
class TestFiveEstimates:
    @pytest.mark.weight(0.25)
    def test_flat_mode(self, student, reference):
        """The mode under the flat prior."""
        assert_entry(student.modes, reference.modes, 0)

    @pytest.mark.weight(0.25)
    def test_symmetric_mode(self, student, reference):
        """The mode under the symmetric bump."""
        assert_entry(student.modes, reference.modes, 1)

    @pytest.mark.weight(0.5)
    def test_lopsided_mode(self, student, reference):
        """The mode under the lopsided prior."""
        assert_entry(student.modes, reference.modes, 2)

    @pytest.mark.weight(0.5)
    def test_flat_mean(self, student, reference):
        """The mean under the flat prior."""
        assert_entry(student.means, reference.means, 0)

    @pytest.mark.weight(0.5)
    def test_symmetric_mean(self, student, reference):
        """The mean under the symmetric bump."""
        assert_entry(student.means, reference.means, 1)


@pytest.mark.question("matching_prior")
class TestMatchingPrior:
    def test_mode(self, student, reference):
        """The prior whose posterior mode is the smoothed rate."""
        assert_formula(student.a_for_mode, reference.a_for_mode, ALPHA)

    def test_mean(self, student, reference):
        """The prior whose posterior mean is the smoothed rate."""
        assert_formula(student.a_for_mean, reference.a_for_mean, ALPHA)


@pytest.mark.question("limits")
def test_limits(student, reference):
    """The three true statements."""
    assert_choice(student.true_statements, reference.true_statements)


@pytest.mark.question("fit", forbid=ESTIMATORS)
class TestFit:
    @pytest.mark.weight(0.5)
    @pytest.mark.parametrize("labels", [[5, 9, 2], ["work", "family", "spam"]])
    def test_classes(self, student, reference, rng, labels):
        """The classes, for labels that are arbitrary integers or strings."""
        assert_alike(student.fit, reference.fit, (*training_set(rng, labels, 3), 1), only([0], 3))

    @pytest.mark.weight(0.5)
    def test_priors(self, student, reference, rng):
        """The priors of three classes of unequal size."""
        assert_alike(student.fit, reference.fit, (*training_set(rng, [5, 9, 2], 3), 2), only([1], 3))

    @pytest.mark.weight(0.5)
    def test_rates(self, student, reference, rng):
        """The rates of three classes, with a pseudo-count that is not a whole number."""
        args = *training_set(rng, [5, 9, 2], 5), rng.uniform(1.2, 1.9)
        assert_alike(student.fit, reference.fit, args, only([2], 3))

    @pytest.mark.weight(0.5)
    def test_no_pseudo_count(self, student, reference, rng):
        """With a pseudo-count of zero, rates of 0 and 1 are exact."""
        assert_alike(student.fit, reference.fit, (*training_set(rng, [1, -1], 4), 0), only([2], 3), atol=0)

    @pytest.mark.weight(0.5)
    def test_strings_and_booleans(self, student, reference, rng):
        """The rates, for labels that are strings and rows of booleans."""
        X, y = training_set(rng, ["work", "family", "spam"], 4)
        assert_alike(student.fit, reference.fit, (X.astype(bool), y, 1), only([2], 3))

    @pytest.mark.weight(0.5)
    @pytest.mark.parametrize("part", [1, 2])
    def test_pure(self, student, reference, rng, part):
        """Calls in turn give right results, and leave the arguments as they were."""
        first, second = [(*training_set(rng, [0, 1], d), 1) for d in (3, 5)]
        assert_pure(student.fit, reference.fit, first, second, view=only([part], 3))


@pytest.mark.question("safe_scores", forbid=ESTIMATORS)
class TestSafeScores:
    @pytest.mark.weight(1)
    @pytest.mark.parametrize("rates", [(0, 0), (1, 1)])
    def test_vetoes(self, student, reference, rng, rates):
        """A score is minus infinity where its class is vetoed, and finite and negative elsewhere."""
        args = degenerate_case(rng, rates)
        assert_alike(student.safe_scores, reference.safe_scores, args, signs_of_finite)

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

    @pytest.mark.weight(0.5)
    def test_booleans(self, student, reference, rng):
        """Rates of both 0 and 1, with rows of booleans."""
        priors, theta, X = degenerate_case(rng, (0, 1))
        args = priors, theta, X.astype(bool)
        assert_scores(student.safe_scores(*args), reference.safe_scores(*args))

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
    @pytest.mark.parametrize("part", [1, 2])
    def test_rows(self, student, reference, rng, part):
        """The counts of rows, with any number of vetoed classes. The arguments stay as they were."""
        first, second = damaged(rng, [0, 0]), damaged(rng, [0, 0, 0])
        assert_pure(student.count_damage, reference.count_damage, first, second, view=only([part], 3))

    @pytest.mark.parametrize("rates", [[0, 0, 1, 1, 1], [0, 0, 0, 0, 1e-10, 1 - 1e-10]])
    def test_rates(self, student, reference, rng, rates):
        """Rates at either extreme count, and rates that are merely close to one do not."""
        assert_alike(student.count_damage, reference.count_damage, damaged(rng, rates), only([0], 3))


@pytest.mark.question("measure")
@pytest.mark.parametrize("view", [only([0], 2), only([1], 2)], ids=["accuracy", "shares"])
class TestMeasure:
    @pytest.mark.weight(1)
    def test_any_labels(self, student, reference, rng, view):
        """Three classes, labelled by arbitrary integers or strings. The arguments stay as they were."""
        first, second = scored(rng, [2, 5, 9], [6, 2, 3]), scored(rng, ["bill", "news", "spam"], [1, 4, 8])
        assert_pure(student.measure, reference.measure, first, second, view=view)

    @pytest.mark.weight(0.5)
    def test_class_never_predicted(self, student, reference, rng, view):
        """One class is never predicted."""
        assert_alike(student.measure, reference.measure, scored(rng, [0, 1, 2], [7, 4, 0]), view)

    @pytest.mark.weight(0.5)
    def test_ties_and_vetoes(self, student, reference, rng, view):
        """Some rows have an exact tie, and some a vetoed class."""
        classes, scores, y = scored(rng, [0, 1, 2], [5, 6, 6])
        scores[:4] = [[-2, -2, -np.inf], [-np.inf, -1, -1], [-3, -3, -3], [-np.inf] * 3]
        y[:4] = [0, 1, 0, 0]
        assert_alike(student.measure, reference.measure, (classes, scores, y), view)


@pytest.mark.question("affine_gap", forbid=ESTIMATORS)
class TestAffineGap:
    def test_either_sign(self, student, reference, rng):
        """One value lies above or below an affine function. The arguments stay as they were."""
        first, second = with_outlier(rng, rng.uniform(2, 5)), with_outlier(rng, -rng.uniform(2, 5))
        assert_pure(student.affine_gap, reference.affine_gap, first, second, **LEAST_SQUARES)

    def test_constant_column(self, student, reference, rng):
        """Rows of booleans with a constant column, and values with and without an outlier."""
        for size in (0, rng.uniform(2, 5)):
            X, z = with_outlier(rng, size)
            X = np.column_stack([X, np.zeros(len(X))]).astype(bool)
            assert_matches(student.affine_gap(X, z), reference.affine_gap(X, z), **LEAST_SQUARES)


@pytest.mark.question("heavy_rates")
class TestHeavyRates:
    @pytest.mark.weight(0.5)
    def test_smallest(self, student, reference):
        """The smallest smoothed rate."""
        assert_entry(student.rate_range, reference.rate_range, 0)

    @pytest.mark.weight(0.5)
    def test_largest(self, student, reference):
        """The largest smoothed rate."""
        assert_entry(student.rate_range, reference.rate_range, 1)

    def test_data_weight(self, student, reference):
        """The weight that the data keep."""
        assert_number(student.data_weight, reference.data_weight)


# Rounding a small rate to four decimals moves its logarithm by more than the usual tolerance.
@pytest.mark.question("heavy_weights")
class TestHeavyWeights:
    def test_light(self, student, reference):
        """The word's weight under light smoothing."""
        assert_entry(student.word_weights, reference.word_weights, 0, atol=2e-3)

    def test_heavy(self, student, reference):
        """The word's weight under heavy smoothing."""
        assert_entry(student.word_weights, reference.word_weights, 1, atol=2e-3)


@pytest.mark.question("imbalance")
class TestImbalance:
    @pytest.mark.weight(1.5)
    def test_unseen_word(self, student, reference):
        """What one absent, unseen word adds."""
        assert_number(student.unseen_term, reference.unseen_term)

    @pytest.mark.weight(0.5)
    def test_prior(self, student, reference):
        """What the priors add."""
        assert_number(student.prior_term, reference.prior_term)
