"""Experiments on the breast-cancer data, run with your own functions."""

import functools

import matplotlib.pyplot as plt
import numpy as np

from autograder.student import Slider, explore, figure

BINS = 5


@functools.cache
def _tumours():
    from sklearn.datasets import load_breast_cancer

    return load_breast_cancer()


def _split(split_rows, seed=0):
    return split_rows(_tumours().data.copy(), _tumours().target.copy(), seed)


def _probability(z):
    from scipy.special import expit

    return expit(np.asarray(z, dtype=float))


def _print_table(rows):
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(str(cell).rjust(width) for cell, width in zip(row, widths, strict=True)))


def _draw_reliability(ax, table, title):
    mean_p, fraction, count = (np.asarray(part) for part in table)
    ax.plot([0, 1], [0, 1], color="grey", linestyle=":")
    ax.scatter(mean_p, fraction, s=15 + 2 * count, color="tab:blue", alpha=0.7)
    for x, height, rows in zip(mean_p, fraction, count, strict=True):
        lift = 4 + np.sqrt(15 + 2 * rows) / 2
        ax.annotate(f"{rows:g}", (x, height), (0, lift), textcoords="offset points", ha="center", size=8)
    ax.set(xlim=(-0.1, 1.1), ylim=(-0.1, 1.2), yticks=[0, 0.5, 1], xlabel="mean P(benign)", title=title)


@figure
def correlations():
    tumours = _tumours()
    fig, axes = plt.subplots(1, 2, figsize=(10.5, 4.9), sharey=True, layout="constrained")
    for label, ax in enumerate(axes):
        within_class = np.corrcoef(tumours.data[tumours.target == label], rowvar=False)
        image = ax.imshow(within_class, cmap="RdBu_r", vmin=-1, vmax=1)
        ax.set(title=f"class {label}: {tumours.target_names[label]}", xlabel="the same 30 columns", xticks=[])
    axes[0].set_yticks(range(30), tumours.feature_names, size=8)
    fig.colorbar(image, ax=axes, label="correlation within the class", shrink=0.8)
    return fig


@figure
def copies_table(split_rows, naive_log_odds, confidence_report, clipped_log_loss, exact_log_loss):
    X_train, X_test, y_train, y_test = _split(split_rows)
    log_odds = {c: np.asarray(naive_log_odds(X_train, y_train, X_test, c)) for c in (1, 2, 3)}
    rows = [["c", "accuracy", "changed", "extreme", "extreme errors", "clipped loss", "exact loss", "Brier"]]
    for c, z in log_odds.items():
        p = _probability(z)
        report = confidence_report(p, y_test, _probability(log_odds[1]))
        counts = [report[key] for key in ("changed", "extreme", "extreme_errors")]
        losses = clipped_log_loss(p, y_test), exact_log_loss(z, y_test), np.mean((p - y_test) ** 2)
        rows.append([c, f"{report['accuracy']:.4f}", *counts, *(f"{loss:.4f}" for loss in losses)])
    print(f"Gaussian naive Bayes on {len(y_test)} test rows, with c copies of every column:\n")
    _print_table(rows)


@figure
def flips_over_splits(split_rows, naive_log_odds, confidence_report):
    def changed(seed):
        X_train, X_test, y_train, y_test = _split(split_rows, seed)
        before, *after = (_probability(naive_log_odds(X_train, y_train, X_test, c)) for c in (1, 2, 3))
        return [int(confidence_report(p, y_test, before)["changed"]) for p in after]

    flips = np.array([changed(seed) for seed in range(100)])
    values = np.arange(flips.max() + 1)
    fig, ax = plt.subplots(figsize=(7, 3.2), layout="constrained")
    for c, column, shift in zip((2, 3), flips.T, (-0.2, 0.2), strict=True):
        label = f"c = {c}: some decision changes in {np.count_nonzero(column)} splits"
        ax.bar_label(ax.bar(values + shift, np.bincount(column, minlength=len(values)), 0.4, label=label))
    ax.set(xticks=values, xlabel="test decisions changed by the copies", ylabel="splits", ylim=(0, 108))
    ax.legend()
    return fig


@figure
def confidence_explorer(split_rows, naive_log_odds, confidence_report, reliability):
    X_train, X_test, y_train, y_test = _split(split_rows)

    def draw(c):
        p = _probability(naive_log_odds(X_train, y_train, X_test, c))
        fig, (left, middle, right) = plt.subplots(
            1, 3, figsize=(10.5, 3.5), width_ratios=[3, 3, 2], layout="constrained"
        )
        by_class, names = [p[y_test == 0], p[y_test == 1]], ["truly malignant", "truly benign"]
        left.hist(by_class, 2 * BINS, (0, 1), log=True, color=["tab:orange", "tab:blue"], label=names)
        left.set(xlabel="P(benign)", ylabel="test rows (log scale)", ylim=(0.6, 200))
        left.set_title(f"Posteriors, c = {c}")
        left.legend(loc="upper center")
        _draw_reliability(middle, reliability(p, y_test, BINS), "Reliability, with row counts")
        middle.set_ylabel("fraction benign")

        report = confidence_report(p, y_test, p)
        doubts = np.sort(np.minimum(p, 1 - p))[: int(report["extreme"])]
        errors = [doubts.sum(), report["extreme_errors"]]
        right.bar_label(right.bar(["expected", "made"], errors, color=["grey", "tab:red"]), fmt="%.2g")
        right.set(title=f"{report['extreme']} extreme answers", ylabel="errors")
        right.margins(y=0.12)
        return fig

    explore(draw, c=Slider(1, 1, 10, label="copies c"))


@figure
def remedies(split_rows, naive_log_odds, logistic, calibrated, confidence_report, log_loss, reliability):
    X_train, X_test, y_train, y_test = _split(split_rows)
    naive = _probability(naive_log_odds(X_train, y_train, X_test, 1))
    models = {
        "naive Bayes": naive,
        "sigmoid calibration": np.asarray(calibrated(X_train, y_train, X_test, "sigmoid")),
        "isotonic calibration": np.asarray(calibrated(X_train, y_train, X_test, "isotonic")),
        "logistic regression": np.asarray(logistic(X_train, y_train, X_test)),
    }
    rows = [["", f"right, of {len(y_test)}", "extreme", "extreme errors", "clipped loss"]]
    fig, axes = plt.subplots(1, 4, figsize=(11.5, 3.2), sharey=True, layout="constrained")
    for ax, (name, p) in zip(axes, models.items(), strict=True):
        report = confidence_report(p, y_test, naive)
        right = round(report["accuracy"] * len(y_test))
        rows.append([name, right, report["extreme"], report["extreme_errors"], f"{log_loss(p, y_test):.4f}"])
        _draw_reliability(ax, reliability(p, y_test, BINS), name)
    axes[0].set_ylabel("fraction benign")
    _print_table(rows)
    return fig


def _platt_on_log_odds(naive_log_odds, X_train, y_train, X_test):
    """Each test row's probability of class 1, from a sigmoid map that is fitted to the log-odds."""
    from sklearn.base import BaseEstimator, ClassifierMixin
    from sklearn.calibration import CalibratedClassifierCV

    class LogOddsModel(ClassifierMixin, BaseEstimator):
        def fit(self, X, y):
            self.rows_, self.labels_, self.classes_ = X, y, np.unique(y)
            return self

        def decision_function(self, X):
            return np.asarray(naive_log_odds(self.rows_, self.labels_, X, 1))

        def predict(self, X):
            return self.classes_[(self.decision_function(X) > 0).astype(int)]

    _, benign = CalibratedClassifierCV(LogOddsModel()).fit(X_train, y_train).predict_proba(X_test).T
    return benign


@figure
def platt_inputs(split_rows, naive_log_odds, calibrated, log_loss):
    X_train, X_test, y_train, y_test = _split(split_rows)
    z = np.asarray(naive_log_odds(X_train, y_train, X_test, 1))
    maps = [
        ("probability", "o", np.asarray(calibrated(X_train, y_train, X_test, "sigmoid"))),
        ("log-odds", "x", _platt_on_log_odds(naive_log_odds, X_train, y_train, X_test)),
    ]
    fig, ax = plt.subplots(figsize=(8, 3.8), layout="constrained")
    for name, marker, p in maps:
        ax.plot(z, p, marker, markersize=4, label=f"fitted to the {name}: log loss {log_loss(p, y_test):.3f}")
    ax.set_xscale("symlog", linthresh=10)
    ax.set(xlabel="naive log-odds of a test row (log scale beyond ±10)", ylabel="calibrated P(benign)")
    ax.set(title="Two sigmoid maps", ylim=(-0.03, 1.03))
    ax.legend(loc="upper left")
    return fig
