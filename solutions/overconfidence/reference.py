# Generated from the master notebook by `autograder build`. Edit the master, not this file.
import numpy as np
from sklearn.calibration import CalibratedClassifierCV
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.model_selection import train_test_split
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


# A toy set for the visible checks: two features, eight rows of class 0 and then six of class 1.
toy_X = np.array([[0, 1, 1, 2, 2, 3, 3, 4, 2, 3, 4, 5, 5, 6], [1, 3, 0, 2, 4, 1, 3, 5, 3, 5, 2, 6, 4, 5]]).T
toy_y = np.array([0] * 8 + [1] * 6)
toy_queries = np.array([[1, 1], [3, 4], [5, 5]])


def split_rows(X, y, seed):
    """The stratified split (X_train, X_test, y_train, y_test), with 30% of the rows for testing.

    X: array of shape (n, d). y: array of n labels. seed: an integer.
    """
    return tuple(train_test_split(X, y, test_size=0.3, random_state=seed, stratify=y))


def naive_log_odds(X_train, y_train, X_test, c):
    """Log-odds of class 1 against class 0, shape (m,), from GaussianNB on c copies of every column.

    X_train: array of shape (n, d). X_test: array of shape (m, d), with m >= 1.
    y_train: array of n labels of two kinds. Class 1 is the one that sorts last.
    c: the total number of copies, an integer >= 1.
    """
    model = GaussianNB().fit(np.tile(X_train, (1, c)), y_train)
    scores = model.predict_joint_log_proba(np.tile(X_test, (1, c)))
    return scores[:, 1] - scores[:, 0]


def confidence_report(p, y, p_before):
    """A dictionary with the keys "accuracy", "changed", "extreme" and "extreme_errors".

    p: array of shape (m,), each row's probability of class 1, with m >= 1.
    y: array of shape (m,), the true classes, as 0 and 1 or as False and True.
    p_before: array of shape (m,), another model's probabilities. Only "changed" uses it.
    """
    decision = p > 0.5
    wrong = decision != y
    extreme = (p < 0.01) | (p > 0.99)
    return {
        "accuracy": 1 - wrong.mean(),
        "changed": int(np.sum(decision != (p_before > 0.5))),
        "extreme": int(extreme.sum()),
        "extreme_errors": int(np.sum(extreme & wrong)),
    }


def clipped_log_loss(p, y):
    """The mean log loss, as one number, with probabilities clipped to [2**-52, 1 - 2**-52].

    p: array of shape (m,), each row's probability of class 1. Exactly 0 and 1 may occur.
    y: array of shape (m,), the true classes, 0 or 1. Both occur.
    """
    return log_loss(y, p)


def exact_log_loss(z, y):
    """The mean log loss, as one number, with no clipping.

    z: array of shape (m,), each row's log-odds of class 1: finite, of any size, with m >= 1.
    y: array of shape (m,), the true classes, as 0 and 1 or as False and True.
    """
    towards_truth = np.where(y == 1, z, -z)
    return np.mean(np.logaddexp(0, -towards_truth))


largest_charge = 52 * np.log(2)


copied_log_odds = "t + c*(z1 - t)"


flip_edge = "t*(1 - 1/c)"


def reliability(p, y, bins):
    """The tuple (mean_p, fraction, count): three arrays with one entry for each non-empty interval.

    p: array of shape (m,), each row's probability of class 1, with m >= 1.
    y: array of shape (m,), the true classes, as 0 and 1 or as False and True.
    bins: the number of intervals, an integer >= 1.
    """
    interval = np.minimum((p * bins).astype(int), bins - 1)
    members = [interval == k for k in np.unique(interval)]
    mean_p = np.array([p[rows].mean() for rows in members])
    fraction = np.array([y[rows].mean() for rows in members])
    return mean_p, fraction, np.sum(members, axis=1)


def logistic_probabilities(X_train, y_train, X_test):
    """Each test row's probability of class 1, shape (m,), from standardised logistic regression.

    X_train: array of shape (n, d), with no constant column. X_test: array of shape (m, d), with m >= 1.
    y_train: array of n labels of two kinds. Class 1 is the one that sorts last.
    """
    scaler = StandardScaler().fit(X_train)
    model = LogisticRegression().fit(scaler.transform(X_train), y_train)
    return model.predict_proba(scaler.transform(X_test))[:, 1]


def calibrated_probabilities(X_train, y_train, X_test, method):
    """Each test row's probability of class 1, shape (m,), from GaussianNB calibrated with five folds.

    X_train: array of shape (n, d). X_test: array of shape (m, d), with m >= 1.
    y_train: array of n labels of two kinds, at least five of each. Class 1 is the one that sorts last.
    method: "sigmoid" or "isotonic".
    """
    model = CalibratedClassifierCV(GaussianNB(), method=method, cv=5).fit(X_train, y_train)
    return model.predict_proba(X_test)[:, 1]


spoils_estimate = "bd"


quiz_always_sure = "0.8290216380281697"


quiz_halved_log_odds = "b, c"


quiz_diagram_shapes = "d, c, e, a"


quiz_many_more_rows = "d"
