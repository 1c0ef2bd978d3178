# yaml-language-server: $schema=../../docs/schemas/deck.json
cards:
  - id: calibrated_meaning
    front: What does it mean for a classifier to be calibrated?
    back: Of all the rows to which it gives probability $p$, a fraction $p$ are in that class.

  - id: accuracy_sees_sides
    cloze: Accuracy sees only [[which side of the threshold]] a probability is on, so it cannot measure calibration.

  - id: double_counting
    front: Why do related features make naive Bayes overconfident?
    back: It adds their log-likelihood ratios as if each were new, which stretches the log-odds.

  - id: sign_survives
    cloze: Stretched log-odds can still give good decisions, because a decision depends only on their [[sign]].

  - id: log_loss_charge
    cloze: Log loss charges a row minus the log of the probability given to [[its true class]].

  - id: proper_scoring_rule
    front: What makes a loss a strictly proper scoring rule?
    back: Its expected value is least when, and only when, you report the true probability.
    note: Log loss and the Brier score are both strictly proper.

  - id: coin_flip_loss
    cloze: With two classes, answering ½ to every row gives a log loss of [[$\ln 2 \approx 0.693$]].

  - id: brier_score
    front: What is the Brier score of probabilities $p_i$ for labels $y_i \in \{0, 1\}$?
    back: The mean of $(p_i - y_i)^2$.

  - id: reliability_diagram
    front: A reliability diagram groups rows by predicted probability. What does it plot for each group?
    back: The fraction that are in class 1, against the mean predicted probability.

  - id: platt_map
    cloze: Platt calibration passes a model's output through a fitted [[sigmoid]], which has two parameters.
    note: It is meant for an unbounded score, such as the log-odds. A saturated probability gives it less to work with.

  - id: isotonic_map
    cloze: Isotonic calibration fits any [[non-decreasing]] function of a model's output.

  - id: calibration_folds
    front: Why is a calibration map learnt from rows that the model was not fitted to?
    back: A model does unusually well on its own training rows, so they would make its confidence look deserved.

  - id: preprocessing_is_fitting
    front: Why does a scaler count as part of a model?
    back: Its means and scales are parameters learnt from data, like the weights.

  - id: stratified_split
    cloze: A stratified split gives both parts the same [[class proportions]].

  - id: floor_and_scale
    front: When can a variance floor of $10^{-9}$ times the largest variance change predictions?
    back: When the columns are on very different scales, so that it exceeds the smallest variances.

  - id: risks_need_calibration
    cloze: Naive Bayes makes a quick baseline, but is a poor source of risk estimates unless it is [[calibrated]].
