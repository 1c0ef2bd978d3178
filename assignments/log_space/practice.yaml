# yaml-language-server: $schema=../../docs/schemas/bank.json
questions:
  - id: posterior_from_scores
    type: number
    parameters:
      level: {from: 1200, to: 4800, step: 300}
      gap: [0.5, 1.5, 2, 3]
    prompt: A message has the scores $-<<level>>$ for ham and $-<<level + gap>>$ for spam. What is the probability of spam?
    answer: 1 / (1 + exp(gap))
    tolerance: 0.001
    mistakes:
      - answer: exp(-gap)
        mistake: odds_for_probability
        feedback: Those are the odds of spam. Divide by the sum of both shifted terms.
      - answer: (level + gap) / (2*level + gap)
        mistake: scores_normalised
        feedback: The scores are logarithms. Shift and exponentiate them before you normalise.
      - answer: 1 / (1 + exp(-gap))
        mistake: classes_swapped
        feedback: That is the probability of ham, whose score is the higher.
    explanation: After the shift the terms are $1$ and $e^{-<<gap>>}$, and the second has the share <<answer:.4f>>.
    cards: [shift, odds]

  - id: repeated_word
    type: number
    parameters:
      ratio: [1.5, 2.5, 3]
      times: [2, 3, 4]
      prior: [0.1, 0.25, 0.3]
      odds: prior / (1 - prior) * ratio^times
    prompt: >-
      The word *prize* is <<ratio>> times as likely in spam as in ham, and the prior of spam is <<prior>>. A message is that
      word, <<times>> times over. What probability of spam does the multinomial model give?
    answer: odds / (1 + odds)
    tolerance: 0.001
    mistakes:
      - answer: prior*ratio / (prior*ratio + 1 - prior)
        mistake: repeats_counted_once
        feedback: Each token multiplies the odds again.
      - answer: odds
        mistake: odds_for_probability
        feedback: Those are the odds.
      - answer: ratio^times / (1 + ratio^times)
        mistake: prior_left_out
        feedback: Start from the prior odds, not from even odds.
    explanation: The prior odds are multiplied by $<<ratio>>^{<<times>>}$, which makes them <<odds:.4f>>.
    cards: [repeats, odds]

  - id: two_token_perplexity
    type: number
    parameters:
      a: [2, 3, 8]
      b: [18, 32, 50]
    prompt: A model gives the two tokens of a message the probabilities $1/<<a>>$ and $1/<<b>>$. What is the perplexity?
    answer: sqrt(a*b)
    tolerance: 0.01
    mistakes:
      - answer: (a + b) / 2
        feedback: The average is taken over the logarithms, which makes it a geometric mean.
      - answer: a*b
        mistake: length_ignored
        feedback: Divide the log-likelihood by the number of tokens before you exponentiate.
    explanation: It is the geometric mean of the reciprocals, $\sqrt{<<a>> \times <<b>>} = <<answer:.2f>>$.
    cards: [perplexity]

  - id: what_logs_do
    type: several
    prompt: You replace a product of probabilities by a sum of their logarithms. Which are true?
    options:
      - text: In exact arithmetic, the same class wins.
        correct: true
        feedback: The logarithm is strictly increasing.
      - text: Long messages keep scores that can be told apart.
        correct: true
        feedback: A sum of a few thousand moderate terms is nowhere near the limits of a float.
      - text: A word with a zero estimate no longer vetoes its class.
        mistake: logs_cure_zero_counts
        feedback: The score becomes $-\infty$, and nothing added to it can help.
      - text: Rare words count for less, so close calls may go the other way.
        mistake: logs_change_winner
        feedback: The sum is exactly the logarithm of the product, so the order is kept.
    explanation: Logarithms change how the number is stored, and nothing about the model.
    cards: [logs_keep_order, two_zeros]

  - id: stable_steps
    type: ordering
    prompt: Order the steps from a message's word counts to its posteriors.
    steps:
      - Add up the log probabilities to get each class's score.
      - Find the largest of the scores.
      - Subtract it from every score.
      - Exponentiate the differences.
      - Divide the results by their sum.
    explanation: After the subtraction the best class has the term 1, so the sum cannot be 0.
    cards: [shift, row_maximum]

  - id: equal_scores
    type: formula
    prompt: All $K$ classes have the same score $s$. Write the logarithm of the evidence.
    variables:
      K: [2, 9]
      s: [-30, -3]
    answer: s + ln(K)
    mistakes:
      - answer: K*s
        mistake: logs_added
        feedback: Adding logarithms multiplies the joints. The evidence adds them.
      - answer: s
        mistake: best_class_only
        feedback: That is one class's share of the evidence.
      - answer: ln(K)
        mistake: shift_not_restored
        feedback: Add back the maximum that you took out.
    explanation: The evidence is $K e^s$.
    cards: [shift]

  - id: symptoms
    type: matching
    prompt: Match each symptom of a filter with its likeliest cause.
    pairs:
      - left: A two-word message has the score $-\infty$ in one class.
        right: The counts were not smoothed
      - left: Every long message has the score $-\infty$ in every class.
        right: The product was formed before its logarithm
      - left: A long message has finite scores, but `nan` posteriors even when it is alone.
        right: The scores were not shifted
      - left: A long message is fine alone, but gets `nan` when batched with a short one.
        right: One maximum served all the rows
    extra:
      - text: The priors are unequal
        feedback: A positive prior only adds a moderate constant to a score.
    explanation: Ask where the zero first appears. It may be in the estimates, in the product, or on the way back from logarithms.
    cards: [two_zeros, sum_of_logs, row_maximum]

  - id: same_bag
    type: choice
    prompt: Which message is sure to get the same posterior as "you owe me money", under any unigram filter?
    options:
      - text: '"money me owe you"'
        correct: true
      - text: '"you owe me money money"'
        mistake: repeats_counted_once
        feedback: The second *money* is one more factor.
      - text: '"you owe me cash"'
        feedback: The model knows nothing of meaning. Each word has its own probability.
      - text: None, since each differs in its words or their order.
        mistake: bag_keeps_order
        feedback: A product does not depend on the order of its factors.
    explanation: A unigram model sees only how often each word occurs.
    cards: [bag_of_words]

  - id: generative_family
    type: choice
    prompt: What does a diffusion model of images have in common with a naive Bayes filter?
    options:
      - text: Both model how their inputs are distributed.
        correct: true
      - text: Both take their features to be independent.
        feedback: Independent pixels would look like static. Only the filter assumes that.
      - text: Both are fitted by one pass of counting.
        feedback: A diffusion model is a neural network, trained by gradient descent.
      - text: Only the word "generative", which has an unrelated sense in each.
        mistake: generative_unrelated
        feedback: The sense is the same. You sampled messages from the filter, as one samples images.
    explanation: Like variational autoencoders and GANs, both describe the data well enough to draw new examples.
    cards: [generative_models]

  - id: confident_about_nonsense
    type: choice
    prompt: A filter gives a page of gibberish a spam probability of 0.9999. What does that tell you?
    options:
      - text: Its joint is far larger with spam than with ham.
        correct: true
      - text: It is much like the spam in the training set.
        feedback: It may be very unlike both classes. The posterior only compares them.
      - text: Its perplexity under the spam model is close to 1.
        feedback: Both perplexities may be huge. A small gap for each token adds up over a page.
      - text: Its evidence is high for a message of that length.
        feedback: The evidence is divided away, so the posterior cannot show it.
    explanation: A posterior depends only on the ratio of the joints. Their size, the evidence, is what reveals an outlier.
    cards: [outliers]
