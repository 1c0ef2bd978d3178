"""What was handed in for a question, as far as a marker is concerned."""

import hashlib
from pathlib import PurePosixPath
from urllib.parse import unquote

from autograder.course.questions import MasterQuestion, Role
from autograder.grading.result import Finding, QuestionResult
from autograder.submission.restored import RestoredCell
from autograder.submission.strays import written_elsewhere
from autograder.submission.work import Work


def for_a_marker(question: MasterQuestion, work: Work) -> QuestionResult:
    """It has no score yet, unless it is blank and nothing else in the submission could be it."""
    result = QuestionResult(question.id, question.notebook, question.title, question.points, by_hand=True)
    if question.cell.role is Role.WRITTEN and not cells_of(question, work) and not work.documents:
        result.score, result.findings = 0, [Finding("", "Not answered.")]
    return result


def cells_of(question: MasterQuestion, work: Work) -> list[RestoredCell]:
    if question.cell.role is Role.TASK:
        return [cell for cell in work.notebook.cells if cell.is_work]
    if question.cell.role is Role.WRITTEN:
        return work.notebook.work_on(question.cell) or written_elsewhere(question, work.notebook)
    return work.notebook.work_on(*question.answers)


def files_of(question: MasterQuestion, work: Work) -> list[str]:
    """The files that its answer names, and the documents that no other answer does."""
    if question.cell.role is Role.TEST:
        return []
    own = (name for name in work.submission.files if name not in work.assignment.material)
    named = _named_in(cells_of(question, work), [name for name in own if not name.endswith(".ipynb")])
    if question.cell.role is Role.TASK or not work.notebook.work_on(question.cell):
        return sorted({*named, *work.documents})
    written = [c for c in work.notebook.cells if c.is_work and c.master and c.master.role is Role.WRITTEN]
    return sorted(named | (set(work.documents) - _named_in(written, work.documents)))


def digests(question: MasterQuestion, work: Work) -> tuple[str, str]:
    """Of its cells and of its files, to tell whether a hand mark still applies."""
    cells = [
        (cell.source.strip(), cell.submitted and cell.submitted.attachments or None)
        for cell in cells_of(question, work)
    ]
    files = [work.submission.digests.get(name) for name in files_of(question, work)]
    return _digest(cells), _digest(files) if files else ""


def _named_in(cells: list[RestoredCell], files: list[str]) -> set[str]:
    text = unquote("\n".join(cell.source for cell in cells))
    return {name for name in files if PurePosixPath(name).name in text}


def _digest(parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]
