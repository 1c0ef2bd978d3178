- name: copies_counted_as_news
  question: correct_log_odds
  title: The copies are counted as new information
  advice: Once the first column is known, a copy's value is certain in either class. Put that into the chain rule.
  code: correct_log_odds = "c * r"
  example: A coin lands heads, and you write it down twice. Both notes say heads with probability $1/2$, not $1/4$.
  cards: [copy_is_certain]

- name: evidence_diluted
  question: correct_log_odds
  title: The copies are taken to weaken the observation
  advice: A copy adds nothing, and it takes nothing away. The first column still counts in full.
  code: correct_log_odds = "r / c"
  example: Writing a test result down a thousand times does not make the test worthless.
  cards: [copy_is_certain]

- words: power_of_log_ratio
  question: naive_log_odds
  code: naive_log_odds = "r^c"
  example: Two likelihood ratios of 2 make 4. Now $\ln 4 = 1.39$, whereas $(\ln 2)^2 = 0.48$.

- name: multiplied_probability
  question: naive_log_odds
  title: A probability is multiplied by the number of columns
  advice: The question asks for log-odds. Combine the columns on that scale, with no sigmoid.
  code: naive_log_odds = "c * sigmoid(r)"
  example: A useless feature has $r = 0$ and should leave the log-odds at 0. With four columns your formula gives 2.
  cards: [ratios_add]

- name: copies_ignored
  question: naive_log_odds
  title: Naive Bayes is assumed to notice the copies
  advice: It never compares one column with another. Every column adds its own term to the sum.
  code: naive_log_odds = "r"
  example: It treats two copies with likelihood ratio 3 just as it treats two independent features with that ratio.
  cards: [fitted_alone]

- words: one_column_too_many
  question: naive_log_odds
  code: naive_log_odds = "(c + 1) * r"
  example: With $c = 1$ nothing is duplicated, so the naive log-odds must be the correct one.

- name: naive_odds_for_inflation
  question: inflation
  title: These are the naive odds, not their inflation
  advice: Divide by the correct odds. One of the columns has every right to be counted.
  code: inflation = "exp(c * r)"
  example: With $c = 1$ nothing is duplicated and the factor must be 1. Yours is $e^r$.
  cards: [odds_from_log_odds]

- name: ratio_of_log_odds
  question: inflation
  title: The log-odds are divided, in place of the odds
  advice: Exponentiate each log-odds first, and then divide.
  code: inflation = "c"
  example: Log-odds of 6 and 2 are odds of 403 and 7.39. Their ratio is 54.6, not 3.
  cards: [odds_from_log_odds]

- name: left_on_log_scale
  question: inflation
  title: This is the logarithm of the factor
  advice: A difference of log-odds still has to be turned into a ratio of odds.
  code: inflation = "(c - 1) * r"
  example: With $c = 1$ the factor must be 1. Yours is 0.
  cards: [odds_from_log_odds]

- name: original_not_counted
  question: inflation_factor
  title: This is the factor for one column too few
  advice: The total $c$ includes the original as well as its copies.
  code: inflation_factor = np.exp(3)
  example: An original with two copies makes $c = 3$.
  cards: [total_columns]

- name: naive_odds_for_inflation
  question: inflation_factor
  title: One column too many counts as excess
  advice: >-
    Count the columns once, the original included, and remember to divide the naive odds by the correct odds.
  code: inflation_factor = np.exp(4)
  example: A table with the original column and no copies must have the factor 1.
  cards: [odds_from_log_odds, total_columns]

- name: mirrored_ratio
  question: binary_log_ratio
  title: The ratio at 0 is taken to be minus the ratio at 1
  advice: Compare the two probabilities of observing 0. They mirror those of 1 only when the rates add up to 1.
  replace:
    np.log((1 - rate1) / (1 - rate0)): -on
  call: binary_log_ratio(np.array([1, 0]), rate0=0.1, rate1=0.3)
  cards: [zero_is_observed]

- name: zero_says_nothing
  question: binary_log_ratio
  title: An observed 0 gets a log-likelihood ratio of 0
  advice: A 0 has a probability in each class too. Take the logarithm of their ratio.
  replace:
    np.log((1 - rate1) / (1 - rate0)): "0.0"
  call: binary_log_ratio(np.array([1, 0]), rate0=0.1, rate1=0.3)
  cards: [zero_is_observed]

- name: swapped_classes
  question: binary_log_ratio
  title: The sign is that of class 0 against class 1
  advice: Class 1 goes in the numerator. Note that `rate0` comes first among the arguments.
  replace:
    return np.where: return -np.where
  call: binary_log_ratio(np.array([1, 0]), rate0=0.1, rate1=0.3)

- name: copies_counted_as_news
  question: correct_posterior
  title: The copies are counted as new information
  advice: That is what naive Bayes does. Someone who knows that the columns are copies learns nothing from the second.
  replace:
    + log_ratio: + c * log_ratio
  call: correct_posterior(np.array([1.0]), prior=0.5, c=2)
  cards: [copy_is_certain]

- name: prior_left_out
  words: no_prior_term
  question: correct_posterior
  replace:
    z = prior_term + log_ratio: z = log_ratio
  call: correct_posterior(np.array([0.0]), prior=0.25, c=2)

- words: priors_swapped
  question: correct_posterior
  replace:
    prior / (1 - prior): (1 - prior) / prior
  call: correct_posterior(np.array([0.0]), prior=0.25, c=2)

- words: log_prior_for_prior_term
  question: correct_posterior
  replace:
    prior / (1 - prior): prior
  call: correct_posterior(np.array([0.0]), prior=0.25, c=2)

- words: prior_multiplied
  question: naive_posterior
  replace:
    prior_term + c * log_ratio: c * (prior_term + log_ratio)
  call: naive_posterior(np.array([0.0]), prior=0.25, c=2)

- name: prior_left_out
  words: no_prior_term
  question: naive_posterior
  replace:
    prior_term + c * log_ratio: c * log_ratio
  call: naive_posterior(np.array([0.0]), prior=0.25, c=2)

- words: priors_swapped
  question: naive_posterior
  replace:
    prior / (1 - prior): (1 - prior) / prior
  call: naive_posterior(np.array([0.0]), prior=0.25, c=2)

- words: power_of_log_ratio
  question: naive_posterior
  replace:
    c * log_ratio: log_ratio**c
  call: naive_posterior(np.array([-1.0]), prior=0.5, c=2)

- name: multiplied_probability
  question: naive_posterior
  title: The probability is multiplied by the number of columns
  advice: Combine the columns as log-odds, and apply the sigmoid last. Otherwise the result can exceed 1.
  replace:
    c * log_ratio: log_ratio
    return np.exp: return c * np.exp
  call: naive_posterior(np.array([1.0]), prior=0.5, c=2)
  cards: [ratios_add]

- words: one_column_too_many
  question: naive_posterior
  replace:
    c * log_ratio: (c + 1) * log_ratio
  call: naive_posterior(np.array([1.0]), prior=0.5, c=1)

- name: odds_overflow
  question: naive_posterior
  title: Large log-odds give NaN
  advice: >-
    The probability should then be 1, or nearly. But $e^z$ overflows to infinity, and infinity over infinity is NaN.
    `np.logaddexp` and `scipy.special.expit` both avoid that.
  replace:
    np.exp(-np.logaddexp(0, -z)): np.exp(z) / (1 + np.exp(z))
  call: naive_posterior(np.array([1.0]), prior=0.5, c=1000)

- words: log_prior_for_prior_term
  question: naive_posterior
  replace:
    prior / (1 - prior): prior
  call: naive_posterior(np.array([0.0]), prior=0.25, c=2)

- name: original_not_counted
  question: first_flip
  title: This is one column too few
  advice: Count the original column as well, and round up, since the log-odds must get above 0.
  code: first_flip = 2
  example: If the log-odds reached 0 at $c = 6.4$, the first flip would be at 7 columns, the original and 6 copies.
  cards: [total_columns]

- name: prior_left_out
  question: first_flip
  title: With one column the label has not flipped
  advice: >-
    With a single column, naive Bayes is exact and gives the correct label. Check that your log-odds holds the prior
    term.
  code: first_flip = 1
  example: A likelihood ratio of 2 against prior odds of 1 to 9 leaves odds of 2 to 9, and the label 0.
  cards: [two_terms]

- name: variance_as_sd
  question: gaussian_log_ratio
  title: The variance is used as a standard deviation
  advice: >-
    Your result is the one for the squares of the given variances. They are variances already, whereas SciPy's
    `scale` is a standard deviation.
  replace:
    np.pi * variance): np.pi * variance**2)
    (2 * variance): (2 * variance**2)
  call: gaussian_log_ratio(np.array([0.0]), mean0=0, variance0=4, mean1=2, variance1=4)

- name: no_normaliser
  question: gaussian_log_ratio
  title: The factor in front of each density is dropped
  advice: The factors $1/\sqrt{2\pi v_k}$ cancel only when the two variances are equal.
  replace:
    -0.5 * np.log(2 * np.pi * variance) - (x: -(x
  call: gaussian_log_ratio(np.array([0.0]), mean0=0, variance0=1, mean1=0, variance1=4)

- name: densities_underflow
  question: gaussian_log_ratio
  title: Far from the means the result is not finite
  advice: Both densities round to 0 there, but their logarithms are ordinary numbers. Stay in logarithms throughout.
  replace:
    log_density(mean1, variance1) - log_density(mean0, variance0): >-
      np.log(np.exp(log_density(mean1, variance1)) / np.exp(log_density(mean0, variance0)))
  call: gaussian_log_ratio(np.array([50.0]), mean0=0, variance0=1, mean1=1, variance1=1)

- name: lost_half
  question: gaussian_log_ratio
  title: The squared distances count double
  advice: The squared distance from the mean is divided by $2v$, not by $v$.
  replace:
    (2 * variance): variance
  call: gaussian_log_ratio(np.array([0.0]), mean0=0, variance0=4, mean1=2, variance1=4)

- name: lost_root
  question: gaussian_log_ratio
  title: The factors in front of the densities count double
  advice: The logarithm of $\sqrt{2\pi v}$ is *half* the logarithm of $2\pi v$.
  replace:
    -0.5 * np.log: -np.log
  call: gaussian_log_ratio(np.array([0.0]), mean0=0, variance0=1, mean1=0, variance1=4)

- name: swapped_classes
  question: gaussian_log_ratio
  title: The sign is that of class 0 against class 1
  advice: Subtract class 0's log density from class 1's. Note that class 0 comes first among the arguments.
  replace:
    return log_density(mean1, variance1) -: return -log_density(mean1, variance1) +
  call: gaussian_log_ratio(np.array([0.0]), mean0=0, variance0=4, mean1=2, variance1=4)

- name: prior_multiplied
  words: threshold_ignores_columns
  question: threshold
  code: threshold = "3 + ln(1.5) / 2"

- name: priors_swapped
  words: prior_pushes_wrong_way
  question: threshold
  code: threshold = "3 - ln(1.5) / (2 * c)"

- name: slope_left_out
  question: threshold
  title: The prior pushes the threshold too far
  advice: When you solve for $x$, divide the prior term by the whole coefficient of $x$.
  code: threshold = "3 + ln(1.5) / c"
  example: $-1 + 5(x - 7)$ is zero at $x = 7 + 1/5$, not at $7 + 1$.

- name: prior_multiplied
  question: threshold_limit
  title: This is the threshold for one column
  advice: >-
    The log-likelihood ratio grows with the number of columns and the prior term does not, so the threshold moves.
  code: threshold_limit = 3 + np.log(1.5) / 2
  example: $-1 + x$ is zero at $x = 1$, but $-1 + 100x$ is zero at $x = 0.01$.
  cards: [prior_once]

- name: prior_multiplied
  words: threshold_ignores_columns
  question: thresholds
  code: thresholds = [3 + np.log(1.5) / 2] * 3

- name: priors_swapped
  words: prior_pushes_wrong_way
  question: thresholds
  code: thresholds = [3 - np.log(1.5) / (2 * c) for c in (1, 2, 3)]

- words: one_column_too_many
  question: thresholds
  code: thresholds = [3 + np.log(1.5) / (2 * c) for c in (2, 3, 4)]
  example: With $c = 1$ nothing is duplicated, so the threshold is the correct model's.

- words: prior_multiplied
  question: posteriors_at_4
  code: posteriors_at_4 = [1 / (1 + (1.5 * np.exp(-2)) ** c) for c in (1, 2, 3)]
  example: >-
    With a prior of $1/4$, two columns of a useless feature should leave $1/4$. Counting the prior twice gives
    $1/10$.

- name: prior_left_out
  question: posteriors_at_4
  title: These are the posteriors for equal priors
  advice: The priors are not equal here. Add the prior term before you apply the sigmoid.
  code: posteriors_at_4 = [1 / (1 + np.exp(-2 * c)) for c in (1, 2, 3)]
  example: With a prior of $1/4$, a useless feature should leave $1/4$. Without the prior term it gives $1/2$.
  cards: [two_terms]

- words: one_column_too_many
  question: posteriors_at_4
  code: posteriors_at_4 = [1 / (1 + 1.5 * np.exp(-2 * c)) for c in (2, 3, 4)]
  example: With $c = 1$ nothing is duplicated, so the posterior is the correct one.

- name: neutral_measurement
  question: same_label_x
  title: At this measurement the two posteriors are equal
  advice: >-
    Here the log-likelihood ratio is zero, and copies of it add nothing. Look where the two curves are far apart.
  code: same_label_x = 3
  example: Where the two densities are equal, the posterior is the prior, with one column or with ten.

- name: neutral_measurement
  question: less_sure_x
  title: At this measurement the two posteriors are equal
  advice: Here the log-likelihood ratio is zero. Look for a small one that pulls against the prior term.
  code: less_sure_x = 3
  example: Where the two densities are equal, the posterior is the prior, with one column or with ten.
  cards: [not_always_surer]

- name: accuracy_proves_independence
  question: true_claims
  title: High accuracy is taken as a sign of independence
  advice: Labels need only the sign of the log-odds, which can survive any amount of dependence.
  code: true_claims = "b, c, d"
  example: Copy a feature that is right 99% of the time into ten columns. The accuracy stays at 99%.
  cards: [accuracy_no_proof]

- name: label_for_probability
  question: true_claims
  title: Unchanged labels are taken for unchanged probabilities
  advice: A probability can move a long way without crossing ½.
  code: true_claims = "a, b, d"
  example: Posteriors of 0.6 and 0.99 give the same label.
  cards: [sign_and_value]

- name: copies_counted_as_news
  question: true_claims
  title: A copy is taken for new information
  advice: The model grows surer, but it knows no more, since the copy follows from the original.
  code: true_claims = "b, d, e"
  example: Buying a second copy of a newspaper does not confirm its story.
  cards: [copy_is_certain]

- name: flip_direction_missed
  question: true_claims
  title: A true statement is missing
  advice: Ask when a larger log-likelihood ratio can change the sign of the log-odds, and when it cannot.
  code: true_claims = "b"
  example: $-1 - 0.3c$ is negative for every $c$, but $-1 + 0.3c$ changes sign.
  cards: [sign_and_value]

- name: useless_feature_missed
  question: true_claims
  title: A true statement is missing
  advice: Work out the log-likelihood ratio of a feature that says nothing about the class.
  code: true_claims = "d"
  example: An alarm that rings for 30% of the pumps in either class has a likelihood ratio of 1.
  cards: [ratios_add]

- name: rates_clipped
  question: binary_log_ratio
  title: Rates near 0 and 1 are clipped
  advice: Both rates are strictly between 0 and 1, so every logarithm is finite. Use them as they are.
  replace:
    on = np.log: |-
      rate0, rate1 = np.clip([rate0, rate1], 0.01, 0.99)
          on = np.log
  call: binary_log_ratio(np.array([1]), 0.001, 0.1)

- name: ratio_overflows
  question: gaussian_log_ratio
  title: The result is infinite far from the means
  advice: The likelihood ratio itself can be too large or too small for a float. Never leave log space.
  replace:
    log_density(mean1, variance1) - log_density(mean0, variance0): np.log(np.exp(log_density(mean1, variance1)
      - log_density(mean0, variance0)))
  call: gaussian_log_ratio(np.array([900]), 0, 1, 1, 1)
