- name: off_rows_ignored
  question: rate_term
  title: Rows with the feature off are left out
  advice: Each of those rows supplies a factor $1 - \theta$, which also contains this rate.
  code: rate_term = "h*ln(theta)"
  example: With the feature on in 1 row of 100, your expression is largest at $\theta = 1$.
  cards: [likelihood_splits]

- name: likelihood_not_logged
  question: rate_term
  title: This is the likelihood, not its logarithm
  advice: Take the logarithm, which turns the product into a sum.
  code: rate_term = "theta^h * (1 - theta)^(n_k - h)"
  example: Two factors of 0.5 give the likelihood 0.25, but the log-likelihood $-1.386$.
  cards: [likelihood_splits]

- name: multiplier_sign
  question: prior_mle
  title: The multiplier has the other sign
  advice: >-
    Either sign leads to the same priors, but the task fixes one: the constraint's term is subtracted.
  code: |
    stationary_prior = "-n0 / lambda"
    multiplier = "-(n0 + n1 + n2)"
  example: >-
    The derivative of $5 \ln p - \lambda p$ is $5/p - \lambda$, which is zero only for a positive $\lambda$.
  cards: [prior_constraint]

- name: multiplier_is_one
  question: prior_mle
  title: The multiplier is set to 1
  advice: >-
    It is the priors that add up to 1. Put all three stationary values into that sum, and solve for $\lambda$.
  code: multiplier = "1"
  example: With classes of 2, 3 and 4 rows, $\lambda = 1$ makes the priors add up to 9.
  cards: [prior_constraint]

- name: missing_brackets
  question: prior_mle
  title: Brackets are missing
  advice: A quotient is taken before a sum, so a denominator that is a sum needs brackets.
  code: prior_mle = "n0 / n0 + n1 + n2"
  example: '`6 / 1 + 2` is 8, while `6 / (1 + 2)` is 2.'

- words: curvature_chain_rule
  question: rate_mle
  code: curvature = "-h/theta^2 + (n_k - h)/(1 - theta)^2"

- name: slope_for_curvature
  question: rate_mle
  title: This is the first derivative
  advice: Differentiate once more.
  code: curvature = "h/theta - (n_k - h)/(1 - theta)"
  example: >-
    $-t^2$ and $t^2$ both have slope 0 at $t = 0$. Only the second derivative tells the peak from the valley.
  cards: [stationary_not_enough]

- words: curvature_chain_rule
  question: three_of_ten
  code: curvature_value = -3 / 0.3**2 + 7 / 0.7**2

- name: curvature_sign
  question: three_of_ten
  title: The curvature has lost its sign
  advice: At a peak the slope is falling, so the second derivative is negative.
  code: curvature_value = 47.619048
  example: $-t^2$ peaks at 0, where its second derivative is $-2$.
  cards: [stationary_not_enough]

- name: exponents_for_parameters
  question: beta_posterior
  title: These are the exponents, not the parameters
  advice: A Beta density's exponents are each one less than its parameters.
  code: |
    posterior_a = "h + a - 1"
    posterior_b = "n_k - h + b - 1"
  example: A density proportional to $\theta^4 (1 - \theta)^6$ is $\mathrm{Beta}(5, 7)$.
  cards: [beta_exponents]

- name: swapped_exponents
  question: beta_posterior
  title: The two counts are swapped
  advice: The first parameter goes with $\theta$, and so with the rows in which the feature is on.
  code: |
    posterior_a = "n_k - h + a"
    posterior_b = "h + b"
  example: If the feature is on in all of 50 rows, the posterior must sit near 1. Yours sits near 0.
  cards: [beta_exponents]

- name: all_rows_as_off
  question: beta_posterior
  title: Every row is counted as off
  advice: Only rows with the feature off supply a factor $1 - \theta$.
  code: posterior_b = "n_k + b"
  example: >-
    If the feature is on in all of 50 rows, the posterior must sit near 1. Yours sits near one half.
  cards: [beta_exponents]

- words: mean_for_mode
  question: map_formula
  code: map_formula = "(h + a) / (n_k + a + b)"

- words: swapped_prior_parameters
  question: map_formula
  code: map_formula = "(h + b - 1) / (n_k + a + b - 2)"

- name: one_exponent_lowered
  question: map_formula
  title: The denominator is too large by 1
  advice: The denominator is the sum of both exponents, and each is one less than its parameter.
  code: map_formula = "(h + a - 1) / (n_k + a + b - 1)"
  example: $\mathrm{Beta}(3, 3)$ is symmetric, so it peaks at one half. Your rule gives $2/5$.
  cards: [beta_exponents]

- words: mean_for_mode
  question: five_estimates
  code: modes = [4 / 12, 5 / 14, 5 / 17]

- words: swapped_prior_parameters
  question: five_estimates
  code: modes = [3 / 10, 4 / 12, 7 / 15]

- name: mode_for_mean
  question: five_estimates
  title: These are modes, not means
  advice: Put the posterior's two parameters into the formula for the mean of a Beta distribution.
  code: means = [3 / 10, 4 / 12]
  example: $\mathrm{Beta}(2, 4)$ peaks at $1/4$, but its long right tail puts its mean at $1/3$.
  cards: [map_is_mode]

- name: a_equals_alpha
  question: matching_prior
  title: The Beta parameter is taken as the pseudo-count
  advice: For the mode, the imagined counts are the prior's exponents, not its parameters.
  code: a_for_mode = "alpha"
  example: >-
    $\mathrm{Beta}(1, 1)$ is flat, so it cannot move a peak. Yet $\alpha = 1$ moves the estimate for 0 of
    8 rows from 0 to 0.1.
  cards: [beta_exponents, map_is_mode]

- name: mode_and_mean_swapped
  question: matching_prior
  title: The two readings are swapped
  advice: >-
    The mode depends on the Beta's exponents and the mean on its parameters. Match each with the smoothed
    rate in turn.
  code: |
    a_for_mode = "alpha"
    a_for_mean = "alpha + 1"
  example: $\mathrm{Beta}(2, 4)$ peaks at $1/4$, but its long right tail puts its mean at $1/3$.
  cards: [map_is_mode]

- name: shift_reversed
  question: matching_prior
  title: The shift between exponent and parameter goes the wrong way
  advice: For the mode, $\alpha$ is the prior's exponent. Write that exponent in terms of $a$, and solve for $a$.
  code: a_for_mode = "alpha - 1"
  example: At $\alpha = 0$ the mode must be the MLE, which takes a flat prior. Your $a$ would be negative.
  cards: [beta_exponents]

- name: ridge_prior_reversed
  question: limits
  title: >-
    Statement e is false: a wider prior is a weaker one
  advice: A stronger penalty is a narrower prior, and leaves the data less say.
  code: true_statements = "aef"
  example: >-
    A Gaussian prior of variance 100 hardly constrains a weight. One of variance 0.01 pins it near zero.
  cards: [prior_as_penalty]

- name: rate_falls_to_class_prior
  question: limits
  title: >-
    Statement c is false: the class prior is not the prior on the rate
  advice: >-
    $\pi_k$ says how common a class is, and plays no part in the smoothed rate. With no real rows, only
    the imagined ones are counted.
  code: true_statements = "acd"
  example: A class may make up 1% of all rows and still have a feature on in every one of them.
  cards: [prior_as_penalty]

- name: shrinks_to_zero
  question: limits
  title: >-
    Statement b is false: smoothing does not shrink rates to zero
  advice: >-
    Each penalty pulls towards the centre of its own prior. A symmetric Beta is not centred at zero.
  code: true_statements = "abd"
  example: For 0 of 8 rows, $\alpha = 1$ raises the estimate from 0 to 0.1.
  cards: [prior_as_penalty]

- name: denominator_one_alpha
  words: one_alpha_for_rows
  question: fit
  replace:
    2 * alpha: alpha
  call: fit(np.array([[1, 0, 1], [0, 0, 1], [1, 1, 1]]), np.array([7, 4, 7]), alpha=2)

- name: denominator_alpha_d
  question: fit
  title: The denominator grows with the number of features
  advice: Each feature is a coin of its own with two outcomes, however many other features there are.
  replace:
    2 * alpha: X.shape[1] * alpha
  call: fit(np.array([[1, 0, 1], [0, 0, 1], [1, 1, 1]]), np.array([7, 4, 7]), alpha=2)
  cards: [two_outcomes]

- name: denominator_alpha_k
  question: fit
  title: The denominator grows with the number of classes
  advice: A feature has two outcomes, on and off, however many classes there are.
  replace:
    2 * alpha: len(classes) * alpha
  call: fit(np.array([[1], [0], [1]]), np.array([0, 1, 2]), alpha=1)
  cards: [two_outcomes]

- words: fixed_pseudo_count
  question: fit
  replace:
    counts + alpha: counts + 1
    2 * alpha: '2'
  call: fit(np.array([[1, 0, 1], [0, 0, 1], [1, 1, 1]]), np.array([7, 4, 7]), alpha=2)
  cards: [two_outcomes]

- name: prior_smoothed
  question: fit
  title: The priors are smoothed
  advice: Smooth only the rates. A prior is the class's plain share of the rows.
  replace:
    sizes / len(y): (sizes + alpha) / (sizes + alpha).sum()
  call: fit(np.array([[1, 0, 1], [0, 0, 1], [1, 1, 1]]), np.array([7, 4, 7]), alpha=2)
  cards: [prior_constraint]

- name: indices_for_labels
  question: fit
  title: Positions are returned in place of labels
  advice: Labels can be any integers or strings. `np.unique(y)` gives them in sorted order.
  replace:
    return classes,: return np.arange(len(classes)),
  call: fit(np.array([[1, 0, 1], [0, 0, 1], [1, 1, 1]]), np.array([7, 4, 7]), alpha=2)

- words: boolean_product
  question: fit
  replace:
    np.array([X[y == label].sum(axis=0) for label in classes]): (classes[:, None] == y) @ X
  call: fit(np.array([[True], [True], [True]]), np.array([0, 0, 0]), alpha=0)

- name: silent_clipping
  question: fit
  title: Rates that should be exactly 0 or 1 are slightly off
  advice: >-
    Clipping them, or adding a tiny number, is smoothing by an amount that nobody chose. At $\alpha = 0$, keep rates
    of exactly 0 and 1.
  replace:
    sizes / len(y), theta: sizes / len(y), np.clip(theta, 1e-12, 1 - 1e-12)
  call: fit(np.array([[0], [0]]), np.array([0, 0]), alpha=0)
  cards: [clipping]

- words: wraps_sklearn
  question: fit
  code: |
    def fit(X, y, alpha):
        from sklearn.naive_bayes import BernoulliNB

        model = BernoulliNB(alpha=alpha).fit(X, y)
        return model.classes_, np.exp(model.class_log_prior_), np.exp(model.feature_log_prob_)

- name: sizes_for_priors
  words: counts_for_priors
  question: fit
  title: The class sizes are returned as priors
  replace:
    sizes / len(y): sizes
  call: fit(np.array([[1], [0], [1]]), np.array([7, 4, 7]), alpha=1)
  cards: [prior_constraint]

- name: zero_times_log_zero
  question: safe_scores
  title: Scores are NaN where a row agrees with a degenerate rate
  advice: >-
    Such a row is perfectly possible, and that feature should add 0. In floating point `0 * -inf` is NaN, so choose
    each feature's factor first, and take the logarithm afterwards.
  code: |
    def safe_scores(priors, theta, X):
        with np.errstate(all="ignore"):
            scores = np.log(priors) + X @ np.log(theta).T + (1 - X) @ np.log(1 - theta).T
        return scores
  call: safe_scores(np.array([0.8, 0.2]), np.array([[0.0, 0.5], [0.5, 1.0]]), np.array([[0, 1], [1, 0]]))
  cards: [zero_log_zero]

- name: nan_as_zero
  question: safe_scores
  title: The whole score is 0 where a row agrees with a degenerate rate
  advice: >-
    A log score of 0 means probability 1, the best there is, so that class wins every time. Only the one
    term should count as 0, not the whole sum.
  code: |
    def safe_scores(priors, theta, X):
        with np.errstate(all="ignore"):
            scores = np.log(priors) + X @ np.log(theta).T + (1 - X) @ np.log(1 - theta).T
        return np.where(np.isnan(scores), 0, scores)
  call: safe_scores(np.array([0.8, 0.2]), np.array([[0.0, 0.5], [0.5, 1.0]]), np.array([[0, 1], [1, 0]]))
  cards: [zero_log_zero]

- name: nan_to_num
  question: safe_scores
  title: Some scores are 0, and vetoes are finite
  advice: >-
    A log score of 0 is the best there is, and a veto must be exactly `-inf`. Repairing scores afterwards, as
    `np.nan_to_num` does, gives such values. Avoid forming `0 * -inf` in the first place.
  code: |
    def safe_scores(priors, theta, X):
        with np.errstate(all="ignore"):
            scores = np.log(priors) + X @ np.log(theta).T + (1 - X) @ np.log(1 - theta).T
        return np.nan_to_num(scores)
  call: safe_scores(np.array([0.8, 0.2]), np.array([[0.0, 0.5], [0.5, 1.0]]), np.array([[0, 1], [1, 0]]))
  cards: [zero_log_zero]

- name: nan_as_veto
  question: safe_scores
  title: A class is vetoed by a row that agrees with its degenerate rate
  advice: Such a row is possible. The factor is 1, so that feature should add 0.
  code: |
    def safe_scores(priors, theta, X):
        with np.errstate(all="ignore"):
            scores = np.log(priors) + X @ np.log(theta).T + (1 - X) @ np.log(1 - theta).T
        return np.where(np.isnan(scores), -np.inf, scores)
  call: safe_scores(np.array([0.8, 0.2]), np.array([[0.0, 0.5], [0.5, 1.0]]), np.array([[0, 1], [1, 0]]))
  cards: [zero_log_zero]

- name: silent_clipping
  question: safe_scores
  title: A vetoed class gets a finite score
  advice: >-
    Keeping a factor away from 0, by clipping or by adding a tiny number, is smoothing by an amount that nobody
    chose. A vetoed class scores exactly `-inf`.
  replace:
    np.log(factors): np.log(np.clip(factors, 1e-12, 1))
  call: safe_scores(np.array([0.8, 0.2]), np.array([[0.0, 0.5], [0.5, 1.0]]), np.array([[0, 1], [1, 0]]))
  cards: [clipping]

- words: one_does_not_veto
  question: safe_scores
  replace:
    1 - theta): np.where(theta == 1, 1, 1 - theta))
  call: safe_scores(np.array([0.8, 0.2]), np.array([[0.0, 0.5], [0.5, 1.0]]), np.array([[0, 1], [1, 0]]))

- name: only_zero_guarded
  question: safe_scores
  title: Rates of 1 still give NaN
  advice: Rates of 0 come out right. $\ln(1 - \theta)$ needs the same care at 1 as $\ln \theta$ does at 0.
  code: |
    def safe_scores(priors, theta, X):
        with np.errstate(all="ignore"):
            on = np.where(X[:, None, :] == 1, np.log(theta), 0).sum(axis=2)
            return np.log(priors) + on + (1 - X) @ np.log(1 - theta).T
  call: safe_scores(np.array([0.8, 0.2]), np.array([[0.0, 0.5], [0.5, 1.0]]), np.array([[0, 1], [1, 0]]))
  cards: [one_vetoes_too, zero_log_zero]

- name: vetoes_skipped
  question: safe_scores
  title: Impossible values are skipped
  advice: >-
    A factor of 0 makes the whole probability 0. Leaving it out treats an impossible value as a certain
    one.
  replace:
    np.log(factors): np.log(np.where(factors == 0, 1, factors))
  call: safe_scores(np.array([0.8, 0.2]), np.array([[0.0, 0.5], [0.5, 1.0]]), np.array([[0, 1], [1, 0]]))
  cards: [veto]

- name: log_of_product
  question: safe_scores
  title: With many features, a possible row scores $-\infty$
  advice: >-
    Many small factors multiply to less than a float can hold, which looks like a veto. A sum of their logarithms
    stays finite.
  replace:
    np.log(factors).sum(axis=2): np.log(factors.prod(axis=2))
  call: safe_scores(np.array([1.0]), np.full((1, 1100), 0.5), np.ones((1, 1100), dtype=int))

- name: prior_left_out
  question: safe_scores
  title: The prior is left out
  advice: A score is the log prior plus the log-likelihood.
  replace:
    'np.log(priors) + ': ''
  call: safe_scores(np.array([0.8, 0.2]), np.array([[0.0, 0.5], [0.5, 1.0]]), np.array([[0, 1], [1, 0]]))

- name: nearly_degenerate
  question: safe_scores
  title: A rate that is merely close to 0 or 1 vetoes its class
  advice: Only a factor of exactly 0 is a veto. A tiny one has a finite logarithm, which other features can outweigh.
  replace:
    np.log(factors): np.log(np.where(np.isclose(factors, 0), 0, factors))
  call: safe_scores(np.array([0.5, 0.5]), np.array([[1e-10], [0.5]]), np.array([[1]]))

- words: one_does_not_veto
  question: count_damage
  replace:
    (theta == 0) | (theta == 1): theta == 0
  call: count_damage(np.array([[0, 1], [0.5, 0]]), np.array([[-np.inf, -2], [-np.inf, -np.inf], [-1, -3]]))

- name: entries_for_rows
  question: count_damage
  title: Vetoes are counted, not rows
  advice: >-
    A row with several vetoed classes counts once. Reduce each row to one truth value before you add up.
  replace:
    vetoed.any(axis=1).sum(): vetoed.sum()
  call: count_damage(np.array([[0, 1], [0.5, 0]]), np.array([[-np.inf, -2], [-np.inf, -np.inf], [-1, -3]]))

- name: fully_vetoed_left_out
  question: count_damage
  title: Fully vetoed rows are left out of the second count
  advice: '"At least one class" includes the rows in which every class is vetoed.'
  replace:
    vetoed.any(axis=1).sum(): vetoed.any(axis=1).sum() - vetoed.all(axis=1).sum()
  call: count_damage(np.array([[0, 1], [0.5, 0]]), np.array([[-np.inf, -2], [-np.inf, -np.inf], [-1, -3]]))

- name: nearly_degenerate
  question: count_damage
  title: Rates close to 0 or 1 are counted too
  advice: A tiny rate can be outvoted, and a zero cannot. Here an exact comparison is the right one.
  replace:
    (theta == 0) | (theta == 1): np.isclose(theta, 0) | np.isclose(theta, 1)
  call: count_damage(np.array([[1e-11], [0.5]]), np.array([[-26.0, -1.0]]))
  cards: [veto]

- name: low_score_as_veto
  question: count_damage
  title: A very low score counts as a veto
  advice: A long row has a very low score, whose exponential may even round to 0. Only exactly `-np.inf` is a veto.
  replace:
    np.isneginf(scores): np.exp(scores) == 0
  call: count_damage(np.array([[0.5], [0.5]]), np.array([[-2000.0, -1.0]]))

- name: indices_for_labels
  question: measure
  title: The accuracy is right only when the labels are 0, 1, 2 and so on
  advice: The winning column's position is not its label. Look it up in `classes` before you compare it with `y`.
  replace:
    classes[winners]: winners
  call: measure(np.array([4, 7]), np.array([[-1.0, -2.0], [-3.0, -3.0]]), np.array([4, 7]))

- name: missing_share
  question: measure
  title: A class that is never predicted has no share
  advice: >-
    `shares` needs one entry for each class, even when it is 0. That is just what happens under heavy smoothing.
  replace:
    ', minlength=len(classes)': ''
  call: measure(np.array([4, 7]), np.array([[-1.0, -2.0], [-3.0, -3.0]]), np.array([4, 7]))

- name: shares_of_true_labels
  question: measure
  title: The shares are those of the true labels
  advice: Count the predictions. The shares are there to show whether the classifier leans to one side.
  replace:
    np.bincount(winners, minlength=len(classes)) / len(y): (classes[:, None] == y).mean(axis=1)
  call: measure(np.array([4, 7]), np.array([[-1.0, -2.0], [-3.0, -3.0]]), np.array([4, 7]))

- words: ties_to_last
  question: measure
  replace:
    scores.argmax(axis=1): len(classes) - 1 - scores[:, ::-1].argmax(axis=1)
  call: measure(np.array([4, 7]), np.array([[-1.0, -2.0], [-3.0, -3.0]]), np.array([4, 7]))

- name: counts_for_shares
  question: measure
  title: The shares are counts
  advice: Divide them by the number of rows, so that they add up to 1.
  replace:
    ' / len(y)': ''
  call: measure(np.array([4, 7]), np.array([[-1.0, -2.0], [-3.0, -3.0]]), np.array([4, 7]))

- words: best_starts_too_high
  question: measure
  replace:
    scores.argmax: np.maximum(scores, -999).argmax
  call: measure(np.array([0, 1]), np.array([[-3000.0, -2000.0]]), np.array([1]))

- words: close_as_tied
  question: measure
  replace:
    scores.argmax: np.isclose(scores, scores.max(axis=1, keepdims=True)).argmax
  call: measure(np.array([0, 1]), np.array([[-200.001, -200.0]]), np.array([1]))

- name: no_intercept
  question: affine_gap
  title: The fit has no intercept
  advice: Add a column of ones, so that least squares can choose $b$.
  replace:
    np.column_stack([X, np.ones(len(X))]): X.astype(float)
  call: affine_gap(np.array([[0], [0], [0], [1]]), np.array([5.0, 5.0, 2.0, 1.0]))

- name: signed_residual
  question: affine_gap
  title: Negative residuals are overlooked
  advice: Take absolute values before the maximum.
  replace:
    np.abs(z - design @ coefficients): (z - design @ coefficients)
  call: affine_gap(np.array([[0], [0], [0], [1]]), np.array([5.0, 5.0, 2.0, 1.0]))

- name: mean_residual
  question: affine_gap
  title: The residuals are averaged
  advice: >-
    Return the largest one. A single row off the plane is enough to disprove that the rule is affine.
  replace:
    .max(): .mean()
  call: affine_gap(np.array([[0], [0], [0], [1]]), np.array([5.0, 5.0, 2.0, 1.0]))

- name: wraps_sklearn
  question: affine_gap
  title: scikit-learn does the work
  advice: The task asks for NumPy or SciPy. Add a column of ones, and call `np.linalg.lstsq`.
  code: |
    def affine_gap(X, z):
        from sklearn.linear_model import LinearRegression

        return np.abs(z - LinearRegression().fit(X, z).predict(X)).max()
  example: Calling `LinearRegression` gives the right number, but hides how the intercept is fitted.

- name: denominator_one_alpha
  words: one_alpha_for_rows
  question: heavy_rates
  code: |
    rate_range = [100 / 350, 1]
    data_weight = 250 / 350
  example: For 8 of 8 rows and $\alpha = 1$, that gives $9/9$, which is still degenerate. It should give $9/10$.

- name: prior_weight_for_data_weight
  question: heavy_rates
  title: >-
    `data_weight` is the weight of the imagined rows
  advice: $\rho$ multiplies the MLE, so it is the real rows' share of all rows.
  code: data_weight = 200 / 450
  example: With 8 real rows and 2 imagined ones, the data keep the weight 0.8.
  cards: [all_rates_move]

- name: only_zeros_move
  question: heavy_rates
  title: The largest rate is left at 1
  advice: Rows with the feature off are imagined too, so smoothing pulls high rates down as it pulls low ones up.
  code: rate_range = [100 / 450, 1]
  example: For 8 of 8 rows and $\alpha = 1$, the smoothed rate is $9/10$.
  cards: [all_rates_move]

- name: weight_ignores_absence
  question: heavy_weights
  title: The weight leaves out the absent term
  advice: When a word becomes present it also stops being absent. Both changes move the log-odds.
  code: word_weights = [np.log(51 / 6), np.log(150 / 105)]
  example: >-
    With rates 0.9 and 0.5, presence multiplies the odds by 1.8 and absence by 0.2. Switching the word on
    multiplies them by 9.

- name: present_for_absent
  question: imbalance
  title: The word is scored as present
  advice: It is absent from the test document, so compare one minus its rate in the two classes.
  code: unseen_term = np.log(460 / 440)
  example: >-
    In classes of 8 and 2 documents with $\alpha = 1$, an unseen word gets the rates 0.1 and 0.25. It is
    absent with probabilities 0.9 and 0.75.
  cards: [imbalance]

- name: unseen_word_is_neutral
  question: imbalance
  title: The unseen word's term is not 0
  advice: Its counts are equal, but the class sizes are not, and so neither are its smoothed rates.
  code: unseen_term = 0
  example: >-
    In classes of 8 and 2 documents with $\alpha = 1$, an unseen word gets the rates 0.1 and 0.25. It is
    absent with probabilities 0.9 and 0.75.
  cards: [imbalance]

- name: prior_term_reversed
  question: imbalance
  title: The priors' ratio is upside down
  advice: The log-odds of class 1 are its score minus the score of class 0.
  code: prior_term = np.log(260 / 240)
  example: If class 1 has 2 documents and class 0 has 8, the priors add $\ln(2/8)$, which is negative.
