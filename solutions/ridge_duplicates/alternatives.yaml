- name: sum_of_shares
  question: smallest_penalty
  code: smallest_penalty = "c * λ * (s/c)**2"

- name: negative_power
  question: effective_strength
  code: effective_strength = "lambda * c^(-1)"

- name: sum_of_shares
  question: fitted_log_odds
  code: fitted_log_odds = "c * (s/c) * x + b"

- name: run_together
  question: lasso_splits
  code: lasso_splits = "DCB"

- name: loop
  question: objective
  code: |
    import math

    def objective(w, b, X, y, lam):
        total = lam * sum(weight * weight for weight in w)
        for row, label in zip(X, y):
            z = b + sum(weight * value for weight, value in zip(w, row))
            margin = z if label == 1 else -z
            total += max(-margin, 0) + math.log1p(math.exp(-abs(margin)))
        return total

- name: scipy_log_sigmoid
  question: objective
  code: |
    from scipy.special import log_expit

    def objective(w, b, X, y, lam):
        z = b + X.dot(w)
        return -(y @ log_expit(z) + (1 - y) @ log_expit(-z)) + lam * np.linalg.norm(w) ** 2

- name: scipy_optimiser
  question: fit_copies
  code: |
    from scipy.optimize import minimize

    def fit_copies(x, y, c, lam):
        def cost(theta):
            z = np.tile(x[:, None], c) @ theta[1:] + theta[0]
            return np.sum(np.logaddexp(0, z) - y * z) + lam * theta[1:] @ theta[1:]

        theta = minimize(cost, np.zeros(c + 1)).x
        return theta[1:], theta[0]

- name: total_then_divide
  question: fit_copies
  code: |
    import math

    def fit_copies(x, y, c, lam):
        s = b = 0.0
        for _ in range(12):
            g_s, g_b, h_ss, h_sb, h_bb = 2 * lam / c * s, 0.0, 2 * lam / c, 0.0, 0.0
            for value, label in zip(x.tolist(), y.tolist()):
                p = 1 / (1 + math.exp(-b - s * value))
                g_s += (p - label) * value
                g_b += p - label
                h_ss += p * (1 - p) * value**2
                h_sb += p * (1 - p) * value
                h_bb += p * (1 - p)
            determinant = h_ss * h_bb - h_sb**2
            s -= (h_bb * g_s - h_sb * g_b) / determinant
            b -= (h_ss * g_b - h_sb * g_s) / determinant
        return [[s / c] * c, b]

- name: one_scaled_column
  question: fit_copies
  code: |
    def fit_copies(x, y, c, lam):
        A = np.c_[np.sqrt(c) * x, np.ones(len(x))]
        D = np.diag([1, 0])
        theta = np.zeros(2)
        for _ in range(20):
            p = 1 / (1 + np.exp(-A @ theta))
            H = A.T @ np.diag(p * (1 - p)) @ A + 2 * lam * D
            theta = theta - np.linalg.inv(H) @ (A.T @ (p - y) + 2 * lam * D @ theta)
        return np.full(c, theta[0] / np.sqrt(c)), theta[1]

- name: gradient_descent
  question: fit_copies
  code: |
    def fit_copies(x, y, c, lam):
        X = np.repeat(x[:, None], c, axis=1).astype(float)
        rate = 1 / (np.sum(X**2) / 4 + len(x) / 4 + 2 * lam)
        w, b = np.zeros(c), 0.0
        for _ in range(1000):
            errors = 1 / (1 + np.exp(-X @ w - b)) - y
            w, b = w - rate * (X.T @ errors + 2 * lam * w), b - rate * errors.sum()
        return w, b

- name: four_decimals
  question: limit_intercept
  code: limit_intercept = -0.7885

- name: four_decimals
  question: limit_total
  code: limit_total = 1.2993

- name: odds_ratio
  question: limit_total
  code: limit_total = "ln(11/3)"

- name: limited_memory_optimiser
  question: fit_copies
  code: |
    from scipy.optimize import minimize

    def fit_copies(x, y, c, lam):
        def cost(theta):
            z = theta[:-1].sum() * x + theta[-1]
            return np.sum(np.logaddexp(0, z) - y * z) + lam * theta[:-1] @ theta[:-1]

        theta = minimize(cost, np.zeros(c + 1), method="L-BFGS-B").x
        return theta[:-1], theta[-1]

- name: halved_steps
  question: fit_copies
  replace:
    theta -= step: theta -= step / 2

- name: loose_stopping_rule
  question: fit_copies
  replace:
    np.abs(step).max() <= 1e-8: np.linalg.norm(gradient) < 1e-4

- name: conjugate_gradients
  question: fit_copies
  code: |
    from scipy.optimize import minimize
    from scipy.special import expit

    def fit_copies(x, y, c, lam):
        def cost_and_gradient(theta):
            w, z = theta[:-1], theta[:-1].sum() * x + theta[-1]
            errors = expit(z) - y
            cost = np.sum(np.logaddexp(0, z) - y * z) + lam * w @ w
            return cost, np.append(errors @ x + 2 * lam * w, errors.sum())

        theta = minimize(cost_and_gradient, np.zeros(c + 1), jac=True, method="CG").x
        return theta[:-1], theta[-1]
