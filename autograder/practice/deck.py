"""Reading a deck of flashcards."""

import re
from pathlib import Path
from typing import Self

from pydantic import Field, model_validator

from autograder.common.yamlfile import Model
from autograder.practice.prosefile import Id, ProseFile, Text

GAP = r"\_\_\_\_\_"

_CODE_OR_MATHS = re.compile(r"\\.|`[^`]+`|\$\$[^$]+\$\$|\$(?!\s)[^$]+(?<!\s)\$(?!\d)")
_BLANK = re.compile(r"\[\[(.+?)\]\](?!\])", re.DOTALL)


class Card(Model):
    """A card with a front and a back, or with a cloze."""

    id: Id = Field(description="Review history follows the id.")
    front: Text | None = None
    back: Text | None = None
    cloze: Text | None = Field(None, description="A sentence with [[blanks]].")
    note: str = Field("", description="Shown with the answer.")

    @model_validator(mode="after")
    def _has_one_form(self) -> Self:
        is_basic = self.front and self.back and not self.cloze
        is_cloze = self.cloze and not self.front and not self.back
        if not is_basic and not is_cloze:
            raise ValueError("a card has 'front' and 'back', or else 'cloze'")
        if self.cloze:
            formulas = [span for span in _CODE_OR_MATHS.findall(self.cloze) if span.startswith("$")]
            in_maths = any(_BLANK.search(formula) for formula in formulas)
            if in_maths or len(self.pieces) == 1:
                raise ValueError("a cloze needs [[blanks]], each outside or round a whole formula: [[$x$]]")
            if any("[[" in _masked(piece) for piece in self.pieces):
                raise ValueError("a [[blank]] is not closed, or lies inside another")
        return self

    @property
    def pieces(self) -> list[str]:
        """The cloze cut at its blanks: every second piece is hidden."""
        text = (self.cloze or "").strip()
        pieces, end = [], 0
        for blank in _BLANK.finditer(_masked(text)):
            pieces += [text[end : blank.start()], text[blank.start(1) : blank.end(1)].strip()]
            end = blank.end()
        return [*pieces, text[end:]]

    @property
    def question(self) -> str:
        return (self.front or GAP.join(self.pieces[::2])).strip()

    @property
    def answer(self) -> str:
        """The back, or the cloze with its blanks filled, and then the note."""
        return f"{(self.back or self._filled()).strip()}\n\n{self.note}".strip()

    def _filled(self) -> str:
        pieces = self.pieces
        for index in range(1, len(pieces), 2):
            # Markdown would show the stars themselves next to a letter.
            if not re.search(r"[\w*]", pieces[index - 1][-1:] + pieces[index + 1][:1]):
                pieces[index] = f"**{pieces[index]}**"
        return "".join(pieces)


class DeckFile(Model):
    """A deck of flashcards."""

    cards: list[Card]


def read_deck(file: ProseFile) -> list[Card]:
    cards = file.parse(DeckFile).cards
    file.require_distinct("cards", [card.id for card in cards])
    return cards


def load_deck(path: Path) -> list[Card]:
    return read_deck(ProseFile(path))


def _masked(text: str) -> str:
    """The text with code and maths blotted out, since brackets there are no blanks."""
    return _CODE_OR_MATHS.sub(lambda span: "x" * len(span[0]), text)
