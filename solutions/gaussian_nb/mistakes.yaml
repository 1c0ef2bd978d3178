- words: counts_for_priors
  question: hand_priors
  code: hand_priors = [6, 6]
  example: Classes of 3 and 9 rows have priors 0.25 and 0.75.
  cards:
  - stored_parameters

- words: wrong_axis
  question: hand_means
  code: hand_means = [[2.3333, 4.3333], [2.3333, 3.3333]]
  example: With two classes and three features the table has two rows of three.

- words: divisor_n_minus_1
  question: hand_variances
  title: The variances divide by one less than the class size
  code: hand_variances = [[2.2667, 2.2667], [1.8667, 2.6667]]

- words: sd_for_variance
  question: hand_variances
  code: hand_variances = [[1.3744, 1.3744], [1.2472, 1.4907]]

- words: pooled_variances
  question: hand_variances
  code: hand_variances = [[1.7222, 2.0556], [1.7222, 2.0556]]

- words: whole_sample_variances
  question: hand_variances
  code: hand_variances = [[2.7222, 2.3056], [2.7222, 2.3056]]
  example: >-
    If one class holds 0 and 2 and the other 10 and 12, each has variance 1, while the four values together
    have 26.

- words: divisor_n_minus_1
  question: hand_parts
  code: hand_parts = [-1.4094, -0.0208]

- words: variance_as_sd
  question: hand_parts
  code: hand_parts = [-1.7174, -0.0113]

- words: sd_for_variance
  question: hand_parts
  code: hand_parts = [-1.1186, -0.0373]

- words: pooled_variances
  question: hand_parts
  code: hand_parts = [-1.2792, -0.027]

- words: lost_half
  question: hand_parts
  code: hand_parts = [-1.3182, -0.05]

- words: lost_root
  question: hand_parts
  code: hand_parts = [-2.6364, -0.025]

- words: base_ten
  question: hand_parts
  code: hand_parts = [-0.5725, -0.025]

- words: no_two_pi
  question: hand_parts
  code: hand_parts = [-0.3993, -0.025]

- words: divisor_n_minus_1
  question: hand_log_densities
  code: hand_log_densities = [[-1.4261, -1.4261], [-1.7072, -1.4302]]

- words: no_normaliser
  question: hand_log_densities
  code: hand_log_densities = [[-0.1176, -0.1176], [-0.5714, -0.025]]

- words: variance_as_sd
  question: hand_log_densities
  code: hand_log_densities = [[-1.6172, -1.6172], [-1.7281, -1.7287]]

- words: sd_for_variance
  question: hand_log_densities
  code: hand_log_densities = [[-1.2396, -1.2396], [-1.7421, -1.1558]]

- words: pooled_variances
  question: hand_log_densities
  code: hand_log_densities = [[-1.3198, -1.3873], [-1.7069, -1.3062]]

- words: lost_half
  question: hand_log_densities
  code: hand_log_densities = [[-1.4722, -1.4722], [-2.2827, -1.3682]]

- words: lost_root
  question: hand_log_densities
  code: hand_log_densities = [[-2.5915, -2.5915], [-2.8511, -2.6614]]

- words: base_ten
  question: hand_log_densities
  code: hand_log_densities = [[-0.6548, -0.6548], [-1.0665, -0.5975]]

- words: no_two_pi
  question: hand_log_densities
  code: hand_log_densities = [[-0.4356, -0.4356], [-0.7923, -0.4243]]

- words: divisor_n_minus_1
  question: hand_scores
  code: hand_scores = [-3.5454, -3.8305]

- words: no_normaliser
  question: hand_scores
  code: hand_scores = [-0.9284, -1.2896]

- words: variance_as_sd
  question: hand_scores
  code: hand_scores = [-3.9276, -4.15]

- words: sd_for_variance
  question: hand_scores
  code: hand_scores = [-3.1724, -3.5911]

- words: pooled_variances
  question: hand_scores
  code: hand_scores = [-3.4002, -3.7063]

- words: lost_half
  question: hand_scores
  code: hand_scores = [-3.6376, -4.3441]

- words: lost_root
  question: hand_scores
  code: hand_scores = [-5.8762, -6.2057]

- words: base_ten
  question: hand_scores
  code: hand_scores = [-1.6107, -1.965]

- words: no_two_pi
  question: hand_scores
  code: hand_scores = [-1.5644, -1.9097]

- words: summed_densities
  question: hand_scores
  code: hand_scores = [-1.3546, -1.5104]

- name: no_prior
  words: no_prior_in_scores
  question: hand_scores
  code: hand_scores = [-2.7092, -3.0545]
  example: With a prior of 0.25 and a log likelihood of $-2$, the score is $-3.386$.

- words: divisor_n_minus_1
  question: hand_log_odds
  code: hand_log_odds = -0.2851

- words: no_normaliser
  question: hand_log_odds
  title: This is the value without the height parts
  code: hand_log_odds = -0.3611

- words: variance_as_sd
  question: hand_log_odds
  code: hand_log_odds = -0.2224

- words: pooled_variances
  question: hand_log_odds
  code: hand_log_odds = -0.306

- words: lost_half
  question: hand_log_odds
  code: hand_log_odds = -0.7065

- words: lost_root
  question: hand_log_odds
  title: This is the value with the height parts doubled
  code: hand_log_odds = -0.3295

- words: summed_densities
  question: hand_log_odds
  code: hand_log_odds = -0.1558

- words: divisor_n_minus_1
  question: hand_posterior
  code: hand_posterior = 0.4292

- words: no_normaliser
  question: hand_posterior
  title: This is the value without the height parts
  code: hand_posterior = 0.4107

- words: variance_as_sd
  question: hand_posterior
  code: hand_posterior = 0.4446

- words: pooled_variances
  question: hand_posterior
  code: hand_posterior = 0.4241

- words: lost_half
  question: hand_posterior
  code: hand_posterior = 0.3304

- words: lost_root
  question: hand_posterior
  title: This is the value with the height parts doubled
  code: hand_posterior = 0.4184

- words: summed_densities
  question: hand_posterior
  code: hand_posterior = 0.4611

- name: odds_for_probability
  question: hand_posterior
  title: These are odds, not a probability
  advice: $e^z$ is the odds. The probability is $e^z/(1+e^z)$.
  code: hand_posterior = 0.708
  example: Odds of 0.25 are a probability of 0.2.

- name: lower_score
  question: hand_label
  title: This class has the lower score
  advice: >-
    The highest score wins. Of two negative scores, that is the one nearer to zero. If your own scores favour this
    class, check them first.
  code: hand_label = 1
  example: Of the scores $-8$ and $-6$, the winner is $-6$.

- words: divisor_n_minus_1
  question: fit
  title: The variances divide by one less than the class size
  replace:
    rows.var(axis=0): rows.var(axis=0, ddof=1)
  call: fit(np.array([[0], [3], [4], [6], [11]]), np.array([1, 1, 2, 2, 2]))

- words: sd_for_variance
  question: fit
  replace:
    rows.var(axis=0): rows.std(axis=0)
  call: fit(np.array([[0], [3], [4], [6], [11]]), np.array([1, 1, 2, 2, 2]))

- words: pooled_variances
  question: fit
  replace:
    len(y), means, variances: len(y), means, np.array([sizes @ variances / len(y)] * len(classes))
  call: fit(np.array([[0], [3], [4], [6], [11]]), np.array([1, 1, 2, 2, 2]))

- words: whole_sample_variances
  question: fit
  replace:
    rows.var(axis=0): X.var(axis=0)
  call: fit(np.array([[0], [3], [4], [6], [11]]), np.array([1, 1, 2, 2, 2]))

- words: wrong_axis
  question: fit
  replace:
    len(y), means, variances: len(y), means.T, variances.T
  call: fit(np.array([[0, 1], [3, 5], [4, 0], [6, 3], [11, 3]]), np.array([1, 1, 2, 2, 2]))

- name: no_axis
  question: fit
  title: One variance covers all the features of a class
  advice: Each feature needs its own. In NumPy, `axis=0` works down the rows and leaves one value for each feature.
  replace:
    rows.var(axis=0): rows.var()
  call: fit(np.array([[0, 1], [3, 5], [4, 0], [6, 3], [11, 3]]), np.array([1, 1, 2, 2, 2]))
  cards:
  - parameter_shape

- words: integer_truncation
  question: fit
  replace:
    len(y), means, variances: len(y), means.astype(X.dtype), variances.astype(X.dtype)
  call: fit(np.array([[0], [3], [4], [6], [11]]), np.array([1, 1, 2, 2, 2]))

- name: equal_priors
  question: fit
  title: Every class gets the same prior
  advice: >-
    Use each class's share of the rows. The twelve points and iris have classes of equal size, which hides
    this.
  replace:
    sizes / len(y): np.full(len(classes), 1 / len(classes))
  call: fit(np.array([[0], [3], [4], [6], [11]]), np.array([1, 1, 2, 2, 2]))
  cards:
  - stored_parameters

- words: counts_for_priors
  question: fit
  replace:
    sizes / len(y): sizes
  call: fit(np.array([[0], [3], [4], [6], [11]]), np.array([1, 1, 2, 2, 2]))
  cards:
  - stored_parameters

- words: index_for_label
  question: fit
  replace:
    return classes,: return np.arange(len(classes)),
  call: fit(np.array([[0], [3], [4], [6], [11]]), np.array([1, 1, 2, 2, 2]))

- name: unsorted_classes
  question: fit
  title: The classes are in order of first appearance
  advice: Sort the labels, as `np.unique` does, and put the parameters in that order.
  replace:
    np.unique(y, return_counts=True): |-
      np.unique(y, return_counts=True)
          order = np.argsort(np.unique(y, return_index=True)[1])
          classes, sizes = classes[order], sizes[order]
  call: fit(np.array([[0], [3], [4], [6]]), np.array([2, 2, 1, 1]))
  cards:
  - parameter_shape

- words: wraps_sklearn
  question: fit
  code: |
    def fit(X, y):
        from sklearn.naive_bayes import GaussianNB

        model = GaussianNB().fit(X, y)
        return model.classes_, model.class_prior_, model.theta_, model.var_
  example: '`X[y == label]` gives the rows of one class, from which NumPy can take the moments.'

- name: priors_over_entries
  question: fit
  title: The priors add up to $1/d$, not to 1
  advice: Divide each class size by the number of rows, $n$, and not by the number of entries, $n \times d$.
  replace:
    sizes / len(y): sizes / X.size
  call: fit(np.array([[0, 1], [3, 5], [4, 0], [6, 3], [11, 3]]), np.array([1, 1, 2, 2, 2]))
  cards:
  - stored_parameters

- name: log_priors
  question: fit
  title: The priors are returned as logarithms
  advice: Return the plain shares, which sum to 1. Their logarithm is taken later, in `class_scores`.
  replace:
    sizes / len(y): np.log(sizes / len(y))
  call: fit(np.array([[0], [3], [4], [6], [11]]), np.array([1, 1, 2, 2, 2]))
  cards:
  - stored_parameters

- name: fixed_floor
  question: fit
  title: A fixed number is added to every variance
  advice: >-
    A number that looks tiny swamps the variance of a feature in small units. Return the variances as they are. Task 19
    adds a floor that follows the units.
  replace:
    rows.var(axis=0): rows.var(axis=0) + 1e-6
  call: fit(np.array([[0.0], [0.002], [0.004], [0.008]]), np.array([0, 0, 1, 1]))

- words: no_normaliser
  question: class_scores
  replace:
    -0.5 * np.log(2 * np.pi * variances) - gaps: -gaps
  call: >-
    class_scores(np.array([[2, 1]]), np.array([0.2, 0.8]), np.zeros((2, 2)), np.array([[1.0, 1], [4, 4]]))

- words: variance_as_sd
  question: class_scores
  replace:
    np.pi * variances): np.pi * variances**2)
    (2 * variances): (2 * variances**2)
  call: >-
    class_scores(np.array([[2, 1]]), np.array([0.2, 0.8]), np.zeros((2, 2)), np.array([[1.0, 1], [4, 4]]))

- words: lost_half
  question: class_scores
  replace:
    (2 * variances): variances
  call: >-
    class_scores(np.array([[2, 1]]), np.array([0.2, 0.8]), np.zeros((2, 2)), np.array([[1.0, 1], [4, 4]]))

- words: lost_root
  question: class_scores
  replace:
    -0.5 * np.log: -np.log
  call: >-
    class_scores(np.array([[2, 1]]), np.array([0.2, 0.8]), np.zeros((2, 2)), np.array([[1.0, 1], [4, 4]]))

- words: no_two_pi
  question: class_scores
  replace:
    2 * np.pi * variances: variances
  call: >-
    class_scores(np.array([[2, 1]]), np.array([0.2, 0.8]), np.zeros((2, 2)), np.array([[1.0, 1], [4, 4]]))

- words: summed_densities
  question: class_scores
  replace:
    log_densities.sum(axis=2): np.log(np.exp(log_densities).sum(axis=2))
  call: >-
    class_scores(np.array([[2, 1]]), np.array([0.2, 0.8]), np.zeros((2, 2)), np.array([[1.0, 1], [4, 4]]))

- name: no_prior
  words: no_prior_in_scores
  question: class_scores
  replace:
    'np.log(priors) + ': ''
  call: >-
    class_scores(np.array([[2, 1]]), np.array([0.2, 0.8]), np.zeros((2, 2)), np.array([[1.0, 1], [4, 4]]))

- name: prior_not_logged
  question: class_scores
  title: The prior is added without its logarithm
  advice: Everything in a score is a logarithm, so add $\ln\pi_k$.
  replace:
    np.log(priors): priors
  call: >-
    class_scores(np.array([[2, 1]]), np.array([0.2, 0.8]), np.zeros((2, 2)), np.array([[1.0, 1], [4, 4]]))
  cards:
  - logs_add

- name: prior_for_each_feature
  question: class_scores
  title: The prior is counted once for each feature
  advice: Sum over the features first, and then add $\ln\pi_k$.
  replace:
    np.log(priors): X.shape[1] * np.log(priors)
  call: >-
    class_scores(np.array([[2, 1]]), np.array([0.2, 0.8]), np.zeros((2, 2)), np.array([[1.0, 1], [4, 4]]))
  cards:
  - logs_add

- name: log_of_density
  question: class_scores
  title: Points far from a mean score $-\infty$
  advice: >-
    Far from the mean the density rounds to 0, whose logarithm is $-\infty$. Write the log density directly,
    or use a `logpdf`.
  replace:
    log_densities.sum(axis=2): np.log(np.exp(log_densities)).sum(axis=2)
  call: >-
    class_scores(np.array([[90, 1]]), np.array([0.2, 0.8]), np.zeros((2, 2)), np.array([[1.0, 1], [4,
    4]]))
  cards:
  - far_points

- name: scores_transposed
  question: class_scores
  title: The scores have a row for each class
  advice: >-
    Return a row for each point and a column for each class. If you stacked one array for each class,
    transpose the result.
  replace:
    np.log(priors) + log_densities.sum(axis=2): (np.log(priors) + log_densities.sum(axis=2)).T
  call: >-
    class_scores(np.array([[2, 1]]), np.array([0.2, 0.8]), np.zeros((2, 2)), np.array([[1.0, 1], [4, 4]]))

- words: integer_truncation
  question: class_scores
  replace:
    np.log(priors) + log_densities.sum(axis=2): (np.log(priors) + log_densities.sum(axis=2)).astype(X.dtype)
  call: >-
    class_scores(np.array([[2, 1]]), np.array([0.2, 0.8]), np.zeros((2, 2)), np.array([[1.0, 1], [4, 4]]))

- words: wraps_sklearn
  question: class_scores
  code: |
    def class_scores(X, priors, means, variances):
        from sklearn.naive_bayes import GaussianNB

        model = GaussianNB()
        model.classes_, model.class_prior_ = np.arange(len(priors)), priors
        model.theta_, model.var_ = means, variances
        return model.predict_joint_log_proba(X.astype(float))
  example: '`X - means[k]` gives every row''s gaps from the means of class `k`, all at once.'

- name: fixed_floor
  question: class_scores
  title: A fixed number is added to every variance
  advice: The variances are positive already, and a number that looks tiny swamps those of features in small units.
  replace:
    "gaps = X": "variances = variances + 1e-6; gaps = X"
  call: class_scores(np.array([[0.002]]), np.array([0.5, 0.5]), np.array([[0.0], [0.001]]), np.array([[1e-6], [1e-6]]))

- name: log_of_product
  question: class_scores
  title: The variances are multiplied before the logarithm is taken
  advice: A product of many variances can be too large or too small for a float. Add up their logarithms.
  replace:
    np.log(2 * np.pi * variances): np.log(np.prod(2 * np.pi * variances, axis=1, keepdims=True)) / X.shape[1]
  call: class_scores(np.zeros((1, 2)), np.array([0.5, 0.5]), np.zeros((2, 2)), np.array([[1e200, 1e200], [1, 1]]))

- name: no_shift
  question: posteriors
  title: Scores far from 0 give NaN
  advice: >-
    Their exponentials are too small or too large for a float. Subtract each row's largest score first, which
    changes no posterior.
  replace:
    ' - scores.max(axis=1, keepdims=True)': ''
  call: posteriors(np.array([[-800.0, -801]]))
  cards:
  - far_points

- name: one_shift_for_all
  question: posteriors
  title: A row fails when another row has far higher scores
  advice: Each row needs its own shift, by its own maximum. `axis=1, keepdims=True` gives one for each row.
  replace:
    scores.max(axis=1, keepdims=True): scores.max()
  call: posteriors(np.array([[-1.0, -2], [-800, -801]]))
  cards:
  - far_points

- name: normalised_columns
  question: posteriors
  title: The columns sum to 1, not the rows
  advice: A point's probabilities are shared out among the classes, which lie along `axis=1`.
  replace:
    scores.max(axis=1: scores.max(axis=0
    weights.sum(axis=1: weights.sum(axis=0
  call: posteriors(np.log([[1, 3], [1, 1]]))

- words: changes_argument
  question: posteriors
  replace:
    weights = np.exp(scores - scores.max(axis=1, keepdims=True)): |-
      scores -= scores.max(axis=1, keepdims=True)
          weights = np.exp(scores)

- name: shift_by_median
  words: shift_by_mean
  question: posteriors
  replace:
    scores.max(: np.median(scores,
  call: posteriors(np.array([[-1.0, -900.0, -900.0]]))

- words: index_for_label
  question: predict
  replace:
    classes[scores.argmax(axis=1)]: scores.argmax(axis=1)
  call: predict(np.array([[-1.0, -2], [-5, -3], [-4, -4]]), np.array([4, 6]))

- name: lower_score
  question: predict
  title: The class with the lower score is chosen
  advice: The highest score wins. Of two negative scores, that is the one nearer to zero.
  replace:
    argmax: argmin
  call: predict(np.array([[-1.0, -2], [-5, -3], [-4, -4]]), np.array([4, 6]))

- name: tie_to_last
  words: ties_to_last
  question: predict
  replace:
    classes[scores.argmax(axis=1)]: classes[::-1][scores[:, ::-1].argmax(axis=1)]
  call: predict(np.array([[-1.0, -2], [-5, -3], [-4, -4]]), np.array([4, 6]))

- words: best_starts_too_high
  question: predict
  replace:
    scores.argmax: np.maximum(scores, -999).argmax
  call: predict(np.array([[-3000.0, -2000.0]]), np.array([0, 1]))

- words: close_as_tied
  question: predict
  replace:
    scores.argmax: np.isclose(scores, scores.max(axis=1, keepdims=True)).argmax
  call: predict(np.array([[-200.001, -200.0]]), np.array([0, 1]))

- name: correct_points_listed
  question: training_errors
  title: These are the points that the model gets right
  advice: List those whose prediction differs from their label.
  code: training_errors = "a, b, c, d, e, h, i, j, l"
  example: With labels 0, 0, 1 and predictions 0, 1, 1, the only error is the second point.

- name: near_miss_overlooked
  question: training_errors
  title: One error is missing
  advice: A point can lie only just across the boundary. Compare `predict` with `y`, which is safer than the eye.
  code: training_errors = "f, k"
  example: A point of class 1 with a posterior of 0.499 is as much an error as one with 0.001.

- name: share_for_count
  question: iris_correct
  title: This is a share, not a count
  advice: Give the number of flowers, not the accuracy.
  code: iris_correct = 0.9778
  example: Being right on 15 of 20 is a count of 15 and an accuracy of 0.75.

- name: agreement_for_accuracy
  question: iris_correct
  title: Not every test flower is classified correctly
  advice: Count the flowers that get their true species, not those on which you agree with `GaussianNB`.
  code: iris_correct = 45
  example: Two models that make the same 3 errors on 20 flowers agree on all 20, and are right on 17.
  cards:
  - accuracy_is_weak

- words: lost_half
  question: square_coefficient
  title: The coefficient is twice what it should be
  code: square_coefficient = "1/v0 - 1/v1"

- words: variance_as_sd
  question: square_coefficient
  code: square_coefficient = "1/(2*v0^2) - 1/(2*v1^2)"

- words: variance_as_sd
  question: linear_coefficient
  code: linear_coefficient = "mu1/v1^2 - mu0/v0^2"

- words: lost_half
  question: linear_coefficient
  title: The coefficient is twice what it should be
  code: linear_coefficient = "2*mu1/v1 - 2*mu0/v0"

- name: cross_term_halved
  question: linear_coefficient
  title: The coefficient is half of what it should be
  advice: The middle term of an expanded square has a factor 2. Expand in full before you divide by the denominator.
  code: linear_coefficient = "mu1/(2*v1) - mu0/(2*v0)"
  example: $(x-5)^2 = x^2 - 10x + 25$, with $-10x$ and not $-5x$.

- name: absolute_floor
  question: floor_variances
  title: Epsilon is added on its own
  advice: Multiply it by the largest feature variance, so that the floor follows the scale of the data.
  replace:
    epsilon * scale: epsilon
  call: floor_variances(np.array([[0.0], [4]]), np.array([[1], [1], [5], [9]]), epsilon=0.1)
  cards:
  - floor_rule

- name: floor_replaces
  question: floor_variances
  title: Only the small variances are raised
  advice: The rule adds the same amount to every variance, large ones included.
  replace:
    variances + epsilon * scale: np.maximum(variances, epsilon * scale)
  call: floor_variances(np.array([[0.0], [4]]), np.array([[1], [1], [5], [9]]), epsilon=0.1)
  cards:
  - floor_rule

- name: floor_from_class_variances
  question: floor_variances
  title: The floor comes from the class variances
  advice: >-
    Take each feature's variance over all the rows of `X`. The class variances can all be 0 while the
    features still vary between classes.
  replace:
    X.var(axis=0).max(): variances.max()
  call: floor_variances(np.array([[0.0], [4]]), np.array([[1], [1], [5], [9]]), epsilon=0.1)
  cards:
  - floor_rule

- name: floor_for_each_feature
  question: floor_variances
  title: Each feature gets a floor of its own
  advice: Use one floor, from the largest feature variance. Otherwise a feature that never varies gets
    none.
  replace:
    scale = largest if: scale = X.var(axis=0) if
  call: floor_variances(np.zeros((2, 2)), np.array([[0, 0], [2, 6]]), epsilon=0.1)
  cards:
  - floor_rule

- name: floor_from_all_entries
  question: floor_variances
  title: One variance is taken over all the entries
  advice: Take a variance for each column, with `axis=0`, and then the largest of them.
  replace:
    scale = largest if: scale = X.var() if
  call: floor_variances(np.zeros((2, 2)), np.array([[0, 0], [2, 6]]), epsilon=0.1)
  cards:
  - floor_rule

- name: floor_divisor
  question: floor_variances
  title: The whole-sample variance divides by $n - 1$
  advice: The rule uses the divisor $n$, which is NumPy's default.
  replace:
    X.var(axis=0): X.var(axis=0, ddof=1)
  call: floor_variances(np.array([[0.0], [4]]), np.array([[1], [1], [5], [9]]), epsilon=0.1)
  cards:
  - ml_divisor

- name: zero_floor
  question: floor_variances
  title: The floor is 0 when nothing varies
  advice: If the largest variance is 0, use 1 in its place.
  replace:
    largest if largest > 0 else 1.0: largest
  call: floor_variances(np.zeros((2, 1)), np.array([[7], [7]]), epsilon=0.1)
  cards:
  - constant_feature

- name: fixed_epsilon
  question: floor_variances
  title: The floor is always that for $\varepsilon = 10^{-9}$
  advice: Use the argument. $10^{-9}$ is only its default.
  replace:
    epsilon * scale: 1e-9 * scale
  call: floor_variances(np.array([[0.0], [4]]), np.array([[1], [1], [5], [9]]), epsilon=0.1)

- words: changes_argument
  question: floor_variances
  replace:
    return variances + epsilon * scale: |-
      variances += epsilon * scale
          return variances

- name: small_as_zero
  question: floor_variances
  title: A tiny largest variance is treated as 0
  advice: Features in small units have tiny variances, and need a tiny floor. Use 1 only when every feature is constant.
  replace:
    largest > 0: not np.isclose(largest, 0)
  call: floor_variances(np.array([[0.0], [0.0]]), np.array([[0.0], [0.0001]]), epsilon=0.5)
