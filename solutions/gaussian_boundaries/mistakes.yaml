- name: one_root
  question: thresholds
  title: Only one of two thresholds is returned
  advice: >-
    The wider class wins far out on both sides, so both roots count, however far from the means one of
    them lies.
  replace:
    for sign in (-1, 1): for sign in [1]
  call: thresholds(0, 2, 1, 3, prior1=0.4)
  cards:
  - threshold_count
  - wider_wins_tails

- name: other_root
  question: thresholds
  title: Only one of two thresholds is returned
  advice: >-
    The wider class wins far out on both sides, so both roots count, however far from the means one of
    them lies.
  replace:
    for sign in (-1, 1): for sign in [-1]
  call: thresholds(0, 2, 1, 3, prior1=0.4)
  cards:
  - threshold_count
  - wider_wins_tails

- name: nearest_root
  question: thresholds
  title: Only one of two thresholds is returned
  advice: >-
    The wider class wins far out on both sides, so both roots count, however far from the means one of
    them lies.
  replace:
    return sorted((-b + sign * np.sqrt(discriminant)) / (2 * a) for sign in (-1, 1)): |-
      roots = [(-b + sign * np.sqrt(discriminant)) / (2 * a) for sign in (-1, 1)]
          return [min(roots, key=lambda x: abs(x - (mean0 + mean1) / 2))]
  call: thresholds(0, 2, 1, 3, prior1=0.4)
  cards:
  - threshold_count
  - wider_wins_tails

- name: zero_leading_coefficient
  question: thresholds
  title: Equal SDs give no usable threshold
  advice: >-
    With equal SDs $A = 0$, so the quadratic formula does not apply. Treat the straight line $Bx + C$ as a case of
    its own.
  replace:
    'if a == 0:': 'if a == 0 and b == 0:'
  call: thresholds(0, 2, 6, 2, prior1=0.5)
  cards:
  - equal_sds

- name: negative_discriminant
  question: thresholds
  title: Curves that never cross do not give an empty list
  advice: When the discriminant is negative the curves never cross. Return an empty list.
  replace:
    'if discriminant <= 0:': 'if discriminant == 0:'
  call: thresholds(0, 1, 0, 3, prior1=0.8)
  cards:
  - threshold_count

- name: sd_for_variance
  question: thresholds
  title: A standard deviation stands where a variance belongs
  advice: >-
    The log density divides by the variance, which is the square of the SD. An SD of 1 hides the difference.
  replace:
    sd0**2, sd1**2: sd0, sd1
  call: thresholds(0, 2, 1, 3, prior1=0.4)
  cards:
  - weight_and_noise

- name: no_prior
  question: thresholds
  title: The prior is left out
  advice: >-
    The log prior belongs in every score, and the log of the prior odds in the log-odds. Equal priors
    hide this.
  replace:
    'np.log(prior1 / (1 - prior1)) + ': ''
  call: thresholds(0, 2, 1, 3, prior1=0.4)
  cards:
  - rare_class

- name: prior_upside_down
  question: thresholds
  title: The prior term has the wrong sign
  advice: The log-odds is for class 1, so the prior term is $\ln(\pi_1/\pi_0)$.
  replace:
    prior1 / (1 - prior1): (1 - prior1) / prior1
  call: thresholds(0, 2, 1, 3, prior1=0.4)
  cards:
  - rare_class

- name: no_log_determinant
  question: thresholds
  title: The term for the spread of each class is dropped
  advice: >-
    A wider class has a lower density. Keep $-\tfrac12\ln\det\Sigma_k$, which in one dimension is $-\ln\sigma_k$.
    It cancels only when the classes have the same spread.
  replace:
    ' + 0.5 * np.log(v0 / v1)': ''
  call: thresholds(0, 2, 1, 3, prior1=0.4)
  cards:
  - log_determinant

- name: unweighted_errors
  question: bayes_error
  title: The two kinds of error are not weighted by the priors
  advice: Multiply each class's lost mass by its prior, since a rare class contributes few errors.
  replace:
    np.minimum(mass0, mass1).sum(): np.where(mass0 < mass1, mass0 / (1 - prior1), mass1 / prior1).sum()
      / 2
  call: bayes_error(0, 1, 2, 1, prior1=0.2, cuts=[1.693147])
  cards:
  - bayes_error

- name: accuracy_for_error
  question: bayes_error
  title: This is the accuracy
  advice: Add up the mass of the class that loses in each interval, not that of the winner.
  replace:
    np.minimum: np.maximum
  call: bayes_error(0, 1, 2, 1, prior1=0.2, cuts=[1.693147])
  cards:
  - bayes_error

- name: variance_as_sd
  question: bayes_error
  title: The error is that of bells with the wrong widths
  advice: >-
    Your result is the one for SDs of `sd0**2` and `sd1**2`. The arguments are SDs already, which is what
    `NormalDist` and SciPy's `norm` take.
  replace:
    mean0, sd0).cdf: mean0, sd0**2).cdf
    mean1, sd1).cdf: mean1, sd1**2).cdf
  call: bayes_error(0, 2, 4, 2, prior1=0.5, cuts=[2])

- name: sides_assumed
  question: bayes_error
  title: The error is that of a rule that always answers class 1 on the far right
  advice: Either class may lie on the right, or be the wider. Find out which one wins in each interval.
  replace:
    np.minimum(mass0, mass1).sum(): mass0[::-2].sum() + mass1[-2::-2].sum()
  call: bayes_error(2, 1, 0, 1, prior1=0.5, cuts=[1])
  cards:
  - wider_wins_tails

- name: zero_without_threshold
  question: bayes_error
  title: With no threshold the error is given as 0
  advice: The rule then always answers one class, and is wrong about every member of the other.
  replace:
    np.minimum(mass0, mass1).sum(): np.minimum(mass0, mass1).sum() if cuts else 0.0
  call: bayes_error(0, 1, 0, 3, prior1=0.8, cuts=[])
  cards:
  - bayes_error

- name: no_log_determinant
  question: vanishing_prior
  title: The term for the spread of each class is dropped
  advice: >-
    A wider class has a lower density. Keep $-\tfrac12\ln\det\Sigma_k$, which in one dimension is $-\ln\sigma_k$.
    It cancels only when the classes have the same spread.
  code: vanishing_prior = 0.7095
  example: At their common mean, a bell with SD 1 is three times as high as one with SD 3.
  cards:
  - log_determinant

- name: sd_for_variance
  question: vanishing_prior
  title: A standard deviation stands where a variance belongs
  advice: >-
    The log density divides by the variance, which is the square of the SD. An SD of 1 hides the difference.
  code: vanishing_prior = 0.9423
  example: With SD 3, a point 3 from the mean has a distance part of $-9/18$, not $-9/6$.
  cards:
  - weight_and_noise

- name: other_class_prior
  question: vanishing_prior
  title: This is the prior of class 0
  advice: The question asks for $\pi_1$. The wider class has to be *common* to win everywhere.
  code: vanishing_prior = 0.1853
  example: >-
    If the curves touch when the prior odds of class 1 are 3 to 1, then $\pi_1 = 0.75$ and $\pi_0 = 0.25$.
  cards:
  - threshold_count

- name: mean_difference
  question: weight_formula
  title: The weights are the bare difference of the means
  advice: >-
    That is right only when the covariance is the identity. The weights must also allow for the spread
    within the classes.
  code: weight_formula = "mu1 - mu0"
  example: >-
    Measuring a feature in millimetres and not metres multiplies its values and its mean gap by 1,000.
    Its weight has to shrink, or the log-odds would change.
  cards:
  - not_mean_difference
  - weight_and_noise

- name: sd_for_variance
  question: weight_formula
  title: A standard deviation stands where a variance belongs
  advice: >-
    The log density divides by the variance, which is the square of the SD. An SD of 1 hides the difference.
  code: weight_formula = "(mu1 - mu0) / sqrt(v)"
  example: With SD 3, a point 3 from the mean has a distance part of $-9/18$, not $-9/6$.
  cards:
  - weight_and_noise

- name: swapped_classes
  question: weight_formula
  title: The sign is that of class 0 against class 1
  advice: The log-odds is the score of class 1 less that of class 0.
  code: weight_formula = "(mu0 - mu1) / v"
  example: With one feature and class 1 on the right, the log-odds must rise with $x$.

- name: variance_squared
  question: weight_formula
  title: The variance is squared
  advice: '`v` is the variance $\sigma^2$ already.'
  code: weight_formula = "(mu1 - mu0) / v^2"
  example: With variance 4, a point 2 from the mean has a distance part of $-4/8$, not $-4/32$.

- name: cross_term_halved
  question: weight_formula
  title: The weight is too small by a constant factor
  advice: Expand each square in full, and follow its cross term through the division.
  code: weight_formula = "(mu1 - mu0) / (2*v)"
  example: $(x-5)^2 = x^2 - 10x + 25$, with $-10x$ and not $-5x$.

- name: no_prior
  question: intercept_formula
  title: The prior is left out
  advice: >-
    The log prior belongs in every score, and the log of the prior odds in the log-odds. Equal priors
    hide this.
  code: intercept_formula = "(mu0^2 - mu1^2) / (2*v)"
  example: >-
    With priors 0.8 and 0.2, a point that both classes explain equally well has log-odds $-1.386$, not
    0.
  cards:
  - rare_class

- name: prior_upside_down
  question: intercept_formula
  title: The prior term has the wrong sign
  advice: The log-odds is for class 1, so the prior term is $\ln(\pi_1/\pi_0)$.
  code: intercept_formula = "ln((1 - pi1) / pi1) + (mu0^2 - mu1^2) / (2*v)"
  example: Making class 1 rarer must lower its log-odds everywhere.
  cards:
  - rare_class

- name: prior_only
  question: intercept_formula
  title: The intercept holds the prior term alone
  advice: >-
    Expanding the squares also leaves terms without $x$, and they belong in the intercept. They cancel
    only if the means are symmetric about the origin.
  code: intercept_formula = "ln(pi1 / (1 - pi1))"
  example: >-
    With equal priors and means 10 and 12 the boundary is at 11, but an intercept of 0 would put it at
    0.
  cards:
  - midpoint

- name: lost_half
  question: intercept_formula
  title: The means' part of the intercept is twice too large
  advice: The distance part of a log density carries a ½. Follow it through to your result.
  code: intercept_formula = "ln(pi1 / (1 - pi1)) + (mu0^2 - mu1^2) / v"
  example: >-
    With equal priors and means 10 and 12 the boundary is at 11. Without the ½ in the intercept it lands
    at 22.
  cards:
  - midpoint

- name: intercept_sign
  question: intercept_formula
  title: The means enter the intercept with the wrong sign
  advice: Test your rule at the midpoint of the means, where only the prior term should remain.
  code: intercept_formula = "ln(pi1 / (1 - pi1)) + (mu1^2 - mu0^2) / (2*v)"
  example: With equal priors and means 10 and 12 the boundary is at 11. This sign puts it at $-11$.
  cards:
  - midpoint

- name: sd_for_variance
  question: intercept_formula
  title: A standard deviation stands where a variance belongs
  advice: >-
    The log density divides by the variance, which is the square of the SD. An SD of 1 hides the difference.
  code: intercept_formula = "ln(pi1 / (1 - pi1)) + (mu0^2 - mu1^2) / (2*sqrt(v))"
  example: With SD 3, a point 3 from the mean has a distance part of $-9/18$, not $-9/6$.
  cards:
  - weight_and_noise

- name: mean_difference
  question: diagonal_rule
  title: The weights are the bare difference of the means
  advice: >-
    That is right only when the covariance is the identity. The weights must also allow for the spread
    within the classes.
  code: diagonal_rule = [2.0, -3.0, -3.3473]
  example: >-
    Measuring a feature in millimetres and not metres multiplies its values and its mean gap by 1,000.
    Its weight has to shrink, or the log-odds would change.
  cards:
  - not_mean_difference
  - weight_and_noise

- name: no_prior
  question: diagonal_rule
  title: The prior is left out
  advice: >-
    The log prior belongs in every score, and the log of the prior odds in the log-odds. Equal priors
    hide this.
  code: diagonal_rule = [1.0, -6.0, 1.0]
  example: >-
    With priors 0.8 and 0.2, a point that both classes explain equally well has log-odds $-1.386$, not
    0.
  cards:
  - rare_class

- name: prior_upside_down
  question: diagonal_rule
  title: The prior term has the wrong sign
  advice: The log-odds is for class 1, so the prior term is $\ln(\pi_1/\pi_0)$.
  code: diagonal_rule = [1.0, -6.0, 1.8473]
  example: Making class 1 rarer must lower its log-odds everywhere.
  cards:
  - rare_class

- name: swapped_classes
  question: diagonal_rule
  title: The sign is that of class 0 against class 1
  advice: The log-odds is the score of class 1 less that of class 0.
  code: diagonal_rule = [-1.0, 6.0, -0.1527]
  example: With one feature and class 1 on the right, the log-odds must rise with $x$.

- name: prior_only
  question: diagonal_rule
  title: The intercept holds the prior term alone
  advice: >-
    Expanding the squares also leaves terms without $x$, and they belong in the intercept. They cancel
    only if the means are symmetric about the origin.
  code: diagonal_rule = [1.0, -6.0, -0.8473]
  example: >-
    With equal priors and means 10 and 12 the boundary is at 11, but an intercept of 0 would put it at
    0.
  cards:
  - midpoint

- name: lost_half
  question: diagonal_rule
  title: The means' part of the intercept is twice too large
  advice: The distance part of a log density carries a ½. Follow it through to your result.
  code: diagonal_rule = [1.0, -6.0, 1.1527]
  example: >-
    With equal priors and means 10 and 12 the boundary is at 11. Without the ½ in the intercept it lands
    at 22.
  cards:
  - midpoint

- name: intercept_sign
  question: diagonal_rule
  title: The means enter the intercept with the wrong sign
  advice: Test your rule at the midpoint of the means, where only the prior term should remain.
  code: diagonal_rule = [1.0, -6.0, -1.8473]
  example: With equal priors and means 10 and 12 the boundary is at 11. This sign puts it at $-11$.
  cards:
  - midpoint

- name: sd_for_variance
  question: diagonal_rule
  title: A standard deviation stands where a variance belongs
  advice: >-
    The log density divides by the variance, which is the square of the SD. An SD of 1 hides the difference.
  code: diagonal_rule = [1.4142, -4.2426, -1.5544]
  example: With SD 3, a point 3 from the mean has a distance part of $-9/18$, not $-9/6$.
  cards:
  - weight_and_noise

- name: mean_difference
  question: correlated_rule
  title: The weights are the bare difference of the means
  advice: >-
    That is right only when the covariance is the identity. The weights must also allow for the spread
    within the classes.
  code: correlated_rule = [2.0, -3.0, -3.3473]
  example: >-
    Measuring a feature in millimetres and not metres multiplies its values and its mean gap by 1,000.
    Its weight has to shrink, or the log-odds would change.
  cards:
  - not_mean_difference
  - weight_and_noise

- name: no_prior
  question: correlated_rule
  title: The prior is left out
  advice: >-
    The log prior belongs in every score, and the log of the prior odds in the log-odds. Equal priors
    hide this.
  code: correlated_rule = [4.375, -11.25, -3.125]
  example: >-
    With priors 0.8 and 0.2, a point that both classes explain equally well has log-odds $-1.386$, not
    0.
  cards:
  - rare_class

- name: prior_upside_down
  question: correlated_rule
  title: The prior term has the wrong sign
  advice: The log-odds is for class 1, so the prior term is $\ln(\pi_1/\pi_0)$.
  code: correlated_rule = [4.375, -11.25, -2.2777]
  example: Making class 1 rarer must lower its log-odds everywhere.
  cards:
  - rare_class

- name: swapped_classes
  question: correlated_rule
  title: The sign is that of class 0 against class 1
  advice: The log-odds is the score of class 1 less that of class 0.
  code: correlated_rule = [-4.375, 11.25, 3.9723]
  example: With one feature and class 1 on the right, the log-odds must rise with $x$.

- name: prior_only
  question: correlated_rule
  title: The intercept holds the prior term alone
  advice: >-
    Expanding the squares also leaves terms without $x$, and they belong in the intercept. They cancel
    only if the means are symmetric about the origin.
  code: correlated_rule = [4.375, -11.25, -0.8473]
  example: >-
    With equal priors and means 10 and 12 the boundary is at 11, but an intercept of 0 would put it at
    0.
  cards:
  - midpoint

- name: lost_half
  question: correlated_rule
  title: The means' part of the intercept is twice too large
  advice: The distance part of a log density carries a ½. Follow it through to your result.
  code: correlated_rule = [4.375, -11.25, -7.0973]
  example: >-
    With equal priors and means 10 and 12 the boundary is at 11. Without the ½ in the intercept it lands
    at 22.
  cards:
  - midpoint

- name: intercept_sign
  question: correlated_rule
  title: The means enter the intercept with the wrong sign
  advice: Test your rule at the midpoint of the means, where only the prior term should remain.
  code: correlated_rule = [4.375, -11.25, 2.2777]
  example: With equal priors and means 10 and 12 the boundary is at 11. This sign puts it at $-11$.
  cards:
  - midpoint

- name: correlation_ignored
  question: correlated_rule
  title: The covariance between features is ignored
  advice: Use the whole matrix. Its off-diagonal entries let one feature correct another.
  code: correlated_rule = [1.0, -6.0, 0.1527]
  example: >-
    A feature with equal class means gets weight 0 from the diagonal alone, yet helps when it shares noise
    with another feature.
  cards:
  - noise_cancelling

- name: mean_difference
  question: linear_rule
  title: The weights are the bare difference of the means
  advice: >-
    That is right only when the covariance is the identity. The weights must also allow for the spread
    within the classes.
  replace:
    np.linalg.solve(covariance, mean1 - mean0): mean1 - mean0
  call: linear_rule(np.array([1, 0]), np.array([2, 2]), np.array([[4, 1], [1, 1]]), prior1=0.4)
  cards:
  - not_mean_difference
  - weight_and_noise

- name: correlation_ignored
  question: linear_rule
  title: The covariance between features is ignored
  advice: Use the whole matrix. Its off-diagonal entries let one feature correct another.
  replace:
    np.linalg.solve(covariance, mean1 - mean0): (mean1 - mean0) / np.diag(covariance)
  call: linear_rule(np.array([1, 0]), np.array([2, 2]), np.array([[4, 1], [1, 1]]), prior1=0.4)
  cards:
  - noise_cancelling

- name: no_inverse
  question: linear_rule
  title: The covariance is used in place of its inverse
  advice: A noisy direction should count for less, not more. The score holds $\Sigma^{-1}$.
  replace:
    np.linalg.solve(covariance, mean1 - mean0): covariance @ (mean1 - mean0)
  call: linear_rule(np.array([1, 0]), np.array([2, 2]), np.array([[4, 1], [1, 1]]), prior1=0.4)
  cards:
  - weight_and_noise

- name: no_prior
  question: linear_rule
  title: The prior is left out
  advice: >-
    The log prior belongs in every score, and the log of the prior odds in the log-odds. Equal priors
    hide this.
  replace:
    np.log(prior1 / (1 - prior1)) - w: -w
  call: linear_rule(np.array([1, 0]), np.array([2, 2]), np.array([[4, 1], [1, 1]]), prior1=0.4)
  cards:
  - rare_class

- name: prior_upside_down
  question: linear_rule
  title: The prior term has the wrong sign
  advice: The log-odds is for class 1, so the prior term is $\ln(\pi_1/\pi_0)$.
  replace:
    prior1 / (1 - prior1): (1 - prior1) / prior1
  call: linear_rule(np.array([1, 0]), np.array([2, 2]), np.array([[4, 1], [1, 1]]), prior1=0.4)
  cards:
  - rare_class

- name: prior_only
  question: linear_rule
  title: The intercept holds the prior term alone
  advice: >-
    Expanding the squares also leaves terms without $x$, and they belong in the intercept. They cancel
    only if the means are symmetric about the origin.
  replace:
    ' - w @ (mean0 + mean1) / 2': ''
  call: linear_rule(np.array([1, 0]), np.array([2, 2]), np.array([[4, 1], [1, 1]]), prior1=0.4)
  cards:
  - midpoint

- name: lost_half
  question: linear_rule
  title: The means' part of the intercept is twice too large
  advice: The distance part of a log density carries a ½. Follow it through to your result.
  replace:
    (mean0 + mean1) / 2: (mean0 + mean1)
  call: linear_rule(np.array([1, 0]), np.array([2, 2]), np.array([[4, 1], [1, 1]]), prior1=0.4)
  cards:
  - midpoint

- name: intercept_sign
  question: linear_rule
  title: The means enter the intercept with the wrong sign
  advice: Test your rule at the midpoint of the means, where only the prior term should remain.
  replace:
    ' - w @': ' + w @'
  call: linear_rule(np.array([1, 0]), np.array([2, 2]), np.array([[4, 1], [1, 1]]), prior1=0.4)
  cards:
  - midpoint

- name: swapped_classes
  question: linear_rule
  title: The sign is that of class 0 against class 1
  advice: The log-odds is the score of class 1 less that of class 0.
  replace:
    return w, b: return -w, -b
  call: linear_rule(np.array([1, 0]), np.array([2, 2]), np.array([[4, 1], [1, 1]]), prior1=0.4)

- name: pooled_without_centring
  question: fit_gaussians
  title: The pooled covariance is taken about the overall mean
  advice: Subtract each row's own class mean first. Otherwise the gap between the classes is counted as
    noise.
  replace:
    np.average(covariances, axis=0, weights=priors): np.cov(X, rowvar=False, ddof=0)
  call: fit_gaussians(np.array([[0, 0], [2, 2], [5, 0], [5, 3], [8, 3]]), np.array([1, 1, 2, 2, 2]), 'lda')
  cards:
  - pooling

- name: unweighted_pooling
  question: fit_gaussians
  title: Every class counts equally in the pooled covariance
  advice: >-
    Every *row* should count equally, so weight each class's matrix by its share of the rows. Equal class
    sizes hide this.
  replace:
    np.average(covariances, axis=0, weights=priors): covariances.mean(axis=0)
  call: fit_gaussians(np.array([[0, 0], [2, 2], [5, 0], [5, 3], [8, 3]]), np.array([1, 1, 2, 2, 2]), 'lda')
  cards:
  - pooling_weights

- name: divisor_n_minus_1
  question: fit_gaussians
  title: The covariances divide by one less than the class size
  advice: >-
    The task fixes the maximum-likelihood divisors. If you use `np.cov`, it needs `ddof=0` or `bias=True` for them.
  replace:
    ddof=0: ddof=1
  call: fit_gaussians(np.array([[0, 0], [2, 2], [5, 0], [5, 3], [8, 3]]), np.array([1, 1, 2, 2, 2]), 'qda')

- name: divisor_n_minus_k
  question: fit_gaussians
  title: The pooled covariance divides by $n - K$
  advice: That is the unbiased estimate. This task fixes the maximum-likelihood divisor, $n$.
  replace:
    np.average(covariances, axis=0, weights=priors): np.average(covariances, axis=0, weights=priors) *
      len(y) / (len(y) - len(classes))
  call: fit_gaussians(np.array([[0, 0], [2, 2], [5, 0], [5, 3], [8, 3]]), np.array([1, 1, 2, 2, 2]), 'lda')

- name: naive_keeps_covariances
  question: fit_gaussians
  title: The naive model keeps its off-diagonal entries
  advice: Independence within a class means a diagonal matrix. Set the other entries to 0.
  replace:
    covariances * np.eye(X.shape[1]): covariances.copy()
  call: >-
    fit_gaussians(np.array([[0, 0], [2, 2], [5, 0], [5, 3], [8, 3]]), np.array([1, 1, 2, 2, 2]), 'naive')
  cards:
  - naive_covariance

- name: naive_is_pooled
  question: fit_gaussians
  title: The naive model shares its variances between classes
  advice: Each class keeps its own variances. Only LDA pools.
  replace:
    covariances * np.eye(X.shape[1]): np.array([np.average(covariances, axis=0, weights=priors)] * len(classes))
      * np.eye(X.shape[1])
  call: >-
    fit_gaussians(np.array([[0, 0], [2, 2], [5, 0], [5, 3], [8, 3]]), np.array([1, 1, 2, 2, 2]), 'naive')
  cards:
  - naive_covariance
  - not_nested

- name: single_pooled_matrix
  question: fit_gaussians
  title: LDA returns one matrix
  advice: Repeat it for each class, so that the shape is (K, d, d) for every model.
  replace:
    np.array([pooled] * len(classes)): pooled
  call: fit_gaussians(np.array([[0, 0], [2, 2], [5, 0], [5, 3], [8, 3]]), np.array([1, 1, 2, 2, 2]), 'lda')
  cards:
  - lda_covariance

- name: wraps_sklearn
  question: fit_gaussians
  title: scikit-learn's estimator does the work
  advice: The task is to write this step yourself. Use the library only to compare with your result.
  code: |
    def fit_gaussians(X, y, model):
        from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

        lda = LinearDiscriminantAnalysis(solver="lsqr").fit(X.astype(float), y)
        covariances = np.array([np.cov(X[y == label].T, ddof=0) for label in lda.classes_])
        choices = {
            "naive": covariances * np.eye(X.shape[1]),
            "lda": np.array([lda.covariance_] * len(lda.classes_)),
            "qda": covariances,
        }
        return lda.classes_, lda.priors_, lda.means_, choices[model]
  example: >-
    If the rows of `gaps` are measured from their class mean, `gaps.T @ gaps` adds up their outer products.

- name: no_log_determinant
  question: gaussian_scores
  title: The term for the spread of each class is dropped
  advice: >-
    A wider class has a lower density. Keep $-\tfrac12\ln\det\Sigma_k$, which in one dimension is $-\ln\sigma_k$.
    It cancels only when the classes have the same spread.
  replace:
    ' + log_determinants +': ' +'
  call: >-
    gaussian_scores(np.array([[1, 2]]), np.array([0.4, 0.6]), np.zeros((2, 2)), np.array([np.eye(2), [[3,
    1], [1, 3]]]))
  cards:
  - log_determinant

- name: no_prior
  question: gaussian_scores
  title: The prior is left out
  advice: >-
    The log prior belongs in every score, and the log of the prior odds in the log-odds. Equal priors
    hide this.
  replace:
    np.log(priors) - 0.5: '-0.5'
  call: >-
    gaussian_scores(np.array([[1, 2]]), np.array([0.4, 0.6]), np.zeros((2, 2)), np.array([np.eye(2), [[3,
    1], [1, 3]]]))
  cards:
  - rare_class

- name: no_inverse
  question: gaussian_scores
  title: The covariance is used in place of its inverse
  advice: A noisy direction should count for less, not more. The score holds $\Sigma^{-1}$.
  replace:
    np.linalg.inv(covariances): covariances
  call: >-
    gaussian_scores(np.array([[1, 2]]), np.array([0.4, 0.6]), np.zeros((2, 2)), np.array([np.eye(2), [[3,
    1], [1, 3]]]))
  cards:
  - weight_and_noise

- name: correlation_ignored
  question: gaussian_scores
  title: The covariance between features is ignored
  advice: Use the whole matrix. Its off-diagonal entries let one feature correct another.
  replace:
    gaps = X[:, None, :] - means: |-
      gaps = X[:, None, :] - means
          covariances = covariances * np.eye(X.shape[1])
  call: >-
    gaussian_scores(np.array([[1, 2]]), np.array([0.4, 0.6]), np.zeros((2, 2)), np.array([np.eye(2), [[3,
    1], [1, 3]]]))
  cards:
  - noise_cancelling

- name: determinant_not_logged
  question: gaussian_scores
  title: The determinant is used without its logarithm
  advice: The score holds $\ln\det\Sigma_k$, which is the second result of `np.linalg.slogdet`.
  replace:
    np.linalg.slogdet(covariances)[1]: np.linalg.det(covariances)
  call: >-
    gaussian_scores(np.array([[1, 2]]), np.array([0.4, 0.6]), np.zeros((2, 2)), np.array([np.eye(2), [[3,
    1], [1, 3]]]))
  cards:
  - log_determinant

- name: no_two_pi
  question: gaussian_scores
  title: The constant with $2\pi$ is dropped
  advice: It would cancel in a posterior, but this task asks for the full score, with $-\tfrac d2\ln(2\pi)$.
  replace:
    'X.shape[1] * np.log(2 * np.pi) + ': ''
  call: >-
    gaussian_scores(np.array([[1, 2]]), np.array([0.4, 0.6]), np.zeros((2, 2)), np.array([np.eye(2), [[3,
    1], [1, 3]]]))

- name: two_pi_once
  question: gaussian_scores
  title: The constant with $2\pi$ is counted once
  advice: Each of the $d$ features contributes $-\tfrac12\ln(2\pi)$.
  replace:
    X.shape[1] * np.log: np.log
  call: >-
    gaussian_scores(np.array([[1, 2]]), np.array([0.4, 0.6]), np.zeros((2, 2)), np.array([np.eye(2), [[3,
    1], [1, 3]]]))

- name: log_of_density
  question: gaussian_scores
  title: A far point gets a score of minus infinity
  advice: >-
    Its log density is an ordinary number, although the density itself rounds to 0. Stay in logarithms throughout.
  replace:
    log_determinants + distances): log_determinants) + np.log(np.exp(-distances / 2))
  call: >-
    gaussian_scores(np.array([[90, 2]]), np.array([0.4, 0.6]), np.zeros((2, 2)), np.array([np.eye(2),
    [[3, 1], [1, 3]]]))

- name: radians
  question: angle_between
  title: The angle is in radians
  advice: >-
    The task asks for degrees. `np.degrees` converts, and `np.radians` converts back for `np.cos` and
    `np.sin`.
  replace:
    np.degrees(np.arccos(np.clip(cosine, -1, 1))): np.arccos(np.clip(cosine, -1, 1))
  call: angle_between(np.array([1, 0]), np.array([0, 3]))

- name: cosine_not_clipped
  question: angle_between
  title: Parallel vectors give NaN
  advice: Rounding can push a cosine just beyond $\pm 1$, where it has no angle. `np.clip` brings it back into range.
  replace:
    np.clip(cosine, -1, 1): cosine
  call: angle_between(np.array([1, 1, 1]), np.array([2, 2, 2]))

- name: acute_only
  question: angle_between
  title: Obtuse angles are folded below 90°
  advice: >-
    The angle runs up to 180°, with a negative cosine beyond 90°. Opposite weights give the same boundary, but
    opposite decisions.
  replace:
    np.clip(cosine,: np.clip(abs(cosine),
  call: angle_between(np.array([1, 0]), np.array([-2, 1]))

- name: no_square_root
  question: midpoint_accuracy
  title: The margin is divided by a variance
  advice: $w^\top\Sigma w$ is a variance, and $\Phi$ counts standard deviations. Take its square root.
  replace:
    np.sqrt(w @ covariance @ w): w @ covariance @ w
  call: midpoint_accuracy(np.array([2, 1]), np.array([2, 2]), np.array([[1, 0.5], [0.5, 3]]))

- name: whole_gap
  question: midpoint_accuracy
  title: The margin is twice too large
  advice: The boundary lies midway, so each mean is only half the gap from it.
  replace:
    (2 * spread): spread
  call: midpoint_accuracy(np.array([2, 1]), np.array([2, 2]), np.array([[1, 0.5], [0.5, 3]]))
  cards:
  - midpoint

- name: correlation_ignored
  question: midpoint_accuracy
  title: The covariance between features is ignored
  advice: Use the whole matrix. Its off-diagonal entries let one feature correct another.
  replace:
    w @ covariance @ w: w**2 @ np.diag(covariance)
  call: midpoint_accuracy(np.array([2, 1]), np.array([2, 2]), np.array([[1, 0.5], [0.5, 3]]))
  cards:
  - noise_cancelling

- name: error_for_accuracy
  question: midpoint_accuracy
  title: This is the error rate
  advice: >-
    Your result is 1 less the accuracy. Weights that point along $\delta$ should score above ½, so check the sign
    inside $\Phi$, and which tail you take.
  replace:
    return NormalDist(): return 1 - NormalDist()
  call: midpoint_accuracy(np.array([2, 1]), np.array([2, 2]), np.array([[1, 0.5], [0.5, 3]]))

- name: axes_are_free
  question: free_directions
  title: These are the coordinate axes
  advice: >-
    With correlated features the axes are not eigenvectors of the covariance, and they are close to the
    worst case. Look along and across the cloud.
  code: free_directions = [0, 90]
  example: Multiplying $(1, 0)$ by $\Sigma$ gives $(1, \rho)$, which points another way unless $\rho =
    0$.
  cards:
  - when_diagonal_is_free

- name: radians
  question: free_directions
  title: The angle is in radians
  advice: >-
    The task asks for degrees. `np.degrees` converts, and `np.radians` converts back for `np.cos` and
    `np.sin`.
  code: free_directions = [0.7854, 2.3562]
  example: A right angle is 90 degrees, or 1.571 radians.

- name: radians
  question: largest_angle
  title: The angle is in radians
  advice: >-
    The task asks for degrees. `np.degrees` converts, and `np.radians` converts back for `np.cos` and
    `np.sin`.
  code: largest_angle = 1.016
  example: A right angle is 90 degrees, or 1.571 radians.

- name: starting_direction
  question: largest_angle
  title: This is the value at the slider's start
  advice: $\varphi = 0^\circ$ is bad, but not the worst. Try the other directions.
  code: largest_angle = 40.3645
  example: >-
    A loop such as `for phi in np.arange(0, 180, 0.5)` tries them all; keep the largest value that you
    meet.
  cards:
  - when_diagonal_is_free

- name: direction_for_angle
  question: largest_angle
  title: This is the direction $\varphi$
  advice: Give the angle between the two weight vectors in that direction.
  code: largest_angle = 29.1058
  example: If the weights were $20^\circ$ apart at $\varphi = 100^\circ$, the angle would be 20.

- name: widest_angle_for_loss
  question: costliest_direction
  title: This is where the angle peaks, not the loss
  advice: Compare the accuracies. Turning a boundary costs only as much as the mass that it sweeps over.
  code: costliest_direction = 29.1058
  example: >-
    For two clouds that lie very far apart, boundaries at quite different angles all classify almost perfectly.
  cards:
  - when_diagonal_is_free

- name: widest_angle_for_loss
  question: largest_loss
  title: This is the loss where the angle peaks
  advice: Compare the accuracies. Turning a boundary costs only as much as the mass that it sweeps over.
  code: largest_loss = 0.0644
  example: >-
    For two clouds that lie very far apart, boundaries at quite different angles all classify almost perfectly.
  cards:
  - when_diagonal_is_free

- name: starting_direction
  question: largest_loss
  title: This is the value at the slider's start
  advice: $\varphi = 0^\circ$ is bad, but not the worst. Try the other directions.
  code: largest_loss = 0.1298
  example: >-
    A loop such as `for phi in np.arange(0, 180, 0.5)` tries them all; keep the largest value that you
    meet.
  cards:
  - when_diagonal_is_free

- name: variance_multiplies
  question: intercept_formula
  title: The variance multiplies where it should divide
  advice: >-
    As it is read, your formula is multiplied by `v`. If you meant to divide, put brackets round the whole
    denominator.
  code: intercept_formula = "ln(pi1 / (1 - pi1)) + (mu0^2 - mu1^2) / 2*v"
  example: "`12 / 2*3` is 18, but `12 / (2*3)` is 2."

- name: square_of_the_gap
  question: intercept_formula
  title: The gap is squared, not each mean
  advice: Expand each class's square on its own. A difference of squares is not the square of a difference.
  code: intercept_formula = "ln(pi1 / (1 - pi1)) - (mu1 - mu0)^2 / (2*v)"
  example: Means 0 and 2 have the same gap as means 10 and 12, but the boundary moves from 1 to 11.

- name: square_of_the_gap
  question: linear_rule
  title: The intercept is built from the gap between the means alone
  advice: Moving both means moves the boundary, so $b$ depends on where they are, and not only on their difference.
  replace:
    (mean0 + mean1) / 2: (mean1 - mean0) / 2
  call: linear_rule(np.array([10, 0]), np.array([12, 0]), np.eye(2), prior1=0.5)
  cards: [midpoint]

- name: elementwise_inverse
  question: gaussian_scores
  title: The scores match the reciprocals of the covariance's entries, not its inverse
  advice: "`1 / M` and `M**-1` work entry by entry. The matrix inverse is `np.linalg.inv(M)`."
  replace:
    np.linalg.inv(covariances): 1 / covariances
  call: gaussian_scores(np.array([[1, 1]]), np.array([1.0]), np.zeros((1, 2)), np.array([[[2.0, 1], [1, 2]]]))

- name: small_taken_for_zero
  question: thresholds
  title: A tiny $A$ is treated as 0
  advice: $A$ shrinks with the square of the unit, so no fixed tolerance suits it. Ask whether the SDs are equal.
  replace:
    'if a == 0:': 'if np.isclose(a, 0):'
  call: thresholds(0, 10000, 0, 30000, 0.5)

- name: variance_floor
  question: fit_gaussians
  title: A small number is added to every variance
  advice: This task asks for the estimates as they are. In small units, a floor would swamp them.
  replace:
    return classes, priors, means, covariances: return classes, priors, means, covariances + 1e-9 * np.eye(X.shape[1])
  call: fit_gaussians(np.array([[0, 0], [2, 0], [5, 0], [9, 0]]), np.array([0, 0, 1, 1]), 'qda')[3][0, 1, 1]

- name: square_table
  question: gaussian_scores
  title: A table of shape (n, n) is made
  advice: Only its diagonal is needed. Multiply `gaps @ inverse` by `gaps` entry by entry, and sum each row.
  code: |
    def gaussian_scores(X, priors, means, covariances):
        columns = []
        for prior, mean, matrix in zip(priors, means, covariances):
            distances = np.diag((X - mean) @ np.linalg.inv(matrix) @ (X - mean).T)
            columns.append(np.log(prior) - (np.linalg.slogdet(2 * np.pi * matrix)[1] + distances) / 2)
        return np.column_stack(columns)
  example: For 1,000 rows such a table has a million entries, of which a thousand are used.
