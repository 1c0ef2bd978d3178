"""Figures and simulated worlds for the multinomial model, drawn from your own functions."""

import matplotlib.pyplot as plt
import numpy as np

from autograder.student import Slider, explore, figure

CORNERS = np.array([[0, 0], [1, 0], [0.5, np.sqrt(3) / 2]])
VOCABULARY_SIZE = 20


def count_world(n, rng):
    """Documents of 60 tokens, in which each class slightly prefers its own ten words."""
    y = rng.integers(0, 2, n)
    owner = np.repeat([0, 1], VOCABULARY_SIZE // 2)
    return rng.multinomial(60, np.where(owner == y[:, None], 0.06, 0.04)), y


def presence_world(n, rng):
    """Documents without repeats, in which class 1 is likelier to use every word."""
    y = rng.integers(0, 2, n)
    return rng.binomial(1, np.where(y == 1, 0.5, 0.2)[:, None], (n, VOCABULARY_SIZE)), y


@figure
def simplex(fit_multinomial):
    steps = 60
    grid = np.array([(i, j, steps - i - j) for i in range(steps + 1) for j in range(steps + 1 - i)])
    # Just inside the edges, where the logarithm is finite.
    grid = np.clip(grid / steps, 1e-4, None)

    def draw(alpha, goal, vote, team):
        counts = np.array([goal, vote, team])

        def estimate(pseudo_count):
            _, _, theta = fit_multinomial(np.array([counts, [1, 1, 1]]), np.array([0, 1]), pseudo_count)
            return np.asarray(theta, dtype=float)[0]

        path = np.array([estimate(value) for value in [0, *np.geomspace(0.01, 1000, 30)]]) @ CORNERS
        smoothed = estimate(alpha)
        height = np.log(grid) @ counts
        fig, ax = plt.subplots(figsize=(7.5, 4.6), layout="constrained")
        shading = ax.tricontourf(
            *(grid @ CORNERS).T, height - height.max(), np.arange(-8, 0.1, 0.5), cmap="Blues", extend="min"
        )
        fig.colorbar(shading, label="log-likelihood, relative to its peak", shrink=0.8)
        ax.fill(*CORNERS.T, fill=False, edgecolor="black")
        ax.plot(*path.T, color="tab:orange", label="path as α grows")
        marker = {"markeredgecolor": "black", "linestyle": "none", "clip_on": False}
        ax.plot(*path[0], "*", color="white", markersize=15, label="α = 0", **marker)
        ax.plot(*CORNERS.mean(axis=0), "s", color="lightgrey", label="uniform", **marker)
        ax.plot(
            *smoothed @ CORNERS, "o", color="tab:orange", markersize=9, label=f"α = {alpha:.2g}", **marker
        )
        for word, corner, lift in zip(["goal", "vote", "team"], CORNERS, [-18, -18, 8], strict=True):
            ax.annotate(word, corner, (0, lift), textcoords="offset points", ha="center")
        ax.set(aspect="equal", xlim=(-0.1, 1.1), ylim=(-0.1, 0.97))
        ax.set_title("Your θ = (" + ", ".join(f"{value:.3f}" for value in smoothed) + ")")
        ax.axis("off")
        ax.legend(loc="upper left", frameon=False)
        return fig

    explore(
        draw,
        alpha=Slider(2, 0.01, 100, label="α", log=True),
        goal=Slider(8, 1, 30),
        vote=Slider(3, 0, 30),
        team=Slider(1, 0, 30),
    )


@figure
def word_weights(fit_multinomial, class_scores, log_posteriors, linear_rule, X, y, query, words):
    def draw(alpha):
        _, prior, theta = map(np.asarray, fit_multinomial(X.copy(), y.copy(), alpha))
        w, b = linear_rule(prior, theta)
        terms = np.append(query[0] * w, b)
        sport, politics = log_posteriors(np.asarray(class_scores(query.copy(), prior, theta)))[0]
        names = [f"{word} × {count}" for word, count in zip(words, query[0], strict=True)]
        fig, (left, right) = plt.subplots(1, 2, figsize=(9, 3.4), layout="constrained")
        _signed_bars(left, words, w, "Weight of one token")
        _signed_bars(right, [*names, "b"], terms, "Terms for the query")
        fig.suptitle(
            f"α = {alpha:.2g}: log-odds {terms.sum():.3f} by your rule, "
            f"{politics - sport:.3f} by your log posteriors"
        )
        return fig

    explore(draw, alpha=Slider(0.5, 0.01, 100, label="α", log=True))


def _signed_bars(ax, names, values, title):
    bars = ax.barh(names, values, color=["tab:orange" if value > 0 else "tab:blue" for value in values])
    ax.bar_label(bars, fmt="%.2f", padding=3)
    ax.axvline(0, color="black", linewidth=0.8)
    reach = 1.3 * max(np.abs(values).max(), 1)
    ax.set(title=title, xlabel="← sport      log-odds      politics →", xlim=(-reach, reach))
    ax.invert_yaxis()


@figure
def two_worlds(race, fit_multinomial, class_scores, presence_log_odds):
    def multinomial(X_train, y_train, X_test):
        _, prior, theta = map(np.asarray, fit_multinomial(X_train, y_train, 1.0))
        return np.diff(class_scores(X_test, prior, theta))[:, 0]

    def bernoulli(X_train, y_train, X_test):
        return np.asarray(presence_log_odds(X_train, y_train, X_test, 1.0))

    def draw(sample):
        rng = np.random.default_rng(sample)
        fig, axes = plt.subplots(1, 2, figsize=(8, 3.4), sharey=True, layout="constrained")
        worlds = {"Count world": count_world, "Presence world": presence_world}
        for ax, (name, world) in zip(axes, worlds.items(), strict=True):
            accuracies = race(multinomial, bernoulli, *world(500, rng), *world(4000, rng))
            bars = ax.bar(["multinomial", "Bernoulli"], accuracies, color=["tab:blue", "tab:orange"])
            ax.bar_label(bars, fmt="%.3f", padding=2)
            ax.axhline(0.5, color="black", linestyle=":", label="guessing")
            ax.set(title=name, ylim=(0, 1.05))
        axes[0].set_ylabel("test accuracy")
        axes[0].legend(loc="upper right")
        return fig

    explore(draw, sample=Slider(1, 1, 20))
