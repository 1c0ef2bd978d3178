# yaml-language-server: $schema=../../docs/schemas/bank.json
questions:
  - id: restore_the_fit
    type: number
    parameters:
      lam: [0.6, 1.2, 1.8]
      before: [2, 3]
      after: [9, 12, 15]
    prompt: >-
      A table holds one feature in <<before>> identical columns, and is fitted with $\lambda = <<lam>>$. It is then widened
      to <<after>> such columns. Which $\lambda$ now gives exactly the same predictions as before?
    answer: lam * after / before
    tolerance: 0.005
    mistakes:
      - answer: lam * before / after
        mistake: strength_times_c
        feedback: Copies weaken the penalty, so $\lambda$ has to rise to make up for them.
      - answer: lam
        mistake: copies_ignored
        feedback: The same total costs less when it is spread over more columns.
      - answer: lam * (after / before)^2
        mistake: strength_over_c_squared
        feedback: Each share's square falls with $c^2$, but there are $c$ of them.
    explanation: The effective strength $\lambda/c$ must stay at $<<lam>>/<<before>>$, so $\lambda = <<answer>>$.
    cards: [spreading_is_cheaper]

  - id: rescaled_column
    type: formula
    prompt: >-
      In place of $c$ identical columns, you use a single one and multiply its values by a positive number. With
      $\lambda$ unchanged, which number gives the same fitted predictions?
    variables:
      c: [2, 12]
    answer: sqrt(c)
    mistakes:
      - answer: c
        mistake: strength_over_c_squared
        feedback: That divides the weight by $c$, and so its penalty by $c^2$, which is too much.
      - answer: 1 / sqrt(c)
        mistake: strength_times_c
        feedback: A smaller column needs a larger weight, which strengthens the penalty.
    explanation: >-
      A column multiplied by $a$ needs the weight $s/a$, which costs $\lambda s^2/a^2$. That equals $\lambda s^2/c$ when
      $a = \sqrt{c}$.
    cards: [spreading_is_cheaper]

  - id: negated_copy
    type: choice
    prompt: >-
      A table has two columns, and the second is exactly *minus* the first. A ridge fit with $\lambda > 0$ makes the
      log-odds rise by 2 for each unit of the first column. What are its weights?
    options:
      - text: $(1, -1)$
        correct: true
      - text: $(2, 0)$
        mistake: ridge_keeps_one
        feedback: That predicts the same, but its squares add up to 4, and a shared weight costs less.
      - text: $(1, 1)$
        mistake: sign_ignored
        feedback: On opposite columns, equal weights cancel.
      - text: $(2, -2)$
        mistake: total_in_every_column
        feedback: Both columns contribute, so the log-odds would rise by 4.
    explanation: The loss sees only $w_1 - w_2 = 2$, and $w_1^2 + w_2^2$ is least when the two share that equally.
    cards: [spreading_is_cheaper, total_weight]

  - id: one_copy_removed
    type: several
    prompt: >-
      A ridge fit with $\lambda > 0$ has four identical columns and no others, and gives each the weight 0.2. One column
      is deleted, and the model is fitted again with the same $\lambda$. Which of these happen?
    options:
      - text: Each remaining weight rises.
        correct: true
        feedback: The three take over part of the deleted column's share.
      - text: The total weight falls.
        correct: true
        feedback: With fewer columns, a given total costs more.
      - text: The log loss on the training rows falls.
        mistake: strength_times_c
        feedback: The effective strength has risen, so the fit is held further from the data.
      - text: One of the remaining weights becomes 0.
        mistake: ridge_keeps_one
        feedback: Ridge shares the total equally among the columns that are left.
    explanation: >-
      The effective strength rises from $\lambda/4$ to $\lambda/3$, so the total falls. The loss then pulls harder on
      each weight, and each settles higher.
    cards: [spreading_is_cheaper, small_weight]
