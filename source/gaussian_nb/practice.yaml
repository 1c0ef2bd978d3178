# yaml-language-server: $schema=../../docs/schemas/bank.json
questions:
  - id: variance_of_three
    type: number
    parameters:
      a: {from: 1, to: 4}
      b: {from: 5, to: 8}
      c: {from: 9, to: 15}
      mean: (a + b + c) / 3
      squares: (a - mean)^2 + (b - mean)^2 + (c - mean)^2
    prompt: >-
      In one class a feature takes the values <<a>>, <<b>> and <<c>>. What variance does Gaussian naive Bayes
      fit, before any floor?
    answer: squares / 3
    tolerance: 0.01
    mistakes:
      - answer: squares / 2
        mistake: divisor_n_minus_1
        feedback: That is the unbiased estimate. Maximum likelihood divides by the number of values.
      - answer: sqrt(squares / 3)
        mistake: sd_for_variance
        feedback: That is the standard deviation.
    explanation: >-
      The mean is <<mean:.3f>> and the squared deviations sum to <<squares:.3f>>. A third of that is
      <<answer:.3f>>.
    cards: [ml_divisor, variance_not_sd]

  - id: one_log_density
    type: number
    parameters:
      mu: {from: 1, to: 5}
      v: [0.5, 2, 4, 5]
      x: {from: 6, to: 9}
      height: -ln(2*pi*v) / 2
      distance: -(x - mu)^2 / (2*v)
    prompt: A bell has mean <<mu>> and **variance** <<v>>. What is its natural log density at <<x>>?
    answer: height + distance
    tolerance: 0.01
    mistakes:
      - answer: distance
        mistake: no_normaliser
        feedback: That is the distance part alone. Add $-\tfrac12\ln(2\pi v)$.
      - answer: -ln(2*pi*v^2) / 2 - (x - mu)^2 / (2*v^2)
        mistake: variance_as_sd
        feedback: You were given the variance, so do not square it.
      - answer: height + 2*distance
        mistake: lost_half
        feedback: The squared distance is divided by $2v$.
    explanation: The height part is <<height:.3f>> and the distance part is <<distance:.3f>>.
    cards: [height_part, distance_part, variance_not_sd]

  - id: numbers_stored
    type: choice
    prompt: >-
      You fit Gaussian naive Bayes again, with ten times as many rows of the same classes. What happens to the number
      of values that it stores?
    options:
      - text: It stays the same.
        correct: true
      - text: It grows tenfold, since each row gets a bell.
        mistake: stores_rows
        feedback: All the rows of a class share one bell for each feature.
      - text: It grows a little, as correlations between features come to light.
        mistake: stores_covariances
        feedback: Each bell is fitted to one feature alone.
    explanation: The rows are boiled down to their sufficient statistics, and can then be thrown away.
    cards: [stored_parameters]

  - id: peak_height
    type: formula
    prompt: How high is a normal density with variance $v$ at its mean? Give the density, not its logarithm.
    variables:
      v: [0.1, 5]
    answer: 1 / sqrt(2*pi*v)
    mistakes:
      - answer: 1 / (v * sqrt(2*pi))
        mistake: variance_as_sd
        feedback: That would be right if $v$ were the standard deviation.
      - answer: 1 / (2*pi*v)
        mistake: lost_root
        feedback: A square root is missing.
    explanation: >-
      At the mean the exponential is 1, which leaves $1/\sqrt{2\pi v}$. That exceeds 1 once $v$ is under
      about 0.16.
    cards: [height_part, density_above_one]

  - id: contour_shape
    type: number
    parameters:
      wide: [16, 36, 64]
      narrow: [1, 4, 9]
      step: [6, 12]
    prompt: >-
      In one class, $x_1$ has **variance** <<wide>> and $x_2$ has **variance** <<narrow>>. One point lies <<step>> from the
      class mean, along $x_1$. How far from the mean, along $x_2$, is a point with the same density?
    answer: step * sqrt(narrow / wide)
    tolerance: 0.01
    mistakes:
      - answer: step * narrow / wide
        mistake: variance_as_sd
        feedback: Distances go with standard deviations, not with variances.
      - answer: step
        mistake: always_circles
        feedback: The density falls faster along the feature with the smaller spread.
    explanation: Both points must be <<step / sqrt(wide):.3f>> standard deviations out, which is their Mahalanobis distance.
    cards: [distance_part, variance_not_sd]

  - id: enough_for_flat
    type: choice
    prompt: Which condition makes the boundary between two classes flat, whatever else is true?
    options:
      - text: Each feature has one variance, common to the two classes.
        correct: true
      - text: The two classes have the same prior probability.
        mistake: equal_priors_suffice
        feedback: Priors add a constant to the log-odds. They cannot remove a square.
      - text: Within each class, all the features have the same variance.
        mistake: one_variance_for_all_features
        feedback: That compares features with each other. The squares cancel between classes, one feature at a time.
      - text: None is needed, because naive Bayes is a linear classifier.
        mistake: always_linear
        feedback: The Bernoulli and multinomial models are. The twelve points gave a curve.
    explanation: A feature's squared terms cancel exactly when its bell is equally wide in both classes.
    cards: [straight_boundary]

  - id: stuck_feature
    type: several
    prompt: A feature equals 7 in every training row of class 0, and varies in class 1. Which are true?
    options:
      - text: With no floor, class 0's score cannot be computed.
        correct: true
        feedback: It needs the logarithm of 0 and a division by 0.
      - text: With a tiny floor, a reading of 7.1 all but rules out class 0.
        correct: true
        feedback: The reading is a huge number of standard deviations from 7.
      - text: The fit notices that the feature is constant and leaves it out.
        mistake: ignored_automatically
        feedback: The fit only takes means and variances, and this variance is 0.
      - text: It does no harm, because it adds the same amount to both scores.
        mistake: constant_is_harmless
        feedback: The two classes have very different bells for it.
    explanation: A floor turns an infinitely thin spike into a very thin one, which can be computed.
    cards: [constant_feature, floor_rule]

  - id: symptoms
    type: matching
    prompt: Match each symptom with the bug that would cause it.
    pairs:
      - left: Every fitted mean is a whole number.
        right: The results went into an integer array
      - left: Predictions are 0, 1 and 2, but the labels are 2, 5 and 9.
        right: Column positions were returned
      - left: Scores are right near the data, and $-\infty$ far from it.
        right: The density was computed before its logarithm
      - left: Variances are a little too large, most of all in small classes.
        right: The divisor was one less than the class size
        feedback: That multiplies a variance by $n_k/(n_k - 1)$.
    extra:
      - text: The priors were left out
        feedback: That shifts each class's scores by a constant, and causes none of these.
    explanation: None of these need show in the accuracy on one friendly data set.
    cards: [label_not_index, far_points, ml_divisor, accuracy_is_weak]

  - id: training_to_posterior
    type: ordering
    prompt: Order the steps from a labelled training set to the posterior of a new point.
    steps:
      - Split the training rows by label.
      - Take each group's mean and variance of every feature.
      - Evaluate every fitted bell's log density at the new point.
      - Add up each class's log densities and its log prior.
      - Subtract the largest of these totals from them all.
      - Exponentiate, and divide by the sum.
    explanation: Fitting takes one pass of averaging. Everything after it stays in logs until the last step.
    cards: [logs_add, far_points]

  - id: size_of_floor
    type: number
    parameters:
      big: [2000, 3000, 5000, 8000]
      small: [0.001, 0.002]
    prompt: >-
      Over a whole training set, one feature has **standard deviation** <<big>> and the only other has
      <<small>>. With $\varepsilon = 10^{-9}$, what does the floor add to the second feature's class variances?
    answer: 1e-9 * big^2
    tolerance: 1%
    mistakes:
      - answer: 1e-9 * big
        mistake: sd_for_variance
        feedback: The rule uses the largest variance, which is the square of the standard deviation.
    explanation: >-
      One floor serves every feature: <<answer>>. That dwarfs the second feature's own variance of
      <<small^2>>, so the model all but ignores that feature.
    cards: [floor_rule]
