# yaml-language-server: $schema=../../docs/schemas/bank.json
questions:
  - id: missing_word
    type: choice
    prompt: >-
      A *multinomial* filter multiplies the prior by one factor for each word that it reads in the email. It and a
      Bernoulli filter both know that "winner" is far more common in spam. An email does not contain "winner".
      In which filter does that word contribute a factor of its own?
    options:
      - text: Only in the Bernoulli one, where it favours ham.
        correct: true
      - text: Only in the Bernoulli one, where it favours spam.
        mistake: absence_direction
        feedback: Lacking the word is more typical of ham than of spam.
      - text: In both, and it favours ham in each of them.
        mistake: both_score_absence
        feedback: The multinomial filter never reads the word, so it has no factor for it.
      - text: In neither, since the word was never observed.
        mistake: absent_as_unobserved
        feedback: Its absence was observed. The Bernoulli model has a factor for every word in its vocabulary.
    explanation: The Bernoulli product runs over the vocabulary, and the multinomial one over the words of the email.
    cards: [absent_factor, absent_or_unobserved]

  - id: larger_table
    type: number
    parameters:
      classes: [3, 4]
      words: [6, 7, 9]
      size: [15, 18, 22]
      h: [10, 12, 13]
      alpha: [2, 3]
    prompt: >-
      A Bernoulli model has <<classes>> classes and <<words>> words. One class has <<size>> emails, and <<h>> of them
      contain "invoice". With $\alpha = <<alpha>>$, what probability does the model give, in that class, to
      "invoice" being **absent**?
    answer: (size - h + alpha) / (size + 2*alpha)
    tolerance: 0.001
    mistakes:
      - answer: 1 - (h + alpha) / (size + alpha)
        mistake: denominator_one_alpha
        feedback: Emails without the word are imagined too.
      - answer: 1 - (h + alpha) / (size + classes*alpha)
        mistake: denominator_alpha_k
        feedback: The word has two outcomes, however many classes there are.
      - answer: 1 - (h + alpha) / (size + words*alpha)
        mistake: denominator_alpha_d
        feedback: Each word is a separate coin, so the size of the vocabulary plays no part.
      - answer: (h + alpha) / (size + 2*alpha)
        mistake: present_for_absent
        feedback: That is the probability that it is present.
    explanation: Of <<size + 2*alpha>> real and imagined emails, <<size - h + alpha>> lack the word.
    cards: [imagined_emails, absent_factor]

  - id: rarer_spam
    type: several
    prompt: >-
      You move a fitted filter to a mailbox where spam is rarer. You lower the prior of spam and keep all the rates.
      What happens to $z = w \cdot x + b$?
    options:
      - text: Every email's log-odds fall by the same amount.
        correct: true
        feedback: The prior is one term of the sum, and the same for every email.
      - text: The emails keep their order from least to most suspect.
        correct: true
        feedback: A common shift, followed by the sigmoid, changes no ranking.
      - text: Every email's spam probability falls by the same amount.
        mistake: probability_is_affine
        feedback: The sigmoid is not a straight line. Probabilities near one half move most.
      - text: The weights of the words shrink towards zero.
        mistake: prior_in_weights
        feedback: A weight compares an email with and without the word, and the prior cancels from that.
    explanation: The prior enters only the bias, so the boundary slides without turning.
    cards: [weight_meaning, score_parts]

  - id: third_word
    type: choice
    prompt: >-
      You add a third word to the table, one that nearly always occurs together with "free", and refit naive Bayes
      with the same $\alpha$. What happens to the weight of "free"?
    options:
      - text: It stays exactly what it was before.
        correct: true
      - text: It is roughly halved, as the two words share it.
        mistake: same_family_same_weights
        feedback: Logistic regression can share a weight, as it fits them together. Naive Bayes fits each alone.
      - text: It roughly doubles, as the evidence is repeated.
        mistake: weight_doubles
        feedback: The same information is counted twice, but the second time through the new word's own weight.
      - text: It depends on where gradient descent stops.
        mistake: needs_gradient_descent
        feedback: The fit is a table of counts, and the counts of "free" have not changed.
    explanation: A word's weight depends on its own two rates alone.
    cards: [weight_meaning, fitting_is_counting]
