"""What a handout's set-up cell runs. Its text goes into the cell, so it starts with the standard library alone."""

# An older Python must get as far as the sentence that says so.
from __future__ import annotations

import atexit
import importlib
import shutil
import sys
import tempfile
from pathlib import Path


def unpack(
    *,
    digest: str,
    assignment: str,
    file_name: str,
    package: dict[str, bytes],
    release: dict[str, bytes],
    beside: list[str],
    editable: list[str],
    requirements: dict[str, str],
    needed: list[str],
) -> None:
    """Make the package and the release importable from a temporary folder, ahead of any other copy.

    The files in `beside` are also put in the working folder, and those in `editable` only there.
    """
    if sys.version_info < (3, 11):  # noqa: UP036
        print(f"✗ This notebook needs Python 3.11 or newer, and this kernel has {sys.version.split()[0]}.")
        return
    folder = _folder_for(digest)
    places = [folder / "package", folder / "release" / assignment]
    fixed = {name: content for name, content in release.items() if name not in editable}
    for place, files in zip(places, (package, fixed), strict=True):
        for name, content in files.items():
            _create(place / name, content)
    if sys.path[:2] != [str(place) for place in places]:
        _import_from(places, [*package, *fixed])
    for name in beside:
        _put_beside(Path(name), release[name], name in editable)

    from autograder.common import handout

    handout.release, handout.file_name, handout.requirements = places[1], file_name, requirements
    print(handout.to_install("✗ For the libraries that this notebook was made with", *needed) or "✓ Set up.")


def _folder_for(digest: str) -> Path:
    """The same one each time that this cell runs in this kernel."""
    prefix = f"handout-{digest}-"
    for entry in map(Path, sys.path):
        if entry.parent.name.startswith(prefix):
            return entry.parent
    folder = tempfile.mkdtemp(prefix=prefix)
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)


def _import_from(places: list[Path], files: list[str]) -> None:
    """Modules that came from an installed copy, or from another handout, are forgotten."""
    entries = [str(place) for place in places]
    sys.path[:] = entries + [entry for entry in sys.path if entry not in entries]
    carried = {name.partition("/")[0].removesuffix(".py") for name in files if name.endswith(".py")}
    for name, module in list(sys.modules.items()):
        origin = getattr(module, "__file__", None) if name.partition(".")[0] in carried else None
        if origin and not origin.startswith(tuple(entries)):
            del sys.modules[name]
    importlib.invalidate_caches()


def _put_beside(path: Path, content: bytes, is_editable: bool) -> None:
    try:
        _create(path, content)
        is_the_courses = path.is_file() and path.read_bytes() == content
    except OSError as error:
        print(
            f"✗ {path} cannot be put in {Path.cwd()}: {error.strerror}. Move the notebook to another folder."
        )
        return
    if is_editable:
        print(f"{path} is yours to edit. Hand it in with the notebook.")
    elif not is_the_courses:
        print(
            f"✗ Another {path} is here, and was left alone. Grading uses the course's: move yours, and run this again."
        )


def _create(path: Path, content: bytes) -> None:
    """Whatever has this name already is left as it is."""
    if not (path.exists() or path.is_symlink()):
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write(content)
