"""What the graded notebook shows below each cell."""

from autograder.common.notes import Note
from autograder.course import flow
from autograder.course.questions import Role
from autograder.grading import answers, outputs
from autograder.grading.outputs import Output, OutputBudget
from autograder.grading.trace import CellRun
from autograder.sandbox.faults import Origin
from autograder.sandbox.limits import MB
from autograder.sandbox.outputs import UNDRAWN
from autograder.sandbox.steps import Ran, Step
from autograder.submission.repairs import Repair
from autograder.submission.restored import RestoredCell
from autograder.submission.work import Work


class ShownOutputs:
    """It must be given only what a process that saw nothing hidden has made."""

    def __init__(self, work: Work) -> None:
        self.outputs: dict[RestoredCell, list[Output]] = {}
        self.repairs: list[Note[Repair]] = []
        self._work = work
        self._budget = OutputBudget(work.assignment.course.limits.output_mb * MB)

    def keep(self, run: CellRun) -> None:
        cell, step, ran = run.cell, run.step, run.ran
        shown = list(ran.outputs)
        if self.keeps_saved_pictures(cell):
            shown = [output for output in shown if not _is_a_picture(output)] + _saved_pictures(cell)
        elif cell.is_work and any(fault.origin is Origin.SURROUNDINGS for fault in ran.raised.values()):
            # It may have shown a picture from the student's own machine.
            shown += _saved_pictures(cell)
        self.outputs[cell] = self._budget.admit(shown)
        for cause in dict.fromkeys(step.stops.values()):
            self.outputs[cell].append(outputs.error("Stopped", f"A statement {cause}, and was left out."))
        if cell.is_work and (ran.raised or step.stops):
            self.repairs += _passed_over(cell, step, ran)

    def keep_unrun(self, cell: RestoredCell) -> None:
        if cell.set_aside:
            self.outputs[cell] = [outputs.stream("Not run: it would replace what a locked cell defines.\n")]
        else:
            self.outputs[cell] = self._budget.admit(_saved_pictures(cell))

    def keeps_saved_pictures(self, cell: RestoredCell) -> bool:
        """Then its figures need not be drawn, which takes longer than most notebooks."""
        return bool(_saved_pictures(cell)) and self.is_scratch(cell)

    def is_scratch(self, cell: RestoredCell) -> bool:
        """The student added it, and no marker will judge what it shows."""
        return cell.is_work and cell.master is None and not self._may_be_marked(cell)

    def _may_be_marked(self, cell: RestoredCell) -> bool:
        """It is beside a written answer, or could be the answer to a question for a marker."""
        cells, graded = self._work.notebook.cells, (Role.ANSWER, Role.WRITTEN, Role.TEST)
        place = cells.index(cell)
        for side in (reversed(cells[:place]), cells[place:]):
            roles = (other.master.role for other in side if other.master and other.master.role in graded)
            if next(roles, None) is Role.WRITTEN:
                return True
        by_hand = (
            question for question in self._work.master.questions if question.cell.role is not Role.TEST
        )
        return any(cell in answers.cells_of(question, self._work) for question in by_hand)


def _passed_over(cell: RestoredCell, step: Step, ran: Ran) -> list[Note[Repair]]:
    """The failed statements after which the cell still defined something."""
    repairs, waiting = list[Note[Repair]](), list[Note[Repair]]()
    for number, statement in enumerate(flow.statements_of(cell.source)):
        if fault := ran.fault_at(number, step):
            waiting.append(Note(Repair.WENT_ON, statement.shown, fault.words))
        elif statement.binds:
            repairs, waiting = repairs + waiting, []
    return repairs


def _saved_pictures(cell: RestoredCell) -> list[Output]:
    saved = cell.submitted.outputs if cell.submitted and isinstance(cell.submitted.outputs, list) else []
    bundles = (outputs.pictures(output.get("data")) for output in saved if isinstance(output, dict))
    return [{"output_type": "display_data", "data": bundle} for bundle in bundles if bundle]


def _is_a_picture(output: object) -> bool:
    match output:
        case {"data": data}:
            return bool(data == UNDRAWN or outputs.pictures(data))
    return False
