import numpy as np
import pytest

from autograder.checks import Failed, Positive, TypedFormula, assert_matches, assert_pure, follows

# Loose enough that leaving out the variance floor costs only the check on the floor.
FITTED = {"rtol": 1e-3, "atol": 1e-3}
OPTIMISED = {"rtol": 0, "atol": 0.01}
CALIBRATED = {"rtol": 0, "atol": 1e-3}


def measurements(rng, labels=(0, 1), queries=7):
    """Overlapping classes of unequal size, in shuffled rows, with columns on different scales."""
    classes = rng.permutation([0] * 17 + [1] * 31)
    scales = np.array([0.2, 3, 15])
    X_train = (rng.normal(size=(48, 3)) + 0.9 * classes[:, None] + 2) * scales
    X_test = (rng.normal(size=(queries, 3)) * 0.7 + 2) * scales
    return X_train, np.array(labels)[classes], X_test


def whole_numbers(rng, labels, queries):
    X_train, y_train, X_test = measurements(rng, labels, queries)
    return (20 * X_train).astype(int), y_train, (20 * X_test).astype(int)


def unlike_scales(rng, queries):
    """One column's variance is below the default floor, which another column's sets."""
    X_train, y_train, X_test = measurements(rng, queries=queries)
    scales = np.array([0.01, 1, 10])
    return X_train * scales, y_train, X_test * scales


def outcomes(rng, rows):
    return rng.permutation(np.arange(rows) % 3 > 0).astype(int)


def compare(name, student, reference, *arguments, **options):
    expected = getattr(reference, name)(*arguments)
    assert_matches(getattr(student, name)(*arguments), expected, **options)


@pytest.mark.question("split_rows")
def test_split(student, reference, rng):
    """The split holds out 30% of the rows, is stratified, follows the seed and changes no input."""
    first = *measurements(rng)[:2], int(rng.integers(1, 1000))
    second = rng.normal(size=(31, 2)), rng.permutation(np.repeat(["ash", "elm", "oak"], [6, 10, 15])), 0
    assert_pure(student.split_rows, reference.split_rows, first, second)


@pytest.mark.question("naive_log_odds")
class TestNaiveLogOdds:
    @pytest.mark.weight(0.5)
    def test_one_copy(self, student, reference, rng):
        """The original columns, with text labels, integer features and a single test row."""
        compare("naive_log_odds", student, reference, *whole_numbers(rng, ("no", "yes"), 1), 1, **FITTED)

    @pytest.mark.weight(1)
    def test_copies(self, student, reference, rng):
        """Several copies of every column, with classes of unequal size."""
        compare("naive_log_odds", student, reference, *measurements(rng), 3, **FITTED)

    @pytest.mark.weight(0.5)
    def test_far_rows(self, student, reference, rng):
        """Log-odds so large that the probabilities round to 0 and 1."""
        y_train, y_test = outcomes(rng, 48), outcomes(rng, 7)
        X_train, X_test = (rng.normal(40 * y[:, None], 1, (len(y), 3)) for y in (y_train, y_test))
        compare("naive_log_odds", student, reference, X_train, y_train, X_test, 2, **FITTED)

    @pytest.mark.weight(0.5)
    def test_floor(self, student, reference, rng):
        """Columns on such different scales that the default variance floor matters."""
        compare("naive_log_odds", student, reference, *unlike_scales(rng, 7), 1, **FITTED)

    @pytest.mark.weight(0.5)
    def test_pure(self, student, reference, rng):
        """The inputs stay as they were, and one fit does not affect the next."""
        first, second = (*measurements(rng, (-1, 1)), 2), (*measurements(rng, (2, 9)), 4)
        assert_pure(student.naive_log_odds, reference.naive_log_odds, first, second, **FITTED)


def answers(rng):
    """Right and wrong answers in both tails and between them, with decisions changed both ways."""
    p = np.repeat([0.002, 0.002, 0.997, 0.997, 0.03, 0.3, 0.7, 0.97], [5, 2, 7, 3, 2, 1, 4, 1])
    y = np.repeat([0, 1, 1, 0, 0, 1, 1, 0], [5, 2, 7, 3, 2, 1, 4, 1])
    p = p + rng.uniform(-0.001, 0.001, len(p))
    p_before = 0.25 + p / 2
    p_before[[0, 1, 7, 8, 20]] = 1 - p_before[[0, 1, 7, 8, 20]]
    order = rng.permutation(len(p))
    return p[order], y[order], p_before[order]


@pytest.mark.question("confidence_report")
class TestConfidenceReport:
    @staticmethod
    def compare_entries(student, reference, arguments, *keys):
        actual, expected = student.confidence_report(*arguments), reference.confidence_report(*arguments)
        for key in keys:
            assert_matches(actual, expected, part=key)

    @pytest.mark.weight(0.5)
    def test_accuracy(self, student, reference, rng):
        """The fraction of right decisions."""
        self.compare_entries(student, reference, answers(rng), "accuracy")

    @pytest.mark.weight(0.5)
    def test_changed(self, student, reference, rng):
        """Decisions that change, in either direction."""
        self.compare_entries(student, reference, answers(rng), "changed")

    @pytest.mark.weight(0.5)
    def test_extreme(self, student, reference, rng):
        """Extreme answers in both tails."""
        self.compare_entries(student, reference, answers(rng), "extreme")

    @pytest.mark.weight(0.5)
    def test_extreme_errors(self, student, reference, rng):
        """Errors among the extreme answers, when other answers are wrong too."""
        self.compare_entries(student, reference, answers(rng), "extreme_errors")

    @pytest.mark.weight(0.25)
    def test_tie(self, student, reference):
        """A single row on the fence, with a boolean label."""
        arguments = np.array([0.5]), np.array([False]), np.array([0.8])
        self.compare_entries(student, reference, arguments, "accuracy", "changed")

    @pytest.mark.weight(0.25)
    def test_tie_before(self, student, reference):
        """A row that was on the fence for the other model."""
        self.compare_entries(student, reference, (np.array([0.8]), np.array([1]), np.array([0.5])), "changed")

    @pytest.mark.weight(0.25)
    def test_limits(self, student, reference):
        """Probabilities on each limit that the task names, and just beyond it."""
        for p in ([0.0, 0.0099, 0.01, 0.0101, 0.499], [0.501, 0.9899, 0.99, 0.9901, 1.0]):
            arguments = np.array(p), np.ones(5, dtype=int), np.full(5, 0.3)
            self.compare_entries(student, reference, arguments, "accuracy", "extreme")

    @pytest.mark.weight(0.25)
    def test_pure(self, student, reference, rng):
        """The accuracy is right twice running, and the inputs stay as they were."""
        second = tuple(part[:11] for part in answers(rng))
        assert_pure(
            student.confidence_report, reference.confidence_report, answers(rng), second, part="accuracy"
        )


@pytest.mark.question("clipped_log_loss")
class TestClippedLogLoss:
    @pytest.mark.weight(0.5)
    def test_moderate(self, student, reference, rng):
        """Probabilities well inside the interval."""
        p, y = rng.uniform(0.05, 0.95, 13), outcomes(rng, 13)
        compare("clipped_log_loss", student, reference, p, y, rtol=0, atol=1e-4)

    @pytest.mark.weight(0.5)
    def test_certain(self, student, reference, rng):
        """Probabilities at and very near 0 and 1 are clipped as stated, and the inputs stay as they were."""
        first, second = [
            (
                np.r_[0, 1, 1, 1e-30, 3e-16, rng.uniform(0.05, 0.95, rows)],
                np.r_[1, 0, 1, 1, 1, outcomes(rng, rows)],
            )
            for rows in (5, 8)
        ]
        assert_pure(student.clipped_log_loss, reference.clipped_log_loss, first, second, rtol=0, atol=1e-4)


@pytest.mark.question("exact_log_loss", forbid=["sklearn.metrics"])
class TestExactLogLoss:
    @pytest.mark.weight(1)
    def test_moderate(self, student, reference, rng):
        """Moderate log-odds, on the right side and on the wrong side."""
        compare("exact_log_loss", student, reference, rng.uniform(-4, 4, 13), outcomes(rng, 13))

    @pytest.mark.weight(0.75)
    def test_huge(self, student, reference, rng):
        """Log-odds in the thousands, of both signs and for both classes."""
        z = rng.uniform(1000, 5000, 5) * [1, 1, -1, -1, 1]
        compare("exact_log_loss", student, reference, z, np.array([0, 1, 0, 1, 1]))

    @pytest.mark.weight(0.25)
    def test_every_size(self, student, reference, rng):
        """Log-odds from the tens to the millions, on the wrong side."""
        for size in (8, 36, 750, 1e7):
            z = size + rng.uniform(0, 0.5, 2)
            compare("exact_log_loss", student, reference, z * [1, -1], np.array([0, 1]))

    @pytest.mark.weight(0.5)
    def test_single_row(self, student, reference, rng):
        """One confidently wrong row, with integer log-odds and a boolean label."""
        compare("exact_log_loss", student, reference, rng.integers(50, 90, 1), np.array([False]))

    @pytest.mark.weight(0.5)
    def test_pure(self, student, reference, rng):
        """The inputs stay as they were, and one call does not affect the next."""
        first, second = [(rng.uniform(-4, 4, rows), outcomes(rng, rows)) for rows in (6, 9)]
        assert_pure(student.exact_log_loss, reference.exact_log_loss, first, second)


@follows("largest_charge")
def charge_for_a_sure_error(clipped_log_loss) -> Positive:
    return clipped_log_loss(np.array([0.0, 1.0]), np.array([1, 0]))


@follows("flip_edge")
def where_the_copied_log_odds_is_zero(copied_log_odds: TypedFormula):
    low, middle, high = copied_log_odds(z1=[0, 1, 2], t=0.7, c=3)
    if not np.isclose(middle - low, high - middle):
        return None  # The root below is that of a straight line.
    at_0, at_1 = copied_log_odds.at(z1=0), copied_log_odds.at(z1=1)
    return f"{at_0} / ({at_0} - {at_1})"


def inside_intervals(rng, intervals, bins):
    return (rng.permutation(intervals) + rng.uniform(0.1, 0.9, len(intervals))) / bins


def every_interval(rng, bins):
    return inside_intervals(rng, np.arange(23) % bins, bins), outcomes(rng, 23), bins


@pytest.mark.question("reliability")
class TestReliability:
    @pytest.mark.weight(0.5)
    def test_mean_p(self, student, reference, rng):
        """The mean probability of each interval."""
        compare("reliability", student, reference, *every_interval(rng, 5), part=0)

    @pytest.mark.weight(0.5)
    def test_fraction(self, student, reference, rng):
        """The fraction of each interval's rows that are in class 1."""
        compare("reliability", student, reference, *every_interval(rng, 7), part=1)

    @pytest.mark.weight(0.25)
    def test_pure(self, student, reference, rng):
        """The counts are right twice running, and the inputs stay as they were."""
        first, second = every_interval(rng, 5), every_interval(rng, 7)
        assert_pure(student.reliability, reference.reliability, first, second, part=2)

    @pytest.mark.weight(0.25)
    def test_empty_intervals(self, student, reference, rng):
        """Empty intervals are left out; the labels are boolean."""
        p = inside_intervals(rng, [1, 1, 1, 2, 4, 4, 4, 4], 6)
        compare("reliability", student, reference, p, outcomes(rng, 8).astype(bool), 6)

    @pytest.mark.weight(0.25)
    def test_ends(self, student, reference, rng):
        """Probabilities of exactly 0 and 1 join the first and the last interval."""
        p = np.r_[1, 0, inside_intervals(rng, [0, 1, 1, 2, 2, 2], 3), 1]
        compare("reliability", student, reference, p, outcomes(rng, 9) * (p > 1 / 3), 3)

    @pytest.mark.weight(0.25)
    def test_sparse_tables(self, student, reference):
        """A single interval, and many narrow ones that hold a row each."""
        p, y = np.array([0.351, 0.0, 0.349, 0.999]), np.array([1, 0, 0, 1])
        for bins in (1, 20):
            compare("reliability", student, reference, p, y, bins)


def related_measurements():
    """Like the tumours: near-copies of one column, and classes that hardly overlap."""
    # How far a solver gets depends on the draw, so the course's seed has no say in it.
    rng = np.random.default_rng(0)
    y = outcomes(rng, 150)
    shared = rng.normal(size=150) + 3 * y
    X = shared[:, None] + 0.4 * rng.normal(size=(150, 3)) + np.outer(y, [-0.5, 0, 0.5])
    return X * [0.2, 3, 15], y


@pytest.mark.question("logistic_probabilities")
class TestLogisticProbabilities:
    @pytest.mark.weight(0.5)
    def test_fit(self, student, reference):
        """The fit itself, on closely related columns, judged on its own training rows."""
        X_train, y_train = related_measurements()
        compare("logistic_probabilities", student, reference, X_train, y_train, X_train.copy(), **OPTIMISED)

    @pytest.mark.weight(0.75)
    def test_pure(self, student, reference, rng):
        """Test rows spread unlike the training rows. No input changes, and no fit affects the next."""
        first, second = measurements(rng, queries=25), measurements(rng, (-1, 1), queries=25)
        # Outliers shift any scaler that is allowed to see the test rows.
        first[2][:5] *= 30
        assert_pure(
            student.logistic_probabilities, reference.logistic_probabilities, first, second, **OPTIMISED
        )

    @pytest.mark.weight(0.5)
    def test_single_row(self, student, reference, rng):
        """A single test row, with text labels and integer features."""
        X_train, y_train, _ = whole_numbers(rng, ("no", "yes"), 1)
        # On the shoulder of the sigmoid, where the penalty shows most.
        arguments = X_train, y_train, np.array([[6, 90, 450]])
        compare("logistic_probabilities", student, reference, *arguments, **OPTIMISED)

    @pytest.mark.weight(0.25)
    def test_few_rows(self, student, reference):
        """So few training rows that the scaler's divisor shows, as does any penalty on the intercept."""
        # The stochastic solvers stop once the weights are still, which a lone weight often is by chance.
        arguments = (
            np.array([[0.0, 1, 2], [1, 3, 0], [2, 0, 1], [3, 2, 4], [6, 4, 3]]),
            np.array([0, 0, 0, 0, 1]),
            np.array([[-2.0, 0, 1], [4, 3, 2], [6, 4, 3], [9, 6, 4]]),
        )
        compare("logistic_probabilities", student, reference, *arguments, **OPTIMISED)


@pytest.mark.question("calibrated_probabilities")
class TestCalibratedProbabilities:
    @pytest.mark.weight(0.75)
    def test_sigmoid(self, student, reference, rng):
        """Sigmoid calibration, in two calls running that leave their inputs as they were."""
        # Each call is five fits, so the first is not repeated as `assert_pure` would repeat it.
        for tables in measurements(rng), whole_numbers(rng, ("no", "yes"), 1):
            actual, changed = student.calibrated_probabilities.call_and_watch(*tables, "sigmoid")
            assert_matches(actual, reference.calibrated_probabilities(*tables, "sigmoid"), **CALIBRATED)
            if changed:
                raise Failed("The result is right, but the call changed an argument. Work on a copy.")

    @pytest.mark.weight(0.75)
    def test_isotonic(self, student, reference, rng):
        """Isotonic calibration, with labels other than 0 and 1."""
        arguments = (*measurements(rng, (2, 9), queries=15), "isotonic")
        compare("calibrated_probabilities", student, reference, *arguments, **CALIBRATED)

    @pytest.mark.weight(0.5)
    def test_unscaled(self, student, reference, rng):
        """Columns on such different scales that the default variance floor matters."""
        arguments = *unlike_scales(rng, 15), "sigmoid"
        compare("calibrated_probabilities", student, reference, *arguments, **CALIBRATED)
