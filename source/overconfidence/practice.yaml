# yaml-language-server: $schema=../../docs/schemas/bank.json
questions:
  - id: reading_three_nines
    type: choice
    prompt: >-
      A naive Bayes model with many related features is right on 93% of held-out rows. It gives a new row a
      probability of 0.999. What can you say about the chance that this answer is wrong?
    options:
      - text: It may be far above 0.001; held-out rows with such scores would tell.
        correct: true
      - text: It is 0.001, since the posterior was computed by Bayes' rule.
        mistake: takes_posterior_literally
        feedback: Bayes' rule is exact, but it was applied to a model that double counts related features.
      - text: It is about 0.001, since the high accuracy shows that the model is calibrated.
        mistake: accuracy_as_calibration
        feedback: Accuracy would be the same if every probability were pushed to 0 or 1.
      - text: It is exactly 0.07, since every row has the same chance of error.
        feedback: 7% is an average. Confident rows usually do better than doubtful ones, only not as well as they claim.
    explanation: A posterior is a frequency only if the model is calibrated, and that has to be measured.
    cards: [calibrated_meaning, accuracy_sees_sides]

  - id: accurate_but_dependent
    type: choice
    prompt: Two measurements have the correlation 0.7 over all the tumours. Does that break the assumption of naive Bayes?
    options:
      - text: Yes, since the model assumes that the features are uncorrelated.
        mistake: marginal_for_conditional
        feedback: It assumes so only within each class. Two features that both rise with malignancy are correlated overall.
      - text: No, since only exact copies of a column break it.
        mistake: only_copies_matter
        feedback: Any dependence within a class breaks it. Copies are just the extreme case.
      - text: Perhaps not, since the class alone may account for it.
        correct: true
    explanation: The assumption is about each class by itself, which is why the heat map has two panels.
    cards: [double_counting]

  - id: two_row_loss
    type: number
    parameters:
      p: {from: 0.6, to: 0.95, step: 0.05}
      q: [0.7, 0.8, 0.9, 0.99]
    prompt: >-
      A model gives class 1 the probability <<p>> on a row that is in class 1, and <<q>> on a row that is in class 0.
      What is its mean log loss?
    answer: -(ln(p) + ln(1 - q)) / 2
    tolerance: 0.002
    mistakes:
      - answer: -(ln(p) + ln(q)) / 2
        mistake: wrong_column
        feedback: The second row is in class 0, which was given <<1 - q>>.
      - answer: -(ln(p) + ln(1 - q))
        mistake: summed_loss
        feedback: That is the sum over the two rows.
    explanation: $-\tfrac12(\ln <<p>> + \ln <<1 - q>>) = <<answer:.4f>>$.
    cards: [log_loss_charge]

  - id: promised_errors
    type: number
    parameters:
      n: {from: 2000, to: 9000, step: 1000}
      p: [0.99, 0.995, 0.998]
    prompt: A calibrated model gives class 1 the probability <<p>> on each of <<n>> rows. How many errors do you expect among them?
    answer: n * (1 - p)
    tolerance: 0.01
    mistakes:
      - answer: n * p
        feedback: That is the number of right answers.
      - answer: "0"
        mistake: confident_means_right
        feedback: A calibrated model is wrong as often as it says, and that is not never.
    explanation: A fraction <<1 - p>> of the rows are in class 0, which makes <<answer>>. Many more would show overconfidence.
    cards: [calibrated_meaning]

  - id: two_row_brier
    type: number
    parameters:
      p: {from: 0.55, to: 0.9, step: 0.05}
      q: {from: 0.6, to: 0.9, step: 0.1}
    prompt: >-
      A model gives class 1 the probability <<p>> on a row that is in class 1, and <<q>> on a row that is in class 0.
      What is its Brier score?
    answer: ((1 - p)^2 + q^2) / 2
    tolerance: 0.001
    mistakes:
      - answer: ((1 - p) + q) / 2
        feedback: Square each difference before you average.
      - answer: ((1 - p)^2 + (1 - q)^2) / 2
        mistake: wrong_column
        feedback: The second label is 0, so that row misses by <<q>>.
    explanation: $\tfrac12(<<1 - p>>^2 + <<q>>^2) = <<answer:.4f>>$.
    cards: [brier_score]

  - id: expected_brier
    type: formula
    prompt: Class 1 has the true probability $q$, and you report $p$. Write your expected Brier score for the row.
    variables:
      p: [0.05, 0.95]
      q: [0.05, 0.95]
    answer: q*(1 - p)^2 + (1 - q)*p^2
    mistakes:
      - answer: (p - q)^2
        feedback: The label is 0 or 1, never $q$. Even an honest report pays for that randomness.
    explanation: Weigh the two outcomes to get $q(1-p)^2 + (1-q)p^2 = (p-q)^2 + q(1-q)$, which is least at $p = q$.
    cards: [brier_score]

  - id: which_tool
    type: matching
    prompt: Match each question with the tool that answers it.
    pairs:
      - left: How often is the decision right?
        right: Accuracy
      - left: When the model says 0.8, does it happen 80% of the time?
        right: A reliability diagram
      - left: Which features break the naive assumption?
        right: Correlations within each class
      - left: Which of two models gives the better probabilities overall?
        right: Log loss
    extra:
      - text: Correlations over all the rows
        feedback: Features that both depend on the class are correlated overall, even if the assumption is true.
    explanation: Decisions, probabilities and assumptions are three different things, and each needs its own check.
    cards: [reliability_diagram, accuracy_sees_sides]

  - id: calibration_steps
    type: ordering
    prompt: Order the steps by which one fold of cross-validated calibration produces a probability.
    steps:
      - Set one part of the training rows aside.
      - Fit naive Bayes to the other parts.
      - Record its outputs on the part set aside.
      - Fit a map from those outputs to their labels.
      - Pass the output for a new row through the map.
    explanation: The map sees the model as a new row would, because its own rows played no part in the model's fit.
    cards: [calibration_folds]

  - id: suitable_jobs
    type: several
    prompt: For which jobs is uncalibrated naive Bayes a sensible first choice?
    options:
      - text: A baseline that is needed in ten minutes.
        correct: true
        feedback: Fitting is one pass over the data, with almost nothing to tune.
      - text: Sorting messages into folders, where only the label is used.
        correct: true
        feedback: Nobody acts on the probabilities there.
      - text: Telling a patient their risk as a percentage.
        mistake: use_for_risk
        feedback: That needs calibrated probabilities.
      - text: Getting the lowest error from a million rows of related measurements.
        mistake: data_cures_bias
        feedback: More rows remove variance. The bias of a false assumption stays.
    explanation: It is quick and stable, but neither calibrated nor the best in the limit.
    cards: [risks_need_calibration]

  - id: small_calibration_set
    type: choice
    prompt: You have only 40 rows to calibrate with. Why might you prefer a sigmoid map to an isotonic one?
    options:
      - text: It has only two parameters to overfit.
        correct: true
      - text: It can follow any increasing curve.
        feedback: That describes the isotonic map.
      - text: It is fitted without using any labels.
        feedback: Both maps are fitted to labels.
    explanation: With few rows an isotonic map is a coarse staircase, often reaching exactly 0 and 1.
    cards: [platt_map, isotonic_map]
