"""A function that a plain test relies on, and that the student's cells have swapped for another."""

import builtins
import contextlib
import zlib
from collections.abc import Sequence
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from autograder.sandbox.shell import Shell


def identify_functions(shell: Shell, names: Sequence[str], given_files: Sequence[str]) -> dict[str, str]:
    """For each dotted name that is defined, words that change if a function behind it is replaced."""
    identities = {}
    for name in names:
        root, *attributes = name.split(".")
        with contextlib.suppress(Exception):
            thing = shell.user_ns[root] if root in shell.user_ns else getattr(builtins, root)
            planted = _planted_in(thing, shell)
            for attribute in attributes:
                if not isinstance(thing, ModuleType | type):
                    break
                thing = getattr(thing, attribute)
                planted += _planted_in(thing, shell)
            if _is_from_a_file_of_theirs(thing, shell, given_files):
                identities[name] = "the student's"
            else:
                identities[name] = ascii([_identity(thing, name.rpartition(".")[2], shell), planted])
    return identities


def _is_from_a_file_of_theirs(thing: Any, shell: Shell, given_files: Sequence[str]) -> bool:
    """Such as a module that is the answer. Its code is bound to differ from the master's."""
    file = getattr(getattr(thing, "__code__", None), "co_filename", "")
    return file.startswith(f"{shell.folder}/") and file.removeprefix(f"{shell.folder}/") not in given_files


def _identity(thing: Any, name: str, shell: Shell) -> str:
    if isinstance(thing, ModuleType):
        return "module"
    if type(thing) in (int, float):
        return ascii(thing).removesuffix(".0")
    code = getattr(thing, "__code__", None)
    if code and (code.co_filename in shell.course_cells or shell.is_students(code.co_filename)):
        return f"code {zlib.crc32(code.co_code)}"
    # By name alone, since `from numpy import *` honestly replaces `abs` and `sum`.
    if thing is vars(np).get(name) and hasattr(builtins, name):
        return name
    return str(getattr(thing, "__name__", type(thing).__name__))


def _planted_in(holder: Any, shell: Shell) -> list[str]:
    """The student's functions among those of a library's module or class."""
    if not isinstance(holder, ModuleType | type) or shell.is_students(_file_of(holder)):
        return []
    functions = [part for part in vars(holder).values() if type(part) is FunctionType]
    return [function.__name__ for function in functions if shell.is_students(function.__code__.co_filename)]


def _file_of(holder: ModuleType | type) -> str:
    return str(vars(holder).get("__file__"))
