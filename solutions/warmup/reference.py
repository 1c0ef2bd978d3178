# Generated from the master notebook by `autograder build`. Edit the master, not this file.
import numpy as np



rate = 8 / 12


rate_formula = "(h + alpha) / (n + 2*alpha)"


def smoothed_rate(tosses, alpha):
    """The smoothed rate of heads, as one number.

    tosses: array of shape (n,), with 1 for heads and 0 for tails. It may be empty.
    alpha: the pseudo-count, any positive number.
    """
    return (np.sum(tosses) + alpha) / (len(tosses) + 2 * alpha)


quiz_more_tosses = "b"
