"""Points are stated once, on the graded cell or in course.yaml, and headings follow."""

import math
import re
from collections.abc import Mapping, Sequence

from autograder.common.notebooks import nbgrader_fields, points_in_words
from autograder.course.fitting.outline import Piece, section

# At the end of a heading: "(points)", or the number itself, as in "(2 points, marked by hand)".
_IN_HEADING = re.compile(r"\((?:(\d+(?:\.\d+)?) points?|points)(?=(?:\b[^)\n]*)?\)\s*$)")


def headings_with_points(pieces: Sequence[Piece]) -> list[Piece]:
    """Those that ask for the points under them, or state them rightly. Any other number is the author's own."""
    found = []
    for piece in pieces:
        stated = _IN_HEADING.search(piece.text.partition("\n")[0])
        if piece.level and stated:
            under = _points_under(pieces, piece)
            if under and (stated[1] is None or math.isclose(float(stated[1]), sum(under))):
                found.append(piece)
    return found


def set_points(pieces: Sequence[Piece], points: Mapping[str, float]) -> None:
    for piece in pieces:
        if piece.question in points:
            nbgrader_fields(piece.cell)["points"] = points[piece.question]


def fill_in(pieces: Sequence[Piece], heading: Piece) -> None:
    line, end, rest = heading.text.partition("\n")
    total = sum(_points_under(pieces, heading))
    stated = _IN_HEADING.search(line)
    if stated and (stated[1] is None or not math.isclose(float(stated[1]), total)):
        heading.text = _IN_HEADING.sub(f"({points_in_words(total)}", line) + end + rest


def without_points(line: str) -> str:
    return _IN_HEADING.sub("(", line) if line.startswith("#") else line


def _points_under(pieces: Sequence[Piece], heading: Piece) -> list[float]:
    stated = (
        nbgrader_fields(piece.cell).get("points") for piece in section(pieces, heading) if piece.question
    )
    # A cell without a number is refused when the release is derived.
    return [points for points in stated if isinstance(points, int | float)]
