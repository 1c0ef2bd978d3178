"""Learning-curve experiments in simulated worlds, run with your own functions."""

import matplotlib.pyplot as plt
import numpy as np

from autograder.student import Slider, explore, figure, progress

SHIFT, COPY_NOISE = 0.4, 0.3
WEAK_PENALTY = 0.00005
NEAR_COPY_SIZES = [20, 40, 80, 160, 320, 640, 1280]
NAIVE, POOLED, LOGISTIC = "tab:blue", "tab:green", "tab:orange"


def _bernoulli_naive_bayes(X_train, y_train, X_test):
    from sklearn.naive_bayes import BernoulliNB

    return BernoulliNB(alpha=1, binarize=None).fit(X_train, y_train).predict(X_test)


def _gaussian_naive_bayes(X_train, y_train, X_test):
    from sklearn.naive_bayes import GaussianNB

    return GaussianNB().fit(X_train, y_train).predict(X_test)


def _logistic(fit_logistic, lam):
    def learner(X_train, y_train, X_test):
        w, b = fit_logistic(X_train, y_train, lam)
        return (X_test @ w + b > 0).astype(int)

    return learner


def _block_data():
    """A pool and test rows, as (X, y, X_test, y_test)."""
    rng = np.random.default_rng(0)
    block_rates, own_rates = rng.beta(1.5, 1.5, (2, 10)), rng.beta(1, 1.5, (2, 40))

    def rows(n):
        y = rng.integers(0, 2, n)
        hidden = np.repeat(rng.random((n, 10)) < block_rates[y], 4, axis=1)
        own = rng.random((n, 40)) < own_rates[y]
        return np.where(rng.random((n, 40)) < 0.88, hidden, own).astype(float), y

    return *rows(50_000), *rows(20_000)


def _near_copy_data(d=30, copies=3):
    """A pool and test rows, as (X, y, X_test, y_test)."""
    rng = np.random.default_rng(0)

    def rows(n):
        y = rng.integers(0, 2, n)
        originals = rng.normal(size=(n, d)) + SHIFT * y[:, None]
        return np.hstack([originals, originals[:, :1] + rng.normal(0, COPY_NOISE, (n, copies))]), y

    return *rows(20_000), *rows(4_000)


def _near_copy_limits(d=30, copies=3):
    """The limiting errors of naive Bayes and of logistic regression, which here finds the Bayes rule."""
    from scipy.special import ndtr

    # Naive Bayes sums the columns, each divided by its variance. The Bayes rule ignores the copies.
    copy_weight = 1 / (1 + COPY_NOISE**2)
    first_weight = 1 + copies * copy_weight
    gap = SHIFT * (first_weight + d - 1)
    spread = np.sqrt(first_weight**2 + d - 1 + copies * (copy_weight * COPY_NOISE) ** 2)
    return ndtr(-gap / (2 * spread)), ndtr(-SHIFT * np.sqrt(d) / 2)


def _measure(draw_samples, learning_curves, learners, data, sizes, repeats, show_progress=True):
    """Each learner's (mean, sd), measured one size at a time so that a bar can follow."""
    samples = draw_samples(data[1], sizes, repeats, np.random.default_rng(1))
    groups = progress(samples, "sample sizes") if show_progress else samples
    parts = [learning_curves(learners, [group], *data) for group in groups]
    return list(zip(*np.concatenate(parts, axis=2), strict=True))


def _draw_curve(ax, sizes, curve, limit, label, colour):
    mean, sd = curve
    ax.plot(sizes, mean, "o-", color=colour, markersize=4, label=label)
    ax.fill_between(sizes, mean - sd, mean + sd, color=colour, alpha=0.15, linewidth=0)
    ax.plot([sizes[0], sizes[-1]], [limit, limit], color=colour, linestyle="--", linewidth=1)
    ax.set(xscale="log", xlabel="training rows (log scale)", ylabel="test error")
    ax.set_xticks(sizes, sizes)
    ax.minorticks_off()
    ax.legend()


def _duel(ax, sizes, curves, limits, labels, colours=(NAIVE, LOGISTIC)):
    """Draw the curves, and print their means."""
    print(f"\n{'mean error at n =':28}" + "".join(f"{n:7}" for n in sizes))
    for curve, limit, label, colour in zip(curves, limits, labels, colours, strict=True):
        print(f"{label:28}" + "".join(f"{error:7.3f}" for error in curve[0]))
        _draw_curve(ax, sizes, curve, limit, label, colour)


def _gap_and_errors(cells):
    """Fit both models to a (2, 4) table of counts: the largest gap in log-odds, and each one's errors."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.naive_bayes import BernoulliNB

    X, y = np.tile([[0, 0], [0, 1], [1, 0], [1, 1]], (2, 1)), np.repeat([0, 1], 4)
    counts = np.ravel(cells)
    models = BernoulliNB(alpha=1e-9), LogisticRegression(C=1e9, tol=1e-8)
    naive, logistic = (model.fit(X, y, sample_weight=counts).predict_log_proba(X) for model in models)
    gap = np.abs(np.diff(naive - logistic)).max()
    return gap, [counts[model.predict(X) != y].sum() for model in models]


@figure
def two_limits():
    independent, dependent = np.array([[[6, 2, 3, 1], [4, 4, 6, 6]], [[9, 7, 4, 2], [1, 6, 2, 1]]])
    rng, sizes = np.random.default_rng(0), 10 ** np.arange(3, 8)
    fig, ax = plt.subplots(figsize=(7.5, 3.5), layout="constrained")
    for name, cells in (("independent", independent), ("dependent", dependent)):
        gaps = []
        for n in sizes:
            samples = rng.multinomial(n, cells.ravel() / cells.sum(), size=15)
            gaps.append(np.mean([_gap_and_errors(counts)[0] for counts in samples]))
        ax.loglog(sizes, gaps, "o-", label=f"{name} within each class")
    ax.set(xlabel="training rows", ylabel="largest gap in log-odds", title="Naive Bayes against logistic")
    ax.legend()
    _, error_counts = _gap_and_errors(dependent)
    for name, errors in zip(("naive Bayes", "logistic regression"), error_counts, strict=True):
        print(f"Fitted to the whole dependent population, {name} errs on {errors} of {dependent.sum()}.")
    return fig


@figure
def block_world(draw_samples, learning_curves, fit_logistic):
    data, sizes = _block_data(), [10, 20, 40, 80, 200, 600, 2000, 8000]
    learners = [_bernoulli_naive_bayes, _logistic(fit_logistic, 0.005)]
    curves = _measure(draw_samples, learning_curves, learners, data, sizes, 25)
    limits = np.ravel(learning_curves(learners, [[np.arange(len(data[1]))]], *data)[0])
    fig, ax = plt.subplots(figsize=(7.5, 4), layout="constrained")
    _duel(ax, sizes, curves, limits, ["Bernoulli naive Bayes", "logistic, λ = 0.005"])
    ax.set_title("Blocks of related bits")
    return fig


@figure
def near_copy_world(draw_samples, learning_curves, fit_logistic):
    learners = [_gaussian_naive_bayes, _logistic(fit_logistic, WEAK_PENALTY)]
    curves = _measure(draw_samples, learning_curves, learners, _near_copy_data(), NEAR_COPY_SIZES, 40)
    fig, ax = plt.subplots(figsize=(7.5, 4), layout="constrained")
    _duel(
        ax, NEAR_COPY_SIZES, curves, _near_copy_limits(), ["GaussianNB", f"logistic, λ = {WEAK_PENALTY:.5f}"]
    )
    ax.set_title("Near-copies")
    return fig


@figure
def rematch(draw_samples, learning_curves, fit_logistic, pooled_naive_bayes):
    weak, moderate = _logistic(fit_logistic, WEAK_PENALTY), _logistic(fit_logistic, 0.5)
    learners = [pooled_naive_bayes, weak, _gaussian_naive_bayes, moderate]
    labels = ["pooled naive Bayes", f"logistic, λ = {WEAK_PENALTY:.5f}", "GaussianNB", "logistic, λ = 0.5"]
    curves = _measure(draw_samples, learning_curves, learners, _near_copy_data(), NEAR_COPY_SIZES, 40)
    fig, (left, right) = plt.subplots(1, 2, figsize=(10.5, 4), sharey=True, layout="constrained")
    _duel(left, NEAR_COPY_SIZES, curves[:2], _near_copy_limits(), labels[:2], (POOLED, LOGISTIC))
    _duel(right, NEAR_COPY_SIZES, curves[2:], _near_copy_limits(), labels[2:])
    left.set_title("Pooled variances")
    right.set(title="A moderate penalty", ylabel="")
    return fig


@figure
def world_explorer(draw_samples, learning_curves, fit_logistic, pooled_naive_bayes):
    sizes = [20, 50, 150, 400, 1200]

    def draw(copies, d, lam):
        learners = [_gaussian_naive_bayes, pooled_naive_bayes, _logistic(fit_logistic, lam)]
        data = _near_copy_data(d, copies)
        curves = _measure(draw_samples, learning_curves, learners, data, sizes, 5, show_progress=False)
        naive_limit, best = _near_copy_limits(d, copies)
        fig, ax = plt.subplots(figsize=(7.5, 4), layout="constrained")
        _draw_curve(ax, sizes, curves[0], naive_limit, "GaussianNB", NAIVE)
        _draw_curve(ax, sizes, curves[1], naive_limit, "pooled naive Bayes", POOLED)
        _draw_curve(ax, sizes, curves[2], best, f"logistic, λ = {lam:.3g}", LOGISTIC)
        ax.set(title=f"{d} independent features and {copies} near-copies", ylim=(0, 0.5))
        return fig

    explore(
        draw,
        copies=Slider(3, 0, 15, label="near-copies"),
        d=Slider(30, 5, 60, step=5, label="features d"),
        lam=Slider(0.001, 0.0001, 100, step=0.5, label="penalty λ", log=True),
    )
