# yaml-language-server: $schema=../../docs/schemas/bank.json
questions:
  - id: how_far_it_moves
    type: number
    parameters:
      n: [20, 30, 40, 60]
      h: {from: 2, to: 8}
      alpha: [15, 25, 40]
    prompt: >-
      A feature is on in <<h>> of a class's <<n>> rows. By how much does its smoothed rate rise when $\alpha$ goes
      from 1 to <<alpha>>?
    answer: (h + alpha)/(n + 2*alpha) - (h + 1)/(n + 2)
    tolerance: 0.001
    mistakes:
      - answer: "0"
        mistake: only_zeros_move
        feedback: The imagined rows are added to every count, not just to the zeros.
      - answer: 0.5 - (h + 1)/(n + 2)
        mistake: collapses_to_half
        feedback: It reaches one half only in the limit. The real rows still count.
      - answer: (h + alpha)/(n + alpha) - (h + 1)/(n + 1)
        mistake: denominator_one_alpha
        feedback: Rows with the feature off are imagined too.
    explanation: It goes from $<<h + 1>>/<<n + 2>>$ to $<<h + alpha>>/<<n + 2*alpha>>$, a rise of <<answer:.4f>>.
    cards: [all_rates_move, two_outcomes]

  - id: chance_of_a_zero
    type: number
    parameters:
      rate: [0.01, 0.02, 0.03]
      n: [20, 40, 60, 80]
    prompt: >-
      A word's true rate in a class is <<rate>>. You see <<n>> independent documents of that class. What is the
      probability that none contains the word, so that its unsmoothed rate is 0?
    answer: (1 - rate)^n
    tolerance: 0.001
    mistakes:
      - answer: 1 - (1 - rate)^n
        mistake: complement
        feedback: That is the probability of seeing it at least once.
      - answer: 1 - n*rate
        mistake: probabilities_added
        feedback: Several documents may contain the word, so their probabilities do not simply add.
    explanation: $<<1 - rate>>^{<<n>>} = <<answer:.4f>>$. With thousands of rare words, zeros are the rule.
    cards: [veto]

  - id: votes_to_overturn
    type: number
    parameters:
      lead: [3, 4, 6, 9]
      vote: [0.002, 0.004, 0.005]
    prompt: >-
      The prior and the words present in a document give class 1 log-odds of $+<<lead>>$. Each absent rare word adds
      $-<<vote>>$. How many such words bring the posterior of class 1 down to one half?
    answer: lead / vote
    tolerance: 1
    mistakes:
      - answer: (lead - 0.5) / vote
        mistake: half_as_log_odds
        feedback: A posterior of one half is log-odds of 0.
    explanation: The terms add, so <<answer>> of them cancel the lead. A vocabulary easily holds that many.
    cards: [imbalance]

  - id: outvoting_a_zero
    type: choice
    prompt: >-
      An unsmoothed filter has seen "lunch" in ham but never in spam. An email has "lunch" and 40 words that each
      favour spam by 100 to 1. No other rate is 0 or 1. What is the posterior of spam?
    options:
      - text: Exactly 0, even in exact arithmetic.
        correct: true
      - text: Nearly 1, as 40 words outvote one.
        mistake: zero_outvoted
        feedback: The factors multiply, and $100^{40} \times 0$ is still 0.
      - text: 0 in floating point, but nearly 1 in logs.
        mistake: zero_is_rounding
        feedback: The estimate itself is 0, and its logarithm is $-\infty$.
      - text: Undefined, since it is $0/0$.
        mistake: one_veto_is_undefined
        feedback: That needs every class to be vetoed. Ham is still possible.
    explanation: One zero factor vetoes the class, whatever the other words say.
    cards: [veto]

  - id: degenerate_terms
    type: matching
    prompt: Match each case with what the feature adds to the class's score.
    pairs:
      - left: The rate is 1 and the feature is off.
        right: Minus infinity
        feedback: The factor is $1 - 1 = 0$.
      - left: The rate is 0 and the feature is off.
        right: Zero
        feedback: The factor is $1 - 0 = 1$.
      - left: The rate is 0.75 and the feature is off.
        right: ln 0.25
      - left: The rate is 0.75 and the feature is on.
        right: ln 0.75
    extra:
      - text: NaN
        feedback: Careless code produces NaN, but the model never does.
    explanation: Each feature adds the log of the probability of the value that it has.
    cards: [zero_log_zero, one_vetoes_too]

  - id: map_recipe
    type: ordering
    prompt: Order the steps that lead to a MAP estimate.
    steps:
      - Write down the likelihood and the prior density.
      - Multiply the two, dropping constant factors.
      - Take the logarithm of the product.
      - Find where the slope of that logarithm is zero.
      - Check that the point you found is a maximum.
    explanation: Constants and logarithms leave the peak where it is, but a zero slope alone does not prove a peak.
    cards: [map_is_mode, stationary_not_enough]

  - id: three_valued_feature
    type: formula
    prompt: >-
      A feature has three values: low, medium and high. You imagine $\alpha$ extra rows for each value. Of $n$ real
      rows, $m$ are medium. Write the smoothed probability of medium.
    variables:
      m: [1, 9]
      n: [10, 30]
      alpha: [0.2, 5]
    answer: (m + alpha) / (n + 3*alpha)
    mistakes:
      - answer: (m + alpha) / (n + 2*alpha)
        mistake: always_two_alpha
        feedback: The 2 of a binary feature counts its outcomes, and this one has more.
      - answer: (m + alpha) / (n + alpha)
        mistake: denominator_one_alpha
        feedback: The three probabilities would add up to more than 1.
      - answer: (m + alpha) / (n + n*alpha)
        mistake: alpha_per_document
        feedback: Pseudo-counts go to the outcomes, not to the rows.
    explanation: The denominator counts all rows, real and imagined, so that the probabilities add up to 1.
    cards: [two_outcomes]

  - id: why_a_multiplier
    type: number
    parameters:
      cost: [2, 4, 5]
      budget: [6, 10, 12]
    prompt: >-
      Maximise the product $st$ subject to $s + <<cost>>t = <<budget>>$, with the Lagrangian
      $st - \lambda (s + <<cost>>t - <<budget>>)$. What is $\lambda$?
    answer: budget / (2*cost)
    tolerance: 0.001
    mistakes:
      - answer: -budget / (2*cost)
        mistake: multiplier_sign
        feedback: The constraint's term is subtracted, so the derivative in $s$ is $t - \lambda$.
      - answer: budget / 2
        feedback: That is the best $s$.
    explanation: >-
      The two derivatives give $t = \lambda$ and $s = <<cost>>\lambda$. The constraint then reads
      $<<2*cost>>\lambda = <<budget>>$.
    cards: [prior_constraint]

  - id: one_to_hundred
    type: several
    prompt: You raise $\alpha$ from 1 to 100 in a Bernoulli model. Which are true?
    options:
      - text: A rate of 0.9 goes down.
        correct: true
        feedback: Every rate is drawn towards one half, from either side.
      - text: The model may now underfit.
        correct: true
        feedback: The differences between the classes shrink, real ones included.
      - text: Only rates with a zero count change.
        mistake: only_zeros_move
        feedback: The pseudo-counts are added to every count.
      - text: Test error is sure to fall.
        mistake: more_smoothing_is_better
        feedback: It may fall or rise. Only held-out data can tell.
      - text: Some rates may now exceed 1.
        mistake: invalid_probabilities
        feedback: The denominator grows by twice as much as the numerator.
    explanation: Heavier smoothing keeps all rates valid and draws them together, for better or worse.
    cards: [all_rates_move, choose_alpha]

  - id: nan_repair
    type: choice
    prompt: At $\alpha = 0$ some of a program's log scores are NaN. Someone replaces those scores by 0. What follows?
    options:
      - text: Those classes beat every class with an ordinary score.
        correct: true
      - text: Those classes are ruled out, as their probability is 0.
        mistake: log_zero_as_probability_zero
        feedback: These are logarithms. A log score of 0 is a probability of 1.
      - text: The scores are now right, since $0 \cdot \ln 0 = 0$.
        mistake: nan_as_zero
        feedback: That holds for the one term. The NaN has already swallowed all the other terms of the sum.
    explanation: Ordinary log scores are negative, so 0 is the best score there can be.
    cards: [zero_log_zero]
