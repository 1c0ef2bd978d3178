"""The result record: one for each submission, and the source of every report."""

from datetime import datetime
from pathlib import Path
from typing import Literal

import msgspec

from autograder.common.errors import UserError
from autograder.submission.files import RESULT_FILE

VERSION = 1

Status = Literal["graded", "needs_marking", "missing", "unreadable", "stale", "grader_error", "excused"]


class Finding(msgspec.Struct):
    """What was checked, and what went wrong."""

    check: str
    problem: str


class NamedMistake(msgspec.Struct):
    name: str
    title: str
    advice: str = ""
    example: str = ""


class CounterExample(msgspec.Struct):
    """A call on public inputs that the student's code gets wrong. `difference` says how, in Markdown."""

    call: str
    got: str
    expected: str
    difference: str = ""


class QuestionResult(msgspec.Struct):
    """`score` is None where only a person can give one. `doubt` asks a person to look at a score."""

    id: str
    notebook: str
    title: str
    max_score: float
    score: float | None = None
    by_hand: bool = False
    doubt: str = ""
    findings: list[Finding] = []
    mistakes: list[NamedMistake] = []
    explanation: str = ""
    cards: list[str] = []
    # A digest of what was handed in, to tell whether a hand mark still applies.
    answer: str = ""
    # A digest of the wrong results, equal for students who went wrong alike.
    wrong_result: str = ""
    # A digest of the files that were handed in as part of the answer.
    files: str = ""
    doubt_kind: str = ""
    counter_example: CounterExample | None = None
    # A line of the student's at which one small edit mends the answer, and the kind of slip, in Markdown.
    suspect_line: str = ""
    slip: str = ""
    # The earlier questions whose wrong answers this one was not charged for again.
    carried_from: list[str] = []
    # Of a typed answer: the formula as it was read, in TeX, and the ways in which a value is off, in Markdown.
    # A variable under a plain test has the latter too. It would lead to the key, so a try leaves it out.
    read_as: str = ""
    how_it_is_off: list[str] = []

    @property
    def needs_person(self) -> bool:
        return self.score is None or bool(self.doubt)


class NotebookResult(msgspec.Struct):
    name: str
    submitted_as: str
    unanswered: list[str] = []


class Result(msgspec.Struct):
    """The automatic part of a grade. Hand marks and penalties are added in `gradebook.rule`."""

    student: str
    assignment: str
    fingerprint: str
    status: Status
    cause: str = ""
    timestamp: datetime | None = None
    repairs: list[str] = []
    notebooks: list[NotebookResult] = []
    questions: list[QuestionResult] = []
    version: int = VERSION
    cause_kind: str = ""
    edition: str = ""
    # A digest of the installed packages, where another set of them might settle a doubt.
    packages: str = ""
    # A digest of the course's files with their line ends, which the edition leaves out.
    exact_course: str = ""

    @property
    def has_score(self) -> bool:
        return self.status in ("graded", "needs_marking")


class Batch(msgspec.Struct):
    """`results` has every student asked for; `fresh` names those who were graded in this run."""

    results: list[Result]
    fresh: set[str]


class _Versioned(msgspec.Struct):
    version: int


def read_result(folder: Path) -> Result | None:
    """None if there is no whole record, so that the submission is graded again."""
    try:
        data = (folder / RESULT_FILE).read_bytes()
        if msgspec.json.decode(data, type=_Versioned).version > VERSION:
            raise UserError(f"{folder / RESULT_FILE}: written by a newer release. Upgrade the autograder.")
        return msgspec.json.decode(data, type=Result)
    except (FileNotFoundError, msgspec.DecodeError):
        return None


def write_result(folder: Path, result: Result) -> None:
    (folder / RESULT_FILE).write_bytes(msgspec.json.encode(result))
