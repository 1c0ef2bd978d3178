# yaml-language-server: $schema=../../docs/schemas/bank.json
questions:
  - id: threshold_on_the_mean
    type: number
    parameters:
      gap: {from: 3, to: 5}
      sd: [2, 2.5, 3]
      log_ratio: gap^2 / (2*sd^2)
    prompt: >-
      Class 0 has mean 0 and class 1 has mean <<gap>>. Both have SD <<sd>>. For what prior of class 1 does the
      threshold lie exactly on the mean of class 1?
    answer: sigmoid(-log_ratio)
    tolerance: 0.002
    mistakes:
      - answer: sigmoid(log_ratio)
        mistake: prior_upside_down
        feedback: That is the prior of class 0. The threshold moves towards the rarer class.
      - answer: sigmoid(-gap^2 / (2*sd))
        mistake: sd_for_variance
        feedback: The squared distance is divided by twice the variance.
      - answer: exp(-log_ratio)
        mistake: odds_for_probability
        feedback: Those are the prior odds. Turn them into a probability.
    explanation: >-
      At that mean the log likelihood ratio is <<log_ratio:.4f>>. The log prior odds must cancel it, so the
      prior is <<answer:.4f>>.
    cards: [rare_class]

  - id: crossed_clouds
    type: several
    prompt: >-
      Two equally likely normal classes both have mean $(0, 0)$ and variances 1. The correlation is $+0.9$ in
      one and $-0.9$ in the other. With unlimited training data, which are true?
    options:
      - text: QDA does much better than guessing.
        correct: true
        feedback: It alone can give the classes different covariances.
      - text: Naive Bayes fits the same density to both classes.
        correct: true
        feedback: It sees only means and variances, and those agree.
      - text: LDA does much better than guessing.
        mistake: lda_has_class_covariances
        feedback: It gives both classes one covariance, and their means agree too.
      - text: The best boundary is a single straight line.
        mistake: always_linear
        feedback: The log-odds is a multiple of $x_1 x_2$, which is zero on both axes.
    explanation: All the information is in how the features covary, and that differs between the classes.
    cards: [qda_covariance, lda_covariance, naive_covariance]

  - id: common_mean_thresholds
    type: formula
    prompt: >-
      Two equally likely normal classes both have mean 0. One has variance 1, and the other has **variance**
      $v > 1$. The thresholds are $\pm t$. Find $t^2$.
    variables:
      v: [1.5, 9]
    answer: v * ln(v) / (v - 1)
    mistakes:
      - answer: 2 * v^2 * ln(v) / (v^2 - 1)
        mistake: variance_as_sd
        feedback: That treats $v$ as the standard deviation.
      - answer: 2 * v * ln(v) / (v - 1)
        mistake: lost_half
        feedback: The height part and the distance part each carry a ½.
      - answer: sqrt(v * ln(v) / (v - 1))
        mistake: not_squared
        feedback: That is $t$. The question asks for its square.
    explanation: Equal log densities give $-t^2/2 = -\tfrac12\ln v - t^2/(2v)$, so $t^2 (1 - 1/v) = \ln v$.
    cards: [log_determinant, threshold_count]

  - id: prior_moves_the_line
    type: choice
    prompt: >-
      LDA has been fitted to two classes with two correlated features. You keep its means and covariance, but
      lower the prior of class 1. What happens to the boundary?
    options:
      - text: It slides parallel to itself, and class 1's region shrinks.
        correct: true
      - text: It slides parallel to itself, and class 0's region shrinks.
        mistake: prior_upside_down
        feedback: A lower prior lowers the log-odds of class 1 at every point.
      - text: It turns about the midpoint of the two class means.
        mistake: always_midpoint
        feedback: The prior is no part of the weights, which set the direction.
      - text: It bends into a curve round the mean of class 1.
        mistake: equal_priors_make_linear
        feedback: Curvature comes from unequal covariances, never from priors.
    explanation: The prior enters only the intercept, so the direction of the boundary is fixed.
    cards: [rare_class, midpoint]
