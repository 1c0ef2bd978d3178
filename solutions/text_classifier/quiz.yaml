# yaml-language-server: $schema=../../docs/schemas/bank.json
questions:
  - id: figure_to_report
    type: choice
    prompt: |
      Three pseudo-counts gave these accuracies. Which figure belongs in your report, as the accuracy to expect on new
      texts?

      | $\alpha$ | training | validation | test |
      |---|---|---|---|
      | 0.01 | 0.99 | 0.86 | 0.84 |
      | 0.2 | 0.97 | 0.90 | 0.87 |
      | 1 | 0.93 | 0.88 | 0.89 |
    options:
      - text: "0.87"
        correct: true
      - text: "0.89"
        mistake: tuned_on_test
        feedback: That row wins only on the test texts, or by custom. Neither may make the choice.
      - text: "0.90"
        mistake: validation_reported
        feedback: That is the right row, but this figure won the selection and so is a little too good.
      - text: "0.84"
        mistake: tuned_on_training
        feedback: That row wins on the training texts, which favour too little smoothing.
    explanation: Validation chooses $\alpha = 0.2$, and that model's test accuracy is the estimate.
    cards: [three_parts, regulariser]

  - id: unknown_words
    type: number
    parameters:
      jam: {from: 20, to: 40, step: 5}
      tea: {from: 50, to: 90, step: 10}
      ratio: [3, 4, 5]
      unknown: {from: 2, to: 6}
    prompt: >-
      A multinomial model was trained on <<jam>> texts about jam and <<tea>> about tea. A new text has one token of
      "plum", which is <<ratio>> times as likely under jam as under tea, and <<unknown>> words that no training text has.
      What is the posterior probability of jam?
    answer: jam*ratio / (jam*ratio + tea)
    tolerance: 0.002
    mistakes:
      - answer: ratio / (ratio + 1)
        mistake: no_prior
        feedback: The classes differ in size, so the prior matters.
      - answer: jam / (jam + tea)
        mistake: text_discarded
        feedback: Only the unknown words are dropped. The known one still counts.
      - answer: 0
        mistake: unknown_word_vetoes
        feedback: A word outside the vocabulary has no column, and vetoes nothing.
    explanation: The unknown words are dropped, which leaves odds of <<jam*ratio>> to <<tea>>.
    cards: [vocabulary_source, no_known_word]

  - id: hundred_times_the_data
    type: several
    prompt: >-
      You retrain a naive Bayes text classifier on a hundred times as many texts from the same source, with the same
      vocabulary and $\alpha$. What should you expect?
    options:
      - text: Its word probabilities vary less from one sample to another.
        correct: true
      - text: The pseudo-count has less effect on its estimates.
        correct: true
      - text: The class prior has almost no effect on its predictions any more.
        mistake: class_prior_fades
        feedback: The class prior settles at the classes' shares. Only the words of the text at hand can outweigh it.
      - text: The score of a given text grows about a hundredfold in size.
        mistake: scores_grow_with_data
        feedback: A score has a term for each token of that text. The training counts enter only as shares.
    explanation: Real counts come to swamp the imagined ones. The fitted shares settle down, and so does each text's score.
    cards: [regulariser, no_known_word]

  - id: symptoms
    type: matching
    prompt: Match each symptom of a text pipeline with its likeliest cause.
    pairs:
      - left: The model fitted on 50 rows knows only one class.
        right: The rows were not shuffled
      - left: Training works, but scoring fails because the numbers of columns differ.
        right: The vectoriser was fitted twice
      - left: The posteriors look right, but no prediction ever equals its label.
        right: Column numbers were returned
      - left: Accuracy is good, but the log loss is infinite.
        right: The counts were not smoothed
    extra:
      - text: The pseudo-count was too large
        feedback: That flattens the word probabilities. It causes no zeros, no lost classes and no wrong shapes.
    explanation: Each of these faults leaves a mark of its own, so look at shapes and labels before blaming the model.
    cards: [grouped_rows, vocabulary_source, log_loss]
