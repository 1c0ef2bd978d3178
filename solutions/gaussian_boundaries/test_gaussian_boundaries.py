import contextlib

import numpy as np
import pytest

from autograder.checks import assert_formula, assert_matches, assert_number, assert_pure

LIBRARY = ["sklearn.naive_bayes", "sklearn.discriminant_analysis"]
THREE_DECIMALS = 2e-3
# Wide enough for a root finder, and for numerical integration.
ROOTS = {"rtol": 1e-6, "atol": 1e-6}
AREAS = {"rtol": 0, "atol": 2e-5}
ANGLES = {"rtol": 0, "atol": 2e-4}
MOMENTS = {"mu0": (-3, 3), "mu1": (-3, 3), "v": (0.3, 4)}


def in_order(values):
    """Sorted if it can be. If not, the comparison will say what is wrong with it."""
    with contextlib.suppress(TypeError, ValueError):
        return sorted(values)
    return values


def bells(rng, widening, prior1):
    """(mean0, sd0, mean1, sd1, prior1), with class 1 on the right and `widening` times as wide."""
    mean0, sd0 = rng.uniform(0.5, 2), rng.uniform(1.3, 1.8)
    return mean0, sd0, mean0 + sd0 * rng.uniform(1, 1.5), sd0 * widening, prior1


def swapped(mean0, sd0, mean1, sd1, prior1):
    return mean1, sd1, mean0, sd0, 1 - prior1


@pytest.mark.question("thresholds", forbid=LIBRARY)
class TestThresholds:
    def compare(self, student, reference, *settings):
        for setting in settings:
            assert_matches(in_order(student.thresholds(*setting)), reference.thresholds(*setting), **ROOTS)

    @pytest.mark.weight(1)
    def test_equal_sds(self, student, reference, rng):
        """Equal SDs and unequal priors, with either class on the left."""
        self.compare(student, reference, bells(rng, 1, rng.uniform(0.1, 0.3)), swapped(*bells(rng, 1, 0.35)))

    @pytest.mark.weight(1.5)
    def test_unequal_sds(self, student, reference, rng):
        """Unequal SDs and priors, with either class the wider."""
        settings = bells(rng, 1.7, rng.uniform(0.2, 0.4)), swapped(*bells(rng, 2.3, 0.3)), (-1, 2, 4, 3, 0.25)
        self.compare(student, reference, *settings)

    @pytest.mark.weight(1)
    def test_one_class_always_wins(self, student, reference, rng):
        """The thresholds are there for one prior and gone for another."""
        self.compare(
            student, reference, bells(rng, 2, 0.95), swapped(*bells(rng, 2, 0.95)), bells(rng, 2, 0.5)
        )

    @pytest.mark.weight(0.5)
    def test_equal_means(self, student, reference, rng):
        """Equal means, with equal SDs and with unequal ones."""
        mean, sd = rng.uniform(1, 3, 2).tolist()
        self.compare(student, reference, (mean, sd, mean, sd, 0.3), (mean, sd, mean, 3 * sd, 0.3))


@pytest.mark.question("bayes_error", forbid=LIBRARY)
class TestBayesError:
    def compare(self, student, reference, *settings):
        for setting in settings:
            arguments = *setting, [float(cut) for cut in reference.thresholds(*setting)]
            assert_matches(student.bayes_error(*arguments), reference.bayes_error(*arguments), **AREAS)

    @pytest.mark.weight(1)
    def test_one_threshold(self, student, reference, rng):
        """One threshold and unequal priors, with either class on the left."""
        self.compare(student, reference, bells(rng, 1, rng.uniform(0.2, 0.4)), swapped(*bells(rng, 1, 0.3)))

    @pytest.mark.weight(1)
    def test_two_thresholds(self, student, reference, rng):
        """Two thresholds, with either class the wider."""
        self.compare(student, reference, bells(rng, 2.5, rng.uniform(0.3, 0.4)), swapped(*bells(rng, 2, 0.6)))

    @pytest.mark.weight(0.5)
    def test_no_threshold(self, student, reference, rng):
        """No threshold, with either class the winner."""
        first, second = (bells(rng, 2, prior) for prior in rng.uniform(0.9, 0.97, 2))
        self.compare(student, reference, first, swapped(*second))

    @pytest.mark.weight(0.5)
    def test_pure(self, student, reference, rng):
        """The list of thresholds stays as it was, and one call does not affect the next."""
        settings = bells(rng, 1, 0.5), bells(rng, 2, 0.5)
        first, second = [
            (*setting, [float(cut) for cut in reference.thresholds(*setting)]) for setting in settings
        ]
        assert_pure(student.bayes_error, reference.bayes_error, first, second, **AREAS)


@pytest.mark.question("vanishing_prior")
def test_vanishing_prior(student, reference):
    """The prior at which the two thresholds meet."""
    assert_number(student.vanishing_prior, reference.vanishing_prior, atol=THREE_DECIMALS)


@pytest.mark.question("weight_formula")
def test_weight_formula(student, reference):
    """The formula holds for any means and variance."""
    assert_formula(student.weight_formula, reference.weight_formula, MOMENTS)


@pytest.mark.question("intercept_formula")
@pytest.mark.weight(2)
def test_intercept_formula(student, reference):
    """The formula holds for any means, variance and prior."""
    assert_formula(student.intercept_formula, reference.intercept_formula, MOMENTS | {"pi1": (0.05, 0.95)})


@pytest.mark.question("diagonal_rule")
def test_diagonal_rule(student, reference):
    """The weights and the intercept with independent features."""
    assert_number(student.diagonal_rule, reference.diagonal_rule, atol=THREE_DECIMALS)


@pytest.mark.question("correlated_rule")
def test_correlated_rule(student, reference):
    """The weights and the intercept with correlated features."""
    assert_number(student.correlated_rule, reference.correlated_rule, atol=THREE_DECIMALS)


def covariance(rng, d):
    """A well-conditioned matrix with unequal variances and strong correlations."""
    mixing = rng.uniform(0.3, 1, (d, d)) * rng.choice([-1, 1], (d, 1))
    return mixing @ mixing.T + np.diag(rng.uniform(0.3, 2, d))


def whole_covariance(rng, d):
    mixing = rng.integers(1, 4, (d, d))
    return mixing @ mixing.T + np.diag(np.arange(1, d + 1))


@pytest.mark.question("linear_rule", forbid=LIBRARY)
class TestLinearRule:
    @pytest.mark.weight(1.5)
    def test_correlated(self, student, reference, rng):
        """Correlated features and unequal priors, with means that are not symmetric about the origin."""
        arguments = *rng.uniform(-1, 4, (2, 4)), covariance(rng, 4), rng.uniform(0.1, 0.4)
        assert_matches(student.linear_rule(*arguments), reference.linear_rule(*arguments))

    @pytest.mark.weight(0.5)
    def test_diagonal(self, student, reference, rng):
        """Independent features with different variances."""
        arguments = *rng.uniform(-1, 4, (2, 3)), np.diag(rng.uniform(0.3, 4, 3)), rng.uniform(0.6, 0.9)
        assert_matches(student.linear_rule(*arguments), reference.linear_rule(*arguments))

    @pytest.mark.weight(0.5)
    def test_whole_numbers(self, student, reference, rng):
        """Means and covariances that are integers."""
        arguments = rng.integers(-3, 1, 3), rng.integers(4, 9, 3), whole_covariance(rng, 3), 0.3
        assert_matches(student.linear_rule(*arguments), reference.linear_rule(*arguments))

    @pytest.mark.weight(0.5)
    def test_pure(self, student, reference, rng):
        """The inputs stay as they were, and one call does not affect the next."""
        first, second = [(*rng.uniform(-1, 4, (2, d)), covariance(rng, d), 0.5) for d in (2, 3)]
        assert_pure(student.linear_rule, reference.linear_rule, first, second)


def labelled_rows(rng, labels, sizes, d):
    """Shuffled rows, in classes that differ in size, centre and covariance. `labels[0]` comes first."""
    members = rng.permutation(np.repeat(np.arange(len(labels)), sizes))
    members = np.roll(members, -np.argmin(members))
    centres, mixings = rng.uniform(-4, 4, (len(labels), d)), rng.normal(0, 1, (len(labels), d, d))
    noise = np.einsum("nij,nj->ni", mixings[members], rng.standard_normal((len(members), d)))
    return centres[members] + noise, np.array(labels)[members]


@pytest.mark.question("fit_gaussians", forbid=LIBRARY)
class TestFitGaussians:
    def compare(self, student, reference, *arguments):
        assert_matches(student.fit_gaussians(*arguments), reference.fit_gaussians(*arguments))

    @pytest.mark.weight(1)
    def test_qda(self, student, reference, rng):
        """QDA on three classes of unequal size, with string labels."""
        self.compare(student, reference, *labelled_rows(rng, ["pear", "apple", "fig"], [6, 9, 7], d=4), "qda")

    @pytest.mark.weight(1)
    def test_naive(self, student, reference, rng):
        """The naive model on three classes of unequal size, whose labels are not 0, 1, 2."""
        self.compare(student, reference, *labelled_rows(rng, [9, -1, 5], [6, 9, 7], d=4), "naive")

    @pytest.mark.weight(1)
    def test_lda(self, student, reference, rng):
        """LDA on three classes of very unequal size."""
        self.compare(student, reference, *labelled_rows(rng, [5, 2, 9], [5, 14, 7], d=4), "lda")

    @pytest.mark.weight(0.5)
    def test_whole_numbers(self, student, reference, rng):
        """Integer and boolean features."""
        X, y = labelled_rows(rng, [0, 1], [7, 11], d=3)
        for rows in (X.round().astype(int), np.median(X, axis=0) < X):
            self.compare(student, reference, rows, y, "qda")

    @pytest.mark.weight(0.5)
    def test_pure(self, student, reference, rng):
        """The inputs stay as they were, and one fit does not affect the next."""
        first, second = [(*labelled_rows(rng, [0, 1], [5, 8], d=3), model) for model in ("lda", "qda")]
        assert_pure(student.fit_gaussians, reference.fit_gaussians, first, second)


def parameters(rng, n_classes, d):
    """Unequal priors, then means and covariances."""
    sizes = rng.permutation(n_classes) + rng.uniform(1, 1.5)
    covariances = np.array([covariance(rng, d) for _ in range(n_classes)])
    return sizes / sizes.sum(), rng.uniform(-3, 3, (n_classes, d)), covariances


@pytest.mark.question("gaussian_scores", forbid=LIBRARY)
class TestGaussianScores:
    def compare(self, student, reference, *arguments):
        assert_matches(student.gaussian_scores(*arguments), reference.gaussian_scores(*arguments))

    @pytest.mark.weight(1.5)
    def test_three_classes(self, student, reference, rng):
        """Three classes with unequal priors and different covariances."""
        self.compare(student, reference, rng.normal(0, 2, (5, 4)), *parameters(rng, 3, 4))

    @pytest.mark.weight(0.5)
    def test_whole_numbers(self, student, reference, rng):
        """A single row of integers, and rows of booleans."""
        for rows in (rng.integers(-4, 5, (1, 3)), rng.random((4, 3)) < 0.5):
            self.compare(student, reference, rows, *parameters(rng, 2, 3))

    @pytest.mark.weight(0.5)
    def test_far_point(self, student, reference, rng):
        """A point far from every class still gets the right, finite scores."""
        self.compare(student, reference, rng.uniform(300, 400, (4, 3)), *parameters(rng, 2, 3))

    @pytest.mark.weight(0.5)
    def test_pure(self, student, reference, rng):
        """The inputs stay as they were, and one call does not affect the next."""
        first, second = [(rng.normal(0, 2, (n, 3)), *parameters(rng, 2, 3)) for n in (4, 5)]
        assert_pure(student.gaussian_scores, reference.gaussian_scores, first, second)


@pytest.mark.question("angle_between", forbid=LIBRARY)
class TestAngleBetween:
    @pytest.mark.weight(1)
    def test_acute_and_obtuse(self, student, reference, rng):
        """Acute and obtuse angles, between vectors of any length."""
        u, v = rng.uniform(0.5, 4, (2, 4))
        for pair in [(u, v), (u, -v), (np.array([3, -1]), np.array([-4, -2]))]:
            assert_matches(student.angle_between(*pair), reference.angle_between(*pair), **ANGLES)

    @pytest.mark.weight(0.5)
    def test_parallel(self, student, reference):
        """Parallel and opposite vectors."""
        # Fixed, and chosen so that the cosine rounds to just beyond 1.
        for u, factor in [(np.array([2.0, 3]), 2), (np.array([1.0, 5]), -4), (np.array([3.0, 3, 3]), 1)]:
            assert_matches(
                student.angle_between(u, factor * u), reference.angle_between(u, factor * u), **ANGLES
            )

    @pytest.mark.weight(0.5)
    def test_pure(self, student, reference, rng):
        """The vectors stay as they were, and one call does not affect the next."""
        first, second = [tuple(rng.uniform(0.5, 4, (2, d))) for d in (2, 3)]
        assert_pure(student.angle_between, reference.angle_between, first, second, **ANGLES)


def rule_and_world(rng, d):
    """(w, delta, covariance), where w is neither the best rule nor parallel to delta."""
    return *rng.uniform(0.3, 1.5, (2, d)), covariance(rng, d)


@pytest.mark.question("midpoint_accuracy", forbid=LIBRARY)
class TestMidpointAccuracy:
    @pytest.mark.weight(1)
    def test_any_weights(self, student, reference, rng):
        """Weights that are not the best ones, with correlated features."""
        arguments = rule_and_world(rng, 3)
        assert_matches(student.midpoint_accuracy(*arguments), reference.midpoint_accuracy(*arguments))

    @pytest.mark.weight(0.5)
    def test_wrong_way(self, student, reference, rng):
        """Integer weights that point the wrong way."""
        arguments = -rng.integers(1, 4, 2), rng.integers(1, 4, 2), whole_covariance(rng, 2)
        assert_matches(student.midpoint_accuracy(*arguments), reference.midpoint_accuracy(*arguments))

    @pytest.mark.weight(0.5)
    def test_pure(self, student, reference, rng):
        """The inputs stay as they were, and one call does not affect the next."""
        first, second = rule_and_world(rng, 2), rule_and_world(rng, 4)
        assert_pure(student.midpoint_accuracy, reference.midpoint_accuracy, first, second)


@pytest.mark.question("free_directions")
def test_free_directions(student, reference):
    """The two directions in which the boundaries coincide."""
    typed = student.free_directions
    with contextlib.suppress(TypeError, ValueError):
        typed = sorted(typed, key=float)
    assert_number(typed, reference.free_directions, atol=0.5)


@pytest.mark.question("largest_angle")
def test_largest_angle(student, reference):
    """The largest angle between the weight vectors."""
    assert_number(student.largest_angle, reference.largest_angle, atol=0.1)


@pytest.mark.question("costliest_direction")
def test_costliest_direction(student, reference):
    """The direction with the largest accuracy loss."""
    assert_number(student.costliest_direction, reference.costliest_direction, atol=1)


@pytest.mark.question("largest_loss")
def test_largest_loss(student, reference):
    """The largest accuracy loss."""
    assert_number(student.largest_loss, reference.largest_loss, atol=THREE_DECIMALS)
