"""Checks of the functions."""

import numpy as np
import pytest

from autograder.checks import Failed, assert_form, assert_matches, assert_pure, less_first, part_of

LIBRARY = ["sklearn.naive_bayes"]
CLASSES, PRIORS, MEANS, VARIANCES = range(4)
# In float32, a score in the thousands keeps three decimals.
HUGE_SCORES = {"atol": 5e-3}
# The floor is as small as the guards that the default tolerance lets through.
RELATIVE_ONLY = {"rtol": 1e-5, "atol": 0}


def labelled_rows(rng, labels, sizes, d):
    """Shuffled rows, in classes that differ in size, centre and spread. `labels[0]` comes first."""
    members = rng.permutation(np.repeat(np.arange(len(labels)), sizes))
    members = np.roll(members, -np.argmin(members))
    centres, spreads = rng.uniform(-3, 3, (len(labels), d)), rng.uniform(0.5, 2.5, (len(labels), d))
    return rng.normal(centres[members], spreads[members]), np.array(labels)[members]


def parameters(rng, n_classes, d):
    """Unequal priors, then means and variances."""
    sizes = rng.permutation(n_classes) + rng.uniform(1, 1.5)
    return sizes / sizes.sum(), rng.uniform(-3, 3, (n_classes, d)), rng.uniform(0.2, 4, (n_classes, d))


def two_classes(rng):
    return [labelled_rows(rng, [0, 1], [8, 5], d=3)]


def any_labels(rng):
    return [labelled_rows(rng, labels, [4, 7, 5], d=4) for labels in ([10, -1, 5], ["pear", "apple", "fig"])]


def whole_numbers(rng):
    X, y = labelled_rows(rng, [0, 1], [7, 11], d=4)
    return [(X.round().astype(int), y), (np.median(X, axis=0) < X, y)]


def hardly_any_spread(rng):
    """Features in small units. One class has a single row, and another has a constant feature."""
    X, y = labelled_rows(rng, [0, 1, 2], [6, 1, 5], d=3)
    X[y == 2, 1] = 2
    return [(X / 1000, y)]


def assert_fitted(student, reference, part, data_sets, **tolerance):
    """One of the four results, judged alone. Classes that are out of order count against `CLASSES` only."""
    for X, y in data_sets:
        actual, expected = student.fit(X, y), reference.fit(X, y)
        found, wanted = part_of(actual, expected, part), expected[part]
        labels, in_order = ([str(label) for label in np.ravel(fit[CLASSES])] for fit in (actual, expected))
        if part != CLASSES and sorted(labels) == sorted(in_order):
            wanted = wanted[[in_order.index(label) for label in labels]]
        assert_matches(found, wanted, **tolerance)


@pytest.mark.question("fit", forbid=LIBRARY)
class TestFit:
    @pytest.mark.weight(0.5)
    def test_classes(self, student, reference, rng):
        """The classes, in sorted order, when the labels are strings or numbers other than 0, 1, 2."""
        assert_fitted(student, reference, CLASSES, any_labels(rng))

    @pytest.mark.weight(0.5)
    def test_priors(self, student, reference, rng):
        """The priors of two classes of unequal size."""
        assert_fitted(student, reference, PRIORS, two_classes(rng))

    @pytest.mark.weight(0.25)
    def test_priors_of_any_data(self, student, reference, rng):
        """The priors, with three classes, any labels, and integer or boolean features."""
        assert_fitted(student, reference, PRIORS, any_labels(rng) + whole_numbers(rng))

    @pytest.mark.weight(0.5)
    def test_means(self, student, reference, rng):
        """The means of two classes, with the rows shuffled."""
        assert_fitted(student, reference, MEANS, two_classes(rng))

    @pytest.mark.weight(0.5)
    def test_means_of_any_data(self, student, reference, rng):
        """The means, with three classes, any labels, and integer or boolean features."""
        assert_fitted(student, reference, MEANS, any_labels(rng) + whole_numbers(rng))

    @pytest.mark.weight(0.75)
    def test_variances(self, student, reference, rng):
        """The variances of two classes, with the rows shuffled."""
        assert_fitted(student, reference, VARIANCES, two_classes(rng))

    @pytest.mark.weight(0.5)
    def test_variances_of_any_data(self, student, reference, rng):
        """The variances, with three classes, any labels, and integer or boolean features."""
        assert_fitted(student, reference, VARIANCES, any_labels(rng) + whole_numbers(rng))

    @pytest.mark.weight(0.25)
    def test_small_variances(self, student, reference, rng):
        """Variances that are tiny or 0: small units, a constant feature, and a class with a single row."""
        # A guard of 1e-9 or 1e-8 passes. One as large as the variances themselves does not.
        assert_fitted(student, reference, VARIANCES, hardly_any_spread(rng), rtol=1e-4, atol=2e-8)

    @pytest.mark.weight(0.25)
    def test_pure(self, student, reference, rng):
        """The inputs stay as they were, and one fit does not affect the means of the next."""
        first, second = labelled_rows(rng, [0, 1], [6, 4], d=1), labelled_rows(rng, [0, 1], [3, 5], d=4)
        assert_pure(student.fit, reference.fit, first, second, part=MEANS)


def assert_same_change(student, reference, before, after, **tolerance):
    """How the scores change between two calls. A term that is the same in both cancels, right or wrong."""
    actual = [student.class_scores(*arguments) for arguments in (before, after)]
    expected = [reference.class_scores(*arguments) for arguments in (before, after)]
    for scores, right in zip(actual, expected, strict=True):
        assert_form(scores, right)
    with np.errstate(invalid="ignore"):
        assert_matches(np.subtract(*map(np.asarray, actual)), np.subtract(*expected), **tolerance)


@pytest.mark.question("class_scores", forbid=LIBRARY)
class TestClassScores:
    @pytest.mark.weight(0.5)
    def test_prior_part(self, student, reference, rng):
        """The prior part: how the scores change when only the priors do."""
        X, (priors, *bells) = rng.normal(0, 2, (5, 4)), parameters(rng, 3, 4)
        assert_same_change(student, reference, (X, priors, *bells), (X, np.roll(priors, 1), *bells))

    @pytest.mark.weight(0.5)
    def test_height_part(self, student, reference, rng):
        """The height part: how the scores of a point at the mean change when only the variances do."""
        priors, (centre, *_), variances = parameters(rng, 3, 4)
        X, means = np.tile(centre, (2, 1)), np.tile(centre, (3, 1))
        wider = variances * rng.uniform(2, 5, variances.shape)
        assert_same_change(student, reference, (X, priors, means, variances), (X, priors, means, wider))

    @pytest.mark.weight(0.25)
    def test_many_features(self, student, reference, rng):
        """The height part, with so many large variances that their product is too large for a float."""
        priors, _, variances = parameters(rng, 2, 60)
        at_the_mean = np.zeros((1, 60)), priors, np.zeros((2, 60))
        before, after = (*at_the_mean, 1e6 * variances), (*at_the_mean, 3e6 * variances)
        assert_same_change(student, reference, before, after, **HUGE_SCORES)

    @pytest.mark.weight(0.5)
    def test_distance_part(self, student, reference, rng):
        """The distance part: how the scores change when only the points move."""
        (here, there), model = rng.normal(0, 2, (2, 5, 4)), parameters(rng, 3, 4)
        assert_same_change(student, reference, (here, *model), (there, *model))

    @pytest.mark.weight(0.25)
    def test_small_units(self, student, reference, rng):
        """The distance part, with features in small units and so with tiny variances."""
        model = np.array([0.4, 0.6]), np.zeros((2, 3)), rng.uniform(1e-6, 3e-6, (2, 3))
        at_the_mean, away = np.zeros((4, 3)), rng.uniform(1e-3, 4e-3, (4, 3))
        # A guard of 1e-9 or 1e-8 passes. One as large as the variances themselves does not.
        assert_same_change(student, reference, (at_the_mean, *model), (away, *model), rtol=2e-2)

    @pytest.mark.weight(0.75)
    def test_whole_score(self, student, reference, rng):
        """The whole score with every constant, also for a single row and for a single feature."""
        for n, n_classes, d in [(5, 3, 4), (1, 2, 3), (4, 2, 1)]:
            arguments = rng.normal(0, 2, (n, d)), *parameters(rng, n_classes, d)
            assert_matches(student.class_scores(*arguments), reference.class_scores(*arguments))

    @pytest.mark.weight(0.25)
    def test_whole_numbers(self, student, reference, rng):
        """The distance part, with integer and boolean features."""
        X, model = rng.integers(-4, 5, (5, 3)), parameters(rng, 2, 3)
        assert_same_change(student, reference, (X, *model), (X > 0, *model))

    @pytest.mark.weight(0.75)
    def test_far_point(self, student, reference, rng):
        """The distance part stays right and finite for a point far from every class."""
        near, far, model = rng.normal(0, 2, (4, 3)), rng.uniform(150, 200, (4, 3)), parameters(rng, 2, 3)
        assert_same_change(student, reference, (near, *model), (far, *model))

    @pytest.mark.weight(0.25)
    def test_pure(self, student, reference, rng):
        """The inputs stay as they were, and one call does not affect the distance parts of the next."""
        first, second = [(rng.normal(0, 2, (n, 3)), *parameters(rng, 2, 3)) for n in (4, 5)]
        assert_pure(student.class_scores, reference.class_scores, first, second, view=less_first)


@pytest.mark.question("posteriors", forbid=LIBRARY)
class TestPosteriors:
    @pytest.mark.weight(0.5)
    def test_ordinary_scores(self, student, reference, rng):
        """Scores of ordinary size, in several rows and in one."""
        for scores in (rng.normal(-5, 2, (5, 3)), rng.normal(-5, 2, (1, 4))):
            assert_matches(student.posteriors(scores), reference.posteriors(scores))

    @pytest.mark.weight(0.75)
    def test_extreme_scores(self, student, reference, rng):
        """Hugely negative, ordinary and hugely positive rows in one array."""
        scores = rng.normal(0, 2, (4, 3)) + [[-5000], [0], [2000], [-900]]
        scores[1, 0] -= 3000
        assert_matches(student.posteriors(scores), reference.posteriors(scores), **HUGE_SCORES)

    @pytest.mark.weight(0.25)
    def test_one_far_ahead(self, student, reference, rng):
        """One class is far ahead of all the others, among scores of any size."""
        scores = (np.eye(3) - rng.uniform(2, 2.5, (3, 3))) * [[1e4], [1e12], [1e30]]
        assert_matches(student.posteriors(scores), reference.posteriors(scores), **HUGE_SCORES)

    @pytest.mark.weight(0.5)
    def test_pure(self, student, reference, rng):
        """The scores stay as they were, and one call does not affect the next."""
        first, second = [(rng.normal(-5, 2, (n, 3)),) for n in (2, 4)]
        assert_pure(student.posteriors, reference.posteriors, first, second)


def scores_with_every_winner(rng, n, n_classes):
    winners = rng.permutation(n) % n_classes
    return rng.uniform(-9, -6, (n, n_classes)) + 4 * np.eye(n_classes)[winners]


@pytest.mark.question("predict", forbid=LIBRARY)
class TestPredict:
    @pytest.mark.weight(0.5)
    def test_highest_score(self, student, reference, rng):
        """The highest score wins, when the labels are 0, 1 and 2."""
        arguments = scores_with_every_winner(rng, 7, 3), np.arange(3)
        assert_matches(student.predict(*arguments), reference.predict(*arguments))

    @pytest.mark.weight(0.5)
    def test_any_labels(self, student, reference, rng):
        """Number labels and string labels, for several rows and for one."""
        scores = scores_with_every_winner(rng, 7, 3)
        for rows, labels in [
            (scores, [-1, 5, 9]),
            (scores, ["ash", "beech", "elm"]),
            (scores[:1], [3, 4, 8]),
        ]:
            assert_matches(student.predict(rows, np.array(labels)), reference.predict(rows, np.array(labels)))

    @pytest.mark.weight(0.25)
    def test_any_size(self, student, reference, rng):
        """The highest score wins, also when the scores are hugely negative, or positive."""
        scores, classes = scores_with_every_winner(rng, 3, 3), np.arange(3)
        scores = np.vstack([scores - 5000, scores * 1e30, scores + 20, scores + 5000])
        assert_matches(student.predict(scores, classes), reference.predict(scores, classes))

    @pytest.mark.weight(0.5)
    def test_ties(self, student, reference, rng):
        """A tie goes to the first of the tied classes. Scores that are merely close are not tied."""
        close = [-300.002, -300, -301]
        scores = rng.permutation([[-2.0, -2, -5], [-6, -1, -1], [-3, -3, -3], [-4, -4, -2], close])
        classes = np.arange(3)
        assert_matches(student.predict(scores, classes), reference.predict(scores, classes))

    @pytest.mark.weight(0.25)
    def test_pure(self, student, reference, rng):
        """The inputs stay as they were, and one call does not affect the next."""
        first, second = [(scores_with_every_winner(rng, 5, k), np.arange(k)) for k in (2, 3)]
        assert_pure(student.predict, reference.predict, first, second)


def fitted_with_a_stuck_feature(rng):
    """(variances, X), with features on different scales and classes far apart."""
    X, y = labelled_rows(rng, [0, 1, 2], [5, 3, 4], d=4)
    X = (X + 6 * y[:, None]) * [1, 7, 3, 0.1]
    X[y == 1, 2] = 2
    return np.array([X[y == label].var(axis=0) for label in range(3)]), X


@pytest.mark.question("floor_variances", forbid=LIBRARY)
class TestFloorVariances:
    @pytest.mark.weight(0.5)
    def test_size_of_floor(self, student, reference, rng):
        """The size of the floor with the default epsilon, seen on variances of 0."""
        variances, X = fitted_with_a_stuck_feature(rng)
        arguments = np.zeros_like(variances), X
        assert_matches(
            student.floor_variances(*arguments), reference.floor_variances(*arguments), **RELATIVE_ONLY
        )

    @pytest.mark.weight(0.25)
    def test_small_units(self, student, reference, rng):
        """The size of the floor when the features are in tiny units, and just one of them is constant."""
        X = rng.permutation(6)[:, None] * [1e-5, 0, 2e-5]
        arguments = np.zeros((2, 3)), X
        assert_matches(
            student.floor_variances(*arguments), reference.floor_variances(*arguments), **RELATIVE_ONLY
        )

    @pytest.mark.weight(0.5)
    def test_any_epsilon(self, student, reference, rng):
        """The size of the floor with another epsilon, and with integer and boolean features."""
        X = rng.permuted(np.tile(np.arange(9)[:, None], 3) * [1, 2, 5], axis=0)
        for rows in (X, X > 5):
            arguments = np.zeros((2, 3)), rows, rng.uniform(0.02, 0.08)
            assert_matches(student.floor_variances(*arguments), reference.floor_variances(*arguments))

    @pytest.mark.weight(0.75)
    def test_added_to_all(self, student, rng):
        """Every variance grows by one and the same amount, whether or not it was 0."""
        variances, X = fitted_with_a_stuck_feature(rng)
        floored = student.floor_variances(variances, X, 0.01)
        assert_form(floored, variances)
        growth = np.asarray(floored) - variances
        if not (growth.min() > 0 and np.allclose(growth, growth.max(), rtol=1e-4, atol=0)):
            raise Failed("Some variances do not grow, or some grow by more than others.")

    @pytest.mark.weight(0.25)
    def test_whole_rule(self, student, reference, rng):
        """The whole rule, on a feature that is constant in one class."""
        arguments = fitted_with_a_stuck_feature(rng)
        assert_matches(
            student.floor_variances(*arguments), reference.floor_variances(*arguments), **RELATIVE_ONLY
        )

    @pytest.mark.weight(0.5)
    def test_nothing_varies(self, student, reference, rng):
        """Every feature is constant over the whole training set."""
        arguments = np.zeros((2, 3)), np.tile(rng.integers(1, 9, 3), (4, 1)), rng.uniform(0.02, 0.08)
        assert_matches(student.floor_variances(*arguments), reference.floor_variances(*arguments))

    @pytest.mark.weight(0.25)
    def test_pure(self, student, reference, rng):
        """The inputs stay as they were, and one call does not affect the next."""
        first, second = [(*fitted_with_a_stuck_feature(rng), epsilon) for epsilon in (0.01, 0.03)]
        assert_pure(student.floor_variances, reference.floor_variances, first, second)
