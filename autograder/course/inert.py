"""Names that git, pytest, Jupyter or an editor would obey, and how a student's file is stored without one.

Such a file is kept as `inert-NAME`. It has its own name again in the sandbox, so no work depends on this.
On Windows the same goes for a name that no file can have there.
"""

import os
import re
import sys
import unicodedata
from pathlib import Path
from urllib.parse import quote, unquote

from autograder.common.filenames import windows_refuses
from autograder.course.course import Course

_PREFIX = "inert-"
# Tools keep their settings under hidden names, so every such name counts but for these.
_HARMLESS = re.compile(r"\.ds_store|\._[^\\]*|\.ipynb_checkpoints")
_OBEYED = re.compile(
    r"""
    \..*
    | head                  # Without its HEAD, a folder is no bare repository.
    | git~\d.* | .*\\.*     # Git may take these for Windows' spellings of .git, and then adds nothing.
    | conftest\.py | pytest\.(ini|toml) | tox\.ini | setup\.cfg | pyproject\.toml
    | (nbgrader|jupyter\w*)_config\.(py|json) | jupytext\.(toml|ya?ml|json|py)
    | (site|user)customize\.py
    """,
    re.VERBOSE | re.DOTALL,
)


def is_repository(name: str) -> bool:
    """A clone's history is no part of the work, so it is not taken in at all."""
    return _plain(name) == ".git"


def is_obeyed(name: str) -> bool:
    plain = _plain(name)
    return bool(_OBEYED.fullmatch(plain)) and not _HARMLESS.fullmatch(plain)


def stored_name(name: str) -> str:
    """For a name, or a relative path with `/` in it."""
    parts = name.split("/")
    return "/".join(_PREFIX + quote(os.fsencode(part)) if is_obeyed(part) else part for part in parts)


def writable_name(name: str) -> str:
    """A relative path from elsewhere, with `/` in it, as this system can create it."""
    return name_for_windows(name) if sys.platform == "win32" else name


def name_for_windows(name: str) -> str:
    parts = name.split("/")
    return "/".join(_escaped_for_windows(part) if windows_refuses(part) else part for part in parts)


def own_name(stored: str) -> str:
    """What the student called the file."""
    if not stored.startswith(_PREFIX):
        return stored
    name = unquote(stored.removeprefix(_PREFIX), errors="surrogateescape")
    # Only what is made here is turned back, so no name can become a path.
    is_ours = stored in (stored_name(name), name_for_windows(name))
    return name if is_ours and name not in (".", "..") else stored


def disarm(folder: Path) -> list[Path]:
    """Give everything below `folder` its stored name. Returns what was renamed, as it was called before."""
    renamed: list[Path] = []
    waiting = [folder] if folder.is_dir() and not folder.is_symlink() else []
    while waiting:
        for path in sorted(waiting.pop().iterdir()):
            if is_obeyed(path.name):
                renamed.append(path)
                path = path.rename(_free_name(path))
            if path.is_dir() and not path.is_symlink():
                waiting.append(path)
    return renamed


def disarm_submissions(course: Course, assignment: str) -> list[str]:
    """For work that came in by a door that is not ours. Returns a sentence for each folder that changed."""
    folders = [course.path("submitted", assignment, student) for student in course.students(assignment)]
    said = []
    for folder in (*folders, course.replaced_work / assignment):
        try:
            names = sorted({path.name for path in disarm(folder)})
        except OSError as error:
            said.append(f"{folder} may hold files that git or pytest would obey: {error.strerror}.")
            continue
        if names:
            said.append(f"{folder}: kept as {_PREFIX}NAME, so that no tool obeys it: {', '.join(names)}.")
    return said


def _escaped_for_windows(part: str) -> str:
    return _PREFIX + re.sub(r"\.$", "%2E", quote(os.fsencode(part)))


def _free_name(path: Path) -> Path:
    # The longest name that file systems take is 255 bytes.
    name = stored_name(path.name)[:240]
    target, number = path.with_name(name), 1
    while os.path.lexists(target):
        number += 1
        target = path.with_name(f"{_PREFIX}{number}-{name}")
    return target


def _plain(name: str) -> str:
    """As macOS and Windows compare names: without case, invisible characters or trailing dots and spaces."""
    visible = "".join(character for character in name if unicodedata.category(character) != "Cf")
    return visible.casefold().rstrip(". ")
