"""Experiments on a corpus of real text, run with your own functions."""

import functools
import textwrap

import corpora
import matplotlib.pyplot as plt
import numpy as np

from autograder.common.errors import UserError
from autograder.student import Slider, explore, figure, progress

ALPHAS = [0, 0.01, 0.1, 1, 10]
SAMPLE_SIZES = [50, 200, 1000]
DRAWS = 20


def experiment(run):
    """A figure whose first argument names a corpus. `run` is handed that corpus's three parts."""

    @figure
    @functools.wraps(run)
    def load_and_run(source, *answers):
        try:
            corpus = corpora.load(source)
        except UserError as error:
            print("✗", error)
            return None
        # Labels come from the user's file, and a dollar sign in one is not TeX.
        with plt.rc_context({"text.parse_math": False}):
            return run(corpus, *answers)

    return load_and_run


@experiment
def overview(corpus):
    train, validation, test = corpus
    print(
        f"{len(train.texts):,} training, {len(validation.texts):,} validation, {len(test.texts):,} test texts"
    )
    for label in np.unique(train.labels):
        texts = train.texts[train.labels == label]
        print(f"\n{label}: {len(texts):,} training texts, such as")
        print("   ", textwrap.shorten(texts[len(texts) // 2], 100))


@experiment
def comparison(corpus, vectorize, fit_sparse, sparse_scores, predict, majority_baseline):
    from sklearn.feature_extraction.text import TfidfTransformer
    from sklearn.naive_bayes import BernoulliNB, MultinomialNB
    from sklearn.pipeline import make_pipeline

    (_, y), (_, truth) = corpus.train, corpus.validation
    X, X_held_out, words = _counts(vectorize, corpus.train, corpus.validation)
    yours = np.asarray(predict(*_scores(fit_sparse, sparse_scores, X, y, X_held_out, 1.0)))
    library = MultinomialNB().fit(X, y).predict(X_held_out)
    weighted = make_pipeline(TfidfTransformer(), MultinomialNB())
    accuracies = {
        "majority baseline": majority_baseline(y, truth),
        "your model": np.mean(yours == truth),
        "MultinomialNB": np.mean(library == truth),
        "BernoulliNB": BernoulliNB().fit(X, y).score(X_held_out, truth),
        "MultinomialNB on TF-IDF": weighted.fit(X, y).score(X_held_out, truth),
    }
    print(
        f"{len(words):,} words and {X.sum():,.0f} tokens; {X.nnz / np.prod(X.shape):.2%} of counts are not 0."
    )
    print(f"Your model agrees with MultinomialNB on {np.sum(yours == library):,} of {len(truth):,} texts.")
    fig, ax = plt.subplots(figsize=(7.5, 2.8), layout="constrained")
    bars = ax.barh(
        list(accuracies), list(accuracies.values()), color=["grey", "tab:orange", *["tab:blue"] * 3]
    )
    ax.bar_label(bars, fmt="%.3f", padding=3)
    ax.set(xlabel="validation accuracy", xlim=(0, 1.08))
    ax.invert_yaxis()
    return fig


@experiment
def strongest_words(corpus, vectorize, fit_sparse):
    X, _, words = _counts(vectorize, corpus.train, corpus.validation)

    def draw(alpha):
        classes, _, theta = map(np.asarray, fit_sparse(X, corpus.train.labels, alpha))
        rows = (len(classes) + 1) // 2
        fig = plt.figure(figsize=(8.5, 2.4 * rows + 0.3), layout="constrained")
        for k, label in enumerate(classes):
            ratio = theta[k] / np.delete(theta, k, axis=0).mean(axis=0)
            top = np.argsort(ratio)[-8:]
            ax = fig.add_subplot(rows, 2, k + 1)
            ax.barh(words[top], ratio[top])
            ax.set_title(label, parse_math=False)
        fig.supxlabel(f"times as likely as in the other classes on average, at α = {alpha:.2g}")
        return fig

    explore(draw, alpha=Slider(1, 0.01, 10, label="α", log=True))


@experiment
def tuning(corpus, vectorize, fit_sparse, sparse_scores, predict, mean_log_loss, sweep, choose_alpha):
    def scored(train, held_out, alpha):
        X, X_held_out, _ = _counts(vectorize, train, held_out)
        return _scores(fit_sparse, sparse_scores, X, train[1], X_held_out, alpha)

    def evaluate(train, held_out, alpha):
        scores, classes = scored(train, held_out, alpha)
        accuracy = np.mean(np.asarray(predict(scores, classes)) == held_out[1])
        return accuracy, mean_log_loss(scores, classes, held_out[1])

    train, validation, test = corpus
    accuracy, loss = np.asarray(sweep(evaluate, list(ALPHAS), train, validation), dtype=float).T
    chosen, test_accuracy = choose_alpha(evaluate, list(ALPHAS), train, validation, test)
    scores, classes = scored(train, validation, 0)
    vetoed, is_true_class = np.isneginf(scores), validation.labels[:, None] == classes
    print(
        f"At α = 0, of {len(scores):,} validation texts, "
        f"{vetoed.any(axis=1).sum():,} have some class at -inf, "
        f"{vetoed[is_true_class].sum():,} their true class, "
        f"and {vetoed.all(axis=1).sum():,} every class."
    )
    print(f"Your function chose α = {chosen:g}, whose test accuracy is {test_accuracy:.3f}.")
    fig, axes = plt.subplot_mosaic("ac;lc", figsize=(10, 4.8), layout="constrained")
    _against_alpha(axes["a"], accuracy, "validation accuracy", chosen)
    _against_alpha(axes["l"], loss, "validation log loss", chosen)
    _confusion(axes["c"], test.labels, predict(*scored(train, test, chosen)))
    axes["c"].set_title(f"Test texts, α = {chosen:g}")
    return fig


@experiment
def learning_curves(corpus, subsample, duel):
    train, _, test = corpus
    rng, everything = np.random.default_rng(0), len(train.labels)
    sizes = [n for n in SAMPLE_SIZES if n < everything]
    samples = [np.asarray(subsample(train.labels, n, rng)) for n in sizes for _ in range(DRAWS)]
    final = duel(np.arange(everything), train, test, 1.0)
    results = [duel(rows, train, test, 1.0) for rows in progress(samples, "samples")]
    results = np.reshape(results, (len(sizes), DRAWS, 2))
    for n, (naive, logistic) in zip(sizes, results.transpose(0, 2, 1), strict=True):
        print(
            f"{n:>6,} texts: naive Bayes {naive.mean():.3f}, logistic {logistic.mean():.3f}; "
            f"naive Bayes ahead in {np.sum(naive > logistic)} of {DRAWS} draws"
        )
    print(f"{everything:>6,} texts: naive Bayes {final[0]:.3f}, logistic {final[1]:.3f}; one fit")
    fig, ax = plt.subplots(figsize=(7.5, 3.8), layout="constrained")
    ticks = [*sizes, everything]
    for model, name in enumerate(["naive Bayes", "logistic regression"]):
        draws = np.vstack([results[:, :, model], np.full(DRAWS, final[model])])
        ax.plot(ticks, draws.mean(axis=1), "o-", label=name)
        ax.fill_between(ticks, *np.percentile(draws, [10, 90], axis=1), alpha=0.2)
    ax.set(xscale="log", xlabel="training texts", ylabel=f"accuracy on {len(test.labels):,} test texts")
    # The last size may lie too near the one before it for both to be labelled.
    labelled = [n for n in sizes if n < everything / 1.3] + [everything]
    ax.set_xticks(labelled, [f"{n:,}" for n in labelled])
    ax.minorticks_off()
    ax.legend(loc="lower right")
    return fig


def _counts(vectorize, train, held_out):
    from scipy.sparse import csr_matrix

    X, X_held_out, words = vectorize(train[0], held_out[0])
    return csr_matrix(X), csr_matrix(X_held_out), np.asarray(words)


def _scores(fit_sparse, sparse_scores, X, y, X_held_out, alpha):
    classes, prior, theta = map(np.asarray, fit_sparse(X, y, alpha))
    return np.asarray(sparse_scores(X_held_out, prior, theta)), classes


def _against_alpha(ax, values, name, chosen):
    ax.plot(values, "o-", color="lightsteelblue", markerfacecolor="tab:blue")
    ax.axvline(ALPHAS.index(chosen), color="tab:orange", linewidth=36, alpha=0.15)
    for place, value in enumerate(values):
        if np.isfinite(value):
            ax.annotate(f"{value:.3f}", (place, value), (0, 6), textcoords="offset points", ha="center")
        else:
            ax.text(place, 0.88, str(value), transform=ax.get_xaxis_transform(), ha="center")
    ax.set_xticks(range(len(ALPHAS)), [f"{alpha:g}" for alpha in ALPHAS])
    ax.margins(y=0.35)
    ax.set(xlabel="α", ylabel=name, xlim=(-0.5, len(ALPHAS) - 0.5))


def _confusion(ax, truth, predicted):
    from sklearn.metrics import ConfusionMatrixDisplay

    ConfusionMatrixDisplay.from_predictions(
        truth, predicted, ax=ax, cmap="Blues", colorbar=False, xticks_rotation="vertical", values_format="d"
    )
