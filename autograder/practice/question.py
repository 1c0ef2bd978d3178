"""What every type of question shares: the `Question` as written, and the `Task` that a draw makes of it."""

import string
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from textwrap import indent, shorten
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from autograder.common.answers import UnreadableAnswer, is_blank, read_choice
from autograder.common.yamlfile import Location, Model
from autograder.practice.parameters import Draw, Parameter
from autograder.practice.prosefile import Id, Text

MAX_OPTIONS = 10
LETTERS = string.ascii_lowercase[:MAX_OPTIONS]

Name = Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z0-9_]*$")]
Label = Annotated[str | None, Field(description="What the class report calls this mistake.")]
Control = Literal["one", "many", "text", "match", "order"]


@dataclass(frozen=True)
class Marking:
    credit: float
    feedback: str
    mistakes: list[str] = field(default_factory=list)
    readable: bool = True


@dataclass(frozen=True, kw_only=True)
class Task(ABC):
    """What is asked and how it is marked. Widgets, terminal, paper and notebooks need only this."""

    control: ClassVar[Control]
    options: Sequence[str] = ()
    rows: Sequence[str] = ()

    @property
    @abstractmethod
    def instruction(self) -> str:
        """What to give as an answer, in Markdown, wherever it is given."""

    @property
    @abstractmethod
    def typing(self) -> str:
        """How to type it in a code cell. It must not depend on the key."""

    @property
    @abstractmethod
    def key(self) -> str:
        """A right answer, as typed."""

    @property
    @abstractmethod
    def solution(self) -> str:
        """The right answer, in Markdown."""

    @property
    def wrong_answers(self) -> list[str]:
        """Each known wrong answer, as typed."""
        return []

    @abstractmethod
    def visible_check(self, name: str) -> str:
        """The call of `check` that tells whether the variable `name` can be read."""

    @abstractmethod
    def judge(self, answer: object) -> Marking:
        """Mark an answer that is not blank, or raise `UnreadableAnswer`."""

    def mark(self, answer: object) -> Marking:
        if is_blank(answer):
            return Marking(0, "Not answered.", readable=False)
        try:
            return self.judge(answer)
        except UnreadableAnswer as error:
            cause = str(error).replace("*", r"\*").replace("_", r"\_")
            return Marking(0, f"The answer cannot be read: {cause}.", readable=False)


@dataclass(frozen=True, kw_only=True)
class LetteredTask(Task):
    """A task answered with the letters of its options."""

    # The places of the options that the key names, in its order.
    right: Sequence[int]

    @property
    def key(self) -> str:
        return as_letters(self.right)

    @property
    @abstractmethod
    def count(self) -> int | None:
        """How many letters an answer has, unless that is part of the question."""

    def visible_check(self, name: str) -> str:
        return f'check.choice("{name}", "{LETTERS[: len(self.options)]}", count={self.count})'

    def read(self, answer: object) -> list[int]:
        """The places of the options named, in the order given."""
        letters = read_choice(answer, LETTERS[: len(self.options)], self.count)
        return [LETTERS.index(letter) for letter in letters]

    def quoted(self, place: int) -> str:
        return f"**({LETTERS[place]})** {self.options[place]}"


class Question(Model):
    """A question as its author wrote it."""

    id: Id = Field(description="Lower-case letters, digits and _.")
    type: str
    prompt: Text = Field(description="Markdown and TeX. <<expression>> is filled in.")
    explanation: Text = Field(description="Shown after the answer.")
    points: float = Field(1, gt=0, le=1000, description="What a graded question is worth.")
    cards: list[Id] = Field([], description="Flashcards to review after a miss.")
    parameters: dict[Name, Parameter] = Field({}, max_length=50, description="Ranges, lists or expressions.")
    require: list[str] = Field([], max_length=50, description="Conditions on a variant, such as h < n.")

    @abstractmethod
    def task(self, draw: Draw) -> Task:
        """The task for these values, or `BadVariant`."""

    def expressions(self) -> Iterator[tuple[Location, str, Sequence[str]]]:
        """This type's own expressions: place, text, and the names it may use besides the parameters."""
        yield from ()

    def derived(self) -> dict[str, str]:
        """Further names that the texts may use, each with its expression."""
        return {}


class ListedMistake(Model):
    """A known wrong number or formula."""

    answer: str
    feedback: Text
    mistake: Label = None

    @property
    def label(self) -> str:
        return mistake_label(self.mistake, self.answer)


def mistake_label(mistake: str | None, text: str) -> str:
    """A mistake's name. It is taken from the text as written, so every variant has the same."""
    return mistake or shorten(text, 80, placeholder="...")


def as_letters(places: Sequence[int]) -> str:
    return ", ".join(LETTERS[place] for place in places)


def bullets(items: Sequence[str]) -> str:
    return "\n".join(_list_item("- ", item) for item in items)


def numbered(items: Sequence[str]) -> str:
    return "\n".join(_list_item(f"{number}.".ljust(4), item) for number, item in enumerate(items, 1))


def _list_item(marker: str, text: str) -> str:
    """Markdown keeps further lines in the item only if they are indented as far as its first."""
    return marker + indent(text, " " * len(marker))[len(marker) :]
