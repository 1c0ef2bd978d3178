"""Matching each numbered row with a lettered option."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Self

from pydantic import Field, model_validator

from autograder.common.yamlfile import Model
from autograder.practice.parameters import Draw, require_distinct
from autograder.practice.prosefile import Text
from autograder.practice.question import (
    MAX_OPTIONS,
    Label,
    LetteredTask,
    Marking,
    Question,
    as_letters,
    mistake_label,
    numbered,
)


class Pair(Model):
    left: Text
    right: Text
    feedback: str = Field("", description="Shown when this pair is missed.")


class Extra(Model):
    """A right side that matches nothing."""

    text: Text
    feedback: Text
    mistake: Label = None


@dataclass(frozen=True, kw_only=True)
class MatchingTask(LetteredTask):
    control = "match"
    instruction = "Give each numbered item a letter. No letter is used twice."

    row_feedback: Sequence[str]
    extra_feedback: Mapping[int, str]
    extra_labels: Mapping[int, str]

    @property
    def count(self) -> int:
        return len(self.rows)

    @property
    def typing(self) -> str:
        return f"{self.count} letters in quotes, for items 1 to {self.count} in turn"

    @property
    def solution(self) -> str:
        return numbered([f"{row} — {self.quoted(at)}" for row, at in zip(self.rows, self.right, strict=True)])

    @property
    def wrong_answers(self) -> list[str]:
        return [as_letters([place, *self.right[1:]]) for place in self.extra_labels]

    def judge(self, answer: object) -> Marking:
        chosen = self.read(answer)
        missed = [row for row, place in enumerate(chosen) if place != self.right[row]]
        notes = []
        for row in missed:
            # Each remark follows the option that it is about.
            wrong, right = chosen[row], self.right[row]
            about_wrong = self.extra_feedback.get(wrong, "")
            notes.append(f"**{row + 1}** does not go with **({as_letters([wrong])})**. {about_wrong}".strip())
            if about_right := self.row_feedback[row]:
                notes.append(f"**{row + 1}** goes with **({as_letters([right])})**. {about_right}")
        labels = [self.extra_labels[place] for place in chosen if place in self.extra_labels]
        return Marking(1 - len(missed) / self.count, "\n\n".join(notes).strip(), labels)


class MatchingQuestion(Question):
    """Each left side has its own right side."""

    type: Literal["matching"]
    pairs: list[Pair] = Field(min_length=2)
    extra: list[Extra] = []

    @model_validator(mode="after")
    def _has_letters_enough(self) -> Self:
        if len(self.pairs) + len(self.extra) > MAX_OPTIONS:
            raise ValueError(f"'pairs' and 'extra' may have {MAX_OPTIONS} entries in all")
        return self

    def task(self, draw: Draw) -> MatchingTask:
        rows = [draw.fill(pair.left) for pair in self.pairs]
        rights = [draw.fill(pair.right) for pair in self.pairs]
        extras = [draw.fill(extra.text) for extra in self.extra]
        require_distinct(rows)
        require_distinct(rights + extras)
        options = draw.shuffled(rights + extras)
        spare = {options.index(text): extra for text, extra in zip(extras, self.extra, strict=True)}
        return MatchingTask(
            rows=rows,
            options=options,
            right=[options.index(text) for text in rights],
            row_feedback=[draw.fill(pair.feedback) for pair in self.pairs],
            extra_feedback={place: draw.fill(extra.feedback) for place, extra in spare.items()},
            extra_labels={place: mistake_label(extra.mistake, extra.text) for place, extra in spare.items()},
        )
