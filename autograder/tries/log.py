"""What `watch` prints, and the exit status that follows from it."""

import sys
from datetime import datetime
from typing import TextIO

from autograder.reports.console import harmless


class Log:
    def __init__(self) -> None:
        self.status = 0
        self._said: set[str] = set()

    def note(self, text: str) -> None:
        _print(text, sys.stdout)

    def attention(self, text: str, status: int = 1) -> None:
        """What fails is tried again and again, but reported once."""
        self.status = max(self.status, status)
        if text not in self._said:
            self._said.add(text)
            _print(text, sys.stderr)


def _print(text: str, stream: TextIO) -> None:
    print(f"{datetime.now():%Y-%m-%d %H:%M:%S} {harmless(text)}", file=stream, flush=True)
