"""Looking for solutions and keys in what students are given."""

import ast
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from autograder.course import code
from autograder.course.assignment import Assignment
from autograder.course.questions import MasterCell, Role
from autograder.course.releases.giveaways import all_giveaways, cure
from autograder.course.releases.markers import regions
from autograder.course.releases.twins import unreleased_paragraphs

# In characters. Shorter text recurs by chance.
_TELLING_PROSE = 80
_TELLING_LINE, _TELLING_LINE_ELSEWHERE = 40, 60
_TELLING_ANSWER = 20
# A typed key is short, but telling together with its name.
_TELLING_KEY = 10


def leaks(assignment: Assignment, everything: Sequence[Assignment]) -> Iterator[str]:
    """What this assignment's release gives away of itself, or of any other."""
    for name, reason in all_giveaways(assignment).items():
        yield f"{assignment.source / name} {reason}. {cure(assignment, [name])}."
    yield from leaks_in(_released_texts(assignment), assignment, everything)


def leaks_in(
    released: Mapping[Path, str], assignment: Assignment, everything: Sequence[Assignment]
) -> Iterator[str]:
    """The same for any texts that go out with this assignment."""
    markers = [region.begin for region in regions(assignment.course.config)]
    for path, text in released.items():
        if marker := next((marker for marker in markers if marker in text), None):
            yield f"{path} is released with '{marker}' in it. Move it out of source/."
    squeezed = {path: _squeeze(text) for path, text in released.items()}
    for owner in everything:
        for cell in (cell for master in owner.masters for cell in master.cells):
            secrets = list(_secrets(cell, own=owner is assignment))
            for path, text in squeezed.items():
                if found := next((secret for secret in secrets if _squeeze(secret) in text), None):
                    yield f"{path} gives away `{found[:70]}` from '{cell.name}' of {owner.id}. Remove or reword it."
    for question in assignment.quiz.values():
        feedback = [question.mark(answer).feedback for answer in question.variant.task.wrong_answers]
        reasons = [*question.explanation.split("\n\n"), *feedback]
        telling = {_squeeze(reason) for reason in reasons if len(reason) >= _TELLING_LINE}
        telling = {reason for reason in telling if reason not in _squeeze(question.prompt)}
        for path, text in squeezed.items():
            if any(reason in text for reason in telling):
                yield f"{path} holds the explanation or feedback of '{question.id}'. Remove it."


def _released_texts(assignment: Assignment) -> dict[Path, str]:
    texts = {path: path.read_text("utf-8", errors="replace") for path in assignment.files.values()}
    for master in assignment.masters:
        parts = [cell.source + json.dumps(cell.metadata) for cell in master.release.cells]
        texts[master.path] = "\n".join([*parts, json.dumps(master.release.metadata)])
    return texts


def _secrets(cell: MasterCell, own: bool) -> Iterator[str]:
    """Its text that is not released, and long enough to tell. `own` is false for another assignment's cell."""
    if not cell.is_answer and not (own and cell.role in (Role.TEST, Role.TASK)):
        return
    lines = [line for paragraph in unreleased_paragraphs(cell) for line in paragraph]
    lines = [line for line in lines if not line.startswith(("import ", "from ", "#", "==="))]
    if not cell.is_code:
        yield from (line for line in lines if len(line) >= _TELLING_PROSE)
        return
    if cell.is_answer and len(_squeeze("".join(lines))) >= _TELLING_ANSWER:
        yield "\n".join(lines)
    shortest = _TELLING_LINE if own else _TELLING_LINE_ELSEWHERE
    yield from (line for line in lines if len(_squeeze(line)) >= shortest)
    if own and cell.is_answer:
        assignments = (each for each in code.statements(cell.solved) if isinstance(each, ast.Assign))
        texts = (code.text_of(statement, cell.solved) for statement in assignments)
        yield from (text for text in texts if text.strip() in lines and len(_squeeze(text)) >= _TELLING_KEY)


def _squeeze(text: str) -> str:
    return re.sub(r"\s+", "", text)
