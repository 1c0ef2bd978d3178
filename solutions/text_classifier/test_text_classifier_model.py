"""Checks of the classifier and its measures."""

import numpy as np
import pytest
from scipy import sparse

from autograder.checks import Failed, assert_by_class, assert_matches, assert_pure, less_first, part_of

LIBRARY = ["sklearn.naive_bayes"]
TOPICS = np.array(["arts", "news", "sport"])


def sentences(rng, rows, words):
    """Random texts, of which the first uses every word twice."""
    texts = [words * 2, *(rng.choice(words, rng.integers(3, 9)) for _ in range(rows - 1))]
    return np.array([" ".join(text) for text in texts], dtype=object)


@pytest.mark.question("vectorize")
class TestVectorize:
    def trees(self, rng):
        """Training texts, and other texts with words that those lack."""
        train = sentences(rng, 4, ["oak", "elm", "yew", "chêne", "ash"])
        return train, np.append(sentences(rng, 2, ["oak", "birch", "yew"]), "alder willow")

    @pytest.mark.weight(1)
    @pytest.mark.parametrize("table", range(2))
    def test_counts(self, student, reference, rng, table):
        """One table of counts, with repeated words, capitals, punctuation and one-letter words."""
        words = ["Rain", "rain,", "wind.", "a", "fog", "sun_hat", "42"]
        texts = sentences(rng, 5, words) + " the" * 300, sentences(rng, 3, words) + " the"
        assert_matches(student.vectorize(*texts), reference.vectorize(*texts), part=table)

    @pytest.mark.weight(1)
    def test_unknown_words(self, student, reference, rng):
        """`X_other` drops words outside the training texts, even if that leaves a text empty."""
        texts = self.trees(rng)
        assert_matches(student.vectorize(*texts), reference.vectorize(*texts), part=1)

    @pytest.mark.weight(0.5)
    def test_words(self, student, reference, rng):
        """`words` is the vocabulary of the training texts, in sorted order."""
        texts = self.trees(rng)
        assert_matches(student.vectorize(*texts), reference.vectorize(*texts), part=2)

    @pytest.mark.weight(0.25)
    def test_sparse(self, student, reference, rng):
        """Both tables are sparse."""
        texts = self.trees(rng)
        result, expected = student.vectorize(*texts), reference.vectorize(*texts)
        if not all(sparse.issparse(part_of(result, expected, table)) for table in range(2)):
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


def makes_dense(function, X, *others):
    """Whether the call asks SciPy for a dense table of the whole of `X`, even after converting it."""
    from scipy import sparse

    shapes = []

    def recorded(toarray):
        def record(table, *args, **kwargs):
            shapes.append(table.shape)
            return toarray(table, *args, **kwargs)

        return record

    kinds = [
        getattr(sparse, f"{layout}_{form}")
        for layout in ("csr", "csc", "coo")
        for form in ("matrix", "array")
    ]
    originals = {kind: kind.toarray for kind in kinds}
    try:
        for kind, toarray in originals.items():
            kind.toarray = recorded(toarray)
        function(X, *others)
    finally:
        for kind, toarray in originals.items():
            kind.toarray = toarray
    return X.shape in shapes or X.shape[::-1] in shapes


def assert_stays_sparse(student, function, *args):
    if student.define(makes_dense)(function, *args):
        raise Failed("The function makes the whole of `X` dense, which a real corpus has no memory for.")


@pytest.mark.question("fit_sparse", forbid=LIBRARY)
class TestFit:
    @pytest.mark.weight(0.25)
    def test_classes(self, student, reference, rng):
        """`classes` holds the labels in sorted order."""
        args = sparse.csr_matrix(rng.integers(1, 4, (6, 7))), np.tile(TOPICS[::-1], 2), 1
        assert_matches(student.fit_sparse(*args), reference.fit_sparse(*args), part=0)

    @pytest.mark.weight(0.75)
    def test_prior(self, student, reference, rng):
        """`prior`, for three classes that differ in texts and in tokens."""
        args = *counts(rng, TOPICS[::-1], sparse.csr_matrix), 1
        assert_by_class(student.fit_sparse(*args), reference.fit_sparse(*args), 1)

    @pytest.mark.weight(0.75)
    def test_matrix(self, student, reference, rng):
        """`theta` for a csr_matrix, three classes with text labels, and a fractional pseudo-count."""
        args = *counts(rng, TOPICS[::-1], sparse.csr_matrix), rng.uniform(0.2, 0.8)
        assert_by_class(student.fit_sparse(*args), reference.fit_sparse(*args), 2)

    @pytest.mark.weight(0.5)
    def test_array_unsmoothed(self, student, reference, rng):
        """`theta` for a csr_array, labels that are not 0, 1, 2, and no smoothing."""
        args = *counts(rng, [5, 2, 9], sparse.csr_array), 0
        assert_by_class(student.fit_sparse(*args), reference.fit_sparse(*args), 2)

    @pytest.mark.weight(0.25)
    def test_gaps(self, student, reference, rng):
        """The whole fit, with an empty text, a word that no text uses, and a class of one text."""
        X = np.pad(rng.integers(1, 5, (5, 3)), (0, 1))
        args = sparse.csr_matrix(X), np.array([10, 2, 9, 2, 10, 2]), 2
        for part in (1, 2):
            assert_by_class(student.fit_sparse(*args), reference.fit_sparse(*args), part)

    @pytest.mark.weight(0.25)
    def test_stays_sparse(self, student, rng):
        """The fit works on the sparse table itself."""
        assert_stays_sparse(student, student.fit_sparse, *counts(rng, TOPICS, sparse.csr_matrix), 1)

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


@pytest.mark.question("sparse_scores", forbid=LIBRARY)
class TestScores:
    def compare_words(self, student, reference, *args):
        assert_matches(less_first(student.sparse_scores(*args)), less_first(reference.sparse_scores(*args)))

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

    @pytest.mark.weight(0.75)
    def test_zero_probabilities(self, student, reference, rng):
        """A word of probability 0 gives exactly -inf where it is used, and nothing where it is not."""
        X = np.hstack([rng.poisson(1.0, (4, 4)), [[0, 0, 0], [2, 0, 0], [0, 1, 1], [1, 1, 3]]])
        X[1, 0] = 3
        self.compare_words(student, reference, sparse.csr_matrix(X), *model(rng, zeros=True))

    @pytest.mark.weight(0.25)
    def test_tiny_probability(self, student, reference, rng):
        """A word whose probability is tiny, but not 0, adds its own logarithm."""
        prior, theta = model(rng)
        theta[1, 2] = 1e-12
        X = sparse.csr_matrix([[0] * 7, [0, 1, 2, 0, 0, 0, 0]])
        self.compare_words(student, reference, X, prior, theta / theta.sum(axis=1, keepdims=True))

    @pytest.mark.weight(0.25)
    def test_stays_sparse(self, student, rng):
        """The scores come from the sparse table itself."""
        X = sparse.csr_matrix(rng.poisson(1.0, (5, 7)))
        assert_stays_sparse(student, student.sparse_scores, X, *model(rng))

    @pytest.mark.weight(0.25)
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

    @pytest.mark.weight(0.75)
    def test_labels(self, student, reference, rng):
        """Text labels, then integer labels and a single row. The inputs stay as they were."""
        first = rng.permutation(np.eye(3)[[0, 1, 2, 2, 1]]) - rng.uniform(5, 5.5, (5, 3)), TOPICS
        second = rng.permutation(3).reshape(1, 3) - 9.0, np.array([4, 6, 9])
        assert_pure(student.predict, reference.predict, first, second)

    @pytest.mark.weight(0.25)
    def test_low_scores(self, student, reference, rng):
        """The highest score wins, however low the scores are and however narrow its lead."""
        scores = rng.permutation(
            [[-3e3, -2e3, -4e3], [-3e12, -2e12, -1e12], [-600.004, -600.002, -600], [-9, -8, -7]]
        )
        assert_matches(student.predict(scores, np.arange(3)), reference.predict(scores, np.arange(3)))

    @pytest.mark.weight(0.5)
    def test_ties(self, student, reference, rng):
        """Ties go to the first class, also when every class is vetoed."""
        scores = rng.permutation([[-7, -2, -2], [-np.inf] * 3, [-3, -np.inf, -3], [-np.inf, -np.inf, -900]])
        assert_matches(student.predict(scores, np.arange(3)), reference.predict(scores, np.arange(3)))


@pytest.mark.question("majority_baseline")
class TestBaseline:
    @pytest.mark.weight(1.25)
    def test_training_majority(self, student, reference, rng):
        """The training labels choose the answer and the test labels judge it. Both stay as they were."""
        first, second = [
            (rng.permutation(np.repeat(labels, [3, 8, 2])), np.repeat(labels, [rng.integers(9, 14), 4, 2]))
            for labels in (TOPICS, [-1, 5, 2])
        ]
        assert_pure(student.majority_baseline, reference.majority_baseline, first, second)

    @pytest.mark.weight(0.25)
    def test_missing_labels(self, student, reference, rng):
        """The test labels need not hold every training label, not even the commonest."""
        y_train = rng.permutation(np.repeat(TOPICS, [2, 6, 3]))
        for y_test in (TOPICS[[1, 2, 2, 2, 1]], TOPICS[[0, 2, 2]]):
            assert_matches(
                student.majority_baseline(y_train, y_test), reference.majority_baseline(y_train, y_test)
            )

    @pytest.mark.weight(0.5)
    def test_tie(self, student, reference, rng):
        """Of two equally common labels, the first in sorted order is taken."""
        args = np.repeat(TOPICS[::-1], [4, 4, 1]), np.repeat(TOPICS, [2, rng.integers(5, 9), 3])
        assert_matches(student.majority_baseline(*args), reference.majority_baseline(*args))


@pytest.mark.question("mean_log_loss")
class TestLogLoss:
    @pytest.mark.weight(0.75)
    def test_labels(self, student, reference, rng):
        """Three classes, one of which may be missing from the labels. The inputs stay as they were."""
        first = rng.uniform(-9, -2, (5, 3)), TOPICS, rng.permutation(TOPICS[[0, 1, 2, 2, 1]])
        second = rng.uniform(-9, -2, (4, 3)), np.array([2, 5, 9]), np.array([9, 5, 9, 9])
        assert_pure(student.mean_log_loss, reference.mean_log_loss, first, second)

    @pytest.mark.weight(0.25)
    def test_single_text(self, student, reference, rng):
        """A single text, and two classes."""
        args = rng.uniform([-4, -9], [-2, -6], (1, 2)), TOPICS[:2], TOPICS[1:2]
        assert_matches(student.mean_log_loss(*args), reference.mean_log_loss(*args))

    @pytest.mark.weight(0.5)
    def test_extreme_scores(self, student, reference, rng):
        """Very low scores, a confident error, and a veto of a wrong class."""
        scores = rng.uniform(-9, -2, (3, 3)) - [[4000, 4000, 4000], [0, 4900, 0], [np.inf, 0, 0]]
        args = scores, TOPICS, TOPICS
        assert_matches(student.mean_log_loss(*args), reference.mean_log_loss(*args))

    @pytest.mark.weight(0.5)
    @pytest.mark.parametrize("row", [[-3, -np.inf, -4], [-np.inf] * 3], ids=["one", "all"])
    def test_truth_vetoed(self, student, reference, rng, row):
        """A veto of the true class makes the loss infinite, also when every class is vetoed."""
        args = np.array([rng.uniform(-9, -2, 3), row]), TOPICS, TOPICS[:2]
        assert_matches(student.mean_log_loss(*args), reference.mean_log_loss(*args))
