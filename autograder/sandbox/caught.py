"""Errors in the student's code that a plain test catches, as when it gives partial credit."""

import builtins
import contextlib
import sys
import traceback
from collections.abc import Iterator, Sequence
from types import FrameType
from typing import Any

from autograder.sandbox.faults import describe
from autograder.sandbox.shell import Shell
from autograder.sandbox.steps import CAUGHT


class CaughtErrors:
    """The test's own `except` clauses report here. A missing package is seen whoever catches it."""

    def __init__(self, shell: Shell, given_files: Sequence[str], follows_calls: bool) -> None:
        self._shell, self._given_files, self._follows_calls = shell, given_files, follows_calls
        # As `faults.describe` gives them. What was missing is left out where they are compared with the master's.
        self.faults: set[tuple[str, str, str]] = set()
        setattr(builtins, CAUGHT, self._note_current_error)

    @contextlib.contextmanager
    def watching(self) -> Iterator[None]:
        sys.meta_path.append(self)
        if self._follows_calls:
            sys.setprofile(self._on_call)
        try:
            yield
        finally:
            if self._follows_calls:
                sys.setprofile(None)
                sys.settrace(None)
            # The student's code may have replaced the list.
            with contextlib.suppress(ValueError):
                sys.meta_path.remove(self)

    def find_spec(self, *_: Any, **__: Any) -> None:
        """Python asks the last finder only for a module that no other has."""
        files = (frame.f_code.co_filename for frame, _ in traceback.walk_stack(sys._getframe(1)))
        if self._shell.is_students(next((file for file in files if "importlib" not in file), "")):
            self._note(ModuleNotFoundError())

    def _on_call(self, frame: FrameType, event: str, _: Any) -> None:
        """Whatever calls the student's code is told of each error that leaves it."""
        caller = frame.f_back
        if event == "call" and caller and self._is_students(frame) and not self._is_students(caller):
            caller.f_trace, caller.f_trace_lines = self._on_callers_event, False
            # A frame's own tracer works only while there is a global one, which doctest keeps removing.
            sys.settrace(lambda *_: None)

    def _is_students(self, frame: FrameType) -> bool:
        return self._shell.is_students(frame.f_code.co_filename, self._given_files)

    def _on_callers_event(self, _: FrameType, event: str, details: Any) -> Any:
        if event == "exception":
            # Until it is caught, an error does not hold its own traceback.
            _, error, trace = details
            self._note_if_students(error.with_traceback(trace))
        return self._on_callers_event

    def _note_current_error(self) -> None:
        self._note_if_students(sys.exception())

    def _note_if_students(self, error: BaseException | None) -> None:
        trace = error.__traceback__ if error else None
        files = (frame.f_code.co_filename for frame, _ in traceback.walk_tb(trace))
        if error and any(map(self._shell.is_students, files)):
            self._note(error)

    def _note(self, error: BaseException) -> None:
        kind, origin, missing = describe(error, self._shell.user_ns)
        self.faults.add((kind, origin, missing if self._follows_calls else ""))
