"""The notebook that is graded: the master's cells in their order, with the student's work among them."""

from dataclasses import dataclass

from autograder.common.notes import Note
from autograder.course.flow import names_bound_by
from autograder.course.questions import MasterCell, Role
from autograder.submission.reading import StudentCell
from autograder.submission.repairs import CellRepair


@dataclass(eq=False)
class RestoredCell:
    """One cell. `master` is the cell whose place it takes, and `submitted` the one that it came from."""

    cell_type: str
    source: str
    master: MasterCell | None = None
    submitted: StudentCell | None = None
    # The student wrote it.
    is_work: bool = False
    # For work that takes no cell's place: the cell that it was copied from or typed into.
    came_from: MasterCell | None = None
    # It would undo a locked cell, so it is shown but not run.
    set_aside: bool = False
    moved: bool = False
    # The numbers of its statements that are only leftover placeholders.
    left_out: frozenset[int] = frozenset()

    @property
    def is_code(self) -> bool:
        return self.cell_type == "code"

    @property
    def runs(self) -> bool:
        """Hidden checks take the place of their cell. A figure's cell is run only if the student put it to use."""
        if not self.is_code or self.set_aside or (self.master and self.master.has_hidden_checks):
            return False
        is_skipped = self.master is not None and self.master.skipped
        return not is_skipped or (self.is_work and bool(names_bound_by(self.source)))

    @property
    def defines_but_is_skipped(self) -> bool:
        is_skipped = self.is_code and not (self.runs or self.set_aside or self.is_test)
        return is_skipped and bool(names_bound_by(self.source))

    @property
    def is_stub(self) -> bool:
        """An answer's cell as it was released."""
        return self.master is not None and self.master.is_answer and not self.is_work

    @property
    def is_test(self) -> bool:
        return self.master is not None and self.master.role is Role.TEST

    @property
    def hides_a_test(self) -> bool:
        """It has hidden checks, or lines that were not released, as any locked cell may."""
        if self.master is None or self.is_work:
            return False
        return self.master.has_hidden_checks or self.source != self.master.released


@dataclass
class Restored:
    cells: list[RestoredCell]
    repairs: list[Note[CellRepair]]
    # The submitted cells that stand for each of the master's.
    copies: dict[MasterCell, list[StudentCell]]

    def place_of(self, master: MasterCell) -> int:
        return next(index for index, cell in enumerate(self.cells) if cell.master is master)

    def work_on(self, *masters: MasterCell) -> list[RestoredCell]:
        return [cell for cell in self.cells if cell.master in masters and cell.is_work]
