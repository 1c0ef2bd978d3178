"""The figures of this assignment, drawn from your own functions."""

import matplotlib.pyplot as plt
import numpy as np

from autograder.student import Slider, explore, figure

CORRECT, NAIVE = "tab:blue", "tab:orange"
MOST_COLUMNS = 12


@figure
def posterior_against_copies(binary_log_ratio, correct_posterior, naive_posterior):
    columns = range(1, MOST_COLUMNS + 1)

    def draw(rate1, rate0, c, prior):
        log_ratio = np.asarray(binary_log_ratio(np.array([1, 0]), rate0, rate1), dtype=float)
        fig, axes = plt.subplots(1, 2, figsize=(9, 3.7), sharey=True, layout="constrained")
        for posterior, name, style in [
            (correct_posterior, "correct", {"color": CORRECT}),
            (naive_posterior, "naive Bayes", {"color": NAIVE, "marker": "o", "markersize": 4}),
        ]:
            table = np.array([posterior(log_ratio.copy(), prior, count) for count in columns])
            for ax, curve in zip(axes, table.T, strict=True):
                ax.plot(columns, curve, label=f"{name}: {curve[c - 1]:.3f}", **style)
                ax.plot(c, curve[c - 1], "o", color=style["color"], markersize=10, markeredgecolor="black")
        for ax, title in zip(axes, ["The alarm rings (x = 1)", "The alarm is silent (x = 0)"], strict=True):
            ax.axhline(0.5, color="black", linestyle=":")
            ax.set(title=title, xlabel="identical columns, c", xticks=columns, ylim=(-0.04, 1.04))
            ax.legend(title=f"at c = {c}")
        axes[0].set_ylabel("P(faulty)")
        return fig

    explore(
        draw,
        rate1=Slider(0.75, 0.05, 0.95, 0.05, "P(x = 1 | faulty)"),
        rate0=Slider(0.45, 0.05, 0.95, 0.05, "P(x = 1 | sound)"),
        c=Slider(5, 1, MOST_COLUMNS),
        prior=Slider(0.5, 0.05, 0.95, 0.05, "prior of a fault"),
    )


@figure
def paired_curves(gaussian_log_ratio, correct_posterior, naive_posterior):
    x = np.linspace(1, 5, 2001)
    marked = 4.0
    log_ratio = np.asarray(gaussian_log_ratio(x.copy(), 2, 1, 4, 1), dtype=float)

    def draw(c, prior):
        fig, ax = plt.subplots(figsize=(8, 4), layout="constrained")
        crossings = []
        for posterior, name, colour in [
            (correct_posterior, "correct", CORRECT),
            (naive_posterior, f"naive Bayes, c = {c}", NAIVE),
        ]:
            curve = np.asarray(posterior(log_ratio.copy(), prior, c), dtype=float)
            crossings.append(x[np.argmin(np.abs(curve - 0.5))])
            ax.plot(x, curve, color=colour, linewidth=2, label=name)
            ax.axvline(crossings[-1], color=colour, linestyle="--", linewidth=1)
            ax.plot(marked, np.interp(marked, x, curve), "o", color=colour, markeredgecolor="black")
        ax.plot([], [], "o", color="white", markeredgecolor="black", label=f"the pump at x = {marked:g}")
        ax.axvspan(*sorted(crossings), color="grey", alpha=0.25, label="the labels differ")
        ax.axhline(0.5, color="black", linestyle=":")
        ax.set(xlabel="vibration, x", ylabel="P(faulty)", xlim=(x[0], x[-1]), ylim=(-0.03, 1.03))
        ax.grid(alpha=0.25)
        ax.legend(loc="upper left")
        return fig

    explore(draw, c=Slider(2, 1, MOST_COLUMNS), prior=Slider(0.4, 0.05, 0.95, 0.05, "prior of a fault"))
