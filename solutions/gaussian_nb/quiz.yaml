# yaml-language-server: $schema=../../docs/schemas/bank.json
questions:
  - id: shared_mean
    type: number
    parameters:
      v0: [0.25, 0.5, 2]
      v1: [3, 5, 8]
      prior: [0.3, 0.4, 0.7]
    prompt: >-
      A model has one feature, with mean 10 in both classes. Its **variance** is <<v0>> in class 0 and <<v1>> in
      class 1, and class 1 has prior <<prior>>. What is the probability of class 1 at $x = 10$?
    answer: (prior / sqrt(v1)) / (prior / sqrt(v1) + (1 - prior) / sqrt(v0))
    tolerance: 0.002
    mistakes:
      - answer: prior
        mistake: no_normaliser
        feedback: The distance parts are both 0, but the bells have different heights.
      - answer: (prior / v1) / (prior / v1 + (1 - prior) / v0)
        mistake: variance_as_sd
        feedback: A bell's height goes with one over the square root of its variance.
      - answer: sqrt(v0) / (sqrt(v0) + sqrt(v1))
        mistake: no_prior
        feedback: Weight each density by its prior.
    explanation: >-
      At the mean each density is $1/\sqrt{2\pi v}$. Weight them by the priors and normalise to get
      <<answer:.4f>>.
    cards: [height_part]

  - id: same_fit
    type: several
    prompt: Which changes to a training set are sure to leave every fitted parameter as it was? There is no floor.
    options:
      - text: Shuffling one feature's values among the rows of one class
        correct: true
        feedback: That changes how the features go together, which the model never records.
      - text: Entering every row of every class a second time
        correct: true
        feedback: Sums and class sizes both double, since the divisor is $n_k$.
      - text: Shuffling one feature's values among all the rows
        mistake: independent_of_label
        feedback: That moves values between classes, and so changes their means and variances.
      - text: Entering every row of just one class a second time
        mistake: no_prior
        feedback: The bells stay, but that class's prior grows.
    explanation: The fit depends only on the class shares, and on each feature's moments within each class.
    cards: [stored_parameters, ml_divisor, axis_aligned]

  - id: name_the_boundary
    type: matching
    prompt: >-
      Two classes have equal priors. Each line gives the means and variances of $(x_1, x_2)$, first for class 0
      and then for class 1. Match it with the shape of the boundary.
    pairs:
      - left: Means (0, 0) and (2, 1); variances (1, 9) and (1, 9)
        right: One straight line
        feedback: Each feature has the same variance in both classes, so both squares cancel.
      - left: Means (0, 0) and (0, 0); variances (1, 1) and (4, 4)
        right: A circle
        feedback: Both squares remain, with the same coefficient.
      - left: Means (0, 0) and (0, 2); variances (1, 1) and (4, 1)
        right: A parabola
        feedback: The log-odds is quadratic in $x_1$ and linear in $x_2$.
      - left: Means (0, 0) and (0, 0); variances (1, 1) and (4, 1)
        right: Two parallel lines
        feedback: The second feature drops out, and the first has two thresholds.
    extra:
      - text: A tilted ellipse
        feedback: That needs a term in $x_1 x_2$.
    explanation: >-
      A feature whose variances differ contributes a square. If only its means differ it contributes a linear
      term, and if neither do it drops out.
    cards: [straight_boundary]

  - id: change_of_unit
    type: choice
    prompt: >-
      One feature is converted from metres to centimetres, in the training rows and the query alike, and the
      model is fitted again with no floor. What happens at the query?
    options:
      - text: All the scores fall by one amount, and the posterior is unchanged.
        correct: true
      - text: That feature gains influence, because its distances are now larger.
        mistake: distance_not_standardised
        feedback: Its standard deviations grow by the same factor as its distances.
      - text: That feature loses influence, because its variances are now larger.
        mistake: distance_not_standardised
        feedback: Its squared distances grow by the same factor as its variances.
      - text: Every score keeps its old value, and so the posterior does as well.
        mistake: no_normaliser
        feedback: The distance parts stay, but each bell is now 100 times as wide, and so lower.
    explanation: Every class's height part falls by $\ln 100$, and a common shift cancels in the softmax.
    cards: [height_part, distance_part]
