# yaml-language-server: $schema=../../docs/schemas/bank.json
questions:
  - id: baseline_accuracy
    type: number
    parameters:
      bugs: {from: 300, to: 500, step: 50}
      ideas: {from: 100, to: 250, step: 50}
      later_bugs: {from: 20, to: 45, step: 5}
      later_ideas: {from: 50, to: 90, step: 10}
    prompt: >-
      The training tickets are <<bugs>> bug reports and <<ideas>> ideas. The test tickets are <<later_bugs>> bug reports
      and <<later_ideas>> ideas. What is the majority baseline's test accuracy?
    answer: later_bugs / (later_bugs + later_ideas)
    tolerance: 0.002
    mistakes:
      - answer: later_ideas / (later_bugs + later_ideas)
        mistake: majority_of_test
        feedback: The baseline may not look at the test labels to choose its answer.
      - answer: bugs / (bugs + ideas)
        mistake: training_accuracy
        feedback: That is its accuracy on the training tickets.
    explanation: It always says "bug report", which is right <<later_bugs>> times in <<later_bugs + later_ideas>>.
    cards: [baseline]

  - id: dense_memory
    type: number
    parameters:
      texts: {from: 20, to: 80, step: 10}
      words: {from: 30, to: 90, step: 10}
    prompt: >-
      A table counts <<words>> thousand words in <<texts>> thousand texts. How many gigabytes ($10^9$ bytes) does
      `toarray()` need for it, at 8 bytes for each count?
    answer: texts * words * 8 / 1000
    tolerance: 1%
    mistakes:
      - answer: texts * words / 1000
        feedback: That is the number of entries, in billions. Each takes 8 bytes.
    explanation: A dense table stores every zero, and needs <<answer:.1f>> GB. The sparse one may need a few megabytes.
    cards: [sparse_storage]

  - id: two_text_loss
    type: number
    parameters:
      good: [0.7, 0.8, 0.9]
      bad: [0.01, 0.02, 0.05, 0.1]
    prompt: >-
      A two-class model gives one text's true class the posterior <<good>>, and another's <<bad>>. What is its log loss
      on the two, with natural logarithms?
    answer: -(ln(good) + ln(bad)) / 2
    tolerance: 0.005
    mistakes:
      - answer: -(ln(good) + ln(bad))
        mistake: summed_loss
        feedback: Log loss is the mean over the texts.
      - answer: -(ln(good) + ln(1 - bad)) / 2
        mistake: loss_of_prediction
        feedback: Use the posterior of the true class, even where the model preferred the other.
      - answer: -ln((good + bad) / 2)
        feedback: Take the logarithms first, and then the mean.
    explanation: The two losses are <<-ln(good):.3f>> and <<-ln(bad):.3f>>, so the confident error dominates.
    cards: [log_loss]

  - id: guessing_loss
    type: formula
    prompt: A model ignores the text, and gives each of $K$ classes the same posterior. What is its log loss?
    variables:
      K: [2, 20]
    answer: ln(K)
    mistakes:
      - answer: -ln(K)
        feedback: That is the log posterior. The loss is its negative.
      - answer: 1 - 1/K
        feedback: That is the error rate of a random guess.
    explanation: Every text costs $-\ln(1/K)$. A model can beat guessing on accuracy and still do worse than this.
    cards: [log_loss, baseline]

  - id: jobs_of_parts
    type: matching
    prompt: Match each job with the texts that should do it.
    pairs:
      - left: Deciding which words get a column
        right: The training part
      - left: Deciding between counts and TF-IDF
        right: The validation part
        feedback: This is a setting, just as $\alpha$ is.
      - left: Giving the accuracy for the final report
        right: The test part
    extra:
      - text: All three parts together
        feedback: Texts that have shaped a model can no longer judge it fairly.
    explanation: One part fits, one selects, and one only measures.
    cards: [three_parts, vocabulary_source]

  - id: pipeline_steps
    type: ordering
    prompt: Order the steps of an honest experiment.
    steps:
      - Split the labelled texts into three parts.
      - Build the vocabulary from the training part.
      - Fit a model to the counts for each candidate $\alpha$.
      - Keep the model that does best on the validation part.
      - Measure that model on the test part.
    explanation: The split comes first, so that nothing is learnt from held-out texts, not even which words exist.
    cards: [three_parts, vocabulary_source]

  - id: borrowed_alpha
    type: choice
    prompt: A paper found that $\alpha = 0.1$ beat $\alpha = 1$ on news articles. What should you use for product reviews?
    options:
      - text: Use 0.1, since a smaller value always suits text.
        mistake: small_always_best
        feedback: The best value depends on the vocabulary, the class sizes and the amount of text.
      - text: Use 1, since Laplace smoothing is the one with a proof behind it.
        mistake: one_always_best
        feedback: It follows from one particular prior, and nothing says that this prior suits your corpus.
      - text: Whichever labels the training reviews most accurately.
        mistake: tuned_on_training
        feedback: Those reward the model that hugs them most closely.
      - text: Whichever labels held-out reviews most accurately.
        correct: true
    explanation: The pseudo-count is a regulariser, and the right amount is a property of the data.
    cards: [regulariser]

  - id: good_uses
    type: several
    prompt: For which jobs is plain naive Bayes a sound first choice?
    options:
      - text: Routing emails, given 200 labelled examples and 15,000 words
        correct: true
      - text: Setting the score that an expensive new model has to beat
        correct: true
      - text: Pricing insurance directly from its posterior probabilities
        mistake: posteriors_as_risks
        feedback: Dependent features are counted as separate witnesses, so the posteriors are often far too extreme.
      - text: Getting the lowest possible error from ten million labelled texts
        mistake: data_cures_assumptions
        feedback: More data sharpens the estimates, but leaves the independence assumption as wrong as before.
    explanation: It is fast and needs little data. It is neither calibrated nor flexible.
    cards: [when_to_use]

  - id: leaks
    type: several
    prompt: Which of these let the test texts influence the model that is tested on them?
    options:
      - text: Computing TF-IDF's word weights before the corpus is split
        correct: true
        feedback: Those weights are fitted quantities, even though they use no labels.
      - text: Trying several tokenisers and keeping the one with the best test score
        correct: true
      - text: Counting the training vocabulary's words in the test texts
        feedback: That only applies the model. Nothing is learnt from it.
      - text: Putting the test texts in lower case, like the training texts
        feedback: A fixed rule, applied to each text by itself, learns nothing.
    explanation: Anything that is estimated or selected must not see the test part.
    cards: [vocabulary_source, three_parts, tfidf]

  - id: accuracy_noise
    type: number
    parameters:
      accuracy: [0.7, 0.75, 0.8]
      texts: [100, 150, 250, 600]
    prompt: >-
      A model is right on each text with probability <<accuracy>>, independently. What is the standard deviation of its
      measured accuracy on <<texts>> test texts?
    answer: sqrt(accuracy * (1 - accuracy) / texts)
    tolerance: 3%
    mistakes:
      - answer: accuracy * (1 - accuracy) / texts
        feedback: That is the variance.
      - answer: sqrt(accuracy * (1 - accuracy))
        feedback: That is the spread of a single text's result. Averaging shrinks it.
    explanation: For a binomial share it is $\sqrt{p(1-p)/m} = <<answer:.4f>>$.
    cards: [paired]
