"""One choice, and several choices."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal, Self

from pydantic import Field, model_validator

from autograder.common.yamlfile import Model
from autograder.practice.parameters import Draw, require_distinct
from autograder.practice.prosefile import Text
from autograder.practice.question import (
    MAX_OPTIONS,
    Control,
    Label,
    LetteredTask,
    Marking,
    Question,
    as_letters,
    bullets,
    mistake_label,
)


class Option(Model):
    text: Text
    correct: bool = False
    feedback: str = Field("", description="Shown if a wrong option is chosen, or a right one missed.")
    mistake: Label = None

    @model_validator(mode="after")
    def _explains(self) -> Self:
        if not self.correct and not self.feedback.strip():
            raise ValueError("a wrong option needs 'feedback', and a right one 'correct: true'")
        return self


@dataclass(frozen=True, kw_only=True)
class SeveralTask(LetteredTask):
    control: ClassVar[Control] = "many"
    count: ClassVar[int | None] = None
    instruction = "Choose all that apply. Wrong choices take away from right ones."
    typing = "letters in quotes, separated by commas"

    feedback: Sequence[str]
    labels: Sequence[str]
    shuffled: bool

    @property
    def wrong(self) -> list[int]:
        return [place for place in range(len(self.options)) if place not in self.right]

    @property
    def solution(self) -> str:
        return bullets([self.quoted(place) for place in self.right])

    @property
    def wrong_answers(self) -> list[str]:
        return [as_letters(sorted([*self.right, place])) for place in self.wrong]

    def judge(self, answer: object) -> Marking:
        chosen = self.read(answer)
        slips = [place for place in self.wrong if place in chosen]
        missed = [place for place in self.right if place not in chosen]
        notes = [f"**({as_letters([place])})** is wrong. {self.feedback[place]}" for place in slips]
        if self.count is None:
            notes += [
                f"**({as_letters([place])})** is right, but was not chosen. {self.feedback[place]}"
                for place in missed
            ]
        credit = 1 - len(missed) / len(self.right) - len(slips) / len(self.wrong)
        return Marking(
            max(0.0, round(credit, 12)), "\n\n".join(notes).strip(), [self.labels[place] for place in slips]
        )


@dataclass(frozen=True, kw_only=True)
class ChoiceTask(SeveralTask):
    control = "one"
    count = 1
    instruction = "Choose one."
    typing = "one letter, in quotes"

    @property
    def wrong_answers(self) -> list[str]:
        return [as_letters([place]) for place in self.wrong]


class ChoiceQuestion(Question):
    """One option is right, or several are."""

    type: Literal["choice", "several"]
    options: list[Option] = Field(min_length=2, max_length=MAX_OPTIONS)
    shuffle: bool = True

    @model_validator(mode="after")
    def _has_a_key(self) -> Self:
        right = sum(option.correct for option in self.options)
        if self.type == "choice" and right != 1:
            raise ValueError(f"a 'choice' has exactly one option with 'correct: true', not {right}")
        if not 0 < right < len(self.options):
            raise ValueError("'several' needs at least one right option and one wrong one")
        return self

    def task(self, draw: Draw) -> SeveralTask:
        shown = self.options
        if self.shuffle:
            shown = draw.shuffled(shown, lambda option: draw.fill(option.text))
        options = [draw.fill(option.text) for option in shown]
        require_distinct(options)
        task_type = ChoiceTask if self.type == "choice" else SeveralTask
        return task_type(
            options=options,
            shuffled=self.shuffle,
            right=[place for place, option in enumerate(shown) if option.correct],
            feedback=[draw.fill(option.feedback) for option in shown],
            labels=[mistake_label(option.mistake, option.text) for option in shown],
        )
