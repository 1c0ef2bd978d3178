# yaml-language-server: $schema=../../docs/schemas/bank.json
questions:
  - id: prior_share
    type: number
    parameters:
      letters: {from: 10, to: 30, step: 5}
      notes: {from: 40, to: 90, step: 10}
      long: [100, 150, 200]
      short: [10, 20, 30]
    prompt: >-
      A corpus has <<letters>> letters of <<long>> tokens each, and <<notes>> notes of <<short>> tokens each.
      What is the maximum-likelihood prior of the class "letter"?
    answer: letters / (letters + notes)
    tolerance: 0.002
    mistakes:
      - answer: letters * long / (letters * long + notes * short)
        mistake: prior_from_tokens
        feedback: That is the share of tokens. A long document still draws its class only once.
      - answer: letters / notes
        mistake: odds_for_probability
        feedback: Those are the odds. Divide by all the documents.
    explanation: The prior is a share of documents, $<<letters>> / <<letters + notes>> = <<answer:.3f>>$.
    cards: [prior_documents]

  - id: stationary_point
    type: choice
    prompt: >-
      Lagrange's method, applied to some smooth function of the class priors, finds exactly one stationary point inside
      the simplex. What follows from that alone?
    options:
      - text: It is the maximum, since it is the only candidate.
        mistake: stationary_is_maximum
        feedback: Negate the function. The same point is still the only stationary one.
      - text: The maximum is there or on the boundary.
        correct: true
      - text: It is a local maximum, though perhaps not the global one.
        mistake: stationary_is_local_maximum
        feedback: A minimum or a saddle is stationary too.
      - text: The priors there are all equal.
        feedback: Where the point lies depends on the function.
    explanation: An interior maximum must be stationary, but the method is blind to the boundary and to curvature.
    cards: [stationary, constraint]

  - id: lagrange_steps
    type: ordering
    prompt: Order the steps that find the maximum-likelihood class priors.
    steps:
      - Keep the terms of the log-likelihood that hold the priors.
      - Join the sum-to-one constraint to them with a multiplier.
      - Differentiate, and express each prior through the multiplier.
      - Put those expressions into the constraint to find the multiplier.
      - Substitute the multiplier's value to get each prior.
    explanation: Stationarity fixes the priors up to a common factor, and the constraint fixes that factor.
    cards: [constraint]

  - id: model_for_data
    type: matching
    prompt: Match each kind of feature with the model that describes it best.
    pairs:
      - left: Whether a patient reports each of 40 symptoms
        right: Bernoulli
      - left: How often each of 64 codons occurs in a gene
        right: Multinomial
        feedback: These are counts, mostly small and skewed, which a bell curve fits badly.
      - left: The length and width of a leaf
        right: Gaussian
    explanation: Ask what one random draw is. It may be a yes or no, one item from a list, or a real number.
    cards: [which_model]

  - id: repeated_word
    type: number
    parameters:
      ratio: [1.5, 2, 2.5, 3]
      times: {from: 3, to: 5}
      against: {from: 4, to: 9}
    prompt: >-
      In a multinomial model the prior odds of class 1 are 1 to <<against>>. A word is <<ratio>> times as likely in class
      1 as in class 0. A document consists of that word <<times>> times over. What are the posterior odds of class 1, as
      one number?
    answer: ratio^times / against
    tolerance: 1%
    mistakes:
      - answer: ratio / against
        mistake: binarised_query
        feedback: Every token is a roll of the die, so each one multiplies the odds.
      - answer: ratio * times / against
        mistake: count_as_factor
        feedback: The count is an exponent on the odds. It is a factor only on the log-odds.
      - answer: ratio^times
        mistake: no_prior
        feedback: That is the likelihood ratio. Multiply by the prior odds.
    explanation: The odds are $<<ratio>>^{<<times>>} / <<against>> = <<answer:.4f>>$.
    cards: [repeats]

  - id: bernoulli_silence
    type: number
    parameters:
      common: {from: 0.6, to: 0.9, step: 0.1}
      rare: {from: 0.05, to: 0.25, step: 0.05}
    prompt: >-
      In a **Bernoulli** model, "unsubscribe" occurs in <<common:.0%>> of newsletters and <<rare:.0%>> of personal mail.
      You read a whole message, and the word is not there. By what factor does that multiply the odds of a newsletter?
    answer: (1 - common) / (1 - rare)
    tolerance: 0.002
    mistakes:
      - answer: 1
        mistake: absent_means_unobserved
        feedback: That would be right if you had not looked. You have, and a newsletter would probably have had the word.
      - answer: rare / common
        mistake: ratio_inverted
        feedback: Absence has the probability $1 - \theta$ in each class. It does not just invert the ratio for presence.
    explanation: The factor is $<<1 - common:.2f>> / <<1 - rare:.2f>> = <<answer:.3f>>$.
    cards: [absence]

  - id: missing_mass
    type: number
    parameters:
      words: {from: 10, to: 50, step: 10}
      tokens: {from: 60, to: 180, step: 20}
    prompt: >-
      A class has <<tokens>> tokens, from a vocabulary of <<words>> words. A buggy program estimates each word's
      probability as (its count + 1) / <<tokens + 2>>. What do those estimates add up to?
    answer: (tokens + words) / (tokens + 2)
    tolerance: 0.002
    mistakes:
      - answer: 1
        mistake: two_alpha_denominator
        feedback: They ought to, but do they? Add up the numerators.
      - answer: (tokens + 1) / (tokens + 2)
        mistake: one_pseudo_count
        feedback: Each word's numerator has its own extra 1.
    explanation: They add up to <<answer:.3f>>, so they are no distribution. Summing a row is a quick test of any fit.
    cards: [outcomes]

  - id: repeated_document
    type: formula
    prompt: >-
      A two-class multinomial model has the log-odds $w \cdot x + b$. It gives one document the log-odds $y$, and another
      $z$. What is the log-odds of the two, joined into one document?
    variables:
      b: [-2, 2]
      y: [-5, 5]
      z: [-5, 5]
    answer: y + z - b
    mistakes:
      - answer: y + z
        mistake: intercept_repeated
        feedback: That holds $b$ twice.
      - answer: (y + z) / 2
        feedback: The counts add up. They are not averaged.
      - answer: y + z + b
        feedback: Each of $y$ and $z$ already holds $b$ once.
    explanation: Joining the documents adds their counts, and so adds $y - b$ and $z - b$. The intercept comes in once.
    cards: [repeats, weight_sign]

  - id: same_verdict
    type: several
    prompt: Which changes to a document can never alter a fitted multinomial model's posterior?
    options:
      - text: Reversing the order of its words
        correct: true
      - text: Adding a word that has the same probability in every class
        correct: true
        feedback: It multiplies every class's likelihood by the same number.
      - text: Removing the repeats of a word
        mistake: binarised_query
        feedback: Each repeat is a factor of its own.
      - text: Swapping one word for another that is just as common in the whole corpus
        feedback: What matters is how a word's probability differs between the classes.
    explanation: The posterior depends on the counts alone, and on them only through differences between the classes.
    cards: [repeats, weight_sign]

  - id: same_family
    type: choice
    prompt: >-
      A multinomial and a Bernoulli model are fitted to the same documents. In each, "refund" has the weight 0.5. A review
      that says "refund" once is edited to say it four times. How much does each model's log-odds rise?
    options:
      - text: Multinomial by 1.5, Bernoulli by 0.
        correct: true
      - text: Both by 1.5.
        mistake: raw_counts
        feedback: The Bernoulli model sees only whether the word occurs, and it already did.
      - text: Multinomial by 2, Bernoulli by 0.5.
        feedback: That is the rise from a review without the word.
      - text: Neither rises.
        mistake: binarised_query
        feedback: To the multinomial model, each token is one more roll of the die.
    explanation: Both have log-odds of the form $w \cdot x + b$, but $x_j$ is a count in one and a bit in the other.
    cards: [repeats, weight_sign]
