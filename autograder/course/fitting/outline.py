"""A master cut at its headings, and the part of it that each question takes up."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from autograder.common.notebooks import Cell, nbgrader_fields

_HEADING = re.compile(r"(#{1,6}) +\S")
_FENCE = re.compile(r"\s*(```|~~~)")
_NUMBERED = re.compile(r"#+ +(?:(?:Task|Question|Exercise|Problem) +)?(\d+)(?=[.:)]?(?:\s|$))")


@dataclass(eq=False)
class Piece:
    """A whole cell, or the prose of one from a heading to the next."""

    cell: Cell
    text: str

    @property
    def is_code(self) -> bool:
        return bool(self.cell["cell_type"] == "code")

    @property
    def is_answer(self) -> bool:
        return bool(nbgrader_fields(self.cell).get("solution"))

    @property
    def question(self) -> str:
        """Its id, if it carries points."""
        fields = nbgrader_fields(self.cell)
        return str(fields.get("grade_id")) if fields.get("grade") or fields.get("task") else ""

    @property
    def is_given(self) -> bool:
        return not (self.is_answer or self.question)

    @property
    def level(self) -> int:
        """That of the heading that it starts with, or 0."""
        is_prose = self.cell["cell_type"] == "markdown" and not self.is_answer
        heading = _HEADING.match(self.text) if is_prose else None
        return len(heading[1]) if heading else 0

    @property
    def number(self) -> int | None:
        numbered = _NUMBERED.match(self.text) if self.level else None
        return int(numbered[1]) if numbered else None


@dataclass(eq=False)
class Extent:
    """One question's pieces. `body` ends with its graded cell, and `after` runs from there to a heading."""

    id: str
    heading: Piece | None
    body: list[Piece]
    after: list[Piece]

    @property
    def has_answer(self) -> bool:
        """Otherwise it is a further test of the answer before it."""
        return not self.body[-1].is_code or any(piece.is_answer for piece in self.body)


def cut(cells: Sequence[Cell]) -> list[Piece]:
    return [Piece(cell, text) for cell in cells for text in _texts(cell)]


def put_together(pieces: Sequence[Piece]) -> list[Cell]:
    """The cells that have a piece among these, each with the text of its pieces."""
    cells: list[Cell] = []
    for piece in pieces:
        if cells and cells[-1] is piece.cell:
            piece.cell["source"] += piece.text
        else:
            piece.cell["source"] = piece.text
            cells.append(piece.cell)
    return cells


def section(pieces: Sequence[Piece], heading: Piece) -> list[Piece]:
    """The heading and all that is under it."""
    start = pieces.index(heading)
    ends = (place for place in range(start + 1, len(pieces)) if 0 < pieces[place].level <= heading.level)
    return list(pieces[start : next(ends, len(pieces))])


def extents(pieces: Sequence[Piece]) -> list[Extent]:
    graded = [place for place, piece in enumerate(pieces) if piece.question]
    found = [_extent(pieces, previous + 1, place) for previous, place in pairwise([-1, *graded])]
    in_a_body = {piece for extent in found for piece in extent.body}
    for extent, place in zip(found, graded, strict=True):
        for piece in pieces[place + 1 :]:
            if piece.level or piece in in_a_body:
                break
            extent.after.append(piece)
    return found


def _extent(pieces: Sequence[Piece], first: int, graded: int) -> Extent:
    since = list(pieces[first : graded + 1])
    # The notebook's title is no question's, though it may be the last heading before one.
    title = next((piece for piece in pieces if piece.level), None)
    headings = [piece for piece in since if piece.level and (piece is not title or piece.number is not None)]
    headings = [piece for piece in headings if piece.number is not None] or headings
    if headings:
        return Extent(since[-1].question, headings[-1], since[since.index(headings[-1]) :], [])
    start = next(place for place, piece in enumerate(since) if not piece.is_given)
    if start and not since[start - 1].is_code and not since[start - 1].level:
        start -= 1
    return Extent(since[-1].question, None, since[start:], [])


def _texts(cell: Cell) -> Iterator[str]:
    fields = nbgrader_fields(cell)
    if cell["cell_type"] != "markdown" or fields.get("solution") or fields.get("task"):
        yield cell["source"]
        return
    text, in_fence = "", False
    for line in cell["source"].splitlines(keepends=True):
        if _FENCE.match(line):
            in_fence = not in_fence
        elif text and not in_fence and _HEADING.match(line):
            yield text
            text = ""
        text += line
    yield text
