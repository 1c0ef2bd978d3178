"""The figures of the spam table, drawn from your own functions."""

import matplotlib.pyplot as plt
import numpy as np

from autograder.student import Slider, explore, figure

HAM, SPAM = "tab:blue", "tab:red"
WORDS = ("free", "offer")


def _log_odds(log_joint, priors, theta, emails):
    scores = np.asarray(log_joint(np.array(priors), np.array(theta), np.array(emails, dtype=int)), float)
    return scores[:, 1] - scores[:, 0]


@figure
def waterfall(fit_table, log_joint, counts, sizes):
    from scipy.special import expit

    def draw(free, offer, alpha, prior):
        theta = np.asarray(fit_table(counts.copy(), sizes.copy(), alpha)[1], float)
        email = [free, offer]
        # A fair coin in both classes isolates the prior; equal priors isolate one word.
        steps = [_log_odds(log_joint, [1 - prior, prior], [[0.5], [0.5]], [[1]])[0]]
        steps += [_log_odds(log_joint, [0.5, 0.5], theta[:, [j]], [[email[j]]])[0] for j in range(2)]
        total = _log_odds(log_joint, [1 - prior, prior], theta, [email])[0]
        levels, heights = np.cumsum(steps), [*steps, total]
        names = [f'"{word}" {"present" if on else "absent"}' for word, on in zip(WORDS, email, strict=True)]

        fig, ax = plt.subplots(figsize=(7.5, 4), layout="constrained")
        bars = ax.bar(
            ["prior", *names, "log-odds z"],
            heights,
            bottom=[0, *levels[:-1], 0],
            width=0.6,
            color=[*(SPAM if step > 0 else HAM for step in steps), "dimgrey"],
        )
        ax.bar_label(bars, [f"{height:+.2f}" for height in heights], padding=3)
        ax.hlines(levels, np.arange(3) + 0.3, np.arange(3) + 0.7, color="grey", linestyle=":")
        ax.axhline(0, color="black", linewidth=0.8)
        ax.set(
            ylabel="← ham      log-odds      spam →",
            ylim=(min(-4, *levels) - 1, max(4, *levels) + 1),
            title=f"P(spam) = {expit(total):.3f}, so the filter says {'spam' if total > 0 else 'ham'}",
        )
        return fig

    explore(
        draw,
        free=True,
        offer=False,
        alpha=Slider(1, 0.01, 1000, label="α", log=True),
        prior=Slider(float(sizes[1] / sizes.sum()), 0.005, 0.995, step=0.005, label="prior of spam"),
    )


@figure
def agreement(fit_table, log_joint, linear_form, counts, sizes):
    fig, (square, diagonal) = plt.subplots(1, 2, figsize=(9, 4.2), layout="constrained")
    priors, theta = (np.asarray(part, float) for part in fit_table(counts.copy(), sizes.copy(), 1))
    _draw_boundary(square, log_joint, linear_form, priors, theta)
    _draw_both_routes(diagonal, log_joint, linear_form)
    return fig


def _draw_boundary(ax, log_joint, linear_form, priors, theta):
    corners = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
    w, b = linear_form(priors.copy(), theta.copy())
    grid = np.meshgrid(*[np.linspace(-0.35, 1.35, 30)] * 2)
    plane = np.stack(grid, axis=-1) @ np.asarray(w) + b
    ax.contourf(*grid, plane, levels=[-1e9, 0, 1e9], colors=[HAM, SPAM], alpha=0.12)
    ax.contour(*grid, plane, levels=[0], colors="black")
    backing = {"facecolor": "white", "edgecolor": "none", "pad": 1.5}
    for corner, z in zip(corners, _log_odds(log_joint, priors, theta, corners), strict=True):
        ax.scatter(*corner, s=90, color=SPAM if z > 0 else HAM, marker="^" if z > 0 else "o")
        label = f"{'spam' if z > 0 else 'ham'}, z = {z:+.1f}"
        ax.annotate(label, corner, xytext=(0, 10), textcoords="offset points", ha="center", bbox=backing)
    ax.set(xlabel='"free"', ylabel='"offer"', xticks=[0, 1], yticks=[0, 1], title="Your boundary")


def _draw_both_routes(ax, log_joint, linear_form):
    rng = np.random.default_rng(0)
    priors, theta = np.array([0.75, 0.25]), rng.uniform(0.05, 0.95, (2, 12))
    emails = rng.integers(0, 2, (200, 12))
    direct = _log_odds(log_joint, priors, theta, emails)
    w, b = linear_form(priors, theta)
    affine = emails @ np.asarray(w) + b
    ax.axline((0, 0), slope=1, color="grey", linewidth=1)
    ax.scatter(direct, affine, s=12, color="tab:purple")
    ax.set(
        xlabel="log-odds from log_joint",
        ylabel="w · x + b from linear_form",
        title=f"Largest gap: {np.abs(direct - affine).max():.2g}",
    )
