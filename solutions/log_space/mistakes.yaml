- words: denominator_unchanged
  question: smoothed_table
  code: smoothed_table = np.array([[1, 1, 5, 4, 4], [5, 4, 1, 1, 4]]) / 10
  example: Counts (3, 0, 1) become (4, 1, 2) with $\alpha = 1$. Dividing by 4 gives a row that sums to 1.75.

- words: one_alpha_below
  question: smoothed_table
  code: smoothed_table = np.array([[1, 1, 5, 4, 4], [5, 4, 1, 1, 4]]) / 11
  example: Counts (3, 0, 1) become (4, 1, 2) with $\alpha = 1$. Dividing by 5 gives a row that sums to 1.4.
  cards: [rows_sum_to_one]

- words: two_alphas_below
  question: smoothed_table
  code: smoothed_table = np.array([[1, 1, 5, 4, 4], [5, 4, 1, 1, 4]]) / 12
  example: Counts (3, 0, 1) become (4, 1, 2) with $\alpha = 1$. Dividing by 6 gives a row that sums to 7/6.

- name: prior_left_out
  question: joints
  title: These are likelihoods, without the prior
  advice: A joint is the prior times the likelihood. Equal priors cancel from the posterior, but not from the joint.
  code: joints = [[1 / 675, 4 / 675], [16 / 225, 4 / 225], [16 / 3375, 16 / 675], [1 / 135, 1 / 675]]
  example: With a prior of 0.5 and word probabilities 0.2 and 0.3, the likelihood is 0.06 and the joint is 0.03.
  cards: [score]

- name: repeats_counted_once
  question: joints
  title: A repeated word is counted once
  advice: Every token is a roll of the die, so a word that occurs twice gives its factor twice.
  code: joints = [[1 / 1350, 2 / 675], [8 / 225, 2 / 225], [2 / 225, 2 / 45], [1 / 90, 1 / 90]]
  example: If *hello* has probability 0.2, then *hello hello* has likelihood 0.04.
  cards: [repeats]

- name: coefficient_included
  question: joints
  title: The multinomial coefficient is included
  advice: The task asks for the probability of this one sequence, not of all the orders of its words together.
  code: joints = [[6 / 1350, 12 / 675], [16 / 225, 4 / 225], [24 / 3375, 24 / 675], [3 / 270, 3 / 1350]]
  example: With a fair coin, heads then tails has probability 1/4. One of each, in either order, has 1/2.

- name: prior_left_out
  question: hand_scores
  title: The log prior is left out
  advice: Start each score from the logarithm of the class's prior.
  code: hand_scores = np.log([[1 / 675, 4 / 675], [16 / 225, 4 / 225], [16 / 3375, 16 / 675], [1 / 135, 1 / 675]])
  example: An empty message has the score $\ln \pi_k$, not 0.
  cards: [score]

- words: repeats_counted_once
  question: hand_scores
  code: hand_scores = np.log([[1 / 1350, 2 / 675], [8 / 225, 2 / 225], [2 / 225, 2 / 45], [1 / 90, 1 / 90]])
  example: If *hello* has probability 0.2, then *hello hello* adds $2 \ln 0.2$ to the score.

- name: odds_for_probability
  question: p_spam
  title: These are odds, not probabilities
  advice: Divide the joint of spam by the sum of both joints, not by the joint of ham.
  code: p_spam = [4, 1 / 4, 5, 1 / 5]
  example: Joints of 0.03 for spam and 0.01 for ham give odds of 3, and a probability of 0.75.
  cards: [odds]

- name: repeats_counted_once
  question: p_spam
  title: A repeated word is counted once
  advice: Every token counts, so a word that occurs twice multiplies the odds twice.
  code: p_spam = [4 / 5, 1 / 5, 5 / 6, 1 / 2]
  example: A word that is three times as likely in spam multiplies the odds by 9 when it occurs twice.
  cards: [repeats]

- name: zero_factors_skipped
  question: unsmoothed_joints
  title: Words that a class never used are skipped
  advice: A word of the vocabulary with a count of 0 has probability 0 in that class, and its factor stays in the product.
  code: unsmoothed_joints = [[0.2, 0.06], [0.045, 0.15], [0.045, 0.018]]
  example: Factors of 0.7, 0 and 0.2 have the product 0, not 0.14.
  cards: [two_zeros]

- name: prior_left_out
  question: unsmoothed_joints
  title: These are likelihoods, without the prior
  advice: A joint is the prior times the likelihood.
  code: unsmoothed_joints = [[0, 0], [0.09, 0], [0, 0.036]]
  example: With a prior of 0.5 and word probabilities 0.2 and 0.3, the likelihood is 0.06 and the joint is 0.03.
  cards: [score]

- name: vetoed_so_ham
  question: unsmoothed_p_spam
  title: A message that both classes veto is given to ham
  advice: Look at both joints. A class wins by default only if its own joint is positive.
  code: unsmoothed_p_spam = [0, 0, 1]
  example: Joints of 0 and 0.2 give the posteriors $0/0.2$ and $0.2/0.2$. What do you divide by if the second is 0 as well?
  cards: [two_zeros]

- name: double_veto_as_tie
  question: unsmoothed_p_spam
  title: Two zero joints are given equal posteriors
  advice: Equal joints give equal posteriors only if the evidence, their sum, is positive.
  code: unsmoothed_p_spam = [0.5, 0, 1]
  example: The pairs $(\epsilon, \epsilon)$ and $(\epsilon, 9\epsilon)$ both tend to $(0, 0)$, with different posteriors.
  cards: [two_zeros]

- words: denominator_unchanged
  question: word_probabilities
  replace:
    padded.sum(axis=1, keepdims=True): counts.sum(axis=1, keepdims=True)
  call: word_probabilities(np.array([[3, 0, 1]]), 1)

- words: one_alpha_below
  question: word_probabilities
  replace:
    padded.sum(axis=1, keepdims=True): (counts.sum(axis=1, keepdims=True) + alpha)
  call: word_probabilities(np.array([[3, 0, 1]]), 1)
  cards: [rows_sum_to_one]

- words: two_alphas_below
  question: word_probabilities
  replace:
    padded.sum(axis=1, keepdims=True): (counts.sum(axis=1, keepdims=True) + 2 * alpha)
  call: word_probabilities(np.array([[3, 0, 1]]), 1)

- name: normalised_over_classes
  question: word_probabilities
  title: The columns sum to 1, not the rows
  advice: A row is one class's die, so sum over the words, with `axis=1`.
  replace:
    axis=1: axis=0
  call: word_probabilities(np.array([[3, 0, 1], [0, 2, 1]]), 1)
  cards: [rows_sum_to_one]

- words: fixed_pseudo_count
  question: word_probabilities
  replace:
    counts + alpha: counts + 1
  call: word_probabilities(np.array([[3, 0, 1]]), 2)

- words: wraps_sklearn
  question: word_probabilities
  code: |
    def word_probabilities(counts, alpha):
        from sklearn.naive_bayes import MultinomialNB

        return np.exp(MultinomialNB(alpha=alpha).fit(counts, np.arange(len(counts))).feature_log_prob_)
  example: Reading `feature_log_prob_` from a fitted `MultinomialNB` gives the right numbers, but leaves the estimate to the library.

- name: pseudo_count_missing_below
  question: word_probabilities
  title: The denominator gains 1 for each word, whatever the pseudo-count
  advice: Each word gets $\alpha$, so the total gains $\alpha V$.
  replace:
    padded.sum(axis=1, keepdims=True): (counts + 1).sum(axis=1, keepdims=True)
  call: word_probabilities(np.array([[3, 0, 1]]), 2)
  cards: [rows_sum_to_one]

- name: log_of_product
  question: log_joints
  title: Long messages score $-\infty$
  advice: >-
    A long message's probability underflows to 0, whether it is formed as a product or a power. Take the logarithms
    first, and add them.
  replace:
    np.log(prior) + X @ np.log(theta).T: np.log(prior * (theta ** X[:, None, :]).prod(axis=2))
  call: log_joints(np.array([[600, 600]]), np.array([0.5, 0.5]), np.array([[0.5, 0.5], [0.2, 0.8]]))
  cards: [sum_of_logs]

- words: repeats_counted_once
  question: log_joints
  replace:
    X @: (X > 0) @
  call: log_joints(np.array([[3, 0]]), np.array([0.5, 0.5]), np.array([[0.5, 0.5], [0.2, 0.8]]))

- name: prior_left_out
  question: log_joints
  title: The log prior is left out
  advice: Add the logarithm of each class's prior to its column.
  replace:
    np.log(prior) + X: X
  call: log_joints(np.array([[0, 0]]), np.array([0.9, 0.1]), np.array([[0.5, 0.5], [0.2, 0.8]]))
  cards: [score]

- words: prior_not_logged
  question: log_joints
  replace:
    np.log(prior): prior
  call: log_joints(np.array([[0, 0]]), np.array([0.9, 0.1]), np.array([[0.5, 0.5], [0.2, 0.8]]))
  cards: [score]

- words: wraps_sklearn
  question: log_joints
  code: |
    def log_joints(X, prior, theta):
        from sklearn.naive_bayes import MultinomialNB

        model = MultinomialNB()
        model.classes_ = np.arange(len(prior))
        model.class_log_prior_, model.feature_log_prob_ = np.log(prior), np.log(theta)
        return model.predict_joint_log_proba(X)
  example: Calling a `MultinomialNB`'s `predict_joint_log_proba` gives the right numbers, but leaves the sum to the library.

- name: log_of_power
  question: log_joints
  title: A word that is repeated very often gives a score of minus infinity
  advice: One power $\theta^x$ can be too small for a float all by itself. Write its logarithm as $x \ln \theta$.
  replace:
    X @ np.log(theta).T: np.log(theta ** X[:, None, :]).sum(axis=2)
  call: log_joints(np.array([[1500, 0]]), np.array([0.5, 0.5]), np.array([[0.5, 0.5], [0.9, 0.1]]))

- name: last_positive_step
  question: factors_until_zero
  title: The count stops one short
  advice: Count the multiplication that gives 0 too.
  code: factors_until_zero = [[1074, 323, 161, 107], [149, 45, 22, 15]]
  example: If the products were 0.1, 0.01 and then 0, the answer would be 3.

- name: start_counted
  question: factors_until_zero
  title: The count is one too many
  advice: Count the multiplications up to the first that gives 0. The starting value 1 is not one of them.
  code: factors_until_zero = [[1076, 325, 163, 109], [151, 47, 24, 17]]
  example: If the products were 0.1, 0.01 and then 0, the answer would be 3.

- name: smallest_normal
  question: factors_until_zero
  title: These counts reach only the smallest normal number
  advice: Below `np.finfo(...).tiny` lie the subnormal numbers, which have fewer digits but are not 0. Loop until the product equals 0.
  code: factors_until_zero = [[1023, 308, 154, 103], [127, 38, 19, 13]]
  example: '`np.finfo(np.float64).tiny / 4 > 0` is true.'
  cards: [underflow]

- name: float64_throughout
  question: factors_until_zero
  title: The second row holds the counts for float64
  advice: Make both the starting value and the factor `np.float32`. One float64 among them widens the product.
  code: factors_until_zero = [[1075, 324, 162, 108], [1075, 324, 162, 108]]
  example: '`np.float32(1) * np.float64(0.3)` is a float64.'

- name: no_shift
  question: log_sum_exp
  title: Scores far from 0 give an infinite result
  advice: >-
    Their exponentials are too small or too large for a float. Subtract each row's maximum first, and add it back
    after the logarithm.
  replace:
    top[:, 0] + np.log(np.exp(scores - top): np.log(np.exp(scores)
  call: log_sum_exp(np.array([[-800.0, -800.0]]))
  cards: [shift]

- words: one_maximum
  question: log_sum_exp
  replace:
    scores.max(axis=1, keepdims=True): scores.max(keepdims=True)
  call: log_sum_exp(np.array([[-1.0, -1.0], [-900.0, -900.0]]))

- name: shift_not_restored
  question: log_sum_exp
  title: Each result lacks its row's maximum
  advice: The shift divides the sum by $e^m$, so add $m$ to the logarithm.
  replace:
    top[:, 0] + np.log: np.log
  call: log_sum_exp(np.array([[-5.0, -5.0]]))
  cards: [shift]

- name: shift_by_minimum
  words: shift_by_mean
  question: log_sum_exp
  title: A row whose scores are far apart overflows
  replace:
    scores.max(: scores.min(
  call: log_sum_exp(np.array([[-900.0, -1.0]]))
  cards: [row_maximum]

- name: tied_maximum_dropped
  question: log_sum_exp
  title: Scores that tie for the maximum are counted once
  advice: Every score adds its own term to the sum, even one that equals another.
  replace:
    np.log(np.exp(scores - top).sum(axis=1)): np.log1p((np.exp(scores - top) * (scores < top)).sum(axis=1))
  call: log_sum_exp(np.array([[-3.0, -3.0]]))

- name: minus_infinity_replaced
  question: log_sum_exp
  title: A finite number stands in for minus infinity
  advice: A real score can be lower than that number. Leave `-np.inf` as it is, since its exponential is exactly 0.
  replace:
    "top = scores": "scores = np.nan_to_num(scores, neginf=-9999); top = scores"
  call: log_sum_exp(np.array([[-20000.0, -np.inf]]))

- name: no_shift
  question: posteriors
  title: Scores far from 0 give NaN
  advice: >-
    Their exponentials are too small or too large for a float, and no division brings them back. Subtract each row's
    maximum first.
  replace:
    scores - top: scores
  call: posteriors(np.array([[-800.0, -800.0]]))
  cards: [shift]

- words: one_maximum
  question: posteriors
  replace:
    scores.max(axis=1, keepdims=True): scores.max()
  call: posteriors(np.array([[-1.0, -1.0], [-900.0, -900.0]]))

- name: odds_for_probability
  question: posteriors
  title: These are odds against the best class, not probabilities
  advice: Divide each row by its sum.
  replace:
    weights / weights.sum(axis=1, keepdims=True): weights
  call: posteriors(np.log([[0.01, 0.03]]))
  cards: [odds]

- name: shifted_in_place
  words: changes_argument
  question: posteriors
  title: The caller's scores are changed
  code: |
    def posteriors(scores):
        scores -= scores.max(axis=1, keepdims=True)
        return np.exp(scores) / np.exp(scores).sum(axis=1, keepdims=True)
  example: After `a = np.ones(2)`, `b = a` and `b -= 1`, the array `a` holds zeros too.

- name: uniform_words
  question: sample_message
  title: The words do not follow the class's probabilities
  advice: Load the die with the class's row of `theta`. `rng.choice` takes it as the argument `p`.
  replace:
    ", p=theta[k]": ""
  example: With word probabilities 0.9 and 0.1, about 900 of 1,000 tokens should be the first word, not 500.
  cards: [sampling]

- name: class_ignored
  question: sample_message
  title: The words do not follow row `k` of `theta`
  advice: Each class has its own die, and `k` says which to roll.
  replace:
    theta[k]: theta[0]
  example: If class 1 nearly always says *win*, so should a message sampled with `k=1`, whatever class 0 says.

- name: most_likely_word
  question: sample_message
  title: The most likely word is repeated
  advice: Sampling draws each word with its own probability. It does not pick the best one.
  replace:
    rng.choice(theta.shape[1], size=length, p=theta[k]): np.full(length, theta[k].argmax())
  example: With word probabilities 0.6 and 0.4, about 400 of 1,000 tokens should be the second word.
  cards: [sampling]

- name: sorted_words
  question: sample_message
  title: The words come out in vocabulary order
  advice: Counts alone are not a sequence. Draw each position separately, or shuffle the tokens with `rng`.
  replace:
    rng.choice(theta.shape[1], size=length, p=theta[k]): np.repeat(np.arange(theta.shape[1]), rng.multinomial(length, theta[k]))
  example: With two equally likely words, the message `[1, 0]` should be as common as `[0, 1]`.
  cards: [sampling]

- name: own_generator
  question: sample_message
  title: The message does not depend on the generator that is passed in
  advice: Take all randomness from `rng`, so that its seed decides the message.
  replace:
    rng.choice: np.random.default_rng(0).choice
  example: Calls with `np.random.default_rng(1)` and `np.random.default_rng(2)` should give different long messages.

- name: fixed_counts
  question: sample_message
  title: Every message has the same word counts
  advice: Shuffling a fixed share of each word is not rolling a die. Draw each position by itself.
  replace:
    rng.choice(theta.shape[1], size=length, p=theta[k]): rng.permutation(np.searchsorted(theta[k].cumsum(), (np.arange(length) + 0.5) / length))
  example: With two equally likely words, half of all messages of two tokens should have the same word twice.
  cards: [sampling]

- name: no_shift
  question: outlier_scores
  title: Long messages get an infinite outlier score
  advice: >-
    Their evidence is too small for a float. Find its logarithm with a stable log-sum-exp, and never form the
    evidence itself.
  replace:
    np.logaddexp.reduce(scores, axis=1): np.log(np.exp(scores).sum(axis=1))
  call: outlier_scores(np.array([[-800.0, -800.0]]), np.array([400]))
  cards: [shift]

- name: one_maximum
  question: outlier_scores
  title: A row fails when another row has far higher scores
  advice: The log-sum-exp behind this score must shift each row by its own maximum.
  replace:
    np.logaddexp.reduce(scores, axis=1): scores.max() + np.log(np.exp(scores - scores.max()).sum(axis=1))
  call: outlier_scores(np.array([[-1.0, -1.0], [-900.0, -900.0]]), np.array([1, 400]))
  cards: [row_maximum]

- name: best_class_only
  question: outlier_scores
  title: Only the best class is used
  advice: The evidence adds up the joints of all the classes.
  replace:
    np.logaddexp.reduce(scores, axis=1): scores.max(axis=1)
  call: outlier_scores(np.log([[0.5, 0.5]]), np.array([1]))
  cards: [outliers]

- name: logs_added
  question: outlier_scores
  title: The scores are added, not the joints
  advice: A sum of logarithms is the logarithm of a product. The evidence is a sum, so it needs log-sum-exp.
  replace:
    np.logaddexp.reduce(scores, axis=1): scores.sum(axis=1)
  call: outlier_scores(np.log([[0.5, 0.5]]), np.array([1]))
  cards: [shift]

- name: length_ignored
  question: outlier_scores
  title: The surprise is not divided by the length
  advice: Without that, every long message looks like an outlier.
  replace:
    log_evidence / lengths: log_evidence
  call: outlier_scores(np.log([[0.125, 0.125]]), np.array([2]))
  cards: [outliers]

- name: sign_lost
  question: outlier_scores
  title: The minus sign is lost
  advice: Surprise is minus the logarithm of the evidence, so a less likely message gets a higher score.
  replace:
    -log_evidence: log_evidence
  call: outlier_scores(np.log([[0.125, 0.125]]), np.array([2]))
  cards: [outliers]

- words: shift_by_mean
  question: outlier_scores
  title: A message whose scores are far apart overflows
  replace:
    np.logaddexp.reduce(scores, axis=1): scores.mean(axis=1) + np.log(np.exp(scores.T - scores.mean(axis=1)).sum(axis=0))
  call: outlier_scores(np.array([[-1000.0, -3000.0]]), np.array([500]))
  cards: [row_maximum]

- name: log_of_product
  question: perplexities
  title: Long messages get an infinite perplexity
  advice: >-
    Their likelihood is too small for a float. Add the logarithms, divide by the length, and only then exponentiate.
  replace:
    X @ np.log(theta).T: np.log((theta ** X[:, None, :]).prod(axis=2))
  call: perplexities(np.array([[600, 600]]), np.array([[0.5, 0.5]]))
  cards: [sum_of_logs]

- words: distinct_words_as_length
  question: perplexities
  replace:
    X.sum(: (X > 0).sum(
  call: perplexities(np.array([[3, 0]]), np.array([[0.5, 0.5]]))

- name: vocabulary_as_length
  words: distinct_words_as_length
  question: perplexities
  title: The size of the vocabulary is used as the length
  replace:
    X.sum(axis=1, keepdims=True): X.shape[1]
  call: perplexities(np.array([[3, 0]]), np.array([[0.5, 0.5]]))

- name: sign_lost
  question: perplexities
  title: These are the reciprocals of the perplexities
  advice: Perplexity is one over a typical token's probability, so it is never below 1. Check the sign of the exponent.
  replace:
    -log_likelihood: log_likelihood
  call: perplexities(np.array([[3, 0]]), np.array([[0.5, 0.5]]))
  cards: [perplexity]

- name: exponential_left_out
  question: perplexities
  title: This is the logarithm of the perplexity
  advice: Exponentiate the surprise for each token, to turn it into a number of faces.
  replace:
    np.exp(-log_likelihood / lengths): -log_likelihood / lengths
  call: perplexities(np.array([[3, 0]]), np.array([[0.5, 0.5]]))
  cards: [perplexity]
