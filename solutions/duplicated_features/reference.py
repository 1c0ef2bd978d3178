# Generated from the master notebook by `autograder build`. Edit the master, not this file.
import numpy as np



correct_log_odds = "r"


naive_log_odds = "c * r"


inflation = "exp((c - 1) * r)"


inflation_factor = np.exp(3.5)


def binary_log_ratio(x, rate0, rate1):
    """The log-likelihood ratio of class 1 against class 0 for each observation, as an array of shape (n,).

    x: array of shape (n,), of integers 0 and 1 or of booleans. Leave it unchanged.
    rate0, rate1: P(x = 1) in class 0 and in class 1, each strictly between 0 and 1.
    """
    on = np.log(rate1 / rate0)
    off = np.log((1 - rate1) / (1 - rate0))
    return np.where(x, on, off)


def correct_posterior(log_ratio, prior, c):
    """The true probability of class 1 for each row, as an array of shape (n,).

    log_ratio: float array of shape (n,), each row's log-likelihood ratio from ONE column. Leave it unchanged.
    prior: the prior probability of class 1, strictly between 0 and 1.
    c: the total number of identical columns, an integer of at least 1.
    """
    prior_term = np.log(prior / (1 - prior))
    z = prior_term + log_ratio
    return np.exp(-np.logaddexp(0, -z))


def naive_posterior(log_ratio, prior, c):
    """The probability that naive Bayes gives to class 1 for each row, as an array of shape (n,).

    log_ratio: float array of shape (n,), each row's log-likelihood ratio from ONE column. Leave it unchanged.
    prior: the prior probability of class 1, strictly between 0 and 1.
    c: the total number of identical columns, an integer from 1 to several thousand.
    """
    prior_term = np.log(prior / (1 - prior))
    z = prior_term + c * log_ratio
    return np.exp(-np.logaddexp(0, -z))


first_flip = 3


def gaussian_log_ratio(x, mean0, variance0, mean1, variance1):
    """The log-likelihood ratio of class 1 against class 0 for each measurement, as an array of shape (n,).

    x: array of shape (n,), of floats or integers, possibly very far from both means. Leave it unchanged.
    mean0, variance0: class 0's mean and its positive variance.
    mean1, variance1: the same for class 1. The two variances may differ.
    """
    def log_density(mean, variance):
        return -0.5 * np.log(2 * np.pi * variance) - (x - mean) ** 2 / (2 * variance)

    return log_density(mean1, variance1) - log_density(mean0, variance0)


threshold = "3 + ln(1.5) / (2 * c)"


threshold_limit = 3


thresholds = [3 + np.log(1.5) / (2 * c) for c in (1, 2, 3)]


posteriors_at_4 = [1 / (1 + 1.5 * np.exp(-2 * c)) for c in (1, 2, 3)]


same_label_x = 3.7


less_sure_x = 3.05


true_claims = "b, d"


quiz_one_of_two_copied = "0.3546612443924434"


quiz_undo_the_copies = "t + (z - t) / c"


quiz_accurate_though_dependent = "d"


quiz_second_column = "d"
