# yaml-language-server: $schema=../../docs/schemas/bank.json
questions:
  - id: break_even_prior
    type: number
    parameters:
      fraud: [0.45, 0.6, 0.72]
      honest: [0.03, 0.08, 0.12]
    prompt: >-
      A payment has the likelihood <<fraud>> if it is a fraud and <<honest>> if it is honest. Above what prior probability of
      fraud is "fraud" the best label under 0–1 loss?
    answer: honest / (fraud + honest)
    tolerance: 0.001
    mistakes:
      - answer: honest / fraud
        mistake: odds_for_probability
        feedback: Those are the prior odds at which the classes tie. Turn them into a probability.
      - answer: 1/2
        mistake: prior_alone
        feedback: The rarer class can win, if it explains the payment well enough.
      - answer: fraud / (fraud + honest)
        mistake: classes_swapped
        feedback: That is the prior of an honest payment at the tie.
    explanation: The joints tie when $<<fraud>>\,\pi = <<honest>>\,(1 - \pi)$, at $\pi = <<answer:.4f>>$.
    cards: [decision_rule]

  - id: twice_the_features
    type: choice
    prompt: >-
      A model of two classes grows from 20 binary features to 40. By roughly what factors do the parameter counts of the
      naive and the unrestricted model grow?
    options:
      - text: Naive by 2, unrestricted by a million.
        correct: true
      - text: Naive by 4, unrestricted by a million.
        mistake: count_is_quadratic
        feedback: The naive model has no parameter for a pair of features.
      - text: Naive by 2, unrestricted by 4.
        mistake: power_reversed
        feedback: The unrestricted table has a cell for every pattern, and each new bit doubles the patterns.
      - text: Naive by 4, unrestricted by 40.
        feedback: One count is linear in the number of features, and the other is exponential.
    explanation: The naive count is proportional to $d$. Twenty more bits multiply the patterns by $2^{20}$.
    cards: [growth]

  - id: endless_data
    type: several
    prompt: Two features are strongly dependent within each class. As the training set grows without limit, which are true of naive Bayes?
    options:
      - text: Its estimate of each $p(x_j \mid k)$ tends to the true value.
        correct: true
        feedback: Each is a frequency within a class, and converges whatever the other features do.
      - text: It may label every row as the true posterior would.
        correct: true
        feedback: The right class can rank first with the wrong probability.
      - text: Its estimate of $p(x \mid k)$ tends to the true value.
        mistake: data_removes_bias
        feedback: It tends to the product of the true marginals, which is not the true joint.
      - text: Its accuracy must fall to that of guessing.
        mistake: dependence_ruins_labels
        feedback: That can happen, but dependence often leaves the ranking intact.
    explanation: More data removes the noise from each small table. The bias of multiplying them stays.
    cards: [bias, labels_survive]

  - id: informative_gap
    type: choice
    prompt: A loan model leaves out the factor for income whenever that field is blank. Which cause of blanks makes this misleading?
    options:
      - text: People who will default tend to skip it.
        correct: true
      - text: A disk fault erased the field in a random tenth of the forms.
        feedback: Such a gap says nothing about the class, so summing over the lost value is right.
      - text: To save time, only every second applicant was asked.
        feedback: The order of arrival says nothing about the class.
      - text: Any cause, since a blank should be entered as zero.
        mistake: unknown_as_absent
        feedback: A zero claims that the income was seen and was nil.
    explanation: Leaving out a factor presumes that the gap carries no news of the class. Here the gap is itself evidence.
    cards: [unknown_features]
