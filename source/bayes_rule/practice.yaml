# yaml-language-server: $schema=../../docs/schemas/bank.json
questions:
  - id: which_is_generative
    type: choice
    prompt: Four teams build a classifier of bird songs. Whose is generative?
    options:
      - text: One fits how common each species is, and how its songs vary.
        correct: true
      - text: One trains a deep neural network that maps a song to a species.
        mistake: generative_means_neural
        feedback: The kind of machinery does not matter. This network fits only $p(y \mid x)$.
      - text: One fits a logistic regression to thirty measurements of each song.
        mistake: logistic_models_inputs
        feedback: Logistic regression takes the measurements as given, and cannot say which songs are likely.
      - text: One finds the widest margin between the species.
        feedback: A boundary alone is discriminative.
    explanation: A generative classifier fits $p(y)$ and $p(x \mid y)$, and gets $p(y \mid x)$ by Bayes' rule.
    cards: [generative, discriminative]

  - id: screening
    type: number
    parameters:
      prior: [0.01, 0.02, 0.05, 0.1]
      hit: [0.8, 0.9, 0.95]
      alarm: [0.04, 0.08, 0.15]
      evidence: prior*hit + (1 - prior)*alarm
    prompt: >-
      Of the parts from a machine, <<prior:.0%>> are cracked. A scanner beeps for <<hit:.0%>> of cracked parts and for
      <<alarm:.0%>> of sound ones. It beeps. What is the probability that the part is cracked?
    answer: prior*hit / evidence
    tolerance: 0.001
    mistakes:
      - answer: hit / (hit + alarm)
        mistake: prior_left_out
        feedback: That would be right if half of the parts were cracked. Weight each likelihood by its prior.
      - answer: prior*hit
        mistake: not_normalised
        feedback: That is the joint. The evidence is not 1, so divide by it.
    explanation: The joint is <<prior*hit>> and the evidence is <<evidence>>, which gives <<answer:.4f>>.
    cards: [decision_rule, evidence]

  - id: posterior_from_ratio
    type: formula
    prompt: >-
      There are two classes, and class 1 has the prior $q$. A row is $r$ times as likely in class 1 as in class 0. Write the
      posterior of class 1.
    variables:
      q: [0.05, 0.95]
      r: [0.2, 8]
    answer: q*r / (q*r + 1 - q)
    mistakes:
      - answer: r / (r + 1)
        mistake: prior_left_out
        feedback: That ignores the prior.
      - answer: q*r / (1 - q)
        mistake: odds_for_probability
        feedback: Those are the posterior odds. Divide by the sum of both joints.
    explanation: The joints are in the ratio $qr$ to $1 - q$. The unknown likelihood of class 0 cancels.
    cards: [decision_rule, evidence]

  - id: about_the_evidence
    type: several
    prompt: For one row $x$, which statements about the evidence $p(x)$ are true?
    options:
      - text: It lies between the smallest likelihood and the largest.
        correct: true
        feedback: It is an average of the likelihoods, weighted by the priors.
      - text: It is at least as large as each of the joints.
        correct: true
        feedback: It is their sum, and none of them is negative.
      - text: It equals 1, since the row has been observed.
        mistake: evidence_is_one
        feedback: It is the probability that the model gave to the row beforehand.
      - text: It is larger for the class that wins.
        mistake: evidence_varies_by_class
        feedback: It is one sum over all classes, and belongs to none of them.
      - text: Dividing by it makes the probabilities well calibrated.
        mistake: evidence_calibrates
        feedback: It makes them sum to 1. Wrong likelihoods still give wrong posteriors.
    explanation: The evidence is $\sum_k \pi_k \, p(x \mid k)$, the sum of the joints.
    cards: [evidence, evidence_role]

  - id: what_is_assumed
    type: choice
    prompt: A naive Bayes model predicts a child's age group from height and vocabulary. Which finding contradicts its assumption?
    options:
      - text: Among six-year-olds, the taller ones know more words.
        correct: true
      - text: Across the whole school, the taller children know more words.
        mistake: marginally_independent
        feedback: The model itself predicts that, since both grow with age.
      - text: The older children are taller than the younger ones.
        mistake: independent_of_label
        feedback: The features had better depend on the label, or they would be useless.
      - text: Some age groups are much larger than others.
        feedback: The prior takes care of that.
    explanation: The assumption is about the features within one class.
    cards: [conditional_independence]

  - id: news_of_a_second_bit
    type: number
    parameters:
      a: [0.2, 0.25, 0.3]
      b: [0.6, 0.7, 0.8]
    prompt: >-
      Two classes are equally likely. Each of two bits is on with probability <<a>> in class 0 and <<b>> in class 1,
      independently within a class. You see that the first bit is on. What is now the probability that the second is on?
    answer: (a^2 + b^2) / (a + b)
    tolerance: 0.001
    mistakes:
      - answer: (a + b) / 2
        mistake: marginally_independent
        feedback: That was the probability before you looked. The first bit is news about the class, and so about the second.
      - answer: b
        feedback: Class 1 has become more likely, but not certain.
    explanation: >-
      Class 1 now has the posterior <<b/(a + b):.4f>>. Averaging the two rates with the posteriors gives <<answer:.4f>>, up
      from <<(a + b)/2>>.
    cards: [conditional_independence]

  - id: mixed_features
    type: number
    parameters:
      colours: {from: 3, to: 6}
      sizes: {from: 7, to: 10}
    prompt: >-
      A product has one of <<colours>> colours and one of <<sizes>> sizes. Within a single class, how many free parameters
      are saved by assuming that colour and size are independent?
    answer: (colours - 1) * (sizes - 1)
    tolerance: 0
    mistakes:
      - answer: colours*sizes - colours - sizes
        mistake: constraint_ignored
        feedback: You counted entries. Each table sums to 1, and so has one entry that is not free.
    explanation: >-
      The joint table has <<colours*sizes - 1>> free entries, and the two separate tables have <<colours + sizes - 2>> between
      them.
    cards: [free_parameters, growth]

  - id: accurate_filter
    type: choice
    prompt: >-
      The true probability that an email is spam is 0.6. Each of three filters names the class that it finds the likelier.
      Which of their estimates of that probability leads to the worse label?
    options:
      - text: "0.45"
        correct: true
      - text: "0.99"
        mistake: dependence_ruins_labels
        feedback: That is the furthest from the truth, but it still says spam, as the true probability does.
      - text: "0.51"
        feedback: It says spam, however narrowly.
    explanation: Only 0.45 lies on the other side of one half.
    cards: [labels_survive]

  - id: jobs_of_a_joint_model
    type: matching
    prompt: Match each job with the way that a naive Bayes model does it.
    pairs:
      - left: Classify a row with a lost reading
        right: Leave out one factor
      - left: Make up a new row
        right: Draw a class, then each feature
      - left: Flag a strange row
        right: Look for a small evidence
      - left: Learn from today's labelled rows
        right: Add to the stored counts
      - left: Learn from a row with no label
        right: Share it among the classes by its posterior
    extra:
      - text: Put a zero in its place
        feedback: A zero says that the feature was seen to be off.
      - text: Refit on all the old rows
        feedback: The counts already hold all that the old rows have to say.
    explanation: The model describes rows as well as labels, and its fit is a set of sums.
    cards: [joint_model, unknown_features, streaming]

  - id: from_data_to_posterior
    type: ordering
    prompt: Order the steps from a labelled data set to the posterior of a new row.
    steps:
      - Count the rows of each class, and the feature values within it.
      - Turn those counts into probabilities.
      - For each class, multiply the prior by the new row's factors.
      - Add up those products.
      - Divide each product by that total.
    explanation: The products are the joints, and their total is the evidence.
    cards: [generative, evidence]
