"""The class's scores in figures: their spread, and how hard and how telling each question was."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from autograder.course.questions import MasterQuestion
from autograder.gradebook.rule import Standing

BINS = 10
# Fewer students than this give a correlation that is only noise.
FEWEST_FOR_DISCRIMINATION = 10
# Blank answers get their zero at once, so a question's early marks are no fair sample.
MOST_PENDING = 0.1


@dataclass(frozen=True)
class QuestionFigures:
    """`mean` is the share of the points earned. `discrimination` is its correlation with the other questions."""

    id: str
    title: str
    points: float
    mean: float | None
    discrimination: float | None
    # How many answers wait for a marker.
    waiting: int


@dataclass(frozen=True)
class Bin:
    low: float
    high: float
    final: int
    provisional: int


def question_figures(
    questions: Sequence[MasterQuestion], scored: Sequence[Standing]
) -> list[QuestionFigures]:
    """A mark that is not yet decided counts in no figure."""
    # A row for each student and a column for each question, with NaN for such marks.
    rows = [[np.nan if mark.pending else mark.score for mark in standing.marks] for standing in scored]
    earned = np.array(rows, dtype=float).reshape(len(scored), len(questions))
    waiting = np.isnan(earned).sum(axis=0)
    earned[:, waiting > MOST_PENDING * len(scored)] = np.nan
    possible = np.where(np.isnan(earned), 0, [question.points for question in questions])
    found = []
    for column, question in enumerate(questions):
        most = possible[:, column].sum()
        mean = float(np.nansum(earned[:, column]) / most) if most else None
        figures = mean, _discrimination(earned, possible, column), int(waiting[column])
        found.append(QuestionFigures(question.id, question.title, question.points, *figures))
    return found


def _discrimination(earned: np.ndarray, possible: np.ndarray, column: int) -> float | None:
    """The correlation of a question's score with the share earned of all the others."""
    others = possible.sum(axis=1) - possible[:, column]
    rows = (possible[:, column] > 0) & (others > 0)
    own = earned[rows, column]
    rest = (np.nansum(earned[rows], axis=1) - own) / others[rows]
    if len(own) < FEWEST_FOR_DISCRIMINATION or np.isclose([np.ptp(own), np.ptp(rest)], 0).any():
        return None
    return float(np.corrcoef(own, rest)[0, 1])


def histogram(scored: Sequence[Standing], most: float) -> list[Bin]:
    """A score on an edge goes in the bin above it. Extra credit goes in the last."""
    final, provisional = [0] * BINS, [0] * BINS
    for standing in scored:
        place = int(round(BINS * (standing.score or 0) / most, 6)) if most else 0
        counts = final if standing.status == "graded" else provisional
        counts[min(max(place, 0), BINS - 1)] += 1
    return [Bin(most * n / BINS, most * (n + 1) / BINS, final[n], provisional[n]) for n in range(BINS)]
