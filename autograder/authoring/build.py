"""Writing what derives from a master: the release, the reference and the gradebook's rows."""

import json
import os
from pathlib import Path

from nbformat.v4 import to_notebook_json
from nbgrader.utils import compute_checksum, is_solution

from autograder.common.errors import UserError
from autograder.common.lineends import with_unix_line_ends
from autograder.course.assignment import Assignment
from autograder.course.releases.deriving import read_master
from autograder.course.releases.generated import serialized, stale_files
from autograder.course.releases.giveaways import all_giveaways, refusal
from autograder.course.releases.history import remember
from autograder.gradebook.database import open_gradebook
from autograder.gradebook.structure import save_assignment


def build(assignment: Assignment) -> list[Path]:
    """Returns the files that changed. Needs the course's lock."""
    _refuse_giveaways(assignment)
    stale = stale_files(assignment)
    for path in stale:
        if path.is_relative_to(assignment.source) or holds_answers(path):
            raise UserError(
                f"{path} would be replaced, but has answers in it. Move it elsewhere, or delete it."
            )
    remember(assignment)
    for path, content in stale.items():
        path.unlink(missing_ok=True)
        if content is not None:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
    with open_gradebook(assignment.course) as session:
        save_assignment(session, assignment)
    return list(stale)


def try_skips(assignment: Assignment) -> None:
    """Raises `UserError` if the hidden checks cannot do without what is skipped."""
    if not (assignment.skipped_names and assignment.checked):
        return
    if not hasattr(os, "fork"):
        # Windows cannot run the checks. `verify` and `grade` find the same fault, in CI.
        return
    from autograder.grading.checker import with_checker
    from autograder.grading.workers import each_in_a_new_process

    def load_checks(assignment: Assignment) -> bool:
        return with_checker(assignment, lambda checker: True)

    # Each assignment's checks need a process of their own.
    ((_, loaded),) = each_in_a_new_process(load_checks, [assignment], if_it_dies=False)
    if not loaded:
        raise UserError(f"{assignment.solutions}: the checks ended their process. See `pytest`.")


def tidy_masters(assignment: Assignment) -> None:
    """Clear outputs and settle cell ids. A plain nbgrader course's masters are left as they are."""
    if not assignment.checked:
        return
    for master in assignment.masters:
        tidy = serialized(read_master(master.path))
        if tidy != with_unix_line_ends(master.path.read_bytes()):
            draft = master.path.with_name(f".{master.path.name}")
            draft.write_bytes(tidy)
            draft.replace(master.path)


def _refuse_giveaways(assignment: Assignment) -> None:
    """An earlier build's copies go too, since the folder may be handed out as it is."""
    if found := all_giveaways(assignment):
        release = assignment.course.path("release", assignment.id)
        for name in found:
            if not (release / name).resolve().is_relative_to(assignment.source.resolve()):
                (release / name).unlink(missing_ok=True)
        raise refusal(assignment, found)


def holds_answers(path: Path) -> bool:
    """Whether someone has worked in a released notebook, where it lies."""
    if path.suffix != ".ipynb":
        return False
    try:
        cells = to_notebook_json(json.loads(path.read_bytes())).cells
    except (OSError, ValueError, AttributeError):
        return False
    answers = (cell for cell in cells if is_solution(cell) and "checksum" in cell.metadata.nbgrader)
    return any(compute_checksum(cell) != cell.metadata.nbgrader.checksum for cell in answers)
