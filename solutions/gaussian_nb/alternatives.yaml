- name: fractions_as_text
  question: hand_priors
  code: hand_priors = ("1/2", "50%")

- name: three_decimals
  question: hand_means
  code: hand_means = np.array([[2.333, 2.333], [4.333, 3.333]])

- name: mean_of_squares
  question: hand_variances
  code: hand_variances = [[44 / 6 - (14 / 6) ** 2, 1.889], [122 / 6 - (26 / 6) ** 2, 2.222]]

- name: three_decimals
  question: hand_parts
  code: hand_parts = (-1.318, -0.025)

- name: three_decimals
  question: hand_log_densities
  code: hand_log_densities = [[-1.355, -1.355], [-1.711, -1.343]]

- name: rounded_terms
  question: hand_scores
  code: hand_scores = [-3.403, -3.747]

- name: rounded_up
  question: hand_log_odds
  code: hand_log_odds = -0.344

- name: rounded_down
  question: hand_log_odds
  code: hand_log_odds = -0.346

- name: from_rounded_scores
  question: hand_posterior
  code: hand_posterior = 0.415

- name: list_in_another_order
  question: training_errors
  code: training_errors = ["K", "F", "G"]

- name: mean_of_squares
  question: fit
  replace:
    rows.var(axis=0): (rows**2).mean(axis=0) - rows.mean(axis=0) ** 2

- name: with_floor
  question: fit
  replace:
    rows.var(axis=0): rows.var(axis=0) + 1e-9 * X.var(axis=0).max()

- name: lists
  question: fit
  code: |
    def fit(X, y):
        classes = sorted(set(y.tolist()))
        priors, means, variances = [], [], []
        for label in classes:
            rows = [row for row, own in zip(X.tolist(), y) if own == label]
            columns = list(zip(*rows))
            priors.append(len(rows) / len(y))
            means.append([sum(column) / len(rows) for column in columns])
            variances.append(
                [sum((t - mean) ** 2 for t in column) / len(rows) for column, mean in zip(columns, means[-1])]
            )
        return [classes, priors, means, variances]

- name: statistics_module
  question: fit
  code: |
    from statistics import fmean, pvariance

    def fit(X, y):
        groups = {}
        for row, label in zip(X.astype(float).tolist(), y.tolist()):
            groups.setdefault(label, []).append(row)
        classes = sorted(groups)

        def table(statistic):
            return [[statistic(column) for column in zip(*groups[label])] for label in classes]

        return classes, [len(groups[label]) / len(y) for label in classes], table(fmean), table(pvariance)

- name: guarded_in_float32
  question: fit
  replace:
    rows.var(axis=0): np.float32(rows).var(axis=0) + 1e-9

- name: scipy_log_density
  question: class_scores
  code: |
    def class_scores(X, priors, means, variances):
        from scipy.stats import norm

        columns = [norm.logpdf(X, mean, np.sqrt(v)).sum(axis=1) for mean, v in zip(means, variances)]
        return np.column_stack(columns) + np.log(priors)

- name: diagonal_multivariate_normal
  question: class_scores
  code: |
    def class_scores(X, priors, means, variances):
        from scipy.stats import multivariate_normal

        scores = np.zeros((len(X), len(priors)))
        for k, prior in enumerate(priors):
            scores[:, k] = np.log(prior) + multivariate_normal(means[k], np.diag(variances[k])).logpdf(X)
        return scores

- name: loops
  question: class_scores
  code: |
    import math

    def class_scores(X, priors, means, variances):
        def score(row, k):
            total = math.log(priors[k])
            for x, mean, v in zip(row, means[k], variances[k]):
                total -= math.log(math.sqrt(2 * math.pi * v)) + (x - mean) ** 2 / v / 2
            return total

        return [[score(row, k) for k in range(len(priors))] for row in X]

- name: scipy_softmax
  question: posteriors
  code: |
    def posteriors(scores):
        from scipy.special import softmax

        return softmax(scores, axis=1)

- name: log_sum_exp
  question: posteriors
  code: |
    def posteriors(scores):
        return [np.exp(row - np.logaddexp.reduce(row)) for row in scores]

- name: pairwise_differences
  question: posteriors
  code: |
    def posteriors(scores):
        return 1 / np.exp(scores[:, None, :] - scores[:, :, None]).sum(axis=2)

- name: lists
  question: predict
  code: |
    def predict(scores, classes):
        return [classes[row.index(max(row))] for row in scores.tolist()]

- name: largest_posterior
  question: predict
  replace:
    scores.argmax: posteriors(np.float32(scores)).argmax

- name: one_fraction
  question: square_coefficient
  code: square_coefficient = "(v_1 - v_0) / (2 * v_0 * v_1)"

- name: one_fraction
  question: linear_coefficient
  code: linear_coefficient = "(μ1*v0 - μ0*v1) / (v0*v1)"

- name: lists
  question: floor_variances
  code: |
    from statistics import pvariance

    def floor_variances(variances, X, epsilon=1e-9):
        largest = max(pvariance([float(t) for t in column]) for column in X.T) or 1
        return [[v + epsilon * largest for v in row] for row in variances]

- name: guarded_variances
  question: class_scores
  replace:
    np.pi * variances): np.pi * (variances + 1e-9))
    (2 * variances): (2 * (variances + 1e-9))

- name: in_float32
  question: class_scores
  replace:
    "gaps = X": "X, means, variances = map(np.float32, (X, means, variances)); gaps = X"

- name: in_float32
  question: posteriors
  replace:
    scores - scores.max(axis=1, keepdims=True): np.float32(scores) - np.float32(scores).max(axis=1, keepdims=True)

- name: in_float32
  question: floor_variances
  replace:
    variances + epsilon * scale: np.float32(variances + epsilon * scale)

- name: allows_for_rounding
  question: floor_variances
  replace:
    largest > 0: largest > 1e-12
