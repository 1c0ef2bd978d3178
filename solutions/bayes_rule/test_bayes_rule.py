import numpy as np
import pytest

from autograder.checks import Failed, Probability, TypedFormula, assert_matches, assert_pure, follows

CLASSIFIERS = ["sklearn.naive_bayes"]


@follows("posterior")
def joints_over_evidence(evidence: Probability) -> Probability:
    return np.array([0.5 * 0.1, 0.3 * 0.4, 0.2 * 0.5]) / evidence


@follows("queue")
def likeliest_queue(posterior: Probability):
    is_tied = np.sum(posterior == posterior.max()) > 1
    return None if is_tied else "abc"[posterior.argmax()]


def with_numpy_integers(function, kind, *integers):
    """Runs beside the student's code, since NumPy scalars would arrive there as Python's."""
    import numpy as np

    return function(*map(np.dtype(kind).type, integers))


@pytest.mark.question("discrete_counts")
class TestDiscreteCounts:
    @pytest.mark.weight(0.5)
    @pytest.mark.parametrize("part", [0, 1])
    def test_binary(self, student, reference, rng, part):
        """Two classes and binary features."""
        sizes = 2, 2, int(rng.integers(13, 30))
        assert_matches(student.discrete_counts(*sizes), reference.discrete_counts(*sizes), part=part)

    @pytest.mark.weight(1.5)
    @pytest.mark.parametrize("part", [0, 1])
    def test_any_sizes(self, student, reference, rng, part):
        """More than two classes, and more than two values for each feature."""
        sizes = int(rng.integers(3, 5)), int(rng.integers(5, 7)), int(rng.integers(7, 10))
        assert_matches(student.discrete_counts(*sizes), reference.discrete_counts(*sizes), part=part)

    @pytest.mark.weight(0.5)
    def test_huge(self, student, reference):
        """An unrestricted count of hundreds of digits is exact."""
        counts, expected = student.discrete_counts(3, 4, 400), reference.discrete_counts(3, 4, 400)
        assert_matches(counts, expected, part=0)
        if np.asarray(counts[0]).item() != expected[0]:
            raise Failed("The count is close, but not exact. Keep to Python's integers, and avoid floats.")

    @pytest.mark.weight(0.5)
    def test_numpy_integers(self, student, reference):
        """NumPy integers as arguments, with an unrestricted count beyond 64 bits."""
        for kind in "int64", "int32":
            counts = student.define(with_numpy_integers)(student.discrete_counts, kind, 4, 3, 70)
            assert_matches(counts, reference.discrete_counts(4, 3, 70), part=0)


def first_above_1000(count):
    return next((d for d in range(1, 1001) if count(d) > 1000), None)


@follows("first_d")
def first_d_by_formula(full_count: TypedFormula):
    return first_above_1000(lambda d: full_count(K=2, m=2, d=d))


@follows("first_d")
def first_d_by_function(discrete_counts):
    return first_above_1000(lambda d: discrete_counts(2, 2, d)[0])


@follows("qda_count")
def one_covariance_for_each_class(lda_count: TypedFormula):
    has_a_covariance = lda_count(K=1, d=5) > 5
    return f"K * {lda_count.at(K=1)}" if has_a_covariance else None


@pytest.mark.question("gaussian_counts")
class TestGaussianCounts:
    @staticmethod
    def compare(student, reference, rng, K, odd, part):
        # With many classes and few features, the naive count is no longer the smallest.
        for d in 2 * int(rng.integers(8, 40)) + odd, 2 - odd:
            assert_matches(student.gaussian_counts(K, d), reference.gaussian_counts(K, d), part=part)

    @pytest.mark.weight(0.5)
    @pytest.mark.parametrize(("K", "odd"), [(2, 0), (5, 1)])
    def test_naive(self, student, reference, rng, K, odd):
        """The naive count, for two classes and for more."""
        self.compare(student, reference, rng, K, odd, 0)

    @pytest.mark.weight(0.75)
    @pytest.mark.parametrize(("K", "odd"), [(2, 0), (4, 0), (7, 1)])
    def test_lda(self, student, reference, rng, K, odd):
        """The LDA count, for two classes and for more, with an even or an odd number of features."""
        self.compare(student, reference, rng, K, odd, 1)

    @pytest.mark.weight(0.75)
    @pytest.mark.parametrize(("K", "odd"), [(2, 0), (4, 0), (7, 1)])
    def test_qda(self, student, reference, rng, K, odd):
        """The QDA count, for two classes and for more, with an even or an odd number of features."""
        self.compare(student, reference, rng, K, odd, 2)


def mixed_bits(rng, n, d):
    """Bits with both values in every row."""
    return np.array([rng.permutation([0, 1, *rng.integers(0, 2, d - 2)]) for _ in range(n)])


def model(rng, K, d):
    weights = rng.permutation(K) + rng.uniform(1, 1.5, K)
    return weights / weights.sum(), rng.uniform(0.05, 0.95, (K, d))


def rows_with_gaps(rng, n, d):
    """Each row has a feature on, one off and one unknown, and the gaps move from row to row."""
    rest = rng.choice([0, 1, np.nan], (n, d - 3))
    rows = np.hstack([np.tile([np.nan, 0, 1], (n, 1)), rest])
    return np.array([np.roll(row, shift) for shift, row in enumerate(rows)])


def equal_priors(rng, K, d):
    return np.full(K, 1 / K), model(rng, K, d)[1]


def row_shares(result):
    try:
        table = np.asarray(result, dtype=float)
        with np.errstate(all="ignore"):
            return table / table.sum(axis=1, keepdims=True)
    except (TypeError, ValueError):
        return result


@pytest.mark.question("posteriors_with_gaps", forbid=CLASSIFIERS)
class TestPosteriorsWithGaps:
    @staticmethod
    def compare(student, reference, *arguments, **tolerance):
        assert_matches(
            student.posteriors_with_gaps(*arguments), reference.posteriors_with_gaps(*arguments), **tolerance
        )

    @pytest.mark.weight(1)
    @pytest.mark.parametrize("kind", [int, bool])
    def test_complete_rows(self, student, reference, rng, kind):
        """Rows with no gaps, as integers or booleans."""
        self.compare(student, reference, mixed_bits(rng, 7, 5).astype(kind), *model(rng, 3, 5))

    @pytest.mark.weight(1)
    def test_ratios(self, student, reference, rng):
        """Within each row with gaps, the classes stand in the right ratios, normalised or not."""
        arguments = rows_with_gaps(rng, 8, 6), *model(rng, 3, 6)
        actual, expected = (
            student.posteriors_with_gaps(*arguments),
            reference.posteriors_with_gaps(*arguments),
        )
        assert_matches(row_shares(actual), row_shares(expected))

    @pytest.mark.weight(0.5)
    def test_gaps(self, student, reference, rng):
        """Unequal priors, and gaps in different places. One row has no gap, and one has no feature on."""
        X = rows_with_gaps(rng, 8, 6)
        X[3, X[3] == 1] = 0
        X[5, np.isnan(X[5])] = 1
        self.compare(student, reference, X, *model(rng, 3, 6))

    @pytest.mark.weight(0.25)
    def test_single_row(self, student, reference, rng):
        """A single row with gaps, and equal priors."""
        self.compare(student, reference, rows_with_gaps(rng, 1, 5), *equal_priors(rng, 2, 5))

    @pytest.mark.weight(0.25)
    def test_unlikely_rows(self, student, reference, rng):
        """Rows of many features that are unlikely in every class, so that the evidence is tiny."""
        # The joints are near 1e-22, which float32 still holds.
        prior, theta = np.full(3, 1 / 3), rng.uniform(0.08, 0.12, (3, 20))
        theta[:, 0] = rng.permutation([2e-4, 4e-4, 8e-4])
        self.compare(student, reference, np.ones((2, 20)), prior, theta, atol=5e-3)

    @pytest.mark.weight(0.5)
    def test_nothing_known(self, student, reference, rng):
        """A row in which nothing is known, among rows whose known features are all on."""
        X = rows_with_gaps(rng, 5, 4)
        X[X == 0] = 1
        X[2] = np.nan
        self.compare(student, reference, X, *model(rng, 3, 4))

    @pytest.mark.weight(0.5)
    def test_pure(self, student, reference, rng):
        """Calls in turn give right results, and leave the arguments as they were."""
        first, second = [(rows_with_gaps(rng, n, 5), *equal_priors(rng, 3, 5)) for n in (4, 6)]
        assert_pure(student.posteriors_with_gaps, reference.posteriors_with_gaps, first, second)


def batch(rng, classes, rows_per_class, alpha, fresh=False, kind=int, d=5):
    """The arguments of `update`, with unequal counts from earlier batches unless it is `fresh`."""
    K = len(classes)
    sizes = np.zeros(K, dtype=int) if fresh else 7 + 4 * rng.permutation(K)
    ons = rng.integers(0, sizes[:, None] + 1, (K, d))
    y = rng.permutation(np.repeat(classes, rows_per_class))
    X = mixed_bits(rng, len(y), d)
    # A column that is always on shows up counts that stop at True.
    X[:, -1] = 1
    return sizes, ons, X.astype(kind), y, np.array(classes), alpha


@pytest.mark.question("update", forbid=CLASSIFIERS)
@pytest.mark.parametrize("part", [slice(2), 2], ids=["counts", "rates"])
class TestUpdate:
    @pytest.mark.weight(0.5)
    def test_first_batch(self, student, reference, rng, part):
        """A first batch, with two classes of unequal size."""
        arguments = batch(rng, [0, 1], [8, 3], 1, fresh=True)
        assert_matches(student.update(*arguments), reference.update(*arguments), part=part)

    @pytest.mark.weight(1)
    def test_later_batch(self, student, reference, rng, part):
        """A later batch with as many classes as features, and a pseudo-count that is not a whole number."""
        arguments = batch(rng, [0, 1, 2], [3, 6, 4], rng.uniform(0.2, 0.8), d=3)
        assert_matches(student.update(*arguments), reference.update(*arguments), part=part)

    @pytest.mark.weight(0.5)
    def test_other_labels(self, student, reference, rng, part):
        """Labels that are not row numbers, and features given as integers or booleans."""
        for classes, kind in (["bill", "post", "refund"], bool), ([-1, 1], int):
            arguments = batch(rng, classes, [5, 2, 4][: len(classes)], 2, kind=kind)
            assert_matches(student.update(*arguments), reference.update(*arguments), part=part)

    @pytest.mark.weight(1.5)
    @pytest.mark.parametrize(("rows", "fresh"), [([0, 4, 3], True), ([4, 0, 2], False), ([0, 1, 0], False)])
    def test_missing_class(self, student, reference, rng, part, rows, fresh):
        """A batch that lacks a class: the first batch, a later one, or a single row."""
        arguments = batch(rng, [2, 5, 9], rows, 1.5, fresh=fresh)
        assert_matches(student.update(*arguments), reference.update(*arguments), part=part)

    @pytest.mark.weight(0.5)
    def test_pure(self, student, reference, rng, part):
        """Calls in turn give right results, and leave the arguments as they were."""
        first, (sizes, ons, *rest) = [batch(rng, [0, 1, 2], rows, 1) for rows in ([2, 5, 3], [4, 1, 2])]
        # `np.asarray(ons, dtype=float)` makes a copy of integers, but not of floats.
        second = sizes.astype(float), ons.astype(float), *rest
        assert_pure(student.update, reference.update, first, second, part=part)
