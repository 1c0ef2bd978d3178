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
    prompt: >-
      Labelled rows arrive without end, in batches of varying size. You update a naive Bayes model of their bits after each
      batch, keep its plain counts, and throw the rows away. Which are true?
    options:
      - text: You can still find the rates that another $\alpha$ would have given.
        correct: true
        feedback: The stored counts hold no imagined rows, so any $\alpha$ can be applied to them.
      - text: A model kept in this way on a second stream can be merged exactly with yours.
        correct: true
        feedback: Add the two sets of counts, as you would add a batch.
      - text: Your rates equal the average of the rates fitted to each batch alone.
        mistake: rates_averaged
        feedback: That would give a batch of 2 rows the same say as one of 2,000, and smooth each of them.
      - text: A recent row has more effect on your rates than an early one.
        mistake: order_matters
        feedback: Each row adds 1 to its counts, whenever it comes.
    explanation: The counts are sums over the rows, so neither order nor grouping matters, and smoothing comes afterwards.
    cards: [streaming]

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
    explanation: Leaving out a factor presumes that the gap carries no news of the class. Here the gap is informative.
    cards: [unknown_features]
