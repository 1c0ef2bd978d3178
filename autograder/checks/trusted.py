"""Running the course's own code, in the checker."""

import contextlib
import io
import sys
from pathlib import Path
from typing import Any


def run_trusted(code: str, source: Path, filename: str = "<reference>") -> dict[str, Any]:
    """The names that `code` defines, when run beside the assignment's files."""
    names: dict[str, Any] = {"__name__": "reference"}
    before, writes_bytecode = set(sys.modules), sys.dont_write_bytecode
    sys.path.insert(0, str(source))
    sys.dont_write_bytecode = True
    try:
        with contextlib.chdir(source), contextlib.redirect_stdout(io.StringIO()):
            exec(compile(code, filename, "exec"), names)
    finally:
        sys.path.remove(str(source))
        sys.dont_write_bytecode = writes_bytecode
        # Every assignment has a `figures` of its own.
        for name in set(sys.modules) - before:
            if str(vars(sys.modules[name]).get("__file__")).startswith(str(source)):
                del sys.modules[name]
    return names
