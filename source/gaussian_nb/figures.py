"""Figures and experiments for Gaussian naive Bayes, drawn from your own functions."""

from string import ascii_lowercase

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.patches import Ellipse

from autograder.student import Slider, explore, figure

COLOURS = ["tab:blue", "tab:orange"]
SHADES = ["#e1edf6", "#ffeedd"]
MARKERS = ["o", "s"]
SIDE = np.linspace(0, 7, 71)
GRID = np.stack(np.meshgrid(SIDE, SIDE), axis=-1).reshape(-1, 2)


@figure
def twelve_points(X, y):
    fig, ax = plt.subplots(figsize=(4.8, 4.6), layout="constrained")
    _draw_points(ax, X, y)
    _draw_query(ax, [3, 3])
    ax.grid(alpha=0.25)
    ax.legend(loc="upper center", ncols=3)
    return fig


@figure
def product_of_bells(X, y, fit, class_scores):
    _, priors, means, variances = _fitted(fit, X, y)
    bells = [np.exp(_log_densities(class_scores, SIDE, priors, means, variances, j)[:, 0]) for j in (0, 1)]
    rows = X[y == 0]

    fig, axes = plt.subplot_mosaic(
        [["top", "."], ["main", "side"]],
        figsize=(5.8, 5.8),
        width_ratios=[4, 1],
        height_ratios=[1, 4],
        layout="constrained",
    )
    main, top, side = axes["main"], axes["top"], axes["side"]
    main.contourf(SIDE, SIDE, np.outer(bells[1], bells[0]), levels=8, cmap="Blues", alpha=0.6)
    main.scatter(*rows.T, color=COLOURS[0], edgecolor="black")
    main.set(xlabel="$x_1$", ylabel="$x_2$", xlim=(0, 7), ylim=(0, 7))
    top.plot(SIDE, bells[0])
    top.plot(rows[:, 0], np.zeros(len(rows)), "|", color="black", markersize=12)
    top.set(xlim=(0, 7), xticklabels=[], ylabel=r"$p(x_1 \mid 0)$")
    side.plot(bells[1], SIDE)
    side.plot(np.zeros(len(rows)), rows[:, 1], "_", color="black", markersize=12)
    side.set(ylim=(0, 7), yticklabels=[], xlabel=r"$p(x_2 \mid 0)$")
    fig.suptitle("Class 0: two bells and their product")
    return fig


@figure
def decision_map(X, y, fit, class_scores, posteriors, predict):
    classes, priors, means, variances = _fitted(fit, X, y)

    def score(rows):
        return np.asarray(class_scores(rows.copy(), priors, means, variances))

    log_odds = np.diff(score(GRID)).reshape(len(SIDE), len(SIDE))
    wrong = np.asarray(predict(score(X), classes)) != y

    def draw(x1, x2):
        query = np.array([[x1, x2]])
        fig, (ax, panel) = plt.subplots(1, 2, figsize=(9.6, 5.2), width_ratios=[5, 4], layout="constrained")
        ax.contourf(SIDE, SIDE, log_odds, levels=[-1e9, 0, 1e9], colors=SHADES)
        ax.contour(SIDE, SIDE, log_odds, levels=[0], colors="black")
        _draw_ellipses(ax, means, variances)
        _draw_points(ax, X, y)
        ax.scatter(*X[wrong].T, s=230, facecolor="none", edgecolor="crimson", label="misclassified")
        _draw_query(ax, query[0])
        fig.legend(loc="outside lower left", ncols=4, frameon=False)

        first, second = (
            _log_densities(class_scores, query[:, j], priors, means, variances, j) for j in (0, 1)
        )
        terms = {
            "log prior": np.log(priors),
            "log density of $x_1$": first[0],
            "log density of $x_2$": second[0],
            "score": score(query)[0],
            "posterior": posteriors(score(query))[0],
        }
        _draw_table(
            panel, terms, f"The query ({x1:.1f}, {x2:.1f}) gets class {predict(score(query), classes)[0]}"
        )
        return fig

    explore(draw, x1=Slider(4.5, 0.0, 7.0, 0.1, "query x₁"), x2=Slider(6.0, 0.0, 7.0, 0.1, "query x₂"))


@figure
def iris_comparison(fit, class_scores, posteriors, predict):
    from sklearn.datasets import load_iris
    from sklearn.model_selection import train_test_split
    from sklearn.naive_bayes import GaussianNB

    iris = load_iris()
    species = iris.target_names[iris.target]
    train, test, train_labels, test_labels = train_test_split(
        iris.data, species, test_size=0.3, random_state=0, stratify=species
    )
    classes, *parameters = _fitted(fit, train, train_labels)
    scores = np.asarray(class_scores(test.copy(), *parameters))
    yours = np.asarray(predict(scores.copy(), classes))
    library = GaussianNB().fit(train, train_labels)
    gap = np.abs(posteriors(scores) - library.predict_proba(test)).max()

    print(f"Your model is right on {np.sum(yours == test_labels)} of {len(test)} test flowers.")
    print(f"It gives the same label as GaussianNB to {np.sum(yours == library.predict(test))} of them.")
    print(f"The largest gap between your probabilities and GaussianNB's is {gap:.1e}.")


@figure
def stuck_sensor(X, y, fit, class_scores, posteriors, floor_variances):
    train = np.column_stack([X, np.where(y == 0, 2, np.arange(len(y)) % 5)])
    queries = np.array([[3, 3, reading] for reading in (2, 2.01, 3)])
    _, priors, means, variances = _fitted(fit, train, y)
    choices = {
        "no floor": variances,
        "ε = 1e-9": floor_variances(variances.copy(), train),
        "ε = 0.1": floor_variances(variances.copy(), train, 0.1),
    }

    print("P(class 1) at a reading of" + "".join(f"{reading:>10g}" for reading in queries[:, 2]))
    for name, floored in choices.items():
        try:
            with np.errstate(all="ignore"):
                scores = np.asarray(class_scores(queries.copy(), priors, means, np.asarray(floored)))
                cells = "".join(f"{row[1]:>10.5f}" for row in posteriors(scores))
        except (ArithmeticError, ValueError) as error:
            # Where NumPy gives NaN for a zero variance, `math` and SciPy may raise.
            cells = f"   {type(error).__name__}"
        print(f"{name:>26}{cells}")


def _fitted(fit, X, y):
    return [np.asarray(part) for part in fit(X.copy(), y.copy())]


def _log_densities(class_scores, values, priors, means, variances, feature):
    """One feature's share of the scores, with a row for each value and a column for each class."""
    alone = class_scores(values[:, None].copy(), priors, means[:, [feature]], variances[:, [feature]])
    return np.asarray(alone) - np.log(priors)


def _draw_points(ax, X, y):
    for k in (0, 1):
        ax.scatter(*X[y == k].T, color=COLOURS[k], marker=MARKERS[k], label=f"class {k}", zorder=3)
    for letter, point in zip(ascii_lowercase, X, strict=False):
        ax.annotate(letter, point, xytext=(-15, 6), textcoords="offset points")
    ax.set(xlabel="$x_1$", ylabel="$x_2$", xlim=(0, 7), ylim=(0, 7), aspect="equal")


def _draw_query(ax, point):
    ax.scatter(*point, marker="*", s=170, color="black", label="query", zorder=4, clip_on=False)


def _draw_ellipses(ax, means, variances):
    for mean, sds, colour in zip(means, np.sqrt(variances), COLOURS, strict=True):
        ax.scatter(*mean, marker="+", s=150, color=colour, linewidth=2)
        for radius, style in ((1, "-"), (2, "--")):
            ax.add_patch(Ellipse(mean, *(2 * radius * sds), fill=False, color=colour, linestyle=style))


def _draw_table(ax, terms, title):
    cells = [[name, *(f"{value:.4f}" for value in pair)] for name, pair in terms.items()]
    table = ax.table(
        cells,
        colLabels=["", "class 0", "class 1"],
        colColours=["white", *SHADES],
        colWidths=[0.48, 0.26, 0.26],
        bbox=(0, 0.25, 1, 0.55),
    )
    table.auto_set_font_size(False)
    table.set_fontsize(11)
    ax.set_title(title, y=0.83)
    ax.axis("off")
