- name: unstratified
  question: split_rows
  title: The split is not stratified
  advice: Pass the labels as `stratify`. Otherwise the class shares, and with them the fitted prior, vary with the draw.
  replace:
    ", stratify=y": ""
  call: split_rows(np.arange(10).reshape(10, 1), np.array([0] * 7 + [1] * 3), seed=2)[3]
  cards: [stratified_split]

- name: fixed_seed
  question: split_rows
  title: The split is always the one for seed 0
  advice: It should follow `seed`, or the experiment with 100 splits sees one split 100 times.
  replace:
    random_state=seed: random_state=0
  call: split_rows(toy_X, toy_y, seed=1)[1]

- name: repeats_rows
  question: naive_log_odds
  title: The copies have no effect
  advice: >-
    Your log-odds are those of the original table, whatever $c$ is. The model should see tables of the shapes $(n,
    cd)$ and $(m, cd)$. Repeating rows would change no mean, variance or prior.
  replace:
    np.tile(X_train, (1, c)), y_train: np.tile(X_train, (c, 1)), np.tile(y_train, c)
    np.tile(X_test, (1, c)): X_test
  call: naive_log_odds(toy_X, toy_y, toy_queries, c=2)
  cards: [double_counting]

- name: one_copy_too_many
  question: naive_log_odds
  title: There is one copy too many
  advice: $c$ is the total number of copies, the original included.
  replace:
    X_train, (1, c): X_train, (1, c + 1)
    X_test, (1, c): X_test, (1, c + 1)
  call: naive_log_odds(toy_X, toy_y, toy_queries, c=1)

- name: wrong_column
  question: naive_log_odds
  title: The log-odds have the wrong sign
  advice: Positive log-odds should favour the label that sorts last, which is the second of `model.classes_`.
  replace:
    scores[:, 1] - scores[:, 0]: scores[:, 0] - scores[:, 1]
  call: naive_log_odds(toy_X, toy_y, toy_queries, c=1)

- name: through_probabilities
  question: naive_log_odds
  title: Very large log-odds come out infinite
  advice: >-
    They should be finite. A probability that has underflowed to 0 cannot be recovered by a logarithm, so stay in
    logs throughout.
  replace:
    model.predict_joint_log_proba(np.tile(X_test, (1, c))): np.log(model.predict_proba(np.tile(X_test, (1, c))))
  call: naive_log_odds(toy_X, toy_y, np.array([[900, 900]]), c=1)

- name: no_floor
  question: naive_log_odds
  title: The log-odds are those of a model with no variance floor
  advice: >-
    The task asks for the floor of the default `var_smoothing`. When the columns have very different scales, it
    changes the smallest variances.
  replace:
    GaussianNB(): GaussianNB(var_smoothing=0)
  call: naive_log_odds(toy_X * [1000, 0.01], toy_y, toy_queries * [1000, 0.01], c=1)
  cards: [floor_and_scale]

- name: prior_multiplied
  question: naive_log_odds
  title: The prior is copied along with the columns
  advice: >-
    Your result is $c$ times the log-odds of the original table. But the model has one prior, however wide the
    table.
  code: |
    def naive_log_odds(X_train, y_train, X_test, c):
        scores = GaussianNB().fit(X_train, y_train).predict_joint_log_proba(X_test)
        return c * (scores[:, 1] - scores[:, 0])
  call: naive_log_odds(toy_X, toy_y, toy_queries, c=2)

- name: upper_tail_only
  question: confidence_report
  title: Only the upper tail counts as extreme
  advice: A probability near 0 is just as confident, about class 0. Count both tails.
  replace:
    (p < 0.01) | (p > 0.99): p > 0.99
  call: confidence_report(np.array([0.001, 0.999]), np.array([1, 1]), np.array([0.2, 0.8]))

- name: lower_tail_only
  question: confidence_report
  title: Only the lower tail counts as extreme
  advice: A probability near 1 is just as confident, about class 1. Count both tails.
  replace:
    (p < 0.01) | (p > 0.99): p < 0.01
  call: confidence_report(np.array([0.001, 0.999]), np.array([1, 1]), np.array([0.2, 0.8]))

- name: all_errors
  question: confidence_report
  title: The count of extreme errors is that of all errors
  advice: Count the rows that are both wrong and extreme.
  replace:
    extreme & wrong: wrong
  call: confidence_report(np.array([0.6, 0.999]), np.array([0, 0]), np.array([0.6, 0.8]))

- name: probabilities_compared
  question: confidence_report
  title: Rows count as changed although their decision is the same
  advice: A row counts only if its two probabilities give different decisions.
  replace:
    decision != (p_before > 0.5): p != p_before
  call: confidence_report(np.array([0.9]), np.array([1]), np.array([0.7]))

- name: tie_to_class_one
  question: confidence_report
  title: A tie goes to class 1
  advice: The decision is class 1 only when $p$ is strictly above ½.
  replace:
    decision = p > 0.5: decision = p >= 0.5
  call: confidence_report(np.array([0.5, 0.9]), np.array([1, 1]), np.array([0.1, 0.9]))

- name: labels_for_probabilities
  question: clipped_log_loss
  title: This is the loss of the decisions, not of the probabilities
  advice: >-
    A decision is a probability of 0 or 1, so its loss only counts errors, at the highest price. Charge each row by
    `p` itself.
  replace:
    log_loss(y, p): log_loss(y, (p > 0.5).astype(float))
  call: clipped_log_loss(np.array([0.6, 0.6]), np.array([1, 0]))
  cards: [log_loss_charge]

- name: wrong_column
  question: clipped_log_loss
  title: Each row is charged for the other class
  advice: "`p` belongs to class 1. If you build two columns, `1 - p` comes first."
  replace:
    log_loss(y, p): log_loss(y, 1 - p)
  call: clipped_log_loss(np.array([0.9, 0.1]), np.array([1, 0]))
  cards: [log_loss_charge]

- name: other_clip
  question: clipped_log_loss
  title: A row that is certain and wrong is charged too little
  advice: >-
    Your charge is that for a probability of $10^{-15}$. The task clips at $2^{-52}$, and for such a row the clip
    alone decides the charge.
  replace:
    log_loss(y, p): log_loss(y, np.clip(p, 1e-15, 1 - 1e-15))
  call: clipped_log_loss(np.array([0.0, 0.5, 0.5]), np.array([1, 0, 1]))

- name: wraps_sklearn
  question: exact_log_loss
  title: The loss comes from scikit-learn
  advice: The task is to work from $z$ yourself. The library takes probabilities and clips them, so it is not exact.
  code: |
    def exact_log_loss(z, y):
        return log_loss(y, 1 / (1 + np.exp(-z)), labels=[0, 1])
  call: exact_log_loss(np.array([100.0, 0.0]), np.array([0, 1]))

- name: still_clipped
  question: exact_log_loss
  title: The charge for a row is capped
  advice: >-
    A wrong row should cost more, the larger $|z|$ is. A probability that is rounded or clipped has lost that size,
    so simplify $-\ln \sigma(z)$ on paper first.
  replace:
    np.logaddexp(0, -towards_truth): -np.log(np.clip(1 / (1 + np.exp(-towards_truth)), 2.0**-52, 1))
  call: exact_log_loss(np.array([100.0, 0.0]), np.array([0, 1]))

- name: overflow
  question: exact_log_loss
  title: A confidently wrong row gives an infinite loss
  advice: >-
    Its loss is finite, but $e^{u}$ overflows in float64 beyond $u \approx 710$. `np.logaddexp(0, u)` gives $\ln(1 +
    e^u)$ without forming it.
  replace:
    np.logaddexp(0, -towards_truth): np.log(1 + np.exp(-towards_truth))
  call: exact_log_loss(np.array([800.0]), np.array([0]))

- name: wrong_column
  question: exact_log_loss
  title: Each row is charged for the other class
  advice: Large positive $z$ with $y = 1$ should cost almost nothing. Check the sign in the exponent.
  replace:
    np.where(y == 1, z, -z): np.where(y == 1, -z, z)
  call: exact_log_loss(np.array([5.0]), np.array([1]))
  cards: [log_loss_charge]

- name: summed_loss
  question: exact_log_loss
  title: The charges are summed
  advice: Take the mean, so that test sets of different sizes can be compared.
  replace:
    np.mean: np.sum
  call: exact_log_loss(np.zeros(4), np.array([0, 1, 1, 1]))

- name: lost_sign
  question: largest_charge
  title: The minus sign is missing
  advice: A charge is *minus* the log of a probability, so it is never negative.
  code: largest_charge = -52 * np.log(2)
  example: A true class with probability $1/8$ costs $-\ln(1/8) = 2.079$.
  cards: [log_loss_charge]

- name: prior_multiplied
  question: copied_log_odds
  title: The prior is multiplied too
  advice: $z_1$ is a prior term plus a log-likelihood ratio. Only one of them comes from the columns.
  code: copied_log_odds = "c*z1"
  example: If the columns say nothing, the log-odds equal $t$, and copying the columns must leave them there.

- name: prior_counted_again
  question: copied_log_odds
  title: The log-odds are taken for the log-likelihood ratio alone
  advice: $z_1$ already contains the prior term. Separate it out before you multiply.
  code: copied_log_odds = "t + c*z1"
  example: At $c = 1$ the formula must give back $z_1$.

- name: edge_in_evidence
  question: flip_edge
  title: This is the edge for the log-likelihood ratio, not for the log-odds
  advice: Set $z_c = 0$ and solve for $z_1$, which includes the prior term.
  code: flip_edge = "-t/c"
  example: At $c = 1$ nothing changes, so the interval must shrink to the point 0.

- name: edge_in_the_limit
  question: flip_edge
  title: This is the edge for infinitely many copies
  advice: >-
    A finite number of copies overturns the prior only if the log-likelihood ratio is large enough in size. Solve
    $z_c = 0$.
  code: flip_edge = "t"
  example: At $c = 1$ nothing changes, so the interval must shrink to the point 0.

- name: one_past_the_end
  question: reliability
  title: A probability of 1 gets an interval of its own
  advice: The last interval includes its right end, so a probability of 1 belongs with those just below it.
  replace:
    np.minimum((p * bins).astype(int), bins - 1): (p * bins).astype(int)
  call: reliability(np.array([0.9, 1.0]), np.array([0, 1]), bins=2)

- name: interval_centres
  question: reliability
  title: The centres of the intervals stand for the mean probabilities
  advice: Average the probabilities themselves. An overconfident model puts them at the very edge of an interval.
  replace:
    np.array([p[rows].mean() for rows in members]): (np.unique(interval) + 0.5) / bins
  call: reliability(np.array([0.98, 0.96]), np.array([0, 1]), bins=2)
  cards: [reliability_diagram]

- name: accuracy_for_fraction
  question: reliability
  title: The table holds accuracies, not fractions of class 1
  advice: Compare like with like. $p$ is the probability of class 1, so count the rows that are in class 1.
  replace:
    y[rows].mean(): ((p > 0.5) == y)[rows].mean()
  call: reliability(np.array([0.1, 0.2]), np.array([0, 0]), bins=2)
  cards: [reliability_diagram]

- name: empty_intervals_kept
  question: reliability
  title: Empty intervals are kept
  advice: An empty interval has no mean. Leave it out of all three arrays.
  replace:
    in np.unique(interval): in range(bins)
  call: reliability(np.array([0.1, 0.2]), np.array([0, 1]), bins=2)

- name: scaler_refitted_on_test
  question: logistic_probabilities
  title: The test rows are scaled by their own statistics
  advice: >-
    Scale them by the means and scales of the training rows. One patient's result must not depend on who else is
    tested.
  replace:
    scaler.transform(X_test): scaler.fit_transform(X_test)
  call: logistic_probabilities(toy_X, toy_y, np.array([[5, 5]]))
  cards: [preprocessing_is_fitting]

- name: scaler_sees_test
  question: logistic_probabilities
  title: The scaler is fitted to the test rows as well
  advice: Learn the means and scales from the training rows alone.
  replace:
    .fit(X_train): .fit(np.vstack([X_train, X_test]))
  call: logistic_probabilities(toy_X, toy_y, np.array([[5, 5], [40, 40]]))
  cards: [preprocessing_is_fitting]

- name: not_standardised
  question: logistic_probabilities
  title: The probabilities are those of a fit to unscaled columns
  advice: Without scaling, the penalty falls hardest on the columns that happen to be measured in small numbers.
  code: |
    def logistic_probabilities(X_train, y_train, X_test):
        return LogisticRegression().fit(X_train, y_train).predict_proba(X_test)[:, 1]
  call: logistic_probabilities(toy_X / 100, toy_y, toy_queries / 100)

- words: wrong_column
  question: logistic_probabilities
  replace:
    "[:, 1]": "[:, 0]"
  call: logistic_probabilities(toy_X, toy_y, toy_queries)

- words: wrong_column
  question: calibrated_probabilities
  replace:
    "[:, 1]": "[:, 0]"
  call: calibrated_probabilities(toy_X, toy_y, toy_queries, "sigmoid")

- name: method_ignored
  question: calibrated_probabilities
  title: The calibration is always sigmoid
  advice: The kind of map should follow the argument `method`.
  replace:
    "method=method, ": ""
  call: calibrated_probabilities(toy_X, toy_y, toy_queries, "isotonic")
  cards: [isotonic_map]

- name: calibrated_on_seen_rows
  question: calibrated_probabilities
  title: The probabilities match a map learnt from rows that the model has seen
  advice: >-
    A model looks better on its own training rows than it is. In each fold, fit the model without the rows that
    calibrate it.
  code: |
    from sklearn.frozen import FrozenEstimator

    def calibrated_probabilities(X_train, y_train, X_test, method):
        fitted = FrozenEstimator(GaussianNB().fit(X_train, y_train))
        model = CalibratedClassifierCV(fitted, method=method).fit(X_train, y_train)
        return model.predict_proba(X_test)[:, 1]
  call: calibrated_probabilities(toy_X, toy_y, toy_queries, "sigmoid")
  cards: [calibration_folds]

- name: calibrated_on_test
  question: spoils_estimate
  title: Calibrating on the test rows is let through
  advice: A calibration map is fitted to labels, like any model. Rows that fitted it cannot also judge it.
  code: spoils_estimate = "d"
  example: An isotonic map fitted to three well-ordered rows gives them a loss of 0, whatever it does to a fourth.
  cards: [calibration_folds]

- name: selected_on_test
  question: spoils_estimate
  title: Choosing by test loss is let through
  advice: Choosing among settings is a kind of fitting, and needs rows of its own.
  code: spoils_estimate = "b"
  example: The best of twenty people guessing ten coin tosses scores well, and is no better at the eleventh.

- name: labels_as_signs
  question: exact_log_loss
  title: Every row of class 0 is charged the same
  advice: >-
    Each costs $\ln 2$ in your result, whatever its log-odds. One way to get that is a formula in the product $yz$,
    which needs the labels −1 and +1.
  replace:
    np.where(y == 1, z, -z): y * z
  call: exact_log_loss(np.array([-5.0]), np.array([0]))

- name: tie_before_to_class_one
  question: confidence_report
  title: A tie in the earlier probabilities goes to class 1
  advice: Use one rule for both arrays. The decision is class 1 only when the probability is strictly above ½.
  replace:
    p_before > 0.5: p_before >= 0.5
  call: confidence_report(np.array([0.2]), np.array([0]), np.array([0.5]))

- name: certain_rows_dropped
  question: reliability
  title: Rows with a probability of exactly 1 are dropped
  advice: The counts should add up to the number of rows. The last interval includes its right end.
  replace:
    "interval = np.minimum((p * bins).astype(int), bins - 1)": |-
      p, y = p[p < 1], y[p < 1]
          interval = (p * bins).astype(int)
  call: reliability(np.array([0.9, 1.0]), np.array([0, 1]), bins=2)

- name: edge_not_divided
  question: flip_edge
  title: This is the edge for c times the log-odds
  advice: In $z_c = 0$, the unknown $z_1$ is multiplied by $c$. Check that you have solved for $z_1$ itself.
  code: flip_edge = "t*(c - 1)"
  example: The columns of a row with $z_1 > t$ favour class 1, so no number of copies can flip it.

- name: training_scaler_blamed
  question: spoils_estimate
  title: Scaling by the training statistics is taken for a leak
  advice: Information may flow from the training rows to the test rows. It is the other direction that spoils an estimate.
  code: spoils_estimate = "bcd"
  example: A future patient's measurements will be scaled by the training statistics too.
  cards: [preprocessing_is_fitting]

- name: limits_count_as_extreme
  question: confidence_report
  title: Exactly 0.01 and 0.99 count as extreme
  advice: Both inequalities in the task are strict.
  replace:
    (p < 0.01) | (p > 0.99): (p <= 0.01) | (p >= 0.99)
  call: confidence_report(np.array([0.99]), np.array([1]), np.array([0.6]))

- name: added_not_clipped
  question: clipped_log_loss
  title: $\varepsilon$ is added to every probability
  advice: Clipping moves only the probabilities outside the interval, and leaves the others as they are.
  replace:
    log_loss(y, p): -np.log(np.where(y == 1, p, 1 - p) + 2**-52).mean()
  call: clipped_log_loss(np.array([2**-52, 0.5]), np.array([1, 0]))

- name: sample_divisor
  question: logistic_probabilities
  title: The columns are scaled with the divisor $n - 1$
  advice: Use the divisor $n$, as `StandardScaler` does. The scale decides how hard the penalty bites.
  replace:
    model = LogisticRegression(): |-
      scaler.scale_ = X_train.std(axis=0, ddof=1)
          model = LogisticRegression()
  call: logistic_probabilities(np.array([[0], [2]]), np.array([0, 1]), np.array([[3]]))

- name: columns_standardised
  question: calibrated_probabilities
  title: The columns are standardised first
  advice: >-
    Use the unscaled columns. The variance floor is set by the widest column, so rescaling them changes the model.
  replace:
    GaussianNB(): make_pipeline(StandardScaler(), GaussianNB())
  call: calibrated_probabilities(toy_X * [1000, 0.001], toy_y, toy_queries * [1000, 0.001], 'sigmoid')
