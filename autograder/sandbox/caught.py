"""Errors in the student's code that a plain test catches, as when it gives partial credit."""

import builtins
import contextlib
import sys
import traceback
from collections.abc import Iterator
from typing import Any

from autograder.sandbox.faults import describe
from autograder.sandbox.shell import Shell
from autograder.sandbox.steps import CAUGHT


class CaughtErrors:
    """The test's own `except` clauses report here. A missing package is seen whoever catches it."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        # As `faults.describe` gives them, without what was missing.
        self.faults: set[tuple[str, str, str]] = set()
        setattr(builtins, CAUGHT, self._note_current_error)

    @contextlib.contextmanager
    def watching(self) -> Iterator[None]:
        sys.meta_path.append(self)
        try:
            yield
        finally:
            # The student's code may have replaced the list.
            with contextlib.suppress(ValueError):
                sys.meta_path.remove(self)

    def find_spec(self, *_: Any, **__: Any) -> None:
        """Python asks the last finder only for a module that no other has."""
        files = (frame.f_code.co_filename for frame, _ in traceback.walk_stack(sys._getframe(1)))
        if self._shell.is_students(next((file for file in files if "importlib" not in file), "")):
            self._note(ModuleNotFoundError())

    def _note_current_error(self) -> None:
        _, error, trace = sys.exc_info()
        files = (frame.f_code.co_filename for frame, _ in traceback.walk_tb(trace))
        if error and any(map(self._shell.is_students, files)):
            self._note(error)

    def _note(self, error: BaseException) -> None:
        kind, origin, _ = describe(error, self._shell.user_ns)
        self.faults.add((kind, origin, ""))
