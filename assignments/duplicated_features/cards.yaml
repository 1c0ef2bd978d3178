# yaml-language-server: $schema=../../docs/schemas/deck.json
cards:
  - id: two_terms
    cloze: The log-odds is the sum of a [[prior]] term and a [[log-likelihood ratio]].
    note: The first is $\ln(\pi_1/\pi_0)$, which is 0 when the priors are equal.

  - id: ratios_add
    cloze: For features that are independent within each class, likelihood ratios multiply, so their logarithms [[add]].

  - id: odds_from_log_odds
    front: How do you get from log-odds $z$ back to odds?
    back: The odds are $e^z$.
    note: The probability is one step further, $e^z / (1 + e^z)$.

  - id: zero_is_observed
    front: Can a binary feature that is *off* say something about the class?
    back: Yes, whenever it is off more often in one class than in the other.

  - id: copy_is_certain
    front: Why does a column with an exact copy break the assumption of naive Bayes?
    back: Even within one class, the original tells you the value of the copy.

  - id: fitted_alone
    front: Why can naive Bayes not notice that two columns are alike?
    back: It fits each column alone, and never compares one with another.

  - id: total_columns
    cloze: A column that has been copied $m$ times fills [[$m + 1$]] columns.

  - id: prior_once
    front: Which term of the naive log-odds do duplicated columns leave as it was?
    back: The prior term. A row has one class, however many columns it has.

  - id: sign_and_value
    cloze: A probability depends on the value of the log-odds, but a label depends only on its [[sign]].

  - id: argmax_survives
    front: With any number of classes, what must a model get right for its label to be the best one?
    back: Only which class has the largest posterior.

  - id: accuracy_no_proof
    front: Which output of naive Bayes is the first to suffer from redundant features, its labels or its probabilities?
    back: Its probabilities. They can move a long way before any label changes.

  - id: not_always_surer
    front: Does duplicating a feature move every naive posterior away from ½?
    back: No. It enlarges the log-likelihood ratio, which may be pulling against the prior term.
