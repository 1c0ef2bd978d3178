"""Checks of the functions."""

import contextlib
import itertools

import numpy as np
import pytest

from autograder.checks import Failed, assert_matches, assert_pure, less_first, part_of

LIBRARY = ["sklearn.naive_bayes", "sklearn.discriminant_analysis"]
# Wide enough for numerical integration.
AREAS = {"rtol": 0, "atol": 2e-5}
# Near 0 and 180 degrees, one rounding of the cosine in float32 moves the angle by 0.02.
ANGLES = {"rtol": 0, "atol": 0.05}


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
            assert_matches(in_order(student.thresholds(*setting)), reference.thresholds(*setting))

    @pytest.mark.weight(0.5)
    def test_equal_sds_and_priors(self, student, reference, rng):
        """Equal SDs and equal priors, with means of either sign."""
        self.compare(student, reference, bells(rng, 1, 0.5), (3, 2, -3, 2, 0.5))

    @pytest.mark.weight(0.75)
    def test_equal_priors(self, student, reference, rng):
        """Unequal SDs and equal priors, with either class the wider."""
        self.compare(student, reference, bells(rng, 1.6, 0.5), swapped(*bells(rng, 2.2, 0.5)))

    @pytest.mark.weight(0.75)
    def test_equal_sds(self, student, reference, rng):
        """Equal SDs and unequal priors, with either class on the left."""
        self.compare(student, reference, bells(rng, 1, rng.uniform(0.1, 0.3)), swapped(*bells(rng, 1, 0.35)))

    @pytest.mark.weight(0.75)
    def test_unequal_sds(self, student, reference, rng):
        """Unequal SDs and priors, with either class the wider."""
        settings = bells(rng, 1.7, rng.uniform(0.2, 0.4)), swapped(*bells(rng, 2.3, 0.3)), (-1, 2, 4, 3, 0.25)
        self.compare(student, reference, *settings)

    @pytest.mark.weight(0.5)
    def test_one_class_always_wins(self, student, reference, rng):
        """The thresholds are there for one prior and gone for another."""
        self.compare(
            student, reference, bells(rng, 2, 0.95), swapped(*bells(rng, 2, 0.95)), bells(rng, 2, 0.5)
        )

    @pytest.mark.weight(0.5)
    def test_equal_means(self, student, reference, rng):
        """Equal means, with equal SDs and with unequal ones."""
        mean, sd = rng.uniform(1, 3, 2).tolist()
        self.compare(
            student,
            reference,
            (mean, sd, mean, sd, 0.3),
            (mean, sd, mean, sd, 0.5),
            (mean, sd, mean, 3 * sd, 0.3),
        )

    @pytest.mark.weight(0.25)
    def test_large_units(self, student, reference, rng):
        """Means and SDs in the tens of thousands, where the coefficients are tiny but not 0."""
        for widening, prior1 in [(1, 0.5), (2, 0.5), (2, 0.95)]:
            *moments, _ = bells(rng, widening, prior1)
            setting = *(2e4 * moment for moment in moments), prior1
            assert_matches(
                in_order(student.thresholds(*setting)), reference.thresholds(*setting), rtol=1e-4, atol=1
            )


@pytest.mark.question("bayes_error", forbid=LIBRARY)
class TestBayesError:
    def compare(self, student, reference, *settings):
        for setting in settings:
            arguments = *setting, [float(cut) for cut in reference.thresholds(*setting)]
            assert_matches(student.bayes_error(*arguments), reference.bayes_error(*arguments), **AREAS)

    @pytest.mark.weight(0.75)
    def test_one_threshold(self, student, reference, rng):
        """One threshold and unequal priors, with either class on the left."""
        self.compare(student, reference, bells(rng, 1, rng.uniform(0.2, 0.4)), swapped(*bells(rng, 1, 0.3)))

    @pytest.mark.weight(0.75)
    def test_two_thresholds(self, student, reference, rng):
        """Two thresholds, with either class the wider."""
        self.compare(student, reference, bells(rng, 2.5, rng.uniform(0.3, 0.4)), swapped(*bells(rng, 2, 0.6)))

    @pytest.mark.weight(0.5)
    def test_no_threshold(self, student, reference, rng):
        """No threshold, with either class the winner."""
        first, second = (bells(rng, 2, prior) for prior in rng.uniform(0.9, 0.97, 2))
        self.compare(student, reference, first, swapped(*second))

    @pytest.mark.weight(0.25)
    def test_wide_bells(self, student, reference, rng):
        """Wide bells, with a threshold at 0 and with two about a common mean."""
        sd = rng.uniform(40, 50)
        self.compare(student, reference, (-32, 64, 32, 64, 0.5), (20, sd, 20, 2 * sd, 0.4))

    @pytest.mark.weight(0.75)
    def test_pure(self, student, reference, rng):
        """Equal priors. The list of thresholds stays as it was, and one call does not affect the next."""
        settings = bells(rng, 1, 0.5), bells(rng, 2, 0.5)
        first, second = [
            (*setting, [float(cut) for cut in reference.thresholds(*setting)]) for setting in settings
        ]
        assert_pure(student.bayes_error, reference.bayes_error, first, second, **AREAS)


def covariance(rng, d):
    """A well-conditioned matrix with unequal variances and strong correlations."""
    mixing = rng.uniform(0.3, 1, (d, d)) * rng.choice([-1, 1], (d, 1))
    return mixing @ mixing.T + np.diag(rng.uniform(0.3, 2, d))


def whole_covariance(rng, d):
    mixing = rng.integers(1, 4, (d, d))
    return mixing @ mixing.T + np.diag(np.arange(1, d + 1))


WEIGHTS, INTERCEPT = range(2)


@pytest.mark.question("linear_rule", forbid=LIBRARY)
class TestLinearRule:
    def compare(self, student, reference, part, *arguments):
        assert_matches(student.linear_rule(*arguments), reference.linear_rule(*arguments), part=part)

    def independent(self, rng):
        return *rng.uniform(-1, 4, (2, 3)), np.diag(rng.uniform(0.3, 4, 3))

    def correlated(self, rng, d=4):
        return *rng.uniform(-1, 4, (2, d)), covariance(rng, d)

    def whole(self, rng):
        return rng.integers(-3, 1, 3), rng.integers(4, 9, 3), whole_covariance(rng, 3)

    @pytest.mark.weight(0.5)
    def test_independent_weights(self, student, reference, rng):
        """The weights, for independent features with different variances."""
        self.compare(student, reference, WEIGHTS, *self.independent(rng), rng.uniform(0.6, 0.9))

    @pytest.mark.weight(0.5)
    def test_correlated_weights(self, student, reference, rng):
        """The weights, for correlated features given as floats and as integers."""
        for moments in self.correlated(rng), self.whole(rng):
            self.compare(student, reference, WEIGHTS, *moments, 0.3)

    @pytest.mark.weight(0.25)
    def test_small_units(self, student, reference, rng):
        """The weights, for a single feature with a small variance."""
        arguments = (
            rng.uniform(-0.05, -0.02, 1),
            rng.uniform(0.02, 0.05, 1),
            rng.uniform(1e-3, 2e-3, (1, 1)),
            0.5,
        )
        self.compare(student, reference, WEIGHTS, *arguments)

    @pytest.mark.weight(0.5)
    def test_equal_priors(self, student, reference, rng):
        """The intercept, for equal priors and independent features."""
        self.compare(student, reference, INTERCEPT, *self.independent(rng), 0.5)

    @pytest.mark.weight(1)
    def test_unequal_priors(self, student, reference, rng):
        """The intercept, for unequal priors and correlated features given as floats and as integers."""
        self.compare(student, reference, INTERCEPT, *self.correlated(rng), rng.uniform(0.1, 0.4))
        self.compare(student, reference, INTERCEPT, *self.whole(rng), rng.uniform(0.6, 0.9))

    @pytest.mark.weight(0.25)
    def test_pure(self, student, reference, rng):
        """The weights are right twice running, and the inputs stay as they were."""
        first, second = [(*self.correlated(rng, d), 0.5) for d in (2, 3)]
        assert_pure(student.linear_rule, reference.linear_rule, first, second, part=WEIGHTS)


def labelled_rows(rng, labels, sizes, d):
    """Shuffled rows, in classes that differ in size, centre and covariance. `labels[0]` comes first."""
    members = rng.permutation(np.repeat(np.arange(len(labels)), sizes))
    members = np.roll(members, -np.argmin(members))
    centres, mixings = rng.uniform(-4, 4, (len(labels), d)), rng.normal(0, 1, (len(labels), d, d))
    noise = np.einsum("nij,nj->ni", mixings[members], rng.standard_normal((len(members), d)))
    return centres[members] + noise, np.array(labels)[members]


CLASSES, PRIORS, MEANS, COVARIANCES = range(4)


@pytest.mark.question("fit_gaussians", forbid=LIBRARY)
class TestFitGaussians:
    def compare(self, student, reference, part, *arguments):
        assert_matches(student.fit_gaussians(*arguments), reference.fit_gaussians(*arguments), part=part)

    def compare_every_model(self, student, reference, rng, part):
        for model, labels in {
            "qda": ["pear", "apple", "fig"],
            "naive": [9, -1, 5],
            "lda": [5, 2, 10],
        }.items():
            self.compare(student, reference, part, *labelled_rows(rng, labels, [6, 9, 7], d=4), model)

    @pytest.mark.weight(0.25)
    def test_classes(self, student, reference, rng):
        """The classes are the sorted labels, whether strings or integers."""
        self.compare_every_model(student, reference, rng, CLASSES)

    @pytest.mark.weight(0.25)
    def test_priors(self, student, reference, rng):
        """The priors of three classes of unequal size."""
        self.compare_every_model(student, reference, rng, PRIORS)

    @pytest.mark.weight(0.25)
    def test_means(self, student, reference, rng):
        """The means of three classes."""
        self.compare_every_model(student, reference, rng, MEANS)

    @pytest.mark.weight(0.75)
    def test_qda(self, student, reference, rng):
        """The covariances of QDA, with string labels."""
        rows = labelled_rows(rng, ["pear", "apple", "fig"], [6, 9, 7], d=4)
        self.compare(student, reference, COVARIANCES, *rows, "qda")

    @pytest.mark.weight(0.75)
    def test_naive(self, student, reference, rng):
        """The covariances of the naive model, with labels that are not 0, 1, 2."""
        self.compare(
            student, reference, COVARIANCES, *labelled_rows(rng, [9, -1, 5], [6, 9, 7], d=4), "naive"
        )

    @pytest.mark.weight(1)
    def test_lda(self, student, reference, rng):
        """The covariances of LDA, for three classes of very unequal size."""
        self.compare(student, reference, COVARIANCES, *labelled_rows(rng, [5, 2, 9], [5, 14, 7], d=4), "lda")

    @pytest.mark.weight(0.25)
    def test_whole_numbers(self, student, reference, rng):
        """The whole fit, on integer and boolean features."""
        X, y = labelled_rows(rng, [0, 1], [7, 11], d=3)
        for rows, model in itertools.product(
            (X.round().astype(int), np.median(X, axis=0) < X), ("qda", "lda")
        ):
            assert_matches(student.fit_gaussians(rows, y, model), reference.fit_gaussians(rows, y, model))

    @pytest.mark.weight(0.25)
    def test_no_floor(self, student, reference, rng):
        """Nothing is added to a variance: a feature that is 0 throughout has a variance of exactly 0."""
        X, y = labelled_rows(rng, [0, 1], [2, 6], d=2)
        X[:, 1] = 0
        for model in ("naive", "lda", "qda"):
            covariances = part_of(
                student.fit_gaussians(X, y, model), reference.fit_gaussians(X, y, model), COVARIANCES
            )
            if np.any(np.asarray(covariances, dtype=float)[..., 1, 1]):
                raise Failed("Its variance is not 0. The task asks for no variance floor.")

    @pytest.mark.weight(0.25)
    def test_pure(self, student, reference, rng):
        """The means are right twice running, and the inputs stay as they were."""
        first, second = [(*labelled_rows(rng, [0, 1], [5, 8], d=3), model) for model in ("lda", "qda")]
        assert_pure(student.fit_gaussians, reference.fit_gaussians, first, second, part=MEANS)


def parameters(rng, n_classes, d):
    """Unequal priors, then means and covariances."""
    sizes = rng.permutation(n_classes) + rng.uniform(1, 1.5)
    covariances = np.array([covariance(rng, d) for _ in range(n_classes)])
    return sizes / sizes.sum(), rng.uniform(-3, 3, (n_classes, d)), covariances


def holds_a_square_table(gaussian_scores, X, *parameters):
    """Whether the call's memory reaches that of a table of shape (n, n), even one in float32."""
    import tracemalloc

    # What the function imports on its first call must not count.
    gaussian_scores(X[:5], *parameters)
    tracemalloc.start()
    try:
        tracemalloc.reset_peak()
        before, _ = tracemalloc.get_traced_memory()
        gaussian_scores(X, *parameters)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    return peak - before >= 4 * len(X) ** 2


@pytest.mark.question("gaussian_scores", forbid=LIBRARY)
class TestGaussianScores:
    def compare(self, student, reference, *arguments):
        assert_matches(student.gaussian_scores(*arguments), reference.gaussian_scores(*arguments))

    def compare_steps(self, student, reference, rng, axis):
        arguments = rng.normal(0, 2, (5, 4)), *parameters(rng, 3, 4)
        assert_matches(*(less_first(side.gaussian_scores(*arguments), axis) for side in (student, reference)))

    @pytest.mark.weight(0.75)
    def test_distance_part(self, student, reference, rng):
        """The distance part: how a class's score changes from one row to another."""
        self.compare_steps(student, reference, rng, axis=0)

    @pytest.mark.weight(0.75)
    def test_log_odds(self, student, reference, rng):
        """The differences between the scores of classes with unequal priors and covariances."""
        self.compare_steps(student, reference, rng, axis=1)

    @pytest.mark.weight(0.5)
    def test_three_classes(self, student, reference, rng):
        """The scores themselves, every constant included."""
        self.compare(student, reference, rng.normal(0, 2, (5, 4)), *parameters(rng, 3, 4))

    @pytest.mark.weight(0.25)
    def test_whole_numbers(self, student, reference, rng):
        """A single row of integers, and rows of booleans."""
        for rows in (rng.integers(-4, 5, (1, 3)), rng.random((4, 3)) < 0.5):
            self.compare(student, reference, rows, *parameters(rng, 2, 3))

    @pytest.mark.weight(0.25)
    def test_far_point(self, student, reference, rng):
        """A point far from every class still gets the right, finite scores."""
        # So far out that a slip in a constant, which other checks charge for, is within the tolerance.
        arguments = rng.uniform(3e5, 4e5, (4, 3)), *parameters(rng, 2, 3)
        assert_matches(student.gaussian_scores(*arguments), reference.gaussian_scores(*arguments))

    @pytest.mark.weight(0.25)
    def test_many_rows(self, student, rng):
        """Many rows need little memory."""
        # Enough rows to tell, and few enough that a square table, or a loop over them, does no harm.
        arguments = rng.normal(0, 2, (400, 2)), *parameters(rng, 2, 2)
        if student.define(holds_a_square_table)(student.gaussian_scores, *arguments):
            raise Failed(
                "The function takes as much memory as a table of shape (n, n): 3 GB for 20,000 rows."
            )

    @pytest.mark.weight(0.25)
    def test_pure(self, student, reference, rng):
        """The distance part is right twice running, and the inputs stay as they were."""
        first, second = [(rng.normal(0, 2, (n, 3)), *parameters(rng, 2, 3)) for n in (4, 5)]
        assert_pure(student.gaussian_scores, reference.gaussian_scores, first, second, view=less_first)


@pytest.mark.question("angle_between", forbid=LIBRARY)
class TestAngleBetween:
    @pytest.mark.weight(0.5)
    def test_acute(self, student, reference, rng):
        """An acute angle, between vectors of any length."""
        pair = rng.uniform(0.5, 4, (2, 4))
        assert_matches(student.angle_between(*pair), reference.angle_between(*pair), **ANGLES)

    @pytest.mark.weight(0.5)
    def test_obtuse(self, student, reference, rng):
        """Obtuse angles, between vectors of floats and of integers."""
        u, v = rng.uniform(0.5, 4, (2, 4))
        for pair in [(u, -v), (np.array([3, -1]), np.array([-4, -2]))]:
            assert_matches(student.angle_between(*pair), reference.angle_between(*pair), **ANGLES)

    @pytest.mark.weight(0.5)
    def test_parallel(self, student, reference):
        """Parallel and opposite vectors."""
        # Fixed, and chosen so that the cosine rounds to just beyond 1.
        for u, factor in [(np.array([2.0, 3]), 2), (np.array([1.0, 5]), -4), (np.array([3.0, 3, 3]), 1)]:
            assert_matches(
                student.angle_between(u, factor * u), reference.angle_between(u, factor * u), **ANGLES
            )

    @pytest.mark.weight(0.25)
    def test_nearly_parallel(self, student, reference):
        """Vectors that are nearly parallel, nearly opposite, and perpendicular."""
        for v in ([61, 80], [-59, -80], [-4, 3]):
            pair = np.array([3, 4]), np.array(v)
            assert_matches(student.angle_between(*pair), reference.angle_between(*pair), **ANGLES)

    @pytest.mark.weight(0.25)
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

    @pytest.mark.weight(0.25)
    def test_mixed_signs(self, student, reference, rng):
        """Weights and differences of either sign, so that some features work against the rule."""
        w, delta, matrix = rule_and_world(rng, 4)
        arguments = w * [1, -1, 1, -1], delta * [1, -1, -1, 1], matrix
        assert_matches(student.midpoint_accuracy(*arguments), reference.midpoint_accuracy(*arguments))

    @pytest.mark.weight(0.25)
    def test_pure(self, student, reference, rng):
        """The inputs stay as they were, and one call does not affect the next."""
        first, second = rule_and_world(rng, 2), rule_and_world(rng, 4)
        assert_pure(student.midpoint_accuracy, reference.midpoint_accuracy, first, second)
