"""Collects one cell's output in the student's process, and cuts it short."""

import io
from collections.abc import Callable
from typing import Any

MAX_LINES = 1000
MAX_CHARACTERS = 100_000
MAX_DISPLAY_BYTES = 10_000_000
MAX_ITEMS = 200
CUT = "\n... Output truncated ...\n"
# What stands for a figure that was not drawn.
UNDRAWN = {"text/plain": "<Figure>"}


class Outputs:
    def __init__(self) -> None:
        self.on_stderr: Callable[[], None] | None = None
        self.clear()

    def clear(self) -> None:
        self.items: list[dict[str, Any]] = []
        self.displays: list[tuple[str, dict[str, Any]]] = []
        self.clear_before_next = False
        self._lines, self._characters, self._bytes = MAX_LINES, MAX_CHARACTERS, MAX_DISPLAY_BYTES

    def write(self, stream: str, text: str) -> None:
        if stream == "stderr" and self.on_stderr and text.strip():
            self.on_stderr()
        self._clear_if_asked()
        if not text or self._lines <= 0 or self._characters <= 0:
            return
        kept = "".join(text[: self._characters].splitlines(keepends=True)[: self._lines])
        self._lines -= kept.count("\n")
        self._characters -= len(kept)
        if len(kept) < len(text) or self._lines <= 0 or self._characters <= 0:
            kept, self._lines = kept + CUT, 0
        if self.items and self.items[-1].get("name") == stream:
            self.items[-1]["text"] += printable(kept)
        else:
            self.add({"output_type": "stream", "name": stream, "text": printable(kept)})

    def add(self, output: dict[str, Any]) -> None:
        self._clear_if_asked()
        self._bytes -= sum(len(part) for part in output.get("data", {}).values())
        if output["output_type"] == "error" or (self._bytes >= 0 and len(self.items) < MAX_ITEMS):
            self.items.append(output)
        elif self.items[-1:] != [notice := {"output_type": "stream", "name": "stdout", "text": CUT}]:
            self.items.append(notice)

    def _clear_if_asked(self) -> None:
        if self.clear_before_next:
            self.clear()


class Stream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, outputs: Outputs, name: str) -> None:
        self._outputs, self.name = outputs, name

    def write(self, text: str) -> int:
        self._outputs.write(self.name, text)
        return len(text)

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1 if self.name == "stdout" else 2


def printable(text: str) -> str:
    return text.encode(errors="replace").decode()
