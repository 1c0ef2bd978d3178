"""The part of this package that a handout carries: what notebooks import, and what that imports in turn."""

import ast
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

from autograder.common.errors import UserError

_ROOT = Path(__file__).parents[2]
_FOR_STUDENTS = {"__init__.py", "common", "practice", "student"}
# Kinds of question are found at run time, so no import leads to them.
_ALWAYS = ("student/__init__.py", "practice/__init__.py", "practice/kinds/*.py", "practice/static/*")


def package_files(imported: Iterable[str]) -> dict[str, bytes]:
    """By their names below site-packages. `imported` are the modules that the release imports."""
    waiting = [path for pattern in _ALWAYS for path in (_ROOT / "autograder").glob(pattern)]
    waiting += _files_of(imported)
    found: dict[str, bytes] = {}
    while waiting:
        path = waiting.pop()
        name = path.relative_to(_ROOT)
        if name.as_posix() in found:
            continue
        if name.parts[1] not in _FOR_STUDENTS:
            raise UserError(
                f"the release imports autograder.{Path(name.parts[1]).stem}, which a handout does not carry. "
                "Only autograder.student, .practice and .common are for students."
            )
        # As text, so that a checkout's line ends do not matter.
        text = path.read_text(encoding="utf-8")
        found[name.as_posix()] = text.encode()
        if path.suffix == ".py":
            waiting += _files_of(_imports_in(text))
    return dict(sorted(found.items()))


def requirements() -> dict[str, str]:
    """The versions that the package asks of each library that it needs on every system."""
    every = map(Requirement, metadata.requires("naive-bayes-autograder") or [])
    bounds = {each.name: map(str, each.specifier) for each in every if not each.marker}
    return {name: ",".join(sorted(parts, reverse=True)) for name, parts in bounds.items()}


def _imports_in(source: str) -> Iterator[str]:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def _files_of(names: Iterable[str]) -> Iterator[Path]:
    """Of each module of ours along these dotted names."""
    for parts in (name.split(".") for name in names if name.startswith("autograder.")):
        for end in range(1, len(parts) + 1):
            stem = _ROOT.joinpath(*parts[:end])
            yield from (path for path in (stem.with_suffix(".py"), stem / "__init__.py") if path.is_file())
