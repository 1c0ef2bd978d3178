"""A student's feedback page: their own work, question by question, with what went wrong."""

import re
import shutil
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

import msgspec

from autograder.common.notebooks import Cell, joined, nbgrader_fields
from autograder.course.assignment import Assignment
from autograder.course.deadlines import UNLIMITED
from autograder.gradebook.rule import Mark, Standing
from autograder.grading.outputs import pictures
from autograder.reports.pages import TEMPLATES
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


def write_feedback(assignment: Assignment, standing: Standing) -> list[Path]:
    """Replaces the student's old pages. There is none for work that the grader has yet to get through."""
    graded, folder = (
        assignment.course.path(s, assignment.id, standing.student) for s in ("autograded", "feedback")
    )
    pages = (
        dict(render(assignment, standing, graded)) if standing.status not in ("stale", "grader_error") else {}
    )
    for old in [*folder.glob("*.html"), *(folder / name for name in RECEIPTS)]:
        old.unlink(missing_ok=True)
    if pages:
        folder.mkdir(parents=True, exist_ok=True)
        for name, page in pages.items():
            (folder / name).write_text(page, encoding="utf-8")
        for name in RECEIPTS:
            if (graded / name).exists():
                shutil.copyfile(graded / name, folder / name)
    return [folder / name for name in pages]


def render(assignment: Assignment, standing: Standing, graded: Path) -> Iterator[tuple[str, str]]:
    """Each page's file name and text. nbgrader delivers a page under the name that was submitted."""
    notebooks = standing.result.notebooks if standing.result else []
    submitted_as = {notebook.name: notebook.submitted_as for notebook in notebooks}
    for master in assignment.masters:
        marks = {mark.result.id: mark for mark in standing.marks if mark.result.notebook == master.name}
        cells = msgspec.json.decode((graded / master.path.name).read_bytes())["cells"] if notebooks else []
        cards = dict.fromkeys(card for mark in marks.values() for card in mark.result.cards)
        page = TEMPLATES.get_template("feedback.html").render(
            standing=standing,
            title=master.title,
            late_by=timedelta(seconds=round(standing.seconds_late)),
            still_open=still_open(assignment),
            several=len(assignment.masters) > 1,
            marks=list(marks.values()),
            sections=_sections(cells, marks),
            cards=[assignment.cards[card] for card in cards if card in assignment.cards],
        )
        yield f"{submitted_as.get(master.name, master.name)}.html", page


def still_open(assignment: Assignment) -> bool:
    """Whether someone may yet submit on time. A quiz's explanations would give them its key."""
    deadline = assignment.course.settings.deadline(assignment.id)
    longest = max(
        (length for length in deadline.extensions.values() if length < UNLIMITED), default=timedelta()
    )
    return deadline.due is not None and datetime.now(UTC).replace(tzinfo=None) < deadline.due + longest


def _sections(cells: list[Cell], marks: dict[str, Mark]) -> list[Section]:
    sections = [Section()]
    for cell in cells:
        note, section = cell["metadata"]["autograder"], sections[-1]
        role, is_code = note["role"], cell["cell_type"] == "code"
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
