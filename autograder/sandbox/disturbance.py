"""Whether a cell changed something that later cells rely on without naming it."""

import contextlib
import decimal
import os
import sys
import zlib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from autograder.sandbox.randomness import random_states

_MOST_FILES = 200
_BYTES_COMPARED = 1 << 16


def shared_state(names: dict[str, Any]) -> dict[Any, Any]:
    """Each part of the state by a key of its own. Names are there only so that their loss is seen."""
    state: dict[Any, Any] = dict.fromkeys(name for name in names if not str(name).startswith("_"))
    with contextlib.suppress(Exception):
        state |= {("stream", name): found for name, found in random_states(names).items()}
        state["libraries",] = _settings(), Path.cwd()
        for path in _files():
            status = os.lstat(path)
            state["file", path] = status.st_size, status.st_mtime_ns
    return state


def surroundings() -> dict[str, str]:
    """The same state, in a form that two processes can compare. No key could be a variable's name."""
    state: dict[str, str] = {}
    with contextlib.suppress(Exception):
        state |= {name: str(zlib.crc32(found)) for name, found in random_states({}).items()}
        state["<settings>"] = str(_settings())
        for path in (Path(name) for name in _files() if not name.endswith((".ipynb", ".pyc"))):
            with path.open("rb") as file:
                state[file_key(path)] = f"{path.stat().st_size} {zlib.crc32(file.read(_BYTES_COMPARED))}"
    return state


def file_key(path: str | Path) -> str:
    return f"./{Path(path)}"


def _settings() -> tuple[Any, ...]:
    return np.geterr(), decimal.getcontext().prec, decimal.getcontext().rounding


def _files() -> Iterator[str]:
    return islice((f"{folder}/{name}" for folder, _, files in os.walk(".") for name in files), _MOST_FILES)


def is_disturbed(before: dict[Any, Any], after: dict[Any, Any]) -> bool:
    """What is new disturbs nothing."""
    return any(key not in after or after[key] != value for key, value in before.items())


def discards_figures() -> bool:
    """Whether what the next cell draws will be gone after it. Another backend or `plt.ioff()` keeps it."""
    pyplot, inline = sys.modules.get("matplotlib.pyplot"), sys.modules.get("matplotlib_inline.config")
    with contextlib.suppress(Exception):
        if pyplot and inline and pyplot.isinteractive() and not pyplot.get_fignums():
            return "inline" in pyplot.get_backend() and bool(inline.InlineBackend.instance().close_figures)
    return False
