- name: four_decimals
  question: smoothed_table
  code: smoothed_table = [[0.0667, 0.0667, 0.3333, 0.2667, 0.2667], [0.3333, 0.2667, 0.0667, 0.0667, 0.2667]]

- name: fractions_as_text
  question: smoothed_table
  code: smoothed_table = [["1/15", "1/15", "1/3", "4/15", "4/15"], ["1/3", "4/15", "1/15", "1/15", "4/15"]]

- name: three_figures
  question: joints
  code: joints = [(7.41e-4, 2.96e-3), (0.0356, 0.00889), (0.00237, 0.0119), (0.00370, 0.000741)]

- name: from_rounded_table
  question: hand_scores
  code: |
    hand_scores = np.round(
        np.log(0.5)
        + np.array([[1, 1, 1, 0, 0], [0, 0, 0, 1, 1], [1, 0, 0, 0, 2], [1, 0, 2, 0, 0]])
        @ np.log([[0.0667, 0.0667, 0.3333, 0.2667, 0.2667], [0.3333, 0.2667, 0.0667, 0.0667, 0.2667]]).T,
        3,
    )

- name: from_odds_of_spam
  question: p_spam
  code: p_spam = [odds / (1 + odds) for odds in (4, 1 / 4, 5, 1 / 5)]

- name: from_odds_of_ham
  question: p_spam
  code: p_spam = [round(1 / (1 + odds), 4) for odds in (1 / 4, 4, 1 / 5, 5)]

- name: with_coefficient
  question: p_spam
  code: |
    p_spam = [
        orders * spam / (orders * ham + orders * spam)
        for orders, ham, spam in [(6, 5, 20), (2, 16, 4), (3, 16, 80), (3, 25, 5)]
    ]

- name: decimals
  question: unsmoothed_joints
  code: unsmoothed_joints = [(0.0, 0.0), (0.045, 0.0), (0.0, 0.018)]

- name: undefined_in_words
  question: unsmoothed_p_spam
  code: unsmoothed_p_spam = ["undefined", 0, 1]

- name: python_nan
  question: unsmoothed_p_spam
  code: unsmoothed_p_spam = (float("nan"), 0.0, 1.0)

- name: lists
  question: word_probabilities
  code: |
    def word_probabilities(counts, alpha):
        return [[(count + alpha) / (sum(row) + alpha * len(row)) for count in row] for row in counts]

- name: guarded_in_float32
  question: word_probabilities
  replace:
    padded.sum(axis=1, keepdims=True): np.float32(padded.sum(axis=1, keepdims=True) + 1e-9)

- name: token_by_token
  question: log_joints
  code: |
    import math


    def log_joints(X, prior, theta):
        scores = [[math.log(p) for p in prior] for _ in X]
        for row, counts in zip(scores, X):
            for j, count in enumerate(counts):
                for _ in range(int(count)):
                    for k in range(len(prior)):
                        row[k] += math.log(theta[k][j])
        return scores

- name: guarded_in_float32
  question: log_joints
  replace:
    X @ np.log(theta).T: np.float32(X) @ np.log(np.float32(theta) + 1e-9).T

- name: counted_in_a_loop
  question: factors_until_zero
  code: |
    def lifetime(kind, p):
        product, steps = kind(1), 0
        while product > 0:
            product, steps = product * kind(p), steps + 1
        return steps


    factors_until_zero = [[lifetime(kind, p) for p in (0.5, 0.1, 0.01, 0.001)] for kind in (np.float64, np.float32)]

- name: scipy
  question: log_sum_exp
  code: |
    def log_sum_exp(scores):
        from scipy.special import logsumexp

        return logsumexp(scores, axis=1)

- name: lists
  question: log_sum_exp
  code: |
    import math


    def log_sum_exp(scores):
        return [max(row) + math.log(math.fsum(math.exp(s - max(row)) for s in row)) for row in scores]

- name: pairwise
  question: log_sum_exp
  code: |
    import functools


    def log_sum_exp(scores):
        return [functools.reduce(np.logaddexp, row) for row in scores]

- name: in_float32
  question: log_sum_exp
  replace:
    "top = scores": "scores = np.float32(scores); top = scores"

- name: scipy
  question: posteriors
  code: |
    def posteriors(scores):
        from scipy.special import softmax

        return softmax(scores, axis=1)

- name: less_log_evidence
  question: posteriors
  code: |
    def posteriors(scores):
        return np.exp(scores - np.logaddexp.reduce(scores.astype(float), axis=1)[:, None])

- name: inverse_cdf
  question: sample_message
  code: |
    import bisect
    import itertools


    def sample_message(theta, k, length, rng):
        edges = list(itertools.accumulate(theta[k]))[:-1]
        return [bisect.bisect(edges, rng.random()) for _ in range(length)]

- name: shuffled_counts
  question: sample_message
  code: |
    def sample_message(theta, k, length, rng):
        return rng.permutation(np.repeat(np.arange(len(theta[k])), rng.multinomial(length, theta[k])))

- name: scaled_copy
  question: sample_message
  replace:
    return rng.choice: die = theta[k].copy(); die /= die.sum(); return rng.choice
    p=theta[k]: p=die

- name: own_log_sum_exp
  question: outlier_scores
  code: |
    def outlier_scores(scores, lengths):
        return [-value / length for value, length in zip(log_sum_exp(scores), lengths)]

- name: in_float32
  question: outlier_scores
  replace:
    reduce(scores,: reduce(np.float32(scores),

- name: weighted_geometric_mean
  question: perplexities
  code: |
    def perplexities(X, theta):
        return [[1 / np.prod(die ** (counts / counts.sum())) for die in theta] for counts in X]

- name: in_bits
  question: perplexities
  code: |
    def perplexities(X, theta):
        return 2 ** -np.einsum("nv,kv,n->nk", X, np.log2(theta), 1 / X.sum(axis=1))

- name: guarded_in_float32
  question: perplexities
  replace:
    X @ np.log(theta).T: np.float32(X) @ np.log(np.float32(theta) + 1e-9).T

- name: in_float32
  question: posteriors
  replace:
    np.exp(scores - top): np.exp(np.float32(scores) - np.float32(top))
