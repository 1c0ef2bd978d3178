"""nbgrader's `autograded/` folder: the notebook that formgrader shows, and feedback is made from."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec

from autograder.common.copying import copy_files
from autograder.common.notebooks import Cell
from autograder.course.doors.markernotes import for_markers
from autograder.course.inert import stored_name
from autograder.course.questions import Role
from autograder.grading import outputs
from autograder.grading.execute import Execution
from autograder.grading.judge import Judged
from autograder.grading.pointers import where_to_look
from autograder.grading.result import QuestionResult, Result, write_result
from autograder.submission.files import RESULT_FILE
from autograder.submission.restored import RestoredCell
from autograder.submission.work import Work


def assemble(work: Work, execution: Execution, judged: Judged, model_answers: bool) -> dict[str, Any]:
    """Each cell's `autograder` metadata says whose it is, and what the student was given of it."""
    master, notebook = work.master, work.notebook
    # nbgrader's label goes on one cell only.
    labelled = {cell.master: cell for cell in notebook.cells if cell.master}
    questions = {question.cell: question for question in master.questions}
    cells = []
    for restored in notebook.cells:
        origin = restored.master
        cell = _cell(restored, execution.shown.outputs.get(restored, []))
        cells.append(cell)
        if origin and labelled[origin] is restored:
            cell["metadata"] |= origin.cell["metadata"]
            if origin.role is Role.TEST:
                cell["outputs"] = _verdict(judged.results[origin.name], judged.test_outputs.get(origin, []))
            elif origin in questions and (note := where_to_look(questions[origin], work)):
                cells.append(
                    {"cell_type": "markdown", "source": note, "metadata": {"autograder": {"role": "pointer"}}}
                )
            if model_answers and (origin.is_answer or not restored.is_work):
                cell["metadata"]["autograder"] |= for_markers(origin)
        if origin and not restored.is_work and not origin.is_code:
            # Without its mark scheme, which nbgrader's own feedback would show.
            cell["source"] = origin.released
    for number, cell in enumerate(cells):
        cell["id"] = f"cell-{number}"
    return {**master.blank, "cells": cells}


def write(folder: Path, result: Result, notebooks: Mapping[str, Any], files: Mapping[str, Path]) -> None:
    """The record goes first and comes back last, so a folder that has one is whole."""
    if folder.exists():
        (folder / RESULT_FILE).unlink(missing_ok=True)
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    copy_files({stored_name(n): path for n, path in files.items() if not n.endswith(".ipynb")}, folder)
    for name, notebook in notebooks.items():
        (folder / f"{name}.ipynb").write_bytes(msgspec.json.encode(notebook))
    write_result(folder, result)


def _cell(restored: RestoredCell, shown: list[outputs.Output]) -> Cell:
    origin = restored.master
    note: dict[str, Any] = {"role": origin.role.value if origin else "own", "work": restored.is_work}
    cell: Cell = {
        "cell_type": restored.cell_type,
        "source": restored.source,
        "metadata": {"autograder": note},
    }
    if origin and not restored.is_work and origin.released != restored.source:
        note["released"] = origin.released
    if restored.cell_type == "code":
        cell |= {"outputs": shown, "execution_count": None}
    elif restored.is_work:
        # A raw cell would reach formgrader's page as it is.
        cell |= {"cell_type": "markdown", "source": outputs.inert_markdown(restored.source)}
        if cell["source"] != restored.source:
            # Our own pages have a sanitiser, and can show more of it.
            note["typed"] = restored.source
        attached = restored.submitted.attachments if restored.submitted else None
        if isinstance(attached, dict):
            found = {outputs.printable(name): outputs.pictures(bundle) for name, bundle in attached.items()}
            cell["attachments"] = {name: bundle for name, bundle in found.items() if bundle}
    elif origin and "attachments" in origin.cell:
        cell["attachments"] = origin.cell["attachments"]
    return cell


def _verdict(result: QuestionResult, shown: list[outputs.Output]) -> list[outputs.Output]:
    """Outputs from which nbgrader would read the same score."""
    kept = [output | {"name": "stdout"} if "name" in output else output for output in shown]
    kept = [output for output in kept if output["output_type"] != "execute_result"]
    lines = [f"Mistake: {mistake.title or mistake.name}" for mistake in result.mistakes]
    lines += [f"{finding.check} {finding.problem}".strip() for finding in result.findings]
    if result.doubt:
        lines.append(f"To confirm: {result.doubt}")
    if not result.score and result.score != result.max_score:
        return [*kept, outputs.error("NoCredit", "\n".join(lines))]
    score = {"text/plain": repr(float(result.score or 0))}
    if lines:
        kept.append(outputs.stream("\n".join(lines) + "\n"))
    return [*kept, {"output_type": "execute_result", "data": score, "metadata": {}, "execution_count": None}]
