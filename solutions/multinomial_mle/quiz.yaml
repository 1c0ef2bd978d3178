# yaml-language-server: $schema=../../docs/schemas/bank.json
questions:
  - id: smoothed_word
    type: number
    parameters:
      classes: [3, 4]
      words: {from: 20, to: 50, step: 10}
      documents: {from: 6, to: 12}
      tokens: {from: 40, to: 80, step: 10}
      count: {from: 7, to: 15}
      alpha: [2, 3]
    prompt: >-
      A multinomial model has <<classes>> classes and <<words>> words. One class has <<documents>> documents with
      <<tokens>> tokens in all, and <<count>> of those are "river". What is that word's smoothed probability in the
      class, for $\alpha = <<alpha>>$?
    answer: (count + alpha) / (tokens + alpha*words)
    tolerance: 0.001
    mistakes:
      - answer: (count + alpha) / (tokens + 2*alpha)
        mistake: two_alpha_denominator
        feedback: That is the rule for a coin. This die has <<words>> faces.
      - answer: (count + alpha) / (tokens + alpha)
        mistake: one_alpha_denominator
        feedback: Every word gets imagined tokens, not only this one.
      - answer: (count + alpha) / (tokens + alpha*classes)
        mistake: classes_in_denominator
        feedback: The other classes have their own dice, and play no part.
      - answer: (count + alpha) / (tokens + alpha*documents)
        mistake: documents_in_denominator
        feedback: The imagined tokens are added once for the class, not once for each document.
    explanation: The denominator gains $\alpha V$, which gives $<<count + alpha>> / <<tokens + alpha*words>>$.
    cards: [outcomes]

  - id: empty_document
    type: choice
    prompt: >-
      A document is read in full, and holds no word of the vocabulary. For which of the two models must its posterior
      equal the prior?
    options:
      - text: The multinomial model only
        correct: true
      - text: The Bernoulli model only
        feedback: It is the Bernoulli model that has a factor for every absent word.
      - text: Both of the models
        mistake: neither_scores_absence
        feedback: To the Bernoulli model an absence is an observation, with probability $1 - \theta$.
      - text: Neither of the models
        mistake: both_score_absence
        feedback: With no tokens the die is never rolled, so every class has likelihood 1.
    explanation: Only the Bernoulli model scores absent words.
    cards: [absence]

  - id: one_more_token
    type: number
    parameters:
      before: [-2, -1.5, -0.5, 0.5]
      one: [0.06, 0.08, 0.12]
      zero: [0.01, 0.02]
      added: [2, 3]
    prompt: >-
      A multinomial model gives a document the log-odds <<before>> for class 1. You append <<added>> tokens of a word whose
      probability is <<one>> in class 1 and <<zero>> in class 0. What is the log-odds now?
    answer: before + added*ln(one/zero)
    tolerance: 0.005
    mistakes:
      - answer: before + ln(one/zero)
        mistake: binarised_query
        feedback: Each token adds the word's weight again.
      - answer: before + added*(logit(one) - logit(zero))
        mistake: absence_term
        feedback: A difference of logits is the Bernoulli weight. The multinomial one has no $1 - \theta$.
      - answer: before - added*ln(one/zero)
        mistake: classes_swapped
        feedback: The word is likelier in class 1, so the log-odds must rise.
    explanation: Each token adds $\ln(<<one>> / <<zero>>) = <<ln(one/zero):.4f>>$.
    cards: [repeats, weight_sign]

  - id: learnable_rules
    type: several
    prompt: >-
      Documents are counts of "cat", "dog" and some other words. Which of these rules for class 1 could a two-class
      multinomial model follow exactly, with suitable parameters?
    options:
      - text: There are more tokens of "cat" than of "dog".
        correct: true
      - text: The tokens of "cat" outnumber twice those of "dog" by at least three.
        correct: true
        feedback: That is a weighted sum of the counts, compared with a threshold.
      - text: Exactly one of "cat" and "dog" occurs.
        mistake: products_learn_xor
        feedback: This is XOR. The likelihood is a product, but its logarithm is a sum, and no sum separates XOR.
      - text: The word "cat" occurs, but at most three times.
        feedback: Each further token moves the log-odds the same way, so it cannot rise and then fall.
    explanation: The log-odds is affine in the counts, so class 1 is one side of a hyperplane.
    cards: [weight_sign]
