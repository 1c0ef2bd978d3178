# Generated from the master notebook by `autograder build`. Edit the master, not this file.
import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB



corpus = "docstrings"


def vectorize(train_texts, other_texts):
    """Return (X_train, X_other, words).

    train_texts, other_texts: arrays (n,) and (m,) of strings. m may be 1.
    X_train, X_other: sparse tables of counts, (n, V) and (m, V), whose column j counts words[j].
    words: array (V,), the vocabulary in sorted order.
    """
    vectorizer = CountVectorizer()
    X_train = vectorizer.fit_transform(train_texts)
    X_other = vectorizer.transform(other_texts)
    return X_train, X_other, vectorizer.get_feature_names_out()


def fit_sparse(X, y, alpha):
    """Fit multinomial naive Bayes, and return (classes, prior, theta).

    X: csr_matrix or csr_array (n, V) of counts. Every class has at least one token.
       Never make the whole table dense.
    y: array (n,) of labels, strings or integers.
    alpha: the pseudo-count, any number >= 0.

    classes: array (K,), the distinct labels in sorted order.
    prior: array (K,). theta: ordinary dense array (K, V), where row k belongs to classes[k].
    """
    classes, sizes = np.unique(y, return_counts=True)
    counts = np.array([np.asarray(X[y == label].sum(axis=0)).ravel() for label in classes])
    smoothed = counts + alpha
    return classes, sizes / len(y), smoothed / smoothed.sum(axis=-1, keepdims=True)


def sparse_scores(X, prior, theta):
    """The scores, an array (m, K) that may hold -inf but never NaN.

    X: csr_matrix or csr_array (m, V) of counts, with no stored zeros. m may be 1, and a row may be empty.
       Never make the whole table dense.
    prior: array (K,) of positive probabilities.
    theta: array (K, V) of probabilities, some of which may be 0.
    """
    with np.errstate(divide="ignore"):
        log_theta = np.log(theta)
    return X @ log_theta.T + np.log(prior)


def predict(scores, classes):
    """The predicted labels, an array (m,) of entries of `classes`.

    scores: array (m, K), which may hold -inf. m may be 1.
    classes: array (K,) of sorted labels, strings or integers.
    """
    return classes[np.argmax(scores, axis=1)]


def majority_baseline(y_train, y_test):
    """The test accuracy of always predicting the commonest training label, between 0 and 1.

    y_train, y_test: arrays (n,) and (m,) of labels, strings or integers.
    """
    labels, sizes = np.unique(y_train, return_counts=True)
    return np.mean(y_test == labels[np.argmax(sizes)])


def mean_log_loss(scores, classes, y):
    """The log loss, as one number, which may be inf but never NaN.

    scores: array (m, K), not normalised. Entries may be -inf, or as low as -5000 and far apart.
    classes: array (K,) of sorted labels, one for each column.
    y: array (m,) of true labels. Each is in `classes`, but not every class need occur.
    """
    truth = scores[np.arange(len(y)), np.searchsorted(classes, y)]
    if np.isneginf(truth).any():
        return np.inf
    return np.mean(np.logaddexp.reduce(scores, axis=1) - truth)


def toy_part(name):
    return np.array([f"{name} {row}" for row in range(12)]), np.array(["jam", "tea"] * 6)


def toy_evaluate(train, held_out, alpha):
    if set(train[0]) & set(held_out[0]):  # judged on texts that it learnt from
        return {0: (1.0, 0.01), 0.5: (0.98, 0.05), 2: (0.95, 0.1), 3: (0.92, 0.15), 9: (0.85, 0.3)}[alpha]
    if not any(text.startswith("train") for text in train[0]):  # it never saw the training part
        return 0.45, 1.5
    if held_out[0][0].startswith("test"):
        return {0: (0.5, np.inf), 0.5: (0.75, 0.6), 2: (0.8, 0.5), 3: (0.65, 0.7), 9: (0.4, 0.9)}[alpha]
    return {0: (0.6, np.inf), 0.5: (0.9, 0.3), 2: (0.7, 0.4), 3: (0.7, 0.2), 9: (0.5, 0.8)}[alpha]


toy_train, toy_validation, toy_test = toy_part("train"), toy_part("validation"), toy_part("test")


def sweep(evaluate, alphas, train, validation):
    """An array (len(alphas), 2): validation accuracy and log loss for each alpha, in the order given.

    evaluate: a function (train, held_out, alpha) -> (accuracy, log loss).
    alphas: list of numbers >= 0. train, validation: pairs (texts, labels).
    """
    return np.array([evaluate(train, validation, alpha) for alpha in alphas])


def choose_alpha(evaluate, alphas, train, validation, test):
    """Return (the chosen alpha, its test accuracy).

    evaluate: a function (train, held_out, alpha) -> (accuracy, log loss).
    alphas: list of numbers >= 0 in any order, at least one of them positive.
    train, validation, test: pairs (texts, labels).
    """
    candidates = [alpha for alpha in alphas if alpha > 0]
    best = max(candidates, key=lambda alpha: evaluate(train, validation, alpha)[0])
    return best, evaluate(train, test, best)[0]


def subsample(labels, n, rng):
    """An integer array (n,) of different row numbers, whose labels are not all the same.

    labels: array of the training labels, in which at least two classes occur.
    n: the size of the sample, from 2 up to len(labels).
    rng: a NumPy Generator, which must be the only source of randomness.
    """
    while True:
        rows = rng.choice(len(labels), n, replace=False)
        if len(set(labels[rows])) > 1:
            return rows


def duel(rows, train, test, alpha):
    """Return (test accuracy of naive Bayes, test accuracy of logistic regression).

    rows: integer array, the rows of `train` to learn from. They hold at least two classes.
    train, test: pairs (texts, labels) of arrays.
    alpha: naive Bayes's pseudo-count, any positive number.
    """
    texts, y = train[0][rows], train[1][rows]
    vectorizer = CountVectorizer().fit(texts)
    X, X_test = vectorizer.transform(texts), vectorizer.transform(test[0])
    models = MultinomialNB(alpha=alpha), LogisticRegression(max_iter=1000)
    return tuple(np.mean(model.fit(X, y).predict(X_test) == test[1]) for model in models)


quiz_figure_to_report = "a"


quiz_unknown_words = "0.42857142857142855"


quiz_hundred_times_the_data = "c, d"


quiz_symptoms = "b, e, d, a"
