- name: four_decimals
  question: cell_log_odds
  code: cell_log_odds = (-1.0986, 0, 1.0986, 2.1972)

- name: four_decimals
  question: population_fit
  code: population_fit = [2.1972, 1.0986, -1.0986]

- name: nested_and_skipped
  question: draw_samples
  code: |
    from collections import Counter

    def draw_samples(y, sizes, repeats, rng):
        samples = [[] for _ in sizes]
        for _ in range(repeats):
            order = rng.permutation(len(y))
            for group, size in zip(samples, sizes):
                seen = Counter(y[order[:size]])
                if min(seen[label] for label in set(y)) > 1:
                    group.append(order[:size].tolist())
        return samples

- name: two_of_each_first
  question: draw_samples
  code: |
    def draw_samples(y, sizes, repeats, rng):
        def draw(size):
            sure = np.concatenate([rng.permutation(np.flatnonzero(y == k))[:2] for k in np.unique(y)])
            rest = rng.permutation(np.setdiff1d(np.arange(len(y)), sure))
            return np.sort(np.r_[sure, rest][:size])

        return [np.array([draw(size) for _ in range(repeats)]) for size in sizes]

- name: lists
  question: learning_curves
  code: |
    import statistics

    def learning_curves(learners, samples, X, y, X_test, y_test):
        def error(learner, rows):
            predicted = learner(X[rows], y[rows], X_test)
            return 1 - sum(bool(a == b) for a, b in zip(predicted, y_test)) / len(y_test)

        errors = [[[error(learner, rows) for rows in group] for group in samples] for learner in learners]
        return [[[summary(e) for e in row] for row in errors] for summary in (statistics.mean, statistics.pstdev)]

- name: looser_stopping
  question: fit_logistic
  replace:
    tol=1e-8, max_iter=5000: tol=1e-6

- name: newton_solver
  question: fit_logistic
  replace:
    tol=1e-8: solver="newton-cholesky"
    model.intercept_[0]: model.intercept_

- name: scipy
  question: fit_logistic
  code: |
    from scipy.optimize import minimize

    def fit_logistic(X, y, lam):
        def objective(v):
            return np.logaddexp(0, (1 - 2 * y) * (X @ v[1:] + v[0])).sum() + lam * v[1:] @ v[1:]

        best = minimize(objective, np.zeros(X.shape[1] + 1)).x
        return list(best[1:]), best[0]

- name: scipy_loop
  question: pooled_naive_bayes
  code: |
    from scipy.stats import norm

    def pooled_naive_bayes(X_train, y_train, X_test):
        labels = sorted(set(y_train))
        groups = [X_train[y_train == label] for label in labels]
        sd = np.sqrt(sum(len(group) * group.var(axis=0) for group in groups) / len(X_train))
        scores = [np.log(len(g)) + norm.logpdf(X_test, g.mean(axis=0), sd).sum(axis=1) for g in groups]
        return [labels[k] for k in np.argmax(scores, axis=0)]

- name: library_with_shared_variances
  question: pooled_naive_bayes
  code: |
    from sklearn.naive_bayes import GaussianNB

    def pooled_naive_bayes(X_train, y_train, X_test):
        model = GaussianNB(var_smoothing=0).fit(X_train, y_train)
        model.var_[:] = model.class_prior_ @ model.var_
        return model.predict(X_test)

- name: as_a_list
  question: supported
  code: supported = ["f", "b", "e"]

- name: linear_scores
  question: pooled_naive_bayes
  replace:
    np.sum((X_test[:, None, :] - means) ** 2 / variances, axis=2): np.sum(means**2 / variances, axis=1) - 2 * X_test @ (means / variances).T

- name: guarded_in_float32
  question: pooled_naive_bayes
  replace:
    ' / variances': ' / np.float32(variances + 1e-9)'

- name: limited_memory_on_the_mean
  question: fit_logistic
  code: |
    from scipy.optimize import minimize

    def fit_logistic(X, y, lam):
        def objective(v):
            return np.logaddexp(0, (1 - 2 * y) * (X @ v[1:] + v[0])).mean() + lam / len(y) * v[1:] @ v[1:]

        best = minimize(objective, np.zeros(X.shape[1] + 1), method="L-BFGS-B").x
        return best[1:], best[0]

- name: newton_by_hand
  question: fit_logistic
  code: |
    def fit_logistic(X, y, lam):
        A = np.c_[X, np.ones(len(y))]
        penalty = 2 * lam * np.diag([1] * X.shape[1] + [0])
        v = np.zeros(A.shape[1])
        for _ in range(25):
            p = 1 / (1 + np.exp(-A @ v))
            v -= np.linalg.solve((A.T * p * (1 - p)) @ A + penalty, A.T @ (p - y) + penalty @ v)
        return v[:-1], v[-1]

- name: gradient_descent
  question: fit_logistic
  code: |
    def fit_logistic(X, y, lam):
        A = np.c_[X, np.ones(len(y))]
        rate = 1 / (np.sum(A**2) / 4 + 2 * lam)
        v = np.zeros(A.shape[1])
        for _ in range(100_000):
            gradient = A.T @ (1 / (1 + np.exp(-A @ v)) - y) + 2 * lam * np.append(v[:-1], 0)
            if np.abs(gradient).max() < 1e-4:
                break
            v -= rate * gradient
        return v[:-1], v[-1]
