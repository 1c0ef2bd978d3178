"""The first run of a notebook, which sees no hidden input. All that feedback shows of its cells comes from here."""

from autograder.common.notes import Note
from autograder.course import flow
from autograder.course.assignment import Role
from autograder.grading import answers, outputs
from autograder.grading.outputs import Output, OutputBudget
from autograder.grading.postponing import names_to_bookmark
from autograder.grading.stepping import public_step, rule_out_a_full_disk, step_for
from autograder.sandbox.faults import Origin
from autograder.sandbox.limits import MB
from autograder.sandbox.outputs import MAX_ITEMS, UNDRAWN
from autograder.sandbox.session import OutOfTime, Session
from autograder.sandbox.steps import Ran, Step
from autograder.submission.repairs import Repair
from autograder.submission.restored import RestoredCell
from autograder.submission.work import Work


class CleanRun:
    """It leaves a bookmark before and after each test that has a hidden part, for the checks to go back to."""

    def __init__(self, work: Work, session: Session) -> None:
        self.cells = [cell for cell in work.notebook.cells if cell.is_code]
        self.steps = {cell: step_for(cell, work) for cell in self.cells if cell.runs}
        # Of the cells that hide nothing.
        self.ran: dict[RestoredCell, Ran] = {}
        self.outputs: dict[RestoredCell, list[Output]] = {}
        self.repairs: list[Note[Repair]] = []
        self.bookmark_before: dict[RestoredCell, int] = {}
        self.bookmark_after: dict[RestoredCell, int] = {}
        self._work, self._session = work, session
        self._budget = OutputBudget(work.assignment.course.limits.output_mb * MB)

    def run(self) -> None:
        """As far as the time allows. The session is then rewound for the checks."""
        try:
            for cell in self.cells:
                self._take_turn(cell)
            if self._work.master is not self._work.assignment.masters[-1]:
                self._session.keep_files_for_next_notebook()
        except OutOfTime:
            self._session.forget()
        self._session.rewind()

    def _take_turn(self, cell: RestoredCell) -> None:
        if cell.hides_a_test and cell.master:
            self._pass_hidden_test(cell, names_to_bookmark(self._work.master, cell.master))
        elif cell.is_test:
            self.ran[cell] = self._session.run(self.steps[cell])
        elif cell.set_aside:
            self.outputs[cell] = [outputs.stream("Not run: it would replace what a locked cell defines.\n")]
        elif cell.runs:
            self._run_and_show(cell)
        else:
            self.outputs[cell] = self._budget.admit(_saved_pictures(cell))

    def _pass_hidden_test(self, cell: RestoredCell, names: list[str] | None) -> None:
        self.bookmark_before[cell] = self.bookmark_after[cell] = self._session.add_bookmark(names)
        if cell.runs:
            # Later cells may use what its visible part defines.
            self._session.run(public_step(cell, self.steps[cell]), draw=False)
            self.bookmark_after[cell] = self._session.add_bookmark(names)

    def _run_and_show(self, cell: RestoredCell) -> None:
        step, saved = self.steps[cell], _saved_pictures(cell)
        keeps_saved = bool(saved) and self._is_scratch(cell)
        ran = self.ran[cell] = self._session.run(step, draw=not keeps_saved)
        rule_out_a_full_disk(self._session, step, ran)
        shown = ran.outputs
        if keeps_saved:
            shown = [output for output in shown if not _is_a_picture(output)] + saved
        elif cell.is_work and any(fault.origin is Origin.SURROUNDINGS for fault in ran.raised.values()):
            # It may have shown a picture from the student's own machine.
            shown = shown[:MAX_ITEMS] + saved
        self.outputs[cell] = self._budget.admit(shown)
        for cause in dict.fromkeys(step.stops.values()):
            self.outputs[cell].append(outputs.error("Stopped", f"A statement {cause}, and was left out."))
        if cell.is_work and (ran.raised or step.stops):
            self.repairs += _passed_over(cell, step, ran)

    def _is_scratch(self, cell: RestoredCell) -> bool:
        """A cell that the student added, which is part of no answer for a marker. Drawing it would serve nobody."""
        if cell.master or not cell.is_work:
            return False
        cells, graded = self._work.notebook.cells, (Role.ANSWER, Role.WRITTEN, Role.TEST)
        place = cells.index(cell)
        for side in (reversed(cells[:place]), cells[place:]):
            roles = (other.master.role for other in side if other.master and other.master.role in graded)
            if next(roles, None) is Role.WRITTEN:
                return False
        by_hand = (
            question for question in self._work.master.questions if question.cell.role is not Role.TEST
        )
        return not any(cell in answers.cells_of(question, self._work) for question in by_hand)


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
