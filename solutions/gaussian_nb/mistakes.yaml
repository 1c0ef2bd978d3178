- name: counts_for_priors
  question: hand_priors
  title: These are class sizes, not priors
  advice: Divide each class size by the number of rows, so that the priors sum to 1.
  code: hand_priors = [6, 6]
  example: Classes of 3 and 9 rows have priors 0.25 and 0.75.
  cards:
  - stored_parameters

- name: wrong_axis
  question: hand_means
  title: The table's axes are swapped
  advice: A row stands for a class and a column for a feature.
  code: hand_means = [[2.3333, 4.3333], [2.3333, 3.3333]]
  example: With two classes and three features the table has two rows of three.
  cards:
  - parameter_shape

- name: divisor_n_minus_1
  question: hand_variances
  title: The variances divide by one less than the class size
  advice: >-
    Maximum likelihood divides the sum of squares by $n_k$. In NumPy that is `ddof=0`; on a calculator,
    the population variance.
  code: hand_variances = [[2.2667, 2.2667], [1.8667, 2.6667]]
  example: The values 0 and 4 have a sum of squares of 8, so their maximum-likelihood variance is 4, not
    8.
  cards:
  - ml_divisor

- name: sd_for_variance
  question: hand_variances
  title: Standard deviations stand where variances belong
  advice: The variance is the mean squared deviation. Take no square root.
  code: hand_variances = [[1.3744, 1.3744], [1.2472, 1.4907]]
  example: The values 0 and 4 have variance 4 and standard deviation 2.
  cards:
  - variance_not_sd

- name: pooled_variances
  question: hand_variances
  title: The classes share their variances
  advice: Each class gets its own variance for each feature, from its own rows alone.
  code: hand_variances = [[1.7222, 2.0556], [1.7222, 2.0556]]
  example: If one class holds 0 and 2 and the other 0 and 6, their variances are 1 and 9, not 5 for both.
  cards:
  - stored_parameters

- name: whole_sample_variances
  question: hand_variances
  title: The variances are taken over all the rows
  advice: >-
    Use the rows of one class at a time. Over all the rows, the gap between the classes counts as spread.
  code: hand_variances = [[2.7222, 2.3056], [2.7222, 2.3056]]
  example: >-
    If one class holds 0 and 2 and the other 10 and 12, each has variance 1, while the four values together
    have 26.
  cards:
  - stored_parameters

- name: wrong_axis
  question: hand_variances
  title: The table's axes are swapped
  advice: A row stands for a class and a column for a feature.
  code: hand_variances = [[1.8889, 1.5556], [1.8889, 2.2222]]
  example: With two classes and three features the table has two rows of three.
  cards:
  - parameter_shape

- name: divisor_n_minus_1
  question: hand_parts
  title: This follows from variances that divide by one less than the class size
  advice: >-
    Maximum likelihood divides the sum of squares by $n_k$. In NumPy that is `ddof=0`; on a calculator,
    the population variance.
  code: hand_parts = [-1.4094, -0.0208]
  example: The values 0 and 4 have a sum of squares of 8, so their maximum-likelihood variance is 4, not
    8.
  cards:
  - ml_divisor

- name: variance_as_sd
  question: hand_parts
  title: A variance is used as a standard deviation
  advice: >-
    The formula already holds the variance $v$, so do not square it again. SciPy's `norm` wants the SD,
    $\sqrt v$.
  code: hand_parts = [-1.7174, -0.0113]
  example: With variance 4, a point 2 from the mean has a distance part of $-4/8$, not $-4/32$.
  cards:
  - variance_not_sd

- name: sd_for_variance
  question: hand_parts
  title: Standard deviations stand where variances belong
  advice: The variance is the mean squared deviation. Take no square root.
  code: hand_parts = [-1.1186, -0.0373]
  example: The values 0 and 4 have variance 4 and standard deviation 2.
  cards:
  - variance_not_sd

- name: pooled_variances
  question: hand_parts
  title: The classes share their variances
  advice: Each class gets its own variance for each feature, from its own rows alone.
  code: hand_parts = [-1.2792, -0.027]
  example: If one class holds 0 and 2 and the other 0 and 6, their variances are 1 and 9, not 5 for both.
  cards:
  - stored_parameters

- name: lost_half
  question: hand_parts
  title: The distance part has lost its ½
  advice: The exponent of a normal density is $-(x-\mu)^2/(2v)$, with a 2 below.
  code: hand_parts = [-1.3182, -0.05]
  example: One SD from the mean, the distance part is $-\tfrac12$, not $-1$.
  cards:
  - distance_part

- name: lost_root
  question: hand_parts
  title: The height part has lost its ½
  advice: The density is divided by $\sqrt{2\pi v}$, and the logarithm of a square root is half the logarithm.
  code: hand_parts = [-2.6364, -0.025]
  example: With $v = 1$ the height part is $-0.919$, not $-1.838$.
  cards:
  - height_part

- name: base_ten
  question: hand_parts
  title: The logarithms are to base 10
  advice: >-
    Use natural logarithms: `ln` on a calculator, `np.log` in NumPy. The distance part is the natural
    log of an exponential, so the bases must match.
  code: hand_parts = [-0.5725, -0.025]
  example: $\ln 100 = 4.605$, while $\log_{10} 100 = 2$.
  cards:
  - logs_add

- name: no_two_pi
  question: hand_parts
  title: The constant $2\pi$ is dropped
  advice: >-
    It would cancel in a posterior, but this task asks for the full value. The height part is $-\tfrac12\ln(2\pi
    v)$.
  code: hand_parts = [-0.3993, -0.025]
  example: With $v = 1$ the height part is $-0.919$, not 0.
  cards:
  - height_part

- name: signs_dropped
  question: hand_parts
  title: The parts have lost their signs
  advice: Give each part with its minus sign, so that the two add up to the log density.
  code: hand_parts = [1.3182, 0.025]
  example: For a standard normal at $x = 2$ the parts are $-0.919$ and $-2$.
  cards:
  - distance_part

- name: divisor_n_minus_1
  question: hand_log_densities
  title: This follows from variances that divide by one less than the class size
  advice: >-
    Maximum likelihood divides the sum of squares by $n_k$. In NumPy that is `ddof=0`; on a calculator,
    the population variance.
  code: hand_log_densities = [[-1.4261, -1.4261], [-1.7072, -1.4302]]
  example: The values 0 and 4 have a sum of squares of 8, so their maximum-likelihood variance is 4, not
    8.
  cards:
  - ml_divisor

- name: no_normaliser
  question: hand_log_densities
  title: The height part is left out
  advice: >-
    Keep $-\tfrac12\ln(2\pi v)$. It depends on the variance, so it differs between classes and does not
    cancel.
  code: hand_log_densities = [[-0.1176, -0.1176], [-0.5714, -0.025]]
  example: >-
    At their common mean, a bell with variance 1 is ten times as high as one with variance 100, though
    both distance parts are 0.
  cards:
  - height_part

- name: variance_as_sd
  question: hand_log_densities
  title: A variance is used as a standard deviation
  advice: >-
    The formula already holds the variance $v$, so do not square it again. SciPy's `norm` wants the SD,
    $\sqrt v$.
  code: hand_log_densities = [[-1.6172, -1.6172], [-1.7281, -1.7287]]
  example: With variance 4, a point 2 from the mean has a distance part of $-4/8$, not $-4/32$.
  cards:
  - variance_not_sd

- name: sd_for_variance
  question: hand_log_densities
  title: Standard deviations stand where variances belong
  advice: The variance is the mean squared deviation. Take no square root.
  code: hand_log_densities = [[-1.2396, -1.2396], [-1.7421, -1.1558]]
  example: The values 0 and 4 have variance 4 and standard deviation 2.
  cards:
  - variance_not_sd

- name: pooled_variances
  question: hand_log_densities
  title: The classes share their variances
  advice: Each class gets its own variance for each feature, from its own rows alone.
  code: hand_log_densities = [[-1.3198, -1.3873], [-1.7069, -1.3062]]
  example: If one class holds 0 and 2 and the other 0 and 6, their variances are 1 and 9, not 5 for both.
  cards:
  - stored_parameters

- name: lost_half
  question: hand_log_densities
  title: The distance part has lost its ½
  advice: The exponent of a normal density is $-(x-\mu)^2/(2v)$, with a 2 below.
  code: hand_log_densities = [[-1.4722, -1.4722], [-2.2827, -1.3682]]
  example: One SD from the mean, the distance part is $-\tfrac12$, not $-1$.
  cards:
  - distance_part

- name: lost_root
  question: hand_log_densities
  title: The height part has lost its ½
  advice: The density is divided by $\sqrt{2\pi v}$, and the logarithm of a square root is half the logarithm.
  code: hand_log_densities = [[-2.5915, -2.5915], [-2.8511, -2.6614]]
  example: With $v = 1$ the height part is $-0.919$, not $-1.838$.
  cards:
  - height_part

- name: base_ten
  question: hand_log_densities
  title: The logarithms are to base 10
  advice: >-
    Use natural logarithms: `ln` on a calculator, `np.log` in NumPy. The distance part is the natural
    log of an exponential, so the bases must match.
  code: hand_log_densities = [[-0.6548, -0.6548], [-1.0665, -0.5975]]
  example: $\ln 100 = 4.605$, while $\log_{10} 100 = 2$.
  cards:
  - logs_add

- name: no_two_pi
  question: hand_log_densities
  title: The constant $2\pi$ is dropped
  advice: >-
    It would cancel in a posterior, but this task asks for the full value. The height part is $-\tfrac12\ln(2\pi
    v)$.
  code: hand_log_densities = [[-0.4356, -0.4356], [-0.7923, -0.4243]]
  example: With $v = 1$ the height part is $-0.919$, not 0.
  cards:
  - height_part

- name: wrong_axis
  question: hand_log_densities
  title: The table's axes are swapped
  advice: A row stands for a class and a column for a feature.
  code: hand_log_densities = [[-1.3546, -1.7113], [-1.3546, -1.3432]]
  example: With two classes and three features the table has two rows of three.
  cards:
  - parameter_shape

- name: divisor_n_minus_1
  question: hand_scores
  title: This follows from variances that divide by one less than the class size
  advice: >-
    Maximum likelihood divides the sum of squares by $n_k$. In NumPy that is `ddof=0`; on a calculator,
    the population variance.
  code: hand_scores = [-3.5454, -3.8305]
  example: The values 0 and 4 have a sum of squares of 8, so their maximum-likelihood variance is 4, not
    8.
  cards:
  - ml_divisor

- name: no_normaliser
  question: hand_scores
  title: The height part is left out
  advice: >-
    Keep $-\tfrac12\ln(2\pi v)$. It depends on the variance, so it differs between classes and does not
    cancel.
  code: hand_scores = [-0.9284, -1.2896]
  example: >-
    At their common mean, a bell with variance 1 is ten times as high as one with variance 100, though
    both distance parts are 0.
  cards:
  - height_part

- name: variance_as_sd
  question: hand_scores
  title: A variance is used as a standard deviation
  advice: >-
    The formula already holds the variance $v$, so do not square it again. SciPy's `norm` wants the SD,
    $\sqrt v$.
  code: hand_scores = [-3.9276, -4.15]
  example: With variance 4, a point 2 from the mean has a distance part of $-4/8$, not $-4/32$.
  cards:
  - variance_not_sd

- name: sd_for_variance
  question: hand_scores
  title: Standard deviations stand where variances belong
  advice: The variance is the mean squared deviation. Take no square root.
  code: hand_scores = [-3.1724, -3.5911]
  example: The values 0 and 4 have variance 4 and standard deviation 2.
  cards:
  - variance_not_sd

- name: pooled_variances
  question: hand_scores
  title: The classes share their variances
  advice: Each class gets its own variance for each feature, from its own rows alone.
  code: hand_scores = [-3.4002, -3.7063]
  example: If one class holds 0 and 2 and the other 0 and 6, their variances are 1 and 9, not 5 for both.
  cards:
  - stored_parameters

- name: lost_half
  question: hand_scores
  title: The distance part has lost its ½
  advice: The exponent of a normal density is $-(x-\mu)^2/(2v)$, with a 2 below.
  code: hand_scores = [-3.6376, -4.3441]
  example: One SD from the mean, the distance part is $-\tfrac12$, not $-1$.
  cards:
  - distance_part

- name: lost_root
  question: hand_scores
  title: The height part has lost its ½
  advice: The density is divided by $\sqrt{2\pi v}$, and the logarithm of a square root is half the logarithm.
  code: hand_scores = [-5.8762, -6.2057]
  example: With $v = 1$ the height part is $-0.919$, not $-1.838$.
  cards:
  - height_part

- name: base_ten
  question: hand_scores
  title: The logarithms are to base 10
  advice: >-
    Use natural logarithms: `ln` on a calculator, `np.log` in NumPy. The distance part is the natural
    log of an exponential, so the bases must match.
  code: hand_scores = [-1.6107, -1.965]
  example: $\ln 100 = 4.605$, while $\log_{10} 100 = 2$.
  cards:
  - logs_add

- name: no_two_pi
  question: hand_scores
  title: The constant $2\pi$ is dropped
  advice: >-
    It would cancel in a posterior, but this task asks for the full value. The height part is $-\tfrac12\ln(2\pi
    v)$.
  code: hand_scores = [-1.5644, -1.9097]
  example: With $v = 1$ the height part is $-0.919$, not 0.
  cards:
  - height_part

- name: summed_densities
  question: hand_scores
  title: The densities are added
  advice: Independent features multiply their densities. It is the *logarithms* that add.
  code: hand_scores = [-1.3546, -1.5104]
  example: Densities 0.5 and 0.1 give a likelihood of 0.05, not 0.6.
  cards:
  - logs_add

- name: no_prior
  question: hand_scores
  title: The prior is left out of the scores
  advice: >-
    Add $\ln\pi_k$ to each score, once. Equal priors cancel in the posterior, but they are still part
    of the score.
  code: hand_scores = [-2.7092, -3.0545]
  example: With a prior of 0.25 and a log likelihood of $-2$, the score is $-3.386$.
  cards:
  - logs_add

- name: divisor_n_minus_1
  question: hand_log_odds
  title: This follows from variances that divide by one less than the class size
  advice: >-
    Maximum likelihood divides the sum of squares by $n_k$. In NumPy that is `ddof=0`; on a calculator,
    the population variance.
  code: hand_log_odds = -0.2851
  example: The values 0 and 4 have a sum of squares of 8, so their maximum-likelihood variance is 4, not
    8.
  cards:
  - ml_divisor

- name: no_normaliser
  question: hand_log_odds
  title: This is the value without the height parts
  advice: >-
    Keep $-\tfrac12\ln(2\pi v)$. It depends on the variance, so it differs between classes and does not
    cancel.
  code: hand_log_odds = -0.3611
  example: >-
    At their common mean, a bell with variance 1 is ten times as high as one with variance 100, though
    both distance parts are 0.
  cards:
  - height_part

- name: variance_as_sd
  question: hand_log_odds
  title: A variance is used as a standard deviation
  advice: >-
    The formula already holds the variance $v$, so do not square it again. SciPy's `norm` wants the SD,
    $\sqrt v$.
  code: hand_log_odds = -0.2224
  example: With variance 4, a point 2 from the mean has a distance part of $-4/8$, not $-4/32$.
  cards:
  - variance_not_sd

- name: pooled_variances
  question: hand_log_odds
  title: The classes share their variances
  advice: Each class gets its own variance for each feature, from its own rows alone.
  code: hand_log_odds = -0.306
  example: If one class holds 0 and 2 and the other 0 and 6, their variances are 1 and 9, not 5 for both.
  cards:
  - stored_parameters

- name: lost_half
  question: hand_log_odds
  title: The distance part has lost its ½
  advice: The exponent of a normal density is $-(x-\mu)^2/(2v)$, with a 2 below.
  code: hand_log_odds = -0.7065
  example: One SD from the mean, the distance part is $-\tfrac12$, not $-1$.
  cards:
  - distance_part

- name: lost_root
  question: hand_log_odds
  title: This is the value with the height parts doubled
  advice: The density is divided by $\sqrt{2\pi v}$, and the logarithm of a square root is half the logarithm.
  code: hand_log_odds = -0.3295
  example: With $v = 1$ the height part is $-0.919$, not $-1.838$.
  cards:
  - height_part

- name: summed_densities
  question: hand_log_odds
  title: The densities are added
  advice: Independent features multiply their densities. It is the *logarithms* that add.
  code: hand_log_odds = -0.1558
  example: Densities 0.5 and 0.1 give a likelihood of 0.05, not 0.6.
  cards:
  - logs_add

- name: swapped_classes
  question: hand_log_odds
  title: This is the log-odds of class 0
  advice: >-
    The task is about class 1: the log-odds is $s_1 - s_0$, and its sigmoid is the probability of class
    1.
  code: hand_log_odds = 0.3453
  example: If $s_0 = -5$ and $s_1 = -3$, the log-odds is $+2$ and class 1 has probability 0.881.

- name: divisor_n_minus_1
  question: hand_posterior
  title: This follows from variances that divide by one less than the class size
  advice: >-
    Maximum likelihood divides the sum of squares by $n_k$. In NumPy that is `ddof=0`; on a calculator,
    the population variance.
  code: hand_posterior = 0.4292
  example: The values 0 and 4 have a sum of squares of 8, so their maximum-likelihood variance is 4, not
    8.
  cards:
  - ml_divisor

- name: no_normaliser
  question: hand_posterior
  title: This is the value without the height parts
  advice: >-
    Keep $-\tfrac12\ln(2\pi v)$. It depends on the variance, so it differs between classes and does not
    cancel.
  code: hand_posterior = 0.4107
  example: >-
    At their common mean, a bell with variance 1 is ten times as high as one with variance 100, though
    both distance parts are 0.
  cards:
  - height_part

- name: variance_as_sd
  question: hand_posterior
  title: A variance is used as a standard deviation
  advice: >-
    The formula already holds the variance $v$, so do not square it again. SciPy's `norm` wants the SD,
    $\sqrt v$.
  code: hand_posterior = 0.4446
  example: With variance 4, a point 2 from the mean has a distance part of $-4/8$, not $-4/32$.
  cards:
  - variance_not_sd

- name: pooled_variances
  question: hand_posterior
  title: The classes share their variances
  advice: Each class gets its own variance for each feature, from its own rows alone.
  code: hand_posterior = 0.4241
  example: If one class holds 0 and 2 and the other 0 and 6, their variances are 1 and 9, not 5 for both.
  cards:
  - stored_parameters

- name: lost_half
  question: hand_posterior
  title: The distance part has lost its ½
  advice: The exponent of a normal density is $-(x-\mu)^2/(2v)$, with a 2 below.
  code: hand_posterior = 0.3304
  example: One SD from the mean, the distance part is $-\tfrac12$, not $-1$.
  cards:
  - distance_part

- name: lost_root
  question: hand_posterior
  title: This is the value with the height parts doubled
  advice: The density is divided by $\sqrt{2\pi v}$, and the logarithm of a square root is half the logarithm.
  code: hand_posterior = 0.4184
  example: With $v = 1$ the height part is $-0.919$, not $-1.838$.
  cards:
  - height_part

- name: summed_densities
  question: hand_posterior
  title: The densities are added
  advice: Independent features multiply their densities. It is the *logarithms* that add.
  code: hand_posterior = 0.4611
  example: Densities 0.5 and 0.1 give a likelihood of 0.05, not 0.6.
  cards:
  - logs_add

- name: swapped_classes
  question: hand_posterior
  title: This is the probability of class 0
  advice: >-
    The task is about class 1: the log-odds is $s_1 - s_0$, and its sigmoid is the probability of class
    1.
  code: hand_posterior = 0.5855
  example: If $s_0 = -5$ and $s_1 = -3$, the log-odds is $+2$ and class 1 has probability 0.881.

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

- name: divisor_n_minus_1
  question: fit
  title: The variances divide by one less than the class size
  advice: >-
    Maximum likelihood divides the sum of squares by $n_k$. In NumPy that is `ddof=0`; on a calculator,
    the population variance.
  replace:
    rows.var(axis=0): rows.var(axis=0, ddof=1)
  call: fit(np.array([[0], [3], [4], [6], [11]]), np.array([1, 1, 2, 2, 2]))
  cards:
  - ml_divisor

- name: sd_for_variance
  question: fit
  title: Standard deviations stand where variances belong
  advice: The variance is the mean squared deviation. Take no square root.
  replace:
    rows.var(axis=0): rows.std(axis=0)
  call: fit(np.array([[0], [3], [4], [6], [11]]), np.array([1, 1, 2, 2, 2]))
  cards:
  - variance_not_sd

- name: pooled_variances
  question: fit
  title: The classes share their variances
  advice: Each class gets its own variance for each feature, from its own rows alone.
  replace:
    len(y), means, variances: len(y), means, np.array([sizes @ variances / len(y)] * len(classes))
  call: fit(np.array([[0], [3], [4], [6], [11]]), np.array([1, 1, 2, 2, 2]))
  cards:
  - stored_parameters

- name: whole_sample_variances
  question: fit
  title: The variances are taken over all the rows
  advice: >-
    Use the rows of one class at a time. Over all the rows, the gap between the classes counts as spread.
  replace:
    rows.var(axis=0): X.var(axis=0)
  call: fit(np.array([[0], [3], [4], [6], [11]]), np.array([1, 1, 2, 2, 2]))
  cards:
  - stored_parameters

- name: wrong_axis
  question: fit
  title: The table's axes are swapped
  advice: A row stands for a class and a column for a feature.
  replace:
    len(y), means, variances: len(y), means.T, variances.T
  call: fit(np.array([[0, 1], [3, 5], [4, 0], [6, 3], [11, 3]]), np.array([1, 1, 2, 2, 2]))
  cards:
  - parameter_shape

- name: no_axis
  question: fit
  title: One variance covers all the features of a class
  advice: Each feature needs its own. In NumPy, `axis=0` works down the rows and leaves one value for each feature.
  replace:
    rows.var(axis=0): rows.var()
  call: fit(np.array([[0, 1], [3, 5], [4, 0], [6, 3], [11, 3]]), np.array([1, 1, 2, 2, 2]))
  cards:
  - parameter_shape

- name: integer_truncation
  question: fit
  title: Results are cut down to whole numbers
  advice: >-
    The fractions are lost when `X` holds integers. Results need an array of floats: one that takes its type from
    `X`, as `np.zeros_like(X)` does, cannot hold them.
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

- name: counts_for_priors
  question: fit
  title: These are class sizes, not priors
  advice: Divide each class size by the number of rows, so that the priors sum to 1.
  replace:
    sizes / len(y): sizes
  call: fit(np.array([[0], [3], [4], [6], [11]]), np.array([1, 1, 2, 2, 2]))
  cards:
  - stored_parameters

- name: index_for_label
  question: fit
  title: A position is returned in place of the label
  advice: Labels need not be 0, 1, 2. Return the labels themselves, as they appear in the data.
  replace:
    return classes,: return np.arange(len(classes)),
  call: fit(np.array([[0], [3], [4], [6], [11]]), np.array([1, 1, 2, 2, 2]))
  cards:
  - label_not_index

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

- name: wraps_sklearn
  question: fit
  title: scikit-learn's estimator does the work
  advice: The task is to write this step yourself. Use the library only to compare with your result.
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

- name: no_normaliser
  question: class_scores
  title: The height part is left out
  advice: >-
    Keep $-\tfrac12\ln(2\pi v)$. It depends on the variance, so it differs between classes and does not
    cancel.
  replace:
    -0.5 * np.log(2 * np.pi * variances) - gaps: -gaps
  call: >-
    class_scores(np.array([[2, 1]]), np.array([0.2, 0.8]), np.zeros((2, 2)), np.array([[1.0, 1], [4, 4]]))
  cards:
  - height_part

- name: variance_as_sd
  question: class_scores
  title: A variance is used as a standard deviation
  advice: >-
    The formula already holds the variance $v$, so do not square it again. SciPy's `norm` wants the SD,
    $\sqrt v$.
  replace:
    np.pi * variances): np.pi * variances**2)
    (2 * variances): (2 * variances**2)
  call: >-
    class_scores(np.array([[2, 1]]), np.array([0.2, 0.8]), np.zeros((2, 2)), np.array([[1.0, 1], [4, 4]]))
  cards:
  - variance_not_sd

- name: lost_half
  question: class_scores
  title: The distance part has lost its ½
  advice: The exponent of a normal density is $-(x-\mu)^2/(2v)$, with a 2 below.
  replace:
    (2 * variances): variances
  call: >-
    class_scores(np.array([[2, 1]]), np.array([0.2, 0.8]), np.zeros((2, 2)), np.array([[1.0, 1], [4, 4]]))
  cards:
  - distance_part

- name: lost_root
  question: class_scores
  title: The height part has lost its ½
  advice: The density is divided by $\sqrt{2\pi v}$, and the logarithm of a square root is half the logarithm.
  replace:
    -0.5 * np.log: -np.log
  call: >-
    class_scores(np.array([[2, 1]]), np.array([0.2, 0.8]), np.zeros((2, 2)), np.array([[1.0, 1], [4, 4]]))
  cards:
  - height_part

- name: no_two_pi
  question: class_scores
  title: The constant $2\pi$ is dropped
  advice: >-
    It would cancel in a posterior, but this task asks for the full value. The height part is $-\tfrac12\ln(2\pi
    v)$.
  replace:
    2 * np.pi * variances: variances
  call: >-
    class_scores(np.array([[2, 1]]), np.array([0.2, 0.8]), np.zeros((2, 2)), np.array([[1.0, 1], [4, 4]]))
  cards:
  - height_part

- name: summed_densities
  question: class_scores
  title: The densities are added
  advice: Independent features multiply their densities. It is the *logarithms* that add.
  replace:
    log_densities.sum(axis=2): np.log(np.exp(log_densities).sum(axis=2))
  call: >-
    class_scores(np.array([[2, 1]]), np.array([0.2, 0.8]), np.zeros((2, 2)), np.array([[1.0, 1], [4, 4]]))
  cards:
  - logs_add

- name: no_prior
  question: class_scores
  title: The prior is left out of the scores
  advice: >-
    Add $\ln\pi_k$ to each score, once. Equal priors cancel in the posterior, but they are still part
    of the score.
  replace:
    'np.log(priors) + ': ''
  call: >-
    class_scores(np.array([[2, 1]]), np.array([0.2, 0.8]), np.zeros((2, 2)), np.array([[1.0, 1], [4, 4]]))
  cards:
  - logs_add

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

- name: integer_truncation
  question: class_scores
  title: Results are cut down to whole numbers
  advice: >-
    The fractions are lost when `X` holds integers. Results need an array of floats: one that takes its type from
    `X`, as `np.zeros_like(X)` does, cannot hold them.
  replace:
    np.log(priors) + log_densities.sum(axis=2): (np.log(priors) + log_densities.sum(axis=2)).astype(X.dtype)
  call: >-
    class_scores(np.array([[2, 1]]), np.array([0.2, 0.8]), np.zeros((2, 2)), np.array([[1.0, 1], [4, 4]]))

- name: wraps_sklearn
  question: class_scores
  title: scikit-learn's estimator does the work
  advice: The task is to write this step yourself. Use the library only to compare with your result.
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

- name: changes_argument
  question: posteriors
  title: An argument is changed in place
  advice: >-
    An array that was passed in holds other values after the call. Look for a step that writes into it, such as
    `+=`, `-=` or an assignment to its entries, and make a new array there.
  replace:
    weights = np.exp(scores - scores.max(axis=1, keepdims=True)): |-
      scores -= scores.max(axis=1, keepdims=True)
          weights = np.exp(scores)
  example: After `a = np.ones(2); b = a; b += 1`, the array `a` holds twos as well.

- name: shift_by_median
  question: posteriors
  title: A class that is far ahead of the others overflows
  advice: Any score far above the shift has an exponential that is too large for a float. Shift by the row's largest score.
  replace:
    scores.max(: np.median(scores,
  call: posteriors(np.array([[-1.0, -900.0, -900.0]]))

- name: index_for_label
  question: predict
  title: A position is returned in place of the label
  advice: Labels need not be 0, 1, 2. Return the labels themselves, as they appear in the data.
  replace:
    classes[scores.argmax(axis=1)]: scores.argmax(axis=1)
  call: predict(np.array([[-1.0, -2], [-5, -3], [-4, -4]]), np.array([4, 6]))
  cards:
  - label_not_index

- name: lower_score
  question: predict
  title: The class with the lower score is chosen
  advice: The highest score wins. Of two negative scores, that is the one nearer to zero.
  replace:
    argmax: argmin
  call: predict(np.array([[-1.0, -2], [-5, -3], [-4, -4]]), np.array([4, 6]))

- name: tie_to_last
  question: predict
  title: A tie goes to the last class
  advice: Keep the earlier class unless a later one is strictly better. `np.argmax` does that.
  replace:
    classes[scores.argmax(axis=1)]: classes[::-1][scores[:, ::-1].argmax(axis=1)]
  call: predict(np.array([[-1.0, -2], [-5, -3], [-4, -4]]), np.array([4, 6]))

- name: best_starts_too_high
  question: predict
  title: A row whose scores are all very low gets the first class
  advice: >-
    A score can be lower than any number that you pick to start a search from, and its exponential can round to 0.
    Compare the scores themselves, with each other alone.
  replace:
    scores.argmax: np.maximum(scores, -999).argmax
  call: predict(np.array([[-3000.0, -2000.0]]), np.array([0, 1]))

- name: close_as_tied
  question: predict
  title: Scores that are merely close count as a tie
  advice: Only an exact tie goes to the first class. Otherwise the higher score wins, however narrowly.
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

- name: swapped_classes
  question: square_coefficient
  title: The coefficient has the opposite sign
  advice: >-
    The log-odds is $s_1 - s_0$, and each distance part has a minus sign of its own. Follow both through the
    expansion.
  code: square_coefficient = "1/(2*v1) - 1/(2*v0)"
  example: If class 1 is the wider, it must win far from the means, so $z$ must curve upwards.

- name: lost_half
  question: square_coefficient
  title: The coefficient is twice what it should be
  advice: The exponent of a normal density is $-(x-\mu)^2/(2v)$, with a 2 below.
  code: square_coefficient = "1/v0 - 1/v1"
  example: One SD from the mean, the distance part is $-\tfrac12$, not $-1$.
  cards:
  - distance_part

- name: variance_as_sd
  question: square_coefficient
  title: A variance is used as a standard deviation
  advice: >-
    The formula already holds the variance $v$, so do not square it again. SciPy's `norm` wants the SD,
    $\sqrt v$.
  code: square_coefficient = "1/(2*v0^2) - 1/(2*v1^2)"
  example: With variance 4, a point 2 from the mean has a distance part of $-4/8$, not $-4/32$.
  cards:
  - variance_not_sd

- name: half_without_brackets
  question: square_coefficient
  title: The variances are above the line, where they belong below it
  advice: >-
    The distance part divides by the variance. If you meant that, note that `1/2*v` means $v/2$, and put brackets
    round the whole denominator.
  code: square_coefficient = "1/2*v0 - 1/2*v1"
  example: '`1/2*4` is 2, while `1/(2*4)` is 0.125.'

- name: swapped_classes
  question: linear_coefficient
  title: The coefficient has the opposite sign
  advice: >-
    The log-odds is $s_1 - s_0$, and each distance part has a minus sign of its own. Follow both through the
    expansion.
  code: linear_coefficient = "mu0/v0 - mu1/v1"
  example: With equal variances and class 1 on the right, $z$ must rise with $x$.

- name: variance_as_sd
  question: linear_coefficient
  title: A variance is used as a standard deviation
  advice: >-
    The formula already holds the variance $v$, so do not square it again. SciPy's `norm` wants the SD,
    $\sqrt v$.
  code: linear_coefficient = "mu1/v1^2 - mu0/v0^2"
  example: With variance 4, a point 2 from the mean has a distance part of $-4/8$, not $-4/32$.
  cards:
  - variance_not_sd

- name: lost_half
  question: linear_coefficient
  title: The coefficient is twice what it should be
  advice: The exponent of a normal density is $-(x-\mu)^2/(2v)$, with a 2 below.
  code: linear_coefficient = "2*mu1/v1 - 2*mu0/v0"
  example: One SD from the mean, the distance part is $-\tfrac12$, not $-1$.
  cards:
  - distance_part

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

- name: changes_argument
  question: floor_variances
  title: An argument is changed in place
  advice: >-
    An array that was passed in holds other values after the call. Look for a step that writes into it, such as
    `+=`, `-=` or an assignment to its entries, and make a new array there.
  replace:
    return variances + epsilon * scale: |-
      variances += epsilon * scale
          return variances
  example: After `a = np.ones(2); b = a; b += 1`, the array `a` holds twos as well.

- name: small_as_zero
  question: floor_variances
  title: A tiny largest variance is treated as 0
  advice: Features in small units have tiny variances, and need a tiny floor. Use 1 only when every feature is constant.
  replace:
    largest > 0: not np.isclose(largest, 0)
  call: floor_variances(np.array([[0.0], [0.0]]), np.array([[0.0], [0.0001]]), epsilon=0.5)
