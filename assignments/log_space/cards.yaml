# yaml-language-server: $schema=../../docs/schemas/deck.json
cards:
  - id: rows_sum_to_one
    cloze: In the multinomial model, a class's probabilities sum to 1 over [[the words of the vocabulary]].
    note: Checking this catches a wrong denominator.

  - id: score
    cloze: A class's score is the log-likelihood of the message plus [[the log of its prior]].

  - id: repeats
    front: A word occurs three times in a message. What does it contribute to a multinomial likelihood?
    back: Its probability cubed, one factor for each token.

  - id: odds
    front: How do odds of $o$ to 1 become a probability?
    back: $o / (1 + o)$.

  - id: logs_keep_order
    front: Why does taking logarithms never change the winning class?
    back: The logarithm is strictly increasing.

  - id: underflow
    cloze: When a positive result is too small for its floating-point type and becomes 0, it is said to [[underflow]].

  - id: sum_of_logs
    front: Why is the log of a long product no substitute for a sum of logs?
    back: The product has already underflowed to 0 when the logarithm sees it.

  - id: two_zeros
    front: Logarithms cure a zero that comes from underflow. What cures one that comes from a zero count?
    back: Smoothing.
    note: The logarithm only turns that zero into $-\infty$.

  - id: shift
    cloze: Adding one constant to all of a message's scores leaves its [[posteriors]] unchanged.
    note: That is what makes it safe to shift before exponentiating.

  - id: row_maximum
    front: Which constant should be taken off a batch of scores before exponentiating?
    back: From each row, that row's own maximum.

  - id: sampling
    front: How does a unigram model write a message?
    back: It draws every token independently, from one distribution over the words.

  - id: outliers
    front: Which quantity shows that a message fits none of the classes?
    back: The evidence $p(x)$, which is then unusually small for the message's length.

  - id: perplexity
    cloze: A perplexity of 20 means that each token was as hard to predict as a roll of [[a fair die with 20 faces]].

  - id: bag_of_words
    cloze: A bag of words keeps a message's word counts and loses its [[word order]].

  - id: generative_models
    front: In what sense are naive Bayes, a transformer language model and a diffusion model all generative?
    back: Each models the distribution of the inputs, and so can be sampled.
