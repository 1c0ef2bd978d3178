"""Figures on parameter counts, dependence, gaps and streams, drawn from your own functions."""

import math

import matplotlib.pyplot as plt
import numpy as np

from autograder.student import Slider, explore, figure

MOST_FEATURES = 30


def _written(count):
    return f"{count:,.0f}" if count < 10**12 else f"{count:.2e}"


def _plot_counts(names, counts, d, scale):
    """One curve for each model, with its count at `d` in the legend."""
    features = range(1, MOST_FEATURES + 1)
    fig, ax = plt.subplots(figsize=(7.5, 3.8), layout="constrained")
    for name, curve in zip(names, zip(*map(counts, features), strict=True), strict=True):
        label = f"{name}: {_written(curve[d - 1])} at d = {d}"
        ax.plot(features, [scale(count) for count in curve], marker="o", markevery=[d - 1], label=label)
    ax.axvline(d, color="grey", linewidth=0.8)
    ax.set(xlabel="features, d")
    return fig, ax


@figure
def parameter_growth(discrete_counts):
    def draw(m, K, d):
        fig, ax = _plot_counts(["unrestricted", "naive"], lambda d: discrete_counts(K, m, d), d, math.log10)
        ax.axhline(3, color="black", linestyle=":", label="1,000 rows")
        ax.set(ylabel="log₁₀ of the free parameters", title=f"{K} classes, {m} values for each feature")
        ax.legend(loc="upper left")
        return fig

    explore(
        draw,
        m=Slider(2, 2, 10, label="values, m"),
        K=Slider(2, 2, 10, label="classes, K"),
        d=Slider(12, 1, MOST_FEATURES, label="read off at d"),
    )


@figure
def gaussian_growth(gaussian_counts):
    def draw(K, d):
        fig, ax = _plot_counts(["naive", "LDA", "QDA"], lambda d: gaussian_counts(K, d), d, float)
        ax.set(ylabel="free parameters", yscale="log", title=f"Gaussian models of {K} classes")
        ax.legend(loc="upper left")
        return fig

    explore(
        draw, K=Slider(2, 2, 20, label="classes, K"), d=Slider(12, 1, MOST_FEATURES, label="read off at d")
    )


@figure
def pooled_classes():
    noise = np.random.default_rng(0).normal(size=(2, 1000, 2))

    def draw(gap):
        clouds = [noise[0] - gap / 2, noise[1] + gap / 2]
        pooled = np.vstack(clouds)
        fig, (apart, together) = plt.subplots(
            1, 2, figsize=(7.5, 3.9), sharex=True, sharey=True, layout="constrained"
        )
        for k, cloud in enumerate(clouds):
            label = f"class {k}: correlation {np.corrcoef(cloud.T)[0, 1]:.2f}"
            apart.scatter(*cloud.T, s=6, alpha=0.5, marker="o^"[k], label=label)
        label = f"all rows: correlation {np.corrcoef(pooled.T)[0, 1]:.2f}"
        together.scatter(*pooled.T, s=6, alpha=0.5, color="dimgrey", label=label)
        apart.set(title="Class known", ylabel="$x_2$")
        together.set(title="Class unknown")
        for ax in (apart, together):
            ax.set(xlabel="$x_1$", xlim=(-7, 7), ylim=(-7, 7))
            ax.legend(loc="upper left", fontsize="small")
        return fig

    explore(draw, gap=Slider(3.0, 0.0, 6.0, step=0.25, label="gap between the classes"))


@figure
def diagnosis(posteriors_with_gaps):
    illnesses = ["allergy", "cold", "flu"]
    prior = np.array([0.3, 0.55, 0.15])
    theta = np.array([[0.02, 0.3, 0.9, 0.05], [0.25, 0.6, 0.7, 0.2], [0.85, 0.8, 0.2, 0.9]])
    values = {"yes": 1.0, "no": 0.0, "unknown": np.nan}

    def draw(**symptoms):
        row = np.array([[values[answer] for answer in symptoms.values()]])
        gaps_as_off = np.nan_to_num(row)
        bars = {
            "prior": (prior, "lightgrey"),
            "your posterior": (posteriors_with_gaps(row, prior.copy(), theta.copy())[0], "tab:blue"),
            "if unknown meant no": (posteriors_with_gaps(gaps_as_off, prior.copy(), theta.copy())[0], "tan"),
        }
        fig, ax = plt.subplots(figsize=(7.5, 3.4), layout="constrained")
        for place, (label, (heights, colour)) in enumerate(bars.items()):
            drawn = ax.bar(np.arange(3) + 0.27 * (place - 1), heights, 0.26, color=colour, label=label)
            ax.bar_label(drawn, fmt="%.2f")
        ax.set_xticks(range(3), illnesses)
        title = ", ".join(f"{symptom}: {answer}" for symptom, answer in symptoms.items())
        ax.set(ylabel="probability", ylim=(0, 1.08), title=title)
        fig.legend(loc="outside lower center", ncols=3)
        return fig

    unknown_first = ["unknown", "yes", "no"]
    explore(draw, fever=list(values), cough=unknown_first, sneezing=unknown_first, aches=unknown_first)


@figure
def stream(update):
    from sklearn.naive_bayes import BernoulliNB

    rng = np.random.default_rng(3)
    rows, rates = 600, np.array([[0.1, 0.45, 0.8], [0.7, 0.2, 0.92]])
    classes = np.array([0, 1])
    y = (rng.random(rows) < 0.3).astype(int)
    X = (rng.random((rows, 3)) < rates[y]).astype(int)
    single_fit = np.exp(BernoulliNB(alpha=1).fit(X, y).feature_log_prob_)

    def draw(batch):
        sizes, ons = np.zeros(2), np.zeros((2, 3))
        seen, history = [], []
        for start in range(0, rows, batch):
            stop = min(start + batch, rows)
            sizes, ons, theta = update(sizes, ons, X[start:stop].copy(), y[start:stop].copy(), classes, 1)
            sizes, ons = np.array(sizes), np.array(ons)
            seen.append(stop)
            history.append(np.array(theta))
        history = np.array(history)
        fig, axes = plt.subplots(1, 2, figsize=(7.5, 3.4), sharey=True, layout="constrained")
        for k, ax in enumerate(axes):
            ax.plot(seen, history[:, k], marker=".", markersize=3, label=[f"feature {j}" for j in (1, 2, 3)])
            ax.plot([rows] * 3, single_fit[k], "ko", fillstyle="none", markersize=10, label="one fit")
            ax.set(title=f"class {k}", xlabel="rows seen", ylim=(0, 1))
        axes[0].set(ylabel="your estimate of θ")
        fig.legend(*axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=4)
        fig.suptitle(
            f"Largest gap from the single fit at the end: {np.abs(history[-1] - single_fit).max():.6f}"
        )
        return fig

    explore(draw, batch=Slider(10, 1, 200, label="rows in a batch"))
