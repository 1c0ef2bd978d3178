# yaml-language-server: $schema=../../docs/schemas/deck.json
cards:
  - id: likelihood_splits
    front: Why can each rate of the Bernoulli model be fitted on its own?
    back: The joint log-likelihood is a sum in which every term contains just one parameter.

  - id: prior_constraint
    cloze: Maximising the likelihood over the class priors needs the constraint that they [[add up to 1]].
    note: A Lagrange multiplier brings it in.

  - id: stationary_not_enough
    front: The slope of a log-likelihood is zero at a point. What would prove that point a global maximum?
    back: Concavity, such as a second derivative that is negative everywhere.

  - id: beta_exponents
    cloze: The density of $\mathrm{Beta}(a, b)$ is proportional to [[$\theta^{a-1}(1-\theta)^{b-1}$]].

  - id: conjugate
    cloze: A prior is conjugate to a likelihood when [[the posterior is in the same family as the prior]].

  - id: map_is_mode
    cloze: The MAP estimate is the [[mode]] of the posterior.
    note: For a skewed posterior, the mean lies elsewhere.

  - id: prior_as_penalty
    front: What part does the log prior play in MAP estimation?
    back: It is a penalty, which pulls the estimate towards the values that the prior favours.

  - id: two_outcomes
    front: Among what are the pseudo-counts of one Bernoulli rate handed out?
    back: Its two outcomes, on and off. The numbers of classes, features and rows do not matter.

  - id: veto
    front: How many other features does it take to outvote a factor of exactly 0?
    back: No number is enough. The class's probability is 0 and its score $-\infty$.
    note: This is the zero-frequency problem, which Laplace smoothing cures.

  - id: one_vetoes_too
    cloze: A rate of exactly 1 vetoes its class in every row where the feature is [[off]].

  - id: zero_log_zero
    front: What should $0 \cdot \ln 0$ count as in a score?
    back: Zero, since the factor is $0^0 = 1$. Floating point gives NaN instead.

  - id: clipping
    front: Why is clipping rates at a tiny $\varepsilon$ not just a numerical detail?
    back: It changes the model. Vetoes become finite penalties whose size depends on $\varepsilon$.

  - id: all_rates_move
    cloze: Raising $\alpha$ moves every Bernoulli rate towards [[one half]], not only those with a zero count.

  - id: imbalance
    front: Why can heavy smoothing wreck a wide Bernoulli model whose classes differ in size?
    back: Rare words get higher rates in the smaller class, so thousands of absent words all vote for the larger.

  - id: choose_alpha
    cloze: The pseudo-count is a regulariser, and should be chosen on [[held-out data]].
