"""File names, as Windows and macOS treat them."""

import re
from pathlib import Path

from autograder.common.errors import UserError

# Finder and Explorer leave these in any folder that someone has looked at.
FOLDER_NOTES = (".DS_Store", "Thumbs.db", "desktop.ini")

_REFUSED_BY_WINDOWS = re.compile(
    r"""
    .* [<>:"|?*\\\x00-\x1f] .*                      # After a colon, it would write a hidden stream.
    | .* [.\ ]                                      # It drops these at the end.
    | (con|prn|aux|nul|conin\$|conout\$|(com|lpt)[1-9¹²³]) \ * (\..*)?
    """,
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)


def windows_refuses(name: str) -> bool:
    """For one part of a path."""
    return bool(_REFUSED_BY_WINDOWS.fullmatch(name))


def same_everywhere(path: Path) -> tuple[str, ...]:
    """A key to sort by. Paths themselves sort without regard to case on Windows."""
    return path.parts


def yaml_exists(path: Path) -> bool:
    """For a file that is optional. Under a name such as `course.yml`, it would be passed over in silence."""
    if path.exists():
        return True
    meant = re.compile(rf"{re.escape(path.stem)}(\.ya?ml)+(\.txt)?", re.IGNORECASE)
    for other in sorted(path.parent.glob("*")):
        if meant.fullmatch(other.name):
            raise UserError(
                f"{other} is not read. Rename it to {path.name}, or move it if it is another program's."
            )
    return False
