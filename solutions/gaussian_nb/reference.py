# Generated from the master notebook by `autograder build`. Edit the master, not this file.
import numpy as np



X = np.array([[1, 1], [2, 1], [1, 2], [2, 3], [3, 2], [5, 5], [4, 1], [5, 2], [5, 3], [4, 4], [2, 5], [6, 5]])
y = np.array([0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1])


hand_priors = [6 / 12, 6 / 12]


hand_means = [[7 / 3, 7 / 3], [13 / 3, 10 / 3]]


hand_variances = [[17 / 9, 17 / 9], [14 / 9, 20 / 9]]


hand_parts = [-1.318192, -0.025]


hand_log_densities = [[-1.354580, -1.354580], [-1.711283, -1.343192]]


hand_scores = [-3.402307, -3.747623]


hand_log_odds = -0.345316


hand_posterior = 0.414519


hand_label = 0


def fit(X, y):
    """Fit Gaussian naive Bayes. Returns (classes, priors, means, variances).

    X: array of shape (n, d), of floats, integers or booleans.
    y: array of shape (n,), of integer or string labels in any order, with K >= 2 different values.

    classes: shape (K,), the labels in sorted order. The other three follow this order.
    priors: shape (K,).
    means, variances: shape (K, d). The variances have divisor n_k.
    """
    classes, sizes = np.unique(y, return_counts=True)
    groups = [X[y == label] for label in classes]
    means = np.array([rows.mean(axis=0) for rows in groups])
    variances = np.array([rows.var(axis=0) for rows in groups])
    return classes, sizes / len(y), means, variances


def class_scores(X, priors, means, variances):
    """The score of every row under every class, as an array of shape (n, K).

    X: array of shape (n, d), of floats, integers or booleans. Either n or d may be 1, and d may be large.
    priors: array of shape (K,).
    means, variances: float arrays of shape (K, d). Every variance is positive, but it may be tiny or huge.
    """
    gaps = X[:, None, :] - means
    log_densities = -0.5 * np.log(2 * np.pi * variances) - gaps**2 / (2 * variances)
    return np.log(priors) + log_densities.sum(axis=2)


def posteriors(scores):
    """The posterior of every class for every row, as an array of shape (n, K) whose rows sum to 1.

    scores: array of shape (n, K), of finite floats of any size. n may be 1.
    """
    weights = np.exp(scores - scores.max(axis=1, keepdims=True))
    return weights / weights.sum(axis=1, keepdims=True)


def predict(scores, classes):
    """The predicted label of every row, as an array of shape (n,).

    scores: float array of shape (n, K). n may be 1.
    classes: array of shape (K,), the integer or string labels of the columns, in sorted order.
    """
    return classes[scores.argmax(axis=1)]


training_errors = "f, g, k"


iris_correct = 44


square_coefficient = "1/(2*v0) - 1/(2*v1)"


linear_coefficient = "mu1/v1 - mu0/v0"


def floor_variances(variances, X, epsilon=1e-9):
    """The variances with the floor added, as a new array of shape (K, d).

    variances: float array of shape (K, d), as `fit` returns it. Some may be 0.
    X: the training rows, an array of shape (n, d), of floats, integers or booleans.
    epsilon: any positive number.
    """
    largest = X.var(axis=0).max()
    scale = largest if largest > 0 else 1.0
    return variances + epsilon * scale


quiz_shared_mean = "0.2965855665137913"


quiz_same_fit = "c, d"


quiz_name_the_boundary = "d, b, c, e"


quiz_change_of_unit = "c"
