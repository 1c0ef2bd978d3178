"""Running one repaired notebook in the sandbox.

Once hidden inputs have reached a process, whatever its cells print could betray them. From then on
their outputs are withheld, and taken from a second run that sees nothing hidden and changes no score.
"""

from autograder.course import code
from autograder.course.assignment import Master, MasterCell, Role
from autograder.grading import outputs
from autograder.grading.checker import Checker
from autograder.grading.doubts import SANDBOX_REFUSED, doubt_about
from autograder.grading.outputs import Output, OutputBudget
from autograder.grading.scoring import open_result, score_test
from autograder.sandbox.limits import MB
from autograder.sandbox.session import OutOfTime, Ran, Session, Step
from autograder.submission.repair import Placed, Repaired

_SETUP_FAULTS = {"ModuleNotFoundError", "ImportError", "FileNotFoundError", "PermissionError", "OSError"}


class Execution:
    """Runs when it is made. `results` and `outputs` are then complete."""

    def __init__(self, master: Master, notebook: Repaired, session: Session, checker: Checker) -> None:
        self.results = {question.id: open_result(question, notebook) for question in master.questions}
        self.outputs: dict[Placed, list[Output]] = {}
        self._notebook, self._session, self._checker = notebook, session, checker
        self._raised: dict[MasterCell | None, str] = {}
        self._budget = OutputBudget(checker.assignment.course.limits.output_mb * MB)
        self._own_lines = {line.strip() for c in notebook.cells if c.is_work for line in c.source.split("\n")}
        self._public_steps: dict[Placed, Step] = {}
        self._withheld: list[Placed] = []
        self._exposed = False
        self._doubt = ""
        cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
        last_test = max(
            (n for n, c in enumerate(cells) if c.master and c.master.role is Role.TEST), default=-1
        )
        try:
            for number, cell in enumerate(cells):
                self._grade(cell, affects_score=number <= last_test)
            # A later notebook inherits the files, which must also come from a run that saw nothing hidden.
            self._show(to_the_end=self._exposed and master is not checker.assignment.masters[-1])
        except OutOfTime:
            for result in self.results.values():
                if result.score is None and not result.by_hand:
                    result.doubt = "The notebook used up its time before this question was checked."
        for question in master.questions:
            result = self.results[question.id]
            if not result.by_hand and not result.doubt and (result.score or 0) < result.max_score:
                raised = {self._raised[cell] for cell in question.answers if cell in self._raised}
                result.doubt = self._doubt or doubt_about(question, result, notebook, raised)
        for cell, step in self._public_steps.items():
            if step.stopped:
                stop = outputs.error("Stopped", f"This cell {step.stopped}, so the rest of it did not run.")
                self.outputs.setdefault(cell, []).append(stop)

    def _grade(self, cell: Placed, affects_score: bool) -> None:
        origin = cell.master
        if origin and origin.skipped and not (cell.is_work and _defines(cell)):
            self.outputs[cell] = self._budget.admit(_saved_pictures(cell))
        elif origin and origin.has_hidden_checks:
            self._exposed |= origin.name not in self._checker.assignment.quiz
            self._session.begin_question()
            self._checker.mark(self.results[origin.name], self._session.ask, self._own_lines)
        elif origin and origin.role is Role.TEST:
            self._test(cell, origin)
        elif self._exposed and not affects_score:
            self._public_steps[cell] = Step("cell", cell.source)
            self._withheld.append(cell)
        else:
            step = self._public_steps[cell] = Step("cell", cell.source)
            ran = self._session.run(step, draw=not self._exposed)
            self._raised |= {origin: ran.error} if ran.error else {}
            self._notice_refusal(ran)
            if not cell.is_work:
                self._notice_setup_fault(cell, ran, _SETUP_FAULTS)
            if self._exposed and ran.outputs:
                self._withheld.append(cell)
            else:
                self.outputs[cell] = self._budget.admit(ran.outputs)

    def _test(self, cell: Placed, test: MasterCell) -> None:
        """Its outputs are for markers. Feedback shows only the verdict."""
        self._exposed |= cell.source != test.released
        ran = self._session.run(step := Step("test", cell.source))
        shown = OutputBudget(MB).admit(ran.outputs)
        score_test(self.results[test.name], test, step, ran, shown, self._notebook)
        self._notice_refusal(ran)
        self.outputs[cell] = self._budget.admit(ran.outputs)
        self._public_steps[cell] = Step("test", test.released, step.statements)
        if ran.error and any(map(code.imported_by, code.statements(cell.source)[ran.reached :][:1])):
            self._notice_setup_fault(cell, ran, {"ModuleNotFoundError"})

    def _notice_refusal(self, ran: Ran) -> None:
        """Honest code can meet the sandbox too, say by writing to /tmp. Reaching for the course is not that."""
        if ran.error == "PermissionError" and str(self._checker.assignment.course.root) not in str(
            ran.outputs
        ):
            self._doubt = self._doubt or SANDBOX_REFUSED

    def _notice_setup_fault(self, cell: Placed, ran: Ran, kinds: set[str]) -> None:
        """The course's own cell lacks a package or a file, which no student should pay for."""
        if ran.error in kinds and cell.master and self._doubt in ("", SANDBOX_REFUSED):
            self._doubt = (
                f"The course's cell '{cell.master.name or 'given code'}' raised {ran.error} in the grader."
            )

    def _show(self, to_the_end: bool) -> None:
        if self._withheld or to_the_end:
            self._session.forget()
        for cell, step in self._public_steps.items():
            if self._withheld[:1] == [cell]:
                self.outputs[self._withheld.pop(0)] = self._budget.admit(self._session.run(step).outputs)
            elif self._withheld or to_the_end:
                self._session.run(step, draw=False)


def _defines(cell: Placed) -> bool:
    return any(map(code.bound_by, code.statements(cell.source)))


def _saved_pictures(cell: Placed) -> list[Output]:
    """Figure cells are not run, so the feedback shows them as the student saved them."""
    saved = cell.theirs.outputs if cell.theirs and isinstance(cell.theirs.outputs, list) else []
    bundles = (outputs.pictures(output.get("data")) for output in saved if isinstance(output, dict))
    return [{"output_type": "display_data", "data": bundle} for bundle in bundles if bundle]
