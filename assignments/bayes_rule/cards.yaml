# yaml-language-server: $schema=../../docs/schemas/deck.json
cards:
  - id: generative
    front: Which two distributions does a generative classifier fit?
    back: The prior $p(y)$, and the likelihood $p(x \mid y)$.

  - id: discriminative
    cloze: A discriminative model, such as logistic regression, fits [[$p(y \mid x)$]] or a boundary directly.
    note: It has no model of the inputs.

  - id: decision_rule
    cloze: Under 0–1 loss, the best label is the class with the largest [[posterior]].
    note: That is the largest prior times likelihood. Neither factor decides alone.

  - id: evidence
    front: How is the evidence $p(x)$ found from the priors and likelihoods?
    back: Add up the joints, $\sum_k \pi_k \, p(x \mid k)$.

  - id: evidence_role
    front: What does dividing by the evidence achieve?
    back: The posteriors sum to 1, and that is all.
    note: It does not make a wrong model's probabilities right.

  - id: conditional_independence
    cloze: Naive Bayes assumes that the features are independent [[given the class]].
    note: Height and vocabulary are linked among all children, but hardly among children of one age.

  - id: free_parameters
    front: A table of probabilities must sum to 1. What does that do to its number of free parameters?
    back: It takes one away, since the last entry follows from the others.

  - id: growth
    cloze: The naive assumption changes the growth of the parameter count in $d$ from exponential to [[linear]].

  - id: covariance_symmetry
    front: Why does a covariance matrix have fewer free parameters than entries?
    back: It is symmetric, so one triangle repeats the other.

  - id: bias
    front: What does naive Bayes pay for having few parameters?
    back: Bias. Where the assumption is false, no choice of the parameters gives the true distribution.

  - id: additive_scores
    cloze: A naive Bayes score is a [[sum]] of one term for each feature, and one for the prior.
    note: No term sees two features together.

  - id: labels_survive
    front: Why can naive Bayes label well when its assumption is false?
    back: A label needs only the right class to rank first, not the right probabilities.

  - id: unknown_features
    front: What does naive Bayes do with a feature that was not observed?
    back: It leaves out that feature's factor, for every class.
    note: Unknown is not the same as off.

  - id: streaming
    front: What must Bernoulli naive Bayes keep in order to learn from a later batch?
    back: Only its plain counts, which are its sufficient statistics.
    note: Smoothing is applied when the rates are computed, and never stored.

  - id: joint_model
    front: Why can a generative classifier draw new rows and flag unlikely ones?
    back: It models the inputs too, so it gives every row a probability $p(x)$.
