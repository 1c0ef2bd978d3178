- words: vocabulary_from_test
  question: vectorize
  replace:
    fit_transform(train_texts): fit([*train_texts, *other_texts]).transform(train_texts)
  call: vectorize(np.array(['hot hot tea', 'jam']), np.array(['iced tea']))

- name: vocabulary_refitted
  question: vectorize
  title: The other texts get a vocabulary of their own
  advice: >-
    Count the words of the training vocabulary in both sets of texts. Otherwise a column means different words in
    the two tables.
  replace:
    vectorizer.transform(: vectorizer.fit_transform(
  call: vectorize(np.array(['hot hot tea', 'jam']), np.array(['iced tea']))
  cards: [vocabulary_source]

- name: presence_for_counts
  question: vectorize
  title: Repeats are not counted
  advice: Every entry of your tables is 0 or 1. The multinomial model needs to know how often each word occurs.
  replace:
    CountVectorizer(): CountVectorizer(binary=True)
  call: vectorize(np.array(['hot hot tea', 'jam']), np.array(['iced tea']))

- name: words_out_of_order
  question: vectorize
  title: The words are not in the order of the columns
  advice: >-
    Your words come in the order in which the texts first use them, but the columns are in sorted order. `words[j]`
    must name column `j`.
  replace:
    vectorizer.get_feature_names_out(): list(vectorizer.vocabulary_)
  call: vectorize(np.array(['hot hot tea', 'jam']), np.array(['iced tea']))

- name: dense_tables
  question: vectorize
  title: The tables are dense
  advice: Return SciPy sparse tables. The later functions rely on sparse counts.
  replace:
    return X_train, X_other,: return X_train.toarray(), X_other.toarray(),
  example: A dense table of 50,000 texts and 50,000 words takes 20 GB, nearly all of it zeros.
  cards: [sparse_storage]

- name: matrix_shapes
  question: fit_sparse
  title: The word probabilities have an extra axis
  advice: >-
    `theta` should have the shape (K, V). One way to get a third axis is to stack sums of a `csr_matrix`, each of
    shape (1, V). `np.asarray(...).ravel()` flattens such a sum.
  replace:
    np.asarray(X[y == label].sum(axis=0)).ravel(): X[y == label].sum(axis=0)
  call: fit_sparse(sparse.csr_matrix([[3, 0, 1], [0, 1, 1], [1, 1, 0]]), np.array(['fig', 'oat', 'oat']),
    2)
  cards: [matrix_sum]

- words: indices_for_labels
  question: fit_sparse
  replace:
    return classes,: return np.arange(len(classes)),
  call: fit_sparse(sparse.csr_matrix([[3, 0, 1], [0, 1, 1], [1, 1, 0]]), np.array(['fig', 'oat', 'oat']),
    2)

- name: uniform_prior
  question: fit_sparse
  title: Every class gets the same prior
  advice: Real classes differ in size. The prior is each class's share of the training texts.
  replace:
    sizes / len(y): np.full(len(classes), 1 / len(classes))
  call: fit_sparse(sparse.csr_matrix([[3, 0, 1], [0, 1, 1], [1, 1, 0]]), np.array(['fig', 'oat', 'oat']),
    2)
  cards: [no_known_word]

- name: prior_from_tokens
  question: fit_sparse
  title: The prior comes from shares of tokens
  advice: A class is drawn once for each text, however long that text is.
  replace:
    sizes / len(y): counts.sum(axis=1) / counts.sum()
  call: fit_sparse(sparse.csr_matrix([[3, 0, 1], [0, 1, 1], [1, 1, 0]]), np.array(['fig', 'oat', 'oat']),
    2)

- name: fixed_pseudo_count
  question: fit_sparse
  title: The estimates are always those for a pseudo-count of 1
  advice: They should follow the argument `alpha`, or the sweep will give the same result for every value.
  replace:
    counts + alpha: counts + 1
  call: fit_sparse(sparse.csr_matrix([[3, 0, 1], [0, 1, 1], [1, 1, 0]]), np.array(['fig', 'oat', 'oat']),
    2)
  cards: [regulariser]

- name: two_alpha_denominator
  question: fit_sparse
  title: The denominator is the Bernoulli model's
  advice: Every word of the vocabulary gets imagined tokens, and each row of `theta` must add up to 1.
  replace:
    smoothed.sum(axis=-1, keepdims=True): (counts.sum(axis=1, keepdims=True) + 2 * alpha)
  call: fit_sparse(sparse.csr_matrix([[3, 0, 1], [0, 1, 1], [1, 1, 0]]), np.array(['fig', 'oat', 'oat']),
    2)

- words: wraps_sklearn
  question: fit_sparse
  code: |
    def fit_sparse(X, y, alpha):
        model = MultinomialNB(alpha=alpha).fit(X, y)
        return model.classes_, np.exp(model.class_log_prior_), np.exp(model.feature_log_prob_)
  example: '`MultinomialNB().fit(X, y)` finds the right numbers, but the counting is then not your own.'

- name: dense_nan
  question: sparse_scores
  title: A word of probability 0 gives NaN in texts that do not use it
  advice: Such a word must contribute nothing. Look for a place where its count of zero can meet $\ln 0$.
  replace:
    X @: np.vstack([X[[row]].toarray() for row in range(X.shape[0])]) @
  call: sparse_scores(sparse.csr_matrix([[3, 0], [0, 1]]), np.array([0.2, 0.8]), np.array([[1.0, 0.0], [0.5,
    0.5]]))
  cards: [zero_times_infinity]

- name: veto_ignored
  question: sparse_scores
  title: A word of probability 0 costs nothing
  advice: >-
    Your scores are as if $\ln 0$ were 0, which treats an impossible word as a certain one. It should be skipped
    only where the text does not use it.
  replace:
    np.log(theta): np.where(theta > 0, np.log(theta), 0)
  call: sparse_scores(sparse.csr_matrix([[3, 0], [0, 1]]), np.array([0.2, 0.8]), np.array([[1.0, 0.0], [0.5,
    0.5]]))
  cards: [zero_times_infinity]

- name: no_prior
  question: sparse_scores
  title: The prior is left out
  advice: Add each class's log prior. For a text with no known word it is all that there is.
  replace:
    ' + np.log(prior)': ''
  call: sparse_scores(sparse.csr_matrix([[3, 0], [0, 1]]), np.array([0.2, 0.8]), np.array([[1.0, 0.0], [0.5,
    0.5]]))
  cards: [no_known_word]

- name: presence_for_counts
  question: sparse_scores
  title: Repeats are not counted
  advice: Each word's log probability enters once for every token of it.
  replace:
    X @: (X > 0) @
  call: sparse_scores(sparse.csr_matrix([[3, 0], [0, 1]]), np.array([0.2, 0.8]), np.array([[1.0, 0.0], [0.5,
    0.5]]))

- name: zeros_floored
  question: sparse_scores
  title: A word of probability 0 gets a finite penalty
  advice: A text that uses it should score exactly $-\infty$. A finite score hides what $\alpha = 0$ does.
  replace:
    np.log(theta): np.log(theta + 1e-300)
  call: sparse_scores(sparse.csr_matrix([[3, 0], [0, 1]]), np.array([0.2, 0.8]), np.array([[1.0, 0.0], [0.5,
    0.5]]))
  cards: [zero_times_infinity]

- words: indices_for_labels
  question: predict
  replace:
    classes[np.argmax(scores, axis=1)]: np.argmax(scores, axis=1)
  call: predict(np.array([[-5.0, -1.0], [-2.0, -2.0]]), np.array(['fig', 'oat']))

- words: ties_to_last
  question: predict
  replace:
    classes[np.argmax(scores, axis=1)]: classes[::-1][np.argmax(scores[:, ::-1], axis=1)]
  call: predict(np.array([[-5.0, -1.0], [-2.0, -2.0]]), np.array(['fig', 'oat']))

- name: lowest_score
  question: predict
  title: The lowest score wins
  advice: The scores are negative, but the highest is still the likeliest.
  replace:
    argmax: argmin
  call: predict(np.array([[-5.0, -1.0], [-2.0, -2.0]]), np.array(['fig', 'oat']))

- name: majority_of_test
  question: majority_baseline
  title: This is the share of the commonest test label
  advice: A baseline is a model too, and may learn only from the training labels.
  replace:
    np.unique(y_train,: np.unique(y_test,
  call: majority_baseline(np.array(['fig', 'fig', 'oat']), np.array(['oat', 'oat', 'oat', 'fig']))
  cards: [baseline]

- name: training_accuracy
  question: majority_baseline
  title: This is the baseline's accuracy on the training labels
  advice: Find the label in `y_train`, but count how often it is right in `y_test`.
  replace:
    y_test ==: y_train ==
  call: majority_baseline(np.array(['fig', 'fig', 'oat']), np.array(['oat', 'oat', 'oat', 'fig']))
  cards: [baseline]

- name: ties_to_first_seen
  question: majority_baseline
  title: A tie does not go to the first label in sorted order
  advice: Of equally common training labels, take the one that sorts first, wherever its rows are.
  code: |
    from collections import Counter

    def majority_baseline(y_train, y_test):
        return np.mean(y_test == Counter(y_train).most_common(1)[0][0])
  call: majority_baseline(np.array(['oat', 'fig']), np.array(['fig', 'fig', 'fig', 'oat']))

- name: scores_not_normalised
  question: mean_log_loss
  title: The scores are taken for log posteriors
  advice: A score is a log joint probability. Subtract each row's log-sum-exp first.
  replace:
    np.logaddexp.reduce(scores, axis=1) - truth: -truth
  call: mean_log_loss(np.array([[-2.0, -2.0], [-1.0, -5.0]]), np.array(['fig', 'oat']), np.array(['oat',
    'oat']))
  cards: [log_loss]

- name: summed_loss
  question: mean_log_loss
  title: The losses are added, not averaged
  advice: Take the mean, so that parts of different sizes can be compared.
  replace:
    np.mean(: np.sum(
  call: mean_log_loss(np.array([[-2.0, -2.0], [-1.0, -5.0]]), np.array(['fig', 'oat']), np.array(['oat',
    'oat']))
  cards: [log_loss]

- name: loss_of_prediction
  question: mean_log_loss
  title: The loss is that of the predicted class
  advice: Use the true class's posterior. It is the confident errors that log loss is there to catch.
  replace:
    np.searchsorted(classes, y): np.argmax(scores, axis=1)
  call: mean_log_loss(np.array([[-2.0, -2.0], [-1.0, -5.0]]), np.array(['fig', 'oat']), np.array(['oat',
    'oat']))
  cards: [log_loss]

- name: undefined_posterior
  question: mean_log_loss
  title: A text with every class vetoed gives NaN
  advice: >-
    Its posterior is $0/0$, and the task asks for `np.inf` whenever a true class has the score $-\infty$. Look for
    that case before you normalise.
  replace:
    np.isneginf(truth).any(): 'False'
  call: mean_log_loss(np.array([[-np.inf, -np.inf]]), np.array(['fig', 'oat']), np.array(['oat']))
  cards: [zero_times_infinity]

- name: unshifted_exponentials
  question: mean_log_loss
  title: Very low scores give no finite loss
  advice: >-
    The loss depends only on the gaps between a row's scores, but $e^s$ underflows to 0 below about $s = -745$. A
    stable log-sum-exp avoids that.
  replace:
    np.logaddexp.reduce(scores, axis=1): np.log(np.exp(scores).sum(axis=1))
  call: mean_log_loss(np.array([[-900.0, -901.0]]), np.array(['fig', 'oat']), np.array(['oat']))

- name: tuned_on_training
  question: sweep
  title: These are the measures on the training texts
  advice: They favour whichever model hugs them most closely. Evaluate on the validation part.
  replace:
    evaluate(train, validation, alpha): evaluate(train, train, alpha)
  call: sweep(toy_evaluate, [0.5, 2], toy_train, toy_validation)
  cards: [regulariser]

- name: zero_skipped
  question: sweep
  title: Zero is left out of the sweep
  advice: The table needs a row for every value. Only the later choice leaves 0 out.
  replace:
    in alphas]: in alphas if alpha > 0]
  call: sweep(toy_evaluate, [0, 2], toy_train, toy_validation)

- name: alphas_sorted
  question: sweep
  title: The rows are sorted by pseudo-count
  advice: The table does not hold the values of $\alpha$, so its rows must follow the caller's list.
  replace:
    in alphas]: in sorted(alphas)]
  call: sweep(toy_evaluate, [2, 0.5], toy_train, toy_validation)

- name: tuned_on_test
  question: choose_alpha
  title: The chosen value is the one that the test texts favour
  advice: >-
    Choose the highest accuracy on the validation part, and use the test part once. The best of several test scores
    is flattered by luck.
  replace:
    evaluate(train, validation, alpha): evaluate(train, test, alpha)
  call: choose_alpha(toy_evaluate, [2, 0.5], toy_train, toy_validation, toy_test)
  cards: [three_parts]

- name: tuned_on_training
  question: choose_alpha
  title: The chosen value is the one that the training texts favour
  advice: >-
    Choose the highest accuracy on the validation part. The training texts favour whichever model hugs them most
    closely.
  replace:
    evaluate(train, validation, alpha): evaluate(train, train, alpha)
  call: choose_alpha(toy_evaluate, [3, 2], toy_train, toy_validation, toy_test)
  cards: [regulariser]

- name: validation_reported
  question: choose_alpha
  title: The validation accuracy is reported
  advice: That figure won the selection, so it is a little too good. Evaluate the chosen value on the test
    part.
  replace:
    evaluate(train, test, best): evaluate(train, validation, best)
  call: choose_alpha(toy_evaluate, [2, 0.5], toy_train, toy_validation, toy_test)
  cards: [three_parts]

- name: zero_allowed
  question: choose_alpha
  title: Zero can be chosen
  advice: Leave it out. Even when its accuracy looks good, it calls some texts impossible.
  replace:
    alpha > 0: alpha >= 0
  example: If 0 scores 0.91 and 0.5 scores 0.90, the choice is still 0.5.

- name: chosen_by_loss
  question: choose_alpha
  title: The chosen value has the best log loss, not the best accuracy
  advice: That can be a sound criterion, but this task asks for accuracy, and the two may disagree.
  replace:
    evaluate(train, validation, alpha)[0]: -evaluate(train, validation, alpha)[1]
  example: Between (accuracy 0.92, loss 0.5) and (accuracy 0.90, loss 0.3), the task takes the first.

- name: ties_to_largest
  question: choose_alpha
  title: A tie goes to the larger pseudo-count
  advice: Of equally accurate values, take the one that comes first in `alphas`, whatever its size.
  replace:
    evaluate(train, validation, alpha)[0]: (evaluate(train, validation, alpha)[0], alpha)
  example: If the list is `[0.5, 2]` and both score 0.9, the choice is 0.5.

- name: position_in_shorter_list
  question: choose_alpha
  title: With 0 in the list, the chosen value is not the best one
  advice: >-
    Yours stands one place before the best. That can happen when a position among the positive values is looked up
    in the whole list.
  replace:
    return best, evaluate(train, test, best)[0]: |-
      best = alphas[candidates.index(best)]
          return best, evaluate(train, test, best)[0]
  call: choose_alpha(toy_evaluate, [0, 2, 0.5], toy_train, toy_validation, toy_test)

- name: first_rows
  question: subsample
  title: The first rows are taken
  advice: The rows are grouped by topic, so the first ones miss whole classes. Draw them with `rng`.
  code: |
    def subsample(labels, n, rng):
        return np.arange(n)
  call: subsample(np.repeat(['fig', 'oat'], 5), 4, np.random.default_rng(5))
  cards: [grouped_rows]

- name: with_replacement
  question: subsample
  title: A sample can hold a row twice
  advice: Draw without replacement. With repeats, the sample has fewer than `n` different texts.
  replace:
    replace=False: replace=True
  call: subsample(np.repeat(['fig', 'oat'], 3), 6, np.random.default_rng(5))
  cards: [grouped_rows]

- name: one_class_sample
  question: subsample
  title: A sample may have only one label
  advice: Logistic regression cannot be fitted to it. Draw again until there are two labels.
  replace:
    '> 1:': '> 0:'
  example: If nine texts in ten have one label, about six samples of five texts in ten have no other.

- words: vocabulary_from_test
  question: duel
  title: The accuracies match a vocabulary that includes the test texts
  replace:
    CountVectorizer().fit(texts): CountVectorizer().fit([*texts, *test[0]])
  example: A word that only test texts use gets a probability from pseudo-counts alone, and then favours
    the class with the fewest tokens.

- name: rows_ignored
  question: duel
  title: The accuracies match models that learn from the whole training part
  advice: The models may see only the texts and labels that `rows` names, or the curves will be flat.
  replace:
    train[0][rows], train[1][rows]: train
  example: With 10 rows chosen of 500, the models must see only those 10 texts.

- name: fixed_pseudo_count
  question: duel
  title: The accuracy of naive Bayes is always that for a pseudo-count of 1
  advice: It should follow the argument `alpha`.
  replace:
    MultinomialNB(alpha=alpha): MultinomialNB()
  example: >-
    A word that a class never used in 90 tokens, with 10 words in all, has the probability 1/100 for $\alpha = 1$
    and 1/910 for $\alpha = 0.1$.
  cards: [regulariser]

- name: training_accuracy
  question: duel
  title: The accuracies match those on the training rows
  advice: Predict the test texts, and compare with their labels.
  replace:
    predict(X_test) == test[1]: predict(X) == y
  example: With more words than texts, both models can label a small sample almost perfectly and still fail
    on new texts.
  cards: [three_parts]

- name: made_dense
  question: fit_sparse
  title: The whole table is made dense
  advice: Pick each class's rows from the sparse table, and sum them there. Only the sums need to be dense.
  replace:
    X[y == label]: X.toarray()[y == label]
  example: A dense table of 50,000 texts and 50,000 words takes 20 GB, nearly all of it zeros.
  cards: [sparse_storage]

- name: made_dense
  question: sparse_scores
  title: The whole table is made dense
  advice: A sparse table has its own matrix product, which visits only the counts that are not zero.
  code: |
    from scipy.special import xlogy

    def sparse_scores(X, prior, theta):
        return xlogy(X.toarray()[:, None, :], theta).sum(axis=2) + np.log(prior)
  example: A dense table of 50,000 texts and 50,000 words takes 20 GB, nearly all of it zeros.
  cards: [sparse_storage]

- name: tiny_taken_for_zero
  question: sparse_scores
  title: A tiny probability is treated as 0
  advice: Only a probability of exactly 0 vetoes a class. Any other has a finite logarithm.
  replace:
    np.log(theta): np.log(np.where(np.isclose(theta, 0), 0, theta))
  call: sparse_scores(sparse.csr_matrix([[0, 1]]), np.array([1.0]), np.array([[1 - 1e-10, 1e-10]]))

- name: best_starts_too_high
  question: predict
  title: Very low scores all lose to the first class
  advice: A long text can score below any number that you pick. A search for the best must start from $-\infty$.
  replace:
    np.argmax(scores, axis=1): np.argmax(np.maximum(scores, -999), axis=1)
  call: predict(np.array([[-2500.0, -1800.0]]), np.array(['fig', 'oat']))

- name: shifted_by_mean
  question: mean_log_loss
  title: The loss overflows when a text's scores are far apart
  advice: Shift each row by its largest score. Only then is no exponent above 0.
  code: |
    def mean_log_loss(scores, classes, y):
        truth = scores[np.arange(len(y)), np.searchsorted(classes, y)]
        if np.isneginf(truth).any():
            return np.inf
        shift = np.mean(scores, axis=1, where=np.isfinite(scores))
        return np.mean(shift + np.log(np.exp(scores - shift[:, None]).sum(axis=1)) - truth)
  call: mean_log_loss(np.array([[-1.0, -2001.0]]), np.array([2, 5]), np.array([5]))

- name: redrawn_once
  question: subsample
  title: A second unlucky draw is returned as it is
  advice: A new draw can have one label too. Check every draw, in a loop that ends only with a good one.
  code: |
    def subsample(labels, n, rng):
        rows = rng.choice(len(labels), n, replace=False)
        if len(set(labels[rows])) == 1:
            rows = rng.choice(len(labels), n, replace=False)
        return rows
  example: If six draws in ten have only one label, two draws running both do about a third of the time.

- name: stop_words_dropped
  question: duel
  title: The accuracies match a vocabulary without the commonest English words
  advice: Count the words with the default settings, as in task 1.
  replace:
    CountVectorizer(): CountVectorizer(stop_words="english")
  call: duel(np.array([0, 1]), (np.array(['he sang', 'she sang']), np.array([0, 1])), (np.array(['she']),
    np.array([1])), 1.0)
