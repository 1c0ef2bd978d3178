# yaml-language-server: $schema=../../docs/schemas/bank.json
questions:
  - id: parameter_surplus
    type: number
    parameters:
      d: {from: 120, to: 480, step: 20}
    prompt: >-
      There are two classes and <<d>> binary features. Subtract the number of free parameters of logistic regression,
      with its intercept, from that of Bernoulli naive Bayes. What is the result?
    answer: (2*d + 1) - (d + 1)
    tolerance: 0
    mistakes:
      - answer: "0"
        mistake: same_family_same_count
        feedback: The log-odds have one form, but naive Bayes fits a rate for each feature in each class.
      - answer: -d
        mistake: fewer_parameters
        feedback: Naive Bayes is the one with more parameters.
      - answer: d + 1
        feedback: Two priors that sum to 1 are one free parameter, and logistic regression has an intercept.
    explanation: Naive Bayes has <<2*d + 1>> and logistic regression <<d + 1>>. Its early lead comes from estimating each one separately.
    cards: [rows_needed]

  - id: surely_separable
    type: several
    prompt: A training set holds rows of both classes. Which of these facts would each guarantee that it is separable?
    options:
      - text: Its rows are linearly independent.
        correct: true
        feedback: Then $Xw$ can be made equal to any targets, such as $\pm 1$.
      - text: It has more features than rows.
        mistake: wide_means_separable
        feedback: Two identical rows with different labels can occur at any width.
      - text: One binary feature equals the label in every row.
        correct: true
        feedback: A threshold of ½ on that feature separates the rows.
      - text: No two of its rows are identical.
        feedback: The four corners of a square, labelled by exclusive or, are all different.
    explanation: Width makes separability likely, but a guarantee needs a condition on the rows themselves.
    cards: [separable_meaning]

  - id: two_limits_apart
    type: choice
    prompt: >-
      On one problem, naive Bayes has the test errors 0.21, 0.20 and 0.20 with 100, 1,000 and 10,000 rows. Logistic
      regression has 0.29, 0.16 and 0.12. What best explains the gap at 10,000 rows?
    options:
      - text: The variance of the counts, which more rows would remove.
        mistake: data_cures_bias
        feedback: The naive curve is already flat, so little variance is left.
      - text: The bias of a false assumption about the inputs.
        correct: true
      - text: Overfitting, since naive Bayes has more parameters.
        feedback: Overfitting would shrink as rows are added, but this error does not move.
      - text: Separable rows, which help the logistic fit along.
        mistake: separability_helps
        feedback: With 12% error, 10,000 rows are hardly separable. Separability would not help the fit in any case.
    explanation: A curve that levels off above a rival's shows bias. If the naive model were true, its limit could not be beaten.
    cards: [shared_limit, own_limit]

  - id: pooled_variance
    type: number
    parameters:
      n0: {from: 20, to: 40, step: 5}
      n1: {from: 5, to: 10}
      v0: [1, 2, 3]
      v1: [6, 8, 9]
    prompt: >-
      A feature has the maximum-likelihood variance <<v0>> in the <<n0>> rows of class 0, and <<v1>> in the <<n1>> rows
      of class 1. The class means are 4 apart. What variance does pooled naive Bayes use?
    answer: (n0*v0 + n1*v1) / (n0 + n1)
    tolerance: 0.002
    mistakes:
      - answer: (v0 + v1) / 2
        mistake: unweighted_pooling
        feedback: Every row counts once, so the larger class has more weight.
      - answer: (n0*v0 + n1*v1) / (n0 + n1) + 16*n0*n1 / (n0 + n1)^2
        mistake: total_variance
        feedback: Each row is measured from its own class's mean, so the gap between the means plays no part.
    explanation: The squared distances add up to <<n0*v0 + n1*v1>> over <<n0 + n1>> rows, which gives <<answer:.4f>>.
    cards: [like_for_like]
