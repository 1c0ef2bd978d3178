"""An answer as a marker sees it: its cells and files as inert HTML, with or without the student's name."""

import base64
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from html import escape
from pathlib import Path, PurePosixPath

from nbgrader import api
from sqlalchemy.orm import Session

from autograder.course.assignment import Assignment
from autograder.course.inert import stored_name
from autograder.course.rubric import master_of
from autograder.grading.answers import files_of
from autograder.marking.answers import Answer, digest, groups_of
from autograder.reports.pages import LONGEST_RENDERED, TEMPLATES
from autograder.reports.work import PICTURE_KINDS, WorkView
from autograder.sandbox.limits import MB
from autograder.sandbox.outputs import printable
from autograder.submission.locate import locate
from autograder.submission.restore import restore
from autograder.submission.strays import documents
from autograder.submission.work import Work

# For the files of one answer.
MOST_FILE_BYTES = 20 * MB
_TEXTS = (".txt", ".md", ".tex", ".py", ".csv", ".html", ".htm")
# Anything else might run when it is opened, so it is saved with `.bin` after its name.
_DOCUMENTS = (".docx", ".odt", ".xlsx", ".pptx", ".heic", ".tif", ".tiff", ".zip")
_MARKUP = re.compile(r"(<math\b.*?</math>|<[^>]*>|&#?\w+;)", re.DOTALL)
_HIDDEN = "[name]"


@dataclass(frozen=True)
class Attached:
    """`path` is None for a file that the page cannot hold."""

    name: str
    label: str
    suffix: str
    path: Path | None
    digest: str

    @property
    def key(self) -> str:
        return f"file-{digest(self.digest, self.suffix, self.path is None)}"


@dataclass(frozen=True)
class Shown:
    html: str
    files: list[Attached]
    # Equal for answers that look the same to a marker, whoever wrote them.
    look: str


class Mask:
    """Hides a student's names in text."""

    def __init__(self, names: Iterable[str]) -> None:
        wanted = "|".join(re.escape(name) for name in sorted(names, key=len, reverse=True)) or "(?!)"
        self._pattern = re.compile(rf"(?<![^\W_])(?:{wanted})(?![^\W_])", re.IGNORECASE)

    def text(self, text: str) -> str:
        return self._pattern.sub(_HIDDEN, text)

    def html(self, html: str, labels: Mapping[str, str]) -> str:
        """`labels` take the place of files' names. Formulas stay as they are."""
        # A picture's description is mostly its file's name.
        parts = _MARKUP.split(re.sub(r'(<img src="[^"]*") alt="[^"]*"', r'\1 alt=""', html))
        for number, part in enumerate(parts):
            # Text and markup take turns.
            is_text = number % 2 == 0
            if is_text or part.startswith("<a "):
                parts[number] = self.text(_with_labels(part, labels))
        return "".join(parts)


def _with_labels(html: str, labels: Mapping[str, str]) -> str:
    for name, label in labels.items():
        # A name without a suffix may be an ordinary word.
        if "." in name and name in html:
            html = re.sub(rf"(?<![\w-]){re.escape(name)}", escape(label).replace("\\", ""), html)
    return html


def masks_for(session: Session, assignment: Assignment, students: set[str]) -> dict[str, Mask]:
    """Each hides the student and their group. An id such as `max` or `12` stays, since an answer may need it."""
    people = {row.id: row for row in session.execute(api.Student.__table__.select())}
    text = " ".join(cell.solved for master in assignment.masters for cell in master.cells)
    course_words = set(re.findall(r"\w+", text.casefold()))

    def names_of(student: str) -> Iterator[str]:
        shortest = 5 if student.isdigit() else 3
        if len(student) >= shortest and student.casefold() not in course_words:
            yield student
        row = people.get(student)
        if row and row.email:
            yield row.email
        if row and row.first_name and row.last_name:
            for between in (" ", ", ", "_"):
                yield f"{row.first_name}{between}{row.last_name}"
                yield f"{row.last_name}{between}{row.first_name}"

    groups = groups_of(assignment)
    return {
        student: Mask(name for member in groups.get(student, [student]) for name in names_of(member))
        for student in students
    }


def show(assignment: Assignment, answer: Answer, mask: Mask | None) -> Shown:
    graded = assignment.course.path("autograded", assignment.id, answer.student)
    view = WorkView(graded)
    cells, rest = answer.cells
    html = TEMPLATES.get_template("marking_answer.html").render(
        result=answer.mark.result,
        cells=[view.cell(cell) for cell in cells],
        rest=[view.cell(cell) for cell in rest],
    )
    files = _attached(assignment, answer, graded, mask)
    files_shown = [file for file in files if not _is_pictured(file, html)]
    if mask:
        html = mask.html(html, {PurePosixPath(file.name).name: file.label for file in files})
    # Spacing means nothing in prose, and much in code.
    parts = re.split(r"(<pre\b.*?</pre>)", html, flags=re.DOTALL)
    words = [part if number % 2 else part.split() for number, part in enumerate(parts)]
    result = answer.mark.result
    return Shown(html, files_shown, digest(words, [file.digest for file in files], result.score))


def file_data(file: Attached, mask: Mask | None) -> dict[str, str]:
    """For `static/answer.js`."""
    if file.path is None:
        return {"kind": "absent"}
    content = file.path.read_bytes()
    if file.suffix in _TEXTS and len(content) <= LONGEST_RENDERED:
        text = content.decode(errors="replace")
        return {"kind": "text", "text": mask.text(text) if mask else text}
    data = base64.b64encode(content).decode()
    if file.suffix in PICTURE_KINDS:
        return {"kind": "picture", "data": f"data:{PICTURE_KINDS[file.suffix]};base64,{data}"}
    if file.suffix == ".pdf":
        return {"kind": "pdf", "data": data}
    return {"kind": "document" if file.suffix in _DOCUMENTS else "other", "data": data}


def _is_pictured(file: Attached, html: str) -> bool:
    """Whether the answer's own text shows it."""
    if file.path is None or file.suffix not in PICTURE_KINDS or "<img" not in html:
        return False
    return f';base64,{base64.b64encode(file.path.read_bytes()).decode()}"' in html


def _attached(assignment: Assignment, answer: Answer, graded: Path, mask: Mask | None) -> list[Attached]:
    if answer.mark.result.by_hand and not answer.mark.result.files:
        return []
    digests, left = answer.submission().digests, MOST_FILE_BYTES
    found = []
    for number, name in enumerate(_file_names(assignment, answer), 1):
        # Only what grading let into `autograded/` is shown.
        path, suffix = graded / stored_name(name), PurePosixPath(name).suffix.lower()
        fits = not name.endswith(".ipynb") and path.is_file() and path.stat().st_size <= left
        if fits:
            left -= path.stat().st_size
        label = f"file-{number}{mask.text(suffix)}" if mask else name
        found.append(Attached(name, printable(label), suffix, path if fits else None, digests[name].hex()))
    return found


def _file_names(assignment: Assignment, answer: Answer) -> list[str]:
    submission = answer.submission()
    master, located = master_of(assignment, answer.question), locate(assignment, submission)
    notebooks = [name for found in located.values() for name in found.versions]
    beside = documents(assignment, submission, notebooks)
    if not answer.mark.result.by_hand:
        # A doubted answer may be in any of them, or in a module of the student's.
        own = (name for name in submission.files if name not in assignment.material)
        return [*beside, *(name for name in own if name.endswith(".py"))]
    notebook = restore(master, located[master].cells, located[master].identity)
    return files_of(answer.question, Work(assignment, submission, master, notebook, beside))
