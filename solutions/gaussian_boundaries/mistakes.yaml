- words: one_root
  question: thresholds
  replace:
    for sign in (-1, 1): for sign in [1]
  call: thresholds(0, 2, 1, 3, prior1=0.4)

- name: other_root
  words: one_root
  question: thresholds
  replace:
    for sign in (-1, 1): for sign in [-1]
  call: thresholds(0, 2, 1, 3, prior1=0.4)

- name: nearest_root
  words: one_root
  question: thresholds
  replace:
    return sorted((-b + sign * np.sqrt(discriminant)) / (2 * a) for sign in (-1, 1)): |-
      roots = [(-b + sign * np.sqrt(discriminant)) / (2 * a) for sign in (-1, 1)]
          return [min(roots, key=lambda x: abs(x - (mean0 + mean1) / 2))]
  call: thresholds(0, 2, 1, 3, prior1=0.4)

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
  words: sd_in_log_density
  question: thresholds
  replace:
    sd0**2, sd1**2: sd0, sd1
  call: thresholds(0, 2, 1, 3, prior1=0.4)

- words: no_prior
  question: thresholds
  replace:
    'np.log(prior1 / (1 - prior1)) + ': ''
  call: thresholds(0, 2, 1, 3, prior1=0.4)

- words: prior_upside_down
  question: thresholds
  replace:
    prior1 / (1 - prior1): (1 - prior1) / prior1
  call: thresholds(0, 2, 1, 3, prior1=0.4)

- words: no_log_determinant
  question: thresholds
  replace:
    ' + 0.5 * np.log(v0 / v1)': ''
  call: thresholds(0, 2, 1, 3, prior1=0.4)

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

- words: no_log_determinant
  question: vanishing_prior
  code: vanishing_prior = 0.7095
  example: At their common mean, a bell with SD 1 is three times as high as one with SD 3.

- name: sd_for_variance
  words: sd_in_log_density
  question: vanishing_prior
  code: vanishing_prior = 0.9423

- name: other_class_prior
  question: vanishing_prior
  title: This is the prior of class 0
  advice: The question asks for $\pi_1$. The wider class has to be *common* to win everywhere.
  code: vanishing_prior = 0.1853
  example: >-
    If the curves touch when the prior odds of class 1 are 3 to 1, then $\pi_1 = 0.75$ and $\pi_0 = 0.25$.
  cards:
  - threshold_count

- words: mean_difference
  question: weight_formula
  code: weight_formula = "mu1 - mu0"

- name: sd_for_variance
  words: sd_in_log_density
  question: weight_formula
  code: weight_formula = "(mu1 - mu0) / sqrt(v)"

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

- words: no_prior
  question: intercept_formula
  code: intercept_formula = "(mu0^2 - mu1^2) / (2*v)"

- words: prior_upside_down
  question: intercept_formula
  code: intercept_formula = "ln((1 - pi1) / pi1) + (mu0^2 - mu1^2) / (2*v)"

- words: prior_only
  question: intercept_formula
  code: intercept_formula = "ln(pi1 / (1 - pi1))"

- name: lost_half
  words: lost_half_in_intercept
  question: intercept_formula
  code: intercept_formula = "ln(pi1 / (1 - pi1)) + (mu0^2 - mu1^2) / v"

- words: intercept_sign
  question: intercept_formula
  code: intercept_formula = "ln(pi1 / (1 - pi1)) + (mu1^2 - mu0^2) / (2*v)"

- name: sd_for_variance
  words: sd_in_log_density
  question: intercept_formula
  code: intercept_formula = "ln(pi1 / (1 - pi1)) + (mu0^2 - mu1^2) / (2*sqrt(v))"

- words: mean_difference
  question: diagonal_rule
  code: diagonal_rule = [2.0, -3.0, -3.3473]

- words: no_prior
  question: diagonal_rule
  code: diagonal_rule = [1.0, -6.0, 1.0]

- words: prior_upside_down
  question: diagonal_rule
  code: diagonal_rule = [1.0, -6.0, 1.8473]

- words: prior_only
  question: diagonal_rule
  code: diagonal_rule = [1.0, -6.0, -0.8473]

- name: lost_half
  words: lost_half_in_intercept
  question: diagonal_rule
  code: diagonal_rule = [1.0, -6.0, 1.1527]

- words: intercept_sign
  question: diagonal_rule
  code: diagonal_rule = [1.0, -6.0, -1.8473]

- name: sd_for_variance
  words: sd_in_log_density
  question: diagonal_rule
  code: diagonal_rule = [1.4142, -4.2426, -1.5544]

- words: mean_difference
  question: correlated_rule
  code: correlated_rule = [2.0, -3.0, -3.3473]

- words: no_prior
  question: correlated_rule
  code: correlated_rule = [4.375, -11.25, -3.125]

- words: prior_upside_down
  question: correlated_rule
  code: correlated_rule = [4.375, -11.25, -2.2777]

- words: prior_only
  question: correlated_rule
  code: correlated_rule = [4.375, -11.25, -0.8473]

- name: lost_half
  words: lost_half_in_intercept
  question: correlated_rule
  code: correlated_rule = [4.375, -11.25, -7.0973]

- words: intercept_sign
  question: correlated_rule
  code: correlated_rule = [4.375, -11.25, 2.2777]

- words: correlation_ignored
  question: correlated_rule
  code: correlated_rule = [1.0, -6.0, 0.1527]
  example: >-
    A feature with equal class means gets weight 0 from the diagonal alone, yet helps when it shares noise
    with another feature.

- words: mean_difference
  question: linear_rule
  replace:
    np.linalg.solve(covariance, mean1 - mean0): mean1 - mean0
  call: linear_rule(np.array([1, 0]), np.array([2, 2]), np.array([[4, 1], [1, 1]]), prior1=0.4)

- words: correlation_ignored
  question: linear_rule
  replace:
    np.linalg.solve(covariance, mean1 - mean0): (mean1 - mean0) / np.diag(covariance)
  call: linear_rule(np.array([1, 0]), np.array([2, 2]), np.array([[4, 1], [1, 1]]), prior1=0.4)

- words: no_inverse
  question: linear_rule
  replace:
    np.linalg.solve(covariance, mean1 - mean0): covariance @ (mean1 - mean0)
  call: linear_rule(np.array([1, 0]), np.array([2, 2]), np.array([[4, 1], [1, 1]]), prior1=0.4)

- words: no_prior
  question: linear_rule
  replace:
    np.log(prior1 / (1 - prior1)) - w: -w
  call: linear_rule(np.array([1, 0]), np.array([2, 2]), np.array([[4, 1], [1, 1]]), prior1=0.4)

- words: prior_upside_down
  question: linear_rule
  replace:
    prior1 / (1 - prior1): (1 - prior1) / prior1
  call: linear_rule(np.array([1, 0]), np.array([2, 2]), np.array([[4, 1], [1, 1]]), prior1=0.4)

- words: prior_only
  question: linear_rule
  replace:
    ' - w @ (mean0 + mean1) / 2': ''
  call: linear_rule(np.array([1, 0]), np.array([2, 2]), np.array([[4, 1], [1, 1]]), prior1=0.4)

- name: lost_half
  words: lost_half_in_intercept
  question: linear_rule
  replace:
    (mean0 + mean1) / 2: (mean0 + mean1)
  call: linear_rule(np.array([1, 0]), np.array([2, 2]), np.array([[4, 1], [1, 1]]), prior1=0.4)

- words: intercept_sign
  question: linear_rule
  replace:
    ' - w @': ' + w @'
  call: linear_rule(np.array([1, 0]), np.array([2, 2]), np.array([[4, 1], [1, 1]]), prior1=0.4)

- words: pooled_without_centring
  question: fit_gaussians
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

- words: wraps_sklearn
  question: fit_gaussians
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

- words: no_log_determinant
  question: gaussian_scores
  replace:
    ' + log_determinants +': ' +'
  call: >-
    gaussian_scores(np.array([[1, 2]]), np.array([0.4, 0.6]), np.zeros((2, 2)), np.array([np.eye(2), [[3,
    1], [1, 3]]]))

- words: no_prior
  question: gaussian_scores
  replace:
    np.log(priors) - 0.5: '-0.5'
  call: >-
    gaussian_scores(np.array([[1, 2]]), np.array([0.4, 0.6]), np.zeros((2, 2)), np.array([np.eye(2), [[3,
    1], [1, 3]]]))

- words: no_inverse
  question: gaussian_scores
  replace:
    np.linalg.inv(covariances): covariances
  call: >-
    gaussian_scores(np.array([[1, 2]]), np.array([0.4, 0.6]), np.zeros((2, 2)), np.array([np.eye(2), [[3,
    1], [1, 3]]]))

- words: correlation_ignored
  question: gaussian_scores
  replace:
    gaps = X[:, None, :] - means: |-
      gaps = X[:, None, :] - means
          covariances = covariances * np.eye(X.shape[1])
  call: >-
    gaussian_scores(np.array([[1, 2]]), np.array([0.4, 0.6]), np.zeros((2, 2)), np.array([np.eye(2), [[3,
    1], [1, 3]]]))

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

- words: radians
  question: angle_between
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

- words: correlation_ignored
  question: midpoint_accuracy
  replace:
    w @ covariance @ w: w**2 @ np.diag(covariance)
  call: midpoint_accuracy(np.array([2, 1]), np.array([2, 2]), np.array([[1, 0.5], [0.5, 3]]))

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

- words: radians
  question: free_directions
  code: free_directions = [0.7854, 2.3562]
  example: A right angle is 90 degrees, or 1.571 radians.

- words: starting_direction
  question: largest_angle
  code: largest_angle = 40.3645

- name: direction_for_angle
  question: largest_angle
  title: This is the direction $\varphi$
  advice: Give the angle between the two weight vectors in that direction.
  code: largest_angle = 29.1058
  example: If the weights were $20^\circ$ apart at $\varphi = 100^\circ$, the angle would be 20.

- words: widest_angle_for_loss
  question: costliest_direction
  code: costliest_direction = 29.1058

- words: widest_angle_for_loss
  question: largest_loss
  title: This is the loss where the angle peaks
  code: largest_loss = 0.0644

- words: starting_direction
  question: largest_loss
  code: largest_loss = 0.1298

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
