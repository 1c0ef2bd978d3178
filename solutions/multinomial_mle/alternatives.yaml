- name: term_by_term
  question: multiplier
  code: multiplier = "N_3 + (N_2 + N_1)"

- name: one_less_the_rest
  question: mle_formula
  code: mle_formula = "1 - (N2 + N3) / (N1 + N2 + N3)"

- name: blend_with_uniform
  question: smoothed_formula
  code: smoothed_formula = "N/(N + α*V) * Nj/N + α*V/(N + α*V) / V"

- name: greek
  question: dirichlet_a
  code: dirichlet_a = "1 + α"

- name: three_decimals
  question: theta_small
  code: theta_small = np.array([[0.467, 0.2, 0.267, 0.067], [0.167, 0.25, 0.167, 0.417]])

- name: fractions
  question: theta_small
  code: |
    from fractions import Fraction

    theta_small = [[Fraction(n, 15) for n in (7, 3, 4, 1)], [Fraction(n, 12) for n in (2, 3, 2, 5)]]

- name: four_decimals
  question: p_politics
  code: p_politics = 0.9284

- name: rounded_log_odds
  question: p_politics
  code: p_politics = 1 / (1 + np.exp(-2.563))

- name: loops_and_lists
  question: fit_multinomial
  code: |
    def fit_multinomial(X, y, alpha):
        classes = sorted(set(y.tolist()))
        counts = {label: [alpha] * X.shape[1] for label in classes}
        for row, label in zip(X.tolist(), y.tolist()):
            for word, count in enumerate(row):
                counts[label][word] += count
        prior = [y.tolist().count(label) / len(y) for label in classes]
        return classes, prior, [[count / sum(row) for count in row] for row in counts.values()]

- name: sparse_membership
  question: fit_multinomial
  code: |
    from scipy import sparse

    def fit_multinomial(X, y, alpha):
        classes, index = np.unique(y, return_inverse=True)
        members = sparse.csr_array((np.ones(len(y)), (index, np.arange(len(y)))))
        counts = (members @ sparse.csr_array(X.astype(float))).toarray() + alpha
        return classes, np.bincount(index) / len(y), counts / counts.sum(axis=1)[:, None]

- name: with_coefficient
  question: class_scores
  code: |
    from scipy.special import gammaln

    def class_scores(X, prior, theta):
        coefficient = gammaln(X.sum(axis=1) + 1) - gammaln(X + 1).sum(axis=1)
        return coefficient[:, None] + np.log(prior) + (X[:, None, :] * np.log(theta)).sum(axis=2)

- name: loops
  question: class_scores
  code: |
    import math

    def class_scores(X, prior, theta):
        return [
            [math.log(p) + sum(int(x) * math.log(t) for x, t in zip(row, die)) for p, die in zip(prior, theta)]
            for row in X
        ]

- name: scipy_log_softmax
  question: log_posteriors
  code: |
    from scipy.special import log_softmax

    def log_posteriors(scores):
        return log_softmax(scores, axis=1)

- name: shift_each_row
  question: log_posteriors
  code: |
    def log_posteriors(scores):
        return [row - max(row) - np.log(sum(np.exp(row - max(row)))) for row in scores]

- name: lists
  question: linear_rule
  code: |
    import math

    def linear_rule(prior, theta):
        w = [math.log(one) - math.log(zero) for zero, one in zip(*theta)]
        return [w, math.log(prior[1]) - math.log(1 - prior[1])]

- name: guarded_in_float32
  question: linear_rule
  replace:
    np.log(theta[1] / theta[0]): np.log(np.float32(theta[1]) + 1e-9) - np.log(np.float32(theta[0]) + 1e-9)

- name: affine_form
  question: presence_log_odds
  code: |
    from scipy.special import logit

    def presence_log_odds(X_train, y_train, X_test, alpha=1.0):
        zero, one = [
            (np.count_nonzero(X_train[y_train == k], axis=0) + alpha) / (np.sum(y_train == k) + 2 * alpha)
            for k in (0, 1)
        ]
        b = logit(y_train.mean()) + np.log((1 - one) / (1 - zero)).sum()
        return np.minimum(X_test, 1) @ (logit(one) - logit(zero)) + b

- name: scipy_distribution
  question: presence_log_odds
  code: |
    from scipy.stats import bernoulli

    def presence_log_odds(X_train, y_train, X_test, alpha=1.0):
        def score(rows):
            rate = (np.count_nonzero(rows, axis=0) + alpha) / (len(rows) + 2 * alpha)
            return np.log(len(rows)) + bernoulli.logpmf((X_test != 0) * 1, rate).sum(axis=1)

        return list(score(X_train[y_train == 1]) - score(X_train[y_train == 0]))

- name: guarded_in_float32
  question: presence_log_odds
  replace:
    present @ np.log(rate) + (1 - present) @ np.log1p(-rate): np.log(np.float32(np.where(present, rate, 1 - rate)) + 1e-9).sum(axis=1)

- name: loops
  question: race
  code: |
    def race(first, second, X_train, y_train, X_test, y_test):
        accuracies = []
        for model in [first, second]:
            labels = [0 if z <= 0 else 1 for z in model(X_train, y_train, X_test)]
            accuracies.append(sum(a == b for a, b in zip(labels, y_test)) / len(y_test))
        return accuracies

- name: list_of_letters
  question: race_reading
  code: race_reading = ["D", "A"]

- name: guarded_in_float32
  question: class_scores
  replace:
    X @ np.log(theta).T: np.float32(X) @ np.log(np.float32(theta) + 1e-9).T

- name: in_float32
  question: log_posteriors
  replace:
    np.logaddexp.reduce(scores,: np.logaddexp.reduce(np.float32(scores),
