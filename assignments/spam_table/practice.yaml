# yaml-language-server: $schema=../../docs/schemas/bank.json
questions:
  - id: smoothed_rate
    type: number
    parameters:
      spam: {from: 12, to: 30, step: 2}
      ham: {from: 40, to: 80, step: 10}
      h: {from: 2, to: 9}
      alpha: [1, 2, 3]
    prompt: >-
      A mailbox has <<spam>> spam and <<ham>> ham emails. "Prize" occurs in <<h>> of the spam. Find its smoothed
      rate in spam for $\alpha = <<alpha>>$.
    answer: (h + alpha) / (spam + 2*alpha)
    tolerance: 0.001
    mistakes:
      - answer: h / spam
        mistake: no_smoothing
        feedback: That is the plain share. Count the imagined emails too.
      - answer: (h + alpha) / (spam + alpha)
        mistake: denominator_one_alpha
        feedback: Emails without the word are imagined as well as emails with it.
      - answer: (h + alpha) / (spam + ham + 2*alpha)
        mistake: divided_by_all_emails
        feedback: The rate is conditional on spam, so the ham emails play no part.
    explanation: >-
      With the imagined emails, <<h + alpha>> have the word and <<spam - h + alpha>> do not. The rate is
      <<answer:.4f>>.
    cards: [imagined_emails, rate_is_conditional]

  - id: one_absent_word
    type: number
    parameters:
      prior: [0.1, 0.2, 0.3]
      in_spam: [0.55, 0.65, 0.7, 0.9]
      in_ham: [0.15, 0.2, 0.25]
      spam: prior * (1 - in_spam)
      ham: (1 - prior) * (1 - in_ham)
    prompt: >-
      A filter tracks one word, of rate <<in_spam>> in spam and <<in_ham>> in ham. The prior of spam is <<prior>>.
      An email does **not** contain the word. What is the probability that it is spam?
    answer: spam / (spam + ham)
    tolerance: 0.001
    mistakes:
      - answer: prior
        mistake: absent_words_ignored
        feedback: That would be right if nobody had looked. The word is known to be missing, and that has a factor too.
      - answer: (1 - in_spam) / (2 - in_spam - in_ham)
        mistake: prior_left_out
        feedback: Weight each likelihood by its class's prior.
      - answer: spam
        mistake: joint_for_posterior
        feedback: That is spam's joint probability. Divide it by the sum of both joints.
    explanation: The joints are <<spam>> for spam and <<ham>> for ham. Spam's share of their sum is <<answer:.4f>>.
    cards: [absent_factor, absent_or_unobserved]

  - id: read_the_weights
    type: number
    parameters:
      w1: [1.2, 1.5, 2.1]
      w2: [0.7, 0.9]
      w3: [-0.4, -0.8]
      b: [-1.9, -2.4, -3.0]
      z: w1 + w3 + b
    prompt: >-
      A three-word filter has $w = (<<w1>>, <<w2>>, <<w3>>)$ and $b = <<b>>$. Find the probability of spam for
      $x = (1, 0, 1)$.
    answer: sigmoid(z)
    tolerance: 0.001
    mistakes:
      - answer: sigmoid(z - w2)
        mistake: absence_counted_twice
        feedback: In this form an absent word adds nothing more. The bias has already allowed for it.
      - answer: exp(z)
        mistake: odds_for_probability
        feedback: Those are the odds. Divide them by one plus the odds.
      - answer: sigmoid(w1 + w3)
        mistake: bias_left_out
        feedback: Add the bias before you apply the sigmoid.
    explanation: The log-odds are <<z:.1f>>, and the sigmoid of that is <<answer:.4f>>.
    cards: [sigmoid, bias_meaning]

  - id: email_likelihood
    type: formula
    prompt: >-
      In one class, three words have the rates $p$, $q$ and $r$. Write the probability, in that class, of an email
      that contains the first and the third but not the second.
    variables:
      p: [0.05, 0.95]
      q: [0.05, 0.95]
      r: [0.05, 0.95]
    answer: p * (1 - q) * r
    mistakes:
      - answer: p * r
        mistake: absent_words_ignored
        feedback: That also covers the emails that contain the second word.
      - answer: p + (1 - q) + r
        mistake: factors_added
        feedback: Independent probabilities multiply. It is their logarithms that add.
    explanation: Every word supplies one factor, whether it is present or absent.
    cards: [absent_factor]

  - id: new_email
    type: choice
    prompt: You have fitted the filter, and one more labelled email arrives. What does an exact update take?
    options:
      - text: Raising a few counts by one, and dividing again.
        correct: true
      - text: Some steps of gradient descent from the old rates.
        mistake: needs_gradient_descent
        feedback: Every parameter is a ratio of counts, so there is nothing to search for.
      - text: A fresh pass over all the earlier emails.
        mistake: needs_refit
        feedback: The table of counts holds all that the model uses from them.
      - text: Nothing, unless the filter gets that email wrong.
        mistake: fits_its_errors
        feedback: The fit describes each class's emails. It never looks at its own verdicts.
    explanation: The fit depends on the data only through the class sizes and the word counts.
    cards: [fitting_is_counting]

  - id: direction_of_evidence
    type: matching
    prompt: Match each observation with what it does to the odds of spam.
    pairs:
      - left: A word of rate 0.6 in spam and 0.2 in ham is present.
        right: Multiplies them by 3
      - left: A word of rate 0.6 in spam and 0.2 in ham is absent.
        right: Halves them
        feedback: It is absent from 40% of spam and 80% of ham.
      - left: A word of rate 0.2 in spam and 0.6 in ham is absent.
        right: Doubles them
      - left: Nobody checked for a word of rate 0.6 in spam and 0.2 in ham.
        right: Leaves them as they are
        feedback: What is not observed supplies no factor.
    extra:
      - text: Divides them by 3
        feedback: Absence is not the reciprocal of presence. Compare one minus each rate.
    explanation: An observation multiplies the odds by its likelihood ratio, its probability in spam over that in ham.
    cards: [absent_factor, absent_or_unobserved]

  - id: counts_to_verdict
    type: ordering
    prompt: Order the steps from labelled emails to the probability that a new one is spam.
    steps:
      - Count, in each class, the emails that contain each word.
      - Turn the counts into smoothed rates.
      - Add up each class's log prior and log factors for the new email.
      - Subtract ham's total from spam's.
      - Apply the sigmoid.
    explanation: Counts give rates, rates give scores, and the difference of the scores is the log-odds.
    cards: [score_parts, sigmoid]

  - id: valid_tables
    type: several
    prompt: Which of these can happen in a correctly fitted Bernoulli model with $\alpha = 1$?
    options:
      - text: The rates of one class add up to more than 1.
        correct: true
        feedback: Each word has its own coin, so two common words will do it.
      - text: A word has a rate above one half in both classes.
        correct: true
        feedback: Think of "the". Each rate is conditional on its own class.
      - text: A word never seen in ham has the rate 0 there.
        mistake: no_smoothing
        feedback: One imagined ham email contains it.
      - text: The two priors add up to less than 1.
        mistake: priors_not_shares
        feedback: They are shares of the same set of emails.
    explanation: Only the priors must add up to 1. Smoothing keeps each rate strictly between 0 and 1.
    cards: [rates_need_not_sum, why_smooth]

  - id: learnable_rules
    type: several
    prompt: Which rules for calling an email spam can a two-word Bernoulli naive Bayes model express?
    options:
      - text: Both words occur.
        correct: true
        feedback: A line can cut off the corner $(1, 1)$.
      - text: At least one word occurs.
        correct: true
        feedback: A line can cut off the corner $(0, 0)$.
      - text: Exactly one word occurs.
        mistake: products_learn_xor
        feedback: The model multiplies probabilities, but in logs that is a sum with no term for the pair.
      - text: Both words occur, or neither.
        mistake: products_learn_xor
        feedback: These are opposite corners of the square, and no line separates them from the other two.
    explanation: The log-odds are affine, so a rule is within reach when one straight line separates its corners.
    cards: [no_xor]

  - id: prior_from_mailbox
    type: number
    parameters:
      spam: {from: 3, to: 9}
      ham: {from: 12, to: 24}
      long: [200, 300]
      short: [40, 50]
    prompt: >-
      A mailbox has <<spam>> spam emails of <<long>> words each, and <<ham>> ham emails of <<short>> words each.
      Estimate the prior of spam.
    answer: spam / (spam + ham)
    tolerance: 0.001
    mistakes:
      - answer: spam*long / (spam*long + ham*short)
        mistake: prior_from_word_counts
        feedback: The class is drawn once for each email, not once for each word.
      - answer: spam / ham
        mistake: odds_for_probability
        feedback: Those are the prior odds. Divide by all the emails.
    explanation: Of <<spam + ham>> emails, <<spam>> are spam. Their lengths do not matter.
    cards: [prior_is_share]
