# yaml-language-server: $schema=../../docs/schemas/deck.json
cards:
  - id: vocabulary_source
    cloze: The vocabulary is part of the model, so it is built from the [[training]] texts alone.
  - id: three_parts
    front: Why keep a test part as well as a validation part?
    back: The validation score of the winning setting is flattered by having been selected.
  - id: regulariser
    cloze: The pseudo-count is a regulariser, so it is chosen on [[held-out]] data.
  - id: laplace_smoothing
    cloze: Additive smoothing with a pseudo-count of 1 is called [[Laplace]] smoothing.
  - id: baseline
    front: What does the majority baseline predict?
    back: The commonest training label, for every text.
  - id: sparse_storage
    cloze: The memory that a sparse matrix needs grows with its number of [[non-zero entries]].
  - id: matrix_sum
    front: What do you get from `X.sum(axis=0)` when `X` is a `csr_matrix` with $V$ columns?
    back: An `np.matrix` of shape `(1, V)`, not a flat array.
  - id: zero_times_infinity
    cloze: In floating point, $0 \times \infty$ and $\infty - \infty$ are both [[NaN]].
  - id: no_known_word
    front: What decides the multinomial model's label for a text with no word of the vocabulary?
    back: The prior.
  - id: log_loss
    cloze: A text's log loss is minus the logarithm of the posterior of its [[true class]].
  - id: grouped_rows
    front: Why are the first $n$ rows of a corpus often a bad sample?
    back: Files tend to be grouped by topic, so those rows miss whole classes.
  - id: paired
    front: Why train two rival models on the same random samples?
    back: The luck of the draw then hits both, and largely cancels in their difference.
  - id: when_to_use
    cloze: Naive Bayes is a quick baseline, and at its best on data that are [[wide, sparse and scarce]].
  - id: tfidf
    front: Which words does TF-IDF weight most heavily?
    back: Those that a text uses often and few other texts use.
