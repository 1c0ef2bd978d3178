"""The simulated worlds, figures and experiments on smoothing, run with your own answers."""

import matplotlib.pyplot as plt
import numpy as np

from autograder.common.answers import read_formula
from autograder.student import Slider, explore, figure, progress

SWEEP = (0.01, 0.1, 1, 10, 100, 1000)
BATCH_ROWS = 100


def sparse_world(seed=0):
    """(X, y, X_test, y_test): 60 rare bits, with 200 training and 4,000 test rows."""
    rng = np.random.default_rng(seed)
    rates = rng.beta(0.4, 3, (2, 60))

    def sample(n):
        labels = (rng.random(n) < 0.4).astype(int)
        return _draw_rows(rng, rates, labels), labels

    return *sample(200), *sample(4000)


def wide_world(sizes, seed=0):
    """(X, y, X_test, y_test): 10,000 words, training classes of these sizes, and 1,000 test documents."""
    rng = np.random.default_rng(seed)
    rates = np.minimum(0.6, 5 / np.arange(1, 10_001) * np.exp(0.3 * rng.standard_normal((2, 10_000))))
    y, y_test = np.repeat([0, 1], sizes), np.repeat([0, 1], 500)
    return _draw_rows(rng, rates, y), y, _draw_rows(rng, rates, y_test), y_test


def _draw_rows(rng, rates, labels):
    return np.array([rng.random(rates.shape[1]) < rates[label] for label in labels])


def _fit_and_score(fit, safe_scores, X, y, X_test, alpha):
    classes, priors, theta = (np.asarray(part) for part in fit(X.copy(), y.copy(), alpha))
    # In batches, so that an answer which builds an (n, K, d) array stays small.
    batches = np.array_split(X_test.copy(), len(X_test) // BATCH_ROWS)
    with np.errstate(divide="ignore", invalid="ignore"):
        return classes, theta, np.vstack([safe_scores(priors, theta, batch) for batch in batches])


@figure
def beta_update(posterior_a, posterior_b, map_formula):
    from scipy.stats import beta, binom

    formulas = [
        read_formula(text, ["h", "n_k", "a", "b"]) for text in (posterior_a, posterior_b, map_formula)
    ]
    grid = np.linspace(0, 1, 401)

    def draw(h, n_k, a, b):
        h = min(h, n_k)
        new_a, new_b, mode = (formula({"h": h, "n_k": n_k, "a": a, "b": b}) for formula in formulas)
        likelihood = binom.pmf(h, n_k, grid)
        density, mean = beta.pdf(grid, new_a, new_b), beta.mean(new_a, new_b)

        fig, ax = plt.subplots(figsize=(7.5, 3.8), layout="constrained")
        ax.plot(grid, beta.pdf(grid, a, b), color="grey", label=f"prior, Beta({a:g}, {b:g})")
        ax.plot(grid, likelihood / likelihood.mean(), "-.", color="tab:orange", label="likelihood, rescaled")
        ax.fill_between(grid, density, color="tab:blue", alpha=0.3, label="your posterior")
        ax.axvline(mode, color="navy", label=f"your mode, {mode:.3f}")
        ax.axvline(mean, color="navy", linestyle="--", label=f"its mean, {mean:.3f}")
        ax.set(xlabel="rate θ", ylabel="density", ylim=(0, None), title=f"On in {h} of {n_k} rows")
        ax.legend()
        return fig

    explore(
        draw,
        h=Slider(1, 0, 100),
        n_k=Slider(8, 1, 100, label="nₖ"),
        a=Slider(3, 1, 20, step=0.5),
        b=Slider(3, 1, 20, step=0.5),
    )


@figure
def sparse_experiment(fit, safe_scores, count_damage, measure):
    X, y, X_test, y_test = sparse_world()
    columns = []
    for alpha in (0, 1):
        classes, theta, scores = _fit_and_score(fit, safe_scores, X, y, X_test, alpha)
        degenerate, some_vetoed, all_vetoed = count_damage(theta, scores)
        accuracy, _ = measure(classes, scores, y_test)
        columns.append(
            {
                "": f"α = {alpha}",
                "degenerate rates, of 120": degenerate,
                "rows with some class vetoed": some_vetoed,
                "rows with the true class vetoed": np.sum(scores[np.arange(len(y_test)), y_test] == -np.inf),
                "rows with both classes vetoed": all_vetoed,
                "lowest finite score": f"{scores[np.isfinite(scores)].min():.1f}",
                "errors, of 4,000": f"{(1 - accuracy) * len(y_test):.0f}",
                "accuracy": f"{accuracy:.4f}",
            }
        )
    for name in columns[0]:
        print(f"{name:34}" + "".join(f"{column[name]!s:>10}" for column in columns))
    print(f"\nAlways answering class 0 would score {np.mean(y_test == 0):.4f}.")


@figure
def affine_experiment(fit, safe_scores, affine_gap):
    X, y, X_test, _ = sparse_world()
    *_, scores = _fit_and_score(fit, safe_scores, X, y, X_test, 1)
    z = scores[:, 1] - scores[:, 0]
    gaps = [affine_gap(X_test.astype(int), values) for values in (z, np.abs(z))]
    print(f"At α = 1, the log-odds of the 4,000 test rows run from {z.min():.1f} to {z.max():.1f}.")
    print(f"Their gap from an affine function is {gaps[0]:.2g}. Below 1e-9, that is only rounding.")
    print(f"For contrast, their absolute values leave a gap of {gaps[1]:.2g}.")


@figure
def rate_histogram(fit):
    X, y, *_ = wide_world((250, 250))
    bins = np.linspace(0, 1, 51)
    unsmoothed = np.asarray(fit(X.copy(), y.copy(), 0)[2])[0]

    def draw(alpha):
        rates = np.asarray(fit(X.copy(), y.copy(), alpha)[2])[0]
        fig, ax = plt.subplots(figsize=(7.5, 3.4), layout="constrained")
        ax.hist(unsmoothed, bins, color="lightgrey", log=True, label="α = 0")
        ax.hist(rates, bins, color="tab:blue", alpha=0.7, log=True, label=f"α = {alpha:.4g}")
        ax.axvline(0.5, color="black", linestyle=":")
        ax.set(xlabel="rate θ in class 0, from 250 documents", ylabel="words (log scale)", ylim=(0.7, 2e4))
        ax.legend()
        return fig

    explore(draw, alpha=Slider(100, 0.1, 10_000, label="α", log=True))


@figure
def wide_experiment(fit, safe_scores, measure):
    # A tiny run first, so that a missing answer stops here and not under a progress bar.
    X, y, X_test, y_test = sparse_world()
    classes, _, scores = _fit_and_score(fit, safe_scores, X, y, X_test[:BATCH_ROWS], 1)
    measure(classes, scores, y_test[:BATCH_ROWS])

    fig, (left, right) = plt.subplots(1, 2, figsize=(9, 3.6), layout="constrained")
    for sizes, style in (((250, 250), "o-"), ((260, 240), "s--")):
        X, y, X_test, y_test = wide_world(sizes)
        label = f"sizes {sizes[0]}/{sizes[1]}"
        results = []
        for alpha in progress(SWEEP, label):
            classes, _, scores = _fit_and_score(fit, safe_scores, X, y, X_test, alpha)
            results.append(measure(classes, scores, y_test))
        left.semilogx(SWEEP, [accuracy for accuracy, _ in results], style, label=label)
        right.semilogx(SWEEP, [shares[1] for _, shares in results], style, label=label)
    for ax in (left, right):
        ax.axhline(0.5, color="grey", linestyle=":", zorder=0)
    left.set(xlabel="α", ylabel="test accuracy")
    right.set(xlabel="α", ylabel="share predicted to be class 1", ylim=(-0.05, 1.05))
    right.legend()
    return fig
