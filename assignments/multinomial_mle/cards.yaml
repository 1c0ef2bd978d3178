# yaml-language-server: $schema=../../docs/schemas/deck.json
cards:
  - id: constraint
    front: Which constraint ties together the entries of a fitted prior, or of a fitted die?
    back: They must add up to 1, which is what the Lagrange multiplier enforces.
  - id: stationary
    cloze: A stationary point need not be a maximum. That takes a further argument about the function's [[curvature]].
  - id: token_share
    cloze: A multinomial $\theta_{kj}$ is the chance that one [[token]] of a class-$k$ document is word $j$.
  - id: prior_documents
    cloze: The class prior is a share of [[documents]], since each of them draws its class once.
  - id: outcomes
    front: Which outcomes of a distribution get imagined observations in add-$\alpha$ smoothing?
    back: All of them, seen or not. The smoothed estimates must still add up to 1.
  - id: shared_vocabulary
    front: Does a class's die have a face for a word that only other classes have used?
    back: Yes. All classes share one vocabulary.
  - id: veto
    front: Without smoothing, what does one token of a word that a class never used do to that class?
    back: It makes the class's likelihood 0, whatever the other words say.
  - id: dirichlet
    cloze: The conjugate prior for the probabilities of a die is the [[Dirichlet]] distribution.
  - id: repeats
    cloze: A word that occurs five times enters the multinomial likelihood [[five times]].
  - id: absence
    front: Which model of text asks a yes-or-no question of every word in the vocabulary?
    back: The Bernoulli model. The multinomial model asks instead which word each token is.
  - id: which_model
    cloze: The Bernoulli model suits presence, the multinomial suits [[counts]], and the Gaussian suits measurements.
  - id: weight_sign
    cloze: In the log-odds $w \cdot x + b$ of class 1, a word with a negative weight favours [[class 0]].
  - id: length
    front: What does the multinomial model assume about a document's length?
    back: That it is independent of the class.
  - id: held_out
    front: On which documents should two fitted models be compared?
    back: On the same documents, which neither was trained on.
