"""Finding banks and decks from a course, a fetched assignment, or the folder above fetched assignments."""

from collections.abc import Sequence
from pathlib import Path

from autograder.common.errors import UserError

PRACTICE, GRADED, DECK = "practice.yaml", "quiz.yaml", "cards.yaml"


def assignment_of(path: Path) -> str:
    """The id of the assignment that a bank or deck belongs to."""
    return path.absolute().parent.name


def find(name: str, root: Path, ids: Sequence[str]) -> list[Path]:
    """The file called `name` of each assignment in `ids`, or of all that have one."""
    root = root.resolve()
    in_course = f"solutions/*/{name}" if name == GRADED else f"source/*/{name}"
    for pattern in (name, in_course, f"*/{name}"):
        paths = sorted(path for path in root.glob(pattern) if path.is_file())
        if paths:
            break
    else:
        raise UserError(
            f"There is no {name} in {root}, whether that is an assignment, its parent or a course."
        )
    found = {assignment_of(path): path for path in paths}
    # A shell completes a folder's name with a slash.
    wanted = dict.fromkeys(assignment.rstrip("/\\") for assignment in ids)
    for assignment in wanted:
        if assignment not in found:
            raise UserError(f"'{assignment}' has no {name} here. These have one: {', '.join(found)}.")
    return [found[assignment] for assignment in wanted or found]
