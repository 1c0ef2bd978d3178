# yaml-language-server: $schema=../../docs/schemas/bank.json
questions:
  - id: add_one
    type: choice
    prompt: A colleague says that add-one smoothing "is just MAP estimation with a flat prior". What is the right reply?
    options:
      - text: No. It comes from a flat prior only if you report the posterior mean.
        correct: true
      - text: Yes. A flat prior adds one imagined row to each outcome at the peak.
        mistake: map_under_flat_prior
        feedback: Multiplying by a constant moves no peak, so MAP under a flat prior is the MLE.
      - text: No. It is a handy rule of thumb that corresponds to no prior at all.
        mistake: no_justification
        feedback: It has two exact Bayesian readings, one as a mode and one as a mean.
      - text: Yes. Under a flat prior the posterior's mean and mode are the same.
        mistake: mean_for_mode
        feedback: The prior is symmetric, but the posterior is skewed unless the two counts are equal.
    explanation: Add-one is the posterior mean under $\mathrm{Beta}(1, 1)$, and the mode under $\mathrm{Beta}(2, 2)$.
    cards: [map_is_mode]

  - id: lopsided_prior
    type: number
    parameters:
      n: [12, 14, 16]
      a: [3, 4]
      b: [7, 8, 9]
    prompt: >-
      A word occurs in none of a class's <<n>> documents. Find the MAP estimate of its rate under the prior
      $\mathrm{Beta}(<<a>>, <<b>>)$.
    answer: (a - 1) / (n + a + b - 2)
    tolerance: 0.001
    mistakes:
      - answer: a / (n + a + b)
        mistake: mean_for_mode
        feedback: That is the posterior mean.
      - answer: (b - 1) / (n + a + b - 2)
        mistake: swapped_prior_parameters
        feedback: The first parameter goes with the word being present.
      - answer: "0"
        mistake: prior_ignored
        feedback: That is the MLE. This prior has density 0 at a rate of 0.
    explanation: The posterior is $\mathrm{Beta}(<<a>>, <<n + b>>)$, which peaks at $<<a - 1>>/<<n + a + b - 2>>$.
    cards: [map_is_mode, beta_exponents]

  - id: vetoed_rows
    type: matching
    prompt: >-
      An unsmoothed model has equal priors and two features. Their rates are $(0, 0.5)$ in class 0 and $(0.5, 1)$ in
      class 1. Match each row with the posterior of class 1.
    pairs:
      - left: $x = (0, 0)$
        right: Exactly zero
        feedback: Class 1 always has the second feature on.
      - left: $x = (0, 1)$
        right: One half
        feedback: Neither class is vetoed, and both likelihoods are 0.5.
      - left: $x = (1, 0)$
        right: Undefined
        feedback: The first feature vetoes class 0, and the second vetoes class 1.
      - left: $x = (1, 1)$
        right: Exactly one
        feedback: Class 0 never has the first feature on.
    extra:
      - text: One third
        feedback: A degenerate rate that agrees with the row supplies the factor 1.
    explanation: A rate of 0 vetoes rows with the feature on, and a rate of 1 rows with it off. Two vetoes leave $0/0$.
    cards: [veto, one_vetoes_too]

  - id: repeated_rows
    type: number
    parameters:
      copies: [4, 5, 8]
      alpha: [3, 6, 7]
    prompt: >-
      You fit with $\alpha = <<alpha>>$. By accident, a colleague's copy of the training set holds every row <<copies>>
      times. Which $\alpha$ gives your colleague exactly your smoothed rates?
    answer: copies * alpha
    tolerance: 0.01
    mistakes:
      - answer: alpha
        mistake: only_proportions_matter
        feedback: That holds for the MLE. With more rows, the same imagined rows count for less.
      - answer: alpha / copies
        mistake: scaled_the_wrong_way
        feedback: More real rows need more imagined ones to balance them.
    explanation: Only the ratio of imagined to real rows matters, so both must grow by the factor <<copies>>.
    cards: [prior_as_penalty]
