# Generated from the master notebook by `autograder build`. Edit the master, not this file.
import numpy as np



rate_term = "h*ln(theta) + (n_k - h)*ln(1 - theta)"


stationary_prior = "n0 / lambda"
multiplier = "n0 + n1 + n2"
prior_mle = "n0 / (n0 + n1 + n2)"


rate_mle = "h / n_k"
curvature = "-h/theta^2 - (n_k - h)/(1 - theta)^2"


mle_value = 3 / 10
curvature_value = -3 / 0.3**2 - 7 / 0.7**2


posterior_a = "h + a"
posterior_b = "n_k - h + b"


map_formula = "(h + a - 1) / (n_k + a + b - 2)"


modes = [3 / 10, 4 / 12, 4 / 15]
means = [4 / 12, 5 / 14]


a_for_mode = "alpha + 1"
a_for_mean = "alpha"


true_statements = "adf"


def fit(X, y, alpha):
    """Return (classes, priors, theta), of shapes (K,), (K,) and (K, d).

    X: array (n, d) of zeros and ones, as integers or booleans.
    y: array (n,) of labels, any integers or strings, in any order.
    alpha: the pseudo-count, any number >= 0. At 0, theta is the MLE, exact zeros and ones included.

    classes holds the distinct labels in sorted order; priors and the rows of theta follow that order.
    """
    classes, sizes = np.unique(y, return_counts=True)
    counts = np.array([X[y == label].sum(axis=0) for label in classes])
    theta = (counts + alpha) / (sizes[:, None] + 2 * alpha)
    return classes, sizes / len(y), theta


def safe_scores(priors, theta, X):
    """Return an array (n, K) of scores: exactly -inf where a class is vetoed, and never nan.

    priors: array (K,), all positive.
    theta: array (K, d) of rates between 0 and 1 inclusive.
    X: array (n, d) of zeros and ones, as integers or booleans.

    n may be 1. d may be in the thousands, where a product of probabilities would round to 0.
    """
    factors = np.where(X[:, None, :] == 1, theta, 1 - theta)
    with np.errstate(divide="ignore"):
        return np.log(priors) + np.log(factors).sum(axis=2)


def count_damage(theta, scores):
    """Return three whole numbers, (degenerate, some_vetoed, all_vetoed).

    theta: array (K, d) of rates. scores: array (n, K), finite or -inf.

    degenerate: how many entries of theta are exactly 0 or exactly 1.
    some_vetoed: how many rows have at least one vetoed class. This includes the rows counted next.
    all_vetoed: how many rows have every class vetoed.
    """
    degenerate = (theta == 0) | (theta == 1)
    vetoed = np.isneginf(scores)
    return degenerate.sum(), vetoed.any(axis=1).sum(), vetoed.all(axis=1).sum()


def measure(classes, scores, y):
    """Return (accuracy, shares): one number and an array (K,), all between 0 and 1.

    classes: array (K,) of sorted labels, integers or strings, one for each column of scores.
    scores: array (n, K), finite or -inf.
    y: array (n,), the true labels.

    shares[k] is the fraction of rows that are predicted to be classes[k], which may be 0.
    """
    winners = scores.argmax(axis=1)
    accuracy = np.mean(classes[winners] == y)
    return accuracy, np.bincount(winners, minlength=len(classes)) / len(y)


def affine_gap(X, z):
    """Return the largest absolute residual of the least-squares fit of z by X @ w + b.

    X: array (n, d) of zeros and ones, as integers or booleans. A column may be constant.
    z: array (n,) of finite numbers.
    """
    design = np.column_stack([X, np.ones(len(X))])
    coefficients = np.linalg.lstsq(design, z, rcond=None)[0]
    return np.abs(z - design @ coefficients).max()


rate_range = [100 / 450, 350 / 450]
data_weight = 250 / 450


word_weights = [np.log(51 / 201) - np.log(6 / 246), np.log(150 / 300) - np.log(105 / 345)]


unseen_term = np.log((340 / 440) / (360 / 460))
prior_term = np.log(240 / 260)


quiz_add_one = "d"


quiz_lopsided_prior = "0.07692307692307693"


quiz_vetoed_rows = "c, b, e, d"


quiz_repeated_rows = "28.0"
