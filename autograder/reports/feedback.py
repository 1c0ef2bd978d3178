"""A student's feedback page: what was lost and what to do about it, and then the rest of their work."""

import uuid
from collections.abc import Iterator, Sequence
from datetime import timedelta
from pathlib import Path

from autograder.course.assignment import Assignment
from autograder.course.folders import RECEIPTS
from autograder.course.inert import writable_name
from autograder.gradebook.rule import Standing
from autograder.reports.pages import TEMPLATES
from autograder.reports.quizhold import cells_without_quiz, without_quiz
from autograder.reports.sections import sections_of
from autograder.reports.work import WorkView, read_graded


def write_feedback(
    assignment: Assignment, standing: Standing, hold_quiz: bool = False, show_items: bool = False
) -> list[Path]:
    """Work without a result gets no page. A rubric's items outline the answer, hence `show_items`."""
    if standing.status in ("stale", "grader_error"):
        return []
    graded = assignment.course.path("autograded", assignment.id, standing.student)
    folder = assignment.course.path("feedback", assignment.id, standing.student)
    if hold_quiz:
        standing = without_quiz(assignment, standing)
    rendered = render_as("feedback.html", assignment, standing, graded, hold_quiz, show_items=show_items)
    pages = {name: page.encode() for name, page in rendered}
    receipts = {name: (graded / name).read_bytes() for name in RECEIPTS if (graded / name).exists()}
    replace_pages(folder, pages | receipts)
    return [folder / name for name in pages]


def replace_pages(folder: Path, files: dict[str, bytes]) -> None:
    """The old pages go only once all the new ones are whole."""
    folder.mkdir(parents=True, exist_ok=True)
    drafts = {name: folder / f".draft-{uuid.uuid4().hex}" for name in files}
    try:
        for name, content in files.items():
            drafts[name].write_bytes(content)
        for name, draft in drafts.items():
            draft.replace(folder / name)
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)
    for old in [*folder.glob("*.html"), *(folder / name for name in RECEIPTS)]:
        if old.name not in files:
            old.unlink(missing_ok=True)


def render_as(
    template: str,
    assignment: Assignment,
    standing: Standing,
    graded: Path,
    hold_quiz: bool = False,
    notes: Sequence[str] = (),
    show_items: bool = False,
) -> Iterator[tuple[str, str]]:
    """Each notebook's file name and page. `template` extends questions.html.

    A page bears the name that the notebook was submitted under, since nbgrader delivers it by that.
    """
    notebooks = standing.result.notebooks if standing.result else []
    submitted_as = {notebook.name: notebook.submitted_as for notebook in notebooks}
    for master in assignment.masters:
        marks = {mark.result.id: mark for mark in standing.marks if mark.result.notebook == master.name}
        cells = read_graded(graded / master.path.name) if notebooks else []
        if hold_quiz:
            cells = cells_without_quiz(assignment, cells)
        cards = dict.fromkeys(card for mark in marks.values() for card in mark.result.cards)
        view = WorkView(graded)
        page = TEMPLATES.get_template(template).render(
            standing=standing,
            assignment_points=assignment.points,
            title=master.title,
            late_by=timedelta(seconds=round(standing.seconds_late)),
            hold_quiz=hold_quiz,
            show_items=show_items,
            several=len(assignment.masters) > 1,
            notes=notes,
            titles={mark.result.id: mark.result.title for mark in standing.marks},
            marks=marks,
            view=view,
            sections=sections_of(cells, marks, view),
            cards=[assignment.cards[card] for card in cards if card in assignment.cards],
        )
        yield writable_name(f"{submitted_as.get(master.name, master.name)}.html"), page
