# Generated from the master notebook by `autograder build`. Edit the master, not this file.
import numpy as np



alarm = np.repeat([1, 0, 1, 0], [75, 25, 45, 55])
faulty = np.repeat([1, 0], [100, 100])


smallest_penalty = "lambda * s^2 / c"


effective_strength = "lambda / c"


fitted_log_odds = "b + s * x"


lasso_splits = "b, c, d"


symmetry_argument = "c"


def objective(w, b, X, y, lam):
    """The value of J, as one number. It must be accurate even where the log-odds are in the thousands.

    w: float array of shape (d,), the weights.
    b: a number, the intercept.
    X: array of shape (n, d), of floats, integers or booleans.
    y: integer array of shape (n,), with labels 0 and 1.
    lam: the strength of the penalty, a number of at least 0.
    Leave the arrays unchanged.
    """
    z = X @ w + b
    losses = np.logaddexp(0, z) - y * z
    return np.sum(losses) + lam * np.sum(w**2)


def fit_copies(x, y, c, lam):
    """Minimise J for the table that holds the column x a total of c times.

    x: array of shape (n,), of floats, integers or booleans.
    y: integer array of shape (n,), with labels 0 and 1. Both occur, not always equally often.
    c: the total number of identical columns, an integer of at least 1.
    lam: the strength of the penalty, a positive number.
    Returns (w, b): the weights as an array of shape (c,), and the intercept as one number.
    Leave the arrays unchanged.
    """
    A = np.column_stack([x] * c + [np.ones(len(x))])
    penalty = 2 * lam * np.diag([1.0] * c + [0.0])
    theta = np.zeros(c + 1)
    for _ in range(100):
        p = np.exp(-np.logaddexp(0, -A @ theta))
        gradient = A.T @ (p - y) + penalty @ theta
        hessian = (A.T * (p * (1 - p))) @ A + penalty
        step = np.linalg.solve(hessian, gradient)
        theta -= step
        if np.abs(step).max() <= 1e-8:
            break
    return theta[:-1], theta[-1]


total_weight_trend = "b"


limit_intercept = np.log(25 / 55)


limit_total = np.log(75 / 45) - np.log(25 / 55)


quiz_restore_the_fit = "4.8"


quiz_rescaled_column = "sqrt(c)"


quiz_negated_copy = "d"


quiz_one_copy_removed = "b, d"
