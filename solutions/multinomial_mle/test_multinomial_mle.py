import numpy as np
import pytest

from autograder.checks import (
    Failed,
    Probability,
    TypedFormula,
    assert_by_class,
    assert_choice,
    assert_matches,
    assert_pure,
    follows,
    less_first,
)

LIBRARY = ["sklearn.naive_bayes"]
# In float32, a score in the thousands keeps three decimals, and so does the gap between two of them.
LONG_DOCUMENTS = {"atol": 1e-2}
# A guard inside a logarithm moves that of a tiny probability by more than the default allows.
RARE_WORD = {"atol": 2e-2}


@follows("mle_formula")
def count_over_multiplier(multiplier: TypedFormula):
    return f"N1 / {multiplier}"


@follows("theta_small")
def smoothed_dice(smoothed_formula: TypedFormula, X_small, y_small) -> Probability:
    counts = np.array([X_small[y_small == k].sum(axis=0) for k in (0, 1)])
    tokens, documents = counts.sum(axis=1, keepdims=True), np.bincount(y_small)[:, None]
    return smoothed_formula(Nj=counts, N=tokens, n=documents, V=4, K=2, alpha=1)


@follows("p_politics")
def posterior_of_the_query(theta_small: Probability, y_small, query):
    if (theta_small[0] == theta_small[1]).all():
        return None  # Equal dice cancel, and leave only the prior.
    joints = np.bincount(y_small) * (theta_small**query).prod(axis=1)
    return joints[1] / joints.sum()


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


def model_with_a_rare_word(rng):
    """Class 1 hardly ever uses the first word."""
    prior, theta = model(rng, 2)
    theta[1, 0] = rng.uniform(1e-4, 3e-4)
    return prior, theta / theta.sum(axis=1, keepdims=True)


def with_blanks(X, y):
    """The corpus with one more word, which nobody uses, and one more document, which is empty."""
    return np.pad(X, (0, 1)), np.append(y, y.min())


@pytest.mark.question("fit_multinomial", forbid=LIBRARY)
class TestFit:
    def compare(self, student, reference, index, *args):
        assert_by_class(student.fit_multinomial(*args), reference.fit_multinomial(*args), index)

    @pytest.mark.weight(0.5)
    @pytest.mark.parametrize("labels", [["sport", "arts", "news"], [10, -1, 2]])
    def test_classes(self, student, reference, rng, labels):
        """`classes` holds the labels in sorted order, whether they are text or integers."""
        args = documents(rng, 6), np.tile(labels, 2), 1
        assert_matches(student.fit_multinomial(*args), reference.fit_multinomial(*args), part=0)

    @pytest.mark.weight(0.75)
    @pytest.mark.parametrize("labels", [[0, 1], ["sport", "arts", "news"]])
    def test_prior(self, student, reference, rng, labels):
        """`prior`, for classes that differ in documents and in tokens."""
        self.compare(student, reference, 1, *corpus(rng, labels), 1)

    @pytest.mark.weight(0.25)
    def test_empty_document(self, student, reference, rng):
        """`prior`, when one document is empty."""
        self.compare(student, reference, 1, *with_blanks(*corpus(rng, [0, 1], sizes=(3, 7))), 1)

    @pytest.mark.weight(0.5)
    def test_add_one(self, student, reference, rng):
        """`theta` for two classes, with add-one smoothing."""
        self.compare(student, reference, 2, *corpus(rng, [0, 1]), 1)

    @pytest.mark.weight(0.5)
    def test_three_classes(self, student, reference, rng):
        """`theta` for three classes with text labels, and a pseudo-count that is not a whole number."""
        self.compare(student, reference, 2, *corpus(rng, ["sport", "arts", "news"]), rng.uniform(0.2, 0.8))

    @pytest.mark.weight(0.25)
    def test_unused_word(self, student, reference, rng):
        """`theta`, when no document uses one of the words, and a class has a single document."""
        self.compare(student, reference, 2, *with_blanks(*corpus(rng, [0, 1, 2], sizes=(4, 3, 1))), 2)

    @pytest.mark.weight(0.5)
    def test_maximum_likelihood(self, student, reference, rng):
        """`theta` without smoothing, where a word that a class never used gets probability 0."""
        self.compare(student, reference, 2, *corpus(rng, [5, 2, 9]), 0)

    @pytest.mark.weight(0.25)
    def test_boolean(self, student, reference, rng):
        """`theta` for a boolean table, and labels that include a negative number."""
        X, y = corpus(rng, [1, -1])
        self.compare(student, reference, 2, X > 0, y, 1)

    @pytest.mark.weight(0.5)
    def test_pure(self, student, reference, rng):
        """The whole fit is right call after call, and the inputs stay as they were."""
        (X, y), second = corpus(rng, [0, 1, 2]), (*corpus(rng, [0, 1], words=5), 2.5)
        # Falling labels, so that the order in which they are met is never the sorted one.
        first = X[np.argsort(-y)], np.sort(y)[::-1], 1
        assert_pure(student.fit_multinomial, reference.fit_multinomial, first, second)


def gaps(scores):
    """Scores less the first class's, since only the gaps between classes matter."""
    return less_first(scores, axis=1)


@pytest.mark.question("class_scores", forbid=LIBRARY)
class TestScores:
    def compare(self, student, reference, *args):
        assert_matches(gaps(student.class_scores(*args)), gaps(reference.class_scores(*args)))

    def compare_words(self, student, reference, *args, **tolerance):
        actual, expected = (
            less_first(gaps(notebook.class_scores(*args))) for notebook in (student, reference)
        )
        assert_matches(actual, expected, **tolerance)

    @pytest.mark.weight(0.5)
    def test_three_classes(self, student, reference, rng):
        """What the words add to the scores of three classes, with repeated words and absent ones."""
        X = documents(rng, 5)
        X[3, :5] = 0
        self.compare_words(student, reference, X, *model(rng, 3))

    @pytest.mark.weight(0.75)
    def test_long_documents(self, student, reference, rng):
        """What the words add, in documents of thousands of tokens."""
        X, (prior, theta) = rng.integers(300, 600, (3, 7)), model(rng, 2)
        # In the second document, unlike the first, one word's probability to its count rounds to 0 by itself.
        X[0] //= 3
        X[1, theta[0].argmin()] = 600
        self.compare_words(student, reference, X, prior, theta, **LONG_DOCUMENTS)

    @pytest.mark.weight(0.25)
    def test_rare_word(self, student, reference, rng):
        """What a very rare word adds."""
        X = documents(rng, 2)
        X[:, 0] = 0, 2
        self.compare_words(student, reference, X, *model_with_a_rare_word(rng), **RARE_WORD)

    @pytest.mark.weight(0.75)
    def test_prior(self, student, reference, rng):
        """What unequal priors add, seen in the scores of a single empty document."""
        self.compare(student, reference, np.zeros((1, 7), dtype=int), *model(rng, 3))

    @pytest.mark.weight(0.25)
    def test_boolean(self, student, reference, rng):
        """The whole scores, for a boolean table."""
        self.compare(student, reference, documents(rng, 4) > 0, *model(rng, 3))

    @pytest.mark.weight(0.5)
    def test_pure(self, student, reference, rng):
        """The whole scores are right call after call, and the inputs stay as they were."""
        first, second = [(documents(rng, rows), *model(rng, 3)) for rows in (4, 2)]
        assert_pure(student.class_scores, reference.class_scores, first, second, view=gaps)


@pytest.mark.question("log_posteriors", forbid=LIBRARY)
class TestLogPosteriors:
    @pytest.mark.weight(0.25)
    def test_rows(self, student, reference, rng):
        """Each row is normalised by itself, also when two classes tie for the highest score."""
        scores = rng.uniform(-9, -1, (4, 3))
        scores[2, :2] = scores[2].max()
        assert_matches(student.log_posteriors(scores), reference.log_posteriors(scores))

    @pytest.mark.weight(0.25)
    def test_pure(self, student, reference, rng):
        """The result is right call after call, and the scores stay as they were."""
        first, second = (rng.uniform(-9, -1, (5, 3)),), (rng.uniform(-9, -1, (1, 4)),)
        assert_pure(student.log_posteriors, reference.log_posteriors, first, second)

    @pytest.mark.weight(0.5)
    def test_long(self, student, reference, rng):
        """A single very long document."""
        scores = rng.uniform(-9, -1, (1, 3)) - 4000
        assert_matches(student.log_posteriors(scores), reference.log_posteriors(scores), **LONG_DOCUMENTS)

    @pytest.mark.weight(0.5)
    def test_long_beside_short(self, student, reference, rng):
        """A very long document in the same batch as a short one."""
        scores = rng.uniform(-9, -1, (2, 3)) - [[0], [6000]]
        assert_matches(student.log_posteriors(scores), reference.log_posteriors(scores), **LONG_DOCUMENTS)

    @pytest.mark.weight(0.25)
    def test_wide_gap(self, student, reference, rng):
        """A posterior too small for a float still has a finite logarithm."""
        scores = rng.uniform(-9, -1, (2, 3)) - [0, 1500, 0]
        assert_matches(student.log_posteriors(scores), reference.log_posteriors(scores))

    @pytest.mark.weight(0.25)
    def test_one_far_ahead(self, student, reference, rng):
        """One class is far ahead of all the others, among scores of any size and either sign."""
        # Small whole numbers times powers of 2, which float32 holds exactly.
        scores = (4 * np.eye(3) + rng.integers(0, 2, (3, 3)) + [[-8], [1], [-8]]) * [
            [2**10],
            [2**10],
            [2**40],
        ]
        assert_matches(student.log_posteriors(scores), reference.log_posteriors(scores), **LONG_DOCUMENTS)


@pytest.mark.question("linear_rule", forbid=LIBRARY)
class TestLinearRule:
    @pytest.mark.weight(0.5)
    def test_weights(self, student, reference, rng):
        """The weight of each word."""
        args = model(rng, 2)
        assert_matches(student.linear_rule(*args), reference.linear_rule(*args), part=0)

    @pytest.mark.weight(0.25)
    def test_rare_word(self, student, reference, rng):
        """The weights, when one class hardly ever uses a word."""
        args = model_with_a_rare_word(rng)
        assert_matches(student.linear_rule(*args), reference.linear_rule(*args), part=0, **RARE_WORD)

    @pytest.mark.weight(0.75)
    def test_intercept(self, student, reference, rng):
        """The intercept, with unequal priors."""
        args = model(rng, 2)
        assert_matches(student.linear_rule(*args), reference.linear_rule(*args), part=1)

    @pytest.mark.weight(0.5)
    def test_pure(self, student, reference, rng):
        """The whole rule is right call after call, and the inputs stay as they were."""
        assert_pure(student.linear_rule, reference.linear_rule, model(rng, 2), model(rng, 2, words=3))


@pytest.mark.question("presence_log_odds", forbid=LIBRARY)
class TestPresence:
    def compare(self, student, reference, *args, **tolerance):
        assert_matches(student.presence_log_odds(*args), reference.presence_log_odds(*args), **tolerance)

    @pytest.mark.weight(0.75)
    def test_counts(self, student, reference, rng):
        """Equal classes, with counts above 1 and a pseudo-count that is not a whole number."""
        X, y = corpus(rng, [0, 1], sizes=(5, 5))
        self.compare(student, reference, X, y, documents(rng, 4), rng.uniform(0.2, 0.8))

    @pytest.mark.weight(0.75)
    def test_boolean(self, student, reference, rng):
        """Equal classes, with boolean tables and a single test document."""
        X, y = corpus(rng, [1, 0], sizes=(5, 5))
        # The one word that the test document lacks tells the classes apart.
        X[y == 0, 2], X[y == 1, 2] = 1, 0
        self.compare(student, reference, X > 0, y, np.arange(7)[None, :] != 2, 1.0)

    @pytest.mark.weight(0.25)
    def test_default_pseudo_count(self, student, reference, rng):
        """Equal classes, with `alpha` left at its default."""
        X, y = corpus(rng, [0, 1], sizes=(4, 4))
        X[y == 0, 2], X[y == 1, 2] = 1, 0
        self.compare(student, reference, X, y, documents(rng, 3))

    @pytest.mark.weight(0.25)
    def test_many_words(self, student, reference, rng):
        """Equal classes, with so many words that a product of their probabilities would round to 0."""
        X = rng.integers(0, 2, (6, 1500), dtype=bool)
        self.compare(student, reference, X[:4], np.array([0, 1, 1, 0]), X[4:], 1.0, **LONG_DOCUMENTS)

    @pytest.mark.weight(0.25)
    def test_unseen_word(self, student, reference, rng):
        """Unequal classes, with a word that no training document holds, and an empty test document."""
        X_test = documents(rng, 3, words=8)
        X_test[0], X_test[1, -1] = 0, 2
        self.compare(student, reference, *with_blanks(*corpus(rng, [0, 1], sizes=(2, 7))), X_test, 2.0)

    @pytest.mark.weight(0.5)
    def test_prior(self, student, reference, rng):
        """Unequal classes, with words that favour neither."""
        y = np.repeat([1, 0], [2 * rng.integers(3, 6), 4])
        X = np.resize([[1, 0, 1], [0, 1, 0]], (len(y), 3))
        self.compare(student, reference, X, y, X[:2], 1.0)

    @pytest.mark.weight(0.25)
    def test_pure(self, student, reference, rng):
        """Unequal classes and telling words, call after call. The counts stay as they were."""
        first, second = [(*corpus(rng, [0, 1]), documents(rng, rows), 1.0) for rows in (3, 5)]
        assert_pure(student.presence_log_odds, reference.presence_log_odds, first, second)


def above_class_means(X_train, y_train, X_test):
    midpoint = (X_train[y_train == 0, 0].mean() + X_train[y_train == 1, 0].mean()) / 2
    return (X_test[:, 0] - midpoint) / 10


def second_column(X_train, y_train, X_test):
    return X_test[:, 1] - 2.0


def course(rng, tied):
    """Training rows that both toy models get right, and test rows on which they err at different rates."""
    # The first model's midpoint lies between 6 and 7 only if it learns from the training rows alone.
    X_train, y_train = np.array([[0, 0], [2, 1], [12, 5], [1, 0]]), np.array([0, 0, 1, 0])
    kinds = np.array([[6, 4, 1], [1, 0, 0], [7, 0, 1], [8, 5, 0], [0, 2 if tied else 1, 0]])
    rows = rng.permutation(np.repeat(kinds, [rng.integers(8, 12), 3, 2, 1, 3], axis=0))
    return X_train, y_train, rows[:, :2], rows[:, 2]


@pytest.mark.question("race")
@pytest.mark.parametrize("lane", range(2))
class TestRace:
    def compare(self, student, reference, models, data, lane):
        actual, expected = (
            notebook.race(*map(notebook.define, models), *data) for notebook in (student, reference)
        )
        assert_matches(actual, expected, part=lane)

    @pytest.mark.weight(1.25)
    def test_accuracy(self, student, reference, rng, lane):
        """One model's accuracy: it learns from the training rows and is judged on the test rows."""
        self.compare(student, reference, [above_class_means, second_column], course(rng, tied=False), lane)

    @pytest.mark.weight(0.5)
    def test_ties(self, student, reference, rng, lane):
        """A log-odds of exactly 0 goes to class 0."""
        models = [above_class_means]
        models.insert(lane, second_column)
        self.compare(student, reference, models, course(rng, tied=True), lane)

    @pytest.mark.weight(0.25)
    def test_one_class(self, student, reference, rng, lane):
        """Test rows that all belong to one class."""
        X_train, y_train, X_test, y_test = course(rng, tied=False)
        models, data = [above_class_means, second_column], (X_train, y_train, X_test, np.zeros_like(y_test))
        self.compare(student, reference, models, data, lane)
        _, changed = student.race.call_and_watch(*map(student.define, models), *data)
        if changed:
            raise Failed("The result is right, but the call changed an argument. Work on a copy.")


@pytest.mark.question("race_reading")
@pytest.mark.weight(2)
@pytest.mark.parametrize("statement", range(2))
def test_race_reading(student, reference, statement):
    """One of the two true statements is chosen, among no more than two."""
    assert_choice(student.race_reading, reference.race_reading, part=statement)
