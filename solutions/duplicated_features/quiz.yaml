# yaml-language-server: $schema=../../docs/schemas/bank.json
questions:
  - id: one_of_two_copied
    type: number
    parameters:
      prior: [0.2, 0.25, 0.3]
      first: [0.4, 0.5, 0.6]
      second: [0.7, 0.8, 0.9]
      columns: [3, 4]
    prompt: >-
      Class 1 has the prior <<prior>>. For one row, feature A has the log-likelihood ratio $<<first>>$, and feature B has
      $-<<second>>$. A fills <<columns>> columns in all, and B fills one. What probability does naive Bayes give class 1?
    answer: sigmoid(logit(prior) + columns * first - second)
    tolerance: 0.002
    mistakes:
      - answer: sigmoid(logit(prior) + first - second)
        mistake: copies_ignored
        feedback: Naive Bayes adds a term for every column, whether or not it is a copy.
      - answer: sigmoid(columns * (logit(prior) + first) - second)
        mistake: prior_multiplied
        feedback: The prior term enters once.
      - answer: sigmoid(logit(prior) + columns * (first - second))
        mistake: every_feature_multiplied
        feedback: Only A is repeated.
      - answer: sigmoid(columns * first - second)
        mistake: prior_left_out
        feedback: The priors are not equal, so the prior term is not 0.
    explanation: >-
      The log-odds is $<<logit(prior):.4f>> + <<columns>> \times <<first>> - <<second>>$, whose sigmoid is <<answer:.4f>>.
    cards: [prior_once, ratios_add]

  - id: undo_the_copies
    type: formula
    prompt: >-
      A table holds one feature in $c$ identical columns. The prior term is $t$, and naive Bayes reports the log-odds
      $z$ for some row. Write the correct log-odds of that row.
    variables:
      z: [-4, 4]
      t: [-2, 2]
      c: [2, 9]
    answer: t + (z - t) / c
    mistakes:
      - answer: z / c
        mistake: prior_multiplied
        feedback: The prior term was never multiplied, so it must not be divided.
      - answer: (z - t) / c
        mistake: prior_left_out
        feedback: That is the log-likelihood ratio of one column. Put the prior term back.
      - answer: t + z / c
        mistake: prior_counted_twice
        feedback: The reported log-odds already holds the prior term. Take it out before you divide.
    explanation: Take out the prior term, divide what is left by $c$, and put the prior term back.
    cards: [prior_once, two_terms]

  - id: accurate_though_dependent
    type: choice
    prompt: >-
      On a table whose columns are strongly correlated within each class, naive Bayes labels 96% of the test rows
      correctly. What is the best explanation?
    options:
      - text: Its log-odds are distorted, but mostly keep their sign.
        correct: true
      - text: The correlations must be an illusion, given that accuracy.
        mistake: accuracy_proves_independence
        feedback: Even exact copies can leave every label as it was.
      - text: The test set was lucky, since dependence ruins the labels.
        mistake: dependence_ruins_labels
        feedback: Dependence changes a label only if it carries the log-odds across zero.
      - text: Both classes' scores gain one factor, which then cancels.
        mistake: common_factor
        feedback: A common factor would leave the posteriors right too. Dependence stretches the log-odds instead.
    explanation: The largest score can belong to the right class even when the probabilities are far off.
    cards: [argmax_survives, sign_and_value]

  - id: second_column
    type: choice
    prompt: >-
      With its only feature, naive Bayes gives a row posterior odds of 2 to 1 for class 1. The prior odds are 1 to 3.
      The feature is then put in a second column as well. What odds does the model give now?
    options:
      - text: 12 to 1
        correct: true
      - text: 4 to 1
        mistake: prior_multiplied
        feedback: Squaring the posterior odds counts the prior twice as well.
      - text: 2 to 1
        mistake: copies_ignored
        feedback: Those are the correct odds, but naive Bayes counts the second column too.
      - text: 36 to 1
        mistake: prior_left_out
        feedback: That is the squared likelihood ratio. The prior odds still apply, once.
    explanation: The likelihood ratio is $2 / \tfrac13 = 6$, so the new odds are $\tfrac13 \times 6^2 = 12$.
    cards: [prior_once, fitted_alone]
