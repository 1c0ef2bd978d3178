import numpy as np
import pytest

from autograder.checks import assert_choice, assert_formula, assert_matches, assert_number, assert_pure

LIBRARY = ["sklearn.naive_bayes"]
THREE_DECIMALS = 2e-3
# A fit that already adds the variance floor is right too.
WITH_OR_WITHOUT_FLOOR = {"rtol": 1e-6, "atol": 1e-6}
# The floor is far below the default absolute tolerance.
RELATIVE_ONLY = {"rtol": 1e-9, "atol": 0}
MOMENTS = {"mu0": (-3, 3), "mu1": (-3, 3), "v0": (0.3, 4), "v1": (0.3, 4)}


@pytest.mark.question("hand_priors")
def test_hand_priors(student, reference):
    """The priors of the two classes."""
    assert_number(student.hand_priors, reference.hand_priors, atol=THREE_DECIMALS)


@pytest.mark.question("hand_means")
def test_hand_means(student, reference):
    """The mean of each feature in each class."""
    assert_number(student.hand_means, reference.hand_means, atol=THREE_DECIMALS)


@pytest.mark.question("hand_variances")
@pytest.mark.weight(2)
def test_hand_variances(student, reference):
    """The maximum-likelihood variance of each feature in each class."""
    assert_number(student.hand_variances, reference.hand_variances, atol=THREE_DECIMALS)


@pytest.mark.question("hand_parts")
def test_hand_parts(student, reference):
    """The height part and the distance part."""
    assert_number(student.hand_parts, reference.hand_parts, atol=THREE_DECIMALS)


@pytest.mark.question("hand_log_densities")
def test_hand_log_densities(student, reference):
    """The four log densities at the query."""
    assert_number(student.hand_log_densities, reference.hand_log_densities, atol=THREE_DECIMALS)


@pytest.mark.question("hand_scores")
def test_hand_scores(student, reference):
    """Both scores at the query, with every term."""
    assert_number(student.hand_scores, reference.hand_scores, atol=THREE_DECIMALS)


@pytest.mark.question("hand_log_odds")
def test_hand_log_odds(student, reference):
    """The log-odds of class 1 at the query."""
    assert_number(student.hand_log_odds, reference.hand_log_odds, atol=THREE_DECIMALS)


@pytest.mark.question("hand_posterior")
def test_hand_posterior(student, reference):
    """The probability of class 1 at the query."""
    # Tighter, since leaving out the height parts moves the answer by under 0.004.
    assert_number(student.hand_posterior, reference.hand_posterior, atol=1e-3)


@pytest.mark.question("hand_label")
def test_hand_label(student, reference):
    """The label of the query."""
    assert_number(student.hand_label, reference.hand_label)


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


@pytest.mark.question("fit", forbid=LIBRARY)
class TestFit:
    @pytest.mark.weight(1)
    def test_two_classes(self, student, reference, rng):
        """Two classes of unequal size, with the rows shuffled."""
        X, y = labelled_rows(rng, [0, 1], [8, 5], d=3)
        assert_matches(student.fit(X, y), reference.fit(X, y), **WITH_OR_WITHOUT_FLOOR)

    @pytest.mark.weight(1.5)
    @pytest.mark.parametrize("labels", [[9, -1, 5], ["pear", "apple", "fig"]], ids=["numbers", "strings"])
    def test_any_labels(self, student, reference, rng, labels):
        """Three classes, whose labels are not 0, 1, 2."""
        X, y = labelled_rows(rng, labels, [4, 7, 5], d=4)
        assert_matches(student.fit(X, y), reference.fit(X, y), **WITH_OR_WITHOUT_FLOOR)

    @pytest.mark.weight(1)
    def test_whole_numbers(self, student, reference, rng):
        """Integer and boolean features."""
        X, y = labelled_rows(rng, [0, 1], [7, 11], d=4)
        for rows in (X.round().astype(int), np.median(X, axis=0) < X):
            assert_matches(student.fit(rows, y), reference.fit(rows, y), **WITH_OR_WITHOUT_FLOOR)

    @pytest.mark.weight(0.5)
    def test_pure(self, student, reference, rng):
        """The inputs stay as they were, and one fit does not affect the next."""
        first, second = labelled_rows(rng, [2, 0, 1], [3, 5, 4], d=2), labelled_rows(rng, [0, 1], [6, 4], d=1)
        assert_pure(student.fit, reference.fit, first, second, **WITH_OR_WITHOUT_FLOOR)


@pytest.mark.question("class_scores", forbid=LIBRARY)
class TestClassScores:
    @pytest.mark.weight(1.5)
    def test_three_classes(self, student, reference, rng):
        """Three classes with unequal priors and variances."""
        arguments = rng.normal(0, 2, (5, 4)), *parameters(rng, 3, 4)
        assert_matches(student.class_scores(*arguments), reference.class_scores(*arguments))

    @pytest.mark.weight(0.5)
    def test_one_row_or_feature(self, student, reference, rng):
        """A single row, and a single feature."""
        for n, d in [(1, 3), (4, 1)]:
            arguments = rng.normal(0, 2, (n, d)), *parameters(rng, 2, d)
            assert_matches(student.class_scores(*arguments), reference.class_scores(*arguments))

    @pytest.mark.weight(0.5)
    def test_whole_numbers(self, student, reference, rng):
        """Integer and boolean features."""
        X, model = rng.integers(-4, 5, (5, 3)), parameters(rng, 2, 3)
        for rows in (X, X > 0):
            assert_matches(student.class_scores(rows, *model), reference.class_scores(rows, *model))

    @pytest.mark.weight(1)
    def test_far_point(self, student, reference, rng):
        """A point far from every class still gets the right, finite scores."""
        arguments = rng.uniform(150, 200, (4, 3)), *parameters(rng, 2, 3)
        assert_matches(student.class_scores(*arguments), reference.class_scores(*arguments))

    @pytest.mark.weight(0.5)
    def test_pure(self, student, reference, rng):
        """The inputs stay as they were, and one call does not affect the next."""
        first, second = [(rng.normal(0, 2, (n, 3)), *parameters(rng, 2, 3)) for n in (4, 5)]
        assert_pure(student.class_scores, reference.class_scores, first, second)


@pytest.mark.question("posteriors", forbid=LIBRARY)
class TestPosteriors:
    @pytest.mark.weight(0.5)
    def test_ordinary_scores(self, student, reference, rng):
        """Scores of ordinary size, in several rows and in one."""
        for scores in (rng.normal(-5, 2, (5, 3)), rng.normal(-5, 2, (1, 4))):
            assert_matches(student.posteriors(scores), reference.posteriors(scores))

    @pytest.mark.weight(1)
    def test_extreme_scores(self, student, reference, rng):
        """Hugely negative, ordinary and hugely positive rows in one array."""
        scores = rng.normal(0, 2, (4, 3)) + [[-5000], [0], [2000], [-900]]
        scores[1, 0] -= 3000
        assert_matches(student.posteriors(scores), reference.posteriors(scores))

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
    @pytest.mark.weight(1)
    def test_any_labels(self, student, reference, rng):
        """Number labels and string labels, for several rows and for one."""
        scores = scores_with_every_winner(rng, 7, 3)
        for rows, labels in [
            (scores, [-1, 5, 9]),
            (scores, ["ash", "beech", "elm"]),
            (scores[:1], [3, 4, 8]),
        ]:
            assert_matches(student.predict(rows, np.array(labels)), reference.predict(rows, np.array(labels)))

    @pytest.mark.weight(0.5)
    def test_ties(self, student, reference, rng):
        """A tie goes to the first of the tied classes."""
        scores = rng.permutation([[-2.0, -2, -5], [-6, -1, -1], [-3, -3, -3], [-4, -4, -2]])
        classes = np.array([2, 5, 9])
        assert_matches(student.predict(scores, classes), reference.predict(scores, classes))

    @pytest.mark.weight(0.5)
    def test_pure(self, student, reference, rng):
        """The inputs stay as they were, and one call does not affect the next."""
        first, second = [(scores_with_every_winner(rng, 5, k), np.arange(k)) for k in (2, 3)]
        assert_pure(student.predict, reference.predict, first, second)


@pytest.mark.question("training_errors")
def test_training_errors(student, reference):
    """The misclassified points."""
    assert_choice(student.training_errors, reference.training_errors)


@pytest.mark.question("iris_correct")
def test_iris_correct(student, reference):
    """The number of test flowers classified correctly."""
    assert_number(student.iris_correct, reference.iris_correct)


@pytest.mark.question("square_coefficient")
@pytest.mark.weight(2)
def test_square_coefficient(student, reference):
    """The formula holds for any means and variances."""
    assert_formula(student.square_coefficient, reference.square_coefficient, MOMENTS)


@pytest.mark.question("linear_coefficient")
@pytest.mark.weight(2)
def test_linear_coefficient(student, reference):
    """The formula holds for any means and variances."""
    assert_formula(student.linear_coefficient, reference.linear_coefficient, MOMENTS)


def fitted_with_a_stuck_feature(rng):
    """(variances, X), with features on different scales and classes far apart."""
    X, y = labelled_rows(rng, [0, 1, 2], [5, 3, 4], d=4)
    X = (X + 6 * y[:, None]) * [1, 7, 3, 0.1]
    X[y == 1, 2] = 2
    return np.array([X[y == label].var(axis=0) for label in range(3)]), X


@pytest.mark.question("floor_variances", forbid=LIBRARY)
class TestFloorVariances:
    @pytest.mark.weight(1)
    def test_default_floor(self, student, reference, rng):
        """A feature that is constant in one class, with the default epsilon."""
        arguments = fitted_with_a_stuck_feature(rng)
        assert_matches(
            student.floor_variances(*arguments), reference.floor_variances(*arguments), **RELATIVE_ONLY
        )

    @pytest.mark.weight(1)
    def test_any_epsilon(self, student, reference, rng):
        """Another epsilon, with integer and with boolean features."""
        X = rng.permuted(np.tile(np.arange(9)[:, None], 3) * [1, 2, 5], axis=0)
        for rows in (X, X > 5):
            arguments = np.array([rows[:4].var(axis=0), rows[4:].var(axis=0)]), rows, rng.uniform(0.02, 0.08)
            assert_matches(student.floor_variances(*arguments), reference.floor_variances(*arguments))

    @pytest.mark.weight(0.5)
    def test_nothing_varies(self, student, reference, rng):
        """Every feature is constant over the whole training set."""
        arguments = np.zeros((2, 3)), np.tile(rng.integers(1, 9, 3), (4, 1)), rng.uniform(0.02, 0.08)
        assert_matches(student.floor_variances(*arguments), reference.floor_variances(*arguments))

    @pytest.mark.weight(0.5)
    def test_pure(self, student, reference, rng):
        """The inputs stay as they were, and one call does not affect the next."""
        first, second = [(*fitted_with_a_stuck_feature(rng), epsilon) for epsilon in (0.01, 0.03)]
        assert_pure(student.floor_variances, reference.floor_variances, first, second)
