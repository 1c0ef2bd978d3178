"""What a notebook imports: visible checks and figures. Needs only an ordinary kernel."""

from autograder.student import check
from autograder.student.figures import Slider, explore, figure, progress

__all__ = ["Slider", "check", "explore", "figure", "progress"]
