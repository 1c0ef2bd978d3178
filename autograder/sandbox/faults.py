"""What is known of a failure: its kind, and whether the code would have failed anywhere."""

import builtins
import difflib
import io
import linecache
import math
import sys
import traceback
from dataclasses import dataclass
from enum import StrEnum
from types import ModuleType
from typing import Any

import numpy as np

# What code raises whatever machine it is on. Any other error may be of our making.
_OF_THE_CODE = (
    ArithmeticError,
    AssertionError,
    AttributeError,
    LookupError,
    MemoryError,
    NameError,
    RuntimeError,
    StopIteration,
    SyntaxError,
    SystemExit,
    TypeError,
    ValueError,
)
# These count as the machine's even where they are one of the above, or lead to one.
_OF_THE_MACHINE = (ImportError, OSError, UnicodeDecodeError, FloatingPointError)
_OF_THE_QUERY = ("SQLITE_ERROR", "SQLITE_CONSTRAINT", "SQLITE_MISMATCH", "SQLITE_RANGE")
_MODULES_OF_THE_MACHINE = ("asyncio", "concurrent", "multiprocessing", "threading", "os", "tkinter")
_LONGEST_CHAIN = 20
_MISSPELT = 0.75
_OLD_F_STRINGS = sys.version_info < (3, 12)


class Origin(StrEnum):
    CODE = "code"
    # A package, a file, the network, the keyboard or a version differs from the student's.
    SURROUNDINGS = "surroundings"
    # It met a limit or crashed.
    STOPPED = "stopped"
    # It never ran, because of some other statement.
    UNREACHED = "unreached"


@dataclass(frozen=True)
class Fault:
    """`kind` is the nearest built-in exception, or why the code was stopped.

    `missing` is the name, module or file that was not found, or the module that lacked an attribute.
    It could hold a hidden input, so it is never shown.
    """

    kind: str
    origin: Origin
    missing: str = ""

    @property
    def is_the_codes_own(self) -> bool:
        """The course's limits are part of the task, so meeting one counts."""
        return self.origin in (Origin.CODE, Origin.STOPPED)

    @property
    def words(self) -> str:
        """They complete "It ..."."""
        if self.origin is Origin.UNREACHED:
            return "was not reached"
        if self.origin is Origin.STOPPED:
            return self.kind
        return "raised an error" if self.kind == "Exception" else f"raised {self.kind}"

    def in_a_check(self) -> "Fault":
        """A cell may fairly have asked for the keyboard, but a function that is being checked may not."""
        return Fault(self.kind, Origin.CODE) if self.kind == "EOFError" else self


def describe(error: BaseException, notebook: dict[str, Any] | None = None) -> tuple[str, str, str]:
    """A fault, as data. `notebook` is the namespace of the student's cells."""
    missing, pytest = "", sys.modules.get("pytest")
    if pytest and isinstance(error, pytest.fail.Exception):
        # Such as from `pytest.raises`. It is no `Exception`, only so that the code under test cannot catch it.
        return "AssertionError", Origin.CODE.value, missing
    if isinstance(error, NameError | ImportError):
        missing = error.name or ""
    elif isinstance(error, OSError):
        missing = error.filename or ""
    elif isinstance(error, AttributeError) and isinstance(error.obj, ModuleType):
        missing = vars(error.obj).get("__name__", "")
    origin = Origin.CODE if _is_of_the_code(error, notebook) else Origin.SURROUNDINGS
    return builtin_kind(error), origin.value, ascii(str(missing))[1:-1][:500]


def read_fault(data: Any) -> Fault | None:
    """None unless it has the form that `describe` gives."""
    match data:
        case (str(kind), "code" | "surroundings" as origin, str(missing)):
            if isinstance(getattr(builtins, kind, None), type):
                return Fault(kind, Origin(origin), missing)
    return None


def builtin_kind(error: BaseException) -> str:
    # From Python 3.13, an unfinished statement raises a private kind of SyntaxError.
    public = (kind for kind in type(error).__mro__ if not kind.__name__.startswith("_"))
    return next(kind.__name__ for kind in public if getattr(builtins, kind.__name__, None) is kind)


def last_own_line(error: BaseException, notebook: dict[str, Any]) -> str:
    frames = traceback.walk_tb(error.__traceback__)
    own = [(frame.f_code.co_filename, line) for frame, line in frames if frame.f_globals is notebook]
    return linecache.getline(*own[-1]).strip() if own else ""


def _is_of_the_code(error: BaseException, notebook: dict[str, Any] | None) -> bool:
    if isinstance(error, io.UnsupportedOperation):
        return True
    # An unknown encoding, or an f-string that Python allows only from 3.12 on.
    if type(error) is LookupError or (
        isinstance(error, SyntaxError) and _OLD_F_STRINGS and str(error.msg).startswith("f-string")
    ):
        return False
    # pandas makes an OSError of every error of a database.
    for candidate in (error, error.__cause__):
        if database_says := getattr(candidate, "sqlite_errorname", None):
            return str(database_says).startswith(_OF_THE_QUERY)
    link: BaseException | None = error
    for _ in range(_LONGEST_CHAIN):
        if isinstance(link, _OF_THE_MACHINE):
            return False
        link = link and (link.__cause__ or link.__context__)
    if isinstance(error, AttributeError) and isinstance(error.obj, ModuleType):
        # Otherwise another version of the library may have it, or it may be a submodule that was not imported.
        return _is_a_slip(error.name or "", error.obj)
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    raised_in = frames[-1].f_globals if frames else {}
    if frames and frames[-1].f_code.co_qualname == "__getattr__":
        # A module's own hook, which is how NumPy says that a name has been retired.
        return False
    if str(raised_in.get("__name__")).partition(".")[0] in _MODULES_OF_THE_MACHINE:
        return False
    raised_on_purpose = raised_in is notebook and not isinstance(error, EOFError)
    return raised_on_purpose or isinstance(error, _OF_THE_CODE)


def _is_a_slip(name: str, module: ModuleType) -> bool:
    """A near miss, an abbreviation such as `ln` or `avg`, or a function that is in another module."""
    is_elsewhere = any(name in vars(other) for other in (builtins, math, np))
    return len(name) <= 3 or is_elsewhere or bool(difflib.get_close_matches(name, dir(module), 1, _MISSPELT))
