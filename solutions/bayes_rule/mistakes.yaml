- name: unweighted_evidence
  question: evidence
  title: The likelihoods are added without their priors
  advice: The evidence is the sum of the joints, so weight each likelihood by its class's prior. It need not be 1.
  code: evidence = 0.1 + 0.4 + 0.5
  example: With priors 0.9 and 0.1 and likelihoods 0.2 and 0.6, the evidence is $0.18 + 0.06 = 0.24$.
  cards: [evidence]

- name: mean_likelihood
  question: evidence
  title: The classes are weighted equally
  advice: A plain average of the likelihoods is the evidence only when the priors are equal.
  code: evidence = (0.1 + 0.4 + 0.5) / 3
  example: With priors 0.9 and 0.1 and likelihoods 0.2 and 0.6, the evidence is 0.24, where the average is 0.4.
  cards: [evidence]

- name: not_normalised
  question: posterior
  title: These are joints, not posteriors
  advice: Divide each joint by the evidence, so that the three add up to 1.
  code: posterior = [0.05, 0.12, 0.10]
  example: Joints of 0.18 and 0.06 give posteriors of 0.75 and 0.25.
  cards: [evidence]

- name: prior_left_out
  words: likelihoods_without_prior
  question: posterior
  title: These are the likelihoods, with no prior in them
  code: posterior = [0.1, 0.4, 0.5]

- name: likelihood_alone
  question: queue
  title: This class has the largest likelihood, but not the largest posterior
  advice: A class that explains the ticket well may still be too rare to win. Compare prior times likelihood.
  code: queue = "c"
  example: With priors 0.9 and 0.1 and likelihoods 0.2 and 0.6, the first class wins by 0.18 to 0.06.
  cards: [decision_rule]

- name: prior_alone
  question: queue
  title: This class has the largest prior, but not the largest posterior
  advice: The commonest class is the best guess only before you see the ticket. Compare prior times likelihood.
  code: queue = "a"
  example: With priors 0.7 and 0.3 and likelihoods 0.1 and 0.9, the second class wins by 0.27 to 0.07.
  cards: [decision_rule]

- words: constraint_ignored
  question: full_count
  code: full_count = "K * m^d"
  example: A six-sided die has six probabilities, but only five are free.

- name: one_constraint_in_all
  question: full_count
  title: One constraint is taken off, for all the classes together
  advice: Each class's table sums to 1 on its own. One constraint in all fits the joint table, which includes the prior.
  code: full_count = "K * m^d - 1"
  example: Two six-sided dice have ten free probabilities between them, not eleven.
  cards: [free_parameters]

- words: one_class_only
  question: full_count
  code: full_count = "m^d - 1"
  example: Three coins need three numbers, where one coin needs one.

- name: two_classes_assumed
  question: full_count
  title: The number of classes is fixed at two
  advice: There is one table for each class, however many there are.
  code: full_count = "2 * (m^d - 1)"
  example: Three coins need three numbers, not two.

- words: power_reversed
  question: full_count
  code: full_count = "K * (d^m - 1)"
  example: Five bits make 32 patterns, not 25.

- name: constraint_ignored
  question: naive_count
  title: Every entry of each table is counted as free
  advice: Each feature's table sums to 1 within each class, so its last entry follows from the others.
  code: naive_count = "K * d * m"
  example: A coin has two probabilities, but only one is free.
  cards: [free_parameters]

- name: one_class_only
  question: naive_count
  title: Only one class is counted
  advice: Every class has its own table for each feature.
  code: naive_count = "d * (m - 1)"
  example: A word's rate in spam does not tell you its rate in ham.
  cards: [free_parameters]

- words: binary_assumed
  question: naive_count
  code: naive_count = "K * d"
  example: A feature that is red, green or blue needs two numbers in each class.

- name: prior_counted
  question: naive_count
  title: The prior is counted too
  advice: The task asks for the likelihoods alone.
  code: naive_count = "K * d * (m - 1) + K - 1"
  example: With no features at all the count asked for is 0, however many classes there are.

- words: constraint_ignored
  question: discrete_counts
  title: Every entry of the unrestricted table is counted as free
  replace:
    (m**d - 1): m**d
  call: discrete_counts(2, 2, 1)

- words: one_class_only
  question: discrete_counts
  replace:
    K * (m**d - 1), K * d: m**d - 1, d
  call: discrete_counts(2, 2, 1)

- name: two_classes_assumed
  question: discrete_counts
  title: The counts are those for two classes
  advice: Each of the `K` classes has tables of its own.
  replace:
    K * (m**d - 1), K * d: 2 * (m**d - 1), 2 * d
  call: discrete_counts(3, 2, 1)

- words: binary_assumed
  question: discrete_counts
  title: The naive count takes the features to be binary
  replace:
    K * d * (m - 1): K * d
  call: discrete_counts(2, 3, 1)

- words: power_reversed
  question: discrete_counts
  replace:
    m**d: d**m
  call: discrete_counts(2, 2, 5)

- name: int64_overflow
  question: discrete_counts
  title: Large counts are wrong when an argument is a NumPy integer
  advice: >-
    NumPy's integers wrap round at 64 bits. All three arguments must be Python's `int` before any arithmetic is
    done.
  replace:
    K, m, d = int(K), int(m), int(d): pass
  call: discrete_counts(2, 2, np.int64(64))

- name: numpy_power
  question: discrete_counts
  title: Large counts wrap round at 64 bits
  advice: >-
    This happens even with Python's integers as arguments, so some step works in NumPy's. `**` and `*` on values
    converted with `int(...)` stay exact.
  replace:
    m**d: int(np.power(m, d))
  call: discrete_counts(2, 2, 64)

- name: one_class_only
  question: first_d
  title: This is where one class's table alone passes 1,000
  advice: Both classes need a table, so the count passes the mark sooner.
  code: first_d = 10
  example: With 4 bits one class has 15 free parameters, and two classes have 30.
  cards: [free_parameters]

- words: square_covariance
  question: gaussian_formulas
  code: |
    lda_count = "K*d + d^2"
    qda_count = "K * (d + d^2)"

- words: variances_left_out
  question: gaussian_formulas
  code: |
    lda_count = "K*d + d*(d - 1)/2"
    qda_count = "K * (d + d*(d - 1)/2)"

- name: means_only
  question: gaussian_formulas
  title: The naive model has one number for each class and feature
  advice: A normal distribution on one feature needs both a centre and a spread.
  code: gaussian_naive_count = "K * d"
  example: One class with one feature already has two parameters.

- name: square_covariance_in_lda
  words: square_covariance
  question: gaussian_formulas
  title: Every entry of LDA's covariance matrix is counted
  code: lda_count = "K*d + d^2"

- name: variances_left_out_of_lda
  words: variances_left_out
  question: gaussian_formulas
  title: The diagonal of LDA's covariance matrix is left out
  code: lda_count = "K*d + d*(d - 1)/2"

- name: square_covariance_in_qda
  words: square_covariance
  question: gaussian_formulas
  title: Every entry of QDA's covariance matrix is counted
  code: qda_count = "K * (d + d^2)"

- name: variances_left_out_of_qda
  words: variances_left_out
  question: gaussian_formulas
  title: The diagonal of QDA's covariance matrix is left out
  code: qda_count = "K * (d + d*(d - 1)/2)"

- words: square_covariance
  question: gaussian_counts
  replace:
    d * (d + 1) // 2: d * d
  call: gaussian_counts(2, 2)

- name: two_classes_assumed
  question: gaussian_counts
  title: QDA always gets two covariance matrices
  advice: It has one for each of the `K` classes.
  replace:
    K * covariances: 2 * covariances
  call: gaussian_counts(3, 1)

- name: halved_too_soon
  question: gaussian_counts
  title: The covariance matrix has too few entries when $d$ is even
  advice: >-
    Check your count of its diagonal and one triangle at $d = 2$. If you divide with `//`, do so last: it rounds an
    odd number down.
  replace:
    d * (d + 1) // 2: d * ((d + 1) // 2)
  call: gaussian_counts(2, 2)

- words: variances_left_out
  question: gaussian_counts
  replace:
    d * (d + 1) // 2: d * (d - 1) // 2
  call: gaussian_counts(2, 1)

- name: marginally_independent
  question: two_bits
  title: >-
    `p_both` is the value for bits that are independent overall
  advice: Multiply within each class, where they are independent, and only then average over the classes.
  code: p_both = 0.25
  example: If both bits are always off in one class and always on in the other, both are on half of the time, not a quarter.
  cards: [conditional_independence]

- name: prior_left_out
  question: two_bits
  title: The classes are added without their priors
  advice: Weight each class's probability by the chance of being in that class.
  code: p_both = 0.1**2 + 0.9**2
  example: If both bits were always on in both classes, a plain sum would give a probability of 2.
  cards: [evidence]

- name: true_labels
  question: xor_posteriors
  title: These are the true labels, not the naive model's posteriors
  advice: The model sees one feature at a time. Within each class, how often is $x_1$ on? And $x_2$?
  code: xor_posteriors = [0, 1, 1, 0]
  example: The rows (0, 0) and (1, 1) give each bit the same rate as all four patterns together would.
  cards: [additive_scores]

- name: not_normalised
  question: xor_posteriors
  title: These are joints, not posteriors
  advice: Divide the joint of class 1 by the sum of both joints.
  code: xor_posteriors = [1 / 8] * 4
  example: Joints of 0.18 and 0.06 give posteriors of 0.75 and 0.25.
  cards: [evidence]

- name: likelihood_for_posterior
  question: xor_posteriors
  title: These are probabilities of the rows, not of the class
  advice: The task asks for $p(1 \mid x)$. Multiply each likelihood by its prior, and divide by the sum over both classes.
  code: xor_posteriors = [1 / 4] * 4
  example: With equal priors, likelihoods of 0.2 and 0.6 give the second class a posterior of 0.75, not 0.6.
  cards: [evidence]

- name: unknown_as_absent
  question: p_flu
  title: The unknown symptom is treated as absent
  advice: A lost answer is not a "no". Leave its factor out for both classes.
  code: p_flu = 0.25 * 0.9 * 0.3 / (0.25 * 0.9 * 0.3 + 0.75 * 0.2 * 0.5)
  example: With every symptom unknown the posterior must equal the prior. Reading them all as "no" would move it.
  cards: [unknown_features]

- name: prior_left_out
  words: likelihoods_without_prior
  question: p_flu
  code: p_flu = 0.9 / (0.9 + 0.2)

- name: not_normalised
  question: p_flu
  title: This is a joint, not a posterior
  advice: Divide the joint of flu by the sum of both joints.
  code: p_flu = 0.25 * 0.9
  example: Joints of 0.18 and 0.06 give posteriors of 0.75 and 0.25.
  cards: [evidence]

- name: unknown_as_present
  question: p_flu
  title: The unknown symptom is treated as present
  advice: A lost answer is not a "yes". Leave its factor out for both classes.
  code: p_flu = 0.25 * 0.9 * 0.7 / (0.25 * 0.9 * 0.7 + 0.75 * 0.2 * 0.5)
  example: With every symptom unknown the posterior must equal the prior. Reading them all as "yes" would move it.
  cards: [unknown_features]

- name: unknown_as_absent
  question: posteriors_with_gaps
  title: Unknown features are treated as off
  advice: >-
    An unknown feature has no factor, which is the same as a factor of 1. Only `np.isnan` finds a gap: no test for
    equality does.
  replace:
    np.isnan(rows): rows == np.nan
  call: posteriors_with_gaps(np.array([[np.nan]]), np.array([0.5, 0.5]), np.array([[0.2], [0.6]]))
  cards: [unknown_features]

- name: unknown_as_present
  question: posteriors_with_gaps
  title: Unknown features are treated as on
  advice: >-
    An unknown feature has no factor, which is the same as a factor of 1. Find the gaps with `np.isnan`, since
    `np.nan` counts as true and as different from 0.
  replace:
    np.isnan(rows), 1.0: np.isnan(rows), theta
  call: posteriors_with_gaps(np.array([[np.nan]]), np.array([0.5, 0.5]), np.array([[0.2], [0.6]]))
  cards: [unknown_features]

- name: absent_as_unknown
  question: posteriors_with_gaps
  title: Features that are off are skipped too
  advice: A feature seen to be off is an observation, with the factor $1 - \theta_{kj}$. Only the gaps drop out.
  replace:
    theta, 1 - theta: theta, 1.0
  call: posteriors_with_gaps(np.array([[0]]), np.array([0.5, 0.5]), np.array([[0.2], [0.6]]))
  cards: [unknown_features]

- name: column_dropped
  question: posteriors_with_gaps
  title: A gap in one row removes that feature from every row
  advice: Decide row by row which factors to leave out.
  replace:
    np.isnan(rows): np.isnan(rows).any(axis=0)
  call: posteriors_with_gaps(np.array([[1], [np.nan]]), np.array([0.5, 0.5]), np.array([[0.2], [0.6]]))

- name: prior_left_out
  words: likelihoods_without_prior
  question: posteriors_with_gaps
  replace:
    prior * factors: factors
  call: posteriors_with_gaps(np.array([[1]]), np.array([0.9, 0.1]), np.array([[0.2], [0.6]]))

- name: not_normalised
  question: posteriors_with_gaps
  title: These are joints, not posteriors
  advice: Divide each row by its sum, the evidence.
  replace:
    joint / joint.sum(axis=1, keepdims=True): joint
  call: posteriors_with_gaps(np.array([[1]]), np.array([0.9, 0.1]), np.array([[0.2], [0.6]]))
  cards: [evidence]

- words: wraps_sklearn
  question: posteriors_with_gaps
  code: |
    def posteriors_with_gaps(X, prior, theta):
        from sklearn.naive_bayes import BernoulliNB

        answers = []
        for row in X.astype(float):
            known = ~np.isnan(row)
            model = BernoulliNB()
            model.classes_, model.class_log_prior_ = np.arange(len(prior)), np.log(prior)
            model.feature_log_prob_ = np.log(theta[:, known])
            answers.append(model.predict_proba([row[known]])[0] if known.any() else prior)
        return np.array(answers)
  example: Setting a `BernoulliNB`'s attributes and calling `predict_proba` gives the right numbers, but leaves the product to the library.

- name: normalised_over_all_rows
  question: posteriors_with_gaps
  title: The whole table sums to 1, not each row
  advice: Every row has an evidence of its own. Sum with `axis=1, keepdims=True`.
  replace:
    joint.sum(axis=1, keepdims=True): joint.sum()
  call: posteriors_with_gaps(np.array([[1], [0]]), np.array([0.5, 0.5]), np.array([[0.2], [0.6]]))
  cards: [evidence]

- name: evidence_padded
  question: posteriors_with_gaps
  title: An unlikely row's posteriors do not sum to 1
  advice: >-
    With many features the evidence can be far smaller than a tiny number that is added to it. It is never 0 here, so
    divide by the evidence alone.
  replace:
    joint.sum(axis=1, keepdims=True): (joint.sum(axis=1, keepdims=True) + 1e-12)
  call: posteriors_with_gaps(np.ones((1, 3)), np.array([0.5, 0.5]), np.full((2, 3), 0.0001))

- name: all_off_as_unknown
  question: posteriors_with_gaps
  title: A row with no feature on gets the prior
  advice: A feature that is known to be off is information too. Only a row that is all `np.nan` leaves the prior as it is.
  replace:
    np.isnan(rows): np.isnan(rows) | (np.nansum(rows, axis=2, keepdims=True) == 0)
  call: posteriors_with_gaps(np.array([[0, np.nan]]), np.array([0.5, 0.5]), np.array([[0.2, 0.5], [0.8, 0.5]]))

- name: smoothed_every_batch
  question: update
  title: The returned counts include the pseudo-counts
  advice: >-
    They would then be added again at every batch. Return the plain counts, and let the pseudo-counts enter `theta`
    alone.
  replace:
    return new_sizes, new_ons, theta: return new_sizes + 2 * alpha, new_ons + alpha, theta
  call: update(np.array([0, 0]), np.array([[0], [0]]), np.array([[1], [0]]), np.array([0, 1]), np.array([0, 1]), 1)
  cards: [streaming]

- name: earlier_batches_forgotten
  question: update
  title: The earlier counts are thrown away
  advice: Add this batch's counts to `sizes` and `ons`.
  replace:
    sizes + member.sum(axis=1): member.sum(axis=1)
    ons + member @ X: member @ X
  call: update(np.array([4, 4]), np.array([[1], [3]]), np.array([[1], [0]]), np.array([0, 1]), np.array([0, 1]), 1)
  cards: [streaming]

- name: classes_from_batch
  question: update
  title: Counts land in the wrong rows when a batch lacks a class
  advice: Row `k` belongs to `classes[k]`, whichever labels this batch happens to hold.
  replace:
    member = np.array([y == label for label in classes], dtype=int): |-
      member = np.zeros((len(classes), len(y)), dtype=int)
          member[np.unique(y, return_inverse=True)[1], np.arange(len(y))] = 1
  call: update(np.array([0, 0]), np.array([[0], [0]]), np.array([[1]]), np.array([1]), np.array([0, 1]), 1)

- name: labels_as_rows
  question: update
  title: Rows are counted only when their label is a row number
  advice: Row `k` belongs to the label `classes[k]`, which need not be `k`.
  replace:
    label in classes]: label in range(len(classes))]
  call: update(np.array([0, 0]), np.array([[0], [0]]), np.array([[1], [0]]), np.array([3, 7]), np.array([3, 7]), 1)

- words: boolean_product
  question: update
  replace:
    ", dtype=int)": )
  call: update(np.array([0, 0]), np.array([[0], [0]]), np.array([[True], [True]]), np.array([1, 1]), np.array([0, 1]), 1)

- name: no_imagined_offs
  question: update
  title: Only the imagined "on" tosses are counted
  advice: The denominator counts every toss, and both outcomes were imagined.
  replace:
    2 * alpha: alpha
  call: update(np.array([0, 0]), np.array([[0], [0]]), np.array([[1], [0]]), np.array([0, 1]), np.array([0, 1]), 1)

- words: fixed_pseudo_count
  question: update
  replace:
    new_ons + alpha: new_ons + 1
    2 * alpha: "2"
  call: update(np.array([0, 0]), np.array([[0], [0]]), np.array([[1], [0]]), np.array([0, 1]), np.array([0, 1]), 2)

- name: updates_in_place
  words: changes_argument
  question: update
  title: The caller's counts are overwritten
  replace:
    return new_sizes, new_ons, theta: |-
      sizes[:], ons[:] = new_sizes, new_ons
          return sizes, ons, theta
  example: After `a = np.zeros(2)`, `b = a` and `b += 1`, the array `a` holds ones too.

- words: wraps_sklearn
  question: update
  code: |
    def update(sizes, ons, X, y, classes, alpha):
        from sklearn.naive_bayes import BernoulliNB

        model = BernoulliNB().partial_fit(X, y, classes=classes)
        new_sizes, new_ons = sizes + model.class_count_, ons + model.feature_count_
        return new_sizes, new_ons, (new_ons + alpha) / (new_sizes[:, None] + 2 * alpha)
  example: Reading `feature_count_` from a fitted `BernoulliNB` gives the right numbers, but leaves the counting to the library.

- words: sizes_along_features
  question: update
  replace:
    new_sizes[:, None]: new_sizes
  call: update(np.array([7, 2]), np.array([[0, 3], [1, 2]]), np.array([[0, 0]]), np.array([0]), np.array([0, 1]), 1)
