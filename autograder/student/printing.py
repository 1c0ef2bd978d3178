"""A figure may call a student's function thousands of times, and with it any `print` that they left there."""

import sys
import traceback
from types import FrameType
from typing import Any, TextIO

from autograder.student.runs import notebook_names

_MOST_LINES = 10
_MOST_CHARACTERS = 2000
_CUT = "… Your code prints more, since this cell calls it many times. The rest is not shown.\n"


class FirstLines:
    """A stdout that cuts short what the notebook's functions print. The figure's own text is shown whole."""

    def __init__(self, stream: TextIO, drawing: FrameType) -> None:
        self._stream, self._drawing = stream, drawing
        self._shown = ""
        self._is_cut = False

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        if not self._is_in_a_notebook_function():
            return self._stream.write(text)
        if self._shown.count("\n") < _MOST_LINES and len(self._shown) < _MOST_CHARACTERS:
            self._shown += text
            self._stream.write(text)
        elif not self._is_cut:
            self._is_cut = True
            self._stream.write(_CUT if self._shown.endswith("\n") else f"\n{_CUT}")
        return len(text)

    def _is_in_a_notebook_function(self) -> bool:
        """One that was called while drawing. The cell that asked for the figure does not count."""
        for frame, _ in traceback.walk_stack(sys._getframe()):
            if frame is self._drawing:
                break
            if frame.f_globals is notebook_names():
                return True
        return False
