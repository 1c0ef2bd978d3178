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
      A model is calibrated on a large test set. You add many more benign rows to that set, drawn like its other benign
      rows, and refit nothing. Take all the rows to which the model gives P(benign) = 0.8. What fraction are now benign?
    options:
      - text: Still 0.8, as calibration is a property of the model alone.
        mistake: calibration_travels
        feedback: It is a property of a model on a population. This group has gained benign rows and no malignant ones.
      - text: More than 0.8, so the model has lost its calibration.
        correct: true
      - text: Less than 0.8, so the model has lost its calibration.
        mistake: shift_reversed
        feedback: Every row that joins the group is benign, so its benign fraction cannot fall.
      - text: Still 0.8, as the new rows all get probabilities near 1.
        mistake: new_rows_are_easy
        feedback: They are drawn like the old benign rows, and some of those were given 0.8.
    explanation: Calibration holds for one mix of classes. Where the mix differs, the prior term has to be corrected.
    cards: [calibrated_meaning]
