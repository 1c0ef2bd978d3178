# yaml-language-server: $schema=../../docs/schemas/deck.json
cards:
  - id: fitting_is_counting
    front: How much work is it to fit Bernoulli naive Bayes?
    back: One pass over the data, counting. Nothing is optimised step by step.

  - id: prior_is_share
    cloze: A class's prior is estimated by its share of the [[emails]], without smoothing.
    note: How many words those emails contain plays no part.

  - id: rate_is_conditional
    front: What does the rate $\theta_{kj}$ mean?
    back: The probability that an email contains word $j$, given that it belongs to class $k$.

  - id: rates_need_not_sum
    front: Must a class's Bernoulli rates add up to 1?
    back: No. Each word has a coin of its own, and an email can contain many words or none.

  - id: why_smooth
    front: Why smooth the word rates?
    back: A word never seen in a class would get the rate 0, and one zero factor wipes out the whole product.
    note: This is the zero-frequency problem.

  - id: imagined_emails
    cloze: To smooth a word's rate, imagine $\alpha$ more emails with the word and [[$\alpha$ more without it]].
    note: With $\alpha = 1$ this is Laplace smoothing.

  - id: absent_factor
    cloze: In the Bernoulli model an absent word of rate $\theta$ supplies the factor [[$1 - \theta$]].

  - id: absent_or_unobserved
    front: How does an absent word differ from an unobserved one?
    back: Absence is an observation, and supplies a factor. A word that nobody looked for supplies none.

  - id: score_parts
    cloze: A class's score is its log-likelihood plus [[the log of its prior]].

  - id: log_odds_sign
    front: What do positive log-odds of spam tell you?
    back: Spam has the larger score, so its posterior is above one half.

  - id: sigmoid
    cloze: Log-odds $z$ correspond to the probability [[$1 / (1 + e^{-z})$]].
    note: This needs natural logarithms.

  - id: weight_meaning
    front: In $z = w \cdot x + b$, what does $w_j$ measure?
    back: The change in the log-odds when word $j$ goes from absent to present.

  - id: bias_meaning
    cloze: In $z = w \cdot x + b$, the bias is the log-odds of [[an email with none of the words]].

  - id: no_xor
    front: Can Bernoulli naive Bayes learn "spam if exactly one of two words occurs"?
    back: No. Its boundary is a straight line, and no line separates those corners of the square.

  - id: table_hides_overlap
    front: What can a table of per-word counts not tell you?
    back: How often words occur together. The model fills the gap by assuming independence within each class.
