"""Checks of the tuning, and of the contest with logistic regression."""

from functools import cache

import numpy as np
import pytest

from autograder.checks import Failed, assert_matches, part_of
from autograder.common.compare import difference

TOPICS = np.array(["arts", "news", "sport"])
# The default vectoriser counts these like any other word.
STOP_WORDS = ["the", "and", "of", "to", "in", "is", "it", "we", "he", "she", "on", "at", "by", "or", "not"]


def rigged_evaluate(train, held_out, alpha):
    """Each way of choosing favours its own alpha. All honest ways favour the one written in the texts."""
    import math

    learnt, texts = ([str(text) for text in part[0]] for part in (train, held_out))
    if set(texts) & set(learnt):
        favourite, height = 0.001, 0.99
    elif not any(text.startswith("train") for text in learnt):
        favourite, height = 6, 0.6
    elif any(text.startswith("test") for text in learnt + texts):
        favourite, height = 500, 0.8
    else:
        favourite, height = float(texts[0].split()[1]), 0.9
    if alpha == 0:
        return height + 0.005, math.inf
    return round(height - 0.03 * abs(math.log10(alpha / favourite)), 6), 1 + abs(math.log10(alpha / 3))


def hopeless_evaluate(train, held_out, alpha):
    return 0.0, 9.0


def parts(favourite):
    return [
        (
            np.array([f"{name} {favourite} {row}" for row in range(size)], dtype=object),
            np.resize(TOPICS, size),
        )
        for name, size in [("train", 30), ("validation", 9), ("test", 12)]
    ]


def tuned(notebook, name, *args):
    return getattr(notebook, name)(notebook.define(rigged_evaluate), *args)


@pytest.mark.question("sweep")
class TestSweep:
    def compare(self, student, reference, alphas):
        assert_matches(
            *(tuned(notebook, "sweep", alphas, *parts(0.3)[:2]) for notebook in (student, reference))
        )

    @pytest.mark.weight(0.5)
    def test_measures(self, student, reference, rng):
        """Both measures on the validation part, for every alpha."""
        self.compare(student, reference, [0.02, rng.uniform(0.1, 0.9), 4])

    @pytest.mark.weight(0.25)
    def test_zero(self, student, reference, rng):
        """Zero has its row too."""
        self.compare(student, reference, [0, rng.uniform(0.1, 0.9), 4])

    @pytest.mark.weight(0.25)
    def test_order(self, student, reference, rng):
        """There is a row for each entry of the list, in the order given."""
        self.compare(student, reference, [4, 0.02, rng.uniform(0.1, 0.9), 4])
        self.compare(student, reference, [2])


@pytest.mark.question("choose_alpha")
class TestChooseAlpha:
    def results(self, student, reference, alphas, favourite):
        return [
            tuned(notebook, "choose_alpha", alphas, *parts(favourite)) for notebook in (student, reference)
        ]

    @pytest.mark.weight(1)
    def test_held_out(self, student, reference, rng):
        """The chosen alpha has the best accuracy on held-out texts, and the test part has no say."""
        assert_matches(*self.results(student, reference, [4, 0.02, rng.uniform(0.2, 0.5), 50], 0.3), part=0)

    @pytest.mark.weight(0.75)
    def test_reported(self, student, reference, rng):
        """The accuracy is that of your chosen alpha on the test part."""
        alphas, (train, _, test) = [4, 0.02, rng.uniform(0.2, 0.5), 50], parts(0.3)
        actual, expected = self.results(student, reference, alphas, 0.3)
        chosen = next((a for a in alphas if not difference(part_of(actual, expected, 0), a)), expected[0])
        assert_matches(actual[1], rigged_evaluate(train, test, chosen)[0])

    @pytest.mark.weight(0.5)
    def test_zero(self, student, reference):
        """With zero in the list, the best positive value is still chosen."""
        args = [5, 0, 0.01, 0.2, 40], *parts(0.2)
        actual, changed = student.choose_alpha.call_and_watch(student.define(rigged_evaluate), *args)
        assert_matches(actual, tuned(reference, "choose_alpha", *args), part=0)
        if changed:
            raise Failed("The choice is right, but the call changed an argument. Work on a copy.")

    @pytest.mark.weight(0.25)
    def test_narrow_lead(self, student, reference):
        """The best value is chosen even if it is tiny, or only just the best."""
        for alphas, favourite in [([0.33, 0.3], 0.3), ([5, 1e-10], 1e-10)]:
            assert_matches(*self.results(student, reference, alphas, favourite), part=0)

    @pytest.mark.weight(0.25)
    def test_all_wrong(self, student):
        """A value is chosen even if every accuracy is 0."""
        actual = student.choose_alpha(student.define(hopeless_evaluate), [3], *parts(1))
        assert_matches(actual, (3.0, 0.0), part=0)

    @pytest.mark.weight(0.25)
    @pytest.mark.parametrize("alphas", [[100, 10, 0.1], [100, 0.1, 10]])
    def test_tie(self, student, reference, alphas):
        """A tie goes to the earliest value in the list."""
        assert_matches(*self.results(student, reference, alphas, 1), part=0)


def sample(student, labels, n, seed):
    """The student's rows, once they are known to be n different row numbers."""
    rows = np.asarray(student.subsample(labels, n, np.random.default_rng(seed)))
    if rows.shape != (n,) or rows.dtype.kind not in "iu" or rows.min() < 0 or rows.max() >= len(labels):
        raise Failed("The result is not an integer array of n row numbers.")
    if len(set(rows)) < n:
        raise Failed("A row was drawn twice.")
    return rows


# These generators have fixed seeds, so that no mark hangs on the course's seed.
@pytest.mark.question("subsample")
class TestSubsample:
    @pytest.mark.weight(0.75)
    def test_fair(self, student):
        """Different rows, spread fairly over labels that are grouped by topic."""
        labels = np.repeat(TOPICS, [150, 100, 50])
        samples = [sample(student, labels, 90, seed) for seed in range(4)]
        shares = np.mean(labels[np.concatenate(samples)][:, None] == TOPICS, axis=0)
        if np.abs(shares - [1 / 2, 1 / 3, 1 / 6]).max() > 0.11:
            raise Failed("The samples do not reflect the shares of the classes.")
        if set(samples[0]) == set(samples[1]):
            raise Failed("Two different generators gave the same rows.")
        if all(np.count_nonzero(np.diff(np.sort(rows)) > 1) <= 1 for rows in samples):
            raise Failed("Each sample is a block of neighbouring rows. Draw every row at random.")

    @pytest.mark.weight(0.5)
    def test_two_labels(self, student):
        """Even a tiny sample has two labels, although one of them is rare."""
        labels = np.repeat([7, 3], [28, 2])
        if any(len(set(labels[sample(student, labels, n, seed)])) < 2 for n in (2, 6) for seed in range(20)):
            raise Failed("A sample had only one label.")

    @pytest.mark.weight(0.5)
    def test_generator(self, student):
        """The rows depend on the generator that is passed in, and on no other."""
        labels = np.resize(TOPICS, 60)
        first, other, again = [set(sample(student, labels, 20, seed)) for seed in (1, 2, 1)]
        if first != again or first == other:
            raise Failed("Equal generators must give the same rows, and different ones other rows.")

    @pytest.mark.weight(0.25)
    def test_extreme_sizes(self, student):
        """A sample may be all the rows, or fewer rows than there are classes."""
        labels = np.repeat(TOPICS, 4)
        for n in (len(labels), 2):
            sample(student, labels, n, seed=0)


def topical(rng, sizes):
    """Texts grouped by topic. Each topic has its own odds for 40 common words; other words are rare."""
    odds = np.random.default_rng(0).dirichlet(np.full(40, 1.5), len(TOPICS))
    topics = np.repeat(np.arange(len(TOPICS)), sizes)
    words = [[*rng.choice(40, rng.integers(3, 9), p=odds[topic]), rng.integers(40, 400)] for topic in topics]
    spelt = [*STOP_WORDS, *(f"w{word}" for word in range(len(STOP_WORDS), 400))]
    return np.array([" ".join(spelt[word] for word in row) for row in words], dtype=object), TOPICS[topics]


@cache
def contest():
    # One fixed corpus, on which the known mistakes all change an accuracy.
    rng = np.random.default_rng(3)
    train, test = topical(rng, [40, 25, 15]), topical(rng, [45, 30, 25])
    return rng.permutation(80)[:30], train, test


def with_whole_vocabulary(reference, rows, train, test, alpha):
    X, X_test, _ = reference.vectorize(train[0], test[0])
    classes, prior, theta = reference.fit_sparse(X[rows], train[1][rows], alpha)
    return np.mean(reference.predict(reference.sparse_scores(X_test, prior, theta), classes) == test[1])


@pytest.mark.question("duel")
class TestDuel:
    @pytest.mark.weight(1.5)
    @pytest.mark.parametrize("alpha", [0.15, 1.0, 2.5])
    def test_naive_bayes(self, student, reference, alpha):
        """Naive Bayes learns from the chosen rows, with the given alpha and no word from the test texts."""
        actual, expected = student.duel(*contest(), alpha), reference.duel(*contest(), alpha)
        accuracy = part_of(actual, expected, 0)
        if difference(accuracy, expected[0]) and difference(
            accuracy, with_whole_vocabulary(reference, *contest(), alpha)
        ):
            assert_matches(accuracy, expected[0])

    @pytest.mark.weight(1.5)
    def test_logistic(self, student, reference):
        """Default logistic regression learns from the same rows, and is judged on the test texts."""
        # An alpha far from 1 shows if it is also used as the penalty.
        assert_matches(student.duel(*contest(), 40.0), reference.duel(*contest(), 40.0), part=1)
