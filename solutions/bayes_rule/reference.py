# Generated from the master notebook by `autograder build`. Edit the master, not this file.
import numpy as np



evidence = 0.5 * 0.1 + 0.3 * 0.4 + 0.2 * 0.5


posterior = [5 / 27, 12 / 27, 10 / 27]


queue = "b"


full_count = "K * (m^d - 1)"


naive_count = "K * d * (m - 1)"


def discrete_counts(K, m, d):
    """The pair (unrestricted, naive) of free-parameter counts, as exact integers. The prior is left out.

    K: the number of classes, at least 2.
    m: the number of values that each feature takes, at least 2.
    d: the number of features, from 1 to 1,000.
    Each may be a Python integer or a NumPy integer.
    """
    K, m, d = int(K), int(m), int(d)
    return K * (m**d - 1), K * d * (m - 1)


first_d = 9


gaussian_naive_count = "2 * K * d"
lda_count = "K*d + d*(d + 1)/2"
qda_count = "K * (d + d*(d + 1)/2)"


def gaussian_counts(K, d):
    """The triple (naive, LDA, QDA) of free-parameter counts. The prior is left out.

    K: the number of classes, an integer from 2 to 100.
    d: the number of features, an integer from 1 to 1,000.
    """
    means = K * d
    covariances = d * (d + 1) // 2
    return 2 * means, means + covariances, means + K * covariances


p_both = 0.5 * 0.1**2 + 0.5 * 0.9**2
product_of_marginals = (0.5 * 0.1 + 0.5 * 0.9) ** 2


xor_posteriors = [0.5, 0.5, 0.5, 0.5]


p_flu = 0.25 * 0.9 / (0.25 * 0.9 + 0.75 * 0.2)


def posteriors_with_gaps(X, prior, theta):
    """The posterior of each class for each row, as an array of shape (n, K) whose rows sum to 1.

    X: array of shape (n, d), with 1 for on, 0 for off and np.nan for unknown; d is at most 20.
        Any of a row's features may be unknown, or all. With no gaps, X may hold integers or booleans.
    prior: array of shape (K,), positive.
    theta: array of shape (K, d), strictly between 0 and 1.
    Leave the arguments unchanged.
    """
    rows = X[:, None, :]
    factors = np.where(rows == 1, theta, 1 - theta)
    factors = np.where(np.isnan(rows), 1.0, factors)
    joint = prior * factors.prod(axis=2)
    return joint / joint.sum(axis=1, keepdims=True)


def update(sizes, ons, X, y, classes, alpha):
    """Take in one batch. Return (new_sizes, new_ons, theta), of shapes (K,), (K, d) and (K, d).

    new_sizes and new_ons are the plain counts over every row so far, this batch included.
    theta holds the smoothed rates that those counts give.

    sizes: array of shape (K,), the number of rows of each class before this batch.
    ons: array of shape (K, d), the number of those rows that had each feature on.
        Both may hold integers or floats.
    X: array of shape (n, d) of 0s and 1s, as integers or booleans; n is at least 1.
    y: array of shape (n,) of labels, numbers or strings. A batch may lack some classes.
    classes: sorted array of all K labels. Row k of each table belongs to classes[k].
    alpha: the pseudo-count, any positive number.
    Leave the arguments unchanged: return new arrays.
    """
    member = np.array([y == label for label in classes], dtype=int)
    new_sizes = sizes + member.sum(axis=1)
    new_ons = ons + member @ X
    theta = (new_ons + alpha) / (new_sizes[:, None] + 2 * alpha)
    return new_sizes, new_ons, theta


quiz_break_even_prior = "0.047619047619047616"


quiz_twice_the_features = "a"


quiz_endless_data = "a, b"


quiz_informative_gap = "d"
