# Generated from the master notebook by `autograder build`. Edit the master, not this file.
from statistics import NormalDist

import numpy as np



def thresholds(mean0, sd0, mean1, sd1, prior1):
    """Every x at which the decision changes: a list of zero, one or two real numbers, in any order.

    mean0, mean1: any numbers, possibly equal.
    sd0, sd1: positive standard deviations, either exactly equal or clearly different. They may be large.
    prior1: the prior of class 1, strictly between 0 and 1.
    """
    v0, v1 = sd0**2, sd1**2
    a = 1 / (2 * v0) - 1 / (2 * v1)
    b = mean1 / v1 - mean0 / v0
    c = np.log(prior1 / (1 - prior1)) + 0.5 * np.log(v0 / v1) + mean0**2 / (2 * v0) - mean1**2 / (2 * v1)
    if a == 0:
        return [] if b == 0 else [-c / b]
    discriminant = b**2 - 4 * a * c
    if discriminant <= 0:
        return []
    return sorted((-b + sign * np.sqrt(discriminant)) / (2 * a) for sign in (-1, 1))


def bayes_error(mean0, sd0, mean1, sd1, prior1, cuts):
    """The probability that the best rule is wrong, as one number.

    The first five arguments are as for `thresholds`. Either class may lie to the left, or be the wider.
    cuts: the correct thresholds for them, a list of zero, one or two numbers in increasing order.
    """
    edges = [-np.inf, *cuts, np.inf]
    mass0 = (1 - prior1) * np.diff([NormalDist(mean0, sd0).cdf(edge) for edge in edges])
    mass1 = prior1 * np.diff([NormalDist(mean1, sd1).cdf(edge) for edge in edges])
    return np.minimum(mass0, mass1).sum()


vanishing_prior = 0.814670


weight_formula = "(mu1 - mu0) / v"


intercept_formula = "ln(pi1 / (1 - pi1)) + (mu0^2 - mu1^2) / (2*v)"


diagonal_rule = [1, -6, 0.152702]


def linear_rule(mean0, mean1, covariance, prior1):
    """Returns (w, b), such that w @ x + b is exactly the log-odds of class 1 against class 0.

    mean0, mean1: arrays of shape (d,), of floats or integers.
    covariance: the shared matrix, a symmetric positive definite array of shape (d, d).
    prior1: the prior of class 1, strictly between 0 and 1.

    w has shape (d,), and b is one number.
    """
    w = np.linalg.solve(covariance, mean1 - mean0)
    b = np.log(prior1 / (1 - prior1)) - w @ (mean0 + mean1) / 2
    return w, b


correlated_rule = [4.375, -11.25, -3.972298]


def fit_gaussians(X, y, model):
    """Fit one of the three models. Returns (classes, priors, means, covariances).

    X: array of shape (n, d) with d >= 2, of floats, integers or booleans.
    y: array of shape (n,), of integer or string labels in any order, with K >= 2 different values.
    model: "naive", "lda" or "qda".

    classes: shape (K,), the labels in sorted order. The other three follow this order.
    priors: shape (K,).
    means: shape (K, d).
    covariances: shape (K, d, d) for every model. For "lda" it is K copies of one matrix.
    """
    classes, sizes = np.unique(y, return_counts=True)
    priors = sizes / len(y)
    groups = [X[y == label] for label in classes]
    means = np.array([rows.mean(axis=0) for rows in groups])
    covariances = np.array([np.cov(rows, rowvar=False, ddof=0) for rows in groups])
    if model == "naive":
        covariances = covariances * np.eye(X.shape[1])
    elif model == "lda":
        pooled = np.average(covariances, axis=0, weights=priors)
        covariances = np.array([pooled] * len(classes))
    return classes, priors, means, covariances


def gaussian_scores(X, priors, means, covariances):
    """The score of every row under every class, as an array of shape (n, K).

    X: array of shape (n, d) with d >= 2, of floats, integers or booleans. n may be 1, or as large as 20,000,
       so make no table of shape (n, n).
    priors, means, covariances: float arrays of shapes (K,), (K, d) and (K, d, d).
    Every covariance matrix is symmetric and positive definite.
    """
    gaps = X[:, None, :] - means
    distances = np.einsum("nki,kij,nkj->nk", gaps, np.linalg.inv(covariances), gaps)
    log_determinants = np.linalg.slogdet(covariances)[1]
    return np.log(priors) - 0.5 * (X.shape[1] * np.log(2 * np.pi) + log_determinants + distances)


def angle_between(u, v):
    """The angle between two vectors in degrees, from 0 to 180, right to within 0.05.

    u, v: non-zero arrays of shape (d,) with d >= 2, of floats or integers. They may be parallel or opposite.
    """
    cosine = u @ v / (np.linalg.norm(u) * np.linalg.norm(v))
    return np.degrees(np.arccos(np.clip(cosine, -1, 1)))


def midpoint_accuracy(w, delta, covariance):
    """The accuracy of the midpoint rule with weights w, as one number.

    w: any non-zero array of shape (d,), of floats or integers. It may even point the wrong way.
    delta: mean1 - mean0, an array of shape (d,).
    covariance: the true shared matrix, a symmetric positive definite array of shape (d, d).
    """
    spread = np.sqrt(w @ covariance @ w)
    return NormalDist().cdf(w @ delta / (2 * spread))


free_directions = [45, 135]


largest_angle = 58.2117


costliest_direction = 6.7915


largest_loss = 0.135892


quiz_threshold_on_the_mean = "0.3775406687981454"


quiz_crossed_clouds = "a, d"


quiz_common_mean_thresholds = "v * ln(v) / (v - 1)"


quiz_prior_moves_the_line = "d"
