"""A student's feedback page: their own work, question by question, with what went wrong."""

import re
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path
from typing import Any

import msgspec

from autograder.common.notebooks import Cell, joined, nbgrader_fields
from autograder.course.assignment import Assignment
from autograder.gradebook.rule import Mark, Standing
from autograder.grading.outputs import pictures
from autograder.reports.pages import TEMPLATES
from autograder.reports.quizhold import cells_without_quiz, without_quiz
from autograder.submission.files import RECEIPTS

_ANSI = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_HEADING = re.compile(r"^#{1,6} .*$", re.MULTILINE)


@dataclass
class Section:
    """`work` comes before the question's verdict, and `after` follows it."""

    mark: Mark | None = None
    prompt: str = ""
    work: list[dict[str, Any]] = field(default_factory=list)
    after: list[dict[str, Any]] = field(default_factory=list)


def write_feedback(assignment: Assignment, standing: Standing, hold_quiz: bool = False) -> list[Path]:
    """The student's old pages go only once the new ones are whole. Work without a result gets none."""
    if standing.status in ("stale", "grader_error"):
        return []
    graded, folder = (
        assignment.course.path(s, assignment.id, standing.student) for s in ("autograded", "feedback")
    )
    pages = {name: page.encode() for name, page in render(assignment, standing, graded, hold_quiz)}
    receipts = {name: (graded / name).read_bytes() for name in RECEIPTS if (graded / name).exists()}
    _replace_files(folder, pages | receipts)
    return [folder / name for name in pages]


def _replace_files(folder: Path, files: dict[str, bytes]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder, prefix=".") as drafts:
        for name, content in files.items():
            Path(drafts, name).write_bytes(content)
        for name in files:
            Path(drafts, name).replace(folder / name)
    for old in [*folder.glob("*.html"), *(folder / name for name in RECEIPTS)]:
        if old.name not in files:
            old.unlink(missing_ok=True)


def render(
    assignment: Assignment, standing: Standing, graded: Path, hold_quiz: bool = False
) -> Iterator[tuple[str, str]]:
    """Each page's file name and text. nbgrader delivers a page under the name that was submitted."""
    notebooks = standing.result.notebooks if standing.result else []
    submitted_as = {notebook.name: notebook.submitted_as for notebook in notebooks}
    if hold_quiz:
        standing = without_quiz(assignment, standing)
    for master in assignment.masters:
        marks = {mark.result.id: mark for mark in standing.marks if mark.result.notebook == master.name}
        cells = msgspec.json.decode((graded / master.path.name).read_bytes())["cells"] if notebooks else []
        if hold_quiz:
            cells = cells_without_quiz(assignment, cells)
        cards = dict.fromkeys(card for mark in marks.values() for card in mark.result.cards)
        page = TEMPLATES.get_template("feedback.html").render(
            standing=standing,
            title=master.title,
            late_by=timedelta(seconds=round(standing.seconds_late)),
            hold_quiz=hold_quiz,
            several=len(assignment.masters) > 1,
            marks=list(marks.values()),
            sections=_sections(cells, marks),
            cards=[assignment.cards[card] for card in cards if card in assignment.cards],
        )
        yield f"{submitted_as.get(master.name, master.name)}.html", page


def _sections(cells: list[Cell], marks: dict[str, Mark]) -> list[Section]:
    sections = [Section()]
    for cell in cells:
        note, section = cell["metadata"]["autograder"], sections[-1]
        role, is_code = note["role"], cell["cell_type"] == "code"
        # For markers. Release 0.1 wrote the model answer as a cell.
        if role in ("key", "pointer"):
            continue
        source = joined(note.get("released", cell["source"]))
        is_prose = not is_code and not note["work"] and role != "written"
        if section.mark and (
            role in ("answer", "written", "test", "task") or (is_prose and _HEADING.search(source))
        ):
            sections.append(section := Section())
        if is_prose and not section.mark:
            *earlier, text = _HEADING.split(source)
            section.prompt = text if earlier else f"{section.prompt}\n\n{text}"
        elif not is_prose and role != "test":
            theirs = note["work"] or role in ("answer", "written")
            shown = _shown(cell, source if theirs else "")
            if shown["source"] or shown["outputs"]:
                (section.after if section.mark else section.work).append(shown)
        if role in ("written", "test", "task") and (name := nbgrader_fields(cell).get("grade_id")) in marks:
            section.mark = marks[name]
    return [section for section in sections if section.mark or section.work]


def _shown(cell: Cell, source: str) -> dict[str, Any]:
    attached = {
        f"attachment:{name}": _picture(bundle) for name, bundle in cell.get("attachments", {}).items()
    }
    return {
        "is_code": cell["cell_type"] == "code",
        "source": source,
        "images": {name: address for name, address in attached.items() if address},
        "outputs": [_output(output) for output in cell.get("outputs", [])],
    }


def _output(output: dict[str, Any]) -> dict[str, Any]:
    data = output.get("data", {})
    text = output.get("text") or "\n".join(output.get("traceback", [])) or data.get("text/plain", "")
    return {
        "picture": _picture(data),
        "text": _ANSI.sub("", joined(text)),
        "error": output["output_type"] == "error",
    }


def _picture(bundle: dict[str, Any]) -> str:
    found = (f"data:{kind};base64,{data}" for kind, data in pictures(bundle).items())
    drawing = re.fullmatch(
        r'<img src="(data:image/svg\+xml;base64,[^"]*)">', joined(bundle.get("text/html", ""))
    )
    return next(found, drawing[1] if drawing else "")
