"""A graded quiz, as the cells and marks that the course needs."""

import json
from dataclasses import dataclass
from pathlib import Path

from autograder.practice.bank import Bank, QuizVariant
from autograder.practice.question import Marking


@dataclass(frozen=True)
class GradedQuestion:
    """Only `prompt`, `placeholder` and `visible_check` may reach students before grading."""

    variant: QuizVariant

    @property
    def id(self) -> str:
        return f"quiz_{self.variant.question.id}"

    @property
    def points(self) -> float:
        return self.variant.question.points

    @property
    def cards(self) -> list[str]:
        return self.variant.question.cards

    @property
    def prompt(self) -> str:
        task = self.variant.task
        return f"{self.variant.statement}\n\n{task.instruction} Replace the `...` with {task.typing}."

    @property
    def placeholder(self) -> str:
        return f"{self.id} = ...  # {self.variant.task.typing}"

    @property
    def visible_check(self) -> str:
        return self.variant.task.visible_check(self.id)

    @property
    def key_source(self) -> str:
        return self._assignment(self.variant.task.key)

    @property
    def wrong_sources(self) -> list[str]:
        return [self._assignment(answer) for answer in self.variant.task.wrong_answers]

    @property
    def explanation(self) -> str:
        """The right answer, and why."""
        return self.variant.worked_answer

    def mark(self, answer: object) -> Marking:
        return self.variant.task.mark(answer)

    def _assignment(self, answer: str) -> str:
        return f"{self.id} = {json.dumps(answer, ensure_ascii=False)}"


def load_graded(path: Path, seed: int) -> list[GradedQuestion]:
    return [GradedQuestion(variant) for variant in Bank(path).variants(seed)]
