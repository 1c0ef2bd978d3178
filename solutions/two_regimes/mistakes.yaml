- name: prior_left_out
  question: cell_log_odds
  title: These are log-likelihood ratios, without the prior
  advice: The classes differ in size. Compare the two counts in a column directly, rather than their shares of each row.
  code: cell_log_odds = np.log([1 / 6, 1 / 2, 3 / 2, 9 / 2])
  example: If an input occurs 10 times in class 1 and 2 times in class 0, its log-odds are $\ln 5$, whatever the class sizes.

- name: intercept_is_prior
  question: population_fit
  title: The intercept holds the prior alone
  advice: $b$ is the log-odds when every feature is off, and a feature that is off has a likelihood ratio too.
  code: population_fit = np.log([9, 3, 2])
  example: With equal priors and one feature of rates 0.8 in class 1 and 0.6 in class 0, $b = \ln(0.2/0.4)$, not 0.

- name: ratio_of_rates
  question: population_fit
  title: The weights ignore what an absent feature says
  advice: A weight is the change in log-odds when its feature goes from 0 to 1, so both of the feature's values enter it.
  code: population_fit = np.log([3, 1.5, 1 / 3])
  example: >-
    With rates 0.8 and 0.6, the log-likelihood ratio goes from $\ln(0.2/0.4)$ to $\ln(0.8/0.6)$. The weight is the
    difference.

- name: best_in_error_rate
  question: limit_guarantee
  title: Logistic regression is credited with the lower error rate
  advice: Ask what logistic regression optimises. It is not the number of errors.
  code: limit_guarantee = "a"
  example: Look again at the error counts that the experiment prints for the dependent population.
  cards: [better_limit_not_certain]

- name: boundary_is_everything
  question: separable_rows
  title: The likelihood is taken to depend on the boundary alone
  advice: Scaling leaves the decisions alone, but changes the probabilities.
  code: separable_rows = "a"
  example: A row of class 1 has probability $\sigma(1) = 0.73$ at log-odds 1, and $\sigma(2) = 0.88$ at twice that.
  cards: [separable_meaning]

- name: unbounded_likelihood
  question: separable_rows
  title: The likelihood is taken to be unbounded
  advice: The conditional likelihood is a product of probabilities of labels.
  code: separable_rows = "d"
  example: A row of class 1 has probability $\sigma(5) = 0.993$ at log-odds 5.

- name: degenerate_samples
  question: draw_samples
  title: Degenerate samples are kept
  advice: A small draw can miss a class, and then no classifier can be fitted. Count each class's rows before you keep a draw.
  replace:
    ">= 2": ">= 0"
  call: draw_samples(np.array([0, 0, 0, 0, 0, 1, 1]), [4], 3, np.random.default_rng(0))

- name: one_row_suffices
  question: draw_samples
  title: A class with a single row is let through
  advice: One row gives a variance of zero. Ask for two of each class.
  replace:
    ">= 2": ">= 1"
  call: draw_samples(np.array([0, 0, 0, 0, 0, 1, 1]), [4], 3, np.random.default_rng(0))

- name: with_replacement
  question: draw_samples
  title: A sample can hold a row twice
  advice: The rows of a sample must all differ, so draw them without replacement.
  replace:
    ", replace=False": ""
  call: draw_samples(np.array([0, 0, 0, 1, 1, 1]), [6], 1, np.random.default_rng(0))

- name: single_repeat
  question: draw_samples
  title: The samples of one size are all the same
  advice: Make a new draw for every repeat. Copies of one sample average to that sample's luck.
  replace:
    "[draw(size) for _ in range(repeats)]": "[draw(size)] * repeats"
  call: draw_samples(np.array([0, 0, 0, 1, 1, 1]), [5], 2, np.random.default_rng(0))
  cards: [why_repeats]

- name: scores_training_rows
  question: learning_curves
  title: These are the errors on the training rows
  advice: Training error rewards memorising, and is lowest for the smallest samples. Predict `X_test`, and compare with `y_test`.
  replace:
    X_test) != y_test: X[rows]) != y[rows]
  call: learning_curves([commonest_label], toy_samples, toy_X, toy_y, toy_X_test, toy_y_test)
  cards: [learning_curve]

- name: accuracy_for_error
  question: learning_curves
  title: These are accuracies, not error rates
  advice: Count the predictions that differ from the true labels.
  replace:
    "!= y_test": == y_test
  call: learning_curves([commonest_label], toy_samples, toy_X, toy_y, toy_X_test, toy_y_test)
  cards: [learning_curve]

- name: single_repeat
  question: learning_curves
  title: The results are those of the first sample of each size
  advice: Train on every sample in the list, and average the error rates.
  replace:
    for rows in group: for rows in group[:1]
  call: learning_curves([commonest_label], toy_samples, toy_X, toy_y, toy_X_test, toy_y_test)
  cards: [why_repeats]

- name: different_samples
  question: learning_curves
  title: Each learner's results come from only some of the samples
  advice: Every learner trains on all of them, so that the luck of the draw is the same for each.
  replace:
    for rows in group: "for rows in group[i :: len(learners)]"
  call: learning_curves([commonest_label] * 2, toy_samples, toy_X, toy_y, toy_X_test, toy_y_test)
  cards: [paired_samples]

- name: sample_divisor
  question: learning_curves
  title: The standard deviation divides by one less than the number of samples
  advice: The task asks for NumPy's default divisor, which is also defined for a single sample.
  replace:
    np.std(errors): np.std(errors, ddof=1)
  call: learning_curves([commonest_label], toy_samples, toy_X, toy_y, toy_X_test, toy_y_test)

- name: default_penalty
  question: fit_logistic
  title: The fit does not follow `lam`
  advice: >-
    Whatever `lam` is, your fit is the one that scikit-learn's default penalty gives. That is a real penalty, which
    can change who wins on small samples.
  replace:
    "C=1 / (2 * lam), ": ""
  call: fit_logistic(toy_X, toy_y, lam=10)
  cards: [library_penalty]

- name: half_penalty
  question: fit_logistic
  title: The penalty is half as strong as asked
  advice: >-
    Your fit is the one for $\lambda/2$. Write down the objective that your solver minimises, and compare its factor
    of $\lVert w \rVert^2$ with the task's.
  replace:
    1 / (2 * lam): 1 / lam
  call: fit_logistic(toy_X, toy_y, lam=10)

- name: strength_for_inverse
  question: fit_logistic
  title: A larger `lam` gives a weaker penalty
  advice: >-
    It should give a stronger one. If you use scikit-learn, note that its $C$ multiplies the loss, not the penalty.
  replace:
    1 / (2 * lam): lam
  call: fit_logistic(toy_X, toy_y, lam=10)
  cards: [library_penalty]

- name: penalised_intercept
  question: fit_logistic
  title: The intercept is shrunk towards 0
  advice: >-
    Your fit treats $b$ as one more penalised weight. The `liblinear` solver does that, and so does a penalty that
    covers a column of ones.
  replace:
    tol=1e-8: solver="liblinear", tol=1e-8
  call: fit_logistic(toy_X, toy_y, lam=10)

- name: separate_variances
  question: pooled_naive_bayes
  title: The labels are those of a model with separate variances
  advice: That is ordinary Gaussian naive Bayes. Use one variance for each feature, shared by all the classes.
  code: |
    def pooled_naive_bayes(X_train, y_train, X_test):
        classes, counts = np.unique(y_train, return_counts=True)
        means = np.array([X_train[y_train == label].mean(axis=0) for label in classes])
        variances = np.array([X_train[y_train == label].var(axis=0) for label in classes])
        terms = np.log(variances) + (X_test[:, None, :] - means) ** 2 / variances
        return classes[(np.log(counts) - terms.sum(axis=2) / 2).argmax(axis=1)]
  call: pooled_naive_bayes(np.array([[-1], [1], [0], [20]]), np.array([0, 0, 1, 1]), np.array([[-9]]))
  cards: [like_for_like]

- name: total_variance
  words: pooled_without_centring
  question: pooled_naive_bayes
  title: The labels match a variance taken about the overall mean
  replace:
    np.mean((X_train - means[index]) ** 2, axis=0): X_train.var(axis=0)
  call: pooled_naive_bayes(np.array([[-1], [1], [-1], [1], [9], [11]]), np.array([0, 0, 0, 0, 1, 1]), np.array([[6]]))

- name: unweighted_pooling
  question: pooled_naive_bayes
  title: The labels match a variance in which every class counts equally
  advice: Average over rows, not over classes, so that a larger class counts for more.
  replace:
    np.mean((X_train - means[index]) ** 2, axis=0): np.mean([X_train[index == k].var(axis=0) for k in range(len(classes))], axis=0)
  call: pooled_naive_bayes(np.array([[0], [0], [0], [0], [0], [12]]), np.array([0, 0, 0, 0, 1, 1]), np.array([[4.7]]))

- name: prior_left_out
  question: pooled_naive_bayes
  title: The labels are those for equal priors
  advice: Add the log of each class's share of the training rows to its score.
  replace:
    np.log(counts / len(y_train)) - distances: -distances
  call: pooled_naive_bayes(np.array([[-1], [1], [-1], [1], [1], [3]]), np.array([0, 0, 0, 0, 1, 1]), np.array([[1.2]]))

- name: half_lost
  question: pooled_naive_bayes
  title: The distances count double against the prior
  advice: The log density has $(x - \mu)^2 / (2v)$, and the log prior is added to it whole. Check the factor of each.
  replace:
    distances / 2: distances
  call: pooled_naive_bayes(np.array([[-1], [1], [-1], [1], [1], [3]]), np.array([0, 0, 0, 0, 1, 1]), np.array([[1.25]]))

- name: index_for_label
  question: pooled_naive_bayes
  title: Column numbers are returned in place of labels
  advice: Look the winning index up in the sorted labels.
  replace:
    classes[scores.argmax(axis=1)]: scores.argmax(axis=1)
  call: pooled_naive_bayes(toy_X, toy_y + 5, toy_X_test)

- name: pooling_lowers_limit
  question: supported
  title: Pooling is credited with a lower limit
  advice: In this world the classes really have equal variances, so separate estimates converge to the pooled ones.
  code: supported = "bcef"
  example: Two estimates of one quantity can differ in their noise and still have the same limit.
  cards: [like_for_like]

- name: curves_must_cross
  question: supported
  title: The early lead is taken to be guaranteed
  advice: The early lead is a tendency, against a rival with almost no penalty. Look at the right-hand panel again.
  code: supported = "bdf"
  example: A penalty also trades variance for bias, just as the naive assumption does.
  cards: [own_limit]

- name: absent_class_not_counted
  question: draw_samples
  title: A sample can lack a class altogether
  advice: Every class of the whole pool needs two rows, including a class that the draw has missed.
  replace:
    for label in classes: for label in np.unique(y[rows])
  call: draw_samples(np.array([0] * 12 + [1] * 2), [4], 3, np.random.default_rng(0))

- name: divisor_n_minus_k
  question: pooled_naive_bayes
  title: The labels match a pooled variance with the unbiased divisor
  advice: Divide by the number of rows, $n$, without taking off the number of classes.
  replace:
    np.mean((X_train - means[index]) ** 2, axis=0): np.sum((X_train - means[index]) ** 2, axis=0) / (len(y_train) - len(classes))
  call: pooled_naive_bayes(np.array([[-1], [1], [-1], [1], [1], [3]]), np.array([0, 0, 0, 0, 1, 1]), np.array([[1.4]]))

- name: two_rows_refused
  question: draw_samples
  title: Draws with exactly two rows of a class are thrown away
  advice: A draw is degenerate only if a class has *fewer* than two rows in it.
  replace:
    '>= 2': '> 2'
  example: Five rows from two classes would never do, although a split of two and three is usable.

- name: columns_standardised
  question: fit_logistic
  title: The penalty falls on the weights of standardised columns
  advice: The objective penalises the weights of the columns as they are given. Fit to `X` itself.
  replace:
    .fit(X, y): .fit(X / X.std(axis=0), y)
    model.coef_[0]: model.coef_[0] / X.std(axis=0)
  call: fit_logistic(np.array([[0], [10], [20]]), np.array([0, 0, 1]), 1)

- name: far_rows_to_first_class
  question: pooled_naive_bayes
  title: Rows far from every class all get the first label
  advice: >-
    Their scores are very low. Compare them as logarithms, since the densities all round to 0, and start any search
    for the best from $-\infty$.
  replace:
    scores.argmax: np.exp(scores).argmax
  call: pooled_naive_bayes(np.array([[0], [2], [4], [6]]), np.array([0, 0, 1, 1]), np.array([[70]]))

- words: ties_to_last
  question: pooled_naive_bayes
  title: A tie goes to the label that sorts last
  replace:
    classes[scores.argmax(axis=1)]: classes[::-1][scores[:, ::-1].argmax(axis=1)]
  call: pooled_naive_bayes(np.array([[0], [2], [4], [6]]), np.array([0, 0, 1, 1]), np.array([[3]]))

- name: default_stopping
  question: fit_logistic
  title: Under a weak penalty the solver gives up early
  advice: >-
    Your fit is where scikit-learn stops by default. On separable rows the objective is then nearly flat, but its
    minimum is still some way off. Pass a smaller `tol`, as the task suggests.
  replace:
    "tol=1e-8, ": ""
  call: fit_logistic(np.array([[-1], [1]]), np.array([0, 1]), lam=0.00001)
