# Generated from the master notebook by `autograder build`. Edit the master, not this file.
import numpy as np
from sklearn.linear_model import LogisticRegression



cell_log_odds = np.log([2 / 6, 6 / 6, 6 / 2, 18 / 2])


population_fit = np.log([9, 3, 1 / 3])


limit_guarantee = "c"


separable_rows = "b"


def draw_samples(y, sizes, repeats, rng):
    """A list with one entry for each size. Entry i is a list of arrays, each of sizes[i] row numbers.

    It has `repeats` arrays, less any degenerate draws that you leave out.

    y: array of shape (N,), the labels of the pool: two or more classes, as numbers or text.
    sizes: a list of increasing integers, each at most N and large enough for a usable draw to be likely.
    repeats: an integer >= 1. rng: a NumPy Generator.
    """
    classes = np.unique(y)

    def draw(size):
        while True:
            rows = rng.choice(len(y), size, replace=False)
            if all(np.sum(y[rows] == label) >= 2 for label in classes):
                return rows

    return [[draw(size) for _ in range(repeats)] for size in sizes]


# Two learners and some data for the visible checks.
def commonest_label(X_train, y_train, X_test):
    return np.full(len(X_test), np.bincount(y_train).argmax())


def last_label(X_train, y_train, X_test):
    return np.full(len(X_test), y_train[-1])


toy_X, toy_y = np.array([[0, 1], [1, 0], [2, 2], [3, 1], [4, 4], [6, 3]]), np.array([0, 0, 1, 0, 1, 1])
toy_X_test, toy_y_test = np.array([[1, 1], [2, 3], [5, 2], [5, 5]]), np.array([0, 1, 1, 1])
toy_samples = [
    [np.array([0, 1, 2]), np.array([3, 4, 5])],
    [np.array([0, 2, 3, 4, 5]), np.array([1, 2, 3, 4, 5])],
]


def learning_curves(learners, samples, X, y, X_test, y_test):
    """The tuple (mean, sd) of the test error rate: two arrays of shape (len(learners), len(samples)).

    learners: a list of functions, each called as learner(X_train, y_train, X_test). Each returns an array.
    samples: one non-empty list of row-number arrays for each size. The lists may differ in length.
    X, y: the pool that the row numbers refer to, as arrays of shapes (N, d) and (N,).
    X_test, y_test: arrays of shapes (m, d) and (m,). Labels may be numbers or text.
    """
    mean, sd = np.zeros((2, len(learners), len(samples)))
    for i, learner in enumerate(learners):
        for j, group in enumerate(samples):
            errors = [np.mean(learner(X[rows], y[rows], X_test) != y_test) for rows in group]
            mean[i, j], sd[i, j] = np.mean(errors), np.std(errors)
    return mean, sd


def fit_logistic(X, y, lam):
    """The tuple (w, b) that minimises the objective above: w of shape (d,), and b one number.

    X: array of shape (n, d), of floats, integers or booleans.
    y: array of shape (n,), of 0 and 1. Both occur.
    lam: the penalty strength, any positive number.
    """
    model = LogisticRegression(C=1 / (2 * lam), tol=1e-8, max_iter=5000).fit(X, y)
    return model.coef_[0], model.intercept_[0]


def pooled_naive_bayes(X_train, y_train, X_test):
    """The predicted labels, an array of shape (m,), from Gaussian naive Bayes with pooled variances.

    X_train: array of shape (n, d), of floats or integers. Every pooled variance is positive.
    y_train: array of n labels: two or more classes, as numbers or text.
    X_test: array of shape (m, d), with m >= 1.
    """
    classes, index, counts = np.unique(y_train, return_inverse=True, return_counts=True)
    means = np.array([X_train[index == k].mean(axis=0) for k in range(len(classes))])
    variances = np.mean((X_train - means[index]) ** 2, axis=0)
    distances = np.sum((X_test[:, None, :] - means) ** 2 / variances, axis=2)
    scores = np.log(counts / len(y_train)) - distances / 2
    return classes[scores.argmax(axis=1)]


supported = "bef"


quiz_parameter_surplus = "320.0"


quiz_surely_separable = "c, d"


quiz_two_limits_apart = "b"


quiz_pooled_variance = "2.5555555555555554"
