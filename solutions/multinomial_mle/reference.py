# Generated from the master notebook by `autograder build`. Edit the master, not this file.
import numpy as np



unconstrained = "c"


multiplier = "N1 + N2 + N3"


mle_formula = "N1 / (N1 + N2 + N3)"


smoothed_formula = "(Nj + alpha) / (N + alpha*V)"


dirichlet_a = "alpha + 1"


words = ["goal", "vote", "team", "law"]
X_small = np.array([[3, 0, 1, 0], [2, 1, 0, 0], [1, 1, 2, 0], [0, 2, 0, 3], [1, 0, 1, 1]])
y_small = np.array([0, 0, 0, 1, 1])
query = np.array([[2, 0, 1, 3]])


theta_small = [[7 / 15, 3 / 15, 4 / 15, 1 / 15], [2 / 12, 3 / 12, 2 / 12, 5 / 12]]


p_politics = 1953125 / (1953125 + 150528)


def fit_multinomial(X, y, alpha):
    """Fit multinomial naive Bayes, and return (classes, prior, theta).

    X: array (n, V) of word counts, integer or boolean. Every class has at least one token.
    y: array (n,) of labels, integers or strings.
    alpha: the pseudo-count, any number >= 0. At 0 the fit is maximum likelihood.

    classes: array (K,), the distinct labels in sorted order.
    prior: array (K,), the class probabilities, not smoothed.
    theta: array (K, V), where row k is the die of classes[k].
    """
    classes, sizes = np.unique(y, return_counts=True)
    counts = np.array([X[y == label].sum(axis=0) for label in classes])
    totals = counts.sum(axis=1, keepdims=True)
    theta = (counts + alpha) / (totals + alpha * X.shape[1])
    return classes, sizes / len(y), theta


def class_scores(X, prior, theta):
    """The scores, an array (m, K) with a row for each document.

    X: array (m, V) of word counts, integer or boolean. m may be 1, and a document may be empty.
    prior: array (K,) of positive probabilities.
    theta: array (K, V) of positive probabilities.
    """
    return np.log(prior) + X @ np.log(theta).T


def log_posteriors(scores):
    """The normalised log posteriors, an array (m, K).

    scores: array (m, K) of finite scores of any size and either sign, a row for each document. m may be 1.
    """
    return scores - np.logaddexp.reduce(scores, axis=1, keepdims=True)


def linear_rule(prior, theta):
    """Return (w, b), such that X @ w + b is the log-odds of class 1.

    prior: array (2,). theta: array (2, V). All entries are positive, and class 0 comes first.
    w: array (V,). b: a number.
    """
    w = np.log(theta[1] / theta[0])
    b = np.log(prior[1] / prior[0])
    return w, b


def presence_log_odds(X_train, y_train, X_test, alpha=1.0):
    """The Bernoulli model's log-odds of class 1 for each test document, an array (m,).

    X_train: array (n, V) of word counts, integer or boolean. V may be in the thousands.
    y_train: array (n,) of 0 and 1, in which both occur.
    X_test: array (m, V) of word counts, integer or boolean. m may be 1.
    alpha: the pseudo-count, any positive number.
    """
    seen, present = X_train > 0, (X_test > 0).astype(float)
    scores = []
    for label in (0, 1):
        rows = seen[y_train == label]
        rate = (rows.sum(axis=0) + alpha) / (len(rows) + 2 * alpha)
        log_likelihood = present @ np.log(rate) + (1 - present) @ np.log1p(-rate)
        scores.append(np.log(len(rows) / len(seen)) + log_likelihood)
    return scores[1] - scores[0]


def race(first, second, X_train, y_train, X_test, y_test):
    """Return (test accuracy of first, test accuracy of second), each between 0 and 1.

    first, second: functions (X_train, y_train, X_test) -> array (m,) of log-odds.
    X_train: array (n, V). X_test: array (m, V). y_train, y_test: arrays (n,) and (m,) of 0 and 1.
    """
    def accuracy(model):
        return np.mean((model(X_train, y_train, X_test) > 0) == y_test)

    return accuracy(first), accuracy(second)


race_reading = "ad"


quiz_smoothed_word = "0.09230769230769231"


quiz_empty_document = "b"


quiz_one_more_token = "1.58351893845611"


quiz_learnable_rules = "a, b"
