"""A fact that people are told: its kind and its particulars. The sentence is made last, and never parsed."""

from dataclasses import dataclass
from enum import Enum
from typing import Generic, TypeVar

Kind = TypeVar("Kind", bound=Enum)


@dataclass(frozen=True)
class Note(Generic[Kind]):
    """The value of `kind` is a sentence, with places for `{subject}` and `{detail}`."""

    kind: Kind
    subject: str = ""
    detail: str = ""

    @property
    def code(self) -> str:
        """The kind's name, as records store it."""
        return self.kind.name.lower()

    def __str__(self) -> str:
        sentence = str(self.kind.value).format(subject=self.subject, detail=self.detail)
        # A file's name can hold bytes that are no text.
        return sentence.encode(errors="replace").decode()
