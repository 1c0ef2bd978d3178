"""The class's scores in figures: their spread, and how hard and how telling each question was."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from autograder.course.assignment import Question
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


class ScoreTable:
    """A row for each student with a score. What is not yet decided is NaN, and counts in no figure."""

    def __init__(self, questions: Sequence[Question], scored: Sequence[Standing]) -> None:
        self._questions = questions
        rows = [[np.nan if mark.pending else mark.score for mark in standing.marks] for standing in scored]
        self._earned = np.array(rows, dtype=float).reshape(len(scored), len(questions))
        self._waiting = np.isnan(self._earned).sum(axis=0)
        self._earned[:, self._waiting > MOST_PENDING * len(scored)] = np.nan
        self._possible = ~np.isnan(self._earned) * np.array([question.points for question in questions])
        self._total_earned, self._total_possible = np.nansum(self._earned, axis=1), self._possible.sum(axis=1)

    def figures(self) -> list[QuestionFigures]:
        found = []
        for column, question in enumerate(self._questions):
            figures = self._mean(column), self._discrimination(column), int(self._waiting[column])
            found.append(QuestionFigures(question.id, question.title, question.points, *figures))
        return found

    def _mean(self, column: int) -> float | None:
        possible = self._possible[:, column].sum()
        return float(np.nansum(self._earned[:, column]) / possible) if possible else None

    def _discrimination(self, column: int) -> float | None:
        others = self._total_possible - self._possible[:, column]
        rows = (self._possible[:, column] > 0) & (others > 0)
        own = self._earned[rows, column]
        rest = (self._total_earned[rows] - own) / others[rows]
        if len(own) < FEWEST_FOR_DISCRIMINATION or np.isclose([np.ptp(own), np.ptp(rest)], 0).any():
            return None
        return float(np.corrcoef(own, rest)[0, 1])


def histogram(scored: Sequence[Standing], most: float) -> list[Bin]:
    """A score on an edge goes in the bin above it. Extra credit goes in the last."""
    final, provisional = [0] * BINS, [0] * BINS
    for standing in scored:
        place = int(round(BINS * (standing.score or 0) / most, 6)) if most else 0
        (final if standing.status == "graded" else provisional)[min(max(place, 0), BINS - 1)] += 1
    return [Bin(most * n / BINS, most * (n + 1) / BINS, final[n], provisional[n]) for n in range(BINS)]
