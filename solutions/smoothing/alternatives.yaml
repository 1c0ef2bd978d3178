- name: logit_form
  question: rate_term
  code: rate_term = "h*logit(θ) + nk*log(1 - θ)"

- name: by_substitution
  question: prior_mle
  code: |
    prior_mle = "1 / (1 + n1/n0 + n2/n0)"
    stationary_prior = "n_0 / λ"

- name: one_fraction
  question: rate_mle
  code: curvature = "-(h - 2*h*theta + n_k*theta**2) / (theta*(1 - theta))**2"

- name: two_decimals
  question: three_of_ten
  code: |
    mle_value = "3/10"
    curvature_value = -47.62

- name: reordered
  question: beta_posterior
  code: posterior_b = "b - (h - n_k)"

- name: from_exponents
  question: map_formula
  code: map_formula = "1 / (1 + (n_k - h + b - 1)/(h + a - 1))"

- name: four_decimals
  question: five_estimates
  code: |
    modes = (0.3, 0.3333, 0.2667)
    means = ["1/3", 0.3571]

- name: greek
  question: matching_prior
  code: |
    a_for_mode = "1 + α"
    a_for_mean = "α"

- name: listed
  question: limits
  code: true_statements = ["F", "A", "D"]

- name: posterior_mean_in_loops
  question: fit
  code: |
    def fit(X, y, alpha):
        classes = sorted(set(y.tolist()))
        priors, theta = [], []
        for label in classes:
            rows = [row for row, own in zip(X.tolist(), y) if own == label]
            priors.append(len(rows) / len(y))
            betas = [(alpha + sum(bits), alpha + len(bits) - sum(bits)) for bits in zip(*rows)]
            theta.append([a / (a + b) for a, b in betas])
        return classes, priors, theta

- name: one_hot_shrinkage
  question: fit
  code: |
    def fit(X, y, alpha):
        classes = np.unique(y)
        members = (classes[:, None] == y).astype(float)
        sizes = members.sum(axis=1, keepdims=True)
        trust = sizes / (sizes + 2 * alpha)
        return classes, members.mean(axis=1), trust * (members @ X / sizes) + (1 - trust) / 2

- name: xlogy
  question: safe_scores
  code: |
    def safe_scores(priors, theta, X):
        from scipy.special import xlog1py, xlogy

        bits = X[:, None, :].astype(float)
        return np.log(priors) + (xlogy(bits, theta) + xlog1py(1 - bits, -theta)).sum(axis=2)

- name: masks
  question: safe_scores
  code: |
    def safe_scores(priors, theta, X):
        on = X.astype(float)
        scores = np.log(priors) + on @ np.log(np.where(theta > 0, theta, 1)).T
        scores += (1 - on) @ np.log(np.where(theta < 1, 1 - theta, 1)).T
        scores[on @ (theta == 0).T + (1 - on) @ (theta == 1).T > 0] = -np.inf
        return scores

- name: loops
  question: safe_scores
  code: |
    import math

    def safe_scores(priors, theta, X):
        def score(prior, rates, row):
            factors = [prior] + [rate if on else 1 - rate for rate, on in zip(rates, row)]
            return -math.inf if 0 in factors else sum(map(math.log, factors))

        return [[score(prior, rates, row) for prior, rates in zip(priors, theta)] for row in X]

- name: nan_terms_skipped
  question: safe_scores
  code: |
    def safe_scores(priors, theta, X):
        bits = X[:, None, :]
        with np.errstate(all="ignore"):
            terms = bits * np.log(theta) + (1 - bits) * np.log(1 - theta)
        return np.log(priors) + np.nansum(terms, axis=2)

- name: in_float32
  question: safe_scores
  replace:
    "factors = np.where": "theta = np.float32(theta); factors = np.where"

- name: loops
  question: count_damage
  code: |
    def count_damage(theta, scores):
        return [
            sum(rate in (0, 1) for rate in theta.flat),
            sum(min(row) == -np.inf for row in scores),
            sum(max(row) == -np.inf for row in scores),
        ]

- name: array_of_floats
  question: count_damage
  code: |
    def count_damage(theta, scores):
        finite = np.isfinite(scores).sum(axis=1)
        marked = [theta * (1 - theta) == 0, finite < scores.shape[1], finite == 0]
        return np.array([np.count_nonzero(marks) for marks in marked], dtype=float)

- name: in_float32
  question: count_damage
  replace:
    "degenerate = (": "theta, scores = np.float32(theta), np.float32(scores); degenerate = ("

- name: lists
  question: measure
  code: |
    def measure(classes, scores, y):
        predicted = [classes[row.index(max(row))] for row in scores.tolist()]
        right = sum(guess == label for guess, label in zip(predicted, y))
        return right / len(y), [predicted.count(label) / len(y) for label in classes]

- name: lowest_float_for_vetoes
  question: measure
  replace:
    scores.argmax: np.nan_to_num(np.float32(scores)).argmax

- name: centred_pseudo_inverse
  question: affine_gap
  code: |
    def affine_gap(X, z):
        X, z = X - X.mean(axis=0), z - z.mean()
        return max(abs(X @ np.linalg.pinv(X) @ z - z))

- name: in_float32
  question: affine_gap
  replace:
    lstsq(design, z,: lstsq(np.float32(design), np.float32(z),

- name: four_decimals
  question: heavy_rates
  code: |
    rate_range = (0.2222, 0.7778)
    data_weight = "5/9"

- name: from_rounded_rates
  question: heavy_weights
  code: word_weights = [np.log(0.2024 / 0.7976 * 0.9762 / 0.0238), np.log(0.3333 / 0.6667 * 0.7667 / 0.2333)]

- name: from_rounded_rates
  question: imbalance
  code: |
    unseen_term = np.log(0.7727 / 0.7826)
    prior_term = -0.08

- name: in_float32
  question: fit
  replace:
    (counts + alpha) /: np.float32(counts + alpha) /
    None] + 2 * alpha): None] + 2 * alpha).astype(np.float32)

- name: weighted_rows
  question: fit
  code: |
    def fit(X, y, alpha):
        classes, sizes = np.unique(y, return_counts=True)
        weights = 1 / (sizes[:, None] + 2 * alpha)
        return classes, sizes / len(y), ((classes[:, None] == y) * weights) @ X + alpha * weights
