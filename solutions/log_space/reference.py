# Generated from the master notebook by `autograder build`. Edit the master, not this file.
import numpy as np



smoothed_table = np.array([[1, 1, 5, 4, 4], [5, 4, 1, 1, 4]]) / 15


joints = [[1 / 1350, 2 / 675], [8 / 225, 2 / 225], [8 / 3375, 8 / 675], [1 / 270, 1 / 1350]]


hand_scores = [[-7.20786, -5.821566], [-3.336659, -4.722953], [-6.044709, -4.435271], [-5.598422, -7.20786]]


p_spam = [4 / 5, 1 / 5, 5 / 6, 1 / 6]


unsmoothed_joints = [[0, 0], [9 / 200, 0], [0, 9 / 500]]


unsmoothed_p_spam = [np.nan, 0, 1]


def word_probabilities(counts, alpha):
    """The smoothed table theta, as an array of shape (K, V) whose rows sum to 1.

    counts: array of shape (K, V), integers or floats: the tokens of each word in each class.
    alpha: the pseudo-count, any positive number.
    """
    padded = counts + alpha
    return padded / padded.sum(axis=1, keepdims=True)


def log_joints(X, prior, theta):
    """The score of each class for each message, as an array of shape (n, K).

    X: array of shape (n, V) of word counts, as integers or booleans. A message may be empty.
    prior: array of shape (K,), positive.
    theta: array of shape (K, V), positive, with rows that sum to 1.
    """
    return np.log(prior) + X @ np.log(theta).T


factors_until_zero = [[1075, 324, 162, 108], [150, 46, 23, 16]]


def log_sum_exp(scores):
    """The logarithm of the sum of exp(scores) along each row, as an array of shape (n,).

    scores: array of shape (n, K), integers or floats, of either sign and up to 100,000 in size.
        An entry may be -np.inf, but every row has at least one finite entry.
    """
    top = scores.max(axis=1, keepdims=True)
    return top[:, 0] + np.log(np.exp(scores - top).sum(axis=1))


def posteriors(scores):
    """The posterior probabilities, as an array of shape (n, K) whose rows sum to 1.

    scores: array of shape (n, K), integers or floats, of either sign and up to 100,000 in size.
        An entry may be -np.inf, but every row has at least one finite entry.
    """
    top = scores.max(axis=1, keepdims=True)
    weights = np.exp(scores - top)
    return weights / weights.sum(axis=1, keepdims=True)


def sample_message(theta, k, length, rng):
    """A random message from class k, as an array of shape (length,) of word indices from 0 to V - 1.

    theta: array of shape (K, V), positive, with rows that sum to 1.
    k: the class, as a row index of theta.
    length: the number of tokens, at least 1.
    rng: a np.random.Generator. It is the one argument that may change.
    """
    return rng.choice(theta.shape[1], size=length, p=theta[k])


def outlier_scores(scores, lengths):
    """The outlier score of each message, as an array of shape (n,).

    scores: array of shape (n, K) of finite log joints. Those of a long message are far below -745.
    lengths: integer array of shape (n,), the number of tokens in each message, at least 1.
    """
    log_evidence = np.logaddexp.reduce(scores, axis=1)
    return -log_evidence / lengths


def perplexities(X, theta):
    """The perplexity of each message under each class, as an array of shape (n, K).

    X: integer array of shape (n, V) of word counts. A message has from one to thousands of tokens.
    theta: array of shape (K, V), positive, with rows that sum to 1.
    """
    log_likelihood = X @ np.log(theta).T
    lengths = X.sum(axis=1, keepdims=True)
    return np.exp(-log_likelihood / lengths)


quiz_three_scores = "0.35803552800144584"


quiz_pasted_twice = "b, d"


quiz_harmless_underflow = "d"


quiz_context_needed = "c, b, d"
