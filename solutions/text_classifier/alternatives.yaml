- name: regular_expression
  question: vectorize
  code: |
    import re

    def vectorize(train_texts, other_texts):
        def tokens(text):
            return re.findall(r"\w\w+", text.lower())

        words = sorted({word for text in train_texts for word in tokens(text)})

        def table(texts):
            return sparse.csr_array([[tokens(text).count(word) for word in words] for text in texts])

        return table(train_texts), table(other_texts), words

- name: membership_product
  question: fit_sparse
  code: |
    def fit_sparse(X, y, alpha):
        classes = sorted(set(y))
        members = np.array([y == label for label in classes], dtype=float)
        counts = members @ X
        return classes, members.mean(axis=1), (counts + alpha) / (counts.sum(axis=1)[:, None] + alpha * X.shape[1])

- name: stored_entries
  question: fit_sparse
  code: |
    def fit_sparse(X, y, alpha):
        classes, index = np.unique(y, return_inverse=True)
        counts = np.full((len(classes), X.shape[1]), float(alpha))
        entries = X.tocoo()
        for row, word, count in zip(entries.row, entries.col, entries.data):
            counts[index[row], word] += count
        return classes, np.bincount(index) / len(y), [list(row / row.sum()) for row in counts]

- name: xlogy_by_row
  question: sparse_scores
  code: |
    from scipy.special import xlogy

    def sparse_scores(X, prior, theta):
        return [np.log(prior) + xlogy(X[[row]].toarray(), theta).sum(axis=1) for row in range(X.shape[0])]

- name: lists
  question: predict
  code: |
    def predict(scores, classes):
        return [classes[row.index(max(row))] for row in scores.tolist()]

- name: dummy_classifier
  question: majority_baseline
  code: |
    from sklearn.dummy import DummyClassifier

    def majority_baseline(y_train, y_test):
        return DummyClassifier(strategy="most_frequent").fit(y_train, y_train).score(y_test, y_test)

- name: lists
  question: majority_baseline
  code: |
    def majority_baseline(y_train, y_test):
        commonest = max(sorted(set(y_train)), key=list(y_train).count)
        return list(y_test).count(commonest) / len(y_test)

- name: scipy_loop
  question: mean_log_loss
  code: |
    from scipy.special import logsumexp

    def mean_log_loss(scores, classes, y):
        total = 0
        for row, label in zip(scores, y):
            truth = row[list(classes).index(label)]
            total += float("inf") if truth == -np.inf else logsumexp(row) - truth
        return total / len(y)

- name: list_of_pairs
  question: sweep
  code: |
    def sweep(evaluate, alphas, train, validation):
        table = []
        for alpha in alphas:
            table.append(evaluate(train=train, held_out=validation, alpha=alpha))
        return table

- name: cross_validation
  question: choose_alpha
  code: |
    from sklearn.model_selection import StratifiedKFold

    def choose_alpha(evaluate, alphas, train, validation, test):
        texts, labels = train
        folds = list(StratifiedKFold(5).split(texts, labels))
        positive = [alpha for alpha in alphas if alpha]
        means = [
            np.mean([evaluate((texts[i], labels[i]), (texts[j], labels[j]), alpha)[0] for i, j in folds])
            for alpha in positive
        ]
        best = positive[np.argmax(means)]
        return best, evaluate(train, test, best)[0]

- name: refitted_with_validation
  question: choose_alpha
  replace:
    evaluate(train, test, best): evaluate(tuple(map(np.concatenate, zip(train, validation))), test, best)

- name: stratified
  question: subsample
  code: |
    def subsample(labels, n, rng):
        position = np.empty(len(labels))
        for label in np.unique(labels):
            rows = rng.permutation(np.flatnonzero(labels == label))
            position[rows] = np.arange(len(rows)) / len(rows)
        return np.argsort(position)[:n]

- name: shuffled_list
  question: subsample
  code: |
    def subsample(labels, n, rng):
        rows = list(range(len(labels)))
        rng.shuffle(rows)
        while all(labels[row] == labels[rows[0]] for row in rows[:n]):
            rng.shuffle(rows)
        return sorted(rows[:n])

- name: whole_vocabulary
  question: duel
  replace:
    CountVectorizer().fit(texts): CountVectorizer().fit(train[0])

- name: pipelines
  question: duel
  code: |
    from sklearn.pipeline import make_pipeline

    def duel(rows, train, test, alpha):
        texts, labels = ([column[row] for row in rows] for column in train)
        return [
            make_pipeline(CountVectorizer(), model).fit(texts, labels).score(*test)
            for model in [MultinomialNB(alpha=alpha), LogisticRegression()]
        ]

- name: own_model_and_dense_counts
  question: duel
  code: |
    def duel(rows, train, test, alpha):
        X, X_test, _ = vectorize(train[0][rows], test[0])
        y = train[1][rows]
        classes, prior, theta = fit_sparse(X, y, alpha)
        naive = predict(sparse_scores(X_test, prior, theta), classes)
        logistic = LogisticRegression(max_iter=1000).fit(X.toarray(), y).predict(X_test.toarray())
        return np.array([np.mean(naive == test[1]), np.mean(logistic == test[1])])

- name: one_class_dense_at_a_time
  question: fit_sparse
  replace:
    np.asarray(X[y == label].sum(axis=0)).ravel(): X[y == label].toarray().sum(axis=0)

- name: in_float32
  question: sparse_scores
  replace:
    np.log(theta): np.log(np.float32(theta))

- name: running_best_in_float32
  question: predict
  code: |
    def predict(scores, classes):
        labels = []
        for row in np.float32(scores):
            best, winner = -np.inf, classes[0]
            for score, label in zip(row, classes):
                if score > best:
                    best, winner = score, label
            labels.append(winner)
        return labels

- name: running_best
  question: choose_alpha
  code: |
    def choose_alpha(evaluate, alphas, train, validation, test):
        best, best_accuracy = None, -1
        for alpha in alphas:
            accuracy, _ = evaluate(train, validation, alpha)
            if alpha > 0 and accuracy > best_accuracy:
                best, best_accuracy = alpha, accuracy
        return best, evaluate(train, test, best)[0]

- name: last_row_exchanged
  question: subsample
  code: |
    def subsample(labels, n, rng):
        rows = rng.permutation(len(labels))[:n]
        if len(set(labels[rows])) == 1:
            rows[-1] = rng.choice(np.flatnonzero(labels != labels[rows[0]]))
        return rows
