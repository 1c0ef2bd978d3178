"""Finding each of an assignment's notebooks in a submission: by its content, not its name."""

from dataclasses import dataclass, field
from enum import Enum
from pathlib import PurePosixPath

from autograder.common.notes import Note
from autograder.course.assignment import Assignment, Master
from autograder.course.folders import RECEIPTS
from autograder.course.releases.history import history_of
from autograder.submission.belonging import other_assignment
from autograder.submission.causes import Cause, Unreadable
from autograder.submission.files import Submission
from autograder.submission.identify import Identity, identify, is_blank
from autograder.submission.reading import StudentCell, read_cells
from autograder.submission.refitted import refitted

MAX_NOTEBOOKS = 30
_RECOGNIZABLE = 0.3


class NotebookDoubt(Enum):
    """Why a person should confirm any mark that a notebook loses."""

    NOT_HANDED_IN = "{subject} was not handed in."
    RIVAL_NOTEBOOKS = "{subject} hold different work, and {detail} was graded."
    ANOTHER_IS_DAMAGED = "{subject} was graded, but {detail}"
    UNRECOGNIZED = "{subject} does not look like this assignment."


@dataclass(eq=False)
class Located:
    """`name` is empty if the notebook was not handed in. `versions` names every copy of it."""

    name: str = ""
    cells: list[StudentCell] = field(default_factory=list)
    identity: Identity = field(default_factory=dict)
    likeness: float = 0
    doubt: Note[NotebookDoubt] | None = None
    versions: list[str] = field(default_factory=list)

    @property
    def work(self) -> list[str]:
        own = (c for c in self.cells if c not in self.identity or not is_blank(c, self.identity[c]))
        return [cell.source.strip() for cell in own if cell.source.strip()]


def locate(assignment: Assignment, submission: Submission) -> dict[Master, Located]:
    names = [name for name in submission.possible_notebooks if name not in assignment.files]
    notebooks = [name for name in names if ".ipynb" in name.lower()]
    names = notebooks or names
    if len(names) > MAX_NOTEBOOKS:
        raise Unreadable(Cause.TOO_MANY_NOTEBOOKS, detail=str(MAX_NOTEBOOKS))
    candidates: dict[Master, list[Located]] = {master: [] for master in assignment.masters}
    damaged: dict[str, Unreadable] = {}
    for name in names:
        try:
            cells = read_cells(submission.files[name], assignment.course.limits)
        except Unreadable as error:
            # A .json file is only tried where there is no notebook, and may well be something else.
            if notebooks:
                damaged[name] = error
            continue
        for cell in cells:
            cell.was_given = not cell.fields.get("checksum") and history_of(assignment).has_cell(cell.source)
        views = {master: view(name, refitted(cells, master), master) for master in assignment.masters}
        master = max(views, key=lambda m: (views[m].likeness, name == m.path.name))
        if other := other_assignment(assignment, master, views[master].cells):
            damaged[name] = Unreadable(Cause.OTHER_ASSIGNMENT, name, other)
        else:
            candidates[master].append(views[master])
    located = {master: _choose(master, found, damaged) for master, found in candidates.items()}
    if not any(notebook.name for notebook in located.values()):
        sent = (name for name in submission.files if name not in RECEIPTS)
        seen = ", ".join([*sent, *(f"{link} (a link)" for link in submission.links)][:10])
        raise Unreadable(Cause.NO_NOTEBOOK, detail=seen or "nothing")
    return located


def view(name: str, cells: list[StudentCell], master: Master) -> Located:
    identity = identify(cells, master.cells)
    # Courses reuse labels such as q1, so only unchanged text shows which notebook this is.
    given = [cell for cell in master.cells if not cell.is_answer]
    same = {m for c, m in identity.items() if not m.is_answer and c.source.strip() == m.released.strip()}
    answers = [cell for cell in master.cells if cell.is_answer]
    defined = {m for c, m in identity.items() if m.is_answer and any(name in c.source for name in m.defines)}
    likeness = max(len(same) / max(len(given), 1), 0.9 * len(defined) / max(len(answers), 1))
    return Located(name, cells, identity, likeness)


def _choose(master: Master, found: list[Located], damaged: dict[str, Unreadable]) -> Located:
    expected = master.path.name
    real = [notebook for notebook in found if notebook.likeness >= _RECOGNIZABLE]
    if not real:
        real = [notebook for notebook in found if notebook.name == expected or len(found) == 1]
    distinct = _with_distinct_work(real, expected)
    broken = [cause for name, cause in damaged.items() if master.name in PurePosixPath(name).name or not real]
    if broken and not any(notebook.work for notebook in distinct):
        raise broken[0]
    if not distinct:
        return Located(doubt=Note(NotebookDoubt.NOT_HANDED_IN, expected))
    chosen = next((notebook for notebook in distinct if notebook.name == expected), distinct[0])
    if len(distinct) > 1:
        both = " and ".join(sorted(notebook.name for notebook in distinct))
        if chosen.name != expected:
            raise Unreadable(Cause.RIVAL_NOTEBOOKS, both)
        chosen.doubt = Note(NotebookDoubt.RIVAL_NOTEBOOKS, both, expected)
    elif broken:
        chosen.doubt = Note(NotebookDoubt.ANOTHER_IS_DAMAGED, chosen.name, str(broken[0]))
    elif chosen.likeness < _RECOGNIZABLE:
        chosen.doubt = Note(NotebookDoubt.UNRECOGNIZED, chosen.name)
    chosen.versions = [notebook.name for notebook in found if notebook in real or not notebook.work]
    return chosen


def _with_distinct_work(notebooks: list[Located], expected: str) -> list[Located]:
    """One for each version of the work, by the expected name if possible. If all are blank, one of those."""
    ranked = sorted(notebooks, key=lambda notebook: notebook.name != expected)
    # Backwards, so that the best of each version is the one that stays.
    by_work = {tuple(notebook.work): notebook for notebook in reversed(ranked) if notebook.work}
    return list(by_work.values()) or ranked[:1]
