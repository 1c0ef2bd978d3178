import numpy as np
import pytest
from scipy import sparse

from autograder.checks import Failed, assert_matches, assert_pure
from autograder.common.compare import difference

LIBRARY = ["sklearn.naive_bayes"]
TOPICS = np.array(["arts", "news", "sport"])


def part(result, expected, index):
    """One part of a returned tuple, so that a slip in another part does not cost it."""
    has_parts = isinstance(result, list | tuple | np.ndarray) and np.iterable(result)
    if not has_parts or len(result) != len(expected):
        assert_matches(result, expected)
    return result[index]


def assert_part(result, expected, index):
    assert_matches(part(result, expected, index), expected[index])


def assert_by_class(fit, expected, index):
    """Mark the prior or the dice in the order of the student's own classes."""
    classes, labels = np.ravel(part(fit, expected, 0)).tolist(), list(expected[0])
    reordered = len(classes) == len(labels) and all(label in classes for label in labels)
    order = [labels.index(label) for label in classes] if reordered else slice(None)
    assert_matches(fit[index], expected[index][order])


def sentences(rng, rows, words):
    """Random texts, of which the first uses every word twice."""
    texts = [words * 2, *(rng.choice(words, rng.integers(3, 9)) for _ in range(rows - 1))]
    return np.array([" ".join(text) for text in texts], dtype=object)


@pytest.mark.question("vectorize")
class TestVectorize:
    def trees(self, rng):
        """Training texts, and other texts with words that those lack."""
        train = sentences(rng, 4, ["oak", "elm", "yew", "fir", "ash"])
        return train, np.append(sentences(rng, 2, ["oak", "birch", "yew"]), "alder willow")

    @pytest.mark.weight(1)
    @pytest.mark.parametrize("table", range(2))
    def test_counts(self, student, reference, rng, table):
        """One table of counts, with repeated words, capitals, punctuation and one-letter words."""
        words = ["Rain", "rain,", "wind.", "a", "fog", "sun_hat", "42", "the"]
        texts = sentences(rng, 5, words), sentences(rng, 3, words)
        assert_part(student.vectorize(*texts), reference.vectorize(*texts), table)

    @pytest.mark.weight(1)
    def test_unknown_words(self, student, reference, rng):
        """`X_other` drops words outside the training texts, even if that leaves a text empty."""
        texts = self.trees(rng)
        assert_part(student.vectorize(*texts), reference.vectorize(*texts), 1)

    @pytest.mark.weight(0.5)
    def test_words(self, student, reference, rng):
        """`words` is the vocabulary of the training texts, in sorted order."""
        texts = self.trees(rng)
        assert_part(student.vectorize(*texts), reference.vectorize(*texts), 2)

    @pytest.mark.weight(0.25)
    def test_sparse(self, student, reference, rng):
        """Both tables are sparse."""
        texts = self.trees(rng)
        result, expected = student.vectorize(*texts), reference.vectorize(*texts)
        if not all(sparse.issparse(part(result, expected, table)) for table in range(2)):
            raise Failed("A table is not a SciPy sparse matrix or array.")

    @pytest.mark.weight(0.25)
    def test_pure(self, student, reference, rng):
        """All three parts are right call after call, for a single other text. The inputs stay as they were."""
        vocabularies = ["Red", "green", "blue"], ["north", "South", "east", "west"]
        first, second = [(sentences(rng, 4, words), sentences(rng, 1, words)) for words in vocabularies]
        assert_pure(student.vectorize, reference.vectorize, first, second)


def counts(rng, labels, kind):
    """Shuffled counts of seven words. The first class has long texts and never uses the last word."""
    y = np.repeat(labels, [3, 6, 4][: len(labels)])
    X = rng.poisson(0.7, (len(y), 7))
    X[:, 0] += 2
    X[:3, 1], X[:3, -1] = 25, 0
    order = rng.permutation(len(y))
    return kind(X[order]), y[order]


@pytest.mark.question("fit_sparse", forbid=LIBRARY)
class TestFit:
    @pytest.mark.weight(0.25)
    def test_classes(self, student, reference, rng):
        """`classes` holds the labels in sorted order."""
        args = sparse.csr_matrix(rng.integers(1, 4, (6, 7))), np.tile(TOPICS[::-1], 2), 1
        assert_part(student.fit_sparse(*args), reference.fit_sparse(*args), 0)

    @pytest.mark.weight(0.75)
    def test_prior(self, student, reference, rng):
        """`prior`, for three classes that differ in texts and in tokens."""
        args = *counts(rng, TOPICS[::-1], sparse.csr_matrix), 1
        assert_by_class(student.fit_sparse(*args), reference.fit_sparse(*args), 1)

    @pytest.mark.weight(1)
    def test_matrix(self, student, reference, rng):
        """`theta` for a csr_matrix, three classes with text labels, and a fractional pseudo-count."""
        args = *counts(rng, TOPICS[::-1], sparse.csr_matrix), rng.uniform(0.2, 0.8)
        assert_by_class(student.fit_sparse(*args), reference.fit_sparse(*args), 2)

    @pytest.mark.weight(0.75)
    def test_array_unsmoothed(self, student, reference, rng):
        """`theta` for a csr_array, labels that are not 0, 1, 2, and no smoothing."""
        args = *counts(rng, [5, 2, 9], sparse.csr_array), 0
        assert_by_class(student.fit_sparse(*args), reference.fit_sparse(*args), 2)

    @pytest.mark.weight(0.25)
    def test_pure(self, student, reference, rng):
        """The whole fit is right call after call, and the inputs stay as they were."""
        first, second = [(*counts(rng, labels, sparse.csr_matrix), 1) for labels in ([1, -1], TOPICS)]
        assert_pure(student.fit_sparse, reference.fit_sparse, first, second)


def model(rng, zeros=False):
    sizes, weights = rng.permutation([2, 3, 7]), rng.uniform(0.2, 1, (3, 7))
    if zeros:
        weights[[0, 1, 2], [4, 5, 6]] = 0
    return sizes / sizes.sum(), weights / weights.sum(axis=1, keepdims=True)


def word_terms(scores):
    """Scores less the first row's, in which the prior cancels."""
    try:
        table = np.asarray(scores, dtype=float)
        with np.errstate(invalid="ignore"):
            return table - table[:1]
    except (TypeError, ValueError, IndexError):
        # No table of numbers: the comparison will say so in words.
        return scores


@pytest.mark.question("sparse_scores", forbid=LIBRARY)
class TestScores:
    def compare_words(self, student, reference, *args):
        assert_matches(word_terms(student.sparse_scores(*args)), word_terms(reference.sparse_scores(*args)))

    @pytest.mark.weight(1)
    def test_smoothed(self, student, reference, rng):
        """What the words add to the scores, also in a very long text."""
        X = rng.poisson(1.0, (5, 7))
        X[3] = rng.integers(200, 400, 7)
        self.compare_words(student, reference, sparse.csr_matrix(X), *model(rng))

    @pytest.mark.weight(0.5)
    def test_prior(self, student, reference, rng):
        """What unequal priors add, seen in the scores of a text that has no known word."""
        args = sparse.csr_matrix((1, 7), dtype=int), *model(rng)
        assert_matches(student.sparse_scores(*args), reference.sparse_scores(*args))

    @pytest.mark.weight(1)
    def test_zero_probabilities(self, student, reference, rng):
        """A word of probability 0 gives exactly -inf where it is used, and nothing where it is not."""
        X = np.hstack([rng.poisson(1.0, (4, 4)), [[0, 0, 0], [2, 0, 0], [0, 1, 1], [1, 1, 3]]])
        X[1, 0] = 3
        self.compare_words(student, reference, sparse.csr_matrix(X), *model(rng, zeros=True))

    @pytest.mark.weight(0.5)
    def test_pure(self, student, reference, rng):
        """The whole scores for a csr_array, also with one row. The inputs stay as they were."""
        first, second = [(sparse.csr_array(rng.poisson(1.5, (rows, 7))), *model(rng)) for rows in (1, 4)]
        assert_pure(student.sparse_scores, reference.sparse_scores, first, second)


@pytest.mark.question("predict", forbid=LIBRARY)
class TestPredict:
    @pytest.mark.weight(0.5)
    def test_highest(self, student, reference, rng):
        """The highest score wins."""
        args = rng.permutation(18).reshape(6, 3) - 30.0, np.arange(3)
        assert_matches(student.predict(*args), reference.predict(*args))

    @pytest.mark.weight(1)
    def test_labels(self, student, reference, rng):
        """Text labels, then integer labels and a single row. The inputs stay as they were."""
        first = rng.permutation(18).reshape(6, 3) - 30.0, TOPICS
        second = rng.permutation(3).reshape(1, 3) - 9.0, np.array([4, 6, 9])
        assert_pure(student.predict, reference.predict, first, second)

    @pytest.mark.weight(0.5)
    def test_ties(self, student, reference, rng):
        """Ties go to the first class, also when every class is vetoed."""
        scores = rng.permutation([[-7, -2, -2], [-np.inf] * 3, [-3, -np.inf, -3], [-np.inf, -np.inf, -900]])
        assert_matches(student.predict(scores, np.arange(3)), reference.predict(scores, np.arange(3)))


@pytest.mark.question("majority_baseline")
class TestBaseline:
    @pytest.mark.weight(1.5)
    def test_training_majority(self, student, reference, rng):
        """The training labels choose the answer and the test labels judge it. Both stay as they were."""
        first, second = [
            (rng.permutation(np.repeat(labels, [3, 8, 2])), np.repeat(labels, [rng.integers(9, 14), 4, 2]))
            for labels in (TOPICS, [-1, 5, 2])
        ]
        assert_pure(student.majority_baseline, reference.majority_baseline, first, second)

    @pytest.mark.weight(0.5)
    def test_tie(self, student, reference, rng):
        """Of two equally common labels, the first in sorted order is taken."""
        args = np.repeat(TOPICS[::-1], [4, 4, 1]), np.repeat(TOPICS, [2, rng.integers(5, 9), 3])
        assert_matches(student.majority_baseline(*args), reference.majority_baseline(*args))


@pytest.mark.question("mean_log_loss")
class TestLogLoss:
    @pytest.mark.weight(1)
    def test_labels(self, student, reference, rng):
        """Three classes, one of which may be missing from the labels. The inputs stay as they were."""
        first = rng.uniform(-9, -2, (5, 3)), TOPICS, rng.permutation(TOPICS[[0, 1, 2, 2, 1]])
        second = rng.uniform(-9, -2, (4, 3)), np.array([2, 5, 9]), np.array([9, 5, 9, 9])
        assert_pure(student.mean_log_loss, reference.mean_log_loss, first, second)

    @pytest.mark.weight(0.5)
    def test_extreme_scores(self, student, reference, rng):
        """Very low scores, a confident error, and a veto of a wrong class."""
        scores = rng.uniform(-9, -2, (3, 3)) - [[4000, 4000, 4000], [0, 1200, 0], [np.inf, 0, 0]]
        args = scores, TOPICS, TOPICS
        assert_matches(student.mean_log_loss(*args), reference.mean_log_loss(*args))

    @pytest.mark.weight(0.5)
    @pytest.mark.parametrize("row", [[-3, -np.inf, -4], [-np.inf] * 3], ids=["one", "all"])
    def test_truth_vetoed(self, student, reference, rng, row):
        """A veto of the true class makes the loss infinite, also when every class is vetoed."""
        args = np.array([rng.uniform(-9, -2, 3), row]), TOPICS, TOPICS[:2]
        assert_matches(student.mean_log_loss(*args), reference.mean_log_loss(*args))


def rigged_evaluate(train, held_out, alpha):
    """Each way of choosing favours its own alpha. All honest ways favour the one written in the texts."""
    import math

    texts = [str(text) for text in held_out[0]]
    if set(texts) & {str(text) for text in train[0]}:
        favourite, height = 0.001, 0.99
    elif any(text.startswith("test") for text in texts):
        favourite, height = 500, 0.8
    else:
        favourite, height = float(texts[0].split()[1]), 0.9
    if alpha == 0:
        return height + 0.005, math.inf
    return round(height - 0.03 * abs(math.log10(alpha / favourite)), 6), 1 + abs(math.log10(alpha / 3))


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
        """The rows are in the order given."""
        self.compare(student, reference, [4, 0.02, rng.uniform(0.1, 0.9)])


@pytest.mark.question("choose_alpha")
class TestChooseAlpha:
    def results(self, student, reference, alphas, favourite):
        return [
            tuned(notebook, "choose_alpha", alphas, *parts(favourite)) for notebook in (student, reference)
        ]

    @pytest.mark.weight(1.25)
    def test_held_out(self, student, reference, rng):
        """The chosen alpha has the best accuracy on held-out texts, and the test part has no say."""
        assert_part(*self.results(student, reference, [4, 0.02, rng.uniform(0.2, 0.5), 50], 0.3), 0)

    @pytest.mark.weight(0.75)
    def test_reported(self, student, reference, rng):
        """The accuracy is that of your chosen alpha on the test part."""
        alphas, (train, _, test) = [4, 0.02, rng.uniform(0.2, 0.5), 50], parts(0.3)
        actual, expected = self.results(student, reference, alphas, 0.3)
        chosen = next((a for a in alphas if not difference(part(actual, expected, 0), a)), expected[0])
        assert_matches(actual[1], rigged_evaluate(train, test, chosen)[0])

    @pytest.mark.weight(0.5)
    def test_zero(self, student, reference):
        """With zero in the list, the best positive value is still chosen."""
        assert_part(*self.results(student, reference, [5, 0, 0.01, 0.2, 40], 0.2), 0)

    @pytest.mark.weight(0.5)
    @pytest.mark.parametrize("alphas", [[100, 10, 0.1], [100, 0.1, 10]])
    def test_tie(self, student, reference, alphas):
        """A tie goes to the earliest value in the list."""
        assert_part(*self.results(student, reference, alphas, 1), 0)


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
    @pytest.mark.weight(1)
    def test_fair(self, student):
        """Different rows, spread fairly over labels that are grouped by topic."""
        labels = np.repeat(TOPICS, [150, 100, 50])
        samples = [sample(student, labels, 90, seed) for seed in range(4)]
        shares = np.mean(labels[np.concatenate(samples)][:, None] == TOPICS, axis=0)
        if np.abs(shares - [1 / 2, 1 / 3, 1 / 6]).max() > 0.11:
            raise Failed("The samples do not reflect the shares of the classes.")
        if set(samples[0]) == set(samples[1]):
            raise Failed("Two different generators gave the same rows.")

    @pytest.mark.weight(0.5)
    def test_two_labels(self, student):
        """Even a tiny sample has two labels."""
        labels = np.repeat([7, 3], [12, 6])
        if any(len(set(labels[sample(student, labels, 3, seed)])) < 2 for seed in range(16)):
            raise Failed("A sample had only one label.")

    @pytest.mark.weight(0.5)
    def test_generator(self, student):
        """The rows depend on the generator that is passed in, and on no other."""
        labels = np.resize(TOPICS, 60)
        first, other, again = [set(sample(student, labels, 20, seed)) for seed in (1, 2, 1)]
        if first != again or first == other:
            raise Failed("Equal generators must give the same rows, and different ones other rows.")


def topical(rng, sizes):
    """Texts grouped by topic. Each topic has its own odds for 40 common words; other words are rare."""
    odds = np.random.default_rng(0).dirichlet(np.full(40, 1.5), len(TOPICS))
    topics = np.repeat(np.arange(len(TOPICS)), sizes)
    words = [[*rng.choice(40, rng.integers(3, 9), p=odds[topic]), rng.integers(40, 400)] for topic in topics]
    return np.array([" ".join(f"w{word}" for word in row) for row in words], dtype=object), TOPICS[topics]


@pytest.fixture(scope="module")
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
    def test_naive_bayes(self, student, reference, contest, alpha):
        """Naive Bayes learns from the chosen rows, with the given alpha and no word from the test texts."""
        actual, expected = student.duel(*contest, alpha), reference.duel(*contest, alpha)
        accuracy = part(actual, expected, 0)
        if difference(accuracy, expected[0]) and difference(
            accuracy, with_whole_vocabulary(reference, *contest, alpha)
        ):
            assert_matches(accuracy, expected[0])

    @pytest.mark.weight(1.5)
    def test_logistic(self, student, reference, contest):
        """Default logistic regression learns from the same rows, and is judged on the test texts."""
        assert_part(student.duel(*contest, 1.0), reference.duel(*contest, 1.0), 1)
