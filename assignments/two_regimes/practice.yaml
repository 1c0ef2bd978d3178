# yaml-language-server: $schema=../../docs/schemas/bank.json
questions:
  - id: what_is_generative
    type: choice
    prompt: What makes a classifier generative?
    options:
      - text: It is built from a neural network with many layers.
        mistake: generative_means_neural
        feedback: Naive Bayes is generative, and is only a table of counts.
      - text: It models how the inputs arise in each class.
        correct: true
      - text: It outputs probabilities rather than bare labels.
        feedback: Logistic regression does that too, with no model of the inputs.
      - text: It has a weight for each of its input features.
        mistake: logistic_models_inputs
        feedback: Weights can describe $p(y \mid x)$ and still say nothing about which inputs are likely.
    explanation: A generative classifier fits $p(y)$ and $p(x \mid y)$, from which you could draw new rows.
    cards: [generative_fits, discriminative_fits]

  - id: what_the_bounds_say
    type: choice
    prompt: Ng and Jordan compare rows of order $\ln d$ with rows of order $d$. What do these bounds say about naive Bayes?
    options:
      - text: Its limiting error is the lower of the two.
        mistake: naive_has_lower_limit
        feedback: The bounds are about how soon a limit is approached, not how low it is.
      - text: Its learning curve always crosses its rival's.
        mistake: curves_must_cross
        feedback: If its limit is poor enough, it can be behind at every size.
      - text: It nears its own limit with fewer rows.
        correct: true
      - text: It has about $\ln d$ parameters to fit.
        mistake: fewer_parameters
        feedback: It has a rate for every feature in every class.
    explanation: Each bound measures a model against its own limit, and the two limits may differ.
    cards: [rows_needed, own_limit]

  - id: unknown_word
    type: number
    parameters:
      a: {from: 0.6, to: 0.9, step: 0.1}
      b: {from: 0.1, to: 0.4, step: 0.1}
      u: [0.7, 0.8]
      v: [0.2, 0.4]
    prompt: >-
      Two classes have equal priors. Feature 1 is on with probability <<a>> in class 1 and <<b>> in class 0; for
      feature 2 the rates are <<u>> and <<v>>. In a new row, feature 1 is on and feature 2 was not recorded. What
      probability does naive Bayes give class 1?
    answer: a / (a + b)
    tolerance: 0.002
    mistakes:
      - answer: a*(1 - u) / (a*(1 - u) + b*(1 - v))
        mistake: unknown_as_zero
        feedback: That treats feature 2 as seen to be off. An unknown value favours neither class.
    explanation: Summing over feature 2 gives a factor of 1 in each class, which leaves $<<a>>/(<<a>> + <<b>>) = <<answer:.4f>>$.
    cards: [unknown_feature]

  - id: one_more_row
    type: number
    parameters:
      n: {from: 8, to: 20}
      h: {from: 2, to: 6}
    prompt: >-
      A feature is on in <<h>> of the <<n>> training rows of class 1. One more row of class 1 arrives, with the feature
      on. What is the feature's new rate in that class, with $\alpha = 1$?
    answer: (h + 2) / (n + 3)
    tolerance: 0.001
    mistakes:
      - answer: (h + 2) / (n + 2)
        feedback: The class has grown by a row too.
      - answer: (h + 1) / (n + 1)
        mistake: no_smoothing
        feedback: The pseudo-counts are still there.
    explanation: Raise two counters by one and smooth as before, to get $<<h + 2>>/<<n + 3>>$. No old row is read again.
    cards: [streaming_counts]

  - id: rows_for_all_rates
    type: number
    parameters:
      rates: [200, 2000, 20000]
      eps: [0.05, 0.1]
      delta: [0.01, 0.05]
    prompt: >-
      You estimate <<rates>> rates, each from $n$ rows. Each misses by more than $\epsilon = <<eps>>$ with probability
      at most $2e^{-2n\epsilon^2}$. At what $n$ does the sum of these bounds fall to <<delta>>?
    answer: ln(2*rates/delta) / (2*eps^2)
    tolerance: 1
    mistakes:
      - answer: ln(2/delta) / (2*eps^2)
        feedback: That is enough for one rate. Multiply the bound by the number of rates first.
    explanation: >-
      Solving gives $n = \ln(2 \cdot <<rates>>/<<delta>>)/(2\epsilon^2) = <<answer:.1f>>$. Ten times as many rates would
      add only <<ln(10)/(2*eps^2):.0f>> rows.
    cards: [rows_needed]

  - id: input_probability
    type: formula
    prompt: >-
      Class 1 has the prior $q$. An input has the probability $a$ in class 1 and $b$ in class 0. Write the evidence
      $p(x)$, by which a generative model would judge whether it is an outlier.
    variables:
      q: [0.1, 0.9]
      a: [0.01, 0.5]
      b: [0.01, 0.5]
    answer: q*a + (1 - q)*b
    mistakes:
      - answer: q*a / (q*a + (1 - q)*b)
        feedback: That is the posterior, which can be near 1 for an input that is absurd in both classes.
      - answer: a + b
        feedback: Weigh each class by its prior.
    explanation: Sum the joint probability over the classes.
    cards: [outlier_score]

  - id: sample_a_row
    type: ordering
    prompt: Order the steps by which Bernoulli naive Bayes produces a new labelled row, starting from data.
    steps:
      - Count classes and features in the training rows.
      - Turn the counts into a prior and rates.
      - Draw a class from the prior.
      - Draw each feature at its rate in the drawn class.
    explanation: Sampling follows the factorisation $p(y) \prod_j p(x_j \mid y)$, from left to right.
    cards: [generative_fits]

  - id: flawed_experiments
    type: matching
    prompt: Match each flaw in a learning-curve experiment with its symptom.
    pairs:
      - left: Models are scored on their training rows
        right: Error is near zero at the smallest sizes
      - left: There is one sample of each size
        right: The curves zigzag, and change with the seed
      - left: A sample can hold only one class
        right: A fit stops with an error at a small size
      - left: Accuracy is plotted as error
        right: The curves start above one half and rise
    explanation: A fair curve averages held-out error over several usable samples, the same for each model.
    cards: [learning_curve, why_repeats]

  - id: joint_model_powers
    type: several
    prompt: Which can a model of $p(x, y)$ do, that plain logistic regression cannot?
    options:
      - text: Draw new inputs of a given class.
        correct: true
        feedback: It holds $p(x \mid y)$, and can sample from it.
      - text: Learn from rows that have no label.
        correct: true
        feedback: Such a row still has a likelihood, $p(x)$.
      - text: Give a probability for each class.
        feedback: Logistic regression does that directly.
      - text: Rank rows by their log-odds.
        feedback: Both have log-odds.
    explanation: The extra abilities all come from having a distribution over the inputs.
    cards: [generative_fits, outlier_score]

  - id: plenty_of_independent_data
    type: choice
    prompt: Binary features really are independent within each class, and rows are unlimited. Which model has the lower error?
    options:
      - text: Logistic regression, as it always wins in the limit.
        mistake: logistic_always_better
        feedback: It can gain only where the naive assumption is false.
      - text: Naive Bayes, as it also uses a model of the inputs.
        mistake: naive_has_lower_limit
        feedback: That helps it get there sooner. Nothing beats the true posterior, which both can represent.
      - text: Neither, as both converge to the true posterior.
        correct: true
    explanation: When the assumption is true, the two differ only in how fast they approach one limit.
    cards: [shared_limit]
