import numpy as np
import pytest

from autograder.checks import Failed, Real, assert_matches, assert_pure, follows

OPTIMISED = {"rtol": 0, "atol": 0.02}


@follows("population_fit")
def plane_through_the_cells(cell_log_odds: Real):
    neither, second, first, _ = cell_log_odds
    return [first - neither, second - neither, neither]


def checked_samples(student, y, sizes, repeats, seed):
    """The student's samples, once they are known to be lists of valid row numbers of the right sizes."""
    result = student.draw_samples(y, sizes, repeats, np.random.default_rng(seed))
    try:
        samples = [[np.asarray(rows) for rows in group] for group in result]
    except (TypeError, ValueError):
        raise Failed("The result should be a list of lists of arrays.") from None
    if len(samples) != len(sizes):
        raise Failed("The result should have one entry for each size.")
    for size, group in zip(sizes, samples, strict=True):
        if not 1 <= len(group) <= repeats:
            raise Failed("A size has no samples, or more than were asked for.")
        for rows in group:
            if rows.shape != (size,) or rows.dtype.kind not in "iu":
                raise Failed("A sample is not an array of as many row numbers as its size.")
            if rows.min() < 0 or rows.max() >= len(y):
                raise Failed("A sample names a row that is not in the pool.")
    return samples


@pytest.mark.question("draw_samples")
class TestDrawSamples:
    """Any random scheme may be right, so these check properties and never compare with the reference."""

    @pytest.mark.weight(0.5)
    def test_different_rows(self, student, rng):
        """The rows of a sample are all different, even if it is as large as the pool."""
        for group in checked_samples(student, np.arange(30) % 2, [19, 22, 30], 5, rng.integers(2**32)):
            if any(len(set(rows)) < len(rows) for rows in group):
                raise Failed("A sample holds a row twice. Draw without replacement.")

    @pytest.mark.weight(0.75)
    def test_repeats(self, student, rng):
        """Each size gets all its repeats, which differ and reach every row of a sorted pool."""
        y = np.repeat([-1, 1], [17, 13])
        for group in checked_samples(student, y, [19, 22], 30, rng.integers(2**32)):
            if len(group) < 30:
                raise Failed("There are too few samples, although no draw could be degenerate.")
            if len({frozenset(rows) for rows in group}) < 15 or len(set(np.concatenate(group))) < len(y):
                raise Failed("The samples are not fresh random draws from the whole pool.")

    @pytest.mark.weight(0.5)
    def test_two_classes(self, student, rng):
        """Small samples from unequal classes have at least two rows of each."""
        self.check_not_degenerate(student, rng.permutation([0] * 30 + [1] * 10), [6, 8], rng)

    @pytest.mark.weight(0.25)
    def test_two_rows_suffice(self, student, rng):
        """A draw with exactly two rows of a class is kept."""
        y = rng.permutation([0] * 30 + [1] * 10)
        # A third of all draws have exactly two, so 60 draws lack one with a chance below 1e-10.
        (group,) = checked_samples(student, y, [7], 60, rng.integers(2**32))
        if all(np.bincount(y[rows], minlength=2).min() > 2 for rows in group):
            raise Failed("Every sample has three rows of each class. Two are enough.")

    @pytest.mark.weight(0.5)
    def test_three_classes(self, student, rng):
        """With three classes and text labels, every sample has at least two rows of each."""
        y = rng.permutation(["oak"] * 20 + ["ash"] * 14 + ["elm"] * 7)
        self.check_not_degenerate(student, y, [10], rng)

    @pytest.mark.weight(0.5)
    def test_reproducible(self, student, rng):
        """The same generator and labels give the same draws again."""
        y, seed = rng.permutation([2] * 17 + [9] * 13), rng.integers(2**32)
        first, again, other = (checked_samples(student, y, [19], 3, seed + step) for step in (0, 0, 1))
        if not np.array_equal(first, again) or np.array_equal(first, other):
            raise Failed("The draws should depend on `rng`, and on no other source of randomness.")
        if student.define(changes_labels)(student.draw_samples, y):
            raise Failed("The call changed `y`. Work on a copy.")

    @staticmethod
    def check_not_degenerate(student, y, sizes, rng):
        for group in checked_samples(student, y, sizes, 80, rng.integers(2**32)):
            drawn = y[np.array(group)]
            fewest = min(np.sum(drawn == label, axis=1).min() for label in np.unique(y))
            if fewest == 0:
                raise Failed("A sample lacks a class. Count every class of the pool, not only those drawn.")
            if fewest == 1:
                raise Failed("A sample has only one row of some class.")


def changes_labels(draw_samples, y):
    import numpy as np

    before = y.copy()
    draw_samples(y, [len(y) - 1], 2, np.random.default_rng(0))
    return not np.array_equal(y, before)


def with_stub_learners(learning_curves, count, samples, *tables):
    """The curves of `count` stub learners, and whether the arrays came through unchanged."""
    import numpy as np

    def nearest_in(column):
        def learner(X_train, y_train, X_test):
            gaps = np.asarray(X_test)[:, [column]] - np.asarray(X_train)[:, column]
            return np.asarray(y_train)[np.abs(gaps).argmin(axis=1)]

        return learner

    before = [table.copy() for table in tables]
    curves = learning_curves([nearest_in(column) for column in range(count)], samples, *tables)
    return curves, all(np.array_equal(*pair) for pair in zip(tables, before, strict=True))


def curves_of(notebook, count, problem):
    return notebook.define(with_stub_learners)(notebook.learning_curves, count, *problem)


def curve_problem(rng, repeats, labels=(0, 1), test_rows=211):
    """Samples, a pool and test rows. The labels follow every column, though noisily."""

    def table(n):
        classes = rng.permutation(np.arange(n) % (len(labels) + 1) % len(labels))
        return rng.normal(size=(n, 4)) + 1.5 * classes[:, None], np.array(labels)[classes]

    samples = [[rng.permutation(60)[: 7 + 5 * i] for _ in range(count)] for i, count in enumerate(repeats)]
    return samples, *table(60), *table(test_rows)


@pytest.mark.question("learning_curves")
class TestLearningCurves:
    @staticmethod
    def compare(student, reference, count, problem, part):
        (actual, unchanged), (expected, _) = (
            curves_of(side, count, problem) for side in (student, reference)
        )
        assert_matches(actual, expected, part=part)
        return unchanged

    @pytest.mark.weight(1)
    def test_one_sample(self, student, reference, rng):
        """The test error of one learner, with a single sample of each size."""
        self.compare(student, reference, 1, curve_problem(rng, [1, 1, 1]), part=0)

    @pytest.mark.weight(1.5)
    def test_means(self, student, reference, rng):
        """Every learner is trained on every sample, and its errors are averaged."""
        self.compare(student, reference, 2, curve_problem(rng, [5, 5, 5]), part=0)

    @pytest.mark.weight(1)
    def test_spreads(self, student, reference, rng):
        """The standard deviation over the samples of each size, which may be a single one."""
        self.compare(student, reference, 2, curve_problem(rng, [5, 3, 6, 1]), part=1)

    @pytest.mark.weight(1)
    def test_uneven(self, student, reference, rng):
        """The means for sizes with different numbers of samples, and for three classes with text labels."""
        self.compare(student, reference, 3, curve_problem(rng, [3, 6], ("ash", "elm", "oak")), part=0)

    @pytest.mark.weight(0.5)
    def test_pure(self, student, reference, rng):
        """The means in two calls running, of which the second has one test row."""
        for problem in curve_problem(rng, [4, 4, 4], (-1, 1)), curve_problem(rng, [3], (2, 5, 9), 1):
            if not self.compare(student, reference, 2, problem, part=0):
                raise Failed("The means are right, but the call changed an argument. Work on a copy.")


def standard_noise(rng, classes, columns):
    """Noise with mean 0 and variance 1 exactly in each class, so that a fit depends little on the seed."""
    noise = rng.normal(size=(len(classes), columns))
    for label in np.unique(classes):
        part = noise[classes == label]
        noise[classes == label] = (part - part.mean(axis=0)) / part.std(axis=0)
    return noise


def lopsided_rows(rng):
    """Overlapping classes of unequal size, for which both the penalty and the intercept matter."""
    y = rng.permutation([0] * 36 + [1] * 11)
    return standard_noise(rng, y, 3) + np.outer(y, [1.0, -0.7, 0.3]), y


def in_large_units(rng):
    """Mirrored classes, so that the intercept is 0 and any method that scales its steps is soon done."""
    x = np.repeat([-20.0, -10, -5, 7, 14, 18], [3, 5, 7, 12, 13, 10])
    order = rng.permutation(100)
    return np.r_[x, -x][order, None], np.repeat([1, 0], 50)[order]


@pytest.mark.question("fit_logistic")
class TestFitLogistic:
    @pytest.mark.weight(1)
    def test_strong_penalty(self, student, reference, rng):
        """A strong penalty, on classes of unequal size."""
        arguments = *lopsided_rows(rng), rng.uniform(2.2, 3.8)
        assert_matches(student.fit_logistic(*arguments), reference.fit_logistic(*arguments), **OPTIMISED)

    @pytest.mark.weight(0.75)
    def test_weak_penalty(self, student, reference, rng):
        """A weak penalty, on boolean features."""
        # Every pattern occurs in both classes, so the optimum is well determined.
        patterns = (np.arange(8)[:, None] >> np.arange(3)) % 2 == 1
        counts = np.r_[np.where(patterns[:, 0], 1, 5), np.where(patterns[:, 0], 3, 1)] + (
            rng.random(16) < 0.3
        )
        rows = rng.permutation(np.repeat(np.arange(16), counts))
        arguments = patterns[rows % 8], rows // 8, 0.005
        assert_matches(student.fit_logistic(*arguments), reference.fit_logistic(*arguments), **OPTIMISED)

    @pytest.mark.weight(0.5)
    def test_unlike_scales(self, student, reference, rng):
        """The fit converges, with the penalty on the columns as they are given, whatever their scales."""
        X, y = lopsided_rows(rng)
        for arguments in (X * [0.3, 1, 3], y, rng.uniform(0.8, 1.2)), (*in_large_units(rng), 1.5):
            assert_matches(student.fit_logistic(*arguments), reference.fit_logistic(*arguments), **OPTIMISED)

    @pytest.mark.weight(0.25)
    def test_separable(self, student, reference):
        """Separable classes under a weak penalty, where the solver must not give up early."""
        # More rows, or a weaker penalty, would flatten the optimum until SciPy's default tolerances missed it.
        y = np.arange(140) % 2
        arguments = (2 * y - 1)[:, None], y, 0.005
        assert_matches(student.fit_logistic(*arguments), reference.fit_logistic(*arguments), **OPTIMISED)

    @pytest.mark.weight(0.5)
    def test_pure(self, student, reference, rng):
        """The inputs stay as they were, and one fit, on integer features, does not affect the next."""
        X, y = lopsided_rows(rng)
        first, second = (np.rint(X).astype(int), y, 2), (*lopsided_rows(rng), 1.5)
        assert_pure(student.fit_logistic, reference.fit_logistic, first, second, **OPTIMISED)


def clouds(rng, labels, counts, queries=500):
    """Classes of unequal spread, and enough queries between them to show a slightly misplaced boundary."""
    classes = rng.permutation(np.repeat(np.arange(len(labels)), counts))
    centres = np.array([[0, 0, 0, 0], [2, 1, -1, 0.5], [0.5, 3, 1, -1]])
    scales = np.array([0.3, 1, 4, 12])
    X_train = centres[classes] + standard_noise(rng, classes, 4) * (0.7 + 0.6 * classes[:, None])
    X_test = centres[rng.integers(0, len(labels), queries)] + rng.normal(size=(queries, 4))
    return X_train * scales, np.array(labels)[classes], X_test * scales


@pytest.mark.question("pooled_naive_bayes")
class TestPooledNaiveBayes:
    @staticmethod
    def compare(student, reference, *arguments):
        assert_matches(student.pooled_naive_bayes(*arguments), reference.pooled_naive_bayes(*arguments))

    @pytest.mark.weight(1)
    def test_equal_classes(self, student, reference, rng):
        """Two classes of equal size, with features on different scales."""
        self.compare(student, reference, *clouds(rng, (0, 1), (12, 12)))

    @pytest.mark.weight(1)
    def test_unequal_classes(self, student, reference, rng):
        """Two classes of unequal size and spread."""
        self.compare(student, reference, *clouds(rng, (0, 1), (22, 7), queries=2000))

    @pytest.mark.weight(0.75)
    def test_three_classes(self, student, reference, rng):
        """Three classes with text labels, and integer features."""
        X_train, y_train, X_test = clouds(rng, ("oak", "ash", "elm"), (19, 6, 10))
        self.compare(student, reference, (10 * X_train).astype(int), y_train, (10 * X_test).astype(int))

    @pytest.mark.weight(0.25)
    def test_far_rows(self, student, reference):
        """Test rows so far from every class that all their scores are very low."""
        X_train = np.array([[-3.0], [-1], [1], [3]])
        self.compare(student, reference, X_train, np.array([0, 0, 1, 1]), np.array([[90.0], [-90], [1e5]]))

    @pytest.mark.weight(0.25)
    def test_tie(self, student, reference):
        """A tie goes to the label that sorts first."""
        # Mirror images, so that the tie is exact however the scores are worked out.
        X_train = np.array([[-3.0], [-1], [1], [3]])
        for labels in ([1, 1, 0, 0], [0, 0, 1, 1]):
            self.compare(student, reference, X_train, np.array(labels), np.zeros((1, 1)))

    @pytest.mark.weight(0.25)
    def test_small_class(self, student, reference):
        """A class of one row, and a feature in small units."""
        X_train = np.array([[0.0, 1], [0.01, 3], [0.02, 2], [0.06, 3]])
        X_test = np.array([[0.05, 1], [0.02, 5], [0.06, 3]])
        self.compare(student, reference, X_train, np.array([0, 0, 0, 1]), X_test)

    @pytest.mark.weight(0.5)
    def test_pure(self, student, reference, rng):
        """Classes of equal size. No input changes, and no fit affects the next, which has one test row."""
        first, second = clouds(rng, (2, 5, 9), (9, 9, 9)), clouds(rng, (-1, 1), (8, 8), 1)
        assert_pure(student.pooled_naive_bayes, reference.pooled_naive_bayes, first, second)
