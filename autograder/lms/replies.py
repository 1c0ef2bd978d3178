"""The files that each LMS takes as feedback. It finds the readers by the numbers in a file's name."""

import html
import io
import json
import re
import zipfile
from collections.abc import Mapping
from typing import Any

from autograder.course.origins import ImportOrigin
from autograder.lms.tables import plain
from autograder.submission.files import is_notebook

# By the notebook that each is about.
Pages = Mapping[str, bytes]
# By their names in the zip file.
ZipEntries = dict[str, bytes]

_HOW_TO_READ = (
    "# Your feedback\n\n"
    "Choose **Run**, **Run All Cells** to see it. "
    "Canvas gave this file the name of your own, so take care not to save it over your work."
)
_SHOW = """# Run this cell to see your feedback.
from IPython.display import display_html

display_html({frame!r}, raw=True)"""
# Without a base of its own, a link within the page would lead to Jupyter's address.
_BASE = '<head><base href="about:srcdoc">'


class NoAddress(Exception):
    """The message says why the LMS cannot be given these pages."""


def entries_for(origin: ImportOrigin, pages: Pages) -> ZipEntries:
    formats = {"Canvas": _canvas, "Moodle": _moodle, "Brightspace": _brightspace}
    if origin.lms not in formats:
        raise NoAddress(f"{origin.lms} takes no zip file of feedback.")
    return formats[origin.lms](origin, pages)


def number_of(origin: ImportOrigin) -> str:
    """The one that the download had in the names of these files."""
    return origin.group_key if origin.group else origin.key


def _canvas(origin: ImportOrigin, pages: Pages) -> ZipEntries:
    """The student gets it under the name of their own upload, so it has to be a file of that kind."""
    # A record of release 0.1.0 has only the number of the latest upload.
    upload, _, uploaded_name = (origin.reply_to or f"{origin.order}_.ipynb").partition("_")
    sender = number_of(origin)
    if not origin.clues.anonymous:
        # Canvas takes the first two numbers between underscores, and a leading "anon" for a code.
        name = plain(origin.group or origin.clues.name)
        if name.strip("0123456789") in ("", "anon"):
            name = "student"
        sender = f"{name}_{sender}"
    if is_notebook(uploaded_name):
        return {f"{sender}_{upload}_feedback.ipynb": _as_notebook(pages)}
    if uploaded_name.lower().endswith(".zip"):
        return {f"{sender}_{upload}_feedback.zip": _as_zip(pages)}
    raise NoAddress(f"Canvas would hand the page over as {uploaded_name}, which would not open.")


def _moodle(origin: ImportOrigin, pages: Pages) -> ZipEntries:
    if not number_of(origin):
        raise NoAddress("Moodle takes no feedback file for its default group.")
    # Moodle takes what follows the first underscore for the number, and skips a name that starts with a dot.
    name = " ".join(re.findall(r"[^\W_]+", origin.group or origin.clues.name)) or "Participant"
    return _named(f"{name}_{number_of(origin)}_assignsubmission_file_", pages)


def _brightspace(origin: ImportOrigin, pages: Pages) -> ZipEntries:
    if not origin.reply_to:
        raise NoAddress("the name of their folder was not recorded. Import the download again.")
    return _named(origin.reply_to, pages)


def _named(prefix: str, pages: Pages) -> ZipEntries:
    return {f"{prefix}{notebook}-feedback.html": page for notebook, page in pages.items()}


def _as_zip(pages: Pages) -> bytes:
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, page in _named("", pages).items():
            archive.writestr(name, page)
    return packed.getvalue()


def _as_notebook(pages: Pages) -> bytes:
    """Jupyter strips a saved output of its style and maths, but not one that the reader has just run."""
    # As plain data, since nbformat's constructors would validate each student's notebook four times.
    cells: list[dict[str, Any]] = [{"cell_type": "markdown", "metadata": {}, "source": _HOW_TO_READ}]
    for page in pages.values():
        inner = html.escape(page.decode().replace("<head>", _BASE, 1))
        frame = f'<iframe sandbox style="width: 100%; height: 80vh; border: 0" srcdoc="{inner}"></iframe>'
        unrun: dict[str, Any] = {"cell_type": "code", "execution_count": None, "outputs": []}
        hidden = {"jupyter": {"source_hidden": True}}
        cells.append({**unrun, "metadata": hidden, "source": _SHOW.format(frame=frame)})
    kernel = {"name": "python3", "language": "python", "display_name": "Python 3"}
    notebook = {"nbformat": 4, "nbformat_minor": 4, "metadata": {"kernelspec": kernel}, "cells": cells}
    return json.dumps(notebook, ensure_ascii=False).encode()
