"""Figures and experiments on Gaussian boundaries, drawn from your own functions."""

import matplotlib.pyplot as plt
import numpy as np

from autograder.student import Slider, explore, figure

COLOURS = ["tab:blue", "tab:orange"]
MARKERS = ["o", "s"]
REACH = 5
SIDE = np.linspace(-REACH, REACH, 81)
GRID = np.stack(np.meshgrid(SIDE, SIDE), axis=-1).reshape(-1, 2)


@figure
def two_bells(thresholds, bayes_error):
    from scipy.special import expit
    from scipy.stats import norm

    x = np.linspace(-15, 21, 7201)
    left, right = -4, 10

    def draw(duplicate_the_feature, **sliders):
        # Two sliders that show the same number can differ in the last bit.
        mean0, sd0, mean1, sd1, prior1 = setting = [round(value, 2) for value in sliders.values()]
        curves = [(1 - prior1) * norm.pdf(x, mean0, sd0), prior1 * norm.pdf(x, mean1, sd1)]
        cuts = sorted(thresholds(*setting))
        title = f"Bayes error {float(bayes_error(*setting, list(cuts))):.4f}"
        believed = _as_if_duplicated(*setting) if duplicate_the_feature else setting

        def posterior(mean0, sd0, mean1, sd1, prior1):
            return expit(
                np.log(prior1 / (1 - prior1)) + norm.logpdf(x, mean1, sd1) - norm.logpdf(x, mean0, sd0)
            )

        fig, (top, bottom) = plt.subplots(
            2, figsize=(8, 5.2), sharex=True, height_ratios=[3, 2], layout="constrained"
        )
        lost = np.where(posterior(*believed) > 0.5, *curves)
        bottom.plot(x, posterior(*setting), color="black", label="correct")
        if duplicate_the_feature:
            cuts = sorted(thresholds(*believed))
            title += f"; error with the copy {lost.sum() * (x[1] - x[0]):.3f}"
            bottom.plot(x, posterior(*believed), color="tab:purple", label="with the copy")
            bottom.legend(loc="lower right")
        for k in (0, 1):
            top.plot(x, curves[k], color=COLOURS[k], label=f"class {k}")
        top.fill_between(x, lost, color="crimson", alpha=0.3, linewidth=0, label="error")
        for ax in (top, bottom):
            for cut in cuts:
                ax.axvline(cut, color="grey", linestyle="--")
        listed = ", ".join(f"{cut:.3f}" for cut in cuts) or "none"
        top.set(title=f"Thresholds: {listed}.  {title}", ylabel="prior × density", ylim=(0, None))
        top.legend(loc="upper right")
        bottom.axhline(0.5, color="grey", linestyle=":")
        bottom.set(xlabel="$x$", ylabel=r"$P(1 \mid x)$", xlim=(left, right), ylim=(-0.03, 1.03))
        return fig

    explore(
        draw,
        mean0=Slider(2.0, 0.0, 6.0, 0.1, "mean of class 0"),
        sd0=Slider(1.0, 0.3, 3.0, 0.1, "SD of class 0"),
        mean1=Slider(4.0, 0.0, 6.0, 0.1, "mean of class 1"),
        sd1=Slider(1.0, 0.3, 3.0, 0.1, "SD of class 1"),
        prior1=Slider(0.5, 0.02, 0.98, 0.02, "prior of class 1"),
        duplicate_the_feature=False,
    )


@figure
def three_models(fit_gaussians, gaussian_scores, linear_rule, angle_between):
    rng = np.random.default_rng(0)
    means, covariance = np.array([[-1.0, 0], [1, 0]]), np.array([[3, 2.7], [2.7, 3]])

    def sample(n):
        labels = rng.integers(0, 2, n)
        return means[labels] + _correlate(rng.standard_normal((n, 2)), covariance), labels

    (train, train_labels), (test, test_labels) = sample(400), sample(20_000)
    models = {
        name: [np.asarray(part) for part in fit_gaussians(train.copy(), train_labels.copy(), model)[1:]]
        for name, model in (("naive Bayes", "naive"), ("LDA", "lda"), ("QDA", "qda"))
    }
    models["true rule"] = [np.array([0.5, 0.5]), means, np.array([covariance, covariance])]

    fig, axes = plt.subplots(1, 4, figsize=(11.5, 3.8), sharey=True, layout="compressed")
    for ax, (name, parameters) in zip(axes, models.items(), strict=True):
        accuracy = np.mean(np.argmax(gaussian_scores(test.copy(), *parameters), axis=1) == test_labels)
        _draw_clouds(ax, train, train_labels)
        _draw_boundary(ax, np.diff(gaussian_scores(GRID.copy(), *parameters)), "black", "-")
        ax.set_title(f"{name}: accuracy {accuracy:.4f}")
        ax.label_outer()
    axes[0].legend(loc="upper left")

    priors, fitted_means, (pooled, _) = models["LDA"]
    (diagonal, _), (full, _) = _both_rules(linear_rule, fitted_means, pooled, priors[1])
    angle = float(angle_between(diagonal, full))
    fig.suptitle(f"Keeping only the diagonal of the pooled covariance turns LDA's weights by {angle:.1f}°")
    return fig


@figure
def two_clouds(linear_rule, angle_between, midpoint_accuracy):
    noise = np.random.default_rng(1).standard_normal((500, 2))
    labels = np.arange(len(noise)) % 2
    styles = [("naive Bayes", "crimson", "--"), ("LDA", "black", "-")]

    def draw(rho, phi, gap):
        covariance = np.array([[1, rho], [rho, 1]])
        delta = gap * np.array([np.cos(np.radians(phi)), np.sin(np.radians(phi))])
        means = np.array([-delta / 2, delta / 2])
        rules = _both_rules(linear_rule, means, covariance, 0.5)
        accuracies = [float(midpoint_accuracy(w.copy(), delta.copy(), covariance.copy())) for w, _ in rules]

        fig, ax = plt.subplots(figsize=(5.8, 6), layout="constrained")
        _draw_clouds(ax, means[labels] + _correlate(noise, covariance), labels)
        ax.annotate("", means[1], means[0], arrowprops={"arrowstyle": "->", "linewidth": 2})
        # The dashed line goes on top, so that both show where they coincide.
        for k in (1, 0):
            (w, b), accuracy, (name, colour, style) = rules[k], accuracies[k], styles[k]
            _draw_boundary(ax, GRID @ w + b, colour, style)
            ax.plot([], [], color=colour, linestyle=style, label=f"{name}: accuracy {accuracy:.4f}")
        angle, loss = float(angle_between(rules[0][0], rules[1][0])), accuracies[1] - accuracies[0]
        ax.set_title(f"Angle between the weights {angle:.2f}°, accuracy loss {loss:z.5f}")
        fig.legend(loc="outside lower center", ncols=2, frameon=False)
        return fig

    explore(
        draw,
        rho=Slider(0.85, -0.95, 0.95, 0.05, "correlation ρ"),
        phi=Slider(0, 0, 180, label="direction φ (degrees)"),
        gap=Slider(2.0, 0.5, 5.0, 0.1),
    )


def _as_if_duplicated(mean0, sd0, mean1, sd1, prior1):
    """The one-feature setting that has the posterior of a model that sees the feature twice.

    The square of a bell is a bell with half the variance, times a factor proportional to 1 / SD.
    """
    weight0, weight1 = (1 - prior1) / sd0, prior1 / sd1
    return mean0, sd0 / np.sqrt(2), mean1, sd1 / np.sqrt(2), weight1 / (weight0 + weight1)


def _both_rules(linear_rule, means, covariance, prior1):
    """(w, b) from the diagonal of the covariance, then from all of it."""
    matrices = np.diag(np.diag(covariance)), covariance.copy()
    rules = [linear_rule(*means.copy(), matrix, prior1) for matrix in matrices]
    return [(np.asarray(w), b) for w, b in rules]


def _correlate(noise, covariance):
    return noise @ np.linalg.cholesky(covariance).T


def _draw_clouds(ax, X, y):
    for k in (0, 1):
        ax.scatter(*X[y == k].T, color=COLOURS[k], marker=MARKERS[k], s=10, alpha=0.5, label=f"class {k}")
    ax.set(xlabel="$x_1$", ylabel="$x_2$", xlim=(-REACH, REACH), ylim=(-REACH, REACH), aspect="equal")


def _draw_boundary(ax, log_odds, colour, style):
    ax.contour(
        SIDE, SIDE, log_odds.reshape(len(SIDE), len(SIDE)), levels=[0], colors=colour, linestyles=style
    )
