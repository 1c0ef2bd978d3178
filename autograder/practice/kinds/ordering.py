"""Putting steps in order."""

from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from autograder.practice.parameters import BadVariant, Draw, require_distinct
from autograder.practice.prosefile import Text
from autograder.practice.question import (
    MAX_OPTIONS,
    LetteredTask,
    Marking,
    Question,
    as_letters,
    numbered,
)


@dataclass(frozen=True, kw_only=True)
class OrderingTask(LetteredTask):
    control = "order"
    instruction = "Put all the steps in order, first to last."

    @property
    def count(self) -> int:
        return len(self.options)

    @property
    def typing(self) -> str:
        return f"all {self.count} letters in quotes, first step first"

    @property
    def solution(self) -> str:
        return numbered([self.quoted(place) for place in self.right])

    def judge(self, answer: object) -> Marking:
        for given, right in zip(self.read(answer), self.right, strict=True):
            if given != right:
                return Marking(
                    0,
                    f"**({as_letters([given])})** comes too early: it needs **({as_letters([right])})** first.",
                )
        return Marking(1, "")


class OrderingQuestion(Question):
    """Steps to put in order."""

    type: Literal["ordering"]
    steps: list[Text] = Field(min_length=3, max_length=MAX_OPTIONS, description="In the right order.")

    def task(self, draw: Draw) -> OrderingTask:
        steps = [draw.fill(step) for step in self.steps]
        require_distinct(steps)
        options = draw.shuffled(steps)
        if options == steps:
            raise BadVariant("the steps are shown in the right order")
        return OrderingTask(options=options, right=[options.index(step) for step in steps])
