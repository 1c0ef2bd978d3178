"""One marker's page. It holds its data as JSON, and the scripts in `static/` draw one answer at a time."""

import base64
import hashlib
import json
from collections.abc import Iterator, Sequence
from importlib.resources import files
from itertools import groupby
from pathlib import Path
from typing import Any

import msgspec
from markupsafe import Markup

from autograder.common.notebooks import HEADING_LINE
from autograder.course.assignment import Assignment
from autograder.course.questions import MasterQuestion, Role
from autograder.course.releases.deriving import read_master
from autograder.course.rubric import Rubric, master_of, scheme_of
from autograder.gradebook.database import course_id
from autograder.gradebook.ticks import Given, Ticks, bare, follow, pair_items, rescaled
from autograder.marking.answers import StoredMark, digest
from autograder.marking.keyvalues import key_values
from autograder.marking.marksfile import FORMAT, VERSION, PageRubric
from autograder.marking.piles import Pile
from autograder.marking.showing import file_data
from autograder.reports.pages import TEMPLATES
from autograder.reports.work import WorkView

_SCRIPTS = ("store.js", "marks.js", "answer.js", "panel.js", "page.js", "keys.js")


def write_page(path: Path, assignment: Assignment, marker: str, piles: Sequence[Pile]) -> None:
    """Whole, or not at all."""
    course, static = assignment.course, files("autograder.marking") / "static"
    script = "\n".join((static / name).read_text(encoding="utf-8") for name in _SCRIPTS)
    by_question = [list(group) for _, group in groupby(piles, lambda pile: pile.first.question.cell)]
    data = {
        "format": FORMAT,
        "version": VERSION,
        "assignment": assignment.id,
        "marker": marker,
        # A browser keeps the marks of all pages on a disk together, those of other courses and terms too.
        "storage": digest(course_id(course), course.settings.seed, assignment.id, marker),
        "questions": [_question(assignment, marker, group) for group in by_question],
    }
    stream = TEMPLATES.get_template("marking.html").stream(
        assignment=assignment.id,
        marker=marker,
        data=_as_json(data),
        contents=_contents(piles),
        style=Markup((static / "marking.css").read_text(encoding="utf-8")),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    draft = path.with_name(f".{path.name}.draft")
    stream.dump(str(draft), encoding="utf-8", errors="replace")
    draft.replace(path)


def _contents(piles: Sequence[Pile]) -> Iterator[tuple[str, Markup]]:
    """Each answer, and each file once, by the id of its element. The page reads only those that it shows."""
    written = set()
    for number, pile in enumerate(piles):
        attached = [{"label": file.label, "key": file.key} for file in pile.shown.files]
        yield f"answer-{number}", _as_json({"html": pile.shown.html, "files": attached})
        for file in pile.shown.files:
            if file.key in written:
                continue
            written.add(file.key)
            yield file.key, _as_json(file_data(file, pile.mask))


def _question(assignment: Assignment, marker: str, piles: Sequence[Pile]) -> dict[str, Any]:
    question = piles[0].first.question
    scheme, view = scheme_of(assignment, question), WorkView(assignment.source)
    # The release has none of the model answer's pictures.
    master = read_master(master_of(assignment, question).path)
    pictures = {cell.id: cell.get("attachments", {}) for cell in master.cells}
    own = pictures.get(question.cell.cell["id"], {})
    model = scheme.model_answer
    if values := "\n".join(key_values(assignment, question)):
        model += f"\n\nThis gives\n\n```python\n{values}\n```"
    return {
        "title": TEMPLATES.filters["inline"](question.title),
        "name": question.title,
        "task": "".join(view.prose(text, pictures.get(cell)) for cell, text in _task(assignment, question)),
        "model": view.prose(model, own),
        "advice": view.prose(scheme.advice, own),
        "rubric": PageRubric.of(assignment, question),
        # JavaScript would sort a key of digits alone out of turn, and so spoil the file's checksum.
        "rubricId": f"r{digest(scheme.rubric)}",
        "items": [view.prose(item.text) for item in scheme.rubric.items],
        "answers": [_answer(pile, marker, scheme.rubric) for pile in piles],
    }


def _task(assignment: Assignment, question: MasterQuestion) -> list[tuple[str, str]]:
    """The id and text of each cell from the last heading on."""
    found: list[tuple[str, str]] = []
    for cell in master_of(assignment, question).prompts_of(question):
        *earlier, text = HEADING_LINE.split(cell.released)
        if earlier:
            found.clear()
        found.append((cell.cell["id"], text))
    if question.cell.role is Role.TASK:
        found.append((question.cell.cell["id"], question.cell.released))
    return found


def _answer(pile: Pile, marker: str, rubric: Rubric) -> dict[str, Any]:
    first, entered, result = pile.first, pile.first.entered, pile.first.mark.result
    start: dict[str, Any] = {"chosen": [], "number": None, "comment": entered.comment}
    notes = []
    if entered.score is not None:
        start = _start(entered, rubric)
        notes.append(f"The gradebook has {entered}.")
    elif pile.twin:
        start = _start(pile.twin, rubric)
        notes.append(f"An identical answer has {pile.twin}.")
    elif result.score is not None:
        start["number"] = result.score
    if entered.is_outdated:
        notes.append("The work, its points or its rubric changed after that.")
    notes += [_rival(rival, rubric.max_score) for rival in entered.rivals]
    return {
        "members": [
            {
                "code": answer.code,
                "work": answer.work(answer.question.written_points),
                "read": answer.entered.marked.latest.get(marker, 0),
            }
            for answer in pile.answers
        ],
        "names": [] if pile.mask else sorted(answer.student for answer in pile.answers),
        "knew": entered.token,
        "start": start,
        "waiting": first.is_waiting,
        "notes": notes,
    }


def _start(entered: StoredMark, rubric: Rubric) -> dict[str, Any]:
    """A mark from the gradebook, as the page's items and number."""
    score = entered.score or 0
    if earlier := entered.out_of_other_points:
        score = rescaled(earlier.score, earlier.rubric.max_score, rubric.max_score)
    ticks = entered.given.ticks if entered.given else bare(score, rubric.max_score)
    now = follow(ticks, rubric)
    if now is None and ticks.rubric.items and rubric.items:
        pairs = pair_items(ticks.rubric, rubric)
        now = Ticks(rubric, tuple(sorted(pairs[index] for index in ticks.chosen if index in pairs)))
    elif now is None:
        now = Ticks(rubric, (), score)
    has_only_items = now.chosen and not now.number
    number = None if has_only_items else min(now.number, rubric.max_score)
    return {"chosen": now.chosen, "number": number, "comment": entered.comment}


def _rival(rival: Given, points: float) -> str:
    said = f"Another mark came back: {rival.now.stated(points)} from {rival.marker}"
    if rival.now.chosen:
        said += ", with items " + ", ".join(str(index + 1) for index in rival.now.chosen)
    return f"{said}: “{rival.comment}”" if rival.comment else f"{said}."


def _as_json(data: Any) -> Markup:
    """Only `</script` and `<!--` mean anything inside a script element."""
    text = json.dumps(data, default=msgspec.to_builtins, ensure_ascii=False, separators=(",", ":"))
    return Markup(text.replace("</", "<\\/").replace("<!", "\\u003c!"))
