# Generated from the master notebook by `autograder build`. Edit the master, not this file.
import numpy as np



COUNTS = np.array([[60, 30], [320, 240]])  # rows: ham, spam; columns: free, offer
SIZES = np.array([600, 400])


table_priors = [600 / 1000, 400 / 1000]


table_rates = [[61 / 602, 31 / 602], [321 / 402, 241 / 402]]


def fit_table(counts, sizes, alpha):
    """Return (priors, theta), of shapes (K,) and (K, d).

    counts: array (K, d) of integers or floats; counts[k, j] emails of class k contain word j.
    sizes: array (K,), the number of emails in each class, all positive.
    alpha: the pseudo-count, any number >= 0. It smooths theta, but not the priors.
    """
    priors = sizes / sizes.sum()
    theta = (counts + alpha) / (sizes[:, None] + 2 * alpha)
    return priors, theta


z_both = np.log(0.4 / 0.6) + np.log((321 / 402) / (61 / 602)) + np.log((241 / 402) / (31 / 602))
p_both = 1 / (1 + np.exp(-z_both))


free_present, free_absent = np.log((321 / 402) / (61 / 602)), np.log((81 / 402) / (541 / 602))
offer_present, offer_absent = np.log((241 / 402) / (31 / 602)), np.log((161 / 402) / (571 / 602))
word_terms = [free_absent + offer_absent, free_absent + offer_present, free_present + offer_absent]
z_others = np.log(0.4 / 0.6) + np.array(word_terms)
p_others = 1 / (1 + np.exp(-z_others))


def log_joint(priors, theta, X):
    """Return an array (n, K) whose entry [i, k] is the score of class k for email i.

    priors: array (K,), all positive.
    theta: array (K, d), every rate strictly between 0 and 1.
    X: array (n, d) of zeros and ones, as integers or booleans. Both n and d may be 1.
    """
    present = X @ np.log(theta).T
    absent = (1 - X) @ np.log(1 - theta).T
    return np.log(priors) + present + absent


weight_formula = "ln(theta1 / (1 - theta1)) - ln(theta0 / (1 - theta0))"


bias_formula = "ln(pi1/(1 - pi1)) + ln((1 - theta11)/(1 - theta01)) + ln((1 - theta12)/(1 - theta02))"


def linear_form(priors, theta):
    """Return (w, b), an array (d,) and one number, such that w @ x + b is the log-odds of class 1.

    priors: array (2,), both positive.
    theta: array (2, d), every rate strictly between 0 and 1. Row 0 is class 0, and d may be 1.
    """
    if_present = np.log(theta[1] / theta[0])
    if_absent = np.log((1 - theta[1]) / (1 - theta[0]))
    w = if_present - if_absent
    b = np.log(priors[1] / priors[0]) + if_absent.sum()
    return w, b


overlap_range = [160 / (160 + 30), 1]


quiz_missing_word = "b"


quiz_larger_table = "0.4230769230769231"


quiz_rarer_spam = "a, d"


quiz_third_word = "b"
