"""The file that a marker sends back. `static/store.js` writes it."""

import json
import zlib
from pathlib import Path
from typing import Annotated, Any

import msgspec

from autograder.common.errors import UserError
from autograder.course.assignment import Assignment
from autograder.course.questions import MasterQuestion
from autograder.course.rubric import Rubric, rubric_of
from autograder.gradebook.ticks import Ticks
from autograder.sandbox.limits import MB

FORMAT, VERSION = "autograder-marks", 1
MARKER = r"^\w[\w.@' -]{0,63}\Z"
_LARGEST = 50 * MB
_CURE = "Press Save on the marking page, and send the file as it is."


class PageRubric(Rubric, frozen=True):
    """With the question's points in the master, which tell a new weight from a changed question."""

    # Earlier releases did not state them.
    written_points: float | None = None

    @classmethod
    def of(cls, assignment: Assignment, question: MasterQuestion) -> "PageRubric":
        rubric = rubric_of(assignment, question)
        return cls(rubric.max_score, rubric.items, question.written_points)


class Sent(msgspec.Struct, frozen=True):
    """One student's mark. `code`, `work` and `knew` are `Answer.code`, `Answer.work` and `StoredMark.token`."""

    code: str
    work: str
    knew: str
    rubric: str
    chosen: tuple[int, ...]
    number: float | None
    comment: str
    at: int
    # False for one that has only a comment so far.
    done: bool


class MarksFile(msgspec.Struct, frozen=True):
    assignment: str
    marker: Annotated[str, msgspec.Meta(pattern=MARKER)]
    rubrics: dict[str, PageRubric]
    marks: list[Sent]

    def ticks(self, sent: Sent) -> Ticks:
        rubric = self.rubrics[sent.rubric]
        return Ticks(Rubric(rubric.max_score, rubric.items), tuple(sorted(sent.chosen)), sent.number or 0.0)

    def written_points(self, sent: Sent) -> float:
        rubric = self.rubrics[sent.rubric]
        return rubric.max_score if rubric.written_points is None else rubric.written_points


def read_marks(path: Path) -> MarksFile:
    if path.stat().st_size > _LARGEST:
        raise UserError(f"{path}: not a file of marks: it has more than {_LARGEST // MB} MB. {_CURE}")
    try:
        raw = json.loads(path.read_bytes())
    except (ValueError, RecursionError):
        what = "cut short, or not a file of marks"
        if path.suffix == ".html":
            what = "a marking page, which holds no marks"
        raise UserError(f"{path}: {what}. {_CURE}") from None
    if not isinstance(raw, dict) or raw.get("format") != FORMAT:
        raise UserError(f"{path}: not a file of marks. {_CURE}")
    if raw.get("version") != VERSION:
        raise UserError(f"{path}: written by another release. Upgrade the autograder.")
    if raw.pop("check", None) != checksum(raw):
        raise UserError(f"{path}: edited or damaged since it was saved. Correct marks on the page. {_CURE}")
    try:
        file = msgspec.convert(raw, MarksFile)
    except msgspec.ValidationError as error:
        raise UserError(f"{path}: {error}. {_CURE}") from None
    for number, sent in enumerate(file.marks, 1):
        if not _is_possible(sent, file.rubrics.get(sent.rubric)):
            raise UserError(f"{path}: mark {number} does not fit its question's points or items. {_CURE}")
    return file


def checksum(content: dict[str, Any]) -> int:
    """Against accidents, not forgery. Spacing, line ends and the order of keys play no part."""
    text = json.dumps(content, ensure_ascii=False, sort_keys=True, separators=(",", ":"))
    return zlib.crc32(text.encode(errors="replace"))


def _is_possible(sent: Sent, rubric: Rubric | None) -> bool:
    if rubric is None or len(set(sent.chosen)) < len(sent.chosen):
        return False
    least = -rubric.max_score if rubric.items else 0
    has_such_items = set(sent.chosen) <= set(range(len(rubric.items)))
    return has_such_items and least <= (sent.number or 0) <= rubric.max_score
