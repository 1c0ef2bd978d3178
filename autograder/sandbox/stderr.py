"""Who wrote to stderr during a plain test. Some tests fail that way, but a student's messages cost nothing."""

import contextlib
import logging
import os
import sys
import traceback
from collections.abc import Iterator, Sequence
from types import FrameType

from autograder.sandbox.shell import Shell

# They pass a message on, and are never its author.
_MESSENGERS = {*sys.stdlib_module_names, "autograder"}
_SILENT_STDOUT, _STDERR = 1, 2


class StderrWatch:
    """Reads the author of each message off the stack."""

    def __init__(self, shell: Shell, test_file: str, given_files: Sequence[str]) -> None:
        self._shell, self._test_file, self._given_files = shell, test_file, given_files
        self.objections: set[str] = set()
        self.noises: set[str] = set()

    @contextlib.contextmanager
    def watching(self) -> Iterator[None]:
        """Also what other processes write, which a kernel would show."""
        outputs, file = self._shell.outputs, self._shell.stderr_file
        outputs.on_stderr = self._note_writer
        # The student's code may have closed any descriptor.
        with contextlib.suppress(OSError):
            os.lseek(file, 0, os.SEEK_SET)
            os.dup2(file, _STDERR)
        yield
        outputs.on_stderr = None
        with contextlib.suppress(OSError):
            os.dup2(_SILENT_STDOUT, _STDERR)
            if os.lseek(file, 0, os.SEEK_CUR):
                self.noises.add("another process")

    def _note_writer(self) -> None:
        place, through_library = "", False
        for frame, line in traceback.walk_stack(sys._getframe(1)):
            filename, package = (
                frame.f_code.co_filename,
                str(frame.f_globals.get("__name__")).partition(".")[0],
            )
            if _is_no_objection(frame, package):
                return
            if self._is_the_courses(filename):
                place = place or f"{frame.f_code.co_name}:{line}"
            elif self._shell.is_students(filename) or frame.f_globals is self._shell.user_ns:
                return
            elif not place and package not in _MESSENGERS:
                through_library = True
            if filename == self._test_file:
                (self.noises if through_library else self.objections).add(place)
                return
        self.noises.add("another thread")

    def _is_the_courses(self, filename: str) -> bool:
        if filename.startswith("<test ") or filename in self._shell.course_cells:
            return True
        return os.path.relpath(filename, self._shell.folder) in self._given_files


def _is_no_objection(frame: FrameType, package: str) -> bool:
    """A warning, a routine line of a log, or unittest's report that all is well."""
    if package == "logging":
        return getattr(frame.f_locals.get("record"), "levelno", logging.ERROR) < logging.WARNING
    if package == "unittest" and frame.f_code.co_qualname == "TextTestRunner.run":
        result = frame.f_locals.get("result")
        return result is None or result.wasSuccessful()
    if package == "unittest" and frame.f_globals["__name__"] == "unittest.runner":
        # Its dots are written from inside a test's run. The summary follows, and is judged.
        return frame.f_code.co_qualname.startswith("TextTestResult.")
    return package in ("warnings", "_py_warnings")
