# yaml-language-server: $schema=../../docs/schemas/deck.json
cards:
  - id: penalty_is_sum_of_squares
    cloze: The ridge penalty is $\lambda$ times the sum of the [[squared]] weights.
    note: Square first, then add. Some books put a factor ½ in front; this course does not.

  - id: lasso_penalty
    cloze: The lasso penalty is $\lambda$ times the sum of the weights' [[absolute values]].

  - id: total_weight
    cloze: When columns are identical, the predictions depend on their weights only through the weights' [[sum]].

  - id: spreading_is_cheaper
    front: Which costs less under a ridge penalty, a weight held by one column or the same total spread over several?
    back: The spread one, since squaring punishes large weights most.

  - id: joint_fit
    front: What keeps logistic regression from counting the same observation twice?
    back: Its weights are fitted together, against the loss of their combined prediction.

  - id: intercept_meaning
    front: What is the intercept of a logistic regression?
    back: The log-odds that it gives to a row whose features are all 0.

  - id: free_intercept
    front: Why is the intercept usually left out of the penalty?
    back: Penalising it would pull predictions towards ½, and make the fit depend on where each feature has its zero.

  - id: sum_or_mean
    cloze: Averaging the loss over $n$ rows, in place of summing it, makes the same $\lambda$ act [[$n$ times as strongly]].

  - id: sklearn_c
    front: In scikit-learn's `LogisticRegression`, what does a larger `C` do to the penalty?
    back: It weakens it. `C` multiplies the loss, not the penalty.

  - id: newton_step
    front: Where does one step of Newton's method land?
    back: At the minimum of the quadratic that matches the objective's gradient and Hessian at the current point.

  - id: singular_hessian
    cloze: With identical columns and no penalty, the Hessian of the log loss is [[singular]].
    note: Moving weight from one copy to another changes no prediction, so the loss is flat in that direction.

  - id: small_weight
    front: Why may an important feature have only a small ridge weight?
    back: It may be sharing its weight with near copies.
