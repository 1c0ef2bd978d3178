import numpy as np
import pytest

from autograder.checks import (
    Between,
    Failed,
    Probability,
    assert_matches,
    assert_number,
    assert_pure,
    follows,
    less_first,
)
from autograder.common.compare import unlabelled

CLASSIFIERS = ["sklearn.naive_bayes"]
LONG = 2000
# A guard inside a logarithm moves that of a tiny probability by more than the default allows.
RARE_WORD = 2e-2
MESSAGES = np.array([[1, 1, 1, 0, 0], [0, 0, 0, 1, 1], [1, 0, 0, 0, 2], [1, 0, 2, 0, 0]])


@follows("joints")
def products_of_the_table(smoothed_table: Probability):
    return (smoothed_table ** MESSAGES[:, None, :]).prod(axis=2) / 2


@follows("hand_scores")
def logarithms_of_the_joints(joints: Probability):
    return np.log(joints)


@follows("p_spam")
def share_of_spam(joints: Probability):
    return joints[:, 1] / joints.sum(axis=1)


@follows("p_spam")
def sigmoid_of_the_scores(hand_scores: Between(-np.inf, 0)):
    return 1 / (1 + np.exp(hand_scores[:, 0] - hand_scores[:, 1]))


def with_words_as_nan(answer):
    if not isinstance(answer, list | tuple):
        return answer
    return [np.nan if str(entry).strip().lower() in ("undefined", "nan") else entry for entry in answer]


@follows("unsmoothed_p_spam")
def share_of_spam_without_smoothing(unsmoothed_joints: Probability):
    return unsmoothed_joints[:, 1] / unsmoothed_joints.sum(axis=1)


@pytest.mark.question("unsmoothed_p_spam")
@pytest.mark.weight(2)
def test_unsmoothed_p_spam(student, reference):
    """The probability that each message is spam, where Bayes' rule gives one."""
    assert_number(with_words_as_nan(student.unsmoothed_p_spam), reference.unsmoothed_p_spam, by_entry=True)


def count_table(rng, K, V):
    """Counts with unequal class totals, and a word that no class uses."""
    counts = rng.integers(0, 6, (K, V))
    counts[:, 0] += 6 * V * (1 + rng.permutation(K))
    counts[:, 2] = 0
    return counts


@pytest.mark.question("word_probabilities", forbid=CLASSIFIERS)
class TestWordProbabilities:
    @pytest.mark.weight(0.5)
    def test_unequal_totals(self, student, reference, rng):
        """Two classes with different numbers of tokens."""
        counts = count_table(rng, 2, 6)
        assert_matches(student.word_probabilities(counts, 1), reference.word_probabilities(counts, 1))

    @pytest.mark.weight(0.75)
    def test_any_pseudo_count(self, student, reference, rng):
        """Three classes, with a pseudo-count that is not a whole number."""
        counts, alpha = count_table(rng, 3, 7), rng.uniform(0.2, 0.8)
        assert_matches(student.word_probabilities(counts, alpha), reference.word_probabilities(counts, alpha))

    @pytest.mark.weight(0.25)
    def test_extreme_totals(self, student, reference, rng):
        """A class with no tokens at all, beside one with a great many."""
        counts = count_table(rng, 3, 5) * [[1], [0], [2000]]
        assert_matches(student.word_probabilities(counts, 3), reference.word_probabilities(counts, 3))

    @pytest.mark.weight(0.5)
    def test_pure(self, student, reference, rng):
        """The counts stay as they were, and one call does not affect the next."""
        first, second = [(count_table(rng, 3, V).astype(float), 1) for V in (4, 6)]
        assert_pure(student.word_probabilities, reference.word_probabilities, first, second)


def dice(rng, K, V):
    weights = rng.uniform(1, 4, (K, V))
    return weights / weights.sum(axis=1, keepdims=True)


def model(rng, K, V):
    weights = rng.permutation(K) + rng.uniform(1, 1.5, K)
    return weights / weights.sum(), dice(rng, K, V)


def messages(rng, lengths, V):
    """Word counts. A message longer than V must repeat a word."""
    return rng.multinomial(lengths, np.full(V, 1 / V))


def long_and_short(rng, V):
    """In the last message one word's probability, raised to its count, rounds to 0 by itself."""
    X = messages(rng, [4, LONG // 2, LONG // 2], V)
    X[-1, rng.integers(V)] += LONG // 2
    return X


def dice_with_a_rare_word(rng, K, V):
    theta = dice(rng, K, V)
    theta[:, 0] = rng.uniform(1e-4, 3e-4, K)
    return theta / theta.sum(axis=1, keepdims=True)


@pytest.mark.question("log_joints", forbid=CLASSIFIERS)
class TestLogJoints:
    @staticmethod
    def compare_words(student, reference, *arguments, **tolerance):
        actual, expected = student.log_joints(*arguments), reference.log_joints(*arguments)
        assert_matches(less_first(actual), less_first(expected), **tolerance)

    @pytest.mark.weight(0.5)
    def test_short_messages(self, student, reference, rng):
        """What the words add to the scores of three classes, when some words repeat."""
        self.compare_words(student, reference, messages(rng, [9, 2, 3, 14, 1], 7), *model(rng, 3, 7))

    @pytest.mark.weight(0.75)
    def test_long_message(self, student, reference, rng):
        """What the words add, for very long messages beside a short one."""
        self.compare_words(student, reference, long_and_short(rng, 7), *model(rng, 3, 7))

    @pytest.mark.weight(0.25)
    def test_rare_word(self, student, reference, rng):
        """What a very rare word adds."""
        X, theta = np.array([[0, 0, 1, 0], [1, 2, 0, 1]]), dice_with_a_rare_word(rng, 2, 4)
        self.compare_words(student, reference, X, np.array([0.3, 0.7]), theta, atol=RARE_WORD)

    @pytest.mark.weight(0.75)
    def test_prior(self, student, reference, rng):
        """What unequal priors add, seen in the scores of an empty message."""
        arguments = messages(rng, [0], 7), *model(rng, 3, 7)
        assert_matches(student.log_joints(*arguments), reference.log_joints(*arguments))

    @pytest.mark.weight(0.25)
    def test_single_message(self, student, reference, rng):
        """The whole scores of a single message, given as booleans."""
        arguments = rng.permutation([True] * 4 + [False] * 2)[None, :], *model(rng, 2, 6)
        assert_matches(student.log_joints(*arguments), reference.log_joints(*arguments))

    @pytest.mark.weight(0.5)
    def test_pure(self, student, reference, rng):
        """The whole scores are right call after call, and the arguments stay as they were."""
        first, second = [(messages(rng, [8, 0, 5, 11], V), *model(rng, 3, V)) for V in (6, 7)]
        assert_pure(student.log_joints, reference.log_joints, first, second)


def scores_near(rng, levels, K=3):
    """One row of close scores about each level, so that every class matters to the sum."""
    return np.array(levels)[:, None] + rng.uniform(-2, 2, (len(levels), K))


def one_far_ahead(rng):
    """Each class leads in one row, by so much that any shift but the maximum overflows."""
    return scores_near(rng, [-9000, -20_000, -70_000]) + 5000 * np.eye(3)


class NormaliserChecks:
    """What both functions of a score matrix must withstand."""

    name: str
    for_huge_scores: dict[str, float]

    def compare(self, student, reference, scores, **tolerance):
        assert_matches(
            getattr(student, self.name)(scores), getattr(reference, self.name)(scores), **tolerance
        )

    @pytest.mark.weight(0.5)
    def test_moderate(self, student, reference, rng):
        """Scores of moderate size, as integers, with a tie for the highest in one row."""
        scores = scores_near(rng, [-4, -9, -15, -6, -11]).astype(int)
        scores[1, :2] = scores[1].max()
        self.compare(student, reference, scores)

    @pytest.mark.weight(0.75)
    @pytest.mark.parametrize("level", [-6000, 1500])
    def test_extreme(self, student, reference, rng, level):
        """A single row of scores far below zero, or far above."""
        self.compare(student, reference, scores_near(rng, [level]), **self.for_huge_scores)

    @pytest.mark.weight(0.75)
    def test_mixed_batch(self, student, reference, rng):
        """Scores of very long and very short messages in one batch."""
        self.compare(student, reference, scores_near(rng, [-3500, -7, -40_000, -900]), **self.for_huge_scores)

    @pytest.mark.weight(0.5)
    def test_hopeless_classes(self, student, reference, rng):
        """A class that is far behind the others, or at minus infinity."""
        scores = scores_near(rng, [-8, -20, -1200], K=4)
        scores[0, 0], scores[1, 2], scores[2, 3] = -5000, -np.inf, -np.inf
        self.compare(student, reference, scores, **self.for_huge_scores)

    @pytest.mark.weight(0.25)
    def test_one_far_ahead(self, student, reference, rng):
        """One class is far ahead of all the others, among scores up to the largest size allowed."""
        limits = [[-np.inf, -100_000, -np.inf], [-100_000, -100_000, 100_000]]
        self.compare(student, reference, np.vstack([one_far_ahead(rng), limits]), **self.for_huge_scores)

    @pytest.mark.weight(0.25)
    def test_pure(self, student, reference, rng):
        """The scores stay as they were, and one call does not affect the next."""
        first, second = [(scores_near(rng, [-5, -12, -8, -6], K),) for K in (2, 3)]
        assert_pure(getattr(student, self.name), getattr(reference, self.name), first, second)


@pytest.mark.question("log_sum_exp")
class TestLogSumExp(NormaliserChecks):
    name = "log_sum_exp"
    # Beside a huge score, the default would not notice that the smaller ones were left out.
    for_huge_scores = {"rtol": 5e-7, "atol": 1e-5}


@pytest.mark.question("posteriors")
class TestPosteriors(NormaliserChecks):
    name = "posteriors"
    # In float32, a score in the tens of thousands keeps two decimals.
    for_huge_scores = {"atol": 5e-3}


def loaded_dice(rng):
    die = rng.permutation([0.45, 0.25, 0.12, 0.08, 0.06, 0.04])
    return np.array([np.roll(die, shift) for shift in range(4)])


def sampled(student, theta, k, length, seed):
    if not callable(student.sample_message):
        raise Failed("This should be a function.")
    message = unlabelled(student.sample_message(theta, k, length, np.random.default_rng(seed)))
    if not isinstance(message, list | tuple | np.ndarray) or not all(map(np.isscalar, message)):
        raise Failed("The result should be an array with one axis.")
    if len(message) != length or not set(message) <= set(range(theta.shape[1])):
        raise Failed("The result should hold one word index, from 0 to V - 1, for each token.")
    return np.array(message, dtype=int)


@pytest.mark.question("sample_message")
class TestSampleMessage:
    # At this length each tolerance is over six standard errors, so a right sampler passes on any stream.
    LENGTH = 3000

    @pytest.mark.weight(0.75)
    def test_shares(self, student, rng):
        """In a long message, each word has about its class's share."""
        theta = loaded_dice(rng)
        message = sampled(student, theta, 2, self.LENGTH, rng.integers(1 << 30))
        assert_matches(np.eye(6)[message].mean(axis=0), theta[2], atol=0.06)
        if len(set(message)) < theta.shape[1]:
            raise Failed("A word with a small share never appears.")

    @pytest.mark.weight(0.25)
    def test_neighbours(self, student, rng):
        """Each pair of neighbouring words is about as common as independent rolls would make it."""
        theta = loaded_dice(rng)
        tokens = np.eye(6)[sampled(student, theta, 1, self.LENGTH, rng.integers(1 << 30))]
        pairs = tokens[:-1].T @ tokens[1:] / (self.LENGTH - 1)
        assert_matches(pairs, np.outer(theta[1], theta[1]), atol=0.06)

    @pytest.mark.weight(0.25)
    def test_independent_rolls(self, student):
        """The rolls are independent: a short message may repeat a word, and counts vary between messages."""
        # A right sampler fails either part less than once in a billion streams.
        theta = np.full((2, 33), 1 / 256)
        theta[:, 5] = 7 / 8
        if len(set(sampled(student, theta, 1, 30, 1))) == 30:
            raise Failed("A short message never repeats a word, however likely that word is.")
        counts = {tuple(np.bincount(sampled(student, theta, 1, 512, seed))) for seed in (1, 2)}
        if len(counts) == 1:
            raise Failed("Different seeds give the same counts, in another order at most.")

    @pytest.mark.weight(0.5)
    def test_generator(self, student, rng):
        """The generator that is passed in decides the message."""
        theta = loaded_dice(rng)[:, :4]
        theta /= theta.sum(axis=1, keepdims=True)
        first, other, again = [sampled(student, theta, 0, 100, seed) for seed in (1, 2, 1)]
        if (first != again).any() or (first == other).all():
            raise Failed("Equal seeds should give equal messages, and different seeds different ones.")

    @pytest.mark.weight(0.25)
    def test_single_token(self, student):
        """A message of a single token."""
        # These rows sum to exactly 1, so that scaling one by its sum changes nothing.
        theta = np.array([[0.125, 0.5, 0.375], [0.625, 0.125, 0.25]])
        sampled(student, theta, 1, 1, 1)
        _, changed = student.sample_message.call_and_watch(theta, 1, 1, np.random.default_rng(1))
        if changed:
            raise Failed("The call changed `theta`. Work on a copy.")


@pytest.mark.question("outlier_scores")
class TestOutlierScores:
    @pytest.mark.weight(0.5)
    def test_evidence(self, student, reference, rng):
        """Messages of one token, for which only the evidence matters."""
        arguments = scores_near(rng, [-4, -6, -5, -7]), np.ones(4, dtype=int)
        assert_matches(student.outlier_scores(*arguments), reference.outlier_scores(*arguments))

    @pytest.mark.weight(0.25)
    def test_lengths(self, student, reference, rng):
        """Messages of different lengths, in which one joint is far larger than the others."""
        arguments = scores_near(rng, [-6, -21, -12, -30]) - [60, 0, 70], np.array([2, 7, 4, 11])
        assert_matches(student.outlier_scores(*arguments), reference.outlier_scores(*arguments))

    @pytest.mark.weight(0.25)
    @pytest.mark.parametrize("lengths", [[2, 7, 4, 11, 5], [6]])
    def test_short_messages(self, student, reference, rng, lengths):
        """Short messages of different lengths, or a single one."""
        arguments = scores_near(rng, [-3 * length for length in lengths]), np.array(lengths)
        assert_matches(student.outlier_scores(*arguments), reference.outlier_scores(*arguments))

    @pytest.mark.weight(0.5)
    @pytest.mark.parametrize("lengths", [[LONG], [4, LONG]])
    def test_long_message(self, student, reference, rng, lengths):
        """A very long message, alone or beside a short one."""
        arguments = scores_near(rng, [-2 * length for length in lengths]), np.array(lengths)
        assert_matches(student.outlier_scores(*arguments), reference.outlier_scores(*arguments))

    @pytest.mark.weight(0.25)
    def test_one_far_ahead(self, student, reference, rng):
        """Very long messages, for which one class is far ahead of all the others."""
        arguments = one_far_ahead(rng), np.array([LONG, 3 * LONG, 10 * LONG])
        assert_matches(student.outlier_scores(*arguments), reference.outlier_scores(*arguments))

    @pytest.mark.weight(0.25)
    def test_pure(self, student, reference, rng):
        """The arguments stay as they were, and one call does not affect the next."""
        first, second = [(scores_near(rng, [-5, -12, -8, -6], K), rng.integers(2, 6, 4)) for K in (2, 3)]
        assert_pure(student.outlier_scores, reference.outlier_scores, first, second)


@pytest.mark.question("perplexities")
class TestPerplexities:
    @pytest.mark.weight(0.5)
    def test_no_repeats(self, student, reference, rng):
        """Short messages in which no word repeats."""
        X, theta = rng.permuted(np.tri(4, 7, dtype=int), axis=1), dice(rng, 3, 7)
        assert_matches(student.perplexities(X, theta), reference.perplexities(X, theta))

    @pytest.mark.weight(0.75)
    @pytest.mark.parametrize("lengths", [[9, 1, 3, 14, 5], [10]])
    def test_short_messages(self, student, reference, rng, lengths):
        """Short messages with repeated words, or a single one, under three classes."""
        X, theta = messages(rng, lengths, 7), dice(rng, 3, 7)
        assert_matches(student.perplexities(X, theta), reference.perplexities(X, theta))

    @pytest.mark.weight(1)
    def test_long_message(self, student, reference, rng):
        """Very long messages beside a short one."""
        X, theta = long_and_short(rng, 7), dice(rng, 3, 7)
        assert_matches(student.perplexities(X, theta), reference.perplexities(X, theta))

    @pytest.mark.weight(0.25)
    def test_rare_word(self, student, reference, rng):
        """Messages that hold a very rare word."""
        X, theta = np.array([[1, 0, 0, 0], [1, 1, 0, 1]]), dice_with_a_rare_word(rng, 3, 4)
        assert_matches(student.perplexities(X, theta), reference.perplexities(X, theta), rtol=RARE_WORD)

    @pytest.mark.weight(0.5)
    def test_pure(self, student, reference, rng):
        """The arguments stay as they were, and one call does not affect the next."""
        first, second = [(messages(rng, [8, 2, 5, 11], V), dice(rng, 2, V)) for V in (6, 7)]
        assert_pure(student.perplexities, reference.perplexities, first, second)
