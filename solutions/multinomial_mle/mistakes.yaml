- name: unconstrained_derivative
  question: unconstrained
  title: The derivative is not zero at $\theta_j = N_j$
  advice: Differentiate one term $N_j \ln \theta_j$, and ask whether the result can be zero for a positive
    $\theta_j$.
  code: unconstrained = "a"
  example: The slope of $3 \ln t$ at $t = 3$ is 1, not 0.
  cards: [constraint]

- name: constraint_not_needed
  question: unconstrained
  title: The derivative is not zero anywhere on the simplex
  advice: Nothing in $\ell$ itself makes the words compete for probability. Only the constraint does.
  code: unconstrained = "b"
  example: $3 \ln s + \ln t$ has the slopes 4 and 4 at $(3/4, 1/4)$. They are equal, but not zero.
  cards: [constraint]

- name: slope_reversed
  question: unconstrained
  title: The slope has the wrong sign
  advice: The logarithm of a probability is negative, but its slope is not.
  code: unconstrained = "d"
  example: $\ln 0.2 = -1.61$ and $\ln 0.4 = -0.92$.
  cards: [constraint]

- name: multiplier_sign
  question: multiplier
  title: The multiplier has the opposite sign
  advice: That suits a Lagrangian that adds the constraint term. The one given subtracts it.
  code: multiplier = "-(N1 + N2 + N3)"
  example: For $2 \ln t - \lambda (t - 1)$, stationarity says $2/t = \lambda$, so $\lambda$ is positive.
  cards: [constraint]

- name: documents_for_tokens
  question: multiplier
  title: Documents are counted in place of tokens
  advice: Solve each stationarity condition for $\theta_j$, and put all three into the constraint.
  code: multiplier = "n"
  example: Cutting each document in two doubles the number of documents, yet leaves the Lagrangian as it
    was.
  cards: [token_share]

- words: document_denominator
  question: mle_formula
  code: mle_formula = "N1 / n"
  example: One document with the same word five times would give that word a probability of about 5.

- name: unconstrained_derivative
  question: mle_formula
  title: This is a count, not a probability
  advice: Stationarity gives $\theta_j$ only up to the multiplier. The constraint fixes that.
  code: mle_formula = "N1"
  example: A word seen 7 times would have the probability 7.
  cards: [constraint]

- words: two_alpha_denominator
  question: smoothed_formula
  code: smoothed_formula = "(Nj + alpha) / (N + 2*alpha)"

- name: one_alpha_denominator
  words: one_alpha_below
  question: smoothed_formula
  code: smoothed_formula = "(Nj + alpha) / (N + alpha)"
  example: With no data, every word would have probability 1.
  cards: [outcomes]

- name: classes_in_denominator
  question: smoothed_formula
  title: The denominator grows with the number of classes
  advice: Each class has its own die. What matters is how many faces it has.
  code: smoothed_formula = "(Nj + alpha) / (N + alpha*K)"
  example: With two classes, six words and no data, a class's probabilities would add up to 3.
  cards: [outcomes]

- words: document_denominator
  question: smoothed_formula
  code: smoothed_formula = "(Nj + alpha) / (n + alpha*V)"
  example: One document that repeats a word 50 times would give it a probability far above 1 in a small
    vocabulary.

- name: mean_for_mode
  question: dirichlet_a
  title: This prior matches the posterior mean, not the mode
  advice: Look at the exponent of $\theta_j$ in prior times likelihood. That exponent plays the part of
    the count.
  code: dirichlet_a = "alpha"
  example: With $a = 1$ the prior is flat, so the mode is the unsmoothed estimate.
  cards: [dirichlet]

- words: two_alpha_denominator
  question: theta_small
  code: theta_small = [[7 / 13, 3 / 13, 4 / 13, 1 / 13], [2 / 10, 3 / 10, 2 / 10, 5 / 10]]

- name: no_smoothing
  words: tokens_not_smoothed
  question: theta_small
  code: theta_small = [[6 / 11, 2 / 11, 3 / 11, 0], [1 / 8, 2 / 8, 1 / 8, 4 / 8]]
  example: Unsmoothed counts (5, 0) give the second word probability 0, so one token of it vetoes the class.

- words: seen_words_only
  question: theta_small
  code: theta_small = [[7 / 14, 3 / 14, 4 / 14, 1 / 14], [2 / 12, 3 / 12, 2 / 12, 5 / 12]]
  example: Counts (3, 0) would give $4/4$ and $1/4$, which add up to more than 1.

- words: document_denominator
  question: theta_small
  code: theta_small = [[7 / 7, 3 / 7, 4 / 7, 1 / 7], [2 / 6, 3 / 6, 2 / 6, 5 / 6]]
  example: One document with counts (5, 1) would give $6/3$ and $2/3$.

- words: normalised_over_classes
  question: theta_small
  code: theta_small = [[7 / 9, 3 / 6, 4 / 6, 1 / 6], [2 / 9, 3 / 6, 2 / 6, 5 / 6]]
  example: If two classes have the same counts, every word would get $1/2$, however common or rare it is.

- words: two_alpha_denominator
  question: p_politics
  code: p_politics = 0.942587

- words: binarised_query
  question: p_politics
  code: p_politics = 0.481881
  example: If a word is twice as likely in class 1, three tokens of it multiply the odds by 8, not by 2.

- words: prior_from_tokens
  question: p_politics
  code: p_politics = 0.934014
  example: With one document in each class the priors are equal, even if one has 90 tokens and the other
    10.

- name: no_prior
  words: no_prior_in_odds
  question: p_politics
  code: p_politics = 0.951131
  example: If nine documents in ten are class 0, an empty document has posterior 0.1 for class 1, not 0.5.

- words: absence_term
  question: p_politics
  code: p_politics = 0.924037
  example: An empty document involves no roll of the die, so its posterior is the prior.

- name: prior_smoothed
  words: document_prior_smoothed
  question: p_politics
  code: p_politics = 0.935885
  example: With one document in ten, a class has the prior 1/10, not 2/12.

- words: two_alpha_denominator
  question: fit_multinomial
  replace:
    alpha * X.shape[1]: 2 * alpha
  call: fit_multinomial(np.array([[4, 0, 1], [0, 1, 1], [1, 1, 0]]), np.array([3, 7, 7]), alpha=2)

- name: one_alpha_denominator
  words: one_alpha_below
  question: fit_multinomial
  replace:
    alpha * X.shape[1]: alpha
  call: fit_multinomial(np.array([[4, 0, 1], [0, 1, 1], [1, 1, 0]]), np.array([3, 7, 7]), alpha=2)
  cards: [outcomes]

- words: seen_words_only
  question: fit_multinomial
  replace:
    X.shape[1]: (counts > 0).sum(axis=1, keepdims=True)
  call: fit_multinomial(np.array([[4, 0, 1], [0, 1, 1], [1, 1, 0]]), np.array([3, 7, 7]), alpha=2)

- words: document_denominator
  question: fit_multinomial
  replace:
    counts.sum(axis=1, keepdims=True): sizes[:, None]
  call: fit_multinomial(np.array([[4, 0, 1], [0, 1, 1], [1, 1, 0]]), np.array([3, 7, 7]), alpha=2)

- words: normalised_over_classes
  question: fit_multinomial
  replace:
    (totals + alpha * X.shape[1]): (counts + alpha).sum(axis=0)
  call: fit_multinomial(np.array([[4, 0, 1], [0, 1, 1], [1, 1, 0]]), np.array([3, 7, 7]), alpha=2)

- words: prior_from_tokens
  question: fit_multinomial
  replace:
    sizes / len(y): totals[:, 0] / totals.sum()
  call: fit_multinomial(np.array([[4, 0, 1], [0, 1, 1], [1, 1, 0]]), np.array([3, 7, 7]), alpha=2)

- name: no_smoothing
  words: tokens_not_smoothed
  question: fit_multinomial
  replace:
    (counts + alpha) / (totals + alpha * X.shape[1]): counts / totals
  call: fit_multinomial(np.array([[4, 0, 1], [0, 1, 1], [1, 1, 0]]), np.array([3, 7, 7]), alpha=2)

- words: fixed_pseudo_count
  question: fit_multinomial
  replace:
    (counts + alpha) / (totals + alpha * X.shape[1]): (counts + 1) / (totals + X.shape[1])
  call: fit_multinomial(np.array([[4, 0, 1], [0, 1, 1], [1, 1, 0]]), np.array([3, 7, 7]), alpha=2)

- name: indices_for_labels
  question: fit_multinomial
  title: The classes are positions, not labels
  advice: Return the distinct values of `y` themselves, in sorted order.
  replace:
    return classes,: return np.arange(len(classes)),
  call: fit_multinomial(np.array([[4, 0, 1], [0, 1, 1], [1, 1, 0]]), np.array([3, 7, 7]), alpha=2)

- words: wraps_sklearn
  question: fit_multinomial
  code: |
    from sklearn.naive_bayes import MultinomialNB

    def fit_multinomial(X, y, alpha):
        model = MultinomialNB(alpha=alpha).fit(X, y)
        return model.classes_, np.exp(model.class_log_prior_), np.exp(model.feature_log_prob_)
  example: '`MultinomialNB().fit(X, y)` finds the right numbers, but the counting is then not your own.'

- name: prior_smoothed
  words: document_prior_smoothed
  question: fit_multinomial
  replace:
    sizes / len(y): (sizes + alpha) / (len(y) + alpha * len(classes))
  call: fit_multinomial(np.array([[4, 0, 1], [0, 1, 1], [1, 1, 0]]), np.array([7, 3, 3]), alpha=2)

- name: classes_not_sorted
  question: fit_multinomial
  title: The classes are in the order that they are met
  advice: Sort them, as `np.unique` does, so that the fit does not depend on the order of the rows.
  replace:
    np.unique(y, return_counts=True): 'map(np.array, zip(*{label: np.sum(y == label) for label in y}.items()))'
  call: fit_multinomial(np.array([[4, 0, 1], [0, 1, 1], [1, 1, 0]]), np.array([7, 3, 3]), alpha=2)

- name: unused_words_not_counted
  question: fit_multinomial
  title: A word that no document uses is left out of $V$
  advice: Every column of `X` gets the pseudo-count, used or not, so the denominator needs $\alpha$ once for each column.
  replace:
    X.shape[1]: X.any(axis=0).sum()
  call: fit_multinomial(np.array([[2, 1, 0], [1, 3, 0]]), np.array([0, 1]), alpha=1)

- words: binarised_query
  question: class_scores
  replace:
    X @: (X > 0) @
  call: np.diff(class_scores(np.array([[3, 0, 1]]), np.array([0.8, 0.2]), np.array([[0.1, 0.6, 0.3], [0.5,
    0.2, 0.3]])))

- name: no_prior
  words: no_prior_in_odds
  question: class_scores
  replace:
    'np.log(prior) + ': ''
  call: np.diff(class_scores(np.array([[3, 0, 1]]), np.array([0.8, 0.2]), np.array([[0.1, 0.6, 0.3], [0.5,
    0.2, 0.3]])))

- words: absence_term
  question: class_scores
  replace:
    X @ np.log(theta).T: X @ np.log(theta).T + (X == 0) @ np.log(1 - theta).T
  call: np.diff(class_scores(np.array([[3, 0, 1]]), np.array([0.8, 0.2]), np.array([[0.1, 0.6, 0.3], [0.5,
    0.2, 0.3]])))

- name: log_of_product
  question: class_scores
  title: Long documents get scores that are not finite
  advice: >-
    A long document's probability underflows to 0, and no logarithm can bring it back. Take logarithms first, then
    add.
  replace:
    X @ np.log(theta).T: np.log(np.prod(theta ** X[:, None, :], axis=2))
  call: np.diff(class_scores(np.array([[400, 0, 1]]), np.array([0.8, 0.2]), np.array([[0.1, 0.6, 0.3], [0.5,
    0.2, 0.3]])))

- words: prior_not_logged
  question: class_scores
  replace:
    np.log(prior): prior
  call: np.diff(class_scores(np.array([[0, 0]]), np.array([0.8, 0.2]), np.array([[0.1, 0.9], [0.5, 0.5]])))

- name: unshifted_exponentials
  question: log_posteriors
  title: Very negative scores give results that are not finite
  advice: Their exponentials all underflow to 0. Shift each row by its maximum first, or use a log-sum-exp helper.
  replace:
    scores - np.logaddexp.reduce(scores, axis=1, keepdims=True): scores - np.log(np.exp(scores).sum(axis=1,
      keepdims=True))
  call: log_posteriors(np.array([[-900.0, -902.0]]))

- name: log_of_posterior
  question: log_posteriors
  title: A class far behind the best gets $-\infty$
  advice: >-
    Its posterior is too small for a float, but the logarithm of that posterior is an ordinary number. Subtract the
    logarithm of the evidence from the scores.
  code: |
    def log_posteriors(scores):
        weights = np.exp(scores - scores.max(axis=1, keepdims=True))
        return np.log(weights / weights.sum(axis=1, keepdims=True))
  call: log_posteriors(np.array([[-1.0, -901.0]]))

- name: normalised_over_documents
  question: log_posteriors
  title: Columns are normalised in place of rows
  advice: A posterior compares the classes for one document, so reduce along `axis=1`.
  replace:
    axis=1: axis=0
  call: log_posteriors(np.array([[-1.0, -1.0], [-4.0, -4.0]]))

- name: one_maximum
  question: log_posteriors
  title: A row fails when another row has far higher scores
  advice: A long document's scores lie far below a short one's. Each row needs its own shift, by its own maximum.
  code: |
    def log_posteriors(scores):
        shifted = scores - scores.max()
        return shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))
  call: log_posteriors(np.array([[-1.0, -2.0], [-901.0, -902.0]]))

- words: shift_by_mean
  question: log_posteriors
  code: |
    def log_posteriors(scores):
        shifted = scores - scores.mean(axis=1, keepdims=True)
        return shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))
  call: log_posteriors(np.array([[-3000.0, -1000.0]]))

- words: absence_term
  question: linear_rule
  code: |
    def linear_rule(prior, theta):
        absent = np.log((1 - theta[1]) / (1 - theta[0]))
        return np.log(theta[1] / theta[0]) - absent, np.log(prior[1] / prior[0]) + absent.sum()
  call: linear_rule(np.array([0.8, 0.2]), np.array([[0.1, 0.6, 0.3], [0.5, 0.2, 0.3]]))

- name: classes_swapped
  question: linear_rule
  title: The rule gives the log-odds of class 0
  advice: A word that is likelier in class 1 must have a positive weight.
  replace:
    return w, b: return -w, -b
  call: linear_rule(np.array([0.8, 0.2]), np.array([[0.1, 0.6, 0.3], [0.5, 0.2, 0.3]]))
  cards: [weight_sign]

- name: no_prior
  words: no_prior_in_odds
  question: linear_rule
  replace:
    np.log(prior[1] / prior[0]): '0.0'
  call: linear_rule(np.array([0.8, 0.2]), np.array([[0.1, 0.6, 0.3], [0.5, 0.2, 0.3]]))

- name: prior_odds_inverted
  question: linear_rule
  title: The intercept favours the wrong class
  advice: An empty document has the log-odds $b$, which must be positive when class 1 is the commoner.
  replace:
    prior[1] / prior[0]: prior[0] / prior[1]
  call: linear_rule(np.array([0.8, 0.2]), np.array([[0.1, 0.6, 0.3], [0.5, 0.2, 0.3]]))
  cards: [weight_sign]

- name: raw_counts
  question: presence_log_odds
  title: Raw counts go into the Bernoulli formulas
  advice: Its formulas hold only for 0 and 1. Reduce both the training and the test counts to presence first.
  replace:
    X_train > 0, (X_test > 0).astype(float): X_train, X_test.astype(float)
  call: presence_log_odds(np.array([[2, 0], [0, 1], [1, 1]]), np.array([0, 1, 1]), np.array([[3, 0]]), alpha=2)
  cards: [which_model]

- name: raw_test_counts
  question: presence_log_odds
  title: The test counts are not reduced to presence
  advice: With a count of 3, the factor $1 - x$ for absence becomes $-2$. Treat test documents just as you
    treat training ones.
  replace:
    (X_test > 0): X_test
  call: presence_log_odds(np.array([[2, 0], [0, 1], [1, 1]]), np.array([0, 1, 1]), np.array([[3, 0]]), alpha=2)
  cards: [which_model]

- name: no_absence_term
  question: presence_log_odds
  title: Absent words are not scored
  advice: In the Bernoulli model every word of the vocabulary gives a factor, whether it occurs or not.
  replace:
    ' + (1 - present) @ np.log1p(-rate)': ''
  call: presence_log_odds(np.array([[2, 0], [0, 1], [1, 1]]), np.array([0, 1, 1]), np.array([[3, 0]]), alpha=2)
  cards: [absence]

- name: vocabulary_denominator
  question: presence_log_odds
  title: The denominator is smoothed as for a die
  advice: Here each word is a coin of its own, with two outcomes.
  replace:
    2 * alpha: alpha * seen.shape[1]
  call: presence_log_odds(np.array([[2, 0, 0], [0, 1, 0], [1, 1, 0]]), np.array([0, 1, 1]), np.array([[3,
    0, 0]]))
  cards: [outcomes]

- name: no_prior
  words: no_prior_in_odds
  question: presence_log_odds
  replace:
    np.log(len(rows) / len(seen)) + log_likelihood: log_likelihood
  call: presence_log_odds(np.array([[2, 0], [0, 1], [1, 1]]), np.array([0, 1, 1]), np.array([[3, 0]]), alpha=2)

- words: wraps_sklearn
  question: presence_log_odds
  code: |
    from sklearn.naive_bayes import BernoulliNB

    def presence_log_odds(X_train, y_train, X_test, alpha=1.0):
        scores = BernoulliNB(alpha=alpha).fit(X_train, y_train).predict_joint_log_proba(X_test)
        return scores[:, 1] - scores[:, 0]
  example: '`BernoulliNB().fit(X, y)` finds the right numbers, but the counting is then not your own.'

- name: log_of_product
  question: presence_log_odds
  title: A large vocabulary gives NaN
  advice: Every word gives a factor, present or not, and their product is too small for a float. Add up their logarithms.
  replace:
    present @ np.log(rate) + (1 - present) @ np.log1p(-rate): np.log(np.where(present, rate, 1 - rate).prod(axis=1))
  call: presence_log_odds(np.ones((2, 800), dtype=int), np.array([0, 1]), np.zeros((1, 800), dtype=int))

- name: ties_to_class_one
  question: race
  title: A tie goes to class 1
  advice: Predict class 1 only where the log-odds is strictly above 0.
  replace:
    '> 0)': '>= 0)'
  call: 'race(lambda X, y, Q: Q[:, 0] / 4, lambda X, y, Q: -Q[:, 0], np.array([[0], [4]]), np.array([0,
    1]), np.array([[0], [1], [3]]), np.array([0, 1, 0]))'

- name: threshold_half
  question: race
  title: Small positive log-odds are given to class 0
  advice: Every log-odds above 0 means class 1. One half is the threshold for a probability.
  replace:
    '> 0)': '> 0.5)'
  call: 'race(lambda X, y, Q: Q[:, 0] / 4, lambda X, y, Q: -Q[:, 0], np.array([[0], [4]]), np.array([0,
    1]), np.array([[0], [1], [3]]), np.array([0, 1, 0]))'

- name: training_accuracy
  question: race
  title: The models are judged on their training rows
  advice: Accuracy on rows that a model has seen flatters it. Predict `X_test`, and compare with `y_test`.
  replace:
    X_test) > 0) == y_test: X_train) > 0) == y_train
  call: 'race(lambda X, y, Q: Q[:, 0] / 4, lambda X, y, Q: -Q[:, 0], np.array([[0], [4]]), np.array([0,
    1]), np.array([[0], [1], [3]]), np.array([0, 1, 0]))'
  cards: [held_out]

- name: one_model_twice
  question: race
  title: Both accuracies are the first model's
  advice: The second accuracy must come from calling `second`.
  replace:
    accuracy(second): accuracy(first)
  call: 'race(lambda X, y, Q: Q[:, 0] / 4, lambda X, y, Q: -Q[:, 0], np.array([[0], [4]]), np.array([0,
    1]), np.array([[0], [1], [3]]), np.array([0, 1, 1]))'

- name: trained_on_test_rows
  question: race
  title: The models learn from the test rows
  advice: A model must never see `y_test`. Hand it the training rows and their labels, and then the test rows alone.
  replace:
    model(X_train, y_train, X_test): model(X_test, y_test, X_test)
  call: >-
    race(lambda X, y, Q: Q[:, 0] - X.mean(), lambda X, y, Q: Q[:, 0], np.array([[0], [2]]), np.array([0, 1]),
    np.array([[3], [7]]), np.array([1, 1]))

- words: more_data_cures
  question: race_reading
  code: race_reading = "bd"

- words: models_agree_on_bits
  question: race_reading
  code: race_reading = "de"

- name: words_too_rare
  question: race_reading
  title: >-
    Statement c is false: the words are not rare
  advice: Work out the chance that a word turns up at least once among all the tokens of a document.
  code: race_reading = "ac"
  example: A word with probability 0.02 occurs in 87% of documents of 100 tokens.
  cards: [which_model]

- name: more_data_cures_equal_dice
  words: more_data_cures
  question: race_reading
  code: race_reading = "ab"

- name: models_agree_despite_equal_dice
  words: models_agree_on_bits
  question: race_reading
  code: race_reading = "ae"
