"""Telling a marker, below a written answer, where else it may be."""

import mimetypes
import re
from urllib.parse import quote

from autograder.course.flow import first_line
from autograder.course.questions import MasterQuestion, Role
from autograder.grading.answers import cells_of, files_of
from autograder.grading.outputs import IMAGES
from autograder.sandbox.outputs import printable
from autograder.submission.work import Work

_MOST_LISTED = 10


def where_to_look(question: MasterQuestion, work: Work) -> str:
    """Markdown, or nothing if the answer is all in its own cell."""
    lines = []
    if question.cell.role is Role.WRITTEN and not work.notebook.work_on(question.cell):
        starts = [_text(first_line(cell.source)) or "a picture" for cell in cells_of(question, work)]
        lines += [f"- The student's cell that begins: {start}" for start in starts[:_MOST_LISTED]]
    lines += [f"- {_file(name)}" for name in files_of(question, work)[:_MOST_LISTED]]
    return "\n".join(["**For markers: the answer may also be in**\n", *lines]) if lines else ""


def _file(name: str) -> str:
    """Formgrader serves the folder in `autograded/`. A page or drawing would run there with the marker's rights."""
    kind, label, address = mimetypes.guess_type(name)[0] or "", _text(name), quote(printable(name))
    if kind in IMAGES:
        return f"[{label}](./{address})\n\n  ![A picture that was handed in](./{address})"
    is_inert = kind in (
        "application/pdf",
        "application/msword",
        "application/zip",
        "text/plain",
        "text/markdown",
    )
    if is_inert or name.lower().endswith((".docx", ".odt", ".tex", ".heic", ".webp")):
        return f"[{label}](./{address})"
    return f"{label}, in the student's folder in `submitted/`"


def _text(text: str) -> str:
    """As entities, punctuation is neither Markdown nor HTML."""
    return re.sub(r"[^\w .]|_", lambda match: f"&#{ord(match[0])};", printable(text))
