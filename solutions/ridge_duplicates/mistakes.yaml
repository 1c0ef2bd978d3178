- name: strength_over_c_squared
  question: smallest_penalty
  title: This is the penalty on just one of the weights
  advice: Every column pays for its own share. Add those up.
  code: smallest_penalty = "lambda * s^2 / c^2"
  example: With $\lambda = 1$ the weights $(2, 5)$ cost $4 + 25$, a term for each.
  cards: [penalty_is_sum_of_squares]

- name: strength_times_c
  question: smallest_penalty
  title: This is the penalty when every column holds the whole total
  advice: The weights must add up to $s$, so each holds only a part of it.
  code: smallest_penalty = "lambda * c * s^2"
  example: The weights $(4, 4)$ have the total 8, not 4.
  cards: [total_weight]

- name: copies_ignored
  question: smallest_penalty
  title: This is the penalty when one column holds the whole total
  advice: Another split costs less. Square each of its weights first, and then add.
  code: smallest_penalty = "lambda * s^2"
  example: For the weights $(1, 3)$ the squares add up to 10, while the square of the total is 16.
  cards: [penalty_is_sum_of_squares]

- name: strength_times_c
  question: effective_strength
  title: Copies are taken to strengthen the penalty
  advice: There are more weights, but each is smaller, and it is squared. Read off what multiplies $s^2$.
  code: effective_strength = "lambda * c"
  example: A total of 4 costs $16\lambda$ in one column, but only $10\lambda$ when split as $(1, 3)$.
  cards: [spreading_is_cheaper]

- name: strength_over_c_squared
  question: effective_strength
  title: This strength accounts for just one of the weights
  advice: Each column pays for its own share. Add those up, and read off what multiplies $s^2$.
  code: effective_strength = "lambda / c^2"
  example: With $\lambda = 1$ the weights $(2, 5)$ cost $4 + 25$, a term for each.
  cards: [penalty_is_sum_of_squares]

- name: copies_ignored
  question: effective_strength
  title: Copies are taken to leave the penalty alone
  advice: They leave the loss alone. The penalty on a given total does change, since the total can be spread out.
  code: effective_strength = "lambda"
  example: A total of 4 costs $16\lambda$ in one column, but only $10\lambda$ when split as $(1, 3)$.
  cards: [spreading_is_cheaper]

- name: no_intercept
  question: fitted_log_odds
  title: The intercept is left out
  advice: The weights give only the change in log-odds as the feature moves away from 0.
  code: fitted_log_odds = "s * x"
  example: At $x = 0$ your formula says 50%, even if nearly all such rows are in class 0.
  cards: [intercept_meaning]

- name: total_for_log_odds
  question: fitted_log_odds
  title: The total weight is taken for the log-odds
  advice: Start from $z = b + \mathbf{w} \cdot \mathbf{x}$, with the same value in every column.
  code: fitted_log_odds = "s"
  example: Your formula gives a ringing alarm and a silent one the same probability.
  cards: [intercept_meaning]

- name: total_in_every_column
  question: fitted_log_odds
  title: Every column is given the whole total
  advice: The total $s$ already adds up the weights of all the columns.
  code: fitted_log_odds = "b + c * s * x"
  example: The weights $(1, 3)$ on the row $(1, 1)$ contribute 4, not 8.
  cards: [total_weight]

- name: lasso_shares_equally
  question: lasso_splits
  title: The lasso is taken to force equal shares
  advice: Work out the penalty of each split. Absolute values, unlike squares, do not reward evenness.
  code: lasso_splits = "c"
  example: $|2| + |8|$ and $|5| + |5|$ are both 10.
  cards: [lasso_penalty]

- name: lasso_keeps_one
  question: lasso_splits
  title: The lasso is taken to insist on a single copy
  advice: A solver may return that split, but work out the penalty of the others too.
  code: lasso_splits = "b"
  example: $|10| + |0|$ and $|2| + |8|$ are both 10.
  cards: [lasso_penalty]

- name: symmetry_alone
  question: symmetry_argument
  title: Symmetry is taken for a whole proof
  advice: Symmetry shows that swapping a minimiser gives a minimiser. You still need a reason why there is only one.
  code: symmetry_argument = "a"
  example: $(u^2 - 1)^2$ is symmetric about 0, and yet it is smallest at $u = \pm 1$.

- name: convexity_for_uniqueness
  question: symmetry_argument
  title: A convex function can have many minimisers
  advice: Convexity makes the equal split one of the best, but does not rule out ties.
  code: symmetry_argument = "b"
  example: $\max(|u|, 1)$ is convex and symmetric about 0, and is smallest on the whole of $[-1, 1]$.

- name: smoothness_for_uniqueness
  question: symmetry_argument
  title: A smooth function can have many minimisers
  advice: A derivative helps you to find minimisers, but says nothing about how many there are.
  code: symmetry_argument = "d"
  example: $(u^2 - 1)^2$ is differentiable and symmetric about 0, and yet it is smallest at $u = \pm 1$.

- name: penalised_intercept
  question: objective
  title: The intercept is penalised
  advice: The penalty covers the weights only.
  replace:
    np.sum(w**2): (np.sum(w**2) + b**2)
  call: objective(np.array([0.0]), 2.0, np.array([[1]]), np.array([1]), lam=1)
  cards: [free_intercept]

- name: half_penalty
  question: objective
  title: The penalty is halved
  advice: Our objective has no factor ½ in front of the penalty.
  replace:
    lam * np.sum: lam / 2 * np.sum
  call: objective(np.array([2.0]), 0.0, np.array([[0]]), np.array([1]), lam=1)
  cards: [penalty_is_sum_of_squares]

- name: mean_loss
  question: objective
  title: The loss is averaged over the rows
  advice: Sum it. An average makes the penalty $n$ times as strong by comparison.
  replace:
    np.sum(losses): np.mean(losses)
  call: objective(np.array([0.0]), 0.0, np.array([[1], [0]]), np.array([1, 0]), lam=1)
  cards: [sum_or_mean]

- name: no_intercept
  question: objective
  title: The intercept is left out
  advice: Add `b` to every row's log-odds.
  replace:
    X @ w + b: X @ w
  call: objective(np.array([0.0]), 2.0, np.array([[1]]), np.array([1]), lam=1)
  cards: [intercept_meaning]

- name: log_of_rounded_probability
  question: objective
  title: A very confident row gives no finite loss
  advice: >-
    Its probability rounds to exactly 0 or 1, but its loss is finite. Compute each row's loss straight from its
    log-odds, with `np.logaddexp`.
  replace:
    np.logaddexp(0, z) - y * z: -y * np.log(1 / (1 + np.exp(-z))) - (1 - y) * np.log(1 - 1 / (1 + np.exp(-z)))
  call: objective(np.array([1.0]), 0.0, np.array([[50]]), np.array([0]), lam=0)

- name: exponential_overflows
  question: objective
  title: Large log-odds give an infinite loss
  advice: The loss is finite, but $e^z$ overflows beyond $z \approx 710$. `np.logaddexp(0, z)` never forms it.
  replace:
    np.logaddexp(0, z): np.log(1 + np.exp(z))
  call: objective(np.array([1.0]), 0.0, np.array([[800]]), np.array([0]), lam=0)

- name: total_squared
  question: objective
  title: The total is squared in place of the weights
  advice: Square each weight first, and then add.
  replace:
    np.sum(w**2): np.sum(w) ** 2
  call: objective(np.array([1.0, -1.0]), 0.0, np.array([[0, 0]]), np.array([1]), lam=1)
  cards: [penalty_is_sum_of_squares]

- name: norm_not_squared
  question: objective
  title: The norm is not squared
  advice: >-
    Your penalty is $\lambda$ times the length of $\mathbf{w}$. It should use the sum of squares itself, with no
    square root.
  replace:
    np.sum(w**2): np.linalg.norm(w)
  call: objective(np.array([3.0, 4.0]), 0.0, np.array([[0, 0]]), np.array([1]), lam=1)
  cards: [penalty_is_sum_of_squares]

- name: penalised_intercept
  question: fit_copies
  title: The intercept is penalised
  advice: >-
    Your fit minimises $J + \lambda b^2$. The penalty covers the weights only, which is why the last diagonal entry
    of $D$ is 0.
  replace:
    "[0.0]": "[1.0]"
  call: fit_copies(np.array([0, 0, 0, 0, 1, 1]), np.array([0, 0, 0, 1, 0, 1]), c=2, lam=1)
  cards: [free_intercept]

- name: half_penalty
  question: fit_copies
  title: The penalty is half as strong as it should be
  advice: >-
    Your fit is the one for $\lambda/2$. Our penalty has no factor ½, and the derivative of $\lambda w^2$ is
    $2\lambda w$.
  replace:
    2 * lam * np.diag: lam * np.diag
  call: fit_copies(np.array([0, 0, 0, 0, 1, 1]), np.array([0, 0, 0, 1, 0, 1]), c=2, lam=1)
  cards: [sklearn_c]

- name: mean_loss
  question: fit_copies
  title: The penalty is $n$ times too strong
  advice: Your fit is the one for a loss that is averaged over the $n$ rows. Ours is summed, and so is its gradient.
  replace:
    2 * lam * np.diag: 2 * lam * len(x) * np.diag
  call: fit_copies(np.array([0, 0, 0, 0, 1, 1]), np.array([0, 0, 0, 1, 0, 1]), c=2, lam=1)
  cards: [sum_or_mean]

- name: no_intercept
  question: fit_copies
  title: The intercept stays at 0
  advice: It has to be fitted along with the weights. Otherwise a row with $x = 0$ always gets the probability ½.
  replace:
    np.ones(len(x)): np.zeros(len(x))
    "[0.0]": "[1.0]"
  call: fit_copies(np.array([0, 0, 0, 0, 1, 1]), np.array([0, 0, 0, 1, 0, 1]), c=2, lam=1)
  cards: [intercept_meaning]

- name: copies_ignored
  question: fit_copies
  title: The total weight is that of a single column
  advice: If you fit one column and share out its weight, fit it at the effective strength, not at `lam`.
  replace:
    2 * lam * np.diag: 2 * lam * c * np.diag
  call: fit_copies(np.array([0, 0, 0, 0, 1, 1]), np.array([0, 0, 0, 1, 0, 1]), c=2, lam=1)
  cards: [spreading_is_cheaper]

- name: strength_times_c
  question: fit_copies
  title: Copies are made to strengthen the penalty
  advice: Your fit is that of one column at strength $\lambda c$. Spreading a total over more columns makes it cheaper.
  replace:
    2 * lam * np.diag: 2 * lam * c**2 * np.diag
  call: fit_copies(np.array([0, 0, 0, 0, 1, 1]), np.array([0, 0, 0, 1, 0, 1]), c=2, lam=1)
  cards: [spreading_is_cheaper]

- name: strength_over_c_squared
  question: fit_copies
  title: With copies, the penalty is too weak
  advice: >-
    Either fit all the columns at `lam`, or one column at the effective strength. Every column's share is penalised.
  replace:
    2 * lam * np.diag: 2 * lam / c * np.diag
  call: fit_copies(np.array([0, 0, 0, 0, 1, 1]), np.array([0, 0, 0, 1, 0, 1]), c=2, lam=1)
  cards: [penalty_is_sum_of_squares]

- name: total_in_every_column
  question: fit_copies
  title: Every column is given the whole total
  advice: Your weights should add up to the total $s$. At present each of them equals it.
  replace:
    return theta[:-1]: return c * theta[:-1]
  call: fit_copies(np.array([0, 0, 0, 0, 1, 1]), np.array([0, 0, 0, 1, 0, 1]), c=2, lam=1)
  cards: [total_weight]

- name: single_step
  question: fit_copies
  title: The result is where the first Newton step lands
  advice: One step minimises the quadratic approximation, not $J$. Recompute $p$, $g$ and $H$, and repeat.
  replace:
    range(100): range(1)
  call: fit_copies(np.array([0, 0, 0, 0, 1, 1]), np.array([0, 0, 0, 1, 0, 1]), c=2, lam=1)
  cards: [newton_step]

- words: wraps_sklearn
  question: fit_copies
  code: |
    from sklearn.linear_model import LogisticRegression

    def fit_copies(x, y, c, lam):
        model = LogisticRegression(C=1 / (2 * lam), tol=1e-10).fit(np.column_stack([x] * c), y)
        return model.coef_[0], model.intercept_[0]
  example: A call of `LogisticRegression(...).fit` gives the right numbers, but takes no Newton step of yours.
  cards: [newton_step]

- name: signed_stopping_rule
  question: fit_copies
  title: On some data the fit stops short of the minimum
  advice: >-
    Your result is that of an early Newton step. Stop only when every entry of the step is small in *size*: a large
    negative entry counts too.
  replace:
    np.abs(step).max(): step.max()
  call: fit_copies(np.array([0, 0, 0, 1, 1, 1, 1, 1]), np.array([0, 1, 1, 0, 1, 1, 1, 1]), c=2, lam=0.1)
  cards: [newton_step]

- name: copies_ignored
  question: total_weight_trend
  title: The total is taken not to depend on the copies
  advice: The loss ignores copies, but the penalty does not. Compare the lines of the experiment that share a $\lambda$.
  code: total_weight_trend = "a"
  example: A total of 4 costs $16\lambda$ in one column, but only $10\lambda$ when split as $(1, 3)$.
  cards: [spreading_is_cheaper]

- name: strength_times_c
  question: total_weight_trend
  title: Copies are taken to strengthen the penalty
  advice: Each single weight falls, but the question is about their total.
  code: total_weight_trend = "c"
  example: A total of 4 costs $16\lambda$ in one column, but only $10\lambda$ when split as $(1, 3)$.
  cards: [spreading_is_cheaper]

- name: ridge_overcounts
  question: total_weight_trend
  title: Logistic regression is taken to add up copies as naive Bayes does
  advice: The weights are fitted together, and the loss rises when their total overshoots the data.
  code: total_weight_trend = "d"
  example: If 7 rows in 10 are positive, predicting 0.99 has a far larger log loss than predicting 0.7.
  cards: [joint_fit]

- name: prior_for_intercept
  question: limit_intercept
  title: This is the log-odds of all the rows together
  advice: The intercept is the log-odds of the rows with $x = 0$, not of all rows.
  code: limit_intercept = 0
  example: If 1 of 5 silent pumps is faulty, their log-odds is $\ln(1/4)$, however many pumps are faulty overall.
  cards: [intercept_meaning]

- name: share_for_odds
  question: limit_intercept
  title: This is the logarithm of a probability, not of odds
  advice: Odds compare the faulty rows with the sound ones, not with all of them.
  code: limit_intercept = np.log(25 / 80)
  example: If 1 of 5 silent pumps is faulty, their log-odds is $\ln(1/4)$, not $\ln(1/5)$.
  cards: [intercept_meaning]

- name: total_for_log_odds
  question: limit_total
  title: This is the log-odds of a ringing alarm
  advice: It would be the total weight only with no intercept. The intercept supplies a part of that log-odds.
  code: limit_total = np.log(75 / 45)
  example: A line through $(0, -2)$ and $(1, 1)$ has the height 1 at $x = 1$, but the slope 3.
  cards: [intercept_meaning]

- name: stops_at_the_smallest_entry
  question: fit_copies
  title: The fit stops as soon as one parameter is still
  advice: Go on until every entry of the step is small, which is a condition on the largest.
  replace:
    np.abs(step).max(): np.abs(step).min()
  call: fit_copies(np.array([-1, 1]), np.array([0, 1]), 1, 0.1)

- name: hessian_without_weights
  question: fit_copies
  title: The fit has not converged after 100 steps
  advice: >-
    The steps point the right way, but are far too short. Check your Hessian: it weights row $i$ by $p_i(1 - p_i)$.
  replace:
    (A.T * (p * (1 - p))): A.T
  call: fit_copies(np.array([-1, 1]), np.array([0, 1]), 1, 0.01)

- name: six_steps
  question: fit_copies
  title: The result is where the sixth Newton step lands
  advice: Six steps are enough for most data, but not for all. Let the size of the step decide when to stop.
  replace:
    range(100): range(6)
  call: fit_copies(np.array([-1, 1]), np.array([0, 1]), 1, 0.0001)
  cards: [newton_step]

- name: stops_when_the_weights_are_still
  question: fit_copies
  title: The fit stops before the intercept has settled
  advice: The stopping rule must look at every entry of the step, including the intercept's.
  replace:
    np.abs(step).max(): np.abs(step[:-1]).max()
  call: fit_copies(np.array([0, 0, 0]), np.array([0, 1, 1]), 1, 1)
  cards: [newton_step]

- name: fixed_learning_rate
  question: fit_copies
  title: The steps overshoot when the column's values are large
  advice: >-
    Your result is that of gradient descent with a fixed learning rate. The curvature of $J$ grows with the number of
    rows and with $x^2$, so the step must shrink with them. Newton's method sees to that by solving with $H$.
  replace:
    range(100): range(3000)
    np.linalg.solve(hessian, gradient): gradient / len(x)
  call: fit_copies(np.array([-8, -8, -8, 8, 8, 8]), np.array([0, 0, 1, 0, 1, 1]), 1, 1)
  cards: [newton_step]
