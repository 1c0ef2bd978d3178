- name: stratified_shuffle
  question: split_rows
  code: |
    from sklearn.model_selection import StratifiedShuffleSplit

    def split_rows(X, y, seed):
        train, test = next(StratifiedShuffleSplit(1, test_size=0.3, random_state=seed).split(X, y))
        return [X[train], X[test], y[train], y[test]]

- name: adjacent_copies
  question: naive_log_odds
  code: |
    def naive_log_odds(X_train, y_train, X_test, c):
        model = GaussianNB().fit(np.repeat(X_train, c, axis=1), y_train)
        return [one - zero for zero, one in model.predict_log_proba(np.repeat(X_test, c, axis=1))]

- name: scaled_evidence
  question: naive_log_odds
  code: |
    def naive_log_odds(X_train, y_train, X_test, c):
        model = GaussianNB().fit(X_train, y_train)
        prior = np.log(model.class_prior_)
        return (prior + c * (model.predict_joint_log_proba(X_test) - prior)) @ [-1, 1]

- name: loop
  question: confidence_report
  code: |
    def confidence_report(p, y, p_before):
        report = dict(accuracy=0, changed=0, extreme=0, extreme_errors=0)
        for now, truth, before in zip(p, y, p_before):
            right = int(now > 0.5) == int(truth)
            report["accuracy"] += right / len(p)
            report["changed"] += (now > 0.5) != (before > 0.5)
            if abs(now - 0.5) > 0.49:
                report["extreme"] += 1
                report["extreme_errors"] += not right
        return report

- name: two_columns
  question: clipped_log_loss
  replace:
    log_loss(y, p): log_loss(y, np.column_stack([1 - p, p]))

- name: by_hand
  question: clipped_log_loss
  code: |
    def clipped_log_loss(p, y):
        p = np.clip(p, 2.0**-52, 1 - 2.0**-52)
        return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))

- name: scipy
  question: exact_log_loss
  code: |
    from scipy.special import log_expit

    def exact_log_loss(z, y):
        return -np.mean(y * log_expit(z) + (1 - y) * log_expit(-z))

- name: loop
  question: exact_log_loss
  code: |
    import math

    def exact_log_loss(z, y):
        return sum(max(u, 0) - u * label + math.log1p(math.exp(-abs(u))) for u, label in zip(z, y)) / len(z)

- name: three_decimals
  question: largest_charge
  code: largest_charge = 36.044

- name: expanded
  question: copied_log_odds
  code: copied_log_odds = "c*z_1 - (c - 1)*t"

- name: one_fraction
  question: flip_edge
  code: flip_edge = "(c - 1)*t/c"

- name: histograms
  question: reliability
  code: |
    def reliability(p, y, bins):
        count, total, ones = (np.histogram(p, bins, (0, 1), weights=w)[0] for w in (None, p, 1.0 * y))
        used = count > 0
        return [list(total[used] / count[used]), list(ones[used] / count[used]), list(count[used])]

- name: pipeline
  question: logistic_probabilities
  code: |
    def logistic_probabilities(X_train, y_train, X_test):
        model = make_pipeline(StandardScaler(), LogisticRegression(solver="newton-cholesky", tol=1e-10))
        return model.fit(X_train, y_train).predict_proba(X_test)[:, 1]

- name: explicit_folds
  question: calibrated_probabilities
  code: |
    from sklearn.model_selection import StratifiedKFold

    def calibrated_probabilities(X_train, y_train, X_test, method):
        model = CalibratedClassifierCV(GaussianNB(), method=method, cv=StratifiedKFold(5))
        return [1 - row[0] for row in model.fit(X_train, y_train).predict_proba(X_test)]

- name: as_a_list
  question: spoils_estimate
  code: spoils_estimate = ["D", "B"]

- name: clips_the_true_class
  question: clipped_log_loss
  replace:
    log_loss(y, p): -np.log(np.clip(np.where(y == 1, p, 1 - p), 2**-52, 1)).mean()

- name: scaled_by_hand
  question: logistic_probabilities
  code: |
    def logistic_probabilities(X_train, y_train, X_test):
        mean, sd = X_train.mean(axis=0), X_train.std(axis=0)
        model = LogisticRegression(solver="newton-cg").fit((X_train - mean) / sd, y_train)
        return 1 / (1 + np.exp(-model.decision_function((X_test - mean) / sd)))

- name: by_the_larger_probability
  question: confidence_report
  replace:
    (p < 0.01) | (p > 0.99): np.maximum(p, 1 - p) > 0.99

- name: linear_when_large
  question: exact_log_loss
  replace:
    np.logaddexp(0, -towards_truth): np.where(towards_truth < -30, -towards_truth, np.log1p(np.exp(-towards_truth)))

- name: in_float32
  question: calibrated_probabilities
  replace:
    fit(X_train,: fit(np.float32(X_train),

- name: stochastic_solver
  question: logistic_probabilities
  replace:
    LogisticRegression(): LogisticRegression(solver="saga", random_state=0)

- name: gradient_descent
  question: logistic_probabilities
  code: |
    from scipy.special import expit

    def logistic_probabilities(X_train, y_train, X_test):
        scaler = StandardScaler().fit(X_train)
        X, y = scaler.transform(X_train), y_train == np.unique(y_train)[1]
        rate = 1 / (X.size / 4 + 1)
        w, b = np.zeros(X.shape[1]), 0.0
        for _ in range(2000):
            errors = expit(X @ w + b) - y
            w, b = w - rate * (X.T @ errors + w), b - rate * errors.sum()
        return expit(scaler.transform(X_test) @ w + b)
