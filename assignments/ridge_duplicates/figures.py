"""The figures and the experiment of this assignment, drawn from your own functions."""

import matplotlib.pyplot as plt
import numpy as np

from autograder.common.answers import read_formula
from autograder.student import Slider, explore, figure

RIDGE, NAIVE = "tab:blue", "tab:orange"
STRENGTH = Slider(1, 0.01, 100, label="λ", log=True)


def _fit(fit_copies, x, y, c, lam):
    w, b = fit_copies(x.copy(), y.copy(), c, lam)
    return np.asarray(w, dtype=float), np.asarray(b, dtype=float).item()


@figure
def compare_with_one_column(fit_copies, effective_strength, x, y):
    strength_of = read_formula(effective_strength, ["lambda", "c"])
    lines = [
        f"{'':8}{'with c columns':^42} | {'with one column':^26} |",
        f"{'λ':>4}{'c':>4}{'least w':>12}{'greatest w':>12}{'s':>9}{'b':>9}"
        f" | {'strength':>8}{'s':>9}{'b':>9} | agree",
    ]
    for lam, c in [(1, 1), (1, 2), (1, 5), (1, 8), (10, 1), (10, 5)]:
        w, b = _fit(fit_copies, x, y, c, lam)
        strength = strength_of({"lambda": lam, "c": c})
        (lone_w,), lone_b = _fit(fit_copies, x, y, 1, strength)
        agree = np.allclose([w.sum(), b], [lone_w, lone_b], atol=2e-3)
        lines.append(
            f"{lam:4}{c:4}{w.min():12.4f}{w.max():12.4f}{w.sum():9.4f}{b:9.4f}"
            f" | {strength:8.4g}{lone_w:9.4f}{lone_b:9.4f} | {'yes' if agree else 'NO'}"
        )
    print("\n".join(lines))


@figure
def best_split(fit_copies, objective, x, y):
    table = np.column_stack([x, x])
    first_weights = np.linspace(-1.2, 2, 81)

    def draw(lam):
        w, b = _fit(fit_copies, x, y, 2, lam)
        splits = np.column_stack([first_weights, w.sum() - first_weights])
        fig, (plane, valley) = plt.subplots(1, 2, figsize=(9, 4.2), layout="constrained")

        radius = np.linalg.norm(w)
        for scale in (0.5, 1.5, 2):
            plane.add_patch(plt.Circle((0, 0), scale * radius, fill=False, color="lightgrey"))
        plane.add_patch(plt.Circle((0, 0), radius, fill=False, color=RIDGE, lw=2, label="equal penalty"))
        plane.plot(*splits.T, color="black", label=f"equal loss: $w_1 + w_2$ = {w.sum():.3f}")
        plane.plot(*w, "o", color=RIDGE, markeredgecolor="black", label="your fit")
        plane.plot(0, 0, "+", color="grey")
        limits = first_weights[[0, -1]]
        plane.set(xlabel="$w_1$", ylabel="$w_2$", xlim=limits, ylim=limits, aspect="equal")
        plane.legend(loc="upper right", fontsize="small")

        at_fit = objective(w.copy(), b, table.copy(), y.copy(), lam)
        excess = [objective(split, b, table.copy(), y.copy(), lam) - at_fit for split in splits]
        valley.plot(first_weights, excess, color="black")
        valley.plot(w[0], 0, "o", color=RIDGE, markeredgecolor="black")
        valley.set(xlabel="$w_1$, moving along the line", ylabel="J, less its value at your fit")
        valley.set(xlim=limits, ylim=(-0.3, 6))
        fig.suptitle(f"Two identical columns, λ = {lam:.3g}")
        return fig

    explore(draw, lam=STRENGTH)


@figure
def log_odds_against_copies(fit_copies, x, y):
    from sklearn.naive_bayes import BernoulliNB

    columns = range(1, 13)
    truth = np.log(np.sum(y[x == 1] == 1) / np.sum(y[x == 1] == 0))
    naive = []
    for c in columns:
        model = BernoulliNB(alpha=1e-9).fit(np.column_stack([x] * c), y)
        sound, faulty = model.predict_log_proba(np.ones((1, c)))[0]
        naive.append(faulty - sound)

    def draw(lam):
        ridge = []
        for c in columns:
            w, b = _fit(fit_copies, x, y, c, lam)
            ridge.append(np.ones(c) @ w + b)
        fig, (whole, close) = plt.subplots(1, 2, figsize=(9, 3.7), layout="constrained")
        whole.plot(columns, naive, "s-", color=NAIVE, markersize=4, label="naive Bayes")
        for ax in (whole, close):
            ax.plot(columns, ridge, "o-", color=RIDGE, markersize=4, label=f"your ridge fit, λ = {lam:.3g}")
            ax.axhline(truth, color="black", linestyle=":", label="the truth, r")
            ax.set(xlabel="identical columns, c", xticks=columns)
        whole.set(ylabel="log-odds at x = 1", title="Both models")
        whole.legend(loc="upper left")
        close.set(title="Ridge alone", ylim=(min(0, *ridge), 1.1 * max(truth, *ridge)))
        return fig

    explore(draw, lam=STRENGTH)
