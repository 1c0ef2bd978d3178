"""A student's cells, outputs and pictures as inert HTML, for any page. `templates/work.html` lays them out."""

import base64
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path, PurePosixPath
from typing import Any, Literal
from urllib.parse import unquote

import msgspec
from markupsafe import Markup

from autograder.common.cellmarkup import FindPicture, cell_to_html, clean_html, no_pictures
from autograder.common.notebooks import Cell, joined
from autograder.course.inert import stored_name
from autograder.grading.outputs import pictures
from autograder.reports.pages import LONGEST_RENDERED
from autograder.sandbox.limits import MB

# For all the pictures that the texts of one page link to. A text can name one file a thousand times.
MOST_PICTURE_BYTES = 30 * MB

_ANSI = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
PICTURE_KINDS = {
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".gif": "image/gif",
    ".webp": "image/webp",
    ".bmp": "image/bmp",
    # As an image, an SVG can run no script.
    ".svg": "image/svg+xml",
}
_EMBEDDED = re.compile(r"data:image/(png|jpeg|gif|webp|bmp|svg\+xml);base64,[A-Za-z0-9+/=\s]*")


@dataclass(frozen=True)
class ShownOutput:
    """`content` is a data URI for a picture, and nothing for an output that cannot be shown."""

    kind: Literal["picture", "html", "text", "error", "unshown"]
    content: str = ""


@dataclass(frozen=True)
class ShownCell:
    code: str
    prose: Markup
    outputs: list[ShownOutput]


class WorkView:
    """Of one student's folder in `autograded/`, outside which nothing is read. Make one for each page."""

    def __init__(self, graded: Path) -> None:
        self._folder = graded.resolve()
        self._bytes_left = MOST_PICTURE_BYTES

    def cell(self, cell: Cell, with_source: bool = True) -> ShownCell:
        source = source_of(cell) if with_source else ""
        outputs = [self._output(output) for output in cell.get("outputs", [])]
        if cell["cell_type"] == "code":
            return ShownCell(source, Markup(), outputs)
        return ShownCell("", self.prose(source, cell.get("attachments")), outputs)

    def prose(self, text: str, attachments: Mapping[str, Any] | None = None) -> Markup:
        """A Markdown cell's text, or a marker's comment."""
        if "![" in text or "<img" in text.lower():
            return _prose(text, partial(self._picture, attachments or {}))
        return _prose_without_pictures(text)

    def _output(self, output: dict[str, Any]) -> ShownOutput:
        if output["output_type"] == "error":
            return ShownOutput("error", _ANSI.sub("", "\n".join(output["traceback"])))
        if output["output_type"] == "stream":
            return ShownOutput("text", _ANSI.sub("", joined(output["text"])))
        data = output["data"]
        if picture := _data_uri(data):
            return ShownOutput("picture", picture)
        if typeset := data.get("text/markdown") or data.get("text/latex"):
            return ShownOutput("html", self.prose(joined(typeset)))
        if "text/html" in data:
            html = clean_html(joined(data["text/html"]), partial(self._picture, {}))
            is_empty = not re.sub(r"<(?!img)[^>]*>|\s", "", html)
            return ShownOutput("unshown") if is_empty else ShownOutput("html", Markup(html))
        # Beside a widget or a script, the plain text is only the name of the object.
        if "text/plain" not in data or output["metadata"].get("autograder", {}).get("left_out"):
            return ShownOutput("unshown")
        return ShownOutput("text", _ANSI.sub("", joined(data["text/plain"])))

    def _picture(self, attachments: Mapping[str, Any], address: str) -> str:
        if _EMBEDDED.fullmatch(address):
            found = address
        elif address.startswith("attachment:"):
            name = address.removeprefix("attachment:")
            found = _data_uri(attachments.get(name) or attachments.get(unquote(name), {}))
        else:
            found = self._file(unquote(re.split("[?#]", address)[0]))
        if len(found) > self._bytes_left:
            return ""
        self._bytes_left -= len(found)
        return found

    def _file(self, name: str) -> str:
        relative = PurePosixPath(name)
        kind = PICTURE_KINDS.get(relative.suffix.lower())
        if not kind or relative.is_absolute() or ".." in relative.parts:
            return ""
        path = self._folder / stored_name(str(relative))
        try:
            # Base64 takes four characters for three bytes.
            if path.resolve() != path or not path.is_file() or path.stat().st_size * 4 / 3 > self._bytes_left:
                return ""
            return f"data:{kind};base64,{base64.b64encode(path.read_bytes()).decode()}"
        except (OSError, ValueError):
            # A name that no file can have.
            return ""


def read_graded(path: Path) -> list[Cell]:
    """Of a notebook in `autograded/`."""
    cells: list[Cell] = msgspec.json.decode(path.read_bytes())["cells"]
    return cells


def note_of(cell: Cell) -> Any:
    """What grading noted of it: its `role`, whether it is the student's `work`, and its original text."""
    return cell["metadata"].get("autograder", {})


def source_of(cell: Cell) -> str:
    """As the student typed it or was given it. The cell's own source is formgrader's version."""
    note = note_of(cell)
    return joined(note.get("typed", note.get("released", cell["source"])))


def _prose(text: str, find_picture: FindPicture) -> Markup:
    # A picture that was pasted into the text is long, but quick to read.
    if len(_EMBEDDED.sub("", text)) > LONGEST_RENDERED or len(text) > 40 * LONGEST_RENDERED:
        return Markup("<pre>{}</pre>").format(text)
    return Markup(cell_to_html(text, find_picture))


# Prompts and many answers are the same across a class.
@lru_cache(maxsize=2048)
def _prose_without_pictures(text: str) -> Markup:
    return _prose(text, no_pictures)


def _data_uri(bundle: Any) -> str:
    return next((f"data:{kind};base64,{data}" for kind, data in pictures(bundle).items()), "")
