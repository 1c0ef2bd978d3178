# yaml-language-server: $schema=../../docs/schemas/bank.json
questions:
  - id: price_of_weights
    type: number
    parameters:
      lam: [0.5, 2, 3]
      first: [1, 2, 3]
      second: [4, 5, 6]
      b: [2, 3]
    prompt: >-
      A model has the weights $(<<first>>, <<second>>)$ and the intercept <<b>>. Find its ridge penalty for
      $\lambda = <<lam>>$, with this assignment's conventions.
    answer: lam * (first^2 + second^2)
    tolerance: 0.01
    mistakes:
      - answer: lam * (first + second)^2
        mistake: total_squared
        feedback: Square each weight first, and then add.
      - answer: lam * (first^2 + second^2 + b^2)
        mistake: penalised_intercept
        feedback: The intercept is not penalised.
      - answer: lam * (first^2 + second^2) / 2
        mistake: half_penalty
        feedback: Our penalty has no factor ½.
    explanation: $<<lam>> \times (<<first^2>> + <<second^2>>) = <<answer>>$.
    cards: [penalty_is_sum_of_squares, free_intercept]

  - id: loss_of_a_row
    type: number
    parameters:
      z: {from: 0.5, to: 3, step: 0.25}
    prompt: A row of class 0 is given the log-odds <<z>> for class 1. What is its log loss?
    answer: ln(1 + exp(z))
    tolerance: 0.002
    mistakes:
      - answer: ln(1 + exp(-z))
        mistake: swapped_classes
        feedback: That would be the loss if the row were of class 1.
      - answer: sigmoid(z)
        mistake: probability_for_loss
        feedback: That is the probability of class 1. The loss is minus the logarithm of the true class's probability.
    explanation: Class 0 gets the probability <<sigmoid(-z):.4f>>, and minus its logarithm is <<answer:.4f>>.

  - id: one_newton_step
    type: number
    parameters:
      w: [1, 2, 3]
      g: [3, 5, 6]
      h: [4, 8, 10]
    prompt: >-
      At $w = <<w>>$ an objective of one variable has the derivative <<g>> and the second derivative <<h>>. Where does one
      Newton step land?
    answer: w - g / h
    tolerance: 0.002
    mistakes:
      - answer: w + g / h
        mistake: uphill
        feedback: The derivative is positive, so downhill is to the left.
      - answer: w - g
        mistake: no_curvature
        feedback: Divide the derivative by the curvature.
      - answer: w - h / g
        mistake: ratio_inverted
        feedback: The curvature goes in the denominator. A sharper bend calls for a shorter step.
    explanation: The step solves $<<h>>\,\delta = <<g>>$, and moves to $<<w>> - \delta = <<answer>>$.
    cards: [newton_step]

  - id: from_mean_to_sum
    type: formula
    prompt: >-
      A library minimises the *mean* log loss over $n$ rows, plus $a \lVert\mathbf{w}\rVert^2$. Which $\lambda$ gives the
      same fit when the loss is *summed*?
    variables:
      a: [0.1, 3]
      n: [10, 200]
    answer: n * a
    mistakes:
      - answer: a / n
        mistake: scaled_the_wrong_way
        feedback: The sum is larger than the mean, so the penalty has to grow to keep up.
      - answer: a
        mistake: mean_loss
        feedback: Scaling only one of the two terms changes their balance, and so the minimiser.
    explanation: Multiply the library's whole objective by $n$, which does not move its minimiser.
    cards: [sum_or_mean]

  - id: same_predictions
    type: several
    prompt: >-
      Two columns are identical, and a model has the weights $(1, 3)$. Which other weights predict the same on every such
      row, with the same intercept?
    options:
      - text: $(4, 0)$
        correct: true
      - text: $(9, -5)$
        correct: true
        feedback: The signs differ, but the total is still 4.
      - text: $(-1, 3)$
        mistake: same_penalty_for_same_fit
        feedback: That has the same penalty, but the total 2.
      - text: $(2, 6)$
        mistake: same_direction_for_same_fit
        feedback: The proportions are the same, but the total has doubled.
    explanation: Try the row $(1, 1)$. The weights $(1, 3)$, $(4, 0)$ and $(9, -5)$ all contribute 4 to its log-odds.
    cards: [total_weight]

  - id: parts_of_the_fit
    type: matching
    prompt: Match each change to the objective with its effect on the fit.
    pairs:
      - left: Raising $\lambda$ a great deal
        right: The weights approach zero
      - left: Removing the intercept
        right: A row of zeros always gets one half
      - left: Setting $\lambda = 0$ when two columns are identical
        right: Many weight vectors fit equally well
      - left: Multiplying the whole objective by 10
        right: The minimiser stays where it was
    extra:
      - text: The log loss stops being convex
        feedback: The log loss is convex in the parameters, whatever the columns and the penalty.
    explanation: The loss decides the predictions, the penalty shrinks and breaks ties, and only their balance matters.
    cards: [intercept_meaning, singular_hessian]

  - id: newton_iteration
    type: ordering
    prompt: Order one iteration of Newton's method for logistic regression.
    steps:
      - Compute every row's log-odds from the current parameters.
      - Turn the log-odds into probabilities.
      - Build the gradient and the Hessian.
      - Solve the linear system for the step.
      - Subtract the step from the parameters.
    explanation: The gradient and the Hessian both depend on the probabilities, so each iteration builds them afresh.
    cards: [newton_step]

  - id: solver_fails
    type: choice
    prompt: >-
      Your Newton solver works on a table of one column. With that column twice over and $\lambda = 0$, it reports a
      singular matrix. Why?
    options:
      - text: The loss is flat along one direction of the weights.
        correct: true
      - text: The second column has made the classes separable.
        mistake: copies_separate
        feedback: Rows that could not be told apart before still cannot be.
      - text: The loss now has several separate local minima.
        mistake: not_convex
        feedback: It is still convex. Its minimisers form one unbroken line.
      - text: The doubled log-odds are too large for a float.
        mistake: blames_overflow
        feedback: It fails at the very first step, where every log-odds is 0.
    explanation: Raising one weight and lowering the other changes no prediction, so there is no curvature that way.
    cards: [singular_hessian]

  - id: small_coefficients
    type: choice
    prompt: >-
      Ten sensors measure nearly the same temperature. A ridge fit gives each a small weight, and gives the one pressure
      sensor a weight three times as large. All are standardised. What can you conclude?
    options:
      - text: Temperature may still matter more than pressure.
        correct: true
      - text: Pressure matters three times as much as temperature.
        mistake: weight_for_importance
        feedback: When the temperature moves, all ten of its columns move together.
      - text: All ten temperature sensors can safely be dropped.
        mistake: small_for_useless
        feedback: One of them might be. Dropping all ten loses their combined effect.
      - text: The fit has failed, as it should keep just one of the ten.
        mistake: ridge_keeps_one
        feedback: Nothing in a ridge penalty favours weights of exactly zero.
    explanation: The effect of temperature is spread over ten weights, and it is their total that counts.
    cards: [small_weight, total_weight]

  - id: without_the_penalty
    type: choice
    prompt: >-
      Logistic regression is fitted with no penalty, on classes that overlap. A column is then duplicated, and a suitable
      solver fits it again. What happens to the predicted probabilities?
    options:
      - text: They stay as they were.
        correct: true
      - text: They move towards 0 and 1.
        mistake: ridge_overcounts
        feedback: The weights are fitted together, so they adjust to each other even with no penalty.
      - text: They move towards ½.
        mistake: copies_dilute
        feedback: The weight may be divided, but the parts still add up to the old weight.
      - text: They depend on the solver.
        mistake: weights_for_predictions
        feedback: The split of the weight does, but every best split predicts alike.
    explanation: The copy allows no prediction that was not possible before, so the best predictions are the same.
    cards: [joint_fit]
