"""A graded notebook, cut into one section for each question."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from markupsafe import Markup

from autograder.common.notebooks import HEADING_LINE, Cell, nbgrader_fields
from autograder.gradebook.rule import Mark
from autograder.reports.work import ShownCell, WorkView, note_of, source_of

_ROUNDING = 1e-6
_SCORED = ("written", "test", "task")


@dataclass
class Section:
    """`work` leads up to the question's check, and `after` follows it."""

    mark: Mark | None = None
    prompt: Markup = field(default_factory=Markup)
    work: list[ShownCell] = field(default_factory=list)
    after: list[ShownCell] = field(default_factory=list)

    @cached_property
    def group(self) -> Literal["lost", "noted", "waiting", "right", "other"]:
        if self.mark is None:
            return "other"
        result, earned = self.mark.result, self.mark.earned
        if earned is None:
            return "noted" if self.mark.comments or result.doubt else "waiting"
        # A question that is worth nothing can still be wrong.
        if earned < result.max_score - _ROUNDING or (result.findings and not self.mark.marked_by_hand):
            return "lost"
        if self.mark.comments or self.mark.extra_credit or result.carried_from:
            return "noted"
        return "waiting" if self.mark.pending else "right"


def sections_of(cells: list[Cell], marks: Mapping[str, Mark], view: WorkView) -> list[Section]:
    """A question's section runs on past its check, up to the next heading, answer or check."""
    sections = [Section()]
    prompt, attachments = "", dict[str, Any]()
    for cell in cells:
        note = note_of(cell)
        role, source = note["role"], source_of(cell)
        # For markers. Release 0.1 wrote the model answer as a cell.
        if role in ("key", "pointer"):
            continue
        is_prose = cell["cell_type"] != "code" and not note["work"] and role != "written"
        starts_another = role in ("answer", *_SCORED) or (is_prose and HEADING_LINE.search(source))
        if sections[-1].mark and starts_another:
            sections.append(Section())
            prompt, attachments = "", {}
        section = sections[-1]
        if is_prose and not section.mark:
            # The prompt is the text since the last heading.
            *earlier, text = HEADING_LINE.split(source)
            prompt = text if earlier else f"{prompt}\n\n{text}"
            attachments |= cell.get("attachments", {})
        elif not is_prose and role != "test":
            shown = view.cell(cell, with_source=note["work"] or role in ("answer", "written"))
            if shown.code or shown.prose or shown.outputs:
                (section.after if section.mark else section.work).append(shown)
        name = nbgrader_fields(cell).get("grade_id", "")
        if role in _SCORED and name in marks:
            section.mark, section.prompt = marks[name], view.prose(prompt.strip(), attachments)
    placed = {section.mark.result.id for section in sections if section.mark}
    # A question that the notebook lacks still has its verdict.
    sections += [Section(mark) for name, mark in marks.items() if name not in placed]
    return [section for section in sections if section.mark or section.work]
