# yaml-language-server: $schema=../../docs/schemas/bank.json
questions:
  - id: three_scores
    type: number
    parameters:
      level: {from: 2000, to: 9000, step: 500}
      near: [0.4, 0.7, 1.1]
      far: [1.3, 1.6]
      total: 1 + exp(-near) + exp(-far)
    prompt: >-
      Three classes have the scores $-<<level + near>>$, $-<<level>>$ and $-<<level + far>>$. What is the posterior of the
      first?
    answer: exp(-near) / total
    tolerance: 0.001
    mistakes:
      - answer: exp(-near)
        mistake: odds_for_probability
        feedback: Those are its odds against the best class. Divide by the sum of all three terms.
      - answer: 1 / total
        feedback: That is the posterior of the best class, which is the second.
      - answer: exp(-near) / (1 + exp(-near))
        feedback: The third class has a share too.
    explanation: Shifted, the terms are $e^{-<<near>>}$, $1$ and $e^{-<<far>>}$. They sum to <<total:.4f>>.
    cards: [shift]

  - id: pasted_twice
    type: several
    prompt: >-
      A message is pasted after itself, so that every word count doubles. The two classes have equal priors. Which of these
      are sure to stay as they were?
    options:
      - text: The predicted label
        correct: true
        feedback: With equal priors the log-odds double, and so keep their sign.
      - text: The perplexity under each class
        correct: true
        feedback: The log-likelihood and the length both double.
      - text: The posterior probability of spam
        mistake: repeats_counted_once
        feedback: Every token counts again, so the odds are squared.
      - text: The evidence for the message
        feedback: Each likelihood is squared, so the evidence shrinks.
    explanation: Each log-likelihood doubles. That cancels in a measure for each token, and keeps the order of the classes.
    cards: [repeats, perplexity]

  - id: harmless_underflow
    type: choice
    prompt: >-
      A message has the scores $-3000$, $-3002$ and $-5000$. After the shift by the maximum, one exponential still comes out
      as exactly 0 in float64. What should you do?
    options:
      - text: Nothing, as that term is too small to affect the sum.
        correct: true
      - text: Shift by the minimum, so that no term can fall below 1.
        mistake: shift_by_minimum
        feedback: The other terms would be about $e^{2000}$, which overflows.
      - text: Shift by the mean, so that the terms are balanced.
        feedback: The scores span 2,000, so the smallest term would still be 0 and the largest would be huge.
      - text: Smooth the counts, as that class has been vetoed.
        mistake: underflow_as_zero_count
        feedback: A veto would give a score of $-\infty$. This one is finite.
    explanation: The lost term is $e^{-2000}$ beside a term of 1, so every posterior is right to within rounding.
    cards: [row_maximum, two_zeros]

  - id: context_needed
    type: matching
    prompt: Match each pair of texts with the simplest model whose two probabilities can differ.
    pairs:
      - left: '"very good" and "very very good"'
        right: Unigram
        feedback: The word counts differ, which is enough.
      - left: '"work to live" and "live to work"'
        right: Bigram
        feedback: The counts are equal, but the pairs of neighbours are not.
      - left: '"no tea no milk no" and "no milk no tea no"'
        right: A model with two or more words of context
        feedback: Both start alike and hold the same pairs of neighbours, each as often.
    extra:
      - text: No language model at all
        feedback: The chain rule with enough context can tell any two texts apart.
    explanation: A model can separate two texts only if they differ in the runs of words that it looks at.
    cards: [bag_of_words]
