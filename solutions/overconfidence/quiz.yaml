# yaml-language-server: $schema=../../docs/schemas/bank.json
questions:
  - id: always_sure
    type: number
    parameters:
      wrong: {from: 4, to: 12}
      p: [0.999, 0.9999, 0.99999]
    prompt: >-
      A model always gives its chosen class the probability <<p>>. It is wrong on <<wrong>> of 100 test rows. What is
      its mean log loss?
    answer: -(wrong*ln(1 - p) + (100 - wrong)*ln(p)) / 100
    tolerance: 0.002
    mistakes:
      - answer: -ln(p)
        mistake: charges_chosen_class
        feedback: A row is charged for the probability of its true class, which on an error is not the chosen one.
      - answer: -(wrong*log10(1 - p) + (100 - wrong)*log10(p)) / 100
        mistake: base_ten
        feedback: Use natural logarithms.
    explanation: Each error costs <<-ln(1 - p):.3f>> and each right answer almost nothing, so the mean is <<answer:.4f>>.
    cards: [log_loss_charge]

  - id: halved_log_odds
    type: several
    prompt: You halve every log-odds that a two-class model outputs. Which of these can change on a fixed test set?
    options:
      - text: The log loss
        correct: true
        feedback: Every probability other than ½ moves.
      - text: The accuracy
        mistake: accuracy_as_calibration
        feedback: Halving keeps every sign, and so every decision.
      - text: The number of extreme answers
        correct: true
        feedback: The probabilities move towards ½, so some leave the tails.
      - text: The order of the rows by probability
        feedback: Halving is an increasing map, so it keeps the order.
    explanation: A positive rescaling changes how sure the model is, but not what it decides or how it ranks.
    cards: [accuracy_sees_sides, sign_survives]

  - id: diagram_shapes
    type: matching
    prompt: Each pair is a point of a reliability diagram, as (mean probability, fraction in class 1). Match each model with its description.
    pairs:
      - left: (0.02, 0.20) and (0.98, 0.80)
        right: Too sure of both classes
      - left: (0.30, 0.05) and (0.70, 0.95)
        right: Too timid about both classes
      - left: (0.35, 0.35) and (0.65, 0.65)
        right: Calibrated
      - left: (0.30, 0.10) and (0.90, 0.70)
        right: Overrates class 1 throughout
    extra:
      - text: Overrates class 0 throughout
        feedback: Both fractions would then be above their mean probabilities.
    explanation: Overconfidence makes the diagram flatter than the diagonal, timidity makes it steeper, and a bias shifts it.
    cards: [reliability_diagram]

  - id: many_more_rows
    type: choice
    prompt: >-
      Gaussian naive Bayes is overconfident on 30 strongly related measurements. You refit it with a hundred times as
      many rows from the same source. What should you expect?
    options:
      - text: It becomes calibrated, as its means and variances converge.
        mistake: data_cures_bias
        feedback: They converge, but the model still multiplies related densities as if they were independent.
      - text: It stays overconfident, as the same evidence is still recounted.
        correct: true
      - text: Its log-odds grow a hundredfold, as each row adds more evidence.
        mistake: rows_as_evidence
        feedback: The log-odds have a term for each feature, not for each training row.
      - text: Its accuracy falls to chance, as the dependence comes to dominate.
        mistake: dependence_ruins_labels
        feedback: The signs of the log-odds can stay right however many rows there are.
    explanation: Overconfidence here is bias, which comes from the form of the model. More rows only reduce variance.
    cards: [double_counting]
