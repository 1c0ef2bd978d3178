"""Figures on the five-word filter, drawn from your own functions."""

import matplotlib.pyplot as plt
import numpy as np

from autograder.student import Slider, explore, figure

WORDS = ["free", "win", "meeting", "report", "the"]
CLASSES = ["ham", "spam"]
COLOURS = ["tab:blue", "tab:red"]
MOST_WORDS_SHOWN = 24


def _model(word_probabilities, alpha=1.0):
    counts = np.array([[0, 0, 4, 3, 3], [4, 3, 0, 0, 3]])
    return np.array([0.5, 0.5]), np.asarray(word_probabilities(counts, alpha), dtype=float)


def _prefix_counts(tokens):
    """Row t holds the word counts of the first t tokens, starting from none."""
    steps = np.eye(len(WORDS), dtype=int)[tokens]
    return np.vstack([np.zeros(len(WORDS), dtype=int), steps.cumsum(axis=0)])


@figure
def running_log_odds(word_probabilities, log_joints):
    def draw(message, alpha):
        typed = "".join(letter if letter.isalpha() else " " for letter in message.lower()).split()
        known = [word for word in typed if word in WORDS]
        shown = known[:MOST_WORDS_SHOWN]
        prefixes = _prefix_counts([WORDS.index(word) for word in shown])
        scores = np.asarray(log_joints(prefixes, *_model(word_probabilities, alpha)))
        log_odds = scores[:, 1] - scores[:, 0]

        fig, ax = plt.subplots(figsize=(7.5, 3.6), layout="constrained")
        reach = 1.2 * max(4, np.abs(log_odds).max())
        for name, colour, edge in zip(CLASSES, COLOURS, (-reach, reach), strict=True):
            ax.axhspan(0, edge, color=colour, alpha=0.08)
            ax.text(0.01, 0.85 * edge, name, color=colour, va="center", transform=ax.get_yaxis_transform())
        ax.plot(log_odds, color="black", marker="o")
        ax.set_xticks(range(len(log_odds)), ["(prior)", *shown], rotation=45 if len(shown) > 9 else 0)
        title = f"α = {alpha:.2g}: log-odds {log_odds[-1]:+.3f}"
        if len(shown) < len(known):
            title += f" after the first {len(shown)} known words"
        if len(known) < len(typed):
            title += f" (unknown words dropped: {len(typed) - len(known)})"
        ax.set(ylabel="log-odds of spam", ylim=(-reach, reach), title=title)
        return fig

    explore(
        draw,
        message="win win the report meeting report win free",
        alpha=Slider(0.5, 0.01, 100, label="α", log=True),
    )


@figure
def underflow(word_probabilities, log_joints):
    prior, theta = _model(word_probabilities)
    tokens = np.random.default_rng(0).integers(len(WORDS), size=700)
    factors = np.concatenate([[prior[1]], theta[1, tokens]])
    scores = np.asarray(log_joints(_prefix_counts(tokens), prior, theta))[:, 1]

    fig, ax = plt.subplots(figsize=(7.5, 3.8), layout="constrained")
    ax.plot(scores, color="black", linewidth=1, label="your sum of logarithms", zorder=3)
    for kind, colour in ((np.float64, "tab:green"), (np.float32, "tab:orange")):
        product = np.cumprod(factors, dtype=kind)
        alive = np.log(product[product > 0])
        label = f"ln of the raw {kind.__name__} product, which is 0 from token {len(alive)}"
        ax.plot(alive, color=colour, linewidth=5, alpha=0.7, label=label)
        ax.vlines(len(alive), 0, 1, colour, ":", transform=ax.get_xaxis_transform())
    ax.set(xlabel="tokens in the message", ylabel="ln of the joint with spam")
    ax.legend(loc="lower left", framealpha=1)
    return fig


@figure
def samples(word_probabilities, sample_message):
    _, theta = _model(word_probabilities)
    rng = np.random.default_rng(1)
    for k, name in enumerate(CLASSES):
        for _ in range(3):
            message = sample_message(theta, k, 10, rng)
            print(f"{name:>4}:", *(WORDS[int(index)] for index in message))


@figure
def surprise(word_probabilities, log_joints, posteriors, outlier_scores, perplexities):
    prior, theta = _model(word_probabilities)
    rng = np.random.default_rng(2)
    length, messages = 40, 60
    writers = [
        ("ham", theta[0], COLOURS[0], "o"),
        ("spam", theta[1], COLOURS[1], "s"),
        ("stranger", [0.04, 0.44, 0.04, 0.44, 0.04], "black", "x"),
    ]

    fig, (by_class, overall) = plt.subplots(1, 2, figsize=(8.5, 3.9), layout="constrained")
    for name, die, colour, marker in writers:
        X = rng.multinomial(length, die, size=messages)
        scores = np.asarray(log_joints(X, prior, theta))
        style = {"color": colour, "marker": marker, "s": 16, "alpha": 0.6}
        by_class.scatter(*np.transpose(perplexities(X, theta)), label=name, **style)
        p_spam = np.asarray(posteriors(scores))[:, 1]
        overall.scatter(p_spam, outlier_scores(scores, np.full(messages, length)), **style)
    by_class.axline((5, 5), slope=1, color="grey", linestyle=":", label="equally perplexed")
    by_class.set(xlabel="perplexity under ham", ylabel="perplexity under spam")
    overall.set(xlabel="posterior probability of spam", ylabel="outlier score")
    fig.legend(loc="outside lower center", ncols=4)
    return fig
