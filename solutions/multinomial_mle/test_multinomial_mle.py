import numpy as np
import pytest

from autograder.checks import assert_choice, assert_formula, assert_matches, assert_number, assert_pure

LIBRARY = ["sklearn.naive_bayes"]
THREE_WORDS = {"N1": (1, 20), "N2": (1, 20), "N3": (1, 20), "n": (2, 9)}


@pytest.mark.question("unconstrained")
def test_unconstrained(student, reference):
    """What the derivative says when the constraint is ignored."""
    assert_choice(student.unconstrained, reference.unconstrained)


@pytest.mark.question("multiplier")
def test_multiplier(student, reference):
    """The multiplier of the given Lagrangian, for any counts."""
    assert_formula(student.multiplier, reference.multiplier, THREE_WORDS)


@pytest.mark.question("mle_formula")
def test_mle_formula(student, reference):
    """The estimate, for any counts."""
    assert_formula(student.mle_formula, reference.mle_formula, THREE_WORDS)


@pytest.mark.question("smoothed_formula")
@pytest.mark.weight(2)
def test_smoothed_formula(student, reference):
    """The smoothed estimate, for any counts, vocabulary and pseudo-count."""
    ranges = {"Nj": (0, 10), "N": (20, 60), "n": (2, 9), "V": (3, 30), "K": (2, 6), "alpha": (0.1, 5)}
    assert_formula(student.smoothed_formula, reference.smoothed_formula, ranges)


@pytest.mark.question("dirichlet_a")
def test_dirichlet_a(student, reference):
    """The prior whose posterior mode is the smoothed estimate."""
    assert_formula(student.dirichlet_a, reference.dirichlet_a, {"alpha": (0.1, 5), "V": (3, 30)})


@pytest.mark.question("theta_small")
@pytest.mark.weight(2)
def test_theta_small(student, reference):
    """The smoothed word probabilities of both classes."""
    assert_number(student.theta_small, reference.theta_small, atol=1e-3)


@pytest.mark.question("p_politics")
@pytest.mark.weight(2)
def test_p_politics(student, reference):
    """The posterior of the query."""
    assert_number(student.p_politics, reference.p_politics, atol=2e-3)


def corpus(rng, labels, sizes=(3, 6, 4), words=7):
    """Shuffled counts. Every class repeats a word, and the first never uses the last word."""
    y = np.repeat(labels, sizes[: len(labels)])
    X = rng.poisson(1.2, (len(y), words))
    X[:, 0] += 2
    X[: sizes[0], -1] = 0
    X[: sizes[0], 1] += 30
    X[-1, -1] += 1
    order = rng.permutation(len(y))
    return X[order], y[order]


def documents(rng, rows, words=7):
    """Counts with a repeated word and an absent one in each row."""
    X = rng.poisson(1.5, (rows, words))
    X[:, 0], X[:, 2] = X[:, 0] + 2, 0
    return X


def model(rng, classes, words=7):
    sizes = rng.permutation(classes) + rng.uniform(1, 1.4, classes)
    return sizes / sizes.sum(), rng.dirichlet(np.full(words, 3.0), classes)


@pytest.mark.question("fit_multinomial", forbid=LIBRARY)
class TestFit:
    @pytest.mark.weight(1)
    def test_two_classes(self, student, reference, rng):
        """Two classes that differ in documents and in tokens, with add-one smoothing."""
        X, y = corpus(rng, [0, 1])
        assert_matches(student.fit_multinomial(X, y, 1), reference.fit_multinomial(X, y, 1))

    @pytest.mark.weight(1)
    def test_three_classes(self, student, reference, rng):
        """Three classes with text labels, and a pseudo-count that is not a whole number."""
        args = *corpus(rng, ["sport", "arts", "news"]), rng.uniform(0.2, 0.8)
        assert_matches(student.fit_multinomial(*args), reference.fit_multinomial(*args))

    @pytest.mark.weight(0.5)
    def test_maximum_likelihood(self, student, reference, rng):
        """Without smoothing, a word that a class never used gets probability 0."""
        X, y = corpus(rng, [5, 2, 9])
        assert_matches(student.fit_multinomial(X, y, 0), reference.fit_multinomial(X, y, 0))

    @pytest.mark.weight(0.5)
    def test_boolean(self, student, reference, rng):
        """A boolean table, and labels that include a negative number."""
        X, y = corpus(rng, [1, -1])
        # One class uses more words in each document, so shares of tokens differ from shares of documents.
        X[y == 1, :-1], X[y == -1, 2:4] = 1, 0
        assert_matches(student.fit_multinomial(X > 0, y, 1), reference.fit_multinomial(X > 0, y, 1))

    @pytest.mark.weight(1)
    def test_pure(self, student, reference, rng):
        """The inputs stay as they were, and one fit does not affect the next."""
        first, second = (*corpus(rng, [0, 1, 2]), 1), (*corpus(rng, [0, 1], words=5), 2.5)
        assert_pure(student.fit_multinomial, reference.fit_multinomial, first, second)


def gaps(scores):
    """Scores less each row's first, which removes any constant that the classes share."""
    try:
        table = np.asarray(scores, dtype=float)
        with np.errstate(invalid="ignore"):
            return table - table[:, :1]
    except (TypeError, ValueError, IndexError):
        # No table of numbers: the comparison will say so in words.
        return scores


@pytest.mark.question("class_scores", forbid=LIBRARY)
class TestScores:
    def compare(self, student, reference, *args):
        assert_matches(gaps(student.class_scores(*args)), gaps(reference.class_scores(*args)), atol=1e-7)

    @pytest.mark.weight(1)
    def test_three_classes(self, student, reference, rng):
        """Three classes with unequal priors; repeated words, absent words and an empty document."""
        X = documents(rng, 5)
        X[3] = 0
        self.compare(student, reference, X, *model(rng, 3))

    @pytest.mark.weight(1)
    def test_long_document(self, student, reference, rng):
        """A single document of thousands of tokens."""
        self.compare(student, reference, rng.integers(300, 600, (1, 7)), *model(rng, 2))

    @pytest.mark.weight(0.5)
    def test_boolean(self, student, reference, rng):
        """A boolean table."""
        self.compare(student, reference, documents(rng, 4) > 0, *model(rng, 3))

    @pytest.mark.weight(0.5)
    def test_pure(self, student, reference, rng):
        """The inputs stay as they were, and one call does not affect the next."""
        first, second = [(documents(rng, rows), *model(rng, 3)) for rows in (4, 2)]
        assert_pure(student.class_scores, reference.class_scores, first, second, view=gaps)


@pytest.mark.question("log_posteriors", forbid=LIBRARY)
class TestLogPosteriors:
    @pytest.mark.weight(0.5)
    def test_rows(self, student, reference, rng):
        """Each row is normalised by itself, and the scores stay as they were."""
        first, second = (rng.uniform(-9, -1, (5, 3)),), (rng.uniform(-9, -1, (1, 4)),)
        assert_pure(student.log_posteriors, reference.log_posteriors, first, second)

    @pytest.mark.weight(0.5)
    def test_long(self, student, reference, rng):
        """A single very long document."""
        scores = rng.uniform(-9, -1, (1, 3)) - 4000
        assert_matches(student.log_posteriors(scores), reference.log_posteriors(scores))

    @pytest.mark.weight(0.5)
    def test_long_beside_short(self, student, reference, rng):
        """A very long document in the same batch as a short one."""
        scores = rng.uniform(-9, -1, (2, 3)) - [[0], [6000]]
        assert_matches(student.log_posteriors(scores), reference.log_posteriors(scores))

    @pytest.mark.weight(0.5)
    def test_wide_gap(self, student, reference, rng):
        """A posterior too small for a float still has a finite logarithm."""
        scores = rng.uniform(-9, -1, (2, 3)) - [0, 1500, 0]
        assert_matches(student.log_posteriors(scores), reference.log_posteriors(scores))


@pytest.mark.question("linear_rule", forbid=LIBRARY)
class TestLinearRule:
    @pytest.mark.weight(0.75)
    def test_weights(self, student, reference, rng):
        """The weight of each word."""
        args = model(rng, 2)
        (w, _), (expected, _) = student.linear_rule(*args), reference.linear_rule(*args)
        assert_matches(w, expected)

    @pytest.mark.weight(0.75)
    def test_intercept(self, student, reference, rng):
        """The intercept, with unequal priors."""
        args = model(rng, 2)
        (_, b), (_, expected) = student.linear_rule(*args), reference.linear_rule(*args)
        assert_matches(b, expected)

    @pytest.mark.weight(0.5)
    def test_pure(self, student, reference, rng):
        """The inputs stay as they were, and one call does not affect the next."""
        assert_pure(student.linear_rule, reference.linear_rule, model(rng, 2), model(rng, 2, words=3))


@pytest.mark.question("presence_log_odds", forbid=LIBRARY)
class TestPresence:
    @pytest.mark.weight(1.5)
    def test_counts(self, student, reference, rng):
        """Counts above 1, unequal classes, and a pseudo-count that is not a whole number."""
        args = *corpus(rng, [0, 1]), documents(rng, 4), rng.uniform(0.2, 0.8)
        assert_matches(student.presence_log_odds(*args), reference.presence_log_odds(*args))

    @pytest.mark.weight(1)
    def test_boolean(self, student, reference, rng):
        """Boolean tables, and a single test document."""
        X, y = corpus(rng, [1, 0])
        args = X > 0, y, documents(rng, 1) > 0, 1.0
        assert_matches(student.presence_log_odds(*args), reference.presence_log_odds(*args))

    @pytest.mark.weight(0.5)
    def test_pure(self, student, reference, rng):
        """The counts stay as they were, and one call does not affect the next."""
        first, second = [(*corpus(rng, [0, 1]), documents(rng, rows), 1.0) for rows in (3, 5)]
        assert_pure(student.presence_log_odds, reference.presence_log_odds, first, second)


def above_class_means(X_train, y_train, X_test):
    midpoint = (X_train[y_train == 0, 0].mean() + X_train[y_train == 1, 0].mean()) / 2
    return (X_test[:, 0] - midpoint) / 10


def second_column(X_train, y_train, X_test):
    return X_test[:, 1] - 2.0


def course(rng, tied):
    """Training rows that both toy models get right, and test rows on which they err at different rates."""
    X_train, y_train = np.array([[0, 0], [2, 1], [8, 5], [1, 0]]), np.array([0, 0, 1, 0])
    kinds = np.array([[6, 4, 1], [1, 0, 0], [7, 0, 1], [8, 5, 0], [0, 2 if tied else 1, 0]])
    rows = rng.permutation(np.repeat(kinds, [rng.integers(6, 10), 3, 2, 1, 3], axis=0))
    return X_train, y_train, rows[:, :2], rows[:, 2]


@pytest.mark.question("race")
class TestRace:
    def entrants(self, notebook):
        return notebook.define(above_class_means), notebook.define(second_column)

    def compare(self, student, reference, data):
        actual = student.race(*self.entrants(student), *data)
        assert_matches(actual, reference.race(*self.entrants(reference), *data))

    @pytest.mark.weight(1.5)
    def test_accuracies(self, student, reference, rng):
        """Each model learns from the training rows and is judged on the test rows."""
        self.compare(student, reference, course(rng, tied=False))

    @pytest.mark.weight(0.5)
    def test_ties(self, student, reference, rng):
        """A log-odds of exactly 0 goes to class 0."""
        self.compare(student, reference, course(rng, tied=True))


@pytest.mark.question("race_reading")
@pytest.mark.weight(2)
def test_race_reading(student, reference):
    """Why each model loses in the other's world."""
    assert_choice(student.race_reading, reference.race_reading)
