"""The warm-up's figure, drawn from your own function."""

import matplotlib.pyplot as plt
import numpy as np

from autograder.student import Slider, explore, figure


@figure
def running_estimate(smoothed_rate):
    true_rate = 0.7
    tosses = (np.random.default_rng(4).random(60) < true_rate).astype(int)
    seen = np.arange(1, len(tosses) + 1)

    def draw(alpha):
        estimates = [smoothed_rate(tosses[:n].copy(), alpha) for n in seen]
        fig, ax = plt.subplots(figsize=(7.5, 3.4), layout="constrained")
        ax.axhline(true_rate, color="black", linestyle=":", label="true rate")
        ax.plot(seen, np.cumsum(tosses) / seen, color="grey", label="heads / tosses")
        ax.plot(seen, estimates, color="tab:blue", linewidth=2, label=f"your estimate, α = {alpha:.2g}")
        ax.set(xlabel="tosses seen", ylabel="rate of heads", ylim=(-0.03, 1.03))
        ax.legend(loc="lower right")
        return fig

    explore(draw, alpha=Slider(1, 0.1, 100, label="α", log=True))
