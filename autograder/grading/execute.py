"""Running one restored notebook in the sandbox.

Once hidden inputs have reached a process, whatever its cells print could betray them. From then on
their outputs are withheld, and taken from a last run that sees nothing hidden and changes no score.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from autograder.checks.bench import Bench
from autograder.common.notes import Note
from autograder.course import flow
from autograder.course.assignment import MasterCell, Question
from autograder.grading import outputs
from autograder.grading.chains.carry import Answered
from autograder.grading.checker import Checker
from autograder.grading.outputs import Output, OutputBudget
from autograder.grading.plain import score_test, watched_names
from autograder.grading.result import QuestionResult
from autograder.grading.retries import Leg
from autograder.grading.testcode import compile_test
from autograder.grading.trace import Attempt, CellRun
from autograder.sandbox.faults import Fault, Origin
from autograder.sandbox.lending import REFUSED
from autograder.sandbox.limits import MB
from autograder.sandbox.session import Session
from autograder.sandbox.steps import Ran, Step
from autograder.submission.repairs import Repair
from autograder.submission.restored import Placed
from autograder.submission.work import Work


class Execution:
    """Call `check_all`, then `check_again` as often as needed, and `show` last."""

    def __init__(self, work: Work, session: Session, checker: Checker) -> None:
        self.attempts: dict[MasterCell, Attempt] = {}
        self.runs: list[CellRun] = []
        self.outputs: dict[Placed, list[Output]] = {}
        self.repairs: list[Note[Repair]] = []
        self._work, self._session, self._checker = work, session, checker
        self._cells = [cell for cell in work.notebook.cells if cell.is_code]
        self._budget = OutputBudget(work.assignment.course.limits.output_mb * MB)
        self._own_lines = {line.strip() for c in self._cells if c.is_work for line in c.source.split("\n")}
        self._steps = {cell: _step_for(cell) for cell in self._cells if cell.runs}
        self._withheld: list[Placed] = []
        self._exposed = False
        self._answered: Answered = {}

    def check_all(self, draw: bool = True) -> None:
        """Run the cells from top to bottom, and check each question at its place."""
        questions = {question.cell: question for question in self._work.master.questions}
        tests_left = sum(cell.is_test for cell in self._cells)
        for cell in self._cells:
            if cell.is_test and cell.master:
                tests_left -= 1
                self.attempts[cell.master] = self._check(
                    questions[cell.master], self.runs, self._steps.get(cell)
                )
            elif cell.set_aside:
                self.outputs[cell] = [
                    outputs.stream("Not run: it would replace what a locked cell defines.\n")
                ]
            elif not cell.runs:
                self.outputs[cell] = self._budget.admit(_saved_pictures(cell))
            elif self._exposed and not tests_left:
                self._withheld.append(cell)
            else:
                ran = self._run(cell, self._steps[cell], self.runs, draw=draw and not self._exposed)
                if self._exposed and (ran.outputs or ran.raised):
                    self._withheld.append(cell)
                else:
                    self._keep(cell, ran)

    def check_again(self, question: Question, legs: Sequence[Leg]) -> Attempt:
        """In a new process, after other cells. Nothing of this run is shown."""
        self._session.forget()
        self._exposed, runs = True, list[CellRun]()
        for cell, left_out in legs:
            known = self._steps.get(cell) or _step_for(cell)
            step = replace(known, left_out=known.left_out | left_out, stops=dict(known.stops))
            if cell.is_test:
                # An earlier test is run only for what it defines, whether or not it passes.
                step = replace(step, test=None, keeps_going=True, end=None)
            self._run(cell, step, runs, draw=False)
        test = next(cell for cell in self._cells if cell.master is question.cell)
        return self._check(question, runs, _step_for(test) if test.runs else None)

    def check_borrowing(
        self, question: Question, legs: Sequence[Leg], lenders: Mapping[str, Bench]
    ) -> Attempt:
        """Like `check_again`, but the process may call these functions of the master's."""
        for bench in lenders.values():
            bench.session.begin_question()
        self._session.lender = lambda name, call: (
            lenders[name].lend(name, call) if name in lenders else REFUSED
        )
        try:
            return self.check_again(question, legs)
        finally:
            self._session.lender = None

    def show(self) -> None:
        """Fill in the outputs that were withheld."""
        # A later notebook inherits the files, which must also come from a run that saw nothing hidden.
        to_the_end = self._exposed and self._work.master is not self._work.assignment.masters[-1]
        if self._withheld or to_the_end:
            self._session.forget()
        for cell, step in self._steps.items():
            if self._withheld[:1] == [cell]:
                self._keep(self._withheld.pop(0), self._session.run(step))
            elif self._withheld or to_the_end:
                if cell.is_test and cell.master:
                    step = Step(cell.master.released, test=compile_test(cell.master.released), end=step.end)
                self._session.run(step, draw=False)

    def _check(self, question: Question, runs: list[CellRun], step: Step | None) -> Attempt:
        """`step` is the plain test, if it is one. It is added to `runs`."""
        result = QuestionResult(question.id, question.notebook, question.title, question.points)
        before = list(runs)
        if step is None:
            self._exposed |= not question.is_quiz
            self._session.begin_question()
            seen = self._checker.mark(result, self._session.ask, self._own_lines, self._answered)
            self._rule_out_a_full_disk(seen.faults)
            return Attempt(question, result, before, seen.reads, seen.faults, returned=seen.returned)
        test = next(cell for cell in self._cells if cell.master is question.cell)
        self._exposed |= test.source != question.cell.released
        step.watched = watched_names(self._work.master, question.cell)
        step.given_files = tuple(name for name in self._work.assignment.material if name.endswith(".py"))
        ran = self._run(test, step, runs)
        shown = OutputBudget(MB).admit(ran.outputs)
        faults = score_test(result, question, step, ran, shown)
        return Attempt(question, result, before, flow.names_read_by(test.source), faults, shown, ran.observed)

    def _run(self, cell: Placed, step: Step, runs: list[CellRun], draw: bool = True) -> Ran:
        ran = self._session.run(step, draw=draw)
        runs.append(CellRun(cell, step, ran))
        stops = (Fault(cause, Origin.STOPPED) for cause in step.stops.values())
        self._rule_out_a_full_disk([*ran.raised.values(), *stops])
        return ran

    def _rule_out_a_full_disk(self, faults: Sequence[Fault]) -> None:
        if any(fault.origin is not Origin.CODE for fault in faults):
            self._session.require_disk_space()

    def _keep(self, cell: Placed, ran: Ran) -> None:
        step = self._steps[cell]
        self.outputs[cell] = self._budget.admit(ran.outputs)
        for cause in dict.fromkeys(step.stops.values()):
            self.outputs[cell].append(outputs.error("Stopped", f"A statement {cause}, and was left out."))
        if cell.is_work and any(fault.origin is Origin.SURROUNDINGS for fault in ran.raised.values()):
            # It may have shown a picture from the student's own machine.
            self.outputs[cell] += self._budget.admit(_saved_pictures(cell))
        if cell.is_work and (ran.raised or step.stops):
            self.repairs += _passed_over(cell, step, ran)


def _step_for(cell: Placed) -> Step:
    if cell.is_test:
        return Step(cell.source, test=compile_test(cell.source))
    # The course's cell may end in an error on purpose, and a blank answer must.
    keeps_going = cell.is_work or (not cell.is_stub and bool(flow.names_bound_by(cell.source)))
    return Step(cell.source, cell.is_work, cell.master is None, keeps_going, cell.left_out)


def _passed_over(cell: Placed, step: Step, ran: Ran) -> list[Note[Repair]]:
    """The failed statements after which the cell still defined something."""
    repairs, waiting = list[Note[Repair]](), list[Note[Repair]]()
    for number, statement in enumerate(flow.statements_of(cell.source)):
        if fault := ran.fault_at(number, step):
            waiting.append(Note(Repair.WENT_ON, statement.shown, fault.words))
        elif statement.binds:
            repairs, waiting = repairs + waiting, []
    return repairs


def _saved_pictures(cell: Placed) -> list[Output]:
    """For a cell that is not run, such as a figure's, or cannot be."""
    saved = cell.submitted.outputs if cell.submitted and isinstance(cell.submitted.outputs, list) else []
    bundles = (outputs.pictures(output.get("data")) for output in saved if isinstance(output, dict))
    return [{"output_type": "display_data", "data": bundle} for bundle in bundles if bundle]
