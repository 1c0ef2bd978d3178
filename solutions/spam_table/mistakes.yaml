- words: swapped_classes
  question: priors
  code: table_priors = [0.4, 0.6]
  example: With 8 ham and 2 spam, the priors are `[0.8, 0.2]`.

- words: prior_smoothed
  question: priors
  code: table_priors = [601 / 1002, 401 / 1002]

- name: equal_priors
  question: priors
  title: The classes are taken as equally likely
  advice: Estimate each prior from the data, as that class's share of the emails.
  code: table_priors = [0.5, 0.5]
  example: With 8 ham and 2 spam, the priors are 0.8 and 0.2.
  cards: [prior_is_share]

- words: no_smoothing
  question: rates
  code: table_rates = [[60 / 600, 30 / 600], [320 / 400, 240 / 400]]

- name: denominator_one_alpha
  words: one_alpha_for_emails
  question: rates
  code: table_rates = [[61 / 601, 31 / 601], [321 / 401, 241 / 401]]

- words: divided_by_all_emails
  question: rates
  code: table_rates = [[61 / 1002, 31 / 1002], [321 / 1002, 241 / 1002]]

- words: swapped_classes
  question: rates
  code: table_rates = [[321 / 402, 241 / 402], [61 / 602, 31 / 602]]
  example: A word with rate 0.2 in ham and 0.9 in spam has 0.2 in the first row and 0.9 in the second.

- name: sizes_along_words
  question: rates
  title: Each column is divided by a class size, where each row should be
  advice: >-
    Both rates of a class have the same denominator. In NumPy, an array of shape `(K,)` lines up with the columns of
    a table, and `SIZES[:, None]` with its rows.
  code: table_rates = [[61 / 602, 31 / 402], [321 / 602, 241 / 402]]
  example: '`np.array([[2, 2], [5, 5]]) / np.array([2, 5])` is `[[1, 0.4], [2.5, 1]]`, not all ones.'
  cards: [rate_is_conditional]

- words: no_smoothing
  question: fit_table
  replace:
    (counts + alpha) / (sizes[:, None] + 2 * alpha): counts / sizes[:, None]
  call: fit_table(np.array([[0, 3, 7], [1, 2, 0]]), np.array([8, 2]), alpha=1)

- name: denominator_one_alpha
  words: one_alpha_for_emails
  question: fit_table
  replace:
    2 * alpha: alpha
  call: fit_table(np.array([[0, 3, 7], [1, 2, 0]]), np.array([8, 2]), alpha=1)

- name: denominator_alpha_d
  question: fit_table
  title: The denominator grows with the number of words
  advice: >-
    Each word is a coin of its own with two outcomes, present and absent, however many other words there
    are.
  replace:
    2 * alpha: counts.shape[1] * alpha
  call: fit_table(np.array([[0, 3, 7], [1, 2, 0]]), np.array([8, 2]), alpha=1)
  cards: [imagined_emails]

- name: denominator_alpha_k
  question: fit_table
  title: The denominator grows with the number of classes
  advice: >-
    The imagined emails are of two kinds, with the word and without it. That holds for any number of classes.
  replace:
    2 * alpha: len(sizes) * alpha
  call: fit_table(np.array([[0], [3], [7]]), np.array([4, 8, 8]), alpha=1)
  cards: [imagined_emails]

- words: fixed_pseudo_count
  question: fit_table
  replace:
    counts + alpha: counts + 1
    2 * alpha: '2'
  call: fit_table(np.array([[0, 3, 7], [1, 2, 0]]), np.array([8, 2]), alpha=4)
  cards: [imagined_emails]

- words: prior_smoothed
  question: fit_table
  replace:
    sizes / sizes.sum(): (sizes + alpha) / (sizes + alpha).sum()
  call: fit_table(np.array([[0, 3, 7], [1, 2, 0]]), np.array([8, 2]), alpha=1)

- name: prior_from_word_counts
  question: fit_table
  title: The priors come from word counts
  advice: A prior is a class's share of the emails, not of the words. Use `sizes`.
  replace:
    sizes / sizes.sum(): counts.sum(axis=1) / counts.sum()
  call: fit_table(np.array([[0, 3, 7], [1, 2, 0]]), np.array([8, 2]), alpha=1)
  cards: [prior_is_share]

- words: divided_by_all_emails
  question: fit_table
  replace:
    sizes[:, None]: sizes.sum()
  call: fit_table(np.array([[0, 3, 7], [1, 2, 0]]), np.array([8, 2]), alpha=1)

- name: sizes_along_words
  words: sizes_along_features
  question: fit_table
  title: Each column is divided by a class size, where each row should be
  replace:
    sizes[:, None]: sizes
  call: fit_table(np.array([[0, 3], [1, 2]]), np.array([8, 2]), alpha=1)

- words: wraps_sklearn
  question: fit_table
  code: |
    def fit_table(counts, sizes, alpha):
        from sklearn.naive_bayes import BernoulliNB

        X = np.vstack([np.arange(size)[:, None] < row for row, size in zip(counts, sizes)])
        y = np.repeat(np.arange(len(sizes)), sizes.astype(int))
        model = BernoulliNB(alpha=alpha).fit(X, y)
        return np.exp(model.class_log_prior_), np.exp(model.feature_log_prob_)

- words: no_smoothing
  question: both_words
  code: |
    z_both = 4.158883
    p_both = 0.984615

- name: denominator_one_alpha
  words: one_alpha_for_emails
  question: both_words
  code: |
    z_both = 4.115179
    p_both = 0.983939

- words: prior_smoothed
  question: both_words
  code: |
    z_both = 4.114354
    p_both = 0.983926

- words: prior_left_out
  question: both_words
  code: |
    z_both = 4.518988
    p_both = 0.989217

- words: swapped_classes
  question: both_words
  code: |
    z_both = -4.113523
    p_both = 0.016087

- words: divided_by_all_emails
  question: both_words
  code: |
    z_both = 3.305912
    p_both = 0.964631

- words: base_ten_logs
  question: both_words
  code: |
    z_both = 1.78648
    p_both = 0.856495

- words: odds_for_log_odds
  question: both_words
  code: |
    z_both = 61.161787
    p_both = 0.983913

- name: joint_for_posterior
  question: both_words
  title: The joint probability is not normalised
  advice: Divide spam's joint by the sum of both joints, or apply the sigmoid to the log-odds.
  code: p_both = 0.4 * (321 / 402) * (241 / 402)
  example: Joints of 0.12 for spam and 0.04 for ham give the posterior 0.75, not 0.12.
  cards: [sigmoid]

- words: sigmoid_sign
  question: both_words
  code: p_both = 0.016087

- words: no_smoothing
  question: other_emails
  code: |
    z_others = [-2.77454, 0.575364, 0.808979]
    p_others = [0.058716, 0.64, 0.691892]

- name: denominator_one_alpha
  words: one_alpha_for_emails
  question: other_emails
  code: |
    z_others = [-2.776203, 0.545069, 0.793907]
    p_others = [0.058624, 0.632991, 0.68867]

- words: prior_smoothed
  question: other_emails
  code: |
    z_others = [-2.761978, 0.554817, 0.79756]
    p_others = [0.059414, 0.635252, 0.689452]

- words: prior_left_out
  question: other_emails
  code: |
    z_others = [-2.357344, 0.95945, 1.202193]
    p_others = [0.086484, 0.723012, 0.768915]

- words: swapped_classes
  question: other_emails
  code: |
    z_others = [2.762809, -0.553985, -0.796728]
    p_others = [0.940633, 0.36494, 0.310726]

- words: divided_by_all_emails
  question: other_emails
  code: |
    z_others = [-0.972539, 1.321964, 1.011409]
    p_others = [0.274375, 0.789508, 0.733296]

- words: absent_words_ignored
  question: other_emails
  code: |
    z_others = [-0.405465, 2.04915, 1.658908]
    p_others = [0.4, 0.885862, 0.840091]
  example: >-
    If a word occurs in 90% of spam and 20% of ham, its absence multiplies the odds of spam by $0.1/0.8$,
    not by 1.

- words: base_ten_logs
  question: other_emails
  code: |
    z_others = [-1.199873, 0.240593, 0.346015]
    p_others = [0.231498, 0.55986, 0.585651]

- words: odds_for_log_odds
  question: other_emails
  code: |
    z_others = [0.063114, 1.740174, 2.218271]
    p_others = [0.059367, 0.63506, 0.689274]

- words: sigmoid_sign
  question: other_emails
  code: p_others = [0.940633, 0.36494, 0.310726]

- words: absent_words_ignored
  question: log_joint
  replace:
    ' + absent': ''
  call: log_joint(np.array([0.8, 0.2]), np.array([[0.5, 0.2], [0.9, 0.6]]), np.array([[1, 0]]))

- words: prior_left_out
  question: log_joint
  replace:
    'np.log(priors) + ': ''
  call: log_joint(np.array([0.8, 0.2]), np.array([[0.5, 0.2], [0.9, 0.6]]), np.array([[1, 0]]))

- name: prior_not_logged
  question: log_joint
  title: The prior is added without its logarithm
  advice: The score is the log of a product, so every factor enters by its logarithm, the prior too.
  replace:
    np.log(priors): priors
  call: log_joint(np.array([0.8, 0.2]), np.array([[0.5, 0.2], [0.9, 0.6]]), np.array([[1, 0]]))
  cards: [score_parts]

- words: base_ten_logs
  question: log_joint
  replace:
    np.log(priors): np.log10(priors)
    np.log(theta): np.log10(theta)
    np.log(1 - theta): np.log10(1 - theta)
  call: log_joint(np.array([0.8, 0.2]), np.array([[0.5, 0.2], [0.9, 0.6]]), np.array([[1, 0]]))

- words: wraps_sklearn
  question: log_joint
  code: |
    def log_joint(priors, theta, X):
        from sklearn.naive_bayes import BernoulliNB

        model = BernoulliNB()
        model.classes_ = np.arange(len(priors))
        model.class_log_prior_, model.feature_log_prob_ = np.log(priors), np.log(theta)
        return model.predict_joint_log_proba(X)

- name: bitwise_not
  question: log_joint
  title: The terms for absence are multiplied by $-1$ and $-2$, not by 1 and 0
  advice: >-
    A word's term for absence must count once if the word is absent, and not at all if it is present. One way to get
    these values is `~X` on integers; `1 - X` works for integers and booleans alike.
  replace:
    (1 - X): ~X
  call: log_joint(np.array([0.8, 0.2]), np.array([[0.5, 0.2], [0.9, 0.6]]), np.array([[1, 0]]))

- name: scores_normalised
  question: log_joint
  title: The scores are normalised
  advice: These are log posteriors. A score is the log of the joint, which is not divided by the evidence.
  replace:
    return np.log(priors) + present + absent: |-
      scores = np.log(priors) + present + absent
          return scores - np.logaddexp.reduce(scores, axis=1, keepdims=True)
  call: log_joint(np.array([0.8, 0.2]), np.array([[0.5, 0.2], [0.9, 0.6]]), np.array([[1, 0]]))
  cards: [score_parts]

- name: rates_clipped
  question: log_joint
  title: Rates close to 0 or 1 are clipped
  advice: Every rate is strictly between 0 and 1, so its logarithms are finite. Use it as it is, however small.
  replace:
    np.log(theta): np.log(theta.clip(1e-3, 1 - 1e-3))
    np.log(1 - theta): np.log(1 - theta.clip(1e-3, 1 - 1e-3))
  call: log_joint(np.array([0.5, 0.5]), np.array([[0.0005], [0.5]]), np.array([[1]]))

- words: weight_ignores_absence
  question: weight_formula
  code: weight_formula = "ln(theta1 / theta0)"
  example: >-
    With rates 0.9 in spam and 0.5 in ham, presence multiplies the odds by 1.8 and absence by 0.2. Switching
    the word on multiplies them by 9, not 1.8.

- words: swapped_classes
  question: weight_formula
  code: weight_formula = "logit(theta0) - logit(theta1)"
  example: A word with rate 0.9 in spam and 0.5 in ham points to spam, so its weight must be positive.

- name: absent_term_added
  question: weight_formula
  title: The absent term has the wrong sign
  advice: That term comes with the factor $1 - x_j$, so switching the word on takes it away.
  code: weight_formula = "ln(theta1 / theta0) + ln((1 - theta1) / (1 - theta0))"
  example: >-
    With rates 0.9 in spam and 0.5 in ham, presence multiplies the odds by 1.8 and absence by 0.2. Switching
    the word on multiplies them by $1.8 / 0.2$, not by $1.8 \times 0.2$.
  cards: [weight_meaning]

- words: bias_is_prior_only
  question: bias_formula
  code: bias_formula = "ln(pi1 / (1 - pi1))"
  example: >-
    With equal priors and one word of rates 0.9 in spam and 0.5 in ham, an email without the word has odds
    0.2. Your bias would give it odds 1.

- words: prior_left_out
  question: bias_formula
  replace:
    'ln(pi1/(1 - pi1)) + ': ''

- words: swapped_classes
  question: bias_formula
  code: bias_formula = "ln((1-pi1)/pi1) + ln((1-theta01)/(1-theta11)) + ln((1-theta02)/(1-theta12))"

- name: ham_prior_left_out
  question: bias_formula
  title: Only spam's prior is counted
  advice: The log-odds are a difference of two scores, and each score has a log prior.
  replace:
    ln(pi1/(1 - pi1)): ln(pi1)
  example: Equal priors favour neither class, so they must add 0 to the log-odds, not $\ln 0.5$.
  cards: [score_parts]

- words: weight_ignores_absence
  question: linear_form
  replace:
    if_present - if_absent: if_present
  call: linear_form(np.array([0.8, 0.2]), np.array([[0.5, 0.2], [0.9, 0.6]]))

- words: bias_is_prior_only
  question: linear_form
  replace:
    ' + if_absent.sum()': ''
  call: linear_form(np.array([0.8, 0.2]), np.array([[0.5, 0.2], [0.9, 0.6]]))

- words: absent_words_ignored
  question: linear_form
  replace:
    if_present - if_absent: if_present
    ' + if_absent.sum()': ''
  call: linear_form(np.array([0.8, 0.2]), np.array([[0.5, 0.2], [0.9, 0.6]]))

- words: prior_left_out
  question: linear_form
  replace:
    'np.log(priors[1] / priors[0]) + ': ''
  call: linear_form(np.array([0.8, 0.2]), np.array([[0.5, 0.2], [0.9, 0.6]]))

- words: swapped_classes
  question: linear_form
  replace:
    return w, b: return -w, -b
  call: linear_form(np.array([0.8, 0.2]), np.array([[0.5, 0.2], [0.9, 0.6]]))

- name: bias_not_summed
  question: linear_form
  title: The bias has an entry for each word
  advice: It is one number. Add up the words' terms, and count the prior's once.
  replace:
    if_absent.sum(): if_absent
  call: linear_form(np.array([0.8, 0.2]), np.array([[0.5, 0.2], [0.9, 0.6]]))
  cards: [bias_meaning]

- name: overlap_can_be_empty
  question: overlap
  title: The smallest fraction cannot be 0
  advice: When two counts add up to more than the class size, some emails must contain both words.
  code: overlap_range = [0, 1]
  example: If 7 of 10 emails contain one word and 6 another, at least 3 contain both.
  cards: [table_hides_overlap]

- name: largest_overlap_twice
  question: overlap
  title: The lower end is the fraction for the largest overlap in both classes
  advice: >-
    The fraction is smallest when the overlap is as small as possible in spam and as large as possible in
    ham.
  code: overlap_range = [240 / 270, 1]
  example: If 3 to 6 spam and 0 to 2 ham have both words, the smallest fraction is $3/5$, not $6/8$.
  cards: [table_hides_overlap]
