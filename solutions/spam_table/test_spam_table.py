import numpy as np
import pytest

from autograder.checks import Probability, Real, assert_matches, assert_pure, follows, less_first

ESTIMATORS = ["sklearn.naive_bayes"]
RATE = (0.05, 0.95)
# Float32, or a guard inside a logarithm, moves the logarithm of a tiny rate by more than the default allows.
EXTREME_RATES = {"atol": 2e-2}


def table(rng, n_classes, n_words):
    """Classes of unequal size, small enough that smoothing shows, with one count of zero."""
    sizes = rng.choice(np.arange(12, 60), n_classes, replace=False)
    counts = rng.integers(1, sizes[:, None] // 2, (n_classes, n_words))
    counts[0, -1] = 0
    return counts, sizes


def model(rng, n_classes, n_words):
    shares = rng.choice(np.arange(1, 20), n_classes, replace=False)
    return shares / shares.sum(), rng.uniform(*RATE, (n_classes, n_words))


def extreme_model(rng):
    """Class 0 hardly ever has the first word, and class 1 nearly always has the second."""
    priors, theta = model(rng, 2, 3)
    theta[0, 0], theta[1, 1] = rng.uniform(1e-4, 3e-4), 1 - rng.uniform(1e-4, 3e-4)
    return priors, theta


def emails(rng, n_emails, n_words):
    """Every email has a word present and a word absent."""
    return np.array([rng.permutation(n_words) < rng.integers(1, n_words) for _ in range(n_emails)], dtype=int)


@pytest.mark.question("fit_table", forbid=ESTIMATORS)
class TestFitTable:
    @pytest.mark.weight(0.5)
    def test_priors(self, student, reference, rng):
        """The priors of three classes of unequal size."""
        args = *table(rng, 3, 3), 2
        assert_matches(student.fit_table(*args), reference.fit_table(*args), part=0)

    @pytest.mark.weight(0.5)
    def test_square_table(self, student, reference, rng):
        """The rates for two classes and two words."""
        args = *table(rng, 2, 2), 1
        assert_matches(student.fit_table(*args), reference.fit_table(*args), part=1)

    @pytest.mark.weight(1)
    def test_any_table(self, student, reference, rng):
        """The rates for more classes and words, with a pseudo-count that is not a whole number."""
        args = *table(rng, 3, 5), rng.uniform(1.2, 1.9)
        assert_matches(student.fit_table(*args), reference.fit_table(*args), part=1)

    @pytest.mark.weight(0.5)
    def test_no_pseudo_count(self, student, reference, rng):
        """The rates for a pseudo-count of zero, where some are 0 or 1, for several words and for one."""
        for n_words in 4, 1:
            counts, sizes = table(rng, 3, n_words)
            counts[1, 0] = sizes[1]
            assert_matches(student.fit_table(counts, sizes, 0), reference.fit_table(counts, sizes, 0), part=1)

    @pytest.mark.weight(0.5)
    @pytest.mark.parametrize("index", [0, 1])
    def test_pure(self, student, reference, rng, index):
        """Fits in turn give right results, and leave counts given as floats as they were."""
        first, second = [(*(array.astype(float) for array in table(rng, 2, d)), 1) for d in (3, 4)]
        assert_pure(student.fit_table, reference.fit_table, first, second, part=index)


def log_odds_of(emails, priors, rates):
    factors = np.where(np.array(emails)[:, None, :], rates, 1 - rates)
    ham, spam = np.log(priors * factors.prod(axis=2)).T
    return spam - ham


@follows("z_both")
def log_odds_with_both(table_priors: Probability, table_rates: Probability):
    return log_odds_of([[1, 1]], table_priors, table_rates)[0]


@follows("p_both")
def probability_with_both(z_both: Real):
    return 1 / (1 + np.exp(-z_both))


@follows("z_others")
def log_odds_of_the_others(table_priors: Probability, table_rates: Probability):
    return log_odds_of([[0, 0], [0, 1], [1, 0]], table_priors, table_rates)


@follows("p_others")
def probabilities_of_the_others(z_others: Real):
    return 1 / (1 + np.exp(-z_others))


@pytest.mark.question("log_joint", forbid=ESTIMATORS)
class TestLogJoint:
    @pytest.mark.weight(0.5)
    def test_every_word_present(self, student, reference, rng):
        """A single email that contains every word, of several or of one."""
        for n_words in 4, 1:
            args = *model(rng, 2, n_words), np.ones((1, n_words), dtype=int)
            assert_matches(student.log_joint(*args), reference.log_joint(*args))

    @pytest.mark.weight(0.75)
    def test_word_terms(self, student, reference, rng):
        """Whatever the prior adds, the words change the scores by the right amount from email to email."""
        args = *model(rng, 2, 4), rng.permutation(np.tri(5, 4, -1, dtype=int))
        actual, expected = student.log_joint(*args), reference.log_joint(*args)
        assert_matches(less_first(actual), less_first(expected))

    @pytest.mark.weight(0.25)
    def test_extreme_rates(self, student, reference, rng):
        """What the words add to the scores, when a rate is close to 0 or to 1."""
        args = *extreme_model(rng), np.tri(4, 3, -1, dtype=int)
        actual, expected = student.log_joint(*args), reference.log_joint(*args)
        assert_matches(less_first(actual), less_first(expected), **EXTREME_RATES)

    @pytest.mark.weight(0.5)
    def test_three_classes(self, student, reference, rng):
        """Three classes with unequal priors, and emails that lack some words."""
        args = *model(rng, 3, 5), emails(rng, 7, 5)
        assert_matches(student.log_joint(*args), reference.log_joint(*args))

    @pytest.mark.weight(0.5)
    def test_booleans(self, student, reference, rng):
        """Emails given as booleans."""
        args = *model(rng, 2, 5), emails(rng, 4, 5).astype(bool)
        assert_matches(student.log_joint(*args), reference.log_joint(*args))

    @pytest.mark.weight(0.5)
    def test_pure(self, student, reference, rng):
        """Calls in turn give right results, and leave the arguments as they were."""
        first, second = [(*model(rng, 2, d), emails(rng, 6, d)) for d in (3, 4)]
        assert_pure(student.log_joint, reference.log_joint, first, second)


@pytest.mark.question("linear_form", forbid=ESTIMATORS)
class TestLinearForm:
    @pytest.mark.weight(0.75)
    def test_weights(self, student, reference, rng):
        """The weights of a model with several words."""
        args = model(rng, 2, 5)
        assert_matches(student.linear_form(*args), reference.linear_form(*args), part=0)

    @pytest.mark.weight(0.25)
    def test_extreme_rates(self, student, reference, rng):
        """The weights of words whose rates are close to 0 or to 1."""
        args = extreme_model(rng)
        assert_matches(student.linear_form(*args), reference.linear_form(*args), part=0, **EXTREME_RATES)

    @pytest.mark.weight(1)
    def test_bias(self, student, reference, rng):
        """The bias of a model with several words and unequal priors."""
        args = model(rng, 2, 5)
        assert_matches(student.linear_form(*args), reference.linear_form(*args), part=1)

    @pytest.mark.weight(0.5)
    @pytest.mark.parametrize("index", [0, 1])
    def test_one_word(self, student, reference, rng, index):
        """A model with a single word."""
        args = model(rng, 2, 1)
        assert_matches(student.linear_form(*args), reference.linear_form(*args), part=index)

    @pytest.mark.weight(0.5)
    @pytest.mark.parametrize("index", [0, 1])
    def test_pure(self, student, reference, rng, index):
        """Calls in turn give right results, and leave the arguments as they were."""
        first, second = model(rng, 2, 2), model(rng, 2, 4)
        assert_pure(student.linear_form, reference.linear_form, first, second, part=index)
