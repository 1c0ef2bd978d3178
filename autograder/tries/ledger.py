"""The tries that were used, and the submissions that were dealt with. No student can write here."""

import hashlib
import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from autograder.course.assignment import Assignment
from autograder.course.origins import read_record, tries_path, write_record
from autograder.tries.rule import Try


def digest_of(name: str) -> str:
    """A submission's name is all that hides it from classmates, so it is not written down."""
    return hashlib.sha256(os.fsencode(name)).hexdigest()[:32]


class Ledger:
    def __init__(self, assignment: Assignment) -> None:
        self._assignment = assignment
        self.folder = assignment.course.try_records / assignment.id
        self.folder.mkdir(parents=True, exist_ok=True)
        self._done_file = self.folder / "done.txt"
        self._done_file.touch()
        self._done = set(self._done_file.read_text("utf-8").split())

    def tries_of(self, student: str) -> list[Try]:
        cure = "Restore it, or delete it to give this student all their tries again."
        return read_record(self._file(student), list[Try], cure) or []

    def save(self, student: str, tries: Sequence[Try]) -> None:
        write_record(self._file(student), tries)

    def is_done(self, name: str) -> bool:
        return digest_of(name) in self._done

    def mark_done(self, names: Iterable[str]) -> None:
        """A line that a crash loses does no harm: the same work again uses no try."""
        digests = [digest_of(name) for name in names]
        with self._done_file.open("a", encoding="utf-8") as file:
            file.writelines(f"{digest}\n" for digest in digests)
        self._done.update(digests)

    def _file(self, student: str) -> Path:
        return tries_path(self._assignment.course, self._assignment.id, student)
