# yaml-language-server: $schema=../../docs/schemas/bank.json
questions:
  - id: two_witnesses
    type: number
    parameters:
      against: [3, 4, 5, 7, 9]
      first: [2, 3, 4]
      second: [1.5, 2.5, 5, 6]
      odds: first * second / against
    prompt: >-
      The prior odds of a fault are 1 to <<against>>. Two tests are independent within each class, and their results
      have likelihood ratios of <<first>> and <<second>> in favour of a fault. Find the posterior probability of a fault.
    answer: odds / (1 + odds)
    tolerance: 0.002
    mistakes:
      - answer: (first + second) / (first + second + against)
        mistake: ratios_added
        feedback: Likelihood ratios multiply. It is their logarithms that add.
      - answer: first * second / (1 + first * second)
        mistake: prior_left_out
        feedback: Multiply by the prior odds too.
      - answer: odds
        mistake: odds_for_probability
        feedback: Those are the odds. Divide them by one more than themselves.
    explanation: The odds are $<<first>> \times <<second>> / <<against>>$, so the probability is <<answer:.4f>>.
    cards: [ratios_add, two_terms]

  - id: negative_test
    type: number
    parameters:
      ill: {from: 60, to: 95, step: 5}
      well: {from: 10, to: 30, step: 5}
    prompt: >-
      A test is positive for <<ill>>% of ill people and <<well>>% of well people. How many times likelier is a *negative*
      result for a well person than for an ill one?
    answer: (100 - well) / (100 - ill)
    tolerance: 1%
    mistakes:
      - answer: ill / well
        mistake: mirrored_ratio
        feedback: That is the strength of a positive result. A negative one has its own two probabilities.
      - answer: (100 - ill) / (100 - well)
        mistake: swapped_classes
        feedback: The question puts the well person in the numerator.
    explanation: A negative result comes for <<100 - well>>% of the well and <<100 - ill>>% of the ill.
    cards: [zero_is_observed]

  - id: shifted_log_odds
    type: number
    parameters:
      p: {from: 0.55, to: 0.8, step: 0.05}
      extra: [0.4, 0.7, 1.2, 1.5]
    prompt: A posterior is <<p>>. A new feature adds <<extra>> to the log-odds. What is the posterior now?
    answer: sigmoid(logit(p) + extra)
    tolerance: 0.002
    mistakes:
      - answer: sigmoid(p + extra)
        mistake: probability_for_log_odds
        feedback: Turn the probability into log-odds before you add to it.
      - answer: sigmoid(extra)
        mistake: earlier_log_odds_dropped
        feedback: The new term joins the log-odds that you already had.
    explanation: The log-odds goes from <<logit(p):.3f>> to <<logit(p) + extra:.3f>>, whose sigmoid is <<answer:.4f>>.
    cards: [odds_from_log_odds]

  - id: ratio_needed
    type: formula
    prompt: >-
      Class 1 has the prior probability $p$. Write the log-likelihood ratio at which the posterior is exactly ½.
    variables:
      p: [0.05, 0.45]
    answer: ln((1 - p) / p)
    mistakes:
      - answer: ln(p / (1 - p))
        mistake: wrong_sign
        feedback: That is the prior term itself. The log-likelihood ratio has to cancel it.
      - answer: (1 - p) / p
        mistake: no_log
        feedback: That is the likelihood ratio. Take its logarithm.
    explanation: The posterior is ½ where the prior term and the log-likelihood ratio add up to 0.
    cards: [two_terms]

  - id: hidden_copy
    type: choice
    prompt: Which pair of columns is one observation recorded twice?
    options:
      - text: A pump's temperature in Celsius, and in Fahrenheit
        correct: true
      - text: Two alarms with the same rates, which err independently
        mistake: same_rates_for_copy
        feedback: Equal rates do not make a copy. Within a class, one alarm says nothing about the other.
      - text: Two symptoms that go together only because a fault causes both
        mistake: marginal_for_conditional
        feedback: They are dependent overall but independent within each class, which is just what the model assumes.
    explanation: A copy need not hold the same numbers. It is enough that each column determines the other.
    cards: [copy_is_certain]

  - id: label_survives
    type: several
    prompt: In which of these cases is the naive *label* the same as the correct one?
    options:
      - text: Correct log-odds $0.3$, naive log-odds $9$
        correct: true
        feedback: The probabilities are far apart, but both are above ½.
      - text: Correct log-odds $-4$, naive log-odds $-0.1$
        correct: true
        feedback: Both are negative, so both give class 0.
      - text: Correct log-odds $-0.1$, naive log-odds $0.1$
        mistake: near_for_same_label
        feedback: The probabilities are close, but on opposite sides of ½.
      - text: Correct log-odds $2$, naive log-odds $-2$
        mistake: size_for_sign
        feedback: The two are equally sure, of different classes.
    explanation: The label depends on the sign alone, so a large error can be harmless and a small one costly.
    cards: [sign_and_value, argmax_survives]

  - id: three_scales
    type: matching
    prompt: Match each log-odds with the probability of class 1.
    pairs:
      - left: $0$
        right: One half
      - left: $\ln 3$
        right: Three quarters
      - left: $-\ln 3$
        right: One quarter
      - left: $\ln 9$
        right: Nine tenths
    extra:
      - text: One third
        feedback: Odds of 1 to 3 are one chance in four.
    explanation: Exponentiate to get the odds $o$. The probability is then $o / (1 + o)$.
    cards: [odds_from_log_odds]

  - id: where_the_assumption_enters
    type: ordering
    prompt: Put these steps in order, from Bayes' rule to the label of a naive Bayes model.
    steps:
      - Write each class's posterior by Bayes' rule.
      - Divide one posterior by the other, which cancels $p(\mathbf{x})$.
      - Take the logarithm of that ratio, to get a prior term and a log-likelihood ratio.
      - Assume independence, to split the log-likelihood ratio into a sum over columns.
      - Compare the prior term plus that sum with zero.
    explanation: Everything is exact until the likelihood is split. That is the one step that copies invalidate.
    cards: [two_terms, ratios_add]

  - id: bigger_table
    type: choice
    prompt: >-
      A table holds the same reading in three columns. Will naive Bayes learn to discount the repeats if it is trained
      on a million more rows?
    options:
      - text: No, since it never looks at two columns together.
        correct: true
      - text: Yes, since the correlation is then measured precisely.
        mistake: more_data_removes_bias
        feedback: The model has no parameter in which to store a correlation.
      - text: Yes, since smoothing matters less with more rows.
        mistake: blames_smoothing
        feedback: The trouble remains even when every rate is known exactly.
      - text: No, since the prior grows with the number of rows.
        mistake: prior_grows
        feedback: The prior is a share of the rows, and it settles down as they are added.
    explanation: More rows sharpen each column's own estimate. They cannot mend the way the columns are combined.
    cards: [fitted_alone]

  - id: same_accuracy_new_scores
    type: choice
    prompt: >-
      After some redundant columns are added, a filter's test accuracy is still 94%, but far more of its posteriors are
      above 0.999. Which use of the filter is most at risk?
    options:
      - text: Deleting mail unread when the chance of an error is under 0.1%
        correct: true
      - text: Sorting mail into two folders, by the class with the larger posterior
        mistake: dependence_ruins_labels
        feedback: That uses only the labels, and their accuracy has not moved.
      - text: Reporting the share of test messages that were labelled correctly
        mistake: accuracy_needs_probabilities
        feedback: That is the accuracy itself, which is computed from labels alone.
    explanation: A rule that takes the probability at face value is the one that suffers.
    cards: [accuracy_no_proof, sign_and_value]
