- name: roots_in_reverse
  question: thresholds
  replace:
    for sign in (-1, 1)): for sign in (-1, 1))[::-1]

- name: polynomial_roots
  question: thresholds
  code: |
    def thresholds(mean0, sd0, mean1, sd1, prior1):
        def score(mean, sd, prior):
            return -np.poly([mean, mean]) / (2 * sd**2) + [0, 0, np.log(prior / sd)]

        roots = np.roots(score(mean1, sd1, prior1) - score(mean0, sd0, 1 - prior1))
        return roots[np.isreal(roots)].real

- name: numerical_integration
  question: bayes_error
  code: |
    def bayes_error(mean0, sd0, mean1, sd1, prior1, cuts):
        from scipy.integrate import quad

        def lower(x):
            return min((1 - prior1) * NormalDist(mean0, sd0).pdf(x), prior1 * NormalDist(mean1, sd1).pdf(x))

        return quad(lower, -np.inf, np.inf)[0]

- name: probe_each_interval
  question: bayes_error
  code: |
    def bayes_error(mean0, sd0, mean1, sd1, prior1, cuts):
        bells = [(1 - prior1, NormalDist(mean0, sd0)), (prior1, NormalDist(mean1, sd1))]
        if not cuts:
            return min(prior1, 1 - prior1)
        inside = [cuts[0] - 1, *[(a + b) / 2 for a, b in zip(cuts, cuts[1:])], cuts[-1] + 1]
        error = 0
        for left, x, right in zip([-np.inf, *cuts], inside, [*cuts, np.inf]):
            prior, bell = min(bells, key=lambda pair: pair[0] * pair[1].pdf(x))
            error += prior * (bell.cdf(right) - bell.cdf(left))
        return error

- name: three_decimals
  question: vanishing_prior
  code: vanishing_prior = 0.815

- name: two_fractions
  question: weight_formula
  code: weight_formula = "μ_1/v - μ_0/v"

- name: through_the_midpoint
  question: intercept_formula
  code: intercept_formula = "logit(pi1) - (mu1 - mu0)/v * (mu0 + mu1)/2"

- name: three_decimals
  question: diagonal_rule
  code: diagonal_rule = (1.0, -6.0, 0.153)

- name: arithmetic
  question: correlated_rule
  code: correlated_rule = np.array([35 / 8, -45 / 4, np.log(3 / 7) - 25 / 8])

- name: inverse_and_quadratic_forms
  question: linear_rule
  code: |
    def linear_rule(mean0, mean1, covariance, prior1):
        precision = np.linalg.inv(covariance)
        b = np.log(prior1) - np.log(1 - prior1) + (mean0 @ precision @ mean0 - mean1 @ precision @ mean1) / 2
        return [list(precision @ mean1 - precision @ mean0), float(b)]

- name: cholesky
  question: linear_rule
  code: |
    def linear_rule(mean0, mean1, covariance, prior1):
        from scipy.linalg import cho_factor, cho_solve
        from scipy.special import logit

        w = cho_solve(cho_factor(covariance), mean1 - mean0)
        return w, logit(prior1) - 0.5 * np.dot(w, mean0 + mean1)

- name: outer_products
  question: fit_gaussians
  code: |
    def fit_gaussians(X, y, model):
        classes = sorted(set(y.tolist()))
        sizes, means, scatters = [], [], []
        for label in classes:
            rows = [row.astype(float) for row, own in zip(X, y) if own == label]
            mean = sum(rows) / len(rows)
            sizes.append(len(rows))
            means.append(mean)
            scatters.append(sum(np.outer(row - mean, row - mean) for row in rows))
        covariances = [scatter / size for scatter, size in zip(scatters, sizes)]
        if model == "naive":
            covariances = [np.diag(np.diag(matrix)) for matrix in covariances]
        if model == "lda":
            covariances = [sum(scatters) / len(y) for _ in classes]
        return classes, [size / len(y) for size in sizes], means, covariances

- name: scipy_log_density
  question: gaussian_scores
  code: |
    def gaussian_scores(X, priors, means, covariances):
        from scipy.stats import multivariate_normal

        columns = [multivariate_normal(mean, matrix).logpdf(X) for mean, matrix in zip(means, covariances)]
        return np.column_stack(columns) + np.log(priors)

- name: cholesky
  question: gaussian_scores
  code: |
    def gaussian_scores(X, priors, means, covariances):
        def score(x, k):
            root = np.linalg.cholesky(covariances[k])
            white = np.linalg.solve(root, x - means[k])
            return np.log(priors[k]) - np.log(np.sqrt(2 * np.pi) * np.diag(root)).sum() - white @ white / 2

        return [[score(x, k) for k in range(len(priors))] for x in X]

- name: half_angle
  question: angle_between
  code: |
    import math

    def angle_between(u, v):
        u, v = u / math.hypot(*u), v / math.hypot(*v)
        return math.degrees(2 * math.atan2(math.hypot(*(u - v)), math.hypot(*(u + v))))

- name: error_function
  question: midpoint_accuracy
  code: |
    import math

    def midpoint_accuracy(w, delta, covariance):
        features = range(len(w))
        variance = sum(w[i] * covariance[i][j] * w[j] for i in features for j in features)
        margin = sum(w[i] * delta[i] for i in features) / 2
        return (1 + math.erf(margin / math.sqrt(2 * variance))) / 2

- name: other_order
  question: free_directions
  code: free_directions = ("135", 45.0)

- name: from_the_slider
  question: largest_angle
  code: largest_angle = 58.2

- name: nearest_degree
  question: costliest_direction
  code: costliest_direction = 7

- name: three_decimals
  question: largest_loss
  code: largest_loss = 0.136

- name: lists_throughout
  question: fit_gaussians
  code: |
    def fit_gaussians(X, y, model):
        classes = sorted(set(y.tolist()))
        priors = [np.mean(y == k) for k in classes]
        matrices = [np.cov(X[y == k].astype(float).T, bias=True) for k in classes]
        if model == "naive":
            matrices = [np.diag(np.diag(matrix)) for matrix in matrices]
        if model == "lda":
            matrices = [sum(p * matrix for p, matrix in zip(priors, matrices))] * len(classes)
        return [classes, priors, [X[y == k].mean(axis=0) for k in classes], matrices]

- name: logs_apart
  question: intercept_formula
  code: intercept_formula = "ln(pi1) - ln(1 - pi1) - (mu1 - mu0)*(mu1 + mu0)/2/v"

- name: guarded_in_float32
  question: angle_between
  replace:
    u @ v / (np.linalg.norm(u) * np.linalg.norm(v)): np.float32(u @ v) / (np.linalg.norm(np.float32(u)) * np.linalg.norm(np.float32(v)) + 1e-9)

- name: guarded_in_float32
  question: thresholds
  replace:
    sd0**2, sd1**2: np.float32(sd0**2 + 1e-9), np.float32(sd1**2 + 1e-9)
    'if a == 0:': 'if abs(a) < 1e-12:'

- name: guarded
  question: linear_rule
  replace:
    solve(covariance,: solve(covariance + 1e-9 * np.eye(len(mean0)),

- name: in_float32
  question: fit_gaussians
  replace:
    X[y == label]: np.float32(X[y == label])
