"""What a notebook imports: visible checks and figures. Needs only an ordinary kernel."""

from autograder.student import check, runs
from autograder.student.figures import Slider, explore, figure, progress

__all__ = ["Slider", "check", "explore", "figure", "progress"]

runs.follow_kernel()
