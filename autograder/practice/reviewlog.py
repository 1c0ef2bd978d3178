"""The review log: a line of JSON for each event, only ever appended to. Nothing else is stored."""

import codecs
import os
from pathlib import Path

import platformdirs
import pydantic
from pydantic import AwareDatetime, Field


class LogEntry(pydantic.BaseModel):
    model_config = pydantic.ConfigDict(extra="forbid", frozen=True)

    at: AwareDatetime


class Review(LogEntry):
    """A card, as 'assignment/id', was rated from 1 (again) to 4 (easy)."""

    card: str
    rating: int = Field(ge=1, le=4)


class Undo(LogEntry):
    """An earlier rating was taken back. Its own line stays in the log."""

    undone: Review


class Miss(LogEntry):
    """A practice question that leads to these cards was answered wrongly."""

    missed: list[str]


class Exam(LogEntry):
    """The start of the exam's day was set, or cleared."""

    exam: AwareDatetime | None


_LINE: pydantic.TypeAdapter[LogEntry] = pydantic.TypeAdapter(Review | Undo | Miss | Exam)


def default_path() -> Path:
    """Outside every assignment, so that the log is not submitted, released, or lost with a fresh fetch."""
    chosen = os.environ.get("AUTOGRADER_REVIEWS")
    return Path(chosen) if chosen else platformdirs.user_data_path("autograder", False) / "reviews.jsonl"


class ReviewLog:
    def __init__(self, path: Path | None = None) -> None:
        self.path = path or default_path()
        self.damaged_lines = 0
        self._offset = 0

    def append(self, event: LogEntry) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self.path.open("ab+", buffering=0) as file:
            file.seek(max(0, file.tell() - 1))
            # A crash may have left half a line, which must not swallow this one.
            lead = b"" if file.read(1) in (b"", b"\n") else b"\n"
            # One write, so that two sessions cannot interleave.
            line = lead + event.model_dump_json().encode() + b"\n"
            if file.write(line) < len(line):
                raise OSError(f"there is no room left for {self.path}")
            os.fsync(file.fileno())

    def read_new(self) -> list[LogEntry]:
        """The events since the last call, whichever session wrote them."""
        try:
            with self.path.open("rb") as file:
                file.seek(self._offset)
                lines = file.read().splitlines(keepends=True)
        except FileNotFoundError:
            return []
        events = []
        for line in lines:
            try:
                events.append(_LINE.validate_json(line.removeprefix(codecs.BOM_UTF8)))
            except pydantic.ValidationError:
                if not line.endswith((b"\n", b"\r")):
                    break  # It may still be being written.
                if line.strip():
                    self.damaged_lines += 1
            self._offset += len(line)
        return events
